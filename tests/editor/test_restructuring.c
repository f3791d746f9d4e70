/* Change shape, copies by dragging, lines by clicking, the drawing's look, and the panel's place.
 */
#include "support/driver.h"

#include "catalog/catalog.h"
#include "editor/edits/style.h"
#include "editor/selection.h"
#include "object/connector.h"
#include "scene/connectors/connectors.h"
#include "scene/query.h"

#define BOX(id, x, y, more)                                                                        \
    "{'id':'" id "','type':'rect','x':" #x ",'y':" #y ",'w':100,'h':60,'fill':'#eef'" more "}"
#define PAIR(more) BOX("a", 0, 0, more) "," BOX("b", 300, 200, more)
#define LINK "{'id':'l','type':'arrow','from':'a','to':'b'}"

static size_t place_of(const char *id) {
    return scene_find(app.editor->scene, symbol_intern(id));
}

static const char *type_of(const char *id) {
    return object_type(scene_object(app.editor->scene, place_of(id)))->type.name;
}

static Value selected(const char *name) {
    return property_of(selected_id(), name);
}

static void pick(const char *name, int choice) {
    editor_begin(app.editor);
    style_set(app.editor, scene_property(app.editor->scene, place_of(selected_id()), name),
              (Value){.index = choice});
    editor_commit(app.editor);
}

static void change_shape(const char *query) {
    press_keys("c");
    pass_time(100);
    type_text(query);
    press_keys("Enter");
}

START_TEST(a_changed_shape_keeps_all_else)
{
    open_objects(PAIR(",'label':'Some words','spans':[{'start':0,'end':4,'bold':true}],"
                      "'on_click':[{'do':'hide','target':'l'}]") "," LINK);
    g_autofree char *before = saved_text(app.editor->document.drawing);
    const Color fill = property_of("a", "fill").color;
    press_keys("Ctrl+a");
    change_shape((const char *[]){"ellipse", "document"}[_i]);
    for (size_t i = 0; i < 2; i++) {
        const char *id = i == 0 ? "a" : "b";
        ck_assert_str_eq(type_of(id), _i == 0 ? "ellipse" : "stencil");
        ck_assert_uint_eq(place_of(id), i);
        ck_assert_str_eq(property_of(id, "label").text, "Some words");
        ck_assert_uint_eq(LIST_COUNT(property_of(id, "spans").spans), 1);
        ck_assert_uint_eq(property_of(id, "fill").color, fill);
        ck_assert_uint_eq(LIST_COUNT(node_of(id)->on_click), 1);
    }
    ck_assert_uint_eq(connector_target(app.editor->scene, place_of("l"), END_TO), 1);
    g_autofree char *after = saved_text(app.editor->document.drawing);
    press_keys("Ctrl+z");
    g_autofree char *undone = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(undone, before);
    press_keys("Ctrl+y");
    g_autofree char *redone = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(redone, after);
}
END_TEST

START_TEST(arrows_meet_the_new_outline)
{
    open_objects(PAIR("") "," LINK);
    const Rect before = node_of("l")->box;
    click_object("a");
    click_control("property-shape");
    ck_assert(!has_control("palette-button") && !has_control("palette-arrow"));
    click_control("palette-diamond");
    ck_assert_double_lt(node_of("l")->x, before.x - 5);
}
END_TEST

START_TEST(an_icon_and_a_box_each_take_their_own_size)
{
    open_objects(PAIR("") "," LINK);
    click_object("a");
    change_shape("hdd-rack");
    ck_assert_str_eq(type_of("a"), "icon");
    ck_assert_double_eq(node_of("a")->w, catalog_find("icon")->size.w);
    change_shape("rectangle");
    ck_assert_double_eq(node_of("a")->w, catalog_find("rect")->size.w);
    ck_assert_double_lt(point_distance(center_of("a"), (Point){50, 30}), 1);
}
END_TEST

START_TEST(a_level_arrow_stays_level)
{
    open_objects(BOX("a", 0, 0, ",'label':'Check stock'") "," BOX("b", 300, 0, "") "," LINK);
    click_object("a");
    change_shape(_i == 0 ? "diamond" : "truck");
    ck_assert_double_gt(node_of("a")->h, 60);
    ck_assert_double_lt(node_of("l")->h, 0.01);
}
END_TEST

