#include "support/ways_out.h"

#include "base/file.h"
#include "editor/clipboard/offering.h"
#include "formats/diff/diff.h"
#include "formats/export/page.h"

#include <string.h>

static GBytes *exported(Drawing *drawing, const char *name) {
    return export_drawing(drawing, name, &(ExportOptions){0}, NULL);
}

static GBytes *enlarged(Drawing *drawing, const char *name) {
    return export_drawing(drawing, name, &(ExportOptions){.scale = 1.37}, NULL);
}

static GBytes *thumbnail(Drawing *drawing, const char *name) {
    (void)name;
    return export_thumbnail(drawing, 128, NULL);
}

static GBytes *copied(Drawing *drawing, const char *form) {
    g_autoptr(Indexes) all = export_objects(drawing->scene, SCENE_NONE);
    BoxOffer offer = offer_of_objects(drawing_copy(drawing), drawing, all);
    GBytes *bytes = offer_make(offer.ref, form);
    box_drop(&offer.any);
    return bytes;
}

static Revision *revision_of(const Drawing *drawing) {
    g_autoptr(GBytes) file = drawing_serialize(drawing);
    return revision_from_bytes(file, "test", NULL);
}

GBytes *diff_output(const Drawing *old, const Drawing *new, const char *name) {
    g_autoptr(Revision) before = revision_of(old), after = revision_of(new);
    g_auto(Diff) diff = diff_between(before, after);
    g_autoptr(Drawing) picture = diff_picture(&diff);
    return exported(picture, name);
}

static GBytes *removed(Drawing *drawing, const char *name) {
    g_autoptr(Drawing) empty = drawing_new();
    return diff_output(drawing, empty, name);
}

static GBytes *added(Drawing *drawing, const char *name) {
    g_autoptr(Drawing) empty = drawing_new();
    return diff_output(empty, drawing, name);
}

const WayOut ways_out[WAY_COUNT] = {
    {"a.png", exported, false},
    {"larger.png", enlarged, false},
    {"a.svg", exported, true},
    {"a.dyndraw.png", exported, false},
    {"a.dyndraw.svg", exported, true},
    {"a.pdf", exported, true},
    {"a.html", exported, true},
    {"a.excalidraw", exported, true},
    {"thumbnail", thumbnail, false},
    {FORM_PNG, copied, false},
    {FORM_TEXT, copied, true},
    {"added.svg", added, true},
    {"removed.png", removed, false},
    {"removed.svg", removed, false},
    {"removed.pdf", removed, false},
    {"removed.html", removed, false},
    {"removed.excalidraw", removed, false},
    {"removed.dyndraw", removed, false},
};

GBytes *send_out(Drawing *drawing, const WayOut *way) {
    GBytes *bytes = way->make(drawing, way->name);
    ck_assert_msg(bytes, "%s failed", way->name);
    return bytes;
}

char *searchable_text(GBytes *bytes) {
    char *text = g_strndup(g_bytes_get_size(bytes) > 0 ? g_bytes_get_data(bytes, NULL) : "",
                           g_bytes_get_size(bytes));
    if (!g_str_has_prefix(text, "%PDF"))
        return text;
    g_clear_pointer(&text, g_free);
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = g_build_filename(folder, "a.pdf", NULL);
    ck_assert(file_write(path, bytes, NULL));
    if (!g_spawn_sync(NULL, (char *[]){"pdftotext", "-raw", path, "-", NULL}, NULL,
                      G_SPAWN_SEARCH_PATH, NULL, NULL, &text, NULL, NULL, NULL))
        skip("pdftotext is not installed");
    return text;
}
