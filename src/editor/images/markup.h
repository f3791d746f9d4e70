/* Marking up an image: how annotations on it start out, and hiding parts of it. */
#pragma once

#include "editor/editor.h"

/* The topmost shown object with an image that holds the document point, or SCENE_NONE. */
size_t image_under(Scene *scene, Point point);

/* Makes a new object bright, rimmed, and large enough to be read when the image is seen whole. */
void markup_style(Entry *entry, const Scene *scene, size_t image);

/* The property that numbers the type's objects; NULL if they are not numbered. */
const Property *counter_of(const ObjectType *type);

/* One more than the highest number among the objects of a type that has a counter. */
int next_number(const Scene *scene, const ObjectType *type);

/* Maps the pixels of the object's image to the document. */
Transform pixels_to_document(const Scene *scene, size_t index);

/* The only selected object, if it has an image; else SCENE_NONE. */
size_t selected_image(const Editor *editor);

/* Shows those pixels of the image, each where it was, within an open edit. */
void crop_to(Scene *scene, size_t index, Rect area);

/* Crops the selected image, until the user does something else. Each drag is an edit. */
BoxToolState crop_state(Editor *editor);
bool editor_is_cropping(const Editor *editor);

BoxToolState redact_state(Editor *editor);
