#include "svg/clean.h"

#include "formats/image_scrub.h"
#include "formats/image_svg.h"

#include <gio/gio.h>
#include <libxml/parser.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlChar, xmlFree)

static const char *text_of(const xmlChar *text) {
    return text ? (const char *)text : "";
}

static bool is_in(const xmlNs *space, const char *address) {
    return space && strcmp(text_of(space->href), address) == 0;
}

static bool is_drawn(const xmlNode *node) {
    static const char *const unseen[] = {"metadata", "title",         "desc",
                                         "script",   "foreignObject", NULL};
    if (node->type != XML_ELEMENT_NODE)
        return node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE;
    return (!node->ns || is_in(node->ns, "http://www.w3.org/2000/svg")) &&
           !g_strv_contains(unseen, text_of(node->name));
}

static bool affects_drawing(const xmlAttr *attribute) {
    const char *name = text_of(attribute->name);
    if (is_in(attribute->ns, "http://www.w3.org/1999/xlink"))
        return strcmp(name, "href") == 0;
    if (attribute->ns)
        return strcmp(name, "space") == 0 || strcmp(name, "lang") == 0;
    /* draw.io keeps its whole diagram in "content". */
    return !g_str_has_prefix(name, "on") && !g_str_has_prefix(name, "data-") &&
           !g_str_has_prefix(name, "aria-") && strcmp(name, "content") != 0;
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

/* NULL if nothing of it can stay. */
static char *clean_link(const char *link) {
    if (*link == '#')
        return g_strdup(link);
    g_autoptr(GBytes) file = g_str_has_prefix(link, "data:") ? uri_content(link) : NULL;
    if (!file)
        return NULL;
    const RasterKind kind = raster_kind(file);
    GByteArray *raster = kind == RASTER_NONE ? NULL : raster_scrub(kind, file).file;
    g_autoptr(GBytes) clean = raster ? g_byte_array_free_to_bytes(raster) : svg_clean(file, NULL);
    if (!clean)
        return NULL;
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(clean, NULL), g_bytes_get_size(clean));
    return g_strconcat("data:", raster ? raster_mime_type(kind) : "image/svg+xml", ";base64,",
                       encoded, NULL);
}

static void clean_attribute(xmlNode *element, xmlAttr *attribute) {
    if (!affects_drawing(attribute)) {
        xmlRemoveProp(attribute);
    } else if (strcmp(text_of(attribute->name), "href") == 0) {
        g_autoptr(xmlChar) link = xmlNodeGetContent((xmlNode *)attribute);
        g_autofree char *kept = clean_link(link ? g_strstrip((char *)link) : "");
        if (kept)
            xmlSetNsProp(element, attribute->ns, (const xmlChar *)"href", (const xmlChar *)kept);
        else
            xmlRemoveProp(attribute);
    }
}

static void clean_element(xmlNode *element) {
    for (xmlAttr *attribute = element->properties, *next; attribute; attribute = next) {
        next = attribute->next;
        clean_attribute(element, attribute);
    }
    for (xmlNode *child = element->children, *next; child; child = next) {
        next = child->next;
        if (!is_drawn(child)) {
            xmlUnlinkNode(child);
            xmlFreeNode(child);
        } else if (child->type == XML_ELEMENT_NODE) {
            clean_element(child);
        }
    }
}

/* Stops a little past the limit on size. */
static GBytes *unzipped(GBytes *file, GError **error) {
    if (g_bytes_get_size(file) < 2 || memcmp(g_bytes_get_data(file, NULL), "\x1f\x8b", 2) != 0)
        return g_bytes_ref(file);
    g_autoptr(GInputStream) zipped = g_memory_input_stream_new_from_bytes(file);
    g_autoptr(GZlibDecompressor) gzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    g_autoptr(GInputStream) plain = g_converter_input_stream_new(zipped, G_CONVERTER(gzip));
    gsize size = (SVG_MEGABYTE_LIMIT << 20) + 1;
    g_autofree char *text = g_malloc(size);
    if (!g_input_stream_read_all(plain, text, size, &size, NULL, error))
        return NULL;
    return g_bytes_new(text, size);
}

static xmlParserInput *load_nothing(const char *address, const char *id, xmlParserCtxt *parser) {
    (void)address;
    (void)id;
    (void)parser;
    return NULL;
}

GBytes *svg_clean(GBytes *file, GError **error) {
    g_autoptr(GBytes) text = unzipped(file, error);
    if (!text)
        return NULL;
    if (g_bytes_get_size(text) > SVG_MEGABYTE_LIMIT << 20) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "it is larger than %d MB",
                    SVG_MEGABYTE_LIMIT);
        return NULL;
    }
    /* Illustrator's files need their entities, but none may come from another file. */
    xmlSetExternalEntityLoader(load_nothing);
    g_autoptr(xmlDoc) document =
        xmlReadMemory(g_bytes_get_data(text, NULL), (int)g_bytes_get_size(text), NULL, NULL,
                      XML_PARSE_NOENT | XML_PARSE_NONET);
    xmlNode *root = xmlDocGetRootElement(document);
    if (!root || strcmp(text_of(root->name), "svg") != 0) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s",
                    root ? "it is another kind of XML" : "it is cut short, or is not valid XML");
        return NULL;
    }
    clean_element(root);
    xmlFree((xmlChar *)document->encoding);
    document->encoding = xmlCharStrdup("UTF-8");
    xmlBuffer *buffer = xmlBufferCreate();
    xmlNodeDump(buffer, document, root, 0, 0);
    GBytes *clean = g_bytes_new(xmlBufferContent(buffer), (size_t)xmlBufferLength(buffer));
    xmlBufferFree(buffer);
    return clean;
}
