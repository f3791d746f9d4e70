/* Editing a label in place. The host does the typing; this state opens and closes the edit. */
#include "editor/edits/arrange.h"
#include "editor/selection.h"
#include "scene/query.h"
#include "scene/resolve.h"

typedef struct {
    Id id;
} Typing;

static void typing_finish(void *self, Editor *editor) {
    const Typing *typing = self;
    Scene *scene = editor->scene;
    host_reset(editor->host);
    const size_t index = scene_find(scene, typing->id);
    if (!scene_paints_nothing(scene, index)) {
        editor_commit(editor);
        return;
    }
    /* Text that was emptied goes; text that never had any leaves no step to undo. */
    scene_rewind(scene);
    if (scene_find(scene, typing->id) != SCENE_NONE)
        arrange_remove_selection(editor);
    selection_set_one(editor, 0);
    editor_commit(editor);
}

static BoxToolState typing_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    if (!host_handle(editor->host, event).left)
        return self;
    typing_finish(self.data, editor);
    const BoxToolState idle = state_become(self, idle_state());
    return state_handle(idle, editor, event);
}

static CursorKind typing_cursor(const void *self, const Editor *editor) {
    (void)self;
    return host_cursor(editor->host);
}

static const ToolStateVTable typing_vtable = {
    .any = VTABLE_HEAD_OF(Typing, NULL),
    .handle = typing_handle,
    .interrupt = typing_finish,
    .cursor = typing_cursor,
    .hint = "{escape} ends typing · So does a click elsewhere · The text is kept",
};

static BoxToolState typing_state_in(Editor *editor, size_t index, int part) {
    const Typing typing = {scene_node(editor->scene, index)->id};
    editor->hovered = 0;
    scene_resolve(editor->scene); /* for an object that has just been added */
    host_handle(
        editor->host,
        &(InputEvent){INPUT_TICK, .time_ms = editor->input.now}); /* for the caret's blink */
    host_edit_label(editor->host, typing.id, part, &editor->viewport.uncovered);
    return state_new(&typing_vtable, &typing);
}

BoxToolState typing_state(Editor *editor, size_t index) {
    return typing_state_in(editor, index, 0);
}

BoxToolState label_state(Editor *editor, size_t index, int part) {
    editor->tool = editor->keeps_tool ? editor->tool : (Tool){.kind = TOOL_SELECT};
    selection_set_one(editor, scene_node(editor->scene, index)->id);
    editor_begin(editor);
    return typing_state_in(editor, index, part);
}
