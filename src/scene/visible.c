#include "scene/visible.h"

#include "paint/rect_tree.h"
#include "paint/sieve.h"
#include "scene/covers.h"
#include "scene/paint.h"
#include "scene/query.h"

#include <stdlib.h>

/* Below this, an object changes no pixel. */
static const double FAINTEST = 0.5 / 255;

/* By how much a picture's bounds may exceed its ink. */
static const double LOOSENESS = 2;

typedef struct {
    size_t index; /* in the scene */
    Picture *picture;
    size_t switched_with; /* the nearest of itself and its ancestors that is switchable, if any */
} Shown;

struct Visible {
    const Scene *scene;
    Rect limit;       /* nowhere: there is none */
    GArray *shown;    /* in paint order */
    RectTree *covers; /* numbered by their places in `shown` */
};

static const Shown *shown_at(const Visible *visible, size_t place) {
    return &g_array_index(visible->shown, Shown, place);
}

static void finish_shown(void *element) {
    Shown *shown = element;
    picture_unref(shown->picture);
}

static bool can_be_shown(const Scene *scene, size_t index, const bool *switchable,
                         size_t *switched_with) {
    *switched_with = SCENE_NONE;
    for (size_t i = index; i != SCENE_NONE; i = scene_parent(scene, i)) {
        if (switchable && switchable[i])
            *switched_with = *switched_with == SCENE_NONE ? i : *switched_with;
        else if (scene_node(scene, i)->hidden)
            return false;
    }
    return true;
}

static void list_covers(const Scene *scene, const Shown *shown, size_t place, GArray *covers) {
    if (scene_opacity(scene, shown->index) < 1 - FAINTEST)
        return;
    Rect areas[PICTURE_MOST_COVERS];
    const size_t count = picture_covers(shown->picture, areas);
    for (size_t i = 0; i < count; i++) {
        const NumberedRect cover = {transform_rect(scene_transform(scene, shown->index), areas[i]),
                                    place};
        g_array_append_val(covers, cover);
    }
}

Visible *visible_new(const Scene *scene, const Indexes *objects, const bool *switchable,
                     Progress *progress) {
    Visible *visible = g_new(Visible, 1);
    visible->scene = scene;
    visible->limit = RECT_NOWHERE;
    visible->shown = g_array_sized_new(FALSE, FALSE, sizeof(Shown), objects->len);
    g_array_set_clear_func(visible->shown, finish_shown);
    GArray *covers = g_array_new(FALSE, FALSE, sizeof(NumberedRect));
    for (guint i = 0; i < objects->len && progress_step(progress, i, objects->len); i++) {
        Shown shown = {.index = INDEX_AT(objects, i)};
        if (!can_be_shown(scene, shown.index, switchable, &shown.switched_with))
            continue;
        shown.picture = scene_record(scene, shown.index);
        list_covers(scene, &shown, visible->shown->len, covers);
        g_array_append_val(visible->shown, shown);
    }
    visible->covers = rect_tree_new(covers);
    return visible;
}

void visible_free(Visible *visible) {
    g_array_unref(visible->shown);
    rect_tree_free(visible->covers);
    g_free(visible);
}

void visible_limit(Visible *visible, Rect area) {
    visible->limit = area;
}

static int compare_shown(const void *a, const void *b) {
    const Shown *first = a, *second = b;
    return (first->index > second->index) - (first->index < second->index);
}

static const Shown *find_shown(const Visible *visible, size_t index) {
    return visible->shown->len == 0 ? NULL
                                    : bsearch(&(Shown){.index = index}, visible->shown->data,
                                              visible->shown->len, sizeof(Shown), compare_shown);
}

/* The object whose covers are wanted. */
typedef struct {
    const Visible *visible;
    const Shown *shown;
} Subject;

typedef struct {
    const Subject *subject;
    Mask *mask;
} Covering;

static bool is_always_shown_with(const Scene *scene, const Shown *cover, size_t index) {
    while (index != cover->switched_with && index != SCENE_NONE)
        index = scene_parent(scene, index);
    return index == cover->switched_with;
}

static bool paint_cover(void *data, size_t place) {
    Covering *covering = data;
    const Scene *scene = covering->subject->visible->scene;
    const Shown *cover = shown_at(covering->subject->visible, place);
    if (!is_always_shown_with(scene, cover, covering->subject->shown->index))
        return true;
    scene_paint_object(scene, cover->index, cover->picture, mask_painter(covering->mask));
    /* At the bottom of a tall pile, the first few are enough. */
    return !mask_is_full(covering->mask);
}

