#include "editor/edits/names.h"

#include "interact/numbering.h"
#include "interact/templates.h"
#include "trait/shared.h"

#include <string.h>

enum { MAX_MADE_CHARACTERS = 20 };

static GHashTable *texts_by_text_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void store_name(Scene *scene, size_t index, const char *name) {
    shared_set_text(&scene_edit_node(scene, index)->name, name);
}

/* Of widgets that share a name, it means the first. */
static bool owns_its_name(GHashTable *widgets, const Scene *scene, size_t index) {
    return index_by_name(widgets, scene_node(scene, index)->name) == index;
}

void names_set(Editor *editor, size_t index, const char *name) {
    Scene *scene = editor->scene;
    if (!widget_of(scene_object(scene, index)).vtable) {
        store_name(scene, index, name);
        return;
    }
    g_autoptr(GHashTable) widgets = objects_by_name(scene, is_widget_at);
    const size_t owner = index_by_name(widgets, name);
    if (strpbrk(name, "{}") || (owner != SCENE_NONE && owner != index)) {
        editor_notify(editor, owner != SCENE_NONE ? "Another widget has that name"
                                                  : "A widget's name cannot hold braces");
        return;
    }
    if (*name && owns_its_name(widgets, scene, index)) {
        g_autoptr(GHashTable) renames = texts_by_text_new();
        g_hash_table_insert(renames, g_strdup(scene_node(scene, index)->name), g_strdup(name));
        templates_rename(scene, 0, renames);
    }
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

Symbol names_ensure(Scene *scene, size_t index) {
    g_autoptr(GHashTable) widgets = objects_by_name(scene, is_widget_at);
    const char *shared_name = scene_node(scene, index)->name;
    if (!owns_its_name(widgets, scene, index)) {
        unsigned next = 2;
        g_autofree char *words = stem_from(*shared_name ? shared_name : caption_of(scene, index));
        const char *stem = *words ? words : object_type(scene_object(scene, index))->type.name;
        g_autofree char *name = g_hash_table_contains(widgets, stem)
                                    ? numbered_name(widgets, stem, &next)
                                    : g_strdup(stem);
        store_name(scene, index, name);
    }
    return symbol_intern(scene_node(scene, index)->name);
}

void names_number_screen(Scene *scene, size_t index) {
    g_autoptr(GHashTable) taken = objects_by_name(scene, screen_names.includes);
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
        if (!*scene_node(scene, i)->name || !kind->includes(scene, i))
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
        templates_rename(scene, first, renames);
}
