#include "editor/decorations/port_dots.h"

#include "editor/images/markup.h"
#include "editor/selection.h"
#include "editor/tools/handles.h"
#include "editor/tools/picking.h"
#include "editor/viewing.h"
#include "scene/connectors/connectors.h"
#include "scene/connectors/ports.h"
#include "scene/connectors/target.h"
#include "scene/query.h"

/* On screen. A smaller node has no dots, and no two dots are nearer than APART. */
static const double STAND_OFF = 15, GRAB = 7, SMALLEST_NODE = 20, APART = 14;

/* An object with more ports of its own than this shows only those nearest to the pointer. */
enum { MOST_SHOWN = 4 };

static Point to_screen(const Editor *editor, Point at) {
    return transform_point(view_to_screen(&editor->viewport.view), at);
}

static Point pointer_at(const Editor *editor) {
    return view_to_document(&editor->viewport.view, editor->input.pointer);
}

/* A shape that lies on a screenshot is a mark, and no part of a diagram. */
static bool shows_dots(const Editor *editor, size_t index) {
    Scene *scene = editor->scene;
    if (!scene_is_diagram_node(scene, index) || object_is_locked(scene, index))
        return false;
    const Rect box = footprint_on_screen(editor, index);
    const size_t image = image_under(scene, rect_center(scene_box(scene, index)));
    return MIN(box.w, box.h) >= SMALLEST_NODE &&
           (image == SCENE_NONE || scene_is_icon(scene, image));
}

/* The topmost node that the pointer is in, or within reach of the dots of. Whatever else is under
 * the pointer, but for lines and grounds, has the better claim. */
static size_t node_at_pointer(const Editor *editor) {
    Scene *scene = editor->scene;
    const Point at = pointer_at(editor);
    const double reach = (STAND_OFF + GRAB) / editor->viewport.view.zoom;
    const Rect around = rect_around(at, (Size){2 * reach, 2 * reach});
    g_autoptr(Indexes) near = scene_query(scene, around);
    size_t beside = SCENE_NONE;
    for (guint i = near->len; i-- > 0;) {
        const size_t part = INDEX_AT(near, i);
        if (object_is_connector(scene_object(scene, part)) || scene_is_container(scene, part))
            continue;
        const size_t index = scene_whole_of(scene, part);
        const Rect box = scene_seen_footprint(scene, index);
        const bool is_ground =
            beside != SCENE_NONE && rect_encloses(box, scene_footprint(scene, beside));
        if (rect_contains(box, at) && !is_ground &&
            !object_points_property(scene_object(scene, index)))
            return shows_dots(editor, index) ? index : SCENE_NONE;
        if (beside == SCENE_NONE && rect_overlaps(box, around) && shows_dots(editor, index))
            beside = index;
    }
    return beside;
}

static bool is_crowded(const GArray *dots, Point at) {
    for (guint i = 0; i < dots->len; i++)
        if (point_distance(g_array_index(dots, PortDot, i).at, at) < APART)
            return true;
    return false;
}

/* A GArray of PortDot. Their ports' names are borrowed from `ports`. */
static GArray *dots_of(const Editor *editor, size_t index, const PortList *ports,
                       double stand_off) {
    const Port *nearest = NULL;
    const Point pointer = pointer_at(editor);
    guint own = 0;
    for (const Port *port = &PORT_AT(ports, 0); port < &PORT_AT(ports, ports->len); port++) {
        if (is_side_name(port->name))
            continue;
        own++;
        if (!nearest || point_distance(port->at, pointer) < point_distance(nearest->at, pointer))
            nearest = port;
    }
    GArray *dots = g_array_new(FALSE, FALSE, sizeof(PortDot));
    for (const Port *port = &PORT_AT(ports, 0); port < &PORT_AT(ports, ports->len); port++) {
        const PortDot dot = {
            scene_node(editor->scene, index)->id, *port,
            point_add(to_screen(editor, port->at), point_scale(port->heading, stand_off))};
        const bool is_shown = is_side_name(port->name) ? !is_crowded(dots, dot.at)
                                                       : stand_off == 0 || own <= MOST_SHOWN ||
                                                             strcmp(port->name, nearest->name) == 0;
        if (is_shown)
            g_array_append_val(dots, dot);
    }
    return dots;
}

