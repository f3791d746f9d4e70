#include "svg/adapt.h"

#include "svg/adapt_text.h"
#include "svg/css.h"
#include "svg/html_label.h"

#include <string.h>

typedef struct {
    const Sheet *sheet;
    xmlNode *root;
    Rect view; /* what percentages are of */
    Losses *losses;
} Adapter;

static Size stated_size(const xmlNode *root) {
    return (Size){css_length(xml_get(root, "width"), DEFAULT_FONT_SIZE, NAN),
                  css_length(xml_get(root, "height"), DEFAULT_FONT_SIZE, NAN)};
}

/* Its size is NAN if the root states none. */
static Rect view_of(const xmlNode *root) {
    const char *box = xml_get(root, "viewBox");
    g_auto(GStrv) numbers = css_split(box ? box : "", CSS_SPACES ",");
    if (g_strv_length(numbers) != 4)
        return rect_of_size(stated_size(root));
    return (Rect){g_ascii_strtod(numbers[0], NULL), g_ascii_strtod(numbers[1], NULL),
                  g_ascii_strtod(numbers[2], NULL), g_ascii_strtod(numbers[3], NULL)};
}

void svg_enlarge(xmlNode *root, double side) {
    const Rect view = view_of(root);
    const Size stated = stated_size(root);
    const Size size = stated.w > 0 && stated.h > 0 ? stated : rect_size(view);
    const double scale = side / MAX(size.w, size.h);
    if (!(size.w > 0 && size.h > 0 && scale > 1))
        return;
    g_autofree char *box = g_strdup_printf("%g %g %g %g", view.x, view.y, view.w, view.h);
    xml_set(root, "viewBox", box);
    xml_set_number(root, "width", size.w * scale);
    xml_set_number(root, "height", size.h * scale);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(a, b);
}

static void force_unread_values(xmlNode *element, const Style *style) {
    g_autoptr(GList) names = NULL;
    GHashTableIter values;
    g_hash_table_iter_init(&values, style->values);
    for (void *name, *value; g_hash_table_iter_next(&values, &name, &value);)
        if (((const StyleValue *)value)->is_unread)
            names = g_list_insert_sorted(names, name, compare_names);
    for (const GList *name = names; name; name = name->next)
        style_force(element, name->data, "%s", style_own(style, name->data));
}

static void add_background(const Adapter *adapter, const Style *style) {
    const char *color = style_own(style, "background-color");
    const Rect view = adapter->view;
    if (!color || css_has("none transparent initial inherit unset", color) || !(view.w > 0))
        return;
    /* The picture may be wider or taller than its view box. */
    const Rect area = rect_grown(view, MAX(view.w, view.h));
    g_autofree char *outline =
        g_strdup_printf("M%g %gh%gv%gh%gz", area.x, area.y, area.w, area.h, -area.w);
    xmlNode *path = xml_add(adapter->root, "path", NULL);
    xml_set(path, "d", outline);
    style_force(path, "fill", "%s", color);
    style_force(path, "stroke", "none");
    if (adapter->root->children != path)
        xmlAddPrevSibling(adapter->root->children, path);
    style_force(adapter->root, "background-color", "transparent");
}

static double origin_along(const char *word, double whole) {
    return !word || strcmp(word, "center") == 0 ? whole / 2 : css_length(word, NAN, whole);
}

static void move_origin(const Adapter *adapter, xmlNode *element, const Style *style) {
    const char *origin = style_own(style, "transform-origin");
    const char *in_style = style_own(style, "transform");
    const char *transform = in_style ? in_style : xml_get(element, "transform");
    if (!css_has(transform, "(") || !origin)
        return;
    g_auto(GStrv) words = css_split(origin, CSS_SPACES);
    const Point at = {origin_along(words[0], adapter->view.w),
                      origin_along(words[0] ? words[1] : NULL, adapter->view.h)};
    if (isnan(at.x + at.y) || css_has(style_own(style, "transform-box"), "fill")) {
        adapter->losses->of[LOST_CSS]++;
    } else if (at.x != 0 || at.y != 0) {
        const char *unit = in_style ? "px" : "";
        g_autofree char *moved =
            g_strdup_printf("translate(%g%s,%g%s) %s translate(%g%s,%g%s)", at.x, unit, at.y, unit,
                            transform, -at.x, unit, -at.y, unit);
        if (in_style)
            style_force(element, "transform", "%s", moved);
        else
            xml_set(element, "transform", moved);
        style_force(element, "transform-origin", "0 0");
    }
}

static const char *attribute_or(const xmlNode *element, const char *name, const char *otherwise) {
    return xml_get(element, name) ? xml_get(element, name) : otherwise;
}

