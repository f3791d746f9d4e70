/* A question that is answered by picking from a list. */
#pragma once

#include "ui/dialogs/modal.h"

/* `rows` is as ask_to_pick() has it. */
BoxModal list_dialog_new(const char *title, const char *rows);
