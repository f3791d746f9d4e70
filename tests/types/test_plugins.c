/* Loading plug-ins, refusing bad ones, and moving a session to a rebuilt one. */
#include "support/driver.h"
#include "support/merged.h"
#include "support/plugin_kit.h"
#include "support/pointing.h"

#include "catalog/catalog.h"
#include "catalog/placeholder.h"
#include "catalog/plugins.h"
#include "catalog/soundness.h"
#include "conform/subprocess.h"
#include "editor/edits/style.h"
#include "editor/files/document.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#define RED "0xff0000ff"
#define BLUE "0x0000ffff"
#define NUMBERED(high, color) PROBE("double n;", "{NUMBER(P, n, 0, 0, " #high ")},", color)
#define PLAIN_TYPE PROBE_TYPE("int unused;", "", RED)

/* A type `other` beside the sound one, with that name, table and property entries. */
#define WITH_OTHER(name, vtable, entries)                                                          \
    PLAIN_TYPE                                                                                     \
    "typedef struct { const char *text; double x, n; } Q; static const ObjectType other;"          \
    "static const DrawVTable other_vtable = {" vtable "};"                                         \
    "static const ObjectType other = {TYPE(" name ", Q,"                                           \
    "{&draw_trait, &other_vtable.any}), \"Other\", \"\","                                          \
    "(const Property[]){" entries "{0}}}; DYNDRAW_PLUGIN(&probe, &other);"
#define SOUND_VTABLE "VTABLE_HEAD(Q, NULL, &other.type), probe_draw"
#define WITH_ENTRIES(entries) WITH_OTHER("\"other\"", SOUND_VTABLE, entries)

static TempFolder *home;
static char *folder; /* of plug-ins */

static void make_home(void) {
    home = temp_folder_new();
    g_setenv("XDG_DATA_HOME", home, TRUE);
    folder = g_build_filename(home, "dyndraw", "plugins", NULL);
    g_mkdir_with_parents(folder, 0700);
}

static void remove_home(void) {
    g_free(folder);
    temp_folder_free(home);
}

static void reload_as(const char *source) {
    g_free(build_plugin(folder, "probe.so", source));
    press_keys("Ctrl+Shift+r");
}

static DynDraw object_named(const char *id) {
    return scene_object(app.editor->scene, index_of(app.editor->scene, id));
}

static void set_on_selection(const char *name, Value value) {
    editor_begin(app.editor);
    style_set(app.editor, object_property(object_named(selected_id()), name), value);
    editor_commit(app.editor);
}

/* Checks the keys after the box of the object `p`, and that what is saved can be loaded. */
static void assert_keys(const char *keys) {
    g_autofree char *saved = saved_text(app.editor->document.drawing);
    g_autoptr(Drawing) loaded = parse_drawing(saved);
    g_autofree char *ending = g_strconcat("'h':40", keys, "}", NULL);
    g_autofree char *quoted = double_quoted(ending);
    ASSERT_CONTAINS(saved, quoted);
    ck_assert_ptr_eq(object_type(object_named("p")), object_type(scene_object(loaded->scene, 0)));
}

static const struct {
    const char *source, *refusal;
} unsound[] = {
    {PLAIN_TYPE, "no symbol dyndraw_plugin"},
    {"const DyndrawPlugin dyndraw_plugin = {99};", "version 99"},
    {"const DyndrawPlugin dyndraw_plugin = {1, DYNDRAW_LAYOUT + 1, (void *)8};", "layouts"},
    {"Color absent(void);" PROBE("int n;", "", "absent()"), "undefined symbol: absent"},
    {WITH_OTHER("\"rect\"", SOUND_VTABLE, ""), "type rect: another type has its name"},
    {WITH_OTHER("\"probe\"", SOUND_VTABLE, ""), "another type has its name"},
    {WITH_OTHER("NULL", SOUND_VTABLE, ""), "its name is empty"},
    {WITH_OTHER("\"other\"", "VTABLE_HEAD(Q, NULL, &other.type)", ""), "has no draw"},
    {WITH_OTHER("\"other\"", "VTABLE_HEAD(P, NULL, &other.type), probe_draw", ""), "the head"},
    {WITH_ENTRIES("{\"far\", PROPERTY_FLAG, -1, 1},"), "far lies outside"},
    {WITH_ENTRIES("{NUMBER(Q, n, 0, 0, 1)}, {\"b\", PROPERTY_FLAG, 17, 1},"), "b overlaps"},
    {WITH_ENTRIES("{NUMBER(Q, x, 0, 0, 1)},"), "x is named like a key"},
    {WITH_ENTRIES("{TEXT(Q, text)},"), "no drop"},
    {WITH_ENTRIES("{NUMBER(Q, n, 0, 0, 1), .panel.slider = {0, 5, 1}},"), "slider range"},
    {WITH_ENTRIES("{NUMBER(Q, n, 0, 0, 1), .title = \"\\xff\"},"), "has a title"},
};

