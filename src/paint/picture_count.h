/* Counts what a picture holds. */
#pragma once

#include "paint/picture.h"

/* Its fills and strokes. */
size_t picture_shape_count(const Picture *picture);
