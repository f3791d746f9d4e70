/* The style that prevails in a drawing, which new objects take so that they fit in. It is judged
 * from a sample, so it costs the same in a drawing of any size. */
#pragma once

#include "object/connector.h"
#include "scene/scene.h"

/* Gives a new entry the look, and the style that most objects of its kind have. */
void take_prevailing_style(Entry *entry, const Scene *scene);

/* The commonest route of the connectors that join two objects, but for `ignored`. If there are
 * none, it is `otherwise`. */
Routing prevailing_route(const Scene *scene, Id ignored, Routing otherwise);

/* Whether a value of `from`, a property of `source`, means the same in `object`. A rectangle's fill
 * carries over to an ellipse, but not to a sticky note, whose own is another colour, nor to a
 * button; and a line's dash does not carry over to a box. */
bool style_carries_over(DynDraw source, const Property *from, DynDraw object);
