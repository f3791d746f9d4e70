/* A plug-in can be a container, a connector or have ports, and is then treated as our own types
 * are. The plug-ins are in tests/plugins/. */
#include "support/driver.h"
#include "support/merged.h"
#include "support/plugin_kit.h"

#include "catalog/catalog.h"
#include "catalog/plugins.h"
#include "conform/conform.h"
#include "editor/commands/commands.h"
#include "editor/selection.h"
#include "inspect/report.h"
#include "scene/connectors/connectors.h"

#include <string.h>

/* Loads that plug-in's source, with one piece of its text replaced. Returns any refusal. */
static char *try_plugin(const char *name, const char *piece, const char *replacement) {
    g_autofree char *relative = g_strdup_printf("tests/plugins/%s.c", name);
    g_autofree char *path = source_path(relative), *text = read_text(path);
    g_autoptr(GString) source = g_string_new(text);
    ck_assert(!piece || g_string_replace(source, piece, replacement, 1) == 1);
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *file = g_strconcat(name, ".so", NULL);
    g_autofree char *built = build_plugin(folder, file, source->str);
    return plugins_add(built);
}

static void load(const char *name) {
    ck_assert_pstr_eq(try_plugin(name, NULL, NULL), NULL);
}

static char *faults_of(const char *type) {
    g_autoptr(GPtrArray) faults = conform_check(catalog_find(type));
    g_ptr_array_add(faults, NULL);
    return g_strjoinv("\n", (char **)faults->pdata);
}

static void select_one(const char *id) {
    selection_set_one(app.editor, symbol_intern(id));
    pass_time(1000);
}

#define BOX(id, keys) ",{'id':'" id "','type':'rect','fill':'#fca','w':60,'h':40," keys "}"
#define ROW                                                                                        \
    "{'id':'r','type':'row','x':0,'y':0,'w':150,'h':60}" BOX("a", "'parent':'r','x':10,'y':10")    \
        BOX("b", "'parent':'r','x':80,'y':10")

START_TEST(a_container_takes_a_drop_where_it_is_let_go_and_arranges_it)
{
    load("row");
    open_objects(ROW BOX("c", "'x':0,'y':200")
                     BOX("d", "'x':300,'y':200") ",{'id':'l','type':'arrow','from':'b','to':'d'}");
    g_autofree char *before = saved_text(app.editor->document.drawing);
    drag((Point){30, 220}, (Point){72, 30});
    ck_assert_str_eq(symbol_text(node_of("c")->parent), "r");
    ASSERT_BOX("c", 80, 10, 60, 40);
    ASSERT_BOX("b", 150, 10, 60, 40);
    ASSERT_BOX("r", 0, 0, 220, 60);
    ck_assert_double_gt(node_of("l")->x, 180); /* the arrow has followed what was pushed aside */
    press_keys("Ctrl+z");
    g_autofree char *after = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(before, after);
}
END_TEST

START_TEST(a_container_reorders_closes_up_and_carries_its_children)
{
    load("row");
    open_objects(ROW);
    drag((Point){40, 30}, (Point){135, 30});
    ASSERT_BOX("b", 10, 10, 60, 40);
    ASSERT_BOX("a", 80, 10, 60, 40);
    select_one("b");
    fill_control("property-w", "100");
    ASSERT_BOX("a", 120, 10, 60, 40);
    press_keys("Ctrl+Shift+h");
    ASSERT_BOX("a", 10, 10, 60, 40);
    select_one("r");
    press_keys("Shift+Down");
    fill_control("property-gap", "20");
    ASSERT_BOX("a", 20, 30, 60, 40);
    ASSERT_BOX("r", 0, 10, 100, 80);
}
END_TEST

START_TEST(a_label_that_grows_resizes_every_container_above_it)
{
    load("row");
    open_objects("{'id':'o','type':'row','w':100,'h':80},"
                 "{'id':'r','type':'row','parent':'o','x':10,'y':10,'w':80,'h':60}" BOX(
                     "a", "'parent':'r','x':20,'y':20"));
    select_one("a");
    press_keys("Enter");
    type_text("one two three four five");
    ck_assert_double_gt(node_of("a")->h, 60);
    ASSERT_BOX("o", 0, 0, 100, node_of("a")->h + 40);
}
END_TEST

START_TEST(a_container_arranges_in_play_and_after_a_merge)
{
    load("row");
    play_objects(ROW ",{'id':'k','type':'button','y':100,'on_click':[{'do':'hide','target':'a'}]}");
    click_object("k");
    ASSERT_BOX("b", 10, 10, 60, 40);
    press_keys("F5");
    ASSERT_BOX("b", 80, 10, 60, 40);

    g_autoptr(Drawing) base = parse_objects(ROW);
    g_autoptr(Drawing) ours = parse_objects(ROW BOX("c", "'parent':'r','x':150,'y':10"));
    g_autoptr(Drawing) theirs = parse_objects(ROW BOX("d", "'parent':'r','x':150,'y':10"));
    g_auto(Result) result = merge_drawings(base, ours, theirs);
    ck_assert_str_eq(result.conflicts, "");
    const Scene *merged = result.drawing->scene;
    ck_assert_double_eq(scene_node(merged, index_of(merged, "d"))->x, 220);
}
END_TEST

static Point end_of(const char *id, ConnectorEnd end) {
    g_autoptr(GArray) points = scene_points(app.editor->scene, index_of(app.editor->scene, id));
    return g_array_index(points, Point, end == END_TO ? points->len - 1 : 0);
}

static void assert_end_at(const char *id, ConnectorEnd end, Point wanted) {
    const Point at = end_of(id, end);
    ck_assert_msg(point_distance(at, wanted) < 0.01, "the end is at %g,%g", at.x, at.y);
}

