/* Zones and lanes, as a user draws and restructures them. */
#include "scene/children.h"
#include "scene/resolve.h"
#include "scene/transaction.h"
#include "support/driver.h"

#define ZONE                                                                                       \
    "{'id':'z','type':'zone','label':'Zone','w':300,'h':200},"                                     \
    "{'id':'in','type':'rect','parent':'z','x':40,'y':60,'w':80,'h':60,'fill':'#fff'},"            \
    "{'id':'out','type':'rect','x':400,'y':60,'w':80,'h':60,'fill':'#fff'}"
#define LANES                                                                                      \
    "{'id':'p','type':'lanes','w':500,'h':360},"                                                   \
    "{'id':'a','type':'zone','parent':'p','label':'A','w':500,'h':120},"                           \
    "{'id':'one','type':'rect','parent':'a','x':100,'y':30,'w':80,'h':60,'fill':'#fff'},"          \
    "{'id':'b','type':'zone','parent':'p','label':'B','y':120,'w':500,'h':120},"                   \
    "{'id':'two','type':'rect','parent':'b','x':300,'y':150,'w':80,'h':60,'fill':'#fff'},"         \
    "{'id':'c','type':'zone','parent':'p','label':'C','y':240,'w':500,'h':120},"                   \
    "{'id':'link','type':'arrow','parent':'p','from':'one','to':'two'}"

static void open_unsnapped(const char *objects) {
    open_objects(objects);
    app.editor->settings.snap = false;
}

START_TEST(a_key_puts_the_selection_in_a_zone)
{
    open_unsnapped(ZONE);
    click_object("out");
    press_keys("Ctrl+Alt+g");
    ck_assert_str_eq(parent_of("out"), selected_id());
    ck_assert(rect_encloses(node_of(selected_id())->box, rect_grown(node_of("out")->box, 15)));
}
END_TEST

START_TEST(a_zone_takes_grows_carries_and_lets_go)
{
    open_unsnapped(ZONE);
    drag((Point){440, 90}, (Point){290, 90});
    ck_assert_str_eq(parent_of("out"), "z");
    ASSERT_BOX("z", 0, 0, 346, 200);
    drag((Point){30, 15}, (Point){40, 35});
    ASSERT_BOX("out", 260, 80, 80, 60);
    drag((Point){300, 110}, (Point){500, 110});
    ck_assert_str_eq(parent_of("out"), "");
    ASSERT_BOX("z", 10, 20, 346, 200);
    press_keys("Ctrl+z Ctrl+z Ctrl+z");
    ASSERT_BOX("z", 0, 0, 300, 200);
}
END_TEST

START_TEST(the_title_moves_up_out_of_the_way_and_is_edited_in_place)
{
    open_unsnapped(ZONE);
    drag((Point){80, 90}, (Point){80, 30});
    ck_assert_double_lt(node_of("z")->y, node_of("in")->y - 30);
    double_click_at((Point){25, node_of("z")->y + 15});
    type_text("Web");
    press_keys("Esc");
    ck_assert_str_eq(property_of("z", "label").text, "Web");
}
END_TEST

START_TEST(a_band_inside_picks_children_even_if_the_zone_is_selected)
{
    open_unsnapped(ZONE);
    click_at((Point){30, 15});
    ck_assert_str_eq(selected_id(), "z");
    drag((Point){200, 170}, (Point){20, 50});
    ck_assert_str_eq(selected_id(), "in");
    ASSERT_BOX("z", 0, 0, 300, 200);
}
END_TEST

START_TEST(a_zone_takes_what_it_is_drawn_round_even_in_another)
{
    open_unsnapped(ZONE);
    press_keys("z");
    drag((Point){30, 50}, (Point){200, 150});
    ck_assert_str_eq(parent_of("in"), selected_id());
    ck_assert_str_eq(parent_of(selected_id()), "z");
}
END_TEST

START_TEST(a_zone_shrinks_no_further_than_its_children)
{
    open_unsnapped(ZONE);
    click_at((Point){30, 15});
    drag((Point){304, 204}, (Point){100, 60});
    ASSERT_BOX("z", 0, 0, 136, 136);
    ASSERT_BOX("in", 40, 60, 80, 60);
}
END_TEST

