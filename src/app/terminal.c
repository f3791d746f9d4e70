#include "app/terminal.h"

#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool print(char *text, OutputKind kind, GError **error) {
    g_autofree char *safe = terminal_safe_as(text, kind);
    g_free(text);
    return (fputs(safe, stdout) >= 0 && fflush(stdout) == 0) ||
           format_fail(error, "standard output: %s", g_strerror(errno));
}

int complain(int status, const char *message) {
    g_autofree char *safe = terminal_safe(message);
    (void)fprintf(stderr, "dyndraw: %s\n", safe);
    return status;
}

void complain_of_each(const char *lines) {
    g_auto(GStrv) each = g_strsplit(lines ? lines : "", "\n", -1);
    for (char **line = each; *line; line++)
        complain(0, *line);
}

void complain_of_losses(const char *name, const char *losses) {
    if (!losses)
        return;
    g_autofree char *line = g_strdup_printf("%s: not carried over: %s", name, losses);
    complain(0, line);
}

static GLogWriterOutput write_log(GLogLevelFlags level, const GLogField *fields, gsize count,
                                  void *data) {
    g_autofree GLogField *copies = g_memdup2(fields, count * sizeof *fields);
    g_autofree char *safe = NULL;
    for (gsize i = 0; i < count && !safe; i++)
        if (strcmp(fields[i].key, "MESSAGE") == 0 && fields[i].length < 0)
            copies[i].value = safe = terminal_safe(fields[i].value);
    return g_log_writer_default(level, copies, count, data);
}

void terminal_guard_log(void) {
    g_log_set_writer_func(write_log, NULL, NULL);
}
