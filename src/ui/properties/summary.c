#include "ui/properties/summary.h"

#include "editor/edits/style.h"
#include "editor/selection.h"
#include "object/connector.h"
#include "object/pixels.h"
#include "scene/layout/sizing.h"
#include "scene/query.h"

#include <string.h>

/* The most objects that are scanned at every step of a gesture. */
enum { LIVE_LIMIT = 256 };

/* The most objects whose colours are listed. */
enum { COLORS_LIMIT = 2000 };

/* Where one type's property is gathered. */
typedef struct {
    const Property *property;
    guint finding;
} Binding;

/* The property as it would be in a struct that is one Value. */
static Property on_its_own(const Property *property) {
    Property alone = *property;
    alone.offset = 0;
    alone.set = NULL;
    return alone;
}

static void finding_finish(void *self) {
    Finding *finding = self;
    properties_release((const Property[]){on_its_own(finding->property), {0}}, &finding->value);
}

static bool is_editable(const Property *property) {
    switch (property->kind) {
    case PROPERTY_FLAG:
    case PROPERTY_INDEX:
    case PROPERTY_CHOICE:
    case PROPERTY_NUMBER:
    case PROPERTY_COLOR:
    case PROPERTY_TEXT:
    case PROPERTY_TEXTS:
    case PROPERTY_LITERAL:
        return !property->is_set_on_canvas;
    default: /* it is edited on the canvas */
        return false;
    }
}

static bool is_style(const Property *property) {
    return property->is_style && is_editable(property);
}

static bool is_angle(const Property *property) {
    return property == &node_properties[NODE_ANGLE];
}

static bool is_shared_style(const Property *property) {
    return is_style(property) && property != &node_properties[NODE_ACCENT];
}

static bool is_accent(const Property *property) {
    return property == &node_properties[NODE_ACCENT];
}

static bool is_name(const Property *property) {
    return property == &node_properties[NODE_NAME];
}

static bool is_size_rule(const Property *property) {
    return property == &node_properties[NODE_SIZE_X] || property == &node_properties[NODE_SIZE_Y];
}

static bool is_pin(const Property *property) {
    return property == &node_properties[NODE_PIN_X] || property == &node_properties[NODE_PIN_Y];
}

static bool is_floating(const Property *property) {
    return property == &node_properties[NODE_FLOATS];
}

static bool is_sticky(const Property *property) {
    return property == &node_properties[NODE_STICKY];
}

static bool is_of_every_root(const Property *property) {
    return property_is_of_roots(property) && property->panel.section != PANEL_LAYOUT;
}

bool property_is_of_roots(const Property *property) {
    return property_is_of_node(property) && !property->is_style &&
           (property->kind == PROPERTY_FLAG || property->kind == PROPERTY_TEXT ||
            property->kind == PROPERTY_CHOICE);
}

bool scene_object_turns(const Scene *scene, size_t index) {
    return !scene_is_container(scene, index);
}

static guint position_of(const Summary *summary, const char *name) {
    guint i = 0;
    while (i < summary->findings->len &&
           strcmp(g_array_index(summary->findings, Finding, i).property->name, name) != 0)
        i++;
    return i;
}

const Finding *summary_find(const Summary *summary, const char *name) {
    const guint i = position_of(summary, name);
    return i < summary->findings->len ? &g_array_index(summary->findings, Finding, i) : NULL;
}

/* Properties that are new to the summary start with their values in `self`. */
static GArray *bind(Summary *summary, const Property *table, bool (*is_wanted)(const Property *),
                    const void *self) {
    GArray *bindings = g_array_new(FALSE, FALSE, sizeof(Binding));
    for (const Property *property = table; property->name; property++) {
        if (!is_wanted(property))
            continue;
        const Binding binding = {property, position_of(summary, property->name)};
        if (binding.finding == summary->findings->len) {
            const Property alone = on_its_own(property);
            Finding finding = {property, .value.shared = NULL};
            property_set(&alone, &finding.value, property_get(property, self));
            g_array_append_val(summary->findings, finding);
        }
        if (properties_are_alike(
                property, g_array_index(summary->findings, Finding, binding.finding).property))
            g_array_append_val(bindings, binding);
    }
    return bindings;
}

/* Names are matched once for each type's table, and for each part of the node's, and kept in
 * `known`. */
