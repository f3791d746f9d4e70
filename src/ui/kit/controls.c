#include "ui/kit/controls.h"
#include "editor/edits/background.h"
#include "ui/kit/focus.h"

static const double MIN_THUMB = 28, SWATCH_RADIUS = 5;
static const TextStyle SEGMENT_TEXT = {
    .size = 12, .weight = WEIGHT_MEDIUM, .align = ALIGN_CENTER, .fit = TEXT_ONE_LINE};

void ui_rule(Ui *ui, Id key, Point left, double width) {
    const Rect rule = {left.x, left.y, width, 1};
    paint_fill(ui_art_begin(ui), path_crisp_box(rule, 0), ui->theme->line);
    ui_art_end(ui, key, rule);
}

bool ui_icon_button(Ui *ui, Id key, Rect box, const char *icon, Color ink, const char *tooltip) {
    const bool is_clicked = ui_button(ui, key, box, (ButtonLook){.tooltip = tooltip});
    paint_icon(ui_art_begin(ui), icon, rect_center(box), ink);
    ui_art_end(ui, ui_part(key, "icon"), rect_grown(box, -2));
    return is_clicked;
}

static bool fit_side_by_side(const char *const *names, size_t count, double width) {
    for (size_t i = 0; i < count; i++)
        if (count > 3 || text_size(names[i], &SEGMENT_TEXT).w + 8 > width / (double)count)
            return false;
    return true;
}

ButtonLook ui_raised_look(const Ui *ui, const char *label) {
    /* A dark panel's own colour is darker than the well, and would look sunken. */
    return (ButtonLook){label, "secondary",
                        .fill = ui->editor->settings.dark ? ui->theme->track : COLOR_NONE};
}

static int segments(Ui *ui, Id key, Rect box, const char *const *names, int count, int chosen) {
    paint_fill(ui_art_begin(ui), path_crisp_box(box, 7), ui->theme->field);
    ui_art_end(ui, key, box);
    const Rect inside = rect_grown(box, -2);
    int picked = -1;
    for (int i = 0; i < count; i++) {
        const Id segment = ui_key("%s-%d", symbol_text(key), i);
        const double left = round(inside.w * i / count), right = round(inside.w * (i + 1) / count);
        const Rect slot = {inside.x + left, inside.y, right - left, inside.h};
        if (ui_button(ui, segment, slot, i == chosen ? ui_raised_look(ui, NULL) : (ButtonLook){0}))
            picked = i;
        ui_caption(ui, ui_part(segment, "name"), rect_grown(slot, -1), names[i], SEGMENT_TEXT,
                   i == chosen ? ui->theme->text : ui->theme->muted);
    }
    return picked;
}

int ui_choice(Ui *ui, Id key, Rect box, const char *const *names, int chosen) {
    const guint count = g_strv_length((char **)names);
    return fit_side_by_side(names, count, box.w - 4)
               ? segments(ui, key, box, names, (int)count, chosen)
               : ui_mixed_select(ui, key, box, names, chosen);
}

int ui_mixed_select(Ui *ui, Id key, Rect box, const char *const *names, int chosen) {
    const int picked = ui_select(ui, key, box, names, chosen);
    if (chosen < 0)
        ui_caption(ui, ui_part(key, "mixed"), rect_inset(box, 8, 2), "Mixed", UI_TEXT,
                   ui->theme->muted);
    return picked;
}

bool ui_flag(Ui *ui, Id key, Rect box, const char *label, bool is_set, bool is_mixed) {
    const bool is_clicked = ui_checkbox(ui, key, box, label, is_set && !is_mixed);
    if (is_mixed) {
        const Rect dash = {box.x + 5, rect_center(box).y - 1, 8, 2};
        paint_fill(ui_art_begin(ui), path_crisp_box(dash, 1), ui->theme->accent);
        ui_art_end(ui, ui_part(key, "mixed"), dash);
    }
    return is_clicked;
}

void paint_swatch(DynPainter painter, Rect box, Color color, const Theme *theme) {
    /* What is see-through is shown as it would be on the canvas. */
    if (color_is_visible(color))
        paint_fill(painter, path_crisp_box(box, SWATCH_RADIUS), COLOR_WHITE);
    paint_plate(painter, box, SWATCH_RADIUS, color, color_faded(theme->text, 0.28));
    if (!color_is_visible(color))
        paint_icon(painter, "M6 14 L14 6", rect_center(box), theme->muted);
}

bool ui_swatch(Ui *ui, Id key, Rect box, Swatch swatch, bool is_chosen) {
    const Color color = swatch.color;
    const ColorName hex = color_name(color);
    const bool is_clicked = ui_button(ui, key, rect_grown(box, 1),
                                      (ButtonLook){.tooltip = swatch.name ? symbol_text(swatch.name)
                                                              : color == COLOR_NONE ? "None"
                                                                                    : hex.text});
    const DynPainter painter = ui_art_begin(ui);
    paint_swatch(painter, box, canvas_color(ui->editor, color), ui->theme);
    if (swatch.name)
        paint_fill(painter, path_ellipse(rect_around(rect_center(box), (Size){5, 5})),
                   color_legible_on(canvas_color(ui->editor, color)));
    const bool has_focus = ui_focused(ui) == key; /* the swatch covers its button's ring */
    if (is_chosen || has_focus)
        paint_stroke(painter, path_box(rect_grown(box, 2), SWATCH_RADIUS + 2),
                     (Stroke){.color = has_focus ? ui->theme->text : ui->theme->accent,
                              .width = has_focus ? 2 : 1.5});
    ui_art_end(ui, ui_part(key, "color"), box);
    return is_clicked;
}

static double rows_out_of_view(const Scroller *scroller) {
    return (double)(scroller->all - MIN(scroller->shown, scroller->all));
}

void scroller_move(Scroller *scroller, double rows) {
    scroller->first = clamp(scroller->first + rows, 0, rows_out_of_view(scroller));
}

size_t scroller_fit(Scroller *scroller, size_t shown, size_t all) {
    scroller->shown = shown;
    scroller->all = all;
    scroller_move(scroller, 0);
    return (size_t)round(scroller->first);
}

void scroller_reveal(Scroller *scroller, size_t row) {
    scroller->first =
        clamp(scroller->first, (double)row + 1 - (double)scroller->shown, (double)row);
}

void ui_scroll_bar(Ui *ui, Id key, Rect track, Scroller *scroller) {
    const double beyond = rows_out_of_view(scroller);
    if (beyond == 0)
        return;
    const double length = MAX(track.h * (double)scroller->shown / (double)scroller->all, MIN_THUMB);
    const double travel = MAX(track.h - length, 1),
                 top = track.y + travel * scroller->first / beyond;
    const Interaction *now = host_interaction(ui->host);
    paint_fill(
        ui_art_begin(ui), path_crisp_box((Rect){rect_center(track).x - 2, top, 4, length}, 2),
        color_faded(ui->theme->muted, now->hovered == key || now->pressed == key ? 0.8 : 0.4));
    ui_art_end(ui, ui_part(key, "thumb"), track);
    InputEvent event;
    if (!ui_pad(ui, key, track, &event))
        return;
    const double along = event.at.y - top;
    if (event.kind == INPUT_PRESS)
        scroller->grip = along >= 0 && along <= length ? along : length / 2;
    scroller_move(scroller, (along - scroller->grip) / travel * beyond);
}

bool ui_is_wheel_over(const Ui *ui, const InputEvent *event, Rect box) {
    return event->kind == INPUT_WHEEL && !host_has_pointer(ui->host) &&
           rect_contains(box, event->at);
}
