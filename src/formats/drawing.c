#include "formats/drawing.h"

#include "base/file.h"
#include "catalog/builtins.h"
#include "formats/editable/embedding.h"
#include "formats/excalidraw/read/reader.h"
#include "formats/image/file.h"
#include "formats/other_format.h"
#include "render/view.h"

#include <string.h>

const Property drawing_properties[] = {{COLOR(Drawing, background, COLOR_WHITE)}, {0}};

const Property saved_view_properties[] = {
    {NUMBER(SavedView, x, 0, -COORDINATE_LIMIT, COORDINATE_LIMIT)},
    {NUMBER(SavedView, y, 0, -COORDINATE_LIMIT, COORDINATE_LIMIT)},
    {NUMBER(SavedView, zoom, 1, ZOOM_MIN, ZOOM_MAX)},
    {0},
};

Drawing *drawing_new(void) {
    Drawing *drawing = g_new0(Drawing, 1);
    drawing->scene = scene_new(&theme_document);
    drawing->other_assets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    properties_init(drawing_properties, drawing);
    properties_init(saved_view_properties, &drawing->view);
    return drawing;
}

void drawing_free(Drawing *drawing) {
    scene_free(drawing->scene);
    g_hash_table_unref(drawing->other_assets);
    g_free(drawing->losses);
    g_free(drawing);
}

static void copy_asset(void *key, void *uri, void *assets) {
    g_hash_table_insert(assets, g_strdup(key), g_strdup(uri));
}

void drawing_copy_other_assets(Drawing *to, const Drawing *from) {
    g_hash_table_foreach(from->other_assets, copy_asset, to->other_assets);
}

Drawing *drawing_copy(const Drawing *drawing) {
    Drawing *copy = drawing_new();
    const Drawing empty = *copy;
    *copy = *drawing;
    copy->scene = empty.scene;
    copy->other_assets = empty.other_assets;
    copy->losses = g_strdup(drawing->losses);
    drawing_copy_other_assets(copy, drawing);

    g_autoptr(GArray) entries = entries_new();
    for (size_t i = 0; i < scene_count(drawing->scene); i++) {
        const Entry entry = scene_clone_entry(drawing->scene, i);
        g_array_append_val(entries, entry);
    }
    g_autoptr(Indexes) places = indexes_new();
    indexes_add_range(places, 0, entries->len);
    scene_insert(copy->scene, places, entries);
    return copy;
}

Entry image_entry_new(Image *image, Point center) {
    const Rect box = rect_around(center, image_size(image));
    const Entry entry = {node_new(id_new(), (Rect){round(box.x), round(box.y), box.w, box.h}),
                         object_new(&image_type)};
    object_set(entry.object.ref, "asset", (Value){.image = image});
    return entry;
}

Drawing *drawing_of_image(GBytes *bytes, const char *name, GError **error) {
    Losses losses = {0};
    g_autoptr(Image) image = image_import(bytes, &losses, error);
    if (!image) {
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    Drawing *drawing = drawing_new();
    drawing->losses = losses_text(&losses);
    Entry entry = image_entry_new(image, rect_center(rect_of_size(image_size(image))));
    entry.node.id = symbol_intern("image"); /* so that exporting it twice gives the same bytes */
    scene_insert_one(drawing->scene, 0, entry);
    return drawing;
}

/* A damaged drawing is left to the parser, which can say where the fault is. */
static bool may_be_drawing(GBytes *bytes) {
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    const size_t at = bytes_text_start(bytes);
    return at == size || text[at] == '{' || text[at] == '[' || bytes_start_with(bytes, "<<") ||
           (bytes_find(bytes, "\"dyndraw\"") && text[at] != '<' && !memchr(text, 0, size)) ||
           !bytes_check_not_utf16(bytes, "", NULL);
}

static bool is_from_drawio(GBytes *bytes, const char *name) {
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    if (image_is_recognized(bytes))
        return file_has_ending(name, ".drawio.svg") || file_has_ending(name, ".drawio.png");
    const gssize head = (gssize)MIN(size, 512);
    return size > 0 && !memchr(text, '{', (size_t)MIN(head, 8)) &&
           (g_strstr_len(text, head, "<mxfile") || g_strstr_len(text, head, "<mxGraphModel"));
}

bool picture_holds_drawing(GBytes *bytes) {
    g_autoptr(GBytes) ours = embedded_drawing(bytes);
    return ours || excalidraw_is_embedded(bytes);
}

static Drawing *drawing_in_picture(GBytes *file, const char *name, GError **error) {
    g_autofree char *inner = g_strconcat(name, ": the drawing in it", NULL);
    Drawing *drawing = drawing_parse_file(file, inner, error);
    if (drawing) /* saving there would lose whatever is later hidden */
        drawing->is_native = false;
    return drawing;
}

Drawing *drawing_from_bytes(GBytes *bytes, const char *name, GError **error) {
    g_autoptr(GBytes) embedded = embedded_drawing(bytes);
    if (embedded)
        return drawing_in_picture(embedded, name, error);
    if (is_from_drawio(bytes, name)) {
        format_fail(error,
                    "%s: draw.io files are not supported; for a picture of it, export a PNG or an "
                    "SVG from draw.io, with no \".drawio\" in its name",
                    name);
        return NULL;
    }
    GError *import_error = NULL;
    Drawing *imported = excalidraw_read(bytes, name, &import_error);
    if (import_error)
        g_propagate_error(error, import_error);
    if (imported || import_error)
        return imported;
    if (image_is_recognized(bytes))
        return drawing_of_image(bytes, name, error);
    if (g_bytes_get_size(bytes) == 0)
        format_fail(error, "the file is empty");
    else if (may_be_drawing(bytes))
        return drawing_parse_file(bytes, name, error);
    else
        fail_as_other_format(bytes, error);
    g_prefix_error(error, "%s: ", name);
    return NULL;
}

Drawing *drawing_open(const char *path, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    g_autofree char *name = file_display_name(path);
    return bytes ? drawing_from_bytes(bytes, name, error) : NULL;
}
