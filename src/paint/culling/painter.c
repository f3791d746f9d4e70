#include "paint/culling/painter.h"

#include "paint/culling/trim.h"

static const double VAST = 1e11;

/* What to go back to at a pop. */
typedef struct {
    Transform place;
    double fading;
    guint clip_count;
} Level;

struct CullingPainter {
    DynPainter inner;
    bool only_notes;
    bool trims, has_trimmed;
    CoverMap *map; /* of its present clips; NULL until it is needed */
    SeenPixels *pixels;
    Cover cover;
    Transform place;
    GArray *clips; /* of Path, in the drawing */
    GArray *levels;
};

static void finish_clip(void *clip) {
    path_finish(clip);
}

CullingPainter *culling_painter_new(Transform place, Cover cover, SeenPixels *pixels) {
    CullingPainter *culler = g_new(CullingPainter, 1);
    *culler = (CullingPainter){.pixels = pixels,
                               .cover = cover,
                               .place = place,
                               .clips = g_array_new(FALSE, FALSE, sizeof(Path)),
                               .levels = g_array_new(FALSE, FALSE, sizeof(Level))};
    g_array_set_clear_func(culler->clips, finish_clip);
    return culler;
}

void culling_painter_free(CullingPainter *culler) {
    g_clear_pointer(&culler->map, cover_map_free);
    g_array_unref(culler->clips);
    g_array_unref(culler->levels);
    g_free(culler);
}

void culling_add_clip(CullingPainter *culler, Path clip) {
    g_clear_pointer(&culler->map, cover_map_free);
    g_array_append_val(culler->clips, clip);
}

void culling_trim_paths(CullingPainter *culler) {
    culler->trims = true;
}

static Rect clip_bounds(const CullingPainter *culler) {
    Rect bounds = rect_around((Point){0}, (Size){VAST, VAST});
    for (guint i = 0; i < culler->clips->len; i++)
        bounds = rect_intersection(bounds, path_bounds(&g_array_index(culler->clips, Path, i)));
    return bounds;
}

static void paint_unseen(const void *self, Mask *mask) {
    const CullingPainter *culler = self;
    const Rect area = mask_area(mask);
    mask->is_all_covered =
        1 - mask->fading < FAINTEST_SEEN || !rect_overlaps(clip_bounds(culler), area);
    if (mask->is_all_covered)
        return;
    int cutting = 0;
    for (guint i = 0; i < culler->clips->len; i++) {
        const Path *clip = &g_array_index(culler->clips, Path, i);
        if (!path_surely_encloses(clip, area)) {
            paint_push_clip(mask_painter(mask), *clip);
            cutting++;
        }
    }
    if (cutting > 0) {
        paint_fill(mask_painter(mask), path_box(area, 0), COLOR_BLACK);
        while (cutting-- > 0)
            paint_pop(mask_painter(mask));
        mask_invert(mask);
    }
    if (!mask_is_full(mask))
        culler->cover.paint(culler->cover.data, mask);
}

Cover culling_cover(const CullingPainter *culler) {
    return (Cover){culler, paint_unseen, .fading = culler->cover.fading};
}

/* However faint a shape is, it may be one of many that make up a shadow or a tint. */
static Cover shape_cover(const CullingPainter *culler) {
    return (Cover){culler, paint_unseen, .is_for_shape = true};
}

static bool shape_passes(const CullingPainter *culler, const Path *path, const Stroke *stroke) {
    return !culler->only_notes && shape_is_uncovered(path, stroke, clip_bounds(culler),
                                                     culler->place, shape_cover(culler));
}

/* Hatching runs on past its own clip, which tells nothing unless the clip had a secret. */
static bool may_trim(const CullingPainter *culler) {
    const bool has_own_clip =
        culler->levels->len > 0 &&
        g_array_index(culler->levels, Level, 0).clip_count < culler->clips->len;
    return culler->trims && (!has_own_clip || culler->has_trimmed);
}