START_TEST(ungrouping_keeps_the_children_and_deleting_does_not)
{
    open_unsnapped(ZONE ",{'id':'link','type':'arrow','from':'out','to':'z'}");
    click_at((Point){30, 15});
    press_keys("Ctrl+Shift+g");
    ck_assert_str_eq(selected_id(), "in");
    ck_assert_uint_eq(object_count(), 3);
    ck_assert_uint_eq(property_of("link", "to").id, 0);
    press_keys("Ctrl+z");
    click_at((Point){30, 15});
    press_keys("Delete");
    ck_assert_uint_eq(object_count(), 2);
}
END_TEST

START_TEST(an_arrow_ends_on_the_edge_of_a_zone)
{
    open_unsnapped(ZONE);
    press_keys("a");
    drag((Point){440, 90}, (Point){300, 100});
    ck_assert_str_eq(symbol_text(property_of(selected_id(), "to").id), "z");
}
END_TEST

START_TEST(boxes_that_a_file_leaves_out_are_worked_out)
{
    open_objects("{'id':'outer','type':'zone'},{'id':'inner','type':'zone','parent':'outer'},"
                 "{'type':'rect','parent':'inner','x':100,'y':100,'w':80,'h':60},"
                 "{'id':'p','type':'lanes','y':300},{'id':'a','type':'zone','parent':'p'},"
                 "{'id':'b','type':'zone','parent':'p'}");
    ASSERT_BOX("inner", 84, 84, 112, 92);
    ASSERT_BOX("outer", 68, 68, 144, 124);
    ASSERT_BOX("p", 0, 300, 720, 280);
    ASSERT_BOX("b", 0, 440, 720, 140);
}
END_TEST

START_TEST(a_typed_place_changes_the_container)
{
    open_unsnapped("{'id':'f','type':'frame','w':200,'h':200},"
                   "{'id':'r','type':'rect','parent':'f','x':20,'y':20,'w':80,'h':60,'fill':'#fff',"
                   "'label':'a few words that fit'},"
                   "{'id':'g','type':'frame','x':300,'w':200,'h':200}");
    click_object("r");
    fill_control("property-x", "320");
    ck_assert_str_eq(parent_of("r"), "g");
    fill_control("property-w", "50");
    ck_assert_double_gt(node_of("r")->h, 60);
}
END_TEST

START_TEST(a_lane_grows_and_pushes_the_others)
{
    open_unsnapped(LANES);
    drag((Point){140, 60}, (Point){490, 110});
    ASSERT_BOX("a", 0, 0, 546, 156);
    ASSERT_BOX("b", 0, 156, 546, 120);
    ASSERT_BOX("two", 300, 186, 80, 60);
    ASSERT_BOX("p", 0, 0, 546, 396);
}
END_TEST

START_TEST(lanes_resize_together)
{
    open_unsnapped(LANES);
    click_at((Point){20, 180});
    drag((Point){504, 244}, (Point){554, 274});
    ASSERT_BOX("a", 0, 0, 550, 120);
    ASSERT_BOX("c", 0, 270, 550, 120);
    click_at((Point){250, 0});
    ck_assert_str_eq(selected_id(), "p");
    drag((Point){554, 394}, (Point){454, 414});
    ASSERT_BOX("c", 0, 270, 450, 140);
    ASSERT_BOX("two", 300, 150, 80, 60);
}
END_TEST

START_TEST(lanes_are_reordered_added_and_removed)
{
    open_unsnapped(LANES);
    drag((Point){20, 60}, (Point){25, 200});
    ASSERT_BOX("b", 0, 0, 500, 120);
    ASSERT_BOX("one", 100, 150, 80, 60);
    press_keys("Ctrl+Up");
    ASSERT_BOX(selected_id(), 0, 120, 500, 140);
    ASSERT_BOX("one", 100, 290, 80, 60);
    press_keys("Delete");
    ASSERT_BOX("one", 100, 150, 80, 60);
    ASSERT_BOX("p", 0, 0, 500, 360);
}
END_TEST

