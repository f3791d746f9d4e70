/* Widgets and steps in Play, the overlay over them, and the tour. */
#include "support/driver.h"

#include "catalog/catalog.h"
#include "editor/files/document.h"
#include "ui/overlay/colors.h"

#include <string.h>

/* Not in reading order, which Tab must find for itself. */
#define FORM                                                                                       \
    "{'id':'go','type':'button','x':0,'y':240,'w':200,'h':40,'label':'Go',"                        \
    "'on_click':[{'do':'toggle','target':'lamp'}]},"                                               \
    "{'id':'pin','type':'textbox','name':'pin','x':0,'y':0,'w':200,'h':40,'password':true},"       \
    "{'id':'ok','type':'checkbox','name':'ok','x':0,'y':60,'w':200,'h':24,'label':'OK'},"          \
    "{'id':'size','type':'select','name':'size','x':0,'y':120,'w':200,'h':40,"                     \
    "'options':['Small','Medium','Large']},"                                                       \
    "{'id':'level','type':'slider','name':'level','x':0,'y':180,'w':200,'h':24,'max':10,"          \
    "'value':0},"                                                                                  \
    "{'id':'off','type':'button','x':0,'y':300,'w':200,'h':40,'label':'Off','disabled':true,"      \
    "'on_click':[{'do':'toggle','target':'lamp'}]},"                                               \
    "{'id':'lamp','type':'rect','x':300,'y':0,'w':80,'h':80,'fill':'#f00','hidden':true},"         \
    "{'id':'echo','type':'text','x':300,'y':120,'text':'{pin}|{size}|{level}|{nobody}'}"

static const Point NOWHERE = {450, 400};

static const char *focused(void) {
    return symbol_text(host_interaction(app.editor->host)->focused);
}

static bool lamp_is_lit(void) {
    return !node_of("lamp")->hidden;
}

START_TEST(hover_press_and_focus_each_show)
{
    play_objects(FORM);
    g_auto(Pixels) resting = screenshot();
    move_to(center_of("go"));
    ck_assert_uint_gt(changes_in("go", resting), 0);
    ck_assert_int_eq(shell_cursor(app.shell), CURSOR_HAND);
    const Color hovered = window_pixel((Point){20, 260});
    press_at(center_of("go"));
    ck_assert_uint_ne(window_pixel((Point){20, 260}), hovered);
    release_at(NOWHERE);
    click_at(NOWHERE);
    pass_time(1000);
    ck_assert_uint_eq(changes_in("go", resting), 0);
    press_keys("Shift+Tab");
    ck_assert_uint_gt(changes_in("go", resting), 0);
}
END_TEST

START_TEST(tab_goes_in_reading_order_past_what_is_disabled)
{
    static const char *const order[] = {"pin", "ok", "size", "level", "go", "pin"};
    play_objects(FORM);
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        press_keys("Tab");
        ck_assert_str_eq(focused(), order[i]);
    }
    press_keys("Shift+Tab");
    ck_assert_str_eq(focused(), "go");
}
END_TEST

START_TEST(a_button_acts_on_a_release_inside_or_a_key)
{
    play_objects(FORM);
    drag(center_of("go"), NOWHERE);
    ck_assert(!lamp_is_lit());
    click_object("go");
    ck_assert_uint_eq(window_pixel(center_of("lamp")), 0xff0000ff);
    press_keys("Space");
    ck_assert(!lamp_is_lit());
    press_keys("Enter");
    ck_assert(lamp_is_lit());
}
END_TEST

START_TEST(a_disabled_button_does_nothing)
{
    play_objects(FORM);
    click_object("off");
    ck_assert(!lamp_is_lit());
    ck_assert_str_eq(focused(), "");
}
END_TEST

START_TEST(a_checkbox_toggles_but_not_in_edit)
{
    open_objects(FORM);
    click_object("ok");
    ck_assert(!property_of("ok", "checked").flag);
    press_keys("F5");
    click_object("ok");
    ck_assert(property_of("ok", "checked").flag);
    press_keys("Space");
    ck_assert(!property_of("ok", "checked").flag);
}
END_TEST

START_TEST(a_shape_with_steps_and_no_ink_is_a_hotspot)
{
    play_objects(FORM ",{'id':'spot','type':'rect','x':300,'y':240,'w':100,'h':40,'stroke':'none',"
                      "'on_click':[{'do':'show','target':'lamp'}]}");
    click_object("spot");
    ck_assert(lamp_is_lit());
}
END_TEST

