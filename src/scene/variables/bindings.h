/* Bindings: expressions that set properties. The property keeps the last result, so whatever draws,
 * saves or exports an object needs to know nothing of them. */
#pragma once

#include "object/expression/expression.h"
#include "scene/scene.h"

/* How many formulas a value may pass through, one after another. */
enum { CHAIN_LIMIT = 100 };

bool property_can_be_bound(const Property *property);

/* Returns whether the property can take the result. A text or a literal is the caller's to unref.
 */
bool scalar_to_value(Scalar result, const Property *property, Value *value);

/* The expression that sets the value of the variable or widget; NULL if none does. */
const char *scene_value_binding(const Scene *scene, size_t index);

/* Binds the property to the expression, or frees it if that is NULL. */
void scene_bind(Scene *scene, size_t index, const Property *property, const char *source);

/* The parsed expression, borrowed until the next change; NULL if it has a fault. */
const Expression *scene_parse(const Scene *scene, const char *source);

/* The expression's value, with names as they are for the object `user`. */
Evaluation scene_evaluate(Scene *scene, size_t user, const Expression *expression);

/* For scene_resolve. Frees each property that an edit has set over its binding. */
void bindings_yield(Scene *scene, size_t index);

/* For scene_resolve. Evaluates the bindings that the changes of these objects may have affected. */
void bindings_follow(Scene *scene, const Indexes *changed);

/* For scene_restructure. What is wrong if a value now depends on itself; otherwise NULL. */
const char *bindings_fault(Scene *scene);
