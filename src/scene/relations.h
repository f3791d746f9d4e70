/* Finds what depends on an object, or has a name, with no scan. A drawing with no component,
 * variable or binding has no such index, and pays nothing. Private to scene/.
 *
 * Every change is noted, and indexed when the next question comes. Entries that have stopped being
 * true are dropped as they are met, so undo needs nothing. */
#pragma once

#include "object/expression/expression.h"
#include "scene/scene.h"

typedef struct Relations Relations;

Relations *relations_new(void);
void relations_free(Relations *relations);

/* Whether a scene with that object needs Relations. */
bool has_relations(const Node *node, DynDraw object);

void relations_note(const Scene *scene, Id id);

/* Each is called within a transaction, while the objects are in the scene. */
void relations_note_inserted(Scene *scene, const Indexes *at);
void relations_note_removed(Scene *scene, const Indexes *at);

/* These append to `found`, in no order. */

/* The objects that name this one as their origin or their master. */
void relations_list_copies(const Scene *scene, Id id, Indexes *found);

/* The variables and widgets with the name. */
void relations_list_named(const Scene *scene, const char *name, Indexes *found);

/* The objects that have a binding that may use the name. */
void relations_list_users(const Scene *scene, const char *name, Indexes *found);

void relations_list_variables(const Scene *scene, Indexes *found);
void relations_list_masters(const Scene *scene, Indexes *found);

/* The parsed expression, borrowed until the next pass; NULL if it has a fault. */
const Expression *relations_parse(const Scene *scene, const char *source);
void relations_trim(const Scene *scene);

/* The Ids of the instances whose children may not match their masters'. It is borrowed. */
GHashTable *relations_unsettled(const Scene *scene);