START_TEST(a_connector_attaches_follows_is_copied_and_lets_go)
{
    load("wire");
    open_objects("{'id':'z','type':'note','y':300}" BOX("a", "'x':0,'y':0")
                     BOX("b", "'x':200,'y':0"));
    const Command add = command_to_add(catalog_find("wire"));
    command_run(&add, app.editor);
    drag((Point){30, 20}, (Point){230, 20});
    g_autofree char *wire = g_strdup(selected_id());
    ck_assert_str_eq(symbol_text(property_of(wire, "sink").id), "b");
    assert_end_at(wire, END_FROM, (Point){65, 20});
    select_one("b");
    press_keys("Shift+Right");
    assert_end_at(wire, END_TO, (Point){205, 20});

    press_keys("Ctrl+a Ctrl+d");
    const size_t copy = object_count() - 1;
    ck_assert_uint_eq(connector_target(app.editor->scene, copy, END_TO), copy - 1);
    select_one("b");
    press_keys("Delete");
    ck_assert_uint_eq(property_of(wire, "sink").id, 0);
}
END_TEST

#define CHIPS "{'id':'a','type':'chip'},{'id':'b','type':'chip','x':300,'y':100}"

START_TEST(connectors_end_at_ports)
{
    static const char *const links[] = {"'type':'wire','source':'a','sink':'b'",
                                        "'type':'wire','source':'a','sink':'b','is_square':true",
                                        "'type':'arrow','from':'a','to':'b'"};
    load("wire");
    g_autofree char *objects = g_strconcat(CHIPS ",{'id':'l',", links[_i], "}", NULL);
    open_objects(objects);
    assert_end_at("l", END_FROM, (Point){85, 60});
    assert_end_at("l", END_TO, (Point){295, 120});
    select_one("b");
    fill_control("property-y", "-200");
    assert_end_at("l", END_FROM, (Point){85, 20});
}
END_TEST

START_TEST(an_end_keeps_to_the_port_that_it_was_dropped_near)
{
    load("wire");
    open_objects(CHIPS);
    press_keys("a");
    drag((Point){74, 16}, (Point){340, 140});
    g_autofree char *arrow = g_strdup(selected_id());
    assert_end_at(arrow, END_FROM, (Point){85, 20});
    select_one("a");
    press_keys("Shift+r");
    assert_end_at(arrow, END_FROM, (Point){60, 85});
}
END_TEST

START_TEST(the_plugins_conform_and_their_tables_are_inspected)
{
    static const char *const types[] = {"row", "wire", "chip"};
    load("row");
    load("wire");
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        g_autofree char *faults = faults_of(types[i]);
        ck_assert_str_eq(faults, "");
    }
    open_objects(ROW ",{'type':'wire'},{'type':'chip'}");
    g_autofree char *report = inspection_json(app.editor->scene);
    ASSERT_CONTAINS(report, "\"trait\":\"Container\"");
    ASSERT_CONTAINS(report, "\"trait\":\"Connector\"");
    ASSERT_CONTAINS(report, "\"trait\":\"Ports\"");
}
END_TEST

static const struct {
    const char *plugin, *type, *piece, *replacement, *fault;
} flaws[] = {
    {"row", "row", "box.y = row->gap", "box.y += 1", "arranging twice"},
    {"row", "row", "box.y = row->gap", "box.w = -1", "negative or not finite"},
    {"row", "row", "return before", "return before + 1", "past the last child"},
    {"row", NULL, " | ARRANGES_CHILDREN", "", "ARRANGES_CHILDREN"},
    {"row", NULL, "TAKES_DROPS", "WRAPS_CHILDREN", "no other flag"},
    {"wire", "wire", "= attachment.target", "= 0", "what was attached"},
    {"wire", "wire", "*(end == END_FROM ? &wire->source : &wire->sink)",
     "wire->source = wire->sink", "changes the other"},
    {"wire", "wire", "{PROPERTY(Wire, sink, PROPERTY_ID, Id)},", "", "in no property"},
    {"wire", "wire", "ROUTE_ELBOW", "7", "not a Routing"},
    {"wire", NULL, "{PROPERTY(Wire, path, PROPERTY_POINTS, const Points *)},", "", "no points"},
    {"wire", "chip", "\"ground\"", "\"\"", "no name"},
    {"wire", "chip", "{0, size.h / 4}", "{-3, 0}", "outside its box"},
    {"wire", "chip", "{-1, 0}", "{-2, 0}", "length 1"},
};

START_TEST(each_broken_rule_is_named)
{
    g_autofree char *refusal = try_plugin(flaws[_i].plugin, flaws[_i].piece, flaws[_i].replacement);
    g_autofree char *faults = flaws[_i].type && !refusal ? faults_of(flaws[_i].type) : NULL;
    ASSERT_CONTAINS(flaws[_i].type ? faults : refusal, flaws[_i].fault);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("relations", &tests);
    tcase_add_test(tests, a_container_takes_a_drop_where_it_is_let_go_and_arranges_it);
    tcase_add_test(tests, a_container_reorders_closes_up_and_carries_its_children);
    tcase_add_test(tests, a_label_that_grows_resizes_every_container_above_it);
    tcase_add_test(tests, a_container_arranges_in_play_and_after_a_merge);
    tcase_add_test(tests, a_connector_attaches_follows_is_copied_and_lets_go);
    tcase_add_loop_test(tests, connectors_end_at_ports, 0, 3);
    tcase_add_test(tests, an_end_keeps_to_the_port_that_it_was_dropped_near);
    tcase_add_test(tests, the_plugins_conform_and_their_tables_are_inspected);
    tcase_add_loop_test(tests, each_broken_rule_is_named, 0, G_N_ELEMENTS(flaws));
    return made;
}
