#include "ui/properties/color_picker.h"

#include "editor/edits/background.h"
#include "paint/cairo/painter.h"
#include "scene/paint.h"
#include "scene/query.h"
#include "ui/kit/controls.h"
#include "ui/kit/focus.h"
#include "ui/properties/named_colors.h"

#include <assert.h>
#include <string.h>

enum { COLUMNS = 8, GRID_ROWS = 4, SWATCH = 20, PITCH = 25, INSET = 12, GAP = 10, STRIP = 2 };
enum { INSIDE = (COLUMNS - 1) * PITCH + SWATCH, SQUARE = 112, HUE_BAR = 12, FIELD = 26, NOTE = 20 };

static_assert(INSIDE + 2 * INSET == COLOR_PICKER_WIDTH, "the swatches fill the width");

static const Color grid[GRID_ROWS][COLUMNS] = {
    {COLOR_NONE, COLOR_WHITE, 0xe9ecefff, 0xced4daff, 0x868e96ff, 0x495057ff, COLOR_INK,
     COLOR_BLACK},
    {0xffc9c9ff, 0xffd8a8ff, 0xffec99ff, 0xb2f2bbff, 0x99e9f2ff, 0xa5d8ffff, 0xd0bfffff,
     0xfcc2d7ff},
    {0xff8787ff, 0xffa94dff, 0xffd43bff, 0x69db7cff, 0x3bc9dbff, 0x4dabf7ff, 0x9775faff,
     0xf783acff},
    {COLOR_MARK, 0xe8590cff, 0xf08c00ff, 0x2f9e44ff, 0x0c8599ff, 0x1971c2ff, 0x4f46e5ff,
     0xc2255cff},
};

static Color color_of(Hsv hsv) {
    Color color = 0;
    for (int sector = 5; sector > 0; sector -= 2) {
        const double k = fmod(sector + 6 * hsv.hue, 6);
        const double level = hsv.value * (1 - hsv.saturation * clamp(MIN(k, 4 - k), 0, 1));
        color = color << 8 | (Color)lround(255 * level);
    }
    return color << 8 | 0xff;
}

static Hsv hsv_of(Color color, double hue_of_grey) {
    const double r = color_channel(color, 0), g = color_channel(color, 1),
                 b = color_channel(color, 2);
    const double high = fmax(r, fmax(g, b)), spread = high - fmin(r, fmin(g, b));
    if (spread == 0)
        return (Hsv){hue_of_grey, 0, high};
    const double sixths = high == r   ? (g - b) / spread
                          : high == g ? (b - r) / spread + 2
                                      : (r - g) / spread + 4;
    return (Hsv){fmod(sixths + 6, 6) / 6, spread / high, high};
}

void color_picker_close(ColorPicker *picker) {
    picker->property = NULL;
    picker->opener_key = 0;
    picker->is_closing = picker->is_sampling = picker->is_editing = false;
}

void color_picker_edit(ColorPicker *picker, Swatch swatch) {
    picker->is_editing = true;
    picker->edited = swatch;
}

void color_picker_toggle(ColorPicker *picker, const Property *property) {
    const bool was_open = picker->property == property;
    color_picker_close(picker);
    picker->property = was_open ? NULL : property;
}

void color_picker_take_focus(ColorPicker *picker, Ui *ui, Id opener) {
    picker->opener_key = opener;
    ui->focus_wanted = ui_key("picker-grey-1");
}

void color_picker_remember(ColorPicker *picker, Color color) {
    if (!color_is_visible(color))
        return;
    size_t at = 0;
    while (at < picker->recent_count && picker->recent[at] != color)
        at++;
    if (at == picker->recent_count && at < RECENT_COLORS)
        picker->recent_count++;
    memmove(picker->recent + 1, picker->recent, MIN(at, RECENT_COLORS - 1) * sizeof(Color));
    picker->recent[0] = color;
}

static void paint_knob(DynPainter painter, Point at, Color color) {
    const Rect knob = rect_around(at, (Size){14, 14});
    paint_fill(painter, path_ellipse(rect_grown(knob, 1)), color_faded(COLOR_BLACK, 0.3));
    paint_fill(painter, path_ellipse(knob), COLOR_WHITE);
    paint_fill(painter, path_ellipse(rect_grown(knob, -2)), color);
}

