/* Change shape: an object takes another type, and keeps all that the two have in common. */
#pragma once

#include "editor/commands/commands.h"

bool can_reshape(const Editor *editor);

/* Whether some of the selection can become the type. Shapes become shapes, and widgets widgets. */
bool selection_can_become(const Editor *editor, const ObjectType *type);

/* A command that changes the selection into what the tool creates. */
Command command_to_reshape(const Tool *tool);
