#include "editor/files/built_in.h"

static Drawing *built_in(const char *title, const unsigned char *source, size_t size) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(source, size);
    GError *error = NULL;
    Drawing *drawing = drawing_parse(bytes, title, &error);
    g_assert_no_error(error);
    drawing->is_native = false;
    drawing->title = title;
    return drawing;
}

Drawing *tour_drawing(void) {
    static const unsigned char source[] = {
#include "assets/examples/tour.dyndraw.inc"
    };
    return built_in("Tour", source, sizeof source);
}

Drawing *lessons_drawing(void) {
    static const unsigned char source[] = {
#include "assets/examples/lessons.dyndraw.inc"
    };
    return built_in("Lessons", source, sizeof source);
}

Drawing *kit_drawing(void) {
    static const unsigned char source[] = {
#include "assets/kit.dyndraw.inc"
    };
    return built_in("Kit", source, sizeof source);
}