/* Painters have no gradients, so these two are made of strips. */
static void paint_square(DynPainter painter, Rect box, Hsv hsv) {
    paint_push_clip(painter, path_crisp_box(box, 6));
    for (int x = 0; x < box.w; x += STRIP)
        paint_fill(painter, path_crisp_box((Rect){box.x + x, box.y, STRIP, box.h}, 0),
                   color_of((Hsv){hsv.hue, x / box.w, 1}));
    for (int y = 0; y < box.h; y++)
        paint_fill(painter, path_crisp_box((Rect){box.x, box.y + y, box.w, 1}, 0),
                   color_faded(COLOR_BLACK, y / box.h));
    paint_pop(painter);
    paint_knob(painter, rect_at(box, (Point){hsv.saturation, 1 - hsv.value}), color_of(hsv));
}

static void paint_hue_bar(DynPainter painter, Rect box, double hue) {
    paint_push_clip(painter, path_crisp_box(box, box.h / 2));
    for (int x = 0; x < box.w; x += STRIP)
        paint_fill(painter, path_crisp_box((Rect){box.x + x, box.y, STRIP, box.h}, 0),
                   color_of((Hsv){x / box.w, 1, 1}));
    paint_pop(painter);
    paint_knob(painter, rect_at(box, (Point){hue, 0.5}), color_of((Hsv){hue, 1, 1}));
}

/* Ends the art, and returns whether it is dragged on, and at what fractions of it. */
static bool drag_area(Ui *ui, Id key, Rect box, Point *fraction) {
    ui_art_end(ui, ui_part(key, "art"), box);
    ui_add_stop(ui, key);
    InputEvent event;
    if (!ui_pad(ui, key, box, &event))
        return false;
    const Point at = rect_fraction(box, event.at);
    *fraction = (Point){clamp(at.x, 0, 1), clamp(at.y, 0, 1)};
    return true;
}

static void mixer(ColorPicker *picker, Ui *ui, Point at, Color current, Pick *pick) {
    const Rect square = {at.x, at.y, INSIDE, SQUARE},
               bar = {at.x, at.y + SQUARE + GAP, INSIDE, HUE_BAR};
    Hsv *hsv = &picker->hsv;
    const Color seen = color_is_visible(current) ? current : COLOR_WHITE;
    if (color_of(*hsv) != (seen | 0xff))
        *hsv = hsv_of(seen, hsv->hue);
    picker->opacity = color_channel(seen, 3);
    Point fraction;
    paint_square(ui_art_begin(ui), square, *hsv);
    const bool drags_square = drag_area(ui, ui_key("picker-square"), square, &fraction);
    if (drags_square)
        *hsv = (Hsv){hsv->hue, fraction.x, 1 - fraction.y};
    paint_hue_bar(ui_art_begin(ui), bar, hsv->hue);
    const bool drags_hue = drag_area(ui, ui_key("picker-hue"), bar, &fraction);
    if (drags_hue)
        hsv->hue = fraction.x;
    if (drags_square || drags_hue)
        *pick = (Pick){PICK_DRAGGED, {.color = color_faded(color_of(*hsv), picker->opacity)}};
}

static void hex_field(Ui *ui, Rect box, const char *shown, Pick *pick) {
    g_autofree char *typed =
        g_strdup(ui_hinted_field(ui, ui_key("picker-hex"), box, shown, "Mixed", FIELD_LINE));
    if (!typed)
        return;
    g_autofree char *with_indicator = g_strconcat("#", g_strstrip(typed), NULL);
    Color color;
    if (color_parse(typed, &color) || color_parse(with_indicator, &color))
        *pick = (Pick){PICK_CHOSEN, {.color = color}};
    else
        editor_notify(ui->editor, "That is not a colour such as #4f46e5, so nothing changed");
}

static void eyedropper_button(ColorPicker *picker, Ui *ui, Rect box) {
    const ButtonLook look = {.icon = "M9.5 6 L14 10.5 M10.5 7 L4.5 13 L3.5 16.5 L7 15.5 L13 9.5 "
                                     "M11 7.5 L14 4.2 C15.6 2.8 17.2 4.4 15.8 6 L12.5 9",
                             .is_chosen = picker->is_sampling,
                             .tooltip = "Take a colour from the canvas"};
    if (!ui_button(ui, ui_key("picker-eyedropper"), box, look))
        return;
    picker->is_sampling = !picker->is_sampling;
    picker->has_sample = false;
    if (!picker->is_sampling)
        return;
    const bool is_by_keys = ui_focused(ui) || ui->editor->input.points_by_keys;
    if (is_by_keys && !ui->editor->input.points_by_keys)
        ui->command = *command_named("key-pointer");
    editor_notify(ui->editor, is_by_keys ? "Point with the arrows, and Enter takes the colour"
                                         : "Click the canvas to take its colour · Esc cancels");
}

