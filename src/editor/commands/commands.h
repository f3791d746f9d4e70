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
    NEEDS_UNLOCKED = 4,
    IS_EDIT = 8,         /* it runs as one undo step */
    KEEPS_GESTURE = 16,  /* a drag or typing goes on through it */
    MAY_BE_LONG = 32,    /* in a large drawing it is a blocking task, as every edit is */
    USES_CLIPBOARD = 64, /* an edit that cannot be a blocking task */
};

typedef struct Command {
    const char *name;
    const char *title;
    const char *section; /* NULL: neither the shortcut sheet nor the palette lists it */
    Shortcut keys[2];    /* unless the user binds others; the first is the one that is shown */
    unsigned flags;
    /* A command has either `run` or `run_with`. */
    void (*run)(Editor *editor);
    void (*run_with)(Editor *editor, const struct Command *command);
    Tool tool;
    Point direction;
    int variant;
    bool (*is_possible)(const Editor *editor); /* NULL: its flags say it all */
    bool (*is_on)(const Editor *editor, const struct Command *command); /* NULL: it is no switch */
    const char *title_when_on; /* NULL: menus show a tick */
} Command;

/* Every command, up to one with no name. */
extern const Command commands[];

/* The command with that name, which must be in the table. */
const Command *command_named(const char *name);

/* The command with that name; NULL if there is none. */
const Command *command_find(const char *name);

bool command_is_enabled(const Command *command, const Editor *editor);
bool command_is_on(const Command *command, const Editor *editor);

/* Runs the command, unless it is NULL or not enabled. */
void command_run(const Command *command, Editor *editor);

/* A command that picks the tool for a type which has none in the table. */
Command command_to_add(const ObjectType *type);

/* Like command_to_add, but the object starts out as the preset, unless that is NULL. */
Command command_to_add_preset(const ObjectType *type, const Preset *preset);

bool type_has_command(const ObjectType *type);
