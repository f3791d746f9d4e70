/* The command table as a whole: every row works, keys can be rebound, and undo is exact. */
#include "support/driver.h"

#include "editor/commands/keymap.h"
#include "editor/files/document.h"
#include "editor/selection.h"

#include <string.h>

#define DIAGRAM                                                                                    \
    "{'id':'under','type':'ellipse','x':0,'y':300,'w':50,'h':50,'locked':true},"                   \
    "{'id':'a','type':'rect','x':0,'y':0,'w':100,'h':50,'fill':'#f00','label':'A'},"               \
    "{'id':'g','type':'group'},{'id':'b','type':'triangle','parent':'g','x':130,'y':90,'w':60,'h'" \
    ":80,'fill':'#0f0'},"                                                                          \
    "{'id':'c','type':'rect','x':400,'y':200,'w':40,'h':40,'fill':'#00f'},"                        \
    "{'id':'x','type':'arrow','from':'a','to':'c','route':'elbow'},"                               \
    "{'id':'f','type':'frame','x':300,'y':300,'w':200,'h':150},"                                   \
    "{'id':'w','type':'button','parent':'f','x':320,'y':320,'label':'Go'},"                        \
    "{'id':'t','type':'text','x':100,'y':400,'text':'Hi','hidden':true}"

#define PICTURE                                                                                    \
    "{'format':'dyndraw','version':1,'objects':[{'id':'a','type':'image','asset':'k','w':90,"      \
    "'crop':[0,0,1,1],'redactions':[[1,0,1,1]]}],'assets':{'k':'data:image/png;base64,"            \
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAAD0lEQVQI12P8z8DAwMAAAAYIAQHDmmDFAAAAAElFTkSu" \
    "QmCC'}}"

static int command_count(void) {
    int count = 0;
    while (commands[count].name)
        count++;
    return count;
}

static void press_shortcut(Shortcut shortcut) {
    send_event((InputEvent){INPUT_KEY, .modifiers = shortcut.modifiers, .key = shortcut.key});
}

static void select_named(const char *names) {
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    selection_set_one(app.editor, 0);
    for (char **name = each; *name; name++)
        selection_toggle(app.editor, symbol_intern(*name));
}

/* All that a command may change. */
static char *state_now(void) {
    const Editor *editor = app.editor;
    g_autofree char *drawing = saved_text(editor->document.drawing);
    return g_strdup_printf(
        "%s %s %s %u %d %p %g %g %d%d%d%d%d%d%d%d%d%d%d %u", drawing, app.clipboard,
        editor_hint(editor), editor->selection->len, editor->tool.kind,
        (const void *)editor->tool.type, editor->viewport.view.zoom, editor->viewport.view.origin.x,
        editor->interface.popover,
        editor->interface.shows_layers + 2 * editor->interface.shows_variables,
        editor->interface.is_finding, editor->inspector.is_open, editor->keeps_tool,
        editor->input.points_by_keys, editor->settings.dark, editor->settings.grid,
        editor->settings.snap + 2 * editor->settings.fold_panel + 4 * editor->settings.all_links +
            8 * is_selected("a"),
        has_control("dialog"), editor->play != NULL, editor->document.generation);
}

/* A state in which the command has something to do. */
static void prepare_for(const Command *command) {
    open_objects(DIAGRAM);
    select_named("c");
    press_keys("Ctrl+c Ctrl+Alt+c Right Right Ctrl+z Ctrl+-");
    pass_time(5000);
    select_named("a");
    if (strcmp(command->name, "select") == 0)
        press_keys("h");
    if (g_str_has_prefix(command->name, "play-")) {
        play_objects("{'id':'one','type':'frame','on_click':[{'do':'goto','target':'two'}]},"
                     "{'id':'two','type':'frame','x':400}");
        click_object("one");
    }
    if (strstr(command->name, "crop") || strstr(command->name, "redactions")) {
        editor_set_drawing(app.editor, parse_drawing(PICTURE), NULL);
        select_named("a");
    }
    if (strcmp(command->name, "reset-route") == 0) {
        open_objects("{'id':'a','type':'arrow','points':[[0,0],[50,90],[100,0]]}");
        select_named("a");
    }
    if (g_strv_contains((const char *const[]){"go-to-master", "reset-overrides", "detach",
                                              "select-parent", NULL},
                        command->name)) {
        open_objects("{'id':'m','type':'component','w':50,'h':50,'hidden':true},{'type':'rect','"
                     "parent':'m'},"
                     "{'id':'f','type':'frame'},{'id':'a','type':'instance','parent':'f','master':'"
                     "m','fill':'#f00'}");
        select_named("a");
    }
    if (!command_is_enabled(command, app.editor) || g_str_has_prefix(command->name, "flip"))
        select_named("a g c");
}

