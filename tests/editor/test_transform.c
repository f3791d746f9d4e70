/* Resizing, turning, flipping, editing points and lining up. */
#include "support/driver.h"

#include "editor/tools/handles.h"
#include "scene/connectors/connectors.h"
#include "scene/query.h"

#define BOX "{'id':'a','type':'rect','x':100,'y':100,'w':200,'h':100,'fill':'#f00'}"
#define ROW                                                                                        \
    "{'id':'a','type':'rect','x':0,'y':0,'w':100,'h':50,'fill':'#f00'},"                           \
    "{'id':'b','type':'rect','x':130,'y':90,'w':60,'h':80,'fill':'#0f0'},"                         \
    "{'id':'c','type':'rect','x':400,'y':200,'w':40,'h':40,'fill':'#00f'}"

/* Where the selection's nth handle of a kind is, in the document. */
static Point handle_at(HandleKind kind, int nth) {
    const Handles handles = handles_of_selection(app.editor);
    for (size_t i = 0; i < handles.count; i++)
        if (handles.at[i].kind == kind && nth-- == 0)
            return view_to_document(&app.editor->viewport.view,
                                    point_mix(handles.at[i].from, handles.at[i].to, 0.5));
    ck_abort_msg("there is no such handle");
    return (Point){0};
}

static void pull(HandleKind kind, int nth, Point by) {
    const Point from = handle_at(kind, nth);
    drag(from, point_add(from, by));
}

static void hold(unsigned modifiers) {
    app.held = modifiers;
    send_event((InputEvent){INPUT_KEY, .key = KEY_MODIFIER});
}

static Point point_of(const char *id, guint position) {
    g_autoptr(GArray) points = scene_points(app.editor->scene, index_of(app.editor->scene, id));
    ck_assert_uint_lt(position, points->len);
    return g_array_index(points, Point, position);
}

START_TEST(modifiers_apply_in_mid_drag)
{
    open_objects(BOX);
    click_object("a");
    const Point corner = handle_at(HANDLE_CORNER, 2);
    press_at(corner);
    move_to(point_add(corner, (Point){100, 10}));
    ASSERT_BOX("a", 100, 100, 300, 110);
    hold(MOD_SHIFT);
    ASSERT_BOX("a", 100, 100, 300, 150);
    hold(MOD_CTRL);
    ASSERT_BOX("a", 0, 90, 400, 120);
    hold(MOD_ALT);
    ASSERT_BOX("a", 0, 90, 400, 120);
    hold(0);
    press_keys("Esc");
    ASSERT_BOX("a", 100, 100, 200, 100);
}
END_TEST

START_TEST(resizing_through_zero_flips)
{
    open_objects(ROW);
    press_keys("Ctrl+a");
    pull(HANDLE_SIDE, 3, (Point){660, 0});
    ASSERT_BOX("a", 610, 0, 50, 50);
    ASSERT_BOX("c", 440, 200, 20, 40);
}
END_TEST

START_TEST(a_turned_box_resizes_along_its_own_axes)
{
    open_objects(
        "{'id':'a','type':'rect','x':100,'y':100,'w':200,'h':100,'angle':90,'fill':'#f00'}");
    click_object("a");
    pull(HANDLE_SIDE, 1, (Point){30, 40});
    ASSERT_BOX("a", 80, 120, 240, 100);
    ck_assert_double_eq(node_of("a")->angle, 90);
}
END_TEST

START_TEST(a_corner_magnifies_text_and_a_side_wraps_it)
{
    open_objects("{'id':'t','type':'text','x':100,'y':100,'text':'one two three','font_size':20}");
    click_object("t");
    const Rect box = handles_of_selection(app.editor).box;
    pull(HANDLE_CORNER, 2, (Point){round(box.w), 0});
    ck_assert_double_eq_tol(property_of("t", "font_size").number, 40, 0.2);
    ck_assert_double_eq(node_of("t")->w, 0);
    pull(HANDLE_SIDE, 1, (Point){-round(box.w), 0});
    ck_assert_double_gt(handles_of_selection(app.editor).box.h, 3 * box.h);
}
END_TEST

START_TEST(the_handle_turns_one_object_or_many)
{
    open_objects(BOX);
    click_object("a");
    drag(handle_at(HANDLE_ROTATE, 0), (Point){400, 140});
    ck_assert_double_eq(node_of("a")->angle, 87);
    app.held = MOD_SHIFT;
    drag(handle_at(HANDLE_ROTATE, 0), (Point){205, 400});
    ck_assert_double_eq_tol(node_of("a")->angle, 180, 1e-9);
    app.held = 0;

    open_objects(ROW);
    press_keys("Ctrl+a");
    drag(handle_at(HANDLE_ROTATE, 0), (Point){220, 400});
    ASSERT_BOX("a", 340, 190, 100, 50);
    ck_assert_double_eq(node_of("c")->angle, 180);
}
END_TEST

