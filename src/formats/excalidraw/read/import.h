/* What the parts of the Excalidraw reader share. Private to them. */
#pragma once

#include "base/json.h"
#include "formats/losses.h"
#include "scene/connectors/connectors.h"

enum { UNPACKED_MIB_LIMIT = 256 };

typedef struct {
    GHashTable *images; /* a file's id to its Image, or to NULL if it cannot be read */
    GArray *entries;
    Losses losses;
} Import;

/* Reading JSON members. Any may be missing or of the wrong kind, and so may the object. */

/* The value as a number, even if it is written as text. */
double number_of(const Json *value, double otherwise);

const Json *field_of(const Json *object, const char *key, JsonKind kind);
const char *field_text(const Json *object, const char *key); /* never NULL */
bool field_is(const Json *object, const char *key, const char *word);
bool field_flag(const Json *object, const char *key);
double field_number(const Json *object, const char *key, double otherwise);
Color field_color(Import *import, const Json *object, const char *key, Color otherwise);

/* Rounds to the precision of a file, so that saving changes nothing. */
double as_saved(double number);

/* Elements. */

Rect element_box(const Json *element);
double element_stroke_width(const Json *element);
double element_opacity(const Json *element);
bool element_is_frame(const Json *element);

/* Whether the element's box and points are within our limits. If not, they are clamped. */
bool element_is_in_range(const Json *element);

/* Appends the element's object, with no id or parent, last. False if it makes none. */
bool element_add(Import *import, const Json *element);

/* The element's text, with one kind of line end, and tabs as wide as Excalidraw makes them. For the
 * caller to free. */
char *element_words(const Json *element);

void element_read_text(Import *import, const Json *element, Entry *entry);

/* Makes the text element the label of `container`. False if that takes none, or has one. */
bool element_read_label(Import *import, const Json *element, Entry *container);

/* False if the object is of a kind that cannot follow the target. */
bool element_attach(const Entry *arrow, ConnectorEnd end, const Node *target);

/* The JSON of the scene in an image file for which excalidraw_is_embedded holds. */
GBytes *embedded_scene(GBytes *image_file, const char *name, GError **error);

/* An Obsidian note holds a scene too. note_scene gives its JSON, and counts the note's own text
 * among the `losses`. */
bool note_is_recognized(GBytes *file);
GBytes *note_scene(GBytes *file, const char *name, Losses *losses, GError **error);
