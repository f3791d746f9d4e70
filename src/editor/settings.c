#include "editor/settings.h"

#include "base/file.h"
#include "editor/commands/keymap.h"

static const char VIEW[] = "view", KEYS[] = "keys";

static const struct {
    const char *name;
    size_t offset;
} flags[] = {{"grid", offsetof(Settings, grid)},
             {"snap", offsetof(Settings, snap)},
             {"fold-panel", offsetof(Settings, fold_panel)},
             {"all-links", offsetof(Settings, all_links)}};

static GKeyFile *read_file(const char *path, GError **error) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&file);
    g_autoptr(GBytes) bytes = file_read(path, error);
    g_autoptr(GError) cause = NULL;
    if (!bytes || !bytes_check_not_utf16(bytes, path, error))
        return NULL;
    const size_t mark = bytes_start_with(bytes, "\xef\xbb\xbf") ? 3 : 0,
                 size = g_bytes_get_size(bytes);
    if (size == mark ||
        g_key_file_load_from_data(file, (const char *)g_bytes_get_data(bytes, NULL) + mark,
                                  size - mark, G_KEY_FILE_KEEP_COMMENTS, &cause))
        return g_steal_pointer(&file);
    format_fail(error, "%s: %s", path, cause->message);
    return NULL;
}

static bool read_flag(Settings *settings, const char *name, const char *value, GError **error) {
    const bool is_true = g_ascii_strcasecmp(value, "true") == 0;
    if (g_ascii_strcasecmp(name, "dark") == 0) {
        settings->is_theme_chosen = is_true || g_ascii_strcasecmp(value, "false") == 0;
        settings->dark = settings->is_theme_chosen ? is_true : settings->is_desktop_dark;
        return settings->is_theme_chosen || g_ascii_strcasecmp(value, "auto") == 0 ||
               format_fail(error, "it must be true or false, or auto");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        if (g_ascii_strcasecmp(flags[i].name, name) == 0) {
            *(bool *)((char *)settings + flags[i].offset) = is_true;
            return is_true || g_ascii_strcasecmp(value, "false") == 0 ||
                   format_fail(error, "it must be true or false");
        }
    return format_fail(error, "there is no such setting");
}

bool settings_load(Settings *settings, const char *path, GError **error) {
    g_free(settings->path);
    settings->path = g_strdup(path);
    g_autoptr(GKeyFile) file = read_file(path, error);
    g_auto(GStrv) groups = file ? g_key_file_get_groups(file, NULL) : NULL;
    bool is_sound = file != NULL;
    for (char **group = groups; group && *group; group++) {
        g_auto(GStrv) names = g_key_file_get_keys(file, *group, NULL, NULL);
        for (char **name = names; *name; name++) {
            g_autofree char *value = g_strstrip(g_key_file_get_value(file, *group, *name, NULL));
            g_autoptr(GError) cause = NULL;
            if (g_ascii_strcasecmp(*group, KEYS) == 0 ? keymap_bind(*name, value, &cause)
                                                      : read_flag(settings, *name, value, &cause))
                continue;
            format_fail(is_sound ? error : NULL, "%s: %s: %s", path, *name, cause->message);
            is_sound = false;
        }
    }
    return is_sound;
}

/* A flag is read under any heading and in any letter case, so each place that states it changes. */
static void put_flag(GKeyFile *file, const char *flag, bool value) {
    g_key_file_set_boolean(file, VIEW, flag, value);
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++) {
        g_auto(GStrv) names = g_key_file_get_keys(file, *group, NULL, NULL);
        for (char **name = names; *name && g_ascii_strcasecmp(*group, KEYS) != 0; name++)
            if (g_ascii_strcasecmp(*name, flag) == 0)
                g_key_file_set_boolean(file, *group, *name, value);
    }
}

bool settings_save(const Settings *settings, GError **error) {
    if (!settings->path)
        return true;
    g_autoptr(GKeyFile) file = read_file(settings->path, error);
    if (!file)
        return false;
    if (settings->is_theme_chosen || settings->dark != settings->is_desktop_dark)
        put_flag(file, "dark", settings->dark);
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        put_flag(file, flags[i].name, *(const bool *)((const char *)settings + flags[i].offset));
    gsize size = 0;
    char *text = g_key_file_to_data(file, &size, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, size);
    g_autofree char *folder = g_path_get_dirname(settings->path);
    g_mkdir_with_parents(folder, 0700);
    return file_write(settings->path, bytes, error);
}

void settings_follow_desktop(Settings *settings, bool is_dark) {
    settings->is_desktop_dark = is_dark;
    if (!settings->is_theme_chosen)
        settings->dark = is_dark;
}

void settings_finish(Settings *settings) {
    g_free(settings->path);
}
