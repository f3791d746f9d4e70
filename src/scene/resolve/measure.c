/* Grows shapes to hold their labels. */
#include "object/widget.h"
#include "scene/resolve/steps.h"

#include "scene/layout/sizing.h"
#include "trait/shared.h"

#include <string.h>

/* In ems: a shape grows no wider than this for a word, which may be a whole address. */
static const double WIDEST_WORD = 24;

/* The box that the user gave an object, and what this made of it, within the open transaction. It
 * lets a shape shrink back as its label is shortened again. */
typedef struct {
    Rect least, grown;
} Growth;

static bool can_grow(DynDraw object, const DrawContext *context) {
    const DynLabel label = label_of(object);
    if (!label.vtable || draw_takes_own_size(object) || object_points_property(object))
        return false;
    const LabelLayout layout = label_layout(label, context);
    return layout.style.fit == TEXT_WRAP && !layout.scrolls && !layout.is_caption;
}

/* Such an object, as an entity, measures its own lines. */
static bool is_sized_by_list(DynDraw object, const DrawContext *context) {
    return draw_takes_own_size(object) && label_layout(label_of(object), context).is_list;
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

static bool splits_word(DynLabel label, DrawContext context, double width) {
    context.size.w = width;
    const LabelLayout layout = label_layout(label, &context);
    const TextStyle style = label_style(&layout);
    g_autoptr(ShapedText) shaped =
        text_shape(context.cursor ? context.cursor->shown : layout.text, &style);
    return shaped->splits_word;
}

static double width_needed(DynLabel label, const DrawContext *context, double least) {
    const LabelLayout layout = label_layout(label, context);
    if ((!*layout.text && !context->cursor) || !splits_word(label, *context, least))
        return least;
    double too_narrow = floor(least), enough = ceil(WIDEST_WORD * layout.style.size);
    if (enough <= least || splits_word(label, *context, enough))
        return least;
    while (enough - too_narrow > 1) {
        const double middle = floor((too_narrow + enough) / 2);
        *(splits_word(label, *context, middle) ? &too_narrow : &enough) = middle;
    }
    return enough;
}

/* The least length, on that axis, at which the label has room for `wanted`. */
static double length_holding(DynLabel label, DrawContext context, Axis axis, double wanted) {
    double too_short = 0, enough = 1 << 20;
    while (enough - too_short > 1) {
        const double middle = *size_along(&context.size, axis) = floor((too_short + enough) / 2);
        Size room = rect_size(label_layout(label, &context).box);
        *(*size_along(&room, axis) >= wanted ? &enough : &too_short) = middle;
    }
    return enough;
}

/* Text in the middle of a box needs air on both sides of it. */
static Size hugging_size(const Scene *scene, size_t index, DrawContext context) {
    const DynDraw object = scene_object(scene, index);
    const DynLabel label = label_of(object);
    const bool is_text = object_type(object)->is_free_text;
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (!scene_hugs(scene, index, axis))
            continue;
        LabelLayout layout = label_layout(label, &context);
        if (axis == AXIS_X)
            layout.style.fit = TEXT_FREE;
        const TextStyle style = label_style(&layout);
        Size text = text_size(context.cursor ? context.cursor->shown : layout.text, &style);
        const double air =
            style.align == ALIGN_CENTER ? (axis == AXIS_X ? 1.5 : 0.75) * style.size : 0;
        *size_along(&context.size, axis) =
            is_text ? 0
                    : length_holding(label, context, axis, ceil(*size_along(&text, axis) + air));
    }
    return context.size;
}

/* A stack that has room of its own to share out does not give way. */
static bool is_confined(const Scene *scene, size_t index, Axis axis) {
    return scene_is_stretched(scene, index, axis) &&
           (scene_node(scene, index)->size_rules[axis] == SIZE_FILL ||
            !scene_goes_by_content(scene, scene_parent(scene, index), axis));
}

/* A radio group does not scroll, so it must hold all its options. */
static double height_of_options(DynWidget widget, DrawContext context, double least) {
    const int count = (int)LIST_COUNT(widget_options(widget));
    context.size.h = least;
    const Rect last = widget_option_box(widget, &context, MAX(count - 1, 0));
    return last.y + last.h > least + 0.5 ? last.y + last.h : least;
}

