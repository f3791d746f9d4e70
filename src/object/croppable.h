/* Croppable: the trait of objects that show part of an image, stretched over their box. The editor
 * crops and redacts them, keeps annotations on their pixels, and saves them without what is
 * hidden. */
#pragma once

#include "object/draw.h"
#include "object/flip.h"

/* An image, and which of it is shown. Areas are in the image's own pixels. */
typedef struct {
    Image *asset;      /* may be NULL */
    const Rects *crop; /* one area; NULL for all of it */
    const Rects *redactions;
    double origin_x, origin_y; /* where `asset` lay in the original that it was cut from */
    bool keep_cropped;         /* the pixels outside the crop are saved too */
    Flip flip;
} Cutout;

typedef struct {
    AnyVTable any;
    /* The object's cutout, whose members are borrowed. `asset` is the type's first property of the
     * kind PROPERTY_IMAGE. */
    Cutout (*cutout)(const void *self);
    /* Stores the cutout, and takes its own references. It need not store the flip. */
    void (*set_cutout)(void *self, const Cutout *cutout);
} CroppableVTable;

DECLARE_DYN(Croppable);

extern const Trait croppable_trait;

/* The object as a Croppable. Its vtable is NULL if the object's type lacks the trait. */
DynCroppable croppable_of(DynDraw object);

Cutout croppable_cutout(DynCroppable croppable);
void croppable_set_cutout(DynCroppable croppable, const Cutout *cutout);

/* The whole pixels that are shown, of a cutout that has an image. */
Rect cutout_area(const Cutout *cutout);

/* Maps the image's pixels to the coordinates of an object of that size. */
Transform cutout_transform(const Cutout *cutout, Size size);

/* Ready-made properties and methods, for a type whose struct starts with a Cutout. */

/* A crop or a redaction means nothing on another picture, so a merge keeps them together. */
#define IN_CUTOUT .group = "pixels"

/* clang-format off */
#define CUTOUT_PROPERTIES                                                                      \
    {PROPERTY(Cutout, asset, PROPERTY_IMAGE, Image *), IN_CUTOUT},                             \
    {PROPERTY(Cutout, crop, PROPERTY_RECT, const Rects *), .set = cutout_set_crop, IN_CUTOUT}, \
    {FLAG(Cutout, keep_cropped), .is_set_on_canvas = true, IN_CUTOUT},                         \
    {NUMBER(Cutout, origin_x, 0, 0, COORDINATE_LIMIT), .is_set_on_canvas = true, IN_CUTOUT},   \
    {NUMBER(Cutout, origin_y, 0, 0, COORDINATE_LIMIT), .is_set_on_canvas = true, IN_CUTOUT},   \
    {PROPERTY(Cutout, redactions, PROPERTY_RECTS, const Rects *), IN_CUTOUT}
/* clang-format on */

Cutout cutout_get(const void *self);
void cutout_set(void *self, const Cutout *cutout);

/* Sets the crop, and `keep_cropped` too: a file that has cropped pixels keeps them, unless it says
 * otherwise. */
void cutout_set_crop(void *self, Value value);

/* Paints what is shown of the image, if there is one, from (0, 0) to `size`. */
void cutout_paint(const Cutout *cutout, Size size, DynPainter painter);
