#include "scene/visibility/layers.h"

#include "paint/culling/depth_map.h"
#include "paint/culling/segment_tree.h"
#include "paint/culling/uncovered.h"
#include "paint/rect_tree.h"
#include "scene/paint.h"
#include "scene/query.h"

#include <stdlib.h>

/* Below this, an object changes no pixel. */
static const double FAINTEST_TINT = 0.5 / 255;

/* A larger object is recorded at once, to find where in its bounds its ink is. */
static const double LARGEST_UNRECORDED = 128;

/* A layer that is wanted again and again, as in a pile, is kept besides these. */
enum { MOST_RECORDINGS = 1 << 14, RECORDINGS_BEFORE_KEEPING = 3 };

/* Past either of these, what lies over a mask is looked up in a depth map. Painting the covers
 * again for each layer would take time by the square of a pile's height. */
enum { MOST_PAINTED = 12, MOST_NODES_TESTED = 1500 };

/* Once the waste is this many tries for each layer, it pays to record them all. */
enum { WASTE_BEFORE_SORTING = 6 };

/* Once this many segments have been painted in one square, it pays to use a depth map there. */
enum { MOST_SEGMENTS_PAINTED = 1024, SQUARE_SIDE = 64 };

typedef struct {
    size_t index;         /* in the scene */
    size_t switched_with; /* the nearest of itself and its ancestors that is switchable, if any */
    Picture *picture;     /* NULL unless it was recorded lately */
    InkSurvey ink;        /* once it has been recorded */
    InkKinds covering;    /* likewise: the kinds of its ink that can hide something */
    uint32_t recordings;
    uint32_t search; /* the last that found it */
} Layer;

struct Layers {
    const Scene *scene;
    Progress *progress;
    const bool *scrolls;   /* may be NULL */
    GArray *all;           /* of Layer, in paint order */
    RectTree *areas;       /* numbered by their layers */
    RectTree *lines;       /* the same, for layers that are known to have only thin lines */
    SegmentTree *segments; /* in place of `lines` for plain ones, once the layers are sorted */
    GHashTable *segments_painted; /* how many, by square */
    InkKinds wanted;              /* by any search so far */
    InkKinds sorted_for;          /* what was wanted when they were last sorted */
    size_t waste;                 /* how often a search tried a layer with no broad ink */
    GQueue recorded;              /* layers, the oldest first */
    GHashTable *crowds;
    uint32_t searches;
};

/* A depth map, with what it was made for. */
typedef struct {
    Layers *layers;
    size_t switched_with;
    InkKinds kinds;
    int level;        /* it has two to this power of points to a unit */
    guint8 threshold; /* as a Mask's */
    DepthMap *map;
} Crowd;

static Layer *layer_at(const Layers *layers, size_t layer) {
    return &g_array_index(layers->all, Layer, layer);
}

bool is_too_faint(const Scene *scene, size_t index, const InkSurvey *ink) {
    return scene_opacity(scene, index) * ink->strongest <
           (ink->has_wash ? FAINTEST_TINT : FAINTEST_SEEN);
}

/* Its picture lasts until the next call. */
static const Layer *recorded(Layers *layers, size_t number) {
    Layer *layer = layer_at(layers, number);
    if (layer->picture)
        return layer;
    if (layers->recorded.length == MOST_RECORDINGS) {
        Layer *oldest = layer_at(layers, GPOINTER_TO_SIZE(g_queue_pop_head(&layers->recorded)));
        g_clear_pointer(&oldest->picture, picture_unref);
    }
    if (++layer->recordings < RECORDINGS_BEFORE_KEEPING)
        g_queue_push_tail(&layers->recorded, GSIZE_TO_POINTER(number));
    layer->picture = scene_record(layers->scene, layer->index);
    layer->ink = picture_survey(layer->picture);
    layer->covering = is_too_faint(layers->scene, layer->index, &layer->ink)
                          ? 0
                          : layer->ink.kinds & INK_COVERING;
    return layer;
}

