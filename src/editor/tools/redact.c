/* The redact tool: a box that blacks out each pixel it touches, in each image that is seen under
 * it. */
#include "editor/blocking_task.h"
#include "editor/clipboard/offering.h"
#include "editor/images/markup.h"
#include "editor/images/redacted_areas.h"
#include "object/pixels.h"
#include "paint/image/view.h"

typedef struct {
    Point from, to;
} Redacting;

static Rect box_of(const Redacting *redacting) {
    return rect_between(redacting->from, redacting->to);
}

typedef struct {
    Scene *scene;
    Rect box;
    bool has_left_one;
} Blackout;

/* Finding an image's copies can mean drawing an SVG. */
static void blackout_task(void *data) {
    Blackout *blackout = data;
    blackout->has_left_one = redact_under(blackout->scene, blackout->box);
}

static void redact(const Redacting *redacting, Editor *editor) {
    Blackout blackout = {editor->scene, box_of(redacting), false};
    g_autoptr(GArray) all = redacted_areas(editor->scene, blackout.box);
    if (all->len == 0) {
        editor_notify(editor, blackout.box.w > 0 && blackout.box.h > 0
                                  ? "Nothing was redacted: there is no image there"
                                  : "Nothing was redacted: the box has no width or height");
        return;
    }
    editor_begin(editor);
    if (!blocking_task_try("Redacting", blackout_task, &blackout)) {
        editor_cancel(editor);
        editor_notify(editor, "Stopped. Nothing was redacted");
        return;
    }
    editor_commit(editor);
    autosave_record(editor); /* now, or the image could be deleted before the journal has lost it */
    offering_follow_redactions(editor);
    for (guint i = 0; i < all->len; i++)
        if (image_has_artwork(
                object_image(scene_object(editor->scene, REDACTED_AREA_AT(all, i)->index))))
            editor_notify(editor, "A redacted SVG is saved as pixels, which blur when enlarged");
    if (blackout.has_left_one)
        editor_notify(editor, "Another picture lies hidden under the box, and was left as it is");
    if (!editor->keeps_tool)
        editor->tool = (Tool){.kind = TOOL_SELECT};
}

static BoxToolState redacting_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    Redacting *redacting = self.data;
    redacting->to = view_to_document(&editor->viewport.view, event->at);
    if (!input_is_left(event, INPUT_RELEASE))
        return self;
    if (is_dragged_from(editor, redacting->from))
        redact(redacting, editor);
    else
        editor_notify(editor, "Drag a box over the part of an image to hide");
    return state_become(self, idle_state());
}

/* Shows just what will go, which on a turned image is more than the box. */
static void redacting_paint(const void *self, const Editor *editor, DynPainter painter) {
    const Redacting *redacting = self;
    const Transform to_screen = view_to_screen(&editor->viewport.view);
    g_autoptr(GArray) all = redacted_areas(editor->scene, box_of(redacting));
    for (guint i = 0; i < all->len; i++) {
        const RedactedArea *each = REDACTED_AREA_AT(all, i);
        const Path pixels = path_box(each->pixels, 0);
        g_auto(Path) shown = path_transformed(
            &pixels, transform_then(pixels_to_document(editor->scene, each->index), to_screen));
        paint_fill(painter, shown, COLOR_BLACK);
    }
    paint_plate(painter, transform_rect(to_screen, box_of(redacting)), 0, COLOR_NONE,
                theme_document.accent);
}

static const ToolStateVTable redacting_vtable = {
    .any = VTABLE_HEAD_OF(Redacting, NULL),
    .handle = redacting_handle,
    .paint = redacting_paint,
    .cursor = crosshair_cursor,
    .hint = "Let go to black it out, in every copy of the image · {escape} cancels",
    .is_drag = true,
};

BoxToolState redact_state(Editor *editor) {
    const Point at = view_to_document(&editor->viewport.view, editor->input.pointer);
    return state_new(&redacting_vtable, &(Redacting){at, at});
}
