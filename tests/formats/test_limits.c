/* What is too large or broken is refused in words or reported, and what is odd still works. */
#include "base/file.h"
#include "editor/settings.h"
#include "formats/excalidraw/library.h"
#include "formats/export/export.h"
#include "support/opened.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define OBJECTS "{'format':'dyndraw','version':1,'objects':[\n"
#define ELEMENTS "{'type':'excalidraw','elements':[\n"

/* A file that has its middle part many times over. */
typedef struct {
    const char *head, *middle, *tail;
    size_t times;
    const char *message;
} Swollen;

static GBytes *swollen_bytes(const Swollen *file) {
    g_autofree char *head = double_quoted(file->head), *middle = double_quoted(file->middle);
    g_autofree char *tail = double_quoted(file->tail);
    GString *text = g_string_new(head);
    for (size_t i = 0; i < file->times; i++)
        g_string_append(text, middle);
    return g_string_free_to_bytes(g_string_append(text, tail));
}

static const Swollen refusals[] = {
    {OBJECTS "{'type':'text','text':'", "a", "'}]}", TEXT_LIMIT + 1, "test:2: a text is longer"},
    {OBJECTS "{'type':'list','options':['", "a", "']}]}", TEXT_LIMIT + 1, "a text is longer"},
    {OBJECTS "{'type':'", "a", "'}]}", TEXT_LIMIT + 1, "a text is longer"},
    {OBJECTS "{'type':'rect','on_click':[{'do':'set','value':'", "a", "'}]}]}", TEXT_LIMIT + 1,
     "a text is longer"},
    {ELEMENTS "{'type':'text','text':'", "a", "'}]}", TEXT_LIMIT + 1, "test:2: a text is longer"},
    {OBJECTS, "{},", "\n{}]}", OBJECT_LIMIT, "test:3: there are more than 5000000 objects"},
    {ELEMENTS, "{},", "\n{}]}", OBJECT_LIMIT, "test:3: there are more than 5000000 elements"},
    {ELEMENTS, "[", "", 1000, "test:2: nested more than"},
    {OBJECTS "{'type':'line','points':[[0,1", "0", "]]}]}", 10, "test:2: \"points\" must be from"},
    {OBJECTS "],\n'objects':[", "", "]}", 0, "test:3: there are two lists"},
    {"", "<", " HEAD\n" OBJECTS "]}", 7, "test:1: this is the marker of an unresolved merge"},
    {OBJECTS, "=", "\n]}", 7, "test:2: this is the marker"},
    {ELEMENTS, ">", " theirs\n]}", 7, "test:2: this is the marker"},
    {ELEMENTS "{'type':'text','text':'", "\xff", "'}]}", 1,
     "test:2: a string holds a NUL or is not"},
};

START_TEST(a_refusal_gives_the_place_and_the_cause)
{
    g_autoptr(GBytes) bytes = swollen_bytes(&refusals[_i]);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(drawing_from_bytes(bytes, "test", &error));
    ASSERT_CONTAINS(error->message, refusals[_i].message);
}
END_TEST

START_TEST(a_file_past_the_limit_is_not_read)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(folder, "sparse", "");
    ck_assert_int_eq(truncate(path, (1 << 30) + 1), 0);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(drawing_open(path, &error));
    ASSERT_CONTAINS(error->message, "larger than 1 GiB");
}
END_TEST

START_TEST(objects_nest_as_deep_as_the_limit_and_no_deeper)
{
    g_autoptr(GString) json = g_string_new(OBJECTS "{'id':'1','type':'group'}");
    for (int depth = 2; depth <= SCENE_MAX_DEPTH + _i; depth++)
        g_string_append_printf(json, ",\n{'id':'%d','type':'group','parent':'%d'}", depth,
                               depth - 1);
    g_autoptr(GError) error = NULL;
    g_autoptr(Drawing) drawing = try_parse(g_string_append(json, "]}")->str, &error);
    ck_assert_uint_eq(drawing ? scene_count(drawing->scene) : 0, _i ? 0 : SCENE_MAX_DEPTH);
    ck_assert_pstr_eq(error ? error->message : NULL,
                      _i ? "test:66: its parents form a loop, or nest more than 64 deep" : NULL);
}
END_TEST

