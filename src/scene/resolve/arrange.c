/* Shows a container its children as plain boxes, and gives them the boxes that it sets. */
#include "scene/affine.h"
#include "scene/children.h"
#include "scene/query.h"
#include "scene/resolve/steps.h"

/* Less than this is the error of arithmetic, or of saving. */
static const double SETTLED = 0.002;

static bool differ(double a, double b) {
    return isfinite(b) && fabs(a - b) > SETTLED;
}

static double within_limits(double length) {
    return clamp(length, 0, COORDINATE_LIMIT);
}

void resize_in_place(Scene *scene, size_t index, Size old, Size size) {
    const Node *node = scene_node(scene, index);
    const bool sets_width = differ(old.w, size.w) && differ(node->w, within_limits(size.w)),
               sets_height = differ(old.h, size.h) && differ(node->h, within_limits(size.h));
    if (!sets_width && !sets_height)
        return;
    const Point corner = transform_point(scene_transform(scene, index), (Point){0});
    Node *edited = scene_edit_node(scene, index);
    edited->w = sets_width ? within_limits(size.w) : edited->w;
    edited->h = sets_height ? within_limits(size.h) : edited->h;
    edited->box = rect_moved(
        edited->box, point_sub(corner, transform_point(scene_transform(scene, index), (Point){0})));
}

void place_child(Scene *scene, size_t container, size_t index, Rect old, Rect box) {
    /* One that is turned apart from its container, or is a group, can only be moved. */
    if (scene_node(scene, index)->angle == scene_node(scene, container)->angle &&
        !scene_has_flag(scene, index, WRAPS_CHILDREN))
        resize_in_place(scene, index, rect_size(old), rect_size(box));
    if (!differ(old.x, box.x) && !differ(old.y, box.y))
        return;
    const Transform place = scene_transform(scene, container);
    const Point by = point_sub(transform_point(place, rect_origin(box)),
                               transform_point(place, rect_origin(old)));
    for (const size_t end = scene_subtree_end(scene, index); index < end && isfinite(by.x + by.y);
         index++)
        scene_move_object(scene, index, by);
}

void arrange_children(Scene *scene, size_t index) {
    g_autoptr(Indexes) laid_out = scene_laid_out_children(scene, index, NULL);
    g_autofree Child *old = scene_describe_children(scene, index, laid_out);
    g_autofree Child *children = g_memdup2(old, laid_out->len * sizeof *old);
    const Size size = rect_size(scene_box(scene, index));
    resize_in_place(
        scene, index, size,
        container_arrange(container_of(scene_object(scene, index)), size, children, laid_out->len));
    for (guint i = 0; i < laid_out->len; i++)
        place_child(scene, index, INDEX_AT(laid_out, i), old[i].box, children[i].box);
}
