/* Images as they may leave the program: without the pixels that are hidden
 * (formats/image/remainder.h). An image with nothing hidden comes out as it is. Only one thread at
 * a time may use any of this.
 */
#pragma once

#include "formats/drawing.h"
#include "object/pixels.h"

/* A clone as drawing_serialize writes it, were it alone. Any object may be given. */
BoxDraw object_as_saved(DynDraw object);

/* Leaves every object looking the same, with neither redacted nor cropped pixels. It works in
 * place: give it a copy, or a drawing that is about to be freed. */
void drawing_drop_hidden_pixels(Drawing *drawing);

/* What a file stores for each image of a scene. All copies of an image share one asset, which has
 * the pixels that any of them shows or keeps, less those that any of them redacts. */
typedef struct Assets Assets;

Assets *assets_new(const Scene *scene);

/* Like assets_new, but the assets keep every cropped pixel. */
Assets *assets_new_untrimmed(const Scene *scene);

void assets_free(Assets *assets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assets, assets_free)

/* Whether any asset lacks cropped pixels. It encodes nothing. */
bool assets_are_trimmed(const Assets *assets);

/* The file that is stored for the image, borrowed from `assets` or from the image. */
const ImageSource *assets_source(Assets *assets, Image *image);

/* Gives the object its images as they are stored, with a crop and redactions to suit. */
void assets_apply(Assets *assets, DynDraw object);

/* Call after drawing_skim. An image that was saved here is taken to be black where the file says,
 * until it is decoded or more of it is hidden. */
void assets_presume_stored(const Scene *scene);

/* Whether unknown keys mention the asset's key, so that the asset must be kept. */
bool unknown_keys_name(Symbol unknown_keys, const char *key);
bool scene_names_in_unknown_keys(const Scene *scene, const char *key);
