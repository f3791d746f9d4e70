/* Paints a whole picture, as bands that are each as wide as it is. */
#pragma once

#include "render/patches.h"

/* A whole picture, of which `origin` is the top left in the document. The caller frees it. */
Pixels render_pixels(Scene *scene, Point origin, double scale, int width, int height,
                     Color background);