Picture *layers_picture(Layers *layers, size_t layer) {
    return picture_ref(recorded(layers, layer)->picture);
}

InkSurvey layers_ink(Layers *layers, size_t layer) {
    return recorded(layers, layer)->ink;
}

/* Making. */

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

/* What the trees are made from. */
typedef struct {
    GArray *areas, *lines, *segments;
} Listing;

static Listing listing_new(void) {
    return (Listing){g_array_new(FALSE, FALSE, sizeof(NumberedRect)),
                     g_array_new(FALSE, FALSE, sizeof(NumberedRect)),
                     g_array_new(FALSE, FALSE, sizeof(NumberedSegment))};
}

static void plant_trees(Layers *layers, Listing listing) {
    layers->areas = rect_tree_new(listing.areas);
    layers->lines = rect_tree_new(listing.lines);
    layers->segments = segment_tree_new(listing.segments);
}

static void free_trees(Layers *layers) {
    rect_tree_free(layers->areas);
    rect_tree_free(layers->lines);
    segment_tree_free(layers->segments);
}

static void list_areas(Layers *layers, size_t layer, Listing listing) {
    const Scene *scene = layers->scene;
    const size_t index = layer_at(layers, layer)->index;
    const DrawContext context = scene_context(scene, index);
    const Transform place = scene_transform(scene, index);
    Rect slabs[PICTURE_MOST_SLABS];
    slabs[0] = transform_rect(place, draw_bounds(scene_object(scene, index), &context));
    const size_t count = MIN(slabs[0].w, slabs[0].h) > LARGEST_UNRECORDED
                             ? picture_slabs(recorded(layers, layer)->picture, place, slabs)
                             : !rect_is_nowhere(slabs[0]);
    const Layer *known = layer_at(layers, layer);
    const bool is_thin = known->recordings > 0 && !(known->covering & INK_BROAD);
    for (size_t i = 0; i < count; i++)
        g_array_append_vals(is_thin ? listing.lines : listing.areas,
                            &(NumberedRect){slabs[i], layer}, 1);
}

static void list_ink(Layers *layers, size_t number, Listing listing) {
    const Layer *layer = recorded(layers, number);
    if (!layer->covering)
        return;
    NumberedRect rest = {.number = number};
    if (!(layers->wanted & INK_LINES) || layer->covering & INK_BROAD ||
        !scene_paints_plainly(layers->scene, layer->index, layer->picture) ||
        !picture_list_segments(layer->picture, scene_transform(layers->scene, layer->index), number,
                               listing.segments, &rest.rect))
        list_areas(layers, number, listing);
    else if (!rect_is_nowhere(rest.rect))
        g_array_append_val(listing.lines, rest);
}

/* Small objects are at first listed by their bounds alone, which in a crowd says too little. */
static void sort_if_crowded(Layers *layers) {
    if (layers->sorted_for == layers->wanted ||
        layers->waste <= WASTE_BEFORE_SORTING * layers_count(layers))
        return;
    layers->sorted_for = layers->wanted;
    free_trees(layers);
    const Listing listing = listing_new();
    for (size_t i = 0; i < layers_count(layers) && progress_goes_on(layers->progress); i++)
        list_ink(layers, i, listing);
    plant_trees(layers, listing);
}

static void finish_layer(void *element) {
    Layer *layer = element;
    g_clear_pointer(&layer->picture, picture_unref);
}

static guint hash_crowd(const void *key) {
    const Crowd *crowd = key;
    return (guint)crowd->switched_with * 7919 + (guint)crowd->level * 257 + crowd->threshold;
}

static gboolean crowds_equal(const void *a, const void *b) {
    const Crowd *first = a, *second = b;
    return first->switched_with == second->switched_with && first->kinds == second->kinds &&
           first->level == second->level && first->threshold == second->threshold;
}

