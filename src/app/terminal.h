/* All that the program prints goes through here, so nothing in a file or a name acts on a terminal.
 */
#pragma once

#include "formats/drawing.h"
#include "inspect/report.h"

/* Takes the text, and writes it on standard output. */
bool print(char *text, OutputKind kind, GError **error);

/* Prints one line on standard error, and returns `status`. */
int complain(int status, const char *message);

/* The same for each line of `lines`, which may be NULL. */
void complain_of_each(const char *lines);

/* What reading or exporting loses is no failure, but is said. `losses` may be NULL. */
void complain_of_losses(const char *name, const char *losses);

/* From now on the warnings of libraries, which may quote a font's name, are made safe too. */
void terminal_guard_log(void);
