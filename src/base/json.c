#include "base/json.h"

#include "base/file.h"
#include "base/headroom.h"
#include "base/progress.h"

#include <setjmp.h>
#include <stdint.h>
#include <string.h>
#include <yajl/yajl_gen.h>
#include <yajl/yajl_parse.h>

enum { MAX_DEPTH = 100, NODES_PER_BLOCK = 1024 };

/* Memory is looked at each time that so much has been read. A handler may copy a string this many
 * times. */
enum { BYTES_BETWEEN_LOOKS = 8 << 20, STRING_COPIES = 3 };

typedef struct {
    const JsonHandler *handler;
    const char *binary_key;
    yajl_handle parser;
    GError *error;
    GPtrArray *blocks; /* of nodes; `used` of them are, and an item's are used again */
    size_t used, used_before_item;
    GStringChunk *root_texts, *item_texts;
    Json *root, *streamed;
    Json *open[MAX_DEPTH], *last_child[MAX_DEPTH];
    int depth;
    const char *key;
    size_t unlooked, item_size; /* bytes read since memory was looked at, and those of this item */
    jmp_buf give_up;
} Reader;

const Json *json_member(const Json *object, const char *key) {
    const Json *found = NULL;
    JSON_EACH (member, object)
        if (member->key && *member->key == *key && strcmp(member->key, key) == 0)
            found = member;
    return found && found->kind != JSON_NULL ? found : NULL;
}

Json *json_copy(const Json *json) {
    Json *copy = g_memdup2(json, sizeof *json), **link = &copy->first;
    copy->next = NULL;
    copy->key = g_strdup(json->key);
    if (json->kind == JSON_STRING)
        copy->text = g_memdup2(json->text, json->count + 1);
    JSON_EACH (child, json) {
        *link = json_copy(child);
        link = &(*link)->next;
    }
    return copy;
}

void json_free(Json *copy) {
    for (Json *next; copy; copy = next) {
        next = copy->next;
        json_free(copy->first);
        g_free((char *)copy->key);
        if (copy->kind == JSON_STRING)
            g_free((char *)copy->text);
        g_free(copy);
    }
}

bool json_fail(GError **error, const Json *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(JSON_ERROR, at->offset, format, arguments));
    va_end(arguments);
    return false;
}

bool json_expect(const Json *json, JsonKind kind, GError **error) {
    static const char *const names[] = {"null",     "true or false", "a number",
                                        "a string", "a list",        "an object"};
    if (json->kind == kind)
        return true;
    return json->key
               ? json_fail(error, json, "\"%s\" must be %s, not %s", json->key, names[kind],
                           names[json->kind])
               : json_fail(error, json, "expected %s, not %s", names[kind], names[json->kind]);
}

static int position(const Reader *reader) {
    return (int)yajl_get_bytes_consumed(reader->parser);
}

static bool is_at_item(const Reader *reader) {
    return reader->depth == 2 && reader->open[1] == reader->streamed;
}

/* Counts what is about to be kept. A handler will want as much again for the item that it is in. */
static void claim(Reader *reader, size_t bytes) {
    reader->item_size += reader->depth > 2 && reader->open[1] == reader->streamed ? bytes : 0;
    reader->unlooked += bytes;
    if (reader->unlooked < BYTES_BETWEEN_LOOKS)
        return;
    reader->unlooked = 0;
    const bool has_room = has_headroom(STRING_COPIES * bytes + reader->item_size);
    if (has_room && progress_goes_on(progress_here))
        return;
    json_fail(&reader->error, &(Json){.offset = position(reader)}, "%s",
              has_room ? READING_STOPPED : NO_HEADROOM);
    longjmp(reader->give_up, 1);
}

static Json *add(Reader *reader, JsonKind kind) {
    claim(reader, sizeof(Json));
    if (is_at_item(reader))
        reader->used_before_item = reader->used;
    if (reader->used == (size_t)reader->blocks->len * NODES_PER_BLOCK)
        g_ptr_array_add(reader->blocks, g_new(Json, NODES_PER_BLOCK));
    Json *block = g_ptr_array_index(reader->blocks, reader->used / NODES_PER_BLOCK);
    Json *json = &block[reader->used++ % NODES_PER_BLOCK];
    *json = (Json){.kind = kind, .offset = position(reader), .key = g_steal_pointer(&reader->key)};
    if (reader->depth == 0) {
        reader->root = json;
    } else if (!is_at_item(reader)) {
        Json *parent = reader->open[reader->depth - 1],
             **last = &reader->last_child[reader->depth - 1];
        *(parent->count++ == 0 ? &parent->first : &(*last)->next) = json;
        *last = json;
    }
    return json;
}

