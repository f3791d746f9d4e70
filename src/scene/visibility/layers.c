#include "scene/visibility/layers.h"

#include "paint/culling/depth_map.h"
#include "paint/rect_tree.h"
#include "scene/paint.h"
#include "scene/query.h"

#include <stdlib.h>

/* Below this, an object changes no pixel. */
static const double FAINTEST_TINT = 0.5 / 255;

/* A larger object is recorded at once, to find where in its bounds its ink is. */
static const double LARGEST_UNRECORDED = 128;

enum { MOST_RECORDINGS = 1 << 14 };

/* Past either of these, what lies over a mask is looked up in a depth map and not painted. */
enum { MOST_PAINTED = 12, MOST_NODES_TESTED = 1500 };

typedef struct {
    size_t index;         /* in the scene */
    size_t switched_with; /* the nearest of itself and its ancestors that is switchable, if any */
    Picture *picture;     /* NULL unless it was recorded lately */
    uint32_t nodes;       /* of its paths, once it is recorded; 0 if it covers nothing */
    uint32_t search;      /* the last that found it */
} Layer;

struct Layers {
    const Scene *scene;
    GArray *all;     /* of Layer, in paint order */
    RectTree *areas; /* numbered by their layers */
    RectTree *lines; /* the same, for layers that are known to have only thin lines */
    GQueue recorded; /* layers, the oldest first */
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
    g_queue_push_tail(&layers->recorded, GSIZE_TO_POINTER(number));
    layer->picture = scene_record(layers->scene, layer->index);
    const InkSurvey ink = picture_survey(layer->picture);
    const bool covers =
        ink.kinds & INK_COVERING && !is_too_faint(layers->scene, layer->index, &ink);
    layer->nodes = covers ? (uint32_t)ink.nodes : 0;
    return layer;
}

Picture *layers_picture(Layers *layers, size_t layer) {
    return picture_ref(recorded(layers, layer)->picture);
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

static void list_areas(Layers *layers, size_t layer, GArray *areas, GArray *lines) {
    const Scene *scene = layers->scene;
    const size_t index = layer_at(layers, layer)->index;
    const DrawContext context = scene_context(scene, index);
    const Transform place = scene_transform(scene, index);
    Rect slabs[PICTURE_MOST_SLABS];
    slabs[0] = transform_rect(place, draw_bounds(scene_object(scene, index), &context));
    const size_t count = MIN(slabs[0].w, slabs[0].h) > LARGEST_UNRECORDED
                             ? picture_slabs(recorded(layers, layer)->picture, place, slabs)
                             : !rect_is_nowhere(slabs[0]);
    const Picture *picture = layer_at(layers, layer)->picture;
    const bool is_thin = picture && !(picture_survey(picture).kinds & INK_BROAD);
    for (size_t i = 0; i < count; i++)
        g_array_append_vals(is_thin ? lines : areas, &(NumberedRect){slabs[i], layer}, 1);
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
    GArray *areas = g_array_new(FALSE, FALSE, sizeof(NumberedRect));
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(NumberedRect));
    for (guint i = 0; i < objects->len && progress_step(progress, i, objects->len); i++) {
        Layer layer = {.index = INDEX_AT(objects, i)};
        if (!can_be_shown(scene, layer.index, switchable, &layer.switched_with))
            continue;
        g_array_append_val(layers->all, layer);
        list_areas(layers, layers->all->len - 1, areas, lines);
    }
    layers->areas = rect_tree_new(areas);
    layers->lines = rect_tree_new(lines);
    return layers;
}

void layers_free(Layers *layers) {
    g_array_unref(layers->all);
    rect_tree_free(layers->areas);
    rect_tree_free(layers->lines);
    g_queue_clear(&layers->recorded);
    g_hash_table_unref(layers->crowds);
    g_free(layers);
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
    size_t most_found, most_nodes; /* past either, it gives up */
    size_t nodes;
    Indexes *found;
} Search;

