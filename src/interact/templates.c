#include "interact/templates.h"

#include "scene/variables/bindings.h"
#include "scene/variables/variables.h"
#include "trait/shared.h"

#include <string.h>

/* A text or a list of texts, as its author wrote it. */
typedef struct {
    size_t index;
    const Property *property;
    Value source;
    const Spans *spans; /* of the source, if that is a label that has some */
    bool is_of_widget;  /* whose value it may be, so it matters on every screen */
} Template;

typedef struct {
    size_t follower, leader;
} Following;

/* What stands in for a name and its braces, for the caller to free; NULL leaves them. */
typedef char *(*Expand)(const Templates *templates, const char *name);

struct Templates {
    Scene *scene;
    GArray *all;
    size_t user; /* the object whose names are being looked up */
    GArray *followings;
    GHashTable *renames; /* borrowed; only while renaming */
    size_t renamed;      /* the one whose name it is, or SCENE_NONE for any */
    GPtrArray *used;     /* only while names are listed */
};

static void template_finish(void *template) {
    shared_unref(((Template *)template)->source.shared);
    shared_unref(((Template *)template)->spans);
}

static bool has_braces(const Property *property, Value value) {
    for (size_t i = 0; property->kind == PROPERTY_TEXTS && i < LIST_COUNT(value.texts); i++)
        if (strchr(texts_at(value.texts, i), '{'))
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
        if (property->kind != PROPERTY_TEXT && property->kind != PROPERTY_TEXTS)
            continue;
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
                                   shared_ref(spans_of(templates->scene, index, value)),
                                   widget.vtable != NULL};
        g_array_append_val(templates->all, template);
    }
}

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

static const char *followed_by(DynDraw object) {
    const DynWidget widget = widget_of(object);
    return widget.vtable ? widget_follows(widget) : "";
}

static Templates *find_from(Scene *scene, size_t first) {
    Templates *templates = g_new(Templates, 1);
    *templates =
        (Templates){scene, g_array_new(FALSE, FALSE, sizeof(Template)), .renamed = SCENE_NONE,
                    .followings = g_array_new(FALSE, FALSE, sizeof(Following))};
    g_array_set_clear_func(templates->all, template_finish);
    for (size_t i = scene_count(scene); i-- > first;) {
        find_in_object(templates, i);
        const char *followed = followed_by(scene_object(scene, i));
        const Following following = {i, *followed ? scene_look_up(scene, i, followed) : SCENE_NONE};
        if (following.leader != SCENE_NONE)
            g_array_append_val(templates->followings, following);
    }
    return templates;
}

Templates *templates_new(Scene *scene) {
    return find_from(scene, 0);
}

