#include "scene/visibility/covers.h"

#include "paint/rect_tree.h"
#include "scene/query.h"
#include "scene/visibility/layers.h"

/* Two inks meet if both reach a square this small. Those that only abut do not. */
static const double FINEST = 0.5, LEAST_OVERLAP = 0.01;

typedef struct {
    Picture *picture;
    Transform to_own;
    Rect bounds; /* of what its frames let be seen */
    InkKinds kinds;
} Ink;

static void ink_finish(Ink *ink) {
    picture_unref(ink->picture);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ink, ink_finish)

static Ink ink_of(const Scene *scene, size_t index) {
    Picture *picture = scene_record(scene, index);
    const InkSurvey survey = picture_survey(picture);
    return (Ink){picture, transform_inverse(scene_transform(scene, index)),
                 scene_shown_part(scene, index, picture_bounds(picture)),
                 is_too_faint(scene, index, &survey) ? 0 : survey.kinds};
}

static Ink only(Ink ink, InkKinds kinds) {
    ink.kinds &= kinds;
    return ink;
}

static bool reaches(const Ink *ink, Rect area) {
    return picture_reaches(ink->picture, ink->kinds, transform_rect(ink->to_own, area));
}

static bool meet_within(const Ink *a, const Ink *b, Rect area) {
    if (!reaches(a, area) || !reaches(b, area))
        return false;
    if (!(MAX(area.w, area.h) > FINEST))
        return true;
    const Point step = area.w > area.h ? (Point){area.w / 2, 0} : (Point){0, area.h / 2};
    const Rect half = {area.x, area.y, area.w - step.x, area.h - step.y};
    return meet_within(a, b, half) || meet_within(a, b, rect_moved(half, step));
}

static bool meet(Ink a, Ink b, Rect area) {
    const Rect shared = rect_intersection(rect_intersection(a.bounds, b.bounds), area);
    return a.kinds && b.kinds && MIN(shared.w, shared.h) > 2 * LEAST_OVERLAP &&
           meet_within(&a, &b, rect_grown(shared, -LEAST_OVERLAP));
}

static bool hides(Ink cover, Ink subject, Rect area) {
    return meet(only(cover, INK_BROAD), subject, area) ||
           meet(only(cover, INK_LINES), only(subject, INK_GLYPHS | INK_PIXELS), area);
}

struct CoverSearch {
    const Scene *scene;
    Rect area;
    Indexes *objects;
    bool *is_listed;  /* for each index of the scene */
    GHashTable *inks; /* by index, of the others that were looked at */
    RectTree *others;
    guint searched; /* of the objects */
    size_t subject;
};

static void ink_free(void *ink) {
    ink_finish(ink);
    g_free(ink);
}

static Ink kept_ink(const CoverSearch *search, size_t index) {
    Ink *ink = g_hash_table_lookup(search->inks, GSIZE_TO_POINTER(index));
    if (!ink) {
        ink = g_new(Ink, 1);
        *ink = ink_of(search->scene, index);
        g_hash_table_insert(search->inks, GSIZE_TO_POINTER(index), ink);
    }
    return *ink;
}

static bool add_if_it_hides(void *data, size_t other) {
    const CoverSearch *search = data;
    if (!search->is_listed[other] &&
        hides(kept_ink(search, other), kept_ink(search, search->subject), search->area)) {
        search->is_listed[other] = true;
        g_array_append_val(search->objects, other);
    }
    return true;
}

CoverSearch *cover_search_new(Scene *scene, Indexes *objects, Rect area) {
    bool *is_listed = g_new0(bool, scene_count(scene));
    for (guint i = 0; i < objects->len; i++)
        is_listed[INDEX_AT(objects, i)] = true;
    g_autoptr(Indexes) near = scene_query(scene, area);
    GArray *extents = g_array_new(FALSE, FALSE, sizeof(NumberedRect));
    for (guint i = 0; i < near->len; i++) {
        const NumberedRect other = {scene_extent(scene, INDEX_AT(near, i)), INDEX_AT(near, i)};
        if (!is_listed[other.number])
            g_array_append_val(extents, other);
    }
    const CoverSearch search = {scene,
                                area,
                                objects,
                                is_listed,
                                g_hash_table_new_full(NULL, NULL, NULL, ink_free),
                                .others = rect_tree_new(extents)};
    return g_memdup2(&search, sizeof search);
}

void cover_search_free(CoverSearch *search) {
    rect_tree_free(search->others);
    g_hash_table_unref(search->inks);
    g_free(search->is_listed);
    g_free(search);
}

bool cover_search_step(CoverSearch *search) {
    /* The list grows meanwhile: a cover may have a secret of its own under another. */
    if (search->searched == search->objects->len) {
        indexes_sort(search->objects);
        return false;
    }
    search->subject = INDEX_AT(search->objects, search->searched++);
    rect_tree_search(search->others, scene_extent(search->scene, search->subject),
                     search->subject + 1, add_if_it_hides, search);
    g_hash_table_remove(search->inks, GSIZE_TO_POINTER(search->subject));
    return true;
}

void scene_add_covers(Scene *scene, Indexes *objects, Rect area) {
    CoverSearch *search = cover_search_new(scene, objects, area);
    while (cover_search_step(search))
        continue;
    cover_search_free(search);
}

bool scene_is_overlaid(Scene *scene, size_t index) {
    g_auto(Ink) subject = ink_of(scene, index);
    g_autoptr(Indexes) near = scene_query(scene, subject.bounds);
    for (guint i = near->len; i-- > 0 && INDEX_AT(near, i) > index;) {
        g_auto(Ink) cover = ink_of(scene, INDEX_AT(near, i));
        if (hides(cover, subject, subject.bounds))
            return true;
    }
    return false;
}
