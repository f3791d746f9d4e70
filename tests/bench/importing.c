/* Jobs that open Excalidraw's drawings. */
#include "bench.h"

#include "base/file.h"
#include "formats/export/export.h"

static void export_sample(const char *path) {
    g_autoptr(Drawing) drawing = drawing_open(path, NULL);
    ck_assert_msg(drawing != NULL, "%s did not open", path);
    g_autoptr(GBytes) png = export_drawing(drawing, "a.png", &(ExportOptions){0}, NULL);
    ck_assert_msg(png != NULL, "%s was not exported", path);
}

static int compare_times(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* The time that `share` of the samples take no longer than. They have their own sizes, so each
 * column is one more run. */
static double export_samples(double share) {
    g_autofree char *folder = sample_path("excalidraw");
    if (!folder) {
        skip_for_samples();
        return NAN;
    }
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    for (const char *name; (name = g_dir_read_name(names));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!file_has_ending(name, ".excalidrawlib"))
            g_array_append_val(times, (double){TIME_OF(export_sample(path))});
    }
    ck_assert_uint_gt(times->len, 0);
    g_array_sort(times, compare_times);
    return g_array_index(times, double, (size_t)(share * (times->len - 1)));
}

static double export_median_sample(size_t count) {
    (void)count;
    return export_samples(0.5);
}

static double export_slowest_sample(size_t count) {
    (void)count;
    return export_samples(1);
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
    {"import, median sample to PNG", export_median_sample},
    {"import, slowest sample to PNG", export_slowest_sample},
    {0},
};
