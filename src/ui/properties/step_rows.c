#include "ui/properties/step_rows.h"

#include "editor/decorations/link_arrows.h"
#include "editor/edits/names.h"
#include "editor/edits/steps.h"
#include "trait/shared.h"
#include "ui/panels/layer_row.h"
#include "ui/properties/edit.h"

#include <string.h>

enum { GAP = 4, VERB_WIDTH = 92, WORD_WIDTH = 26, TEST_WIDTH = 100, ICON = 22, MAX_LISTED = 100 };

static bool is_screen(const Scene *scene, size_t index) {
    return scene_has_flag(scene, index, IS_SCREEN) && screen_of(scene, index) == index;
}

static bool is_on_screen(const Scene *scene, size_t index) {
    return !is_screen(scene, index);
}

/* Of no kind unless it is a widget that holds one. */
static Scalar value_of(const Scene *scene, size_t index) {
    const DynWidget widget =
        index == SCENE_NONE ? (DynWidget){0} : widget_of(scene_object(scene, index));
    return widget.vtable ? widget_value(widget) : (Scalar){0};
}

static bool has_value(const Scene *scene, size_t index) {
    return value_of(scene, index).kind != SCALAR_NONE;
}

static bool can_be_set(const Scene *scene, size_t index) {
    return has_value(scene, index) || label_of(scene_object(scene, index)).vtable;
}

static const Wanted screens = {is_screen, "Find a frame", .when_empty = "There are no frames yet"};
static const Wanted objects = {is_on_screen, "Find an object",
                               .when_empty = "There is nothing yet"};
static const Wanted settable = {can_be_set, "Find a widget or a text",
                                .when_empty = "There are no widgets or texts yet"};
static const Wanted subjects = {has_value, "Find the widget to test", "", "Always"};

static const Wanted *targets_for(StepVerb verb) {
    return verb == STEP_GOTO ? &screens : verb == STEP_SET ? &settable : &objects;
}

void step_editor_finish(StepEditor *self) {
    object_picker_close(&self->picker);
    shared_unref(self->steps);
    *self = (StepEditor){0};
}

bool step_editor_follow(StepEditor *self, const Editor *editor, size_t index) {
    const Node *node = index == SCENE_NONE ? &(Node){0} : scene_node(editor->scene, index);
    const bool is_same_object = node->id == self->object;
    if (!is_same_object)
        step_editor_finish(self);
    const bool has_changed = is_same_object && node->on_click != self->steps;
    const size_t count = LIST_COUNT(node->on_click);
    if (self->current >= count)
        object_picker_close(&self->picker);
    if (count > LIST_COUNT(self->steps))
        self->current = count - 1;
    shared_unref(self->steps);
    self->steps = shared_ref(node->on_click);
    self->object = node->id;
    return has_changed;
}

static size_t index_of(const StepEditor *self, const Ui *ui) {
    return scene_find(ui->editor->scene, self->object);
}

static void put(StepEditor *self, Ui *ui, size_t position, const Step *step) {
    edit_begin(ui->editor);
    steps_put(ui->editor->scene, index_of(self, ui), position, step);
    editor_commit(ui->editor);
    self->current = position;
}

static Id step_key(size_t position) {
    return ui_key("property-step-%zu", position);
}

static void open_picker(StepEditor *self, Ui *ui, size_t position, StepPart part, StepVerb verb,
                        Rect opener) {
    const bool is_subject = part == PART_SUBJECT;
    object_picker_open(&self->picker, is_subject ? &subjects : targets_for(verb),
                       ui_part(step_key(position), is_subject ? "subject" : "target"),
                       ui->editor->scene, index_of(self, ui));
    self->current = position;
    self->picked_part = part;
    self->picker_top = opener.y - 8;
}

bool step_has_part(const Editor *editor, const Steps *steps, size_t position, StepPart part) {
    const Step *step = &steps->at[position];
    return part == PART_VALUE   ? step->verb == STEP_SET
           : part == PART_TEST  ? step->test != IF_ALWAYS
           : part == PART_FAULT ? links_fault(editor->document.links, steps, position) != FAULT_NONE
                                : true;
}

/* Each takes a control's room off one end of a row. */
static Rect take_left(Rect *row, double width) {
    const Rect taken = {row->x, row->y, width, row->h};
    *row = (Rect){row->x + width + GAP, row->y, row->w - width - GAP, row->h};
    return taken;
}