/* A box turns about its centre, which must move for the middle of the top edge to stay where it is.
 */
static Rect grown_to(Rect box, double angle, Size size) {
    const Point down = {0, (size.h - box.h) / 2};
    const Point turned = transform_point(transform_rotation(angle, (Point){0}), down);
    box = (Rect){box.x - (size.w - box.w) / 2, box.y, size.w, size.h};
    return rect_moved(box, point_sub(turned, down));
}

/* Lines start at the left, so that is the edge that stays. */
static Rect grown_for_list(DynDraw object, DrawContext context, Rect box, double angle) {
    context.size = (Size){0, 0};
    const Size own = draw_measure(object, &context);
    const Rect grown = grown_to(box, angle, (Size){MAX(box.w, own.w), own.h});
    const Point along = {(grown.w - box.w) / 2, 0};
    return rect_moved(grown, transform_point(transform_rotation(angle, (Point){0}), along));
}

static bool set_alike(const LabelLayout *a, const LabelLayout *b) {
    const TextStyle *first = &a->style, *second = &b->style;
    return rect_equal(a->box, b->box) && first->size == second->size &&
           first->weight == second->weight && first->italic == second->italic &&
           first->line_height == second->line_height && g_strcmp0(first->font, second->font) == 0 &&
           shared_equal(first->spans, second->spans);
}

/* Measuring is slow, and a move or a new colour must not resize anything. */
static bool needs_measuring(const Scene *scene, size_t index) {
    const Node *before = scene_node_before(scene, index), *now = scene_node(scene, index);
    if (is_invalidated(scene, index) || before->w != now->w || before->h != now->h ||
        before->look != now->look)
        return true;
    if (!scene_holds_clone(scene, index))
        return false;
    const DrawContext context = scene_context(scene, index);
    const LabelLayout old = label_layout(label_of(scene_object_before(scene, index)), &context);
    g_autofree char *old_text = g_strdup(old.text); /* which the next layout may take away */
    const LabelLayout new = label_layout(label_of(scene_object(scene, index)), &context);
    return strcmp(old_text, new.text) != 0 || !set_alike(&old, &new);
}

void measure_object(Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    if (!label_of(object).vtable)
        return;
    if (scene_hugs(scene, index, AXIS_X) || scene_hugs(scene, index, AXIS_Y))
        resize_in_place(scene, index, rect_size(scene_node(scene, index)->box),
                        hugging_size(scene, index, scene_context(scene, index)));
    if (!needs_measuring(scene, index))
        return;
    DrawContext context = scene_context(scene, index);
    const DynWidget widget = widget_of(object);
    const bool is_radio = widget.vtable && widget_role(widget) == ROLE_RADIO_GROUP;
    const bool is_list = is_sized_by_list(object, &context);
    if (!is_radio && !is_list && !can_grow(object, &context))
        return;
    const Node *node = scene_node(scene, index);
    const Growth *earlier = g_hash_table_lookup(scene->growths, GUINT_TO_POINTER(node->id));
    const Rect least =
        earlier && rect_equal(earlier->grown, node->box) ? earlier->least : node->box;
    Growth growth = {.least = least};
    if (is_list) {
        growth.grown = grown_for_list(object, context, least, node->angle);
    } else {
        context.size.w = is_radio || is_confined(scene, index, AXIS_X)
                             ? least.w
                             : width_needed(label_of(object), &context, least.w);
        const double height = is_confined(scene, index, AXIS_Y) ? least.h
                              : is_radio ? height_of_options(widget, context, least.h)
                                         : height_needed(label_of(object), &context, least.h);
        growth.grown = grown_to(least, node->angle, (Size){context.size.w, height});
    }
    if (growth.grown.h == node->h && growth.grown.w == node->w)
        return;
    scene_edit_node(scene, index)->box = growth.grown;
    g_hash_table_insert(scene->growths, GUINT_TO_POINTER(node->id),
                        g_memdup2(&growth, sizeof growth));
}
