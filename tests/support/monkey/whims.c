/* What the monkey does next, which depends on what the app is showing. */
#include "support/monkey/monkey.h"

#include "catalog/catalog.h"
#include "editor/commands/commands.h"

/* Commands. */

static void ask_palette_for(const char *title) {
    hit_key('k', MOD_CTRL);
    enter_text(title);
    hit_key(KEY_ENTER, 0);
}

static void give_command(const Command *command) {
    const Shortcut keys = command->keys[command->keys[1].key && one_in(3)];
    app.held = 0;
    if (keys.key && !one_in(20))
        hit_key(keys.key, keys.modifiers);
    else
        ask_palette_for(command->title);
}

static void give_some_command(void) {
    size_t count = 0;
    while (commands[count].name)
        count++;
    const Command *command = NULL;
    do
        command = &commands[roll(count)];
    while ((!command_is_enabled(command, app.editor) && !one_in(10)) ||
           (command->flags == IN_EDIT && command->is_on && !one_in(3)));
    give_command(command);
}

static void draw_something(void) {
    const ObjectType *type = catalog_at((size_t)roll(catalog_count()));
    const Command *command = commands;
    while (command->name && command->tool.type != type)
        command++;
    if (command->name)
        give_command(command);
    else
        ask_palette_for(type->title);
    (one_in(4) ? click_canvas : drag_on_canvas)();
}

static void select_several(void) {
    give_command(command_named(one_in(4) ? "select-all" : "select"));
    app.held = MOD_SHIFT;
    for (int count = roll(4); count > 0; count--)
        click_canvas();
}

static void switch_mode(void) {
    static const char *const names[] = {"play",   "play",    "overlay",    "layers",     "find",
                                        "export", "widgets", "edit-label", "edit-label", "crop",
                                        "redact", "paste",   "paste",      "fit-all",    "undo"};
    give_command(command_named(ONE_OF(names)));
}

static void leave_mode(void) {
    give_command(command_named(app.editor->inspector.is_open && one_in(2) ? "overlay" : "play"));
}

static void answer_dialog(void) {
    if (shell_edited(app.shell) == symbol_intern("file-name-field")) {
        hit_key('a', MOD_CTRL);
        enter_text(some_file_name());
    }
    hit_key(KEY_ENTER, 0);
}

static void take_step(const char *step) {
    if (g_str_equal(step, "click"))
        click_canvas();
    else if (g_str_equal(step, "drag"))
        drag_on_canvas();
    else if (g_str_equal(step, "answer"))
        answer_dialog();
    else if (*step == '#')
        work_control_like(step + 1);
    else if (*step == '=')
        enter_text(step + 1);
    else if (*step == '+')
        drop_file(step + 1);
    else
        give_command(command_named(step));
}

/* These lead where chance seldom does. A step is a command, a gesture, "#" and the start of some
 * control's key, "=" and text to type, or "+" and a file to drop. */
static void run_errand(void) {
    static const char *const errands[] = {
        "select drag group click ungroup",
        "select-all duplicate undo group rotate ungroup",
        "select click copy-style click paste-style",
        "select click copy click paste paste",
        "find =e #find-replace #find-replacement #find-next #find-replace",
        "find =a #find-replacement #find-replace-all undo",
        "+kit.excalidrawlib #palette-item drag click",
        "widgets #palette- click #property-name #property-",
        "select click #property-stroke #property-stroke #picker #picker #picker-eyedropper click",
        "select click #property-step-add #property-step #property-step #pick- play click click",
        "+picture.png crop drag drag answer redact drag #property-",
        "arrow drag #property- #property- edit-label =label escape",
        "select drag wrap-stack #property-direction #property-size_ drag drag",
        "select drag make-component duplicate click edit-label =part escape drag",
        "start-phone click click #property- reset-overrides go-to-master drag delete",
        "start-web click duplicate #property-master click detach drag",
        "select click #property-fill #picker-add =brand #picker-square #picker-remove",
        "select-all #property-colors #picker-named #picker-hue #picker-add",
        "variables #variables-add #variable- =n #variable- ==n+1 #variable- play click click",
        "select click #property-formula-add =true #property-bound #property-formula",
        "layers #layer #layer #layer",
        "overlay #overlay-tab click #overlay #overlay drag #overlay overlay",
        "export #export- #export- #export-accept answer answer export-again",
        "save-as answer answer #banner",
        "#banner",
    };
    g_auto(GStrv) steps = g_strsplit(ONE_OF(errands), " ", -1);
    for (char **step = steps; *step; step++) {
        if (one_in(20))
            make_gesture();
        take_step(*step);
        check_invariants();
    }
}

static void close_window(void) {
    shell_request_close(app.shell);
}

/* What to do next. */

typedef enum { EDITING, TYPING, PLAYING, COVERED, SITUATIONS } Situation;

static Situation situation(void) {
    if (app.editor->interface.open_questions > 0 || app.editor->interface.popover != POPOVER_NONE)
        return COVERED;
    return shell_edited(app.shell) ? TYPING : app.editor->play ? PLAYING : EDITING;
}

/* clang-format off */
static const struct {
    void (*make)(void);
    int weights[SITUATIONS];
} gestures[] = {
    /*                          editing typing playing covered */
    {click_canvas,             {100,    100,   400,    20}},
    {drag_on_canvas,           {120,    50,    80,     10}},
    {drag_handle,              {120,    10,    5,      2}},
    {draw_something,           {100,    5,     2,      2}},
    {select_several,           {40,     2,     2,      2}},
    {work_controls,            {170,    120,   60,     350}},
    {give_some_command,        {200,    30,    60,     10}},
    {run_errand,               {50,     3,     3,      3}},
    {switch_mode,              {70,     10,    10,     5}},
    {leave_mode,               {6,      2,     100,    2}},
    {answer_dialog,            {2,      10,    5,      250}},
    {escape,                   {20,     200,   20,     150}},
    {hit_some_key,             {30,     60,    150,    80}},
    {edit_text,                {5,      350,   20,     50}},
    {spin_wheel,               {15,     15,    20,     30}},
    {hold_space_and_drag,      {4,      2,     4,      2}},
    {point_by_keys,            {6,      3,     3,      2}},
    {send_stray_event,         {5,      5,     5,      5}},
    {wait_a_while,             {20,     20,    20,     10}},
    {resize_window,            {3,      3,     3,      3}},
    {use_clipboard_elsewhere,  {10,     10,    5,      5}},
    {drop_something,           {15,     3,     3,      3}},
    {change_file_elsewhere,    {4,      3,     3,      3}},
    {rebuild_plugin,           {4,      3,     3,      1}},
    {close_window,             {1,      1,     1,      1}},
};
/* clang-format on */

void make_gesture(void) {
    const Situation now = situation();
    int total = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(gestures); i++)
        total += gestures[i].weights[now];
    size_t chosen = 0;
    for (int left = roll((size_t)total); (left -= gestures[chosen].weights[now]) >= 0;)
        chosen++;
    app.held = one_in(8) ? (unsigned)roll(8) : 0;
    gestures[chosen].make();
    if (app.awaiting.vtable && !one_in(4))
        answer_some_paste();
}