static void crowd_free(void *self) {
    Crowd *crowd = self;
    depth_map_free(crowd->map);
    g_free(crowd);
}

Layers *layers_new(const Scene *scene, const Indexes *objects, const bool *switchable,
                   Progress *progress) {
    Layers *layers = g_new0(Layers, 1);
    layers->scene = scene;
    layers->all = g_array_sized_new(FALSE, FALSE, sizeof(Layer), objects->len);
    g_array_set_clear_func(layers->all, finish_layer);
    layers->crowds = g_hash_table_new_full(hash_crowd, crowds_equal, crowd_free, NULL);
    layers->segments_painted = g_hash_table_new(NULL, NULL);
    layers->progress = progress;
    const Listing listing = listing_new();
    for (guint i = 0; i < objects->len && progress_step(progress, i, objects->len); i++) {
        Layer layer = {.index = INDEX_AT(objects, i)};
        if (!can_be_shown(scene, layer.index, switchable, &layer.switched_with))
            continue;
        g_array_append_val(layers->all, layer);
        list_areas(layers, layers->all->len - 1, listing);
    }
    plant_trees(layers, listing);
    return layers;
}

void layers_free(Layers *layers) {
    g_array_unref(layers->all);
    free_trees(layers);
    g_hash_table_unref(layers->segments_painted);
    g_queue_clear(&layers->recorded);
    g_hash_table_unref(layers->crowds);
    g_free(layers);
}

void layers_let_scroll(Layers *layers, const bool *scrolls) {
    layers->scrolls = scrolls;
}

bool layers_scrolls(const Layers *layers, size_t index) {
    return layers->scrolls && layers->scrolls[index];
}

size_t layers_count(const Layers *layers) {
    return layers->all->len;
}

size_t layers_index(const Layers *layers, size_t layer) {
    return layer_at(layers, layer)->index;
}

static int compare_layers(const void *a, const void *b) {
    const Layer *first = a, *second = b;
    return (first->index > second->index) - (first->index < second->index);
}

size_t layers_find(const Layers *layers, size_t index) {
    const Layer *found = layers->all->len == 0
                             ? NULL
                             : bsearch(&(Layer){.index = index}, layers->all->data,
                                       layers->all->len, sizeof(Layer), compare_layers);
    return found ? (size_t)(found - layer_at(layers, 0)) : SCENE_NONE;
}

/* Searching. */

/* For the layers that have ink in an area, and are there whenever `switched_with` is. */
typedef struct {
    Layers *layers;
    size_t switched_with;
    InkKinds kinds;
    Rect area;
    size_t most_found; /* past this, or MOST_NODES_TESTED, it gives up */
    size_t nodes;
    Indexes *found;
    bool is_hidden; /* the last that was found hides all the area, so it looked no further */
} Search;

static bool is_always_shown(const Search *search, size_t number) {
    const size_t wanted = layer_at(search->layers, number)->switched_with;
    size_t index = search->switched_with;
    while (index != wanted && index != SCENE_NONE) {
        const bool scrolls = layers_scrolls(search->layers, index);
        index = scene_parent(search->layers->scene, index);
        if (scrolls && index != SCENE_NONE)
            return false;
    }
    return index == wanted;
}

/* Says no when the same search asks again. */
static bool is_candidate(const Search *search, size_t number) {
    Layer *layer = layer_at(search->layers, number);
    const bool is_new = layer->search != search->layers->searches;
    layer->search = search->layers->searches;
    search->layers->waste += layer->recordings > 0 && !(layer->covering & INK_BROAD);
    return is_new && is_always_shown(search, number);
}

static bool goes_on(const Search *search) {
    return search->found->len <= search->most_found && search->nodes <= MOST_NODES_TESTED &&
           !search->is_hidden;
}

static Rect own_area(const Layers *layers, const Layer *layer, Rect area) {
    return transform_rect(transform_inverse(scene_transform(layers->scene, layer->index)), area);
}

