/* The program: the window, or one of the commands that need none. */
#include "app/clipboard/holder.h"
#include "app/clipboard/x11_clipboard.h"
#include "app/git_diff.h"
#include "app/launch.h"
#include "app/terminal.h"
#include "base/file.h"
#include "base/headroom.h"
#include "catalog/plugins.h"
#include "conform/subprocess.h"
#include "formats/diff/diff.h"
#include "formats/editable/embedding.h"
#include "formats/image/codecs.h"
#include "formats/image/file.h"
#include "formats/merge/merge.h"
#include "formats/native/parse.h"
#include "formats/native/schema.h"
#include "inspect/code/disassembly.h"

#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { PATIENCE_SECONDS = 5, THUMBNAIL_SIDE = 256 };

static int status_of(bool has_succeeded) {
    return has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run_window(const Options *options, GError **error) {
    if (options->version)
        return status_of(
            print(g_strdup(PACKAGE_NAME " " PACKAGE_VERSION "\n"), OUTPUT_LINES, error));
    text_warm_up();
    return launch(options);
}

static Drawing *open_and_report(const char *path, DrawingReader *read, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    g_autofree char *name = file_display_name(path);
    Drawing *drawing = bytes ? read(bytes, name, error) : NULL;
    if (drawing)
        complain_of_losses(name, drawing->losses);
    return drawing;
}

static OutputKind listing_kind(const Options *options) {
    return options->json ? OUTPUT_JSON : OUTPUT_LINES;
}

static int run_inspect(const Options *options, GError **error) {
    if (options->code && disassembly_fault())
        return complain(EXIT_FAILURE, disassembly_fault());
    g_autoptr(Drawing) drawing = open_and_report(options->file, drawing_skim, error);
    return status_of(drawing && print((options->json ? inspection_json_of : inspection_table)(
                                          drawing->scene, options->code),
                                      listing_kind(options), error));
}

static int run_types(const Options *options, GError **error) {
    return status_of(
        print(options->json ? types_json() : types_table(), listing_kind(options), error));
}

static int run_schema(const Options *options, GError **error) {
    (void)options;
    return status_of(print(drawing_schema(), OUTPUT_JSON, error));
}

static bool spares_inputs(const Options *options, GError **error) {
    for (char **file = options->files; *file && options->output; file++)
        if (file_is_same(*file, options->output))
            return format_fail(error, "%s: this is the file being read; export to another",
                               options->output);
    return true;
}

static bool write_picture(Drawing *drawing, const Options *options, GError **error) {
    g_autofree char *losses = NULL;
    ExportOptions export = options->export;
    export.losses = &losses;
    g_autoptr(GBytes) bytes = export_drawing(drawing, options->output, &export, error);
    if (!bytes) {
        g_prefix_error(error, "%s: ", options->file);
        return false;
    }
    complain_of_losses(options->output, losses);
    if (!options->check)
        return file_write(options->output, bytes, error);
    g_autoptr(GBytes) existing = file_read(options->output, error);
    /* Another version, of this program or of zlib, may compress the same pixels otherwise. */
    return existing &&
           (g_bytes_equal(existing, bytes) ||
            (pngs_have_same_pixels(existing, bytes) && pictures_embed_alike(existing, bytes)) ||
            format_fail(error, "%s: it is out of date", options->output));
}

static int run_export(const Options *options, GError **error) {
    text_warm_up();
    g_autoptr(Drawing) drawing = spares_inputs(options, error)
                                     ? open_and_report(options->file, drawing_from_bytes, error)
                                     : NULL;
    return status_of(drawing && write_picture(drawing, options, error));
}

static int run_thumbnail(const Options *options, GError **error) {
    text_warm_up();
    g_autoptr(Drawing) drawing = spares_inputs(options, error)
                                     ? open_and_report(options->file, drawing_from_bytes, error)
                                     : NULL;
    const double side = options->size > 0 ? floor(options->size) : THUMBNAIL_SIDE;
    g_autoptr(GBytes) png = drawing ? export_thumbnail(drawing, side, error) : NULL;
    return status_of(png && file_write(options->output, png, error));
}

static int run_diff(const Options *options, GError **error) {
    g_autoptr(Revision) old =
        spares_inputs(options, error) ? revision_open(options->files[0], error) : NULL;
    g_autoptr(Revision) new = old ? revision_open(options->files[1], error) : NULL;
    if (!new)
        return EXIT_TROUBLE;
    complain_of_losses(old->name, old->drawing->losses);
    complain_of_losses(new->name, new->drawing->losses);
    if (options->output &&
        !(drawing_load_images(old->drawing, error) && drawing_load_images(new->drawing, error)))
        return EXIT_TROUBLE;
    g_auto(Diff) diff = diff_between(old, new);
    g_autoptr(Drawing) picture = options->output ? diff_picture(&diff) : NULL;
    if ((picture && !write_picture(picture, options, error)) ||
        !print(diff_text(&diff), OUTPUT_LINES, error))
        return EXIT_TROUBLE;
    return status_of(diff.changes->len == 0);
}

static int run_git_diff(const Options *options, GError **error) {
    return status_of(print(git_diff_text(options->files), OUTPUT_LINES, error));
}

static int run_merge(const Options *options, GError **error) {
    const char *path = options->files[1];
    if (strcmp(path, "-") == 0)
        return complain(EXIT_USAGE, "OURS is written to, so it cannot be standard input");
    g_autoptr(Revision) base = revision_open(options->files[0], error);
    g_autoptr(Revision) ours = base ? revision_open(path, error) : NULL;
    g_autoptr(Revision) theirs = ours ? revision_open(options->files[2], error) : NULL;
    g_autoptr(GPtrArray) conflicts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) merged =
        theirs ? merge_revisions(base, ours, theirs, conflicts, error) : NULL;
    if (!merged || !file_write(path, merged, error))
        return EXIT_TROUBLE;
    complain_of_losses(ours->name, ours->drawing->losses);
    complain_of_losses(theirs->name, theirs->drawing->losses);
    for (guint i = 0; i < conflicts->len; i++)
        complain(EXIT_FAILURE, conflicts->pdata[i]);
    return status_of(conflicts->len == 0);
}