static bool is_idle(const Editor *editor) {
    return editor->input.pointer_is_inside && !editor->inspector.is_open &&
           !editor_is_dragging(editor) && !editor_is_mid_edit(editor) &&
           !editor_is_cropping(editor);
}

/* Paints the select tool's dots, unless the painter is NULL, and gives the one under the pointer.
 */
static PortDot visit_standing_dots(const Editor *editor, const DynPainter *painter) {
    PortDot held = {0};
    const size_t index = editor->input.modifiers & MOD_SHIFT ? SCENE_NONE : node_at_pointer(editor);
    if (index == SCENE_NONE)
        return held;
    const Handles handles = handles_of_selection(editor);
    const Color accent = theme_document.accent;
    g_autoptr(PortList) ports = scene_ports(editor->scene, index);
    g_autoptr(GArray) dots = dots_of(editor, index, ports, STAND_OFF);
    for (guint i = 0; i < dots->len; i++) {
        const PortDot dot = g_array_index(dots, PortDot, i);
        if (handles_find(&handles, dot.at) || selection_has(editor, pick_under_dot(editor, dot.at)))
            continue;
        const bool is_held = !held.node && point_distance(dot.at, editor->input.pointer) <= GRAB &&
                             !handles_find(&handles, editor->input.pointer);
        if (is_held) {
            held = dot;
            held.port.name = g_intern_string(dot.port.name);
        }
        if (painter && is_held) {
            paint_plate(*painter, rect_around(dot.at, (Size){18, 18}), 9, accent, COLOR_WHITE);
            paint_icon(*painter, "M6.5 10 H13.5 M10 6.5 V13.5", dot.at, COLOR_WHITE);
        } else if (painter) {
            paint_fill(*painter, path_ellipse(rect_around(dot.at, (Size){7, 7})),
                       color_faded(accent, 0.5));
        }
    }
    return held;
}

PortDot port_dot_under_pointer(const Editor *editor) {
    return editor->tool.kind == TOOL_SELECT && !editor->inspector.is_open && !editor->play
               ? visit_standing_dots(editor, NULL)
               : (PortDot){0};
}

static void paint_dot(Point at, bool is_taken, DynPainter painter) {
    const Color accent = theme_document.accent;
    const double side = is_taken ? 12 : 8;
    paint_plate(painter, rect_around(at, (Size){side, side}), side, is_taken ? accent : COLOR_WHITE,
                is_taken ? COLOR_WHITE : accent);
}

static void paint_dots_on_outline(const Editor *editor, bool marks_nearest, DynPainter painter) {
    const size_t index = node_at_pointer(editor);
    if (index == SCENE_NONE)
        return;
    g_autoptr(PortList) ports = scene_ports(editor->scene, index);
    g_autoptr(GArray) dots = dots_of(editor, index, ports, 0);
    const Port *taken = marks_nearest
                            ? port_near(ports, scene_box(editor->scene, index), pointer_at(editor))
                            : NULL;
    for (guint i = 0; i < dots->len; i++)
        paint_dot(g_array_index(dots, PortDot, i).at, false, painter);
    if (taken)
        paint_dot(to_screen(editor, taken->at), true, painter);
}

void paint_idle_port_dots(const Editor *editor, DynPainter painter) {
    if (!is_idle(editor))
        return;
    if (editor->tool.kind == TOOL_SELECT)
        visit_standing_dots(editor, &painter);
    else if (editor->tool.kind == TOOL_CREATE &&
             type_vtable(&editor->tool.type->type, &connector_trait))
        paint_dots_on_outline(editor, true, painter);
}

void paint_end_port_dots(const Editor *editor, size_t connector, DynPainter painter) {
    const Scene *scene = editor->scene;
    paint_dots_on_outline(editor, false, painter);
    g_autoptr(GArray) points = scene_points(scene, connector);
    for (ConnectorEnd end = END_FROM; end <= END_TO && points->len > 0; end++) {
        const char *name =
            connector_attachment(connector_of(scene_object(scene, connector)), end).port;
        const size_t target = connector_target(scene, connector, end);
        g_autoptr(PortList) ports =
            name && target != SCENE_NONE ? scene_ports_for(scene, target, name) : NULL;
        const Point tip = g_array_index(points, Point, end == END_TO ? points->len - 1 : 0);
        const Port *port = ports ? port_near(ports, scene_box(scene, target), tip) : NULL;
        if (port)
            paint_dot(to_screen(editor, port->at), true, painter);
    }
}
