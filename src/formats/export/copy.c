/* The drawing itself, to hand to someone else. */
#include "formats/export/export.h"
#include "formats/native/assets.h"

GBytes *export_copy(Drawing *drawing, const ExportOptions *options, GError **error) {
    (void)options;
    g_autoptr(Drawing) copy = drawing_copy(drawing);
    drawing_drop_hidden_pixels(copy);
    g_autoptr(GBytes) file = drawing_serialize(copy);
    return drawing_would_reopen(copy, file, error) ? g_steal_pointer(&file) : NULL;
}
