/* The colours that a drawing made for light paper has on dark paper. */
#pragma once

#include "paint/color.h"

/* Relative luminance as WCAG has it, from 0 to 1. It ignores alpha. */
double color_luminance(Color color);

/* Whether the colour, laid over white, is paper for dark ink. */
bool color_is_light(Color color);

/* The colour of the same hue and alpha at the other end of the scale, so that any two keep their
 * contrast ratio. A shadow stays as it is. Any thread may ask. */
Color color_for_dark(Color color);
