/* Writes the native format: an object a line, in a fixed key order, so that diffs are small. */
#include "formats/native/serialize.h"

#include "base/file.h"
#include "base/progress.h"
#include "catalog/placeholder.h"
#include "formats/image/file.h"
#include "formats/native/definitions.h"
#include "formats/native/unknown.h"
#include "interact/placeholders.h"
#include "object/json_writer.h"
#include "object/widget.h"
#include "paint/image/loading.h"
#include "scene/layout/sizing.h"

#include <string.h>

static void put_property(GString *out, const Property *property, const void *self, Rect box) {
    const Value value = property_get(property, self);
    g_autofree char *key =
        property->purpose == PURPOSE_DEFINITION ? definition_key(value.text) : NULL;
    json_put_value(out, property->name, property, key ? (Value){.text = key} : value, box);
}

static bool is_worth_saving(const Property *property, const void *self) {
    if (property_is_secret(property, self))
        return false;
    if (property->kind == PROPERTY_LITERAL)
        return true;
    if (property->kind == PROPERTY_NUMBER) /* as it will be read back */
        return llround(1000 * (property_get(property, self).number - property->initial.number)) !=
               0;
    return !property_is_initial(property, self);
}

static void put_properties(GString *out, const Property *table, const void *self, Rect box) {
    for (; table->name; table++)
        if (is_worth_saving(table, self))
            put_property(out, table, self, box);
}

/* What is stored of an image has its own key, and may start at another pixel. Reading a crop sets
 * a flag too, so a flag is stated if it differs from what a reader would have by then. */
static void put_image_properties(GString *out, DynDraw object, Rect box, Assets *stored) {
    BoxDraw saved = object_clone(object), read = object_new(object_type(object));
    assets_apply(stored, saved.ref);
    for (const Property *p = object_type(object)->properties; p->name; p++) {
        const bool is_flag = p->kind == PROPERTY_FLAG && !property_is_secret(p, saved.data);
        if (is_flag ? property_equal(p, saved.data, read.data) : !is_worth_saving(p, saved.data))
            continue;
        put_property(out, p, saved.data, box);
        property_set(p, read.data, property_get(p, saved.data));
    }
    box_drop(&read.any);
    box_drop(&saved.any);
}

static void put_own_properties(GString *out, DynDraw object, Rect box, Assets *stored) {
    if (object_shows_image(object))
        put_image_properties(out, object, box, stored);
    else
        put_properties(out, object_type(object)->properties, object.data, box);
}

/* Whatever put the box past the limits, the file must open again. */
static void put_box(GString *out, const Node *node, DynDraw object) {
    const ObjectType *type = object_type(object);
    const Property *points = object_points_property(object), *via = object_via_property(object);
    if (type_has_flag(type, WRAPS_CHILDREN) || type->is_variable ||
        (points && !property_is_initial(points, object.data)) ||
        (via && !property_is_initial(via, object.data)))
        return;
    json_put_number(out, "x", clamp(node->x, -COORDINATE_LIMIT, COORDINATE_LIMIT));
    json_put_number(out, "y", clamp(node->y, -COORDINATE_LIMIT, COORDINATE_LIMIT));
    if (llround(1000 * node->w) != 0 || type->size.w != 0)
        json_put_number(out, "w", clamp(node->w, 0, 2 * COORDINATE_LIMIT));
    if (llround(1000 * node->h) != 0 || type->size.h != 0)
        json_put_number(out, "h", clamp(node->h, 0, 2 * COORDINATE_LIMIT));
}

void drawing_put_object(GString *out, const Node *node, DynDraw object, Assets *stored) {
    json_put_raw(out, NULL, "{");
    if (node->id)
        json_put_string(out, "id", symbol_text(node->id));
    json_put_string(out, "type", object_saved_type(object));
    for (const Property *property = node_properties + 1; property->name; property++) {
        const size_t into_box = property->offset - offsetof(Node, box);
        if (into_box == 0)
            put_box(out, node, object);
        if (property == &node_properties[NODE_ORIGIN]) /* the rest are long, and so come last */
            put_own_properties(out, object, node->box, stored);
        if (into_box >= sizeof(Rect) && is_worth_saving(property, node) &&
            entry_property(object, property->name) == property)
            put_property(out, property, node, node->box);
    }
    node_put_unknown_keys(out, node, object);
    json_close(out, '}');
}

