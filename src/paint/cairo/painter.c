#include "paint/cairo/painter.h"

#include "paint/cairo/image.h"
#include "paint/cairo/level_of_detail.h"
#include "paint/cairo/path.h"
#include "paint/cairo/ribbon.h"
#include "paint/cairo/text.h"
#include "paint/effects/highlight.h"

/* In pixels. A wider stroke has many points to each join, however it is made. */
static const double WIDEST_RIBBON = 8;

/* In pixels. A stroke this wide hides the steps in the edge of a fill under it. */
static const double NARROWEST_RIM = 1.7;

/* In pixels. cairo samples 15 rows to a pixel and can miss a thinner stroke, which is therefore
 * widened and faded. It all but hangs on a wider one, which no built-in type can ask for. */
static const double THINNEST_STROKE = 2.0 / 15, WIDEST_STROKE = 1e5;

/* What a push changed. cairo's own matrix stays the identity: see paint/cairo/path.h. */
typedef struct {
    Transform transform;
    bool saved_clip;
    bool opened_group;
    double opacity;
} Level;

/* Each thread writes to its own painter at every call, so no two may share a cache line. */
typedef struct {
    alignas(64) cairo_t *cr;
    cairo_surface_t *surface; /* borrowed; NULL if `cr` is the caller's */
    Rect visible;
    Transform transform;
    GArray *levels;
    bool snaps; /* it paints pixels, so crisp boxes can move to them */
    Patience patience;
    Path held;        /* a box or an ellipse whose fill waits to see if an outline follows */
    Color held_color; /* none: nothing is held */
} CairoPainter;

static const PainterVTable cairo_painter_vtable;

static DynPainter as_painter(void *self) {
    return (DynPainter){.data = self, .vtable = &cairo_painter_vtable};
}

/* What is far larger than any drawing, or is not a number, is a faulty type's and is left out. */
static bool is_seen(const CairoPainter *painter, Rect bounds) {
    const Transform t = painter->transform;
    const double stretch = fabs(t.xx) + fabs(t.xy) + fabs(t.yx) + fabs(t.yy);
    return stretch * (1 + bounds.w + bounds.h) < 1e15 &&
           rect_overlaps(transform_rect(t, bounds), rect_grown(painter->visible, 2));
}

/* Moves a crisp box so that its outer edges, and a stroke's inner ones, lie between pixels. */
static Path snapped(const CairoPainter *painter, const Path *path, double *stroke_width) {
    const Transform transform = painter->transform;
    const double scale = transform.xx, width = *stroke_width;
    if (!painter->snaps || path->form != PATH_CRISP_BOX || !transform_is_upright(transform) ||
        scale < 0.5)
        return *path;
    const Rect outer = rect_grown(transform_rect(transform, path->box), width / 2);
    const double x = nearest_pixel(outer.x), y = nearest_pixel(outer.y);
    const Rect whole = {x, y, MAX(nearest_pixel(outer.x + outer.w) - x, 1),
                        MAX(nearest_pixel(outer.y + outer.h) - y, 1)};
    *stroke_width = width > 0 ? MAX(floor(width + 0.25), 1) : 0;
    const Rect middle = rect_grown(whole, -*stroke_width / 2);
    return path_box(transform_rect(transform_inverse(transform), middle), path->radius);
}

/* Whether all that is visible lies at least `depth` inside a box, as a small repaint of a large
 * panel does. */
static bool is_deep_inside(const CairoPainter *painter, const Path *path, double depth) {
    if ((path->form != PATH_BOX && path->form != PATH_CRISP_BOX) ||
        !transform_is_upright(painter->transform))
        return false;
    const Rect core = rect_grown(path->box, -depth - 0.3 * path->radius);
    return rect_encloses(transform_rect(painter->transform, core), rect_grown(painter->visible, 2));
}

static void trace_snapped_area(const CairoPainter *painter, const Path *path) {
    double no_stroke = 0;
    const Path area = snapped(painter, path, &no_stroke);
    const Rect all = painter->visible;
    if (is_deep_inside(painter, path, 0))
        cairo_rectangle(painter->cr, all.x, all.y, all.w, all.h);
    else
        trace_area(painter->cr, &area, painter->transform, all);
}

static void fill_now(const CairoPainter *painter, const Path *path, Color color) {
    set_source_color(painter->cr, color);
    trace_snapped_area(painter, path);
    cairo_fill(painter->cr);
}

static void release_fill(CairoPainter *painter, cairo_antialias_t antialias) {
    if (painter->held_color == COLOR_NONE)
        return;
    cairo_set_antialias(painter->cr, antialias);
    fill_now(painter, &painter->held, painter->held_color);
    cairo_set_antialias(painter->cr, CAIRO_ANTIALIAS_DEFAULT);
    painter->held_color = COLOR_NONE;
}

