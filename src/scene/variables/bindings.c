#include "scene/variables/bindings.h"

#include "object/widget.h"
#include "scene/affine.h"
#include "scene/resolve.h"
#include "scene/resolve/steps.h"
#include "scene/storage.h"
#include "scene/variables/accent.h"
#include "scene/variables/variables.h"
#include "trait/shared.h"

#include <string.h>

bool property_can_be_bound(const Property *property) {
    if (property->is_set_on_canvas || property == &node_properties[NODE_NAME] ||
        property == &node_properties[NODE_X] || property == &node_properties[NODE_Y] ||
        property->purpose == PURPOSE_DEFINITION_NAME)
        return false;
    return property_kinds[property->kind].has_default || property->kind == PROPERTY_LITERAL;
}

void scene_bind(Scene *scene, size_t index, const Property *property, const char *source) {
    const Texts *old = scene_node(scene, index)->bind;
    if (g_strcmp0(pairs_get(old, property->name), source) == 0)
        return;
    if (!scene->relations)
        scene->relations = relations_new();
    const Texts *bind = pairs_with(old, property->name, source);
    scene_put(scene, index, &node_properties[NODE_BIND], (Value){.texts = bind});
    shared_unref(bind);
}

const Expression *scene_parse(const Scene *scene, const char *source) {
    if (!scene->relations) /* which is only a cache */
        ((Scene *)scene)->relations = relations_new();
    return relations_parse(scene, source);
}

typedef struct {
    Scene *scene;
    size_t user;
    ColorName accent;
    char *dots;
} Reader;

/* A password can be tested in Play, but shows only as dots. In Edit it is empty, as when it is
 * saved. */
static Scalar read_name(void *context, const char *name, bool is_tested) {
    Reader *reader = context;
    const size_t index = scene_look_up(reader->scene, reader->user, name);
    const bool is_playing = reader->scene->holds & HOLD_INSTANCES;
    if (index != SCENE_NONE &&
        ((is_playing && is_tested) || !scene_holds_secret(reader->scene, index)))
        return scene_value(reader->scene, index);
    if (index != SCENE_NONE) {
        g_free(reader->dots);
        reader->dots = label_disguise(&(LabelLayout){.secret = true},
                                      is_playing ? scene_value(reader->scene, index).text : "");
        return (Scalar){SCALAR_TEXT, .text = reader->dots};
    }
    if (strcmp(name, ACCENT_NAME) != 0)
        return (Scalar){0};
    reader->accent = color_name(scene_accent(reader->scene));
    return (Scalar){SCALAR_TEXT, .text = reader->accent.text};
}

Evaluation scene_evaluate(Scene *scene, size_t user, const Expression *expression) {
    Reader reader = {scene, .user = user};
    const Evaluation result = expression_evaluate(expression, read_name, &reader);
    g_free(reader.dots);
    return result;
}

bool scalar_to_value(Scalar result, const Property *property, Value *value) {
    const double number = scalar_to_number(result);
    g_autofree char *text = property->kind == PROPERTY_TEXT ? scalar_to_text(result) : NULL;
    switch (result.kind == SCALAR_NONE ? PROPERTY_STEPS : property->kind) {
    case PROPERTY_FLAG:
        value->flag = scalar_to_flag(result);
        return true;
    case PROPERTY_NUMBER:
        value->number = round(1000 * clamp(number, property->min, property->max)) / 1000;
        return !isnan(number);
    case PROPERTY_INDEX:
        value->index = isnan(number) ? 0 : (int)round(clamp(number, property->min, property->max));
        return !isnan(number);
    case PROPERTY_CHOICE:
        value->index =
            result.kind == SCALAR_TEXT ? choice_find(property->choices, result.text) : -1;
        return value->index >= 0;
    case PROPERTY_COLOR:
        return scalar_to_color(result, &value->color);
    case PROPERTY_TEXT:
        value->text = shared_text(text);
        return true;
    case PROPERTY_LITERAL:
        value->literal = literal_new(result);
        return true;
    default:
        return false;
    }
}

/* Returns whether the property differs from the result of its binding, and sets it if `mends`. */
static bool check(Scene *scene, size_t index, const Property *property, const char *source,
                  bool mends) {
    const Expression *expression = relations_parse(scene, source);
    if (!expression || !property || !property_can_be_bound(property))
        return false;
    g_auto(Evaluation) result = scene_evaluate(scene, index, expression);
    Value value = {.shared = NULL};
    if (!scalar_to_value(result.value, property, &value))
        return false;
    const bool differs = !property_values_equal(property, value, scene_get(scene, index, property));
    if (differs && mends)
        scene_put(scene, index, property, value);
    if (property_is_shared(property))
        shared_unref(value.shared);
    return differs;
}

