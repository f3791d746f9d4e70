#include "paint/effects/dark.h"

/* This and Level are in the target's first coordinates. */
typedef struct {
    Point corners[4]; /* clockwise */
    Rect bounds;
    bool is_upright;
} Island;

typedef struct {
    Transform transform;
    Rect clip; /* nowhere: there is none */
    bool is_faded;
} Level;

typedef struct {
    DynPainter target;
    Level level;
    GArray *outer_levels, *islands;
} DarkPainter;

/* A fill, a stroke or a text. */
typedef struct {
    const Path *path;
    const Stroke *stroke;
    const ShapedText *text;
    Point top_left;
    Color color;
} Mark;

static void dark_painter_drop(void *self) {
    DarkPainter *painter = self;
    g_array_unref(painter->outer_levels);
    g_array_unref(painter->islands);
}

/* For the caller to unref. */
static ShapedText *text_for_dark(const ShapedText *text) {
    ShapedText *copy = NULL;
    for (size_t i = 0; i < text->count; i++) {
        if (text->glyphs[i].color == COLOR_NONE)
            continue;
        copy = copy ? copy : shaped_text_copy(text);
        copy->glyphs[i].color = color_for_dark(text->glyphs[i].color);
    }
    return copy ? copy : shaped_text_ref(text);
}

static void put(DynPainter target, const Mark *mark, bool is_dark) {
    const Color color = is_dark ? color_for_dark(mark->color) : mark->color;
    if (mark->text) {
        g_autoptr(ShapedText) mapped = is_dark ? text_for_dark(mark->text) : NULL;
        paint_shaped(target, mapped ? mapped : mark->text, mark->top_left, color);
    } else if (mark->path && mark->stroke) {
        Stroke stroke = *mark->stroke;
        stroke.color = color;
        paint_stroke(target, *mark->path, stroke);
    } else if (mark->path) {
        paint_fill(target, *mark->path, color);
    }
}

static Rect mark_bounds(const Mark *mark) {
    return mark->text
               ? rect_moved(mark->text->bounds, mark->top_left)
               : rect_grown(path_bounds(mark->path), mark->stroke ? mark->stroke->width / 2 : 0);
}