START_TEST(a_lifeline_keeps_its_shape)
{
    open_objects("{'id':'a','type':'lifeline','label':'Client'}");
    selection_set_one(app.editor, symbol_intern("a"));
    ck_assert(has_control("property-x") && !has_control("property-shape"));
}
END_TEST

START_TEST(a_split_arrow_leaves_each_label_at_its_end)
{
    open_objects(
        PAIR("") "," BOX("c", 0, 300, "") ",{'id':'l','type':'arrow','from':'a','to':'b',"
                                          "'label':'has','from_label':'1','to_label':'many'}");
    drag(center_of("c"), (Point){200, 130});
    ck_assert_uint_eq(property_of("l", "to").id, symbol_intern("c"));
    ck_assert_str_eq(property_of("l", "from_label").text, "1");
    ck_assert_str_eq(property_of("l", "to_label").text, "");
    const DynDraw onward = scene_object(app.editor->scene, 4);
    ck_assert_str_eq(object_get(onward, "label").text, "");
    ck_assert_str_eq(object_get(onward, "from_label").text, "");
    ck_assert_str_eq(object_get(onward, "to_label").text, "many");
}
END_TEST

START_TEST(a_password_does_not_become_a_label)
{
    open_objects("{'id':'p','type':'textbox','text':'hunter2','password':true}");
    click_object("p");
    change_shape("button");
    ck_assert_str_eq(type_of("p"), "button");
    g_autofree char *saved = saved_text(app.editor->document.drawing);
    ck_assert_ptr_null(strstr(saved, "hunter2"));
}
END_TEST

START_TEST(alt_drops_a_copy)
{
    open_objects(BOX("a", 0, 0, ""));
    press_at((Point){50, 30});
    move_to((Point){100, 30});
    app.held = MOD_ALT;
    move_to((Point){200, 30});
    release_at((Point){200, 30});
    app.held = 0;
    ASSERT_BOX("a", 0, 0, 100, 60);
    ASSERT_BOX(selected_id(), 150, 0, 100, 60);
    press_keys("Ctrl+d");
    ASSERT_BOX(selected_id(), 300, 0, 100, 60);
    press_keys("Ctrl+z Ctrl+z");
    ck_assert_uint_eq(object_count(), 1);
}
END_TEST

START_TEST(a_line_is_drawn_click_by_click)
{
    open_objects("");
    press_keys("l");
    click_at((Point){0, 0});
    click_at((Point){100, 0});
    click_at((Point){300, 300});
    press_keys("Backspace");
    (_i == 2 ? double_click_at : click_at)((Point){100, 80});
    move_to((Point){200, 200});
    if (_i < 2)
        press_keys(_i == 0 ? "Enter" : "Esc");
    ASSERT_BOX(selected_id(), 0, 0, 100, 80);
    ck_assert_uint_eq(LIST_COUNT(selected("points").points), 3);
    press_keys("Ctrl+z");
    ck_assert_uint_eq(object_count(), 0);
}
END_TEST

START_TEST(one_point_is_no_line_but_enter_alone_adds_one)
{
    open_objects("");
    press_keys("a");
    click_at((Point){0, 0});
    move_to((Point){90, 90});
    press_keys("Esc");
    ck_assert_uint_eq(object_count(), 0);
    press_keys("Enter");
    ck_assert_double_eq(node_of(selected_id())->w, 140);
}
END_TEST

static const struct {
    const char *objects;
    Routing route;
    Look look;
} joins[] = {
    {PAIR(""), ROUTE_ELBOW, LOOK_CLEAN},
    {PAIR(",'look':'sketch'"), ROUTE_STRAIGHT, LOOK_SKETCH},
    {PAIR("") "," LINK, ROUTE_STRAIGHT, LOOK_CLEAN},
};

START_TEST(a_joining_arrow_fits_its_drawing)
{
    open_objects(joins[_i].objects);
    press_keys("a");
    click_at(center_of("b"));
    click_at(center_of("a"));
    ck_assert_uint_eq(selected("to").id, symbol_intern("a"));
    ck_assert_int_eq(selected("route").index, joins[_i].route);
    ck_assert_int_eq(node_of(selected_id())->look, joins[_i].look);
    press_keys("a");
    drag((Point){0, 300}, (Point){100, 400});
    ck_assert_int_eq(selected("route").index, ROUTE_STRAIGHT);
}
END_TEST

