#include "paint/picture_ink.h"

#include "paint/path_reach.h"
#include "paint/picture_parts.h"
#include "paint/text/face.h"
#include "paint/text/shaped_text.h"

static const double WIDEST_LINE = 6, LARGEST_HEAD = 24, LOWEST_SLAB = 64;

/* In ems: how far above or below its origin a glyph may have ink. */
static const double GLYPH_REACH = 4;

/* It goes to and fro far more than an outline does, as a pen does to blot something out. */
static bool is_scribble(const Path *path) {
    enum { FEWEST_NODES = 6, LEAST_TURNS = 3 };
    if (path->count < FEWEST_NODES)
        return false;
    double length = 0;
    for (const PathNode *node = path->nodes + 1; node < path->nodes + path->count; node++)
        length += node->verb == PATH_MOVE ? 0 : point_distance(node[-1].at, node->at);
    const Rect bounds = path_bounds(path);
    return length > LEAST_TURNS * (bounds.w + bounds.h);
}

static InkKinds kind_of(const Op *op) {
    if (op->kind == OP_STROKE)
        return op->width <= WIDEST_LINE && !is_scribble(&op->path) ? INK_LINES : INK_AREAS;
    if (op->kind != OP_FILL)
        return op->kind == OP_TEXT ? INK_GLYPHS : op->kind == OP_IMAGE ? INK_PIXELS : 0;
    const Rect bounds = path_bounds(&op->path);
    return op->path.form == PATH_FREE && MAX(bounds.w, bounds.h) <= LARGEST_HEAD ? INK_LINES
                                                                                 : INK_AREAS;
}

static void survey_text(InkSurvey *survey, const Op *op) {
    for (const Glyph *glyph = op->text->glyphs; glyph < op->text->glyphs + op->text->count;
         glyph++) {
        const double alpha =
            color_channel(glyph->color != COLOR_NONE ? glyph->color : op->color, 3);
        survey->strongest = MAX(survey->strongest, alpha);
        survey->faintest_text = MIN(survey->faintest_text, alpha);
    }
}

InkSurvey picture_survey(const Picture *picture) {
    InkSurvey survey = {.faintest_text = 1, .is_plain = true};
    double fading = 1;
    for (const Op *op = picture->ops; op < picture->ops + picture->count; op++) {
        if (op->kind == OP_OPACITY)
            fading *= op->opacity;
        survey.has_clip |= op->kind == OP_CLIP;
        if (op_is_push(op) || op->kind == OP_POP)
            continue;
        const bool is_shape = op->kind == OP_FILL || op->kind == OP_STROKE;
        survey.kinds |= kind_of(op);
        survey.nodes += op->path.form == PATH_FREE ? op->path.count : 1;
        survey.has_wash |= op->kind == OP_FILL && op->path.form != PATH_FREE;
        survey.is_plain &= is_shape && op->path.form != PATH_FREE;
        if (op->kind == OP_TEXT)
            survey_text(&survey, op);
        else
            survey.strongest = MAX(survey.strongest, is_shape ? color_channel(op->color, 3) : 1);
    }
    survey.faintest_text *= fading;
    return survey;
}

void picture_visit_texts(const Picture *picture, void (*visit)(void *data, const ShapedText *text),
                         void *data) {
    for (const Op *op = picture->ops; op < picture->ops + picture->count; op++)
        if (op->kind == OP_TEXT)
            visit(data, op->text);
}

const Image *picture_first_image(const Picture *picture, Rect *box) {
    for (const Op *op = picture->ops; op < picture->ops + picture->count; op++)
        if (op->kind == OP_IMAGE) {
            *box = path_bounds(&op->path);
            return op->image;
        }
    return NULL;
}

static bool text_reaches(const ShapedText *text, Rect area) {
    if (!rect_overlaps(text->bounds, area))
        return false;
    const double reach = GLYPH_REACH * shaped_text_largest_size(text);
    const GlyphRange near = shaped_text_between(text, area.y - reach, area.y + area.h + reach);
    for (const Glyph *glyph = near.first; glyph < near.end; glyph++) {
        const Transform em =
            transform_scaling(glyph_size(text, glyph), (Point){glyph->x, glyph->y});
        if (fabs(glyph->x - rect_center(area).x) < 3 * reach + area.w &&
            rect_overlaps(transform_rect(em, face_glyph_metrics(glyph->face, glyph->index).ink),
                          area))
            return true;
    }
    return false;
}

