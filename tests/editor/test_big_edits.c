/* Edits of very many objects, or of a very long text, do less work, which must not show. */
#include "support/driver.h"

#include "editor/selection.h"
#include "editor/tools/handles.h"
#include "scene/query.h"

#include <string.h>

enum { BOXES = 1100, COLUMNS = 20, ROW_HEIGHT = 90 };

/* A chain of boxes and arrows, all selected but the first arrow and the third box. */
static void select_chain(void) {
    g_autoptr(GString) objects = g_string_new("{'id':'b0','type':'rect','w':60,'h':40}");
    for (int i = 1; i < BOXES; i++)
        g_string_append_printf(
            objects,
            ",{'id':'b%d','type':'rect','x':%d,'y':%d,'w':60,'h':40,"
            "'fill':'#a5d8ff'},{'id':'a%d','type':'arrow','from':'b%d','to':'b%d'}",
            i, i % COLUMNS * 140, i / COLUMNS * ROW_HEIGHT, i, i - 1, i);
    open_objects(objects->str);
    press_keys("Ctrl+a");
    selection_toggle(app.editor, symbol_intern("a1"));
    selection_toggle(app.editor, symbol_intern("b2"));
}

static Point handle_at(HandleKind kind) {
    const Handles handles = handles_of_selection(app.editor);
    const Handle *handle = handles.at;
    while (handle->kind != kind)
        handle++;
    return view_to_document(&app.editor->viewport.view, handle->from);
}

static GArray *boxes_in_view(void) {
    g_autoptr(Indexes) seen = scene_query(app.editor->scene, view_area(&app.editor->viewport.view));
    GArray *boxes = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (guint i = 0; i < seen->len; i++)
        g_array_append_val(boxes, scene_node(app.editor->scene, INDEX_AT(seen, i))->box);
    return boxes;
}

/* Lets go, which must change nothing in view, but bring along what is out of it. */
static void assert_rest_catches_up(void) {
    const Rect far = node_of("b1099")->box;
    g_autoptr(GArray) before = boxes_in_view();
    send_event((InputEvent){INPUT_RELEASE, .clicks = 1});
    g_autoptr(GArray) after = boxes_in_view();
    ck_assert_uint_gt(before->len, 10);
    ck_assert_uint_eq(before->len, after->len);
    ck_assert_mem_eq(before->data, after->data, before->len * sizeof(Rect));
    ck_assert(!rect_equal(far, node_of("b1099")->box));
    press_keys("Ctrl+z");
    ck_assert(rect_equal(far, node_of("b1099")->box));
}

START_TEST(a_big_move_shows_what_it_will_leave)
{
    select_chain();
    const Rect bounds = selection_bounds(app.editor);
    press_at(center_of("b63"));
    move_to(point_add(center_of("b63"), (Point){-300, -200}));
    ck_assert_double_eq_tol(selection_bounds(app.editor).x, bounds.x - 300, 1e-6);
    assert_rest_catches_up();
}
END_TEST

START_TEST(a_big_move_keeps_up_with_the_view)
{
    select_chain();
    press_at(center_of("b63"));
    move_to(point_add(center_of("b63"), (Point){30, 20}));
    press_keys("Ctrl+- Ctrl+-");
    assert_rest_catches_up();
}
END_TEST

START_TEST(a_big_resize_shows_what_it_will_leave)
{
    select_chain();
    const Point corner = handle_at(HANDLE_CORNER);
    press_at(corner);
    move_to(point_add(corner, (Point){200, 150}));
    const Rect middle = node_of("b550")->box;
    g_autoptr(GArray) before = boxes_in_view();
    send_event((InputEvent){INPUT_RELEASE, .clicks = 1});
    g_autoptr(GArray) after = boxes_in_view();
    ck_assert_uint_eq(before->len, after->len);
    ck_assert_mem_eq(before->data, after->data, before->len * sizeof(Rect));
    ck_assert(!rect_equal(middle, node_of("b550")->box));
}
END_TEST

START_TEST(a_big_turn_shows_what_it_will_leave)
{
    select_chain();
    app.editor->viewport.view.origin.x += 900;
    const Point handle = handle_at(HANDLE_ROTATE);
    press_at(handle);
    move_to(point_add(handle, (Point){250, 0}));
    assert_rest_catches_up();
}
END_TEST

START_TEST(an_edit_of_thousands_is_recovered)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    select_chain();
    autosave_start(app.editor, folder);
    press_keys("Ctrl+a Ctrl+d Ctrl+a Ctrl+d");
    pass_time(1000);
    press_keys("Ctrl+a Right");
    g_autofree char *wanted = saved_text(app.editor->document.drawing);
    restart_app(DRIVER_WIDTH, DRIVER_HEIGHT);
    autosave_start(app.editor, folder);
    ck_assert(autosave_recover(app.editor, NULL));
    g_autofree char *found = saved_text(app.editor->document.drawing);
    ck_assert(strcmp(found, wanted) == 0);
    autosave_stop(app.editor);
}
END_TEST

static void edit_essay(const char *keys) {
    g_autoptr(GString) essay = g_string_new(NULL);
    g_string_printf(essay, "{'id':'essay',%s,'text':'", keys);
    for (int i = 0; i < 130; i++)
        g_string_append_printf(essay, "%.*sfjÅ%s", i * 7 % 5, "word", i % 30 == 29 ? "\\n" : " ");
    open_objects(g_string_append(essay, "'}")->str);
    selection_set_one(app.editor, symbol_intern("essay"));
    press_keys("Enter Ctrl+Home");
}

/* Redrawing the object damages all of it. */
static void assert_nothing_is_stale(void) {
    const Pixels shown = screenshot();
    scene_redraw(app.editor->scene, symbol_intern("essay"));
    run_ready_sources();
    const Pixels fresh = screenshot();
    const uint8_t *a = (const uint8_t *)shown.argb, *b = (const uint8_t *)fresh.argb;
    int worst = 0;
    for (size_t i = 0; i < sizeof *shown.argb * DRIVER_WIDTH * DRIVER_HEIGHT; i++)
        worst = MAX(worst, ABS(a[i] - b[i]));
    g_free(shown.argb);
    g_free(fresh.argb);
    ck_assert_int_le(worst, 16);
}

static const char *const essays[] = {
    "'type':'text','w':500",
    "'type':'text','align':'center','halo':true,'italic':true",
    "'type':'text','w':400,'angle':20",
};

START_TEST(keys_in_a_long_text_leave_nothing_stale)
{
    static const char *const chords[] = {"Down",     "Shift+Down", "Delete",   "Enter",
                                         "Ctrl+End", "Backspace",  "Ctrl+Home"};
    edit_essay(essays[_i]);
    for (size_t i = 0; i < G_N_ELEMENTS(chords); i++) {
        press_keys(chords[i]);
        assert_nothing_is_stale();
        if (strstr(chords[i], "Shift"))
            continue;
        send_event((InputEvent){INPUT_TEXT, .text = "Wjy "});
        pass_time(600);
        assert_nothing_is_stale();
    }
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("big edits", &tests);
    tcase_add_test(tests, a_big_move_shows_what_it_will_leave);
    tcase_add_test(tests, a_big_move_keeps_up_with_the_view);
    tcase_add_test(tests, a_big_resize_shows_what_it_will_leave);
    tcase_add_test(tests, a_big_turn_shows_what_it_will_leave);
    tcase_add_test(tests, an_edit_of_thousands_is_recovered);
    tcase_add_loop_test(tests, keys_in_a_long_text_leave_nothing_stale, 0, G_N_ELEMENTS(essays));
    return made;
}