/* Called when a value is whole. */
static int complete(Reader *reader, const Json *json) {
    if (!is_at_item(reader))
        return true;
    const bool accepted = reader->handler->on_item(reader->handler->context, json, &reader->error);
    reader->used = reader->used_before_item;
    reader->item_size = 0;
    g_string_chunk_clear(reader->item_texts);
    return accepted;
}

/* Most are short and ASCII, which is quicker to see than to ask. */
static bool is_text(const unsigned char *text, size_t length) {
    size_t plain = 0;
    while (plain < length && text[plain] > 0 && text[plain] < 0x80)
        plain++;
    return plain == length || g_utf8_validate_len((const char *)text + plain, length - plain, NULL);
}

static const char *keep_text(Reader *reader, const unsigned char *text, size_t length,
                             bool is_binary) {
    if (!is_binary && !is_text(text, length)) {
        json_fail(&reader->error, &(Json){.offset = position(reader)},
                  "a string holds a NUL or is not valid UTF-8");
        return NULL;
    }
    claim(reader, length);
    const bool in_item = reader->depth >= 2 && reader->open[1] == reader->streamed;
    return g_string_chunk_insert_len(in_item ? reader->item_texts : reader->root_texts,
                                     (const char *)text, (gssize)length);
}

static int on_null(void *self) {
    return complete(self, add(self, JSON_NULL));
}

static int on_bool(void *self, int value) {
    Json *json = add(self, JSON_BOOL);
    json->number = value != 0;
    return complete(self, json);
}

/* Most of a drawing is short decimals, for which one division is exact and strtod is slow. */
static double number_of(const char *text, size_t length) {
    int64_t digits = 0;
    double divisor = 0;
    size_t i = *text == '-';
    for (; length <= 15 && i < length && (g_ascii_isdigit(text[i]) || text[i] == '.'); i++) {
        divisor = text[i] == '.' ? 1 : divisor * 10;
        digits = text[i] == '.' ? digits : digits * 10 + (text[i] - '0');
    }
    if (i == length)
        return (double)(*text == '-' ? -digits : digits) / MAX(divisor, 1);
    g_autofree char *terminated = g_strndup(text, length);
    return g_ascii_strtod(terminated, NULL);
}

static int on_number(void *self, const char *text, size_t length) {
    Json *json = add(self, JSON_NUMBER);
    json->text = text;
    json->count = length;
    json->number = number_of(text, length);
    return complete(self, json);
}

static int on_string(void *self, const unsigned char *text, size_t length) {
    Json *json = add(self, JSON_STRING);
    const Reader *reader = self;
    json->count = length;
    json->text =
        keep_text(self, text, length,
                  json->key && reader->binary_key && strcmp(json->key, reader->binary_key) == 0);
    return json->text && complete(self, json);
}

static int on_key(void *self, const unsigned char *text, size_t length) {
    Reader *reader = self;
    reader->key = keep_text(reader, text, length, false);
    return reader->key != NULL;
}

static int open_container(Reader *reader, JsonKind kind) {
    Json *json = add(reader, kind);
    if (reader->depth == MAX_DEPTH)
        return json_fail(&reader->error, json, "nested more than %d deep", MAX_DEPTH);
    if (reader->depth == 1 && kind == JSON_ARRAY && json->key &&
        g_strcmp0(json->key, reader->handler->streamed_key) == 0) {
        if (reader->streamed)
            return json_fail(&reader->error, json, "there are two lists of \"%s\"", json->key);
        reader->streamed = json;
    }
    reader->open[reader->depth++] = json;
    return true;
}

static int on_object(void *self) {
    return open_container(self, JSON_OBJECT);
}

static int on_array(void *self) {
    return open_container(self, JSON_ARRAY);
}

static int on_end(void *self) {
    Reader *reader = self;
    return complete(reader, reader->open[--reader->depth]);
}

static bool is_conflict_marker(const char *line, size_t length) {
    enum { LENGTH = 7 };
    return length >= LENGTH && *line && strchr("<|=>", *line) &&
           memcmp(line, line + 1, LENGTH - 1) == 0;
}

static void fail_on_syntax(Reader *reader, const char *text, size_t length, int offset,
                           bool is_at_end) {
    const Json at = {.offset = offset};
    unsigned char *report = yajl_get_error(reader->parser, false, NULL, 0);
    const char *colon = strchr((char *)report, ':');
    const char *cause = g_strstrip(colon ? (char *)colon + 1 : (char *)report);
    const char *line = text + offset;
    while (line > text && line[-1] != '\n')
        line--;
    if (is_at_end)
        json_fail(&reader->error, &at, "the file ends too soon");
    else if (is_conflict_marker(line, length - (size_t)(line - text)))
        json_fail(&reader->error, &at, "this is the marker of an unresolved merge conflict");
    else
        json_fail(&reader->error, &at, "not valid JSON: %s", cause);
    yajl_free_error(reader->parser, report);
}

