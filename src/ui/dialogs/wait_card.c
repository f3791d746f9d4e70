#include "ui/dialogs/wait_card.h"

#include "paint/cairo/painter.h"
#include "paint/text/glyph_lock.h"
#include "ui/dialogs/modal.h"

#include <pango/pangocairo.h>

static const double SWEEP_SECONDS = 1.6, SWEPT_SHARE = 0.3, WIDTH = 420, BAR_HEIGHT = 6, GAP = 16;
static const TextStyle NOTE = {.size = 12, .weight = WEIGHT_NORMAL};
static const TextStyle BUTTON = {.size = 13, .weight = WEIGHT_MEDIUM, .align = ALIGN_CENTER};

static void fill_all(cairo_t *cr, Color color) {
    set_source_color(cr, color);
    cairo_paint(cr);
}

void wait_card_dim(cairo_surface_t *window, const Theme *theme, bool is_blank) {
    cairo_t *cr = cairo_create(window);
    if (is_blank)
        fill_all(cr, theme->surface);
    fill_all(cr, UI_DIMMED);
    cairo_destroy(cr);
}

/* With this thread's default font map, which nothing else uses. */
static void paint_words(cairo_surface_t *window, double scale, const char *words, TextStyle style,
                        Rect box, Color color) {
    LOCK_GLYPHS;
    cairo_t *cr = cairo_create(window);
    cairo_scale(cr, scale, scale);
    g_autoptr(PangoFontDescription) font =
        pango_font_description_from_string(FONT_DEFAULT ",sans-serif");
    pango_font_description_set_absolute_size(font, style.size * PANGO_SCALE);
    pango_font_description_set_weight(font, (PangoWeight)style.weight);
    g_autoptr(PangoLayout) layout = pango_cairo_create_layout(cr);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, pango_units_from_double(box.w));
    pango_layout_set_alignment(layout,
                               style.align == ALIGN_CENTER ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
    pango_layout_set_text(layout, words, -1);
    int height = 0;
    pango_layout_get_pixel_size(layout, NULL, &height);
    cairo_rectangle(cr, box.x, box.y, box.w, box.h);
    cairo_clip(cr);
    cairo_move_to(cr, box.x, round(box.y + (box.h - height) / 2));
    set_source_color(cr, color);
    pango_cairo_show_layout(cr, layout);
    cairo_destroy(cr);
}

static ModalBoxes boxes_in(cairo_surface_t *window, double scale) {
    const cairo_rectangle_int_t all = surface_area(window);
    return modal_boxes((Size){all.width / scale, all.height / scale},
                       (Size){WIDTH, 2 * GAP + BAR_HEIGHT + MODAL_BUTTON_HEIGHT});
}

Rect wait_card_button(cairo_surface_t *window, double scale) {
    return modal_button_box(boxes_in(window, scale).room, 0);
}

static void paint_bar(DynPainter painter, const Theme *theme, Rect bar, TaskStatus status) {
    const bool sweeps = status.fraction <= 0;
    const double swing = (1 - cos(2 * G_PI * status.seconds / SWEEP_SECONDS)) / 2;
    const double start = sweeps ? swing * (1 - SWEPT_SHARE) : 0;
    const double share = sweeps ? SWEPT_SHARE : status.fraction;
    const Rect filled = {bar.x + round(bar.w * start), bar.y, MAX(round(bar.w * share), bar.h),
                         bar.h};
    paint_fill(painter, path_crisp_box(bar, bar.h / 2), theme->track);
    paint_fill(painter, path_crisp_box(filled, bar.h / 2), theme->accent);
}

void wait_card_paint(cairo_surface_t *window, double scale, const Theme *theme, TaskStatus status) {
    const ModalBoxes boxes = boxes_in(window, scale);
    const Rect room = boxes.room, button = modal_button_box(room, 0);
    BoxPainter painter =
        cairo_painter_new(window, surface_area(window), transform_scaling(scale, (Point){0}));
    paint_plate(painter.ref, boxes.panel, UI_PANEL_RADIUS, theme->surface, theme->line);
    paint_bar(painter.ref, theme, (Rect){room.x, room.y + GAP, room.w, BAR_HEIGHT}, status);
    if (status.can_stop)
        paint_plate(painter.ref, button, 7, theme->surface, theme->line);
    box_drop(&painter.any);
    paint_words(window, scale, status.title, MODAL_TITLE, boxes.title, theme->text);
    paint_words(window, scale,
                status.can_stop ? "Esc stops it" : "Keys that you press will wait their turn", NOTE,
                (Rect){room.x, button.y, button.x - room.x, button.h}, theme->muted);
    if (status.can_stop)
        paint_words(window, scale, "Cancel", BUTTON, button, theme->text);
}