/* `current` is NULL if it is mixed. */
static void swatches(Ui *ui, const char *name, Point at, const Color *colors, size_t count,
                     const Color *current, Pick *pick) {
    for (size_t i = 0; i < count; i++)
        if (ui_swatch(ui, ui_key("picker-%s-%zu", name, i),
                      (Rect){at.x + (double)i * PITCH, at.y, SWATCH, SWATCH},
                      (Swatch){.color = colors[i]}, current && *current == colors[i]))
            *pick = (Pick){PICK_CHOSEN, {.color = colors[i]}};
}

/* Applies the pick if a colour is being changed wherever it is used. Returns what is left to do. */
static Pick recolor_by(ColorPicker *picker, Editor *editor, Pick pick) {
    if (!picker->is_editing || pick.kind == PICK_NONE)
        return pick;
    if (pick.kind == PICK_DRAGGED) {
        picker->drag.recolored = picker->edited;
        value_drag_move(&picker->drag, NULL, (Value){.color = pick.swatch.color});
        return (Pick){0};
    }
    edit_begin(editor);
    recolor(editor, picker->edited, pick.swatch);
    editor_commit(editor);
    picker->edited =
        (Swatch){picker->edited.name ? picker->edited.name : pick.swatch.name, pick.swatch.color};
    if (pick.kind == PICK_CHOSEN)
        color_picker_remember(picker, pick.swatch.color);
    return (Pick){0};
}

static void settle_recoloring(ColorPicker *picker, const Ui *ui) {
    const bool is_held = host_has_pointer(ui->host);
    if (!is_held && picker->drag.phase == DRAG_LIVE) {
        picker->edited.color = picker->drag.value.color;
        color_picker_remember(picker, picker->edited.color);
    }
    value_drag_settle(&picker->drag, ui->editor, is_held);
}

Pick color_picker_build(ColorPicker *picker, Ui *ui, double right, Swatch chosen, bool is_mixed) {
    g_autoptr(GArray) named = named_colors(ui->editor->scene);
    named_colors_follow(picker, named);
    if (picker->is_editing) {
        chosen = picker->drag.phase == DRAG_LIVE
                     ? (Swatch){picker->edited.name, picker->drag.value.color}
                     : picker->edited;
        is_mixed = false;
    }
    const Color current = chosen.color;
    const double width = INSIDE + 2 * INSET, head = named_colors_height(named),
                 height = 2 * INSET + head + GRID_ROWS * PITCH + SQUARE + HUE_BAR + FIELD + NOTE +
                          SWATCH + 3 * GAP;
    const double top =
        clamp(picker->opener.y - INSET, BELOW_BARS, ui->window.h - UI_MARGIN - height);
    picker->box = (Rect){MAX(right - width, UI_PAD), floor(top), width, height};
    ui_panel(ui, ui_key("picker"), picker->box);
    Point at = {picker->box.x + INSET, picker->box.y + INSET};
    Pick pick = named_colors_build(picker, ui, named, chosen, (Rect){at.x, at.y, INSIDE, head});
    at.y += head;
    for (size_t row = 0; row < GRID_ROWS; row++, at.y += PITCH)
        swatches(ui, (const char *[]){"grey", "soft", "bright", "strong"}[row], at, grid[row],
                 COLUMNS, is_mixed || (chosen.name && !picker->is_editing) ? NULL : &current,
                 &pick);
    at.y += GAP / 2.0;
    mixer(picker, ui, at, current, &pick);
    at.y += SQUARE + HUE_BAR + 2 * GAP;
    hex_field(ui, (Rect){at.x, at.y, INSIDE - FIELD - 6, FIELD},
              is_mixed ? "" : color_name(current).text, &pick);
    eyedropper_button(picker, ui, (Rect){at.x + INSIDE - FIELD, at.y, FIELD, FIELD});
    at.y += FIELD + GAP / 2.0;
    ui_caption(ui, ui_key("picker-recent"), (Rect){at.x, at.y, INSIDE, NOTE},
               picker->recent_count > 0 ? "Recent" : "No recent colours", (TextStyle){.size = 12},
               ui->theme->muted);
    at.y += NOTE;
    swatches(ui, "recent", at, picker->recent, picker->recent_count, NULL, &pick);
    pick = recolor_by(picker, ui->editor, pick);
    settle_recoloring(picker, ui);
    return pick;
}

