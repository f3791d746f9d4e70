/* Excalidraw's files come from many versions and many generators, so nothing here fails. */
#include "formats/excalidraw/read/import.h"

#include <pango/pango.h>
#include <string.h>

/* So that a place and a size add up to a coordinate. */
static const double FIELD_LIMIT = COORDINATE_LIMIT / 2;

double number_of(const Json *value, double otherwise) {
    if (!value || value->kind != JSON_STRING)
        return value && value->kind == JSON_NUMBER ? value->number : otherwise;
    char *end = NULL;
    const double number = g_ascii_strtod(value->text, &end);
    return end > value->text && !end[strspn(end, " ")] && isfinite(number) ? number : otherwise;
}

const Json *field_of(const Json *object, const char *key, JsonKind kind) {
    const Json *member = object ? json_member(object, key) : NULL;
    return member && member->kind == kind ? member : NULL;
}

const char *field_text(const Json *object, const char *key) {
    const Json *member = field_of(object, key, JSON_STRING);
    return member ? member->text : "";
}

bool field_is(const Json *object, const char *key, const char *word) {
    return g_ascii_strcasecmp(field_text(object, key), word) == 0;
}

bool field_flag(const Json *object, const char *key) {
    const Json *member = field_of(object, key, JSON_BOOL);
    return member ? member->number != 0 : field_is(object, key, "true");
}

double field_number(const Json *object, const char *key, double otherwise) {
    const double number = number_of(object ? json_member(object, key) : NULL, NAN);
    return isnan(number) ? otherwise : clamp(number, -FIELD_LIMIT, FIELD_LIMIT);
}

double as_saved(double number) {
    return round(number * 1000) / 1000 + 0.0; /* never minus zero */
}

/* What follows "rgb(" or "rgba(". */
static bool parse_channels(const char *text, Color *color) {
    *color = 0;
    for (int channel = 0; channel < 4; channel++) {
        char *end = NULL;
        const double number = g_ascii_strtod(text, &end);
        const double full = *end == '%' ? 100 : channel == 3 ? 1 : 255;
        if (!isfinite(number) || (end == text && channel < 3))
            return false;
        *color = *color << 8 | (Color)lround(255 * (end == text ? 1 : clamp(number / full, 0, 1)));
        text = end + strspn(end, "%,/ ");
    }
    return *text == ')';
}

static bool parse_css_color(const char *text, Color *color) {
    if (color_parse(strcmp(text, "transparent") == 0 ? "none" : text, color))
        return true;
    if (g_str_has_prefix(text, "rgb(") || g_str_has_prefix(text, "rgba("))
        return parse_channels(strchr(text, '(') + 1, color);
    PangoColor named;
    guint16 alpha = 0;
    if (!pango_color_parse_with_alpha(&named, &alpha, text))
        return false;
    *color = (Color)(named.red >> 8) << 24 | (Color)(named.green >> 8) << 16 |
             (named.blue & 0xff00U) | alpha >> 8;
    return true;
}

Color field_color(Import *import, const Json *object, const char *key, Color otherwise) {
    g_autofree char *text = g_strstrip(g_ascii_strdown(field_text(object, key), -1));
    Color color = COLOR_NONE;
    if (parse_css_color(text, &color))
        return color_is_visible(color) ? color : COLOR_NONE;
    import->losses.of[LOST_COLOR] += *text != '\0';
    return otherwise;
}

Rect element_box(const Json *element) {
    const Point origin = {field_number(element, "x", 0), field_number(element, "y", 0)};
    const Point extent = {field_number(element, "width", 0), field_number(element, "height", 0)};
    const Rect box = rect_between(origin, point_add(origin, extent));
    return (Rect){as_saved(box.x), as_saved(box.y), as_saved(box.w), as_saved(box.h)};
}

/* Excalidraw takes a width of 0 for a missing one. */
double element_stroke_width(const Json *element) {
    const double width = field_number(element, "strokeWidth", 0);
    return width > 0 ? width : 2;
}

double element_opacity(const Json *element) {
    return as_saved(clamp(field_number(element, "opacity", 100) / 100, 0, 1));
}

static bool is_in_range(const Json *number) {
    return fabs(number_of(number, 0)) <= FIELD_LIMIT;
}

bool element_is_in_range(const Json *element) {
    static const char *const keys[] = {"x", "y", "width", "height"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (!is_in_range(json_member(element, keys[i])))
            return false;
    const Json *points = field_of(element, "points", JSON_ARRAY);
    for (const Json *pair = points ? points->first : NULL; pair; pair = pair->next)
        if (pair->first && !(is_in_range(pair->first) && is_in_range(pair->first->next)))
            return false;
    return true;
}
