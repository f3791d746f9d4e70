/* Mirroring. A type that is not its own mirror image keeps a Flip, and lists the sides that matter
 * to it as properties, by which scene_mirror finds them. */
#pragma once

#include "object/property.h"

typedef struct {
    bool flip_x, flip_y;
} Flip;

/* The entry for flip_x or flip_y, in a struct that has a member `Flip flip`. */
#define FLIP(Struct, side)                                                                         \
    .name = #side, .kind = PROPERTY_FLAG, .offset = offsetof(Struct, flip.side),                   \
    .size = sizeof(bool), FLIP_SIDE_##side
#define FLIP_SIDE_flip_x .title = "Mirrored", .purpose = PURPOSE_FLIP_X
#define FLIP_SIDE_flip_y .title = "Upside down", .purpose = PURPOSE_FLIP_Y

/* Mirrors a box of that size onto itself. */
static inline Transform flip_transform(Flip flip, Size size) {
    return (Transform){.xx = flip.flip_x ? -1 : 1,
                       .yy = flip.flip_y ? -1 : 1,
                       .dx = flip.flip_x ? size.w : 0,
                       .dy = flip.flip_y ? size.h : 0};
}
