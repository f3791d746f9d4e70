#include "editor/edits/reshape.h"

#include "editor/edits/style.h"
#include "editor/images/markup.h"
#include "editor/selection.h"
#include "object/pixels.h"
#include "object/sequenced.h"
#include "object/widget.h"
#include "scene/query.h"
#include "scene/resolve.h"

typedef enum { FAMILY_NONE, FAMILY_SHAPES, FAMILY_WIDGETS } Family;

/* What is more than a labelled box would lose its points, pixels, rows, messages or children. */
static Family family_of(const ObjectType *type) {
    if (!type_vtable(&type->type, &label_trait) || type_vtable(&type->type, &container_trait) ||
        property_find_kind(type->properties, PROPERTY_POINTS) ||
        property_find_kind(type->properties, PROPERTY_IMAGE) || counter_of(type))
        return FAMILY_NONE;
    if (type_vtable(&type->type, &widget_trait))
        return FAMILY_WIDGETS;
    const SequencedVTable *sequenced =
        (const SequencedVTable *)type_vtable(&type->type, &sequenced_trait);
    return (sequenced && sequenced->part != PART_NOTE) ||
                   property_find_kind(type->properties, PROPERTY_TEXTS)
               ? FAMILY_NONE
               : FAMILY_SHAPES;
}

static Indexes *selected_of(const Editor *editor, Family family) {
    Indexes *targets = style_targets(editor);
    guint kept = 0;
    for (guint i = 0; i < targets->len; i++)
        if (family_of(object_type(scene_object(editor->scene, INDEX_AT(targets, i)))) == family &&
            !scene_node(editor->scene, INDEX_AT(targets, i))->origin)
            INDEX_AT(targets, kept++) = INDEX_AT(targets, i);
    return g_array_set_size(targets, kept);
}

/* Panels ask in every pass, so the start of a large selection speaks for it. */
static bool selection_has_family(const Editor *editor, Family family) {
    enum { MOST_SEEN = 64 };
    const Scene *scene = editor->scene;
    for (guint i = 0; i < MIN(editor->selection->len, MOST_SEEN); i++) {
        size_t index = scene_find(scene, g_array_index(editor->selection, Id, i));
        if (index == SCENE_NONE || scene_node(scene, index)->origin)
            continue;
        const bool is_group = scene_has_flag(scene, index, WRAPS_CHILDREN);
        const size_t end =
            is_group ? MIN(scene_subtree_end(scene, index), index + MOST_SEEN) : index + 1;
        for (; index < end; index++)
            if (family_of(object_type(scene_object(scene, index))) == family)
                return true;
    }
    return false;
}

bool can_reshape(const Editor *editor) {
    return selection_has_family(editor, FAMILY_SHAPES) ||
           selection_has_family(editor, FAMILY_WIDGETS);
}

bool selection_can_become(const Editor *editor, const ObjectType *type) {
    return !type->is_free_text && family_of(type) != FAMILY_NONE &&
           selection_has_family(editor, family_of(type));
}

/* What was never set takes the new type's default, so a box becomes a yellow note. */
static bool is_kept(const Property *property, DynDraw old) {
    return property->purpose != PURPOSE_DEFINITION &&
           property->purpose != PURPOSE_DEFINITION_NAME && property->kind != PROPERTY_SPANS &&
           !property_is_initial(property, old.data) && !property_is_secret(property, old.data);
}

/* Whether it is a figure with its label underneath, as an icon is. */
static bool has_caption(DynDraw object, const DrawContext *context) {
    g_auto(Path) outline = draw_outline(object, context);
    const Rect figure = path_bounds(&outline);
    return label_layout(label_of(object), context).box.y >= figure.y + figure.h;
}

static Entry reshaped(const Scene *scene, size_t index, const Tool *tool) {
    const DynDraw old = scene_object(scene, index);
    Entry entry = {node_clone(scene_node(scene, index)), object_new_furnished(tool->type)};
    const DynDraw object = entry.object.ref;
    entry.node.box = scene_box(scene, index);
    if (object_type(old)->is_free_text) /* it has no margin */
        entry.node.box = rect_inset(entry.node.box, -16, -12);
    for (const Property *p = object_type(old)->properties; p->name; p++) {
        const Property *own = object_property(object, p->name);
        if (own && properties_are_alike(own, p) && is_kept(p, old))
            property_set(own, object.data, property_get(p, old.data));
    }
    tool_apply_preset(tool, object);
    const DrawContext context = scene_context(scene, index);
    if (has_caption(old, &context) != has_caption(object, &context))
        entry.node.box = rect_around(rect_center(entry.node.box), tool_size(tool));
    const LabelLayout label = label_layout(label_of(old), &context);
    const Property *spans = property_find_kind(object_type(old)->properties, PROPERTY_SPANS);
    label_set_rich_text(label_of(object), label.secret ? "" : label.text,
                        spans ? property_get(spans, old.data).spans : NULL);
    return entry;
}

/* The middle of the figure, which its arrows point at. */
static Point middle_of(const Scene *scene, size_t index) {
    g_auto(Path) outline = scene_outline(scene, index);
    return outline.count > 0 ? rect_center(path_bounds(&outline))
                             : rect_center(scene_box(scene, index));
}

/* A shape that grows for its label does so all round, so that level arrows stay level. */
static void settle(Scene *scene, const Indexes *targets, const Point *middles) {
    for (guint i = 0; i < targets->len; i++) /* its box may be the same, but not its outline */
        scene_invalidate(scene, INDEX_AT(targets, i));
    scene_resolve(scene);
    for (guint i = 0; i < targets->len; i++) {
        const size_t index = INDEX_AT(targets, i);
        const Point by = point_sub(middles[i], middle_of(scene, index));
        Node *node = scene_edit_node(scene, index);
        node->box = rect_moved(node->box, by);
    }
}

static void reshape(Editor *editor, const Command *command) {
    g_autoptr(Indexes) targets = selected_of(editor, family_of(command->tool.type));
    g_autoptr(GArray) entries = entries_new();
    g_autofree Point *middles = g_new(Point, targets->len);
    for (guint i = 0; i < targets->len; i++) {
        middles[i] = middle_of(editor->scene, INDEX_AT(targets, i));
        const Entry entry = reshaped(editor->scene, INDEX_AT(targets, i), &command->tool);
        g_array_append_val(entries, entry);
    }
    scene_remove(editor->scene, targets);
    scene_insert(editor->scene, targets, entries);
    settle(editor->scene, targets, middles);
}

Command command_to_reshape(const Tool *tool) {
    Command command = command_to_add_preset(tool->type, tool->preset);
    command.flags = IN_EDIT | NEEDS_SELECTION | NEEDS_UNLOCKED | IS_EDIT;
    command.run_with = reshape;
    command.is_on = NULL;
    return command;
}
