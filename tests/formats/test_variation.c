/* However a drawing or an Excalidraw file is spelt, named or delivered, it reads the same. */
#include "base/file.h"
#include "base/json.h"
#include "catalog/catalog.h"
#include "object/json_writer.h"
#include "support/programs/program.h"
#include "support/support.h"

#include <string.h>

static const char *const files[] = {"tests/version-1.dyndraw", "tests/board.excalidraw"};

#define FILE_OF(i) files[(i) % G_N_ELEMENTS(files)]
#define ROW_OF(table, i) (table)[(i) / G_N_ELEMENTS(files)]
#define CASES_IN(table) (G_N_ELEMENTS(files) * G_N_ELEMENTS(table))

typedef enum { KEYS_AS_GIVEN, KEYS_REVERSED, KEYS_SORTED } KeyOrder;

typedef struct {
    const char *before, *gap, *after; /* the gap goes round every token */
    const char *number_format;
    KeyOrder order;
    bool escapes_all, shouts, adds_nulls, mislabels_images;
} Spelling;

static const Spelling spellings[] = {
    {.gap = ""},
    {.gap = "\n    ", .after = "\n"},
    {.gap = "\r\n\t", .after = "\r\n\r\n"},
    {.gap = "\r"},
    {.before = "\xef\xbb\xbf"},
    {.before = "\n\n  "},
    {.order = KEYS_REVERSED},
    {.order = KEYS_SORTED},
    {.number_format = "%e"},
    {.number_format = "%.20E"},
    {.number_format = "%.6f"},
    {.escapes_all = true},
    {.shouts = true},
    {.adds_nulls = true},
    {.mislabels_images = true},
    {"\xef\xbb\xbf\r\n", " \r\n", " ", "%.9e", KEYS_REVERSED, true, true, true, true},
};

typedef struct {
    Spelling spelling;
    bool is_native;
    GString *out;
} Writer;

static void put_token(const Writer *writer, const char *token) {
    g_string_append(writer->out, token);
    g_string_append(writer->out, writer->spelling.gap ? writer->spelling.gap : "");
}

static void put_string(const Writer *writer, const char *text, bool escapes_all) {
    g_autoptr(GString) quoted = g_string_new(NULL);
    g_autofree gunichar2 *units = g_utf8_to_utf16(text, -1, NULL, NULL, NULL);
    if (escapes_all) {
        g_string_append_c(quoted, '"');
        for (const gunichar2 *unit = units; *unit; unit++)
            g_string_append_printf(quoted, "\\u%04X", *unit);
        g_string_append_c(quoted, '"');
    } else {
        json_put_string(quoted, NULL, text);
    }
    put_token(writer, quoted->str);
}

static char *respelt_text(const Writer *writer, const Json *json) {
    static const char *const caseless[] = {
        "dash",        "align",           "route",     "do",        "end_head", "look",
        "strokeColor", "backgroundColor", "fillStyle", "textAlign", NULL};
    if (writer->spelling.shouts &&
        (*json->text == '#' || (json->key && g_strv_contains(caseless, json->key))))
        return g_ascii_strup(json->text, -1);
    if (writer->spelling.mislabels_images && g_str_has_prefix(json->text, "data:"))
        return g_strconcat("DATA:image/jpeg", strchr(json->text, ';'), NULL);
    return g_strdup(json->text);
}

static void add_null(GArray *members, const Json *object, const char *key) {
    if (!json_member(object, key))
        g_array_append_vals(members, &(Json){.kind = JSON_NULL, .key = key}, 1);
}

static void add_nulls_for(GArray *members, const Json *object, const Property *table) {
    for (; table->name; table++)
        add_null(members, object, table->name);
}

static void add_nulls(const Writer *writer, GArray *members, const Json *object) {
    static const char *const theirs[] = {
        "x",          "width",     "angle",    "opacity", "strokeColor",   "backgroundColor",
        "roundness",  "groupIds",  "frameId",  "link",    "containerId",   "startBinding",
        "customData", "isDeleted", "fontSize", "points",  "boundElements", "crop"};
    const Json *type = json_member(object, "type");
    if (writer->is_native && type) {
        add_nulls_for(members, object, node_properties);
        add_nulls_for(members, object, catalog_find(type->text)->properties);
    }
    for (size_t i = 0; !writer->is_native && type && i < G_N_ELEMENTS(theirs); i++)
        add_null(members, object, theirs[i]);
    if (g_strcmp0(object->key, "assets") == 0 || g_strcmp0(object->key, "files") == 0)
        add_null(members, object, "unused");
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const Json *)a)->key, ((const Json *)b)->key);
}

static void put_value(const Writer *writer, const Json *json);

static void put_children(const Writer *writer, const Json *json) {
    const bool is_object = json->kind == JSON_OBJECT;
    const KeyOrder order = is_object ? writer->spelling.order : KEYS_AS_GIVEN;
    g_autoptr(GArray) children = g_array_new(FALSE, FALSE, sizeof(Json));
    JSON_EACH (child, json)
        g_array_insert_vals(children, order == KEYS_REVERSED ? 0 : children->len, child, 1);
    if (is_object && writer->spelling.adds_nulls)
        add_nulls(writer, children, json);
    if (order == KEYS_SORTED)
        g_array_sort(children, compare_keys);
    put_token(writer, is_object ? "{" : "[");
    for (guint i = 0; i < children->len; i++) {
        put_token(writer, i > 0 ? "," : "");
        put_value(writer, &g_array_index(children, Json, i));
    }
    put_token(writer, is_object ? "}" : "]");
}

