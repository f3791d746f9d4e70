/* Makes places merge relative to what carries them. Where one side has moved a frame, a group or an
 * image, the other versions get that move too, with all that it carries there. What then still
 * differs is what someone did within it. */
#include "formats/merge/motion.h"
#include "formats/merge/state.h"
#include "scene/affine.h"
#include "scene/connectors/connectors.h"
#include "scene/layout/sizing.h"
#include "scene/query.h"
#include "scene/resolve.h"

/* A number that was saved, mapped and compared with one that was mapped and saved. */
static const double SAME_AFTER_MAPPING = 0.02;

void merge_list_load(const Merge *merge, Side side, size_t index, Indexes *load) {
    const Scene *scene = merge_scene(merge, side);
    const size_t end = scene_subtree_end(scene, index);
    indexes_add_range(load, index, end);
    for (size_t i = index; i < end; i++) {
        const GArray *ids = merge_annotations_of(merge, side, scene_node(scene, i)->id);
        for (guint a = 0; ids && a < ids->len; a++) {
            const size_t annotation = scene_find(scene, g_array_index(ids, Id, a));
            if (annotation >= end)
                merge_list_load(merge, side, annotation, load);
        }
    }
}

static bool is_on_image(const Merge *merge, Side side, size_t index) {
    const Scene *scene = merge_scene(merge, side);
    while (index != SCENE_NONE && !merge_image_under(merge, side, scene_node(scene, index)->id))
        index = scene_parent(scene, index);
    return index != SCENE_NONE;
}

void merge_carry(Merge *merge, Side side, const Indexes *load, Transform by) {
    Scene *scene = merge_scene(merge, side);
    for (guint i = 0; i < load->len; i++) {
        const size_t index = INDEX_AT(load, i);
        scene_map_object(scene, index, by,
                         is_on_image(merge, side, index) ? LENGTHS_SCALE : LENGTHS_STAY);
        g_hash_table_add(merge->carried[side], GUINT_TO_POINTER(scene_node(scene, index)->id));
    }
}

static bool is_group(const Scene *scene, size_t index) {
    return scene_has_flag(scene, index, WRAPS_CHILDREN);
}

/* Ungrouping moves nothing, so the members still go where the other side took the group. Nor does
 * an object leave its carrier because something else is now under it. */
static void add_former_load(const Merge *merge, Side side, Id carrier, const Indexes *former,
                            Indexes *load) {
    const Scene *base = merge_scene(merge, BASE), *scene = merge_scene(merge, side);
    const bool is_gone = scene_find(scene, carrier) == SCENE_NONE;
    for (guint i = 0; i < former->len; i++) {
        const Node *was = scene_node(base, INDEX_AT(former, i));
        const size_t index = scene_find(scene, was->id);
        if (index != SCENE_NONE && (is_gone || rect_equal(was->box, scene_node(scene, index)->box)))
            g_array_append_val(load, index);
    }
}

/* In order, and once each. */
static Indexes *load_of(const Merge *merge, Side side, Id carrier, const Indexes *former) {
    const size_t index = scene_find(merge_scene(merge, side), carrier);
    Indexes *load = indexes_new();
    if (index != SCENE_NONE)
        merge_list_load(merge, side, index, load);
    if (former)
        add_former_load(merge, side, carrier, former, load);
    indexes_make_set(load);
    for (guint i = 0; i < load->len; i++)
        if (INDEX_AT(load, i) == index)
            return g_array_remove_index(load, i);
    return load;
}

/* A side that deleted it keeps that, so that moving it elsewhere is a conflict. */
static bool is_deleted(const Merge *merge, Side side, size_t carrier) {
    const Scene *base = merge_scene(merge, BASE);
    const size_t end = is_group(base, carrier) ? scene_subtree_end(base, carrier) : carrier + 1;
    for (size_t i = carrier; i < end; i++)
        if (scene_find(merge_scene(merge, side), scene_node(base, i)->id) != SCENE_NONE)
            return false;
    return true;
}

/* Once the base has the move too, only this says that the side made it. */
static void note_move(const Merge *merge, Side side, Id id) {
    const Scene *scene = merge_scene(merge, side);
    const size_t index = scene_find(scene, id);
    const size_t end = is_group(scene, index) ? scene_subtree_end(scene, index) : index + 1;
    for (size_t i = index; i < end; i++)
        merge_find(merge, scene_node(scene, i)->id)->is_edited[side] = true;
}

/* Whether the side has only shifted it, and a stack did that. */
static bool was_reflowed(const Merge *merge, Side side, Id id, Transform motion) {
    const Scene *scene = merge_scene(merge, side);
    const size_t index = scene_find(scene, id);
    return index != SCENE_NONE && scene_is_stacked(scene, index) &&
           motion_is_none(transform_then(
               motion, transform_scaling(1, point_scale(transform_point(motion, (Point){0}), -1))));
}