void templates_free(Templates *templates) {
    g_array_unref(templates->all);
    g_array_unref(templates->followings);
    g_free(templates);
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

/* A variable has no label, and so no secret. */
static LabelLayout layout_of(const Scene *scene, size_t index) {
    const DynLabel label = label_of(scene_object(scene, index));
    return label.vtable ? label_layout(label, &(DrawContext){.theme = scene_theme(scene)})
                        : (LabelLayout){0};
}

static char *shown_value(const Templates *templates, const char *name) {
    const size_t index = scene_look_up(templates->scene, templates->user, name);
    if (index == SCENE_NONE)
        return NULL;
    const LabelLayout layout = layout_of(templates->scene, index);
    g_autofree char *value = scalar_to_text(scene_value(templates->scene, index));
    return label_disguise(&layout, value);
}

/* Braces around anything but a widget's name stay as they are. The text is for the caller to free,
 * and `spans` are replaced by a reference to those that go with it. */
static char *filled(const Templates *templates, Expand expand, const char *source,
                    const Spans **spans) {
    Rewrite rewrite = rewrite_start(source, *spans);
    for (const char *open = strchr(source, '{'); open && rewrite.text->len < TEXT_LIMIT;
         open = strchr(open + 1, '{')) {
        const size_t length = strcspn(open + 1, "{}");
        g_autofree char *name = open[length + 1] == '}' ? g_strndup(open + 1, length) : NULL;
        g_autofree char *value = name ? expand(templates, name) : NULL;
        if (!value)
            continue;
        rewrite_keep(&rewrite, open);
        /* The value looks as the name does, whatever the braces look like. */
        rewrite_replace(&rewrite, open + 1, "", NULL);
        rewrite_replace(&rewrite, open + length + 2, value, NULL);
    }
    return rewrite_finish(&rewrite, spans);
}

/* A shared block, for the caller to release with `spans`. */
static Value filled_value(const Templates *templates, Expand expand, const Template *template,
                          const Spans **spans) {
    *spans = template->spans;
    if (template->property->kind == PROPERTY_TEXT) {
        g_autofree char *text = filled(templates, expand, template->source.text, spans);
        return (Value){.text = shared_text(text)};
    }
    const Texts *sources = template->source.texts;
    g_auto(GStrv) each = g_new0(char *, sources->count + 1);
    for (size_t i = 0; i < sources->count; i++)
        each[i] = filled(templates, expand, texts_at(sources, i), spans);
    return (Value){.texts = texts_new(each, sources->count)};
}

static void update(Templates *templates, Expand expand, const Template *template) {
    const Spans *spans = NULL;
    templates->user = template->index;
    const Value value = filled_value(templates, expand, template, &spans);
    const Value now =
        property_get(template->property, scene_object(templates->scene, template->index).data);
    if (!shared_equal(value.shared, now.shared) ||
        !shared_equal(spans, spans_of(templates->scene, template->index, now)))
        store(templates, template, value, spans);
    shared_unref(value.shared);
    shared_unref(spans);
}

/* A password is not followed, or its digits would show elsewhere. */
static void follow(Scene *scene, Following following) {
    const double value = scalar_to_number(scene_value(scene, following.leader));
    if (!layout_of(scene, following.leader).secret && !isnan(value) &&
        value != scalar_to_number(scene_value(scene, following.follower)))
        widget_set_value(widget_of(scene_edit_object(scene, following.follower)),
                         (Scalar){SCALAR_NUMBER, .number = value});
}

void templates_fill(Templates *templates) {
    for (guint i = templates->followings->len; i-- > 0;)
        follow(templates->scene, g_array_index(templates->followings, Following, i));
    size_t first = 0, end = 0;
    scene_shown_range(templates->scene, &first, &end);
    for (guint i = 0; i < templates->all->len; i++) {
        const Template *template = &g_array_index(templates->all, Template, i);
        if (template->is_of_widget || (template->index >= first && template->index < end))
            update(templates, shown_value, template);
    }
}

/* A copy takes its name from its origin, so it is renamed with that. */
static const char *new_name(const Templates *templates, const char *name) {
    const char *renamed = g_hash_table_lookup(templates->renames, name);
    if (!renamed || templates->renamed == SCENE_NONE)
        return renamed;
    size_t meant = scene_look_up(templates->scene, templates->user, name);
    for (int level = 0;
         meant != SCENE_NONE && meant != templates->renamed && level < SCENE_MAX_DEPTH; level++)
        meant = scene_find(templates->scene, scene_node(templates->scene, meant)->origin);
    return meant == templates->renamed ? renamed : NULL;
}

static char *renamed_in_braces(const Templates *templates, const char *name) {
    const char *renamed = new_name(templates, name);
    return renamed ? g_strconcat("{", renamed, "}", NULL) : NULL;
}

/* Returns whether it changed the step. */
static bool rename_in_step(const Templates *templates, Step *step) {
    const char *subject = new_name(templates, symbol_text(step->subject));
    if (subject)
        step->subject = symbol_intern(subject);
    if (step->value.kind != SCALAR_TEXT)
        return subject;
    const Spans *spans = NULL;
    g_autofree char *text = filled(templates, renamed_in_braces, step->value.text, &spans);
    const bool has_changed = subject || strcmp(text, step->value.text) != 0;
    step->value.text = symbol_text(symbol_intern(text));
    return has_changed;
}

static void rename_in_steps(const Templates *templates, size_t index) {
    const Steps *old = scene_node(templates->scene, index)->on_click;
    Steps *steps = LIST_NEW(Steps, LIST_COUNT(old));
    bool has_changed = false;
    for (size_t i = 0; i < LIST_COUNT(old); i++) {
        memcpy(&steps->at[i], &old->at[i], sizeof(Step));
        has_changed |= rename_in_step(templates, &steps->at[i]);
    }
    if (has_changed)
        property_set(&node_properties[NODE_ON_CLICK], scene_edit_node(templates->scene, index),
                     (Value){.steps = steps});
    shared_unref(steps);
}

static void rename_followed(const Templates *templates, size_t index) {
    const DynDraw object = scene_object(templates->scene, index);
    const char *followed = followed_by(object);
    const char *renamed = new_name(templates, followed);
    for (const Property *p = object_type(object)->properties; renamed && p->name; p++)
        if (p->kind == PROPERTY_TEXT && property_get(p, object.data).text == followed) {
            property_set(p, scene_edit_object(templates->scene, index).data,
                         (Value){.text = renamed});
            return;
        }
}

static char *renamed_expression(const Templates *templates, const Expression *expression,
                                const char *source) {
    g_autoptr(GHashTable) renames = g_hash_table_new(g_str_hash, g_str_equal);
    size_t count = 0;
    const NameUse *uses = expression_names(expression, &count);
    for (size_t i = 0; i < count; i++)
        if (new_name(templates, uses[i].name))
            g_hash_table_insert(renames, (void *)uses[i].name,
                                (void *)new_name(templates, uses[i].name));
    return expression_rename(expression, source, renames);
}

static void rename_in_bindings(const Templates *templates, size_t index) {
    Scene *scene = templates->scene;
    const Texts *bind = shared_ref(scene_node(scene, index)->bind);
    for (size_t i = 0; i < LIST_COUNT(bind); i += 2) {
        const Expression *expression = scene_parse(scene, texts_at(bind, i + 1));
        const Property *property = scene_property(scene, index, texts_at(bind, i));
        g_autofree char *source =
            expression ? renamed_expression(templates, expression, texts_at(bind, i + 1)) : NULL;
        if (source && property)
            scene_bind(scene, index, property, source);
    }
    shared_unref(bind);
}

static void rename_from(Scene *scene, size_t first, GHashTable *renames, size_t renamed) {
    Templates *templates = find_from(scene, first);
    templates->renames = renames;
    templates->renamed = renamed;
    for (guint i = 0; i < templates->all->len; i++)
        update(templates, renamed_in_braces, &g_array_index(templates->all, Template, i));
    for (size_t i = first; i < scene_count(scene); i++) {
        templates->user = i;
        rename_in_steps(templates, i);
        rename_followed(templates, i);
        rename_in_bindings(templates, i);
    }
    templates_free(templates);
}

void templates_rename(Scene *scene, size_t first, GHashTable *renames) {
    rename_from(scene, first, renames, SCENE_NONE);
}

void templates_rename_one(Scene *scene, size_t index, const char *name) {
    g_autoptr(GHashTable) renames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_insert(renames, g_strdup(scene_node(scene, index)->name), (void *)name);
    rename_from(scene, 0, renames, index);
}

static char *note_use(const Templates *templates, const char *name) {
    if (*name)
        g_ptr_array_add(templates->used, g_strdup(name));
    return NULL;
}

GPtrArray *templates_names_used(Scene *scene, size_t index) {
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Template));
    g_array_set_clear_func(all, template_finish);
    Templates templates = {scene, all, .used = g_ptr_array_new_with_free_func(g_free)};
    find_in_object(&templates, index);
    for (guint i = 0; i < all->len; i++) {
        const Spans *spans = NULL;
        shared_unref(
            filled_value(&templates, note_use, &g_array_index(all, Template, i), &spans).shared);
        shared_unref(spans);
    }
    const Texts *bind = scene_node(scene, index)->bind;
    for (size_t i = 1; i < LIST_COUNT(bind); i += 2) {
        const Expression *expression = scene_parse(scene, texts_at(bind, i));
        size_t count = 0;
        const NameUse *uses = expression ? expression_names(expression, &count) : NULL;
        for (size_t use = 0; use < count; use++)
            note_use(&templates, uses[use].name);
    }
    const Steps *steps = scene_node(scene, index)->on_click;
    for (size_t i = 0; i < LIST_COUNT(steps); i++) {
        const Spans *spans = NULL;
        note_use(&templates, symbol_text(steps->at[i].subject));
        if (steps->at[i].value.kind == SCALAR_TEXT)
            g_free(filled(&templates, note_use, steps->at[i].value.text, &spans));
    }
    note_use(&templates, followed_by(scene_object(scene, index)));
    return templates.used;
}
