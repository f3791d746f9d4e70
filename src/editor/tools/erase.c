/* The eraser. What it touches fades, and goes when the button is released. */
#include "editor/edits/arrange.h"
#include "editor/selection.h"
#include "editor/tools/picking.h"

/* On screen; no wider than a pick reaches, so that a quick stroke misses nothing. */
static const double SAMPLE_SPACING = 6;
static const double FADED = 0.2;

typedef struct {
    Point last; /* in the document */
    Indexes *doomed;
} Erasing;

static void erasing_drop(void *self) {
    Erasing *erasing = self;
    g_array_unref(erasing->doomed);
}

static void touch(Erasing *erasing, Editor *editor, Point on_screen) {
    Scene *scene = editor->scene;
    const size_t index = scene_find(scene, pick_for_selection(editor, on_screen, false));
    if (index == SCENE_NONE || indexes_contain(erasing->doomed, index) ||
        object_is_backdrop(scene_object(scene, index)))
        return;
    scene_edit_node(scene, index)->opacity *= FADED;
    indexes_sort(g_array_append_val(erasing->doomed, index));
}

static BoxToolState erasing_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    Erasing *erasing = self.data;
    const Point from = transform_point(view_to_screen(&editor->viewport.view), erasing->last);
    const int samples = (int)clamp(ceil(point_distance(from, event->at) / SAMPLE_SPACING), 1, 1000);
    for (int i = 1; i <= samples; i++)
        touch(erasing, editor, point_mix(from, event->at, (double)i / samples));
    erasing->last = view_to_document(&editor->viewport.view, event->at);
    if (!input_is_left(event, INPUT_RELEASE))
        return self;
    scene_rewind(editor->scene);
    selection_take(editor, ids_of(editor->scene, erasing->doomed));
    arrange_remove_selection(editor);
    return state_commit(self, editor);
}

static const ToolStateVTable erasing_vtable = {
    .any = VTABLE_HEAD_OF(Erasing, erasing_drop),
    .handle = erasing_handle,
    .cursor = crosshair_cursor,
    .hint = "What has faded goes when you let go · {escape} keeps it",
    .is_drag = true,
};

BoxToolState erase_state(Editor *editor) {
    Erasing erasing = {view_to_document(&editor->viewport.view, editor->input.pointer),
                       indexes_new()};
    editor_begin(editor);
    touch(&erasing, editor, editor->input.pointer);
    return state_new(&erasing_vtable, &erasing);
}
