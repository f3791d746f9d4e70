/* Excalidraw's libraries: installing them, and adding their items from the palette. */
#include "support/driver.h"

#include "base/file.h"
#include "editor/clipboard/placing.h"
#include "formats/excalidraw/library_shelf.h"
#include "object/object.h"
#include "scene/query.h"

#include <string.h>

#define ELEMENTS                                                                                   \
    "[{'id':'a','type':'rectangle','x':0,'y':0,'width':80,'height':40,"                            \
    "'backgroundColor':'#ff0000','fillStyle':'solid'},"                                            \
    "{'id':'b','type':'text','x':0,'y':50,'width':80,'height':20,'text':'Queue','fontSize':16}]"

static const char *const versions[] = {
    "{'type':'excalidrawlib','version':1,'library':[[]," ELEMENTS "]}",
    "{'type':'excalidrawlib','version':2,'libraryItems':[{'name':'Broker','elements':" ELEMENTS
    "}]}",
};

static TempFolder *home;

static void make_home(void) {
    home = temp_folder_new();
    g_setenv("XDG_DATA_HOME", home, TRUE);
    ck_assert_str_eq(g_get_user_data_dir(), home);
}

static void remove_home(void) {
    temp_folder_free(home);
}

static void put_by_hand(const char *name, const char *json) {
    g_autofree char *folder = g_build_filename(home, "dyndraw", "libraries", NULL);
    g_autofree char *text = double_quoted(json);
    g_mkdir_with_parents(folder, 0700);
    g_free(write_text(folder, name, text));
}

static void drop_library(const char *json) {
    g_autofree char *text = double_quoted(json);
    g_autofree char *path = write_text(home, "kit.excalidrawlib", text);
    place_or_open(app.editor, (const char *[]){path, NULL}, (Point){0});
    run_ready_sources();
}

/* The key of the first library item's cell, which must be in view. */
static const char *item_cell(void) {
    static char key[32];
    for (int i = 0; i < 100; i++) {
        g_snprintf(key, sizeof key, "palette-item-%d", i);
        if (has_control(key))
            return key;
    }
    ck_abort_msg("the palette shows no item");
    return NULL;
}

START_TEST(an_item_is_found_and_added_as_one_group_in_one_step)
{
    put_by_hand("kit.excalidrawlib", versions[_i]);
    ck_assert_uint_eq(shelf_items()->len, 0);
    for (size_t round = 1; round <= 2; round++) {
        press_keys("w");
        type_text(round == 1 ? "queue" : _i ? "brok" : "kit");
        press_keys("Enter");
        ck_assert_uint_eq(object_count(), 3 * round);
        ck_assert(scene_has_flag(app.editor->scene, index_of(app.editor->scene, selected_id()),
                                 WRAPS_CHILDREN));
    }
    ck_assert_uint_ne(scene_node(app.editor->scene, 1)->id, scene_node(app.editor->scene, 4)->id);
    press_keys("Ctrl+z");
    ck_assert_uint_eq(object_count(), 3);
}
END_TEST

START_TEST(an_item_with_no_name_or_words_goes_by_its_library)
{
    put_by_hand("lib--software-architecture.excalidrawlib",
                "{'type':'excalidrawlib','version':1,'library':[[{'id':'a','type':'ellipse','width'"
                ":9,'height':9}]]}");
    press_keys("w");
    const LibraryItem *item = shelf_items()->pdata[0];
    ck_assert_str_eq(item->title, "Software architecture 1");
}

START_TEST(a_picked_item_goes_where_the_canvas_is_clicked)
{
    put_by_hand("kit.excalidrawlib", versions[1]);
    open_objects("");
    press_keys("w");
    type_text("broker");
    click_control(item_cell());
    ck_assert_uint_eq(object_count(), 0);
    click_at((Point){400, 300});
    ck_assert_double_lt(point_distance(center_of(selected_id()), (Point){400, 300}), 8);
    ck_assert_uint_eq(window_pixel((Point){400, 285}), 0xff0000ff);
    ck_assert_int_eq(app.editor->tool.kind, TOOL_SELECT);
}
END_TEST

START_TEST(a_dropped_library_is_installed_and_leaves_the_drawing_alone)
{
    shell_resize(app.shell, 800, 360, 1);
    press_keys("r");
    drag((Point){300, 150}, (Point){350, 200});
    drop_library(versions[1]);
    ck_assert_uint_eq(object_count(), 1);
    ck_assert_int_eq(app.editor->interface.open_questions, 0);
    ck_assert(has_control(item_cell()));
    g_autofree char *path = g_build_filename(home, "dyndraw/libraries/kit.excalidrawlib", NULL);
    ck_assert(g_file_test(path, G_FILE_TEST_IS_REGULAR));

    drop_library(versions[1]);
    ck_assert_uint_eq(shelf_items()->len, 1);
    drop_library(versions[0]); /* another, of the same name */
    ck_assert_uint_eq(shelf_items()->len, 2);
}
END_TEST

static const char *const bad_libraries[] = {"{'library':[[", "[]", "{'libraryItems':7}",
                                            "{'library':[]}", "{'libraryItems':[1,{},null]}"};

START_TEST(a_bad_library_is_named_once_and_stops_nothing)
{
    put_by_hand("bad.excalidrawlib", bad_libraries[_i]);
    put_by_hand("kit.excalidrawlib", versions[1]);
    press_keys("w");
    ck_assert(has_control("palette-problem-0"));
    ck_assert_uint_eq(shelf_items()->len, 1);
    press_keys("Esc Esc w");
    ck_assert(has_control("palette-search") && !has_control("palette-problem-0"));

    drop_library(bad_libraries[_i]);
    ck_assert_int_eq(app.editor->interface.open_questions, 1);
    shelf_refresh();
    ck_assert_str_eq(shelf_problems(), "");
    ck_assert_uint_eq(shelf_items()->len, 1);
}
END_TEST

START_TEST(the_sample_libraries_are_read)
{
    g_autofree char *folder = sample_path("excalidraw");
    if (!folder) {
        skip_for_samples();
        return;
    }
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    guint items = 0;
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GError) error = NULL;
        items += file_has_ending(name, LIBRARY_ENDING) ? shelf_install(path, &error) : 0;
        ck_assert_msg(!error, "%s", error ? error->message : "");
    }
    ck_assert_uint_gt(items, 100);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("libraries", &tests);
    tcase_add_checked_fixture(tests, make_home, remove_home);
    tcase_add_loop_test(tests, an_item_is_found_and_added_as_one_group_in_one_step, 0, 2);
    tcase_add_test(tests, an_item_with_no_name_or_words_goes_by_its_library);
    tcase_add_test(tests, a_picked_item_goes_where_the_canvas_is_clicked);
    tcase_add_test(tests, a_dropped_library_is_installed_and_leaves_the_drawing_alone);
    tcase_add_loop_test(tests, a_bad_library_is_named_once_and_stops_nothing, 0,
                        G_N_ELEMENTS(bad_libraries));
    tcase_add_test(tests, the_sample_libraries_are_read);
    return made;
}
