#include "scene/labels/surroundings.h"

#include "object/label.h"
#include "scene/connectors/connectors.h"
#include "scene/query.h"

/* Bounds the work for each label, so that a heap of them takes linear time. */
enum { MOST_NEIGHBOURS = 100 };

static const double LINE_COST = 1, HEAD_COST = 2, BOX_COST = 4;

/* Added for a box that the label is wholly over, and in proportion for less. */
static const double COVER_COST = 12;

/* So much of the line shows at each end. */
static const double HEAD_ROOM = 16;

/* An object that holds an end of the line this far inside it is only a backdrop. */
static const double BACKDROP_DEPTH = 12;

static const double TOLERANCE = 1;

typedef struct {
    Rect box;
    double cost;
} Block;

typedef struct {
    Point from, to;
    size_t owner;
} Edge;

/* What is worked out once for each object. */
typedef struct {
    Path outline; /* flattened */
    Rect body;    /* nowhere if only its outline is in the way */
    GArray *labels;
} Neighbour;

struct Surroundings {
    Scene *scene;
    const Indexes *unplaced;
    GHashTable *neighbours; /* by index */
    GArray *blocks, *edges;
};

Rect scene_label_box(const Scene *scene, size_t index, int part) {
    const DrawContext whole = scene_context(scene, index);
    const DrawContext context = label_part_context(&whole, part);
    const LabelLayout layout = label_layout(label_part(scene_object(scene, index), part), &context);
    const Rect own = label_rect(&layout, &context);
    return rect_is_nowhere(own) ? own : transform_rect(scene_transform(scene, index), own);
}

static void neighbour_free(void *self) {
    Neighbour *neighbour = self;
    path_finish(&neighbour->outline);
    g_clear_pointer(&neighbour->labels, g_array_unref);
    g_free(neighbour);
}

Surroundings *surroundings_new(Scene *scene, const Indexes *unplaced) {
    const Surroundings around = {
        scene, unplaced, g_hash_table_new_full(NULL, NULL, NULL, neighbour_free),
        g_array_new(FALSE, FALSE, sizeof(Block)), g_array_new(FALSE, FALSE, sizeof(Edge))};
    return g_memdup2(&around, sizeof around);
}

void surroundings_free(Surroundings *around) {
    g_hash_table_unref(around->neighbours);
    g_array_unref(around->blocks);
    g_array_unref(around->edges);
    g_free(around);
}

static Neighbour *neighbour_at(Surroundings *around, size_t index) {
    Neighbour *neighbour = g_hash_table_lookup(around->neighbours, GSIZE_TO_POINTER(index));
    if (neighbour)
        return neighbour;
    neighbour = g_new0(Neighbour, 1);
    g_auto(Path) outline = scene_outline(around->scene, index);
    neighbour->outline = path_flatten(&outline, TRANSFORM_IDENTITY, TOLERANCE);
    neighbour->body = path_is_closed(&outline) && !scene_is_container(around->scene, index)
                          ? scene_footprint(around->scene, index)
                          : RECT_NOWHERE;
    g_hash_table_insert(around->neighbours, GSIZE_TO_POINTER(index), neighbour);
    return neighbour;
}

static void add_block(Surroundings *around, Block block, Rect area) {
    if (!rect_is_nowhere(block.box) && rect_overlaps(block.box, area))
        g_array_append_val(around->blocks, block);
}

static void add_edges(Surroundings *around, size_t index, Rect area) {
    const Path *outline = &neighbour_at(around, index)->outline;
    for (unsigned i = 1; i < outline->count; i++) {
        const Edge edge = {outline->nodes[i - 1].at, outline->nodes[i].at, index};
        double enters, leaves;
        if (outline->nodes[i].verb != PATH_MOVE &&
            segment_cut(edge.from, edge.to, area, &enters, &leaves))
            g_array_append_val(around->edges, edge);
    }
}

static void add_labels(Surroundings *around, size_t index, int first, Rect area) {
    Neighbour *neighbour = neighbour_at(around, index);
    if (!neighbour->labels)
        neighbour->labels = g_array_new(FALSE, FALSE, sizeof(Rect));
    GArray *known = neighbour->labels;
    for (int part = first; label_part(scene_object(around->scene, index), part).vtable; part++) {
        while (known->len <= (guint)part)
            g_array_append_vals(known, &(Rect){.w = NAN}, 1);
        Rect *box = &g_array_index(known, Rect, part);
        if (isnan(box->w))
            *box = scene_label_box(around->scene, index, part);
        add_block(around, (Block){*box, BOX_COST}, area);
    }
}

static bool is_backdrop(const Scene *scene, size_t index, Rect body, size_t connector,
                        const Point ends[2]) {
    const Rect inside = rect_grown(body, -BACKDROP_DEPTH);
    return connector_target(scene, connector, END_FROM) != index &&
           connector_target(scene, connector, END_TO) != index &&
           (rect_contains(inside, ends[0]) || rect_contains(inside, ends[1]));
}

bool surroundings_gather(Surroundings *around, size_t connector, Rect area) {
    Scene *scene = around->scene;
    const Path *line = &neighbour_at(around, connector)->outline;
    if (line->count == 0 || scene_has_more_than(scene, area, MOST_NEIGHBOURS))
        return false;
    g_array_set_size(around->blocks, 0);
    g_array_set_size(around->edges, 0);
    const Point ends[] = {line->nodes[0].at, line->nodes[line->count - 1].at};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        add_block(around,
                  (Block){rect_around(ends[i], (Size){2 * HEAD_ROOM, 2 * HEAD_ROOM}), HEAD_COST},
                  area);
    g_autoptr(Indexes) near = scene_query(scene, area);
    for (guint i = 0; i < near->len; i++) {
        const size_t index = INDEX_AT(near, i);
        const Rect body = neighbour_at(around, index)->body;
        if (!rect_is_nowhere(body) && !is_backdrop(scene, index, body, connector, ends)) {
            add_block(around, (Block){rect_union(body, scene_caption_box(scene, index)), BOX_COST},
                      area);
            continue;
        }
        if (index != connector)
            add_edges(around, index, area);
        add_labels(around, index, index >= connector && indexes_contain(around->unplaced, index),
                   area);
    }
    return true;
}

double surroundings_cost(const Surroundings *around, Rect box) {
    double cost = 0;
    for (guint i = 0; i < around->blocks->len; i++) {
        const Block *block = &g_array_index(around->blocks, Block, i);
        if (!rect_overlaps(block->box, box))
            continue;
        const Rect covered = rect_intersection(block->box, box);
        cost += block->cost + COVER_COST * covered.w * covered.h / (box.w * box.h);
    }
    size_t counted = SCENE_NONE;
    for (guint i = 0; i < around->edges->len; i++) {
        const Edge *edge = &g_array_index(around->edges, Edge, i);
        double enters, leaves;
        if (edge->owner != counted && segment_cut(edge->from, edge->to, box, &enters, &leaves)) {
            cost += LINE_COST;
            counted = edge->owner;
        }
    }
    return cost;
}
