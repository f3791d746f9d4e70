/* A screenshot with a secret in it, for tests of what must stay covered. */
#pragma once

#include "support/support.h"

/* It is 400 by 200 pixels, under the asset key "shot". The secret is magenta, at 100,60, 80 by 30.
 */
#define SHOT_AT(place) "{'id':'i','type':'image','asset':'shot'," place "}"

/* With (0, 0) clear of the window's bars. */
Drawing *drawing_with_shot(const char *objects);

/* How many magenta pixels a picture of the whole scene has. */
size_t secret_pixels_shown(Scene *scene);
