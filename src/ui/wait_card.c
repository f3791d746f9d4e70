#include "ui/wait_card.h"

#include "paint/cairo_painter.h"
#include "paint/glyph_lock.h"
#include "ui/modal.h"

#include <pango/pangocairo.h>

static const double SWEEP_SECONDS = 1.6, SWEPT_SHARE = 0.3, NOTE_HEIGHT = 16;
static const TextStyle NOTE = {.size = 12, .weight = WEIGHT_NORMAL};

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
    pango_layout_set_text(layout, words, -1);
    cairo_rectangle(cr, box.x, box.y, box.w, box.h);
    cairo_clip(cr);
    cairo_move_to(cr, box.x, box.y);
    set_source_color(cr, color);
    pango_cairo_show_layout(cr, layout);
    cairo_destroy(cr);
}

void wait_card_paint(cairo_surface_t *window, double scale, const Theme *theme, const char *title,
                     double seconds, bool can_stop) {
    const cairo_rectangle_int_t all = surface_area(window);
    const ModalBoxes boxes =
        modal_boxes((Size){all.width / scale, all.height / scale},
                    (Size){PROGRESS_WIDTH, 2 * PROGRESS_GAP + PROGRESS_BAR_HEIGHT + NOTE_HEIGHT});
    const double swing = (1 - cos(2 * G_PI * seconds / SWEEP_SECONDS)) / 2;
    BoxPainter painter = cairo_painter_new(window, all, transform_scaling(scale, (Point){0}));
    paint_plate(painter.ref, boxes.panel, UI_PANEL_RADIUS, theme->surface, theme->line);
    progress_bar_paint(painter.ref, theme, boxes.room, swing * (1 - SWEPT_SHARE), SWEPT_SHARE);
    box_drop(&painter.any);
    paint_words(window, scale, title, MODAL_TITLE, boxes.title, theme->text);
    const Rect room = boxes.room,
               note = {room.x, room.y + room.h - NOTE_HEIGHT, room.w, NOTE_HEIGHT};
    paint_words(window, scale,
                can_stop ? "Esc stops it" : "Keys that you press will wait their turn", NOTE, note,
                theme->muted);
}