static Rect take_right(Rect *row, double width) {
    row->w -= width;
    return (Rect){row->x + row->w + 2, row->y + 1, width, row->h - 2};
}

static void word(Ui *ui, Id key, Rect *row, const char *text) {
    ui_caption(ui, key, take_left(row, WORD_WIDTH), text,
               (TextStyle){.size = 13, .align = ALIGN_RIGHT}, ui->theme->muted);
}

static void change_verb(StepEditor *self, Ui *ui, size_t position, StepVerb verb, Rect row) {
    const Scene *scene = ui->editor->scene;
    Step step = self->steps->at[position];
    const size_t target = scene_find(scene, step.target);
    if (step.verb == STEP_UNKNOWN) /* its value is among these keys */
        step.unknown_verb = step.unknown_keys = 0;
    step.verb = verb;
    step.value = (Scalar){0};
    if (verb == STEP_BACK || target == SCENE_NONE || !targets_for(verb)->accepts(scene, target))
        step.target = 0;
    put(self, ui, position, &step);
    if (verb != STEP_BACK && !step.target)
        open_picker(self, ui, position, PART_ACTION, verb, row);
}

static void action_row(StepEditor *self, Ui *ui, Id key, size_t position, Rect row) {
    Scene *scene = ui->editor->scene;
    const Step *step = &self->steps->at[position];
    const bool is_known = step->verb != STEP_UNKNOWN;
    const char *const verbs[] = {
        "Go to", "Back", "Show", "Hide", "Toggle", "Set", is_known ? NULL : "Other", NULL};
    const int verb =
        ui_select(ui, ui_part(key, "verb"), take_left(&row, VERB_WIDTH), verbs, (int)step->verb);
    if (verb >= 0 && verb != (int)step->verb)
        change_verb(self, ui, position, (StepVerb)verb, row);
    const Rect remove = take_right(&row, ICON);
    const size_t target = scene_find(scene, step->target);
    g_autofree char *title = target != SCENE_NONE ? layer_title(scene, target)
                                                  : g_strdup(step->target ? "Gone" : "Choose…");
    if (step->verb != STEP_BACK && (is_known || step->target) &&
        object_button(ui, ui_part(key, "target"), row, title,
                      target != SCENE_NONE ? ui->theme->text : ui_error_color(ui)))
        open_picker(self, ui, position, PART_ACTION, step->verb, row);
    if (ui_icon_button(ui, ui_part(key, "remove"), remove, ICON_CLOSE, ui->theme->muted,
                       "Remove this step")) {
        edit_begin(ui->editor);
        steps_remove(scene, index_of(self, ui), position);
        editor_commit(ui->editor);
        self->current = position;
        ui_return_focus(ui, ui_key("property-step-add"));
    }
}

static Scalar lasting_text(const char *text) {
    return (Scalar){SCALAR_TEXT, .text = symbol_text(symbol_intern(text))};
}

static Scalar option_control(Ui *ui, Id key, Rect box, const Texts *options, const char *text) {
    const char *names[MAX_LISTED + 1] = {0};
    int chosen = -1;
    for (size_t i = options->count; i-- > 0;) {
        names[i] = texts_at(options, i);
        chosen = strcmp(names[i], text) == 0 ? (int)i : chosen;
    }
    const int picked = ui_select(ui, key, box, names, chosen);
    return picked >= 0 && (size_t)picked < options->count ? lasting_text(names[picked])
                                                          : (Scalar){0};
}

/* A control for the values that the object can have. Returns one of no kind unless it changed. */
static Scalar value_control(Ui *ui, Id key, Rect box, size_t index, Scalar value) {
    const Scene *scene = ui->editor->scene;
    const ScalarKind kind = value_of(scene, index).kind;
    if (kind == SCALAR_FLAG) {
        const int picked = ui_select(ui, key, box, (const char *const[]){"Off", "On", NULL},
                                     scalar_to_flag(value));
        return picked < 0 ? (Scalar){0} : (Scalar){SCALAR_FLAG, .flag = picked};
    }
    g_autofree char *text = scalar_to_text(value);
    const DynWidget widget = kind ? widget_of(scene_object(scene, index)) : (DynWidget){0};
    const Texts *options =
        kind && widget_role(widget) != ROLE_TABLE ? widget_options(widget) : NULL;
    if (options && options->count <= MAX_LISTED && value.kind != SCALAR_NUMBER)
        return option_control(ui, key, box, options, text);
    const char *typed = ui_hinted_field(
        ui, key, box, text, kind == SCALAR_NUMBER ? "A number" : "Some text", FIELD_LINE);
    /* A rehearsed edit is cancelled at once, so each draft need not become a symbol for ever. */
    if (typed && kind != SCALAR_NUMBER && ui->editor->document.is_rehearsing)
        return (Scalar){SCALAR_TEXT, .text = typed};
    if (!typed || kind != SCALAR_NUMBER)
        return typed ? lasting_text(typed) : (Scalar){0};
    const double number = typed_number(ui->editor, typed);
    return isnan(number) ? (Scalar){0}
                         : (Scalar){SCALAR_NUMBER,
                                    .number = clamp(number, -COORDINATE_LIMIT, COORDINATE_LIMIT)};
}

