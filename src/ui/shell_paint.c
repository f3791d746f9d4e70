/* Gathers the layers of a frame, and says when the next is due. */
#include "ui/shell_state.h"

#include "editor/decorations/decorations.h"
#include "editor/edits/background.h"
#include "editor/playing.h"
#include "editor/tools/snapping.h"
#include "scene/query.h"
#include "ui/kit/hints.h"
#include "ui/overlay/tags.h"
#include "ui/panels/welcome.h"

enum { FLASH_STEP_MS = 33, CATCH_UP_MS = 50 };
static const Color PLAY_BACKDROP = 0xe9ebf2ff, DARK_PLAY_BACKDROP = 0x0e0f12ff;

static void add_islands_at(const ThemedPainter *painter, const Editor *editor, Rect area) {
    g_autoptr(Indexes) near = scene_query(editor->scene, area);
    for (guint i = 0; i < near->len; i++)
        if (object_shows_image(scene_object(editor->scene, INDEX_AT(near, i))))
            themed_painter_add_island(painter, scene_footprint(editor->scene, INDEX_AT(near, i)),
                                      view_to_screen(&editor->viewport.view));
}

/* For what floats over the canvas. Like a mark, a caret on an image keeps its colour. */
static ThemedPainter canvas_painter(const Editor *editor, DynPainter target) {
    const ThemedPainter painter = themed_painter(target, canvas_is_dark(editor));
    if (!canvas_is_dark(editor))
        return painter;
    const Point pointer = view_to_document(&editor->viewport.view, editor->input.pointer);
    add_islands_at(&painter, editor, rect_around(pointer, (Size){1, 1}));
    const size_t selected = editor->selection->len == 1
                                ? scene_find(editor->scene, g_array_index(editor->selection, Id, 0))
                                : SCENE_NONE;
    if (selected != SCENE_NONE)
        add_islands_at(&painter, editor, scene_footprint(editor->scene, selected));
    return painter;
}

static Picture *record_under_controls(const Shell *shell, Color desk) {
    BoxPainter recorder = recorder_new();
    overlay_paint_tags(shell->editor, recorder.ref);
    screen_paint_surround(shell->editor, desk, recorder.ref);
    g_auto(ThemedPainter) on_canvas = canvas_painter(shell->editor, recorder.ref);
    editor_paint_decorations(shell->editor, on_canvas.ref);
    if (!shell_is_covered(shell))
        welcome_paint(&shell->ui, on_canvas.ref);
    hint_paint(&shell->ui, key_pointer_hint(shell), recorder.ref);
    return recorder_finish(&recorder);
}

static Picture *record_over_controls(const Shell *shell) {
    BoxPainter recorder = recorder_new();
    g_auto(ThemedPainter) on_canvas = themed_painter(recorder.ref, canvas_is_dark(shell->editor));
    if (!shell_is_covered(shell))
        host_paint(shell->editor->host, on_canvas.ref);
    for (size_t i = 0; i < shell->panels.length; i++)
        if (shell_panel_at(shell, i).vtable->paint_over)
            shell_panel_at(shell, i).vtable->paint_over(shell_panel_at(shell, i).data, &shell->ui,
                                                        recorder.ref);
    host_paint(shell->ui.host, recorder.ref);
    key_pointer_paint(shell, recorder.ref);
    if (!shell->hovered || shell->now >= shell->hovered_since + TOOLTIP_DELAY_MS)
        tooltip_paint(&shell->ui, recorder.ref);
    return recorder_finish(&recorder);
}

static Backdrop backdrop_of(const Shell *shell) {
    const Editor *editor = shell->editor;
    const Color draft = shell->ui.draft_background;
    const Color paper = draft != COLOR_NONE ? draft : editor->document.drawing->background;
    const bool is_dark = shell->is_dark && color_is_light(paper);
    const Color seen = background_as_seen(paper);
    if (editor->play && play_screen(editor->play) && paper == COLOR_WHITE)
        return (Backdrop){.color = shell->is_dark ? DARK_PLAY_BACKDROP : PLAY_BACKDROP,
                          .is_dark = is_dark};
    return (Backdrop){is_dark ? color_for_dark(seen) : seen,
                      editor->settings.grid && !editor->play ? GRID_STEP : 0, is_dark};
}

static cairo_region_t *paint_at(Shell *shell, Pace pace, cairo_surface_t *window,
                                bool repaints_all) {
    const Editor *editor = shell->editor;
    shell_update_monitor(shell);
    Monitor *monitor = shell->ui.monitor;
    if (monitor)
        monitor_begin_frame(monitor);
    shell_run_pass(shell, NULL);
    if (shell->shown_generation != editor->document.generation)
        compositor_set_canvas(shell->compositor, editor->scene);
    shell->shown_generation = editor->document.generation;

    const Layers layers = {
        .view = &editor->viewport.view,
        .screen = &shell->screen,
        .backdrop = backdrop_of(shell),
        .pace = pace,
        .under_controls = record_under_controls(shell, backdrop_of(shell).color),
        .over_controls = record_over_controls(shell),
        .unwatched = monitor
                         ? rect_grown(overlay_panel_box(editor, shell->screen.size), UI_MARGIN - 4)
                         : (Rect){0},
        .shows_flashes = monitor && monitor->shows_flashes,
        .now = shell->now,
    };
    if (!monitor)
        return compositor_paint(shell->compositor, &layers, window, repaints_all);
    const int64_t painting_began = nanoseconds_now();
    TRACE_TO(tracer_observer(monitor->tracer));
    cairo_region_t *damage = compositor_paint(shell->compositor, &layers, window, repaints_all);
    monitor_end_frame(monitor, shell->compositor, painting_began);
    return damage;
}

cairo_region_t *shell_paint(Shell *shell, cairo_surface_t *window, bool repaints_all) {
    return paint_at(shell, PACE_COMPLETE, window, repaints_all);
}

cairo_region_t *shell_paint_briefly(Shell *shell, cairo_surface_t *window, bool repaints_all) {
    return paint_at(shell, PACE_RESPONSIVE, window, repaints_all);
}

bool shell_is_settled(const Shell *shell) {
    return compositor_is_settled(shell->compositor);
}

int64_t shell_next_tick(const Shell *shell) {
    const int64_t tooltip_at = shell->hovered_since + TOOLTIP_DELAY_MS;
    int64_t next = MIN(editor_next_tick(shell->editor), host_next_tick(shell->ui.host));
    for (size_t i = 0; i < shell->panels.length; i++)
        if (shell_panel_at(shell, i).vtable->next_tick)
            next = MIN(next, shell_panel_at(shell, i).vtable->next_tick(
                                 shell_panel_at(shell, i).data, &shell->ui));
    if (shell->draft_due)
        next = MIN(next, shell->draft_due);
    if (compositor_is_flashing(shell->compositor) || compositor_has_drafts(shell->compositor))
        next = MIN(next, shell->now + FLASH_STEP_MS);
    if (shell->ui.monitor && monitor_needs_frame(shell->ui.monitor))
        next = MIN(next, shell->now + CATCH_UP_MS);
    return shell->ui.tooltip && shell->now < tooltip_at ? MIN(next, tooltip_at) : next;
}
