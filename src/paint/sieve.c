#include "paint/sieve.h"

#include "paint/image_view.h"

/* An SVG passes as pixels, never as source: this many to a unit, or 288 to an inch. */
static const double ARTWORK_DENSITY = 3;

/* What to go back to at a pop. */
typedef struct {
    Transform place;
    guint clip_count;
} Level;

struct Sieve {
    DynPainter inner;
    Cover cover;
    Transform place;
    GArray *clips; /* of Path, in the drawing */
    GArray *levels;
};

static void finish_clip(void *clip) {
    path_finish(clip);
}

Sieve *sieve_new(DynPainter inner, Transform place, Cover cover) {
    Sieve *sieve = g_new(Sieve, 1);
    *sieve = (Sieve){inner, cover, place, g_array_new(FALSE, FALSE, sizeof(Path)),
                     g_array_new(FALSE, FALSE, sizeof(Level))};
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

static void paint_unseen(const void *self, Mask *mask) {
    const Sieve *sieve = self;
    const Rect area = mask_area(mask);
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

bool sieve_passes(const Sieve *sieve, Rect area) {
    return area_is_uncovered(area, sieve->place, (Cover){sieve, paint_unseen});
}

static void sieve_fill(void *self, const Path *path, Color color) {
    const Sieve *sieve = self;
    paint_fill(sieve->inner, *path, color);
}

static void sieve_stroke(void *self, const Path *path, Stroke stroke) {
    const Sieve *sieve = self;
    paint_stroke(sieve->inner, *path, stroke);
}

static void sieve_text(void *self, const ShapedText *text, Point top_left, Color color) {
    const Sieve *sieve = self;
    g_autoptr(ShapedText) left =
        uncovered_text(text, top_left, sieve->place, (Cover){sieve, paint_unseen});
    if (left)
        paint_shaped(sieve->inner, left, top_left, color);
}

static void sieve_image(void *self, Image *image, Rect box) {
    const Sieve *sieve = self;
    const double density = ARTWORK_DENSITY * transform_scale(sieve->place);
    g_autoptr(Image) flat = image_flattened(image, (Size){box.w * density, box.h * density});
    g_autoptr(Image) left = uncovered_image(flat, &box, sieve->place, (Cover){sieve, paint_unseen});
    if (left)
        paint_image(sieve->inner, left, box);
}

static void push(Sieve *sieve) {
    const Level level = {sieve->place, sieve->clips->len};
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
    paint_push_opacity(sieve->inner, opacity, bounds);
}

static void sieve_pop(void *self) {
    Sieve *sieve = self;
    const Level level = g_array_index(sieve->levels, Level, sieve->levels->len - 1);
    g_array_set_size(sieve->levels, sieve->levels->len - 1);
    g_array_set_size(sieve->clips, level.clip_count);
    sieve->place = level.place;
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

DynPainter sieve_painter(Sieve *sieve) {
    return (DynPainter){.data = sieve, .vtable = &sieve_vtable};
}
