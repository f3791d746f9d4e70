#include "formats/merge/motion.h"

#include "formats/merge/state.h"
#include "object/pixels.h"
#include "scene/affine.h"
#include "scene/connectors/connectors.h"
#include "scene/images/annotations.h"
#include "scene/query.h"

#include <string.h>

/* A text that is carried is measured afresh, so its middle may be a little off. */
static const double NEAR = 0.5;

bool is_carrier(const Scene *scene, size_t index) {
    return scene_is_container(scene, index) || object_image(scene_object(scene, index));
}

Transform original_pixels_to_document(const Node *node, DynDraw image) {
    return transform_then(transform_scaling(1, point_scale(object_pixel_origin(image), -1)),
                          image_placement(node, image));
}

Rect shown_pixels(DynDraw image) {
    return rect_moved(object_crop(image), object_pixel_origin(image));
}

/* What saving left of a picture never has more of it. */
static bool may_be_left_of(DynDraw part, DynDraw whole) {
    const Rect all =
        rect_moved(rect_of_size(image_size(object_image(whole))), object_pixel_origin(whole));
    const Rect left =
        rect_moved(rect_of_size(image_size(object_image(part))), object_pixel_origin(part));
    return image_is_remainder(object_image(part)) &&
           (image_is_remainder(object_image(whole)) || rect_equal(rect_union(all, left), all));
}

bool show_one_picture(DynDraw a, DynDraw b) {
    const Image *first = object_image(a), *second = object_image(b);
    return first && second &&
           (strcmp(image_source(first)->key, image_source(second)->key) == 0 ||
            may_be_left_of(a, b) || may_be_left_of(b, a));
}

/* One version of an object, with its box as measured. Both parts are borrowed. */
typedef struct {
    Node node;
    DynDraw object;
} Pose;

static Pose pose_at(const Scene *scene, size_t index) {
    Pose pose = {*scene_node(scene, index), scene_object(scene, index)};
    pose.node.box = scene_box(scene, index);
    return pose;
}

static Transform box_placement(const Node *node) {
    return transform_then(transform_onto((Size){1, 1}, node->box),
                          transform_rotation(node->angle, rect_center(node->box)));
}

static bool have_one_size(Rect a, Rect b) {
    return fabs(a.w - b.w) <= SAME_PLACE && fabs(a.h - b.h) <= SAME_PLACE;
}

static Transform box_motion(const Node *from, const Node *to) {
    Node same_size = *to;
    if (have_one_size(from->box, to->box)) { /* which a level line's lack of height must not stop */
        Node padded = *from;
        padded.box = rect_around(rect_center(from->box), (Size){1000, 1000});
        same_size.box = rect_around(rect_center(to->box), (Size){1000, 1000});
        return motion_between(box_placement(&padded), box_placement(&same_size), padded.box);
    }
    return motion_between(box_placement(from), box_placement(to), from->box);
}

/* A frame that is resized by one edge leaves its children where they are. */
static double shift_of_span(double start, double length, double new_start, double new_length) {
    return fabs(start + length - new_start - new_length) <= SAME_PLACE ? 0 : new_start - start;
}

static Transform pose_motion(const Pose *from, const Pose *to) {
    const Rect a = from->node.box, b = to->node.box;
    if (show_one_picture(from->object, to->object))
        return motion_between(original_pixels_to_document(&from->node, from->object),
                              original_pixels_to_document(&to->node, to->object), a);
    if (object_image(from->object) || have_one_size(a, b))
        return box_motion(&from->node, &to->node);
    return transform_scaling(
        1, (Point){shift_of_span(a.x, a.w, b.x, b.w), shift_of_span(a.y, a.h, b.y, b.h)});
}

/* One descendant of a carrier, in the base and on a side. */
typedef struct {
    Node from, to;
} Witness;

/* Those that are in the carrier in both. Connectors only follow, so they tell nothing. */
static GArray *witnesses_of(const Scene *base, const Scene *side, Id id) {
    GArray *witnesses = g_array_new(FALSE, FALSE, sizeof(Witness));
    const size_t first = scene_find(base, id), own = scene_find(side, id);
    const size_t own_end = scene_subtree_end(side, own);
    for (size_t i = first + 1, end = scene_subtree_end(base, first); i < end; i++) {
        const size_t other = scene_find(side, scene_node(base, i)->id);
        if (other <= own || other >= own_end || scene_has_flag(base, i, WRAPS_CHILDREN) ||
            object_is_connector(scene_object(base, i)))
            continue;
        const Witness witness = {pose_at(base, i).node, pose_at(side, other).node};
        g_array_append_val(witnesses, witness);
    }
    return witnesses;
}

static guint count_agreeing(const GArray *witnesses, Transform motion) {
    guint count = 0;
    for (guint i = 0; i < witnesses->len; i++) {
        const Witness *each = &g_array_index(witnesses, Witness, i);
        count += point_distance(transform_point(motion, rect_center(each->from.box)),
                                rect_center(each->to.box)) <= NEAR;
    }
    return count;
}

