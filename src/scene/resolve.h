/* The one pass that brings everything derived up to date. It works from the objects that the open
 * transaction has changed since it last ran, so its cost goes by the change, and not by the scene:
 *
 * 1. A bound or inherited property that an edit has set becomes the object's own.
 * 2. Annotations go where their images went.
 * 3. Shapes grow to hold their labels.
 * 4. Bindings are evaluated, and copies follow their masters.
 * 5. Containers arrange their children, or grow for them.
 * 6. Sequence diagrams are laid out; 3 to 6 repeat until nothing changes.
 * 7. Connectors are routed, and their labels placed.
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

/* The part of the pass that adds, removes and moves objects in the order: connectors get their
 * parents, and instances their children. It shifts indexes, so it runs when no one holds any.
 * Returns what is wrong if components or formulas now depend on themselves; the edit must then be
 * cancelled.
 */
const char *scene_restructure(Scene *scene);

typedef enum {
    HOLD_STACKS = 1 << 0,    /* they stay as they are while something is dragged over them */
    HOLD_INSTANCES = 1 << 1, /* in Play, each goes its own way, and no binding is lost */
} Hold;

/* Leaves that out of every pass until the open transaction ends or is rewound. */
void scene_hold(Scene *scene, Hold what);

/* Has the next pass work the object out afresh, whether or not it has changed, and also outside a
 * transaction. */
void scene_invalidate(Scene *scene, size_t index);

/* Has the next pass check the stacks, bindings and instances in the range, as a file may have been
 * changed by hand. */
void scene_invalidate_related(Scene *scene, size_t first, size_t end);

/* Leaves what has changed as it is, with no pass. It is for moves that only show the scene
 * differently, such as scrolling. */
void scene_forget_unresolved(Scene *scene);

/* Whether the pass has anything to do. */
bool scene_is_resolved(const Scene *scene);

/* Names the Annotations (scene/images/annotations.h) that go with their images until the open
 * transaction ends. They are found before anything moves. The scene takes a reference. */
void scene_tie_annotations(Scene *scene, const GArray *annotations);
