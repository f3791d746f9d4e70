#include "paint/culling/painter.h"

static const double VAST = 1e11;

/* What to go back to at a pop. */
typedef struct {
    Transform place;
    double fading;
    guint clip_count;
} Level;

struct Sieve {
    DynPainter inner;
    bool only_notes;
    SeenPixels *pixels;
    Cover cover;
    Transform place;
    GArray *clips; /* of Path, in the drawing */
    GArray *levels;
};

static void finish_clip(void *clip) {
    path_finish(clip);
}

Sieve *sieve_new(Transform place, Cover cover, SeenPixels *pixels) {
    Sieve *sieve = g_new(Sieve, 1);
    *sieve = (Sieve){.pixels = pixels,
                     .cover = cover,
                     .place = place,
                     .clips = g_array_new(FALSE, FALSE, sizeof(Path)),
                     .levels = g_array_new(FALSE, FALSE, sizeof(Level))};
    g_array_set_clear_func(sieve->clips, finish_clip);
    return sieve;
}

void sieve_free(Sieve *sieve) {
    g_array_unref(sieve->clips);
    g_array_unref(sieve->levels);
    g_free(sieve);
}

void sieve_add_clip(Sieve *sieve, Path clip) {
    g_array_append_val(sieve->clips, clip);
}

static Rect clip_bounds(const Sieve *sieve) {
    Rect bounds = rect_around((Point){0}, (Size){VAST, VAST});
    for (guint i = 0; i < sieve->clips->len; i++)
        bounds = rect_intersection(bounds, path_bounds(&g_array_index(sieve->clips, Path, i)));
    return bounds;
}

static void paint_unseen(const void *self, Mask *mask) {
    const Sieve *sieve = self;
    const Rect area = mask_area(mask);
    mask->is_all_covered =
        1 - mask->fading < FAINTEST_SEEN || !rect_overlaps(clip_bounds(sieve), area);
    if (mask->is_all_covered)
        return;
    int cutting = 0;
    for (guint i = 0; i < sieve->clips->len; i++) {
        const Path *clip = &g_array_index(sieve->clips, Path, i);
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
        sieve->cover.paint(sieve->cover.data, mask);
}

Cover sieve_cover(const Sieve *sieve) {
    return (Cover){sieve, paint_unseen, .fading = sieve->cover.fading};
}

/* However faint a shape is, it may be one of many that make up a shadow or a tint. */
static bool shape_passes(const Sieve *sieve, const Path *path, const Stroke *stroke) {
    return !sieve->only_notes &&
           shape_is_uncovered(path, stroke, clip_bounds(sieve), sieve->place,
                              (Cover){sieve, paint_unseen, .is_for_shape = true});
}

static void sieve_fill(void *self, const Path *path, Color color) {
    const Sieve *sieve = self;
    if (shape_passes(sieve, path, NULL))
        paint_fill(sieve->inner, *path, color);
}

static void sieve_stroke(void *self, const Path *path, Stroke stroke) {
    const Sieve *sieve = self;
    if (shape_passes(sieve, path, &stroke))
        paint_stroke(sieve->inner, *path, stroke);
}

static void sieve_text(void *self, const ShapedText *text, Point top_left, Color color) {
    const Sieve *sieve = self;
    g_autoptr(ShapedText) left =
        sieve->only_notes ? NULL
                          : uncovered_text(text, top_left, color, sieve->place, sieve_cover(sieve));
    if (left)
        paint_shaped(sieve->inner, left, top_left, color);
}

static void sieve_image(void *self, Image *image, Rect box) {
    const Sieve *sieve = self;
    const ImageUse use = {image, box, sieve->place, sieve_cover(sieve)};
    if (sieve->only_notes) {
        seen_pixels_note(sieve->pixels, &use);
        return;
    }
    g_autoptr(Image) left = seen_pixels_take(sieve->pixels, &use, &box);
    if (left)
        paint_image(sieve->inner, left, box);
}

static void push(Sieve *sieve) {
    const Level level = {sieve->place, sieve->cover.fading, sieve->clips->len};
    g_array_append_val(sieve->levels, level);
}

static void sieve_push_clip(void *self, const Path *path) {
    Sieve *sieve = self;
    push(sieve);
    sieve_add_clip(sieve, path_transformed(path, sieve->place));
    paint_push_clip(sieve->inner, *path);
}

static void sieve_push_transform(void *self, Transform transform) {
    Sieve *sieve = self;
    push(sieve);
    sieve->place = transform_then(transform, sieve->place);
    paint_push_transform(sieve->inner, transform);
}

static void sieve_push_opacity(void *self, double opacity, Rect bounds) {
    Sieve *sieve = self;
    push(sieve);
    sieve->cover.fading = 1 - (1 - sieve->cover.fading) * opacity;
    paint_push_opacity(sieve->inner, opacity, bounds);
}

static void sieve_pop(void *self) {
    Sieve *sieve = self;
    const Level level = g_array_index(sieve->levels, Level, sieve->levels->len - 1);
    g_array_set_size(sieve->levels, sieve->levels->len - 1);
    g_array_set_size(sieve->clips, level.clip_count);
    sieve->place = level.place;
    sieve->cover.fading = level.fading;
    paint_pop(sieve->inner);
}

static const PainterVTable sieve_vtable = {
    .any = VTABLE_HEAD_OF(Sieve, NULL),
    .fill = sieve_fill,
    .stroke = sieve_stroke,
    .text = sieve_text,
    .image = sieve_image,
    .push_clip = sieve_push_clip,
    .push_transform = sieve_push_transform,
    .push_opacity = sieve_push_opacity,
    .pop = sieve_pop,
};

Picture *sieve_sift(Sieve *sieve, const Picture *picture) {
    BoxPainter recorder = recorder_new();
    sieve->inner = recorder.ref;
    picture_replay(picture, (DynPainter){.data = sieve, .vtable = &sieve_vtable});
    return recorder_finish(&recorder);
}

void sieve_note(Sieve *sieve, const Picture *picture) {
    sieve->only_notes = true;
    picture_unref(sieve_sift(sieve, picture));
    sieve->only_notes = false;
}
