/* What must hold, whatever the monkey has done. */
#include "support/monkey/monkey.h"

#include "catalog/catalog.h"
#include "editor/commands/commands.h"
#include "editor/files/document.h"
#include "scene/connectors/connectors.h"
#include "support/invariants.h"
#include "ui/shell_state.h"

#include <string.h>

/* As in test_render.c: where a tile's edge cuts a shape, cairo's antialiasing differs slightly. */
enum { TOLERANCE = 16, PIXELS_PER_STRAY = 5000, MIN_STRAYS = 40 };

static struct {
    uint32_t generation;
    const ObjectType *plugin;
    GBytes *at_start;    /* what undoing everything must give; NULL if that is not known */
    GBytes *before_play; /* NULL in Edit */
    ptrdiff_t steps_before_play;
} known;

void checks_forget(void) {
    g_clear_pointer(&known.at_start, g_bytes_unref);
    g_clear_pointer(&known.before_play, g_bytes_unref);
    known.generation = 0;
    resolving_forget();
}

static char *line_at(GBytes *bytes, size_t offset) {
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    const size_t start = offset > 200 ? offset - 200 : 0;
    return g_strndup(text + start, MIN(size - start, 400));
}

static void expect_bytes(GBytes *wanted, GBytes *got, const char *after) {
    if (g_bytes_equal(wanted, got))
        return;
    const char *a = g_bytes_get_data(wanted, NULL), *b = g_bytes_get_data(got, NULL);
    size_t same = 0;
    while (same < MIN(g_bytes_get_size(wanted), g_bytes_get_size(got)) && a[same] == b[same])
        same++;
    monkey_fail("after %s, the drawing has\n%s\nin place of\n%s", after, line_at(got, same),
                line_at(wanted, same));
}

static void expect_drawing(GBytes *wanted, const char *after) {
    g_autoptr(GBytes) got = document_serialize(app.editor);
    expect_bytes(wanted, got, after);
}

static bool is_mid_edit(void) {
    return !app.editor->play && scene_in_transaction(app.editor->scene);
}

/* Another drawing, or another build of the plug-in, gives other bytes by right. */
void check_event(void) {
    Editor *editor = app.editor;
    if (known.generation != editor->document.generation || known.plugin != catalog_find("gauge")) {
        checks_forget();
        known.generation = editor->document.generation;
        known.plugin = catalog_find("gauge");
        if (!history_can_undo(&editor->document.history) && !is_mid_edit())
            known.at_start = document_serialize(editor);
    }
    if (editor->play && !known.before_play) {
        known.before_play = document_serialize(editor);
        known.steps_before_play = editor->document.history.done;
    }
    if (!editor->play && known.before_play) {
        /* Copying the pointer diagram leaves Play and makes an edit, all in one event. */
        if (editor->document.history.done == known.steps_before_play)
            expect_drawing(known.before_play, "Play");
        g_clear_pointer(&known.before_play, g_bytes_unref);
    }
}

static bool is_there(const Scene *scene, Id id) {
    return !id || scene_find(scene, id) != SCENE_NONE;
}

/* A file may have these faults, but no edit may make them. */
static const char *untidiness_of(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    const size_t parent = scene_parent(scene, index);
    if (parent != SCENE_NONE && !scene_is_container(scene, parent))
        return "is inside an object that holds none";
    if (scene_has_flag(scene, index, WRAPS_CHILDREN) &&
        scene_subtree_end(scene, index) == index + 1)
        return "has no members";
    if (!is_there(scene, object_end_target(object, END_FROM)) ||
        !is_there(scene, object_end_target(object, END_TO)))
        return "is attached to an object that has gone";
    return NULL;
}

