#include "editor/edits/style.h"

#include "editor/edits/prevailing.h"
#include "editor/images/markup.h"
#include "editor/selection.h"
#include "formats/native/unknown.h"
#include "object/widget.h"
#include "scene/connectors/legs.h"
#include "scene/connectors/ports.h"
#include "scene/query.h"
#include "scene/sequence/sequence.h"
#include "scene/variables/bindings.h"
#include "shapes/shape.h"

#include <string.h>

/* A value that was set, kept in a spare object of the type that it was set on. */
typedef struct {
    Entry holder;
    const Property *property;
    uint32_t generation; /* of the drawing that it was set in, and holds for */
    bool is_for_marks;
} Remembered;

void scene_set(Scene *scene, size_t index, const Property *property, Value value) {
    if (scene_node(scene, index)->unknown_keys)
        node_forget_choice(scene_edit_node(scene, index), property);
    scene_put(scene, index, property, value);
}

bool style_suits(DynDraw object, const Property *property) {
    return property != &node_properties[NODE_ACCENT] || widget_of(object).vtable;
}

const Property *style_counterpart(DynDraw object, const Property *other) {
    const Property *own = entry_property(object, other->name);
    return own && properties_are_alike(own, other) && style_suits(object, own) ? own : NULL;
}

bool property_is_look(const Property *property) {
    return property == &node_properties[NODE_LOOK];
}

Indexes *style_look_targets(const Editor *editor) {
    g_autoptr(Indexes) all = selection_subtrees(editor);
    Indexes *targets = indexes_new();
    for (guint i = 0; i < all->len; i++)
        if (!scene_has_flag(editor->scene, INDEX_AT(all, i), WRAPS_CHILDREN))
            g_array_append_val(targets, INDEX_AT(all, i));
    return targets;
}

Indexes *style_targets(const Editor *editor) {
    g_autoptr(Indexes) roots = selection_roots(editor);
    Indexes *targets = indexes_new();
    for (guint r = 0; r < roots->len; r++) {
        const size_t end = scene_subtree_end(editor->scene, INDEX_AT(roots, r));
        for (size_t i = INDEX_AT(roots, r); i < end;) {
            const bool is_group = scene_has_flag(editor->scene, i, WRAPS_CHILDREN);
            if (!is_group)
                g_array_append_val(targets, i);
            i = is_group ? i + 1 : scene_subtree_end(editor->scene, i);
        }
    }
    return targets;
}

static void remembered_finish(void *self) {
    entry_finish(&((Remembered *)self)->holder);
}

static bool carries_over(const Remembered *from, DynDraw object) {
    return style_carries_over(from->holder.object.ref, from->property, object);
}

/* Whether what is being styled is a mark on an image; or, for the tool, may well become one. */
static bool is_marking(const Editor *editor) {
    if (editor->selection->len > 0)
        return image_under(editor->scene, rect_center(selection_bounds(editor))) != SCENE_NONE;
    g_autoptr(Indexes) seen = scene_query(editor->scene, view_area(&editor->viewport.view));
    for (guint i = 0; i < seen->len; i++)
        if (object_shows_image(scene_object(editor->scene, INDEX_AT(seen, i))))
            return true;
    return false;
}

static void remember(Editor *editor, const ObjectType *type, const Property *like, Value value) {
    if (editor->document.is_rehearsing)
        return;
    Remembered fresh = {{node_new(0, (Rect){0}), object_new(type)},
                        NULL,
                        editor->document.generation,
                        is_marking(editor)};
    fresh.property = style_counterpart(fresh.holder.object.ref, like);
    if (!fresh.property || !fresh.property->is_style) {
        entry_finish(&fresh.holder);
        return;
    }
    property_set(fresh.property, entry_place(&fresh.holder, fresh.property), value);
    if (!editor->last_style) {
        editor->last_style = g_array_new(FALSE, FALSE, sizeof(Remembered));
        g_array_set_clear_func(editor->last_style, remembered_finish);
    }
    for (guint i = editor->last_style->len; i-- > 0;) {
        const Remembered *old = &g_array_index(editor->last_style, Remembered, i);
        if (old->property == fresh.property && carries_over(old, fresh.holder.object.ref))
            g_array_remove_index(editor->last_style, i);
    }
    g_array_append_val(editor->last_style, fresh);
}

static void set_on(Scene *scene, const Indexes *targets, const Property *property, Value value) {
    for (guint i = 0; i < targets->len; i++) {
        const Property *own =
            style_counterpart(scene_object(scene, INDEX_AT(targets, i)), property);
        if (own)
            scene_set(scene, INDEX_AT(targets, i), own, value);
    }
}

void style_preview(Editor *editor, const Property *property, Value value) {
    g_autoptr(Indexes) targets =
        property_is_look(property) ? style_look_targets(editor) : style_targets(editor);
    set_on(editor->scene, targets, property, value);
}

void style_set(Editor *editor, const Property *property, Value value) {
    g_autoptr(Indexes) targets = style_targets(editor);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < targets->len; i++) {
        const ObjectType *type = object_type(scene_object(editor->scene, INDEX_AT(targets, i)));
        if (g_hash_table_add(seen, (void *)type))
            remember(editor, type, property, value);
    }
    if (targets->len == 0 && editor->tool.type)
        remember(editor, editor->tool.type, property, value);
    style_preview(editor, property, value);
}

