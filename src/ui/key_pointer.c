#include "ui/key_pointer.h"

#include "editor/commands/keymap.h"
#include "editor/images/markup.h"
#include "editor/selection.h"
#include "editor/viewing.h"
#include "ui/kit/focus.h"
#include "ui/shell_state.h"

/* It stays further from the window's edge than a drag must be to scroll by itself. */
static const double STEP = 10, FINE_STEP = 1, LONG_STEP = 100, MARGIN = 16;

static void send(Shell *shell, InputKind kind, unsigned modifiers) {
    const KeyPointer *pointer = &shell->key_pointer;
    shell_dispatch(shell, &(InputEvent){kind, shell->now, modifiers, pointer->at,
                                        .clicks = MAX(pointer->clicks, 1)});
}

static void set_down(Shell *shell, bool is_down, unsigned modifiers) {
    if (shell->key_pointer.is_down == is_down)
        return;
    shell->key_pointer.is_down = is_down;
    send(shell, is_down ? INPUT_PRESS : INPUT_RELEASE, modifiers);
}

static Point starting_place(const Editor *editor) {
    const Point on_selection = transform_point(view_to_screen(&editor->viewport.view),
                                               rect_center(selection_bounds(editor)));
    const Point at =
        editor->selection->len > 0 && rect_contains(editor->viewport.uncovered, on_selection)
            ? on_selection
            : rect_center(editor->viewport.room);
    return (Point){round(at.x), round(at.y)};
}

void key_pointer_follow_editor(Shell *shell) {
    const bool is_on = shell->editor->input.points_by_keys;
    if (is_on == shell->key_pointer.is_on)
        return;
    set_down(shell, false, 0);
    shell->key_pointer = (KeyPointer){is_on, .at = starting_place(shell->editor)};
    if (is_on)
        host_focus(shell->ui.host, 0);
    send(shell, is_on ? INPUT_MOVE : INPUT_LEAVE, 0);
}

static void turn_off(Shell *shell) {
    command_run(command_named("key-pointer"), shell->editor);
    key_pointer_follow_editor(shell);
}

/* At the window's edge, the canvas moves instead. */
static void move(Shell *shell, const InputEvent *event) {
    KeyPointer *pointer = &shell->key_pointer;
    const double step = event->modifiers & MOD_SHIFT  ? FINE_STEP
                        : event->modifiers & MOD_CTRL ? LONG_STEP
                                                      : STEP;
    const Point wanted = point_add(pointer->at, point_scale(arrow_direction(event), step));
    const Point back = rect_way_into((Rect){wanted.x, wanted.y, 0, 0},
                                     rect_grown(rect_of_size(shell->screen.size), -MARGIN));
    if (back.x != 0 || back.y != 0)
        editor_pan(shell->editor, back);
    pointer->at = point_add(wanted, back);
    pointer->has_moved = true;
    send(shell, INPUT_MOVE, 0);
}

/* A tap presses or lets go. Held while the arrows move, it is the button itself. */
static void handle_space(Shell *shell, const InputEvent *event) {
    KeyPointer *pointer = &shell->key_pointer;
    const bool is_held = event->kind == INPUT_KEY;
    if (is_held == pointer->space_is_held)
        return;
    pointer->space_is_held = is_held;
    if (is_held || pointer->has_moved)
        set_down(shell, is_held && !pointer->is_down, event->modifiers);
    pointer->has_moved = false;
}

/* A field, a list or a dialog keeps its own. */
static bool has_keys(const Shell *shell) {
    const KeyPointer *pointer = &shell->key_pointer;
    return pointer->is_on &&
           (pointer->is_down ||
            !(shell_is_covered(shell) || shell_edited(shell) || ui_focused(&shell->ui) ||
              shell->editor->inspector.has_keys || host_has_pointer(shell->ui.host) ||
              host_has_pointer(shell->editor->host)));
}

