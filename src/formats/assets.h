/* Images as they may leave the program: without the pixels that are hidden.
 *
 * What comes out is a PNG whose bytes and key depend only on the pixels that are left. An image
 * with nothing hidden comes out as it is. Recent results are kept, so asking again encodes nothing.
 * Only one thread at a time may use any of this. */
#pragma once

#include "formats/drawing.h"

/* Whether its file was made here, rather than given to us. */
bool image_is_remainder(const Image *image);

/* A clone whose image is black under its redactions, as drawing_serialize writes it. Its crop can
 * still be undone. Any object may be given. */
BoxDraw object_without_redacted_pixels(DynDraw object);

/* Leaves every object looking the same, with neither redacted nor cropped pixels. It works in
 * place: give it a copy, or a drawing that is about to be freed. */
void drawing_drop_hidden_pixels(Drawing *drawing);

/* What a file stores for each image of a scene. A redaction of one copy holds for them all. */
typedef struct Assets Assets;

Assets *assets_new(const Scene *scene);
void assets_free(Assets *assets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assets, assets_free)

/* It is borrowed from `assets` or from the image. */
const ImageSource *assets_source(Assets *assets, Image *image);