/* A diagram's heads, dashes and routes mean nothing on a screenshot. */
static bool applies(const Editor *editor, const Remembered *style, DynDraw object, bool is_mark) {
    const bool is_notation =
        style->property->kind == PROPERTY_CHOICE && !property_is_of_node(style->property);
    return style->generation == editor->document.generation && carries_over(style, object) &&
           (!is_mark || !is_notation || style->is_for_marks);
}

Entry style_new_entry(const Editor *editor, const ObjectType *type, size_t image) {
    Entry entry = {node_new(0, rect_of_size(type->size)), object_new_furnished(type)};
    if (image != SCENE_NONE)
        markup_style(&entry, editor->scene, image);
    else
        take_prevailing_style(&entry, editor->scene);
    for (guint i = 0; editor->last_style && i < editor->last_style->len; i++) {
        Remembered *style = &g_array_index(editor->last_style, Remembered, i);
        const Property *own = style_counterpart(entry.object.ref, style->property);
        if (own && applies(editor, style, entry.object.ref, image != SCENE_NONE))
            property_set(
                own, entry_place(&entry, own),
                property_get(style->property, entry_place(&style->holder, style->property)));
    }
    return entry;
}

static const Property *dash_property(DynDraw object) {
    const Property *property = object_type(object)->properties;
    while (property->name && property->choices != dash_names)
        property++;
    return property->name ? property : NULL;
}

/* Calls and replies alternate, so the last style is no guide. A message is dashed like the last one
 * that went the same way; if it is the first, it is dashed if it answers another. */
static void dash_if_reply(Scene *scene, size_t index) {
    const Property *dash = dash_property(scene_object(scene, index));
    if (!dash)
        return;
    const size_t like = message_before(scene, index, END_FROM);
    Value value = {.index = message_before(scene, index, END_TO) == SCENE_NONE ? DASH_SOLID
                                                                               : DASH_DASHED};
    if (like != SCENE_NONE && dash_property(scene_object(scene, like)) == dash)
        value = property_get(dash, scene_object(scene, like).data);
    scene_set(scene, index, dash, value);
}

static bool joins_two_ports(DynConnector connector) {
    const char *from = connector_attachment(connector, END_FROM).port,
               *to = connector_attachment(connector, END_TO).port;
    return from && to && strcmp(from, to) != 0 && !is_side_name(from) && !is_side_name(to);
}

void style_join(const Editor *editor, size_t index) {
    Scene *scene = editor->scene;
    const DynDraw object = scene_object(scene, index);
    const Property *route = property_find_purpose(object_type(object)->properties, PURPOSE_ROUTE);
    const Id from = object_end_target(object, END_FROM), to = object_end_target(object, END_TO);
    if (!route || !from || !to)
        return;
    if (is_message(scene, index)) {
        dash_if_reply(scene, index);
        return;
    }
    connector_start_avoiding(scene, index);
    if (from == to) {
        if (joins_two_ports(connector_of(object))) /* which only an elbow can do */
            scene_set(scene, index, route, (Value){.index = ROUTE_ELBOW});
        return;
    }
    for (guint i = 0; editor->last_style && i < editor->last_style->len; i++) {
        const Remembered *style = &g_array_index(editor->last_style, Remembered, i);
        if (style->property == route && applies(editor, style, object, false))
            return;
    }
    const Node *node = scene_node(scene, index);
    const Routing usual = node->look == LOOK_CLEAN ? ROUTE_ELBOW : ROUTE_STRAIGHT;
    scene_set(scene, index, route, (Value){.index = (int)prevailing_route(scene, node->id, usual)});
}

void style_copy(Editor *editor) {
    g_autoptr(Indexes) targets = style_targets(editor);
    if (targets->len == 0)
        return;
    entry_finish(&editor->copied_style);
    editor->copied_style = scene_clone_entry(editor->scene, INDEX_AT(targets, 0));
    editor_notify(editor, "Copied the style");
}

/* A named colour stays one. */
static void paste_on(Scene *scene, const Indexes *targets, const Property *property,
                     Entry *source) {
    set_on(scene, targets, property, property_get(property, entry_place(source, property)));
    for (guint i = 0; i < targets->len; i++) {
        const Property *own =
            style_counterpart(scene_object(scene, INDEX_AT(targets, i)), property);
        if (own)
            scene_bind(scene, INDEX_AT(targets, i), own,
                       pairs_get(source->node.bind, property->name));
    }
}

void style_paste(Editor *editor) {
    g_autoptr(Indexes) targets = style_targets(editor);
    Entry *source = &editor->copied_style;
    if (!source->object.vtable)
        return;
    const Property *const tables[] = {node_properties, object_type(source->object.ref)->properties};
    for (size_t t = 0; t < G_N_ELEMENTS(tables); t++)
        for (const Property *property = tables[t]; property->name; property++)
            if (property->is_style)
                paste_on(editor->scene, targets, property, source);
}

void style_forget(Editor *editor) {
    g_clear_pointer(&editor->last_style, g_array_unref);
    entry_finish(&editor->copied_style);
}

void style_convert(Editor *editor, Conversion conversion) {
    entry_convert(&editor->copied_style, conversion);
    for (guint i = editor->last_style ? editor->last_style->len : 0; i-- > 0;) {
        Remembered *style = &g_array_index(editor->last_style, Remembered, i);
        entry_convert(&style->holder, conversion);
        style->property = entry_property(style->holder.object.ref, style->property->name);
        if (!style->property || !style->property->is_style)
            g_array_remove_index(editor->last_style, i);
    }
}
