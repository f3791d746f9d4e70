/* Drawing a line or an arrow click by click. */
#include "editor/decorations/decorations.h"
#include "editor/edits/arrange.h"
#include "editor/edits/style.h"
#include "editor/selection.h"
#include "editor/tools/create.h"
#include "editor/tools/snapping.h"
#include "scene/connectors/target.h"

typedef struct {
    Tool tool;
    Id id, frame;
    GArray *points; /* those that were clicked */
    bool is_free;   /* Ctrl was held at the last event */
    Snapper snapper;
} Plotting;

static void plotting_drop(void *self) {
    Plotting *plotting = self;
    g_array_unref(plotting->points);
    snapper_finish(&plotting->snapper);
}

static Point first_point(const Plotting *plotting) {
    return g_array_index(plotting->points, Point, 0);
}

static Point last_point(const Plotting *plotting) {
    return g_array_index(plotting->points, Point, plotting->points->len - 1);
}

/* Adds the line through the points to the rewound scene. */
static size_t lay(const Plotting *plotting, Editor *editor) {
    const size_t image = create_image_marked(editor->scene, plotting->tool.type,
                                             first_point(plotting), last_point(plotting));
    Entry entry = create_entry(editor, &plotting->tool, image);
    entry.node.id = plotting->id;
    const size_t index = arrange_add(editor->scene, entry, plotting->frame);
    create_lay_line(editor, index, (const Point *)plotting->points->data, plotting->points->len,
                    first_point(plotting), plotting->is_free);
    return index;
}

static void conclude(const Plotting *plotting, Editor *editor, const Property *closes) {
    scene_rewind(editor->scene);
    if (plotting->points->len < 2) {
        editor_cancel(editor);
        return;
    }
    const size_t index = lay(plotting, editor);
    if (closes)
        scene_set(editor->scene, index, closes, (Value){.flag = true});
    if (!editor->keeps_tool) {
        editor->tool = (Tool){.kind = TOOL_SELECT};
        selection_set_one(editor, plotting->id);
    }
    editor_commit(editor);
}

static void plotting_interrupt(void *self, Editor *editor) {
    conclude(self, editor, NULL);
}

static BoxToolState end(BoxToolState self, Editor *editor, const Property *closes) {
    conclude(self.data, editor, closes);
    return state_become(self, idle_state());
}

static Point next_point(Plotting *plotting, Editor *editor, unsigned modifiers) {
    const Point at = pointer_in_document(editor);
    return modifiers & MOD_SHIFT ? constrain_angle(last_point(plotting), at, 15)
                                 : snapper_place(&plotting->snapper, editor, at, NULL);
}

static BoxToolState click(BoxToolState self, Editor *editor, const InputEvent *press) {
    Plotting *plotting = self.data;
    const ObjectType *type = plotting->tool.type;
    const Property *closes = property_find_purpose(type->properties, PURPOSE_CLOSES);
    const Point at = next_point(plotting, editor, press->modifiers);
    const double reach = 6 / editor->viewport.view.zoom;
    if (point_distance(at, last_point(plotting)) <= reach) /* as a double click is */
        return plotting->points->len > 1 ? end(self, editor, NULL) : self;
    if (closes && plotting->points->len > 2 && point_distance(at, first_point(plotting)) <= reach)
        return end(self, editor, closes);
    g_array_append_val(plotting->points, at);
    const bool is_on_target =
        type_vtable(&type->type, &connector_trait) && !plotting->is_free &&
        connector_target_at(editor->scene, SCENE_NONE, at, first_point(plotting));
    if (is_on_target)
        return end(self, editor, NULL);
    lay(plotting, editor);
    return self;
}

static BoxToolState plotting_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    Plotting *plotting = self.data;
    GArray *points = plotting->points;
    scene_rewind(editor->scene);
    if (input_is_key(event, KEY_BACKSPACE) && points->len > 1)
        g_array_set_size(points, points->len - 1);
    else if (event->kind == INPUT_KEY ||
             (event->kind == INPUT_PRESS && event->button != BUTTON_LEFT))
        return end(self, editor, NULL);
    plotting->is_free = event->modifiers & MOD_CTRL;
    if (event->kind == INPUT_PRESS)
        return click(self, editor, event);
    const Point next = next_point(plotting, editor, event->modifiers);
    const guint clicked = points->len;
    if (clicked == 1 || is_dragged_from(editor, last_point(plotting)))
        g_array_append_val(points, next);
    lay(plotting, editor);
    g_array_set_size(points, clicked);
    return self;
}

static void plotting_paint(const void *self, const Editor *editor, DynPainter painter) {
    const Plotting *plotting = self;
    snapper_paint(&plotting->snapper, editor, painter);
    paint_attachments(editor, plotting->id, painter);
}

static const ToolStateVTable plotting_vtable = {
    .any = VTABLE_HEAD_OF(Plotting, plotting_drop),
    .handle = plotting_handle,
    .interrupt = plotting_interrupt,
    .paint = plotting_paint,
    .cursor = crosshair_cursor,
    .hint = "Click to add a point · Enter or a double click ends it · Backspace takes a point back "
            "· Shift constrains",
    .takes_keys = true,
};

BoxToolState plot_state(const Editor *editor, Id id, Id frame, Point first) {
    GArray *points = g_array_new(FALSE, FALSE, sizeof(Point));
    return state_new(&plotting_vtable, &(Plotting){editor->tool, id, frame,
                                                   .points = g_array_append_val(points, first)});
}