static bool is_always_shown_with(const Scene *scene, const Layer *cover, size_t index) {
    while (index != cover->switched_with && index != SCENE_NONE)
        index = scene_parent(scene, index);
    return index == cover->switched_with;
}

static bool is_complete(const Search *search) {
    return search->found->len <= search->most_found && search->nodes <= search->most_nodes;
}

static bool try_layer(void *data, size_t number) {
    Search *search = data;
    Layers *layers = search->layers;
    Layer *layer = layer_at(layers, number);
    if (layer->search == layers->searches ||
        !is_always_shown_with(layers->scene, layer, search->switched_with))
        return true;
    layer->search = layers->searches;
    search->nodes += recorded(layers, number)->nodes + 1;
    const Transform to_own = transform_inverse(scene_transform(layers->scene, layer->index));
    if (layer->nodes > 0 &&
        picture_reaches(layer->picture, search->kinds, transform_rect(to_own, search->area)))
        g_array_append_val(search->found, number);
    return is_complete(search);
}

/* Returns false if it gave up. */
static bool search_from(Search *search, size_t lowest) {
    search->layers->searches++;
    rect_tree_search(search->layers->areas, search->area, lowest, try_layer, search);
    if (search->kinds & INK_LINES && is_complete(search))
        rect_tree_search(search->layers->lines, search->area, lowest, try_layer, search);
    return is_complete(search);
}

bool layers_may_cover(Layers *layers, size_t layer, InkKinds kinds, Rect area) {
    g_autoptr(Indexes) found = indexes_new();
    Search search = {
        layers,        layer_at(layers, layer)->switched_with, kinds, area, 0, MOST_NODES_TESTED,
        .found = found};
    return !search_from(&search, layer + 1);
}

/* Covering. */

static void paint_layer(Layers *layers, size_t number, Mask *mask) {
    const Layer *layer = recorded(layers, number);
    scene_paint_object(layers->scene, layer->index, layer->picture, mask_painter(mask));
}

static GArray *crowd_within(void *data, Rect area) {
    const Crowd *crowd = data;
    Search search = {crowd->layers, crowd->switched_with,  crowd->kinds, area, SIZE_MAX,
                     SIZE_MAX,      .found = indexes_new()};
    search_from(&search, 0);
    indexes_sort(search.found);
    return search.found;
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
        crowd->map = depth_map_new((Pile){crowd, crowd_within, crowd_paint}, ldexp(1, crowd->level),
                                   mask->fading);
        g_hash_table_add(layers->crowds, crowd);
    }
    return crowd->map;
}

static bool surely_hides(Layers *layers, size_t number, Rect area) {
    const Layer *layer = recorded(layers, number);
    const Path *body = picture_opaque_body(layer->picture);
    const Transform to_own = transform_inverse(scene_transform(layers->scene, layer->index));
    return body && path_surely_encloses(body, transform_rect(to_own, area)) &&
           scene_paints_plainly(layers->scene, layer->index, layer->picture);
}

void layers_cover(Layers *layers, size_t layer, Mask *mask) {
    g_autoptr(Indexes) found = indexes_new();
    Search search = {layers,          layer_at(layers, layer)->switched_with,
                     kinds_for(mask), mask_area(mask),
                     MOST_PAINTED,    MOST_NODES_TESTED,
                     .found = found};
    const bool has_all = search_from(&search, layer + 1);
    for (guint i = 0; i < found->len && !mask->is_all_covered; i++)
        mask->is_all_covered = surely_hides(layers, INDEX_AT(found, i), search.area);
    if (mask->is_all_covered)
        return;
    if (!has_all)
        mask->probe = depth_map_probe(depth_map_for(layers, search.switched_with, mask), layer);
    indexes_sort(found);
    for (guint i = found->len; has_all && i-- > 0;)
        paint_layer(layers, INDEX_AT(found, i), mask);
}
