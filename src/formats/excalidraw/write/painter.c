#include "formats/excalidraw/write/painter.h"

#include "formats/excalidraw/write/clip.h"
#include "formats/excalidraw/write/text.h"
#include "object/json_writer.h"

/* Excalidraw rounds a corner over a quarter of the shorter side at most. A little more passes. */
static const double ROUNDEST = 0.34;

typedef struct {
    Transform place;
    double opacity;
    guint clip_count;
    Path plate; /* the last clip in the document, if that is a box */
} Level;

typedef struct {
    Board *board;
    Level now;
    GArray *levels;
    GArray *clips; /* of Path, flattened, in the document */
    Path filled;   /* the outline of the last element, while a stroke may yet join it */
} BoardPainter;

static void board_painter_drop(void *self) {
    BoardPainter *painter = self;
    g_array_unref(painter->levels);
    g_array_unref(painter->clips);
    path_finish(&painter->filled);
}

static void forget_fill(BoardPainter *painter) {
    path_finish(&painter->filled);
    painter->filled = (Path){0};
}

static Path flattened(const BoardPainter *painter, const Path *path) {
    return path_flatten(path, painter->now.place, CURVE_TOLERANCE);
}

/* Returns whether any clip cut it. */
static bool cut(const BoardPainter *painter, Path *flat,
                Path (*cutter)(const Path *clip, const Path *path)) {
    bool is_cut = false;
    for (guint i = 0; i < painter->clips->len; i++) {
        const Path *clip = &g_array_index(painter->clips, Path, i);
        if (clip_spares(clip, flat))
            continue;
        const Path kept = cutter(clip, flat);
        path_finish(flat);
        *flat = kept;
        is_cut = true;
    }
    return is_cut;
}

/* Adds the path as a rectangle or an ellipse, if it is one that Excalidraw can draw. */
static bool add_figure(const BoardPainter *painter, const Path *path, Element element) {
    const Rect box = path->box;
    const bool is_round = path->form == PATH_ELLIPSE || path->radius >= MAX(box.w, box.h) / 2;
    if (path->form == PATH_FREE || (!is_round && path->radius > ROUNDEST * MIN(box.w, box.h)))
        return false;
    element.type = is_round ? "ellipse" : "rectangle";
    element.pose = pose_of(box, painter->now.place);
    element.radius = is_round ? 0 : path->radius * transform_scale(painter->now.place);
    board_add(painter->board, element);
    return true;
}

/* Joins the subpaths to the first by bridges of no width, which leaves holes as holes. */
static Path ring_of(const Path *flat) {
    Path ring = {0};
    for (unsigned i = 0, start = 0; i < flat->count; i++) {
        path_line_to(&ring, flat->nodes[i].at);
        if (i + 1 < flat->count && flat->nodes[i + 1].verb != PATH_MOVE)
            continue;
        if (flat->nodes[i].verb != PATH_CLOSE)
            path_line_to(&ring, flat->nodes[start].at);
        if (start > 0)
            path_line_to(&ring, flat->nodes[0].at);
        start = i + 1;
    }
    return ring;
}

static void board_fill(void *self, const Path *path, Color color) {
    BoardPainter *painter = self;
    const Element element = {"line", .fill = color, .transparency = 1 - painter->now.opacity};
    g_auto(Path) flat = flattened(painter, path);
    g_auto(Path) ring = ring_of(&flat);
    const bool is_cut = cut(painter, &ring, clip_area);
    forget_fill(painter);
    if (ring.count < 3)
        return;
    if (is_cut)
        path_close(&ring);
    if (is_cut || !add_figure(painter, path, element))
        board_add_linear(painter->board, element, &ring);
    if (!is_cut && ring.count == flat.count)
        painter->filled = path_copy(&flat);
}

static void add_lines(Board *board, const Path *lines, Element element) {
    for (unsigned start = 0, end = 1; end <= lines->count; end++) {
        if (end < lines->count && lines->nodes[end].verb != PATH_MOVE)
            continue;
        const Path line = {.count = end - start, .nodes = lines->nodes + start};
        g_auto(Path) points = element.is_curved ? close_steps(&line) : path_copy(&line);
        if (line.count > 1)
            board_add_linear(board, element, &points);
        start = end;
    }
}

static bool has_curves(const Path *path) {
    for (unsigned i = 0; i < path->count; i++)
        if (path->nodes[i].verb == PATH_CURVE)
            return true;
    return false;
}

