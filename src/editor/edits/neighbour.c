#include "editor/edits/neighbour.h"

#include "catalog/builtins.h"
#include "editor/clipboard/copying.h"
#include "editor/edits/arrange.h"
#include "editor/edits/style.h"
#include "editor/edits/transform.h"
#include "editor/selection.h"
#include "editor/tools/picking.h"
#include "scene/connectors/connectors.h"
#include "scene/query.h"
#include "trait/shared.h"

static const double GAP = 80, SIBLING_GAP = 40;
enum { MAX_TRIES = 64 };

static bool takes_room(const Scene *scene, size_t index) {
    return !scene_is_container(scene, index) && !object_points_property(scene_object(scene, index));
}

bool can_add_neighbour(const Editor *editor) {
    const size_t only = selection_only(editor);
    return only != SCENE_NONE && takes_room(editor->scene, only);
}

/* What holds `source` too is a backdrop, and is not in the way. */
static bool is_free(Scene *scene, Rect place, Rect source) {
    g_autoptr(Indexes) near = scene_query(scene, place);
    for (guint i = 0; i < near->len; i++) {
        const Rect other = scene_footprint(scene, INDEX_AT(near, i));
        if (takes_room(scene, INDEX_AT(near, i)) && rect_overlaps(other, place) &&
            !rect_encloses(other, source))
            return false;
    }
    return true;
}

/* Straight ahead, or else to either side by turns. */
static Point free_offset(Scene *scene, Rect source, Point direction) {
    const Point ahead = {direction.x * (source.w + GAP), direction.y * (source.h + GAP)};
    const Point aside = {fabs(direction.y) * (source.w + SIBLING_GAP),
                         fabs(direction.x) * (source.h + SIBLING_GAP)};
    for (int tried = 0; tried < MAX_TRIES; tried++) {
        const int lane = tried % 2 ? (tried + 1) / 2 : -tried / 2;
        const Point offset = point_add(ahead, point_scale(aside, lane));
        if (is_free(scene, rect_moved(source, offset), source))
            return offset;
    }
    return ahead;
}

void add_neighbour(Editor *editor, Point direction) {
    Scene *scene = editor->scene;
    const size_t source = selection_only(editor);
    const Id source_id = scene_node(scene, source)->id;
    const Rect from = scene_footprint(scene, source),
               to = rect_moved(from, free_offset(scene, from, direction));
    const Id frame = pick_frame(editor, rect_center(to), NULL);

    duplicate_selection_by(editor, point_sub(rect_origin(to), rect_origin(from)));
    const size_t copy = selection_first(editor);
    const Id copy_id = scene_node(scene, copy)->id;
    shared_set_text(&scene_edit_node(scene, copy)->name, "");
    if (label_of(scene_object(scene, copy)).vtable && !is_free_text(scene, copy))
        label_set_text(label_of(scene_edit_object(scene, copy)), "");

    Entry link = style_new_entry(editor, &arrow_type, SCENE_NONE);
    link.node.id = id_new();
    const size_t arrow =
        arrange_add(scene, link, pick_frame(editor, rect_center(from), NULL) == frame ? frame : 0);
    connector_attach(scene, arrow, END_FROM, source_id);
    connector_attach(scene, arrow, END_TO, copy_id);
    style_join(editor, arrow);
    selection_set_one(editor, copy_id);
    editor_reveal(editor, to);
}
