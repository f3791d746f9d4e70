#include "paint/pdf/painter.h"

#include "paint/cairo/painter.h"
#include "paint/cairo/path.h"
#include "paint/image/encode.h"
#include "paint/text/face.h"
#include "paint/text/runs.h"

#include <cairo-pdf.h>
#include <string.h>

static const char PAGE_TAG[] = "Part";

struct PdfFile {
    GByteArray *bytes;
    cairo_surface_t *surface;
    cairo_t *cr;
    size_t page_count;
    double height, last_height; /* of the current page, and of the last */
    GHashTable *images;         /* surfaces by digest, so that each is embedded once */
    cairo_font_face_t *tiny_font;
};

/* Shapes are left to a cairo painter; text and images are embedded here. */
typedef struct {
    PdfFile *file;
    BoxPainter shapes;
} PdfPainter;

static cairo_status_t append_bytes(void *bytes, const unsigned char *data, unsigned length) {
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

/* cairo has no invisible text, and drops a glyph with no ink. So the characters of a colour glyph
 * are carried by a tiny glyph that lies under its picture. */
static cairo_status_t render_stand_in(cairo_scaled_font_t *font, unsigned long glyph, cairo_t *cr,
                                      cairo_text_extents_t *extents) {
    (void)font;
    (void)glyph;
    cairo_rectangle(cr, 0.6, -0.35, 0.005, 0.005);
    cairo_fill(cr);
    extents->x_advance = 1.2;
    return CAIRO_STATUS_SUCCESS;
}

static void release_surface(void *surface) {
    cairo_surface_destroy(surface);
}

PdfFile *pdf_file_new(double last_height) {
    PdfFile *file = g_new0(PdfFile, 1);
    file->last_height = last_height;
    file->bytes = g_byte_array_new();
    file->surface = cairo_pdf_surface_create_for_stream(append_bytes, file->bytes, 1, 1);
    cairo_pdf_surface_set_metadata(file->surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    cairo_pdf_surface_set_metadata(file->surface, CAIRO_PDF_METADATA_CREATOR, "dyndraw");
    file->cr = cairo_create(file->surface);
    file->images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_surface);
    file->tiny_font = cairo_user_font_face_create();
    cairo_user_font_face_set_render_glyph_func(file->tiny_font, render_stand_in);
    return file;
}

GBytes *pdf_file_finish(PdfFile *file, const char **problem) {
    cairo_status_t status = cairo_status(file->cr);
    cairo_destroy(file->cr);
    cairo_surface_finish(file->surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(file->surface);
    cairo_surface_destroy(file->surface);
    cairo_font_face_destroy(file->tiny_font);
    g_hash_table_unref(file->images);
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(file->bytes);
    g_free(file);
    *problem = cairo_status_to_string(status);
    return status == CAIRO_STATUS_SUCCESS ? g_steal_pointer(&bytes) : NULL;
}

static void release_image(void *image) {
    image_unref(image);
}

static void release_bytes(void *bytes) {
    g_bytes_unref(bytes);
}

static cairo_surface_t *surface_of_image(PdfFile *file, Image *image) {
    static const cairo_user_data_key_t owner_key;
    cairo_surface_t *surface = g_hash_table_lookup(file->images, image_digest(image));
    if (surface)
        return surface;
    surface = surface_of_pixels(image_pixels(image));
    cairo_surface_set_user_data(surface, &owner_key, image_ref(image), release_image);
    if (image_is_photo(image)) {
        GBytes *jpeg = jpeg_encode(image);
        cairo_surface_set_mime_data(surface, CAIRO_MIME_TYPE_JPEG, g_bytes_get_data(jpeg, NULL),
                                    g_bytes_get_size(jpeg), release_bytes, jpeg);
    }
    g_hash_table_insert(file->images, g_strdup(image_digest(image)), surface);
    return surface;
}

static void pdf_painter_image(void *self, Image *image, Rect box) {
    const PdfPainter *painter = self;
    const Size size = image_size(image);
    const Transform place =
        transform_then(transform_onto(size, box), cairo_painter_transform(painter->shapes.ref));
    /* Too small to see, and cairo would fail on the matrix. */
    if (transform_scale(place) * MAX(size.w, size.h) < 1e-3)
        return;
    cairo_t *cr = painter->file->cr;
    cairo_save(cr);
    set_matrix(cr, place);
    cairo_set_source_surface(cr, surface_of_image(painter->file, image), 0, 0);
    cairo_paint(cr);
    cairo_restore(cr);
}

typedef struct {
    const PdfPainter *painter;
    Point top_left;
    Color color;
} TextWriter;

static void show_run(const TextWriter *writer, const TextRun *run, const Glyph *first,
                     size_t count) {
    g_autofree cairo_text_cluster_t *clusters = g_new(cairo_text_cluster_t, run->cluster_count);
    for (size_t i = 0; i < run->cluster_count; i++)
        clusters[i] =
            (cairo_text_cluster_t){(int)run->clusters[i].length, (int)run->clusters[i].glyph_count};
    g_autofree cairo_glyph_t *glyphs = g_new(cairo_glyph_t, count);
    for (size_t i = 0; i < count; i++)
        glyphs[i] = (cairo_glyph_t){first[i].index, writer->top_left.x + first[i].x,
                                    writer->top_left.y + first[i].y};

    const PdfFile *file = writer->painter->file;
    cairo_save(file->cr);
    set_matrix(file->cr, cairo_painter_transform(writer->painter->shapes.ref));
    if (face_color_font(run->face)) {
        cairo_set_font_face(file->cr, file->tiny_font);
        cairo_set_font_size(file->cr, run->size);
        set_source_color(file->cr, 0xffffff02);
    } else {
        face_select(run->face, file->cr, run->size);
        set_source_color(file->cr, run->color != COLOR_NONE ? run->color : writer->color);
    }
    cairo_show_text_glyphs(file->cr, run->text, -1, glyphs, (int)count, clusters,
                           (int)run->cluster_count,
                           run->right_to_left ? CAIRO_TEXT_CLUSTER_FLAG_BACKWARD : 0);
    cairo_restore(file->cr);
}

static void write_run(void *data, const TextRun *run) {
    const TextWriter *writer = data;
    const Glyph *first = run->clusters[run->right_to_left ? run->cluster_count - 1 : 0].glyphs;
    size_t count = 0;
    for (size_t i = 0; i < run->cluster_count; i++)
        count += run->clusters[i].glyph_count;
    show_run(writer, run, first, count);
}

static void pdf_painter_text(void *self, const ShapedText *text, Point top_left, Color color) {
    text_visit_runs(text, write_run, &(TextWriter){self, top_left, color});
    text_paint_color_glyphs(text, top_left, pdf_painter_image, self);
}

static DynPainter shapes_of(const PdfPainter *painter) {
    return painter->shapes.ref;
}

static void pdf_painter_fill(void *self, const Path *path, Color color) {
    paint_fill(shapes_of(self), *path, color);
}

static void pdf_painter_stroke(void *self, const Path *path, Stroke stroke) {
    paint_stroke(shapes_of(self), *path, stroke);
}

static void pdf_painter_push_clip(void *self, const Path *path) {
    paint_push_clip(shapes_of(self), *path);
}

static void pdf_painter_push_transform(void *self, Transform transform) {
    paint_push_transform(shapes_of(self), transform);
}

static void pdf_painter_push_opacity(void *self, double opacity, Rect bounds) {
    paint_push_opacity(shapes_of(self), opacity, bounds);
}

static void pdf_painter_pop(void *self) {
    paint_pop(shapes_of(self));
}

static void pdf_painter_drop(void *self) {
    PdfPainter *painter = self;
    box_drop(&painter->shapes.any);
    cairo_tag_end(painter->file->cr, PAGE_TAG);
    cairo_show_page(painter->file->cr);
}

static const PainterVTable pdf_painter_vtable = {
    .any = VTABLE_HEAD_OF(PdfPainter, pdf_painter_drop),
    .fill = pdf_painter_fill,
    .stroke = pdf_painter_stroke,
    .text = pdf_painter_text,
    .image = pdf_painter_image,
    .push_clip = pdf_painter_push_clip,
    .push_transform = pdf_painter_push_transform,
    .push_opacity = pdf_painter_push_opacity,
    .pop = pdf_painter_pop,
};

static void add_tag(cairo_t *cr, const char *name, const char *attributes) {
    cairo_tag_begin(cr, name, attributes);
    cairo_tag_end(cr, name);
}

BoxPainter pdf_page_new(PdfFile *file, Size size, Transform to_points, const char *title) {
    const size_t page = file->page_count++;
    file->height = size.h;
    cairo_pdf_surface_set_size(file->surface, size.w, size.h);
    /* With no clip, cairo forgets a page's tags when something fills the whole of it. */
    cairo_reset_clip(file->cr);
    cairo_rectangle(file->cr, 0, 0, size.w, size.h);
    cairo_clip(file->cr);
    /* cairo 1.16 writes a damaged file if a link is not within such a tag. */
    cairo_tag_begin(file->cr, PAGE_TAG, "");
    /* By name, since a link by number cannot lead to a page that is yet to come. */
    g_autofree char *place = g_strdup_printf("name='page%zu' x=0 y=0", page);
    add_tag(file->cr, CAIRO_TAG_DEST, place);
    if (title) {
        g_autofree char *link = g_strdup_printf("dest='page%zu'", page);
        g_autoptr(GString) printable = g_string_new(NULL);
        append_printable(printable, title, strlen(title));
        cairo_pdf_surface_add_outline(file->surface, CAIRO_PDF_OUTLINE_ROOT, printable->str, link,
                                      0);
    }
    const PdfPainter painter = {file, cairo_exact_painter_new(file->cr, size, to_points)};
    return (BoxPainter){.any = box_from(&pdf_painter_vtable.any, &painter)};
}

void pdf_add_link(PdfFile *file, Rect area, size_t page) {
    /* Whole points read the same in any locale. */
    Rect r = rect_rounded_out(area);
    /* Since 1.17.8, cairo writes every link at the end, and flips it by the last page's height. */
    if (cairo_version() >= CAIRO_VERSION_ENCODE(1, 17, 8))
        r.y += file->last_height - file->height;
    g_autofree char *link =
        g_strdup_printf("rect=[%.0f %.0f %.0f %.0f] dest='page%zu'", r.x, r.y, r.w, r.h, page);
    add_tag(file->cr, CAIRO_TAG_LINK, link);
}
