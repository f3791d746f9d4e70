#include "editor/layout/kit.h"

#include "editor/clipboard/copying.h"
#include "editor/clipboard/support.h"
#include "editor/files/built_in.h"
#include "editor/layout/components.h"
#include "editor/selection.h"
#include "scene/components/instances.h"
#include "scene/query.h"

static const double START_GAP = 120;

static Scene *kit_scene(void) {
    static Drawing *kit;
    if (!kit)
        kit = kit_drawing();
    return kit->scene;
}

static void add_item(GPtrArray *items, Scene *scene, size_t master, const char *section) {
    LibraryItem *item = g_new0(LibraryItem, 1);
    item->title = g_strdup(master_title(scene, master));
    item->words = g_strdup(item->title);
    item->section = section;
    item->drawing = drawing_of_instance(scene, master);
    g_ptr_array_add(items, item);
}

GPtrArray *component_items(Scene *scene) {
    GPtrArray *items = g_ptr_array_new_with_free_func(library_item_free);
    Scene *kit = kit_scene();
    g_autoptr(Indexes) own = scene_masters(scene), given = scene_masters(kit);
    for (guint i = 0; i < own->len; i++)
        if (master_like(kit, scene_node(scene, INDEX_AT(own, i))) == SCENE_NONE)
            add_item(items, scene, INDEX_AT(own, i), COMPONENTS_SECTION);
    for (guint i = 0; i < given->len; i++) {
        const size_t taken = master_like(scene, scene_node(kit, INDEX_AT(given, i)));
        add_item(items, taken == SCENE_NONE ? kit : scene,
                 taken == SCENE_NONE ? INDEX_AT(given, i) : taken, KIT_SECTION);
    }
    return items;
}

void kit_add_start(Editor *editor, const Command *command) {
    Scene *kit = kit_scene();
    const size_t root = scene_find(kit, symbol_intern(command->name));
    g_autoptr(Indexes) objects = indexes_new();
    indexes_add_range(objects, root + scene_has_flag(kit, root, WRAPS_CHILDREN),
                      scene_subtree_end(kit, root));
    g_autoptr(Drawing) start = drawing_with_support(kit, objects);
    const Rect there = scene_content_bounds(editor->scene),
               own = scene_content_bounds(start->scene);
    add_copies_at(editor, start->scene,
                  rect_is_nowhere(there)
                      ? room_center(editor)
                      : (Point){there.x + there.w + START_GAP + own.w / 2, there.y + own.h / 2});
    editor_fit(editor, selection_bounds(editor), 1);
    selection_set_one(editor, 0);
}
