#include "ui/overlay/lesson_roles.h"

#include "interact/cues.h"
#include "interact/play.h"

LessonRole lesson_role(GHashTable *roles, size_t index) {
    return (LessonRole)GPOINTER_TO_INT(g_hash_table_lookup(roles, GSIZE_TO_POINTER(index)));
}

static void set_role(GHashTable *roles, size_t index, LessonRole role) {
    g_hash_table_insert(roles, GSIZE_TO_POINTER(index), GINT_TO_POINTER(role));
}

/* The names are gathered first, since cue_exhibit would search the screen once for each. */
static void add_lesson(GHashTable *roles, const Scene *scene, size_t screen) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    const size_t end = scene_subtree_end(scene, screen);
    for (size_t i = screen; i < end; i++) {
        const Cue cue = cue_of(scene, i);
        set_role(roles, i, cue.inspect && !cue.inspect_name ? EXHIBIT : LESSON_MATTER);
        if (cue.inspect && cue.inspect_name)
            g_hash_table_add(names, (char *)symbol_text(cue.inspect_name));
    }
    for (size_t i = screen; i < end; i++)
        if (g_hash_table_remove(names, scene_node(scene, i)->name))
            set_role(roles, i, EXHIBIT);
}

GHashTable *lesson_roles(const Scene *scene, const Indexes *objects) {
    GHashTable *roles = g_hash_table_new(NULL, NULL);
    for (size_t i = 0, end = 0; i < objects->len; i++) {
        const size_t index = INDEX_AT(objects, i);
        const size_t screen = index < end ? SCENE_NONE : screen_of(scene, index);
        if (screen == SCENE_NONE)
            continue;
        end = scene_subtree_end(scene, screen);
        if (first_inspect_cue(scene, screen) != SCENE_NONE)
            add_lesson(roles, scene, screen);
    }
    return roles;
}
