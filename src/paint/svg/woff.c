#include "paint/svg/woff.h"

#include <dlfcn.h>
#include <hb-subset.h>
#include <stdbool.h>
#include <zlib.h>

enum { SFNT_HEADER = 12, SFNT_ENTRY = 16, WOFF_HEADER = 44, WOFF_ENTRY = 20 };

/* Of the OS/2 table's fsType. */
enum { LICENCE_AT = 8, USAGE = 0xe, RESTRICTED = 0x2, NO_SUBSETS_OR_OUTLINES = 0x300 };

#define CALL(library, function) ((__typeof__(function) *)dlsym(library, #function))

static uint32_t read_number(const uint8_t *at, int size) {
    uint32_t number = 0;
    while (size-- > 0)
        number = number << 8 | *at++;
    return number;
}

static void append_number(GByteArray *out, size_t number) {
    const uint32_t big_endian = GUINT32_TO_BE((uint32_t)number);
    g_byte_array_append(out, (const uint8_t *)&big_endian, sizeof big_endian);
}

static bool may_be_embedded(hb_face_t *font) {
    hb_blob_t *table = hb_face_reference_table(font, HB_TAG('O', 'S', '/', '2'));
    unsigned size = 0;
    const uint8_t *data = (const uint8_t *)hb_blob_get_data(table, &size);
    const uint32_t licence = size >= LICENCE_AT + 2 ? read_number(data + LICENCE_AT, 2) : 0;
    hb_blob_destroy(table);
    return (licence & USAGE) != RESTRICTED && !(licence & NO_SUBSETS_OR_OUTLINES);
}

/* Appends the table, deflated if that is shorter, and padded. Gives its length with no padding. */
static size_t append_table(GByteArray *out, const uint8_t *table, size_t size) {
    uLongf length = compressBound(size);
    g_autofree uint8_t *deflated = g_malloc(length);
    const bool is_shorter = compress(deflated, &length, table, size) == Z_OK && length < size;
    length = is_shorter ? length : size;
    g_byte_array_append(out, is_shorter ? deflated : table, (guint)length);
    g_byte_array_append(out, (const uint8_t[3]){0}, (guint)(-length & 3));
    return length;
}

static GBytes *woff_of(const uint8_t *sfnt, size_t size) {
    const size_t count = read_number(sfnt + 4, 2), start = WOFF_HEADER + count * WOFF_ENTRY;
    g_autoptr(GByteArray) entries = g_byte_array_new();
    g_autoptr(GByteArray) tables = g_byte_array_new();
    for (size_t i = 0; i < count; i++) {
        const uint8_t *entry = sfnt + SFNT_HEADER + i * SFNT_ENTRY;
        const size_t length = read_number(entry + 12, 4);
        append_number(entries, read_number(entry, 4)); /* its tag */
        append_number(entries, start + tables->len);
        append_number(entries, append_table(tables, sfnt + read_number(entry + 8, 4), length));
        append_number(entries, length);
        append_number(entries, read_number(entry + 4, 4)); /* its checksum */
    }
    const size_t header[WOFF_HEADER / 4] = {HB_TAG('w', 'O', 'F', 'F'), read_number(sfnt, 4),
                                            start + tables->len, count << 16, size};
    GByteArray *woff = g_byte_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(header); i++)
        append_number(woff, header[i]);
    g_byte_array_append(woff, entries->data, entries->len);
    g_byte_array_append(woff, tables->data, tables->len);
    return g_byte_array_free_to_bytes(woff);
}

GBytes *woff_subset(hb_face_t *font, const hb_set_t *characters) {
    /* Linking it would slow every launch. */
    void *library = dlopen("libharfbuzz-subset.so.0", RTLD_LAZY | RTLD_LOCAL);
    if (!library || !may_be_embedded(font))
        return NULL;
    hb_subset_input_t *input = CALL(library, hb_subset_input_create_or_fail)();
    hb_set_union(CALL(library, hb_subset_input_unicode_set)(input), characters);
    CALL(library, hb_subset_input_set_flags)
    (input, HB_SUBSET_FLAGS_NO_HINTING | HB_SUBSET_FLAGS_DESUBROUTINIZE);
    hb_face_t *subset = CALL(library, hb_subset_or_fail)(font, input);
    CALL(library, hb_subset_input_destroy)(input);
    if (!subset)
        return NULL;
    hb_blob_t *file = hb_face_reference_blob(subset);
    unsigned size = 0;
    const uint8_t *sfnt = (const uint8_t *)hb_blob_get_data(file, &size);
    GBytes *woff = size > SFNT_HEADER ? woff_of(sfnt, size) : NULL;
    hb_blob_destroy(file);
    hb_face_destroy(subset);
    return woff;
}