START_TEST(a_new_box_takes_the_look_until_one_is_picked)
{
    open_objects(PAIR(",'look':'sketch','stroke_width':4,'font':'Serif'"));
    press_keys("o");
    drag((Point){0, 300}, (Point){100, 400});
    ck_assert_int_eq(node_of(selected_id())->look, LOOK_SKETCH);
    ck_assert_double_eq(selected("stroke_width").number, 4);
    ck_assert_str_eq(selected("font").text, "Serif");
    pick("look", LOOK_CLEAN);
    press_keys("o");
    drag((Point){150, 300}, (Point){250, 400});
    ck_assert_int_eq(node_of(selected_id())->look, LOOK_CLEAN);
}
END_TEST

START_TEST(heads_and_dashes_stay_with_the_drawings_arrows)
{
    open_objects(PAIR("") "," LINK);
    selection_set_one(app.editor, symbol_intern("l"));
    pick("dash", 1);
    pick("start_head", 1);
    press_keys("r");
    drag((Point){0, 300}, (Point){100, 400});
    ck_assert_int_eq(selected("dash").index, 0);
    for (int is_mark = 0; is_mark < 2; is_mark++) {
        Entry next = style_new_entry(app.editor, object_type(scene_object(app.editor->scene, 2)),
                                     is_mark ? 0 : SCENE_NONE);
        ck_assert_int_eq(object_get(next.object.ref, "dash").index, !is_mark);
        ck_assert_int_eq(object_get(next.object.ref, "start_head").index, !is_mark);
        entry_finish(&next);
    }
    open_objects("");
    press_keys("a Enter");
    ck_assert_int_eq(selected("dash").index + selected("start_head").index, 0);
}
END_TEST

START_TEST(snapping_starts_on_and_prefers_centres)
{
    Editor *fresh = editor_new(app.editor->clipboard, app.editor->dialogs);
    app.editor->settings.snap = fresh->settings.snap;
    editor_free(fresh);
    open_objects(BOX("a", 0, 0, "") ",{'id':'b','type':'rect','x':300,'y':200,'w':92,'h':60,"
                                    "'fill':'#eef'}");
    drag(center_of("b"), (Point){47, 230});
    ASSERT_BOX("b", 4, 200, 92, 60);
}
END_TEST

static Rect panel_box(void) {
    const Scene *controls = shell_controls(app.shell);
    return scene_box(controls, scene_find(controls, symbol_intern("property-panel")));
}

START_TEST(the_panel_gives_way_to_the_selection)
{
    open_objects(BOX("a", 0, 100, "") "," BOX("b", 720, 100, ""));
    click_object("b");
    ck_assert(has_control("property-x"));
    ck_assert_double_lt(panel_box().x + panel_box().w, on_screen((Point){720, 0}).x);
    press_keys("Ctrl+a");
    ck_assert(!has_control("property-x"));
    click_control("property-unfold");
    ck_assert(has_control("property-x"));
}
END_TEST

START_TEST(the_panel_stays_folded)
{
    open_objects(PAIR(""));
    click_object("a");
    click_control("property-fold");
    click_object("b");
    ck_assert(app.editor->settings.fold_panel && !has_control("property-x"));
    click_control("property-unfold");
    ck_assert(!app.editor->settings.fold_panel && has_control("property-x"));
}
END_TEST

START_TEST(a_list_matches_all_that_is_typed)
{
    play_objects(_i == 0 ? "{'id':'s','type':'list','options':['None','Map','Many','Arrow']}"
                         : "{'id':'s','type':'select','options':['None','Map','Many','Arrow']}");
    press_keys(_i == 2 ? "Tab Enter m a n y Enter" : "Tab m a n y");
    ck_assert_int_eq(property_of("s", "selected").index, 2);
    pass_time(2000);
    press_keys("m");
    ck_assert_int_eq(property_of("s", "selected").index, 1);
    press_keys("m");
    ck_assert_int_eq(property_of("s", "selected").index, 2);
}
END_TEST

