/* SVG files. librsvg cannot be interrupted and is slow to load, so each is read by dyndraw-svg, a
 * child process that limits its own time and memory. */
#pragma once

#include "paint/image_view.h"

enum { SVG_MEGABYTE_LIMIT = 64 };

/* Of processor time. One that a drawing holds has more, so that it opens on a slower machine. */
enum { SVG_SECONDS = 3, SAVED_SVG_SECONDS = 10 };

/* What dyndraw-svg writes first. The pixels follow, and then any source. */
typedef struct {
    int32_t width, height;
} SvgReply;

/* By its first bytes. Any gzip file may be one. */
bool svg_is_recognized(GBytes *file);

/* Gives the source without metadata, script or references to other files, and its pixels. */
GBytes *svg_open(GBytes *file, int seconds, Pixels *pixels, GError **error);

BoxArtwork svg_artwork_new(GBytes *source);
