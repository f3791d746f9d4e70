/* Each object's recorded drawing, made when first needed and kept until the object changes, or
 * until very many others have been made since. */
#pragma once

#include "scene/scene.h"

typedef struct PictureCache PictureCache;

/* A drawing in its place: all that a worker needs to know of an object. */
typedef struct {
    Picture *picture; /* a reference of its own */
    Transform to_document;
    size_t index;
    bool has_image;
    bool is_still; /* it is pixels that were painted earlier, in the right theme */
} Placed;

/* Places `own`, which is the object's drawing and is only borrowed, where the object is. */
Placed picture_place(Picture *own, const Scene *scene, size_t index);

Rect placed_bounds(const Placed *placed);

/* An array of Placed, which holds a reference to each picture that is added. */
GArray *placed_array_new(void);
void placed_array_add(GArray *array, Placed placed);

PictureCache *picture_cache_new(void);
void picture_cache_free(PictureCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PictureCache, picture_cache_free)

size_t picture_cache_count(const PictureCache *cache);

/* Lets go of the images of objects that have changed or gone, since each may be very large. */
void picture_cache_drop_stale_images(PictureCache *cache, const Scene *scene);

Placed picture_cache_place(PictureCache *cache, const Scene *scene, size_t index);
