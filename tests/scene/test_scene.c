/* Transactions, history and queries. */
#include "support/support.h"

#include "scene/history.h"
#include "scene/query.h"

#include <string.h>

#define RED ((Color)0xff0000ff)

static Drawing *framed_drawing(void) {
    return parse_objects(
        "{'id':'frame','type':'frame','w':100,'h':100},"
        "{'id':'child','type':'rect','parent':'frame','x':50,'y':20,'w':100,'h':20,"
        "'fill':'#f00','stroke':'none'},"
        "{'id':'ring','type':'ellipse','x':200,'w':100,'h':100,'stroke_width':4}");
}

static void assert_saves_as(const Drawing *drawing, const char *expected) {
    g_autofree char *text = saved_text(drawing);
    ck_assert_msg(strcmp(text, expected) == 0, "it saves as %.700s\nand not %.700s", text,
                  expected);
}

static void commit_to(History *history, Scene *scene) {
    g_autoptr(GArray) nothing = g_array_new(FALSE, FALSE, sizeof(Id));
    Transaction *transaction = scene_commit(scene);
    if (transaction)
        history_push(history, transaction, nothing, nothing);
}

static void move_to(History *history, Scene *scene, double x) {
    scene_begin(scene);
    scene_edit_node(scene, 0)->x = x;
    commit_to(history, scene);
}

START_TEST(an_edit_works_on_a_clone_and_cancel_restores_the_original)
{
    g_autoptr(Drawing) drawing = framed_drawing();
    Scene *scene = drawing->scene;
    const void *original = scene_object(scene, 1).data;
    scene_begin(scene);
    ck_assert(!scene_holds_clone(scene, 1));
    const DynDraw clone = scene_edit_object(scene, 1);
    object_set(clone, "label", (Value){.text = "changed"});
    ck_assert_ptr_ne(clone.data, original);
    ck_assert_ptr_eq(scene_edit_object(scene, 1).data, clone.data);
    ck_assert(scene_holds_clone(scene, 1));
    scene_swap_open(scene);
    ck_assert_ptr_eq(scene_object(scene, 1).data, original);
    scene_swap_open(scene);
    ck_assert_str_eq(object_get(scene_object(scene, 1), "label").text, "changed");
    scene_cancel(scene);
    ck_assert_ptr_eq(scene_object(scene, 1).data, original);
    ck_assert(!scene_in_transaction(scene));
}
END_TEST

START_TEST(a_transaction_that_changes_nothing_is_dropped)
{
    g_autoptr(Drawing) drawing = framed_drawing();
    scene_begin(drawing->scene);
    scene_edit_node(drawing->scene, 0)->x += 5;
    scene_edit_node(drawing->scene, 0)->x -= 5;
    scene_edit_object(drawing->scene, 1);
    ck_assert_ptr_null(scene_commit(drawing->scene));
}
END_TEST

START_TEST(history_knows_which_state_was_saved)
{
    g_autoptr(Drawing) drawing = framed_drawing();
    Scene *scene = drawing->scene;
    History history = {0};
    ck_assert(history_is_saved(&history) && !history_can_undo(&history));
    move_to(&history, scene, 1);
    ck_assert(!history_is_saved(&history));
    history_mark_saved(&history);
    history_undo(&history, scene);
    ck_assert(!history_is_saved(&history));
    history_redo(&history, scene);
    ck_assert(history_is_saved(&history));
    history_undo(&history, scene);
    move_to(&history, scene, 2);
    ck_assert(!history_is_saved(&history) && !history_can_redo(&history));
    history_finish(&history);
}
END_TEST

START_TEST(undo_and_redo_give_back_their_selections)
{
    g_autoptr(Drawing) drawing = framed_drawing();
    g_autoptr(GArray) before = g_array_new(FALSE, FALSE, sizeof(Id));
    g_autoptr(GArray) after = g_array_new(FALSE, FALSE, sizeof(Id));
    History history = {0};
    scene_begin(drawing->scene);
    scene_edit_node(drawing->scene, 0)->locked = true;
    history_push(&history, scene_commit(drawing->scene), before, after);
    ck_assert_ptr_eq(history_undo(&history, drawing->scene), before);
    ck_assert_ptr_eq(history_redo(&history, drawing->scene), after);
    history_finish(&history);
}
END_TEST

/* That ids lead to their objects, which are nested as loading would nest them. */
static void assert_consistent(const Drawing *drawing) {
    Scene *scene = drawing->scene;
    g_autoptr(GBytes) bytes = drawing_serialize(drawing);
    g_autoptr(Drawing) fresh = drawing_parse(bytes, "test", NULL);
    ck_assert_ptr_nonnull(fresh);
    for (size_t i = 0; i < scene_count(scene); i++) {
        ck_assert_uint_eq(scene_find(scene, scene_node(scene, i)->id), i);
        ck_assert_uint_eq(scene_find(fresh->scene, scene_node(scene, i)->id), i);
    }
}

