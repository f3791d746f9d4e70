/* A fragment: a box around some messages, with its operator on a corner tab and a guard beside. */
#include "shapes/sequence/part.h"

typedef struct {
    OwnedShape owned;
    int kind;
} Fragment;

enum { KIND_ALT, KIND_LOOP };
static const char *const kinds[] = {"alt", "loop", "opt", "par", "break", "critical", NULL};

static const double TAB_CUT = 7;

static const Property properties[] = {
    {PROPERTY(Fragment, kind, PROPERTY_CHOICE, int), .choices = kinds},
    {FILL(Shape, 0xf3f4f6ff), .title = "Tab"},
    GUARD_PROPERTIES(DASH_SOLID),
    {0},
};

static LabelLayout tab_layout(const Fragment *fragment, const DrawContext *context) {
    LabelLayout layout = guard_layout(&fragment->owned.shape, context, 0);
    layout.text = kinds[fragment->kind];
    layout.style.weight = WEIGHT_BOLD;
    layout.color = color_legible_on(fragment->owned.shape.fill);
    return layout;
}

static Size tab_size(const Fragment *fragment, const DrawContext *context) {
    const LabelLayout tab = tab_layout(fragment, context);
    const Rect text = label_place(&tab, tab.text);
    return (Size){ceil(text.w + 2 * text.x) + TAB_CUT / 2, ceil(text.h + 2 * text.y)};
}

static Path fragment_outline(const void *self, const DrawContext *context) {
    (void)self;
    return path_box(rect_of_size(context->size), 0);
}

static LabelLayout fragment_layout(const void *self, const DrawContext *context) {
    return guard_layout(self, context, tab_size(self, context).w);
}

static double fragment_heading(const void *self, const DrawContext *context) {
    const LabelLayout guard = fragment_layout(self, context);
    return guard_height(&guard, context);
}

static void fragment_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Shape *shape = self;
    const Size size = tab_size(self, context);
    const Point corners[] = {
        {0, 0}, {size.w, 0}, {size.w, size.h - TAB_CUT}, {size.w - TAB_CUT, size.h}, {0, size.h}};
    g_auto(Path) tab = path_polygon(corners, G_N_ELEMENTS(corners), 0);
    g_auto(Path) edge = path_polyline(corners + 1, G_N_ELEMENTS(corners) - 1);
    paint_fill(painter, tab, shape->fill);
    paint_stroke(painter, edge, shape_stroke(shape));
    paint_stroke(painter, fragment_outline(self, context), shape_stroke(shape));
    DrawContext unedited = *context;
    unedited.cursor = NULL;
    label_paint(tab_layout(self, context), &unedited, painter);
    guard_paint(fragment_layout(self, context), context, painter);
}

static Rect fragment_bounds(const void *self, const DrawContext *context) {
    const Shape *shape = self;
    return rect_union(guard_bounds(self, fragment_layout(self, context), context),
                      rect_grown(rect_of_size(tab_size(self, context)), shape->stroke_width));
}

static void fragment_furnish(void *self) {
    shape_set_text(self, "[condition]");
}

static void furnish_loop(void *self) {
    Fragment *fragment = self;
    fragment->kind = KIND_LOOP;
    shape_set_text(self, "[for each]");
}

SHAPE_VTABLES(fragment, Fragment);
OWNED_SHAPE_VTABLE(fragment, Fragment, .part = PART_FRAGMENT, .heading = fragment_heading);

const ObjectType fragment_type = {
    .type = SEQUENCED_SHAPE_TYPE(fragment, Fragment),
    .title = "Alt box",
    .icon = "B2.5 4 15 12 0 M2.5 9 H8 L10 7 V4",
    .properties = properties,
    .section = SEQUENCE_SECTION,
    .size = {280, 120},
    .furnish = fragment_furnish,
    .presets =
        (const Preset[]){
            {.name = "loop_box", .title = "Loop box", .size = {280, 120}, .furnish = furnish_loop},
            {0}},
};
