#include "formats/html/formulas.h"

#include "object/expression/operations.h"
#include "object/json_writer.h"
#include "object/widget.h"
#include "scene/variables/accent.h"
#include "scene/variables/bindings.h"
#include "scene/variables/variables.h"
#include "trait/shared.h"

#include <string.h>

typedef struct {
    const Plan *plan;
    size_t user;
} User;

void json_put_id(GString *json, const char *key, const Plan *plan, size_t index) {
    json_put_string(json, key, symbol_text(scene_node(plan->scene, index)->id));
}

char *password_digest(const Plan *plan, size_t box, Scalar value) {
    g_autofree char *text = scalar_to_text(value);
    g_autofree char *salted =
        g_strconcat(symbol_text(scene_node(plan->scene, box)->id), "\n", text, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, salted, -1);
}

static void put_name(void *context, GString *json, const char *name, bool is_tested) {
    const User *user = context;
    Scene *scene = user->plan->scene;
    const size_t index = scene_look_up(scene, user->user, name);
    if (index != SCENE_NONE)
        json_put_id(json, "part", user->plan, index);
    else if (g_strcmp0(name, ACCENT_NAME) == 0)
        json_put_string(json, "value", color_name(scene_accent(scene)).text);
    if (index != SCENE_NONE && !is_tested && scene_holds_secret(scene, index))
        json_put_flag(json, "dots", true);
}

static char *digest_if_secret(void *context, const char *name, Scalar literal) {
    const User *user = context;
    const size_t index = scene_look_up(user->plan->scene, user->user, name);
    return index != SCENE_NONE && scene_holds_secret(user->plan->scene, index)
               ? password_digest(user->plan, index, literal)
               : NULL;
}

void json_put_tree(GString *json, const char *key, const Plan *plan, size_t user,
                   const Expression *expression) {
    if (expression)
        expression_put_json(json, key, expression,
                            &(NameWriter){put_name, digest_if_secret, &(User){plan, user}});
    else
        json_put_raw(json, key, "{}");
}

static void put_literal(GString *json, GString *filled, const char *text, size_t start,
                        size_t end) {
    if (start >= end)
        return;
    g_autofree char *part = g_strndup(text + start, end - start);
    json_put_string(json, NULL, part);
    g_string_append(filled, part);
}

char *json_put_pieces(GString *json, const char *key, const Plan *plan, size_t user,
                      const char *text, const GArray *places, size_t start, size_t end) {
    GString *filled = g_string_new(NULL);
    json_put_raw(json, key, "[");
    size_t done = start;
    for (guint i = 0; i < places->len && PLACEHOLDER_AT(places, i)->start < end; i++) {
        const Placeholder *place = PLACEHOLDER_AT(places, i);
        g_autofree char *value =
            place->end > start ? placeholder_value(plan->scene, user, place) : NULL;
        if (!value)
            continue;
        put_literal(json, filled, text, done, place->start);
        done = place->end;
        if (place->start + 1 < start || place->start + 1 >= end)
            continue;
        const size_t named =
            place->name ? scene_look_up(plan->scene, user, place->name) : SCENE_NONE;
        if (named == SCENE_NONE || !scene_holds_secret(plan->scene, named))
            g_string_append(filled, value);
        if (place->expression) {
            json_put_tree(json, NULL, plan, user, place->expression);
        } else {
            json_put_raw(json, NULL, "{");
            put_name(&(User){plan, user}, json, place->name, false);
            json_close(json, '}');
        }
    }
    put_literal(json, filled, text, done, end);
    json_close(json, ']');
    return g_string_free(filled, FALSE);
}

char *json_put_template(GString *json, const char *key, const Plan *plan, size_t user,
                        const char *text) {
    g_autoptr(GString) unwanted = json ? NULL : g_string_new(NULL);
    g_autoptr(GArray) places = placeholders_in(text);
    return json_put_pieces(json ? json : unwanted, key, plan, user, text, places, 0, strlen(text));
}

/* What the script itself sets for a binding of the property; NULL if that takes another look. */
static const char *effect_of(const Plan *plan, size_t index, const Property *property) {
    static const int styled[] = {NODE_HIDDEN, NODE_OPACITY, NODE_ANGLE, NODE_W, NODE_H};
    for (size_t i = 0; i < G_N_ELEMENTS(styled); i++)
        if (property == &node_properties[styled[i]])
            return property->name;
    if (property->purpose == PURPOSE_VALUE)
        return property->kind == PROPERTY_INDEX ? "selected" : "value";
    return property == plan_label_property(plan, index) ? "words" : NULL;
}

static void add_outcome(Variation *variation, Scalar scalar) {
    const Property *property = variation->property;
    Value value = {.shared = NULL}, known = {.shared = NULL};
    if (variation->outcomes->len >= MOST_LOOKS || !scalar_to_value(scalar, property, &value))
        return;
    bool is_new = true;
    for (guint i = 0; i < variation->outcomes->len && is_new; i++) {
        scalar_to_value(g_array_index(variation->outcomes, Evaluation, i).value, property, &known);
        is_new = !property_values_equal(property, value, known);
        if (property_is_shared(property))
            shared_unref(known.shared);
    }
    if (property_is_shared(property))
        shared_unref(value.shared);
    if (is_new)
        g_array_append_vals(variation->outcomes, (Evaluation[]){evaluation_of(scalar)}, 1);
}

static void add_outcomes_of(Variation *variation, const Plan *plan, size_t user,
                            const Expression *expression, GHashTable *met);