START_TEST(any_edits_undo_and_redo_exactly)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(Drawing) drawing = framed_drawing();
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    Scene *scene = drawing->scene;
    History history = {0};
    g_ptr_array_add(states, saved_text(drawing));
    for (int step = 0; step < 40; step++) {
        scene_begin(scene);
        for (int edits = g_rand_int_range(random, 1, 8); edits > 0; edits--)
            edit_at_random(scene, random);
        if (step % 5 == 4)
            scene_rewind(scene);
        commit_to(&history, scene);
        if (history.done == states->len)
            g_ptr_array_add(states, saved_text(drawing));
        assert_saves_as(drawing, states->pdata[history.done]);
    }
    ck_assert_int_gt(history.done, 20);
    assert_consistent(drawing);
    while (history_can_undo(&history)) {
        history_undo(&history, scene);
        assert_saves_as(drawing, states->pdata[history.done]);
    }
    assert_consistent(drawing);
    while (history_can_redo(&history)) {
        history_redo(&history, scene);
        assert_saves_as(drawing, states->pdata[history.done]);
    }
    history_finish(&history);
}
END_TEST

START_TEST(a_frame_clips_its_children)
{
    g_autoptr(Drawing) drawing = framed_drawing();
    g_auto(Pixels) pixels = render_scene(drawing->scene, TRANSFORM_IDENTITY, 160, 60);
    ck_assert_uint_eq(pixel_at(pixels, 98, 30), RED);
    ck_assert_uint_eq(pixel_at(pixels, 100, 30), COLOR_WHITE);
    ck_assert_uint_eq(scene_pick(drawing->scene, (Point){90, 30}, 1), 1);
    ck_assert_uint_eq(scene_pick(drawing->scene, (Point){120, 30}, 1), SCENE_NONE);
}
END_TEST

START_TEST(picking_finds_the_topmost_ink)
{
    g_autoptr(Drawing) drawing =
        parse_objects("{'type':'rect','w':100,'h':100,'fill':'#f00'},"
                      "{'type':'ellipse','w':100,'h':100},"
                      "{'type':'rect','w':100,'h':100,'fill':'#00f','hidden':true},"
                      "{'type':'rect','x':200,'y':45,'w':100,'h':10,'fill':'#0f0','angle':90}");
    Scene *scene = drawing->scene;
    ck_assert_uint_eq(scene_pick(scene, (Point){50, 50}, 2), 0);
    ck_assert_uint_eq(scene_pick(scene, (Point){50, 2}, 2), 1);
    ck_assert_uint_eq(scene_pick(scene, (Point){250, 5}, 2), 3);
    ck_assert_uint_eq(scene_pick(scene, (Point){210, 50}, 2), SCENE_NONE);
    scene_edit_node(scene, 3)->angle = 0;
    ck_assert_uint_eq(scene_pick(scene, (Point){210, 50}, 2), 3);
}
END_TEST

START_TEST(content_bounds_enclose_just_what_is_shown)
{
    g_autoptr(Drawing) drawing = framed_drawing();
    Scene *scene = drawing->scene;
    ck_assert(rect_equal(scene_content_bounds(scene), (Rect){0, -2, 302, 104}));
    scene_isolate(scene, symbol_intern("frame"));
    ck_assert(rect_equal(scene_content_bounds(scene), (Rect){0, 0, 100, 100}));
    scene_isolate(scene, 0);
    scene_edit_node(scene, index_of(scene, "frame"))->hidden = true;
    ck_assert(rect_equal(scene_content_bounds(scene), (Rect){198, -2, 104, 104}));
    scene_edit_node(scene, index_of(scene, "ring"))->hidden = true;
    ck_assert(rect_is_nowhere(scene_content_bounds(scene)));
}
END_TEST

START_TEST(a_group_is_as_large_as_its_members)
{
    g_autoptr(Drawing) drawing =
        parse_objects("{'type':'rect','parent':'g','x':10,'y':10,'w':10,'h':10},"
                      "{'id':'apart','type':'rect'},{'id':'g','type':'group'},"
                      "{'type':'rect','parent':'g','x':50,'y':30,'w':10,'h':10}");
    const size_t group = index_of(drawing->scene, "g");
    ck_assert_uint_eq(scene_subtree_end(drawing->scene, group), group + 3);
    ck_assert(rect_equal(scene_box(drawing->scene, group), (Rect){10, 10, 50, 30}));
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("scene", &tests);
    tcase_add_test(tests, an_edit_works_on_a_clone_and_cancel_restores_the_original);
    tcase_add_test(tests, a_transaction_that_changes_nothing_is_dropped);
    tcase_add_test(tests, history_knows_which_state_was_saved);
    tcase_add_test(tests, undo_and_redo_give_back_their_selections);
    tcase_add_loop_test(tests, any_edits_undo_and_redo_exactly, 0, 10);
    tcase_add_test(tests, a_frame_clips_its_children);
    tcase_add_test(tests, picking_finds_the_topmost_ink);
    tcase_add_test(tests, content_bounds_enclose_just_what_is_shown);
    tcase_add_test(tests, a_group_is_as_large_as_its_members);
    return made;
}
