/* The pointer diagram, in the overlay's Object tab and on the canvas. */
#include "support/driver.h"
#include "support/invariants.h"
#include "support/overlay_kit.h"
#include "support/plugin_kit.h"

#include "catalog/catalog.h"
#include "editor/selection.h"
#include "inspect/facts.h"
#include "object/widget.h"
#include "scene/connectors/connectors.h"
#include "scene/query.h"
#include "ui/kit/panel.h"
#include "ui/overlay/diagram_view.h"

#include <string.h>

#define FORM                                                                                       \
    "{'id':'pin','type':'textbox','x':0,'y':0,'w':200,'h':40,'password':true},"                    \
    "{'id':'ok','type':'checkbox','x':0,'y':80,'w':200,'h':24,'label':'OK'},"                      \
    "{'id':'g','type':'group'},{'id':'in','type':'rect','parent':'g','x':0,'y':120,'h':20},"       \
    "{'id':'also','type':'checkbox','x':0,'y':160,'w':200,'h':24,'label':'Also'}"

static DynDraw object_named(const char *id) {
    return scene_object(app.editor->scene, index_of(app.editor->scene, id));
}

static void inspect(const char *objects, const char *id) {
    restart_app(1000, 1200);
    open_objects(objects);
    selection_set_one(app.editor, symbol_intern(id));
    press_keys("F12");
}

static void assert_says(const char *format, ...) G_GNUC_PRINTF(1, 2);
static void assert_says(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *part = g_strdup_vprintf(format, arguments), *text = panel_text();
    va_end(arguments);
    ASSERT_CONTAINS(text, part);
}

static void go_to(const char *place) {
    app.editor->inspector.asked_place = symbol_intern(place);
    move_to((Point){400, 400});
    ck_assert_str_eq(symbol_text(app.editor->inspector.found_place), place);
}

static Hex address(const void *pointer) {
    return hex((uintptr_t)pointer);
}

START_TEST(it_shows_the_cells_the_words_and_the_slots)
{
    inspect(FORM, "ok");
    const DynDraw ok = object_named("ok");
    assert_says("8 + 8 = 16 bytes");
    assert_says("[1] checkbox|%s|%s|", address(ok.data).text, address(ok.vtable).text);
    assert_says("[0] textbox|%s|", address(object_named("pin").data).text);
    assert_says("[2] group|0x1|");
    assert_says("[4] checkbox|%s|%s|", address(object_named("also").data).text,
                address(ok.vtable).text);
    ck_assert(!panel_says("[3]"));
    assert_says("|+0|drop|%s|", hex((uintptr_t)ok.any.vtable->drop).text);
    assert_says("|+8|size|%zu|", ok.any.vtable->size);
    assert_says("|+16|align|%zu|", ok.any.vtable->align);
    assert_says("|+64|measure|NULL (default)|draw_measure|");
    ck_assert(panel_says("“heap” is malloc’s") || panel_says("“anonymous” is heap too"));
}
END_TEST

START_TEST(a_group_allocates_nothing)
{
    inspect(FORM, "g");
    assert_says("nothing is allocated");
    assert_says("|+0|drop|NULL|nothing to drop|+8|size|0|");
    go_to("object:data");
}
END_TEST

START_TEST(a_cast_marks_the_word_that_it_changes)
{
    inspect(FORM, "ok");
    const DynDraw ok = object_named("ok");
    go_to("object:trait/Widget");
    assert_says("&dyn Widget|%s|%s|same|same|", address(ok.data).text, address(ok.vtable).text);
    go_to("object:trait/Label");
    assert_says("&dyn Label|%s|%s|same|changed|", address(ok.data).text,
                address(widget_as_label(widget_of(ok)).vtable).text);
    assert_says("from +%zu of Widget’s", offsetof(WidgetVTable, label));
    selection_set_one(app.editor, symbol_intern("g"));
    move_to((Point){400, 300});
    assert_says("Draw vtable of group");
}
END_TEST