START_TEST(handles_keep_their_size_on_screen)
{
    open_objects(BOX);
    click_object("a");
    press_keys("Ctrl+- Ctrl+- Ctrl+-");
    const Point corner = handle_at(HANDLE_CORNER, 0);
    ck_assert_double_eq_tol(on_screen((Point){100, 100}).x - on_screen(corner).x, 4, 1e-6);
}
END_TEST

START_TEST(points_are_moved_added_and_removed)
{
    open_objects("{'id':'l','type':'line','points':[[0,0],[200,0]]}");
    click_at((Point){50, 0});
    pull(HANDLE_POINT, 1, (Point){0, 100});
    ck_assert_double_eq(point_of("l", 1).y, 100);
    pull(HANDLE_NEW_POINT, 0, (Point){-50, 100});
    ck_assert_double_eq_tol(point_of("l", 1).x, 50, 1e-9);
    ck_assert_double_eq(point_of("l", 2).x, 200);
    double_click_at(point_of("l", 1));
    ck_assert_uint_eq(property_of("l", "points").points->count, 2);
}
END_TEST

START_TEST(a_line_closes_when_its_ends_meet)
{
    open_objects("{'id':'l','type':'line','points':[[0,0],[200,0],[200,200],[0,200]]}");
    click_at((Point){50, 0});
    drag((Point){0, 200}, (Point){2, 3});
    ck_assert(property_of("l", "closed").flag);
    ck_assert_uint_eq(property_of("l", "points").points->count, 3);
}
END_TEST

START_TEST(a_shape_cannot_be_resized_out_from_under_its_label)
{
    open_objects("{'id':'a','type':'rect','x':100,'y':100,'w':300,'h':60,'label':'one two three "
                 "four five six'}");
    click_object("a");
    pull(HANDLE_CORNER, 2, (Point){-230, -30});
    ck_assert_double_eq(node_of("a")->w, 70);
    ck_assert_double_gt(node_of("a")->h, 4 * 16);
}
END_TEST

START_TEST(an_arrow_is_reattached_and_its_label_slides)
{
    open_objects(ROW ",{'id':'x','type':'arrow','from':'a','to':'c','label':'uses'}");
    click_at(point_mix(point_of("x", 0), point_of("x", 1), 0.9));
    drag(handle_at(HANDLE_LABEL, 0), point_mix(point_of("x", 0), point_of("x", 1), 0.75));
    ck_assert_double_eq_tol(property_of("x", "label_position").number, 0.75, 0.02);
    drag(point_of("x", 1), center_of("b"));
    ck_assert_str_eq(symbol_text(property_of("x", "to").id), "b");
    drag(point_of("x", 1), (Point){50, 300});
    ck_assert_uint_eq(property_of("x", "to").id, 0);
    ck_assert_str_eq(symbol_text(property_of("x", "from").id), "a");
}
END_TEST

START_TEST(labelling_a_level_arrow_leaves_it_attached)
{
    open_objects(BOX ",{'id':'b','type':'rect','x':500,'y':100,'w':100,'h':100},{'id':'x','type':'"
                     "arrow','from':'a','to':'b'}");
    click_at((Point){350, 150});
    press_keys("Enter");
    type_text("yes");
    press_keys("Esc");
    ck_assert_str_eq(property_of("x", "label").text, "yes");
    ck_assert_str_eq(symbol_text(property_of("x", "to").id), "b");
}
END_TEST

static const struct {
    const char *command;
    Rect b;
} arrangements[] = {
    {"align-left", {0, 90, 60, 80}},          {"align-centers", {190, 90, 60, 80}},
    {"align-right", {380, 90, 60, 80}},       {"align-top", {130, 0, 60, 80}},
    {"align-middles", {130, 80, 60, 80}},     {"align-bottom", {130, 160, 60, 80}},
    {"distribute-across", {220, 90, 60, 80}}, {"distribute-down", {130, 85, 60, 80}},
    {"same-width", {110, 90, 100, 80}},       {"flip-across", {250, 90, 60, 80}},
    {"flip-over", {130, 70, 60, 80}},         {"rotate", {180, 20, 60, 80}},
};

START_TEST(arranging_puts_the_middle_box_in_its_place)
{
    open_objects(ROW);
    press_keys("Ctrl+a");
    run_from_palette(arrangements[_i].command);
    assert_box("b", arrangements[_i].b);
}
END_TEST

START_TEST(the_bar_makes_sizes_the_same)
{
    open_objects(ROW);
    press_keys("Ctrl+a");
    click_control("same-size");
    ASSERT_BOX("c", 370, 180, 100, 80);
}
END_TEST

START_TEST(a_drag_at_the_edge_scrolls_until_it_ends)
{
    open_objects(BOX);
    press_at(center_of("a"));
    const Point edge =
        view_to_document(&app.editor->viewport.view, (Point){500, DRIVER_HEIGHT - 2});
    move_to(edge);
    const double reached = node_of("a")->y;
    pass_time(500);
    ck_assert_double_gt(node_of("a")->y, reached + 200);
    ck_assert_double_eq_tol(on_screen(center_of("a")).y, DRIVER_HEIGHT - 2, 1);
    send_event((InputEvent){.kind = INPUT_RELEASE});
    ck_assert_int_eq(shell_next_tick(app.shell), TIME_NEVER);
}
END_TEST

