/* How masters hold instances of other masters, and the limits on that. */
#pragma once

#include "scene/scene.h"

enum { COPY_LIMIT = 1000000 }; /* how many objects all the instances may gain at once */

/* What an instance of a master comes to, once it is filled. */
typedef struct {
    double count; /* of objects */
    int depth;    /* of the deepest, below the instance */
    int level;    /* 0 if it holds no instance; otherwise one more than their masters' highest */
    const char *fault;
} Expansion;

/* A table in which master_expansion keeps its answers, until the scene changes. */
GHashTable *expansions_new(void);
Expansion master_expansion(const Scene *scene, size_t master, GHashTable *known);

/* Whether putting the subtrees into the container would make a master hold itself, or another. */
bool would_nest_wrongly(const Scene *scene, const Indexes *roots, size_t container);

/* Whether an instance of `master` shows, at any depth, one of `other`, or they are the same. */
bool master_uses(const Scene *scene, size_t master, size_t other);
