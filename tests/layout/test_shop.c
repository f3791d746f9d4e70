/* The shop example takes each of four change requests as one edit. */
#include "formats/export/export.h"
#include "scene/query.h"
#include "support/driver.h"

#include <string.h>

static Scene *open_shop(void) {
    g_autofree char *path = source_path("assets/examples/shop.dyndraw");
    editor_set_drawing(app.editor, drawing_open(path, NULL), NULL);
    return app.editor->scene;
}

static size_t count_in_file(const char *text) {
    g_autofree char *saved = saved_text(app.editor->document.drawing);
    g_auto(GStrv) parts = g_strsplit(saved, text, -1);
    return g_strv_length(parts) - 1;
}

static const char *id_named(const char *name) {
    for (size_t i = 0; i < object_count(); i++)
        if (strcmp(scene_node(app.editor->scene, i)->name, name) == 0)
            return symbol_text(scene_node(app.editor->scene, i)->id);
    ck_abort_msg("nothing is called %s", name);
    return NULL;
}

static void rename_nav_item(void) {
    select_only("kit-nav-browse");
    fill_control("property-label", "Gardens");
    ck_assert_uint_eq(count_in_file("\"label\":\"Gardens\""), 6);
}

static void change_brand_colour(void) {
    run_from_palette("named-colors");
    fill_control("picker-hex", "c2255c");
    press_keys("Esc");
    ck_assert_uint_eq(count_in_file("#1f7a4d"), 0);
    ck_assert_uint_eq(scene_theme(app.editor->scene)->accent, 0xc2255cff);
}

static void add_field_in_the_middle(void) {
    const double address = node_of(id_named("address"))->y, email = node_of(id_named("email"))->y;
    select_only(parent_of(id_named("name")));
    press_keys("Ctrl+d");
    ck_assert_double_eq_tol(node_of(id_named("email"))->y, address, 0.01);
    ck_assert(node_of(selected_id())->y < email && node_of(id_named("address"))->y > address);
}

static void make_screen_phone_sized(void) {
    const Scene *scene = app.editor->scene;
    select_only(id_named("Home"));
    click_control("property-standard-size-0");
    const size_t home = index_of(scene, id_named("Home"));
    const Rect box = scene_node(scene, home)->box;
    ck_assert_double_eq(box.w, 390);
    for (size_t i = home; i < scene_subtree_end(scene, home); i++)
        ck_assert(scene_box(scene, i).x >= box.x &&
                  scene_box(scene, i).x + scene_box(scene, i).w <= box.x + box.w + 0.01);
}

static void (*const requests[])(void) = {rename_nav_item, change_brand_colour,
                                         add_field_in_the_middle, make_screen_phone_sized};

START_TEST(a_change_request_is_one_edit_and_one_undo_step)
{
    open_shop();
    g_autofree char *before = saved_text(app.editor->document.drawing);
    requests[_i]();
    ck_assert_uint_eq(history_count(&app.editor->document.history), 1);
    press_keys("Ctrl+z");
    g_autofree char *after = saved_text(app.editor->document.drawing);
    ck_assert(strcmp(before, after) == 0);
}
END_TEST

START_TEST(every_format_takes_it_and_its_page_is_small)
{
    open_shop();
    for (const ExportFormat *format = export_formats; format->ending; format++) {
        g_autofree char *name = g_strconcat("shop", format->ending, NULL);
        g_autoptr(GBytes) file =
            export_drawing(app.editor->document.drawing, name, &(ExportOptions){0}, NULL);
        ck_assert_msg(file && g_bytes_get_size(file) > 1000, "%s", name);
        if (strcmp(format->ending, ".html") == 0)
            ck_assert_uint_lt(g_bytes_get_size(file), 400000);
    }
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *result = suite_with_app("shop", &tests);
    tcase_add_loop_test(tests, a_change_request_is_one_edit_and_one_undo_step, 0,
                        G_N_ELEMENTS(requests));
    tcase_add_test(tests, every_format_takes_it_and_its_page_is_small);
    return result;
}
