#include "formats/native/unknown.h"

#include "formats/native/assets.h"
#include "formats/native/members.h"
#include "object/json_writer.h"

#include <string.h>

bool member_is_unknown_choice(const Json *member, const Property *property) {
    return property->kind == PROPERTY_CHOICE && member->kind == JSON_STRING &&
           choice_find(property->choices, member->text) < 0;
}

typedef struct {
    const char *unwanted;
    GString *rest;
} Filter;

static bool keep_others(void *self, const Json *root, GError **error) {
    const Filter *filter = self;
    (void)error;
    JSON_EACH (member, root)
        if (strcmp(member->key, filter->unwanted) != 0)
            member_keep(member, filter->rest);
    return true;
}

static void remove_member(GString *members, const char *key) {
    char *json = g_strconcat("{", members->str, "}", NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(json, strlen(json));
    Filter filter = {key, g_string_truncate(members, 0)};
    json_read(bytes, "", &(JsonHandler){.on_root = keep_others, .context = &filter}, NULL);
}

static bool may_keep_choice(const Node *node, const Property *property) {
    return property->kind == PROPERTY_CHOICE &&
           unknown_keys_name(node->unknown_keys, property->name);
}

void node_forget_choice(Node *node, const Property *property) {
    if (!may_keep_choice(node, property))
        return;
    g_autoptr(GString) members = g_string_new(symbol_text(node->unknown_keys));
    remove_member(members, property->name);
    node->unknown_keys = symbol_intern(members->str);
}

static void remove_overridden(GString *members, const Node *node, const Property *table,
                              const void *self) {
    for (; table->name; table++)
        if (!property_is_initial(table, self) && may_keep_choice(node, table))
            remove_member(members, table->name);
}

void node_put_unknown_keys(GString *out, const Node *node, DynDraw object) {
    if (!node->unknown_keys)
        return;
    g_autoptr(GString) members = g_string_new(symbol_text(node->unknown_keys));
    remove_overridden(members, node, node_properties, node);
    remove_overridden(members, node, object_type(object)->properties, object.data);
    json_put_raw(out, NULL, members->str);
}
