/* SVG files. librsvg cannot be interrupted and is slow to load, so it is in dyndraw-svg. That is
 * started once, and forks for each request a process that limits its own time and memory. */
#pragma once

#include "formats/losses.h"
#include "paint/image/view.h"

#include <sys/socket.h>

enum { SVG_MEGABYTE_LIMIT = 64 };

/* The limit on processor time, to which each megabyte adds. An SVG that is saved in a drawing gets
 * more, so that it opens on a slower machine. */
enum { SVG_SECONDS = 3, SAVED_SVG_SECONDS = 10 };

/* A message on the socket that is the standard input of dyndraw-svg. With no size, the SVG is
 * cleaned, and a draft of it is drawn. */
typedef struct {
    int64_t seconds;
    Rect place; /* where the SVG goes, in pixels */
    Size size;
} SvgRequest;

/* The file descriptors that go with a request. The outcome is a pipe, which gets one byte, 0 for
 * success, unless the process is killed. After a failure the reply says why. */
typedef struct {
    int svg, reply, outcome;
} SvgFiles;

typedef union {
    struct cmsghdr head;
    char room[CMSG_SPACE(sizeof(SvgFiles))];
} SvgEnvelope;

/* What a reply starts with. The pixels follow, and then any source. */
typedef struct {
    int32_t width, height;
    int32_t whole_width, whole_height, depth; /* of a draft */
    Losses losses;
} SvgReply;

/* Whether the file, which may be gzipped, starts like an SVG. */
bool svg_is_recognized(GBytes *file);

/* Gives the source without metadata, script or references to other files, and a draft. Adds
 * to `losses` what the picture lacks. */
GBytes *svg_import(GBytes *file, int seconds, Draft *draft, Losses *losses, GError **error);

BoxArtwork svg_artwork_new(GBytes *source, int seconds);
