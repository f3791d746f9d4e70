#include "scene/variables/bindings.h"

#include "object/widget.h"
#include "scene/affine.h"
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
    return relations_parse(scene, source);
}

typedef struct {
    Scene *scene;
    size_t user;
    ColorName accent;
} Reader;

static bool holds_secret(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    const DrawContext context = scene_context(scene, index);
    return widget_of(object).vtable && label_layout(label_of(object), &context).secret;
}

/* A password reads as empty, or a bound text would save it. */
static Scalar read_name(void *context, const char *name) {
    Reader *reader = context;
    const size_t index = scene_look_up(reader->scene, reader->user, name);
    if (index != SCENE_NONE)
        return holds_secret(reader->scene, index) ? (Scalar){SCALAR_TEXT, .text = ""}
                                                  : scene_value(reader->scene, index);
    if (strcmp(name, ACCENT_NAME) != 0)
        return (Scalar){0};
    reader->accent = color_name(scene_accent(reader->scene));
    return (Scalar){SCALAR_TEXT, .text = reader->accent.text};
}

Evaluation scene_evaluate(Scene *scene, size_t user, const Expression *expression) {
    return expression_evaluate(expression, read_name, &(Reader){scene, .user = user});
}

/* Returns whether the property can take the result. A text or a literal is the caller's to unref.
 */
static bool convert(Scalar result, const Property *property, Value *value) {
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
    if (!convert(result.value, property, &value))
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
