/* Sequenced: the trait of objects that take part in a sequence diagram. The type says which part it
 * plays and remembers what it belongs to; the scene lays the diagram out. */
#pragma once

#include "object/draw.h"

typedef enum {
    PART_NONE,
    PART_LIFELINE,   /* a head, with a line down the middle of its box */
    PART_MESSAGE,    /* a Connector, while both its ends are on lifelines */
    PART_ACTIVATION, /* a bar on a lifeline, at whose edge messages end */
    PART_NOTE,       /* it lies on or beside a lifeline */
    PART_FRAGMENT,   /* a box around some messages */
    PART_DIVIDER,    /* it runs across a fragment */
} SequencePart;

typedef struct {
    AnyVTable any;
    size_t part; /* a SequencePart; a vtable is made of whole words */
    /* The height at the top of its box that messages keep below. Default: 0. */
    double (*heading)(const void *self, const DrawContext *context);
    /* The lifeline that it belongs to, or a divider's fragment; 0 for none. Default: 0. */
    Id (*owner)(const void *self);
    /* Stores the owner. Default: nothing happens. */
    void (*set_owner)(void *self, Id owner);
} SequencedVTable;

DECLARE_DYN(Sequenced);

extern const Trait sequenced_trait;

/* PART_NONE if the object's type lacks the trait. */
SequencePart sequenced_part(DynDraw object);

/* The dispatch functions. Each runs the default if the slot is NULL, or the trait is lacking. */
double sequenced_heading(DynDraw object, const DrawContext *context);
Id sequenced_owner(DynDraw object);
void sequenced_set_owner(DynDraw object, Id owner);
