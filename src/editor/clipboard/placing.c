#include "editor/clipboard/placing.h"

#include "base/file.h"
#include "editor/asking.h"
#include "editor/blocking_task.h"
#include "editor/clipboard/copying.h"
#include "editor/clipboard/text_entry.h"
#include "editor/files/document.h"
#include "editor/files/libraries.h"
#include "formats/cells.h"
#include "formats/excalidraw/read/reader.h"
#include "formats/image/file.h"
#include "interact/text_editor.h"
#include "object/pixels.h"
#include "scene/query.h"

#include <string.h>

static const double SHARE_OF_ROOM = 0.8, IMAGE_GAP = 24;

static bool is_same_image(const Image *a, const Image *b) {
    return b && (a == b || g_bytes_equal(image_source(a)->bytes, image_source(b)->bytes));
}

static bool holds_key(DynDraw object, const char *key) {
    for (const Property *p = object_type(object)->properties; p->name; p++) {
        const Image *held = p->kind == PROPERTY_IMAGE ? property_get(p, object.data).image : NULL;
        if (held && strcmp(image_source(held)->key, key) == 0)
            return true;
    }
    return false;
}

/* An image that the drawing has becomes one more copy of it.
 * Another drawing's keys may mean other images here; one made from content cannot. */
static void adopt_image(const Scene *here, const Indexes *showing, DynDraw object,
                        const Property *property) {
    const Image *image = property_get(property, object.data).image;
    Image *same = NULL;
    bool key_is_taken = false;
    for (guint i = 0; image && i < showing->len; i++) {
        const DynDraw other = scene_object(here, INDEX_AT(showing, i));
        key_is_taken |= holds_key(other, image_source(image)->key);
        if (is_same_image(image, object_image(other)))
            same = object_image(other);
    }
    g_autoptr(Image) adopted = same           ? image_ref(same)
                               : key_is_taken ? image_decode(image_source(image)->bytes, NULL, NULL)
                                              : NULL;
    if (adopted)
        property_set(property, object.data, (Value){.image = adopted});
}

static void adopt_images(const Scene *here, Scene *coming) {
    g_autoptr(Indexes) showing = indexes_new();
    for (size_t i = 0; i < scene_count(here); i++)
        if (object_shows_image(scene_object(here, i)))
            g_array_append_val(showing, i);
    for (size_t i = 0; i < scene_count(coming); i++)
        for (const Property *p = object_type(scene_object(coming, i))->properties; p->name; p++)
            if (p->kind == PROPERTY_IMAGE)
                adopt_image(here, showing, scene_edit_object(coming, i), p);
}

void place_drawing(Editor *editor, Drawing *drawing, Point center) {
    if (scene_count(drawing->scene) == 0)
        return;
    editor_interrupt(editor);
    editor_begin(editor);
    task_begin_stoppable();
    adopt_images(editor->scene, drawing->scene);
    paste_into_selection(editor, drawing, center);
    editor_conclude(editor, task_end_stoppable(NULL));
}

/* Text that holds no objects is no error. */
static Drawing *read_objects(GBytes *bytes, const char *name, GError **error) {
    (void)error;
    Drawing *ours = drawing_parse(bytes, name, NULL);
    return ours ? ours : excalidraw_read(bytes, name, NULL);
}

typedef struct {
    Editor *editor;
    const char *text;
    Point center;
} TextPlacing;

static void text_task(void *data) {
    const TextPlacing *placing = data;
    Editor *editor = placing->editor;
    const char *text = placing->text;
    const Point center = placing->center;
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(GError) error = NULL;
    g_autoptr(Drawing) drawing = task_read_drawing(read_objects, bytes, "clipboard", &error);
    if (error) {
        tell_unread(editor, "The text was not added", error);
        return;
    }
    if (drawing) {
        place_drawing(editor, drawing, center);
        document_report_losses(editor, drawing);
        return;
    }
    g_autoptr(GString) clean = text_without_controls(text, true);
    if (!*g_strchomp(clean->str) || strlen(clean->str) > TEXT_LIMIT) {
        editor_notify(editor, *clean->str ? "That text is too long to add" : "That text is empty");
        return;
    }
    g_autoptr(GPtrArray) rows = cells_parse(text);
    const Entry entry =
        cells_have_columns(rows) ? table_entry_new(rows) : text_entry_new(clean->str);
    drawing = drawing_new();
    scene_insert_one(drawing->scene, 0, entry);
    place_drawing(editor, drawing, center);
}

/* Prose and web pages may hold an SVG element too, but do not end with it. */
static bool is_svg_markup(GBytes *bytes, const char *text) {
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    return *trimmed == '<' && g_str_has_suffix(trimmed, "svg>") && image_is_recognized(bytes);
}

void place_text(Editor *editor, const char *text, Point center) {
    const char *markup = text + strspn(text, " \t\r\n");
    g_autoptr(GBytes) bytes = g_bytes_new(markup, strlen(markup));
    if (is_svg_markup(bytes, markup))
        place_image(editor, bytes, center);
    else
        blocking_task_run("Adding the text", text_task, &(TextPlacing){editor, text, center});
}