static bool check_type(const char *path, const ObjectType *type, GError **error) {
    g_autoptr(GPtrArray) faults = conform_check_in_subprocess(type, PATIENCE_SECONDS);
    for (guint i = 0; i < faults->len; i++) {
        g_autofree char *line = g_strconcat(path, ": ", g_ptr_array_index(faults, i), NULL);
        complain(EXIT_FAILURE, line);
    }
    g_autofree char *name = terminal_safe(type->type.name);
    return faults->len == 0 && print(g_strdup_printf("type %s: ok\n", name), OUTPUT_LINES, error);
}

static int run_check_plugin(const Options *options, GError **error) {
    const char *path = options->file;
    g_autofree char *fault = conform_find_loading_fault(path, PATIENCE_SECONDS);
    g_autofree char *refusal = fault ? g_strconcat(path, ": ", fault, NULL) : plugins_add(path);
    if (refusal)
        return complain(EXIT_FAILURE, refusal);
    int status = EXIT_SUCCESS;
    for (const ObjectType *const *type = plugin_types(path); type && *type && !*error; type++)
        if (!check_type(path, *type, error))
            status = EXIT_FAILURE;
    return status;
}

static const Subcommand subcommands[] = {
    {"export", "FILE -o OUT", "Write it as PNG, SVG, PDF, HTML or Excalidraw",
     "Writes a drawing or an image in the format that OUT ends in: .png, .svg, .pdf, .html,\n"
     ".excalidraw, or .dyndraw for a copy without the pixels that are cropped away.",
     run_export, 1, OPTIONS_EXPORT, .failure = EXIT_FAILURE},
    {"diff", "OLD NEW [-o PICTURE]", "List or draw what changed",
     "Lists what was added, removed and changed. An empty file is an empty drawing.\n"
     "Exits with 0 if the two are the same, 1 if they differ, and 2 on trouble.",
     run_diff, 2, OPTIONS_PICTURE, .failure = EXIT_TROUBLE},
    {"git-diff", "-- PATH...", "The same, as a git diff driver",
     "Lists what changed, given the arguments that git passes to an external diff driver.\n"
     "A version that cannot be read is named, and the exit status is still 0.",
     run_git_diff, 1, OPTIONS_NONE, .failure = EXIT_TROUBLE, .takes_more = true},
    {"merge", "BASE OURS THEIRS", "Merge two versions, as a git merge driver",
     "Merges into OURS what THEIRS changed since BASE. Exits with 1 if there are conflicts,\n"
     "which are marked in OURS, and with 2 on trouble, which leaves OURS as it was.",
     run_merge, 3, OPTIONS_NONE, .failure = EXIT_TROUBLE},
    {"inspect", "FILE [--json]", "List its objects and their vtables",
     "Lists a drawing's objects and their vtables, as they are in this process.", run_inspect, 1,
     OPTIONS_INSPECTION, .failure = EXIT_FAILURE},
    {"types", "[--json]", "List every type, with traits and properties",
     "Lists every type, with its traits and properties.", run_types, 0, OPTIONS_LISTING,
     .failure = EXIT_FAILURE},
    {"schema", "", "Print the file format's JSON Schema",
     "Prints a JSON Schema of .dyndraw files, with the types of any --plugin.", run_schema, 0,
     OPTIONS_NONE, .failure = EXIT_FAILURE, .skips_plugin_folder = true},
    {"thumbnail", "FILE -o OUT", "Write a small PNG, for a file manager",
     "Writes a PNG of the whole drawing that fits in a square, whatever OUT ends in.",
     run_thumbnail, 1, OPTIONS_THUMBNAIL, .failure = EXIT_FAILURE, .skips_plugin_folder = true},
    /* The folder may well hold an earlier build of the plug-in. */
    {"check-plugin", "LIB.so", "Run the conformance suite on a plug-in",
     "Runs the conformance suite on each type of a plug-in.", run_check_plugin, 1, OPTIONS_NONE,
     .failure = EXIT_FAILURE, .skips_plugin_folder = true},
    {NULL, "[FILE]", NULL,
     "Draws diagrams, sketches interfaces and marks up screenshots. FILE is a dyndraw or\n"
     "Excalidraw drawing, or a " IMAGE_FORMAT_NAMES " image; - is standard input.\n\n"
     "Commands, which need no display and have a --help of their own:",
     run_window, 1, OPTIONS_WINDOW, .failure = EXIT_FAILURE},
};

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], HOLDER_OPTION) == 0)
        return x11_clipboard_hold() ? EXIT_SUCCESS : EXIT_FAILURE;
    (void)setlocale(LC_CTYPE, "");
    terminal_guard_log();
    (void)signal(SIGXFSZ, SIG_IGN); /* so that a size limit is an error to report */
    g_auto(Options) options = {0};
    g_autoptr(GError) error = NULL;
    if (!options_parse(&options, subcommands, argv, &error)) {
        g_autofree char *message =
            g_strdup_printf("%s (see %s --help)", error->message, g_get_prgname());
        return complain(EXIT_USAGE, message);
    }
    const Subcommand *subcommand = options.subcommand;
    exit_when_out_of_memory(subcommand->failure);
    for (char **path = options.plugins; path && *path; path++) {
        g_autofree char *refusal = plugins_add(*path);
        if (refusal)
            return complain(subcommand->failure, refusal);
    }
    if (!options.version && !subcommand->skips_plugin_folder)
        options.refusals = plugins_add_folder();
    complain_of_each(options.refusals);
    const int status = subcommand->run(&options, &error);
    return error ? complain(subcommand->failure, error->message) : status;
}