/* As the canvas shows it, which for an SVG may not yet be sharp. */
static Color canvas_color_at(const Editor *editor, Point on_screen) {
    const double scale = editor->viewport.view.zoom * editor->viewport.view.scale;
    const Point at = view_to_document(&editor->viewport.view, on_screen);
    const cairo_rectangle_int_t area = {0, 0, 1, 1};
    uint32_t pixel = 0;
    cairo_surface_t *surface = surface_of_pixels((Pixels){&pixel, 1, 1});
    fill_pixels(surface, area, background_as_seen(editor->document.drawing->background));
    BoxPainter painter =
        cairo_painter_new(surface, area, transform_scaling(scale, point_scale(at, -scale)));
    cairo_painter_hurry(painter.ref);
    scene_paint(editor->scene, rect_grown((Rect){at.x, at.y, 0, 0}, 2 / scale), painter.ref);
    box_drop(&painter.any);
    cairo_surface_destroy(surface);
    return pixel << 8 | 0xff;
}

static bool handle_sampling(ColorPicker *picker, Ui *ui, const InputEvent *event, Pick *pick) {
    if (event->kind == INPUT_KEY && event->key != KEY_MODIFIER) {
        picker->is_sampling = false;
        return event->key == KEY_ESCAPE;
    }
    if (!input_is_pointer(event))
        return false;
    picker->has_sample = event->kind != INPUT_LEAVE && event->kind != INPUT_WHEEL &&
                         !host_has_pointer(ui->host) &&
                         scene_pick(ui->scene, event->at, 0) == SCENE_NONE;
    if (!picker->has_sample)
        return false;
    picker->sampled_at = event->at;
    picker->sample = canvas_color_at(ui->editor, event->at);
    if (input_is_left(event, INPUT_RELEASE))
        *pick = (Pick){PICK_CHOSEN, {.color = picker->sample}};
    picker->is_sampling = event->kind != INPUT_RELEASE;
    return true;
}

/* Returns whether the square or the hue bar has the focus, and a use for that way. */
static bool nudge(ColorPicker *picker, const Ui *ui, Point way, Pick *pick) {
    static const double STEP = 0.05, HUE_STEP = 1.0 / 36;
    Hsv *hsv = &picker->hsv;
    if (ui_focused(ui) == ui_key("picker-square"))
        *hsv = (Hsv){hsv->hue, clamp(hsv->saturation + way.x * STEP, 0, 1),
                     clamp(hsv->value - way.y * STEP, 0, 1)};
    else if (ui_focused(ui) == ui_key("picker-hue") && way.x != 0)
        hsv->hue = clamp(hsv->hue + way.x * HUE_STEP, 0, 1);
    else
        return false;
    *pick = (Pick){PICK_NUDGED, {.color = color_faded(color_of(*hsv), picker->opacity)}};
    return true;
}

static bool handle(ColorPicker *picker, Ui *ui, const InputEvent *event, Pick *pick) {
    if (input_is_key(event, KEY_ESCAPE) && value_drag_cancel(&picker->drag, ui->editor))
        return true;
    if (picker->is_sampling && handle_sampling(picker, ui, event, pick))
        return true;
    if (event->kind == INPUT_PRESS && !rect_contains(picker->box, event->at) &&
        !rect_contains(picker->opener, event->at))
        picker->is_closing = true;
    if (is_arrow_key(event))
        return !host_has_pointer(ui->host) && nudge(picker, ui, arrow_direction(event), pick);
    if (!input_is_key(event, KEY_ESCAPE))
        return false;
    ui->focus_wanted = picker->opener_key;
    color_picker_close(picker);
    return true;
}

bool color_picker_handle(ColorPicker *picker, Ui *ui, const InputEvent *event, Pick *pick) {
    if (!picker->property || !handle(picker, ui, event, pick))
        return false;
    *pick = recolor_by(picker, ui->editor, *pick);
    return true;
}

void color_picker_paint_over(const ColorPicker *picker, const Ui *ui, DynPainter painter) {
    if (!picker->is_sampling || !picker->has_sample)
        return;
    static const Size SIZE = {104, 32};
    const Rect box = {floor(MIN(picker->sampled_at.x + 16, ui->window.w - SIZE.w)),
                      floor(MIN(picker->sampled_at.y + 20, ui->window.h - SIZE.h)), SIZE.w, SIZE.h};
    paint_shadow(painter, box, 8, 6);
    paint_plate(painter, box, 8, ui->theme->surface, ui->theme->line);
    paint_swatch(painter, (Rect){box.x + 6, box.y + 6, SWATCH, SWATCH}, picker->sample, ui->theme);
    paint_line(painter, color_name(picker->sample).text, UI_TEXT,
               (Rect){box.x + 33, box.y, box.w - 36, box.h}, ui->theme->text);
}
