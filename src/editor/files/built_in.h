/* The tour and the lessons: two drawings of assets/examples, built into the program. */
#pragma once

#include "formats/drawing.h"

/* Each is untitled, so that saving it asks for a name. */
Drawing *tour_drawing(void);
Drawing *lessons_drawing(void);

/* The kit's masters, and the starting points. */
Drawing *kit_drawing(void);
