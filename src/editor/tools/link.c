/* Dragging the link handle to a frame, which gives the selected object a goto step. */
#include "editor/decorations/link_arrows.h"
#include "editor/edits/steps.h"
#include "editor/selection.h"
#include "editor/tools/handles.h"
#include "editor/tools/picking.h"
#include "editor/viewing.h"

typedef struct {
    size_t source;
    Point pressed;
    size_t screen; /* under the pointer; SCENE_NONE if a release would link nothing */
} Linking;

static size_t screen_under_pointer(const Editor *editor, size_t source) {
    const Scene *scene = editor->scene;
    const Id frame = pick_frame(editor, pointer_in_document(editor), NULL);
    const Id picked =
        frame ? frame : pick_for_inspection(editor, editor->input.pointer); /* its name */
    const size_t screen = screen_of(scene, scene_find(scene, picked));
    return screen == screen_of(scene, source) ? SCENE_NONE : screen;
}

static void make_link(Editor *editor, const Linking *linking) {
    Scene *scene = editor->scene;
    editor_begin(editor);
    const size_t position =
        steps_link(scene, linking->source, scene_node(scene, linking->screen)->id);
    editor_commit(editor);
    const StepFault fault = links_fault(editor->document.links, linking->source, position);
    editor_notify(editor, "Linked to “%s”%s%s", frame_title(editor, linking->screen),
                  fault ? " · " : "", step_fault_text(fault));
}

static BoxToolState linking_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    Linking *linking = self.data;
    linking->screen = is_dragged_from(editor, linking->pressed)
                          ? screen_under_pointer(editor, linking->source)
                          : SCENE_NONE;
    if (!input_is_left(event, INPUT_RELEASE))
        return self;
    if (linking->screen != SCENE_NONE)
        make_link(editor, linking);
    else
        editor_notify(editor, "Drag the arrow onto another frame, and a click will lead there");
    return state_become(self, idle_state());
}

static void linking_paint(const void *self, const Editor *editor, DynPainter painter) {
    const Linking *linking = self;
    const Color accent = theme_document.accent;
    Rect to = {editor->input.pointer.x, editor->input.pointer.y, 0, 0};
    if (linking->screen != SCENE_NONE) {
        to = footprint_on_screen(editor, linking->screen);
        paint_stroke(painter, path_box(to, 0), (Stroke){.color = accent, .width = 3});
    }
    paint_link(painter, footprint_on_screen(editor, linking->source), to, accent);
}

static const ToolStateVTable linking_vtable = {
    .any = VTABLE_HEAD_OF(Linking, NULL),
    .handle = linking_handle,
    .paint = linking_paint,
    .cursor = crosshair_cursor,
    .hint = "Let go on the frame that a click should lead to · {escape} cancels",
    .is_drag = true,
};

BoxToolState link_state(Editor *editor) {
    return state_new(&linking_vtable,
                     &(Linking){selection_only(editor), pointer_in_document(editor), SCENE_NONE});
}