START_TEST(a_select_takes_the_pointer_and_keys)
{
    play_objects(FORM);
    click_object("size");
    click_at((Point){100, 216});
    ck_assert_int_eq(property_of("size", "selected").index, 1);
    press_keys("Enter Up Esc");
    ck_assert_int_eq(property_of("size", "selected").index, 1);
    press_keys("Space l Enter");
    ck_assert_int_eq(property_of("size", "selected").index, 2);
    press_keys("Down Up Up");
    ck_assert_int_eq(property_of("size", "selected").index, 0);
}
END_TEST

START_TEST(a_list_opens_upward_at_the_bottom_of_the_window)
{
    play_objects("{'id':'s','type':'select','x':300,'y':500,'w':200,'h':40,"
                 "'options':['a','b','c','d']}");
    click_object("s");
    click_at((Point){400, 476});
    ck_assert_int_eq(property_of("s", "selected").index, 3);
}
END_TEST

START_TEST(a_slider_follows_the_pointer_within_its_range)
{
    play_objects(FORM);
    press_at(center_of("level"));
    ck_assert_double_eq(property_of("level", "value").number, 5);
    release_at(NOWHERE);
    ck_assert_double_eq(property_of("level", "value").number, 10);
    press_keys("Home Left Right");
    ck_assert_double_gt(property_of("level", "value").number, 0);
    ck_assert_double_le(property_of("level", "value").number, 1);
}
END_TEST

static const struct {
    const char *condition;
    bool at_first;
} conditions[] = {
    {"'pin','is':'filled'", false},      {"'pin','is':'empty'", true},
    {"'ok','is':'checked'", false},      {"'ok','is':'unchecked'", true},
    {"'pin','equals':'42'", false},      {"'level','equals':0", true},
    {"'size','equals':'Medium'", false},
};

START_TEST(a_condition_follows_its_widget)
{
    g_autofree char *objects = g_strdup_printf(
        FORM ",{'id':'ask','type':'button','x':300,'y':240,'w':100,'h':40,'on_click':["
             "{'do':'hide','target':'lamp'},{'do':'show','target':'lamp','if':{'name':%s}}]}",
        conditions[_i].condition);
    play_objects(objects);
    click_object("ask");
    ck_assert(lamp_is_lit() == conditions[_i].at_first);
    click_object("pin");
    type_text("42");
    press_keys("Tab Space Tab Down Tab End");
    click_object("ask");
    ck_assert(lamp_is_lit() != conditions[_i].at_first);
}
END_TEST

START_TEST(texts_show_values_and_dots_for_a_password)
{
    play_objects(FORM ",{'id':'max','type':'button','x':300,'y':240,'w':100,'h':40,"
                      "'on_click':[{'do':'set','target':'level','value':7}]}");
    ck_assert_str_eq(property_of("echo", "text").text, "|Small|0|{nobody}");
    click_object("pin");
    type_text("42");
    click_object("max");
    ck_assert_str_eq(property_of("echo", "text").text, LABEL_DOT LABEL_DOT "|Small|7|{nobody}");
}
END_TEST

START_TEST(goto_ends_the_steps_and_back_returns)
{
    play_objects("{'id':'one','type':'frame','x':0,'y':0,'w':300,'h':300},"
                 "{'id':'next','type':'button','parent':'one','x':20,'y':20,'w':100,'h':40,"
                 "'on_click':[{'do':'goto','target':'two'},{'do':'hide','target':'back'}]},"
                 "{'id':'two','type':'frame','x':2000,'y':0,'w':300,'h':300},"
                 "{'id':'back','type':'button','parent':'two','x':2020,'y':20,'w':100,'h':40,"
                 "'on_click':[{'do':'back'}]}");
    click_object("next");
    ck_assert_str_eq(symbol_text(play_screen(app.editor->play)), "two");
    ck_assert(rect_contains(app.editor->viewport.room, on_screen(center_of("back"))));
    click_object("back");
    ck_assert_str_eq(symbol_text(play_screen(app.editor->play)), "one");
}
END_TEST

START_TEST(play_leaves_the_drawing_and_its_history_alone)
{
    open_objects(FORM);
    g_autofree char *before = saved_text(app.editor->document.drawing);
    press_keys("F5 Tab Tab Space Tab Down Tab End Tab Enter Delete");
    ck_assert(lamp_is_lit());
    press_keys("F5");
    g_autofree char *after = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(after, before);
    ck_assert(!document_is_unsaved(app.editor) && !history_can_undo(&app.editor->document.history));
}
END_TEST

