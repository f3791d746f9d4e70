/* The monkey's gestures. Most aim at something that is there, or it would never get far. */
#include "support/monkey/monkey.h"

#include "editor/tools/handles.h"
#include "scene/query.h"
#include "ui/shell_state.h"

/* Places, on screen. */

static Point place_in(Rect box) {
    const double x = roll_between(0.05, 0.95);
    return rect_at(box, (Point){x, roll_between(0.05, 0.95)});
}

static Point near(Point at, double reach) {
    return place_in(rect_grown((Rect){at.x, at.y, 0, 0}, reach));
}

static Rect window_box(void) {
    return rect_of_size(app.editor->viewport.view.size);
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
        scene, transform_rect(transform_inverse(view_to_screen(&app.editor->viewport.view)),
                              window_box()));
    const Point at = seen->len > 0 && !one_in(3) ? place_on(INDEX_AT(seen, roll(seen->len)))
                                                 : place_in(app.editor->viewport.uncovered);
    return rect_contains(window_box(), at) && !one_in(20) ? at
                                                          : place_in(rect_grown(window_box(), 30));
}

/* The pointer. */

static void move_pointer(Point to) {
    const double scale = app.editor->viewport.view.scale, limit = 32767; /* as X11 reports it */
    app.pointer = (Point){round(clamp(to.x * scale, -limit, limit)) / scale,
                          round(clamp(to.y * scale, -limit, limit)) / scale};
    monkey_send((InputEvent){.kind = INPUT_MOVE});
}

static void glide_to(Point to) {
    const Point from = app.pointer;
    for (int steps = 1 + roll(50), step = 1; step < steps; step++)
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

void click_canvas(void) {
    glide_to(some_place());
    click_somehow();
}

void drag_on_canvas(void) {
    glide_to(some_place());
    const PointerButton button = one_in(15) ? (PointerButton)roll(3) : BUTTON_LEFT;
    drag_to(button, some_place());
}

void drag_handle(void) {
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

void spin_wheel(void) {
    const Point turn = one_in(4) ? near((Point){0}, 6) : (Point){0, one_in(2) ? 1 : -1};
    for (int notches = 1 + roll(4); notches > 0; notches--)
        monkey_send((InputEvent){INPUT_WHEEL, .wheel = turn});
}

/* A window manager's grab can swallow either half of a click. */
void send_stray_event(void) {
    static const InputKind kinds[] = {INPUT_PRESS, INPUT_RELEASE, INPUT_RELEASE, INPUT_LEAVE};
    const InputKind kind = ONE_OF(kinds);
    monkey_send((InputEvent){kind, .button = (PointerButton)roll(3), .clicks = 1});
}

/* The keyboard. */

void hit_key(Key key, unsigned modifiers) {
    monkey_send((InputEvent){INPUT_KEY, .modifiers = modifiers, .key = key});
    monkey_send((InputEvent){INPUT_KEY_UP, .key = key});
}

void enter_text(const char *text) {
    monkey_send((InputEvent){INPUT_TEXT, .text = text});
}

void hit_some_key(void) {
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

void edit_text(void) {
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

void hold_space_and_drag(void) {
    monkey_send((InputEvent){INPUT_KEY, .key = ' '});
    drag_to(BUTTON_LEFT, near(app.pointer, 80));
    monkey_send((InputEvent){INPUT_KEY_UP, .key = ' '});
}

void point_by_keys(void) {
    static const Key keys[] = {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, ' ', KEY_ENTER};
    hit_key('j', 0);
    for (int presses = roll(20); presses > 0; presses--)
        if (one_in(8))
            hit_some_key();
        else
            hit_key(ONE_OF(keys), one_in(2) ? MOD_CTRL : 0);
}

void escape(void) {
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

static void work_control(const Scene *controls, size_t index) {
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
    } else if (host_has_pointer(app.shell->ui.host) &&
               !one_in(4)) { /* into the list that has opened */
        glide_to(place_in((Rect){box.x, box.y + box.h, box.w, 120}));
        click(BUTTON_LEFT, 1);
    }
}

void work_controls(void) {
    for (int count = 1 + roll(4); count > 0; count--) {
        const Scene *controls = shell_controls(app.shell);
        work_control(controls, some_control(controls));
    }
}

void work_control_like(const char *start) {
    const Scene *controls = shell_controls(app.shell);
    g_autoptr(Indexes) alike = indexes_new();
    for (size_t i = 0; i < scene_count(controls); i++)
        if (g_str_has_prefix(symbol_text(scene_node(controls, i)->id), start) &&
            widget_of(scene_object(controls, i)).vtable)
            g_array_append_val(alike, i);
    if (alike->len > 0)
        work_control(controls, INDEX_AT(alike, roll(alike->len)));
}