static void place_images(Editor *editor, const GPtrArray *images, Point center) {
    editor_interrupt(editor); /* which can take back the drawing's only object */
    Size row = {-IMAGE_GAP, 0};
    for (guint i = 0; i < images->len; i++) {
        const Size size = image_size(g_ptr_array_index(images, i));
        row = (Size){row.w + IMAGE_GAP + size.w, MAX(row.h, size.h)};
    }
    const bool is_first = scene_count(editor->scene) == 0;
    const double fitting = MIN(editor->viewport.room.w / row.w, editor->viewport.room.h / row.h) /
                           editor->viewport.view.zoom;
    const double scale = is_first ? 1 : MIN(SHARE_OF_ROOM * fitting, 1);
    g_autoptr(Drawing) drawing = drawing_new();
    double x = 0;
    for (guint i = 0; i < images->len; i++) {
        Entry entry = image_entry_new(g_ptr_array_index(images, i), (Point){0});
        entry.node.box = (Rect){round(x), 0, entry.node.w * scale, entry.node.h * scale};
        x += entry.node.w + IMAGE_GAP * scale;
        scene_insert_one(drawing->scene, i, entry);
    }
    place_drawing(editor, drawing, is_first ? rect_center(rect_of_size(row)) : center);
    if (is_first)
        editor_fit(editor, RECT_NOWHERE, 1);
}

static void unref_image(void *image) {
    image_unref(image);
}

/* Images that are read to be placed together. */
typedef struct {
    GPtrArray *images;
    GString *losses;
} Batch;

static Batch batch_new(void) {
    return (Batch){g_ptr_array_new_with_free_func(unref_image), g_string_new(NULL)};
}

static void batch_finish(Batch *batch) {
    g_ptr_array_unref(batch->images);
    g_string_free(batch->losses, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_finish)

static void batch_read(Batch *batch, GBytes *file, const char *name, GError **error) {
    g_autoptr(Drawing) drawing = task_read_drawing(drawing_of_image, file, name, error);
    if (!drawing)
        return;
    g_ptr_array_add(batch->images, image_ref(object_image(scene_object(drawing->scene, 0))));
    if (drawing->losses)
        g_string_append_printf(batch->losses, "%s: %s\n", name, drawing->losses);
}

/* One dialog shows at a time, so a failure's also tells what the others lost. */
static void batch_place(Batch *batch, Editor *editor, Point center, GError *error) {
    if (batch->images->len > 0 && editor->play)
        editor_notify(editor, "Leave Play to add an image");
    else if (batch->images->len > 0)
        place_images(editor, batch->images, center);
    if (batch->losses->len > 0 && !editor->play)
        tell_losses(editor,
                    g_strchomp(g_string_append(batch->losses, error ? error->message : "")->str));
    else if (error)
        tell_unread(editor, "The image was not added", error);
}

void place_image(Editor *editor, GBytes *file, Point center) {
    g_auto(Batch) batch = batch_new();
    g_autoptr(GError) error = NULL;
    batch_read(&batch, file, "clipboard", &error);
    batch_place(&batch, editor, center, error);
}

typedef struct {
    Editor *editor;
    const char *const *paths;
    Point center;
    bool opens_others;
    const char *to_open; /* the first that is no image */
} Placing;

static void place_task(void *data) {
    Placing *placing = data;
    Editor *editor = placing->editor;
    const bool opens_others = placing->opens_others;
    g_auto(Batch) batch = batch_new();
    g_autoptr(GError) error = NULL;
    for (const char *const *paths = placing->paths; *paths && !error; paths++) {
        if (opens_others && install_if_library(editor, *paths))
            continue;
        g_autoptr(GBytes) file = file_read_plain(*paths, &error);
        if (file && opens_others && (!image_is_recognized(file) || picture_holds_drawing(file))) {
            placing->to_open = *paths;
            return;
        }
        g_autofree char *name = file_display_name(*paths);
        if (file)
            batch_read(&batch, file, name, &error);
    }
    batch_place(&batch, editor, placing->center, error);
}

static void place_files(Editor *editor, const char *const *paths, Point center, bool opens_others) {
    Placing placing = {editor, paths, center, opens_others, NULL};
    if (paths[0] && paths[1])
        blocking_task_run("Adding the files", place_task, &placing);
    else if (paths[0])
        blocking_task_run_on_file("Adding", paths[0], place_task, &placing);
    if (placing.to_open)
        document_open_path(editor, placing.to_open);
}

void place_image_files(Editor *editor, const char *const *paths, Point center) {
    place_files(editor, paths, center, false);
}

void place_or_open(Editor *editor, const char *const *paths, Point center) {
    place_files(editor, paths, center, true);
}

static void on_image_chosen(const Pending *pending, Answer answer) {
    place_image_files(pending->editor, (const char *[]){answer.path, NULL},
                      room_center(pending->editor));
}

void place_image_file(Editor *editor) {
    g_autofree char *folder = document_folder(editor);
    ask_for_file(editor, FILE_IMAGE, folder, (Pending){.resume = on_image_chosen});
}
