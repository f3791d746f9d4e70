/* The members of a JSON object, with each value as compact JSON. Diff and merge work on these, so
 * keys and types that this program does not know are treated like those that it does. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GPtrArray *keys; /* in order */
    GHashTable *values;
} Members;

Members *members_new(void);

/* Parses a JSON object that this program wrote. NULL gives no members. */
Members *members_parse(const char *json);

void members_free(Members *members);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Members, members_free)

/* The key's value, borrowed; NULL if it is absent. */
const char *members_get(const Members *members, const char *key);

/* Copies the key and the value. A key whose value is NULL keeps its place in the order, but is
 * absent. */
void members_set(Members *members, const char *key, const char *value);

bool members_agree(const Members *a, const Members *b, const char *key);

/* The keys of `a`, then those that only `b` has. They are borrowed. */
GPtrArray *members_keys_of_both(const Members *a, const Members *b);

/* Writes the members into an open JSON object. */
void members_put(GString *out, const Members *members);
