/* Reloading plug-ins, with all that the editor holds of their types. */
#include "base/file.h"
#include "catalog/catalog.h"
#include "catalog/plugins.h"
#include "editor/asking.h"
#include "editor/commands/actions.h"
#include "editor/edits/style.h"
#include "formats/native/migrate.h"

#include <string.h>

/* The type, or preset of one, that has taken this one's place; NULL if none has. */
static const ObjectType *successor(const ObjectType *old) {
    const ObjectType *type = catalog_find(type_vtable(&old->type, &draw_trait)->type->name);
    for (const Preset *preset = type ? type->presets : NULL; preset && preset->name; preset++)
        if (strcmp(preset->name, old->type.name) == 0)
            return catalog_preset(type, preset);
    return type;
}

static void move_to_new_types(Editor *editor) {
    const Conversion migration = migration_in(editor->document.drawing);
    const bool was_playing = editor->play != NULL;
    const Id screen = was_playing ? play_screen(editor->play) : 0;
    editor_set_playing(editor, false);
    scene_convert(editor->scene, &editor->document.history, migration);
    style_convert(editor, migration);
    autosave_start_over(editor);
    if (editor->tool.type) {
        editor->tool.type = successor(editor->tool.type);
        if (!editor->tool.type)
            editor->tool = (Tool){.kind = TOOL_SELECT};
    }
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