/* Allows so much more than is in use, and gives the limit that there was. */
static struct rlimit cap_memory(size_t mebibytes) {
    g_autofree char *status = read_text("/proc/self/status");
    const size_t used = strtoul(strstr(status, "VmData:") + strlen("VmData:"), NULL, 10) << 10;
    struct rlimit old;
    ck_assert_int_eq(getrlimit(RLIMIT_DATA, &old), 0);
    ck_assert_int_eq(
        setrlimit(RLIMIT_DATA, &(struct rlimit){used + (mebibytes << 20), old.rlim_max}), 0);
    return old;
}

static const Swollen gluttons[] = {
    {OBJECTS, "{'type':'rect'},", "{'type':'rect'}]}", .times = 100000},
    {OBJECTS "{'type':'rect','junk':[", "0,", "0]}]}", .times = 1000000},
    {OBJECTS "],'junk':'", "\\n0123456789abcdef0123456789abcdef", "'}", .times = 500000},
    {ELEMENTS, "{'type':'ellipse'},", "null]}", .times = 100000},
};

START_TEST(what_would_not_fit_in_memory_is_refused)
{
    g_autoptr(GBytes) bytes = swollen_bytes(&gluttons[_i]);
    g_autoptr(GError) error = NULL;
    const struct rlimit old = cap_memory(110);
    g_autoptr(Drawing) small = parse_objects("{'type':'rect'}");
    g_autoptr(Drawing) large = drawing_from_bytes(bytes, "test", &error);
    setrlimit(RLIMIT_DATA, &old);
    ck_assert_uint_eq(scene_count(small->scene), 1);
    ck_assert_ptr_null(large);
    ASSERT_CONTAINS(error->message, "not enough memory");
}
END_TEST

START_TEST(a_library_costs_no_more_for_the_ids_that_came_before)
{
    for (int i = 0; i < 100000; i++)
        symbol_intern(number_text(i).text);
    g_autoptr(GBytes) bytes = swollen_bytes(
        &(Swollen){"{'library':[", "[{'id':'late','type':'ellipse'}],", "[]]}", .times = 200});
    const struct rlimit old = cap_memory(200);
    g_autoptr(GPtrArray) items = library_parse(bytes, "test", NULL);
    setrlimit(RLIMIT_DATA, &old);
    ck_assert(items && items->len == 200);
}
END_TEST

START_TEST(many_objects_keep_their_order_and_parents)
{
    enum { COUNT = 40000 };
    g_autoptr(GBytes) bytes = swollen_bytes(&(Swollen){
        OBJECTS, "{'type':'step','parent':'g'},", "{'id':'g','type':'group'}]}", .times = COUNT});
    g_autoptr(Drawing) drawing = drawing_parse(bytes, "test", NULL);
    ck_assert_uint_eq(scene_subtree_end(drawing->scene, index_of(drawing->scene, "g")), COUNT + 1);
    ck_assert_uint_eq(index_of(drawing->scene, "o1"), 1);
    ck_assert_uint_eq(index_of(drawing->scene, "o40000"), COUNT);
}
END_TEST

static const struct {
    const char *json, *losses;
} oddities[] = {
    {OBJECTS "{'type':'arrow','points':[[0,0],[9,9]],\n'to':'nobody'}]}",
     "1 attachment to a missing object, on line 3"},
    {OBJECTS "{'type':'arrow','from':'a','to':'b'}]}",
     "2 attachments to missing objects, the first on line 2"},
    {ELEMENTS "{'id':'a','type':'ellipse'},{'id':'a','type':'ellipse'}]}", "1 repeated id"},
    {ELEMENTS "{'type':'ellipse','x':1e999},{'type':'line','points':[[0,0],[0,-1e30]]}]}",
     "2 positions that are out of range"},
    {ELEMENTS "{'type':'arrow','frameId':'f','endBinding':{'elementId':'b'}}]}",
     "2 references to missing elements"},
    {.json = "{'type':'excalidraw/clipboard','elements':[{'type':'ellipse','frameId':'f'}]}"},
    {.json = OBJECTS "{'type':'text','text':'a','w':0.0004,'h':0.0004}]}"},
    {.json = OBJECTS "{'id':'a','type':'rect','x':1e9,'w':2e9},{'id':'b','type':'rect'},"
                     "{'type':'arrow','from':'a','to':'a'},{'type':'arrow','from':'a','to':'b'}]}"},
};

