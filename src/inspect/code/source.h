/* The C that this process was built from. The program holds its own, and unpacks it when asked. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* The text of a file such as "src/trait/dyn.h", which lasts for good; NULL if there is none. */
const char *built_in_source(const char *path);

/* Some lines of a source file. */
typedef struct {
    GStrv lines;    /* NULL if the source is not to be had */
    int first_line; /* the number of lines[0] in its file */
} Excerpt;

/* The start of a function, after the comment or the few lines that lead up to it. A plug-in's comes
 * from where its debug information says, unless that file has changed since. */
Excerpt source_of_function(uintptr_t function);

/* Of a built-in file, the lines from the first that holds `start`, up to an empty one. */
Excerpt built_in_paragraph(const char *path, const char *start);

void excerpt_finish(Excerpt *excerpt);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Excerpt, excerpt_finish)
