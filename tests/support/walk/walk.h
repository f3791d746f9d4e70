/* A walk through a prototype, as data, so that Play and an exported page can be given the same. */
#pragma once

#include "support/driver.h"

typedef enum {
    WALK_END,
    CLICK,   /* on the object */
    TYPE_IN, /* the text */
    PRESS,   /* the key that the text names, as press_keys() does */
    SEE,     /* the object is shown, and its label is the text */
    MISS,    /* the object is not shown */
} MoveKind;

typedef struct {
    MoveKind kind;
    const char *id;
    const char *text;
    Point off_center; /* of a click */
} Move;

#define SIGN_IN_EXAMPLE "assets/examples/sign-in.dyndraw"

extern const Move sign_in_walk[];

/* Objects for parse_objects(), and walks that use each role of widget, and each verb and test. */
extern const char every_role[], every_step[];
extern const Move every_role_walk[], every_step_walk[];

/* Widgets with options whose steps change the screen, and a walk through them by keyboard. */
extern const char menus[];
extern const Move menus_walk[];

typedef struct {
    const char *objects;
    const Move *moves;
} Walk;

/* Through variables, forms, dialogs and instances. */
enum { WALK_COUNT = 5 };
extern const Walk logic_walks[WALK_COUNT];

/* Where a click goes, in document coordinates. */
Point move_point(const Move *move);

/* Makes the move in `app`, or checks what it says there. */
void make_move_in_app(const Move *move);

bool is_shown_in_app(const char *id);
