#include "editor/files/tour.h"

Drawing *tour_drawing(void) {
    static const unsigned char source[] = {
#include "assets/examples/tour.dyndraw.inc"
    };
    g_autoptr(GBytes) bytes = g_bytes_new_static(source, sizeof source);
    GError *error = NULL;
    Drawing *drawing = drawing_parse(bytes, "tour", &error);
    g_assert_no_error(error);
    drawing->is_native = false;
    drawing->title = "Tour";
    return drawing;
}
