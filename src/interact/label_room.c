#include "interact/label_room.h"

#include "object/widget.h"
#include "scene/connectors/connectors.h"

static bool can_grow(DynDraw object, const DrawContext *context) {
    const DynLabel label = label_of(object);
    if (!label.vtable || object.vtable->measure || object_points_property(object))
        return false;
    const LabelLayout layout = label_layout(label, context);
    return layout.style.fit == TEXT_WRAP && !layout.scrolls;
}

static bool fits(DynLabel label, DrawContext context, double height) {
    context.size.h = height;
    const LabelLayout layout = label_layout(label, &context);
    const char *shown = context.cursor ? context.cursor->shown : layout.text;
    return !*shown || label_place(&layout, shown).h <= layout.box.h;
}

/* Only the type knows how the room for its label depends on its size, so heights are tried. */
static double height_needed(DynLabel label, const DrawContext *context, double least) {
    if (fits(label, *context, least) || !fits(label, *context, COORDINATE_LIMIT))
        return least;
    double too_low = floor(least), enough = too_low + 1;
    while (enough < COORDINATE_LIMIT && !fits(label, *context, enough)) {
        too_low = enough;
        enough = MIN(2 * enough, COORDINATE_LIMIT);
    }
    while (enough - too_low > 1) {
        const double middle = floor((too_low + enough) / 2);
        *(fits(label, *context, middle) ? &enough : &too_low) = middle;
    }
    return enough;
}

/* A radio group does not scroll, so it must hold all its options. */
static double height_of_options(DynWidget widget, DrawContext context, double least) {
    const int count = (int)LIST_COUNT(widget_options(widget));
    context.size.h = least;
    const Rect last = widget_option_box(widget, &context, MAX(count - 1, 0));
    return last.y + last.h > least + 0.5 ? last.y + last.h : least;
}

/* A box turns about its centre, which must move for the top edge to stay where it is. */
static Rect heightened(Rect box, double angle, double height) {
    const Point down = {0, (height - box.h) / 2};
    const Point turned = transform_point(transform_rotation(angle, (Point){0}), down);
    box.h = height;
    return rect_moved(box, point_sub(turned, down));
}

/* Returns whether the object's height changed. */
static bool resize(Scene *scene, size_t index, Rect least) {
    const DynDraw object = scene_object(scene, index);
    const DrawContext context = scene_context(scene, index);
    const DynWidget widget = widget_of(object);
    const bool is_radio =
        widget.vtable && widget.vtable->option_box && widget_role(widget) == ROLE_RADIO_GROUP;
    if (!is_radio && !can_grow(object, &context))
        return false;
    const double height = is_radio ? height_of_options(widget, context, least.h)
                                   : height_needed(label_of(object), &context, least.h);
    if (height == context.size.h)
        return false;
    Node *node = scene_edit_node(scene, index);
    node->box = heightened(least, node->angle, height);
    return true;
}

void label_make_room_from(Scene *scene, size_t index, Rect least) {
    if (!resize(scene, index, least))
        return;
    g_autoptr(Indexes) resized = indexes_new();
    g_array_append_val(resized, index);
    connectors_reroute(scene, resized);
}

void labels_make_room(Scene *scene, const Indexes *indexes) {
    g_autoptr(Indexes) resized = indexes_new();
    for (guint i = 0; i < indexes->len; i++) {
        const size_t index = INDEX_AT(indexes, i);
        if (resize(scene, index, scene_node(scene, index)->box) ||
            scene_object(scene, index).vtable->measure)
            g_array_append_val(resized, index);
    }
    if (resized->len > 0)
        connectors_reroute(scene, resized);
}

bool label_leaves_no_ink(const Scene *scene, size_t index) {
    const DrawContext context = scene_context(scene, index);
    return rect_is_nowhere(draw_bounds(scene_object(scene, index), &context));
}
