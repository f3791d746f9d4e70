/* The rules of the traits by which objects relate: Container, Connector and Ports. */
#pragma once

#include "object/object.h"

/* Returns the first rule that the object breaks at that size, or NULL. It changes only a clone. */
const char *find_relation_fault(DynDraw object, Size size, GRand *random);