static void gather(Summary *summary, GHashTable *known, const Property *table,
                   bool (*is_wanted)(const Property *), const void *self) {
    void *key = table == node_properties ? (void *)is_wanted : (void *)table;
    GArray *bindings = g_hash_table_lookup(known, key);
    if (!bindings) {
        bindings = bind(summary, table, is_wanted, self);
        g_hash_table_insert(known, key, bindings);
    }
    for (guint i = 0; i < bindings->len; i++) {
        const Binding binding = g_array_index(bindings, Binding, i);
        Finding *finding = &g_array_index(summary->findings, Finding, binding.finding);
        finding->is_secret |= property_is_secret(binding.property, self);
        finding->is_used |= !binding.property->is_unused || !binding.property->is_unused(self);
        /* Most values are the same to the byte, which is quicker to see. */
        if (finding->is_mixed || memcmp((const char *)self + binding.property->offset,
                                        &finding->value, binding.property->size) == 0)
            continue;
        finding->is_mixed = !property_values_equal(
            binding.property, property_get(binding.property, self), finding->value);
    }
}

static void free_bindings(void *bindings) {
    g_array_unref(bindings);
}

static GHashTable *known_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, free_bindings);
}

static void gather_node_style(Summary *summary, GHashTable *known, DynDraw object,
                              const Node *node) {
    gather(summary, known, node_properties, is_shared_style, node);
    if (style_suits(object, &node_properties[NODE_ACCENT]))
        gather(summary, known, node_properties, is_accent, node);
}

static void scan_tool(Summary *summary, const Editor *editor) {
    g_autoptr(GHashTable) known = known_new();
    const bool is_markup =
        scene_count(editor->scene) > 0 && object_image(scene_object(editor->scene, 0));
    Entry entry = style_new_entry(editor, editor->tool.type, is_markup ? 0 : SCENE_NONE);
    summary->type = editor->tool.type;
    summary->tool_title = tool_title(&editor->tool);
    gather(summary, known, summary->type->properties, is_style, entry.object.data);
    gather_node_style(summary, known, entry.object.ref, &entry.node);
    entry_finish(&entry);
}

/* The frame, stack or component that the object is in, or SCENE_NONE. */
static size_t holder_of(const Scene *scene, size_t index) {
    do
        index = scene_parent(scene, index);
    while (index != SCENE_NONE && !type_can_flow(object_type(scene_object(scene, index))));
    return index;
}

/* The rules of layout are offered only where they would do something. */
static void scan_placing(Summary *summary, GHashTable *known, const Scene *scene, size_t index) {
    const Node *node = scene_node(scene, index);
    const size_t parent = scene_parent(scene, index);
    const bool is_held = parent != SCENE_NONE && parent == holder_of(scene, index) &&
                         !connector_of(scene_object(scene, index)).vtable;
    const bool is_stacked = is_held && scene_is_stacked(scene, index);
    summary->is_stacked &= is_stacked;
    summary->can_fill |= is_held;
    summary->can_hug |= (is_stacked || scene_flows(scene, index)) && scene_can_hug(scene, index);
    if (is_held || scene_flows(scene, index))
        gather(summary, known, node_properties, is_size_rule, node);
    if (is_held && !is_stacked)
        gather(summary, known, node_properties, is_pin, node);
    if (is_held && scene_flows(scene, parent))
        gather(summary, known, node_properties, is_floating, node);
    if (scene_has_flag(scene, index, IS_MASTER) ||
        (is_held && scene_has_flag(scene, parent, IS_SCREEN)))
        gather(summary, known, node_properties, is_sticky, node);
}

static void scan_roots(Summary *summary, const Editor *editor) {
    const Scene *scene = editor->scene;
    g_autoptr(GHashTable) known = known_new();
    g_autoptr(Indexes) roots = selection_roots(editor);
    summary->count = roots->len;
    summary->box =
        roots->len == 1 ? scene_box(scene, INDEX_AT(roots, 0)) : selection_bounds(editor);
    summary->is_stacked = roots->len > 0;
    size_t holder = roots->len > 0 ? holder_of(scene, INDEX_AT(roots, 0)) : SCENE_NONE;
    for (guint i = 0; i < roots->len; i++) {
        const size_t index = INDEX_AT(roots, i);
        const ObjectType *type = object_type(scene_object(scene, index));
        gather(summary, known, node_properties, type->is_variable ? is_name : is_of_every_root,
               scene_node(scene, index));
        summary->type = i == 0 || summary->type == type ? type : NULL;
        summary->weight += scene_subtree_end(scene, index) - index;
        scan_placing(summary, known, scene, index);
        if (holder != SCENE_NONE && holder != holder_of(scene, index))
            holder = SCENE_NONE;
    }
    if (holder != SCENE_NONE)
        summary->origin = rect_origin(scene_node(scene, holder)->box);
}

