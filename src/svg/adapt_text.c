#include "svg/adapt_text.h"

#include "svg/css.h"
#include "svg/fonts.h"

#include <math.h>
#include <string.h>

static const char *const positions[] = {"x", "y", "dx", "dy"};

/* How far below its position the letters of a text with that baseline stand. */
static double drop_for(const char *baseline, const Style *style) {
    static const struct {
        const char *word;
        double of_ascent, of_descent, of_size;
    } baselines[] = {{"central", 0.5, -0.5, 0},  {"middle", 0, 0, 0.26},
                     {"hanging", 0.8, 0, 0},     {"before-edge", 1, 0, 0},
                     {"after-edge", 0, -1, 0},   {"ideographic", 0, -1, 0},
                     {"mathematical", 0.5, 0, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(baselines); i++)
        if (css_has(baseline, baselines[i].word)) {
            const FontExtents font = font_extents(style);
            return baselines[i].of_ascent * font.ascent + baselines[i].of_descent * font.descent +
                   baselines[i].of_size * style->font_size;
        }
    return 0;
}

/* librsvg adds a span's shift to that of its parent. */
static void shift_baseline(xmlNode *element, const Style *style) {
    const char *own = style_own(style, "alignment-baseline");
    const bool is_whole = xml_is(element, "text");
    if (!is_whole &&
        drop_for(style_inherited(style->parent, "dominant-baseline", NULL), style) != 0)
        return;
    double drop = drop_for(own, style);
    if (drop == 0)
        drop = drop_for(style_inherited(style, "dominant-baseline", NULL), style);
    if (drop == 0)
        return;
    style_force(element, "baseline-shift", "%gpx", -drop);
    style_force(element, "dominant-baseline", "auto");
    style_force(element, "alignment-baseline", "auto");
}

static bool keeps_spaces(const xmlNode *element, const Style *style) {
    return xmlNodeGetSpacePreserve(element) == 1 ||
           css_has(style_inherited(style, "white-space", NULL), "pre");
}

/* As it is shown, for the caller to free. NULL if the element holds other elements. */
static char *plain_words(xmlNode *element, const Style *style) {
    if (xmlFirstElementChild(element))
        return NULL;
    xmlChar *content = xmlNodeGetContent(element);
    char *words = g_strdelimit(g_strdup(xml_string(content)), CSS_SPACES, ' ');
    xmlFree(content);
    if (keeps_spaces(element, style))
        return words;
    char *end = g_strstrip(words);
    for (const char *at = words; *at; at++)
        if (at[0] != ' ' || at[1] != ' ')
            *end++ = *at;
    *end = '\0';
    return words;
}

static GStrv list_of(const xmlNode *element, const char *name) {
    return css_split(xml_get(element, name) ? xml_get(element, name) : "", CSS_SPACES ",");
}

/* One position that is no length makes librsvg skip the text. Gives whether any is a list. */
static bool tidy_positions(xmlNode *element) {
    bool has_list = false;
    for (size_t i = 0; i < G_N_ELEMENTS(positions); i++) {
        g_auto(GStrv) list = list_of(element, positions[i]);
        if (isnan(css_length(*list, 0, 0)))
            xml_unset(element, positions[i]);
        else
            has_list |= list[1] != NULL;
    }
    return has_list;
}

/* Gives each letter that has a position of its own a span of its own. */
static void place_letters(xmlNode *element, const char *words) {
    GStrv lists[G_N_ELEMENTS(positions)];
    guint counts[G_N_ELEMENTS(positions)], most = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(positions); i++) {
        lists[i] = list_of(element, positions[i]);
        counts[i] = g_strv_length(lists[i]);
        most = MAX(most, counts[i]);
        if (counts[i] > 0)
            xml_set(element, positions[i], lists[i][0]);
    }
    xmlNodeSetContent(element, NULL);
    xmlNodeSetSpacePreserve(element, true);
    for (guint letter = 0; *words; letter++) {
        const size_t length =
            letter + 1 < most ? (size_t)g_utf8_skip[(guchar)*words] : strlen(words);
        g_autofree char *part = g_strndup(words, length);
        xmlNode *span = xml_add(element, "tspan", part);
        for (size_t i = 0; i < G_N_ELEMENTS(positions); i++)
            if (letter > 0 && letter < counts[i])
                xml_set(span, positions[i], lists[i][letter]);
        words += length;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(positions); i++)
        g_strfreev(lists[i]);
}

static void space_to_length(xmlNode *element, const Style *style, const char *words,
                            double length) {
    const long gaps = g_utf8_strlen(words, -1) - 1;
    if (gaps < 1)
        return;
    g_autoptr(PangoLayout) layout = font_layout_new(style);
    int width = 0;
    pango_layout_set_text(layout, words, -1);
    pango_layout_get_size(layout, &width, NULL);
    style_force(element, "letter-spacing", "%gpx",
                (length - pango_units_to_double(width)) / (double)gaps);
    xml_unset(element, "textLength");
}

static void change_case(xmlNode *element, const Style *style) {
    for (xmlNode *child = element->children; child; child = child->next)
        if (xml_is_text(child)) {
            g_autofree char *cased = text_in_case(style, xml_string(child->content));
            xmlNodeSetContent(child, (const xmlChar *)cased);
        }
}

static bool turns_letters(const xmlNode *element) {
    const char *angles = xml_get(element, "rotate");
    return angles && strpbrk(angles, "123456789");
}

void adapt_text(xmlNode *element, const Style *style, Losses *losses) {
    if (keeps_spaces(element, style) && xmlNodeGetSpacePreserve(element) != 1)
        xmlNodeSetSpacePreserve(element, true);
    if (css_has(style_own(style, "font-size"), "rem"))
        style_force(element, "font-size", "%gpx", style->font_size);
    change_case(element, style);
    shift_baseline(element, style);
    const bool has_list = tidy_positions(element);
    const double length = css_length(xml_get(element, "textLength"), style->font_size, NAN);
    g_autofree char *words = has_list || length > 0 ? plain_words(element, style) : NULL;
    if (words && has_list)
        place_letters(element, words);
    else if (words)
        space_to_length(element, style, words, length);
    losses->of[LOST_TEXT_LAYOUT] += ((has_list || length > 0) && !words) || turns_letters(element);
}