static cairo_t *with_round_pen(cairo_t *cr) {
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    return cr;
}

/* Some errors stay with a surface for good, so they must not reach the caller's. */
static cairo_t *context_on(cairo_surface_t *surface, Rect area) {
    cairo_surface_t *own = surface_sharing(surface);
    cairo_t *cr = cairo_create(own);
    cairo_surface_destroy(own);
    cairo_rectangle(cr, area.x, area.y, area.w, area.h);
    cairo_clip(cr);
    return with_round_pen(cr);
}

/* Every verb starts with this. After an error, such as a matrix with no inverse, a cairo context
 * paints nothing more, so the next object gets a new one. */
static CairoPainter *caught_up(void *self) {
    CairoPainter *painter = self;
    release_fill(painter, CAIRO_ANTIALIAS_DEFAULT);
    if (painter->surface && painter->levels->len == 0 && cairo_status(painter->cr)) {
        cairo_destroy(painter->cr);
        painter->cr = context_on(painter->surface, painter->visible);
    }
    return painter;
}

static void cairo_painter_drop(void *self) {
    CairoPainter *painter = caught_up(self);
    cairo_destroy(painter->cr);
    if (painter->surface)
        cairo_surface_mark_dirty(painter->surface);
    g_array_unref(painter->levels);
}

static void cairo_painter_fill(void *self, const Path *path, Color color) {
    CairoPainter *painter = caught_up(self);
    if (!is_seen(painter, path_bounds(path)))
        return;
    if (painter->snaps && (path->form == PATH_BOX || path->form == PATH_ELLIPSE)) {
        painter->held = *path;
        painter->held_color = color;
    } else {
        fill_now(painter, path, color);
    }
}

static bool hides_held_edge(const CairoPainter *painter, const Path *path, Stroke stroke) {
    return stroke.dash == DASH_SOLID && color_is_opaque(stroke.color) &&
           stroke.width * transform_scale(painter->transform) >= NARROWEST_RIM &&
           path_equal(path, &painter->held);
}

static void blend_stroke(CairoPainter *painter, const Path *path, Stroke stroke,
                         cairo_operator_t blend) {
    cairo_set_operator(caught_up(painter)->cr, blend);
    paint_stroke(as_painter(painter), *path, stroke);
    cairo_set_operator(caught_up(painter)->cr, CAIRO_OPERATOR_OVER);
}

/* A mask and a group that fades hold nothing to tint, so there it is a plain stroke. */
static void paint_highlight(CairoPainter *painter, const Path *path, Highlight highlight) {
    cairo_surface_t *target = cairo_get_target(painter->cr);
    if (cairo_surface_get_content(target) == CAIRO_CONTENT_ALPHA ||
        cairo_get_group_target(painter->cr) != target) {
        paint_stroke(as_painter(painter), *path, highlight.multiply);
        return;
    }
    blend_stroke(painter, path, highlight.dodge, CAIRO_OPERATOR_COLOR_DODGE);
    blend_stroke(painter, path, highlight.multiply, CAIRO_OPERATOR_MULTIPLY);
}

static void cairo_painter_stroke(void *self, const Path *path, Stroke stroke) {
    if (stroke.dash == DASH_HIGHLIGHT) {
        paint_highlight(self, path, highlight_of(stroke));
        return;
    }
    if (hides_held_edge(self, path, stroke))
        release_fill(self, CAIRO_ANTIALIAS_NONE);
    const CairoPainter *painter = caught_up(self);
    const Rect bounds = rect_grown(path_bounds(path), stroke.width / 2);
    if (!is_seen(painter, bounds) || is_deep_inside(painter, path, stroke.width / 2))
        return;
    const double scale = transform_scale(painter->transform);
    if (painter->snaps && lod_paint_stroke(as_painter(self), path, stroke, bounds, scale))
        return;
    stroke.width = MIN(stroke.width * scale, WIDEST_STROKE);
    const Path line = snapped(painter, path, &stroke.width);
    if (painter->snaps && stroke.width < THINNEST_STROKE) {
        stroke.color = color_faded(stroke.color, stroke.width / THINNEST_STROKE);
        stroke.width = THINNEST_STROKE;
    }
    set_source_color(painter->cr, stroke.color);
    if (painter->snaps && path->form != PATH_CRISP_BOX && stroke.dash == DASH_SOLID &&
        stroke.width <= WIDEST_RIBBON &&
        is_safe_to_trace(bounds, painter->transform, painter->visible)) {
        trace_ribbon(painter->cr, path, painter->transform, stroke.width / 2, painter->visible);
        cairo_fill(painter->cr);
    } else {
        stroke_path(painter->cr, &line, painter->transform, stroke, painter->visible);
    }
}

