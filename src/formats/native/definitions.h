/* A file keeps each definition (PURPOSE_DEFINITION) once, among its assets, and an object has only
 * the key. It may leave that out too, and give a name for its type's library to find. */
#pragma once

#include "base/json.h"
#include "object/object.h"

/* Made from the text, so that it is the same in every drawing. For the caller to free. */
char *definition_key(const char *definition);

/* Adds the object's definition, if it has one, to a tree of texts by their keys. */
void definition_keep(DynDraw object, GTree *assets);

/* Assets may come after the objects, so definitions are filled in last. */
typedef struct {
    DynDraw object;
    Symbol key, name;
    int offset;
} DefinitionWanted;

/* Notes a member whose property is the definition or its name. */
bool definition_want(GArray *wanted, const Json *json, const Property *property, DynDraw object,
                     GError **error);

/* `assets` has Json strings by their keys. */
bool definitions_fill(const GArray *wanted, GHashTable *assets, GError **error);

/* Says which were not found, for the caller to free; NULL if all were. */
char *definitions_describe_missing(const GArray *wanted, GBytes *source);

/* The size for an object that states none: that of the preset which it names, or its type's. */
Size definition_usual_size(const ObjectType *type, const Json *object);
