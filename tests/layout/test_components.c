/* Masters and their instances, and the kit. */
#include "editor/layout/kit.h"
#include "scene/components/instances.h"
#include "support/driver.h"
#include "support/invariants.h"

#define MASTER                                                                                     \
    "{'id':'m','type':'component','name':'Row','x':0,'y':0,'w':300,'h':50},"                       \
    "{'id':'t','type':'text','parent':'m','x':10,'y':10,'text':'Title'},"                          \
    "{'id':'c','type':'checkbox','parent':'m','name':'done','x':120,'y':10,'w':80},"               \
    "{'id':'b','type':'button','parent':'m','x':220,'y':5,'w':70,'label':'Go','on_click':[{'do':'" \
    "hide','target':'t','if':{'name':'done','is':'checked'}}]}"
#define TWO                                                                                        \
    MASTER ",{'id':'i','type':'instance','master':'m','x':0,'y':100},{'id':'j','type':'instance'," \
           "'master':'m','x':0,'y':200}"
#define OTHER                                                                                      \
    ",{'id':'o','type':'component','name':'Other','x':0,'y':400,'w':200,'h':80},{'id':'p','type':" \
    "'text','parent':'o','x':5,'y':405,'text':'Else'}"

static const char *text_of(const char *id) {
    return property_of(id, "text").text;
}

static void retype(const char *id, const char *text) {
    select_only(id);
    press_keys("Enter Ctrl+a");
    type_text(text);
    press_keys("Esc");
}

START_TEST(instances_follow_their_master_as_it_is_typed_and_dragged)
{
    open_objects(TWO);
    app.editor->settings.snap = false;
    select_only("t");
    press_keys("Enter");
    type_text("Ne");
    ck_assert_str_eq(text_of("j/t"), "Ne");
    press_keys("Esc");
    select_only("b");
    press_at(center_of("b"));
    move_to(point_add(center_of("b"), (Point){-8, 3}));
    ASSERT_BOX("j/b", 212, 208, 70, 40);
    press_keys("Esc Ctrl+z");
    ck_assert_str_eq(text_of("j/t"), "Title");
    ASSERT_BOX("j/b", 220, 205, 70, 40);
}
END_TEST

START_TEST(an_override_stays_shows_in_the_panel_and_resets)
{
    open_objects(TWO);
    retype("i/t", "Mine");
    ck_assert(has_control("property-text-reset") && !has_control("property-font_size-reset"));
    retype("t", "All");
    fill_control("property-font_size", "20");
    ck_assert_str_eq(text_of("i/t"), "Mine");
    ck_assert_str_eq(text_of("j/t"), "All");
    ck_assert_double_eq(property_of("i/t", "font_size").number, 20);
    select_only("i/t");
    click_control("property-text-reset");
    ck_assert_str_eq(text_of("i/t"), "All");
    press_keys("Ctrl+z");
    select_only("i");
    click_control("property-reset-overrides");
    ck_assert_str_eq(text_of("i/t"), "All");
}
END_TEST

START_TEST(an_instance_can_have_a_layout_of_its_own)
{
    open_objects(TWO);
    select_only("i");
    click_control("property-direction-1");
    fill_control("property-gap", "30");
    ck_assert_double_eq(node_of("i/b")->y, node_of("i/c")->y + node_of("i/c")->h + 30);
    ASSERT_BOX("j/b", 220, 205, 70, 40);
    click_control("property-reset-overrides");
    ASSERT_BOX("i/b", 220, 105, 70, 40);
}
END_TEST

START_TEST(an_arrow_that_reaches_out_of_an_instance_stays_in_it)
{
    open_objects("{'id':'m','type':'component','x':0,'y':0,'w':300,'h':100},"
                 "{'id':'s','type':'stack','parent':'m','x':0,'y':0,'w':300,'h':100},"
                 "{'id':'r','type':'rect','parent':'s','w':50,'h':50},"
                 "{'id':'a','type':'arrow','parent':'s','floats':true,'to':'r',"
                 "'points':[[250,25],[50,25]]},"
                 "{'id':'i','type':'instance','master':'m','x':0,'y':200}");
    const size_t count = object_count();
    Scene *scene = app.editor->scene;
    editor_begin(app.editor);
    scene_edit_node(scene, index_of(scene, "i/s"))->w = 100;
    editor_commit(app.editor);
    ck_assert_str_eq(parent_of("i/a"), "i/s");
    ck_assert_uint_eq(object_count(), count);
}
END_TEST

