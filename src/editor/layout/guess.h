/* Reads a stack's rules from objects that were placed by hand. */
#pragma once

#include "scene/scene.h"

/* Makes the container a stack that looks as much as it can as it did. Children that overlap are
 * boxed together, and those that lie side by side in a column become a row. With no direction, it
 * picks one. It shifts indexes. */
void stack_guess(Scene *scene, Id id, FlowDirection direction);
