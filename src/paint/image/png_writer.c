/* After a full flush, a deflate stream ends on a byte and refers to nothing before it, so such
 * streams can be put end to end. That joins the strips, and lets a long stretch in which no pixel
 * differs from the one above be copied in already compressed. Compressing those stretches
 * instead would add 4 ms to the 23 that a small diagram takes to export 2048 pixels wide, and would
 * double the time for a large, sparse board.
 *
 * It is zlib's work, since libdeflate cannot flush, and ISA-L's bytes depend on the processor. */
#include "paint/image/png_writer.h"

#include <libdeflate.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { RAW_WINDOW = -15, MEMORY_LEVEL = 8, BUFFER_SIZE = 1 << 15 };

/* In bytes. A shorter stretch is compressed in less time and room than a flush takes. */
enum { SHORTEST_BLANK = 8192, LONGEST_BLANK = 1 << 18 };

static const double SPARSE_SHARE = 0.25;

struct Deflated {
    GByteArray *bytes;
    size_t plain_size;
    uint32_t checksum; /* Adler's, of the plain bytes */
};

static Deflated *deflated_new(void) {
    return g_memdup2(&(Deflated){g_byte_array_new(), 0, 1}, sizeof(Deflated));
}

static void deflated_free(void *self) {
    Deflated *deflated = self;
    g_byte_array_unref(deflated->bytes);
    g_free(deflated);
}

static uint32_t checksum_with(uint32_t checksum, const Deflated *more) {
    return (uint32_t)adler32_combine(checksum, more->checksum, (z_off_t)more->plain_size);
}

static void start_stream(z_stream *stream, int strategy) {
    *stream = (z_stream){0};
    if (deflateInit2(stream, Z_BEST_SPEED, Z_DEFLATED, RAW_WINDOW, MEMORY_LEVEL, strategy) != Z_OK)
        g_error("there is no memory to compress the picture");
}

static void deflate_into(Deflated *out, z_stream *stream, const guint8 *plain, size_t size,
                         int flush) {
    out->checksum = libdeflate_adler32(out->checksum, plain, size);
    out->plain_size += size;
    stream->next_in = plain;
    stream->avail_in = (uInt)size;
    do {
        guint8 packed[BUFFER_SIZE];
        stream->next_out = packed;
        stream->avail_out = sizeof packed;
        deflate(stream, flush);
        g_byte_array_append(out->bytes, packed, (guint)(stream->next_out - packed));
    } while (stream->avail_out == 0);
}

/* `size` bytes of rows in which nothing changes, starting `at` that many into them. */
static void write_unchanged(guint8 *out, size_t at, size_t size, size_t row_size) {
    memset(out, 0, size);
    for (size_t i = (row_size - at % row_size) % row_size; i < size; i += row_size)
        out[i] = PNG_FROM_ABOVE;
}

/* The bytes that write_unchanged gives, compressed. They start a row, or else stay within one. */
static const Deflated *blank_of(PngWriter *writer, size_t at, size_t size) {
    const size_t row_size = png_row_size(writer->shape);
    void *key = GSIZE_TO_POINTER(2 * size + (at % row_size == 0));
    g_mutex_lock(&writer->lock);
    Deflated *blank = g_hash_table_lookup(writer->blanks, key);
    if (!blank) {
        g_autofree guint8 *plain = g_malloc(size);
        write_unchanged(plain, at, size, row_size);
        z_stream stream;
        start_stream(&stream, Z_RLE);
        blank = deflated_new();
        deflate_into(blank, &stream, plain, size, Z_FULL_FLUSH);
        deflateEnd(&stream);
        g_hash_table_insert(writer->blanks, key, blank);
    }
    g_mutex_unlock(&writer->lock);
    return blank;
}

/* Compresses the rows of one strip, from first byte to last. */
typedef struct {
    PngWriter *writer;
    Deflated *out;
    z_stream stream;
    uint32_t common_bits; /* of all the pixels */
    size_t buffered;
    guint8 buffer[BUFFER_SIZE];
} Packer;

static void drain(Packer *packer, int flush) {
    deflate_into(packer->out, &packer->stream, packer->buffer, packer->buffered, flush);
    packer->buffered = 0;
}

static size_t position(const Packer *packer) {
    return packer->out->plain_size + packer->buffered;
}

/* Where to write the next `size` bytes. */
static guint8 *reserve(Packer *packer, size_t size) {
    if (packer->buffered + size > BUFFER_SIZE)
        drain(packer, Z_NO_FLUSH);
    packer->buffered += size;
    return packer->buffer + packer->buffered - size;
}

/* How much of a stretch to take as one blank. Few sizes come of it, so each is used often. */
static size_t blank_size(size_t at, size_t end, size_t row_size) {
    size_t size = MIN(row_size - at % row_size, end - at);
    if (size == row_size)
        while (2 * size <= MIN(end - at, LONGEST_BLANK))
            size *= 2;
    return size;
}

/* Nothing changes from here to `end`. */
static void skip_to(Packer *packer, size_t end) {
    const size_t row_size = png_row_size(packer->writer->shape), start = position(packer);
    if (end - start < SHORTEST_BLANK) {
        write_unchanged(reserve(packer, end - start), start, end - start, row_size);
        return;
    }
    drain(packer, Z_FULL_FLUSH);
    Deflated *out = packer->out;
    while (out->plain_size < end) {
        const Deflated *blank =
            blank_of(packer->writer, out->plain_size, blank_size(out->plain_size, end, row_size));
        g_byte_array_append(out->bytes, blank->bytes->data, blank->bytes->len);
        out->checksum = checksum_with(out->checksum, blank);
        out->plain_size += blank->plain_size;
    }
}

