#include "support/opened.h"

#include "scene/query.h"
#include "support/invariants.h"

static char *text_of(GBytes *bytes) {
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static char *find_saving_fault(const Drawing *drawing) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) saved = drawing_serialize(drawing);
    g_autoptr(Drawing) reopened = drawing_from_bytes(saved, "saved", &error);
    if (!reopened)
        return g_strdup_printf("it does not reopen: %s", error->message);
    g_autoptr(GBytes) saved_again = drawing_serialize(reopened);
    if (g_bytes_equal(saved, saved_again))
        return NULL;
    g_autofree char *first = text_of(saved), *second = text_of(saved_again);
    size_t line = 0;
    for (size_t i = 0; first[i] == second[i]; i++)
        line = first[i] == '\n' ? i + 1 : line;
    return g_strdup_printf("it saves as\n%.300s\nand then as\n%.300s", first + line, second + line);
}

char *opened_find_fault(Drawing *drawing) {
    char *fault = scene_broken_invariant(drawing->scene);
    if (fault)
        return fault;
    for (size_t i = 0; i < scene_count(drawing->scene); i++)
        picture_unref(scene_record(drawing->scene, i));
    const Rect all = scene_content_bounds(drawing->scene);
    if (!rect_is_nowhere(all) && !isfinite(all.x + all.y + all.w + all.h))
        return g_strdup("its bounds are not finite");
    return find_saving_fault(drawing);
}
