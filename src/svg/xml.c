#include "svg/xml.h"

#include "formats/image/svg.h"

#include <gio/gio.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>

enum { SIZE_LIMIT = SVG_MEGABYTE_LIMIT << 20, DEPTH_LIMIT = 256 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlParserCtxt, xmlFreeParserCtxt)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlBuffer, xmlBufferFree)

static bool check_size(size_t size, GError **error) {
    if (size > SIZE_LIMIT)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "it is larger than %d MB",
                    SVG_MEGABYTE_LIMIT);
    return size <= SIZE_LIMIT;
}

GBytes *xml_unzipped(GBytes *file, GError **error) {
    if (g_bytes_get_size(file) < 2 || memcmp(g_bytes_get_data(file, NULL), "\x1f\x8b", 2) != 0)
        return g_bytes_ref(file);
    g_autoptr(GInputStream) zipped = g_memory_input_stream_new_from_bytes(file);
    g_autoptr(GZlibDecompressor) gzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    g_autoptr(GInputStream) plain = g_converter_input_stream_new(zipped, G_CONVERTER(gzip));
    gsize size = SIZE_LIMIT + 1;
    g_autofree char *text = g_malloc(size);
    if (!g_input_stream_read_all(plain, text, size, &size, NULL, error))
        return NULL;
    return g_bytes_new(text, size);
}

/* An embedded image may be longer than libxml2 allows, and the option that lifts that limit also
 * lifts those on entities and depth. These handlers stand in for them. */

static xmlParserInput *load_nothing(const char *address, const char *id, xmlParserCtxt *parser) {
    (void)address;
    (void)id;
    (void)parser;
    return NULL;
}

/* Only an entity that uses others can grow faster than on_entity_use counts. */
static void on_entity(void *context, const xmlChar *name, int type, const xmlChar *public_id,
                      const xmlChar *system_id, xmlChar *content) {
    xmlParserCtxt *parser = context;
    if (type != XML_INTERNAL_GENERAL_ENTITY || strchr(xml_string(content), '&'))
        parser->options &= ~XML_PARSE_HUGE;
    xmlSAX2EntityDecl(parser, name, type, public_id, system_id, content);
}

static xmlEntity *on_entity_use(void *context, const xmlChar *name) {
    xmlParserCtxt *parser = context;
    size_t *size = parser->_private;
    xmlEntity *entity = xmlSAX2GetEntity(parser, name);
    *size += entity ? (size_t)entity->length : 0;
    if (*size <= SIZE_LIMIT)
        return entity;
    xmlStopParser(parser);
    return NULL;
}

static bool is_deeper_than(xmlNode *element, int depth) {
    XML_EACH_ELEMENT (child, element)
        if (depth == 0 || is_deeper_than(child, depth - 1))
            return true;
    return false;
}

static const char *fault_of(const xmlParserCtxt *parser, xmlNode *root) {
    if (!root)
        return parser->errNo == XML_ERR_ENTITY_LOOP ? "its entities expand too far"
                                                    : "it is cut short, or is not valid XML";
    if (!xml_is(root, "svg"))
        return "it is another kind of XML";
    return is_deeper_than(root, DEPTH_LIMIT) ? "it is nested too deeply" : NULL;
}

xmlDoc *xml_read(GBytes *file, GError **error) {
    g_autoptr(GBytes) text = xml_unzipped(file, error);
    size_t size = text ? g_bytes_get_size(text) : 0;
    if (!text || !check_size(size, error))
        return NULL;
    xmlSetExternalEntityLoader(load_nothing);
    g_autoptr(xmlParserCtxt) parser = xmlNewParserCtxt();
    parser->_private = &size;
    parser->sax->entityDecl = on_entity;
    parser->sax->getEntity = on_entity_use;
    /* Illustrator's files need their entities. */
    g_autoptr(xmlDoc) document =
        xmlCtxtReadMemory(parser, g_bytes_get_data(text, NULL), (int)size, NULL, NULL,
                          XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_HUGE);
    if (!check_size(size, error))
        return NULL;
    const char *fault = fault_of(parser, xmlDocGetRootElement(document));
    if (!fault)
        return g_steal_pointer(&document);
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, fault);
    return NULL;
}

GBytes *xml_write(xmlNode *root, GError **error) {
    xmlFree((xmlChar *)root->doc->encoding);
    root->doc->encoding = xmlCharStrdup("UTF-8");
    g_autoptr(xmlBuffer) buffer = xmlBufferCreate();
    xmlNodeDump(buffer, root->doc, root, 0, 0);
    const size_t size = (size_t)xmlBufferLength(buffer);
    return check_size(size, error) ? g_bytes_new(xmlBufferContent(buffer), size) : NULL;
}

const char *xml_string(const xmlChar *text) {
    return text ? (const char *)text : "";
}

bool xml_is(const xmlNode *node, const char *name) {
    return node->type == XML_ELEMENT_NODE && strcmp(xml_string(node->name), name) == 0;
}

bool xml_is_text(const xmlNode *node) {
    return node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE;
}

bool xml_is_svg(const xmlNode *element) {
    return !element->ns || strcmp(xml_string(element->ns->href), "http://www.w3.org/2000/svg") == 0;
}

const char *xml_value(const xmlAttr *attribute) {
    return xml_string(attribute->children ? attribute->children->content : NULL);
}

const char *xml_get(const xmlNode *element, const char *name) {
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
        if (strcmp(xml_string(attribute->name), name) == 0)
            return xml_value(attribute);
    return NULL;
}

void xml_set(xmlNode *element, const char *name, const char *value) {
    xmlSetProp(element, (const xmlChar *)name, (const xmlChar *)value);
}

void xml_set_number(xmlNode *element, const char *name, double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    xml_set(element, name, g_ascii_formatd(text, sizeof text, "%.8g", number));
}

void xml_unset(xmlNode *element, const char *name) {
    xmlUnsetProp(element, (const xmlChar *)name);
}

xmlNode *xml_add(xmlNode *parent, const char *name, const char *text) {
    return xmlNewTextChild(parent, parent->ns, (const xmlChar *)name, (const xmlChar *)text);
}

void xml_remove(xmlNode *node) {
    xmlUnlinkNode(node);
    xmlFreeNode(node);
}
