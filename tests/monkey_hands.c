/* The monkey's gestures. Most aim at something that is there, or it would never get far. */
#include "monkey.h"

#include "catalog/catalog.h"
#include "editor/commands.h"
#include "editor/handles.h"
#include "editor/selection.h"
#include "scene/query.h"

#include <string.h>

/* Places, on screen. */

static Point place_in(Rect box) {
    const double x = roll_between(0.05, 0.95);
    return rect_at(box, (Point){x, roll_between(0.05, 0.95)});
}

static Point near(Point at, double reach) {
    return place_in(rect_grown((Rect){at.x, at.y, 0, 0}, reach));
}

static Rect window_box(void) {
    return rect_of_size(app.editor->view.size);
}

static Point place_on(size_t index) {
    const Scene *scene = app.editor->scene;
    const Rect box = rect_of_size(rect_size(scene_box(scene, index)));
    Point at = one_in(3) ? rect_center(box) : place_in(box);
    if (one_in(4))
        at.y = 0; /* an unfilled shape is picked by its edge */
    return on_screen(transform_point(scene_transform(scene, index), at));
}

Point some_place(void) {
    Scene *scene = app.editor->scene;
    g_autoptr(Indexes) seen = scene_query(
        scene, transform_rect(transform_inverse(view_to_screen(&app.editor->view)), window_box()));
    const Point at = seen->len > 0 && !one_in(3) ? place_on(INDEX_AT(seen, roll(seen->len)))
                                                 : place_in(app.editor->uncovered);
    return rect_contains(window_box(), at) && !one_in(20) ? at
                                                          : place_in(rect_grown(window_box(), 30));
}

/* The pointer. */

static void move_pointer(Point to) {
    const double scale = app.editor->view.scale, limit = 32767; /* as X11 reports it */
    app.pointer = (Point){round(clamp(to.x * scale, -limit, limit)) / scale,
                          round(clamp(to.y * scale, -limit, limit)) / scale};
    monkey_send((InputEvent){.kind = INPUT_MOVE});
}

static void glide_to(Point to) {
    const Point from = app.pointer;
    for (int steps = 1 + roll(40), step = 1; step < steps; step++)
        move_pointer(near(point_mix(from, to, (double)step / steps), 8));
    move_pointer(to);
}

static void click(PointerButton button, int times) {
    for (int clicks = 1; clicks <= times; clicks++) {
        monkey_send((InputEvent){INPUT_PRESS, .button = button, .clicks = clicks});
        monkey_send((InputEvent){INPUT_RELEASE, .button = button, .clicks = clicks});
    }
}

static void click_somehow(void) {
    const PointerButton button = one_in(20) ? BUTTON_RIGHT : BUTTON_LEFT;
    click(button, one_in(6) ? 2 + roll(2) : 1);
}

/* Now and then anything at all happens before the button comes up. */
static void drag_to(PointerButton button, Point to) {
    monkey_send((InputEvent){INPUT_PRESS, .button = button, .clicks = 1});
    glide_to(to);
    if (one_in(8)) {
        make_gesture();
        check_invariants();
        glide_to(near(to, 40));
    }
    monkey_send((InputEvent){INPUT_RELEASE, .button = button, .clicks = 1});
}

static void click_canvas(void) {
    glide_to(some_place());
    click_somehow();
}

static void drag_on_canvas(void) {
    glide_to(some_place());
    const PointerButton button = one_in(15) ? (PointerButton)roll(3) : BUTTON_LEFT;
    drag_to(button, some_place());
}

static void drag_handle(void) {
    const Handles handles = handles_of_selection(app.editor);
    if (handles.count == 0) {
        click_canvas();
        return;
    }
    const Handle *handle = &handles.at[roll(handles.count)];
    glide_to(point_mix(handle->from, handle->to, 0.5));
    if (one_in(8))
        click(BUTTON_LEFT, 2);
    else
        drag_to(BUTTON_LEFT, one_in(2) ? some_place() : near(app.pointer, 60));
}

static void spin_wheel(void) {
    const Point turn = one_in(4) ? near((Point){0}, 6) : (Point){0, one_in(2) ? 1 : -1};
    for (int notches = 1 + roll(4); notches > 0; notches--)
        monkey_send((InputEvent){INPUT_WHEEL, .wheel = turn});
}

/* A window manager's grab can swallow either half of a click. */
static void send_stray_event(void) {
    static const InputKind kinds[] = {INPUT_PRESS, INPUT_RELEASE, INPUT_RELEASE, INPUT_LEAVE};
    const InputKind kind = ONE_OF(kinds);
    monkey_send((InputEvent){kind, .button = (PointerButton)roll(3), .clicks = 1});
}

/* The keyboard. */

void hit_key(Key key, unsigned modifiers) {
    monkey_send((InputEvent){INPUT_KEY, .modifiers = modifiers, .key = key});
    monkey_send((InputEvent){INPUT_KEY_UP, .key = key});
}

static void enter_text(const char *text) {
    monkey_send((InputEvent){INPUT_TEXT, .text = text});
}