static void paint_covers(const void *data, Mask *mask) {
    const Subject *subject = data;
    const size_t place = (size_t)(subject->shown - shown_at(subject->visible, 0));
    /* In a crowd, those over the middle soon cover it all, which those at one edge never do. */
    const Rect area = mask_area(mask), middle = rect_around(rect_center(area), (Size){0});
    Covering covering = {subject, mask};
    rect_tree_search(subject->visible->covers, middle, place + 1, paint_cover, &covering);
    if (!mask_is_full(mask))
        rect_tree_search(subject->visible->covers, area, place + 1, paint_cover, &covering);
}

/* NULL if nothing of the subject can be seen. */
static Sieve *sieve_for(const Subject *subject, DynPainter inner) {
    const Scene *scene = subject->visible->scene;
    if (!subject->shown || scene_opacity(scene, subject->shown->index) < FAINTEST)
        return NULL;
    size_t index = subject->shown->index;
    Sieve *sieve = sieve_new(inner, scene_transform(scene, index), (Cover){subject, paint_covers});
    if (!rect_is_nowhere(subject->visible->limit))
        sieve_add_clip(sieve, path_box(subject->visible->limit, 0));
    while ((index = scene_parent(scene, index)) != SCENE_NONE)
        if (scene_containment(scene, index) == CONTAINS_SCREEN)
            sieve_add_clip(sieve, scene_outline(scene, index));
    return sieve;
}

typedef struct {
    const Subject *subject;
    Rect wanted, reached;
} Reach;

static bool extend_reach(void *data, size_t place) {
    Reach *reach = data;
    const Visible *visible = reach->subject->visible;
    const Shown *cover = shown_at(visible, place);
    reach->reached =
        rect_union(reach->reached, transform_rect(scene_transform(visible->scene, cover->index),
                                                  picture_bounds(cover->picture)));
    return !rect_encloses(reach->reached, reach->wanted);
}

static bool has_ink_to_see(const Subject *subject, const Picture *own) {
    const Visible *visible = subject->visible;
    const size_t index = subject->shown->index;
    Rect area = scene_clipped_part(visible->scene, index, picture_bounds(own));
    if (!rect_is_nowhere(visible->limit))
        area = rect_intersection(area, visible->limit);
    if (rect_is_nowhere(area))
        return false;
    /* Most objects stick out from under all that lies over them, and need no mask. */
    Reach reach = {subject, rect_grown(area, -LOOSENESS), RECT_NOWHERE};
    rect_tree_search(visible->covers, area, (size_t)(subject->shown - shown_at(visible, 0)) + 1,
                     extend_reach, &reach);
    return !rect_encloses(reach.reached, reach.wanted) ||
           !ink_is_covered(visible->scene, index, own, area, (Cover){subject, paint_covers});
}

Picture *visible_part(const Visible *visible, size_t index, const Picture *own) {
    const Subject subject = {visible, find_shown(visible, index)};
    if (!subject.shown)
        return NULL;
    BoxPainter recorder = recorder_new();
    g_autoptr(Sieve) sieve = sieve_for(&subject, recorder.ref);
    if (sieve)
        picture_replay(own, sieve_painter(sieve));
    g_autoptr(Picture) sieved = recorder_finish(&recorder);
    if (has_ink_to_see(&subject, sieved))
        return g_steal_pointer(&sieved);
    recorder = recorder_new();
    return recorder_finish(&recorder);
}

Picture *visible_picture(const Visible *visible, size_t index) {
    const Shown *shown = find_shown(visible, index);
    return shown ? visible_part(visible, index, shown->picture) : NULL;
}

bool visible_within(const Visible *visible, size_t index, Rect own) {
    const Subject subject = {visible, find_shown(visible, index)};
    g_autoptr(Sieve) sieve = sieve_for(&subject, (DynPainter){0});
    return sieve && sieve_passes(sieve, own);
}

void visible_paint(const Visible *visible, DynPainter painter, Progress *progress) {
    for (guint i = 0; i < visible->shown->len && progress_step(progress, i, visible->shown->len);
         i++) {
        const Shown *shown = shown_at(visible, i);
        g_autoptr(Picture) picture = visible_part(visible, shown->index, shown->picture);
        if (!rect_is_nowhere(picture_bounds(picture)))
            scene_paint_object(visible->scene, shown->index, picture, painter);
    }
}
