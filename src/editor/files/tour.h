/* The tour: assets/examples/tour.dyndraw, built into the program. */
#pragma once

#include "formats/drawing.h"

/* A new document, which is never saved back. */
Drawing *tour_drawing(void);
