/* Grows containers to hold their children. */
#include "object/label.h"
#include "scene/affine.h"
#include "scene/children.h"
#include "scene/query.h"
#include "scene/resolve/steps.h"

/* Less than this is the error of arithmetic, or of saving. */
static const double SETTLED = 0.01;

bool lengths_differ(double a, double b) {
    return fabs(a - b) > SETTLED;
}

void update_box(Scene *scene, size_t index, Rect box) {
    const Rect old = scene_node(scene, index)->box;
    if (lengths_differ(old.x, box.x) || lengths_differ(old.y, box.y) ||
        lengths_differ(old.w, box.w) || lengths_differ(old.h, box.h))
        scene_set_box(scene, index, box);
}

/* A label that is set outside its object's box, in the document. */
static Rect caption_of(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    if (!label_of(object).vtable || draw_takes_own_size(object))
        return RECT_NOWHERE;
    const DrawContext context = scene_context(scene, index);
    const LabelLayout layout = label_layout(label_of(object), &context);
    if (layout.is_list || !*layout.text || rect_encloses(rect_of_size(context.size), layout.box))
        return RECT_NOWHERE;
    return transform_rect(scene_transform(scene, index), label_rect(&layout, &context));
}

Rect room_needed(const Scene *scene, size_t index) {
    g_autoptr(Indexes) held = scene_laid_out_children(scene, index, NULL);
    if (held->len == 0)
        return RECT_NOWHERE;
    g_autofree Child *children = scene_describe_children(scene, index, held);
    const Transform to_own = transform_inverse(scene_transform(scene, index));
    Rect all = RECT_NOWHERE;
    for (guint i = 0; i < held->len; i++) {
        const Rect caption = caption_of(scene, INDEX_AT(held, i));
        all = rect_union(all, children[i].box);
        if (!rect_is_nowhere(caption))
            all = rect_union(all, transform_rect(to_own, caption));
    }
    const DynContainer container = container_of(scene_object(scene, index));
    DrawContext context = scene_context(scene, index);
    /* The title wraps at the width that the container is about to have. */
    const ChildInsets sides = container_insets(container, &context);
    const double left = all.x - sides.left, right = all.x + all.w + sides.right;
    context.size.w =
        scene_lacks_box(scene, index) ? right - left : MAX(right, context.size.w) - MIN(left, 0);
    const ChildInsets insets = container_insets(container, &context);
    return (Rect){left, all.y - insets.top, right - left, all.h + insets.top + insets.bottom};
}

void grow_for_children(Scene *scene, size_t index) {
    const Node *node = scene_node(scene, index);
    const Rect needed = room_needed(scene, index);
    Rect own = rect_union(rect_of_size(rect_size(node->box)), needed);
    if (scene_lacks_box(scene, index) && rect_is_nowhere(needed))
        own = rect_of_size(object_type(scene_object(scene, index))->size);
    else if (scene_lacks_box(scene, index) && node->x == 0 && node->y == 0)
        own = needed;
    update_box(scene, index,
               rect_around(transform_point(scene_transform(scene, index), rect_center(own)),
                           rect_size(own)));
}