START_TEST(an_unsound_plugin_is_refused_whole)
{
    const size_t count = catalog_count();
    g_autofree char *path = build_plugin(home, "bad.so", unsound[_i].source);
    g_autofree char *refusal = plugins_add(path);
    ASSERT_CONTAINS(refusal, unsound[_i].refusal);
    ck_assert(g_str_has_prefix(refusal, path));
    ck_assert_uint_eq(catalog_count(), count);
}
END_TEST

START_TEST(the_folder_loads_in_order_and_past_bad_files)
{
    g_free(write_text(folder, "a.so", "words"));
    g_autofree char *cut = build_plugin(folder, "b.so", NUMBERED(1, RED));
    g_autofree char *good = build_plugin(folder, "c.so", NUMBERED(1, RED));
    g_free(build_plugin(folder, "d.so", NUMBERED(2, RED)));
    ck_assert_int_eq(truncate(cut, 5000), 0);
    g_autofree char *refusals = plugins_add_folder();
    g_autofree char *expected =
        g_strdup_printf("%s/a.so: it is not a shared library\n%s: it is cut short\n"
                        "%s/d.so: type probe: another type has its name",
                        folder, cut, folder);
    ck_assert_str_eq(refusals, expected);
    ck_assert_ptr_null(plugins_add(good));
    ck_assert_ptr_eq(plugin_types(good)[0], catalog_find("probe"));
}
END_TEST

START_TEST(the_catalog_knows_every_common_key)
{
    for (const Property *property = node_properties; property->name; property++)
        ck_assert_msg(key_is_common(property->name) != node_property_can_be_hidden(property), "%s",
                      property->name);
}
END_TEST

START_TEST(an_over_aligned_type_is_aligned_when_added_copied_and_loaded)
{
    reload_as(PROBE("alignas(256) double n;", "{NUMBER(P, n, 0, 0, 9)},", RED));
    open_objects("{'id':'p','type':'probe','n':3}");
    click_object("p");
    press_keys("Ctrl+d Ctrl+d w");
    click_control("palette-probe");
    click_at((Point){300, 300});
    ck_assert_uint_eq(object_count(), 4);
    for (size_t i = 0; i < object_count(); i++) {
        const DynDraw object = scene_object(app.editor->scene, i);
        ck_assert_uint_eq(object.any.vtable->align, 256);
        ck_assert_uint_eq((uintptr_t)object.data % 256, 0);
    }
}
END_TEST

START_TEST(a_placeholder_is_moved_saved_whole_and_comes_to_life)
{
    open_objects("{'id':'p','type':'probe','h':40,'n':7,'more':[1,{}]}");
    drag((Point){30, 20}, (Point){130, 120});
    assert_keys(",'n':7,'more':[1,{}]");
    reload_as(NUMBERED(9, RED));
    ASSERT_BOX("p", 100, 100, 80, 40);
    ck_assert_uint_eq(window_pixel(center_of("p")), 0xff0000ff);
    press_keys("Ctrl+z");
    ASSERT_BOX("p", 0, 0, 80, 40);
    assert_keys(",'n':7,'more':[1,{}]");

    g_autofree char *path = g_build_filename(folder, "probe.so", NULL);
    ck_assert_int_eq(g_unlink(path), 0);
    press_keys("Ctrl+Shift+r");
    ck_assert_ptr_eq(object_type(object_named("p")), &placeholder_type);
    assert_keys(",'n':7,'more':[1,{}]");
}
END_TEST

