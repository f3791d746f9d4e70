/* Transactions. One keeps whatever its changes replaced, so undo, redo and cancel are the same act,
 * a swap, and no command needs an inverse. */
#pragma once

#include "scene/scene.h"

typedef struct Transaction Transaction;

/* Opens a transaction. They do not nest. Changes made outside one cannot be taken back. */
void scene_begin(Scene *scene);
bool scene_in_transaction(const Scene *scene);

/* Exchanges the bytes at `place`, which is kept beside the scene, with those in the box, which it
 * takes. */
void scene_set_outer(Scene *scene, void *place, BoxAny value);

/* scene_set_outer for a colour, such as the background. */
void scene_set_outer_color(Scene *scene, Color *place, Color color);

/* Ends the transaction and gives it to the caller; NULL if it changed nothing. */
Transaction *scene_commit(Scene *scene);

/* Ends the transaction and takes its changes back. */
void scene_cancel(Scene *scene);

/* Takes the changes back and stays open. A drag does so at each step, and starts afresh. */
void scene_rewind(Scene *scene);

/* Sets the open transaction's changes aside, or brings them back. Only read in between. */
void scene_swap_open(Scene *scene);

/* Whether the object in the scene is a clone that the open transaction made. */
bool scene_holds_clone(const Scene *scene, size_t index);

/* The node and the object as they were before the open transaction, if any, changed them. */
const Node *scene_node_before(const Scene *scene, size_t index);
DynDraw scene_object_before(const Scene *scene, size_t index);

/* Whether the open transaction has left the property with another value. */
bool scene_has_changed(const Scene *scene, size_t index, const Property *property);

/* Undoes the transaction if it is done, and redoes it if not. */
void transaction_swap(Transaction *transaction, Scene *scene);

/* Like transaction_swap, but afterwards the transaction holds the whole entry, node and object, of
 * each changed object that `is_wanted`. transaction_each_entry then visits those too. */
void transaction_swap_whole(Transaction *transaction, Scene *scene,
                            bool (*is_wanted)(DynDraw object));

/* Visits the whole entries that the transaction keeps. */
void transaction_each_entry(Transaction *transaction, void (*visit)(Entry *entry, void *context),
                            void *context);

void transaction_each_object(Transaction *transaction, void (*visit)(DynDraw object, void *context),
                             void *context);

/* The scene that the transaction was made in. */
const Scene *transaction_scene(const Transaction *transaction);

/* About how many bytes the transaction holds, beside those of images. */
size_t transaction_weight(const Transaction *transaction);

void transaction_free(Transaction *transaction);
