/* A button whose form has a wrong field runs no step. The field says what is wrong until it is not.
 */
#include "interact/forms.h"
#include "interact/play/state.h"
#include "interact/targets.h"
#include "scene/query.h"

void validation_begin(Play *play) {
    const Scene *scene = play->scene;
    play->error_lines = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < scene_count(scene); i++) {
        if (!field_has_rules(scene, i))
            continue;
        const size_t line = field_error_line(scene, i);
        g_hash_table_insert(play->error_lines, GUINT_TO_POINTER(scene_node(scene, i)->id),
                            GUINT_TO_POINTER(line == SCENE_NONE ? 0 : scene_node(scene, line)->id));
    }
}

void validation_end(Play *play) {
    host_clear_faults(play->host);
    g_hash_table_unref(play->error_lines);
}

static Indexes *live_order(const Scene *scene) {
    size_t first = 0, end = 0;
    scene_live_range(scene, &first, &end);
    return reading_order(scene, first, end);
}

static Id button_among(Scene *scene, size_t field, const Indexes *order) {
    g_autoptr(Indexes) buttons = field_buttons(scene, field, order);
    for (guint i = 0; i < buttons->len; i++) {
        const size_t button = INDEX_AT(buttons, i);
        if (target_is_open(scene, button))
            return scene_node(scene, button)->id;
        if (scene_is_shown(scene, button) && !target_is_live(scene, button))
            return 0; /* it is disabled, and no other button stands in for it */
    }
    return 0;
}

Id validation_button_of(Play *play, Id field) {
    g_autoptr(Indexes) order = live_order(play->scene);
    return button_among(play->scene, scene_find(play->scene, field), order);
}

static void mark(Play *play, Id field, const char *fault) {
    const size_t line = scene_find(play->scene, GPOINTER_TO_UINT(g_hash_table_lookup(
                                                    play->error_lines, GUINT_TO_POINTER(field))));
    if (line != SCENE_NONE)
        scene_edit_node(play->scene, line)->hidden = !fault;
    host_set_fault(play->host, field, fault && line != SCENE_NONE ? "" : fault);
}

bool validation_passes(Play *play, Id button) {
    Scene *scene = play->scene;
    if (g_hash_table_size(play->error_lines) == 0)
        return true;
    g_autoptr(Indexes) order = live_order(scene);
    Id first = 0;
    for (guint i = 0; i < order->len; i++) {
        const size_t field = INDEX_AT(order, i);
        const Id id = scene_node(scene, field)->id;
        const char *fault = field_has_rules(scene, field) && target_is_live(scene, field)
                                ? field_fault(scene, field)
                                : NULL;
        if (!fault || button_among(scene, field, order) != button)
            continue;
        mark(play, id, fault);
        first = first ? first : id;
    }
    if (first)
        host_focus(play->host, first);
    return !first;
}

void validation_follow(Play *play) {
    GHashTable *faults = host_interaction(play->host)->faults;
    g_autoptr(GList) fields = faults ? g_hash_table_get_keys(faults) : NULL;
    for (const GList *field = fields; field; field = field->next)
        mark(play, GPOINTER_TO_UINT(field->data),
             field_fault(play->scene, scene_find(play->scene, GPOINTER_TO_UINT(field->data))));
}
