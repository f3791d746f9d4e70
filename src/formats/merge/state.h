/* What the stages of a merge share. */
#pragma once

#include "formats/merge/merge.h"

typedef enum { BASE, OURS, THEIRS, SIDES } Side;

/* Coordinates this close are the same, since saving rounds to thousandths. */
#define SAME_PLACE 0.005

/* An object that either side has. */
typedef struct {
    Id id, parent;
    char *body;       /* NULL while it is deleted */
    char *rival_body; /* in a conflict, their version; `body` is then ours */
    Id rival_id, rival_parent;
    GString *conflict; /* a line for each disagreement; NULL if there is none */
    GList place;       /* in the stacking order */
    /* Whether a side added, changed or moved it, other than by moving what carries it. */
    bool is_edited[SIDES];
    bool is_restacked[SIDES];
    bool is_redacted[SIDES]; /* the side made a redaction on it */
    bool is_replaced;        /* a side gave it another picture */
} Merged;

typedef struct {
    Revision *sides[SIDES];
    GHashTable *annotations[SIDES]; /* an image's Id to a GArray of the Ids of what lies on it */
    GHashTable *image_under[SIDES]; /* the reverse */
    GHashTable *carried[SIDES];     /* the Ids of the objects that merge_carry has moved */
    GPtrArray *objects;             /* of Merged: ours, then those that only they have */
    GHashTable *by_id;
    Merged top; /* the drawing's own keys */
} Merge;

static inline const char *side_name(Side side) {
    return side == OURS ? "ours" : "theirs";
}

static inline Side other_side(Side side) {
    return side == OURS ? THEIRS : OURS;
}

/* The merged object with that id; NULL if neither side has it. */
static inline Merged *merge_find(const Merge *merge, Id id) {
    return g_hash_table_lookup(merge->by_id, GUINT_TO_POINTER(id));
}

static inline Scene *merge_scene(const Merge *merge, Side side) {
    return merge->sides[side]->drawing->scene;
}

/* The Ids of what lies on the image on that side; NULL if nothing does. */
static inline const GArray *merge_annotations_of(const Merge *merge, Side side, Id image) {
    return g_hash_table_lookup(merge->annotations[side], GUINT_TO_POINTER(image));
}

/* The image that the object annotates on that side, or 0. */
static inline Id merge_image_under(const Merge *merge, Side side, Id id) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(merge->image_under[side], GUINT_TO_POINTER(id)));
}

void merged_add_conflict(Merged *merged, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The stages, in order. */

/* Gives every copy of an image, on all three sides, each redaction that any of them has. */
void merge_share_redactions(Merge *merge);

/* merge_names and merge_places rewrite the three scenes, so that a rename or a carrier's move is in
 * all of them. */
void merge_names(Merge *merge);
void merge_places(Merge *merge);

/* Merges the properties of an object that both sides have, or of `top`. */
void merge_properties(const Merge *merge, Merged *merged);

/* Whether the side changed the object in any way but by having its ends follow their objects. */
bool merge_is_edited(const Merge *merge, Side side, Id id);

/* Brings back what was deleted on one side and is wanted on the other, and undoes parent loops. */
void merge_structure(Merge *merge);

/* Links the `place` of each object that is kept into `order`. Only the order of siblings counts. */
void merge_stacking(Merge *merge, GQueue *order);

/* On the merged drawing: drops links to what is gone, routes arrows, and marks conflicts. */
void merge_finish_drawing(const Merge *merge, Drawing *drawing);

/* Helpers of the stages. */

/* Appends the object, its descendants, and what lies on any image among them. */
void merge_list_load(const Merge *merge, Side side, size_t index, Indexes *load);
void merge_carry(Merge *merge, Side side, const Indexes *load, Transform by);
void merge_separate_additions(Merge *merge);

/* Visits the widget behind each use of a name that the side has added. */
typedef void NameVisitor(const Merge *merge, Side side, Merged *widget, bool keeps_a_name);
void merge_visit_new_name_uses(const Merge *merge, Side side, NameVisitor *visit);

/* Adds a conflict where the result hides what a side made, or shows what was to stay hidden. */
void merge_check_visibility(const Merge *merge, const Scene *result);

void merge_place_rival(const Merge *merge, Scene *scene, const Merged *merged);

/* A connector's points are merged in three parts: its start, its bends and its end. The functions
 * below take an object that all three sides have. */

/* The merged points as JSON, for the caller to free; NULL if they conflict, or it is no
 * connector. */
char *merge_connector_points(const Merge *merge, Id id);

/* Whether the object is a connector whose points the side left alone or merely had rerouted. */
bool connector_only_followed(const Merge *merge, Side side, Id id);

/* Whether the side moved the user's corners of a connector only by moving its objects. */
bool via_only_followed(const Merge *merge, Side side, Id id);
