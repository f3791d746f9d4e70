/* The layers panel, and the outline that gives its rows. */
#include "support/pointing.h"

#include "catalog/catalog.h"
#include "editor/selection.h"
#include "ui/panels/layer_row.h"
#include "ui/panels/layer_tree.h"

/* The rows are top, frame, two, one and bottom. */
#define NESTED                                                                                     \
    "{'id':'bottom','type':'rect','x':250,'y':0,'w':50,'h':50,'fill':'#f00','label':'Low\\nmore'}" \
    ","                                                                                            \
    "{'id':'frame','type':'frame','x':250,'y':100,'w':200,'h':200,'name':'Home'},"                 \
    "{'id':'one','type':'rect','parent':'frame','x':260,'y':110,'w':50,'h':50,'fill':'#0f0'},"     \
    "{'id':'two','type':'rect','parent':'frame','x':360,'y':110,'w':50,'h':50},"                   \
    "{'id':'top','type':'ellipse','x':350,'y':0,'w':50,'h':50}"

static void open_layers(void) {
    open_objects(NESTED);
    press_keys("Ctrl+l");
}

/* Back to front, with a child as PARENT/CHILD. */
static void assert_order(const char *wanted) {
    g_autoptr(GString) order = g_string_new(NULL);
    for (size_t i = 0; i < scene_count(app.editor->scene); i++) {
        const Node *node = scene_node(app.editor->scene, i);
        g_string_append_printf(order, "%s%s%s ", symbol_text(node->parent), node->parent ? "/" : "",
                               symbol_text(node->id));
    }
    ck_assert_str_eq(g_strchomp(order->str), wanted);
}

static void assert_title(const char *id, const char *wanted) {
    g_autofree char *title = layer_title(app.editor->scene, index_of(app.editor->scene, id));
    ck_assert_str_eq(title, wanted);
}

START_TEST(it_shows_on_request_and_never_in_play)
{
    open_layers();
    ck_assert(has_control("layer-4") && !has_control("layer-5"));
    press_keys("F5");
    ck_assert(!has_control("layers-panel"));
    press_keys("F5");
    click_control("layers-close");
    ck_assert(!has_control("layers-panel"));
}
END_TEST

START_TEST(a_row_shows_a_name_a_label_or_a_type)
{
    open_layers();
    assert_title("frame", "Home");
    assert_title("bottom", "Low");
    assert_title("top", "Ellipse");
}
END_TEST

START_TEST(clicks_select_toggle_and_extend)
{
    open_layers();
    click_control("layer-2");
    ck_assert(is_selected("two"));
    app.held = MOD_SHIFT;
    click_control("layer-4");
    ck_assert(is_selected("two") && is_selected("one") && is_selected("bottom"));
    app.held = MOD_CTRL;
    click_control("layer-3");
    click_control("layer-0");
    ck_assert(is_selected("top") && !is_selected("one"));
    ck_assert_uint_eq(app.editor->selection->len, 3);
}
END_TEST

START_TEST(a_field_that_a_row_click_leaves_applies_to_the_old_selection)
{
    open_layers();
    click_control("layer-0");
    click_control("property-name");
    type_text("first");
    click_control("layer-4");
    ck_assert_str_eq(node_of("top")->name, "first");
    ck_assert_str_eq(node_of("bottom")->name, "");
}
END_TEST

START_TEST(folding_hides_children_until_one_is_selected)
{
    open_layers();
    click_control("layer-1/fold");
    ck_assert(!has_control("layer-3"));
    click_control("layer-2");
    ck_assert(is_selected("bottom"));
    click_object("one");
    ck_assert(has_control("layer-4"));
}
END_TEST

