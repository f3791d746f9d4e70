/* Edits that merge cleanly one by one can still undo each other on the canvas: one side's box lands
 * on the other's text, or a text slides out from under its cover. This looks at the result, by the
 * rule that exports go by (scene/visibility/visible.h), wherever both sides were at work. */
#include "formats/merge/motion.h"
#include "formats/merge/state.h"
#include "object/label.h"
#include "object/pixels.h"
#include "paint/rect_tree.h"
#include "scene/derived.h"
#include "scene/query.h"
#include "scene/visibility/visible.h"

/* The merged drawing is looked at beside the three that it came from. */
enum { RESULT = SIDES, VERSIONS };

/* Content is compared on a grid with a point to a unit, up to this many a side. */
static const double MOST_POINTS = 1024;

typedef struct {
    const Merge *merge;
    const Scene *scenes[VERSIONS];
    RectTree *additions[SIDES]; /* where each side has put something new */
    GArray *suspects;           /* of Id */
    Visible *visible[VERSIONS]; /* each made when it is first needed */
} Review;

/* Wherever it may have ink, were it neither hidden nor clipped. */
static Rect reach_of(const Scene *scene, size_t index) {
    const DrawContext context = scene_context(scene, index);
    return transform_rect(scene_transform(scene, index),
                          draw_bounds(scene_object(scene, index), &context));
}

static void add_reach(const Scene *scene, size_t index, GArray *areas) {
    const NumberedRect area = {reach_of(scene, index), 0};
    if (!rect_is_nowhere(area.rect))
        g_array_append_val(areas, area);
}

static void add_subtree_reach(const Scene *scene, size_t index, GArray *areas) {
    for (const size_t end = scene_subtree_end(scene, index); index < end; index++)
        add_reach(scene, index, areas);
}

static bool are_alike(const Scene *a, size_t in_a, const Scene *b, size_t in_b) {
    const Node *first = scene_node(a, in_a), *second = scene_node(b, in_b);
    return node_equal(first, second) && object_equal(scene_object(a, in_a), scene_object(b, in_b));
}

/* Adds the reach of each object of `scene` that `other` lacks, or has otherwise. */
static void add_differences(const Review *review, Side side, const Scene *scene, const Scene *other,
                            GArray *areas) {
    for (size_t i = 0; i < scene_count(scene);) {
        const Id id = scene_node(scene, i)->id;
        const size_t twin = scene_find(other, id);
        const bool differs = twin == SCENE_NONE || !are_alike(scene, i, other, twin) ||
                             merge_find(review->merge, id)->is_restacked[other_side(side)];
        if (differs)
            add_subtree_reach(scene, i, areas);
        i = differs ? scene_subtree_end(scene, i) : i + 1;
    }
}

/* Where the result may look other than that side does. */
static RectTree *surprises_for(const Review *review, Side side) {
    GArray *areas = g_array_new(FALSE, FALSE, sizeof(NumberedRect));
    add_differences(review, side, review->scenes[side], review->scenes[RESULT], areas);
    add_differences(review, side, review->scenes[RESULT], review->scenes[side], areas);
    return rect_tree_new(areas);
}

static RectTree *additions_of(const Review *review, Side side) {
    const Scene *scene = review->scenes[side];
    GArray *areas = g_array_new(FALSE, FALSE, sizeof(NumberedRect));
    for (size_t i = 0; i < scene_count(scene);) {
        const bool is_new =
            scene_find(review->scenes[BASE], scene_node(scene, i)->id) == SCENE_NONE;
        if (is_new)
            add_subtree_reach(scene, i, areas);
        i = is_new ? scene_subtree_end(scene, i) : i + 1;
    }
    return rect_tree_new(areas);
}

static bool note_found(void *is_found, size_t number) {
    (void)number;
    *(bool *)is_found = true;
    return false;
}

static bool meets(const RectTree *areas, Rect area) {
    bool is_found = false;
    if (!rect_is_nowhere(area))
        rect_tree_search(areas, area, 0, note_found, &is_found);
    return is_found;
}

/* Whether the side left the object alone, and either put something new on it or hid a parent. */
static bool may_have_hidden(const Review *review, Side side, const Merged *merged) {
    const Scene *scene = review->scenes[side];
    const size_t index = scene_find(scene, merged->id);
    return index != SCENE_NONE && !merged->is_edited[side] &&
           (!scene_is_shown(scene, index) ||
            meets(review->additions[side], reach_of(scene, index)));
}

/* Whether the other side may have taken it out from under that. */
static bool may_have_slipped(const Review *review, Side side, const Merged *merged) {
    return merged->is_edited[other_side(side)] && may_have_hidden(review, side, merged);
}

