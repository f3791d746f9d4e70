/* JSON as small trees. YAJL streams the text, and the items of one chosen array are handed over
 * one at a time and then forgotten, so a large file is never a large tree.
 *
 * YAJL has had no release since 2014, so only json.c may include it. json-c, fed one object at a
 * time, is too slow to replace it: it adds 75 ms to the 110 that 100,000 shapes take to read, and
 * 1,070 ms to the 380 of 100,000 ink strokes. It also keeps no position for a value, which messages
 * need, and it clamps an integer that is too long, which a save must write back unchanged. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { JSON_NULL, JSON_BOOL, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } JsonKind;

typedef struct Json {
    JsonKind kind;
    int offset;       /* in the source */
    const char *key;  /* in an object */
    const char *text; /* a string's; or a number's digits, `count` of them, with no terminator */
    double number;    /* 0 or 1 for a bool */
    size_t count;     /* of children, or of a string's bytes */
    struct Json *first, *next;
} Json;

#define JSON_EACH(child, parent)                                                                   \
    for (const Json *child = (parent)->first; child; (child) = (child)->next)

/* The object's member with that key, borrowed; NULL if it is absent or null. */
const Json *json_member(const Json *object, const char *key);

/* A copy that outlives the reading. Numbers still borrow their digits from the source. */
Json *json_copy(const Json *json);
void json_free(Json *copy);

/* An error whose code is its offset in the source. */
#define JSON_ERROR (g_quark_from_static_string("dyndraw-json"))

/* Sets a JSON_ERROR at the value, and returns false. */
bool json_fail(GError **error, const Json *at, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Fails unless the value is of that kind. */
bool json_expect(const Json *json, JsonKind kind, GError **error);

typedef struct {
    const char *streamed_key; /* a member of the top object; NULL for none */
    bool (*on_item)(void *context, const Json *item, GError **error);
    bool (*on_root)(void *context, const Json *root, GError **error);
    void *context;
} JsonHandler;

/* The line, from 1, of an offset in what json_read was given. */
int json_line_at(GBytes *source, int offset);

/* Reads UTF-8, with or without a byte order mark. A message starts with "name:line: ". */
bool json_read(GBytes *source, const char *name, const JsonHandler *handler, GError **error);

/* Like json_read, but the string of a member called `binary_key` may hold any bytes, even NULs. */
bool json_read_binary(GBytes *source, const char *name, const char *binary_key,
                      const JsonHandler *handler, GError **error);

/* Fails if the top object's list of that name has more than `most` objects. It builds nothing, and
 * reads only a file that has that many braces. */
bool json_check_count(GBytes *source, const char *name, const char *key, size_t most,
                      GError **error);

/* Appends the text as a JSON string, in quotes and with its escapes. */
void json_append_quoted(GString *out, const char *text);
