/* The rows of a step's condition: a few clauses to choose, or else a formula. */
#include "editor/edits/names.h"
#include "editor/edits/steps.h"
#include "scene/variables/variables.h"
#include "ui/properties/edit.h"
#include "ui/properties/formula_field.h"
#include "ui/properties/steps/parts.h"

enum { TEST_WIDTH = 96, MOST_OFFERED = 6 };

static const Wanted subjects = {holds_value, "Find what to test", "", "Always"};
static const Wanted more_subjects = {holds_value, "Find what to test", "", "Nothing more"};

/* Up to TEST_KINDS. */
static const ClauseTest *tests_for(ScalarKind kind) {
    static const ClauseTest flag[] = {TEST_CHECKED, TEST_UNCHECKED, TEST_EQUALS, TEST_KINDS},
                            number[] = {TEST_EQUALS, TEST_DIFFERS, TEST_MORE, TEST_LESS,
                                        TEST_KINDS},
                            text[] = {TEST_FILLED, TEST_EMPTY,    TEST_EQUALS, TEST_DIFFERS,
                                      TEST_EMAIL,  TEST_NO_EMAIL, TEST_KINDS};
    return kind == SCALAR_FLAG ? flag : kind == SCALAR_NUMBER ? number : text;
}

static size_t clause_of(StepPart part) {
    return (size_t)(part - PART_CLAUSES) / 2;
}

static bool is_test_row(StepPart part) {
    return (part - PART_CLAUSES) % 2;
}

static bool read_clauses(const StepEditor *self, size_t position, Clauses *clauses) {
    return step_clauses(&self->steps->at[position], clauses) &&
           !(self->shows_formula && self->current == position);
}

bool condition_has_part(const StepEditor *self, size_t position, StepPart part) {
    Clauses clauses;
    return part == PART_CLAUSES ||
           (read_clauses(self, position, &clauses) && clause_of(part) < clauses.count);
}

static Id clause_key(const StepRow *row, const char *name, size_t clause) {
    g_autofree char *part = clause > 0 ? g_strdup_printf("%s-%zu", name, clause) : g_strdup(name);
    return ui_part(row->key, part);
}

static void move_button(StepRow *row, bool is_up, Rect box) {
    Ui *ui = row->ui;
    const size_t other = is_up ? row->position - 1 : row->position + 1;
    if (other >= row->editor->steps->count ||
        !ui_icon_button(ui, ui_part(row->key, is_up ? "up" : "down"), box,
                        is_up ? "M10 14.5 V5.5 M6.5 9 L10 5.5 L13.5 9"
                              : "M10 5.5 V14.5 M6.5 11 L10 14.5 L13.5 11",
                        ui->theme->muted, is_up ? "Run earlier" : "Run later"))
        return;
    edit_begin(ui->editor);
    steps_swap(row->scene, scene_find(row->scene, row->editor->object), row->position, other);
    editor_commit(ui->editor);
    row->editor->current = other;
    ui_return_focus(ui, ui_part(ui_key("property-step-%zu", other), "verb"));
}

static void subject_button(StepRow *row, const Clauses *clauses, StepPart part) {
    Ui *ui = row->ui;
    const size_t clause = clause_of(part);
    const char *name = symbol_text(clauses->at[clause].name);
    const Color ink = clauses->count == 0 ? ui->theme->muted
                      : scene_look_up(row->scene, row->owner, name) == SCENE_NONE
                          ? ui_error_color(ui)
                          : ui->theme->text;
    if (object_button(ui, clause_key(row, "subject", clause), row->box,
                      clauses->count == 0 ? "Add a condition" : name, ink))
        row_open_picker(row, part, clause > 0 ? &more_subjects : &subjects,
                        clause_key(row, "subject", clause));
}

static void formula_control(StepRow *row) {
    g_autofree char *source = condition_source(&row->step);
    g_autofree char *typed = g_strdup(formula_field(row->ui, ui_part(row->key, "condition"),
                                                    row->box, source, row->editor->object, false));
    if (!typed)
        return;
    step_set_condition(&row->step, g_strstrip(typed));
    row_save(row);
}

static void first_row(StepRow *row) {
    StepEditor *editor = row->editor;
    Clauses clauses;
    const bool is_formula = !read_clauses(editor, row->position, &clauses);
    const size_t count = editor->steps->count;
    const Rect down = count > 1 ? row_take_right(row, STEP_ICON) : RECT_NOWHERE;
    const Rect up =
        row->position > 0 && row->position + 1 < count ? row_take_right(row, STEP_ICON) : down;
    row_word(row, "if", "if");
    StepRow end = *row;
    row_take_right(row, STEP_ICON);
    if (is_formula)
        formula_control(row);
    else
        subject_button(row, &clauses, PART_CLAUSES);
    if (row_formula_button(&end, "if-formula", is_formula)) {
        editor->shows_formula = !is_formula;
        editor->current = row->position;
        row->ui->focus_wanted = is_formula ? 0 : ui_part(row->key, "condition");
        if (!step_clauses(&row->step, &clauses)) {
            step_set_condition(&row->step, "");
            row_save(row);
        }
    }
    move_button(row, true, up);
    move_button(row, false, down);
}

