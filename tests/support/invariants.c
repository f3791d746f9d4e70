#include "support/invariants.h"

#include "scene/components/instances.h"

#include <string.h>

static bool is_within(double number, double min, double max) {
    return number >= min && number <= max; /* which NaN is not */
}

static bool is_a_choice(const Property *property, int index) {
    return is_within(index, 0, g_strv_length((char **)property->choices) - 1.0);
}

static bool is_text(const char *text) {
    return text && g_utf8_validate(text, -1, NULL) && strlen(text) <= TEXT_LIMIT;
}

static bool are_texts(const Texts *texts) {
    for (size_t i = 0; i < LIST_COUNT(texts); i++)
        if (!is_text(texts_at(texts, i)))
            return false;
    return true;
}

static bool are_finite_points(const Points *points) {
    for (size_t i = 0; i < LIST_COUNT(points); i++)
        if (!isfinite(points->at[i].x) || !isfinite(points->at[i].y))
            return false;
    return true;
}

static bool are_finite_rects(const Rects *rects) {
    for (size_t i = 0; i < LIST_COUNT(rects); i++) {
        const Rect rect = rects->at[i];
        if (!isfinite(rect.x + rect.y + rect.w + rect.h) || rect.w < 0 || rect.h < 0)
            return false;
    }
    return true;
}

static bool are_in_order(const Spans *spans) {
    for (size_t i = 0; i < LIST_COUNT(spans); i++) {
        const CharRange range = spans->at[i].range;
        if (range.start >= range.end || (i > 0 && range.start < spans->at[i - 1].range.end))
            return false;
    }
    return true;
}

static bool is_allowed(const Property *property, Value value) {
    switch (property->kind) {
    case PROPERTY_NUMBER:
        return is_within(value.number, property->min, property->max);
    case PROPERTY_INDEX:
        return is_within(value.index, property->min, property->max);
    case PROPERTY_CHOICE:
        return is_a_choice(property, value.index);
    case PROPERTY_TEXT:
        return is_text(value.text);
    case PROPERTY_TEXTS:
        return are_texts(value.texts);
    case PROPERTY_POINTS:
        return are_finite_points(value.points);
    case PROPERTY_RECT:
        return LIST_COUNT(value.rects) <= 1 && are_finite_rects(value.rects);
    case PROPERTY_RECTS:
        return are_finite_rects(value.rects);
    case PROPERTY_SPANS:
        return are_in_order(value.spans);
    default:
        return true;
    }
}

static const Property *first_disallowed(const Property *table, const void *self) {
    for (; table->name; table++)
        if (!is_allowed(table, property_get(table, self)))
            return table;
    return NULL;
}

/* Subtrees are ranges if each parent is the object just before, or an ancestor of that. */
static const char *fault_of_place(const Scene *scene, size_t index) {
    const Node *node = scene_node(scene, index);
    if (!node->id || scene_find(scene, node->id) != index)
        return "is not found by its id";
    if (!node->parent)
        return NULL;
    const size_t parent = scene_parent(scene, index);
    if (parent >= index)
        return "has a parent that is missing, or comes after it";
    size_t above = index - 1;
    while (above != SCENE_NONE && above != parent)
        above = scene_parent(scene, above);
    if (above == SCENE_NONE)
        return "is cut off from its parent";
    int depth = 1;
    for (; above != SCENE_NONE; above = scene_parent(scene, above))
        depth++;
    return depth > SCENE_MAX_DEPTH ? "is nested too deep" : NULL;
}

static const char *fault_of_copy(const Scene *scene, size_t index) {
    if (scene_has_flag(scene, index, IS_MASTER) && master_around(scene, index) != SCENE_NONE)
        return "is a master within another";
    const size_t origin = scene_find(scene, scene_node(scene, index)->origin);
    return origin != SCENE_NONE && root_around(scene, index) == SCENE_NONE
               ? "is a copy outside any instance"
               : NULL;
}

char *scene_broken_invariant(const Scene *scene) {
    for (size_t i = 0; i < scene_count(scene); i++) {
        const Node *node = scene_node(scene, i);
        const DynDraw object = scene_object(scene, i);
        const char *type = object_type(object)->type.name, *id = symbol_text(node->id);
        const char *fault = fault_of_place(scene, i);
        if (fault || (fault = fault_of_copy(scene, i)))
            return g_strdup_printf("%s \"%s\" %s", type, id, fault);
        const Property *property = first_disallowed(node_properties, node);
        if (!property)
            property = first_disallowed(object_type(object)->properties, object.data);
        if (property)
            return g_strdup_printf("%s \"%s\" has a value that \"%s\" does not allow", type, id,
                                   property->name);
    }
    return NULL;
}
