/* Which connectors are attached to each object, so that a change finds them with no scan of the
 * scene. Private to scene/. */
#pragma once

#include "scene/scene.h"

typedef struct Attached Attached;

Attached *attached_new(void);
void attached_free(Attached *attached);

/* Says that the connector's ends may have changed. They are read at the next query. */
void attached_note(Attached *attached, Id connector);

/* Appends the connectors that have an end on the object, once for each such end. */
void attached_list(const Scene *scene, Id target, Indexes *connectors);

/* Whether more than `count` ends are on the object, in a time that does not grow with the rest. */
bool attached_exceeds(const Scene *scene, Id target, size_t count);

/* Whether the scene has had a connector that avoids. Until then, nothing need look for one. */
bool attached_has_avoiders(const Scene *scene);
