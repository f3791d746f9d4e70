#include "paint/text/face.h"

#include "paint/cairo/path.h"
#include "paint/cairo/surface.h"
#include "paint/text/glyph_lock.h"
#include "paint/text/paragraph.h"

#include <hb-ot.h>
#include <pango/pangocairo.h>

/* Outlines are read once, large enough that cairo's fixed point loses nothing. */
static const double OUTLINE_SIZE = 1024;

/* Pixels to the em in a colour glyph's picture, which is about as many as emoji fonts have. */
static const double IMAGE_SIZE = 128;

struct Face {
    cairo_scaled_font_t *font;
    double size; /* of that: LAYOUT_FONT_SIZE, unless a span has scaled it */
    hb_font_t *shaper;
    FaceName name;
    GHashTable *images;
    bool has_color;
    cairo_font_face_t *subpixel;
    GHashTable *outlines; /* this and the next are under the glyph lock */
    cairo_t *reader;
};

static const cairo_user_data_key_t FACE_KEY;

void face_select(const Face *face, cairo_t *cr, double size) {
    cairo_set_scaled_font(cr, face->font);
    cairo_matrix_t matrix; /* it also holds the slant of a face that has no italic */
    cairo_get_font_matrix(cr, &matrix);
    cairo_matrix_scale(&matrix, size / face->size, size / face->size);
    cairo_set_font_matrix(cr, &matrix);
}

static cairo_t *reader_new(const Face *face) {
    cairo_surface_t *surface = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
    cairo_t *cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    face_select(face, cr, OUTLINE_SIZE);
    return cr;
}

static Point point_of(const cairo_path_data_t *data) {
    return (Point){data->point.x / OUTLINE_SIZE, data->point.y / OUTLINE_SIZE};
}

static Path *read_outline(cairo_t *reader, uint32_t glyph) {
    cairo_new_path(reader);
    cairo_glyph_path(reader, &(cairo_glyph_t){.index = glyph}, 1);
    cairo_path_t *read = cairo_copy_path(reader);
    Path *outline = g_new0(Path, 1);
    for (int i = 0; i < read->num_data; i += read->data[i].header.length) {
        const cairo_path_data_t *data = &read->data[i];
        if (data->header.type == CAIRO_PATH_MOVE_TO)
            path_move_to(outline, point_of(data + 1));
        else if (data->header.type == CAIRO_PATH_LINE_TO)
            path_line_to(outline, point_of(data + 1));
        else if (data->header.type == CAIRO_PATH_CURVE_TO)
            path_curve_to(outline, point_of(data + 1), point_of(data + 2), point_of(data + 3));
        else
            path_close(outline);
    }
    cairo_path_destroy(read);
    return outline;
}

const Path *face_outline(Face *face, uint32_t glyph) {
    LOCK_GLYPHS;
    Path *outline = g_hash_table_lookup(face->outlines, GUINT_TO_POINTER(glyph));
    if (!outline) {
        if (!face->reader)
            face->reader = reader_new(face);
        outline = read_outline(face->reader, glyph);
        if (cairo_status(face->reader) != CAIRO_STATUS_SUCCESS) /* or it would read no more */
            g_clear_pointer(&face->reader, cairo_destroy);
        g_hash_table_insert(face->outlines, GUINT_TO_POINTER(glyph), outline);
    }
    return outline;
}

static cairo_status_t render_subpixel_glyph(cairo_scaled_font_t *font, unsigned long glyph,
                                            cairo_t *cr, cairo_text_extents_t *extents) {
    (void)extents;
    Face *face = cairo_font_face_get_user_data(cairo_scaled_font_get_font_face(font), &FACE_KEY);
    cairo_matrix_t scale;
    cairo_scaled_font_get_scale_matrix(font, &scale);
    const Point shift = {(double)(glyph % FACE_PHASES) / FACE_PHASES / scale.xx, 0};
    trace_path(cr, face_outline(face, (uint32_t)(glyph / FACE_PHASES)),
               transform_scaling(1, shift));
    cairo_fill(cr);
    return CAIRO_STATUS_SUCCESS;
}

static int advance_of(PangoFont *font, gunichar character) {
    hb_font_t *shaper = pango_font_get_hb_font(font);
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(shaper, character, &glyph)
               ? hb_font_get_glyph_h_advance(shaper, glyph)
               : 0;
}

