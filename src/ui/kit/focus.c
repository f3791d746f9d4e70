#include "ui/kit/focus.h"

#include "interact/targets.h"
#include "scene/query.h"
#include "trait/trace.h"
#include "ui/kit/panel.h"

static Stop stop_at(const Ui *ui, guint position) {
    return g_array_index(ui->stops, Stop, position);
}

static Point center_of(const Ui *ui, Stop stop) {
    return rect_center(scene_box(ui->scene, scene_find(ui->scene, stop.key)));
}

/* It is neither disabled nor under another panel. */
static bool is_usable(const Ui *ui, Stop stop) {
    const size_t index = scene_find(ui->scene, stop.key);
    return target_is_live(ui->scene, index) && target_at(ui->scene, center_of(ui, stop)) == index;
}

Id ui_focused(const Ui *ui) {
    return host_interaction(ui->host)->focused;
}

/* The number of stops if none from `first` on has the focus. */
static guint focused_position(const Ui *ui, guint first) {
    while (first < ui->stops->len && stop_at(ui, first).key != ui_focused(ui))
        first++;
    return first;
}

bool focus_is_among(const Ui *ui, guint first) {
    return focused_position(ui, first) < ui->stops->len;
}

static Id first_on_panel(const Ui *ui, Id panel) {
    for (guint i = 0; i < ui->stops->len; i++)
        if (stop_at(ui, i).panel == panel && is_usable(ui, stop_at(ui, i)))
            return stop_at(ui, i).key;
    return 0;
}

/* From the canvas, the focus goes first to what the user most likely wants. */
static Id entry_stop(const Ui *ui) {
    const Id in_properties = first_on_panel(ui, ui_key("property-panel"));
    return in_properties ? in_properties : first_on_panel(ui, stop_at(ui, 0).panel);
}

static Id next_stop(const Ui *ui, guint from, bool backward, bool leaves_panel) {
    const guint count = ui->stops->len;
    for (guint tried = 1; tried <= count; tried++) {
        const Stop stop = stop_at(ui, (from + (backward ? count - tried : tried)) % count);
        if ((!leaves_panel || stop.panel != stop_at(ui, from).panel) && is_usable(ui, stop))
            return leaves_panel ? first_on_panel(ui, stop.panel) : stop.key;
    }
    return 0;
}

/* On the same panel. With none that way, the focus stays. */
static Id nearest_stop(const Ui *ui, Stop from, Point direction) {
    const Rect box = scene_box(ui->scene, scene_find(ui->scene, from.key));
    Id nearest = from.key;
    double least = INFINITY;
    for (guint i = 0; i < ui->stops->len; i++) {
        const Stop stop = stop_at(ui, i);
        const Point offset = point_sub(center_of(ui, stop), rect_center(box));
        const double ahead = point_dot(offset, direction),
                     aside = fabs(direction.x ? offset.y : offset.x);
        /* Up and Down go to the very next row, however far aside its controls are. */
        const double distance = direction.x ? ahead : ahead + aside / PROPERTIES_WIDTH;
        const bool is_that_way = direction.x ? ahead > 0 && aside < box.h / 2 : ahead > box.h / 2;
        if (stop.panel == from.panel && is_that_way && distance < least && is_usable(ui, stop)) {
            nearest = stop.key;
            least = distance;
        }
    }
    return nearest;
}

Point arrow_direction(const InputEvent *event) {
    const Key key = event->kind == INPUT_KEY ? event->key : 0;
    return (Point){(key == KEY_RIGHT) - (key == KEY_LEFT), (key == KEY_DOWN) - (key == KEY_UP)};
}

Id focus_after(const Ui *ui, const InputEvent *event) {
    TRACE_TO(NULL); /* these calls are the interface's own */
    const guint from = focused_position(ui, 0);
    const bool is_on_canvas = from == ui->stops->len, backward = event->modifiers & MOD_SHIFT;
    if (event->kind != INPUT_KEY || (event->modifiers & (MOD_CTRL | MOD_ALT)))
        return 0;
    if (event->key == KEY_TAB || event->key == KEY_F6)
        return is_on_canvas && !backward
                   ? entry_stop(ui)
                   : next_stop(ui, is_on_canvas ? 0 : from, backward, event->key == KEY_F6);
    const bool is_for_caret = host_interaction(ui->host)->edited && arrow_direction(event).x != 0;
    return is_arrow_key(event) && !is_on_canvas && !is_for_caret
               ? nearest_stop(ui, stop_at(ui, from), arrow_direction(event))
               : 0;
}
