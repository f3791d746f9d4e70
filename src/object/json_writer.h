/* Writes compact JSON to a GString, and puts the commas in. */
#pragma once

#include "object/property.h"

/* Each writes a value. With a key it is a member; with NULL, an item or the top value. */
void json_put_string(GString *out, const char *key, const char *text);
void json_put_number(GString *out, const char *key, double number);
void json_put_scalar(GString *out, const char *key, Scalar scalar); /* nothing, if it is none */
void json_put_flag(GString *out, const char *key, bool flag);

/* A list of strings, up to a NULL. */
void json_put_names(GString *out, const char *key, const char *const *names);

/* `json` is already JSON: a value, an opening bracket, or with no key a run of members. */
void json_put_raw(GString *out, const char *key, const char *json);

void json_close(GString *out, char bracket);

/* Starts an item on a line of its own. */
void json_new_line(GString *out);

/* A property's value, as files have it. Points are placed in `box`. */
void json_put_value(GString *out, const char *key, const Property *property, Value value, Rect box);

/* The names of each StepVerb and StepTest, in order, up to a NULL. */
extern const char *const step_verb_names[];
extern const char *const step_trigger_names[];
extern const char *const step_test_names[];
