#include "editor/commands/copy_diagram.h"

#include "editor/clipboard/copying.h"
#include "editor/clipboard/placing.h"
#include "editor/commands/actions.h"
#include "editor/selection.h"
#include "inspect/diagram/diagram.h"
#include "scene/query.h"

/* The panel's small print is enlarged to the usual size of text on the canvas. */
static const double WIDTH = 440, SCALE = 1.5, GAP = 80;

/* The middle of the view if that is empty, or else to the right of all that is level with it. */
static Point free_center(Editor *editor, Size size) {
    const Rect wanted = rect_around(room_center(editor), size);
    if (!scene_has_more_than(editor->scene, wanted, 0))
        return rect_center(wanted);
    g_autoptr(Indexes) level =
        scene_query(editor->scene, (Rect){wanted.x, wanted.y, 2 * COORDINATE_LIMIT, wanted.h});
    double right = wanted.x;
    for (guint i = 0; i < level->len; i++) {
        const Rect taken = scene_footprint(editor->scene, INDEX_AT(level, i));
        right = MAX(right, taken.x + taken.w);
    }
    return (Point){right + GAP + size.w / 2, rect_center(wanted).y};
}

void copy_diagram(Editor *editor, const Pointers *pointers) {
    if (editor->interface.is_under_dialog) { /* whose question is about the drawing as it is */
        editor_notify(editor, "Close the dialog first");
        return;
    }
    editor_close_popover(editor);
    g_autoptr(Drawing) drawing = drawing_new();
    const Pen pen = {.scene = drawing->scene, .scale = SCALE};
    g_array_unref(diagram_draw(pen, pointers, &diagram_on_paper, WIDTH).rows);
    editor_interrupt(editor);
    editor_set_playing(editor, false);
    const size_t count = scene_count(editor->scene);
    place_drawing(editor, drawing,
                  free_center(editor, rect_size(scene_content_bounds(drawing->scene))));
    if (scene_count(editor->scene) == count)
        return;
    editor->inspector.is_open = false; /* its tags would bury the diagram */
    editor_fit(editor, selection_bounds(editor), 1);
    editor_notify(editor, "Added the diagram, as ordinary shapes and arrows");
}

bool can_copy_diagram(const Editor *editor) {
    return !editor->inspector.inspects_controls &&
           (editor->inspector.is_open || editor_is_pinned(editor)) &&
           editor_inspected(editor) != SCENE_NONE;
}

void act_copy_diagram(Editor *editor) {
    const Pointers pointers =
        pointers_of(editor->scene, editor_inspected(editor), editor->inspector.viewed_as,
                    editor->play != NULL, (Cell){0});
    copy_diagram(editor, &pointers);
}