START_TEST(moving_an_instance_overrides_nothing)
{
    open_objects(TWO);
    select_only("i");
    press_keys("Shift+Right Down");
    ck_assert_ptr_null(node_of("i")->overrides);
    ck_assert_ptr_null(node_of("i/t")->overrides);
    ASSERT_BOX("i/b", 230, 106, 70, 40);
}
END_TEST

START_TEST(parts_come_and_go_with_those_of_the_master)
{
    open_objects(TWO);
    const size_t before = object_count();
    select_only("t");
    press_keys("Ctrl+d");
    ck_assert_uint_eq(object_count(), before + 3);
    select_only("b");
    press_keys("Delete");
    ck_assert_uint_eq(object_count(), before);
    press_keys("Ctrl+z Ctrl+z");
    ASSERT_BOX("j/b", 220, 205, 70, 40);
}
END_TEST

START_TEST(a_selection_becomes_a_master_and_its_duplicate_an_instance)
{
    open_objects("{'id':'a','type':'rect','w':100,'h':40},{'id':'t','type':'text','x':10,'y':10,'"
                 "text':'Hi'}");
    press_keys("Ctrl+a Ctrl+Alt+k Ctrl+d");
    const size_t instance = index_of(app.editor->scene, selected_id());
    ck_assert_uint_eq(instance_master(app.editor->scene, instance),
                      index_of(app.editor->scene, parent_of("a")));
    retype("t", "Ho");
    ck_assert_str_eq(text_of(symbol_text(scene_node(app.editor->scene, instance + 2)->id)), "Ho");
}
END_TEST

START_TEST(a_detached_instance_and_those_of_a_deleted_master_lose_nothing)
{
    open_objects(TWO);
    retype("j/t", "Mine");
    select_only("i");
    press_keys("Ctrl+Alt+b");
    retype("t", "All");
    ck_assert_str_eq(text_of("i/t"), "Title");
    select_only("m");
    press_keys("Delete");
    ck_assert_str_eq(text_of("j/t"), "Mine");
    ck_assert_uint_eq(node_of("j/b")->on_click->at[0].target, node_of("j/t")->id);
    ck_assert_uint_eq(node_of("j/b")->origin, 0);
    press_keys("Ctrl+z");
    ck_assert_uint_eq(node_of("j/b")->origin, node_of("b")->id);
}
END_TEST

START_TEST(an_instance_is_swapped_from_the_panel)
{
    open_objects(TWO OTHER);
    select_only("i");
    choose_in_control("property-master", "Other");
    ASSERT_BOX("i", 0, 100, 200, 80);
    ck_assert_str_eq(text_of("i/p"), "Else");
    press_keys("Ctrl+z");
    ck_assert_str_eq(text_of("i/t"), "Title");
}
END_TEST

START_TEST(components_nest)
{
    open_objects(MASTER OTHER ",{'id':'n','type':'instance','master':'m','parent':'o','x':0,'y':"
                              "430},{'id':'i','type':'instance','master':'o','x':0,'y':100}");
    retype("t", "Deep");
    ck_assert_str_eq(text_of("i/n/t"), "Deep");
    retype("n/t", "Middle");
    ck_assert_str_eq(text_of("i/n/t"), "Middle");
    ck_assert_str_eq(text_of("t"), "Deep");
}
END_TEST

START_TEST(a_component_never_holds_itself)
{
    open_objects(TWO);
    select_only("i");
    drag((Point){110, 145}, (Point){110, 45});
    ck_assert_str_eq(parent_of("i"), "");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_parse("{'format':'dyndraw','version':2,'objects':[" MASTER
                                 ",{'type':'instance','master':'m','parent':'m'}]}",
                                 &error));
    ASSERT_CONTAINS(error->message, "itself");
}
END_TEST

START_TEST(each_instance_has_its_own_values_and_links)
{
    play_objects(TWO);
    click_object("j/c");
    click_object("i/b");
    click_object("j/b");
    ck_assert(node_of("j/t")->hidden && !node_of("i/t")->hidden && !node_of("t")->hidden);
    ck_assert(!property_of("i/c", "checked").flag);
}
END_TEST