static void align_carrier(Merge *merge, size_t carrier) {
    const Scene *base = merge_scene(merge, BASE);
    const Id id = scene_node(base, carrier)->id;
    const Transform motions[SIDES] = {TRANSFORM_IDENTITY,
                                      carrier_motion(base, merge_scene(merge, OURS), id),
                                      carrier_motion(base, merge_scene(merge, THEIRS), id)};
    const bool has_moved[SIDES] = {false, !motion_is_none(motions[OURS]),
                                   !motion_is_none(motions[THEIRS])};
    const bool both_moved = has_moved[OURS] && has_moved[THEIRS];
    const bool reflowed[SIDES] = {false, was_reflowed(merge, OURS, id, motions[OURS]),
                                  was_reflowed(merge, THEIRS, id, motions[THEIRS])};
    const bool are_rivals = both_moved && !reflowed[OURS] && !reflowed[THEIRS];
    Transform merged =
        motions[has_moved[OURS] && !(has_moved[THEIRS] && reflowed[OURS]) ? OURS : THEIRS];
    if ((!has_moved[OURS] && !has_moved[THEIRS]) || is_deleted(merge, OURS, carrier) ||
        is_deleted(merge, THEIRS, carrier) ||
        (are_rivals && !carrier_joint_motion(base, merge_scene(merge, OURS),
                                             merge_scene(merge, THEIRS), id, &merged)))
        return;
    const Rect area = scene_footprint(base, carrier);
    g_autoptr(Indexes) former = load_of(merge, BASE, id, NULL);
    for (Side side = SIDES;
         side-- > BASE;) { /* the base last, as the others are compared with it */
        const Transform by = motion_between(motions[side], merged, area);
        if (has_moved[side] && !reflowed[side])
            note_move(merge, side, id);
        if (motion_is_none(by))
            continue;
        g_autoptr(Indexes) load = load_of(merge, side, id, has_moved[side] ? NULL : former);
        const size_t own = scene_find(merge_scene(merge, side), id);
        if (!are_rivals && own != SCENE_NONE) /* or else its own keys merge, or conflict */
            g_array_append_val(load, own);
        merge_carry(merge, side, load, by);
    }
}

static void snap(double *number, double to) {
    if (fabs(*number - to) <= SAME_AFTER_MAPPING)
        *number = to;
}

/* Either may be NULL. */
static bool are_same_places(const GArray *first, const GArray *second) {
    if (!first || !second)
        return first == second;
    for (guint i = 0; i < first->len && i < second->len; i++)
        if (point_distance(g_array_index(first, Point, i), g_array_index(second, Point, i)) >
            SAME_AFTER_MAPPING)
            return false;
    return first->len == second->len;
}

static bool have_same_points(const Scene *a, size_t in_a, const Scene *b, size_t in_b) {
    g_autoptr(GArray) first = scene_points(a, in_a), second = scene_points(b, in_b);
    g_autoptr(GArray) first_via = scene_via(a, in_a), second_via = scene_via(b, in_b);
    return are_same_places(first, second) && are_same_places(first_via, second_via);
}

/* Gives the object exactly the geometry of the model, wherever only rounding parts the two. */
static void snap_to(Scene *scene, const Scene *model, Id id) {
    const size_t index = scene_find(scene, id), other = scene_find(model, id);
    if (other == SCENE_NONE ||
        object_type(scene_object(scene, index)) != object_type(scene_object(model, other)))
        return;
    const Node *like = scene_node(model, other);
    const Property *points = object_points_property(scene_object(scene, index));
    const bool takes_points = points && have_same_points(scene, index, model, other);
    Node *node = scene_edit_node(scene, index);
    if (takes_points) {
        node->box = like->box;
        node->angle = like->angle;
    }
    snap(&node->x, like->x);
    snap(&node->y, like->y);
    snap(&node->w, like->w);
    snap(&node->h, like->h);
    if (fabs(remainder(node->angle - like->angle, 360)) <= SAME_AFTER_MAPPING)
        node->angle = like->angle;
    const DynDraw object = scene_edit_object(scene, index);
    for (const Property *p = object_type(object)->properties; p->name; p++) {
        const Value wanted = property_get(p, scene_object(model, other).data);
        if ((p->kind == PROPERTY_POINTS && takes_points) ||
            (p->is_length &&
             fabs(property_get(p, object.data).number - wanted.number) <= SAME_AFTER_MAPPING))
            property_set(p, object.data, wanted);
    }
}

static Indexes *carried_on(const Merge *merge, Side side) {
    const Scene *scene = merge_scene(merge, side);
    Indexes *carried = indexes_new();
    for (size_t i = 0; i < scene_count(scene); i++)
        if (g_hash_table_contains(merge->carried[side], GUINT_TO_POINTER(scene_node(scene, i)->id)))
            g_array_append_val(carried, i);
    return carried;
}

/* A version that was saved so is the best model. Failing that, all take after an earlier side. */
static void snap_side(const Merge *merge, Side side, const Indexes *carried) {
    Scene *scene = merge_scene(merge, side);
    for (guint i = 0; i < carried->len; i++) {
        const Id id = scene_node(scene, INDEX_AT(carried, i))->id;
        for (Side model = SIDES; model-- > BASE;)
            if (model < side || !g_hash_table_contains(merge->carried[model], GUINT_TO_POINTER(id)))
                snap_to(scene, merge_scene(merge, model), id);
    }
}

void merge_places(Merge *merge) {
    const Scene *base = merge_scene(merge, BASE);
    for (size_t i = 0; i < scene_count(base); i++)
        if (is_carrier(base, i))
            align_carrier(merge, i);
    merge_separate_additions(merge);
    for (Side side = BASE; side < SIDES; side++) {
        if (g_hash_table_size(merge->carried[side]) == 0)
            continue;
        g_autoptr(Indexes) carried = carried_on(merge, side);
        scene_resolve(merge_scene(merge, side));
        snap_side(merge, side, carried);
    }
}