static bool is_named_by_unknown_keys(const Drawing *drawing, const char *key) {
    return scene_names_in_unknown_keys(drawing->scene, key) ||
           unknown_keys_name(drawing->unknown_keys, key);
}

/* Keys that we do not know may name an asset, which must then stay. */
static void keep_assets_named_in(const Drawing *drawing, Symbol unknown_keys, GTree *assets) {
    GHashTableIter iter;
    void *key = NULL, *uri = NULL;
    g_hash_table_iter_init(&iter, drawing->other_assets);
    while (unknown_keys && g_hash_table_iter_next(&iter, &key, &uri))
        if (unknown_keys_name(unknown_keys, key) && !g_tree_lookup(assets, key))
            g_tree_insert(assets, key, g_strdup(uri));
}

static void keep_images_of(const Drawing *drawing, DynDraw object, Assets *stored, GTree *assets) {
    for (const Property *p = object_type(object)->properties; p->name; p++) {
        Image *image = property_image(p, object.data);
        const ImageSource *source = image ? assets_source(stored, image) : NULL;
        if (!source || g_tree_lookup(assets, source->key))
            continue;
        g_tree_insert(assets, source->key, image_source_uri(source));
        /* What we cannot rename goes on finding the image, redacted, under its old key. */
        const ImageSource *own = image_source(image);
        if (strcmp(source->key, own->key) != 0 && is_named_by_unknown_keys(drawing, own->key))
            g_tree_insert(assets, own->key, image_source_uri(source));
    }
}

static int compare_keys(const void *a, const void *b, void *unused) {
    (void)unused;
    return strcmp(a, b);
}

static gboolean put_asset(void *key, void *uri, void *out) {
    json_new_line(out);
    json_put_string(out, key, uri);
    return FALSE;
}

static bool step_needs_version_2(const Step *step) {
    return step->verb == STEP_OPEN || step->verb == STEP_CLOSE || step->to || step->is_else ||
           step->trigger != ON_CLICK || step->test == IF_EXPRESSION;
}

/* Whether a reader of version 1 would show or play the object wrongly. */
static bool needs_version_2(const Scene *scene, size_t index) {
    const Node *node = scene_node(scene, index);
    const DynDraw object = scene_object(scene, index);
    for (size_t i = 0; i < LIST_COUNT(node->on_click); i++)
        if (step_needs_version_2(&node->on_click->at[i]))
            return true;
    return node->bind || node->sticky || object_type(object)->is_variable ||
           scene_scrolls(scene, index) ||
           (type_can_flow(object_type(object)) && !scene_has_flag(scene, index, IS_SCREEN)) ||
           (widget_of(object).vtable &&
            (object_flag_for(object, PURPOSE_REQUIRED) || object_flag_for(object, PURPOSE_EMAIL)));
}

void drawing_put_head(GString *out, const Drawing *drawing) {
    json_put_string(out, "format", "dyndraw");
    json_put_number(out, "version", FORMAT_VERSION);
    put_properties(out, drawing_properties, drawing, RECT_NOWHERE);
    if (drawing->has_view) {
        json_put_raw(out, "view", "{");
        for (const Property *property = saved_view_properties; property->name; property++)
            put_property(out, property, &drawing->view, RECT_NOWHERE);
        json_put_raw(out, NULL, symbol_text(drawing->view.unknown_keys));
        json_close(out, '}');
    }
    json_put_raw(out, NULL, symbol_text(drawing->unknown_keys));
}