static void further_row(StepRow *row, Clauses *clauses, StepPart part) {
    const Id key = clause_key(row, "joint", clause_of(part));
    const Rect word = rect_inset(row_take_left(row, STEP_WORD), -3, 0);
    const bool is_switched =
        ui_button(row->ui, key, word, (ButtonLook){.tooltip = "Switch between “and” and “or”"});
    ui_caption(row->ui, ui_part(key, "word"), word, clauses->is_any ? "or" : "and",
               (TextStyle){.size = 13, .align = ALIGN_CENTER}, row->ui->theme->accent_text);
    row_take_right(row, STEP_ICON);
    subject_button(row, clauses, part);
    if (!is_switched)
        return;
    clauses->is_any = !clauses->is_any;
    step_set_clauses(&row->step, clauses);
    row_save(row);
}

static Scalar first_value(Scalar held) {
    return held.kind == SCALAR_FLAG || held.kind == SCALAR_NUMBER
               ? held
               : (Scalar){SCALAR_TEXT, .text = symbol_text(0)};
}

static void test_row(StepRow *row, Clauses *clauses, StepPart part) {
    Ui *ui = row->ui;
    const size_t number = clause_of(part);
    Clause *clause = &clauses->at[number];
    const size_t subject = scene_look_up(row->scene, row->owner, symbol_text(clause->name));
    const Scalar held = value_held(row->scene, subject);
    const ClauseTest *offered = tests_for(held.kind);
    const char *names[MOST_OFFERED + 2] = {0};
    int count = 0, chosen = -1;
    for (; offered[count] != TEST_KINDS; count++) {
        names[count] = clause_test_words(offered[count]);
        chosen = offered[count] == clause->test ? count : chosen;
    }
    if (chosen < 0)
        names[chosen = count] = clause_test_words(clause->test);
    const bool has_value = clause->test >= TEST_EQUALS;
    const Rect more = row_take_right(row, STEP_ICON);
    row_take_left(row, STEP_WORD);
    const int picked =
        ui_select(ui, clause_key(row, "test", number),
                  has_value ? row_take_left(row, TEST_WIDTH) : row->box, names, chosen);
    const Scalar value = has_value ? value_control(ui, clause_key(row, "expected", number),
                                                   row->box, subject, clause->value)
                                   : (Scalar){0};
    if (picked >= 0 && picked != chosen && picked < count) {
        clause->test = offered[picked];
        clause->value = has_value ? clause->value : first_value(held);
        ui->focus_wanted = clause->test >= TEST_EQUALS ? clause_key(row, "expected", number) : 0;
    } else if (value.kind != SCALAR_NONE) {
        clause->value = value;
    }
    if ((picked >= 0 && picked != chosen) || value.kind != SCALAR_NONE) {
        step_set_clauses(&row->step, clauses);
        row_save(row);
    }
    if (number + 1 == clauses->count && clauses->count < MOST_CLAUSES &&
        ui_icon_button(ui, ui_part(row->key, "more"), more, "M10 5.5 V14.5 M5.5 10 H14.5",
                       ui->theme->muted, "And, or…"))
        row_open_picker(row, part + 1, &more_subjects, ui_part(row->key, "more"));
}

void condition_row(StepRow *row, StepPart part) {
    Clauses clauses;
    if (part == PART_CLAUSES)
        first_row(row);
    else if (step_clauses(&row->step, &clauses) && clause_of(part) < clauses.count)
        (is_test_row(part) ? test_row : further_row)(row, &clauses, part);
}

void clause_set_subject(Scene *scene, size_t owner, Step *step, StepPart part, size_t subject) {
    Clauses clauses;
    const size_t number = clause_of(part);
    if (!step_clauses(step, &clauses) || number > clauses.count)
        return;
    if (subject == SCENE_NONE) {
        for (size_t i = number; i + 1 < clauses.count; i++)
            clauses.at[i] = clauses.at[i + 1];
        clauses.count = number == 0 ? 0 : clauses.count - (number < clauses.count);
        step_set_clauses(step, &clauses);
        return;
    }
    Clause *clause = &clauses.at[number];
    const Scalar held = value_held(scene, subject);
    const ClauseTest *offered = tests_for(held.kind), *kept = offered;
    const bool was_negative =
        number < clauses.count && (clause->test == TEST_EMPTY || clause->test == TEST_UNCHECKED);
    while (*kept != TEST_KINDS && (number == clauses.count || *kept != clause->test))
        kept++;
    *clause =
        (Clause){names_ensure(scene, subject, owner),
                 *kept != TEST_KINDS ? *kept : offered[was_negative && held.kind != SCALAR_NUMBER],
                 clause->value.kind == held.kind ? clause->value : first_value(held)};
    clauses.count = MAX(clauses.count, number + 1);
    step_set_clauses(step, &clauses);
}