static void value_row(StepEditor *self, Ui *ui, Id key, size_t position, Rect row) {
    Step step = self->steps->at[position];
    word(ui, ui_part(key, "to"), &row, "to");
    take_right(&row, ICON);
    step.value = value_control(ui, ui_part(key, "value"), row,
                               scene_find(ui->editor->scene, step.target), step.value);
    if (step.value.kind != SCALAR_NONE)
        put(self, ui, position, &step);
}

static void move_button(StepEditor *self, Ui *ui, Id key, size_t position, bool is_up, Rect box) {
    const size_t other = is_up ? position - 1 : position + 1;
    if (other >= self->steps->count ||
        !ui_icon_button(ui, ui_part(key, is_up ? "up" : "down"), box,
                        is_up ? "M10 14.5 V5.5 M6.5 9 L10 5.5 L13.5 9"
                              : "M10 5.5 V14.5 M6.5 11 L10 14.5 L13.5 11",
                        ui->theme->muted, is_up ? "Run earlier" : "Run later"))
        return;
    edit_begin(ui->editor);
    steps_swap(ui->editor->scene, index_of(self, ui), position, other);
    editor_commit(ui->editor);
    self->current = other;
    ui_return_focus(ui, ui_part(step_key(other), "verb"));
}

static void subject_row(StepEditor *self, Ui *ui, Id key, size_t position, Rect row) {
    const Step *step = &self->steps->at[position];
    const Rect down = take_right(&row, ICON);
    const bool has_both = position > 0 && position + 1 < self->steps->count;
    const Rect up = has_both ? take_right(&row, ICON) : down;
    const bool is_always = step->test == IF_ALWAYS;
    const Color ink = is_always ? ui->theme->muted
                      : links_subject(ui->editor->document.links, step) == SCENE_NONE
                          ? ui_error_color(ui)
                          : ui->theme->text;
    word(ui, ui_part(key, "if"), &row, "if");
    if (object_button(ui, ui_part(key, "subject"), row,
                      is_always ? "Add a condition" : symbol_text(step->subject), ink))
        open_picker(self, ui, position, PART_SUBJECT, step->verb, row);
    move_button(self, ui, key, position, true, up);
    move_button(self, ui, key, position, false, down);
}

/* Filled and checked mean the same to Play, so each kind of widget is offered the one that reads
 * well. */
typedef enum { TEST_YES, TEST_NO, TEST_EQUALS, TEST_UNKNOWN } TestChoice;

static TestChoice choice_of(StepTest test) {
    return test == IF_UNKNOWN                         ? TEST_UNKNOWN
           : test == IF_EQUALS                        ? TEST_EQUALS
           : test == IF_EMPTY || test == IF_UNCHECKED ? TEST_NO
                                                      : TEST_YES;
}

static void set_test(Step *step, TestChoice choice, Scalar held) {
    static const StepTest tests[2][3] = {{IF_FILLED, IF_EMPTY, IF_EQUALS},
                                         {IF_CHECKED, IF_UNCHECKED, IF_EQUALS}};
    if (step->test == IF_UNKNOWN)
        step->unknown_test = step->unknown_test_keys = 0;
    step->test = tests[held.kind == SCALAR_FLAG][choice];
    step->expected = choice != TEST_EQUALS                                    ? (Scalar){0}
                     : held.kind == SCALAR_FLAG || held.kind == SCALAR_NUMBER ? held
                                                                              : lasting_text("");
}

