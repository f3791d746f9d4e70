/* A question that is answered by picking from a list. */
#pragma once

#include "ui/dialogs/modal.h"

/* `rows` has a row on each line, as for ask_to_pick. */
BoxModal list_dialog_new(const char *title, const char *rows);
