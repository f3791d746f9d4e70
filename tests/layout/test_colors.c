/* Named colours, the accent, and the colours of a selection. */
#include "scene/variables/accent.h"
#include "support/driver.h"

#define RED 0xff0000ff
#define GREEN 0x00aa00ff
#define SHAPES                                                                                     \
    "{'id':'a','type':'rect','w':80,'h':60,'fill':'#f00'},{'id':'b','type':'rect','x':100,'w':80," \
    "'h':60,'fill':'#f00'},"                                                                       \
    "{'id':'c','type':'rect','x':200,'w':80,'h':60,'fill':'#fff','stroke':'#f00'}"
#define BRANDED                                                                                    \
    "{'id':'v','type':'variable','name':'brand','value':'#f00'},"                                  \
    "{'id':'a','type':'rect','w':80,'h':60,'bind':{'fill':'brand'}},{'id':'b','type':'rect','x':"  \
    "100,'w':80,'h':60,'bind':{'fill':'brand'}}"

static Color fill_of(const char *id) {
    return property_of(id, "fill").color;
}

START_TEST(a_colour_is_named_used_again_and_changed_everywhere)
{
    open_objects(SHAPES);
    click_object("a");
    click_control("property-fill");
    click_control("picker-add");
    fill_control("picker-name", "brand");
    ck_assert_str_eq(pairs_get(node_of("a")->bind, "fill"), "brand");
    click_object("c");
    click_control("property-fill");
    click_control("picker-named-1");
    ck_assert_uint_eq(fill_of("c"), RED);
    click_control("picker-edit");
    fill_control("picker-hex", "00aa00");
    ck_assert(fill_of("a") == GREEN && fill_of("b") == RED && fill_of("c") == GREEN);
    press_keys("Ctrl+z");
    ck_assert(fill_of("a") == RED && fill_of("c") == RED);
}
END_TEST

START_TEST(a_plain_colour_frees_the_object_from_its_name)
{
    open_objects(BRANDED);
    click_object("a");
    click_control("property-fill");
    fill_control("picker-hex", "00aa00");
    ck_assert(fill_of("a") == GREEN && fill_of("b") == RED);
    ck_assert_ptr_null(node_of("a")->bind);
    click_control("property-fill-1");
    ck_assert_str_eq(pairs_get(node_of("a")->bind, "fill"), "brand");
}
END_TEST

START_TEST(dragging_a_named_colour_is_one_step_and_removing_it_keeps_the_colour)
{
    open_objects(BRANDED);
    run_from_palette("named-colors");
    click_control("picker-named-1");
    click_control("picker-square");
    const Color mixed = fill_of("a");
    ck_assert(mixed != RED && fill_of("b") == mixed);
    ck_assert_uint_eq(history_count(&app.editor->document.history), 1);
    click_control("picker-remove");
    ck_assert(fill_of("a") == mixed && !node_of("a")->bind && object_count() == 2);
}
END_TEST

START_TEST(a_colour_of_the_selection_changes_wherever_it_is_used)
{
    restart_app(DRIVER_WIDTH, 1100);
    open_objects(SHAPES);
    press_keys("Ctrl+a");
    click_control("property-colors-0");
    fill_control("picker-hex", "00aa00");
    ck_assert(fill_of("a") == GREEN && fill_of("b") == GREEN && fill_of("c") == COLOR_WHITE);
    ck_assert_uint_eq(property_of("c", "stroke").color, GREEN);
    ck_assert_uint_eq(history_count(&app.editor->document.history), 1);
}
END_TEST

static const char *const widgets[] = {"'button'",
                                      "'checkbox','checked':true",
                                      "'switch','checked':true",
                                      "'slider','value':50",
                                      "'progress','value':50",
                                      "'radio','options':['A'],'selected':0",
                                      "'tabs','options':['A'],'selected':0"};

static size_t count_pixels(Color color) {
    g_auto(Pixels) pixels =
        render_scene(app.editor->scene, transform_scaling(2, (Point){0}), 600, 200);
    size_t count = 0;
    for (int i = 0; i < pixels.width * pixels.height; i++)
        count += pixel_at(pixels, i % pixels.width, i / pixels.width) == color;
    return count;
}

START_TEST(every_widget_follows_the_accent_unless_it_has_its_own)
{
    g_autofree char *objects = g_strdup_printf("{'id':'w','type':%s}", widgets[_i]);
    open_objects(objects);
    g_auto(Pixels) before = screenshot();
    run_from_palette("named-colors");
    fill_control("picker-hex", "00aa00");
    press_keys("Esc");
    ck_assert_uint_eq(scene_accent(app.editor->scene), GREEN);
    ck_assert_uint_gt(count_pixels(GREEN), 20);
    ck_assert_uint_gt(changes_in("w", before), 20);
    select_only("w");
    click_control("property-accent");
    fill_control("picker-hex", "ff0000");
    ck_assert(count_pixels(RED) > 20 && count_pixels(GREEN) == 0);
    press_keys("Ctrl+z Ctrl+z");
    ck_assert_uint_gt(count_pixels(theme_document.accent), 20);
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *result = suite_with_app("colours", &tests);
    tcase_add_test(tests, a_colour_is_named_used_again_and_changed_everywhere);
    tcase_add_test(tests, a_plain_colour_frees_the_object_from_its_name);
    tcase_add_test(tests, dragging_a_named_colour_is_one_step_and_removing_it_keeps_the_colour);
    tcase_add_test(tests, a_colour_of_the_selection_changes_wherever_it_is_used);
    tcase_add_loop_test(tests, every_widget_follows_the_accent_unless_it_has_its_own, 0,
                        G_N_ELEMENTS(widgets));
    return result;
}
