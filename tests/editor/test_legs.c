/* The corners of an elbow that the user has placed: how they are made, and what they go with. */
#include "support/driver.h"

#include "editor/edits/transform.h"
#include "editor/selection.h"
#include "scene/connectors/connectors.h"

#define BOXES                                                                                      \
    "{'id':'a','type':'rect','x':100,'y':100,'w':100,'h':60,'fill':'#ffffff'},"                    \
    "{'id':'b','type':'rect','x':400,'y':300,'w':100,'h':60,'fill':'#ffffff'},"
#define ELBOW(keys) "{'id':'link','type':'arrow','from':'a','to':'b','route':'elbow'" keys "}"
#define PLACED BOXES ELBOW(",'via':[[360,130],[360,330]]")

static void assert_via(const char *id, Point first, Point last) {
    g_autoptr(GArray) via = scene_via(app.editor->scene, index_of(app.editor->scene, id));
    ck_assert_ptr_nonnull(via);
    const Point *at = (const Point *)via->data;
    ck_assert_msg(point_distance(at[0], first) + point_distance(at[via->len - 1], last) < 0.01,
                  "from %g,%g to %g,%g", at[0].x, at[0].y, at[via->len - 1].x, at[via->len - 1].y);
}

START_TEST(corners_are_saved_where_they_are)
{
    g_autoptr(Drawing) drawing = parse_objects(
        "{'type':'arrow','avoid':true,'via':[[-40,7.5],[90,300]],'points':[[0,0],[100,0]]}");
    g_autofree char *text = saved_text(drawing);
    ASSERT_CONTAINS(text, "\"points\":[[0,0],[100,0]],\"avoid\":true,\"via\":[[-40,7.5],[90,300]]");
}

START_TEST(corners_stay_for_one_end_and_go_with_both)
{
    open_objects(PLACED);
    click_object("a");
    press_keys("Left");
    assert_via("link", (Point){360, 130}, (Point){360, 330});
    ASSERT_BOX("a", 99, 100, 100, 60);
    selection_toggle(app.editor, symbol_intern("b"));
    press_keys("Down Down");
    ASSERT_BOX("b", 400, 302, 100, 60);
    assert_via("link", (Point){360, 132}, (Point){360, 332});
}

START_TEST(corners_are_turned_flipped_and_stretched)
{
    open_objects(PLACED);
    press_keys("Ctrl+a");
    Scene *scene = app.editor->scene;
    g_autoptr(Indexes) all = selection_subtrees(app.editor);
    editor_begin(app.editor);
    transform_flip(scene, all, (Point){300, 0}, true);
    editor_commit(app.editor);
    assert_via("link", (Point){240, 130}, (Point){240, 330});
    editor_begin(app.editor);
    transform_stretch(scene, all, (Rect){0, 0, 1, 1}, (Rect){0, 0, 2, 1});
    editor_commit(app.editor);
    assert_via("link", (Point){480, 130}, (Point){480, 330});
    editor_begin(app.editor);
    transform_rotate(scene, all, (Point){0}, 90);
    editor_commit(app.editor);
    assert_via("link", (Point){-130, 480}, (Point){-330, 480});
}

START_TEST(corners_go_with_a_copy)
{
    open_objects(PLACED);
    press_keys("Ctrl+a Ctrl+d");
    const Scene *scene = app.editor->scene;
    const Point by = point_sub(rect_center(scene_node(scene, 3)->box), center_of("a"));
    assert_via(symbol_text(scene_node(scene, 5)->id), point_add((Point){360, 130}, by),
               point_add((Point){360, 330}, by));
}

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *legs = suite_with_app("legs", &tests);
    tcase_add_test(tests, corners_are_saved_where_they_are);
    tcase_add_test(tests, corners_stay_for_one_end_and_go_with_both);
    tcase_add_test(tests, corners_are_turned_flipped_and_stretched);
    tcase_add_test(tests, corners_go_with_a_copy);
    return legs;
}
