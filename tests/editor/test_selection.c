/* What is kept or skipped for a large selection is still right. */
#include "support/driver.h"

#include "editor/selection.h"
#include "scene/query.h"

static void assert_bounds_hold_each_footprint(void) {
    Rect wanted = RECT_NOWHERE;
    for (size_t i = 0; i < object_count(); i++)
        wanted = rect_union(wanted, scene_footprint(app.editor->scene, i));
    const Rect found = selection_bounds(app.editor);
    ck_assert_double_eq_tol(found.x, wanted.x, 1e-6);
    ck_assert_double_eq_tol(found.y, wanted.y, 1e-6);
    ck_assert_double_eq_tol(found.w, wanted.w, 1e-6);
    ck_assert_double_eq_tol(found.h, wanted.h, 1e-6);
}

START_TEST(the_bounds_hold_text_that_sticks_out)
{
    static const char *const texts[] = {
        "'x':20,'y':20,'text':'inside'",          "'x':180,'y':20,'text':'over the edge'",
        "'x':20,'y':190,'text':'naïve'",          "'x':20,'y':20,'w':400,'no_wrap':true,'text':'é'",
        "'x':0,'y':0,'angle':45,'text':'turned'",
    };
    g_autofree char *objects =
        g_strdup_printf("{'type':'rect','w':200,'h':200},{'type':'text',%s}", texts[_i]);
    open_objects(objects);
    press_keys("Ctrl+a");
    assert_bounds_hold_each_footprint();
}
END_TEST

START_TEST(the_bounds_and_the_lock_follow_edits)
{
    open_objects("{'type':'rect','w':20,'h':20},{'type':'rect','x':50,'w':20,'h':20}");
    press_keys("Ctrl+a Right");
    ck_assert_double_eq(selection_bounds(app.editor).x, 1);
    press_keys("Ctrl+z");
    ck_assert_double_eq(selection_bounds(app.editor).x, 0);
    ck_assert(!selection_is_locked(app.editor));
    scene_edit_node(app.editor->scene, 1)->locked = true;
    ck_assert(selection_is_locked(app.editor));
}
END_TEST

START_TEST(a_long_text_has_its_field_again_once_typing_ends)
{
    g_autofree char *letters = g_strnfill(1200, 'a');
    g_autofree char *objects =
        g_strdup_printf("{'id':'t','type':'text','w':300,'text':'%s'}", letters);
    open_objects(objects);
    press_keys("Ctrl+a Enter Ctrl+Home");
    type_text("b");
    ck_assert(!has_control("property-text"));
    press_keys("Esc");
    ck_assert(has_control("property-text"));
    ck_assert_str_eq(property_of("t", "text").text + 1, letters);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("selection", &tests);
    tcase_add_loop_test(tests, the_bounds_hold_text_that_sticks_out, 0, 5);
    tcase_add_test(tests, the_bounds_and_the_lock_follow_edits);
    tcase_add_test(tests, a_long_text_has_its_field_again_once_typing_ends);
    return made;
}
