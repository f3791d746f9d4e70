/* Input events, free of any window system. */
#pragma once

#include "paint/geometry.h"

#include <stdint.h>

typedef enum {
    INPUT_MOVE,
    INPUT_PRESS,
    INPUT_RELEASE,
    INPUT_CLICK, /* only to widgets: a press and release inside, or Space or Enter */
    INPUT_WHEEL,
    INPUT_LEAVE, /* the pointer left the window */
    INPUT_KEY,
    INPUT_KEY_UP,
    INPUT_TEXT,
    INPUT_PREEDIT, /* what an input method is composing; empty when it stops */
    INPUT_TICK,    /* only time has passed */
} InputKind;

typedef enum { BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT } PointerButton;

enum { MOD_SHIFT = 1, MOD_CTRL = 2, MOD_ALT = 4 };

/* The character on the key, in lower case, or a KEY_ value. */
typedef uint32_t Key;
enum {
    KEY_BACKSPACE = '\b',
    KEY_TAB = '\t',
    KEY_ENTER = '\r',
    KEY_ESCAPE = 0x1b,
    KEY_DELETE = 0x7f,
    KEY_LEFT = 0x110000,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_MODIFIER, /* Shift, Ctrl or Alt itself */
    KEY_F1,       /* F2 and the rest follow it */
};

typedef struct {
    InputKind kind;
    int64_t time_ms;
    unsigned modifiers;
    Point at; /* the pointer, in the receiver's coordinates */
    PointerButton button;
    int clicks;  /* 2 for the second press of a double click */
    Point wheel; /* in notches; positive is right and down */
    Key key;
    const char *text; /* with a letter's key, to widgets: the word that is being typed */
    int text_caret;   /* in characters, within a pre-edit */
} InputEvent;

#define TIME_NEVER INT64_MAX

typedef enum {
    CURSOR_ARROW,
    CURSOR_HAND,
    CURSOR_TEXT,
    CURSOR_CROSSHAIR,
    CURSOR_MOVE,
    CURSOR_RESIZE_ACROSS, /* these four turn clockwise by 45 degrees each */
    CURSOR_RESIZE_FALLING,
    CURSOR_RESIZE_UPRIGHT,
    CURSOR_RESIZE_RISING,
    CURSOR_COUNT,
} CursorKind;

static inline bool input_is_pointer(const InputEvent *event) {
    return event->kind <= INPUT_LEAVE;
}

static inline bool input_is_key(const InputEvent *event, Key key) {
    return event->kind == INPUT_KEY && event->key == key;
}

static inline bool input_is_left(const InputEvent *event, InputKind kind) {
    return event->kind == kind && event->button == BUTTON_LEFT;
}
