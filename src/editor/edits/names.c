#include "editor/edits/names.h"

#include "interact/names.h"
#include "interact/numbering.h"
#include "scene/components/instances.h"
#include "scene/layout/sizing.h"
#include "scene/variables/variables.h"
#include "trait/shared.h"

#include <string.h>

enum { MAX_MADE_CHARACTERS = 20 };

static GHashTable *texts_by_text_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void store_name(Scene *scene, size_t index, const char *name) {
    shared_set_text(&scene_edit_node(scene, index)->name, name);
}

/* Of those that share a name, it means the first in the nearest instance. */
static bool owns_its_name(Scene *scene, size_t index) {
    return scene_look_up(scene, index, scene_node(scene, index)->name) == index;
}

static size_t scope_of(const Scene *scene, size_t index) {
    do
        index = scene_parent(scene, index);
    while (index != SCENE_NONE && !scene_has_flag(scene, index, IS_INSTANCE | IS_MASTER));
    return index;
}

void names_set(Editor *editor, size_t index, const char *name) {
    Scene *scene = editor->scene;
    if (!scene_has_value(scene, index)) {
        store_name(scene, index, name);
        return;
    }
    const size_t owner = scene_look_up(scene, index, name);
    const bool is_taken =
        owner != SCENE_NONE && owner != index &&
        (scope_of(scene, owner) == scope_of(scene, index) || scene_is_variable(scene, owner));
    if (strpbrk(name, "{}") || is_taken || (!*name && scene_is_variable(scene, index))) {
        editor_notify(editor, "%s",
                      is_taken ? (scene_is_variable(scene, owner) ? "A variable has that name"
                                                                  : "Another widget has that name")
                      : *name  ? "A name cannot hold braces"
                               : "A variable needs a name");
        return;
    }
    if (*name && owns_its_name(scene, index))
        uses_rename_one(scene, index, name);
    store_name(scene, index, name);
}

/* "Remember me!" gives "remember_me". */
static char *stem_from(const char *words) {
    GString *stem = g_string_new(NULL);
    for (int i = 0; *words && i < MAX_MADE_CHARACTERS; i++, words = g_utf8_next_char(words))
        if (g_unichar_isalnum(g_utf8_get_char(words)))
            g_string_append_unichar(stem, g_unichar_tolower(g_utf8_get_char(words)));
        else if (stem->len > 0 && stem->str[stem->len - 1] != '_')
            g_string_append_c(stem, '_');
    if (g_str_has_suffix(stem->str, "_"))
        g_string_truncate(stem, stem->len - 1);
    return g_string_free(stem, FALSE);
}

/* The words that say what the widget is for, which its value does not. */
static const char *caption_of(const Scene *scene, size_t index) {
    const DynWidget widget = widget_of(scene_object(scene, index));
    const DrawContext context = scene_context(scene, index);
    const LabelLayout layout = label_layout(widget_as_label(widget), &context);
    if (layout.placeholder && *layout.placeholder)
        return layout.placeholder;
    return layout.secret ? "password" : widget_value(widget).kind == SCALAR_TEXT ? "" : layout.text;
}

Symbol names_ensure(Scene *scene, size_t index, size_t user) {
    g_autoptr(GHashTable) widgets = objects_by_name(scene, scene_has_value);
    const char *shared_name = scene_node(scene, index)->name;
    if (scene_look_up(scene, user, shared_name) != index) {
        unsigned next = 2;
        g_autofree char *words = stem_from(*shared_name ? shared_name : caption_of(scene, index));
        const char *stem = *words ? words : object_type(scene_object(scene, index))->type.name;
        g_autofree char *name = g_hash_table_contains(widgets, stem)
                                    ? numbered_name(widgets, stem, &next)
                                    : g_strdup(stem);
        if (owns_its_name(scene, index)) /* within its instance */
            uses_rename_one(scene, index, name);
        store_name(scene, index, name);
    }
    return symbol_intern(scene_node(scene, index)->name);
}

void names_number(Scene *scene, size_t index) {
    g_autoptr(GHashTable) taken = objects_by_name(scene, scene_is_container);
    g_autofree char *stem = g_strconcat(object_type(scene_object(scene, index))->title, " ", NULL);
    unsigned next = 1;
    g_autofree char *name = numbered_name(taken, stem, &next);
    store_name(scene, index, name);
}

/* Returns the old names with the new. */
static GHashTable *number_copies(Scene *scene, size_t first, const NameKind *kind) {
    GHashTable *renames = texts_by_text_new();
    g_autoptr(GHashTable) taken = NULL;
    g_autoptr(Numbering) numbering = NULL;
    for (size_t i = first; i < scene_count(scene); i++) {
        if (!*scene_node(scene, i)->name || !kind->includes(scene, i) || name_is_local(scene, i))
            continue;
        taken = taken ? taken : objects_by_name(scene, kind->includes);
        numbering = numbering ? numbering : numbering_new(kind, taken);
        g_autofree char *old = g_strdup(scene_node(scene, i)->name);
        if (index_by_name(taken, old) >= first)
            continue;
        numbering_rename(numbering, scene, i);
        if (!g_hash_table_contains(renames, old))
            g_hash_table_insert(renames, g_steal_pointer(&old),
                                g_strdup(scene_node(scene, i)->name));
    }
    return renames;
}

void names_separate(Scene *scene, size_t first) {
    g_hash_table_unref(number_copies(scene, first, &screen_names));
    g_autoptr(GHashTable) renames = number_copies(scene, first, &widget_names);
    if (g_hash_table_size(renames) > 0)
        uses_rename(scene, first, renames);
}
