/* All that the program prints goes through here, so nothing in a file or a name acts on a terminal.
 */
#pragma once

#include "formats/drawing.h"
#include "inspect/report.h"

/* Takes the text, and writes it on standard output. */
bool print(char *text, OutputKind kind, GError **error);

/* Prints one line on standard error, and returns `status`. */
int complain(int status, const char *message);

/* Prints each line of `lines`, which may be NULL, as `complain` does. */
void complain_of_each(const char *lines);

/* Reports on standard error what an import or an export left out. `losses` may be NULL. */
void complain_of_losses(const char *name, const char *losses);

/* Escapes libraries' warnings from now on, since they may quote a font's name. */
void terminal_guard_log(void);
