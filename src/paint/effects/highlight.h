/* How a DASH_HIGHLIGHT stroke is laid on, in two solid passes that both leave black as it is.
 * Multiplying tints what is light. That would not show on a dark ground, so a colour dodge lifts
 * the ground first. */
#pragma once

#include "paint/painter.h"

typedef struct {
    Stroke dodge, multiply;
} Highlight;

static inline Highlight highlight_of(Stroke stroke) {
    const double MOST_GAIN = 9;
    Color lift = 0;
    for (int channel = 0; channel < 3; channel++) {
        const double gain = 1 + MOST_GAIN * color_channel(stroke.color, channel);
        lift = (lift | (Color)lround(255 * (1 - 1 / gain))) << 8;
    }
    return (Highlight){{lift | (stroke.color & 0xff) / 2, stroke.width, DASH_SOLID},
                       {stroke.color, stroke.width, DASH_SOLID}};
}