static void hit_some_key(void) {
    static const Key keys[] = {KEY_TAB,    KEY_TAB,       KEY_ENTER,   KEY_ENTER,    KEY_LEFT,
                               KEY_RIGHT,  KEY_UP,        KEY_DOWN,    KEY_DOWN,     KEY_HOME,
                               KEY_END,    KEY_PAGE_DOWN, KEY_PAGE_UP, KEY_MODIFIER, ' ',
                               KEY_DELETE, KEY_BACKSPACE};
    const Key key = one_in(6) ? (Key)('a' + roll(26)) : ONE_OF(keys);
    const unsigned modifiers = one_in(3) ? (unsigned)roll(8) : 0;
    for (int times = one_in(4) ? 3 : 1; times > 0; times--)
        hit_key(key, modifiers);
}

static void compose(void) {
    for (int steps = 1 + roll(3); steps > 0; steps--) {
        const int caret = one_in(3) ? G_MAXINT : 1 + roll(5);
        monkey_send((InputEvent){INPUT_PREEDIT, .text = some_text(), .text_caret = caret});
    }
    if (!one_in(4))
        monkey_send((InputEvent){INPUT_PREEDIT, .text = ""});
    if (one_in(2))
        enter_text(some_text());
}

static void edit_text(void) {
    static const Key chords[] = {'a', 'b', 'i', 'c', 'x', 'v', 'v', 'z', 'y'};
    for (int acts = 1 + roll(5); acts > 0; acts--) {
        const int kind = roll(10);
        if (kind < 4)
            enter_text(some_text());
        else if (kind < 5)
            compose();
        else if (kind < 6)
            hit_key(KEY_LEFT + (Key)roll(6), MOD_SHIFT);
        else if (kind < 8)
            hit_key(ONE_OF(chords), MOD_CTRL);
        else
            hit_some_key();
    }
}

static void hold_space_and_drag(void) {
    monkey_send((InputEvent){INPUT_KEY, .key = ' '});
    drag_to(BUTTON_LEFT, near(app.pointer, 80));
    monkey_send((InputEvent){INPUT_KEY_UP, .key = ' '});
}

static void escape(void) {
    hit_key(KEY_ESCAPE, 0);
}

/* Controls. */

/* Those in front are likelier, since they belong to whatever was opened last. */
static size_t some_control(const Scene *controls) {
    const size_t scrim = scene_find(controls, symbol_intern("scrim"));
    const size_t first = scrim == SCENE_NONE ? 0 : scrim, count = scene_count(controls) - first;
    for (;;) {
        const int one = roll(count), other = roll(count);
        const size_t index = first + (size_t)MAX(one, other);
        if (widget_of(scene_object(controls, index)).vtable || one_in(10))
            return index;
    }
}

static void fill_field(void) {
    if (!one_in(4))
        hit_key('a', MOD_CTRL);
    enter_text(one_in(2) ? some_number() : some_text());
    if (!one_in(4))
        hit_key(one_in(4) ? KEY_TAB : KEY_ENTER, 0);
}

static void work_control(void) {
    const Scene *controls = shell_controls(app.shell);
    const size_t index = some_control(controls);
    const Id key = scene_node(controls, index)->id;
    const Rect box = scene_box(controls, index);
    glide_to(place_in(box));
    const int kind = roll(16);
    if (kind < 2)
        drag_to(BUTTON_LEFT, near(app.pointer, 120));
    else if (kind < 4)
        spin_wheel();
    else if (kind < 5)
        wait_a_while();
    else
        click_somehow();
    if (shell_edited(app.shell) == key) {
        fill_field();
    } else if (one_in(3)) { /* into the list or the picker that may have opened */
        glide_to(place_in((Rect){box.x, box.y + box.h, box.w, 120}));
        click(BUTTON_LEFT, 1);
    }
}

static void work_controls(void) {
    for (int count = 1 + roll(4); count > 0; count--)
        work_control();
}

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
    for (int count = roll(4); count > 0; count--) {
        glide_to(some_place());
        click(BUTTON_LEFT, 1);
    }
}

static void switch_mode(void) {
    static const char *const names[] = {"play",   "play",    "overlay",    "layers",     "find",
                                        "export", "widgets", "edit-label", "edit-label", "crop",
                                        "redact", "paste",   "paste",      "fit-all",    "undo"};
    give_command(command_named(ONE_OF(names)));
}

static void leave_mode(void) {
    give_command(command_named(app.editor->overlay && one_in(2) ? "overlay" : "play"));
}

static void answer_dialog(void) {
    if (shell_edited(app.shell) == symbol_intern("file-name-field")) {
        hit_key('a', MOD_CTRL);
        enter_text(some_file_name());
    }
    hit_key(KEY_ENTER, 0);
}

static void close_window(void) {
    shell_request_close(app.shell);
}

/* What to do next. */

typedef enum { EDITING, TYPING, PLAYING, COVERED, SITUATIONS } Situation;

static Situation situation(void) {
    if (app.editor->open_questions > 0 || app.editor->popover != POPOVER_NONE)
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
    {switch_mode,              {70,     10,    10,     5}},
    {leave_mode,               {4,      2,     100,    2}},
    {answer_dialog,            {2,      10,    5,      250}},
    {escape,                   {20,     200,   20,     150}},
    {hit_some_key,             {30,     60,    150,    80}},
    {edit_text,                {5,      350,   20,     50}},
    {spin_wheel,               {15,     15,    20,     30}},
    {hold_space_and_drag,      {4,      2,     4,      2}},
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
