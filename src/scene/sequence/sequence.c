#include "scene/connectors/connectors.h"
#include "scene/resolve.h"
#include "scene/sequence/diagram.h"

static size_t only_message(const Scene *scene, const Indexes *changed) {
    size_t only = SCENE_NONE;
    for (guint i = 0; i < changed->len; i++) {
        if (!is_message(scene, INDEX_AT(changed, i)))
            continue;
        if (only != SCENE_NONE)
            return SCENE_NONE;
        only = INDEX_AT(changed, i);
    }
    return only;
}

static void lay_out(Diagram *diagram, size_t edited) {
    place_columns(diagram);
    place_rows(diagram, edited);
    place_messages(diagram);
    for (guint i = 0; i < diagram->lifelines->len; i++)
        settle_box(diagram->scene, LIFELINE_AT(diagram, i)->index, LIFELINE_AT(diagram, i)->box);
    for (guint i = 0; i < diagram->members->len; i++)
        settle_box(diagram->scene, MEMBER_AT(diagram, i)->index, MEMBER_AT(diagram, i)->box);
}

void sequences_lay_out(Scene *scene, const Indexes *changed, guint first) {
    g_autoptr(Indexes) concerned = settle_owners(scene, changed, first);
    if (concerned->len == 0)
        return;
    /* What a later round meets was moved by the pass itself. */
    const size_t edited = first == 0 ? only_message(scene, changed) : SCENE_NONE;
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < concerned->len; i++) {
        if (g_hash_table_contains(done, GSIZE_TO_POINTER(INDEX_AT(concerned, i))))
            continue;
        g_auto(Diagram) diagram = diagram_gather(scene, INDEX_AT(concerned, i));
        lay_out(&diagram, edited);
        for (guint k = 0; k < diagram.lifelines->len; k++)
            g_hash_table_add(done, GSIZE_TO_POINTER(LIFELINE_AT(&diagram, k)->index));
    }
}

void close_gaps(Scene *scene, const Indexes *doomed) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < doomed->len; i++) {
        if (!is_message(scene, INDEX_AT(doomed, i)))
            continue;
        const size_t sender = connector_target(scene, INDEX_AT(doomed, i), END_FROM);
        if (g_hash_table_contains(done, GSIZE_TO_POINTER(sender)))
            continue;
        g_auto(Diagram) diagram = diagram_gather(scene, sender);
        bool has_survivor = false;
        for (guint k = 0; k < diagram.lifelines->len; k++) {
            g_hash_table_add(done, GSIZE_TO_POINTER(LIFELINE_AT(&diagram, k)->index));
            has_survivor |= !indexes_contain(doomed, LIFELINE_AT(&diagram, k)->index);
        }
        for (guint k = 0; k < diagram.messages->len; k++)
            MESSAGE_AT(&diagram, k)->is_doomed =
                indexes_contain(doomed, MESSAGE_AT(&diagram, k)->index);
        if (has_survivor)
            lay_out(&diagram, SCENE_NONE);
    }
}

void sequences_place_unplaced(Scene *scene) {
    bool are_any = false;
    for (size_t i = 0; i < scene_count(scene); i++)
        if (is_message(scene, i) && !sequenced_owner(scene_object(scene, i))) {
            scene_invalidate(scene, i);
            are_any = true;
        }
    if (!are_any)
        return;
    scene_resolve(scene); /* first, so that the other parts find the lifelines in their places */
    for (size_t i = 0; i < scene_count(scene); i++)
        if (part_at(scene, i) >= PART_ACTIVATION)
            scene_invalidate(scene, i);
    scene_resolve(scene);
}
