/* The colour of every widget that sets none: that of the variable named "accent". */
#pragma once

#include "scene/scene.h"

#define ACCENT_NAME "accent"

/* The theme's own, if the drawing has no such colour. */
Color scene_accent(const Scene *scene);

/* Gives the scene's theme that colour, and redraws the widgets if it is new. */
void accent_apply(Scene *scene);