START_TEST(a_duplicate_of_a_lane_is_the_next_lane)
{
    open_unsnapped(LANES);
    click_at((Point){20, 60});
    press_keys("Ctrl+d");
    ASSERT_BOX(selected_id(), 0, 120, 500, 120);
    ASSERT_BOX("two", 300, 270, 80, 60);
}
END_TEST

START_TEST(a_lane_that_is_dragged_away_is_a_plain_zone)
{
    open_unsnapped(LANES);
    drag((Point){20, 60}, (Point){20, 480});
    ck_assert_str_eq(parent_of("a"), "");
    ck_assert_int_eq(property_of("a", "band").index, BAND_NONE);
    ASSERT_BOX("p", 0, 0, 500, 240);
}
END_TEST

START_TEST(nodes_of_several_lanes_each_find_their_own)
{
    open_unsnapped(LANES);
    drag((Point){450, 230}, (Point){70, 15});
    drag((Point){140, 60}, (Point){140, 180});
    ck_assert_str_eq(parent_of("one"), "b");
    ck_assert_str_eq(parent_of("two"), "c");
    ASSERT_BOX("p", 0, 0, 500, 360);
}
END_TEST

START_TEST(new_lanes_are_three_and_share_out_what_they_are_drawn_round)
{
    open_unsnapped("{'id':'r','type':'rect','x':100,'y':150,'w':80,'h':60}");
    press_keys("w");
    type_text("swim");
    press_keys("Enter");
    ck_assert_uint_eq(object_count(), 5);
}
END_TEST

START_TEST(resolving_again_changes_nothing)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    open_unsnapped(LANES ",{'type':'zone','parent':'c','x':200,'y':260,'w':150,'h':80}");
    Scene *scene = app.editor->scene;
    for (int step = 0; step < 12; step++) {
        Point at[2];
        for (int i = 0; i < 2; i++)
            at[i] = (Point){g_rand_int_range(random, 0, 520), g_rand_int_range(random, 0, 400)};
        const size_t index = (size_t)g_rand_int_range(random, 0, (int)scene_count(scene));
        const Rect box = scene_node(scene, index)->box;
        drag(step % 3 ? (Point){box.x + 20, box.y + 20} : at[0], at[1]);
        press_keys("Esc");
        g_autofree char *before = saved_text(app.editor->document.drawing);
        for (size_t i = 0; i < scene_count(scene); i++)
            if (scene_is_container(scene, i))
                scene_invalidate(scene, i);
        scene_resolve(scene);
        g_autofree char *after = saved_text(app.editor->document.drawing);
        ck_assert_str_eq(after, before);
    }
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *result = suite_with_app("zones", &tests);
    tcase_add_test(tests, a_key_puts_the_selection_in_a_zone);
    tcase_add_test(tests, a_zone_takes_grows_carries_and_lets_go);
    tcase_add_test(tests, the_title_moves_up_out_of_the_way_and_is_edited_in_place);
    tcase_add_test(tests, a_band_inside_picks_children_even_if_the_zone_is_selected);
    tcase_add_test(tests, a_zone_takes_what_it_is_drawn_round_even_in_another);
    tcase_add_test(tests, a_zone_shrinks_no_further_than_its_children);
    tcase_add_test(tests, ungrouping_keeps_the_children_and_deleting_does_not);
    tcase_add_test(tests, an_arrow_ends_on_the_edge_of_a_zone);
    tcase_add_test(tests, boxes_that_a_file_leaves_out_are_worked_out);
    tcase_add_test(tests, a_typed_place_changes_the_container);
    tcase_add_test(tests, a_lane_grows_and_pushes_the_others);
    tcase_add_test(tests, lanes_resize_together);
    tcase_add_test(tests, lanes_are_reordered_added_and_removed);
    tcase_add_test(tests, a_duplicate_of_a_lane_is_the_next_lane);
    tcase_add_test(tests, a_lane_that_is_dragged_away_is_a_plain_zone);
    tcase_add_test(tests, nodes_of_several_lanes_each_find_their_own);
    tcase_add_test(tests, new_lanes_are_three_and_share_out_what_they_are_drawn_round);
    tcase_add_loop_test(tests, resolving_again_changes_nothing, 0, 6);
    return result;
}
