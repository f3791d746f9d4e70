#include "editor/tools/laser.h"

#include "editor/editor.h"

enum { LIFE_MS = 900 };
static const double WIDTH = 6;

typedef struct {
    Point at; /* in the document */
    int64_t time;
    bool starts_stroke;
} Spot;

static void laser_add(Laser *laser, Point at, int64_t now, bool starts_stroke) {
    if (!laser->spots)
        laser->spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    g_array_append_vals(laser->spots, &(Spot){at, now, starts_stroke}, 1);
}

bool laser_is_lit(const Laser *laser) {
    return laser->spots && laser->spots->len > 0;
}

void laser_fade(Laser *laser, int64_t now) {
    while (laser_is_lit(laser) && now - g_array_index(laser->spots, Spot, 0).time >= LIFE_MS)
        g_array_remove_index(laser->spots, 0);
}

void laser_paint(const Laser *laser, const View *view, int64_t now, DynPainter painter) {
    for (guint i = 0; laser->spots && i < laser->spots->len; i++) {
        const Spot *spot = &g_array_index(laser->spots, Spot, i);
        const Spot *before = i == 0 || spot->starts_stroke ? spot : spot - 1;
        const Point ends[] = {transform_point(view_to_screen(view), before->at),
                              transform_point(view_to_screen(view), spot->at)};
        const double life = clamp(1 - (double)(now - spot->time) / LIFE_MS, 0, 1);
        g_auto(Path) path = path_polyline(ends, 2);
        paint_stroke(painter, path, (Stroke){.color = 0xf5222dff, .width = WIDTH * sqrt(life)});
    }
}

void laser_finish(Laser *laser) {
    g_clear_pointer(&laser->spots, g_array_unref);
}

static BoxToolState pointing_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    if (input_is_left(event, INPUT_RELEASE))
        return state_become(self, idle_state());
    laser_add(&editor->laser, view_to_document(&editor->viewport.view, event->at),
              editor->input.now, false);
    return self;
}

typedef Unit Pointing;

static const ToolStateVTable pointing_vtable = {
    .any = VTABLE_HEAD_OF(Pointing, NULL),
    .handle = pointing_handle,
    .cursor = crosshair_cursor,
    .is_drag = true,
};

BoxToolState laser_state(Editor *editor) {
    laser_add(&editor->laser, view_to_document(&editor->viewport.view, editor->input.pointer),
              editor->input.now, true);
    return state_new(&pointing_vtable, NULL);
}
