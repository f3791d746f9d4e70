#include "formats/excalidraw/read/reader.h"

#include "base/file.h"
#include "formats/excalidraw/read/import.h"
#include "formats/excalidraw/read/intake.h"
#include "formats/image/file.h"

typedef struct {
    Intake *intake;
    GError *element_error; /* held back, since the file may turn out to be something else */
    Drawing *drawing;
} Reader;

Drawing *excalidraw_drawing(const Json *elements, const Json *files, GError **error) {
    g_autoptr(Intake) intake = intake_new();
    JSON_EACH (element, elements)
        if (!intake_add(intake, element, error))
            return NULL;
    return intake_finish(intake, files, false, error);
}

static bool on_element(void *self, const Json *element, GError **error) {
    Reader *reader = self;
    (void)error;
    if (!reader->element_error)
        intake_add(reader->intake, element, &reader->element_error);
    return true;
}

static bool on_root(void *self, const Json *root, GError **error) {
    Reader *reader = self;
    const Json *elements = json_member(root, "elements");
    const bool is_copied = field_is(root, "type", "excalidraw/clipboard");
    if (json_member(root, "format"))
        return true;
    if (field_is(root, "type", "excalidrawlib"))
        return json_fail(
            error, root,
            "this is a library, not a drawing; open it in the window to add it to the palette");
    if (*field_text(root, "type") ? !field_is(root, "type", "excalidraw") && !is_copied
                                  : !field_of(root, "appState", JSON_OBJECT))
        return true;
    if (elements && !json_expect(elements, JSON_ARRAY, error))
        return false;
    if (reader->element_error) {
        g_propagate_error(error, g_steal_pointer(&reader->element_error));
        return false;
    }
    reader->drawing =
        intake_finish(reader->intake, field_of(root, "files", JSON_OBJECT), !is_copied, error);
    if (reader->drawing)
        reader->drawing->background =
            field_color(&(Import){0}, field_of(root, "appState", JSON_OBJECT),
                        "viewBackgroundColor", COLOR_WHITE);
    return reader->drawing != NULL;
}

/* Spares a native drawing from being parsed twice. */
static bool may_be_scene(GBytes *bytes) {
    return !bytes_start_with(bytes, "{\"format\":\"dyndraw\"") &&
           (bytes_find(bytes, "\"elements\"") || bytes_find(bytes, "\"excalidraw"));
}

Drawing *excalidraw_read(GBytes *bytes, const char *name, GError **error) {
    const bool is_picture = excalidraw_is_embedded(bytes), is_note = note_is_recognized(bytes);
    const bool is_inner = is_picture || is_note;
    if (!is_inner && (image_is_recognized(bytes) || !may_be_scene(bytes)))
        return NULL;
    g_autofree char *inner = g_strconcat(name, is_inner ? ": its Excalidraw scene" : "", NULL);
    g_autoptr(Intake) intake = intake_new();
    g_autoptr(GBytes) scene = is_picture ? embedded_scene(bytes, inner, error)
                              : is_note  ? note_scene(bytes, inner, intake_losses(intake), error)
                                         : g_bytes_ref(bytes);
    Reader reader = {.intake = intake};
    if (scene && json_check_count(scene, inner, "elements", OBJECT_LIMIT, error) &&
        json_read(scene, inner, &(JsonHandler){"elements", on_element, on_root, &reader}, error) &&
        !reader.drawing && is_inner)
        format_fail(error, "%s holds no drawing", inner);
    g_clear_error(&reader.element_error);
    return reader.drawing;
}
