#include "editor/cueing.h"

#include "editor/commands/commands.h"
#include "editor/selection.h"
#include "interact/cues.h"
#include "scene/query.h"

#include <string.h>

static void inspect(Editor *editor, size_t index) {
    Inspector *inspector = &editor->inspector;
    const size_t exhibit = cue_exhibit(editor->scene, index);
    if (exhibit == SCENE_NONE)
        return;
    inspector->is_open = true;
    inspector->inspects_controls = false;
    inspector->pinned = scene_node(editor->scene, exhibit)->id;
    inspector->asked_place = cue_of(editor->scene, index).inspect;
}

static void forget_if_elsewhere(const Scene *scene, Id *id, size_t screen) {
    if (screen_of(scene, scene_find(scene, *id)) != screen)
        *id = 0;
}

void cue_arrival(Editor *editor) {
    const size_t screen = scene_find(editor->scene, play_screen(editor->play));
    if (screen == SCENE_NONE)
        return;
    forget_if_elsewhere(editor->scene, &editor->inspector.pinned, screen);
    forget_if_elsewhere(editor->scene, &editor->inspector.inspected, screen);
    const size_t first = first_inspect_cue(editor->scene, screen);
    if (first != SCENE_NONE)
        inspect(editor, first);
}

/* What was pinned is selected, so that Play starts on this screen again. */
static void edit_in_place(Editor *editor) {
    const Id pinned = editor->inspector.pinned;
    const Rect shown = scene_content_bounds(editor->scene);
    editor_set_playing(editor, false);
    selection_set_one(editor, pinned);
    editor_fit(editor, shown, 1);
}

void cue_activation(Editor *editor, Id id) {
    /* These ask before they drop unsaved work, and are the only commands that a drawing can run. */
    static const char *const built_in_drawings[] = {"lessons", "tour", NULL};
    const size_t index = scene_find(editor->scene, id);
    if (index == SCENE_NONE)
        return;
    const char *opens = symbol_text(cue_of(editor->scene, index).opens);
    inspect(editor, index);
    if (strcmp(opens, "edit") == 0)
        edit_in_place(editor);
    else if (g_strv_contains(built_in_drawings, opens))
        command_run(command_named(opens), editor);
}