START_TEST(a_master_comes_along_to_another_drawing_once)
{
    open_objects(TWO);
    retype("i/t", "Mine");
    select_only("i");
    press_keys("Ctrl+c");
    open_objects("{'id':'r','type':'rect'}");
    press_keys("Ctrl+v Ctrl+v");
    g_autoptr(Indexes) masters = scene_masters(app.editor->scene);
    ck_assert_uint_eq(masters->len, 1);
    const size_t instance = index_of(app.editor->scene, selected_id());
    ck_assert_uint_eq(instance_master(app.editor->scene, instance), INDEX_AT(masters, 0));
    ck_assert_str_eq(text_of(symbol_text(scene_node(app.editor->scene, instance + 1)->id)), "Mine");
    ck_assert(node_of("m")->hidden);
    click_control("property-go-to-master");
    ck_assert(!node_of("m")->hidden && is_selected("m"));
}
END_TEST

START_TEST(what_a_file_states_of_an_instance_is_an_override)
{
    open_objects(
        MASTER ",{'id':'i','type':'instance','master':'m','y':100,'fill':'#f00','size_x':'fill'}");
    ck_assert_uint_eq(property_of("i", "fill").color, 0xff0000ff);
    ck_assert_int_eq(node_of("i")->size_x, SIZE_FILL);
    ASSERT_BOX("i", 0, 100, 300, 50);
}
END_TEST

static const char *const kit[] = {"Nav bar", "Tab bar",    "Card",        "Dialog",
                                  "Field",   "Search box", "Badge",       "Avatar",
                                  "Stepper", "Date field", "Icon button", "Row"};

START_TEST(the_palette_places_the_kit_and_the_drawings_own_components)
{
    open_objects(MASTER);
    move_to((Point){300, 300});
    press_keys("w");
    pass_time(100);
    type_text(kit[_i]);
    press_keys("Enter");
    const Scene *scene = app.editor->scene;
    const size_t instance = index_of(scene, selected_id());
    ck_assert_str_eq(scene_node(scene, instance_master(scene, instance))->name, kit[_i]);
    ck_assert_uint_gt(scene_subtree_end(scene, instance), instance + 1);
    press_keys("Ctrl+z");
    ck_assert_uint_eq(object_count(), 4);
}
END_TEST

START_TEST(each_starting_point_is_one_click_and_one_undo)
{
    size_t count = 0;
    for (const Command *command = commands; command->name; command++) {
        if (command->run_with != kit_add_start)
            continue;
        g_autofree char *key = g_strconcat("welcome-", command->name, NULL);
        restart_app(DRIVER_WIDTH, DRIVER_HEIGHT);
        click_control(key);
        ck_assert_uint_ge(object_count(), 3);
        ck_assert_ptr_null(scene_broken_invariant(app.editor->scene));
        ck_assert(!has_control(key));
        press_keys("Ctrl+z");
        ck_assert_uint_eq(object_count(), 0);
        count++;
    }
    ck_assert_uint_eq(count, 7);
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *result = suite_with_app("components", &tests);
    tcase_add_test(tests, instances_follow_their_master_as_it_is_typed_and_dragged);
    tcase_add_test(tests, an_override_stays_shows_in_the_panel_and_resets);
    tcase_add_test(tests, an_instance_can_have_a_layout_of_its_own);
    tcase_add_test(tests, an_arrow_that_reaches_out_of_an_instance_stays_in_it);
    tcase_add_test(tests, moving_an_instance_overrides_nothing);
    tcase_add_test(tests, parts_come_and_go_with_those_of_the_master);
    tcase_add_test(tests, a_selection_becomes_a_master_and_its_duplicate_an_instance);
    tcase_add_test(tests, a_detached_instance_and_those_of_a_deleted_master_lose_nothing);
    tcase_add_test(tests, an_instance_is_swapped_from_the_panel);
    tcase_add_test(tests, components_nest);
    tcase_add_test(tests, a_component_never_holds_itself);
    tcase_add_test(tests, each_instance_has_its_own_values_and_links);
    tcase_add_test(tests, a_master_comes_along_to_another_drawing_once);
    tcase_add_test(tests, what_a_file_states_of_an_instance_is_an_override);
    tcase_add_loop_test(tests, the_palette_places_the_kit_and_the_drawings_own_components, 0,
                        G_N_ELEMENTS(kit));
    tcase_add_test(tests, each_starting_point_is_one_click_and_one_undo);
    return result;
}
