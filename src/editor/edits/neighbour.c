#include "editor/edits/neighbour.h"

#include "catalog/builtins.h"
#include "editor/clipboard/copying.h"
#include "editor/edits/arrange.h"
#include "editor/edits/style.h"
#include "editor/edits/transform.h"
#include "editor/edits/zones.h"
#include "editor/selection.h"
#include "scene/connectors/connectors.h"
#include "scene/connectors/ports.h"
#include "scene/query.h"
#include "scene/resolve.h"
#include "trait/shared.h"

/* Text is level, so an arrow that is level needs more room for its label. */
static const Size GAP = {140, 80};
static const double SIBLING_GAP = 40;
enum { MAX_TRIES = 64 };

static bool takes_room(const Scene *scene, size_t index) {
    return !scene_is_container(scene, index) && !object_points_property(scene_object(scene, index));
}

bool can_add_neighbour(const Editor *editor) {
    const size_t only = selection_only(editor);
    return only != SCENE_NONE && (takes_room(editor->scene, only) || can_add_lane(editor));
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
    const Point ahead = {direction.x * (source.w + GAP.w), direction.y * (source.h + GAP.h)};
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

size_t add_link(Editor *editor, Id id, Id node, const char *port) {
    Entry link = style_new_entry(editor, &arrow_type, SCENE_NONE);
    link.node.id = id;
    const size_t index = arrange_add(editor->scene, link, 0);
    connector_attach_port(editor->scene, index, END_FROM, node, port);
    return index;
}

void finish_link(Editor *editor, size_t index) {
    style_join(editor, index);
    scene_invalidate(editor->scene, index);
}

void add_neighbour_at(Editor *editor, Rect place, const char *from_port, const char *to_port) {
    Scene *scene = editor->scene;
    const size_t source = selection_only(editor);
    const Id source_id = scene_node(scene, source)->id;
    duplicate_selection_by(
        editor, point_sub(rect_origin(place), rect_origin(scene_footprint(scene, source))));
    const size_t copy = selection_first(editor);
    const Id copy_id = scene_node(scene, copy)->id;
    shared_set_text(&scene_edit_node(scene, copy)->name, "");
    if (label_of(scene_object(scene, copy)).vtable && !is_free_text(scene, copy))
        label_set_text(label_of(scene_edit_object(scene, copy)), "");

    const size_t arrow = add_link(editor, id_new(), source_id, from_port);
    connector_attach_port(scene, arrow, END_TO, copy_id, to_port);
    finish_link(editor, arrow);
    selection_set_one(editor, copy_id);
    editor_reveal(editor, place);
}

/* One that had to go aside keeps to the facing sides, so that siblings fork like a tree. */
void add_neighbour(Editor *editor, Point direction, const char *port) {
    if (can_add_lane(editor)) {
        lanes_add(editor, direction.x + direction.y < 0);
        return;
    }
    const Rect from = scene_footprint(editor->scene, selection_only(editor));
    const Point offset = free_offset(editor->scene, from, direction);
    const bool is_aside = offset.x != 0 && offset.y != 0;
    add_neighbour_at(editor, rect_moved(from, offset),
                     port || !is_aside ? port : side_facing(direction),
                     is_aside ? side_facing(point_scale(direction, -1)) : NULL);
}
