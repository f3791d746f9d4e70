/* Writes expressions, placeholders and bindings for the script, which parses nothing and looks up
 * no name. `user` is the object whose names they are. */
#pragma once

#include "formats/html/plan.h"
#include "interact/placeholders.h"

void json_put_id(GString *json, const char *key, const Plan *plan, size_t index);

/* An expression with a fault is written as one that has no value. */
void json_put_tree(GString *json, const char *key, const Plan *plan, size_t user,
                   const Expression *expression);

/* What a page holds in place of a password, which flow.js makes in the same way. For the caller to
 * free. */
char *password_digest(const Plan *plan, size_t box, Scalar value);

/* Writes the bytes of the text from `start` to `end` as a list of texts and trees, and returns what
 * that comes to at first, for the caller to free. A placeholder goes with the start of its name. */
char *json_put_pieces(GString *json, const char *key, const Plan *plan, size_t user,
                      const char *text, const GArray *places, size_t start, size_t end);

/* The same for all of a text; `json` may be NULL. */
char *json_put_template(GString *json, const char *key, const Plan *plan, size_t user,
                        const char *text);

/* A browser cannot draw an object anew, so a page holds one look for each combination of the values
 * that its other bindings can be seen to give. */
typedef struct {
    const Property *property;
    GArray *outcomes; /* of Evaluation */
} Variation;

enum { MOST_LOOKS = 32 };

/* An array of Variation. In the numbering of looks, the first varies fastest. */
GArray *variations_of(const Plan *plan, size_t index);

/* Writes the object's bindings whose results can change, as "binds". */
void json_put_bindings(GString *json, const Plan *plan, size_t index);
