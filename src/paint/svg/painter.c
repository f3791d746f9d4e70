#include "paint/svg/painter.h"

#include "paint/effects/highlight.h"
#include "paint/image/encode.h"
#include "paint/svg/markup.h"
#include "paint/text/runs.h"

struct SvgFile {
    unsigned clip_count;
    GHashTable *images; /* each one's number, by its digest */
    SvgFonts *fonts;
};

SvgFile *svg_file_new(void) {
    SvgFile *file = g_new0(SvgFile, 1);
    file->images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    file->fonts = svg_fonts_new();
    return file;
}

void svg_file_free(SvgFile *file) {
    g_hash_table_unref(file->images);
    svg_fonts_free(file->fonts);
    g_free(file);
}

void svg_file_note_text(SvgFile *file, const ShapedText *text) {
    g_autoptr(GString) unwanted = g_string_new(NULL);
    svg_text(unwanted, file->fonts, text, (Point){0}, COLOR_BLACK);
}

void svg_file_embed_fonts(const SvgFile *file, GString *out) {
    svg_fonts_write(file->fonts, out);
}

/* What a push changed. Its opening tag, if it has one, is from `start` to `end` in the output. */
typedef struct {
    Point offset;
    size_t start, end;
} Level;

typedef struct {
    SvgFile *file;
    GString *out;
    /* Moves are added up here, in doubles: readers use floats, which fail far from the origin. */
    Point offset;
    GArray *levels;
} SvgPainter;

static void svg_painter_drop(void *self) {
    SvgPainter *painter = self;
    g_array_unref(painter->levels);
}

static void svg_painter_fill(void *self, const Path *path, Color color) {
    const SvgPainter *painter = self;
    svg_open_shape(painter->out, path, painter->offset);
    svg_color(painter->out, "fill", color);
    g_string_append(painter->out, "/>\n");
}

static void put_stroke(const SvgPainter *painter, const Path *path, Stroke stroke,
                       const char *blend) {
    GString *out = painter->out;
    if (stroke.dash == DASH_SOLID) {
        svg_open_shape(out, path, painter->offset);
    } else {
        const DashPattern pattern = stroke_dash_pattern(stroke, 1);
        svg_open_path(out, path, painter->offset);
        svg_number(g_string_append(out, " stroke-dasharray=\""), pattern.dash);
        svg_number(g_string_append_c(out, ' '), pattern.gap);
        g_string_append_c(out, '"');
    }
    svg_color(g_string_append(out, " fill=\"none\""), "stroke", stroke.color);
    svg_attribute(out, "stroke-width", stroke.width);
    if (blend)
        g_string_append_printf(out, " style=\"mix-blend-mode:%s\"", blend);
    g_string_append(out, " stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n");
}

static void svg_painter_stroke(void *self, const Path *path, Stroke stroke) {
    if (stroke.dash == DASH_HIGHLIGHT) {
        put_stroke(self, path, highlight_of(stroke).dodge, "color-dodge");
        put_stroke(self, path, highlight_of(stroke).multiply, "multiply");
    } else {
        put_stroke(self, path, stroke, NULL);
    }
}

static unsigned define_image(const SvgPainter *painter, Image *image) {
    GHashTable *images = painter->file->images;
    const unsigned known = GPOINTER_TO_UINT(g_hash_table_lookup(images, image_digest(image)));
    if (known > 0)
        return known;
    const unsigned number = g_hash_table_size(images) + 1;
    g_hash_table_insert(images, g_strdup(image_digest(image)), GUINT_TO_POINTER(number));
    const Pixels pixels = image_pixels(image);
    g_autoptr(GBytes) file = image_is_photo(image) ? jpeg_encode(image) : png_encode(pixels);
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    g_string_append_printf(painter->out,
                           "<defs><image id=\"dd-image%u\" width=\"%d\" height=\"%d\" "
                           "xlink:href=\"data:image/%s;base64,",
                           number, pixels.width, pixels.height,
                           image_is_photo(image) ? "jpeg" : "png");
    g_string_append(painter->out, encoded);
    g_string_append(painter->out, "\"/></defs>\n");
    return number;
}

static void svg_painter_image(void *self, Image *image, Rect box) {
    const SvgPainter *painter = self;
    const unsigned number = define_image(painter, image);
    g_string_append_printf(painter->out, "<use xlink:href=\"#dd-image%u\"", number);
    svg_transform(painter->out,
                  transform_onto(image_size(image), rect_moved(box, painter->offset)));
    g_string_append(painter->out, "/>\n");
}

static void svg_painter_text(void *self, const ShapedText *text, Point top_left, Color color) {
    const SvgPainter *painter = self;
    svg_text(painter->out, painter->file->fonts, text, point_add(top_left, painter->offset), color);
    text_paint_color_glyphs(text, top_left, svg_painter_image, self);
}

/* After the opening tag has been written from `start`. */
static void push(SvgPainter *painter, size_t start) {
    const Level level = {painter->offset, start, painter->out->len};
    g_array_append_val(painter->levels, level);
}

static void svg_painter_push_clip(void *self, const Path *path) {
    SvgPainter *painter = self;
    const size_t start = painter->out->len;
    const unsigned number = ++painter->file->clip_count;
    g_string_append_printf(painter->out, "<clipPath id=\"dd-clip%u\">", number);
    svg_open_shape(painter->out, path, painter->offset);
    g_string_append_printf(painter->out, "/></clipPath><g clip-path=\"url(#dd-clip%u)\">\n",
                           number);
    push(painter, start);
}

static void svg_painter_push_transform(void *self, Transform transform) {
    SvgPainter *painter = self;
    const size_t start = painter->out->len;
    const Transform moved = transform_then(transform, transform_scaling(1, painter->offset));
    const bool only_moves = transform_is_upright(moved) && moved.xx == 1 && moved.yy == 1;
    if (!only_moves) {
        svg_transform(g_string_append(painter->out, "<g"), moved);
        g_string_append(painter->out, ">\n");
    }
    push(painter, start);
    painter->offset = only_moves ? (Point){moved.dx, moved.dy} : (Point){0};
}

static void svg_painter_push_opacity(void *self, double opacity, Rect bounds) {
    (void)bounds;
    SvgPainter *painter = self;
    const size_t start = painter->out->len;
    svg_attribute(g_string_append(painter->out, "<g"), "opacity", opacity);
    g_string_append(painter->out, ">\n");
    push(painter, start);
}

static void svg_painter_pop(void *self) {
    SvgPainter *painter = self;
    const Level level = g_array_index(painter->levels, Level, painter->levels->len - 1);
    g_array_set_size(painter->levels, painter->levels->len - 1);
    painter->offset = level.offset;
    if (painter->out->len == level.end)
        g_string_truncate(painter->out, level.start);
    else if (level.end > level.start)
        g_string_append(painter->out, "</g>\n");
}

static const PainterVTable svg_painter_vtable = {
    .any = VTABLE_HEAD_OF(SvgPainter, svg_painter_drop),
    .fill = svg_painter_fill,
    .stroke = svg_painter_stroke,
    .text = svg_painter_text,
    .image = svg_painter_image,
    .push_clip = svg_painter_push_clip,
    .push_transform = svg_painter_push_transform,
    .push_opacity = svg_painter_push_opacity,
    .pop = svg_painter_pop,
};

BoxPainter svg_painter_new(SvgFile *file, GString *out) {
    const SvgPainter painter = {
        .file = file, .out = out, .levels = g_array_new(FALSE, FALSE, sizeof(Level))};
    return (BoxPainter){.any = box_from(&svg_painter_vtable.any, &painter)};
}
