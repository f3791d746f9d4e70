/* What a Picture is made of. Private to paint/. */
#pragma once

#include "paint/picture.h"

typedef enum {
    OP_FILL,
    OP_STROKE,
    OP_TEXT,
    OP_IMAGE,
    OP_CLIP,
    OP_TRANSFORM,
    OP_OPACITY,
    OP_POP
} OpKind;

/* One call to the painter. Text, images and opacity keep their area as a box path. */
typedef struct {
    OpKind kind;
    Color color;
    union {
        Path path;
        Transform transform;
    };
    union {
        struct {
            double width;
            Dash dash;
        };
        ShapedText *text;
        Image *image;
        double opacity;
    };
} Op;

struct Picture {
    Rect bounds;
    size_t count;
    Op ops[];
};

static inline bool op_is_push(const Op *op) {
    return op->kind == OP_CLIP || op->kind == OP_TRANSFORM || op->kind == OP_OPACITY;
}
