#include "formats/diff/members.h"

#include "formats/native/members.h"
#include "object/json_writer.h"

#include <string.h>

Members *members_new(void) {
    Members *members = g_new(Members, 1);
    *members = (Members){g_ptr_array_new_with_free_func(g_free),
                         g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free)};
    return members;
}

static bool take_members(void *members, const Json *root, GError **error) {
    (void)error;
    g_autoptr(GString) text = g_string_new(NULL);
    JSON_EACH (member, root) {
        Json value = *member;
        value.key = NULL;
        member_keep(&value, g_string_truncate(text, 0));
        members_set(members, member->key, text->str);
    }
    return true;
}

Members *members_parse(const char *json) {
    Members *members = members_new();
    g_autoptr(GBytes) bytes = json ? g_bytes_new_static(json, strlen(json)) : NULL;
    if (bytes)
        json_read(bytes, "", &(JsonHandler){NULL, NULL, take_members, members}, NULL);
    return members;
}

void members_free(Members *members) {
    g_hash_table_unref(members->values);
    g_ptr_array_unref(members->keys);
    g_free(members);
}

const char *members_get(const Members *members, const char *key) {
    return g_hash_table_lookup(members->values, key);
}

void members_set(Members *members, const char *key, const char *value) {
    void *own = NULL;
    if (!g_hash_table_lookup_extended(members->values, key, &own, NULL)) {
        own = g_strdup(key);
        g_ptr_array_add(members->keys, own);
    }
    g_hash_table_insert(members->values, own, g_strdup(value));
}

bool members_agree(const Members *a, const Members *b, const char *key) {
    return g_strcmp0(members_get(a, key), members_get(b, key)) == 0;
}

GPtrArray *members_keys_of_both(const Members *a, const Members *b) {
    GPtrArray *keys = g_ptr_array_new();
    g_ptr_array_extend(keys, a->keys, NULL, NULL);
    for (guint i = 0; i < b->keys->len; i++)
        if (!g_hash_table_contains(a->values, b->keys->pdata[i]))
            g_ptr_array_add(keys, b->keys->pdata[i]);
    return keys;
}

void members_put(GString *out, const Members *members) {
    for (guint i = 0; i < members->keys->len; i++) {
        const char *key = members->keys->pdata[i], *value = members_get(members, key);
        if (value)
            json_put_raw(out, key, value);
    }
}
