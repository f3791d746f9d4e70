#include "svg/clean.h"

#include "formats/image/scrub.h"
#include "svg/adapt.h"

#include <librsvg/rsvg.h>
#include <libxml/entities.h>
#include <string.h>

/* librsvg draws an SVG within an SVG as pixels, at the size that it states. */
static const double INNER_SVG_SIDE = 512;

/* Until then librsvg takes the decoders of gdk-pixbuf, which has none for WebP. */
#define DRAWS_WEBP LIBRSVG_CHECK_VERSION(2, 58, 0)

typedef struct {
    const Sheet *sheet;
    Losses *losses;
} Cleaner;

static bool is_drawn(const xmlNode *node) {
    static const char *const unseen[] = {"metadata", "title",         "desc",
                                         "script",   "foreignObject", NULL};
    if (node->type != XML_ELEMENT_NODE)
        return xml_is_text(node);
    return xml_is_svg(node) && !g_strv_contains(unseen, xml_string(node->name));
}

static bool affects_drawing(const Cleaner *cleaner, const xmlAttr *attribute) {
    const char *name = xml_string(attribute->name);
    if (attribute->ns &&
        strcmp(xml_string(attribute->ns->href), "http://www.w3.org/1999/xlink") == 0)
        return strcmp(name, "href") == 0;
    if (attribute->ns)
        return strcmp(name, "space") == 0 || strcmp(name, "lang") == 0;
    if (g_str_has_prefix(name, "data-") || g_str_has_prefix(name, "aria-"))
        return sheet_selects_by(cleaner->sheet, name);
    /* draw.io keeps its whole diagram in "content". */
    return !g_str_has_prefix(name, "on") && strcmp(name, "content") != 0;
}

/* The content of a data: URI. */
static GBytes *uri_content(const char *uri) {
    const char *comma = strchr(uri, ',');
    g_autoptr(GBytes) text = comma ? g_uri_unescape_bytes(comma + 1, -1, NULL, NULL) : NULL;
    if (!text || !g_strstr_len(uri, comma - uri, ";base64"))
        return g_steal_pointer(&text);
    g_autofree char *encoded = g_strndup(g_bytes_get_data(text, NULL), g_bytes_get_size(text));
    gsize size = 0;
    guchar *data = g_base64_decode(encoded ? encoded : "", &size);
    return g_bytes_new_take(data, size);
}

static GBytes *cleaned(GBytes *file, double least_side, Losses *losses, GError **error);

/* As a data: URI, or NULL if it cannot be read. */
static char *clean_image(const char *uri, double least_side, Losses *losses) {
    g_autoptr(GBytes) file = uri_content(uri);
    if (!file)
        return NULL;
    const RasterKind kind = raster_kind(file);
    const Scrubbed raster = kind == RASTER_NONE ? (Scrubbed){0} : raster_scrub(kind, file);
    g_autoptr(GBytes) clean = raster.file ? g_byte_array_free_to_bytes(raster.file)
                                          : cleaned(file, least_side, losses, NULL);
    if (!clean)
        return NULL;
    losses_add(losses, raster.losses);
    losses->of[LOST_IMAGE] += kind == RASTER_WEBP && !DRAWS_WEBP;
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(clean, NULL), g_bytes_get_size(clean));
    return g_strconcat("data:", raster.file ? raster_mime_type(kind) : "image/svg+xml", ";base64,",
                       encoded, NULL);
}

static void clean_link(xmlNode *element, xmlAttr *attribute, Losses *losses) {
    const char *link = xml_value(attribute);
    while (g_ascii_isspace(*link))
        link++;
    const bool is_data = g_str_has_prefix(link, "data:");
    const bool has_size = xml_get(element, "width") && xml_get(element, "height");
    g_autofree char *kept = *link == '#' ? g_strchomp(g_strdup(link))
                            : is_data    ? clean_image(link, has_size ? INNER_SVG_SIDE : 0, losses)
                                         : NULL;
    if (kept) {
        xmlSetNsProp(element, attribute->ns, (const xmlChar *)"href", (const xmlChar *)kept);
        return;
    }
    losses->of[xml_is(element, "a") ? LOST_LINK
               : is_data            ? LOST_IMAGE
                                    : LOST_OUTSIDE_FILE] += *link != '\0';
    xmlRemoveProp(attribute);
}

static void count_removed(const xmlNode *node, Losses *losses) {
    const bool is_sheet =
        node->type == XML_PI_NODE && xmlStrEqual(node->name, BAD_CAST "xml-stylesheet");
    const bool is_inclusion = xml_is(node, "include") || xml_is(node, "link");
    losses->of[LOST_OUTSIDE_FILE] += is_sheet || is_inclusion;
    losses->of[LOST_SCRIPT] += xml_is(node, "script") && (node->children || xml_get(node, "href"));
}

static void clean_element(const Cleaner *cleaner, xmlNode *element) {
    for (xmlAttr *attribute = element->properties, *next; attribute; attribute = next) {
        next = attribute->next;
        if (!affects_drawing(cleaner, attribute))
            xmlRemoveProp(attribute);
        else if (strcmp(xml_string(attribute->name), "href") == 0)
            clean_link(element, attribute, cleaner->losses);
    }
    for (xmlNode *child = element->children, *next; child; child = next) {
        next = child->next;
        if (!is_drawn(child)) {
            count_removed(child, cleaner->losses);
            xml_remove(child);
        } else if (child->type == XML_ELEMENT_NODE) {
            clean_element(cleaner, child);
        }
    }
}

static void count_prologue(const xmlDoc *document, Losses *losses) {
    for (const xmlNode *node = document->children; node; node = node->next)
        count_removed(node, losses);
    for (const xmlNode *node = document->intSubset ? document->intSubset->children : NULL; node;
         node = node->next)
        losses->of[LOST_OUTSIDE_FILE] +=
            node->type == XML_ENTITY_DECL && ((const xmlEntity *)node)->SystemID;
}

static GBytes *cleaned(GBytes *file, double least_side, Losses *losses, GError **error) {
    g_autoptr(xmlDoc) document = xml_read(file, error);
    if (!document)
        return NULL;
    xmlNode *root = xmlDocGetRootElement(document);
    g_autoptr(Sheet) sheet = sheet_new(root, losses);
    count_prologue(document, losses);
    svg_adapt(root, sheet, losses);
    svg_enlarge(root, least_side);
    clean_element(&(Cleaner){sheet, losses}, root);
    return xml_write(root, error);
}

GBytes *svg_clean(GBytes *file, Losses *losses, GError **error) {
    return cleaned(file, 0, losses, error);
}
