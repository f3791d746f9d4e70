#include "conform/drawing_checks.h"

#include "paint/cairo/painter.h"

#include <string.h>

static const double ROUNDING = 1e-6;

/* A Painter that only watches. The others take it on trust that every push has its pop. */
typedef struct {
    int depth;
    bool popped_too_much;
    bool saw_no_number;
} Auditor;

static void audit_number(void *self, double number) {
    Auditor *auditor = self;
    auditor->saw_no_number |= !isfinite(number);
}

static void audit_path(void *self, const Path *path) {
    PathScratch scratch;
    const Path expanded = path_expand(path, &scratch);
    for (unsigned i = 0; i < expanded.count; i++)
        audit_number(self, expanded.nodes[i].at.x + expanded.nodes[i].at.y);
}

static void audit_push(void *self) {
    Auditor *auditor = self;
    auditor->depth++;
}

static void audit_fill(void *self, const Path *path, Color color) {
    (void)color;
    audit_path(self, path);
}

static void audit_stroke(void *self, const Path *path, Stroke stroke) {
    audit_path(self, path);
    audit_number(self, stroke.width);
}

static void audit_text(void *self, const ShapedText *text, Point top_left, Color color) {
    (void)text, (void)color;
    audit_number(self, top_left.x + top_left.y);
}

static void audit_image(void *self, Image *image, Rect box) {
    (void)image;
    audit_number(self, box.x + box.y + box.w + box.h);
}

static void audit_clip(void *self, const Path *path) {
    audit_path(self, path);
    audit_push(self);
}

static void audit_transform(void *self, Transform t) {
    audit_number(self, t.xx + t.yx + t.xy + t.yy + t.dx + t.dy);
    audit_push(self);
}

static void audit_opacity(void *self, double opacity, Rect bounds) {
    audit_number(self, opacity + bounds.x + bounds.y + bounds.w + bounds.h);
    audit_push(self);
}

static void audit_pop(void *self) {
    Auditor *auditor = self;
    auditor->popped_too_much |= --auditor->depth < 0;
}

static const PainterVTable auditor_vtable = {
    .any = VTABLE_HEAD_OF(Auditor, NULL),
    .fill = audit_fill,
    .stroke = audit_stroke,
    .text = audit_text,
    .image = audit_image,
    .push_clip = audit_clip,
    .push_transform = audit_transform,
    .push_opacity = audit_opacity,
    .pop = audit_pop,
};

static const char *audit(DynDraw object, const DrawContext *context) {
    const size_t size = object.vtable->any.size;
    g_autofree void *before = g_memdup2(object.data, size);
    Auditor auditor = {0};
    draw_paint(object, context, (DynPainter){.data = &auditor, .vtable = &auditor_vtable});
    if (auditor.depth != 0 || auditor.popped_too_much)
        return "its pushes and pops are not balanced";
    if (auditor.saw_no_number)
        return "it draws with a number that is not finite";
    return size > 0 && memcmp(before, object.data, size) != 0 ? "drawing changes it" : NULL;
}

GBytes *thumbnail_of(const Picture *picture, Rect bounds) {
    const double scale = THUMBNAIL_SIDE / fmax(fmax(bounds.w, bounds.h), 1);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
    BoxPainter painter =
        cairo_painter_new(surface, (cairo_rectangle_int_t){0, 0, THUMBNAIL_SIDE, THUMBNAIL_SIDE},
                          transform_scaling(scale, point_scale(rect_origin(bounds), -scale)));
    picture_replay(picture, painter.ref);
    box_drop(&painter.any);
    cairo_surface_flush(surface);
    GBytes *pixels = g_bytes_new(cairo_image_surface_get_data(surface),
                                 sizeof(uint32_t) * THUMBNAIL_SIDE * THUMBNAIL_SIDE);
    cairo_surface_destroy(surface);
    return pixels;
}

/* Pictures compare images by address, and a type may make its image afresh each time. */
bool pictures_look_alike(const Picture *a, const Picture *b) {
    if (picture_equal(a, b))
        return true;
    g_autoptr(GBytes) first = thumbnail_of(a, picture_bounds(a));
    g_autoptr(GBytes) second = thumbnail_of(b, picture_bounds(b));
    return rect_equal(picture_bounds(a), picture_bounds(b)) && g_bytes_equal(first, second);
}

const char *find_drawing_fault(DynDraw object, const DrawContext *context) {
    const char *fault = audit(object, context);
    if (fault)
        return fault;
    g_autoptr(Picture) first = draw_record(object, context);
    g_autoptr(Picture) second = draw_record(object, context);
    if (!pictures_look_alike(first, second))
        return "it does not draw the same twice";
    const Rect ink = picture_bounds(first);
    if (!rect_is_nowhere(ink) &&
        !rect_encloses(rect_grown(draw_bounds(object, context), ROUNDING), ink))
        return "it has ink outside its bounds";
    const Size size = draw_measure(object, context);
    return size.w >= 0 && size.h >= 0 && isfinite(size.w + size.h)
               ? NULL
               : "it measures a size that is negative or not finite";
}
