/* Draw: the trait of everything on the canvas, and of every control of the app itself.
 *
 * An object holds only the saved fields of its own type. Its id, place and size are in the scene,
 * and it draws in its own coordinates, from (0, 0) to the size that its context gives. */
#pragma once

#include "object/property.h"
#include "paint/picture.h"
#include "trait/type.h"

/* The caret and selection in a label that is being edited. Positions are byte offsets into
 * `shown`. */
typedef struct {
    const char *shown; /* with the pre-edit in place, and dots for a password */
    size_t caret, anchor;
    size_t preedit_start, preedit_end;
    Point scroll;
    bool caret_is_lit;
    int part; /* which of its object's labels it is in */
} TextCursor;

/* Whether an object is drawn cleanly, or as if by hand. */
typedef enum { LOOK_CLEAN, LOOK_SKETCH } Look;

typedef struct {
    Size size;
    const Theme *theme;
    Look look;     /* draw_paint applies it, so a type need not */
    uint32_t seed; /* seeds the wobble of the sketch look */
    bool hovered, pressed, focused;
    Point pointer;        /* the hover position or, while the button is down, the press position */
    const double *scroll; /* how far its content is scrolled; NULL until the user does so */
    const TextCursor *cursor; /* NULL unless the object's label is being edited */
    const char *fault; /* NULL unless a form has refused its value; "" if another object says why */
} DrawContext;

typedef struct {
    AnyVTable any;
    /* Paints the object, from nothing but its arguments, and changes nothing. It is the only
     * required method: any other slot may be NULL, which selects its default. */
    void (*draw)(const void *self, const DrawContext *context, DynPainter painter);
    /* Whether a click at the point, give or take `reach`, picks the object. Default: whether `draw`
     * paints there. */
    bool (*hit)(const void *self, const DrawContext *context, Point point, double reach);
    /* A box around all that `draw` paints, perhaps loose. Default: the bounds of a recording, which
     * are exact but slower to find. */
    Rect (*bounds)(const void *self, const DrawContext *context);
    /* The edge that is lit on hover, for the caller to path_finish. Default: the object's box. */
    Path (*outline)(const void *self, const DrawContext *context);
    /* The size that the object takes when it is offered `context->size`, in which 0 means "any".
     * Default: the size that is offered. */
    Size (*measure)(const void *self, const DrawContext *context);
} DrawVTable;

DECLARE_DYN(Draw);

extern const Trait draw_trait;

/* A preset: another way for a new object of a type to start out. The widget palette offers each. */
typedef struct {
    const char *name, *title;
    Size size;
    void (*furnish)(void *self);
    const char *section;    /* its heading in the palette; if NULL, its type's */
    const char *keywords;   /* other words that find it; may be NULL */
    const char *definition; /* for the property with PURPOSE_DEFINITION_NAME; may be NULL */
} Preset;

/* The source of a type's definitions, if its objects are drawn from data. */
typedef struct {
    /* What is wrong with a definition from a file, for the caller to free; NULL if nothing is. */
    char *(*find_fault)(const char *definition);
    /* For a library too large to list as the type's presets: the borrowed Presets that match the
     * query, best first. May be NULL. */
    GPtrArray *(*search)(const char *query);
    /* Why the library cannot be read; NULL if it can. May be NULL. */
    const char *(*problem)(void);
} Library;

/* The descriptor of a type that implements Draw. */
typedef struct {
    Type type;
    const char *title;
    const char *icon; /* see paint_icon */
    const Property *properties;
    Size size; /* the default size, for an object that states none */
    /* Gives an object that the user adds some content to show, such as a button's first label. If
     * it is NULL, the properties' initial values are enough. */
    void (*furnish)(void *self);
    const Preset *presets; /* up to one with no name; may be NULL */
    /* Makes an object that the user adds to an image stand out there, with its lengths `scale`
     * times the usual. Its box grows as much. If it is NULL, the object starts out as it does
     * anywhere else. */
    void (*furnish_mark)(void *self, double scale);
    bool is_freehand;    /* its points are the pointer's trail, and are not edited one by one */
    bool is_free_text;   /* it is nothing but its label, from which it takes its size */
    bool is_variable;    /* it is nothing but a named value, its first property, and has no place */
    const char *section; /* a heading, such as "Diagrams", under which the palette offers it */
    const Library *library; /* may be NULL */
} ObjectType;

/* The dispatch functions. Each calls its slot, or runs the default if the slot is NULL, so callers
 * use these and never the slots. */
void draw_paint(DynDraw object, const DrawContext *context, DynPainter painter);
bool draw_hit(DynDraw object, const DrawContext *context, Point point, double reach);
Rect draw_bounds(DynDraw object, const DrawContext *context);
Path draw_outline(DynDraw object, const DrawContext *context);
Size draw_measure(DynDraw object, const DrawContext *context);

/* Whether draw_measure can give another size than the context's. */
bool draw_takes_own_size(DynDraw object);

/* Whether draw_hit is true only near what the object paints. */
bool draw_is_picked_by_ink(DynDraw object);

/* Records what draw_paint paints, for the caller to unref. */
Picture *draw_record(DynDraw object, const DrawContext *context);

/* The font to use for `font` in the context's look. NULL means the default font. */
const char *draw_font(const DrawContext *context, const char *font);
