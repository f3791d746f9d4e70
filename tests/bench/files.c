/* Jobs that read and write files. */
#include "bench.h"

#include "base/file.h"
#include "formats/export/export.h"

static Drawing *diagram(size_t count) {
    g_autofree char *objects = diagram_objects(count, "");
    return parse_objects(objects);
}

static double open_file(size_t count) {
    g_autoptr(Drawing) drawing = diagram(count);
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *text = saved_text(drawing), *path = write_text(folder, "a.dyndraw", text);
    return TIME_OF(editor_set_drawing(app.editor, drawing_open(path, NULL), path),
                   send_event((InputEvent){.kind = INPUT_TICK}));
}

static double save_file(size_t count) {
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = g_build_filename(folder, "a.dyndraw", NULL);
    open_diagram(count, "", "");
    app.editor->document.path = g_steal_pointer(&path);
    return TIME_OF(press_keys("Ctrl+s"));
}

static double export_as(size_t count, const char *name) {
    g_autoptr(Drawing) drawing = diagram(count);
    const ExportOptions options = {.width = 2048};
    return TIME_OF(g_bytes_unref(export_drawing(drawing, name, &options, NULL)));
}

static double export_to_png(size_t count) {
    return export_as(count, "a.png");
}

static double export_to_svg(size_t count) {
    return export_as(count, "a.svg");
}

static double export_to_pdf(size_t count) {
    return export_as(count, "a.pdf");
}

static double export_to_html(size_t count) {
    return export_as(count, "a.html");
}

const Job file_jobs[] = {
    {"open, and show all of it", open_file},
    {"save", save_file},
    {"export PNG", export_to_png},
    {"export SVG", export_to_svg},
    {"export PDF", export_to_pdf},
    {"export HTML", export_to_html},
    {0},
};
