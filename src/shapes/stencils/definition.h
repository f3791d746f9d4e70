/* A definition: a shape as data. Its text, which dyndraw(5) describes, is what objects hold and
 * files keep. Each distinct text is read once and, like a symbol, is never freed. */
#pragma once

#include "object/ports.h"

typedef enum {
    PART_SHAPE,   /* filled and stroked */
    PART_LINE,    /* stroked */
    PART_SOLID,   /* filled with the stroke's colour */
    PART_EVENODD, /* a solid that was written for the even-odd rule */
    PART_OUTLINE, /* not painted */
} PartRole;

typedef struct {
    PartRole role;
    Path path;
} Part;

typedef struct {
    double left, top, right, bottom;
} Margins;

enum { PART_LIMIT = 64 };

typedef struct {
    const char *text; /* shared (trait/shared.h) */
    char *name;
    Size size;
    Rect label;
    Margins fixed;    /* the margins that do not stretch */
    bool has_caption; /* it keeps its proportions, and its label takes the room below it */
    size_t part_count, port_count;
    Part *parts;
    Port *ports;
} Definition;

/* The definition with that text. NULL if it is unsound, and then `fault`, unless that is NULL, is
 * set for the caller to free. */
const Definition *definition_read(const char *text, char **fault);

/* A Library's find_fault. */
char *definition_find_fault(const char *text);

/* The two texts by which an object refers to a definition. The second is empty, or of that name. */
typedef struct {
    const char *name, *definition;
} Reference;

/* The table's entries for a struct's member `Reference reference`. A file's definition is read
 * first, so that the name need not be looked up. */
/* clang-format off */
#define REFERENCE_PROPERTIES(Struct, key, name_setter, definition_setter)                          \
    {.name = "definition", .kind = PROPERTY_TEXT, .size = sizeof(char *),                          \
     .offset = offsetof(Struct, reference.definition), .set = (definition_setter),                 \
     .purpose = PURPOSE_DEFINITION, .is_set_on_canvas = true, .group = "definition"},              \
    {.name = (key), .kind = PROPERTY_TEXT, .size = sizeof(char *),                                 \
     .offset = offsetof(Struct, reference.name), .set = (name_setter),                             \
     .purpose = PURPOSE_DEFINITION_NAME, .group = "definition"}
/* clang-format on */

/* Sets both texts. An unsound definition is ignored. */
void reference_set_definition(Reference *reference, const char *text);

/* Unless the definition has that name already, it is replaced by what `fetch` finds, if any. */
void reference_set_name(Reference *reference, const char *name,
                        const Definition *(*fetch)(const char *name));

/* NULL if there is none. */
const Definition *reference_get(const Reference *reference);