static bool op_reaches(const Op *op, Rect area) {
    if (op->kind == OP_TEXT)
        return text_reaches(op->text, rect_moved(area, point_scale(rect_origin(op->path.box), -1)));
    const bool is_filled = op->kind != OP_STROKE;
    const Rect reach = is_filled ? area : rect_grown(area, op->width / 2);
    if (op->path.form != PATH_FREE && !rect_overlaps(op->path.box, reach))
        return false;
    return path_surely_encloses(&op->path, rect_grown(reach, 1e-6))
               ? is_filled
               : path_reaches(&op->path, is_filled, reach);
}

/* Looks at the ops from *cursor up to a pop or the end, and leaves it there unless one reaches. */
static bool any_reaches(const Op **cursor, const Op *end, InkKinds kinds, Rect area) {
    while (*cursor < end && (*cursor)->kind != OP_POP) {
        const Op *op = (*cursor)++;
        if (!op_is_push(op)) {
            if (!rect_is_nowhere(area) && op_reaches(op, area) && kind_of(op) & kinds)
                return true;
            continue;
        }
        const Rect inner = op->kind == OP_TRANSFORM
                               ? transform_rect(transform_inverse(op->transform), area)
                               : rect_intersection(area, path_bounds(&op->path));
        if (any_reaches(cursor, end, kinds, inner))
            return true;
        (*cursor)++;
    }
    return false;
}

bool picture_reaches(const Picture *picture, InkKinds kinds, Rect area) {
    const Op *cursor = picture->ops;
    return rect_overlaps(picture->bounds, area) &&
           any_reaches(&cursor, picture->ops + picture->count, kinds, area);
}

/* Level strips of one height. What a fill goes around lies between its edges in each. */
typedef struct {
    Rect *slabs;
    size_t count;
    Rect all;
    double margin; /* around the pieces that are being added */
} Slabs;

static void add_piece(void *data, Rect piece) {
    const Slabs *slabs = data;
    const double height = slabs->all.h / (double)slabs->count;
    piece = rect_intersection(rect_grown(piece, slabs->margin), slabs->all);
    if (!(piece.w >= 0 && piece.h >= 0))
        return;
    for (size_t i = (size_t)((piece.y - slabs->all.y) / height); i < slabs->count; i++) {
        const double top = slabs->all.y + (double)i * height;
        if (top > piece.y + piece.h)
            break;
        slabs->slabs[i] = rect_union(slabs->slabs[i], (Rect){piece.x, top, piece.w, height});
    }
}

/* Walks as any_reaches does. */
static void add_ops(Slabs *slabs, const Op **cursor, const Op *end, Transform place) {
    while (*cursor < end && (*cursor)->kind != OP_POP) {
        const Op *op = (*cursor)++;
        if (op_is_push(op)) {
            add_ops(slabs, cursor, end,
                    op->kind == OP_TRANSFORM ? transform_then(op->transform, place) : place);
            (*cursor)++;
        } else if (op->kind != OP_TEXT) {
            slabs->margin = op->kind == OP_STROKE ? op->width / 2 * transform_scale(place) : 0;
            path_visit_pieces(&op->path, op->kind != OP_STROKE, place,
                              slabs->all.h / (double)slabs->count, add_piece, slabs);
        }
    }
}

size_t picture_slabs(const Picture *picture, Transform place, Rect slabs[PICTURE_MOST_SLABS]) {
    size_t count = picture_covers(picture, slabs);
    for (size_t i = 0; i < count; i++)
        slabs[i] = transform_rect(place, slabs[i]);
    if (count != 1 || !(MIN(slabs[0].w, slabs[0].h) >= 2 * LOWEST_SLAB) ||
        (transform_is_upright(place) && picture_opaque_body(picture)))
        return count;
    Slabs cut = {slabs, (size_t)MIN(slabs[0].h / LOWEST_SLAB, PICTURE_MOST_SLABS), slabs[0], 0};
    for (size_t i = 0; i < cut.count; i++)
        slabs[i] = RECT_NOWHERE;
    const Op *cursor = picture->ops;
    add_ops(&cut, &cursor, picture->ops + picture->count, place);
    count = 0;
    for (size_t i = 0; i < cut.count; i++)
        if (!rect_is_nowhere(slabs[i]))
            slabs[count++] = slabs[i];
    return count;
}

static const Op *next_shape(const Picture *picture, const Op *op) {
    for (; op < picture->ops + picture->count; op++)
        if (op->kind == OP_FILL || op->kind == OP_STROKE)
            return op;
    return NULL;
}

bool picture_shapes_equal(const Picture *a, const Picture *b) {
    const Op *first = next_shape(a, a->ops), *second = next_shape(b, b->ops);
    while (first && second && path_equal(&first->path, &second->path)) {
        first = next_shape(a, first + 1);
        second = next_shape(b, second + 1);
    }
    return !first && !second;
}
