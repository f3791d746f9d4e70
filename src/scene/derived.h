/* Which of an object's properties the resolve pass sets, rather than the user. */
#pragma once

#include "scene/scene.h"

/* Whether the property is bound, inherited, or up to a stack or to the object's content. */
bool scene_derives(const Scene *scene, size_t index, const Property *property);

/* Whether the object is a copy with nothing of its own, which the pass would make again. */
bool scene_is_plain_copy(const Scene *scene, size_t index);