void bindings_yield(Scene *scene, size_t index) {
    const Texts *before = scene_node_before(scene, index)->bind;
    for (size_t i = 0; i < LIST_COUNT(before); i += 2) {
        const Property *property = scene_property(scene, index, texts_at(before, i));
        const char *source = pairs_get(scene_node(scene, index)->bind, texts_at(before, i));
        if (property && g_strcmp0(source, texts_at(before, i + 1)) == 0 &&
            scene_has_changed(scene, index, property) &&
            check(scene, index, property, source, false))
            scene_bind(scene, index, property, NULL);
    }
}

static void evaluate_all(Scene *scene, size_t index) {
    const Texts *bind = scene_node(scene, index)->bind;
    for (size_t i = 0; i < LIST_COUNT(bind); i += 2)
        check(scene, index, scene_property(scene, index, texts_at(bind, i)), texts_at(bind, i + 1),
              true);
}

void bindings_follow(Scene *scene, const Indexes *changed) {
    g_autoptr(Indexes) due = indexes_new();
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < changed->len; i++) {
        const size_t index = INDEX_AT(changed, i);
        const Node *node = scene_node(scene, index), *before = scene_node_before(scene, index);
        const bool is_new = is_invalidated(scene, index), is_renamed = node->name != before->name;
        if (node->bind && (is_new || node->bind != before->bind))
            g_array_append_val(due, index);
        if ((is_new || is_renamed || node->bind != before->bind) && scene_has_value(scene, index))
            scene->may_have_cycle = true;
        if (!(is_new || is_renamed || scene_holds_clone(scene, index)) ||
            !scene_has_value(scene, index))
            continue;
        if (*node->name && g_hash_table_add(names, (void *)node->name))
            relations_list_users(scene, node->name, due);
        if (is_renamed)
            relations_list_users(scene, before->name, due);
    }
    indexes_make_set(due);
    for (guint i = 0; i < due->len; i++)
        evaluate_all(scene, INDEX_AT(due, i));
}

const char *scene_value_binding(const Scene *scene, size_t index) {
    const Texts *bind = scene_node(scene, index)->bind;
    const Property *value =
        bind ? property_find_purpose(object_type(scene_object(scene, index))->properties,
                                     PURPOSE_VALUE)
             : NULL;
    return value ? pairs_get(bind, value->name) : NULL;
}

/* How many formulas the object's value passes through at most. `lengths` has one more than that for
 * each object that is done, and -1 for each on the way here. */
static int chain_length(Scene *scene, size_t index, GHashTable *lengths, int depth) {
    const char *source = index == SCENE_NONE ? NULL : scene_value_binding(scene, index);
    const Expression *expression = source ? relations_parse(scene, source) : NULL;
    const int known = GPOINTER_TO_INT(g_hash_table_lookup(lengths, GSIZE_TO_POINTER(index)));
    if (!expression || known != 0 || depth > CHAIN_LIMIT)
        return !expression ? 0 : known > 0 ? known - 1 : CHAIN_LIMIT + 1;
    g_hash_table_insert(lengths, GSIZE_TO_POINTER(index), GINT_TO_POINTER(-1));
    size_t count = 0;
    const NameUse *uses = expression_names(expression, &count);
    int length = 1;
    for (size_t i = 0; i < count && length <= CHAIN_LIMIT; i++) {
        const int below =
            chain_length(scene, scene_look_up(scene, index, uses[i].name), lengths, depth + 1);
        length = MAX(length, below + 1);
    }
    g_hash_table_insert(lengths, GSIZE_TO_POINTER(index), GINT_TO_POINTER(length + 1));
    return length;
}

const char *bindings_fault(Scene *scene) {
    if (!scene->may_have_cycle)
        return NULL;
    scene->may_have_cycle = false;
    g_autoptr(GHashTable) lengths = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < scene_count(scene); i++) {
        if (chain_length(scene, i, lengths, 0) <= CHAIN_LIMIT)
            continue;
        const Node *node = scene_node(scene, i);
        g_autofree char *fault = g_strdup_printf(
            "the formula for \"%s\" goes round in a cycle, or through over %d others",
            *node->name ? node->name : symbol_text(node->id), CHAIN_LIMIT);
        return symbol_text(symbol_intern(fault));
    }
    return NULL;
}
