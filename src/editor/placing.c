#include "editor/placing.h"

#include "editor/asking.h"
#include "editor/copying.h"
#include "editor/document.h"
#include "formats/file.h"
#include "formats/image_file.h"

static void on_image_chosen(const Pending *pending, Answer answer) {
    Editor *editor = pending->editor;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = answer.path ? file_read(answer.path, &error) : NULL;
    g_autoptr(Image) image = file ? image_decode(file, NULL, &error) : NULL;
    if (error)
        tell(editor, "The image was not added", error->message);
    if (!image)
        return;
    Entry entry = image_entry_new(image, (Point){0});
    const Rect room = editor->room;
    const double fit =
        MIN(MIN(room.w / entry.node.w, room.h / entry.node.h) * 0.8 / editor->view.zoom, 1);
    entry.node.w *= fit;
    entry.node.h *= fit;
    editor_begin(editor);
    add_at_center(editor, entry);
    editor_commit(editor);
}

void place_image_file(Editor *editor) {
    g_autofree char *folder = document_folder(editor);
    ask_for_file(editor, FILE_IMAGE, folder, (Pending){.resume = on_image_chosen});
}