/* Gives the path itself, or what it has put in `left`. */
static Path trimmed(CullingPainter *culler, const Path *path, const Stroke *stroke, Path *left) {
    if (!may_trim(culler))
        return *path;
    if (!culler->map)
        culler->map = cover_map_new(shape_cover(culler));
    if (!path_trim(path, stroke, culler->place, culler->map, left))
        return *path;
    culler->has_trimmed = true;
    return *left;
}

static void culling_fill(void *self, const Path *path, Color color) {
    CullingPainter *culler = self;
    g_auto(Path) left = {0};
    if (shape_passes(culler, path, NULL))
        paint_fill(culler->inner, trimmed(culler, path, NULL, &left), color);
}

static void culling_stroke(void *self, const Path *path, Stroke stroke) {
    CullingPainter *culler = self;
    g_auto(Path) left = {0};
    if (shape_passes(culler, path, &stroke))
        paint_stroke(culler->inner, trimmed(culler, path, &stroke, &left), stroke);
}

static void culling_text(void *self, const ShapedText *text, Point top_left, Color color) {
    const CullingPainter *culler = self;
    g_autoptr(ShapedText) left =
        culler->only_notes
            ? NULL
            : uncovered_text(text, top_left, color, culler->place, culling_cover(culler));
    if (left)
        paint_shaped(culler->inner, left, top_left, color);
}

static void culling_image(void *self, Image *image, Rect box) {
    const CullingPainter *culler = self;
    const ImageUse use = {image, box, culler->place, culling_cover(culler)};
    if (culler->only_notes) {
        seen_pixels_note(culler->pixels, &use);
        return;
    }
    g_autoptr(Image) left = seen_pixels_take(culler->pixels, &use, &box);
    if (left)
        paint_image(culler->inner, left, box);
}

static void push(CullingPainter *culler) {
    const Level level = {culler->place, culler->cover.fading, culler->clips->len};
    g_array_append_val(culler->levels, level);
}

static void culling_push_clip(void *self, const Path *path) {
    CullingPainter *culler = self;
    g_auto(Path) left = {0};
    const Path clip = trimmed(culler, path, NULL, &left);
    push(culler);
    culling_add_clip(culler, path_transformed(&clip, culler->place));
    paint_push_clip(culler->inner, clip);
}

static void culling_push_transform(void *self, Transform transform) {
    CullingPainter *culler = self;
    push(culler);
    culler->place = transform_then(transform, culler->place);
    paint_push_transform(culler->inner, transform);
}

static void culling_push_opacity(void *self, double opacity, Rect bounds) {
    CullingPainter *culler = self;
    push(culler);
    culler->cover.fading = 1 - (1 - culler->cover.fading) * opacity;
    paint_push_opacity(culler->inner, opacity, bounds);
}

static void culling_pop(void *self) {
    CullingPainter *culler = self;
    const Level level = g_array_index(culler->levels, Level, culler->levels->len - 1);
    g_array_set_size(culler->levels, culler->levels->len - 1);
    g_array_set_size(culler->clips, level.clip_count);
    g_clear_pointer(&culler->map, cover_map_free);
    culler->place = level.place;
    culler->cover.fading = level.fading;
    paint_pop(culler->inner);
}

static const PainterVTable culling_vtable = {
    .any = VTABLE_HEAD_OF(CullingPainter, NULL),
    .fill = culling_fill,
    .stroke = culling_stroke,
    .text = culling_text,
    .image = culling_image,
    .push_clip = culling_push_clip,
    .push_transform = culling_push_transform,
    .push_opacity = culling_push_opacity,
    .pop = culling_pop,
};

Picture *culling_replay(CullingPainter *culler, const Picture *picture) {
    BoxPainter recorder = recorder_new();
    culler->inner = recorder.ref;
    picture_replay(picture, (DynPainter){.data = culler, .vtable = &culling_vtable});
    return recorder_finish(&recorder);
}

void culling_note(CullingPainter *culler, const Picture *picture) {
    culler->only_notes = true;
    picture_unref(culling_replay(culler, picture));
    culler->only_notes = false;
}
