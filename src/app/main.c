/* The program: the window, or one of the commands that need none. */
#include "app/launch.h"
#include "formats/file.h"
#include "inspect/report.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

/* Takes the text. */
static bool print(char *text, GError **error) {
    const bool is_written = fputs(text, stdout) >= 0 && fflush(stdout) == 0;
    const int cause = errno;
    g_free(text);
    return is_written || format_fail(error, "standard output: %s", g_strerror(cause));
}

static bool inspect(const Options *options, GError **error) {
    g_autoptr(Drawing) drawing = drawing_open(options->file, error);
    return drawing &&
           print((options->json ? inspection_json : inspection_table)(drawing->scene), error);
}

static bool export(const Options *options, GError **error) {
    if (file_is_same(options->file, options->output))
        return format_fail(error, "%s: this is the file being read; export to another",
                           options->output);
    g_autoptr(Drawing) drawing = drawing_open(options->file, error);
    if (!drawing)
        return false;
    g_autoptr(GBytes) bytes = export_drawing(drawing, options->output, &options->export, error);
    if (!bytes) {
        g_prefix_error(error, "%s: ", options->file);
        return false;
    }
    if (!options->check)
        return file_write(options->output, bytes, error);
    g_autoptr(GBytes) existing = file_read(options->output, error);
    return existing && (g_bytes_equal(existing, bytes) ||
                        format_fail(error, "%s: it is out of date", options->output));
}

static bool run_command(const Options *options, GError **error) {
    switch (options->kind) {
    case RUN_EXPORT:
        return export(options, error);
    case RUN_INSPECT:
        return inspect(options, error);
    case RUN_TYPES:
        return print(options->json ? types_json() : types_table(), error);
    default:
        return print(g_strdup(PACKAGE_NAME " " PACKAGE_VERSION "\n"), error);
    }
}

int main(int argc, char **argv) {
    (void)argc;
    (void)setlocale(LC_CTYPE, "");
    (void)signal(SIGXFSZ, SIG_IGN); /* so that a size limit is an error to report */
    g_auto(Options) options = {0};
    g_autoptr(GError) error = NULL;
    if (!options_parse(&options, argv, &error)) {
        g_autofree char *message =
            g_strdup_printf("%s (see %s --help)", error->message, g_get_prgname());
        return complain(EXIT_USAGE, message);
    }
    if (options.kind == RUN_WINDOW || options.kind == RUN_EXPORT)
        text_warm_up();
    if (options.kind == RUN_WINDOW)
        return launch(&options);
    return run_command(&options, &error) ? EXIT_SUCCESS : complain(EXIT_FAILURE, error->message);
}
