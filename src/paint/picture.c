#include "paint/picture_parts.h"

#include "paint/image/view.h"
#include "trait/shared.h"

#include <string.h>

static void op_finish(void *element) {
    Op *op = element;
    if (op->kind != OP_TRANSFORM)
        path_finish(&op->path);
    if (op->kind == OP_TEXT)
        shaped_text_unref(op->text);
    if (op->kind == OP_IMAGE)
        image_unref(op->image);
}

typedef struct {
    GArray *ops;
} Recorder;

static void recorder_drop(void *self) {
    Recorder *recorder = self;
    g_array_unref(recorder->ops);
}

static void record(void *self, Op op) {
    Recorder *recorder = self;
    g_array_append_val(recorder->ops, op);
}

/* With no room to grow, since a picture never changes. */
static Path tight_copy(const Path *path) {
    Path copy = *path;
    copy.nodes = g_memdup2(path->nodes, path->count * sizeof *path->nodes);
    return copy;
}

static void record_fill(void *self, const Path *path, Color color) {
    record(self, (Op){OP_FILL, color, .path = tight_copy(path)});
}

static void record_stroke(void *self, const Path *path, Stroke stroke) {
    record(self, (Op){OP_STROKE, stroke.color, .path = tight_copy(path), .width = stroke.width,
                      .dash = stroke.dash});
}

static void record_text(void *self, const ShapedText *text, Point top_left, Color color) {
    const Path box = path_box(rect_moved(rect_of_size(text->size), top_left), 0);
    record(self, (Op){OP_TEXT, color, .path = box, .text = shaped_text_ref(text)});
}

static void record_image(void *self, Image *image, Rect box) {
    record(self, (Op){OP_IMAGE, .path = path_box(box, 0), .image = image_ref(image)});
}

static void record_clip(void *self, const Path *path) {
    record(self, (Op){OP_CLIP, .path = tight_copy(path)});
}

static void record_transform(void *self, Transform transform) {
    record(self, (Op){OP_TRANSFORM, .transform = transform});
}

static void record_opacity(void *self, double opacity, Rect bounds) {
    record(self, (Op){OP_OPACITY, .path = path_box(bounds, 0), .opacity = opacity});
}

/* A push with nothing in it is dropped. */
static void record_pop(void *self) {
    GArray *ops = ((Recorder *)self)->ops;
    if (ops->len > 0 && op_is_push(&g_array_index(ops, Op, ops->len - 1)))
        g_array_remove_index(ops, ops->len - 1);
    else
        record(self, (Op){.kind = OP_POP});
}

static const PainterVTable recorder_vtable = {
    .any = VTABLE_HEAD_OF(Recorder, recorder_drop),
    .fill = record_fill,
    .stroke = record_stroke,
    .text = record_text,
    .image = record_image,
    .push_clip = record_clip,
    .push_transform = record_transform,
    .push_opacity = record_opacity,
    .pop = record_pop,
};

BoxPainter recorder_new(void) {
    const Recorder recorder = {g_array_sized_new(FALSE, FALSE, sizeof(Op), 4)};
    g_array_set_clear_func(recorder.ops, op_finish);
    return (BoxPainter){.any = box_from(&recorder_vtable.any, &recorder)};
}

/* The bounds of the op at *cursor with, if it is a push, all up to its pop. Moves past them. */
static Rect take_bounds(const Op **cursor) {
    const Op *op = (*cursor)++;
    if (op->kind == OP_TEXT)
        return rect_moved(op->text->bounds, rect_origin(op->path.box));
    if (!op_is_push(op))
        return rect_grown(path_bounds(&op->path), op->kind == OP_STROKE ? op->width / 2 : 0);
    Rect inner = RECT_NOWHERE;
    while ((*cursor)->kind != OP_POP)
        inner = rect_union(inner, take_bounds(cursor));
    (*cursor)++;
    return op->kind == OP_TRANSFORM ? transform_rect(op->transform, inner)
                                    : rect_intersection(inner, path_bounds(&op->path));
}

Picture *recorder_finish(BoxPainter *recorder) {
    const Recorder *self = recorder->data;
    gsize count = 0;
    g_autofree Op *ops = g_array_steal(self->ops, &count);
    box_drop(&recorder->any);

    Picture *picture = g_atomic_rc_box_alloc(sizeof *picture + count * sizeof(Op));
    picture->count = count;
    picture->bounds = RECT_NOWHERE;
    if (count > 0)
        memcpy(picture->ops, ops, count * sizeof(Op));
    for (const Op *op = picture->ops; op < picture->ops + count;)
        picture->bounds = rect_union(picture->bounds, take_bounds(&op));
    return picture;
}

Picture *picture_ref(Picture *picture) {
    return g_atomic_rc_box_acquire(picture);
}

static void picture_clear(void *self) {
    Picture *picture = self;
    for (size_t i = 0; i < picture->count; i++)
        op_finish(&picture->ops[i]);
}

void picture_unref(Picture *picture) {
    g_atomic_rc_box_release_full(picture, picture_clear);
}

static void op_replay(const Op *op, DynPainter painter) {
    switch (op->kind) {
    case OP_FILL:
        paint_fill(painter, op->path, op->color);
        break;
    case OP_STROKE:
        paint_stroke(painter, op->path, (Stroke){op->color, op->width, op->dash});
        break;
    case OP_TEXT:
        paint_shaped(painter, op->text, rect_origin(op->path.box), op->color);
        break;
    case OP_IMAGE:
        paint_image(painter, op->image, op->path.box);
        break;
    case OP_CLIP:
        paint_push_clip(painter, op->path);
        break;
    case OP_TRANSFORM:
        paint_push_transform(painter, op->transform);
        break;
    case OP_OPACITY:
        paint_push_opacity(painter, op->opacity, op->path.box);
        break;
    case OP_POP:
        paint_pop(painter);
        break;
    }
}

