/* Making zones and lanes, and choosing the container that an object goes into. Each change runs
 * within an open edit. */
#pragma once

#include "editor/editor.h"

/* Puts a new zone round the selection, and selects that. */
void zone_wrap_selection(Editor *editor);

/* Gives a new container that has HOLDS_LANES its first lanes, and deals its children out to them.
 * Does nothing to any other object. */
void lanes_furnish(Editor *editor, Id id);

/* Adds a lane before or after the selected one, or at that end of the selected lanes. */
void lanes_add(Editor *editor, bool goes_first);
bool can_add_lane(const Editor *editor);

/* Whether any selected object is in a zone or a lane. */
bool selection_is_in_zone(const Editor *editor);

/* Puts each selected object into the container that its middle is in. `carrier` (0: none) takes
 * those that are left on the canvas, if they come from `source`. `in_motion` holds no candidate. */
void selection_into_containers(Editor *editor, const Indexes *in_motion, Id source, Id carrier);

/* Paints the lanes that lanes_furnish would give it, for a preview. */
void lanes_paint_first(DynDraw pool, const DrawContext *context, DynPainter painter);
