#include "inspect/code/source.h"

#include "inspect/memory.h"

#include <libdeflate.h>
#include <string.h>
#include <sys/stat.h>

enum { LINES_BEFORE = 2, LINES_FROM_START = 14, LINE_LIMIT = 240, FILE_LIMIT = 4 << 20 };

/* The Makefile packs each file as a form feed, its path, a line end and its text. These pages are
 * not read from the disk until they are touched. */
__asm__(".pushsection .rodata.sources, \"a\"\n"
        "packed_sources: .incbin \"sources.gz\"\n"
        "packed_sources_end:\n"
        ".popsection");
extern const char packed_sources[] __attribute__((visibility("hidden")));
extern const char packed_sources_end[] __attribute__((visibility("hidden")));

/* Texts by their paths. */
static GHashTable *unpack(void) {
    guint32 size = 0; /* gzip ends with it */
    memcpy(&size, GSIZE_TO_POINTER((uintptr_t)packed_sources_end - sizeof size), sizeof size);
    size = GUINT32_FROM_LE(size);
    char *all = g_malloc0(size + 1);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    libdeflate_gzip_decompress(inflater, packed_sources,
                               (uintptr_t)packed_sources_end - (uintptr_t)packed_sources, all, size,
                               NULL);
    libdeflate_free_decompressor(inflater);
    GHashTable *texts = g_hash_table_new(g_str_hash, g_str_equal);
    for (char *rest = all + 1; rest;) {
        char *text = strsep(&rest, "\f"), *path = strsep(&text, "\n");
        g_hash_table_insert(texts, path, text);
    }
    return texts;
}

const char *built_in_source(const char *path) {
    static GHashTable *texts;
    if (!texts)
        texts = unpack();
    return g_hash_table_lookup(texts, path);
}

/* The compiler was given the path from wherever it ran. */
static const char *built_in_source_ending(const char *path) {
    const char *tail = g_strrstr(path, "src/");
    return tail ? built_in_source(tail) : NULL;
}

static char *read_unless_changed(const Origin *origin) {
    struct stat status;
    char *text = NULL;
    if (stat(origin->path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0 &&
        status.st_size <= FILE_LIMIT && status.st_mtime <= origin->built_at)
        g_file_get_contents(origin->path, &text, NULL, NULL);
    return text;
}

static char *printable(const char *line, size_t length) {
    g_autofree char *valid = g_utf8_make_valid(line, (gssize)MIN(length, LINE_LIMIT));
    GString *text = g_string_new(g_strchomp(valid));
    g_string_replace(text, "\t", "    ", 0);
    return g_string_free(text, FALSE);
}

static Excerpt excerpt_at(const char *text, int start) {
    Excerpt excerpt = {0};
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    int number = 1;
    for (bool has_ended = false; *text && !has_ended; number++) {
        const size_t length = strcspn(text, "\n");
        /* What ends the definition before is no context. */
        const bool leads_in = excerpt.first_line || (length > 0 && !strchr("} \t", *text)) ||
                              g_str_has_prefix(text, " * ");
        if (number >= start || (number >= start - LINES_BEFORE && leads_in)) {
            g_autofree char *line = printable(text, length);
            g_strv_builder_add(lines, line);
            excerpt.first_line = excerpt.first_line ? excerpt.first_line : number;
            const bool is_whole =
                number == start && (g_str_has_suffix(line, "}") || g_str_has_suffix(line, ");"));
            has_ended = is_whole || (number > start && *line == '}') ||
                        number == start + LINES_FROM_START - 1;
        }
        text += length + (text[length] != 0);
    }
    excerpt.lines = number > start ? g_strv_builder_end(lines) : NULL;
    return excerpt;
}

Excerpt source_of_function(uintptr_t function) {
    const Origin *origin = origin_of(function);
    if (!origin->path)
        return (Excerpt){0};
    const char *built_in = origin->is_in_program ? built_in_source_ending(origin->path) : NULL;
    g_autofree char *read = built_in ? NULL : read_unless_changed(origin);
    return built_in || read ? excerpt_at(built_in ? built_in : read, origin->line) : (Excerpt){0};
}

Excerpt built_in_paragraph(const char *path, const char *start) {
    const char *text = built_in_source(path), *found = text ? strstr(text, start) : NULL;
    if (!found)
        return (Excerpt){0};
    Excerpt excerpt = {.first_line = 1};
    for (const char *end; (end = strchr(text, '\n')) < found; text = end + 1)
        excerpt.first_line++;
    const char *end = strstr(text, "\n\n");
    g_autofree char *paragraph = g_strndup(text, end ? (size_t)(end - text) : strlen(text) - 1);
    excerpt.lines = g_strsplit(paragraph, "\n", -1);
    return excerpt;
}

void excerpt_finish(Excerpt *excerpt) {
    g_clear_pointer(&excerpt->lines, g_strfreev);
}