static Island island_of(Rect box, Transform placing) {
    const bool is_flipped = placing.xx * placing.yy < placing.xy * placing.yx;
    const Point units[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    Island island = {.bounds = transform_rect(placing, box),
                     .is_upright = transform_is_upright(placing)};
    for (int i = 0; i < 4; i++)
        island.corners[is_flipped ? 3 - i : i] = transform_point(placing, rect_at(box, units[i]));
    return island;
}

static void trace_island(Path *path, const Island *island, Transform to_own, bool is_hole) {
    for (int i = 0; i < 4; i++)
        (i == 0 ? path_move_to : path_line_to)(
            path, transform_point(to_own, island->corners[is_hole ? 3 - i : i]));
    path_close(path);
}

/* Paints the mark dark off the islands, and as it is on them. */
static void put_across(const DarkPainter *painter, const Mark *mark, Rect bounds) {
    const Transform to_own = transform_inverse(painter->level.transform);
    g_auto(Path) land = {0};
    int clips = 0;
    for (guint i = 0; i < painter->islands->len; i++) {
        const Island *island = &g_array_index(painter->islands, Island, i);
        if (!rect_overlaps(island->bounds, bounds))
            continue;
        const Island around =
            island_of(rect_grown(rect_union(bounds, island->bounds), 64), TRANSFORM_IDENTITY);
        g_auto(Path) sea = {0};
        trace_island(&sea, &around, to_own, false);
        trace_island(&sea, island, to_own, true);
        paint_push_clip(painter->target, sea);
        clips++;
        trace_island(&land, island, to_own, false);
    }
    put(painter->target, mark, true);
    if (clips == 0)
        return;
    while (clips-- > 0)
        paint_pop(painter->target);
    paint_push_clip(painter->target, land);
    put(painter->target, mark, false);
    paint_pop(painter->target);
}

static void paint_mark(const DarkPainter *painter, const Mark *mark) {
    if (painter->islands->len == 0) {
        put(painter->target, mark, true);
        return;
    }
    const Rect bounds = transform_rect(painter->level.transform, mark_bounds(mark));
    for (guint i = 0; i < painter->islands->len; i++) {
        const Island *island = &g_array_index(painter->islands, Island, i);
        if (island->is_upright && rect_encloses(rect_grown(island->bounds, 1e-6), bounds)) {
            put(painter->target, mark, false);
            return;
        }
    }
    put_across(painter, mark, bounds);
}

/* An image that is wholly covered must not show its outline in the cover. */
static void sink_islands_under(DarkPainter *painter, const Path *cover) {
    const Level *level = &painter->level;
    for (guint i = painter->islands->len; i-- > 0;) {
        const Rect bounds = g_array_index(painter->islands, Island, i).bounds;
        if ((rect_is_nowhere(level->clip) || rect_encloses(level->clip, bounds)) &&
            path_surely_encloses(cover,
                                 transform_rect(transform_inverse(level->transform), bounds)))
            g_array_remove_index(painter->islands, i);
    }
}

static void dark_painter_fill(void *self, const Path *path, Color color) {
    DarkPainter *painter = self;
    if (color_is_opaque(color) && !painter->level.is_faded)
        sink_islands_under(painter, path);
    paint_mark(painter, &(Mark){.path = path, .color = color});
}

static void dark_painter_stroke(void *self, const Path *path, Stroke stroke) {
    const DarkPainter *painter = self;
    if (stroke.dash == DASH_HIGHLIGHT) /* it shows on any ground */
        paint_stroke(painter->target, *path, stroke);
    else
        paint_mark(painter, &(Mark){.path = path, .stroke = &stroke, .color = stroke.color});
}

static void dark_painter_text(void *self, const ShapedText *text, Point top_left, Color color) {
    paint_mark(self, &(Mark){.text = text, .top_left = top_left, .color = color});
}

static void add_island(DarkPainter *painter, Rect box, Transform placing) {
    Island island = island_of(box, placing);
    if (island.is_upright && !rect_is_nowhere(painter->level.clip)) {
        if (!rect_overlaps(island.bounds, painter->level.clip))
            return;
        island =
            island_of(rect_intersection(island.bounds, painter->level.clip), TRANSFORM_IDENTITY);
    }
    g_array_append_val(painter->islands, island);
}

static void dark_painter_image(void *self, Image *image, Rect box) {
    DarkPainter *painter = self;
    paint_image(painter->target, image, box);
    add_island(painter, box, painter->level.transform);
}

static Level *push(DarkPainter *painter) {
    g_array_append_val(painter->outer_levels, painter->level);
    return &painter->level;
}

static void dark_painter_push_clip(void *self, const Path *path) {
    DarkPainter *painter = self;
    Level *level = push(painter);
    const Rect bounds = transform_rect(level->transform, path_bounds(path));
    level->clip = rect_is_nowhere(level->clip) ? bounds : rect_intersection(level->clip, bounds);
    paint_push_clip(painter->target, *path);
}

static void dark_painter_push_transform(void *self, Transform transform) {
    DarkPainter *painter = self;
    Level *level = push(painter);
    level->transform = transform_then(transform, level->transform);
    paint_push_transform(painter->target, transform);
}

static void dark_painter_push_opacity(void *self, double opacity, Rect bounds) {
    DarkPainter *painter = self;
    push(painter)->is_faded = true;
    paint_push_opacity(painter->target, opacity, bounds);
}

static void dark_painter_pop(void *self) {
    DarkPainter *painter = self;
    painter->level = g_array_index(painter->outer_levels, Level, painter->outer_levels->len - 1);
    g_array_set_size(painter->outer_levels, painter->outer_levels->len - 1);
    paint_pop(painter->target);
}

static const PainterVTable dark_painter_vtable = {
    .any = VTABLE_HEAD_OF(DarkPainter, dark_painter_drop),
    .fill = dark_painter_fill,
    .stroke = dark_painter_stroke,
    .text = dark_painter_text,
    .image = dark_painter_image,
    .push_clip = dark_painter_push_clip,
    .push_transform = dark_painter_push_transform,
    .push_opacity = dark_painter_push_opacity,
    .pop = dark_painter_pop,
};

ThemedPainter themed_painter(DynPainter target, bool is_dark) {
    if (!is_dark)
        return (ThemedPainter){.ref = target};
    const DarkPainter painter = {.target = target,
                                 .level = {.transform = TRANSFORM_IDENTITY, .clip = RECT_NOWHERE},
                                 .outer_levels = g_array_new(FALSE, FALSE, sizeof(Level)),
                                 .islands = g_array_new(FALSE, FALSE, sizeof(Island))};
    const BoxPainter box = {.any = box_from(&dark_painter_vtable.any, &painter)};
    return (ThemedPainter){box.ref, box};
}

void themed_painter_finish(ThemedPainter *painter) {
    if (painter->owned.ref.data)
        box_drop(&painter->owned.any);
}

void themed_painter_add_island(const ThemedPainter *painter, Rect box, Transform placing) {
    if (painter->owned.ref.data)
        add_island(painter->owned.ref.data, box, placing);
}