START_TEST(what_is_odd_is_reported_and_can_be_saved)
{
    g_autoptr(Drawing) drawing = parse_drawing(oddities[_i].json);
    g_autoptr(Drawing) copy = drawing_copy(drawing);
    ck_assert_pstr_eq(drawing->losses, oddities[_i].losses);
    ck_assert_pstr_eq(opened_find_fault(copy), NULL);
}
END_TEST

/* A merge puts its marks round objects, and their rivals beside them. */
START_TEST(a_box_that_is_pushed_past_the_limits_is_saved_within_them)
{
    g_autoptr(Drawing) drawing =
        parse_objects("{'type':'rect'},{'type':'line','points':[[0,0],[9,9]]}");
    for (size_t i = 0; i < scene_count(drawing->scene); i++)
        scene_edit_node(drawing->scene, i)->box = (Rect){-2e9, 2e9, 5e9, 5e9};
    g_autofree char *saved = saved_text(drawing);
    g_autoptr(Drawing) reopened = parse_drawing(saved);
    ck_assert_double_eq(scene_node(reopened->scene, 0)->x, -COORDINATE_LIMIT);
    ck_assert_double_eq(scene_node(reopened->scene, 1)->y, COORDINATE_LIMIT);
}
END_TEST

static const Swollen bad_settings[] = {
    {"[view]\n", "\xff", "=true\n", 1, "no such setting"},
    {"[view]\n", "\x1b[2J", "\n", 1, "settings.ini: "},
    {"\xff\xfe", "[", "", 1, "UTF-16"},
    {"[keys]\nundo=", "Ctrl+", "\n", 300000, "is no key"},
};

START_TEST(bad_settings_get_a_line_of_plain_text)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = g_build_filename(folder, "settings.ini", NULL);
    g_autoptr(GBytes) bytes = swollen_bytes(&bad_settings[_i]);
    ck_assert(file_write(path, bytes, NULL));
    Settings settings = {0};
    g_autoptr(GError) error = NULL;
    ck_assert(!settings_load(&settings, path, &error));
    ASSERT_CONTAINS(error->message, bad_settings[_i].message);
    ck_assert(g_utf8_validate(error->message, -1, NULL) && !strpbrk(error->message, "\n\x1b"));
    settings_finish(&settings);
}
END_TEST

START_TEST(a_setting_under_another_heading_can_still_be_changed)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(folder, "settings.ini", "[view]\n[mine]\nDark=true\n");
    Settings settings = {0};
    ck_assert(settings_load(&settings, path, NULL) && settings.dark);
    settings.dark = false;
    ck_assert(settings_save(&settings, NULL) && settings_load(&settings, path, NULL));
    ck_assert(!settings.dark);
    settings_finish(&settings);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("limits", &tests);
    tcase_add_loop_test(tests, a_refusal_gives_the_place_and_the_cause, 0, G_N_ELEMENTS(refusals));
    tcase_add_test(tests, a_file_past_the_limit_is_not_read);
    tcase_add_loop_test(tests, objects_nest_as_deep_as_the_limit_and_no_deeper, 0, 2);
    tcase_add_loop_test(tests, what_would_not_fit_in_memory_is_refused, 0, G_N_ELEMENTS(gluttons));
    tcase_add_test(tests, a_library_costs_no_more_for_the_ids_that_came_before);
    tcase_add_test(tests, many_objects_keep_their_order_and_parents);
    tcase_add_loop_test(tests, what_is_odd_is_reported_and_can_be_saved, 0, G_N_ELEMENTS(oddities));
    tcase_add_loop_test(tests, bad_settings_get_a_line_of_plain_text, 0,
                        G_N_ELEMENTS(bad_settings));
    tcase_add_test(tests, a_setting_under_another_heading_can_still_be_changed);
    tcase_add_test(tests, a_box_that_is_pushed_past_the_limits_is_saved_within_them);
    return made;
}
