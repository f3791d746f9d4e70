#include "paint/picture_count.h"

#include "paint/picture_parts.h"

size_t picture_shape_count(const Picture *picture) {
    size_t count = 0;
    for (size_t i = 0; i < picture->count; i++)
        count += picture->ops[i].kind == OP_FILL || picture->ops[i].kind == OP_STROKE;
    return count;
}