#define SVG                                                                                        \
    "<svg xmlns='http://www.w3.org/2000/svg' width='40' height='30'><rect width='9' "              \
    "height='9'/></svg>"
#define WORDS "Lorem ipsum dolor sit amet, consectetur adipiscing elit. "

static const struct {
    const char *text, *type, *rows;
} pastes[] = {
    {"A\tB\r\n\"x\ty \"\"z\"\"\"\t\"two\nlines\"\r\n", "table", "A | B\nx y \"z\" | two lines"},
    {"Title\n1\t2\t3\n4\t5|6\n", "table", "Title |  | \n1 | 2 | 3\n4 | 5¦6"},
    {"\tQ1\nNorth\t5\" nail", "table", " | Q1\nNorth | 5\" nail"},
    {"if (a) {\n\tb();\n\t\tc();\t// d\n}\n", "text", NULL},
    {"\ta = 1;\t// one\n\tb = 2;\t// two\n", "text", NULL},
    {"\n" SVG "\n", "image", NULL},
    {"See " SVG, "text", NULL},
    {WORDS WORDS WORDS WORDS WORDS WORDS, "text", NULL},
};

static void give(const char *form, const char *text) {
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    receiver_give((BoxReceiver){.any = box_take(&app.awaiting.any)}, (Pasted){form, bytes, NULL});
    run_ready_sources();
}

START_TEST(pasted_text_becomes_what_was_meant)
{
    press_keys("Ctrl+v");
    give(FORM_TEXT, pastes[_i].text);
    ck_assert_str_eq(type_of(selected_id()), pastes[_i].type);
    ck_assert_double_le(scene_box(app.editor->scene, 0).w, 800);
    if (pastes[_i].rows)
        ck_assert_str_eq(texts_as_lines(selected("rows").texts), pastes[_i].rows);
}
END_TEST

static const struct {
    const char *text, *type;
} beside_a_picture[] = {
    {"a\tb\n1\t2\n", "table"},
    {"One cell\n", "text"},
    {"https://example.com/a.svg", "image"},
    {"/home/a.svg\n", "image"},
};

START_TEST(cells_outrank_their_picture)
{
    press_keys("Ctrl+v");
    give("image/svg+xml", SVG);
    give(FORM_TEXT, beside_a_picture[_i].text);
    ck_assert_str_eq(type_of(selected_id()), beside_a_picture[_i].type);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("restructuring", &tests);
    tcase_add_loop_test(tests, a_changed_shape_keeps_all_else, 0, 2);
    tcase_add_test(tests, arrows_meet_the_new_outline);
    tcase_add_test(tests, an_icon_and_a_box_each_take_their_own_size);
    tcase_add_loop_test(tests, a_level_arrow_stays_level, 0, 2);
    tcase_add_test(tests, a_lifeline_keeps_its_shape);
    tcase_add_test(tests, a_split_arrow_leaves_each_label_at_its_end);
    tcase_add_test(tests, a_password_does_not_become_a_label);
    tcase_add_test(tests, alt_drops_a_copy);
    tcase_add_loop_test(tests, a_line_is_drawn_click_by_click, 0, 3);
    tcase_add_test(tests, one_point_is_no_line_but_enter_alone_adds_one);
    tcase_add_loop_test(tests, a_joining_arrow_fits_its_drawing, 0, G_N_ELEMENTS(joins));
    tcase_add_test(tests, a_new_box_takes_the_look_until_one_is_picked);
    tcase_add_test(tests, heads_and_dashes_stay_with_the_drawings_arrows);
    tcase_add_test(tests, snapping_starts_on_and_prefers_centres);
    tcase_add_test(tests, the_panel_gives_way_to_the_selection);
    tcase_add_test(tests, the_panel_stays_folded);
    tcase_add_loop_test(tests, a_list_matches_all_that_is_typed, 0, 3);
    tcase_add_loop_test(tests, pasted_text_becomes_what_was_meant, 0, G_N_ELEMENTS(pastes));
    tcase_add_loop_test(tests, cells_outrank_their_picture, 0, G_N_ELEMENTS(beside_a_picture));
    return made;
}
