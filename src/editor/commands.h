/* The one table of commands. Keys, the toolbar, the menu, the shortcut sheet and tests all use it.
 */
#pragma once

#include "editor/editor.h"

typedef struct {
    unsigned modifiers;
    Key key;
} Shortcut;

/* When a command can run, and how. */
enum {
    IN_EDIT = 1, /* not in Play */
    NEEDS_SELECTION = 2,
    IS_EDIT = 4,       /* it runs as one undo step */
    KEEPS_GESTURE = 8, /* a drag or typing goes on through it */
};

typedef struct Command {
    const char *name;
    const char *title;
    const char *section; /* of the shortcut sheet; NULL: not listed there */
    Shortcut keys[2];    /* the first is the one that is shown */
    unsigned flags;
    /* One of the two. */
    void (*run)(Editor *editor);
    void (*run_with)(Editor *editor, const struct Command *command);
    Tool tool;
    Point direction;
    int variant;
    bool (*is_possible)(const Editor *editor); /* NULL: its flags say it all */
} Command;

/* Up to one with no name. */
extern const Command commands[];

/* The name must be in the table. */
const Command *command_named(const char *name);

/* NULL if there is none. */
const Command *command_for_key(Key key, unsigned modifiers);

bool command_is_enabled(const Command *command, const Editor *editor);

/* Does nothing if it is NULL or not enabled. */
void command_run(const Command *command, Editor *editor);

/* A command that picks the tool for a type which has none in the table. */
Command command_to_add(const ObjectType *type);

typedef struct {
    char text[32];
} ShortcutName;

/* Such as "Ctrl+Shift+S"; empty if the command has no key. */
ShortcutName command_shortcut(const Command *command);
