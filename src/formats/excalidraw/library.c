#include "formats/excalidraw/library.h"

#include "base/file.h"
#include "base/headroom.h"
#include "formats/excalidraw/read/reader.h"
#include "object/label.h"
#include "scene/paint.h"
#include "scene/query.h"

#include <string.h>

enum { LONGEST_TITLE = 60, MOST_WORDS = 2000 }; /* in characters, and roughly in bytes */

typedef struct {
    const char *title; /* of the library */
    GPtrArray *items;
} Reader;

void library_item_free(void *self) {
    LibraryItem *item = self;
    g_free(item->title);
    g_free(item->words);
    drawing_free(item->drawing);
    g_clear_pointer(&item->picture, picture_unref);
    g_free(item);
}

/* What is written in it, as a line. */
static char *words_in(const Scene *scene) {
    GString *words = g_string_new(NULL);
    for (size_t i = 0; i < scene_count(scene) && words->len < MOST_WORDS; i++) {
        const DynLabel label = label_of(scene_object(scene, i));
        const DrawContext context = scene_context(scene, i);
        const char *text = label.vtable ? label_layout(label, &context).text : "";
        if (*text)
            g_string_append_printf(words, "%s ", text);
    }
    return g_strstrip(g_strdelimit(g_string_free(words, FALSE), "\t\n", ' '));
}

/* One with no name goes by its words, or else by its place in the library. */
static void add_item(const Reader *reader, Drawing *drawing, const Json *name) {
    g_autofree char *words = words_in(drawing->scene);
    g_autofree char *place = g_strdup_printf("%s %u", reader->title, reader->items->len + 1);
    const bool is_named = name && name->kind == JSON_STRING && *name->text;
    const char *title = is_named ? name->text : *words ? words : place;
    LibraryItem *item = g_new0(LibraryItem, 1);
    item->title = g_utf8_substring(title, 0, MIN(g_utf8_strlen(title, -1), LONGEST_TITLE));
    item->words = g_strjoin(" ", item->title, reader->title, words, NULL);
    item->drawing = drawing;
    g_ptr_array_add(reader->items, item);
}

/* In version 1 it is just its elements. */
static bool read_item(const Reader *reader, const Json *item, const Json *files, GError **error) {
    const bool is_object = item->kind == JSON_OBJECT;
    const Json *elements = is_object ? json_member(item, "elements") : item;
    if (!elements || elements->kind != JSON_ARRAY)
        return json_fail(error, item, "an item has no list of elements");
    if (!has_headroom(0))
        return json_fail(error, item, NO_HEADROOM);
    g_autoptr(Drawing) drawing = excalidraw_drawing(elements, files, error);
    if (!drawing)
        return false;
    if (scene_count(drawing->scene) > 0)
        add_item(reader, g_steal_pointer(&drawing), is_object ? json_member(item, "name") : NULL);
    return true;
}

static bool on_root(void *context, const Json *root, GError **error) {
    const Reader *reader = context;
    if (!json_expect(root, JSON_OBJECT, error))
        return false;
    const Json *newer = json_member(root, "libraryItems");
    const Json *items = newer ? newer : json_member(root, "library");
    if (!items || items->kind != JSON_ARRAY)
        return json_fail(error, root, "this is not an Excalidraw library");
    JSON_EACH (item, items)
        if (!read_item(reader, item, json_member(root, "files"), error))
            return false;
    return reader->items->len > 0 || json_fail(error, items, "the library is empty");
}

/* Makes "lib--software-architecture.excalidrawlib" into "Software architecture". */
static char *title_of_file(const char *name) {
    const size_t ending = file_has_ending(name, LIBRARY_ENDING) ? strlen(LIBRARY_ENDING) : 0;
    g_autofree char *stem = g_strndup(name, strlen(name) - ending);
    const char *dashes = g_strrstr(stem, "--");
    return g_strdelimit(title_from_name(dashes && dashes[2] ? dashes + 2 : stem), "-", ' ');
}

GPtrArray *library_parse(GBytes *bytes, const char *name, GError **error) {
    g_autofree char *title = title_of_file(name);
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(library_item_free);
    const JsonHandler handler = {.on_root = on_root, .context = &(Reader){title, items}};
    return json_read(bytes, name, &handler, error) ? g_steal_pointer(&items) : NULL;
}

const Picture *library_item_picture(LibraryItem *item) {
    if (!item->picture) {
        Scene *scene = item->drawing->scene;
        BoxPainter recorder = recorder_new();
        scene_paint(scene, rect_grown(scene_content_bounds(scene), 1), recorder.ref);
        item->picture = recorder_finish(&recorder);
    }
    return item->picture;
}
