/* Gives each input to the reader that READER names. It works in the current folder. */
#include "editor/clipboard/placing.h"
#include "editor/commands/keymap.h"
#include "editor/settings.h"
#include "formats/diff/diff.h"
#include "formats/excalidraw/library.h"
#include "formats/journal/journal.h"
#include "formats/merge/merge.h"
#include "fuzz.h"
#include "support/opened.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds, const char *otherwise) {
    if (holds)
        return;
    g_printerr("Fault: %s\n", otherwise);
    abort();
}

static void check_drawing(Drawing *drawing) {
    g_autofree char *fault = opened_find_fault(drawing);
    require(!fault, fault);
}

static void check_refusal(const GError *error) {
    require(error && g_utf8_validate(error->message, -1, NULL) && !strchr(error->message, '\n'),
            "a refusal is not one line of text");
}

/* Takes the next part off the front. */
static GBytes *next_part(GBytes *input, size_t *at) {
    const size_t start = *at, left = g_bytes_get_size(input) - start;
    const char *text = left > 0 ? (const char *)g_bytes_get_data(input, NULL) + start : "";
    const char *end = memmem(text, left, PART_BREAK, strlen(PART_BREAK));
    const size_t size = end ? (size_t)(end - text) : left;
    *at += end ? size + strlen(PART_BREAK) : size;
    return g_bytes_new(text, size);
}

static void put_file(const char *path, const void *data, size_t size) {
    require(g_file_set_contents_full(path, data, (gssize)size, 0, 0600, NULL) &&
                truncate(path, (off_t)size) == 0,
            "the current folder cannot be written to");
}

static void read_file(GBytes *input) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Drawing) drawing = drawing_from_bytes(input, "input", &error);
    if (drawing)
        check_drawing(drawing);
    else
        check_refusal(error);
}

/* Each part becomes a record with the right checksum, but for the last, which is the torn end. */
static void read_journal(GBytes *input) {
    g_autoptr(GString) file = g_string_new(NULL);
    for (size_t at = 0; at < g_bytes_get_size(input);) {
        const size_t start = at;
        g_autoptr(GBytes) part = next_part(input, &at);
        const Stamp stamp = GUINT64_TO_LE(bytes_stamp(part));
        if (at > start + g_bytes_get_size(part))
            g_string_append_len(file, (const char *)&stamp, sizeof stamp);
        g_string_append_len(file, g_bytes_get_data(part, NULL), (gssize)g_bytes_get_size(part));
    }
    g_mkdir("journals", 0700);
    put_file("journals/input.journal", file->str, file->len);
    g_auto(Recovered) recovered = {0};
    if (journal_recover("journals", NULL, &recovered))
        check_drawing(recovered.drawing);
}

static void dismiss(void *self, const Question *question, BoxReply reply) {
    (void)self;
    require(g_utf8_validate(question->detail, -1, NULL), "a message is not valid text");
    reply_with(reply, (Answer){0});
}

/* It is pasted twice, so that the second copy meets the first one's names and images. */
static void read_clipboard(GBytes *input) {
    static const DialogsVTable dialogs = {.ask = dismiss};
    Editor *editor = editor_new((DynClipboard){0}, (DynDialogs){.vtable = &dialogs});
    g_autofree char *text = pasted_text((Pasted){FORM_TEXT, input, NULL});
    place_text(editor, text, (Point){0});
    place_text(editor, text, (Point){40, 40});
    check_drawing(editor->document.drawing);
    editor_free(editor);
}

