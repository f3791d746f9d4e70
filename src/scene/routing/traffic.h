/* What has come and gone since the last resolve pass. Such an object needs no resolving itself, but
 * it may be in a wire's way, or have been hopped over. Private to scene/. */
#pragma once

#include "scene/scene.h"

typedef struct {
    GArray *arrived; /* of Id */
    GArray *bereft;  /* of Id: the objects that have lost a connector */
    Rect vacated;    /* around the connectors that have gone */
} Traffic;

Traffic traffic_new(void);
void traffic_finish(Traffic *traffic);
void traffic_forget(Scene *scene);
bool traffic_is_quiet(const Traffic *traffic);

/* Call after the objects are inserted, and before they are removed. */
void traffic_note_inserted(Scene *scene, const Indexes *objects);
void traffic_note_removed(Scene *scene, const Indexes *objects);

bool has_arrived(const Scene *scene, size_t index);

/* Appends those of the Ids that are in the scene. */
void indexes_add_ids(Indexes *indexes, const Scene *scene, const GArray *ids);