START_TEST(every_command_does_something_that_undo_takes_back)
{
    const Command *command = &commands[_i];
    prepare_for(command);
    g_autofree char *before = state_now(), *drawing = saved_text(app.editor->document.drawing);
    if (command->keys[0].key)
        press_shortcut(command->keys[0]);
    else
        run_from_palette(command->name);
    g_autofree char *after = state_now();
    ck_assert_msg(strcmp(before, after) != 0, "%s did nothing", command->name);
    if (!(command->flags & IS_EDIT))
        return;
    g_autofree char *changed = saved_text(app.editor->document.drawing);
    ck_assert_msg(strcmp(drawing, changed) != 0, "%s left the drawing as it was", command->name);
    press_keys("Ctrl+z");
    g_autofree char *undone = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(undone, drawing);
    ck_assert(is_selected("a"));
}
END_TEST

START_TEST(no_two_commands_share_a_name_or_a_key)
{
    for (const Command *command = commands; command->name; command++) {
        ck_assert_ptr_eq(command_find(command->name), command);
        for (size_t i = 0; i < G_N_ELEMENTS(command->keys) && command->keys[i].key; i++)
            ck_assert_ptr_eq(command_for_key(command->keys[i].key, command->keys[i].modifiers),
                             command);
    }
}
END_TEST

static Point random_point(GRand *random) {
    return (Point){g_rand_double_range(random, 0, 520), g_rand_double_range(random, 0, 460)};
}

/* Commands come in the middle of drags and of typing as often as between them. */
static void act_at_random(GRand *random, bool *is_pressed) {
    const int kind = g_rand_int_range(random, 0, 10);
    const Command *command = &commands[g_rand_int_range(random, 0, command_count())];
    const bool leaves_editing =
        g_strcmp0(command->section, "Files") == 0 || g_strcmp0(command->section, "Modes") == 0 ||
        g_strcmp0(command->section, "View") == 0 || strcmp(command->name, "image") == 0;
    app.held = g_rand_int_range(random, 0, 4) == 0 ? (unsigned)g_rand_int_range(random, 0, 8) : 0;
    if (kind < 3) {
        (*is_pressed ? release_at : press_at)(random_point(random));
        *is_pressed = !*is_pressed;
    } else if (kind < 5) {
        move_to(random_point(random));
    } else if (kind == 5) {
        send_event((InputEvent){INPUT_TEXT, .text = "é "});
    } else if (kind == 6) {
        command_run(command_named("select-all"), app.editor);
    } else if (!leaves_editing) {
        command_run(command, app.editor);
        editor_close_popover(app.editor);
    }
    app.held = 0;
}

START_TEST(any_session_undoes_and_redoes_to_the_byte)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    bool is_pressed = false;
    open_objects(DIAGRAM);
    g_autofree char *original = saved_text(app.editor->document.drawing);
    for (int step = 0; step < 250 && object_count() < 200; step++)
        act_at_random(random, &is_pressed);
    editor_interrupt(app.editor);
    g_autofree char *final = saved_text(app.editor->document.drawing);
    ck_assert_str_ne(final, original);

    int steps = 0;
    for (; history_can_undo(&app.editor->document.history); steps++)
        command_run(command_named("undo"), app.editor);
    g_autofree char *undone = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(undone, original);
    ck_assert(!document_is_unsaved(app.editor));
    while (steps-- > 0)
        command_run(command_named("redo"), app.editor);
    g_autofree char *redone = saved_text(app.editor->document.drawing);
    ck_assert_msg(strcmp(redone, final) == 0, "redoing gave other bytes");
    g_autoptr(GBytes) bytes = g_bytes_new_static(final, strlen(final));
    g_autoptr(GError) error = NULL;
    g_autoptr(Drawing) reopened = drawing_parse(bytes, "final", &error);
    ck_assert_msg(reopened, "%s", error ? error->message : "");
}
END_TEST