static void parse(Reader *reader, const char *text, size_t length) {
    if (setjmp(reader->give_up))
        return;
    yajl_status status = yajl_parse(reader->parser, (const unsigned char *)text, length);
    const bool reached_end = status == yajl_status_ok;
    const int offset = reached_end ? (int)length : position(reader);
    if (reached_end)
        status = yajl_complete_parse(reader->parser);
    if (status == yajl_status_error)
        fail_on_syntax(reader, text, length, MAX(offset - 1, 0), reached_end);
    else if (status == yajl_status_ok)
        reader->handler->on_root(reader->handler->context, reader->root, &reader->error);
}

static void *buffer_new(void *reader, size_t size) {
    (void)reader;
    return g_malloc(size);
}

/* YAJL's buffer grows to hold any string that has an escape, and it cannot be told of a failure. */
static void *buffer_grow(void *self, void *block, size_t size) {
    Reader *reader = self;
    claim(reader, size);
    return g_realloc(block, size);
}

static void buffer_free(void *reader, void *block) {
    (void)reader;
    g_free(block);
}

static const char *text_after_mark(GBytes *source, size_t *length) {
    const size_t mark = bytes_utf8_mark_size(source);
    *length = g_bytes_get_size(source) - mark;
    return *length > 0 ? (const char *)g_bytes_get_data(source, NULL) + mark : "";
}

int json_line_at(GBytes *source, int offset) {
    size_t length = 0;
    const char *text = text_after_mark(source, &length);
    int line = 1;
    for (size_t i = 0; i < MIN((size_t)offset, length); i++)
        line += text[i] == '\n';
    return line;
}

bool json_read_binary(GBytes *source, const char *name, const char *binary_key,
                      const JsonHandler *handler, GError **error) {
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_bool,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_end,
        .yajl_start_array = on_array,
        .yajl_end_array = on_end,
    };
    if (!bytes_check_not_utf16(source, name, error))
        return false;
    size_t length = 0;
    const char *text = text_after_mark(source, &length);
    g_autoptr(GPtrArray) blocks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GStringChunk) root_texts = g_string_chunk_new(1024);
    g_autoptr(GStringChunk) item_texts = g_string_chunk_new(512);
    Reader reader = {handler, binary_key, .blocks = blocks, .root_texts = root_texts,
                     .item_texts = item_texts};
    reader.parser = yajl_alloc(
        &callbacks, &(yajl_alloc_funcs){buffer_new, buffer_grow, buffer_free, &reader}, &reader);
    yajl_config(reader.parser, yajl_dont_validate_strings, 1); /* keep_text is stricter */
    parse(&reader, text, length);
    yajl_free(reader.parser);
    if (!reader.error)
        return true;
    g_autoptr(GError) cause = reader.error;
    return format_fail(error, "%s:%d: %s", name, json_line_at(source, cause->code), cause->message);
}

bool json_read(GBytes *source, const char *name, const JsonHandler *handler, GError **error) {
    return json_read_binary(source, name, NULL, handler, error);
}

typedef struct {
    size_t count, most;
    const char *key;
} Tally;

static bool count_item(void *self, const Json *item, GError **error) {
    Tally *tally = self;
    return ++tally->count <= tally->most ||
           json_fail(error, item, "there are more than %zu %s", tally->most, tally->key);
}

static bool accept_root(void *self, const Json *root, GError **error) {
    (void)self, (void)root, (void)error;
    return true;
}

static bool has_more_braces(GBytes *source, size_t most) {
    size_t length = 0, count = 0;
    const char *text = text_after_mark(source, &length);
    for (const char *at = text; (at = memchr(at, '{', length - (size_t)(at - text))); at++)
        if (++count > most)
            return true;
    return false;
}

bool json_check_count(GBytes *source, const char *name, const char *key, size_t most,
                      GError **error) {
    return !has_more_braces(source, most) ||
           json_read(source, name,
                     &(JsonHandler){key, count_item, accept_root, &(Tally){0, most, key}}, error);
}

static void append_piece(void *out, const char *piece, size_t length) {
    g_string_append_len(out, piece, (gssize)length);
}

static void append_escaped(GString *out, const char *text) {
    yajl_gen quoter = yajl_gen_alloc(NULL);
    yajl_gen_config(quoter, yajl_gen_print_callback, append_piece, out);
    yajl_gen_string(quoter, (const unsigned char *)text, strlen(text));
    yajl_gen_free(quoter);
}

/* Nearly all strings are keys, ids and colours, which have nothing to escape. */
void json_append_quoted(GString *out, const char *text) {
    const char *end = text;
    while ((unsigned char)*end >= ' ' && *end != '"' && *end != '\\')
        end++;
    if (*end)
        append_escaped(out, text);
    else
        g_string_append_c(g_string_append_len(g_string_append_c(out, '"'), text, end - text), '"');
}
