#include "formats/html/faces.h"

#include "formats/html/text_filter.h"

/* A face for each percent is as fine as the eye can follow. */
enum { RANGE_STEP_LIMIT = 100 };

typedef enum { AT_REST, FOCUSED, HOVERED, PRESSED, MOOD_COUNT } Mood;
static const char *const mood_names[] = {"rest", "focused", "hovered", "pressed"};

static Picture *record_mood(const Faces *faces, Mood mood) {
    DrawContext context = faces->context;
    context.focused = mood == FOCUSED;
    context.hovered = mood >= HOVERED;
    context.pressed = mood == PRESSED;
    return record_without_text(widget_as_draw(faces->widget), &context, faces->label, NULL);
}

/* Moods after `last` look as the widget does at rest. */
static void put_face(const Faces *faces, Mood last, bool is_current) {
    GString *out = faces->markup->out;
    g_autoptr(Picture) rest = record_mood(faces, AT_REST);
    g_autoptr(GString) rest_classes = g_string_new(mood_names[AT_REST]);
    g_string_append_printf(out, "<div class=\"face\" aria-hidden=\"true\"%s>",
                           is_current ? "" : " hidden");
    for (Mood mood = FOCUSED; mood < MOOD_COUNT; mood++) {
        const bool may_differ = mood <= last && !widget_is_disabled(faces->widget);
        g_autoptr(Picture) picture = may_differ ? record_mood(faces, mood) : picture_ref(rest);
        if (picture_equal(picture, rest))
            g_string_append_printf(rest_classes, " %s", mood_names[mood]);
        else
            html_picture(faces->markup, faces->index, mood_names[mood], picture);
    }
    html_picture(faces->markup, faces->index, rest_classes->str, rest);
    g_string_append(out, "</div>");
}

static void set_number(const Faces *faces, double number) {
    widget_set_value(faces->widget, (Scalar){SCALAR_NUMBER, .number = number});
}

void faces_put_one(const Faces *faces) {
    put_face(faces, PRESSED, true);
}

void faces_put_flag(const Faces *faces) {
    const bool was_on = scalar_to_flag(widget_value(faces->widget));
    for (int is_on = 0; is_on <= 1; is_on++) {
        widget_set_value(faces->widget, (Scalar){SCALAR_FLAG, .flag = is_on});
        put_face(faces, PRESSED, is_on == was_on);
    }
}

void faces_put_options(const Faces *faces) {
    const int selected = widget_selected(faces->widget);
    if (selected < 0)
        put_face(faces, FOCUSED, true);
    for (int i = 0; i < (int)LIST_COUNT(widget_options(faces->widget)); i++) {
        set_number(faces, i);
        put_face(faces, FOCUSED, i == selected);
    }
}

void faces_put_range(const Faces *faces) {
    const WidgetRange range = widget_range(faces->widget);
    const double span = range.max - range.min;
    const double fraction =
        span != 0 ? (scalar_to_number(widget_value(faces->widget)) - range.min) / span : 0;
    for (int i = 0; i <= RANGE_STEP_LIMIT; i++) {
        set_number(faces, range.min + span * i / RANGE_STEP_LIMIT);
        put_face(faces, AT_REST, i == round(fraction * RANGE_STEP_LIMIT));
    }
}
