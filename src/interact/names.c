#include "interact/names.h"

#include "interact/placeholders.h"
#include "scene/variables/bindings.h"
#include "scene/variables/variables.h"
#include "trait/shared.h"

#include <string.h>

bool is_widget_at(const Scene *scene, size_t index) {
    return widget_of(scene_object(scene, index)).vtable != NULL;
}

GHashTable *objects_by_name(const Scene *scene, bool (*is_of_kind)(const Scene *, size_t)) {
    GHashTable *objects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = scene_count(scene); i-- > 0;) { /* so that the first of a name wins */
        const char *name = scene_node(scene, i)->name;
        if (*name && is_of_kind(scene, i))
            g_hash_table_insert(objects, g_strdup(name), GSIZE_TO_POINTER(i));
    }
    return objects;
}

size_t index_by_name(GHashTable *objects, const char *name) {
    void *index = NULL;
    return g_hash_table_lookup_extended(objects, name, NULL, &index) ? GPOINTER_TO_SIZE(index)
                                                                     : SCENE_NONE;
}

const char *name_followed_by(DynDraw object) {
    const DynWidget widget = widget_of(object);
    return widget.vtable ? widget_follows(widget) : "";
}

/* Listing names is renaming them to nothing new, so both find the same uses. */
typedef struct {
    Scene *scene;
    size_t user;
    GHashTable *renames;
    size_t renamed;  /* the one whose name it is, or SCENE_NONE for any */
    GPtrArray *used; /* in place of those two, while names are listed */
} Renaming;

/* A copy takes its name from its origin, so it is renamed with that. */
static const char *new_name(const Renaming *renaming, const char *name) {
    if (renaming->used && *name)
        g_ptr_array_add(renaming->used, g_strdup(name));
    const char *renamed = renaming->renames ? g_hash_table_lookup(renaming->renames, name) : NULL;
    if (!renamed || renaming->renamed == SCENE_NONE)
        return renamed;
    size_t meant = scene_look_up(renaming->scene, renaming->user, name);
    for (int level = 0;
         meant != SCENE_NONE && meant != renaming->renamed && level < SCENE_MAX_DEPTH; level++)
        meant = scene_find(renaming->scene, scene_node(renaming->scene, meant)->origin);
    return meant == renaming->renamed ? renamed : NULL;
}

/* For the caller to free; NULL if nothing in it is renamed. */
static char *renamed_expression(const Renaming *renaming, const Expression *expression,
                                const char *source) {
    g_autoptr(GHashTable) renames = g_hash_table_new(g_str_hash, g_str_equal);
    size_t count = 0;
    const NameUse *uses = expression ? expression_names(expression, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        const char *name = new_name(renaming, uses[i].name);
        if (name)
            g_hash_table_insert(renames, (void *)uses[i].name, (void *)name);
    }
    return g_hash_table_size(renames) > 0 ? expression_rename(expression, source, renames) : NULL;
}

static char *renamed_placeholder(void *renaming, const char *text, const Placeholder *place) {
    if (place->name) {
        const char *name = new_name(renaming, place->name);
        return name ? g_strconcat("{", name, "}", NULL) : NULL;
    }
    const size_t start = place->start + strlen(FORMULA_START);
    g_autofree char *source = g_strndup(text + start, place->end - start);
    g_autofree char *renamed = renamed_expression(renaming, place->expression, source);
    return renamed ? g_strconcat(FORMULA_START, renamed, NULL) : NULL;
}

static void rename_in_source(const Renaming *renaming, Symbol *source) {
    g_autoptr(Expression) expression =
        *source ? expression_parse(symbol_text(*source), NULL) : NULL;
    g_autofree char *renamed = renamed_expression(renaming, expression, symbol_text(*source));
    if (renamed)
        *source = symbol_intern(renamed);
}

static void rename_in_step(Renaming *renaming, Step *step) {
    const char *subject = new_name(renaming, symbol_text(step->subject));
    if (subject)
        step->subject = symbol_intern(subject);
    rename_in_source(renaming, &step->to);
    rename_in_source(renaming, &step->condition);
    if (step->value.kind != SCALAR_TEXT)
        return;
    const Spans *spans = NULL;
    g_autoptr(GArray) places = placeholders_in(step->value.text);
    g_autofree char *text =
        placeholders_replace(step->value.text, places, &spans, renamed_placeholder, renaming);
    if (strcmp(text, step->value.text) != 0)
        step->value.text = symbol_text(symbol_intern(text));
}

static void rename_in_steps(Renaming *renaming) {
    const Steps *old = scene_node(renaming->scene, renaming->user)->on_click;
    if (!old)
        return;
    Steps *steps = LIST_NEW(Steps, old->count);
    memcpy(steps->at, old->at, old->count * sizeof(Step));
    for (size_t i = 0; i < old->count; i++)
        rename_in_step(renaming, &steps->at[i]);
    if (!shared_equal(old, steps))
        scene_put(renaming->scene, renaming->user, &node_properties[NODE_ON_CLICK],
                  (Value){.steps = steps});
    shared_unref(steps);
}

static void rename_in_bindings(const Renaming *renaming) {
    Scene *scene = renaming->scene;
    const Texts *bind = shared_ref(scene_node(scene, renaming->user)->bind);
    for (size_t i = 0; i < LIST_COUNT(bind); i += 2) {
        const char *old = texts_at(bind, i + 1);
        const Property *property = scene_property(scene, renaming->user, texts_at(bind, i));
        g_autofree char *source = renamed_expression(renaming, scene_parse(scene, old), old);
        if (source && property)
            scene_bind(scene, renaming->user, property, source);
    }
    shared_unref(bind);
}

static void rename_in_object(Renaming *renaming, size_t index) {
    Scene *scene = renaming->scene;
    renaming->user = index;
    const char *followed = name_followed_by(scene_object(scene, index));
    const char *leader = *followed ? new_name(renaming, followed) : NULL;
    for (const Property *p = object_type(scene_object(scene, index))->properties; p->name; p++) {
        if (leader && p->kind == PROPERTY_TEXT && scene_get(scene, index, p).text == followed) {
            scene_put(scene, index, p, (Value){.text = leader});
        } else if (is_template(scene, index, p)) {
            g_auto(Template) template = template_of(scene, index, p);
            template_apply(&template, scene, index, renamed_placeholder, renaming);
        }
    }
    rename_in_steps(renaming);
    rename_in_bindings(renaming);
}

void uses_rename(Scene *scene, size_t first, GHashTable *renames) {
    Renaming renaming = {scene, .renames = renames, .renamed = SCENE_NONE};
    for (size_t i = first; i < scene_count(scene); i++)
        rename_in_object(&renaming, i);
}

void uses_rename_one(Scene *scene, size_t index, const char *name) {
    g_autoptr(GHashTable) renames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_insert(renames, g_strdup(scene_node(scene, index)->name), (void *)name);
    Renaming renaming = {scene, .renames = renames, .renamed = index};
    for (size_t i = 0; i < scene_count(scene); i++)
        rename_in_object(&renaming, i);
}

GPtrArray *names_used_by(Scene *scene, size_t index) {
    Renaming renaming = {scene, .used = g_ptr_array_new_with_free_func(g_free)};
    rename_in_object(&renaming, index);
    return renaming.used;
}