#define FIRST_BUILD                                                                                \
    "static const char *const names[] = {\"a\", \"b\", \"c\", NULL};" PROBE(                       \
        "double n, gone, big, kind; int pick; const char *text;",                                  \
        "{NUMBER(P, n, 0, 0, 9)}, {NUMBER(P, gone, 0, 0, 9)}, {NUMBER(P, big, 0, 0, 9)},"          \
        "{NUMBER(P, kind, 0, 0, 9)}, {CHOICE(P, pick, names)}, {TEXT(P, text)},",                  \
        RED)
#define SECOND_BUILD                                                                               \
    "static const char *const names[] = {\"a\", \"c\", NULL};" PROBE(                              \
        "const char *text; int pick, n; bool kind, added; double big;",                            \
        "{TEXT(P, text)}, {CHOICE(P, pick, names)}, {PROPERTY(P, n, PROPERTY_INDEX, int), "        \
        ".max=9},"                                                                                 \
        "{FLAG(P, kind)}, {FLAG(P, added)}, {NUMBER(P, big, 0, 0, 5)},",                           \
        BLUE)

START_TEST(values_cross_to_a_changed_struct_and_back)
{
    reload_as(FIRST_BUILD);
    open_objects("{'id':'p','type':'probe','n':1,'gone':2,'big':8,'kind':4,'pick':'c','text':'é'}");
    reload_as(SECOND_BUILD);
    ck_assert_uint_eq(window_pixel(center_of("p")), 0x0000ffff);
    assert_keys(",'text':'é','pick':'c','n':1,'gone':2,'was:big':8,'was:kind':4");
    reload_as(FIRST_BUILD);
    assert_keys(",'n':1,'gone':2,'big':8,'kind':4,'pick':'c','text':'é'");
    ck_assert(!document_is_unsaved(app.editor));
}
END_TEST

START_TEST(an_unknown_choice_keeps_its_key_until_a_build_knows_it)
{
    open_objects("{'id':'p','type':'probe','pick':'b'}");
    reload_as(SECOND_BUILD);
    assert_keys(",'pick':'b'");
    ck_assert_int_eq(property_of("p", "pick").index, 0);
    reload_as(FIRST_BUILD);
    ck_assert_int_eq(property_of("p", "pick").index, 1);
    reload_as(SECOND_BUILD);
    assert_keys(",'was:pick':'b'");
}
END_TEST

START_TEST(a_table_says_how_the_panel_shows_it)
{
    reload_as(PROBE("double n, m; bool is_lit, shiny;",
                    "{NUMBER(P, n, 3, 0, 900), .panel = {.unit = \" V\", .slider = {0, 9, 1}}},"
                    "{NUMBER(P, m, 0, 0, 900), .panel = {.order = -1, .zero = \"Off\"}},"
                    "{FLAG(P, is_lit)}, {FLAG(P, shiny), .title = \"Glossy\"},",
                    RED));
    open_objects("{'id':'p','type':'probe'}");
    click_object("p");
    ck_assert_str_eq(control_value("property-n", "text").text, "3 V");
    ck_assert_str_eq(control_value("property-m", "placeholder").text, "Off");
    ck_assert(has_control("property-n-slider") && !has_control("property-m-slider"));
    ck_assert_double_lt(control_box("property-m").y, control_box("property-n").y);
    ck_assert_str_eq(control_value("property-is_lit", "label").text, "Is lit");
    ck_assert_str_eq(control_value("property-shiny", "label").text, "Glossy");
}
END_TEST

static Result merge_probes(const char *ours, const char *theirs) {
    g_autoptr(Drawing) base = parse_objects("{'id':'p','type':'probe'}");
    g_autoptr(Drawing) our_side = parse_objects(ours);
    g_autoptr(Drawing) their_side = parse_objects(theirs);
    return merge_drawings(base, our_side, their_side);
}