START_TEST(an_anchor_opens_a_slot_of_any_trait)
{
    inspect(FORM, "ok");
    go_to("object:slot/role");
    ck_assert(panel_says("Widget vtable of checkbox") && panel_says("every type must give"));
    go_to("object:slot/size");
    ck_assert(panel_says("Draw vtable of checkbox") && panel_says("How many bytes"));
    go_to("object:pointer");
    ck_assert_msg(!panel_says("How many bytes"), "the slot of the last place is still open");
    go_to("object:sharers");
    go_to("object:vtable");
    go_to("object:data");
}
END_TEST

START_TEST(a_click_opens_a_slot_and_brings_it_into_view)
{
    restart_app(800, 600);
    open_objects(FORM);
    click_object("ok");
    press_keys("F12");
    const Rect panel = overlay_panel_box(app.editor, app.editor->viewport.view.size);
    const Point last_row = {panel.x + 60, panel.y + panel.h - 12};
    ck_assert(!panel_says("+0x"));
    click_at(view_to_document(&app.editor->viewport.view, last_row));
    assert_says("test_diagram+0x");
}
END_TEST

START_TEST(it_follows_plays_clone)
{
    inspect(FORM, "ok");
    const Hex original = address(object_named("ok").data);
    press_keys("F5");
    move_to(center_of("ok"));
    ck_assert(!panel_says("word was"));
    click_object("ok");
    const Hex clone = address(object_named("ok").data);
    assert_says("[1] checkbox|%s|", clone.text);
    assert_says("The data word was %s|Play clones", original.text);
    press_keys("F5");
    assert_says("[1] checkbox|%s|", original.text);
    assert_says("The data word was %s|", clone.text);
}
END_TEST

START_TEST(it_follows_a_duplicate_and_a_removal)
{
    inspect(FORM, "ok");
    press_keys("Ctrl+d");
    assert_says("shared by 3");
    assert_says("checkbox|%s|", address(object_named(selected_id()).data).text);
    press_keys("Delete");
    assert_says("The checkbox has left the vector");
    click_object("ok");
    assert_says("shared by 2");
}
END_TEST

START_TEST(it_follows_a_reload)
{
    g_autoptr(TempFolder) home = temp_folder_new();
    g_autofree char *folder = g_build_filename(home, "dyndraw", "plugins", NULL);
    g_setenv("XDG_DATA_HOME", home, TRUE);
    g_mkdir_with_parents(folder, 0700);
    inspect("{'id':'p','type':'probe','h':40}", "p");
    g_free(build_plugin(folder, "probe.so", PROBE("int n;", "", "0xff0000ff")));
    press_keys("Ctrl+Shift+r");
    const Hex first = address(object_named("p").vtable);
    assert_says("|+8|size|4|");
    g_free(build_plugin(folder, "probe.so", PROBE("int n[3];", "", "0xff0000ff")));
    press_keys("Ctrl+Shift+r");
    assert_says("|+8|size|12|");
    assert_says("The vtable word was %s|", first.text);
}
END_TEST

START_TEST(the_copy_is_one_step_of_ordinary_objects_and_holds_no_secret)
{
    inspect(FORM, "pin");
    g_autofree char *before = saved_text(app.editor->document.drawing);
    const Rect taken = scene_content_bounds(app.editor->scene);
    const size_t first = object_count();
    press_keys("F5");
    click_object("pin");
    type_text("swordfish");
    press_keys("F6 Down Down Enter");
    ck_assert(!app.editor->play && !app.editor->inspector.is_open);
    ck_assert(!rect_overlaps(selection_bounds(app.editor), taken));
    ck_assert_ptr_null(scene_broken_invariant(app.editor->scene));
    ck_assert_uint_eq(scene_subtree_end(app.editor->scene, first), object_count());
    size_t arrows = 0;
    for (size_t i = first; i < object_count(); i++)
        if (object_is_connector(scene_object(app.editor->scene, i))) {
            ck_assert_uint_ne(connector_target(app.editor->scene, i, END_FROM), SCENE_NONE);
            ck_assert_uint_ne(connector_target(app.editor->scene, i, END_TO), SCENE_NONE);
            arrows++;
        }
    ck_assert_uint_eq(arrows, 2 + trait_slot_count(&draw_trait) - 2); /* not size and align */
    g_autofree char *after = saved_text(app.editor->document.drawing);
    ASSERT_CONTAINS(after, address(object_named("pin").vtable).text);
    ck_assert_ptr_null(strstr(after, "swordfish"));
    press_keys("Ctrl+z");
    g_autofree char *undone = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(undone, before);
}
END_TEST

