/* Finds the scene that Excalidraw puts in the pictures it exports. It is plain JSON, or JSON that
 * wraps zlib data as a string with one character for each byte. */
#include "base/file.h"
#include "base/headroom.h"
#include "formats/excalidraw/read/import.h"
#include "formats/excalidraw/read/reader.h"
#include "formats/image/svg.h"
#include "paint/image/png_parts.h"

#include <libdeflate.h>
#include <string.h>

#define SCENE_TYPE "application/vnd.excalidraw+json"

typedef struct {
    const char *start; /* NULL if there is none */
    size_t size;
} Payload;

static Payload png_payload(GBytes *file) {
    for (PngChunk text = {0}; png_next_chunk(file, "tEXt", &text);)
        if (text.size >= sizeof SCENE_TYPE && memcmp(text.data, SCENE_TYPE, sizeof SCENE_TYPE) == 0)
            return (Payload){text.data + sizeof SCENE_TYPE, text.size - sizeof SCENE_TYPE};
    return (Payload){0};
}

static Payload svg_payload(GBytes *file) {
    const char *opening =
        bytes_find(file, "payload-type:" SCENE_TYPE) ? bytes_find(file, "payload-start") : NULL;
    const char *closing = opening ? bytes_find(file, "payload-end") : NULL;
    const char *start =
        closing > opening ? memchr(opening, '>', (size_t)(closing - opening)) : NULL;
    const char *end = start ? memchr(start, '<', (size_t)(closing - start)) : NULL;
    return end ? (Payload){start, (size_t)(end - start)} : (Payload){0};
}

bool excalidraw_is_embedded(GBytes *image_file) {
    return bytes_are_png(image_file)
               ? png_payload(image_file).start != NULL
               : svg_is_recognized(image_file) && svg_payload(image_file).start;
}

static GBytes *converted(const void *text, size_t size, const char *to, const char *from) {
    gsize written = 0;
    char *result = g_convert(text, (gssize)size, to, from, NULL, &written, NULL);
    return g_bytes_new_take(result, result ? written : 0);
}

static GBytes *inflated(GBytes *packed, const Json *at, GError **error) {
    const size_t limit = (size_t)UNPACKED_MIB_LIMIT << 20;
    gsize size = 0;
    const void *data = g_bytes_get_data(packed, &size);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    enum libdeflate_result result = LIBDEFLATE_INSUFFICIENT_SPACE;
    g_autofree char *text = NULL;
    size_t length = 0;
    for (size_t room = 0; result == LIBDEFLATE_INSUFFICIENT_SPACE && room < limit;) {
        room = MIN(16 * MAX(room, size + 1), limit);
        text = g_realloc(text, room);
        result = libdeflate_zlib_decompress(inflater, data, size, text, room, &length);
    }
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_SUCCESS)
        return g_bytes_new_take(g_steal_pointer(&text), length);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
        json_fail(error, at, "it unpacks to more than %d MiB", UNPACKED_MIB_LIMIT);
    else
        json_fail(error, at, "its compressed data is damaged");
    return NULL;
}

static bool unwrap(void *result, const Json *root, GError **error) {
    GBytes **scene = result;
    const Json *encoded = field_of(root, "encoded", JSON_STRING);
    if (!encoded)
        return true;
    g_autoptr(GBytes) packed = converted(encoded->text, encoded->count, "ISO-8859-1", "UTF-8");
    *scene = field_flag(root, "compressed") ? inflated(packed, root, error) : g_bytes_ref(packed);
    return *scene != NULL;
}

static GBytes *payload_json(GBytes *file) {
    const Payload payload = bytes_are_png(file) ? png_payload(file) : svg_payload(file);
    if (bytes_are_png(file))
        return converted(payload.start, payload.size, "UTF-8", "ISO-8859-1");
    g_autofree char *base64 = g_strndup(payload.start, payload.size);
    gsize size = 0;
    g_autofree guchar *data = g_base64_decode(base64, &size);
    const bool is_utf8 =
        !bytes_find(file, "payload-version:") || bytes_find(file, "payload-version:1 ");
    return is_utf8 ? g_bytes_new(data, size) : converted(data, size, "UTF-8", "ISO-8859-1");
}

GBytes *embedded_scene(GBytes *image_file, const char *name, GError **error) {
    /* Recoding it makes copies, which may be twice as long. */
    if (!has_headroom(4 * g_bytes_get_size(image_file) + ((size_t)UNPACKED_MIB_LIMIT << 20))) {
        format_fail(error, "%s: " NO_HEADROOM, name);
        return NULL;
    }
    g_autoptr(GBytes) json = payload_json(image_file);
    GBytes *scene = NULL;
    const JsonHandler handler = {.on_root = unwrap, .context = &scene};
    if (!json_read_binary(json, name, "encoded", &handler, error))
        return NULL;
    return scene ? scene : g_steal_pointer(&json);
}
