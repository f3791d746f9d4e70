/* Obsidian keeps a scene in a Markdown note, in a fenced block under the heading "Drawing". */
#include "base/file.h"
#include "base/headroom.h"
#include "formats/excalidraw/read/import.h"
#include "formats/excalidraw/read/lz_string.h"

#include <string.h>

bool note_is_recognized(GBytes *file) {
    const size_t mark = bytes_utf8_mark_size(file);
    g_autoptr(GBytes) text = g_bytes_new_from_bytes(file, mark, g_bytes_get_size(file) - mark);
    return bytes_start_with(text, "---") && bytes_find(text, "\nexcalidraw-plugin:");
}

/* What follows the line that `at` is in. */
static const char *next_line(const char *at) {
    at += strcspn(at, "\n");
    return at + (*at == '\n');
}

static bool is_heading(const char *line, const char *title) {
    const size_t level = strspn(line, "#");
    if (level == 0 || line[level] != ' ' || !g_str_has_prefix(line + level + 1, title))
        return false;
    const char *rest = line + level + 1 + strlen(title);
    return strchr("\r\n", rest[strspn(rest, " \t")]);
}

/* Those between the properties and the plug-in's own sections, but for its standing warning. */
static unsigned count_own_lines(const char *note) {
    const char *properties_end = strstr(note, "\n---");
    unsigned count = 0;
    for (const char *line = properties_end ? next_line(properties_end + 1) : "";
         *line && !is_heading(line, "Excalidraw Data") && !is_heading(line, "Text Elements") &&
         !is_heading(line, "Drawing");
         line = next_line(line))
        count += !strchr("\r\n", line[strspn(line, " \t%#")]) && !g_str_has_prefix(line, "==⚠");
    return count;
}

/* The last, since the note or a text of the drawing may have the same heading. */
static const char *find_fence(const char *note) {
    const char *fence = NULL;
    for (const char *line = note; *line; line = next_line(line)) {
        const char *after = is_heading(line, "Drawing") ? next_line(line) : "";
        after += strspn(after, " \t\r\n");
        fence = g_str_has_prefix(after, "```") ? after : fence;
    }
    return fence;
}

GBytes *note_scene(GBytes *file, const char *name, Losses *losses, GError **error) {
    const size_t most = (size_t)UNPACKED_MIB_LIMIT << 20;
    g_autofree char *note = g_strndup(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    const char *fence = find_fence(note);
    const char *start = fence ? next_line(fence) : NULL;
    const char *end = fence ? strstr(start - 1, "\n```") : NULL;
    if (!end) {
        format_fail(error, "%s is missing, or is cut short", name);
        return NULL;
    }
    losses->of[LOST_NOTE] += count_own_lines(note);
    const size_t size = (size_t)(end + 1 - start);
    if (!g_str_has_prefix(fence, "```compressed-json"))
        return g_bytes_new(start, size);
    if (!has_headroom(3 * most)) {
        format_fail(error, "%s: " NO_HEADROOM, name);
        return NULL;
    }
    GBytes *scene = lz_string_unpack(start, size, most / sizeof(gunichar2));
    if (!scene)
        format_fail(error, "%s is damaged, or unpacks to more than %d MiB", name,
                    UNPACKED_MIB_LIMIT);
    return scene;
}
