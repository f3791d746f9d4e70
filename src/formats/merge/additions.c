/* Two branches tend to put a new screen or screenshot in the same free spot. Theirs moves aside. */
#include "formats/merge/state.h"
#include "scene/query.h"

static const double GAP = 80;

typedef struct {
    Id id;
    Rect area;
} Root;

static bool is_new(const Merge *merge, Side side, Id id) {
    return !revision_node(merge->sides[BASE], id) &&
           !revision_node(merge->sides[other_side(side)], id);
}

/* The objects of a side that have no parent and are shown. */
static GArray *roots_of(const Scene *scene) {
    GArray *roots = g_array_new(FALSE, FALSE, sizeof(Root));
    for (size_t i = 0; i < scene_count(scene); i = scene_subtree_end(scene, i)) {
        const Root root = {scene_node(scene, i)->id, scene_footprint(scene, i)};
        if (!scene_node(scene, i)->hidden)
            g_array_append_val(roots, root);
    }
    return roots;
}

static bool share_area(Rect a, Rect b) {
    const Rect shared = rect_intersection(a, b);
    return shared.w > 0 && shared.h > 0;
}

/* What would move with a new frame or image: what it holds, and new things that are within it.
 * NULL if it is not new through and through, or was put on or under something older. */
static Indexes *free_load(const Merge *merge, const GArray *roots, size_t index) {
    const Scene *scene = merge_scene(merge, THEIRS);
    const Rect area = scene_footprint(scene, index);
    g_autoptr(Indexes) load = indexes_new();
    merge_list_load(merge, THEIRS, index, load);
    indexes_sort(load);
    g_autoptr(Indexes) loose = indexes_new();
    for (guint i = 0; i < roots->len; i++) {
        const Root *root = &g_array_index(roots, Root, i);
        const size_t other = scene_find(scene, root->id);
        if (!share_area(root->area, area) || indexes_contain(load, other))
            continue;
        if (object_is_backdrop(scene_object(scene, other)) && rect_encloses(root->area, area))
            return NULL;
        if (rect_encloses(area, root->area))
            indexes_add_range(loose, other, scene_subtree_end(scene, other));
    }
    g_array_append_vals(load, loose->data, loose->len);
    for (guint i = 0; i < load->len; i++)
        if (!is_new(merge, THEIRS, scene_node(scene, INDEX_AT(load, i))->id))
            return NULL;
    return g_steal_pointer(&load);
}

/* By something that they did not see there. */
static bool is_taken(const Merge *merge, const GArray *ours, Rect area) {
    const Scene *theirs = merge_scene(merge, THEIRS);
    for (guint i = 0; i < ours->len; i++) {
        const Root *root = &g_array_index(ours, Root, i);
        if (!share_area(root->area, area))
            continue;
        const Node *was = revision_node(merge->sides[BASE], root->id);
        const size_t seen = scene_find(theirs, root->id);
        /* One that we left alone goes wherever they put it, or away. */
        if (was && rect_equal(was->box, revision_node(merge->sides[OURS], root->id)->box))
            continue;
        if (seen == SCENE_NONE || !share_area(scene_footprint(theirs, seen), area))
            return true;
    }
    return false;
}

static double end_of_row(const GArray *roots, Rect area) {
    double end = area.x;
    for (guint i = 0; i < roots->len; i++) {
        const Rect other = g_array_index(roots, Root, i).area;
        if (other.y < area.y + area.h && area.y < other.y + other.h)
            end = MAX(end, other.x + other.w);
    }
    return end;
}

void merge_separate_additions(Merge *merge) {
    const Scene *scene = merge_scene(merge, THEIRS);
    g_autoptr(GArray) ours = NULL;
    g_autoptr(GArray) theirs = NULL;
    for (size_t i = 0; i < scene_count(scene); i = scene_subtree_end(scene, i)) {
        const Node *node = scene_node(scene, i);
        if (!is_new(merge, THEIRS, node->id) || node->hidden ||
            !object_is_backdrop(scene_object(scene, i)) ||
            merge_image_under(merge, THEIRS, node->id))
            continue;
        ours = ours ? ours : roots_of(merge_scene(merge, OURS));
        theirs = theirs ? theirs : roots_of(scene);
        const Rect area = scene_footprint(scene, i);
        g_autoptr(Indexes) load = is_taken(merge, ours, area) ? free_load(merge, theirs, i) : NULL;
        if (!load)
            continue;
        const Point by = {
            ceil(MAX(end_of_row(ours, area), end_of_row(theirs, area)) + GAP - area.x), 0};
        merge_carry(merge, THEIRS, load, transform_scaling(1, by));
        const Root moved = {node->id, rect_moved(area, by)};
        g_array_append_val(theirs, moved);
    }
}
