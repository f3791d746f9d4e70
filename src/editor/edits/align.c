#include "editor/edits/align.h"

#include "editor/edits/transform.h"
#include "editor/selection.h"
#include "scene/affine.h"
#include "scene/connectors/connectors.h"
#include "scene/images/annotations.h"
#include "scene/query.h"

typedef struct {
    size_t index;
    double start, length; /* along the axis */
} Piece;

static int compare_middles(const void *first, const void *second) {
    const Piece *a = first, *b = second;
    const double difference = (a->start + a->length / 2) - (b->start + b->length / 2);
    return (difference > 0) - (difference < 0);
}

static double length_along(Rect box, Point axis) {
    return point_dot((Point){box.w, box.h}, axis);
}

/* Annotations go with their images, unless all that is selected is one image and what is on it. */
static Indexes *independent_roots(const Editor *editor) {
    g_autoptr(Indexes) roots = selection_roots(editor);
    const GArray *annotations = selection_annotations(editor);
    g_autoptr(GArray) ids = ids_new();
    for (guint i = 0; i < annotations->len; i++)
        g_array_append_val(ids, ANNOTATION_AT(annotations, i).object);
    g_autoptr(Indexes) carried = roots_among(editor->scene, ids);
    g_autoptr(Indexes) independent = indexes_new();
    for (guint i = 0; i < roots->len; i++)
        if (!indexes_contain(carried, INDEX_AT(roots, i)))
            g_array_append_val(independent, INDEX_AT(roots, i));
    return g_array_ref(independent->len > 1 ? independent : roots);
}

/* The selected objects, as they lie along the axis. Attached arrows only follow. */
static GArray *pieces_of(const Editor *editor, Point axis) {
    g_autoptr(Indexes) roots = independent_roots(editor);
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    for (guint i = 0; i < roots->len; i++) {
        const size_t index = INDEX_AT(roots, i);
        const Rect box = scene_footprint(editor->scene, index);
        if (!is_attached_connector(editor->scene, index))
            g_array_append_vals(
                pieces, &(Piece){index, point_dot(rect_origin(box), axis), length_along(box, axis)},
                1);
    }
    return pieces;
}

static Indexes *subtree_of(const Scene *scene, size_t index) {
    Indexes *subtree = indexes_new();
    indexes_add_range(subtree, index, scene_subtree_end(scene, index));
    return subtree;
}

static void move_piece(Scene *scene, const Piece *piece, Point axis, double start) {
    for (size_t i = piece->index, end = scene_subtree_end(scene, i); i < end; i++)
        scene_move_object(scene, i, point_scale(axis, start - piece->start));
}

void align_selection(Editor *editor, Point axis, double edge) {
    g_autoptr(GArray) pieces = pieces_of(editor, axis);
    const Piece *all = (const Piece *)pieces->data;
    double low = INFINITY, high = -INFINITY;
    for (guint i = 0; i < pieces->len; i++) {
        low = fmin(low, all[i].start);
        high = fmax(high, all[i].start + all[i].length);
    }
    for (guint i = 0; i < pieces->len; i++)
        move_piece(editor->scene, &all[i], axis, low + (high - low - all[i].length) * edge);
}

void distribute_selection(Editor *editor, Point axis) {
    g_autoptr(GArray) pieces = pieces_of(editor, axis);
    g_array_sort(pieces, compare_middles);
    const Piece *all = (const Piece *)pieces->data;
    if (pieces->len < 3)
        return;
    double spare = all[pieces->len - 1].start - all[0].start, start = all[0].start;
    for (guint i = 0; i + 1 < pieces->len; i++)
        spare -= all[i].length;
    for (guint i = 1; i + 1 < pieces->len; i++) {
        start += all[i - 1].length + spare / (pieces->len - 1);
        move_piece(editor->scene, &all[i], axis, start);
    }
}

void equalize_selection(Editor *editor, Point axes) {
    Scene *scene = editor->scene;
    g_autoptr(GArray) pieces = pieces_of(editor, axes);
    Size largest = {0};
    for (guint i = 0; i < pieces->len; i++) {
        const Rect box = scene_box(scene, g_array_index(pieces, Piece, i).index);
        largest = (Size){MAX(largest.w, box.w * axes.x), MAX(largest.h, box.h * axes.y)};
    }
    for (guint i = 0; i < pieces->len; i++) {
        const size_t index = g_array_index(pieces, Piece, i).index;
        const Rect box = scene_box(scene, index);
        const bool is_frame = object_is_boxed_container(scene_object(scene, index));
        g_autoptr(Indexes) resized = subtree_of(scene, index);
        const Rect to =
            rect_around(rect_center(box), (Size){MAX(box.w, largest.w), MAX(box.h, largest.h)});
        transform_stretch(scene, g_array_set_size(resized, is_frame ? 1 : resized->len), box, to);
    }
}

void flip_selection(Editor *editor, bool left_to_right) {
    g_autoptr(Indexes) objects = selection_subtrees(editor);
    transform_flip(editor->scene, objects, rect_center(selection_bounds(editor)), left_to_right);
    connectors_let_go(editor->scene, objects);
}

void rotate_selection(Editor *editor, double degrees) {
    g_autoptr(Indexes) objects = selection_subtrees(editor);
    transform_rotate(editor->scene, objects, rect_center(selection_bounds(editor)), degrees);
    connectors_let_go(editor->scene, objects);
}
