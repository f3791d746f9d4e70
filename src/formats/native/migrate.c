#include "formats/native/migrate.h"

#include "catalog/catalog.h"
#include "catalog/placeholder.h"
#include "formats/image/file.h"
#include "formats/native/members.h"
#include "formats/native/unknown.h"
#include "object/json_writer.h"

#include <string.h>

#define SET_ASIDE "was:"

typedef struct {
    Drawing *drawing;
    Entry *entry; /* with its new object */
    DynDraw old;
    GString *unknown;
} Migration;

static bool is_outdated(DynDraw object) {
    const ObjectType *type = catalog_find(object_saved_type(object));
    return type ? object_type(object) != type : !object_is_placeholder(object);
}

/* A choice goes by its name, since the names may have another order. */
static bool adapt(const Property *from, const Property *to, Value *value) {
    if (!to || to->kind != from->kind)
        return false;
    if (to->kind == PROPERTY_NUMBER)
        return value->number >= to->min && value->number <= to->max;
    if (to->kind == PROPERTY_INDEX)
        return value->index >= to->min && value->index <= to->max;
    if (to->kind != PROPERTY_CHOICE)
        return true;
    const char *name = from->choices[value->index];
    for (value->index = 0; to->choices[value->index]; value->index++)
        if (strcmp(to->choices[value->index], name) == 0)
            return true;
    return false;
}

static void keep_asset(Drawing *drawing, const Image *image) {
    const ImageSource *source = image_source(image);
    g_hash_table_insert(drawing->other_assets, g_strdup(source->key), image_source_uri(source));
}

/* What cannot go straight across is written to `rest`, as a file would have it. */
static void carry_values(const Migration *migration, GString *rest) {
    const DynDraw old = migration->old, fresh = migration->entry->object.ref;
    for (const Property *from = object_type(old)->properties; from->name; from++) {
        const Property *to = object_property(fresh, from->name);
        const Value value = property_get(from, old.data);
        Value adapted = value;
        if (adapt(from, to, &adapted)) {
            property_set(to, fresh.data, adapted);
        } else if (!property_is_initial(from, old.data) && !property_is_secret(from, old.data)) {
            json_put_value(rest, from->name, from, value, migration->entry->node.box);
            if (from->kind == PROPERTY_IMAGE)
                keep_asset(migration->drawing, value.image);
        }
    }
}

static bool read_image(const Migration *migration, const Json *json, const Property *property) {
    const char *uri = json->kind == JSON_STRING
                          ? g_hash_table_lookup(migration->drawing->other_assets, json->text)
                          : NULL;
    g_autoptr(Image) image = uri ? image_decode_uri(uri, json->text, NULL) : NULL;
    if (image)
        property_set(property, migration->entry->object.data, (Value){.image = image});
    return image != NULL;
}

static bool read_value(const Migration *migration, const Json *json, const Property *property) {
    Entry *entry = migration->entry;
    if (property->kind == PROPERTY_IMAGE)
        return read_image(migration, json, property);
    if (property->kind == PROPERTY_SPANS)
        return member_read_spans(json, property, entry->object.ref, rect_size(entry->node.box),
                                 NULL);
    Rect points_box = RECT_NOWHERE;
    const bool is_read = member_read(json, property, entry->object.data, &points_box, NULL);
    if (!rect_is_nowhere(points_box))
        entry->node.box = points_box;
    return is_read;
}

static void set_aside(const Migration *migration, const Json *root, const Json *member) {
    g_autoptr(GString) key = g_string_new(member->key);
    do
        g_string_prepend(key, SET_ASIDE);
    while (json_member(root, key->str));
    Json renamed = *member;
    renamed.key = key->str;
    member_keep(&renamed, migration->unknown);
}

/* Whether the member is a value that the old object had, rather than one that the node kept. */
static bool was_held(const Migration *migration, const Json *member) {
    const Property *old = object_property(migration->old, member->key);
    return old && !property_is_initial(old, migration->old.data);
}

static void place_member(const Migration *migration, const Json *root, const Json *member) {
    const DynDraw object = migration->entry->object.ref;
    const Property *property = object_property(object, member->key);
    if (property) {
        if (member_is_unknown_choice(member, property) && !was_held(migration, member))
            member_keep(member, migration->unknown);
        else if (!read_value(migration, member, property))
            set_aside(migration, root, member);
        return;
    }
    if (g_str_has_prefix(member->key, SET_ASIDE))
        property = object_property(object, member->key + strlen(SET_ASIDE));
    if (!property || !property_is_initial(property, object.data) ||
        !read_value(migration, member, property))
        member_keep(member, migration->unknown);
}

static bool place_members(void *self, const Json *root, GError **error) {
    Migration *migration = self;
    (void)error;
    JSON_EACH (member, root)
        place_member(migration, root, member);
    migration->entry->node.unknown_keys = symbol_intern(migration->unknown->str);
    return true;
}

static void migrate(void *drawing, Entry *entry) {
    BoxDraw old = {.any = box_take(&entry->object.any)};
    const char *name = object_saved_type(old.ref);
    const ObjectType *type = catalog_find(name);
    entry->object = type ? object_new(type) : placeholder_new(name);
    if (type && object_is_placeholder(old.ref)) { /* which left out what its file did */
        entry->node.w = entry->node.w > 0 ? entry->node.w : type->size.w;
        entry->node.h = entry->node.h > 0 ? entry->node.h : type->size.h;
    }
    g_autoptr(GString) unknown = g_string_new(NULL);
    g_autoptr(GString) rest = g_string_new("{");
    Migration migration = {drawing, entry, old.ref, unknown};
    carry_values(&migration, rest);
    node_put_unknown_keys(rest, &entry->node, old.ref);
    json_close(rest, '}');
    if (rest->len > strlen("{}")) {
        g_autoptr(GBytes) json = g_bytes_new_static(rest->str, rest->len);
        json_read(json, name, &(JsonHandler){.on_root = place_members, .context = &migration},
                  NULL);
    }
    box_drop(&old.any);
}

Conversion migration_in(Drawing *drawing) {
    return (Conversion){is_outdated, migrate, drawing};
}
