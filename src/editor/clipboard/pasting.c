#include "editor/clipboard/pasting.h"

#include "editor/asking.h"
#include "editor/blocking_task.h"
#include "editor/clipboard/copying.h"
#include "editor/clipboard/placing.h"
#include "editor/files/document.h"
#include "formats/cells.h"
#include "formats/image/file.h"

#include <string.h>

typedef struct {
    Editor *editor;
    uint32_t generation;
    Point center;
    Drawing *own;  /* what we copied ourselves, if that is still there */
    Pasted pasted; /* otherwise, once it has come */
} Paste;

static void paste_drawing(Editor *editor, GBytes *bytes, Point center) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Drawing) drawing = task_read_drawing(drawing_parse, bytes, "clipboard", &error);
    if (!drawing) {
        tell_unread(editor, "The objects were not pasted", error);
        return;
    }
    place_drawing(editor, drawing, center);
    document_report_losses(editor, drawing);
}

/* Links to anything but local files are pasted as they read. */
static void paste_links(Editor *editor, const char *list, Point center) {
    g_auto(GStrv) links = g_uri_list_extract_uris(list);
    const guint count = g_strv_length(links);
    g_auto(GStrv) paths = g_new0(char *, count + 1);
    guint local = 0;
    while (local < count && (paths[local] = g_filename_from_uri(links[local], NULL, NULL)))
        local++;
    g_autofree char *text = g_strjoinv("\n", links);
    if (count > 0 && local == count)
        place_image_files(editor, (const char *const *)paths, center);
    else
        place_text(editor, text, center);
}

static void paste_task(void *self) {
    const Paste *paste = self;
    const Pasted pasted = paste->pasted;
    Editor *editor = paste->editor;
    editor_clear_notice(editor);
    if (paste->own) {
        place_drawing(editor, paste->own, paste->center);
    } else if (!pasted.bytes) {
        editor_notify(editor, "%s",
                      pasted.trouble ? pasted.trouble
                                     : "The clipboard holds no text, image or objects");
    } else if (strcmp(pasted.form, FORM_OBJECTS) == 0) {
        paste_drawing(editor, pasted.bytes, paste->center);
    } else if (g_str_has_prefix(pasted.form, "image/")) {
        place_image(editor, pasted.bytes, paste->center);
    } else {
        g_autofree char *text = pasted_text(pasted);
        (strcmp(pasted.form, FORM_FILES) == 0 ? paste_links : place_text)(editor, text,
                                                                          paste->center);
    }
}

static void paste_now(Paste paste, Pasted pasted) {
    paste.pasted = pasted;
    if (paste.editor->document.generation == paste.generation && !paste.editor->play)
        blocking_task_run("Pasting", paste_task, &paste);
}

/* A spreadsheet offers a picture of its cells beside their text, so a picture waits for that. */
typedef struct {
    Paste paste;
    Pasted picture;
} PicturePaste;

static void picture_paste_drop(void *self) {
    g_bytes_unref(((PicturePaste *)self)->picture.bytes);
}

/* One column has no tabs, but its rows all end in a line break, as an image's address does not. */
static bool is_cells(Pasted pasted) {
    if (!pasted.bytes || strcmp(pasted.form, FORM_TEXT) != 0)
        return false;
    g_autofree char *text = pasted_text(pasted);
    g_autoptr(GPtrArray) rows = cells_parse(text);
    return cells_have_columns(rows) ||
           (rows->len > 0 && g_str_has_suffix(text, "\n") && !strchr("</", *text) &&
            (rows->len > 1 || !strstr(text, "://")));
}

static void picture_paste_call(void *self, Pasted text) {
    const PicturePaste *waiting = self;
    paste_now(waiting->paste, is_cells(text) ? text : waiting->picture);
}

static const ReceiverVTable picture_paste_vtable = {
    VTABLE_HEAD_OF(PicturePaste, picture_paste_drop), picture_paste_call};

static void paste_call(void *self, Pasted pasted) {
    static const char *const text_only[] = {FORM_TEXT, NULL};
    const Paste *paste = self;
    if (!pasted.bytes || !g_str_has_prefix(pasted.form, "image/")) {
        paste_now(*paste, pasted);
        return;
    }
    const PicturePaste waiting = {
        *paste, {.form = g_intern_string(pasted.form), .bytes = g_bytes_ref(pasted.bytes)}};
    clipboard_fetch(paste->editor->clipboard, text_only,
                    (BoxReceiver){.any = box_from(&picture_paste_vtable.any, &waiting)});
}

static const ReceiverVTable paste_vtable = {VTABLE_HEAD_OF(Paste, NULL), paste_call};

/* What is pasted makes an undo step when it comes, which may be well after this returns. */
void paste_objects(Editor *editor) {
    static const char *const wanted[] = {FORM_OBJECTS, IMAGE_MIME_TYPES, FORM_FILES, FORM_TEXT,
                                         NULL};
    Paste paste = {editor, editor->document.generation,
                   editor->input.pointer_is_inside ? pointer_in_document(editor)
                                                   : room_center(editor),
                   .own = copied_objects(editor)};
    if (paste.own) {
        blocking_task_run("Pasting", paste_task, &paste);
        return;
    }
    editor_notify(editor, "Pasting…"); /* it is seen only if the answer is slow */
    clipboard_fetch(editor->clipboard, wanted,
                    (BoxReceiver){.any = box_from(&paste_vtable.any, &paste)});
}
