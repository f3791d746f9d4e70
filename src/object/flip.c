#include "object/flip.h"

Transform flip_transform(Flip flip, Size size) {
    return (Transform){.xx = flip.flip_x ? -1 : 1,
                       .yy = flip.flip_y ? -1 : 1,
                       .dx = flip.flip_x ? size.w : 0,
                       .dy = flip.flip_y ? size.h : 0};
}
