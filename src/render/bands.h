/* Paints a picture of any size a band at a time, on every core. Only a few bands' pixels and
 * recordings are held at once, and ground that no object reaches is not even cleared. */
#pragma once

#include "paint/image/strip.h"
#include "scene/visibility/visible.h"

/* What a picture shows. */
typedef struct {
    Scene *scene;
    const Indexes *objects; /* back to front; hidden ones may be among them */
    Transform to_pixels;
    int width, height;
    Color background;
    const Visible *visible; /* of those objects; NULL paints all of each */
    bool is_dark;           /* the objects' colours are mapped for dark paper */
} Shot;

/* BandSink: the trait of whatever receives the painted bands. */
typedef struct {
    AnyVTable any;
    /* Gets each band once, in any order and on any thread. Returns whether it wants the rest. */
    bool (*take)(void *self, const Strip *band);
} BandSinkVTable;

DECLARE_DYN(BandSink);

/* Paints the shot into the sink. Returns false if the sink or `progress` (may be NULL) stopped
 * it. */
bool bands_paint(const Shot *shot, DynBandSink sink, Progress *progress);
