#include "support/overlay_kit.h"

#include "support/driver.h"

#include <string.h>

static GString *noted;

static void note_text(void *self, const ShapedText *text, Point top_left, Color color) {
    TextStyle style;
    (void)self, (void)top_left, (void)color;
    g_string_append_printf(noted, "%s|", shaped_text_source(text, &style));
}

char *panel_text(void) {
    const Scene *controls = shell_controls(app.shell);
    const size_t index = index_of(controls, "overlay-panel");
    const DrawContext context = scene_context(controls, index);
    BoxPainter recorder = recorder_new();
    PainterVTable spy = *recorder.vtable;
    spy.text = note_text;
    noted = g_string_new(NULL);
    draw_paint(scene_object(controls, index), &context,
               (DynPainter){.data = recorder.data, .vtable = &spy});
    picture_unref(recorder_finish(&recorder));
    return g_string_free(g_steal_pointer(&noted), FALSE);
}

bool panel_says(const char *part) {
    g_autofree char *text = panel_text();
    return strstr(text, part) != NULL;
}
