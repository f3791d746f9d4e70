/* Reading an SVG's XML, and shorthands for libxml2's tree. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

/* Decompresses a gzipped file, stopping a little past the size limit; any other is returned as it
 * is. The caller unrefs the result. */
GBytes *xml_unzipped(GBytes *file, GError **error);

/* Parses a file, which may be gzipped. Its entities are expanded, but none comes from another
 * file. */
xmlDoc *xml_read(GBytes *file, GError **error);

/* Serialises the tree in UTF-8, with no prologue. */
GBytes *xml_write(xmlNode *root, GError **error);

#define XML_EACH_ELEMENT(child, parent)                                                            \
    for (xmlNode *child = xmlFirstElementChild(parent); child;                                     \
         (child) = xmlNextElementSibling(child))

/* Casts libxml2's string to a C string. NULL gives an empty one. */
const char *xml_string(const xmlChar *text);

bool xml_is(const xmlNode *node, const char *name);
bool xml_is_text(const xmlNode *node);
bool xml_is_svg(const xmlNode *element);

/* An attribute's value, borrowed. xml_get gives NULL if the element lacks it. */
const char *xml_value(const xmlAttr *attribute);
const char *xml_get(const xmlNode *element, const char *name);

void xml_set(xmlNode *element, const char *name, const char *value);
void xml_set_number(xmlNode *element, const char *name, double number);
void xml_unset(xmlNode *element, const char *name);

/* Appends an element in the parent's namespace. `text` may be NULL. */
xmlNode *xml_add(xmlNode *parent, const char *name, const char *text);
void xml_remove(xmlNode *node);
