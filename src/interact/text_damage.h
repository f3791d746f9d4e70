/* Keeps a key or a blink in a long label from repainting more than the glyphs that it changes. */
#pragma once

#include "interact/host.h"
#include "scene/partial_damage.h"

typedef struct {
    const Host *host; /* NULL for a label that is not worth it */
    PartialDamage partial;
    ShapedText *text;
    Point origin;
} TextDamage;

/* Around a change to the label that the host is editing. */
TextDamage text_damage_begin(const Host *host);
void text_damage_end(TextDamage *damage);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TextDamage, text_damage_end)
