/* The symbol table never frees, so what a user can do without end must not add to it. */
#include "support/driver.h"

#include "editor/selection.h"

#include <string.h>

enum { WARM_UP_ROUNDS = 2, ROUNDS = 10 };

/* Symbols are dense, so a new one tells how many there are. */
static Symbol count_symbols(void) {
    static Symbol probes;
    g_autofree char *probe = g_strdup_printf("probe %u", ++probes);
    return symbol_intern(probe) - probes;
}

/* The first rounds may name controls that had not been shown. */
static void assert_adds_no_symbol(void (*round)(void)) {
    for (int i = 0; i < WARM_UP_ROUNDS; i++)
        round();
    const Symbol before = count_symbols();
    for (int i = 0; i < ROUNDS; i++)
        round();
    ck_assert_uint_eq(count_symbols(), before);
}

static void type_a_letter(void) {
    type_text("x");
    pass_time(1000); /* a pause sends the draft to the journal */
}

static void assert_has_the_letters(const char *text) {
    g_autofree char *letters = g_strnfill(WARM_UP_ROUNDS + ROUNDS, 'x');
    ck_assert_msg(strstr(text, letters), "\"%s\" lacks what was typed", text);
}

START_TEST(templates_in_play_add_none)
{
    play_objects("{'id':'in','type':'textbox','name':'in','w':200,'h':40},"
                 "{'id':'s','type':'select','name':'s','y':60,'w':200,'h':40,"
                 "'options':['a {in}'],'selected':0},"
                 "{'id':'t','type':'table','name':'t','y':120,'w':200,'h':90,"
                 "'rows':['Head','b {in} | c'],'selected':1},"
                 "{'id':'option','type':'text','x':300,'text':'{s}'},"
                 "{'id':'cell','type':'text','x':300,'y':60,'text':'{t}'}");
    click_object("in");
    assert_adds_no_symbol(type_a_letter);
    type_a_letter(); /* a template of a template may be one event behind */
    assert_has_the_letters(property_of("option", "text").text);
    assert_has_the_letters(property_of("cell", "text").text);
}
END_TEST

static const char *const labelled[] = {"text", "rect", "textbox", "select", "table"};

START_TEST(typing_in_a_label_adds_none)
{
    g_autofree char *object =
        g_strdup_printf("{'id':'it','type':'%s','w':200,'h':90}", labelled[_i]);
    open_objects(object);
    selection_set_one(app.editor, symbol_intern("it"));
    press_keys("Enter");
    assert_adds_no_symbol(type_a_letter);
    assert_has_the_letters(host_edited_text(app.editor->host));
}
END_TEST

static const char *const fields[] = {"property-name", "property-options", "property-step-0/value"};

START_TEST(typing_in_the_panel_adds_none)
{
    restart_app(DRIVER_WIDTH, 2 * DRIVER_HEIGHT);
    open_objects("{'id':'it','type':'select','w':200,'h':40,'options':['a'],"
                 "'on_click':[{'do':'set','target':'out','value':'b'}]},"
                 "{'id':'out','type':'text','y':60,'text':'c'}");
    g_autoptr(TempFolder) folder = temp_folder_new();
    autosave_start(app.editor, folder);
    click_object("it");
    click_control(fields[_i]);
    assert_adds_no_symbol(type_a_letter);
    const Scene *controls = shell_controls(app.shell);
    const DynDraw field = scene_object(controls, scene_find(controls, symbol_intern(fields[_i])));
    assert_has_the_letters(object_get(field, "text").text);
    autosave_discard(app.editor);
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("symbols", &tests);
    tcase_add_test(tests, templates_in_play_add_none);
    tcase_add_loop_test(tests, typing_in_a_label_adds_none, 0, G_N_ELEMENTS(labelled));
    tcase_add_loop_test(tests, typing_in_the_panel_adds_none, 0, G_N_ELEMENTS(fields));
    return made;
}
