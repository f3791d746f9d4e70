#include "formats/other_format.h"

#include "base/file.h"
#include "formats/image/file.h"

#include <gio/gio.h>

/* The name is no guide: browsers save AVIF and WebP images as ".jpg". */
bool fail_as_other_format(GBytes *file, GError **error) {
    /* GLib settles these for its first description, and would leak the tables read until then. */
    g_content_type_get_mime_dirs();
    g_autofree char *type =
        g_content_type_guess(NULL, g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL);
    g_autofree char *format = g_content_type_get_description(type);
    return format_fail(error, "this format (%s) is not supported: it is not a " IMAGE_FORMAT_NAMES,
                       format);
}
