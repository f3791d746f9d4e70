#include "interact/placeholders.h"

#include "object/widget.h"
#include "scene/variables/bindings.h"
#include "scene/variables/variables.h"
#include "trait/shared.h"

#include <string.h>

static void placeholder_finish(void *self) {
    Placeholder *place = self;
    g_free(place->name);
    g_clear_pointer(&place->expression, expression_free);
}

GArray *placeholders_in(const char *text) {
    GArray *places = g_array_new(FALSE, FALSE, sizeof(Placeholder));
    g_array_set_clear_func(places, placeholder_finish);
    for (const char *open = strchr(text, '{'), *end = NULL; open; open = strchr(end, '{')) {
        Placeholder place = {.start = (size_t)(open - text)};
        if (open[1] == FORMULA_START[1])
            place.expression = expression_parse_to_brace(open + strlen(FORMULA_START), &end, NULL);
        if (!place.expression) {
            end = open + 1 + strcspn(open + 1, "{}");
            if (*end != '}')
                continue;
            place.name = g_strndup(open + 1, (size_t)(end++ - open - 1));
        }
        place.end = (size_t)(end - text);
        g_array_append_val(places, place);
    }
    return places;
}

void placeholders_list_names(const GArray *places, GPtrArray *names) {
    for (guint i = 0; i < places->len; i++) {
        const Placeholder *place = PLACEHOLDER_AT(places, i);
        size_t count = 0;
        const NameUse *uses =
            place->expression ? expression_names(place->expression, &count) : NULL;
        for (size_t use = 0; use < count; use++)
            g_ptr_array_add(names, (void *)uses[use].name);
        if (place->name && *place->name)
            g_ptr_array_add(names, place->name);
    }
}

char *placeholder_value(Scene *scene, size_t user, const Placeholder *place) {
    if (place->expression) {
        g_auto(Evaluation) result = scene_evaluate(scene, user, place->expression);
        return scalar_to_text(result.value);
    }
    const size_t index = scene_look_up(scene, user, place->name);
    if (index == SCENE_NONE)
        return NULL;
    g_autofree char *value = scalar_to_text(scene_value(scene, index));
    return label_disguise(&(LabelLayout){.secret = scene_holds_secret(scene, index)}, value);
}

char *placeholders_replace(const char *text, const GArray *places, const Spans **spans,
                           Replacer *replace, void *context) {
    Rewrite rewrite = rewrite_start(text, *spans);
    for (guint i = 0; replace && i < places->len && rewrite.text->len < TEXT_LIMIT; i++) {
        const Placeholder *place = PLACEHOLDER_AT(places, i);
        g_autofree char *value = replace(context, text, place);
        if (!value)
            continue;
        rewrite_keep(&rewrite, text + place->start);
        /* The value looks as the name does, whatever the braces look like. */
        rewrite_replace(&rewrite, text + place->start + 1, "", NULL);
        rewrite_replace(&rewrite, text + place->end, value, NULL);
    }
    return rewrite_finish(&rewrite, spans);
}

static size_t text_count(const Property *property, Value value) {
    return property->kind == PROPERTY_TEXTS ? LIST_COUNT(value.texts)
                                            : property->kind == PROPERTY_TEXT;
}

static const char *text_at(const Property *property, Value value, size_t i) {
    return property->kind == PROPERTY_TEXT ? value.text : texts_at(value.texts, i);
}

bool is_template(const Scene *scene, size_t index, const Property *property) {
    if (property->kind != PROPERTY_TEXT && property->kind != PROPERTY_TEXTS)
        return false;
    const Value value = scene_get(scene, index, property);
    bool has_braces = false;
    for (size_t i = 0; i < text_count(property, value) && !has_braces; i++)
        has_braces = strchr(text_at(property, value, i), '{');
    if (!has_braces || pairs_get(scene_node(scene, index)->bind, property->name))
        return false;
    const Scalar held = scene_value(scene, index);
    return held.kind != SCALAR_TEXT || held.text != value.text;
}

static const Spans *spans_of(const Scene *scene, size_t index, Value value) {
    const DynLabel label = label_of(scene_object(scene, index));
    if (!label_takes_spans(label))
        return NULL;
    const DrawContext context = scene_context(scene, index);
    const LabelLayout layout = label_layout(label, &context);
    return layout.text == value.text ? layout.style.spans : NULL;
}

static void free_places(void *places) {
    g_array_unref(places);
}

Template template_of(const Scene *scene, size_t index, const Property *property) {
    const Value value = scene_get(scene, index, property);
    const Template template = {property,
                               {.shared = shared_ref(value.shared)},
                               shared_ref(spans_of(scene, index, value)),
                               g_ptr_array_new_with_free_func(free_places)};
    for (size_t i = 0; i < text_count(property, value); i++)
        g_ptr_array_add(template.places, placeholders_in(text_at(property, value, i)));
    return template;
}

void template_finish(Template *template) {
    shared_unref(template->value.shared);
    shared_unref(template->spans);
    g_clear_pointer(&template->places, g_ptr_array_unref);
    *template = (Template){0};
}

void template_apply(const Template *template, Scene *scene, size_t index, Replacer *replace,
                    void *context) {
    const Property *property = template->property;
    const guint count = template->places->len;
    const Spans *spans = template->spans;
    g_auto(GStrv) each = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++)
        each[i] = placeholders_replace(text_at(property, template->value, i),
                                       template->places->pdata[i], &spans, replace, context);
    const Value value = property->kind == PROPERTY_TEXT ? (Value){.text = shared_text(*each)}
                                                        : (Value){.texts = texts_new(each, count)};
    const Value now = scene_get(scene, index, property);
    if (!shared_equal(value.shared, now.shared) ||
        !shared_equal(spans, spans_of(scene, index, now))) {
        const DynDraw object = scene_edit_object(scene, index);
        if (template->spans)
            label_set_rich_text(label_of(object), value.text, spans);
        else
            property_set(property, object.data, value);
    }
    shared_unref(value.shared);
    shared_unref(spans);
}
