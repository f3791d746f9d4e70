#include "editor/commands/keymap.h"

#include "base/file.h"

#include <string.h>

typedef struct {
    Shortcut shortcut;
    const Command *command;
} Binding;

typedef struct {
    const char *name;
    unsigned value;
} Name;

static const Name modifier_names[] = {
    {"Ctrl+", MOD_CTRL}, {"Alt+", MOD_ALT}, {"Shift+", MOD_SHIFT}};

static const Name key_names[] = {
    {"Backspace", KEY_BACKSPACE},
    {"Enter", KEY_ENTER},
    {"Esc", KEY_ESCAPE},
    {"Delete", KEY_DELETE},
    {"Left", KEY_LEFT},
    {"Right", KEY_RIGHT},
    {"Up", KEY_UP},
    {"Down", KEY_DOWN},
    {"Home", KEY_HOME},
    {"End", KEY_END},
    {"PageUp", KEY_PAGE_UP},
    {"PageDown", KEY_PAGE_DOWN},
};

static GArray *bindings;

static GArray *all_bindings(void) {
    if (bindings)
        return bindings;
    bindings = g_array_new(FALSE, FALSE, sizeof(Binding));
    for (const Command *command = commands; command->name; command++)
        for (size_t i = 0; i < G_N_ELEMENTS(command->keys) && command->keys[i].key; i++)
            g_array_append_vals(bindings, &(Binding){command->keys[i], command}, 1);
    return bindings;
}

void keymap_reset(void) {
    g_clear_pointer(&bindings, g_array_unref);
}

static const Binding *binding_at(guint i) {
    return &g_array_index(all_bindings(), Binding, i);
}

static bool shortcuts_equal(Shortcut a, Shortcut b) {
    return a.key == b.key && a.modifiers == b.modifiers;
}

const Command *command_for_key(Key key, unsigned modifiers) {
    for (guint i = 0; i < all_bindings()->len; i++)
        if (shortcuts_equal(binding_at(i)->shortcut, (Shortcut){modifiers, key}))
            return binding_at(i)->command;
    return NULL;
}

static ShortcutName shortcut_name(Shortcut shortcut) {
    ShortcutName name = {""};
    char key[16] = {0};
    if (shortcut.key >= KEY_F1)
        g_snprintf(key, sizeof key, "F%u", shortcut.key - KEY_F1 + 1);
    else if (shortcut.key < KEY_LEFT)
        g_unichar_to_utf8(g_unichar_toupper(shortcut.key), key);
    for (size_t i = 0; i < G_N_ELEMENTS(key_names); i++)
        if (key_names[i].value == shortcut.key)
            g_strlcpy(key, key_names[i].name, sizeof key);
    for (size_t i = 0; i < G_N_ELEMENTS(modifier_names); i++)
        if (shortcut.modifiers & modifier_names[i].value)
            g_strlcat(name.text, modifier_names[i].name, sizeof name.text);
    g_strlcat(name.text, key, sizeof name.text);
    return name;
}

ShortcutName command_shortcut(const Command *command) {
    for (guint i = 0; i < all_bindings()->len; i++)
        if (binding_at(i)->command == command)
            return shortcut_name(binding_at(i)->shortcut);
    return (ShortcutName){""};
}

/* 0 if it names none. */
static Key key_named(const char *name) {
    guint64 function = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(key_names); i++)
        if (g_ascii_strcasecmp(key_names[i].name, name) == 0)
            return key_names[i].value;
    if (g_ascii_toupper(*name) == 'F' &&
        g_ascii_string_to_unsigned(name + 1, 10, 1, 12, &function, NULL))
        return KEY_F1 + (Key)function - 1;
    return g_utf8_validate(name, -1, NULL) && g_utf8_strlen(name, -1) == 1
               ? g_unichar_tolower(g_utf8_get_char(name))
               : 0;
}

static Shortcut shortcut_named(const char *name) {
    unsigned modifiers = 0;
    for (const char *before = NULL; name != before;) {
        before = name;
        for (size_t i = 0; i < G_N_ELEMENTS(modifier_names); i++) {
            const size_t length = strlen(modifier_names[i].name);
            if (g_ascii_strncasecmp(name, modifier_names[i].name, length) == 0) {
                modifiers |= modifier_names[i].value;
                name += length;
            }
        }
    }
    return (Shortcut){modifiers, key_named(name)};
}

static void unbind(const Command *command, Shortcut shortcut) {
    for (guint i = all_bindings()->len; i-- > 0;)
        if (binding_at(i)->command == command || shortcuts_equal(binding_at(i)->shortcut, shortcut))
            g_array_remove_index(bindings, i);
}

bool keymap_bind(const char *command_name, const char *shortcuts, GError **error) {
    const Command *command = command_find(command_name);
    if (!command)
        return format_fail(error, "there is no such command");
    g_auto(GStrv) names = g_strsplit_set(shortcuts, " \t", -1);
    for (char **name = names; *name; name++)
        if (**name && !shortcut_named(*name).key)
            return format_fail(error, "\"%.40s\" is no key; write one as Ctrl+Shift+K", *name);
    unbind(command, (Shortcut){0});
    for (char **name = names; *name; name++)
        if (**name) {
            unbind(NULL, shortcut_named(*name));
            g_array_append_vals(bindings, &(Binding){shortcut_named(*name), command}, 1);
        }
    return true;
}