static bool most_agree(const GArray *witnesses, Transform motion) {
    return 2 * count_agreeing(witnesses, motion) > witnesses->len;
}

/* A group has no box of its own. It has moved if all its members have, and most of them alike. */
static Transform group_motion(const Scene *base, const Scene *side, Id id) {
    enum { MOST_TRIED = 4 };
    g_autoptr(GArray) witnesses = witnesses_of(base, side, id);
    for (guint i = 0; i < witnesses->len; i++) {
        const Witness *each = &g_array_index(witnesses, Witness, i);
        if (rect_equal(each->from.box, each->to.box) && each->from.angle == each->to.angle)
            return TRANSFORM_IDENTITY;
    }
    for (guint i = 0; i < MIN(witnesses->len, MOST_TRIED); i++) {
        const Witness *each = &g_array_index(witnesses, Witness, i);
        const Transform motion = box_motion(&each->from, &each->to);
        /* One member that is resized says nothing of a group. */
        if (most_agree(witnesses, motion) && (witnesses->len > 1 || motion_is_translation(motion)))
            return motion;
    }
    return TRANSFORM_IDENTITY;
}

Transform carrier_motion(const Scene *base, const Scene *side, Id id) {
    const size_t first = scene_find(base, id), own = scene_find(side, id);
    if (own == SCENE_NONE || container_of(scene_object(base, first)).vtable !=
                                 container_of(scene_object(side, own)).vtable)
        return TRANSFORM_IDENTITY;
    if (scene_has_flag(base, first, WRAPS_CHILDREN))
        return group_motion(base, side, id);
    const Pose from = pose_at(base, first), to = pose_at(side, own);
    if (!object_image(from.object) && !have_one_size(from.node.box, to.node.box)) {
        /* Resized with other things, a frame stretches its children too. */
        const Transform stretch = box_motion(&from.node, &to.node);
        g_autoptr(GArray) witnesses = witnesses_of(base, side, id);
        if (most_agree(witnesses, stretch) && count_agreeing(witnesses, TRANSFORM_IDENTITY) == 0)
            return stretch;
    }
    return pose_motion(&from, &to);
}

/* Takes theirs into `ours` if only they changed it. Returns false if both did. */
static bool merge_number(double base, double *ours, double theirs) {
    if (fabs(*ours - base) <= SAME_PLACE)
        *ours = theirs;
    return fabs(theirs - base) <= SAME_PLACE || fabs(theirs - *ours) <= SAME_PLACE;
}

static bool joint_translation(Transform ours, Transform theirs, Transform *motion) {
    *motion = ours;
    return motion_is_translation(ours) && motion_is_translation(theirs) &&
           merge_number(0, &motion->dx, theirs.dx) && merge_number(0, &motion->dy, theirs.dy);
}

static bool is_recropped(DynDraw base, DynDraw side) {
    return object_image(base) && object_image(side) &&
           !rect_equal(shown_pixels(base), shown_pixels(side));
}

/* Takes into `joint` each flag, and so each flip, that the other version changed. */
static void merge_flags(DynDraw base, DynDraw joint, DynDraw other) {
    if (object_type(base) != object_type(joint) || object_type(base) != object_type(other))
        return;
    for (const Property *p = object_type(base)->properties; p->name; p++)
        if (p->kind == PROPERTY_FLAG && !property_equal(p, base.data, other.data))
            property_set(p, joint.data, property_get(p, other.data));
}

bool carrier_joint_motion(const Scene *base, const Scene *ours, const Scene *theirs, Id id,
                          Transform *motion) {
    *motion = carrier_motion(base, ours, id);
    if (scene_has_flag(base, scene_find(base, id), WRAPS_CHILDREN))
        return joint_translation(*motion, carrier_motion(base, theirs, id), motion);
    const Pose from = pose_at(base, scene_find(base, id)),
               their = pose_at(theirs, scene_find(theirs, id));
    Pose joint = pose_at(ours, scene_find(ours, id));
    const Node *old = &from.node, *new = &their.node;
    const bool they_cropped = is_recropped(from.object, their.object);
    if ((they_cropped && is_recropped(from.object, joint.object)) ||
        !merge_number(old->x, &joint.node.x, new->x) ||
        !merge_number(old->y, &joint.node.y, new->y) ||
        !merge_number(old->w, &joint.node.w, new->w) ||
        !merge_number(old->h, &joint.node.h, new->h))
        return true;
    merge_number(old->angle, &joint.node.angle, new->angle);
    BoxDraw object = object_clone(they_cropped ? their.object : joint.object);
    merge_flags(from.object, object.ref, they_cropped ? joint.object : their.object);
    joint.object = object.ref;
    *motion = pose_motion(&from, &joint);
    box_drop(&object.any);
    return true;
}
