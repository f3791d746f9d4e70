#include "interact/templates.h"

#include "trait/shared.h"

#include <string.h>

/* A text or a list of texts, as its author wrote it. */
typedef struct {
    size_t index;
    const Property *property;
    Value source;
    const Spans *spans; /* of the source, if that is a label that has some */
} Template;

struct Templates {
    Scene *scene;
    GArray *all;
    GHashTable *widgets; /* name to index */
};

static void template_finish(void *template) {
    shared_unref(((Template *)template)->source.shared);
    shared_unref(((Template *)template)->spans);
}

static bool has_braces(const Property *property, Value value) {
    for (size_t i = 0; property->kind == PROPERTY_TEXTS && i < LIST_COUNT(value.texts); i++)
        if (strchr(symbol_text(value.texts->at[i]), '{'))
            return true;
    return property->kind == PROPERTY_TEXT && strchr(value.text, '{');
}

static const Spans *spans_of(const Scene *scene, size_t index, Value value) {
    const DynLabel label = label_of(scene_object(scene, index));
    if (!label_takes_spans(label))
        return NULL;
    const DrawContext context = scene_context(scene, index);
    const LabelLayout layout = label_layout(label, &context);
    return layout.text == value.text ? layout.style.spans : NULL;
}

static void store(Templates *templates, const Template *template, Value value, const Spans *spans) {
    const DynDraw object = scene_edit_object(templates->scene, template->index);
    if (template->spans)
        label_set_rich_text(label_of(object), value.text, spans);
    else
        property_set(template->property, object.data, value);
}

static void find_in_object(Templates *templates, size_t index) {
    const DynDraw object = scene_object(templates->scene, index);
    for (const Property *property = object_type(object)->properties; property->name; property++) {
        const Value value = property_get(property, object.data);
        if (!has_braces(property, value))
            continue;
        /* What is typed into a text box is the user's, braces and all. */
        const DynWidget widget = widget_of(object);
        const Scalar held = widget.vtable ? widget_value(widget) : (Scalar){0};
        if (held.kind == SCALAR_TEXT && held.text == value.text)
            continue;
        const Template template = {index,
                                   property,
                                   {.shared = shared_ref(value.shared)},
                                   shared_ref(spans_of(templates->scene, index, value))};
        g_array_append_val(templates->all, template);
    }
}

Templates *templates_new(Scene *scene) {
    Templates *templates = g_new(Templates, 1);
    *templates = (Templates){scene, g_array_new(FALSE, FALSE, sizeof(Template)),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_array_set_clear_func(templates->all, template_finish);
    for (size_t i = scene_count(scene); i-- > 0;) { /* so that the first of a name wins */
        const char *name = scene_node(scene, i)->name;
        if (*name && widget_of(scene_object(scene, i)).vtable)
            g_hash_table_insert(templates->widgets, g_strdup(name), GSIZE_TO_POINTER(i));
        find_in_object(templates, i);
    }
    return templates;
}

void templates_free(Templates *templates) {
    g_array_unref(templates->all);
    g_hash_table_unref(templates->widgets);
    g_free(templates);
}

DynWidget templates_widget(const Templates *templates, const char *name) {
    void *index = NULL;
    if (!g_hash_table_lookup_extended(templates->widgets, name, NULL, &index))
        return (DynWidget){0};
    return widget_of(scene_object(templates->scene, GPOINTER_TO_SIZE(index)));
}

void templates_set_label(Templates *templates, size_t index, const char *text) {
    for (guint i = templates->all->len; i-- > 0;) {
        const Template *template = &g_array_index(templates->all, Template, i);
        if (template->index != index)
            continue;
        store(templates, template, template->source, template->spans);
        g_array_remove_index_fast(templates->all, i);
    }
    label_set_text(label_of(scene_edit_object(templates->scene, index)), text);
    find_in_object(templates, index);
}

static char *shown_value(DynWidget widget, const Theme *theme) {
    const LabelLayout layout =
        label_layout(widget_as_label(widget), &(DrawContext){.theme = theme});
    g_autofree char *value = scalar_to_text(widget_value(widget));
    return label_disguise(&layout, value);
}

/* Braces around anything but a widget's name stay as they are. The text is for the caller to free,
 * and `spans` are replaced by a reference to those that go with it. */
static char *filled(const Templates *templates, const char *source, const Spans **spans) {
    Rewrite rewrite = rewrite_start(source, *spans);
    for (const char *open = strchr(source, '{'); open && rewrite.text->len < TEXT_LIMIT;
         open = strchr(open + 1, '{')) {
        const size_t length = strcspn(open + 1, "{}");
        g_autofree char *name = open[length + 1] == '}' ? g_strndup(open + 1, length) : NULL;
        const DynWidget widget = name ? templates_widget(templates, name) : (DynWidget){0};
        if (!widget.vtable)
            continue;
        g_autofree char *value = shown_value(widget, scene_theme(templates->scene));
        rewrite_keep(&rewrite, open);
        /* The value looks as the name does, whatever the braces look like. */
        rewrite_replace(&rewrite, open + 1, "", NULL);
        rewrite_replace(&rewrite, open + length + 2, value, NULL);
    }
    return rewrite_finish(&rewrite, spans);
}

/* A shared block, for the caller to release with `spans`. */
static Value filled_value(const Templates *templates, const Template *template,
                          const Spans **spans) {
    *spans = template->spans;
    if (template->property->kind == PROPERTY_TEXT) {
        g_autofree char *text = filled(templates, template->source.text, spans);
        return (Value){.text = shared_text(text)};
    }
    Texts *texts = LIST_NEW(Texts, template->source.texts->count);
    for (size_t i = 0; i < texts->count; i++) {
        g_autofree char *text =
            filled(templates, symbol_text(template->source.texts->at[i]), spans);
        texts->at[i] = symbol_intern(text);
    }
    return (Value){.texts = texts};
}

void templates_fill(Templates *templates) {
    for (guint i = 0; i < templates->all->len; i++) {
        const Template *template = &g_array_index(templates->all, Template, i);
        const Spans *spans = NULL;
        const Value value = filled_value(templates, template, &spans);
        const Value now =
            property_get(template->property, scene_object(templates->scene, template->index).data);
        if (!shared_equal(value.shared, now.shared) ||
            !shared_equal(spans, spans_of(templates->scene, template->index, now)))
            store(templates, template, value, spans);
        shared_unref(value.shared);
        shared_unref(spans);
    }
}