static Symbol shared_color_name(const Scene *scene, const Indexes *targets, const Property *like) {
    Symbol shared = 0;
    for (guint i = 0; i < targets->len; i++) {
        const Property *own = style_counterpart(scene_object(scene, INDEX_AT(targets, i)), like);
        const Symbol name = own ? bound_color_name(scene, INDEX_AT(targets, i), own) : shared;
        if (own && (!name || (shared && name != shared)))
            return 0;
        shared = name;
    }
    return shared;
}

static void scan_targets(Summary *summary, const Editor *editor) {
    g_autoptr(GHashTable) known = known_new();
    g_autoptr(Indexes) targets = style_targets(editor);
    for (guint i = 0; i < targets->len; i++) {
        const DynDraw object = scene_object(editor->scene, INDEX_AT(targets, i));
        const Node *node = scene_node(editor->scene, INDEX_AT(targets, i));
        gather(summary, known, object_type(object)->properties, is_editable, object.data);
        if (object_type(object)->is_variable)
            continue;
        gather_node_style(summary, known, object, node);
        if (scene_object_turns(editor->scene, INDEX_AT(targets, i)))
            gather(summary, known, node_properties, is_angle, node);
    }
    for (guint i = 0; i < summary->findings->len; i++) {
        Finding *finding = &g_array_index(summary->findings, Finding, i);
        if (finding->property->kind == PROPERTY_COLOR && !finding->is_mixed)
            finding->color_name = shared_color_name(editor->scene, targets, finding->property);
    }
}

static void scan_colors(Summary *summary, const Editor *editor) {
    g_autoptr(Indexes) all = selection_subtrees(editor);
    summary->colors =
        colors_used_by(editor->scene, g_array_set_size(all, MIN(all->len, COLORS_LIMIT)));
}

static void scan_looks(Summary *summary, const Editor *editor) {
    g_autoptr(GHashTable) known = known_new();
    g_autoptr(Indexes) targets = style_look_targets(editor);
    for (guint i = 0; i < targets->len; i++)
        gather(summary, known, node_properties, property_is_look,
               scene_node(editor->scene, INDEX_AT(targets, i)));
}

static bool can_stay(const Summary *summary, const Editor *editor) {
    if (summary->count == 0 || summary->generation != editor->document.generation)
        return false;
    const bool is_same = summary->selection == editor->selection;
    if (is_same && summary->version == scene_version(editor->scene))
        return true;
    const size_t weight = is_same ? summary->weight : editor->selection->len;
    return weight > LIVE_LIMIT && (editor_is_mid_edit(editor) || editor_has_pointer(editor));
}

void summary_update(Summary *summary, const Editor *editor) {
    if (can_stay(summary, editor))
        return;
    summary_finish(summary);
    summary->findings = g_array_new(FALSE, FALSE, sizeof(Finding));
    g_array_set_clear_func(summary->findings, finding_finish);
    summary->selection = g_array_ref(editor->selection);
    summary->generation = editor->document.generation;
    summary->version = scene_version(editor->scene);
    scan_roots(summary, editor);
    if (summary->count > 0)
        scan_targets(summary, editor);
    else if (editor->tool.type && !editor->tool.item)
        scan_tool(summary, editor);
    if (summary->weight > summary->count)
        scan_looks(summary, editor);
    if (summary->weight > 1)
        scan_colors(summary, editor);
    for (guint i = summary->findings->len; i-- > 0;)
        if (!g_array_index(summary->findings, Finding, i).is_used)
            g_array_remove_index(summary->findings, i);
}

void summary_finish(Summary *summary) {
    g_clear_pointer(&summary->findings, g_array_unref);
    g_clear_pointer(&summary->colors, g_array_unref);
    g_clear_pointer(&summary->selection, g_array_unref);
    *summary = (Summary){0};
}
