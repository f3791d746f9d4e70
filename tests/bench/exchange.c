/* Jobs that hand a drawing to another program as objects, or through the clipboard. */
#include "bench.h"

#include "editor/selection.h"
#include "formats/export/export.h"

static double export_objects(size_t count) {
    open_diagram(count, "", "");
    return TIME_OF(g_bytes_unref(
        export_drawing(app.editor->document.drawing, job_subject(), &(ExportOptions){0}, NULL)));
}

static double copy_png(size_t count) {
    open_diagram(count, "", "");
    return TIME_OF(press_keys("Ctrl+Shift+c"));
}

static double export_overlapping(size_t count) {
    g_autofree char *objects = overlapping_objects(job_subject(), count);
    g_autoptr(Drawing) drawing = parse_objects(objects);
    return TIME_OF(g_bytes_unref(export_svg(drawing, &(ExportOptions){0}, NULL)));
}

static double copy_one_arrow(size_t count) {
    g_autofree char *objects = overlapping_objects("star", count);
    open_objects(objects);
    selection_set_one(app.editor, symbol_intern("a1"));
    return TIME_OF(press_keys("Ctrl+Shift+c"));
}

const Job exchange_jobs[] = {
    {"export to Excalidraw (a.excalidraw)", export_objects},
    {"export a copy of the drawing (a.dyndraw)", export_objects},
    {"copy as PNG", copy_png},
    {"copy one arrow of a star as PNG", copy_one_arrow},
    {"export arrows that meet to SVG (star)", export_overlapping},
    {"export a pile to SVG (ink)", export_overlapping},
    {"export a pile to SVG (boxes)", export_overlapping},
    {"export crossing arrows to SVG (labels)", export_overlapping},
    {0},
};