static void read_settings(GBytes *input) {
    put_file("settings.ini", g_bytes_get_size(input) ? g_bytes_get_data(input, NULL) : "",
             g_bytes_get_size(input));
    Settings settings = {0}, again = {0};
    g_autoptr(GError) error = NULL;
    const bool is_read = settings_load(&settings, "settings.ini", &error);
    if (!is_read)
        check_refusal(error);
    for (const Command *command = commands; command->name; command++)
        require(g_utf8_validate(command_shortcut(command).text, -1, NULL), "a key has no name");
    settings.dark = !settings.dark;
    if (is_read)
        require(settings_save(&settings, NULL) && settings_load(&again, "settings.ini", NULL) &&
                    again.dark == settings.dark && again.grid == settings.grid &&
                    again.snap == settings.snap,
                "the settings do not come back as they were saved");
    settings_finish(&settings);
    settings_finish(&again);
    keymap_reset();
}

static void read_library(GBytes *input) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) items = library_parse(input, "input", &error);
    if (!items)
        check_refusal(error);
    for (guint i = 0; items && i < items->len; i++) {
        LibraryItem *item = items->pdata[i];
        library_item_picture(item);
        check_drawing(item->drawing);
    }
}

static Revision *next_revision(GBytes *input, size_t *at) {
    g_autoptr(GBytes) part = next_part(input, at);
    return revision_from_bytes(part, "input", NULL);
}

static void check_diff(GBytes *input) {
    size_t at = 0;
    g_autoptr(Revision) old = next_revision(input, &at), new = next_revision(input, &at);
    g_auto(Diff) diff = diff_between(old, new);
    g_autofree char *text = diff_text(&diff);
    require(g_utf8_validate(text, -1, NULL), "a diff is not valid text");
    drawing_free(diff_picture(&diff));
}

/* Nothing has checked those, or the assets that they name, and the other side may give them a
 * meaning. A merge is then refused. */
static bool has_unknown_keys(const Revision *revision) {
    const Scene *scene = revision->drawing->scene;
    for (size_t i = 0; i < scene_count(scene); i++)
        if (*symbol_text(scene_node(scene, i)->unknown_keys))
            return true;
    return *symbol_text(revision->drawing->unknown_keys);
}

static void read_merge(GBytes *input) {
    size_t at = 0;
    g_autoptr(Revision) base = next_revision(input, &at);
    g_autoptr(Revision) ours = base ? next_revision(input, &at) : NULL;
    g_autoptr(Revision) theirs = ours ? next_revision(input, &at) : NULL;
    if (!theirs || !ours->drawing->is_native || !theirs->drawing->is_native ||
        (!base->drawing->is_native && g_bytes_get_size(base->bytes) > 0))
        return;
    check_diff(input);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) conflicts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) merged = merge_revisions(base, ours, theirs, conflicts, &error);
    if (!merged && (has_unknown_keys(ours) || has_unknown_keys(theirs))) {
        check_refusal(error);
        return;
    }
    g_autoptr(Drawing) drawing = merged ? drawing_parse(merged, "merged", &error) : NULL;
    require(drawing, error ? error->message : "");
    check_drawing(drawing);
}

typedef struct {
    const char *name;
    void (*read)(GBytes *input);
    void (*seed)(Drawing *drawing, GPtrArray *seeds);
} Target;

static const Target targets[] = {
    {"drawing", read_file, seed_drawing},          {"journal", read_journal, seed_journal},
    {"clipboard", read_clipboard, seed_clipboard}, {"settings", read_settings, seed_settings},
    {"excalidraw", read_file, seed_excalidraw},    {"library", read_library, seed_library},
    {"embedded", read_file, seed_embedded},        {"merge", read_merge, seed_merge},
};

static const Target *target;

/* With no READER, it lists them. With SEED_FROM, the source folder, it writes seeds. */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++)
        if (g_strcmp0(g_getenv("READER"), targets[i].name) == 0)
            target = &targets[i];
    for (size_t i = 0; !target && i < G_N_ELEMENTS(targets); i++)
        g_print("%s\n", targets[i].name);
    if (!target)
        exit(g_getenv("READER") ? EXIT_FAILURE : EXIT_SUCCESS);
    if (g_getenv("SEED_FROM"))
        seeds_write(target->seed, g_getenv("SEED_FROM"));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) input = g_bytes_new(data, size);
    target->read(input);
    return 0;
}
