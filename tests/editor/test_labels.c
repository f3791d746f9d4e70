/* Arrows' labels, the labels at their ends, and captions. */
#include "support/driver.h"

#include "scene/connectors/connectors.h"
#include "scene/labels/surroundings.h"
#include "scene/query.h"
#include "scene/resolve.h"

#define PAIR                                                                                       \
    "{'type':'rect','id':'a','x':60,'y':80,'w':120,'h':60,'fill':'#a5d8ff'},"                      \
    "{'type':'rect','id':'b','x':340,'y':80,'w':120,'h':60,'fill':'#a5d8ff'},"
#define ARROW "{'type':'arrow','id':'r','from':'a','to':'b',"
#define LONG_LABEL "'label':'sends the signed order and waits for a receipt'"
#define SMALL_BOX "{'type':'rect','id':'c','x':250,'y':200,'w':20,'h':20,'fill':'#ff0000'}"
#define PICTURE "{'type':'image','id':'i','x':100,'y':50,'w':200,'h':100"

static size_t place_of(const char *id) {
    return scene_find(app.editor->scene, node_of(id)->id);
}

static Rect label_box(const char *id, int part) {
    return scene_label_box(app.editor->scene, place_of(id), part);
}

static bool lies_on(Rect box, const char *id) {
    return rect_overlaps(box, node_of(id)->box);
}

START_TEST(a_long_label_wraps_between_its_boxes)
{
    open_objects(PAIR ARROW LONG_LABEL "}");
    const Rect box = label_box("r", 0);
    ck_assert(!lies_on(box, "a") && !lies_on(box, "b"));
    ck_assert_double_eq_tol(rect_center(box).y, 110, 0.01);
}
END_TEST

START_TEST(an_old_label_waits_for_its_arrow_to_change)
{
    open_objects(PAIR ARROW "'points':[[184,110],[336,110]]," LONG_LABEL "}," SMALL_BOX);
    drag(center_of("c"), (Point){200, 126}); /* off the line, which it would split */
    ck_assert(lies_on(label_box("r", 0), "a"));
    drag(center_of("b"), (Point){500, 110});
    ck_assert(!lies_on(label_box("r", 0), "a"));
}
END_TEST

START_TEST(a_label_dodges_a_box_unless_it_was_slid)
{
    open_objects(PAIR ARROW "'label':'yes'}," SMALL_BOX);
    drag(center_of("c"), (Point){260, 110});
    ck_assert(!lies_on(label_box("r", 0), "c"));

    const Point dodged = rect_center(label_box("r", 0));
    click_at(dodged);
    pass_time(1000);
    drag(dodged, (Point){260, 110});
    ck_assert(lies_on(label_box("r", 0), "c"));
    drag(center_of("b"), (Point){410, 110});
    ck_assert(lies_on(label_box("r", 0), "c"));
}
END_TEST

START_TEST(crossing_labels_part_and_resolving_again_changes_nothing)
{
    open_objects(PAIR ARROW "'label':'first'},"
                            "{'type':'rect','id':'c','x':230,'y':-60,'w':60,'h':40},"
                            "{'type':'rect','id':'d','x':230,'y':240,'w':60,'h':40},"
                            "{'type':'arrow','id':'s','from':'c','to':'d','label':'second'}");
    const Rect first = label_box("r", 0), second = label_box("s", 0);
    ck_assert(!rect_overlaps(first, second));
    ck_assert(!rect_contains(first, (Point){260, 110}));
    ck_assert(!rect_contains(second, (Point){260, 110}));
    scene_invalidate(app.editor->scene, place_of(_i ? "r" : "s"));
    scene_resolve(app.editor->scene);
    ck_assert(rect_equal(first, label_box("r", 0)) && rect_equal(second, label_box("s", 0)));
}
END_TEST

