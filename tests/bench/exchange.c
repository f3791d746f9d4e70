/* Jobs that hand a drawing to another program as objects, or through the clipboard. */
#include "bench.h"

#include "formats/export.h"

static double export_objects(size_t count) {
    open_diagram(count, "", "");
    return TIME_OF(g_bytes_unref(
        export_drawing(app.editor->drawing, job_subject(), &(ExportOptions){0}, NULL)));
}

static double copy_png(size_t count) {
    open_diagram(count, "", "");
    return TIME_OF(press_keys("Ctrl+Shift+c"));
}

const Job exchange_jobs[] = {
    {"export to Excalidraw (a.excalidraw)", export_objects},
    {"export a copy of the drawing (a.dyndraw)", export_objects},
    {"copy as PNG", copy_png},
    {0},
};
