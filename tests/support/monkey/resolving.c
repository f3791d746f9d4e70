/* Checks that every event leaves the scene resolved, by resolving all of a copy afresh. */
#include "support/monkey/monkey.h"

#include "scene/connectors/connectors.h"
#include "scene/resolve.h"

static struct {
    uint32_t generation, version;
    GHashTable *seen;   /* the Ids of the objects that have been checked */
    GHashTable *exempt; /* of those that came from a file or the clipboard unresolved */
} known;

void resolving_forget(void) {
    g_clear_pointer(&known.seen, g_hash_table_unref);
    g_clear_pointer(&known.exempt, g_hash_table_unref);
}

static Drawing *resolved_afresh(const Drawing *drawing) {
    Drawing *copy = drawing_copy(drawing);
    for (size_t i = 0; i < scene_count(copy->scene); i++)
        scene_invalidate(copy->scene, i);
    scene_resolve(copy->scene);
    return copy;
}

static bool are_alike(const Scene *a, const Scene *b, size_t index) {
    return node_equal(scene_node(a, index), scene_node(b, index)) &&
           object_equal(scene_object(a, index), scene_object(b, index));
}

/* A connector follows what it is attached to, and one that has let go keeps its shape. */
static bool has_excuse(const Scene *scene, size_t index) {
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const size_t target = connector_target(scene, index, end);
        if (target == SCENE_NONE
                ? object_is_connector(scene_object(scene, index))
                : g_hash_table_contains(known.exempt,
                                        GUINT_TO_POINTER(scene_node(scene, target)->id)))
            return true;
    }
    return false;
}

void check_resolved(void) {
    const Document *document = &app.editor->document;
    const Scene *scene = app.editor->scene;
    if (!scene_is_resolved(scene))
        monkey_fail("the event left the scene unresolved");
    if (known.seen && known.generation == document->generation &&
        known.version == scene_version(scene))
        return;
    if (known.generation != document->generation)
        resolving_forget();
    if (scene_in_transaction(scene))
        return;
    known.seen = known.seen ? known.seen : g_hash_table_new(NULL, NULL);
    known.exempt = known.exempt ? known.exempt : g_hash_table_new(NULL, NULL);
    known.generation = document->generation;
    known.version = scene_version(scene);
    g_autoptr(Drawing) once = resolved_afresh(document->drawing);
    g_autoptr(Drawing) twice = resolved_afresh(once);
    for (size_t i = 0; i < scene_count(scene); i++) {
        void *id = GUINT_TO_POINTER(scene_node(scene, i)->id);
        const bool is_new = g_hash_table_add(known.seen, id);
        if (!are_alike(once->scene, twice->scene, i))
            monkey_fail("resolving twice changes \"%s\"", symbol_text(scene_node(scene, i)->id));
        if (are_alike(scene, once->scene, i) || g_hash_table_contains(known.exempt, id))
            continue;
        if (!is_new && !has_excuse(scene, i))
            monkey_fail("resolving again changes \"%s\"", symbol_text(scene_node(scene, i)->id));
        g_hash_table_add(known.exempt, id);
    }
}
