/* Reloading plug-ins, with all that the editor holds of their types. */
#include "base/file.h"
#include "catalog/catalog.h"
#include "catalog/plugins.h"
#include "editor/asking.h"
#include "editor/commands/actions.h"
#include "editor/edits/style.h"
#include "formats/native/migrate.h"

#include <string.h>

/* The same tool for the type that has taken its type's place, or else the selection tool. */
static Tool successor(Tool tool) {
    const Preset *old = tool.preset;
    tool.type = catalog_find(tool.type->type.name);
    tool.preset = NULL;
    if (!tool.type)
        return (Tool){.kind = TOOL_SELECT};
    for (const Preset *preset = tool.type->presets; old && preset && preset->name; preset++)
        if (strcmp(preset->name, old->name) == 0)
            tool.preset = preset;
    return tool;
}

static void move_to_new_types(Editor *editor) {
    const Conversion migration = migration_in(editor->document.drawing);
    const bool was_playing = editor->play != NULL;
    const Id screen = was_playing ? play_screen(editor->play) : 0;
    editor_set_playing(editor, false);
    scene_convert(editor->scene, &editor->document.history, migration);
    style_convert(editor, migration);
    autosave_start_over(editor);
    if (editor->tool.type)
        editor->tool = successor(editor->tool);
    if (was_playing)
        editor_play_from(editor, screen);
}

void act_reload_plugins(Editor *editor) {
    const size_t types_before = catalog_count();
    size_t loaded = 0;
    g_autofree char *refusals = plugins_reload(&loaded);
    if (loaded > 0 || catalog_count() != types_before)
        move_to_new_types(editor);
    if (loaded > 0)
        editor_notify(editor, "Reloaded %zu plug-in%s", loaded, loaded == 1 ? "" : "s");
    else if (!refusals)
        editor_notify(editor, "There are no plug-ins");
    if (refusals)
        tell(editor, "A plug-in was refused", refusals);
}