void check_invariants(void) {
    const Editor *editor = app.editor;
    g_autofree char *broken = scene_broken_invariant(editor->scene);
    if (broken)
        monkey_fail("%s", broken);
    for (size_t i = 0; i < object_count() && !is_mid_edit(); i++)
        if (untidiness_of(editor->scene, i))
            monkey_fail("\"%s\" %s", symbol_text(scene_node(editor->scene, i)->id),
                        untidiness_of(editor->scene, i));
    for (guint i = 0; i < editor->selection->len && !is_mid_edit(); i++)
        if (!is_there(editor->scene, g_array_index(editor->selection, Id, i)))
            monkey_fail("an object that has gone is still selected");
    if (is_mid_edit() != (editor->selection_before != NULL))
        monkey_fail("the editor and the scene disagree on whether an edit is open");
}

/* Undoes everything, and redoes it through the same states. */
void check_undo(void) {
    Editor *editor = app.editor;
    if (scene_in_transaction(editor->scene) || editor_is_busy(editor) || !shell_make_way(app.shell))
        return;
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    while (history_can_undo(&editor->document.history)) {
        g_ptr_array_add(states, document_serialize(editor));
        command_run(command_named("undo"), editor);
        check_invariants();
    }
    if (!known.at_start)
        known.at_start = document_serialize(editor);
    expect_drawing(known.at_start, "undoing everything");
    for (guint left = states->len; left > 0; left--) {
        command_run(command_named("redo"), editor);
        expect_drawing(states->pdata[left - 1], "undo and redo");
    }
}

void check_reopening(void) {
    if (is_mid_edit())
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) saved = document_serialize(app.editor);
    g_autoptr(Drawing) reopened = drawing_parse(saved, "what was saved", &error);
    if (!reopened)
        monkey_fail("%s", error->message);
    if (scene_count(reopened->scene) != object_count())
        monkey_fail("objects were lost in saving");
    g_autoptr(GBytes) again = drawing_serialize(reopened);
    expect_bytes(saved, again, "saving and reopening");
}

void check_recovery(void) {
    shell_dismiss_dialog(app.shell);
    shell_make_way(app.shell);
    g_autoptr(GBytes) edited = document_serialize(app.editor);
    g_autoptr(GBytes) on_disk =
        app.editor->document.path ? file_read(app.editor->document.path, NULL) : NULL;
    const bool is_at_risk =
        document_is_unsaved(app.editor) && !(on_disk && g_bytes_equal(on_disk, edited));
    start_again();
    if (is_at_risk)
        expect_drawing(edited, "recovery");
}

static Pixels settled_screenshot(void) {
    run_ready_sources();
    while (compositor_has_drafts(app.shell->compositor)) {
        g_usleep(1000);
        run_ready_sources();
    }
    return screenshot();
}

/* From a compositor that has cached nothing. */
static Pixels fresh_screenshot(void) {
    Compositor *seasoned = app.shell->compositor;
    cairo_surface_t *window = app.window;
    app.shell->compositor = compositor_new(app.shell->ui.scene);
    compositor_set_canvas(app.shell->compositor, app.editor->scene);
    app.window = cairo_surface_create_similar_image(window, CAIRO_FORMAT_RGB24,
                                                    cairo_image_surface_get_width(window),
                                                    cairo_image_surface_get_height(window));
    const Pixels pixels = settled_screenshot();
    cairo_surface_destroy(app.window);
    compositor_free(app.shell->compositor);
    app.shell->compositor = seasoned;
    app.window = window;
    return pixels;
}

void check_screen(void) {
    /* These two show what each frame took, or as much as there was time for. */
    if (app.editor->inspector.is_open || has_control("export-preview"))
        return;
    g_auto(Pixels) shown = settled_screenshot();
    g_auto(Pixels) fresh = fresh_screenshot();
    const size_t wrong = count_differences(shown, fresh, TOLERANCE);
    if (wrong > (size_t)MAX(shown.width * shown.height / PIXELS_PER_STRAY, MIN_STRAYS))
        monkey_fail("%zu pixels differ from a fresh rendering", wrong);
}
