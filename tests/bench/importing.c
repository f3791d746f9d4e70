/* Jobs that open Excalidraw's drawings. */
#include "bench.h"

#include "formats/export.h"
#include "formats/file.h"

static void export_sample(const char *path) {
    g_autoptr(Drawing) drawing = drawing_open(path, NULL);
    ck_assert_msg(drawing != NULL, "%s did not open", path);
    g_bytes_unref(export_drawing(drawing, "a.png", &(ExportOptions){0}, NULL));
}

/* The samples have their own sizes, so each column is one more run. */
static double export_slowest_sample(size_t count) {
    (void)count;
    g_autofree char *folder = sample_path("excalidraw");
    if (!folder) {
        skip("the samples are not there");
        return NAN;
    }
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    double slowest = 0;
    for (const char *name; (name = g_dir_read_name(names));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!file_has_ending(name, ".excalidrawlib"))
            slowest = fmax(slowest, TIME_OF(export_sample(path)));
    }
    return slowest;
}

/* Labelled boxes in a chain: three elements, and two objects, to a link. */
static double import_diagram(size_t count) {
    GString *json = g_string_new("{\"type\":\"excalidraw\",\"elements\":[");
    for (size_t i = 0; i < count / 2; i++)
        g_string_append_printf(
            json,
            "%s{\"id\":\"s%zu\",\"type\":\"rectangle\",\"x\":%zu,\"width\":120,\"height\":60},"
            "{\"type\":\"text\",\"containerId\":\"s%zu\",\"text\":\"Step %zu\"},"
            "{\"type\":\"arrow\",\"x\":%zu,\"y\":30,\"points\":[[125,0],[195,0]],"
            "\"startBinding\":{\"elementId\":\"s%zu\"},\"endBinding\":{\"elementId\":\"s%zu\"}}",
            i > 0 ? "," : "", i, 200 * i, i, i, 200 * i, i, i + 1);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_string_append(json, "]}"));
    return TIME_OF(drawing_free(drawing_from_bytes(bytes, "a.excalidraw", NULL)));
}

const Job import_jobs[] = {
    {"import from Excalidraw", import_diagram},
    {"import, slowest sample to PNG", export_slowest_sample},
    {0},
};