static bool ellipse_encloses(Rect box, Rect area) {
    const Point off = point_sub(rect_center(area), rect_center(box));
    const Point corner = {(2 * fabs(off.x) + area.w) / box.w, (2 * fabs(off.y) + area.h) / box.h};
    return point_dot(corner, corner) <= 1;
}

static bool surely_hides(const Layers *layers, const Layer *layer, Rect own) {
    const Path *body = picture_opaque_body(layer->picture);
    return body &&
           (body->form == PATH_ELLIPSE ? ellipse_encloses(body->box, own)
                                       : path_surely_encloses(body, own)) &&
           scene_paints_plainly(layers->scene, layer->index, layer->picture);
}

static bool try_layer(void *data, size_t number) {
    Search *search = data;
    if (!is_candidate(search, number))
        return true;
    const Layer *layer = recorded(search->layers, number);
    search->nodes++;
    if (!(layer->covering & search->kinds))
        return goes_on(search);
    const Rect own = own_area(search->layers, layer, search->area);
    search->nodes += layer->ink.nodes;
    if (picture_reaches(layer->picture, search->kinds, own)) {
        g_array_append_val(search->found, number);
        search->is_hidden = search->most_found > 0 && surely_hides(search->layers, layer, own);
    }
    return goes_on(search);
}

/* It leaves out the segments. Returns false if it stopped short. */
static bool search_from(Search *search, size_t lowest, RectVisitor visit) {
    search->layers->wanted |= search->kinds;
    sort_if_crowded(search->layers);
    search->layers->searches++;
    rect_tree_search(search->layers->areas, search->area, lowest, visit, search);
    if (search->kinds & INK_LINES && goes_on(search))
        rect_tree_search(search->layers->lines, search->area, lowest, visit, search);
    return goes_on(search);
}

static bool search_segments(const Search *search, size_t lowest, SegmentVisitor visit, void *data) {
    return !(search->kinds & INK_LINES) ||
           segment_tree_search(search->layers->segments, search->area, lowest, visit, data);
}

static bool may_be_absent(void *search, const NumberedSegment *segment) {
    return !is_always_shown(search, segment->number);
}

bool layers_may_cover(Layers *layers, size_t layer, InkKinds kinds, Rect area) {
    g_autoptr(Indexes) found = indexes_new();
    Search search = {layers, layer_at(layers, layer)->switched_with, kinds, area, .found = found};
    return !search_from(&search, layer + 1, try_layer) ||
           !search_segments(&search, layer + 1, may_be_absent, &search);
}

/* Covering. */

static void paint_layer(Layers *layers, size_t number, Mask *mask) {
    const Layer *layer = recorded(layers, number);
    scene_paint_object(layers->scene, layer->index, layer->picture, mask_painter(mask));
}

/* Nothing is recorded yet, since the top few of a pile may be all that is painted. */
static bool take_layer(void *data, size_t number) {
    const Search *search = data;
    if (is_candidate(search, number))
        g_array_append_val(search->found, number);
    return true;
}

static bool take_segment(void *search, const NumberedSegment *segment) {
    return take_layer(search, segment->number);
}

static GArray *crowd_within(void *data, Rect area) {
    const Crowd *crowd = data;
    Search search = {crowd->layers, crowd->switched_with,  crowd->kinds, area,
                     SIZE_MAX,      .found = indexes_new()};
    search_from(&search, 0, take_layer);
    search_segments(&search, 0, take_segment, &search);
    indexes_sort(search.found);
    return search.found;
}

static Rect crowd_bounds(void *data, size_t number, Rect area) {
    const Crowd *crowd = data;
    const Layer *layer = recorded(crowd->layers, number);
    return layer->covering & crowd->kinds && picture_reaches(layer->picture, crowd->kinds,
                                                             own_area(crowd->layers, layer, area))
               ? transform_rect(scene_transform(crowd->layers->scene, layer->index),
                                picture_bounds(layer->picture))
               : RECT_NOWHERE;
}