START_TEST(the_overlay_marks_and_pins_while_widgets_work)
{
    play_objects(FORM);
    g_auto(Pixels) plain = screenshot();
    press_keys("F12");
    ck_assert_uint_gt(changes_in("go", plain), 0);
    ck_assert_uint_gt(changes_in("echo", plain), 0);
    click_object("go");
    ck_assert(lamp_is_lit());
    ck_assert_uint_eq(editor_inspected(app.editor), index_of(app.editor->scene, "go"));
    app.held = MOD_CTRL;
    click_object("ok");
    app.held = 0;
    move_to(center_of("go"));
    ck_assert_uint_eq(editor_inspected(app.editor), index_of(app.editor->scene, "ok"));
    ck_assert(!property_of("ok", "checked").flag);
}
END_TEST

START_TEST(the_inspection_json_has_live_addresses_and_no_password)
{
    play_objects(FORM);
    click_object("pin");
    type_text("swordfish");
    press_keys("Shift+F12");
    const DynAny pin = scene_object(app.editor->scene, index_of(app.editor->scene, "pin")).any;
    g_autofree char *words =
        g_strdup_printf("\"data\":\"%p\",\"vtable\":\"%p\"", pin.data, (const void *)pin.vtable);
    ASSERT_CONTAINS(app.clipboard, words);
    ck_assert_ptr_null(strstr(app.clipboard, "swordfish"));
}
END_TEST

START_TEST(the_tour_saves_as_it_is_shipped)
{
    g_autofree char *path = source_path("assets/examples/tour.dyndraw");
    g_autofree char *shipped = read_text(path);
    document_open_tour(app.editor);
    press_keys("F5");
    g_autofree char *saved = saved_text(app.editor->document.drawing);
    ck_assert(strcmp(saved, shipped) == 0);
}
END_TEST

START_TEST(each_widget_of_the_tour_changes_something_else)
{
    static const struct {
        const char *widget, *text, *keys, *changed;
    } steps[] = {
        {"name", "Ada", "", "hello"},    {"drink", "", "Down Enter", "summary"},
        {"sugar", "", "End", "summary"}, {"dark", "", "", "day"},
        {"order", "", "", "thanks"},
    };
    document_open_tour(app.editor);
    move_to(NOWHERE);
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_auto(Pixels) before = screenshot();
        click_object(steps[i].widget);
        type_text(steps[i].text);
        press_keys(steps[i].keys);
        ck_assert_msg(changes_in(steps[i].changed, before) > 0, "%s did nothing", steps[i].widget);
    }
}
END_TEST

START_TEST(the_tour_leads_through_its_screens_and_back)
{
    static const char *const way[][2] = {
        {"edit-card", "edit"}, {"edit-back", "tour"}, {"more", "play"},
        {"play-next", "edit"}, {"edit-next", "tour"},
    };
    document_open_tour(app.editor);
    for (size_t i = 0; i < G_N_ELEMENTS(way); i++) {
        click_object(way[i][0]);
        ck_assert_str_eq(symbol_text(play_screen(app.editor->play)), way[i][1]);
    }
}
END_TEST

START_TEST(no_two_vtables_share_a_colour)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < catalog_count(); i++) {
        BoxDraw object = object_new(catalog_at(i));
        ck_assert_msg(g_hash_table_add(seen, GUINT_TO_POINTER(vtable_color(object.ref))), "%s",
                      catalog_at(i)->title);
        box_drop(&object.any);
    }
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("play", &tests);
    tcase_add_test(tests, hover_press_and_focus_each_show);
    tcase_add_test(tests, tab_goes_in_reading_order_past_what_is_disabled);
    tcase_add_test(tests, a_button_acts_on_a_release_inside_or_a_key);
    tcase_add_test(tests, a_disabled_button_does_nothing);
    tcase_add_test(tests, a_checkbox_toggles_but_not_in_edit);
    tcase_add_test(tests, a_shape_with_steps_and_no_ink_is_a_hotspot);
    tcase_add_test(tests, a_select_takes_the_pointer_and_keys);
    tcase_add_test(tests, a_list_opens_upward_at_the_bottom_of_the_window);
    tcase_add_test(tests, a_slider_follows_the_pointer_within_its_range);
    tcase_add_loop_test(tests, a_condition_follows_its_widget, 0, G_N_ELEMENTS(conditions));
    tcase_add_test(tests, texts_show_values_and_dots_for_a_password);
    tcase_add_test(tests, goto_ends_the_steps_and_back_returns);
    tcase_add_test(tests, play_leaves_the_drawing_and_its_history_alone);
    tcase_add_test(tests, the_overlay_marks_and_pins_while_widgets_work);
    tcase_add_test(tests, the_inspection_json_has_live_addresses_and_no_password);
    tcase_add_test(tests, the_tour_saves_as_it_is_shipped);
    tcase_add_test(tests, each_widget_of_the_tour_changes_something_else);
    tcase_add_test(tests, the_tour_leads_through_its_screens_and_back);
    tcase_add_test(tests, no_two_vtables_share_a_colour);
    return made;
}
