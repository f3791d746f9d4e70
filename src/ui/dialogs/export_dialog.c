/* What to export and how, beside a preview. */
#include "editor/selection.h"
#include "scene/query.h"
#include "ui/dialogs/export_preview.h"
#include "ui/dialogs/modal.h"
#include "ui/kit/beside.h"

static const double LEAST_WIDTH = 350, WIDTH = 720, BODY_HEIGHT = 376, COLUMN_WIDTH = 220,
                    GUTTER = 20, LABEL_HEIGHT = 22;

typedef struct {
    ExportChoice *choice;
    char *padding; /* as typed */
    bool has_bad_padding;
    GArray *frames; /* of Id: those that are shown */
    GPtrArray *frame_titles;
    bool has_selection;
    uint32_t generation, version; /* of the drawing that all this was found in */
    ExportPage page;              /* without objects when it must be planned again */
    ExportPreview preview;
    bool has_been_shown;
} ExportDialog;

static void forget_page(ExportDialog *dialog) {
    export_page_finish(&dialog->page);
    export_preview_finish(&dialog->preview);
}

static void survey(ExportDialog *dialog, const Editor *editor) {
    const Scene *scene = editor->scene;
    bool has_chosen_frame = false;
    g_array_set_size(dialog->frames, 0);
    g_ptr_array_set_size(dialog->frame_titles, 0);
    for (size_t i = 0; i < scene_count(scene); i++) {
        if (!scene_has_flag(scene, i, IS_SCREEN) || !scene_is_shown(scene, i))
            continue;
        const Node *node = scene_node(scene, i);
        g_array_append_val(dialog->frames, node->id);
        char *title = *node->name ? g_strdup_printf("Frame: %s", node->name)
                                  : g_strdup_printf("Frame %u", dialog->frames->len);
        g_ptr_array_add(dialog->frame_titles, g_strdelimit(title, "\r\n", ' '));
        has_chosen_frame |= node->id == dialog->choice->frame;
    }
    dialog->has_selection = editor->selection->len > 0;
    dialog->choice->is_of_selection &= dialog->has_selection;
    dialog->choice->frame = has_chosen_frame ? dialog->choice->frame : 0;
    dialog->generation = editor->document.generation;
    dialog->version = scene_version(scene);
    forget_page(dialog);
}

static void plan(ExportDialog *dialog, const Editor *editor) {
    g_autoptr(Indexes) selection =
        dialog->choice->is_of_selection ? selection_subtrees(editor) : NULL;
    const ExportOptions options =
        export_choice_options(dialog->choice, editor->document.drawing, selection);
    /* It fails only for a frame that is not there, which the survey rules out. */
    export_page_draft(&dialog->page, editor->document.drawing, &options, NULL);
}

/* Places a label at the top of the column, and gives the box for its control. */
static Rect next_row(Ui *ui, Rect *column, const char *label) {
    ui_caption(ui, ui_key("export-label-%s", label),
               (Rect){column->x, column->y, column->w, LABEL_HEIGHT}, label,
               (TextStyle){.size = 12}, ui->theme->muted);
    const Rect box = {column->x, column->y + LABEL_HEIGHT, column->w, UI_ROW};
    column->y = box.y + box.h + MODAL_GAP;
    return box;
}

/* Each of these returns whether the user changed the choice. */

static bool format_build(ExportChoice *choice, Ui *ui, Rect *column) {
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    for (const ExportFormat *format = export_formats; format->ending; format++)
        g_ptr_array_add(titles, (void *)format->title);
    g_ptr_array_add(titles, NULL);
    const int picked =
        ui_select(ui, ui_key("export-format"), next_row(ui, column, "Format"),
                  (const char *const *)titles->pdata, (int)(choice->format - export_formats));
    if (picked >= 0)
        choice->format = &export_formats[picked];
    return picked >= 0;
}

static bool scope_build(const ExportDialog *dialog, Ui *ui, Rect *column) {
    ExportChoice *choice = dialog->choice;
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    g_ptr_array_add(titles, (void *)"Everything");
    if (dialog->has_selection && (choice->format->takes & TAKES_SELECTION))
        g_ptr_array_add(titles, (void *)"The selection");
    const int first_frame = (int)titles->len;
    int chosen = choice->is_of_selection ? first_frame - 1 : 0;
    for (guint i = 0; (choice->format->takes & TAKES_FRAME) && i < dialog->frames->len; i++) {
        if (g_array_index(dialog->frames, Id, i) == choice->frame)
            chosen = (int)titles->len;
        g_ptr_array_add(titles, g_ptr_array_index(dialog->frame_titles, i));
    }
    if (titles->len == 1)
        return false;
    g_ptr_array_add(titles, NULL);
    const int picked = ui_select(ui, ui_key("export-scope"), next_row(ui, column, "Show"),
                                 (const char *const *)titles->pdata, chosen);
    if (picked < 0)
        return false;
    choice->is_of_selection = picked > 0 && picked < first_frame;
    choice->frame =
        picked < first_frame ? 0 : g_array_index(dialog->frames, Id, picked - first_frame);
    return true;
}

