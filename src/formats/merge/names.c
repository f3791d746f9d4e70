/* Keeps names meaning what they did. Each side's uses of a widget's name are rewritten to the name
 * that the widget will have, so a rename on one side reaches what the other side wrote. */
#include "interact/names.h"
#include "formats/merge/state.h"
#include "interact/numbering.h"
#include "scene/variables/variables.h"
#include "trait/shared.h"

#include <string.h>

/* NULL if the side lacks the object. */
static const char *name_on(const Merge *merge, Side side, Id id) {
    const Node *node = revision_node(merge->sides[side], id);
    return node ? node->name : NULL;
}

/* Ours, if they conflict; NULL if neither has it. */
static const char *merged_name(const Merge *merge, Id id) {
    const char *ours = name_on(merge, OURS, id), *theirs = name_on(merge, THEIRS, id);
    return !ours || (theirs && g_strcmp0(ours, name_on(merge, BASE, id)) == 0) ? theirs : ours;
}

/* Whether the name comes from that side alone. */
static bool is_given_by(const Merge *merge, Side side, Id id, const char *name) {
    return g_strcmp0(name_on(merge, BASE, id), name) != 0 &&
           g_strcmp0(name_on(merge, other_side(side), id), name) != 0 &&
           g_strcmp0(merged_name(merge, id), name) == 0;
}

/* Where both sides gave one name to different objects, theirs gets a number. */
static void number_namesakes(const Merge *merge, const NameKind *kind) {
    const Scene *ours = merge_scene(merge, OURS);
    Scene *theirs = merge_scene(merge, THEIRS);
    g_autoptr(GHashTable) our_names = objects_by_name(ours, kind->includes);
    g_autoptr(GHashTable) taken = objects_by_name(theirs, kind->includes);
    GHashTableIter each;
    void *name = NULL;
    for (g_hash_table_iter_init(&each, our_names); g_hash_table_iter_next(&each, &name, NULL);)
        if (!g_hash_table_contains(taken, name))
            g_hash_table_insert(taken, g_strdup(name), GSIZE_TO_POINTER(SCENE_NONE));
    g_autoptr(Numbering) numbering = numbering_new(kind, taken);
    for (size_t i = 0; i < scene_count(theirs); i++) {
        const Node *node = scene_node(theirs, i);
        const size_t rival = *node->name ? index_by_name(our_names, node->name) : SCENE_NONE;
        if (rival != SCENE_NONE && kind->includes(theirs, i) && !name_is_local(theirs, i) &&
            is_given_by(merge, THEIRS, node->id, node->name) &&
            is_given_by(merge, OURS, scene_node(ours, rival)->id, node->name))
            numbering_rename(numbering, theirs, i);
    }
}

/* From the names that the side saved to those that its widgets end up with. */
static GHashTable *renames_for(const Merge *merge, Side side, GHashTable *saved) {
    GHashTable *renames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    GHashTableIter each;
    void *old = NULL, *index = NULL;
    for (g_hash_table_iter_init(&each, saved); g_hash_table_iter_next(&each, &old, &index);) {
        const char *name =
            merged_name(merge, scene_node(merge_scene(merge, side), GPOINTER_TO_SIZE(index))->id);
        if (name && *name && strcmp(name, old) != 0)
            g_hash_table_insert(renames, g_strdup(old), g_strdup(name));
    }
    return renames;
}

void merge_names(Merge *merge) {
    GHashTable *saved[SIDES];
    for (Side side = BASE; side < SIDES; side++)
        saved[side] = objects_by_name(merge_scene(merge, side), scene_has_value);
    number_namesakes(merge, &screen_names);
    number_namesakes(merge, &widget_names);
    for (Side side = BASE; side < SIDES; side++) {
        g_autoptr(GHashTable) renames = renames_for(merge, side, saved[side]);
        if (g_hash_table_size(renames) > 0)
            uses_rename(merge_scene(merge, side), 0, renames);
        g_hash_table_unref(saved[side]);
    }
}

static GPtrArray *names_used_on(const Merge *merge, Side side, Id id) {
    const size_t index = scene_find(merge_scene(merge, side), id);
    return index == SCENE_NONE ? g_ptr_array_new() : names_used_by(merge_scene(merge, side), index);
}

void merge_visit_new_name_uses(const Merge *merge, Side side, NameVisitor *visit) {
    const Scene *scene = merge_scene(merge, side);
    g_autoptr(GHashTable) widgets = objects_by_name(scene, scene_has_value);
    for (size_t i = 0; i < scene_count(scene) && g_hash_table_size(widgets) > 0; i++) {
        const Id id = scene_node(scene, i)->id;
        if (g_strcmp0(revision_body(merge->sides[BASE], id),
                      revision_body(merge->sides[side], id)) == 0)
            continue;
        g_autoptr(GPtrArray) before = names_used_on(merge, BASE, id);
        g_autoptr(GPtrArray) after = names_used_on(merge, side, id);
        for (guint n = 0; n < after->len; n++) {
            const size_t widget = index_by_name(widgets, after->pdata[n]);
            if (widget == SCENE_NONE ||
                g_ptr_array_find_with_equal_func(before, after->pdata[n], g_str_equal, NULL))
                continue;
            const Id target = scene_node(scene, widget)->id;
            visit(merge, side, merge_find(merge, target), *merged_name(merge, target) != '\0');
        }
    }
}