START_TEST(an_end_label_clears_its_node_and_its_line_at_any_angle)
{
    const double angle = radians(15 * _i);
    g_autofree char *objects =
        g_strdup_printf("{'type':'rect','id':'a','x':-50,'y':-50,'w':100,'h':100},"
                        "{'type':'rect','id':'b','x':%ld,'y':%ld,'w':100,'h':100}," ARROW
                        "'from_label':'1','to_label':'0..many'}",
                        lround(400 * cos(angle) - 50), lround(400 * sin(angle) - 50));
    open_objects(objects);
    g_autoptr(GArray) points = scene_points(app.editor->scene, place_of("r"));
    const Point *ends = (const Point *)points->data;
    for (int end = 0; end < 2; end++) {
        const Rect box = label_box("r", 1 + end);
        double enters, leaves;
        ck_assert(!lies_on(box, "a") && !lies_on(box, "b"));
        ck_assert(!segment_cut(ends[0], ends[1], box, &enters, &leaves));
        ck_assert_double_lt(point_distance(rect_center(box), ends[end]), 90);
    }
}
END_TEST

START_TEST(an_end_label_is_typed_in_place_found_and_replaced)
{
    open_objects(PAIR ARROW "'label':'has many'}");
    double_click_at((Point){322, 110});
    type_text("many");
    press_keys("Esc");
    ck_assert_str_eq(property_of("r", "to_label").text, "many");
    press_keys("Ctrl+f");
    type_text("many");
    press_keys("Tab");
    type_text("n");
    press_keys("Ctrl+Enter");
    ck_assert_str_eq(property_of("r", "label").text, "has n");
    ck_assert_str_eq(property_of("r", "to_label").text, "n");
}
END_TEST

START_TEST(a_label_makes_way_for_the_edge_of_a_new_zone)
{
    open_objects("{'type':'rect','id':'a','x':0,'y':100,'w':80,'h':50},"
                 "{'type':'rect','id':'b','x':420,'y':100,'w':80,'h':50},"
                 "{'type':'arrow','id':'r','from':'a','to':'b','label':'HTTPS'}");
    press_keys("z");
    drag((Point){250, 20}, (Point){560, 220});
    const Rect label = label_box("r", 0);
    ck_assert(label.x > 250 || label.x + label.w < 250);
}
END_TEST

START_TEST(typing_at_the_right_moves_the_panel_and_not_the_view)
{
    open_objects("{'type':'rect','id':'a','x':780,'y':100,'w':100,'h':50}");
    const Point before = on_screen(center_of("a"));
    double_click_at((Point){830, 100});
    type_text("Replica");
    ck_assert_str_eq(property_of("a", "label").text, "Replica");
    ck_assert_double_eq(on_screen(center_of("a")).x, before.x);
}
END_TEST

START_TEST(a_port_does_not_take_the_double_click_for_a_caption)
{
    open_objects(PICTURE "}");
    double_click_at((Point){200, 165});
    type_text("The login page");
    press_keys("Esc");
    ck_assert_str_eq(property_of("i", "label").text, "The login page");
    ck_assert_uint_eq(object_count(), 1);
}
END_TEST

START_TEST(a_caption_is_typed_below_its_picture_and_an_arrow_stops_short_of_it)
{
    open_objects(PICTURE "},{'type':'rect','id':'b','x':150,'y':300,'w':100,'h':50},"
                         "{'type':'arrow','id':'r','from':'i','to':'b'}");
    double_click_at((Point){130, 165});
    type_text("The login page");
    press_keys("Esc");
    ck_assert_str_eq(property_of("i", "label").text, "The login page");
    ASSERT_BOX("i", 100, 50, 200, 100);
    const Rect caption = label_box("i", 0);
    ck_assert_double_gt(caption.y, 150);
    ck_assert_double_gt(node_of("r")->y, caption.y + caption.h);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("labels", &tests);
    tcase_add_test(tests, a_long_label_wraps_between_its_boxes);
    tcase_add_test(tests, an_old_label_waits_for_its_arrow_to_change);
    tcase_add_test(tests, a_label_dodges_a_box_unless_it_was_slid);
    tcase_add_loop_test(tests, crossing_labels_part_and_resolving_again_changes_nothing, 0, 2);
    tcase_add_loop_test(tests, an_end_label_clears_its_node_and_its_line_at_any_angle, 0, 24);
    tcase_add_test(tests, an_end_label_is_typed_in_place_found_and_replaced);
    tcase_add_test(tests, a_caption_is_typed_below_its_picture_and_an_arrow_stops_short_of_it);
    tcase_add_test(tests, a_label_makes_way_for_the_edge_of_a_new_zone);
    tcase_add_test(tests, typing_at_the_right_moves_the_panel_and_not_the_view);
    tcase_add_test(tests, a_port_does_not_take_the_double_click_for_a_caption);
    return made;
}