enum { CROWD = 8 };

/* Of every kind, and half of them turned. */
static void open_crowd(GRand *random) {
    static const char *const kinds[] = {
        "'type':'rect','w':70,'h':40", "'type':'text','text':'Some words'",
        "'type':'triangle','w':50,'h':60", "'type':'image','w':40,'h':30"};
    g_autoptr(GString) objects = g_string_new("{'type':'group','id':'g'}");
    for (int i = 0; i < CROWD; i++) {
        const int x = g_rand_int_range(random, 100, 350), y = g_rand_int_range(random, 80, 300);
        g_string_append_printf(objects, ",{'id':'n%d','angle':%d,%s", i,
                               i % 2 ? 0 : g_rand_int_range(random, 1, 360),
                               i < 3 ? "'parent':'g'," : "");
        if (i >= CROWD - 2)
            g_string_append_printf(objects, "'type':'line','points':[[%d,%d],[%d,90],[130,%d]]}", x,
                                   y, y, x);
        else
            g_string_append_printf(objects, "%s,'x':%d,'y':%d}",
                                   kinds[g_rand_int_range(random, 0, 4)], x, y);
    }
    open_objects(objects->str);
}

/* The middle of each box, and each point of each line. */
static GArray *landmarks(void) {
    const Scene *scene = app.editor->scene;
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Point));
    for (size_t i = 1; i < scene_count(scene); i++) {
        const Point middle = rect_center(scene_box(scene, i));
        g_autoptr(GArray) points =
            object_points_property(scene_object(scene, i))
                ? scene_points(scene, i)
                : g_array_append_val(g_array_new(FALSE, FALSE, sizeof(Point)), middle);
        g_array_append_vals(all, points->data, points->len);
    }
    return all;
}

/* Takes the origin and the two unit vectors to the last three points, which are a line's. */
static Transform frame_of(const GArray *points) {
    const Point *at = &g_array_index(points, Point, points->len - 3);
    return (Transform){at[1].x - at[0].x, at[1].y - at[0].y, at[2].x - at[0].x,
                       at[2].y - at[0].y, at[0].x,           at[0].y};
}

START_TEST(a_transform_of_many_objects_is_one_map_for_all_of_them)
{
    static const char *const keys[] = {"Shift+h", "Shift+v", "Shift+r", "Shift+Left"};
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    open_crowd(random);
    press_keys("Ctrl+a");
    for (int step = 0; step < 6; step++) {
        g_autoptr(GArray) before = landmarks();
        const Point by = {g_rand_int_range(random, -40, 40), g_rand_int_range(random, 10, 40)};
        const int kind = g_rand_int_range(random, 0, 8);
        g_autofree char *size = g_strdup_printf("%d", g_rand_int_range(random, 250, 400));
        pass_time(1000);
        if (kind < 4)
            press_keys(keys[kind]);
        else if (kind < 6)
            pull(kind == 4 ? HANDLE_CORNER : HANDLE_ROTATE, 0, by);
        else
            fill_control(kind == 6 ? "property-w" : "property-h", size);
        g_autoptr(GArray) after = landmarks();
        const Transform map = transform_then(transform_inverse(frame_of(before)), frame_of(after));
        double furthest = 0;
        for (guint i = 0; i < before->len; i++) {
            const Point was = g_array_index(before, Point, i), is = g_array_index(after, Point, i);
            ck_assert_msg(point_distance(transform_point(map, was), is) < 0.01,
                          "step %d, of kind %d, moved landmark %u apart", step, kind, i);
            furthest = MAX(furthest, point_distance(was, is));
        }
        ck_assert_double_gt(furthest, 0);
    }
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("transform", &tests);
    tcase_add_test(tests, modifiers_apply_in_mid_drag);
    tcase_add_test(tests, resizing_through_zero_flips);
    tcase_add_test(tests, a_turned_box_resizes_along_its_own_axes);
    tcase_add_test(tests, a_corner_magnifies_text_and_a_side_wraps_it);
    tcase_add_test(tests, the_handle_turns_one_object_or_many);
    tcase_add_test(tests, handles_keep_their_size_on_screen);
    tcase_add_test(tests, points_are_moved_added_and_removed);
    tcase_add_test(tests, a_line_closes_when_its_ends_meet);
    tcase_add_test(tests, a_shape_cannot_be_resized_out_from_under_its_label);
    tcase_add_test(tests, an_arrow_is_reattached_and_its_label_slides);
    tcase_add_test(tests, labelling_a_level_arrow_leaves_it_attached);
    tcase_add_loop_test(tests, arranging_puts_the_middle_box_in_its_place, 0,
                        G_N_ELEMENTS(arrangements));
    tcase_add_test(tests, the_bar_makes_sizes_the_same);
    tcase_add_test(tests, a_drag_at_the_edge_scrolls_until_it_ends);
    tcase_add_loop_test(tests, a_transform_of_many_objects_is_one_map_for_all_of_them, 0, 16);
    return made;
}
