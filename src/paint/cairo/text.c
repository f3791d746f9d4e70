#include "paint/cairo/text.h"

#include "paint/cairo/path.h"
#include "paint/cairo/surface.h"
#include "paint/text/face.h"
#include "paint/text/glyph_lock.h"
#include "paint/text/shaped_text.h"

/* Above this many pixels, glyphs are filled as paths and stay out of cairo's cache. */
static const double LARGEST_CACHED_GLYPH = 96;

/* Colour glyphs are scaled up from this size, for FreeType fails on huge ones. */
static const double LARGEST_COLOR_GLYPH = 128;

/* In ems: how far from its origin a glyph may have ink. A few are whole phrases. */
static const Size GLYPH_REACH = {12, 4};

/* The restore lets go of the scaled font while the lock is still held. */
static void show_glyphs(cairo_t *cr, cairo_font_face_t *font, double size,
                        const cairo_glyph_t *glyphs, int count) {
    LOCK_GLYPHS;
    cairo_save(cr);
    cairo_set_font_face(cr, font);
    cairo_set_font_size(cr, size);
    cairo_show_glyphs(cr, glyphs, count);
    cairo_restore(cr);
}

/* `em` maps the glyph at size 1 to pixels. */
static void paint_color_glyph(cairo_t *cr, const Glyph *glyph, Transform em) {
    const double size = MIN(transform_scale(em), LARGEST_COLOR_GLYPH);
    if (size < 1)
        return;
    const bool is_direct = size < LARGEST_COLOR_GLYPH && transform_is_upright(em);
    const int side = (int)(4 * size); /* with room for the widest of them */
    cairo_surface_t *sheet = is_direct ? NULL : surface_new(CAIRO_FORMAT_ARGB32, side, side);
    cairo_t *target = is_direct ? cairo_reference(cr) : cairo_create(sheet);
    const Point at = is_direct ? (Point){nearest_pixel(em.dx), nearest_pixel(em.dy)}
                               : (Point){ceil(size), ceil(2 * size)};
    show_glyphs(target, face_color_font(glyph->face), size,
                &(cairo_glyph_t){glyph->index, at.x, at.y}, 1);
    cairo_destroy(target);
    if (is_direct)
        return;
    cairo_save(cr);
    set_matrix(cr, transform_then(transform_scaling(1 / size, point_scale(at, -1 / size)), em));
    cairo_set_source_surface(cr, sheet, 0, 0);
    cairo_paint(cr);
    cairo_restore(cr);
    cairo_surface_destroy(sheet);
}

enum { BATCH_SIZE = 128 };

/* cairo adds up glyphs that overlap within one call, and blends those of two calls. So a batch ends
 * at the same glyphs whichever part of a text is painted: at each line, and each BATCH_SIZE. */
typedef struct {
    Face *face;
    double size, baseline;
    ptrdiff_t block;
    int count;
    cairo_glyph_t glyphs[BATCH_SIZE];
} GlyphBatch;

static void flush_glyphs(cairo_t *cr, GlyphBatch *batch) {
    if (batch->count == 0)
        return;
    show_glyphs(cr, face_subpixel_font(batch->face), batch->size, batch->glyphs, batch->count);
    batch->count = 0;
}

static void batch_glyph(cairo_t *cr, GlyphBatch *batch, const ShapedText *text, const Glyph *glyph,
                        Transform em) {
    const ptrdiff_t block = (glyph - text->glyphs) / BATCH_SIZE;
    if (batch->count > 0 && (batch->face != glyph->face || batch->size != em.xx ||
                             batch->baseline != glyph->y || batch->block != block))
        flush_glyphs(cr, batch);
    batch->baseline = glyph->y;
    batch->size = em.xx;
    batch->block = block;
    const double x = nearest_pixel(em.dx * FACE_PHASES) / FACE_PHASES;
    const unsigned long phase = (unsigned long)((x - floor(x)) * FACE_PHASES);
    batch->face = glyph->face;
    batch->glyphs[batch->count++] = (cairo_glyph_t){
        (unsigned long)glyph->index * FACE_PHASES + phase, floor(x), nearest_pixel(em.dy)};
}

void cairo_paint_text(cairo_t *cr, const ShapedText *text, Point top_left, Color color,
                      Transform transform, Rect visible) {
    const double size = shaped_text_largest_size(text);
    const bool is_cached = transform_is_upright(transform) &&
                           size * transform_scale(transform) <= LARGEST_CACHED_GLYPH;
    const Rect seen = rect_moved(transform_rect(transform_inverse(transform), visible),
                                 point_scale(top_left, -1));
    const Rect reachable = rect_inset(seen, -GLYPH_REACH.w * size, -GLYPH_REACH.h * size);
    const GlyphRange near = shaped_text_between(text, reachable.y, reachable.y + reachable.h);
    GlyphBatch batch;
    batch.count = 0;
    Color source = color;
    set_source_color(cr, source);
    for (const Glyph *glyph = near.first; glyph < near.end; glyph++) {
        if (glyph->is_withheld || !rect_contains(reachable, (Point){glyph->x, glyph->y}))
            continue;
        const Point origin = point_add(top_left, (Point){glyph->x, glyph->y});
        const Transform em =
            transform_then(transform_scaling(glyph_size(text, glyph), origin), transform);
        const Color wanted = glyph->color != COLOR_NONE ? glyph->color : color;
        if (wanted != source) {
            flush_glyphs(cr, &batch);
            source = wanted;
            set_source_color(cr, source);
        }
        if (face_color_font(glyph->face)) {
            paint_color_glyph(cr, glyph, em);
        } else if (is_cached) {
            batch_glyph(cr, &batch, text, glyph, em);
        } else {
            trace_area(cr, face_outline(glyph->face, glyph->index), em, visible);
            cairo_fill(cr);
        }
    }
    flush_glyphs(cr, &batch);
}