/* One thing at a time: a drag, a crop, and last the pointer itself. */
static void handle_escape(Shell *shell, const InputEvent *event) {
    if (!shell->key_pointer.is_down && !editor_is_cropping(shell->editor)) {
        turn_off(shell);
        return;
    }
    shell_dispatch(shell, event);
    set_down(shell, false, 0);
}

/* A command would take a drag back. But no button is being held, so this one looks finished. */
static void finish_drag_before(Shell *shell, const InputEvent *event) {
    const Command *command = command_for_key(event->key, event->modifiers);
    if (command && !(command->flags & KEEPS_GESTURE))
        set_down(shell, false, 0);
}

static bool is_typing_in_play(const Shell *shell) {
    return shell->key_pointer.is_on && shell->editor->play && !shell_is_covered(shell) &&
           host_interaction(shell->editor->host)->edited;
}

static bool handle_key(Shell *shell, const InputEvent *event) {
    KeyPointer *pointer = &shell->key_pointer;
    pointer->clicks = input_is_key(event, KEY_ENTER) ? pointer->clicks + 1 : 0;
    if (is_arrow_key(event) && !(event->modifiers & MOD_ALT)) {
        move(shell, event);
    } else if (event->key == ' ') {
        handle_space(shell, event);
    } else if (event->key == KEY_ENTER) {
        set_down(shell, true, event->modifiers);
        set_down(shell, false, event->modifiers);
    } else if (event->key == KEY_ESCAPE) {
        handle_escape(shell, event);
    } else {
        finish_drag_before(shell, event);
        /* A modifier sets the step here, and must not constrain the drag. */
        return event->key == KEY_MODIFIER && pointer->is_down;
    }
    return true;
}

bool key_pointer_handle(Shell *shell, const InputEvent *event) {
    KeyPointer *pointer = &shell->key_pointer;
    if (!pointer->is_on)
        return false;
    if (input_is_key(event, KEY_ESCAPE) && !pointer->is_down && is_typing_in_play(shell)) {
        host_focus(shell->editor->host, 0);
        return true;
    }
    if (event->kind == INPUT_MOVE || event->kind == INPUT_PRESS)
        turn_off(shell);
    else if (event->kind == INPUT_KEY_UP && event->key == ' ')
        handle_space(shell, event);
    else if (event->kind == INPUT_KEY && has_keys(shell))
        return handle_key(shell, event);
    return event->kind == INPUT_LEAVE ||
           (event->kind == INPUT_KEY_UP && event->key == KEY_MODIFIER);
}

const char *key_pointer_hint(const Shell *shell) {
    if (!has_keys(shell))
        return is_typing_in_play(shell) ? "Esc gives the keys back to the pointer" : NULL;
    if (shell->key_pointer.is_down)
        return "Space lets go · Arrows drag · Esc cancels · Shift moves by 1, Ctrl by 100";
    return editor_is_cropping(shell->editor)
               ? "Arrows point · Space starts a drag · Esc ends cropping"
               : "Arrows point · Space starts a drag · Enter clicks · Esc ends · Shift moves by 1, "
                 "Ctrl by 100";
}

/* With a white edge, to show on any ground. */
void key_pointer_paint(const Shell *shell, DynPainter painter) {
    static const double GAP = 5, ARM = 9, WIDTH = 4, DOT = 7;
    static const Point ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const KeyPointer *pointer = &shell->key_pointer;
    if (!has_keys(shell))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        const Rect arm = rect_between(point_add(pointer->at, point_scale(ways[i], GAP)),
                                      point_add(pointer->at, point_scale(ways[i], GAP + ARM)));
        paint_plate(painter, rect_grown(arm, WIDTH / 2), 1, theme_document.accent, COLOR_WHITE);
    }
    if (pointer->is_down)
        paint_plate(painter, rect_around(pointer->at, (Size){DOT, DOT}), DOT, theme_document.accent,
                    COLOR_WHITE);
}