START_TEST(the_command_copies_the_trait_that_is_viewed)
{
    inspect(FORM, "ok");
    go_to("object:trait/Label");
    run_from_palette("copy-diagram");
    g_autofree char *saved = saved_text(app.editor->document.drawing);
    ASSERT_CONTAINS(saved, "Label vtable of checkbox");
}
END_TEST

/* An arrow that went round a box would cross the next row. */
static void assert_fits(const DiagramView *view) {
    const Rect head = picture_bounds(view->head);
    ck_assert(head.x >= -2 && head.x + head.w <= view->width + 2);
    for (guint i = 0; i < view->rows->len; i++) {
        const Rect row = diagram_view_row(view, i)->box;
        ck_assert(rect_encloses(rect_grown((Rect){0, row.y, view->width, row.h}, 2),
                                picture_bounds(g_ptr_array_index(view->rows, i))));
    }
}

START_TEST(every_type_fits_the_narrowest_panel_as_each_of_its_traits)
{
    enum { NARROWEST = 362 };
    DiagramView view = {0};
    for (size_t i = 0; i < catalog_count(); i++) {
        g_autoptr(Scene) scene = scene_new(&theme_document);
        g_autoptr(GArray) tables = tables_of(&catalog_at(i)->type);
        scene_insert_one(scene, 0,
                         (Entry){node_new(id_new(), (Rect){0}), object_new(catalog_at(i))});
        for (guint j = 0; j < tables->len; j++) {
            const Pointers pointers =
                pointers_of(scene, 0, g_array_index(tables, TraitTable, j).trait, false, (Cell){0});
            diagram_view_update(&view, &pointers, NARROWEST);
            assert_fits(&view);
        }
    }
    diagram_view_finish(&view);
}
END_TEST

START_TEST(it_is_rebuilt_only_when_its_facts_change)
{
    open_objects(FORM);
    DiagramView view = {0};
    Pointers pointers = pointers_of(app.editor->scene, 1, NULL, false, (Cell){0});
    diagram_view_update(&view, &pointers, 400);
    g_autoptr(Picture) first = picture_ref(view.head);
    drag(center_of("ok"), (Point){300, 300});
    pointers = pointers_of(app.editor->scene, 1, NULL, false, (Cell){0});
    diagram_view_update(&view, &pointers, 400);
    ck_assert_ptr_eq(view.head, first);
    click_object("also");
    press_keys("Delete");
    pointers = pointers_of(app.editor->scene, 1, NULL, false, (Cell){0});
    diagram_view_update(&view, &pointers, 400);
    ck_assert_ptr_ne(view.head, first);
    diagram_view_finish(&view);
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("diagram", &tests);
    tcase_add_test(tests, it_shows_the_cells_the_words_and_the_slots);
    tcase_add_test(tests, a_group_allocates_nothing);
    tcase_add_test(tests, a_cast_marks_the_word_that_it_changes);
    tcase_add_test(tests, an_anchor_opens_a_slot_of_any_trait);
    tcase_add_test(tests, a_click_opens_a_slot_and_brings_it_into_view);
    tcase_add_test(tests, it_follows_plays_clone);
    tcase_add_test(tests, it_follows_a_duplicate_and_a_removal);
    tcase_add_test(tests, it_follows_a_reload);
    tcase_add_test(tests, the_copy_is_one_step_of_ordinary_objects_and_holds_no_secret);
    tcase_add_test(tests, the_command_copies_the_trait_that_is_viewed);
    tcase_add_test(tests, every_type_fits_the_narrowest_panel_as_each_of_its_traits);
    tcase_add_test(tests, it_is_rebuilt_only_when_its_facts_change);
    return made;
}
