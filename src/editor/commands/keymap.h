/* Which keys run which commands: those in the table, but for what the user has bound instead. */
#pragma once

#include "editor/commands/commands.h"

/* The command that the key runs; NULL if there is none. */
const Command *command_for_key(Key key, unsigned modifiers);

typedef struct {
    char text[32];
} ShortcutName;

/* The command's key, such as "Ctrl+Shift+S"; empty if the command has no key. */
ShortcutName command_shortcut(const Command *command);

/* Gives the command those keys in place of its own, and takes them from any other command.
 * `shortcuts` are separated by spaces, and may be none. */
bool keymap_bind(const char *command_name, const char *shortcuts, GError **error);

/* Restores the command table's own keys. */
void keymap_reset(void);
