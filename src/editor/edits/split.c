#include "editor/edits/split.h"

#include "editor/edits/arrange.h"
#include "editor/edits/transform.h"
#include "editor/selection.h"
#include "scene/connectors/connectors.h"
#include "scene/connectors/legs.h"
#include "scene/connectors/target.h"
#include "scene/query.h"
#include "scene/resolve.h"

/* How near to its middle the arrow must pass, as a fraction of the node's shorter side. */
static const double AIM = 0.35;

/* A connector's labels, as label_part counts them. */
enum { LABEL_MAIN, LABEL_AT_START, LABEL_AT_FINISH };

static bool can_be_split(const Scene *scene, size_t index, Rect node) {
    if (connector_target(scene, index, END_FROM) == connector_target(scene, index, END_TO) ||
        object_is_locked(scene, index))
        return false;
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const size_t target = connector_target(scene, index, end);
        if (target == SCENE_NONE || !scene_is_diagram_node(scene, target) ||
            rect_overlaps(scene_footprint(scene, target), node))
            return false;
    }
    return true;
}

Id arrow_across(const Editor *editor, Rect box) {
    Scene *scene = editor->scene;
    g_autoptr(Indexes) near = scene_query(scene, box);
    double least = AIM * MIN(box.w, box.h);
    Id found = 0;
    for (guint i = 0; i < near->len; i++) {
        const size_t index = INDEX_AT(near, i);
        if (!can_be_split(scene, index, box))
            continue;
        g_auto(Path) line = scene_outline(scene, index);
        const double distance = path_distance(&line, rect_center(box));
        if (distance <= least) {
            least = distance;
            found = scene_node(scene, index)->id;
        }
    }
    return found;
}

Id arrow_through(const Editor *editor, size_t node) {
    const Scene *scene = editor->scene;
    return node != SCENE_NONE && scene_is_diagram_node(scene, node) &&
                   !scene_has_connectors(scene, node)
               ? arrow_across(editor, scene_footprint(scene, node))
               : 0;
}

static void line_up(Scene *scene, size_t node, size_t arrow) {
    g_auto(Path) line = scene_outline(scene, arrow);
    const Point middle = rect_center(scene_footprint(scene, node));
    const Point by = point_sub(path_point_at(&line, path_nearest_fraction(&line, middle)), middle);
    g_autoptr(Indexes) moved = indexes_new();
    indexes_add_range(moved, node, scene_subtree_end(scene, node));
    transform_move(scene, moved, (Point){round(2 * by.x) / 2, round(2 * by.y) / 2});
}

/* Its bends, and its label's place, were for the whole way. */
static void straighten(DynDraw arrow) {
    for (const Property *p = object_type(arrow)->properties; p->name; p++)
        if (p->kind == PROPERTY_POINTS)
            property_set(p, arrow.data, p->initial);
    connector_set_label_position(connector_of(arrow), 0.5);
}

static void clear_label(DynDraw arrow, int part) {
    if (label_part(arrow, part).vtable)
        label_set_text(label_part(arrow, part), "");
}

/* The label stays with the first half, as a decision's "yes" must, and each end keeps its own. */
void split_arrow(Editor *editor, Id arrow, Id node, Id onward) {
    Scene *scene = editor->scene;
    const size_t first = scene_find(scene, arrow);
    line_up(scene, scene_find(scene, node), first);
    straighten(scene_edit_object(scene, first));
    connector_start_avoiding(scene, first);
    Entry rest = {node_new(onward, (Rect){0}), object_clone(scene_object(scene, first))};
    rest.node.look = scene_node(scene, first)->look;
    rest.node.opacity = scene_node(scene, first)->opacity;
    clear_label(rest.object.ref, LABEL_MAIN);
    clear_label(rest.object.ref, LABEL_AT_START);
    clear_label(scene_edit_object(scene, first), LABEL_AT_FINISH);
    connector_attach(scene, first, END_TO, node);
    const size_t second = arrange_add(scene, rest, scene_node(scene, first)->parent);
    connector_attach(scene, second, END_FROM, node);
    scene_invalidate(scene, second);
}