static void board_stroke(void *self, const Path *path, Stroke stroke) {
    BoardPainter *painter = self;
    Board *board = painter->board;
    stroke.width *= transform_scale(painter->now.place);
    stroke.dash = stroke_is_broken(stroke) ? stroke.dash : DASH_SOLID;
    Element element = {"line", .stroke = stroke, .transparency = 1 - painter->now.opacity};
    g_auto(Path) flat = flattened(painter, path);
    /* Excalidraw starts the dashes afresh at each point of a line, but not of a curve. */
    element.is_curved = stroke.dash != DASH_SOLID && has_curves(path);
    if (flat.count > 0 && !element.is_curved && path_equal(&flat, &painter->filled))
        ELEMENT_AT(board, board->elements->len - 1)->stroke = stroke;
    else if (cut(painter, &flat, clip_lines) || !add_figure(painter, path, element))
        add_lines(board, &flat, element);
    forget_fill(painter);
}

/* Text has been culled, so clips are not applied to it. */
static void board_text(void *self, const ShapedText *text, Point top_left, Color color) {
    BoardPainter *painter = self;
    forget_fill(painter);
    board_add_text(painter->board, text,
                   transform_then(transform_scaling(1, top_left), painter->now.place), color,
                   painter->now.opacity);
}

/* Of the box, which is in the present coordinates. */
static Rect unclipped_part(const BoardPainter *painter, Rect box) {
    const Transform inverse = transform_inverse(painter->now.place);
    for (guint i = 0; i < painter->clips->len; i++) {
        g_auto(Path) clip = path_transformed(&g_array_index(painter->clips, Path, i), inverse);
        box = rect_intersection(box, path_bounds(&clip));
    }
    return box;
}

static void put_crop(GString *out, Rect part, Rect box, Size pixels) {
    json_put_raw(out, "crop", "{");
    json_put_number(out, "x", (part.x - box.x) / box.w * pixels.w);
    json_put_number(out, "y", (part.y - box.y) / box.h * pixels.h);
    json_put_number(out, "width", part.w / box.w * pixels.w);
    json_put_number(out, "height", part.h / box.h * pixels.h);
    json_put_number(out, "naturalWidth", pixels.w);
    json_put_number(out, "naturalHeight", pixels.h);
    json_close(out, '}');
}

/* Its pixels may serve several places, so it is cropped to the clips of this one. */
static void board_image(void *self, Image *image, Rect box) {
    BoardPainter *painter = self;
    forget_fill(painter);
    const Path *plate = &painter->now.plate;
    const Rect part = unclipped_part(painter, box);
    if (!(part.w > 0 && part.h > 0))
        return;
    const bool is_cropped = !rect_encloses(rect_grown(part, 1), box);
    const bool fills_plate =
        rect_encloses(rect_grown(transform_rect(painter->now.place, box), 1), plate->box);
    Element *element =
        board_add_image(painter->board,
                        (Element){"image", pose_of(is_cropped ? part : box, painter->now.place),
                                  .radius = fills_plate ? plate->radius : 0,
                                  .transparency = 1 - painter->now.opacity},
                        image);
    if (is_cropped)
        put_crop(element->members, part, box, image_size(image));
}

static void push(BoardPainter *painter) {
    forget_fill(painter);
    g_array_append_val(painter->levels, painter->now);
}

static void board_push_clip(void *self, const Path *path) {
    BoardPainter *painter = self;
    push(painter);
    const Path clip = flattened(painter, path);
    g_array_append_val(painter->clips, clip);
    painter->now.clip_count++;
    painter->now.plate = path_box(transform_rect(painter->now.place, path->box),
                                  path->radius * transform_scale(painter->now.place));
}

static void board_push_transform(void *self, Transform transform) {
    BoardPainter *painter = self;
    push(painter);
    painter->now.place = transform_then(transform, painter->now.place);
}

static void board_push_opacity(void *self, double opacity, Rect bounds) {
    (void)bounds;
    BoardPainter *painter = self;
    push(painter);
    painter->now.opacity *= opacity;
}

static void board_pop(void *self) {
    BoardPainter *painter = self;
    forget_fill(painter);
    painter->now = g_array_index(painter->levels, Level, painter->levels->len - 1);
    g_array_set_size(painter->levels, painter->levels->len - 1);
    g_array_set_size(painter->clips, painter->now.clip_count);
}

static const PainterVTable board_painter_vtable = {
    .any = VTABLE_HEAD_OF(BoardPainter, board_painter_drop),
    .fill = board_fill,
    .stroke = board_stroke,
    .text = board_text,
    .image = board_image,
    .push_clip = board_push_clip,
    .push_transform = board_push_transform,
    .push_opacity = board_push_opacity,
    .pop = board_pop,
};

static void finish_clip(void *clip) {
    path_finish(clip);
}

BoxPainter board_painter_new(Board *board) {
    const BoardPainter painter = {board,
                                  {TRANSFORM_IDENTITY, .opacity = 1},
                                  g_array_new(FALSE, FALSE, sizeof(Level)),
                                  .clips = g_array_new(FALSE, FALSE, sizeof(Path))};
    g_array_set_clear_func(painter.clips, finish_clip);
    return (BoxPainter){.any = box_from(&board_painter_vtable.any, &painter)};
}