static void cairo_painter_text(void *self, const ShapedText *text, Point top_left, Color color) {
    const CairoPainter *painter = caught_up(self);
    if (!is_seen(painter, rect_moved(text->bounds, top_left)))
        return;
    const double scale = transform_scale(painter->transform);
    if (!painter->snaps || !lod_paint_text(as_painter(self), text, top_left, color, scale))
        cairo_paint_text(painter->cr, text, top_left, color, painter->transform, painter->visible);
}

static void cairo_painter_image(void *self, Image *image, Rect box) {
    const CairoPainter *painter = caught_up(self);
    if (is_seen(painter, box))
        cairo_paint_image(painter->cr, image, box, painter->transform, painter->visible,
                          painter->patience);
}

static void push(CairoPainter *painter, Level level) {
    level.transform = painter->transform;
    g_array_append_val(painter->levels, level);
    if (level.saved_clip)
        cairo_save(painter->cr);
}

static void cairo_painter_push_clip(void *self, const Path *path) {
    CairoPainter *painter = caught_up(self);
    push(painter, (Level){.saved_clip = true});
    trace_snapped_area(painter, path);
    cairo_clip(painter->cr);
}

static void cairo_painter_push_transform(void *self, Transform transform) {
    CairoPainter *painter = caught_up(self);
    push(painter, (Level){0});
    painter->transform = transform_then(transform, painter->transform);
}

static void cairo_painter_push_opacity(void *self, double opacity, Rect bounds) {
    CairoPainter *painter = caught_up(self);
    push(painter, (Level){.saved_clip = true, .opened_group = true, .opacity = opacity});
    /* The group is as large as the clip, so a tight one makes it cheap. */
    const Rect area = rect_intersection(rect_grown(transform_rect(painter->transform, bounds), 2),
                                        painter->visible);
    cairo_rectangle(painter->cr, floor(area.x), floor(area.y), ceil(area.w) + 1, ceil(area.h) + 1);
    cairo_clip(painter->cr);
    cairo_push_group(painter->cr);
}

static void cairo_painter_pop(void *self) {
    CairoPainter *painter = caught_up(self);
    const Level level = g_array_index(painter->levels, Level, painter->levels->len - 1);
    g_array_set_size(painter->levels, painter->levels->len - 1);
    painter->transform = level.transform;
    if (level.opened_group) {
        cairo_pop_group_to_source(painter->cr);
        cairo_paint_with_alpha(painter->cr, level.opacity);
    }
    if (level.saved_clip)
        cairo_restore(painter->cr);
}

static const Type cairo_painter_type = {"CairoPainter", sizeof(CairoPainter), alignof(CairoPainter),
                                        NULL};

static const PainterVTable cairo_painter_vtable = {
    .any = VTABLE_HEAD(CairoPainter, cairo_painter_drop, &cairo_painter_type),
    .fill = cairo_painter_fill,
    .stroke = cairo_painter_stroke,
    .text = cairo_painter_text,
    .image = cairo_painter_image,
    .push_clip = cairo_painter_push_clip,
    .push_transform = cairo_painter_push_transform,
    .push_opacity = cairo_painter_push_opacity,
    .pop = cairo_painter_pop,
};

static BoxPainter boxed(CairoPainter *painter) {
    painter->levels = g_array_new(FALSE, FALSE, sizeof(Level));
    return (BoxPainter){.any = box_from(&cairo_painter_vtable.any, painter)};
}

BoxPainter cairo_painter_new(cairo_surface_t *surface, cairo_rectangle_int_t area,
                             Transform to_pixels) {
    const Rect visible = {area.x, area.y, area.width, area.height};
    cairo_surface_flush(surface);
    return boxed(
        &(CairoPainter){context_on(surface, visible), surface, visible, to_pixels, .snaps = true});
}

BoxPainter cairo_exact_painter_new(cairo_t *cr, Size size, Transform to_surface) {
    return boxed(&(CairoPainter){with_round_pen(cairo_reference(cr)), .visible = rect_of_size(size),
                                 .transform = to_surface});
}

static CairoPainter *downcast(DynPainter painter) {
    CairoPainter *self = dyn_downcast(painter.any, &cairo_painter_type);
    g_assert(self);
    return self;
}

Transform cairo_painter_transform(DynPainter painter) {
    return downcast(painter)->transform;
}

void cairo_painter_hurry(DynPainter painter) {
    downcast(painter)->patience = PATIENCE_NONE;
}
