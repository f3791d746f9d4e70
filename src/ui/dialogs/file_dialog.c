/* Choosing a file: a folder's list, over a field that takes a name or any path. */
#include "base/file.h"
#include "formats/excalidraw/library.h"
#include "formats/excalidraw/read/reader.h"
#include "formats/export/export.h"
#include "formats/image/file.h"
#include "ui/dialogs/modal.h"
#include "ui/kit/beside.h"

#include <string.h>

enum { MAX_ROWS = 10 };
static const double LEAST_WIDTH = 350, WIDTH = 600, MESSAGE_HEIGHT = 22;

typedef struct {
    const char *title, *action;
    bool saves;
    const char *endings[12];
} Purpose;

static const Purpose purposes[] = {
    [FILE_TO_OPEN] = {"Open a drawing or an image",
                      "Open",
                      false,
                      {DRAWING_ENDING, EXCALIDRAW_ENDING, OBSIDIAN_ENDING, LIBRARY_ENDING,
                       IMAGE_ENDINGS}},
    [FILE_TO_SAVE] = {"Save the drawing", "Save", true, {DRAWING_ENDING}},
    [FILE_TO_EXPORT] = {"Export the drawing", "Export", true, {0}},
    [FILE_IMAGE] = {"Add an image", "Add", false, {IMAGE_ENDINGS}},
};

typedef struct {
    char *name, *shown, *sort_key;
    bool is_folder;
} Listed;

typedef struct {
    const Purpose *purpose;
    const ExportFormat *format; /* NULL unless it exports */
    char *folder;
    GArray *listed;
    int rows, first_row;
    int chosen; /* -1: the field holds something typed */
    char *typed;
    char *message;
    bool has_been_shown;
} FileDialog;

static void listed_finish(void *self) {
    const Listed *listed = self;
    g_free(listed->name);
    g_free(listed->shown);
    g_free(listed->sort_key);
}

static int compare_listed(const void *first, const void *second) {
    const Listed *a = first, *b = second;
    return a->is_folder != b->is_folder ? b->is_folder - a->is_folder
                                        : strcmp(a->sort_key, b->sort_key);
}

static void replace(char **field, char *text) {
    g_free(*field);
    *field = text;
}

static void list_if_wanted(FileDialog *dialog, const char *name) {
    g_autofree char *path = g_build_filename(dialog->folder, name, NULL);
    const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    bool is_wanted = is_folder || (dialog->format && file_has_ending(name, dialog->format->ending));
    for (const char *const *ending = dialog->purpose->endings; *ending; ending++)
        is_wanted = is_wanted || file_has_ending(name, *ending);
    if (!is_wanted || *name == '.')
        return;
    char *shown = g_filename_display_name(name);
    g_autofree char *folded = g_utf8_casefold(shown, -1);
    const Listed listed = {g_strdup(name), shown, g_utf8_collate_key_for_filename(folded, -1),
                           is_folder};
    g_array_append_val(dialog->listed, listed);
}

static void enter(FileDialog *dialog, const char *folder) {
    replace(&dialog->folder, g_canonicalize_filename(folder, dialog->folder));
    g_autoptr(GDir) entries = g_dir_open(dialog->folder, 0, NULL);
    replace(&dialog->message, entries ? NULL : g_strdup("This folder cannot be read."));
    g_array_set_size(dialog->listed, 0);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        list_if_wanted(dialog, name);
    g_array_sort(dialog->listed, compare_listed);
    dialog->first_row = 0;
    dialog->chosen = -1;
}

static const Listed *listed_at(const FileDialog *dialog, int position) {
    return &g_array_index(dialog->listed, Listed, position);
}

static void scroll_to(FileDialog *dialog, int first_row) {
    dialog->first_row = CLAMP(first_row, 0, MAX((int)dialog->listed->len - dialog->rows, 0));
}

static void choose(FileDialog *dialog, int position) {
    dialog->chosen = position;
    replace(&dialog->typed, g_strdup(listed_at(dialog, position)->shown));
    replace(&dialog->message, NULL);
    scroll_to(dialog, CLAMP(dialog->first_row, position - dialog->rows + 1, position));
}

static char *meant_path(const FileDialog *dialog) {
    const char *name =
        dialog->chosen >= 0 ? listed_at(dialog, dialog->chosen)->name : dialog->typed;
    const bool is_home = strcmp(name, "~") == 0 || g_str_has_prefix(name, "~/");
    return is_home ? g_build_filename(g_get_home_dir(), name + 1, NULL)
                   : g_canonicalize_filename(name, dialog->folder);
}

