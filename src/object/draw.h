/* Draw: the trait of everything on the canvas, and of every control of the app itself.
 *
 * An object holds only what is saved of its type. Its id, place and size are in the scene, and it
 * draws in its own coordinates, from (0, 0) to the size that its context gives. */
#pragma once

#include "object/property.h"
#include "paint/picture.h"
#include "trait/type.h"

/* Text that is being edited. Positions are byte offsets into `shown`. */
typedef struct {
    const char *shown; /* with the pre-edit in place, and dots for a password */
    size_t caret, anchor;
    size_t preedit_start, preedit_end;
    Point scroll;
    bool caret_is_lit;
} TextCursor;

typedef enum { LOOK_CLEAN, LOOK_SKETCH } Look;

typedef struct {
    Size size;
    const Theme *theme;
    Look look;     /* draw_paint sees to it, so a type need not */
    uint32_t seed; /* of a sketch's wobble */
    bool hovered, pressed, focused;
    Point pointer;        /* while it is hovered; while the button is down, where that went down */
    const double *scroll; /* how far its content is scrolled; NULL until the user does so */
    const TextCursor *cursor; /* NULL unless the object's label is being edited */
} DrawContext;

typedef struct {
    AnyVTable any;
    /* Paints the object. It depends on nothing but its arguments, and changes nothing. */
    void (*draw)(const void *self, const DrawContext *context, DynPainter painter);
    /* Whether a click within `reach` of the point picks it. NULL: where it painted. */
    bool (*hit)(const void *self, const DrawContext *context, Point point, double reach);
    /* Encloses its ink, perhaps loosely. NULL: what it painted, which is exact but slower. */
    Rect (*bounds)(const void *self, const DrawContext *context);
    /* The edge that is lit on hover, for the caller to finish. NULL: its box. */
    Path (*outline)(const void *self, const DrawContext *context);
    /* The size it takes, when the context's may have zeros for "any". NULL: the context's. */
    Size (*measure)(const void *self, const DrawContext *context);
} DrawVTable;

DECLARE_DYN(Draw);

extern const Trait draw_trait;

/* Another way for an object of a type to start out, which the widget palette offers. */
typedef struct {
    const char *name, *title;
    Size size;
    void (*furnish)(void *self);
} Preset;

/* The descriptor of a type that implements Draw. */
typedef struct {
    Type type;
    const char *title;
    const char *icon; /* see paint_icon */
    const Property *properties;
    Size size; /* of an object that states none */
    /* Gives an object that the user adds something to show. NULL: its initial values do. */
    void (*furnish)(void *self);
    const Preset *presets; /* up to one with no name; may be NULL */
    /* Makes an object that the user adds to an image stand out there, with its lengths `scale`
     * times the usual. Its box grows as much. NULL: it starts out as it does anywhere else. */
    void (*furnish_mark)(void *self, double scale);
    bool is_freehand;  /* its points are the pointer's trail, and are not edited one by one */
    bool is_free_text; /* it is nothing but its label, from which it takes its size */
} ObjectType;

/* Dispatch. Each calls its slot or, if that is NULL, stands in for it. */
void draw_paint(DynDraw object, const DrawContext *context, DynPainter painter);
bool draw_hit(DynDraw object, const DrawContext *context, Point point, double reach);
Rect draw_bounds(DynDraw object, const DrawContext *context);
Path draw_outline(DynDraw object, const DrawContext *context);
Size draw_measure(DynDraw object, const DrawContext *context);

/* Whether draw_measure can give another size than the context's. */
bool draw_takes_own_size(DynDraw object);

/* Whether draw_hit is true only near what the object paints. */
bool draw_is_picked_by_ink(DynDraw object);

Picture *draw_record(DynDraw object, const DrawContext *context);

/* What `font` becomes in the context's look. NULL is the default font. */
const char *draw_font(const DrawContext *context, const char *font);
