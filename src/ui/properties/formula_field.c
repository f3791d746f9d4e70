#include "ui/properties/formula_field.h"

#include "editor/edits/formulas.h"
#include "interact/names.h"
#include "scene/variables/variables.h"
#include "ui/kit/panel.h"

#include <string.h>

/* The help overhangs its field by the width of the button that ends the row. */
enum { WIDTH = 252, OVERHANG = 27, ROW = 24, INSET = 8, QUOTED = 14 };

const char *formula_field(Ui *ui, Id key, Rect box, const char *text, Id user, bool needs_sign) {
    if (host_interaction(ui->host)->edited == key && !ui->is_acting) {
        ui->formula.key = key;
        ui->formula.user = user;
        ui->formula.box = box;
        ui->formula.needs_sign = needs_sign;
    }
    return ui_hinted_field(ui, key, box, text, needs_sign ? "Value, or =" : "A formula",
                           FIELD_LINE);
}

typedef struct {
    GHashTable *names; /* found when the field gets the caret */
    GArray *completions;
    guint chosen;
    char *word; /* that the completions would replace */
    char *fault;
} FormulaHelp;

static void forget_advice(FormulaHelp *help) {
    g_clear_pointer(&help->completions, g_array_unref);
    g_clear_pointer(&help->word, g_free);
    g_clear_pointer(&help->fault, g_free);
}

static void help_drop(void *self) {
    FormulaHelp *help = self;
    forget_advice(help);
    g_clear_pointer(&help->names, g_hash_table_unref);
}

static char *placed_fault(Scene *scene, size_t user, const char *source) {
    size_t at = 0;
    g_autofree char *fault =
        source[strspn(source, " ")] ? formula_fault(scene, user, source, &at) : NULL;
    if (!fault)
        return NULL;
    g_autofree char *rest =
        g_utf8_substring(source + at, 0, MIN(g_utf8_strlen(source + at, -1), QUOTED));
    return *rest ? g_strdup_printf("At “%s”: %s", rest, fault)
                 : g_strdup_printf("At the end: %s", fault);
}

static void help_build(void *self, Ui *ui) {
    FormulaHelp *help = self;
    Scene *scene = ui->editor->scene;
    const Interaction *now = host_interaction(ui->host);
    if (!ui->formula.key || now->edited != ui->formula.key || !now->cursor) {
        help_drop(help);
        return;
    }
    forget_advice(help);
    const char *typed = now->cursor->shown;
    if (ui->formula.needs_sign && *typed != '=')
        return;
    if (!help->names)
        help->names = objects_by_name(scene, scene_has_value);
    size_t start = 0;
    help->completions = formula_completions(
        help->names, typed, now->cursor->anchor == now->cursor->caret ? now->cursor->caret : 0,
        &start);
    help->word = g_strndup(typed + start, MAX(now->cursor->caret, start) - start);
    help->chosen = help->chosen < help->completions->len ? help->chosen : 0;
    if (help->completions->len == 0)
        help->fault = placed_fault(scene, scene_find(scene, ui->formula.user),
                                   typed + ui->formula.needs_sign);
}

static bool help_handle(void *self, Ui *ui, const InputEvent *event) {
    FormulaHelp *help = self;
    const guint count = help->completions ? help->completions->len : 0;
    const int way = input_is_key(event, KEY_DOWN) - input_is_key(event, KEY_UP);
    if (count == 0 || event->modifiers || (way == 0 && !input_is_key(event, KEY_TAB)))
        return false;
    help->chosen = (help->chosen + count + (guint)way) % count;
    if (way != 0)
        return true;
    for (glong i = g_utf8_strlen(help->word, -1); i > 0; i--)
        host_handle(ui->host, &(InputEvent){INPUT_KEY, event->time_ms, .key = KEY_BACKSPACE});
    host_handle(
        ui->host,
        &(InputEvent){INPUT_TEXT, event->time_ms,
                      .text = g_array_index(help->completions, Completion, help->chosen).text});
    help_build(help, ui);
    return true;
}

static void help_paint_over(const void *self, const Ui *ui, DynPainter painter) {
    const FormulaHelp *help = self;
    const guint count = help->completions ? help->completions->len : 0;
    const TextStyle wrapped = {.size = 12, .fit = TEXT_WRAP, .width = WIDTH - 2 * INSET};
    if (count == 0 && !help->fault)
        return;
    const Rect field = ui->formula.box;
    const double height =
        help->fault ? ceil(text_size(help->fault, &wrapped).h) + 2 * INSET : count * ROW + INSET;
    const bool fits_below = field.y + field.h + UI_PAD + height < ui->window.h;
    const Rect box = {MAX(MIN(field.x + field.w + OVERHANG, ui->window.w - UI_PAD) - WIDTH, UI_PAD),
                      fits_below ? field.y + field.h + UI_PAD : field.y - UI_PAD - height, WIDTH,
                      height};
    paint_shadow(painter, box, 8, 6);
    paint_plate(painter, box, 8, ui->theme->surface, ui->theme->line);
    if (help->fault)
        paint_text(painter, help->fault, wrapped, (Point){box.x + INSET, box.y + INSET}, (Point){0},
                   ui_error_color(ui));
    for (guint i = 0; i < count; i++) {
        const Rect row = {box.x + UI_PAD, box.y + UI_PAD + i * ROW, box.w - 2 * UI_PAD, ROW},
                   words = rect_inset(row, 6, 0);
        if (i == help->chosen) {
            paint_fill(painter, path_crisp_box(row, 5), ui->theme->accent_soft);
            paint_line(painter, "Tab", (TextStyle){.size = 12, .align = ALIGN_RIGHT}, words,
                       ui->theme->muted);
        }
        paint_line(painter, g_array_index(help->completions, Completion, i).title, UI_TEXT,
                   (Rect){words.x, words.y, words.w - 30, words.h}, ui->theme->text);
    }
}

static const PanelVTable help_vtable = {
    .any = VTABLE_HEAD_OF(FormulaHelp, help_drop),
    .build = help_build,
    .handle = help_handle,
    .paint_over = help_paint_over,
};

BoxPanel formula_help_new(void) {
    return (BoxPanel){.any = box_from(&help_vtable.any, &(FormulaHelp){0})};
}