void picture_replay(const Picture *picture, DynPainter painter) {
    for (size_t i = 0; i < picture->count; i++)
        op_replay(&picture->ops[i], painter);
}

Rect picture_bounds(const Picture *picture) {
    return picture->bounds;
}

/* An area within the op's bounds where it surely has no ink; nowhere if none is known. */
static Rect hollow_of(const Op *op) {
    if (op->kind != OP_STROKE || op->path.form == PATH_FREE)
        return RECT_NOWHERE;
    const Rect box = op->path.box;
    const Rect within = op->path.form == PATH_ELLIPSE ? rect_inset(box, 0.15 * box.w, 0.15 * box.h)
                                                      : rect_grown(box, -0.3 * op->path.radius);
    return rect_grown(within, -op->width / 2);
}

size_t picture_covers(const Picture *picture, Rect areas[PICTURE_MOST_COVERS]) {
    const Rect all = picture->bounds;
    Rect hollow = all;
    bool covers = false, is_moved = false;
    for (const Op *op = picture->ops; op < picture->ops + picture->count; op++) {
        is_moved |= op->kind == OP_TRANSFORM;
        if (op->kind == OP_IMAGE || (op->kind != OP_TEXT && color_is_visible(op->color))) {
            covers = true;
            hollow = is_moved ? RECT_NOWHERE : rect_intersection(hollow, hollow_of(op));
        }
    }
    areas[0] = all;
    if (!covers || rect_is_nowhere(hollow))
        return covers;
    const Point near = rect_origin(all), far = rect_at(all, (Point){1, 1});
    areas[0] = rect_between(near, (Point){far.x, hollow.y});
    areas[1] = rect_between(near, (Point){hollow.x, far.y});
    areas[2] = rect_between((Point){near.x, hollow.y + hollow.h}, far);
    areas[3] = rect_between((Point){hollow.x + hollow.w, near.y}, far);
    return PICTURE_MOST_COVERS;
}

const Path *picture_opaque_body(const Picture *picture) {
    for (const Op *op = picture->ops; op < picture->ops + picture->count && !op_is_push(op); op++)
        if (op->kind == OP_FILL && op->path.form != PATH_FREE && color_is_opaque(op->color))
            return &op->path;
    return NULL;
}

static bool area_hit(const Path *path, Point point, double reach) {
    return path_contains(path, point) || path_distance(path, point) <= reach;
}

/* Walks as take_bounds does. */
static bool take_hit(const Op **cursor, Point point, double reach) {
    const Op *op = (*cursor)++;
    if (op->kind == OP_STROKE)
        return path_distance(&op->path, point) <= reach + op->width / 2;
    if (!op_is_push(op))
        return area_hit(&op->path, point, reach);
    if (op->kind == OP_TRANSFORM) {
        point = transform_point(transform_inverse(op->transform), point);
        reach /= transform_scale(op->transform);
    }
    bool hit = false;
    while ((*cursor)->kind != OP_POP)
        hit |= take_hit(cursor, point, reach);
    (*cursor)++;
    return hit && (op->kind != OP_CLIP || area_hit(&op->path, point, reach));
}

bool picture_hit(const Picture *picture, Point point, double reach) {
    for (const Op *op = picture->ops; op < picture->ops + picture->count;)
        if (take_hit(&op, point, reach))
            return true;
    return false;
}

static bool op_equal(const Op *a, const Op *b) {
    if (a->kind != b->kind || a->color != b->color)
        return false;
    if (a->kind == OP_TRANSFORM) {
        const Transform s = a->transform, t = b->transform;
        return s.xx == t.xx && s.yx == t.yx && s.xy == t.xy && s.yy == t.yy && s.dx == t.dx &&
               s.dy == t.dy;
    }
    return path_equal(&a->path, &b->path) &&
           (a->kind != OP_STROKE || (a->width == b->width && a->dash == b->dash)) &&
           (a->kind != OP_TEXT || shared_equal(a->text, b->text)) &&
           (a->kind != OP_IMAGE || images_are_same(a->image, b->image)) &&
           (a->kind != OP_OPACITY || a->opacity == b->opacity);
}

static bool ops_equal(const Op *a, const Op *a_end, const Op *b, const Op *b_end) {
    for (; a < a_end && b < b_end; a++, b++)
        if (!op_equal(a, b))
            return false;
    return a == a_end && b == b_end;
}

bool picture_blends(const Picture *picture) {
    for (size_t i = 0; i < picture->count; i++)
        if (picture->ops[i].kind == OP_STROKE && picture->ops[i].dash == DASH_HIGHLIGHT)
            return true;
    return false;
}

bool picture_equal(const Picture *a, const Picture *b) {
    return ops_equal(a->ops, a->ops + a->count, b->ops, b->ops + b->count);
}

void picture_difference(const Picture *a, const Picture *b, GArray *rects) {
    const Op *a_end = a->ops + a->count, *b_end = b->ops + b->count;
    for (const Op *a_next = a->ops, *b_next = b->ops; a_next < a_end || b_next < b_end;) {
        const Op *a_op = a_next, *b_op = b_next;
        const Rect both[] = {a_op < a_end ? take_bounds(&a_next) : RECT_NOWHERE,
                             b_op < b_end ? take_bounds(&b_next) : RECT_NOWHERE};
        if (!ops_equal(a_op, a_next, b_op, b_next))
            g_array_append_vals(rects, both, 2);
    }
}