START_TEST(the_palette_finds_shapes_and_takes_arrow_keys)
{
    open_objects("");
    press_keys("Ctrl+k");
    type_text("cyl");
    press_keys("Enter");
    ck_assert_str_eq(app.editor->tool.type->type.name, "cylinder");
    press_keys("Ctrl+k");
    type_text("zoom");
    press_keys("Down Enter");
    ck_assert_double_lt(app.editor->viewport.view.zoom, 1);
}
END_TEST

START_TEST(keys_are_rebound_and_settings_are_kept)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(
        folder, "settings.ini",
        "\xef\xbb\xbf# mine\r\n[keys]\r\nrect = ctrl+ALT+F3 O\r\n[view]\r\ndark=True\r\n");
    open_objects("");
    const Color light = window_pixel(view_to_document(&app.editor->viewport.view, (Point){18, 34}));
    ck_assert(settings_load(&app.editor->settings, path, NULL));
    press_keys("r");
    ck_assert_int_eq(app.editor->tool.kind, TOOL_SELECT);
    press_keys("o");
    ck_assert_str_eq(app.editor->tool.type->type.name, "rect");
    const ShortcutName taken = command_shortcut(command_named("ellipse")),
                       given = command_shortcut(command_named("rect"));
    ck_assert_str_eq(taken.text, "4");
    ck_assert_str_eq(given.text, "Ctrl+Alt+F3");
    ck_assert_uint_eq(light, theme_light.surface);
    ck_assert_uint_eq(window_pixel(view_to_document(&app.editor->viewport.view, (Point){18, 34})),
                      theme_dark.surface);
    press_keys("Ctrl+'");
    g_autofree char *saved = read_text(path);
    ASSERT_CONTAINS(saved, "grid=true");
    ASSERT_CONTAINS(saved, "# mine");
    ASSERT_CONTAINS(saved, "ctrl+ALT+F3");
    keymap_reset();
}
END_TEST

static const char *const bad_settings[][2] = {
    {"[keys]\nrectangle=R\n", "settings.ini: rectangle: there is no such command"},
    {"[keys]\nrect=Hyper+R\n", "rect: \"Hyper+R\" is no key"},
    {"[view]\ndark=maybe\n", "dark: it must be true or false"},
    {"dark", "settings.ini: "},
};

START_TEST(a_bad_setting_is_named_and_never_lost)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(folder, "settings.ini", bad_settings[_i][0]);
    g_autoptr(GError) error = NULL;
    ck_assert(!settings_load(&app.editor->settings, path, &error));
    ASSERT_CONTAINS(error ? error->message : "", bad_settings[_i][1]);
    press_keys("r Ctrl+'");
    ck_assert_int_eq(app.editor->tool.kind, TOOL_CREATE);
    g_autofree char *saved = read_text(path);
    ASSERT_CONTAINS(saved, _i < 2 ? bad_settings[_i][0] : "dark");
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    g_setenv("XDG_DATA_HOME", "/dev/null", TRUE); /* so that none of the user's plug-ins load */
    Suite *made = suite_with_app("commands", &tests);
    tcase_add_loop_test(tests, every_command_does_something_that_undo_takes_back, 0,
                        command_count());
    tcase_add_test(tests, no_two_commands_share_a_name_or_a_key);

    tcase_add_loop_test(tests, any_session_undoes_and_redoes_to_the_byte, 1, 13);
    tcase_add_test(tests, the_palette_finds_shapes_and_takes_arrow_keys);
    tcase_add_test(tests, keys_are_rebound_and_settings_are_kept);
    tcase_add_loop_test(tests, a_bad_setting_is_named_and_never_lost, 0,
                        G_N_ELEMENTS(bad_settings));
    return made;
}