static void put_value(const Writer *writer, const Json *json) {
    if (json->key) {
        put_string(writer, json->key, false);
        put_token(writer, ":");
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    const char *format = writer->spelling.number_format;
    g_autofree char *text = json->kind == JSON_STRING ? respelt_text(writer, json) : NULL;
    if (text)
        put_string(writer, text, writer->spelling.escapes_all);
    else if (json->kind == JSON_NUMBER)
        put_token(writer,
                  g_ascii_formatd(digits, sizeof digits, format ? format : "%g", json->number));
    else if (json->kind == JSON_ARRAY || json->kind == JSON_OBJECT)
        put_children(writer, json);
    else
        put_token(writer, json->kind == JSON_NULL ? "null" : json->number != 0 ? "true" : "false");
}

static bool put_root(void *self, const Json *root, GError **error) {
    const Writer *writer = self;
    (void)error;
    g_string_append(writer->out, writer->spelling.before ? writer->spelling.before : "");
    put_value(writer, root);
    g_string_append(writer->out, writer->spelling.after ? writer->spelling.after : "");
    return true;
}

static GBytes *clean_bytes(const char *file) {
    g_autofree char *path = source_path(file);
    return file_read(path, NULL);
}

static char *saved_from(GBytes *bytes) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Drawing) drawing = drawing_from_bytes(bytes, "test", &error);
    ck_assert_msg(drawing, "%s", error->message);
    ck_assert_pstr_eq(drawing->losses, NULL);
    ck_assert_uint_gt(scene_count(drawing->scene), 10);
    return saved_text(drawing);
}

START_TEST(every_spelling_saves_the_same)
{
    g_autoptr(GBytes) clean = clean_bytes(FILE_OF(_i));
    Writer writer = {ROW_OF(spellings, _i), file_has_ending(FILE_OF(_i), DRAWING_ENDING),
                     g_string_new(NULL)};
    ck_assert(json_read(clean, "", &(JsonHandler){.on_root = put_root, .context = &writer}, NULL));
    g_autoptr(GBytes) variant = g_string_free_to_bytes(writer.out);
    g_autofree char *expected = saved_from(clean), *saved = saved_from(variant);
    ck_assert(!g_bytes_equal(clean, variant));
    ck_assert(strcmp(saved, expected) == 0);
}
END_TEST

static const char *const encodings[] = {"UTF-16LE", "UTF-16BE"};

START_TEST(utf_16_is_named_as_the_cause)
{
    g_autofree char *path = source_path(FILE_OF(_i)), *text = read_text(path);
    g_autofree char *marked = g_strconcat("\xef\xbb\xbf", text, NULL);
    gsize size = 0;
    char *wide = g_convert(marked, -1, ROW_OF(encodings, _i), "UTF-8", NULL, &size, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(wide, size);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(drawing_from_bytes(bytes, "test", &error));
    ck_assert_str_eq(error->message, "test: the file is in UTF-16; save it as UTF-8");
}
END_TEST

/* $0 is the program, and $1 the file. Each writes to "out.dyndraw", or to "OUT.DYNDRAW". */
static const char *const deliveries[] = {
    "cp \"$1\" 'Mon été (2).DYNDRAW' && \"$0\" export 'Mon été (2).DYNDRAW' -o OUT.DYNDRAW",
    "cp \"$1\" a.png && \"$0\" export a.png -o out.dyndraw",
    "cp \"$1\" ./-a && \"$0\" export -o out.dyndraw -- -a",
    "n=$(printf 'caf\\351') && cp \"$1\" \"$n\" && LC_ALL=C \"$0\" export \"$n\" -o out.dyndraw",
    "cat \"$1\" | \"$0\" export - -o out.dyndraw",
    "cat \"$1\" | \"$0\" export /dev/stdin -o out.dyndraw",
};

static char *exported_by(const char *script, const char *file) {
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *program = program_path(), *path = source_path(file);
    g_autofree char *whole_program = g_canonicalize_filename(program, NULL);
    g_autofree char *command = g_strconcat(script, " && cat [oO]*", NULL), *complaint = NULL;
    g_auto(GStrv) environment = environment_within(folder);
    char *output = NULL;
    int status = 0;
    ck_assert(g_spawn_sync(folder, (char *[]){"/bin/sh", "-c", command, whole_program, path, NULL},
                           environment, 0, NULL, NULL, &output, &complaint, &status, NULL));
    ck_assert_str_eq(complaint, "");
    ck_assert_int_eq(status, 0);
    return output;
}

START_TEST(every_name_and_a_pipe_give_the_same)
{
    g_autofree char *expected = exported_by("\"$0\" export \"$1\" -o out.dyndraw", FILE_OF(_i));
    g_autofree char *exported = exported_by(ROW_OF(deliveries, _i), FILE_OF(_i));
    ASSERT_CONTAINS(exported, "\"type\":\"frame\"");
    ck_assert(strcmp(exported, expected) == 0);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("variation", &tests);
    tcase_add_loop_test(tests, every_spelling_saves_the_same, 0, CASES_IN(spellings));
    tcase_add_loop_test(tests, utf_16_is_named_as_the_cause, 0, CASES_IN(encodings));
    tcase_add_loop_test(tests, every_name_and_a_pipe_give_the_same, 0, CASES_IN(deliveries));
    return made;
}
