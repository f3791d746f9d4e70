/* A plug-in's widget may have no label, and may keep to whole numbers. */
#include "support/driver.h"
#include "support/plugin_kit.h"

#include "catalog/catalog.h"
#include "catalog/plugins.h"
#include "conform/conform.h"
#include "formats/html/html.h"

/* Loads tests/plugins/stars.c with those definitions, and gives its faults. */
static char *faults_of_stars(const char *definitions) {
    TempFolder *folder = temp_folder_new();
    g_autofree char *source =
        g_strdup_printf("%s\n#include \"../tests/plugins/stars.c\"\n", definitions);
    g_autofree char *path = build_plugin(folder, "stars.so", source);
    ck_assert_pstr_eq(plugins_add(path), NULL);
    temp_folder_free(folder);
    g_autoptr(GPtrArray) faults = conform_check(catalog_find("stars"));
    g_ptr_array_add(faults, NULL);
    return g_strjoinv("\n", (char **)faults->pdata);
}

static char *exported_page(void) {
    g_autoptr(GBytes) page = export_html(app.editor->document.drawing, &(ExportOptions){0}, NULL);
    return g_strndup(g_bytes_get_data(page, NULL), g_bytes_get_size(page));
}

#define STARS                                                                                      \
    "{'id':'s','type':'stars','name':'rating','x':0,'y':0,'w':200,'h':40},"                        \
    "{'id':'t','type':'text','x':0,'y':90,'text':'{rating} stars'},"                               \
    "{'id':'over','type':'rect','x':180,'y':20,'w':60,'h':60,'fill':'#ccc'}"

static const struct {
    const char *definitions, *element;
} roles[] = {
    {"", "<input type=\"range\""},
    {"#define ROLE ROLE_BUTTON", "<button class=\"control\""},
    {"#define ROLE ROLE_CHECK_BOX", "<input type=\"checkbox\""},
    {"#define ROLE ROLE_PROGRESS", "<progress"},
};

START_TEST(with_no_label_it_conforms_and_exports)
{
    g_autofree char *faults = faults_of_stars(roles[_i].definitions);
    ck_assert_str_eq(faults, "");
    open_objects(STARS);
    g_autofree char *page = exported_page();
    ASSERT_CONTAINS(page, roles[_i].element);
}
END_TEST

START_TEST(with_no_label_it_plays_and_is_inspected)
{
    g_free(faults_of_stars(""));
    open_objects(STARS);
    double_click_at(center_of("s"));
    ck_assert_uint_ne(shell_edited(app.shell), symbol_intern("s"));
    play_objects(STARS);
    press_keys("F12");
    click_at((Point){125, 10});
    ck_assert_double_eq(property_of("s", "value").number, 3);
    ck_assert_str_eq(property_of("t", "text").text, "3 stars");
}
END_TEST

START_TEST(a_text_box_with_no_label_is_a_fault_and_no_crash)
{
    g_autofree char *faults = faults_of_stars("#define ROLE ROLE_TEXT_BOX");
    ck_assert_str_eq(faults,
                     "type stars: it is a text box, but does not implement Label (initial values)");
    play_objects(STARS);
    click_object("s");
    ck_assert_uint_eq(shell_edited(app.shell), 0);
}
END_TEST

START_TEST(a_wrong_value_is_given_beside_the_right_one)
{
    g_autofree char *faults = faults_of_stars("#define ROUNDED(number) ((number) + 2)");
    ck_assert_str_eq(faults,
                     "type stars: value is not what was set: expected 0, got 2 (initial values)");
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("plug-in widgets", &tests);
    tcase_add_loop_test(tests, with_no_label_it_conforms_and_exports, 0, G_N_ELEMENTS(roles));
    tcase_add_test(tests, with_no_label_it_plays_and_is_inspected);
    tcase_add_test(tests, a_text_box_with_no_label_is_a_fault_and_no_crash);
    tcase_add_test(tests, a_wrong_value_is_given_beside_the_right_one);
    return made;
}