/* What a variable or a widget holds, and all that it is seen to be able to hold. */
static void add_values_of(Variation *variation, const Plan *plan, size_t index, GHashTable *met) {
    enum { SAMPLES = 10 };
    Scene *scene = plan->scene;
    const DynWidget widget = widget_of(scene_object(scene, index));
    const Texts *options = widget.vtable ? widget_options(widget) : NULL;
    const WidgetRange range = widget.vtable ? widget_range(widget) : (WidgetRange){0};
    const char *source = scene_value_binding(scene, index);
    if (scene_holds_secret(scene, index))
        return;
    add_outcome(variation, scene_value(scene, index));
    for (size_t i = 0; i < LIST_COUNT(options); i++)
        add_outcome(variation, (Scalar){SCALAR_TEXT, .text = texts_at(options, i)});
    for (int i = 0; range.min != range.max && i <= SAMPLES; i++)
        add_outcome(
            variation,
            (Scalar){SCALAR_NUMBER, .number = range.min + (range.max - range.min) * i / SAMPLES});
    add_outcomes_of(variation, plan, index, source ? scene_parse(scene, source) : NULL, met);
    const GArray *setters = g_hash_table_lookup(plan->setters, GSIZE_TO_POINTER(index));
    for (guint i = 0; setters && i < setters->len; i++) {
        const Setter *setter = &g_array_index(setters, Setter, i);
        add_outcome(variation, setter->step->value);
        add_outcomes_of(variation, plan, setter->owner,
                        setter->step->to ? scene_parse(scene, symbol_text(setter->step->to)) : NULL,
                        met);
    }
}

static void add_outcomes_of(Variation *variation, const Plan *plan, size_t user,
                            const Expression *expression, GHashTable *met) {
    if (!expression || variation->outcomes->len >= MOST_LOOKS)
        return;
    g_auto(Evaluation) now = scene_evaluate(plan->scene, user, expression);
    add_outcome(variation, now.value);
    g_autoptr(GArray) results = expression_results(expression);
    for (guint i = 0; i < results->len; i++) {
        const Ingredient *result = &g_array_index(results, Ingredient, i);
        const size_t index =
            result->name ? scene_look_up(plan->scene, user, result->name) : SCENE_NONE;
        add_outcome(variation, result->literal);
        if (index != SCENE_NONE && g_hash_table_size(met) < CHAIN_LIMIT &&
            g_hash_table_add(met, GSIZE_TO_POINTER(index)))
            add_values_of(variation, plan, index, met);
    }
}

static void variation_finish(void *self) {
    g_array_unref(((Variation *)self)->outcomes);
}

static void finish_outcome(void *self) {
    evaluation_finish(self);
}

GArray *variations_of(const Plan *plan, size_t index) {
    GArray *variations = g_array_new(FALSE, FALSE, sizeof(Variation));
    g_array_set_clear_func(variations, variation_finish);
    const Texts *bind = plan->fates[index].is_present ? scene_node(plan->scene, index)->bind : NULL;
    for (size_t i = 0, looks = 1; i < LIST_COUNT(bind); i += 2) {
        const Property *property = scene_property(plan->scene, index, texts_at(bind, i));
        const Expression *expression = plan_binding(plan, index, property);
        if (!expression || effect_of(plan, index, property))
            continue;
        Variation variation = {property, g_array_new(FALSE, FALSE, sizeof(Evaluation))};
        g_array_set_clear_func(variation.outcomes, finish_outcome);
        g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
        add_outcomes_of(&variation, plan, index, expression, met);
        for (int is_on = 0; property->kind == PROPERTY_FLAG && is_on <= 1; is_on++)
            add_outcome(&variation, (Scalar){SCALAR_FLAG, .flag = is_on});
        g_array_set_size(variation.outcomes, MIN(variation.outcomes->len, MOST_LOOKS / looks));
        looks *= MAX(variation.outcomes->len, 1);
        g_array_append_val(variations, variation);
        if (variation.outcomes->len < 2)
            g_array_set_size(variations, variations->len - 1);
    }
    return variations;
}

static void put_outcomes(GString *json, const Variation *variation) {
    json_put_string(json, "kind", property_kind_name(variation->property->kind));
    json_put_raw(json, "outcomes", "[");
    for (guint i = 0; i < variation->outcomes->len; i++)
        json_put_scalar(json, NULL, g_array_index(variation->outcomes, Evaluation, i).value);
    json_close(json, ']');
}

void json_put_bindings(GString *json, const Plan *plan, size_t index) {
    const Texts *bind = scene_node(plan->scene, index)->bind;
    if (!bind)
        return;
    g_autoptr(GArray) variations = variations_of(plan, index);
    json_put_raw(json, "binds", "[");
    for (size_t i = 0, next = 0; i < bind->count; i += 2) {
        const Property *property = scene_property(plan->scene, index, texts_at(bind, i));
        const Expression *expression = plan_binding(plan, index, property);
        const Variation *variation =
            next < variations->len ? &g_array_index(variations, Variation, next) : NULL;
        const bool varies = variation && variation->property == property;
        if (!expression || !(varies || effect_of(plan, index, property)) ||
            !(plan->fates[index].is_present || property->purpose == PURPOSE_VALUE))
            continue;
        json_put_raw(json, NULL, "{");
        json_put_string(json, "sets", varies ? "look" : effect_of(plan, index, property));
        json_put_tree(json, "to", plan, index, expression);
        if (varies)
            put_outcomes(json, variation);
        next += varies;
        json_close(json, '}');
    }
    json_close(json, ']');
}
