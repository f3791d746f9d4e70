/* Writes a PNG from strips, each compressed apart and on any thread. The time follows what is
 * drawn rather than the area, and the bytes do not depend on the order or on the processor. */
#pragma once

#include "paint/image/png_parts.h"
#include "paint/image/strip.h"

typedef struct Deflated Deflated;

typedef struct {
    PngShape shape;
    GMutex lock;
    GHashTable *blanks; /* of Deflated: the stretches of unchanged pixels that have been needed */
    Deflated **waiting; /* for each strip that came before its turn */
    int written;        /* how many strips are in `file` */
    GByteArray *file;
    uint32_t checksum;
} PngWriter;

void png_writer_init(PngWriter *writer, PngShape shape);
void png_writer_finish(PngWriter *writer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PngWriter, png_writer_finish)

/* Compresses a strip. Fails if the shape has no alpha and the strip needs it. */
bool png_writer_add(PngWriter *writer, const Strip *strip);

/* Gives the caller the file, once every strip has been added. */
GBytes *png_writer_take_file(PngWriter *writer);
