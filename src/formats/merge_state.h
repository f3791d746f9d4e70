/* What the stages of a merge share. */
#pragma once

#include "formats/merge.h"

typedef enum { BASE, OURS, THEIRS, SIDES } Side;

/* An object that either side has. */
typedef struct {
    Id id, parent;
    char *body;       /* NULL while it is deleted */
    char *rival_body; /* in a conflict, their version; `body` is then ours */
    Id rival_id, rival_parent;
    GString *conflict; /* a line for each disagreement; NULL if there is none */
    GList place;       /* in the stacking order */
} Merged;

typedef struct {
    Revision *sides[SIDES];
    GHashTable *redacted[SIDES]; /* the Ids of the images on which a side made a redaction */
    GPtrArray *objects;          /* of Merged: ours, then those that only they have */
    GHashTable *by_id;
    Merged top; /* the drawing's own keys */
} Merge;

static inline const char *side_name(Side side) {
    return side == OURS ? "ours" : "theirs";
}

static inline Side other_side(Side side) {
    return side == OURS ? THEIRS : OURS;
}

/* NULL if neither side has it. */
static inline Merged *merge_find(const Merge *merge, Id id) {
    return g_hash_table_lookup(merge->by_id, GUINT_TO_POINTER(id));
}

void merged_add_conflict(Merged *merged, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The stages, in order. */

/* Gives every copy of an image, on all three sides, each redaction that any of them has. */
void merge_share_redactions(Merge *merge);

/* For an object that both sides have, or for `top`. */
void merge_properties(const Merge *merge, Merged *merged);

/* Whether the side changed the object in any way but by having its ends follow their objects. */
bool merge_is_edited(const Merge *merge, Side side, Id id);

/* Brings back what was deleted on one side and is wanted on the other, and undoes parent loops. */
void merge_structure(Merge *merge);

/* Links the `place` of each object that is kept into `order`. Only the order of siblings counts. */
void merge_stacking(Merge *merge, GQueue *order);

/* On the merged drawing: drops links to what is gone, routes arrows, and marks conflicts. */
void merge_finish_drawing(const Merge *merge, Drawing *drawing);

/* A connector's points are merged in three parts: its start, its bends and its end. These take an
 * object that all three sides have. */

/* As JSON, for the caller to free; NULL if they conflict, or it is no connector. */
char *merge_connector_points(const Merge *merge, Id id);

/* Whether it is a connector whose points the side left alone or merely had rerouted. */
bool connector_only_followed(const Merge *merge, Side side, Id id);
