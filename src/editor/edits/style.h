/* Style: the properties that say how an object looks, rather than what it shows. */
#pragma once

#include "editor/editor.h"
#include "scene/conversion.h"

/* As scene_put, for what the user sets. It replaces any value of another version that was kept. */
void scene_set(Scene *scene, size_t index, const Property *property, Value value);

/* Whether the property means anything for the object. Only a widget has an accent. */
bool style_suits(DynDraw object, const Property *property);

/* The object's own property that can take the other's values; NULL if it has none. */
const Property *style_counterpart(DynDraw object, const Property *other);

/* The selected objects, with a group's members in its place. */
Indexes *style_targets(const Editor *editor);

/* Like style_targets, but also what is inside frames, since a screen is sketched as a whole. */
Indexes *style_look_targets(const Editor *editor);
bool property_is_look(const Property *property);

/* Sets the property on each target that has one like it, within an open edit. If it is style, the
 * objects that are added next get the value too; with nothing selected, it does only that. */
void style_set(Editor *editor, const Property *property, Value value);

/* Like style_set, but nothing is remembered: for the steps of a drag that may yet be cancelled. */
void style_preview(Editor *editor, const Property *property, Value value);

/* What a tool adds: furnished, and in the drawing's style but for what the user has set in this
 * drawing. It has no id or place yet. `image` is the image object that it annotates, or SCENE_NONE.
 */
Entry style_new_entry(const Editor *editor, const ObjectType *type, size_t image);

/* Call once a new connector is attached. Unless the user has picked a route, one that joins two
 * objects takes that of the drawing's others; the first is an elbow, if it is clean. */
void style_join(const Editor *editor, size_t index);

void style_copy(Editor *editor);

/* Pastes the copied style, within an open edit. Does nothing until a style has been copied. */
void style_paste(Editor *editor);
void style_forget(Editor *editor);

/* Converts the objects that hold the last style and the copied one. */
void style_convert(Editor *editor, Conversion conversion);