GTree *drawing_saved_assets(const Drawing *drawing, Assets *stored) {
    GTree *assets = g_tree_new_full(compare_keys, NULL, NULL, g_free);
    keep_assets_named_in(drawing, drawing->unknown_keys, assets);
    for (size_t i = 0; i < scene_count(drawing->scene) && !work_is_cancelled(); i++) {
        keep_images_of(drawing, scene_object(drawing->scene, i), stored, assets);
        definition_keep(scene_object(drawing->scene, i), assets);
        keep_assets_named_in(drawing, scene_node(drawing->scene, i)->unknown_keys, assets);
    }
    return assets;
}

static GBytes *serialize(const Drawing *drawing, Assets *stored) {
    const Scene *scene = drawing->scene;
    g_autoptr(GTree) assets = drawing_saved_assets(drawing, stored);
    GString *out = g_string_new("{");
    drawing_put_head(out, drawing);
    json_put_raw(out, "objects", "[");
    bool is_version_2 = false;
    for (size_t i = 0; i < scene_count(scene) && !work_is_cancelled(); i++) {
        is_version_2 = is_version_2 || needs_version_2(scene, i);
        json_new_line(out);
        drawing_put_object(out, scene_node(scene, i), scene_object(scene, i), stored);
    }
    g_string_append(out, "\n]");
    if (is_version_2 || strstr(out->str, FORMULA_START))
        *strpbrk(out->str, G_CSET_DIGITS) = '2'; /* the version is the first number */
    if (g_tree_nnodes(assets) > 0) {
        json_put_raw(out, "assets", "{");
        g_tree_foreach(assets, put_asset, out);
        g_string_append(out, "\n}");
    }
    g_string_append(out, "}\n");
    return g_string_free_to_bytes(out);
}

GBytes *drawing_serialize(const Drawing *drawing) {
    g_autoptr(Assets) stored = assets_new(drawing->scene);
    return serialize(drawing, stored);
}

GBytes *drawing_serialize_untrimmed(const Drawing *drawing) {
    g_autoptr(Assets) stored = assets_new_untrimmed(drawing->scene);
    return serialize(drawing, stored);
}

bool scene_is_trimmed_on_saving(const Scene *scene) {
    g_autoptr(Assets) stored = assets_new(scene);
    return assets_are_trimmed(stored);
}

static bool nests_too_deep(const Scene *scene) {
    Id ancestors[SCENE_MAX_DEPTH];
    size_t depth = 0;
    for (size_t i = 0; i < scene_count(scene); i++) {
        while (depth > 0 && ancestors[depth - 1] != scene_node(scene, i)->parent)
            depth--;
        if (depth == SCENE_MAX_DEPTH)
            return true;
        ancestors[depth++] = scene_node(scene, i)->id;
    }
    return false;
}

/* Why some image could not be decoded when its pixels were needed; NULL if none has failed. */
static const char *find_image_fault(const Scene *scene) {
    const char *fault = NULL;
    for (size_t i = 0; i < scene_count(scene) && !fault; i++) {
        const DynDraw object = scene_object(scene, i);
        for (const Property *p = object_type(object)->properties; p->name && !fault; p++)
            if (property_image(p, object.data))
                fault = image_fault(property_image(p, object.data));
    }
    return fault;
}

#define WOULD_NOT_OPEN "the file would not open again: "

bool drawing_would_reopen(const Drawing *drawing, GBytes *file, GError **error) {
    if (scene_count(drawing->scene) > OBJECT_LIMIT)
        return format_fail(error, WOULD_NOT_OPEN "there are more than %d objects", OBJECT_LIMIT);
    if (nests_too_deep(drawing->scene))
        return format_fail(error, WOULD_NOT_OPEN "its objects nest more than %d deep",
                           SCENE_MAX_DEPTH);
    const char *fault = find_image_fault(drawing->scene);
    if (fault)
        return format_fail(error, "an image could not be read: %s", fault);
    return g_bytes_get_size(file) <= FILE_LIMIT ||
           format_fail(error, WOULD_NOT_OPEN "it would be larger than " FILE_LIMIT_TEXT);
}
