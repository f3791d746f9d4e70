/* The places in a text that Play fills in: "{name}" and "{= expression}". */
#pragma once

#include "object/expression/expression.h"
#include "scene/scene.h"

#define FORMULA_START "{="

typedef struct {
    size_t start, end;      /* in bytes, with the braces */
    char *name;             /* or else */
    Expression *expression; /* whose source starts after FORMULA_START */
} Placeholder;

#define PLACEHOLDER_AT(places, i) (&g_array_index(places, Placeholder, i))

/* An array of Placeholder, in order. A name need not be that of anything. */
GArray *placeholders_in(const char *text);

/* Appends the names that they use, which are borrowed from them. */
void placeholders_list_names(const GArray *places, GPtrArray *names);

/* What Play shows there for the object `user`, for the caller to free; NULL if the name is unknown.
 */
char *placeholder_value(Scene *scene, size_t user, const Placeholder *place);

/* Gives what stands in for a placeholder, for the caller to free; NULL leaves it as it is. */
typedef char *Replacer(void *context, const char *text, const Placeholder *place);

/* The text with its placeholders replaced, for the caller to free. `spans` are replaced by a
 * reference to those that go with it. */
char *placeholders_replace(const char *text, const GArray *places, const Spans **spans,
                           Replacer *replace, void *context);

/* Whether that property of the object is a text, or a list of them, that has placeholders. What is
 * typed into a text box is the user's, braces and all, and so is what a binding gives. */
bool is_template(const Scene *scene, size_t index, const Property *property);

/* A template as its author wrote it. */
typedef struct {
    const Property *property;
    Value value;        /* a reference */
    const Spans *spans; /* likewise, if it is a label that has some */
    GPtrArray *places;  /* an array of Placeholder for each text */
} Template;

Template template_of(const Scene *scene, size_t index, const Property *property);
void template_finish(Template *template);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Template, template_finish)

/* Sets the object's property to the template with its placeholders replaced, if that differs. With
 * no `replace`, it is set to the template itself. */
void template_apply(const Template *template, Scene *scene, size_t index, Replacer *replace,
                    void *context);
