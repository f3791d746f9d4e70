/* Annotations: the objects that lie on an image. Each belongs to its image, and keeps to the same
 * pixels whatever is done to that.
 *
 * The tie is found from places and order, and is not saved, so it holds in any drawing. */
#pragma once

#include "scene/scene.h"

typedef struct {
    Id object; /* with its descendants */
    Id image;
} Annotation;

#define ANNOTATION_AT(annotations, i) g_array_index(annotations, Annotation, i)

/* The Annotations of the images among `objects`, or with NULL of all images, in paint order. Those
 * of an image that is itself an annotation are included. Hidden and locked objects count. */
GArray *scene_annotations(Scene *scene, const Indexes *objects);

/* The roots, and those of the annotations whose images are in their subtrees. */
Indexes *roots_with_annotations(const Scene *scene, const Indexes *roots,
                                const GArray *annotations);

/* Takes the annotations of each image that the open transaction has moved, turned, flipped or
 * resized from where they were to the same pixels of it. Doing so twice changes nothing. */
void annotations_follow(Scene *scene, const GArray *annotations);

/* Maps the pixels of the object's image to the document. */
Transform image_placement(const Node *node, DynDraw object);