START_TEST(a_group_in_a_table_merges_as_one)
{
    reload_as(PROBE("bool a, b, c;",
                    "{FLAG(P, a), .group = \"g\"}, {FLAG(P, b), .group = \"g\"}, {FLAG(P, c)},",
                    RED));
    g_auto(Result) apart =
        merge_probes("{'id':'p','type':'probe','a':true}", "{'id':'p','type':'probe','c':true}");
    ck_assert_str_eq(apart.conflicts, "");
    g_auto(Result) together =
        merge_probes("{'id':'p','type':'probe','a':true}", "{'id':'p','type':'probe','b':true}");
    ASSERT_CONTAINS(together.conflicts, "a is true in ours, false in theirs");
}
END_TEST

START_TEST(a_missing_types_keys_merge_as_those_of_known_types_do)
{
    g_auto(Result) merged = merge_probes("{'id':'p','type':'probe','options':['a']}",
                                         "{'id':'p','type':'probe','selected':1}");
    ASSERT_CONTAINS(merged.conflicts, "selected is none in ours, 1 in theirs");
}
END_TEST

START_TEST(every_step_of_history_moves_too)
{
    reload_as(NUMBERED(9, RED));
    open_objects("{'id':'p','type':'probe','n':8}");
    click_object("p");
    press_keys("Right");
    set_on_selection("n", (Value){.number = 2});
    set_on_selection("n", (Value){.number = 7});
    press_keys("Delete Ctrl+z Ctrl+z");
    reload_as(NUMBERED(5, BLUE));
    assert_keys(",'n':2");
    press_keys("Ctrl+y Ctrl+y");
    ck_assert_uint_eq(object_count(), 0);
    const char *const steps[] = {",'was:n':7", ",'n':2", ",'was:n':8", ",'was:n':8"};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        press_keys("Ctrl+z");
        assert_keys(steps[i]);
    }
    ck_assert(!document_is_unsaved(app.editor));
}
END_TEST

