/* Checks that every event leaves the scene resolved, by resolving all of a copy afresh. */
#include "support/monkey/monkey.h"

#include "formats/native/serialize.h"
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

/* A label that is clear stays where it is, though a fresh look may find it a better place. */
static bool are_alike(const Scene *a, const Scene *b, size_t index) {
    const DynDraw first = scene_object(a, index), second = scene_object(b, index);
    for (const Property *p = object_type(first)->properties; p->name; p++)
        if (p->purpose != PURPOSE_LABEL_DX && p->purpose != PURPOSE_LABEL_DY &&
            !property_equal(p, first.data, second.data))
            return false;
    return node_equal(scene_node(a, index), scene_node(b, index));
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

static void fail_with_both(const char *when, const Scene *before, const Scene *after,
                           size_t index) {
    GString *both = g_string_new(NULL);
    const Scene *scenes[] = {before, after};
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        g_autoptr(Assets) assets = assets_new(scenes[i]);
        drawing_put_object(g_string_append_c(both, '\n'), scene_node(scenes[i], index),
                           scene_object(scenes[i], index), assets);
    }
    monkey_fail("resolving %s changes an object:%.1500s", when, both->str);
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
            fail_with_both("twice", once->scene, twice->scene, i);
        if (are_alike(scene, once->scene, i) || g_hash_table_contains(known.exempt, id))
            continue;
        if (!is_new && !has_excuse(scene, i))
            fail_with_both("again", scene, once->scene, i);
        g_hash_table_add(known.exempt, id);
    }
}