/* The Ids of the objects that may look as one side did not mean, and have no conflict yet. */
static GArray *suspects_of(const Review *review) {
    const Scene *result = review->scenes[RESULT];
    g_autoptr(RectTree) for_us = surprises_for(review, OURS);
    g_autoptr(RectTree) for_them = surprises_for(review, THEIRS);
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(Id));
    for (size_t i = 0; i < scene_count(result); i++) {
        const Rect reach = reach_of(result, i);
        const Merged *merged = merge_find(review->merge, scene_node(result, i)->id);
        if (merged && !merged->conflict && !scene_is_plain_copy(result, i) &&
            ((meets(for_us, reach) && meets(for_them, reach)) ||
             may_have_slipped(review, OURS, merged) || may_have_slipped(review, THEIRS, merged)))
            g_array_append_val(ids, merged->id);
    }
    return ids;
}

static bool is_rival(const Merge *merge, Id id) {
    const Merged *merged = merge_find(merge, id);
    return merged && merged->rival_id == id;
}

/* Of the suspects and all that is near them. A conflict's second copy is no part of the result. */
static Visible *visible_around(const Merge *merge, const Scene *scene, const GArray *suspects) {
    GArray *areas = g_array_new(FALSE, FALSE, sizeof(NumberedRect));
    for (guint i = 0; i < suspects->len; i++)
        if (scene_find(scene, g_array_index(suspects, Id, i)) != SCENE_NONE)
            add_reach(scene, scene_find(scene, g_array_index(suspects, Id, i)), areas);
    g_autoptr(RectTree) near = rect_tree_new(areas);
    g_autoptr(Indexes) objects = indexes_new();
    for (size_t i = 0; i < scene_count(scene); i++)
        if (meets(near, reach_of(scene, i)) && !is_rival(merge, scene_node(scene, i)->id))
            g_array_append_val(objects, i);
    return visible_new(scene, objects, NULL, NULL);
}

/* What one version shows of an object. */
typedef struct {
    bool may_have_hidden;
    bool is_seen;     /* any of it is */
    bool has_content; /* words or pixels that match those in the result */
    Mask unseen;      /* over that content */
    Rect kept;        /* the part of the grid that no crop takes away */
} Sight;

static Rect words_of(const Scene *scene, size_t index) {
    const DynLabel label = label_of(scene_object(scene, index));
    if (!label.vtable)
        return RECT_NOWHERE;
    const DrawContext context = scene_context(scene, index);
    const LabelLayout layout = label_layout(label, &context);
    return *layout.text ? label_place(&layout, layout.text) : RECT_NOWHERE;
}

/* One grid lies over the words or the pixels in every version, wherever each has them. */
static void lay_grid(Sight *sight, const Scene *scene, size_t index, const Scene *result, Id id) {
    const size_t merged = scene_find(result, id);
    const DynDraw object = scene_object(scene, index), model = scene_object(result, merged);
    const bool is_picture = show_one_picture(object, model);
    const Rect content = is_picture ? shown_pixels(model) : words_of(scene, index);
    const Rect extent = is_picture ? scene_box(result, merged) : words_of(result, merged);
    if (content.w <= 0 || content.h <= 0 || extent.w <= 0 || extent.h <= 0)
        return;
    const Size size = {MIN(ceil(extent.w), MOST_POINTS), MIN(ceil(extent.h), MOST_POINTS)};
    const Transform from_grid = transform_onto(size, content);
    const Transform place = is_picture
                                ? original_pixels_to_document(scene_node(scene, index), object)
                                : scene_transform(scene, index);
    sight->has_content = true;
    sight->unseen = (Mask){.to_grid = transform_inverse(transform_then(from_grid, place)),
                           .width = (int)size.w,
                           .height = (int)size.h};
    sight->kept = is_picture ? transform_rect(transform_inverse(from_grid), shown_pixels(object))
                             : rect_of_size(size);
}

static Sight sight_of(Review *review, int version, Id id) {
    const Scene *scene = review->scenes[version];
    if (!review->visible[version])
        review->visible[version] = visible_around(review->merge, scene, review->suspects);
    const size_t index = scene_find(scene, id);
    Sight sight = {0};
    g_autoptr(Picture) picture =
        index != SCENE_NONE ? visible_picture(review->visible[version], index) : NULL;
    sight.is_seen = picture && !rect_is_nowhere(picture_bounds(picture));
    if (sight.is_seen)
        lay_grid(&sight, scene, index, review->scenes[RESULT], id);
    if (sight.has_content)
        visible_mask(review->visible[version], index, &sight.unseen);
    return sight;
}

static bool sees_point(const Sight *sight, int x, int y) {
    return sight->is_seen &&
           (!sight->has_content || (rect_contains(sight->kept, (Point){x + 0.5, y + 0.5}) &&
                                    !mask_covers(&sight->unseen, (Rect){x, y, 1, 1})));
}

