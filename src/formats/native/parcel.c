/* The file has a checksum of the words, then a receipt, then the objects. */
#include "formats/native/parcel.h"

#include <string.h>

enum { CHECKSUM_LENGTH = 64, RECEIPT_LENGTH = 36, HEAD_LENGTH = CHECKSUM_LENGTH + RECEIPT_LENGTH };

char *parcel_leave(const char *path, GBytes *words, GBytes *objects) {
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, words);
    g_autofree char *receipt = g_uuid_string_random();
    g_autoptr(GString) file = g_string_append(g_string_new(checksum), receipt);
    g_string_append_len(file, g_bytes_get_data(objects, NULL), (gssize)g_bytes_get_size(objects));
    return g_file_set_contents_full(path, file->str, (gssize)file->len,
                                    G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL)
               ? g_steal_pointer(&receipt)
               : NULL;
}

/* Its objects, if its head has that text at that place; or NULL. */
static GBytes *open_if_marked(const char *path, size_t place, const char *mark) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file || g_mapped_file_get_length(file) < HEAD_LENGTH ||
        memcmp(g_mapped_file_get_contents(file) + place, mark, strlen(mark)) != 0)
        return NULL;
    g_autoptr(GBytes) all = g_mapped_file_get_bytes(file);
    return g_bytes_new_from_bytes(all, HEAD_LENGTH, g_bytes_get_size(all) - HEAD_LENGTH);
}

bool parcel_is_there(const char *path, const char *receipt) {
    g_autoptr(GBytes) objects = open_if_marked(path, CHECKSUM_LENGTH, receipt);
    return objects != NULL;
}

GBytes *parcel_collect(const char *path, GBytes *words) {
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, words);
    return open_if_marked(path, 0, checksum);
}
