/* The one pass that brings everything derived up to date. It works from the objects that the open
 * transaction has changed since it last ran, so its cost goes by the change, and not by the scene:
 *
 * 1. Annotations go where their images went.
 * 2. Shapes grow to hold their labels.
 * 3. Containers arrange their children, or grow for them.
 * 4. Sequence diagrams are laid out; 2 to 4 repeat until nothing moves.
 * 5. Connectors are routed, and their labels placed.
 *
 * It writes only what differs, within that transaction, so undo and a drag's rewind take its work
 * back too. The results are saved: undo never runs it, and opening runs it only for what a file
 * leaves out. */
#pragma once

#include "scene/scene.h"

void scene_resolve(Scene *scene);

/* As scene_resolve, but routes only the given connectors. It is for a step of a drag that changes
 * just what is in view, and will be rewound. */
void scene_resolve_in_part(Scene *scene, const Indexes *connectors);

/* Has the next pass work the object out afresh, whether or not it has changed, and also outside a
 * transaction. */
void scene_invalidate(Scene *scene, size_t index);

/* Whether the pass has anything to do. */
bool scene_is_resolved(const Scene *scene);

/* Names the Annotations (scene/images/annotations.h) that go with their images until the open
 * transaction ends. They are found before anything moves. The scene takes a reference. */
void scene_tie_annotations(Scene *scene, const GArray *annotations);
