#include "editor/layout/guess.h"

#include "catalog/builtins.h"
#include "editor/edits/arrange.h"
#include "scene/children.h"
#include "scene/connectors/connectors.h"
#include "scene/layout/sizing.h"
#include "scene/query.h"

/* Placing by hand is this exact. */
static const double NEAR = 3, USUAL_GAP = 8, USUAL_PADDING = 16;

/* A child as it lies in a column. For a row, the axes are exchanged. */
typedef struct {
    Id id;
    Rect box;
} Piece;

#define PIECE_AT(pieces, i) g_array_index(pieces, Piece, i)

static Rect as_in_column(Rect box, FlowDirection direction) {
    return direction == FLOW_RIGHT ? (Rect){box.y, box.x, box.h, box.w} : box;
}

static int compare_tops(const void *first, const void *second) {
    const Piece *a = first, *b = second;
    return (a->box.y > b->box.y) - (a->box.y < b->box.y);
}

static GArray *pieces_of(const Scene *scene, Id id, FlowDirection direction) {
    g_autoptr(Indexes) children = children_of(scene, id);
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    for (guint i = 0; i < children->len; i++) {
        const size_t index = INDEX_AT(children, i);
        const Piece piece = {scene_node(scene, index)->id,
                             as_in_column(scene_footprint(scene, index), direction)};
        if (!is_attached_connector(scene, index) && !scene_node(scene, index)->floats)
            g_array_append_val(pieces, piece);
    }
    g_array_sort(pieces, compare_tops);
    return pieces;
}

/* One past the last of the pieces that lie level with the first, and the box around them. */
static guint end_of_band(const GArray *pieces, guint first, Rect *band) {
    *band = PIECE_AT(pieces, first).box;
    guint end = first + 1;
    for (; end < pieces->len && PIECE_AT(pieces, end).box.y < band->y + band->h - NEAR; end++)
        *band = rect_union(*band, PIECE_AT(pieces, end).box);
    return end;
}

static guint count_bands(const Scene *scene, Id id, FlowDirection direction) {
    g_autoptr(GArray) pieces = pieces_of(scene, id, direction);
    guint count = 0;
    Rect band;
    for (guint first = 0; first < pieces->len; count++)
        first = end_of_band(pieces, first, &band);
    return count;
}

/* Puts the container's children in the order of the pieces, under a new parent for each band of
 * several. Returns the bands, as pieces; `made` gets the Ids of those that are new. */
static GArray *gather_bands(Scene *scene, Id id, const GArray *pieces, FlowDirection direction,
                            GArray *made) {
    GArray *bands = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_autoptr(Indexes) gone = indexes_new(), at = indexes_new();
    g_autoptr(GArray) entries = entries_new();
    for (guint first = 0, end = 0; first < pieces->len; first = end) {
        Piece band = {.id = PIECE_AT(pieces, first).id};
        end = end_of_band(pieces, first, &band.box);
        g_autoptr(Indexes) members = indexes_new();
        for (guint i = first; i < end; i++)
            g_array_append_vals(members, &(size_t){scene_find(scene, PIECE_AT(pieces, i).id)}, 1);
        indexes_sort(members);
        if (members->len > 1) {
            Entry holder = {node_new(band.id = id_new(), as_in_column(band.box, direction)),
                            object_new(&stack_type)};
            holder.node.parent = id;
            holder.node.size_x = holder.node.size_y = SIZE_HUG;
            g_array_append_val(entries, holder);
            g_array_append_val(made, band.id);
        }
        g_autoptr(Indexes) all = subtrees_of(scene, members);
        for (guint i = 0; i < all->len; i++) {
            Entry entry = scene_clone_entry(scene, INDEX_AT(all, i));
            entry.node.parent =
                entry.node.parent == id && members->len > 1 ? band.id : entry.node.parent;
            g_array_append_val(entries, entry);
        }
        g_array_append_vals(gone, all->data, all->len);
        g_array_append_val(bands, band);
    }
    indexes_sort(gone);
    indexes_add_range(at, scene_find(scene, id) + 1, scene_find(scene, id) + 1 + entries->len);
    scene_remove(scene, gone);
    scene_insert(scene, at, entries);
    return bands;
}

static int compare_numbers(const void *first, const void *second) {
    const double *a = first, *b = second;
    return (*a > *b) - (*a < *b);
}

static double usual_gap(const GArray *bands) {
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 1; i < bands->len; i++) {
        const Rect above = PIECE_AT(bands, i - 1).box;
        g_array_append_vals(gaps, &(double){PIECE_AT(bands, i).box.y - above.y - above.h}, 1);
    }
    g_array_sort(gaps, compare_numbers);
    return gaps->len > 0 ? round(MAX(g_array_index(gaps, double, (gaps->len - 1) / 2), 0))
                         : USUAL_GAP;
}

