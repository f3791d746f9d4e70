/* Keeps a copy's properties as its origin's, and an instance's as its master's, but for those that
 * it overrides. To override a property is also to override its binding, and the rest of its group.
 */
#pragma once

#include "scene/scene.h"

/* The object from which this one takes the property, unless it overrides it; or SCENE_NONE. */
size_t copy_source(const Scene *scene, size_t index, const Property *property);

/* Whether the copy's place follows its origin's just now. */
bool copy_takes_place(const Scene *scene, size_t index);

/* Brings one copy or instance up to date, without its children. Any other object is left alone. */
void copy_inherit(Scene *scene, size_t index);

/* Drops the override of the property, or all of the object's if that is NULL. */
void copy_reset(Scene *scene, size_t index, const Property *property);

/* Makes overrides of what a file states for an instance that it gives no children. */
void instance_keep_stated(Scene *scene, size_t root);

/* For scene_resolve. Records an override wherever an edit has made a copy differ. */
void copies_accept_edits(Scene *scene, const Indexes *edited);

/* For scene_resolve. Updates the copies of these objects, and the places of those within them. */
void copies_follow(Scene *scene, const Indexes *changed);
