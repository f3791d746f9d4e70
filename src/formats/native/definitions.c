#include "formats/native/definitions.h"

#include "formats/native/members.h"

#include <string.h>

char *definition_key(const char *definition) {
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, definition, -1);
    return g_strdup_printf("def-%.16s", sum);
}

static const Property *property_for(DynDraw object, PropertyPurpose purpose) {
    return property_find_purpose(object_type(object)->properties, purpose);
}

static const char *definition_of(DynDraw object) {
    const Property *property = property_for(object, PURPOSE_DEFINITION);
    return property ? property_get(property, object.data).text : "";
}

void definition_keep(DynDraw object, GTree *assets) {
    const char *definition = definition_of(object);
    if (!*definition)
        return;
    g_autofree char *key = definition_key(definition);
    if (!g_tree_lookup(assets, key))
        g_tree_insert(assets, (char *)symbol_text(symbol_intern(key)), g_strdup(definition));
}

bool definition_want(GArray *wanted, const Json *json, const Property *property, DynDraw object,
                     GError **error) {
    const char *text = NULL;
    if (json->kind == JSON_NULL)
        return true;
    if (!member_read_text(json, &text, error))
        return false;
    if (wanted->len == 0 ||
        g_array_index(wanted, DefinitionWanted, wanted->len - 1).object.data != object.data)
        g_array_append_vals(wanted, &(DefinitionWanted){object, .offset = json->offset}, 1);
    DefinitionWanted *last = &g_array_index(wanted, DefinitionWanted, wanted->len - 1);
    *(property->purpose == PURPOSE_DEFINITION ? &last->key : &last->name) = symbol_intern(text);
    return true;
}

static bool set_from_asset(DynDraw object, const Json *asset, GError **error) {
    const Library *library = object_type(object)->library;
    g_autofree char *fault = library ? library->find_fault(asset->text) : NULL;
    if (fault)
        return json_fail(error, asset, "asset \"%.40s\": %s", asset->key, fault);
    property_set(property_for(object, PURPOSE_DEFINITION), object.data,
                 (Value){.text = asset->text});
    return true;
}

/* The name goes last, so that changing it by hand is enough to get another. */
bool definitions_fill(const GArray *wanted, GHashTable *assets, GError **error) {
    for (guint i = 0; i < wanted->len; i++) {
        const DefinitionWanted *one = &g_array_index(wanted, DefinitionWanted, i);
        const Json *asset = one->key ? g_hash_table_lookup(assets, symbol_text(one->key)) : NULL;
        if (asset && !set_from_asset(one->object, asset, error))
            return false;
        if (one->name)
            property_set(property_for(one->object, PURPOSE_DEFINITION_NAME), one->object.data,
                         (Value){.text = symbol_text(one->name)});
    }
    return true;
}

char *definitions_describe_missing(const GArray *wanted, GBytes *source) {
    const DefinitionWanted *first = NULL;
    guint count = 0;
    for (guint i = 0; i < wanted->len; i++) {
        const DefinitionWanted *one = &g_array_index(wanted, DefinitionWanted, i);
        if ((one->key || one->name) && !*definition_of(one->object) && count++ == 0)
            first = one;
    }
    if (!first)
        return NULL;
    const ObjectType *type = object_type(first->object);
    const char *problem = type->library && type->library->problem ? type->library->problem() : NULL;
    g_autofree char *others = count > 1 ? g_strdup_printf(" and %u more", count - 1) : g_strdup("");
    return g_strdup_printf("the %s \"%.40s\" on line %d%s (%s)", type->type.name,
                           symbol_text(first->name ? first->name : first->key),
                           json_line_at(source, first->offset), others,
                           problem ? problem : "there is none of that name");
}

Size definition_usual_size(const ObjectType *type, const Json *object) {
    const Property *property =
        type->library ? property_find_purpose(type->properties, PURPOSE_DEFINITION_NAME) : NULL;
    const Json *name = property ? json_member(object, property->name) : NULL;
    if (!name || name->kind != JSON_STRING)
        return type->size;
    for (const Preset *preset = type->presets; preset && preset->name; preset++)
        if (g_strcmp0(preset->definition, name->text) == 0)
            return preset->size;
    return type->size;
}