/* The one that moves the bands least. */
static FlowAlign usual_align(const GArray *bands, Rect room, FlowDirection direction) {
    FlowAlign best = ACROSS_START;
    double least = INFINITY;
    for (FlowAlign align = ACROSS_START; align <= ACROSS_END; align++) {
        double moves =
            direction == FLOW_RIGHT && align == ACROSS_CENTER ? 0 : 1; /* which breaks a tie */
        for (guint i = 0; i < bands->len; i++) {
            const Rect box = PIECE_AT(bands, i).box;
            moves += fabs(room.x + (room.w - box.w) * align / ACROSS_END - box.x);
        }
        best = moves < least ? align : best;
        least = MIN(least, moves);
    }
    return best;
}

/* What spans a column goes on doing so, when that is made narrower or wider. */
static void fill_column(Scene *scene, size_t container, const GArray *bands, Rect room) {
    for (guint i = 0; i < bands->len; i++) {
        const size_t index = scene_find(scene, PIECE_AT(bands, i).id);
        if (PIECE_AT(bands, i).box.w < 0.95 * room.w - NEAR ||
            scene_has_flag(scene, index, WRAPS_CHILDREN) ||
            object_type(scene_object(scene, index))->is_free_text)
            continue;
        scene_edit_node(scene, index)->size_x = SIZE_FILL;
        if (scene_node(scene, container)->size_x == SIZE_HUG)
            scene_edit_node(scene, container)->size_x = SIZE_FIXED;
    }
}

static void guess(Scene *scene, Id id, FlowDirection direction, bool is_band);

/* Objects that cannot be told apart in either direction keep their places, in a plain box. */
static void guess_band(Scene *scene, Id id, FlowDirection direction) {
    if (count_bands(scene, id, direction) > 1 &&
        arrange_has_room_under(scene, scene_find(scene, id) + 1)) {
        guess(scene, id, direction, true);
        return;
    }
    const size_t index = scene_find(scene, id);
    Node *node = scene_edit_node(scene, index);
    node->size_x = node->size_y = SIZE_FIXED;
    object_set(scene_edit_object(scene, index), "direction", (Value){.index = FLOW_NONE});
    const Rect box = node->box;
    for (size_t i = index + 1, end = scene_subtree_end(scene, index); i < end;
         i = scene_subtree_end(scene, i))
        if (scene_node(scene, i)->w >= box.w - NEAR) /* a background */
            scene_edit_node(scene, i)->size_x = SIZE_FILL;
}

static void guess(Scene *scene, Id id, FlowDirection direction, bool is_band) {
    g_autoptr(GArray) pieces = pieces_of(scene, id, direction),
                      made = g_array_new(FALSE, FALSE, sizeof(Id));
    g_autoptr(GArray) bands = gather_bands(scene, id, pieces, direction, made);
    for (guint i = 0; i < made->len; i++)
        guess_band(scene, g_array_index(made, Id, i),
                   direction == FLOW_DOWN ? FLOW_RIGHT : FLOW_DOWN);
    const size_t index = scene_find(scene, id);
    const Rect box = as_in_column(scene_node(scene, index)->box, direction);
    Rect all = RECT_NOWHERE;
    for (guint i = 0; i < bands->len; i++)
        all = rect_union(all, PIECE_AT(bands, i).box);
    const double start = bands->len ? round(MAX(all.y - box.y, 0)) : USUAL_PADDING;
    const double side = bands->len
                            ? round(MAX(MIN(all.x - box.x, box.x + box.w - all.x - all.w), 0))
                            : USUAL_PADDING;
    const double upright = direction == FLOW_DOWN ? start : side,
                 level = direction == FLOW_DOWN ? side : start;
    const Rect room = rect_inset(box, side, 0);
    const DynDraw object = scene_edit_object(scene, index);
    object_set(object, "direction", (Value){.index = (int)direction});
    object_set(object, "gap", (Value){.number = usual_gap(bands)});
    object_set(object, "padding", (Value){.number = level > 0 ? upright : 0});
    object_set(object, "side_padding", (Value){.number = level == upright ? 0 : level});
    object_set(object, "align", (Value){.index = (int)usual_align(bands, room, direction)});
    /* Two things at the ends of a wide row, as in a bar, keep to those ends. */
    if (is_band && direction == FLOW_RIGHT && bands->len == 2 && usual_gap(bands) > box.h / 4) {
        object_set(object, "gap", (Value){.number = USUAL_GAP});
        object_set(object, "justify", (Value){.index = ALONG_APART});
        scene_edit_node(scene, index)->size_x = SIZE_FIXED;
    }
    if (direction == FLOW_DOWN)
        fill_column(scene, index, bands, room);
}

void stack_guess(Scene *scene, Id id, FlowDirection direction) {
    if (direction == FLOW_NONE)
        direction = count_bands(scene, id, FLOW_DOWN) == 1 && count_bands(scene, id, FLOW_RIGHT) > 1
                        ? FLOW_RIGHT
                        : FLOW_DOWN;
    guess(scene, id, direction, false);
}