/* `attributes` has names and values in turn, up to a NULL. */
static xmlNode *add_before(xmlNode *next, const char *name, const char *const *attributes) {
    xmlNode *element = xmlAddPrevSibling(next, xml_add(next->parent, name, NULL));
    for (; *attributes; attributes += 2)
        if (attributes[1])
            xml_set(element, attributes[0], attributes[1]);
    return element;
}

/* As the steps that the Filter Effects standard defines it by. */
static void spell_out_shadow(xmlNode *shadow, const Style *style) {
    add_before(shadow, "feOffset",
               (const char *[]){"in", xml_get(shadow, "in"), "result", "shadow-caster", NULL});
    add_before(shadow, "feGaussianBlur",
               (const char *[]){"stdDeviation", attribute_or(shadow, "stdDeviation", "2"), NULL});
    add_before(shadow, "feOffset",
               (const char *[]){"dx", attribute_or(shadow, "dx", "2"), "dy",
                                attribute_or(shadow, "dy", "2"), "result", "shadow-shape", NULL});
    add_before(shadow, "feFlood",
               (const char *[]){"flood-color", style_own(style, "flood-color"), "flood-opacity",
                                style_own(style, "flood-opacity"), NULL});
    add_before(shadow, "feComposite",
               (const char *[]){"in2", "shadow-shape", "operator", "in", "result", "shadow", NULL});
    xmlNodeSetName(shadow, (const xmlChar *)"feComposite");
    xml_set(shadow, "in", "shadow-caster");
    xml_set(shadow, "in2", "shadow");
}

/* Browsers have HTML, and take every feature for granted. Illustrator's extension is neither. */
static void choose_as_browser(xmlNode *element) {
    if (css_has(xml_get(element, "requiredExtensions"), "/1999/xhtml"))
        xml_unset(element, "requiredExtensions");
    xml_unset(element, "requiredFeatures");
    if (!xml_is(element->parent, "switch") || xml_get(element, "requiredExtensions") ||
        xml_get(element, "systemLanguage") ||
        !(xml_is(element, "foreignObject") || xml_is(element, "g")))
        return;
    while (element->next)
        xml_remove(element->next);
}

/* Those of the root are the same everywhere. */
static bool has_local_variable(const Style *style) {
    if (!style->parent)
        return false;
    g_autoptr(GList) names = g_hash_table_get_keys(style->values);
    for (const GList *name = names; name; name = name->next)
        if (g_str_has_prefix(name->data, "--"))
            return true;
    return has_local_variable(style->parent);
}

static void count_losses(const xmlNode *element, const Style *style, Losses *losses) {
    const char *name = xml_string(element->name);
    losses_add(losses, style_losses(style));
    losses->of[LOST_ANIMATION] += g_str_has_prefix(name, "animate") || xml_is(element, "set");
    losses->of[LOST_TEXT_PATH] += xml_is(element, "textPath");
    losses->of[LOST_ELEMENT] += xml_is(element, "flowRoot") || xml_is(element, "meshgradient");
    /* Variables are filled in where an element stands, and not where it is used. */
    losses->of[LOST_CSS] += xml_is(element, "use") && has_local_variable(style);
    losses->of[LOST_CSS] += xml_get(element, "pathLength") &&
                            !css_has(style_inherited(style, "stroke-dasharray", "none"), "none");
}

static void adapt_element(const Adapter *adapter, xmlNode *element, const Style *parent) {
    g_auto(Style) style = style_of(adapter->sheet, element, parent);
    const bool is_label = xml_is(element, "foreignObject");
    const bool is_text = xml_is(element, "text") || xml_is(element, "tspan");
    choose_as_browser(element);
    count_losses(element, &style, adapter->losses);
    force_unread_values(element, &style);
    move_origin(adapter, element, &style);
    if ((is_text || is_label) && !xml_get(adapter->root, "font-size")) /* librsvg's is 12 */
        xml_set_number(adapter->root, "font-size", DEFAULT_FONT_SIZE);
    if (is_text)
        adapt_text(element, &style, adapter->losses);
    else if (is_label && !xml_get(element, "requiredExtensions"))
        html_label_convert(element, adapter->sheet, &style, rect_size(adapter->view),
                           adapter->losses);
    else if (xml_is(element, "feDropShadow"))
        spell_out_shadow(element, &style);
    XML_EACH_ELEMENT (child, element)
        if (xml_is_svg(child))
            adapt_element(adapter, child, &style);
    if (!parent)
        add_background(adapter, &style);
}

void svg_adapt(xmlNode *root, const Sheet *sheet, Losses *losses) {
    adapt_element(&(Adapter){sheet, root, view_of(root), losses}, root, NULL);
}