static bool scale_build(const ExportDialog *dialog, Ui *ui, Rect *column) {
    static const double scales[] = {0, 0.1, 0.25, 0.5, 1, 2, 3, 4};
    static const char *const titles[] = {
        "The image’s own size", "0.1×", "0.25×", "0.5×", "1×", "2×", "3×", "4×", NULL};
    const int first = dialog->page.is_marked_image ? 0 : 1;
    const double scale = dialog->choice->scale == 0 && first > 0 ? 1 : dialog->choice->scale;
    int chosen = first;
    while (scales[chosen] < scale)
        chosen++;
    const int picked = ui_select(ui, ui_key("export-scale"), next_row(ui, column, "Scale"),
                                 titles + first, chosen - first);
    if (picked >= 0)
        dialog->choice->scale = scales[first + picked];
    return picked >= 0;
}

static bool background_build(ExportChoice *choice, Ui *ui, Rect *column) {
    static const Color colors[] = {COLOR_WHITE, COLOR_BLACK, COLOR_NONE};
    static const char *const titles[] = {"The drawing’s", "White", "Black", "None", NULL};
    int chosen = 0;
    for (int i = 0; choice->has_background && i < (int)G_N_ELEMENTS(colors); i++)
        if (colors[i] == choice->background)
            chosen = i + 1;
    const int picked = ui_select(ui, ui_key("export-background"),
                                 next_row(ui, column, "Background"), titles, chosen);
    if (picked < 0)
        return false;
    choice->has_background = picked > 0;
    choice->background = colors[MAX(picked - 1, 0)];
    return true;
}

static bool theme_build(ExportChoice *choice, Ui *ui, Rect *column) {
    const bool can_follow = choice->format->takes & TAKES_AUTO_THEME;
    const char *const titles[] = {"Light", "Dark", can_follow ? "The reader’s" : NULL, NULL};
    const int picked = ui_select(ui, ui_key("export-theme"), next_row(ui, column, "Theme"), titles,
                                 titles[choice->theme] ? (int)choice->theme : EXPORT_LIGHT);
    if (picked >= 0)
        choice->theme = (ExportTheme)picked;
    return picked >= 0;
}

static bool padding_build(ExportDialog *dialog, Ui *ui, Rect *column) {
    const char *typed =
        ui_hinted_field(ui, ui_key("export-padding"), next_row(ui, column, "Padding"),
                        dialog->padding, "Automatic", FIELD_LIVE);
    if (!typed)
        return false;
    g_free(dialog->padding);
    dialog->padding = g_strdup(typed);
    const double padding = scalar_to_number((Scalar){SCALAR_TEXT, .text = typed});
    dialog->choice->has_padding = *typed && padding >= 0 && padding <= EXPORT_PADDING_LIMIT;
    dialog->choice->padding = padding;
    dialog->has_bad_padding = *typed && !dialog->choice->has_padding;
    return true;
}

static bool controls_build(ExportDialog *dialog, Ui *ui, Rect column) {
    const ExportTakes takes = dialog->choice->format->takes;
    bool is_changed = format_build(dialog->choice, ui, &column);
    is_changed |= scope_build(dialog, ui, &column);
    is_changed |= (takes & TAKES_SCALE) && scale_build(dialog, ui, &column);
    is_changed |= (takes & TAKES_BACKGROUND) && background_build(dialog->choice, ui, &column);
    is_changed |= (takes & TAKES_PADDING) && padding_build(dialog, ui, &column);
    is_changed |= (takes & TAKES_THEME) && theme_build(dialog->choice, ui, &column);
    return is_changed;
}

static bool is_split_by_frames(const ExportDialog *dialog) {
    const ExportChoice *choice = dialog->choice;
    return choice->format->of_frames && dialog->frames->len > 0 && !choice->frame &&
           !(choice->is_of_selection && (choice->format->takes & TAKES_SELECTION));
}

static bool is_too_large(const ExportDialog *dialog) {
    const ExportFormat *format = dialog->choice->format;
    const Size size = export_page_size(&dialog->page);
    return format->allows_size && !is_split_by_frames(dialog) &&
           !format->allows_size(size.w, size.h);
}

