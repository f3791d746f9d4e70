/* Sequence diagrams, which are made of objects with the Sequenced trait. A diagram is the lifelines
 * that messages join, with what belongs to them. Its order is that of heights, and nothing else. */
#pragma once

#include "object/connector.h"
#include "scene/scene.h"

/* Whether the object is a message: it is laid out with its diagram, and is never routed. */
bool is_message(const Scene *scene, size_t index);

/* If both points are at lifelines, attaches the end to the one at `point`, and returns true. */
bool message_drop(Scene *scene, size_t index, ConnectorEnd end, Point point, Point other_end);

/* The last message above this one that joins the same lifelines, and was sent from the one at its
 * `sender` end; or SCENE_NONE. */
size_t message_before(const Scene *scene, size_t index, ConnectorEnd sender);

/* The copy of a message joins the original's lifelines, where those were not copied too. */
void messages_attach_copies(Scene *scene, const Indexes *originals, const Indexes *copies);

/* Has the next pass find the new parts their places. */
void sequences_note_inserted(Scene *scene, const Indexes *inserted);

/* Before `doomed` are removed: what belongs to them lets go, messages leave their activations, and
 * the room that doomed messages took is closed. */
void sequences_release(Scene *scene, const Indexes *doomed);

/* A step of scene_resolve: lays out each diagram that has a part in `changed`, from `first` on. */
void sequences_lay_out(Scene *scene, const Indexes *changed, guint first);

/* After a file is read: lays out the messages that never were, and what lies among them. */
void sequences_place_unplaced(Scene *scene);
