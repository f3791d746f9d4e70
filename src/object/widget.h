/* Widget: Draw + Label. The trait of objects that respond in Play.
 *
 * A widget holds no callbacks, and no hover or focus: it says what an event means, and the host
 * does the rest. */
#pragma once

#include "object/input.h"
#include "object/label.h"

typedef enum {
    ROLE_BUTTON,
    ROLE_TEXT_BOX, /* the host edits its label */
    ROLE_CHECK_BOX,
    ROLE_SELECT, /* the host opens its options */
    ROLE_SLIDER,
    ROLE_SWITCH,
    ROLE_RADIO_GROUP,
    ROLE_TABS,
    ROLE_LIST,
    ROLE_TABLE, /* its options are rows of cells; the first is the heading, and is never chosen */
    ROLE_PROGRESS, /* it takes no focus and no clicks, unless it has steps */
} WidgetRole;

typedef struct {
    double min, max;
    double step; /* 0: any value between */
} WidgetRange;

typedef struct {
    bool handled;   /* the event means nothing to anything else */
    bool activated; /* its on_click steps run */
    Scalar value;   /* the new value, which the host sets; SCALAR_NONE for no change */
    bool scrolls;   /* the host keeps `scroll`, and gives it back in the context */
    double scroll;
} Reaction;

typedef struct {
    DrawVTable draw;          /* the first supertrait is a prefix, so upcasting keeps the pointer */
    const LabelVTable *label; /* a later supertrait is a vtable of its own */
    WidgetRole (*role)(const void *self);
    /* Says what an event means, and changes nothing. It gets the pointer while it is pressed, keys
     * while it is focused, and, if its role is to paint options, the wheel while it is hovered.
     * Default: a click activates it. */
    Reaction (*event)(const void *self, const DrawContext *context, const InputEvent *event);
    /* The value that {name} shows and conditions test. Default: none. */
    Scalar (*value)(const void *self);
    /* Sets the value from a scalar of any kind. Default: there is no value to set. */
    void (*set_value)(void *self, Scalar value);
    /* The values to choose from; set_value takes an index into them. Default: none. */
    const Texts *(*options)(const void *self);
    /* The index of the chosen option, or -1. Default: -1. */
    int (*selected)(const void *self);
    /* Where an option is painted, before any scrolling. Default: nowhere. */
    Rect (*option_box)(const void *self, const DrawContext *context, int option);
    /* The range that a numeric value keeps to. Default: all zero. */
    WidgetRange (*range)(const void *self);
    /* The name of the widget whose value it takes in Play. Default: "", which is none. */
    const char *(*follows)(const void *self);
    /* Whether the widget is disabled, and so takes no input. Default: false. */
    bool (*is_disabled)(const void *self);
    /* The box at whose left edge a press gives a slider its `min`, and at whose right edge its
     * `max`. Default: its whole box. */
    Rect (*track)(const void *self, const DrawContext *context);
} WidgetVTable;

DECLARE_DYN(Widget);

extern const Trait widget_trait;

/* The descriptor of a widget type, from its Widget and Label tables. */
#define WIDGET_TYPE(name, Struct, widget_table, label_table)                                       \
    TYPE(name, Struct, {&widget_trait, &(widget_table).draw.any},                                  \
         {&label_trait, &(label_table).any})

/* The object as a Widget. Its vtable is NULL if the object is no widget. */
DynWidget widget_of(DynDraw object);

/* Upcasts to the supertraits. The data pointer stays the same. */
DynDraw widget_as_draw(DynWidget widget);
DynLabel widget_as_label(DynWidget widget);

WidgetRole widget_role(DynWidget widget);
Reaction widget_event(DynWidget widget, const DrawContext *context, const InputEvent *event);

/* A text value is borrowed until the widget changes, or until the next call for any widget. */
Scalar widget_value(DynWidget widget);

void widget_set_value(DynWidget widget, Scalar value);
const Texts *widget_options(DynWidget widget);
int widget_selected(DynWidget widget);
Rect widget_option_box(DynWidget widget, const DrawContext *context, int option);
WidgetRange widget_range(DynWidget widget);
const char *widget_follows(DynWidget widget);
bool widget_is_disabled(DynWidget widget);
Rect widget_track(DynWidget widget, const DrawContext *context);

/* Whether a widget with the role shows all its options at once, each in its option_box. */
bool role_paints_options(WidgetRole role);

/* The cells of a table's row, which has | between them, trimmed, for the caller to free. A table's
 * value is the first cell of its chosen row. */
GStrv widget_cells(const char *row);

/* Helpers for the types that implement Widget, so that they look like one family. */

/* A `hit` method for widgets that are picked anywhere in their box, inked or not. */
bool widget_hit_box(const void *self, const DrawContext *context, Point point, double reach);

/* The opacity of a disabled widget's colours. */
#define WIDGET_DISABLED_OPACITY 0.42

/* A colour of the widget as it is when hovered, pressed or disabled. */
Color widget_tint(Color color, const DrawContext *context, bool disabled);

/* Rings `box` if the widget has the focus. */
void widget_paint_focus(Rect box, double radius, const DrawContext *context, DynPainter painter);

/* The box of a checkbox, or the ring of a radio button. */
void widget_paint_mark(Rect box, double radius, bool is_on, bool disabled,
                       const DrawContext *context, DynPainter painter);

/* The well of a text box or a select. */
void widget_paint_field(double radius, bool disabled, const DrawContext *context,
                        DynPainter painter);

#define COLOR_FAULT ((Color)0xc92a2aff)

/* Rings a field whose value was refused, and sets the reason into its lower edge. */
void widget_paint_fault(double radius, const DrawContext *context, DynPainter painter);
