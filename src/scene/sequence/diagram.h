/* One sequence diagram while it is laid out. Private to scene/sequence/. */
#pragma once

#include "object/sequenced.h"
#include "scene/sequence/sequence.h"
#include "scene/storage.h"

/* Less than this is the error of arithmetic, or of saving. */
#define SEQUENCE_SETTLED 0.02

/* A head that is this near to the others' height stands in their row. */
#define HEAD_REACH 130.0

/* No part lies further than this from its lifeline's box. */
#define PART_REACH 80.0

/* How far a message to self goes out. */
#define LOOP_WIDTH 36.0

typedef struct {
    size_t index;
    Rect was, box; /* before the open transaction, and as it is laid out */
    double heading;
    guint rank; /* from the left */
} Lifeline;

typedef struct {
    size_t index;
    Lifeline *ends[2];
    Size label;
    double y, was_y;  /* NAN if it has no points, or was no message */
    double drop;      /* from its start to its end, which only one to self has */
    bool needs_width; /* it is new, or so is its label */
    bool is_doomed;   /* it is about to be removed, and its room closed */
} Message;

/* An activation, a note, a fragment or a divider. */
typedef struct {
    size_t index;
    SequencePart part;
    Lifeline *lifeline;
    Rect box;
    bool has_moved; /* in the open transaction, so it is not also carried */
} Member;

typedef struct {
    Scene *scene;
    GPtrArray *lifelines;
    GHashTable *by_index; /* the same Lifelines */
    GArray *messages;     /* in paint order, and from the top once they have their rows */
    GArray *members;
    double carried; /* how far all the lifelines have gone down together */
} Diagram;

#define LIFELINE_AT(diagram, i) ((Lifeline *)(diagram)->lifelines->pdata[i])
#define MESSAGE_AT(diagram, i) (&g_array_index((diagram)->messages, Message, i))
#define MEMBER_AT(diagram, i) (&g_array_index((diagram)->members, Member, i))

static inline SequencePart part_at(const Scene *scene, size_t index) {
    return index == SCENE_NONE ? PART_NONE : sequenced_part(scene_object(scene, index));
}

static inline double middle_of(Rect box) {
    return box.x + box.w / 2;
}

static inline double bottom_of(Rect box) {
    return box.y + box.h;
}

static inline bool are_apart(double a, double b) {
    return fabs(a - b) > SEQUENCE_SETTLED;
}

static inline int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

/* owners.c */

double heading_at(const Scene *scene, size_t index);

/* Gives the object the box, upright, unless it has it. */
void settle_box(Scene *scene, size_t index, Rect box);

/* The lifeline that a member belongs to, through its fragment if need be; or SCENE_NONE. */
size_t lifeline_of(const Scene *scene, size_t index);

/* Settles what the changed parts belong to, and returns the lifelines that they concern. */
Indexes *settle_owners(Scene *scene, const Indexes *changed, guint first);

/* sequence.c: closes the room that the messages in `doomed` take. */
void close_gaps(Scene *scene, const Indexes *doomed);

/* gather.c */

Diagram diagram_gather(Scene *scene, size_t lifeline);
void diagram_finish(Diagram *diagram);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diagram, diagram_finish)

/* The steps, in order. The first two change only the Diagram. */

/* columns.c: levels the heads, makes room for new labels, and takes members along. */
void place_columns(Diagram *diagram);

/* rows.c: gives everything its height, and the lifelines their length. `edited` is the one message
 * that the user has changed, or SCENE_NONE. */
void place_rows(Diagram *diagram, size_t edited);

/* messages.c: nests the activations, and runs each message between them. */
void place_messages(Diagram *diagram);
