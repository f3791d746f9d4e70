/* The scene's arrays. Private to scene/. */
#pragma once

#include "scene/connectors/attached.h"
#include "scene/id_table.h"
#include "scene/query.h"
#include "scene/relations.h"
#include "scene/routing/traffic.h"
#include "scene/transaction.h"

/* Where an object may have ink, packed small so that scanning all of them is quick. */
typedef struct {
    float left, top, right, bottom;
} Extent;

#define EXTENT_NOWHERE ((Extent){INFINITY, INFINITY, -INFINITY, -INFINITY})

/* Objects that are neighbours in the order are mostly neighbours in the drawing, so one extent
 * around each run of this many lets a query skip most of the rest. */
enum { RUN_LENGTH = 64 };

/* The scene's bookkeeping for one object. It is kept by id, so it does not move when objects do. */
typedef struct {
    uint32_t position; /* the index plus one; 0 when absent */
    uint32_t revision;
    bool is_stale; /* its extent must be worked out again */
    bool is_edited;
    bool is_unresolved, is_invalidated;
    bool is_unindexed; /* Relations has yet to see its last change */
    bool has_arrived;  /* it is in the scene's Traffic */
    /* The place, plus one, of the change that keeps each in the open transaction; or 0. */
    uint32_t node_saved, object_saved;
} Tracking;

struct Scene {
    Vec objects;
    GArray *nodes;   /* a Node for each object */
    GArray *extents; /* an Extent for each object */
    GArray *runs;    /* an Extent around each run of objects, perhaps loose */
    IdTable *tracking;
    GArray *stale;  /* of Id */
    GArray *edited; /* of Id */
    GArray *damage;
    IndexRange changed; /* since the damage was last taken */
    Attached *attached;
    GHashTable *frames;  /* the Ids of screens, masters and clipping containers */
    GHashTable *strays;  /* the Ids of connectors that need another parent */
    GArray *unresolved;  /* of Id: what scene_resolve has yet to see */
    GArray *annotations; /* as scene_tie_annotations was given them; may be NULL */
    GHashTable *growths; /* private to scene/resolve/measure.c; emptied with each transaction */
    GHashTable *pinned;  /* likewise, for scene/layout/pins.c */
    GHashTable *ranks;   /* likewise, the places in their stacks of siblings of a raised object */
    Id confined;
    bool may_have_cycle;  /* among its bindings */
    Relations *relations; /* NULL until the drawing has a component, a variable or a binding */
    unsigned passes;      /* how often scene_resolve has run in the open transaction */
    unsigned holds;       /* Holds, until that ends */
    Traffic traffic;
    uint32_t version;
    const Theme *theme, *plain_theme; /* with the drawing's accent, and as it was given */
    Interaction interaction;
    Id isolated;
    Transaction *open;
};

Tracking *scene_tracking(const Scene *scene, Id id);

/* Call before the object changes: damages where it was, and marks its subtree's extents stale. */
void scene_touch(Scene *scene, size_t index);
void scene_touch_object(Scene *scene, size_t index);

void scene_note_edited(Scene *scene, Id id);

typedef enum {
    UNRESOLVED_IF_CHANGED, /* the pass compares the object with what it was */
    UNRESOLVED_WHOLLY,
} Unresolved;

void scene_note_unresolved(Scene *scene, Id id, Unresolved how);

/* Call when the objects from `index` on have moved in the order. */
void scene_forget_runs(Scene *scene, size_t index);

void scene_damage(Scene *scene, Rect area);
void scene_note_changed(Scene *scene, IndexRange range);

/* Inserting and removing are inverses, and each takes one pass however many objects move. `at` is
 * not empty. */
void storage_insert(Scene *scene, const Indexes *at, GArray *entries);
void storage_remove(Scene *scene, const Indexes *at, GArray *entries);