static FaceName name_of(PangoFont *font) {
    g_autoptr(PangoFontDescription) description = pango_font_describe(font);
    return (FaceName){
        .family = g_strdup(pango_font_description_get_family(description)),
        .weight = pango_font_description_get_weight(description),
        .italic = pango_font_description_get_style(description) != PANGO_STYLE_NORMAL,
        .monospace = advance_of(font, 'i') > 0 && advance_of(font, 'i') == advance_of(font, 'M'),
    };
}

static Face *face_new(PangoFont *font) {
    hb_face_t *tables = hb_font_get_face(pango_font_get_hb_font(font));
    Face *face = g_new0(Face, 1);
    face->font =
        cairo_scaled_font_reference(pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font)));
    cairo_matrix_t matrix; /* Pango describes a bitmap font by the size of its bitmaps */
    cairo_scaled_font_get_font_matrix(face->font, &matrix);
    face->size = matrix.yy;
    face->shaper = hb_font_reference(pango_font_get_hb_font(font));
    face->name = name_of(font);
    face->has_color = hb_ot_color_has_png(tables) || hb_ot_color_has_layers(tables);
    face->subpixel = cairo_user_font_face_create();
    cairo_user_font_face_set_render_glyph_func(face->subpixel, render_subpixel_glyph);
    cairo_font_face_set_user_data(face->subpixel, &FACE_KEY, face, NULL);
    face->images = g_hash_table_new(NULL, NULL);
    face->outlines = g_hash_table_new(NULL, NULL);
    return face;
}

Face *face_for(PangoFont *font) {
    static GHashTable *faces;
    if (!faces)
        faces = g_hash_table_new(NULL, NULL);
    Face *face = g_hash_table_lookup(faces, font);
    if (!face) {
        face = face_new(font);
        g_hash_table_insert(faces, g_object_ref(font), face);
    }
    return face;
}

cairo_font_face_t *face_color_font(const Face *face) {
    return face->has_color ? cairo_scaled_font_get_font_face(face->font) : NULL;
}

cairo_font_face_t *face_subpixel_font(const Face *face) {
    return face->subpixel;
}

GlyphMetrics face_glyph_metrics(const Face *face, uint32_t glyph) {
    LOCK_GLYPHS;
    cairo_text_extents_t extents;
    cairo_scaled_font_glyph_extents(face->font, &(cairo_glyph_t){.index = glyph}, 1, &extents);
    const Rect ink = {extents.x_bearing, extents.y_bearing, extents.width, extents.height};
    const Transform to_em = transform_scaling(1.0 / face->size, (Point){0});
    return (GlyphMetrics){ink.w > 0 && ink.h > 0 ? transform_rect(to_em, ink) : RECT_NOWHERE,
                          extents.x_advance / face->size};
}

static Image *render_glyph(const Face *face, uint32_t glyph, Rect area) {
    LOCK_GLYPHS;
    const Pixels pixels = {g_new0(uint32_t, (size_t)(area.w * area.h)), (int)area.w, (int)area.h};
    cairo_surface_t *surface = surface_of_pixels(pixels);
    cairo_t *cr = cairo_create(surface);
    cairo_set_font_face(cr, face_color_font(face));
    cairo_set_font_size(cr, IMAGE_SIZE);
    cairo_show_glyphs(cr, &(cairo_glyph_t){glyph, -area.x, -area.y}, 1);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return image_new(pixels, (ImageSource){0});
}

Image *face_glyph_image(Face *face, uint32_t glyph, Rect *box) {
    const Rect ink = face->has_color ? face_glyph_metrics(face, glyph).ink : RECT_NOWHERE;
    if (rect_is_nowhere(ink))
        return NULL;
    const Transform to_pixels = transform_scaling(IMAGE_SIZE, (Point){0});
    const Rect area = rect_rounded_out(transform_rect(to_pixels, ink));
    *box = transform_rect(transform_inverse(to_pixels), area);
    if (!g_hash_table_contains(face->images, GUINT_TO_POINTER(glyph)))
        g_hash_table_insert(face->images, GUINT_TO_POINTER(glyph), render_glyph(face, glyph, area));
    return g_hash_table_lookup(face->images, GUINT_TO_POINTER(glyph));
}

hb_font_t *face_shaper(const Face *face) {
    return face->shaper;
}

const FaceName *face_name(const Face *face) {
    return &face->name;
}