static void accept(FileDialog *dialog, Outcome *outcome) {
    g_autofree char *path = meant_path(dialog);
    g_autofree char *folder = g_path_get_dirname(path);
    if (!*dialog->typed) {
        replace(
            &dialog->message,
            g_strdup(dialog->purpose->saves ? "Type a name." : "Pick a file, or type its name."));
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        enter(dialog, path);
        replace(&dialog->typed, g_strdup(""));
    } else if (dialog->purpose->saves ? !g_file_test(folder, G_FILE_TEST_IS_DIR)
                                      : !g_file_test(path, G_FILE_TEST_EXISTS)) {
        replace(&dialog->message, g_strdup(dialog->purpose->saves ? "There is no such folder."
                                                                  : "There is no such file."));
    } else {
        *outcome = (Outcome){true, 0, g_steal_pointer(&path)};
    }
}

/* One click enters a folder, so the second of a double click must not act on what replaced it. */
static void on_row_clicked(FileDialog *dialog, int position, int clicks, Outcome *outcome) {
    if (clicks > 1 && position == dialog->chosen)
        accept(dialog, outcome);
    else if (clicks == 1 && listed_at(dialog, position)->is_folder)
        enter(dialog, listed_at(dialog, position)->name);
    else if (clicks == 1)
        choose(dialog, position);
}

static void row_build(FileDialog *dialog, Ui *ui, int row, Rect box, Outcome *outcome) {
    const int position = dialog->first_row + row;
    if (ui_button(ui, ui_key("file-row-%d", row), box,
                  (ButtonLook){.is_chosen = position == dialog->chosen})) {
        on_row_clicked(dialog, position, ui->clicks, outcome);
        ui->focus_wanted = ui_key("file-name-field");
        return;
    }
    const Listed *listed = listed_at(dialog, position);
    const DynPainter painter = ui_art_begin(ui);
    paint_icon(painter,
               listed->is_folder ? "M3 5 H8 L10 7 H17 V15.5 H3 Z"
                                 : "M5 3.5 H11 L15 7.5 V16.5 H5 Z M11 3.5 V7.5 H15",
               (Point){box.x + 16, rect_center(box).y},
               listed->is_folder ? ui->theme->accent : ui->theme->muted);
    paint_line(painter, listed->shown, UI_TEXT, (Rect){box.x + 34, box.y, box.w - 44, box.h},
               ui->theme->text);
    ui_art_end(ui, ui_key("file-row-%d/name", row), rect_inset(box, 2, 0));
}

static void list_build(FileDialog *dialog, Ui *ui, Rect box, Outcome *outcome) {
    dialog->rows = (int)clamp(floor((box.h - 2 * UI_PAD) / UI_ROW), 1, MAX_ROWS);
    const DynPainter painter = ui_art_begin(ui);
    paint_plate(painter, box, 8, ui->theme->surface, ui->theme->line);
    paint_scroll_thumb(painter, rect_inset(box, 2, 0), dialog->first_row, dialog->rows,
                       dialog->listed->len, ui->theme->muted);
    if (dialog->listed->len == 0)
        paint_line(painter, "No folders or matching files here",
                   (TextStyle){.size = 13, .align = ALIGN_CENTER}, box, ui->theme->muted);
    ui_art_end(ui, ui_key("file-list"), box);
    for (int row = 0; row < dialog->rows && dialog->first_row + row < (int)dialog->listed->len;
         row++)
        row_build(
            dialog, ui, row,
            (Rect){box.x + UI_PAD, box.y + UI_PAD + row * UI_ROW, box.w - 2 * UI_PAD - 6, UI_ROW},
            outcome);
}

static void location_build(FileDialog *dialog, Ui *ui, Rect box) {
    if (ui_button(ui, ui_key("file-up"), (Rect){box.x, box.y, box.h, box.h},
                  (ButtonLook){.variant = "secondary",
                               .icon = "M10 15.5 V4.5 M5.5 9 L10 4.5 L14.5 9",
                               .tooltip = "Up one folder",
                               .disabled = strcmp(dialog->folder, "/") == 0}))
        enter(dialog, "..");
    if (ui_button(ui, ui_key("file-home"), (Rect){box.x + box.h + UI_PAD, box.y, box.h, box.h},
                  (ButtonLook){.variant = "secondary",
                               .icon = "M4.5 9 L10 4 L15.5 9 V15.5 H4.5 Z",
                               .tooltip = "Home folder"}))
        enter(dialog, g_get_home_dir());
    const double taken = 2 * box.h + UI_PAD + 12;
    g_autofree char *whole = g_filename_display_name(dialog->folder);
    const char *shown = whole; /* the end of a path says the most */
    while (text_size(shown, &UI_TEXT).w > box.w - taken - 20 && strchr(shown + 1, '/'))
        shown = strchr(shown + 1, '/');
    g_autofree char *caption = g_strconcat(shown == whole ? "" : "…", shown, NULL);
    ui_caption(ui, ui_key("file-folder"), (Rect){box.x + taken, box.y, box.w - taken, box.h},
               caption, UI_TEXT, ui->theme->text);
}