/* Why there can be no such export, or NULL. */
static const char *find_obstacle(const ExportDialog *dialog) {
    const ExportFormat *format = dialog->choice->format;
    if (dialog->has_bad_padding && (format->takes & TAKES_PADDING))
        return "The padding must be a number from 0 to 100000";
    if (is_too_large(dialog) && !(format->shrinks_to_fit && dialog->choice->scale == 0))
        return "Too large for this format: lower the scale, or select a part first";
    return NULL;
}

static char *describe_result(const ExportDialog *dialog) {
    const ExportFormat *format = dialog->choice->format;
    const Size size = export_page_size(&dialog->page);
    if (is_split_by_frames(dialog))
        return g_strdup(format->of_frames);
    if (is_too_large(dialog))
        return g_strdup("Shrunk to fit the largest page");
    return format->unit ? g_strdup_printf("%.0f × %.0f %s", size.w, size.h, format->unit)
                        : g_strdup("");
}

static void go_ahead(const ExportDialog *dialog, Outcome *outcome) {
    if (!find_obstacle(dialog))
        *outcome = (Outcome){true, 0, NULL};
}

static void footer_build(const ExportDialog *dialog, Ui *ui, Rect box, Outcome *outcome) {
    const char *obstacle = find_obstacle(dialog);
    g_autofree char *result = describe_result(dialog);
    const Rect last = modal_button_box(box, 0), cancel = modal_button_box(box, 1);
    ui_caption(
        ui, ui_key("export-result"), (Rect){box.x, box.y, cancel.x - MODAL_GAP - box.x, box.h},
        obstacle ? obstacle : result, UI_TEXT, obstacle ? ui_error_color(ui) : ui->theme->muted);
    modal_cancel_button(ui, ui_key("export-cancel"), cancel, outcome);
    if (ui_button(ui, ui_key("export-accept"), last,
                  (ButtonLook){"Export…", .variant = "primary", .disabled = obstacle != NULL}) ||
        ui->report.submitted == ui_key("export-padding"))
        go_ahead(dialog, outcome);
}

static void export_dialog_build(void *self, Ui *ui, Outcome *outcome) {
    ExportDialog *dialog = self;
    const Editor *editor = ui->editor;
    if (!dialog->has_been_shown || dialog->generation != editor->document.generation ||
        dialog->version != scene_version(editor->scene))
        survey(dialog, editor);
    if (!dialog->page.objects)
        plan(dialog, editor);
    const Rect room =
        modal_frame(ui, "Export",
                    (Size){ui_fitting_width(ui, LEAST_WIDTH, WIDTH),
                           MODAL_GAP + BODY_HEIGHT + 2 * MODAL_GAP + MODAL_BUTTON_HEIGHT});
    const Rect footer = {room.x, room.y + room.h - MODAL_BUTTON_HEIGHT, room.w,
                         MODAL_BUTTON_HEIGHT};
    const Rect well = {room.x, room.y + MODAL_GAP, room.w - COLUMN_WIDTH - GUTTER,
                       room.h - 3 * MODAL_GAP - footer.h};
    export_preview_build(&dialog->preview, ui, &dialog->page, well);
    const bool is_changed = controls_build(
        dialog, ui, (Rect){well.x + well.w + GUTTER, well.y - 4, COLUMN_WIDTH, well.h});
    footer_build(dialog, ui, footer, outcome);
    if (is_changed)
        forget_page(dialog);
    ui_focus_once(ui, ui_key("export-accept"), &dialog->has_been_shown);
}

static void export_dialog_handle(void *self, Ui *ui, const InputEvent *event, Outcome *outcome) {
    (void)ui;
    if (input_is_key(event, KEY_ENTER))
        go_ahead(self, outcome);
}

static void export_dialog_drop(void *self) {
    ExportDialog *dialog = self;
    forget_page(dialog);
    g_free(dialog->padding);
    g_array_unref(dialog->frames);
    g_ptr_array_unref(dialog->frame_titles);
}

static const ModalVTable export_dialog_vtable = {
    .any = VTABLE_HEAD_OF(ExportDialog, export_dialog_drop),
    .build = export_dialog_build,
    .handle = export_dialog_handle,
};

BoxModal export_dialog_new(ExportChoice *choice) {
    const ExportDialog dialog = {
        choice, g_strdup(choice->has_padding ? number_text(choice->padding).text : ""),
        .frames = g_array_new(FALSE, FALSE, sizeof(Id)),
        .frame_titles = g_ptr_array_new_with_free_func(g_free)};
    return (BoxModal){.any = box_from(&export_dialog_vtable.any, &dialog)};
}