static void test_row(StepEditor *self, Ui *ui, Id key, size_t position, Rect row) {
    Step step = self->steps->at[position];
    const size_t subject = links_subject(ui->editor->document.links, &step);
    const Scalar held = value_of(ui->editor->scene, subject);
    const TestChoice choice = choice_of(step.test);
    const char *other = choice == TEST_UNKNOWN ? "an unknown test" : NULL;
    const char *const names[2][5] = {{"is filled", "is empty", "equals", other},
                                     {"is checked", "is unchecked", "equals", other}};
    take_left(&row, WORD_WIDTH);
    if (choice != TEST_EQUALS) /* whose value needs the room */
        take_right(&row, ICON);
    const int picked = ui_select(ui, ui_part(key, "test"),
                                 choice == TEST_EQUALS ? take_left(&row, TEST_WIDTH) : row,
                                 names[held.kind == SCALAR_FLAG], (int)choice);
    if (picked >= 0 && picked != (int)choice) {
        set_test(&step, (TestChoice)picked, held);
        put(self, ui, position, &step);
        ui->focus_wanted = picked == TEST_EQUALS ? ui_part(key, "expected") : 0;
    } else if (choice == TEST_EQUALS) {
        step.expected = value_control(ui, ui_part(key, "expected"), row, subject, step.expected);
        if (step.expected.kind != SCALAR_NONE)
            put(self, ui, position, &step);
    }
}

static void fault_row(StepEditor *self, Ui *ui, Id key, size_t position, Rect row) {
    const Rect box = row;
    const DynPainter painter = ui_art_begin(ui);
    paint_fault_badge(painter, point_add(rect_center(take_left(&row, WORD_WIDTH)), (Point){5, 0}));
    paint_line(painter,
               step_fault_text(links_fault(ui->editor->document.links, self->steps, position)),
               (TextStyle){.size = 12}, row, ui->theme->text);
    ui_art_end(ui, ui_part(key, "fault"), box);
}

void step_row_build(StepEditor *self, Ui *ui, size_t position, StepPart part, Rect box) {
    static void (*const rows[PART_COUNT])(StepEditor *, Ui *, Id, size_t, Rect) = {
        action_row, value_row, subject_row, test_row, fault_row};
    rows[part](self, ui, step_key(position), position, box);
}

void step_adder_build(StepEditor *self, Ui *ui, Rect box) {
    if (!ui_button(ui, ui_key("property-step-add"), box,
                   (ButtonLook){"Add a step", .variant = "secondary"}))
        return;
    const size_t position = LIST_COUNT(self->steps);
    const StepVerb verb = links_have_screens(ui->editor->document.links) ? STEP_GOTO : STEP_TOGGLE;
    put(self, ui, position, &(Step){verb, .test = IF_ALWAYS});
    open_picker(self, ui, position, PART_ACTION, verb, box);
}

static void set_subject(Scene *scene, size_t user, Step *step, size_t subject) {
    if (subject == SCENE_NONE) {
        *step = (Step){step->verb,
                       step->target,
                       step->value,
                       IF_ALWAYS,
                       .unknown_keys = step->unknown_keys,
                       .unknown_verb = step->unknown_verb};
        return;
    }
    step->subject = names_ensure(scene, subject, user);
    const Scalar held = value_of(scene, subject);
    if (step->test != IF_UNKNOWN && (step->test != IF_EQUALS || step->expected.kind != held.kind))
        set_test(step, held.kind == SCALAR_NUMBER ? TEST_EQUALS : choice_of(step->test), held);
}

static void take_answer(StepEditor *self, Ui *ui) {
    if (!self->picker.has_answer)
        return;
    Scene *scene = ui->editor->scene;
    Step step = self->steps->at[self->current];
    edit_begin(ui->editor);
    if (self->picked_part == PART_SUBJECT)
        set_subject(scene, scene_find(scene, self->object), &step,
                    scene_find(scene, self->picker.answer));
    else
        step.target = self->picker.answer;
    steps_put(scene, index_of(self, ui), self->current, &step);
    editor_commit(ui->editor);
    object_picker_close(&self->picker);
}

void step_picker_build(StepEditor *self, Ui *ui, double right) {
    if (!self->picker.wanted)
        return;
    object_picker_build(&self->picker, ui, (Point){right, self->picker_top});
    take_answer(self, ui);
}

bool step_editor_handle(StepEditor *self, Ui *ui, const InputEvent *event) {
    const bool is_taken = self->picker.wanted && object_picker_handle(&self->picker, ui, event);
    take_answer(self, ui);
    return is_taken;
}