static void file_dialog_build(void *self, Ui *ui, Outcome *outcome) {
    FileDialog *dialog = self;
    const double trim = 2 * MODAL_GAP + UI_ROW + MESSAGE_HEIGHT + MODAL_BUTTON_HEIGHT;
    const Rect room = modal_frame(
        ui, dialog->purpose->title,
        (Size){ui_fitting_width(ui, LEAST_WIDTH, WIDTH), trim + MAX_ROWS * UI_ROW + 2 * UI_PAD});
    const Rect list = {room.x, room.y + 2 * MODAL_GAP + UI_ROW, room.w, room.h - trim};
    location_build(dialog, ui, (Rect){room.x, room.y + MODAL_GAP, room.w, UI_ROW});
    list_build(dialog, ui, list, outcome);
    ui_caption(ui, ui_key("file-message"), (Rect){room.x, list.y + list.h, room.w, MESSAGE_HEIGHT},
               dialog->message ? dialog->message : "", (TextStyle){.size = 12}, ui_error_color(ui));

    const Id field = ui_key("file-name-field");
    const Rect last = modal_button_box(room, 0), cancel = modal_button_box(room, 1);
    const char *typed =
        ui_hinted_field(ui, field, (Rect){room.x, last.y, cancel.x - MODAL_GAP - room.x, last.h},
                        dialog->typed, "Type a name or a path", FIELD_LIVE);
    if (typed) {
        replace(&dialog->typed, g_strdup(typed));
        replace(&dialog->message, NULL);
        dialog->chosen = -1;
    }
    modal_cancel_button(ui, ui_key("file-cancel"), cancel, outcome);
    if (ui_button(ui, ui_key("file-accept"), last,
                  (ButtonLook){dialog->purpose->action, .variant = "primary"}) ||
        ui->report.submitted == field)
        accept(dialog, outcome);
    /* Typing always goes to the name, wherever the last click was. */
    if (!dialog->has_been_shown ||
        (!host_interaction(ui->host)->focused && !host_has_pointer(ui->host)))
        ui->focus_wanted = field;
    dialog->has_been_shown = true;
}

static void file_dialog_handle(void *self, Ui *ui, const InputEvent *event, Outcome *outcome) {
    FileDialog *dialog = self;
    const int step = input_is_key(event, KEY_DOWN) - input_is_key(event, KEY_UP);
    (void)ui, (void)outcome;
    if (event->kind == INPUT_WHEEL)
        scroll_to(dialog, dialog->first_row + 2 * (int)lround(event->wheel.y));
    else if (step < 0 && (event->modifiers & MOD_ALT))
        enter(dialog, "..");
    else if (step != 0 && dialog->listed->len > 0)
        choose(dialog, CLAMP(dialog->chosen + step, 0, (int)dialog->listed->len - 1));
}

static void file_dialog_drop(void *self) {
    const FileDialog *dialog = self;
    g_free(dialog->folder);
    g_array_unref(dialog->listed);
    g_free(dialog->typed);
    g_free(dialog->message);
}

static const ModalVTable file_dialog_vtable = {
    .any = VTABLE_HEAD_OF(FileDialog, file_dialog_drop),
    .build = file_dialog_build,
    .handle = file_dialog_handle,
};

BoxModal file_dialog_new(FilePurpose purpose, const char *start) {
    const bool saves = purposes[purpose].saves;
    FileDialog dialog = {&purposes[purpose],
                         purpose == FILE_TO_EXPORT ? export_format_for(start, NULL) : NULL,
                         .listed = g_array_new(FALSE, FALSE, sizeof(Listed)), .rows = MAX_ROWS,
                         .typed = saves ? g_filename_display_basename(start) : g_strdup("")};
    g_array_set_clear_func(dialog.listed, listed_finish);
    g_autofree char *folder = saves ? g_path_get_dirname(start) : g_strdup(start);
    enter(&dialog, folder);
    return (BoxModal){.any = box_from(&file_dialog_vtable.any, &dialog)};
}
