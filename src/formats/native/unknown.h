/* A choice that this version does not know, such as "dash":"wavy", is kept among the node's unknown
 * keys, and its property has the initial value until the user sets it. */
#pragma once

#include "base/json.h"
#include "scene/node.h"

/* Whether the property is a choice, and the member is a string that names none of its values. */
bool member_is_unknown_choice(const Json *member, const Property *property);

/* Drops the unknown choice that the node keeps for the property, if there is one. */
void node_forget_choice(Node *node, const Property *property);

/* Writes the node's unknown keys, less any choice whose property has since been given a value. */
void node_put_unknown_keys(GString *out, const Node *node, DynDraw object);