START_TEST(a_double_click_renames_and_escape_does_not)
{
    open_layers();
    double_click_at(on_control("layer-0", 0.5, 0.5));
    type_text("Sun");
    press_keys("Enter");
    ck_assert_str_eq(node_of("top")->name, "Sun");
    double_click_at(on_control("layer-0", 0.5, 0.5));
    type_text("Moon");
    press_keys("Esc");
    ck_assert_str_eq(node_of("top")->name, "Sun");
    ck_assert(!has_control("layer-name"));
    ck_assert_int_eq(app.editor->document.history.done, 1);
}
END_TEST

START_TEST(the_eye_and_the_lock_toggle_without_selecting)
{
    open_layers();
    move_to(on_control("layer-4", 0.5, 0.5));
    click_control("layer-4/hidden");
    click_control("layer-4/locked");
    ck_assert(node_of("bottom")->hidden && node_of("bottom")->locked && !is_selected("bottom"));
    click_control("layer-4/hidden");
    ck_assert(!node_of("bottom")->hidden);
    ck_assert_int_eq(app.editor->document.history.done, 3);
}
END_TEST

START_TEST(a_drag_reorders_in_one_step)
{
    open_layers();
    press_at(on_control("layer-4", 0.5, 0.5));
    move_to(on_control("layer-0", 0.5, 0.1));
    ck_assert(has_control("layers-drop"));
    release_at(on_control("layer-0", 0.5, 0.1));
    assert_order("frame frame/one frame/two top bottom");
    press_keys("Ctrl+z");
    assert_order("bottom frame frame/one frame/two top");
}
END_TEST

START_TEST(a_drag_moves_into_and_out_of_a_frame)
{
    open_layers();
    drag(on_control("layer-0", 0.5, 0.5), on_control("layer-1", 0.5, 0.5));
    assert_order("bottom frame frame/one frame/two frame/top");
    drag(on_control("layer-1", 0.5, 0.5), on_control("layer-3", 0.5, 0.9));
    assert_order("bottom frame frame/top frame/one frame/two");
    drag(on_control("layer-1", 0.5, 0.5), on_control("layer-3", 0.05, 0.9));
    assert_order("bottom two frame frame/top frame/one");
}
END_TEST

START_TEST(drags_that_lead_nowhere_leave_no_step)
{
    open_layers();
    drag(on_control("layer-1", 0.5, 0.5), on_control("layer-2", 0.5, 0.9));
    drag(on_control("layer-0", 0.5, 0.5), on_control("layer-0", 0.5, 0.1));
    drag(on_control("layer-0", 0.5, 0.5), on_control("layer-4", 2, 0.9));
    press_at(on_control("layer-0", 0.5, 0.5));
    move_to(on_control("layer-4", 0.5, 0.9));
    press_keys("Esc");
    release_at(on_control("layer-4", 0.5, 0.9));
    ck_assert_int_eq(app.editor->document.history.done, 0);
}
END_TEST

START_TEST(what_is_dragged_may_be_cut_meanwhile)
{
    open_layers();
    press_at(on_control("layer-0", 0.5, 0.5));
    move_to(on_control("layer-3", 0.5, 0.9));
    press_keys("Ctrl+x");
    release_at(on_control("layer-3", 0.5, 0.9));
    assert_order("bottom frame frame/one frame/two");
}
END_TEST

START_TEST(a_long_list_scrolls_and_follows_the_selection)
{
    enum { COUNT = 500 };
    open_objects("");
    Scene *scene = app.editor->scene;
    for (size_t i = 0; i < COUNT; i++)
        scene_insert_one(
            scene, i,
            (Entry){node_new(id_new(), (Rect){0, 0, 9, 9}), object_new(catalog_find("rect"))});
    press_keys("Ctrl+l");
    ck_assert(!has_control("layer-30"));
    move_to(on_control("layer-0", 0.5, 0.5));
    turn_wheel(0, 2);
    click_control("layer-0");
    ck_assert_uint_eq(selection_only(app.editor), COUNT - 7);
    drag(on_control("layers-scroll", 0.5, 0.03), on_control("layers-scroll", 0.5, 1.2));
    click_at(on_control("layers-list", 0.5, 0.99));
    ck_assert_uint_eq(selection_only(app.editor), 0);
    selection_set_one(app.editor, scene_node(scene, 300)->id);
    click_control("layer-1");
    ck_assert_uint_eq(selection_only(app.editor), 299);
}
END_TEST

