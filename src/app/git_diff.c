#include "app/git_diff.h"

#include "app/terminal.h"
#include "base/file.h"
#include "formats/diff/diff.h"

#include <string.h>

/* A path that is not merged comes alone, and one that was renamed has its new name too. */
enum { PATH, OLD_FILE, OLD_HASH, OLD_MODE, NEW_FILE, NEW_HASH, NEW_MODE, NEW_PATH };

#define LINK_MODE "120000"

static void put_line(GString *out, const char *start, const char *rest) {
    g_autofree char *safe = terminal_safe(rest);
    g_string_append_printf(out, "%s%s\n", start, safe);
}

/* Git gives a symbolic link as a file that holds its target. It has no objects of its own. */
static Revision *open_side(GString *out, const char *name, const char *file, const char *mode) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_canonicalize_filename(file, NULL); /* it may be called "-" */
    g_autoptr(GBytes) bytes = file_read(path, &error);
    if (bytes && strcmp(mode, LINK_MODE) == 0) {
        g_autofree char *target = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
        g_autofree char *line = g_strconcat(": a symbolic link to ", target, NULL);
        put_line(out, name, line);
        g_bytes_unref(bytes);
        bytes = g_bytes_new(NULL, 0);
    }
    Revision *revision = bytes ? revision_from_bytes(bytes, name, &error) : NULL;
    if (!revision)
        put_line(out, "not compared: ", error->message);
    else if (revision->drawing->losses)
        put_line(out, revision->drawing->is_native ? "note: " : "not compared: ",
                 revision->drawing->losses);
    return revision;
}

static void put_changes(GString *out, char **arguments) {
    g_autoptr(Revision) old =
        open_side(out, "old version", arguments[OLD_FILE], arguments[OLD_MODE]);
    g_autoptr(Revision) new =
        open_side(out, "new version", arguments[NEW_FILE], arguments[NEW_MODE]);
    if (!old || !new)
        return;
    g_auto(Diff) diff = diff_between(old, new);
    g_autofree char *text = diff_text(&diff);
    g_string_append(out, text);
}

char *git_diff_text(char **arguments) {
    const guint count = g_strv_length(arguments);
    GString *out = g_string_new(NULL);
    put_line(out, "", arguments[PATH]);
    if (count > NEW_PATH)
        put_line(out, "now called ", arguments[NEW_PATH]);
    if (count > NEW_MODE)
        put_changes(out, arguments);
    else
        put_line(out, "not compared: ", "it is not merged");
    return g_string_free(out, FALSE);
}
