#include "editor/exporting.h"

#include "editor/asking.h"
#include "editor/document.h"
#include "formats/export.h"
#include "formats/file.h"

static void write_export(Editor *editor, const char *path, Sequel then) {
    (void)then;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = export_drawing(editor->drawing, path, &(ExportOptions){0}, &error);
    if (!bytes || !file_write(path, bytes, &error)) {
        tell(editor, "The drawing was not exported", error->message);
        return;
    }
    g_autofree char *name = g_filename_display_basename(path);
    editor_notify(editor, "Exported %s", name);
    editor->export_ending = export_format_for(path, NULL)->ending;
}

static const char *usual_ending(const Editor *editor) {
    return editor->export_ending ? editor->export_ending : export_formats[0].ending;
}

static void on_destination_chosen(const Pending *pending, Answer answer) {
    if (!answer.path)
        return;
    const ExportFormat *format = export_format_for(answer.path, NULL);
    ask_to_write(pending, answer.path, format ? format->ending : usual_ending(pending->editor));
}

void export_ask(Editor *editor) {
    g_autofree char *suggestion = document_path_with_ending(editor, usual_ending(editor));
    ask_for_file(editor, FILE_TO_EXPORT, suggestion,
                 (Pending){on_destination_chosen, .write = write_export});
}

void export_again(Editor *editor) {
    export_ask(editor);
}

void export_forget(Editor *editor) {
    editor->export_ending = NULL;
}