static void list_plainly(const Scene *scene, size_t parent, GHashTable *folded, GArray *rows) {
    for (size_t i = scene_count(scene); i-- > 0;) {
        if (scene_parent(scene, i) != parent)
            continue;
        g_array_append_val(rows, i);
        if (!g_hash_table_contains(folded, GUINT_TO_POINTER(scene_node(scene, i)->id)))
            list_plainly(scene, i, folded, rows);
    }
}

START_TEST(the_outline_agrees_with_a_plain_walk_of_random_trees)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(Scene) scene = scene_new(&theme_document);
    g_autoptr(GHashTable) folded = g_hash_table_new(NULL, NULL);
    for (size_t count = 0; count < 150; count++) {
        size_t parent = count > 0 ? count - 1 : SCENE_NONE;
        while (parent != SCENE_NONE && g_rand_boolean(random))
            parent = scene_parent(scene, parent);
        Entry entry = {node_new(id_new(), (Rect){0}), object_new(catalog_find("group"))};
        entry.node.parent = parent == SCENE_NONE ? 0 : scene_node(scene, parent)->id;
        if (g_rand_int_range(random, 0, 6) == 0)
            g_hash_table_add(folded, GUINT_TO_POINTER(entry.node.id));
        scene_insert_one(scene, count, entry);

        g_autoptr(GArray) rows = indexes_new();
        list_plainly(scene, SCENE_NONE, folded, rows);
        g_auto(LayerTree) tree = layer_tree_of(scene, folded);
        ck_assert_uint_eq(tree.count, rows->len);
        for (size_t row = 0; row < rows->len; row++)
            ck_assert(layer_tree_index_at(&tree, row) == INDEX_AT(rows, row) &&
                      layer_tree_row_of(&tree, INDEX_AT(rows, row)) == row);
    }
}
END_TEST

START_TEST(an_arrow_is_listed_by_what_it_joins)
{
    open_objects("{'id':'a','type':'rect','label':'Shop'},{'id':'b','type':'rect','name':'bank'},"
                 "{'type':'arrow','from':'a','to':'b'},{'type':'arrow','from':'a'}");
    g_autofree char *joined = layer_title(app.editor->scene, 2);
    g_autofree char *loose = layer_title(app.editor->scene, 3);
    ck_assert_str_eq(joined, "Shop → bank");
    ck_assert_str_eq(loose, "Arrow");
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("layers_panel", &tests);
    tcase_add_test(tests, it_shows_on_request_and_never_in_play);
    tcase_add_test(tests, a_row_shows_a_name_a_label_or_a_type);
    tcase_add_test(tests, clicks_select_toggle_and_extend);
    tcase_add_test(tests, a_field_that_a_row_click_leaves_applies_to_the_old_selection);
    tcase_add_test(tests, folding_hides_children_until_one_is_selected);
    tcase_add_test(tests, a_double_click_renames_and_escape_does_not);
    tcase_add_test(tests, the_eye_and_the_lock_toggle_without_selecting);
    tcase_add_test(tests, a_drag_reorders_in_one_step);
    tcase_add_test(tests, a_drag_moves_into_and_out_of_a_frame);
    tcase_add_test(tests, drags_that_lead_nowhere_leave_no_step);
    tcase_add_test(tests, what_is_dragged_may_be_cut_meanwhile);
    tcase_add_test(tests, a_long_list_scrolls_and_follows_the_selection);
    tcase_add_test(tests, the_outline_agrees_with_a_plain_walk_of_random_trees);
    tcase_add_test(tests, an_arrow_is_listed_by_what_it_joins);
    return made;
}