START_TEST(any_history_is_the_same_after_a_change_and_its_reverse)
{
    enum { STEPS = 80, UNDONE = 30 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    History *history = &app.editor->document.history;
    reload_as(NUMBERED(9, RED));
    open_objects("{'type':'probe','n':8},{'type':'probe','n':2},{'type':'probe','n':7}");
    g_ptr_array_add(states, saved_text(app.editor->document.drawing));
    while (history->done < STEPS) {
        editor_begin(app.editor);
        for (int i = 0; i < 3; i++)
            edit_at_random(app.editor->scene, random);
        editor_commit(app.editor);
        if (history->done == states->len)
            g_ptr_array_add(states, saved_text(app.editor->document.drawing));
    }
    for (int i = 0; i < UNDONE; i++)
        history_undo(history, app.editor->scene);
    reload_as(PROBE("bool n;", "{FLAG(P, n)},", BLUE));
    reload_as(NUMBERED(9, RED));
    while (history_can_redo(history))
        history_redo(history, app.editor->scene);
    while (history_can_undo(history)) {
        history_undo(history, app.editor->scene);
        g_autofree char *saved = saved_text(app.editor->document.drawing);
        ck_assert_msg(strcmp(saved, g_ptr_array_index(states, history->done)) == 0, "step %td",
                      history->done);
    }
}
END_TEST

START_TEST(the_tool_and_the_last_style_move_too)
{
    reload_as(PROBE("Color tint;", "{COLOR(P, tint, " RED ")},", "p->tint"));
    open_objects("{'id':'p','type':'probe'}");
    click_object("p");
    set_on_selection("tint", (Value){.color = 0x00ff00ff});
    press_keys("w");
    click_control("palette-probe");
    reload_as(PROBE("double first; Color tint;", "{COLOR(P, tint, " BLUE ")},", "p->tint"));
    click_at((Point){300, 300});
    ck_assert_ptr_eq(object_type(object_named(selected_id())), catalog_find("probe"));
    ck_assert_uint_eq(window_pixel((Point){300, 300}), 0x00ff00ff);
}
END_TEST

START_TEST(a_failed_reload_changes_nothing)
{
    reload_as(NUMBERED(9, RED));
    open_objects("{'id':'p','type':'probe','n':8}");
    const DynDraw before = object_named("p");
    reload_as(WITH_ENTRIES("{TEXT(Q, text)},"));
    ck_assert(has_control("dialog"));
    press_keys("Enter Ctrl+-");
    ck_assert(object_named("p").data == before.data && object_named("p").vtable == before.vtable);
    ck_assert_ptr_eq(catalog_find("probe"), object_type(before));
    ck_assert_uint_eq(window_pixel(center_of("p")), 0xff0000ff);
}
END_TEST

START_TEST(play_starts_again_on_the_new_build)
{
    reload_as(NUMBERED(9, RED));
    play_objects("{'id':'p','type':'probe'}");
    reload_as(NUMBERED(9, BLUE));
    ck_assert_ptr_nonnull(app.editor->play);
    ck_assert_uint_eq(window_pixel(center_of("p")), 0x0000ffff);
}
END_TEST

START_TEST(a_type_that_hangs_is_reported)
{
    reload_as("int pause(void);" PROBE("int n;", "", "pause()"));
    g_autoptr(GPtrArray) faults = conform_check_in_subprocess(catalog_find("probe"), 1);
    ck_assert_uint_eq(faults->len, 1);
    ASSERT_CONTAINS(g_ptr_array_index(faults, 0), "type probe: it hangs");
}
END_TEST

/* The file that was opened has a value which the new build refuses. */
START_TEST(unsaved_edits_come_back_after_a_reload)
{
    reload_as(NUMBERED(9, RED));
    g_autofree char *json =
        double_quoted("{'format':'dyndraw','version':1,'objects':[{'type':'probe','n':8}]}");
    g_autofree char *file = write_text(home, "a.dyndraw", json);
    autosave_start(app.editor, home);
    document_open_path(app.editor, file);
    press_keys("Ctrl+a Ctrl+d");
    pass_time(500);
    reload_as(NUMBERED(5, RED));
    restart_app(DRIVER_WIDTH, DRIVER_HEIGHT);
    autosave_start(app.editor, home);
    document_open_path(app.editor, file);
    ck_assert_uint_eq(object_count(), 2);
    autosave_stop(app.editor);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("plugins", &tests);
    tcase_add_checked_fixture(tests, make_home, remove_home);
    tcase_add_loop_test(tests, an_unsound_plugin_is_refused_whole, 0, G_N_ELEMENTS(unsound));
    tcase_add_test(tests, the_folder_loads_in_order_and_past_bad_files);
    tcase_add_test(tests, the_catalog_knows_every_common_key);
    tcase_add_test(tests, an_over_aligned_type_is_aligned_when_added_copied_and_loaded);
    tcase_add_test(tests, a_placeholder_is_moved_saved_whole_and_comes_to_life);
    tcase_add_test(tests, values_cross_to_a_changed_struct_and_back);
    tcase_add_test(tests, an_unknown_choice_keeps_its_key_until_a_build_knows_it);
    tcase_add_test(tests, a_table_says_how_the_panel_shows_it);
    tcase_add_test(tests, a_group_in_a_table_merges_as_one);
    tcase_add_test(tests, a_missing_types_keys_merge_as_those_of_known_types_do);
    tcase_add_test(tests, every_step_of_history_moves_too);
    tcase_add_test(tests, any_history_is_the_same_after_a_change_and_its_reverse);
    tcase_add_test(tests, the_tool_and_the_last_style_move_too);
    tcase_add_test(tests, unsaved_edits_come_back_after_a_reload);
    tcase_add_test(tests, a_failed_reload_changes_nothing);
    tcase_add_test(tests, play_starts_again_on_the_new_build);
    tcase_add_test(tests, a_type_that_hangs_is_reported);
    return made;
}
