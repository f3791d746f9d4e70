#include "svg/fonts.h"

#include "svg/css.h"

#include <pango/pangocairo.h>

static const double LARGEST_FONT = 10000;

/* Made on first use, since an SVG with no text need not wait for the fonts. */
static PangoContext *context(void) {
    static PangoContext *made;
    if (made)
        return made;
    made = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(made, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(made, FALSE);
    return made;
}

const char *font_family(const Style *style) {
    return style_inherited(style, "font-family", "Times New Roman");
}

static char *pango_families(const Style *style) {
    g_auto(GStrv) names = css_split(font_family(style), ",");
    for (char **name = names; *name; name++)
        g_strstrip(g_strdelimit(*name, "'\"", ' '));
    return g_strjoinv(",", names);
}

PangoFontDescription *font_of(const Style *style) {
    PangoFontDescription *font = pango_font_description_new();
    g_autofree char *families = pango_families(style);
    const char *weight = style_inherited(style, "font-weight", "");
    const double number = css_has(weight, "bold") ? PANGO_WEIGHT_BOLD : css_length(weight, 0, 0);
    const char *slant = style_inherited(style, "font-style", "");
    pango_font_description_set_family(font, families);
    pango_font_description_set_absolute_size(
        font, MAX(MIN(style->font_size, LARGEST_FONT) * PANGO_SCALE, 1));
    if (number >= PANGO_WEIGHT_THIN && number <= PANGO_WEIGHT_ULTRAHEAVY)
        pango_font_description_set_weight(font, (PangoWeight)number);
    if (css_has(slant, "italic") || css_has(slant, "oblique"))
        pango_font_description_set_style(font, PANGO_STYLE_ITALIC);
    return font;
}

PangoLayout *font_layout_new(const Style *style) {
    PangoLayout *layout = pango_layout_new(context());
    g_autoptr(PangoFontDescription) font = font_of(style);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_auto_dir(layout, FALSE);
    return layout;
}

/* Some fonts keep the room for their accents in the gap between lines, which counts as ascent. */
FontExtents font_extents(const Style *style) {
    if (style->font_size == 0)
        return (FontExtents){0};
    g_autoptr(PangoFontDescription) description = font_of(style);
    g_autoptr(PangoFont) font = pango_context_load_font(context(), description);
    PangoFontMetrics *metrics = pango_font_get_metrics(font, NULL);
    const int descent = pango_font_metrics_get_descent(metrics);
    const int ascent = MAX(pango_font_metrics_get_ascent(metrics),
                           pango_font_metrics_get_height(metrics) - descent);
    pango_font_metrics_unref(metrics);
    return (FontExtents){pango_units_to_double(ascent), pango_units_to_double(descent)};
}

char *text_in_case(const Style *style, const char *text) {
    const char *transform = style_inherited(style, "text-transform", NULL);
    return css_has(transform, "upper")   ? g_utf8_strup(text, -1)
           : css_has(transform, "lower") ? g_utf8_strdown(text, -1)
                                         : g_strdup(text);
}