static void pack_cell(Packer *packer, const uint32_t *pixels, const uint32_t *base, size_t count) {
    const size_t channels = png_channels(packer->writer->shape);
    png_subtract(memset(reserve(packer, count * channels), 0, count * channels), pixels, base,
                 count, channels);
    uint32_t common_bits = packer->common_bits;
    for (size_t x = 0; x < count; x++)
        common_bits &= pixels[x];
    packer->common_bits = common_bits;
}

/* The row above it is another strip's, so it is told from the left. */
static void pack_first_row(Packer *packer, const Strip *strip) {
    *reserve(packer, 1) = PNG_FROM_LEFT;
    uint32_t left[1 + COLUMN_WIDTH] = {0};
    for (int column = 0; column < columns_in(strip->pixels.width); column++) {
        const size_t count = strip_column_width(strip, column);
        memcpy(left + 1, strip_cell(strip, column, 0), count * sizeof *left);
        pack_cell(packer, left + 1, left, count);
        left[0] = left[count];
    }
}

typedef struct {
    int column, y;
} Cell;

/* Those that differ from the one above, in reading order. */
static GArray *changed_cells(const Strip *strip) {
    GArray *changed = g_array_new(FALSE, FALSE, sizeof(Cell));
    for (int y = 1; y < strip->pixels.height; y++)
        for (int column = 0; column < columns_in(strip->pixels.width); column++) {
            const uint32_t *cell = strip_cell(strip, column, y);
            const uint32_t *above = strip_cell(strip, column, y - 1);
            if (cell != above &&
                memcmp(cell, above, strip_column_width(strip, column) * sizeof *cell) != 0)
                g_array_append_val(changed, ((Cell){column, y}));
        }
    return changed;
}

static void pack_strip(Packer *packer, const Strip *strip) {
    const PngShape shape = packer->writer->shape;
    g_autoptr(GArray) changed = changed_cells(strip);
    /* At its best speed zlib spends four times the bits on runs of zeros, unless it seeks only
     * runs. */
    const bool is_sparse =
        changed->len < SPARSE_SHARE * strip->pixels.height * columns_in(shape.width);
    start_stream(&packer->stream, is_sparse ? Z_RLE : Z_DEFAULT_STRATEGY);
    pack_first_row(packer, strip);
    for (guint i = 0; i < changed->len; i++) {
        const Cell at = g_array_index(changed, Cell, i);
        skip_to(packer, (size_t)at.y * png_row_size(shape) + 1 +
                            (size_t)at.column * COLUMN_WIDTH * png_channels(shape));
        pack_cell(packer, strip_cell(strip, at.column, at.y),
                  strip_cell(strip, at.column, at.y - 1), strip_column_width(strip, at.column));
    }
    skip_to(packer, (size_t)strip->pixels.height * png_row_size(shape));
    drain(packer, Z_FULL_FLUSH);
    deflateEnd(&packer->stream);
}

static void write_in_turn(PngWriter *writer, int number, Deflated *strip) {
    g_mutex_lock(&writer->lock);
    writer->waiting[number] = strip;
    while ((strip = g_steal_pointer(&writer->waiting[writer->written]))) {
        png_append_data(writer->file, strip->bytes->data, strip->bytes->len);
        writer->checksum = checksum_with(writer->checksum, strip);
        writer->written++;
        deflated_free(strip);
    }
    g_mutex_unlock(&writer->lock);
}

bool png_writer_add(PngWriter *writer, const Strip *strip) {
    static const guint8 zlib_header[] = {0x78, 0x01};
    Packer packer = {writer, deflated_new(), .common_bits = UINT32_MAX};
    if (strip->top == 0)
        g_byte_array_append(packer.out->bytes, zlib_header, sizeof zlib_header);
    pack_strip(&packer, strip);
    write_in_turn(writer, strip->top / STRIP_HEIGHT, packer.out);
    return writer->shape.has_alpha || packer.common_bits >> 24 == 0xff;
}

void png_writer_init(PngWriter *writer, PngShape shape) {
    *writer = (PngWriter){.shape = shape,
                          .blanks = g_hash_table_new_full(NULL, NULL, NULL, deflated_free),
                          .waiting = g_new0(Deflated *, (size_t)strips_in(shape.height) + 1),
                          .file = png_begin(shape),
                          .checksum = 1};
    g_mutex_init(&writer->lock);
}

void png_writer_finish(PngWriter *writer) {
    for (int i = 0; i < strips_in(writer->shape.height); i++)
        g_clear_pointer(&writer->waiting[i], deflated_free);
    g_free(writer->waiting);
    g_hash_table_unref(writer->blanks);
    g_clear_pointer(&writer->file, g_byte_array_unref);
    g_mutex_clear(&writer->lock);
}

GBytes *png_writer_take_file(PngWriter *writer) {
    guint8 ending[6] = {0x03, 0x00}; /* an empty last block, and then the checksum */
    memcpy(ending + 2, &(uint32_t){GUINT32_TO_BE(writer->checksum)}, sizeof writer->checksum);
    png_append_data(writer->file, ending, sizeof ending);
    return png_end(g_steal_pointer(&writer->file));
}