static double share_seen(const Sight *sight) {
    const Rect all = {0, 0, sight->unseen.width, sight->unseen.height};
    return 1 - (double)mask_count(&sight->unseen, all) / (all.w * all.h);
}

/* An image is there to be drawn on, but words that lose half of themselves are lost. */
static bool is_lost(const Sight *side, const Sight *result, bool is_picture) {
    return side->is_seen &&
           (!result->is_seen || (!is_picture && side->has_content && result->has_content &&
                                 share_seen(result) < share_seen(side) / 2));
}

/* What is hidden on both sides must stay so, and so must what one side set out to hide. */
static bool must_stay_hidden(const Sight *sights, const bool seen[SIDES]) {
    return (!seen[OURS] && !seen[THEIRS]) ||
           (seen[BASE] && ((!seen[OURS] && sights[OURS].may_have_hidden) ||
                           (!seen[THEIRS] && sights[THEIRS].may_have_hidden)));
}

static bool point_is_exposed(const Sight *sights, int x, int y) {
    if (!sees_point(&sights[RESULT], x, y))
        return false;
    const bool seen[SIDES] = {sees_point(&sights[BASE], x, y), sees_point(&sights[OURS], x, y),
                              sees_point(&sights[THEIRS], x, y)};
    return must_stay_hidden(sights, seen);
}

static bool hides_nothing(const Sight *sight) {
    const Rect all = {0, 0, sight->unseen.width, sight->unseen.height};
    return sight->is_seen &&
           (!sight->has_content ||
            (!sight->unseen.surface && rect_encloses(rect_grown(sight->kept, 1), all)));
}

static bool is_exposed(const Sight *sights) {
    const Sight *result = &sights[RESULT];
    const bool seen[SIDES] = {sights[BASE].is_seen, sights[OURS].is_seen, sights[THEIRS].is_seen};
    if (result->is_seen && must_stay_hidden(sights, seen))
        return true;
    if (!result->has_content || (hides_nothing(&sights[OURS]) && hides_nothing(&sights[THEIRS])))
        return false;
    /* A row of single points along an edge is only rounding. */
    for (int y = 0; y + 1 < result->unseen.height; y++)
        for (int x = 0; x + 1 < result->unseen.width; x++)
            if (point_is_exposed(sights, x, y) && point_is_exposed(sights, x + 1, y + 1) &&
                point_is_exposed(sights, x + 1, y) && point_is_exposed(sights, x, y + 1))
                return true;
    return false;
}

static void review_object(Review *review, Merged *merged) {
    Sight sights[VERSIONS] = {[RESULT] = sight_of(review, RESULT, merged->id)};
    for (Side side = OURS; side < SIDES; side++)
        if (sights[RESULT].is_seen || merged->is_edited[side]) {
            sights[side] = sight_of(review, (int)side, merged->id);
            sights[side].may_have_hidden = may_have_hidden(review, side, merged);
        }
    if (sights[OURS].may_have_hidden || sights[THEIRS].may_have_hidden)
        sights[BASE] = sight_of(review, BASE, merged->id);
    const Scene *result = review->scenes[RESULT];
    const bool is_picture = object_image(scene_object(result, scene_find(result, merged->id)));
    for (Side side = OURS; side < SIDES && !merged->conflict; side++)
        if (merged->is_edited[side] && is_lost(&sights[side], &sights[RESULT], is_picture))
            merged_add_conflict(merged, "%s in %s, hidden or covered in %s",
                                revision_node(review->merge->sides[BASE], merged->id) ? "changed"
                                                                                      : "added",
                                side_name(side), side_name(other_side(side)));
    if (!merged->conflict && is_exposed(sights))
        merged_add_conflict(merged,
                            "the changes of both sides together show what was hidden of it");
    for (int version = BASE; version < VERSIONS; version++)
        mask_finish(&sights[version].unseen);
}

void merge_check_visibility(const Merge *merge, const Scene *result) {
    Review review = {merge, .scenes = {merge_scene(merge, BASE), merge_scene(merge, OURS),
                                       merge_scene(merge, THEIRS), result}};
    for (Side side = OURS; side < SIDES; side++)
        review.additions[side] = additions_of(&review, side);
    g_autoptr(GArray) suspects = review.suspects = suspects_of(&review);
    for (guint i = 0; i < suspects->len; i++)
        review_object(&review, merge_find(merge, g_array_index(suspects, Id, i)));
    for (int version = BASE; version < VERSIONS; version++)
        g_clear_pointer(&review.visible[version], visible_free);
    for (Side side = OURS; side < SIDES; side++)
        rect_tree_free(review.additions[side]);
}
