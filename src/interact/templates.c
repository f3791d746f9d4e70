#include "interact/templates.h"

#include "trait/shared.h"

#include <string.h>

/* A text or a list of texts, as its author wrote it. */
typedef struct {
    size_t index;
    const Property *property;
    Value source;
} Template;

struct Templates {
    Scene *scene;
    GArray *all;
    GHashTable *widgets; /* name to index */
};

static void template_finish(void *template) {
    shared_unref(((Template *)template)->source.shared);
}

static bool has_braces(const Property *property, Value value) {
    for (size_t i = 0; property->kind == PROPERTY_TEXTS && i < LIST_COUNT(value.texts); i++)
        if (strchr(symbol_text(value.texts->at[i]), '{'))
            return true;
    return property->kind == PROPERTY_TEXT && strchr(value.text, '{');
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
        if (held.kind != SCALAR_TEXT || held.text != value.text)
            g_array_append_vals(templates->all,
                                &(Template){index, property, {.shared = shared_ref(value.shared)}},
                                1);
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
        property_set(template->property, scene_edit_object(templates->scene, index).data,
                     template->source);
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

/* Braces around anything but a widget's name stay as they are. */
static char *filled(const Templates *templates, const char *source) {
    GString *text = g_string_new(NULL);
    while (*source && text->len < TEXT_LIMIT) {
        const size_t length = *source == '{' ? strcspn(source + 1, "{}") : 0;
        g_autofree char *name =
            length > 0 && source[length + 1] == '}' ? g_strndup(source + 1, length) : NULL;
        const DynWidget widget = name ? templates_widget(templates, name) : (DynWidget){0};
        g_autofree char *value =
            widget.vtable ? shown_value(widget, scene_theme(templates->scene)) : NULL;
        const char *next = value ? source + length + 2 : g_utf8_next_char(source);
        g_string_append_len(text, value ? value : source, value ? -1 : next - source);
        source = next;
    }
    return g_string_free(text, FALSE);
}

/* A shared block, for the caller to release. */
static Value filled_value(const Templates *templates, const Template *template) {
    if (template->property->kind == PROPERTY_TEXT) {
        g_autofree char *text = filled(templates, template->source.text);
        return (Value){.text = shared_text(text)};
    }
    Texts *texts = LIST_NEW(Texts, template->source.texts->count);
    for (size_t i = 0; i < texts->count; i++) {
        g_autofree char *text = filled(templates, symbol_text(template->source.texts->at[i]));
        texts->at[i] = symbol_intern(text);
    }
    return (Value){.texts = texts};
}

void templates_fill(Templates *templates) {
    for (guint i = 0; i < templates->all->len; i++) {
        const Template *template = &g_array_index(templates->all, Template, i);
        const Value value = filled_value(templates, template);
        const Value now =
            property_get(template->property, scene_object(templates->scene, template->index).data);
        if (!shared_equal(value.shared, now.shared))
            property_set(template->property,
                         scene_edit_object(templates->scene, template->index).data, value);
        shared_unref(value.shared);
    }
}
