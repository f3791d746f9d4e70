/* What others need of the tools that add objects. */
#pragma once

#include "editor/commands/commands.h"

/* The opacity of the preview of what a click would add. */
#define GHOST_OPACITY 0.55

/* A command that adds an object at a document point, in the frame there, and starts typing its
 * label. A widget goes below any others that it would cover. */
Command command_to_add_at(const Tool *tool, Point at);

/* Where to add a widget: at the pointer, or with none near the top of the selection's screen, or
 * else in the middle of the view. */
Point spot_for_widget(const Editor *editor);

/* Shows what a click with the creating tool would add. */
void create_paint_ghost(const Editor *editor, DynPainter painter);

/* Adds what the tool creates at the pointer, in its usual size. Returns the next state. */
BoxToolState create_at_pointer(Editor *editor);

/* What the tool adds, with no id or place yet. `image` is what it marks, or SCENE_NONE. */
Entry create_entry(const Editor *editor, const Tool *tool, size_t image);

/* Gives a new line its points. Unless it `is_free`, a connector attaches to what is at `pressed`
 * and at its last point. */
void create_lay_line(const Editor *editor, size_t index, const Point *at, size_t count,
                     Point pressed, bool is_free);

/* Goes on from a line's first click, within the open edit. */
BoxToolState plot_state(const Editor *editor, Id id, Id frame, Point first);

/* The image that an object drawn between the points annotates, or SCENE_NONE. A line does so from
 * either end, unless it joins an icon to something else. */
size_t create_image_marked(Scene *scene, const ObjectType *type, Point from, Point to);
