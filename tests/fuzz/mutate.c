/* Most changes to bytes only break the JSON, so half of ours change a whole value or add a member.
 */
#include "fuzz.h"

#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

static const char *const odd_values[] = {
    "0",    "-1",  "0.0004", "1e-300", "24.5", "2000", "1e6",  "1e9",
    "-1e9", "2e9", "1e999",  "null",   "true", "[]",   "\"\"", "\"\\n\\t\\u202e\\ud83d\\ude42\""};

static size_t below(GRand *random, size_t count) {
    return (size_t)g_rand_int_range(random, 0, (int)count);
}

/* The next of those characters from a random place, or the end. */
static size_t some_place(const GString *text, const char *characters, GRand *random) {
    const size_t from = below(random, text->len + 1);
    return from + strcspn(text->str + from, characters);
}

static void change_value(GString *text, GRand *random) {
    const size_t before = some_place(text, ":[", random), other = some_place(text, ":", random);
    if (before == text->len || other == text->len || strchr("[{", text->str[before + 1]))
        return;
    g_autofree char *borrowed =
        g_strndup(text->str + other + 1, strcspn(text->str + other + 1, ",]}"));
    g_string_erase(text, (gssize)before + 1, (gssize)strcspn(text->str + before + 1, ",]}"));
    g_string_insert(text, (gssize)before + 1,
                    g_rand_boolean(random) ? borrowed
                                           : odd_values[below(random, G_N_ELEMENTS(odd_values))]);
}

/* One from the property tables, or one that makes an object name another. */
static void add_member(GString *text, GRand *random) {
    static const char *const ties[] = {"parent", "from", "to", "frameId", "containerId"};
    const char *id = strstr(text->str + below(random, text->len + 1), "\"id\":");
    const GPtrArray *members = known_members();
    g_autofree char *member =
        id && g_rand_boolean(random)
            ? g_strdup_printf(",\"%s%.*s", ties[below(random, G_N_ELEMENTS(ties))],
                              (int)strcspn(id + strlen("\"id"), ",}"), id + strlen("\"id"))
            : g_strdup(members->pdata[below(random, members->len)]);
    g_string_insert(text, (gssize)some_place(text, "}", random), member);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    if (g_rand_boolean(random))
        return LLVMFuzzerMutate(data, size, max_size);
    (g_rand_boolean(random) ? change_value : add_member)(text, random);
    memcpy(data, text->str, MIN(text->len, max_size));
    return MIN(text->len, max_size);
}