static void crowd_paint(void *data, size_t number, Mask *mask) {
    const Crowd *crowd = data;
    paint_layer(crowd->layers, number, mask);
}

static InkKinds kinds_for(const Mask *mask) {
    return mask->is_for_shape ? INK_BROAD : INK_COVERING;
}

static DepthMap *depth_map_for(Layers *layers, size_t switched_with, const Mask *mask) {
    enum { COARSEST = -20, FINEST = 6 };
    const double level = round(log2(transform_scale(mask->to_grid)));
    const Crowd wanted = {layers,
                          switched_with,
                          kinds_for(mask),
                          (int)fmin(fmax(level, COARSEST), FINEST),
                          mask_threshold(mask),
                          NULL};
    Crowd *crowd = g_hash_table_lookup(layers->crowds, &wanted);
    if (!crowd) {
        crowd = g_memdup2(&wanted, sizeof wanted);
        crowd->map = depth_map_new((Pile){crowd, crowd_within, crowd_bounds, crowd_paint},
                                   ldexp(1, crowd->level), mask->fading);
        g_hash_table_add(layers->crowds, crowd);
    }
    return crowd->map;
}

typedef struct {
    const Search *search;
    Mask *mask;
    size_t count;
} Hatching;

static bool paint_segment(void *data, const NumberedSegment *segment) {
    Hatching *hatching = data;
    if (is_always_shown(hatching->search, segment->number))
        mask_add_line(hatching->mask, segment->from, segment->to, segment->radius);
    hatching->count++;
    return true;
}

/* Returns false, and paints none, where that has been done too often. */
static bool paint_segments(const Search *search, size_t lowest, Mask *mask) {
    GHashTable *counts = search->layers->segments_painted;
    const Point at = point_scale(rect_center(search->area), 1.0 / SQUARE_SIDE);
    void *square = GSIZE_TO_POINTER((size_t)lround(at.x) * 1000003 + (size_t)lround(at.y));
    Hatching hatching = {search, mask, GPOINTER_TO_SIZE(g_hash_table_lookup(counts, square))};
    if (hatching.count > MOST_SEGMENTS_PAINTED)
        return false;
    search_segments(search, lowest, paint_segment, &hatching);
    if (hatching.count > 0)
        g_hash_table_insert(counts, square, GSIZE_TO_POINTER(hatching.count));
    return true;
}

void layers_cover(Layers *layers, size_t layer, Mask *mask) {
    g_autoptr(Indexes) found = indexes_new();
    Search search = {layers,          layer_at(layers, layer)->switched_with,
                     kinds_for(mask), mask_area(mask),
                     MOST_PAINTED,    .found = found};
    if (search_from(&search, layer + 1, try_layer) &&
        (mask->is_for_shape || paint_segments(&search, layer + 1, mask))) {
        indexes_sort(found);
        for (guint i = found->len; i-- > 0;)
            paint_layer(layers, INDEX_AT(found, i), mask);
    } else if (search.is_hidden) {
        mask->is_all_covered = true;
    } else {
        mask->probe = depth_map_probe(depth_map_for(layers, search.switched_with, mask), layer);
    }
}

bool layers_surely_hide(Layers *layers, size_t layer, Rect area) {
    g_autoptr(Indexes) found = indexes_new();
    Search search = {layers,       layer_at(layers, layer)->switched_with,
                     INK_BROAD,    area,
                     MOST_PAINTED, .found = found};
    if (search_from(&search, layer + 1, try_layer) || search.is_hidden)
        return search.is_hidden;
    const Mask like = {transform_scaling(POINTS_PER_UNIT, (Point){0}), .is_for_shape = true};
    const Probe probe = depth_map_probe(depth_map_for(layers, search.switched_with, &like), layer);
    return probe.surely_covers(probe.data, probe.number, area);
}
