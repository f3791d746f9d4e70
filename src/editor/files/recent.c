#include "editor/files/recent.h"

#include <string.h>

enum { MAX_RECENT = 12 };

/* One URI a line, since a path may hold any byte. */
static char *list_path(const char *state_folder) {
    return g_build_filename(state_folder, "recent", NULL);
}

static GStrv read_uris(const char *state_folder) {
    g_autofree char *path = state_folder ? list_path(state_folder) : NULL;
    g_autofree char *text = NULL;
    return g_strsplit(path && g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
}

GStrv recent_files(const char *state_folder) {
    g_auto(GStrv) uris = read_uris(state_folder);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (size_t i = 0; uris[i] && i < MAX_RECENT; i++) {
        g_autofree char *path = g_filename_from_uri(uris[i], NULL, NULL);
        if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

void recent_add(const char *state_folder, const char *path) {
    g_auto(GStrv) uris = read_uris(state_folder);
    g_autofree char *newest = g_filename_to_uri(path, NULL, NULL);
    if (!state_folder || !newest || g_strcmp0(uris[0], newest) == 0 ||
        !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return;
    g_autoptr(GString) text = g_string_new(newest);
    for (size_t i = 0, count = 1; uris[i] && count < MAX_RECENT; i++)
        if (*uris[i] && strcmp(uris[i], newest) != 0) {
            g_string_append_printf(text, "\n%s", uris[i]);
            count++;
        }
    g_string_append_c(text, '\n');
    /* The list is a convenience, and not worth a message if it cannot be written. */
    g_autofree char *list = list_path(state_folder);
    g_mkdir_with_parents(state_folder, 0700);
    g_file_set_contents_full(list, text->str, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}
