/* Bindings: expressions that set properties. The property keeps the last result, so whatever draws,
 * saves or exports an object needs to know nothing of them. */
#pragma once

#include "object/expression/expression.h"
#include "scene/scene.h"

bool property_can_be_bound(const Property *property);

/* Binds the property to the expression, or frees it if that is NULL. */
void scene_bind(Scene *scene, size_t index, const Property *property, const char *source);

/* The parsed expression, borrowed until the next change; NULL if it has a fault. The scene must
 * have a binding. */
const Expression *scene_parse(const Scene *scene, const char *source);

/* The expression's value, with names as they are for the object `user`. */
Evaluation scene_evaluate(Scene *scene, size_t user, const Expression *expression);

/* For scene_resolve. Frees each property that an edit has set over its binding. */
void bindings_yield(Scene *scene, size_t index);

/* For scene_resolve. Evaluates the bindings that the changes of these objects may have affected. */
void bindings_follow(Scene *scene, const Indexes *changed);
