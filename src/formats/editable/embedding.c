#include "formats/editable/embedding.h"

#include "base/bytes.h"
#include "formats/image/svg.h"
#include "paint/image/png_parts.h"

#include <string.h>

/* The last capital tells an editor that changes the pixels to drop the chunk, so that what is then
 * painted over does not live on in it. */
#define PNG_CHUNK "dyND"

/* libpng refuses a chunk of over 8 MB. */
enum { LONGEST_CHUNK = 1 << 20, END_CHUNK_SIZE = 12 };

#define SVG_OPENING "<metadata id=\"dyndraw\">"
#define SVG_CLOSING "</metadata>\n</svg>\n"

static GBytes *embed_in_png(GBytes *picture, GBytes *file) {
    GByteArray *png = g_bytes_unref_to_array(g_bytes_ref(picture));
    g_byte_array_set_size(png, png->len - END_CHUNK_SIZE);
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(file, &size);
    for (size_t at = 0; at < size; at += LONGEST_CHUNK)
        png_append_chunk(png, PNG_CHUNK, data + at, MIN(size - at, (size_t)LONGEST_CHUNK));
    return png_end(png);
}

/* With JSON's own escapes for what XML forbids, the text is both, and a diff of it can be read. */
static GBytes *embed_in_svg(GBytes *picture, GBytes *file) {
    GString *svg = g_string_new_len(g_bytes_get_data(picture, NULL),
                                    (gssize)(g_bytes_get_size(picture) - strlen("</svg>\n")));
    g_string_append(svg, SVG_OPENING);
    gsize size = 0;
    const char *json = g_bytes_get_data(file, &size);
    for (const char *at = json; at < json + size; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (character == '<' || character == '>' || character == '&' || (character | 1) == 0xffff)
            g_string_append_printf(svg, "\\u%04x", character);
        else
            g_string_append_len(svg, at, g_utf8_next_char(at) - at);
    }
    return g_string_free_to_bytes(g_string_append(svg, SVG_CLOSING));
}

GBytes *embed_drawing(GBytes *picture, GBytes *drawing_file) {
    return (bytes_are_png(picture) ? embed_in_png : embed_in_svg)(picture, drawing_file);
}

static GBytes *embedded_in_png(GBytes *png) {
    g_autoptr(GByteArray) file = g_byte_array_new();
    for (PngChunk chunk = {0}; png_next_chunk(png, PNG_CHUNK, &chunk);)
        g_byte_array_append(file, (const guint8 *)chunk.data, (guint)chunk.size);
    return file->len > 0 ? g_byte_array_free_to_bytes(g_steal_pointer(&file)) : NULL;
}

static GBytes *embedded_in_svg(GBytes *svg) {
    const char *opening = svg_is_recognized(svg) ? bytes_find(svg, SVG_OPENING) : NULL;
    if (!opening)
        return NULL;
    gsize size = 0;
    const char *all = g_bytes_get_data(svg, &size), *start = opening + strlen(SVG_OPENING);
    const char *end = memchr(start, '<', (size_t)(all + size - start));
    return g_bytes_new_from_bytes(svg, (size_t)(start - all),
                                  (size_t)((end ? end : all + size) - start));
}

GBytes *embedded_drawing(GBytes *picture) {
    return bytes_are_png(picture) ? embedded_in_png(picture) : embedded_in_svg(picture);
}

bool pictures_embed_alike(GBytes *first, GBytes *second) {
    g_autoptr(GBytes) a = embedded_drawing(first), b = embedded_drawing(second);
    return a && b ? g_bytes_equal(a, b) : a == b;
}
