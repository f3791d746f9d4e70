#include "ui/properties/controls.h"

#include "editor/selection.h"
#include "interact/names.h"
#include "trait/shared.h"
#include "ui/kit/controls.h"
#include "ui/properties/color_controls.h"
#include "ui/properties/definition_control.h"

#include <string.h>

enum { LINES_HEIGHT = 70, NUMBER_WIDTH = 58 };
enum { MAX_OPTIONS_LISTED = 100 };

double control_height(const Finding *finding) {
    const PropertyKind kind = finding->property->kind;
    const bool has_lines = kind == PROPERTY_TEXTS || (kind == PROPERTY_TEXT && !finding->is_mixed &&
                                                      strchr(finding->value.text, '\n'));
    return has_lines || definition_control_is_tall(finding->property) ? LINES_HEIGHT
                                                                      : CONTROL_HEIGHT;
}

Finding finding_as_shown(const ControlState *state, const Finding *finding) {
    const ValueDrag *drag = &state->drag;
    return drag->phase == DRAG_LIVE && drag->property == finding->property
               ? (Finding){drag->property, .value = drag->value}
               : *finding;
}

static Id key_of(const Finding *finding) {
    return ui_key("property-%s", finding->property->name);
}

static const char *hint_for(const Editor *editor, const Finding *finding) {
    const size_t only = selection_only(editor);
    if (finding->property == &node_properties[NODE_NAME] && only != SCENE_NONE &&
        is_widget_at(editor->scene, only) &&
        widget_value(widget_of(scene_object(editor->scene, only))).kind != SCALAR_NONE)
        return "For {name} in a text";
    return finding->is_mixed ? "Mixed" : "";
}

/* While a long text is typed on the canvas, a field would set all of it again at each key. */
static bool shows_only_start(Ui *ui, const Finding *finding, Rect box, const char *text) {
    enum { LONG_TEXT = 1000, SHOWN_CHARACTERS = 80 };
    if (!host_interaction(ui->editor->host)->edited || finding->is_mixed ||
        strlen(text) < LONG_TEXT)
        return false;
    g_autofree char *start = g_strdelimit(g_utf8_substring(text, 0, SHOWN_CHARACTERS), "\r\n", ' ');
    ui_caption(ui, ui_key("property-%s-start", finding->property->name), box, start, UI_TEXT,
               ui->theme->muted);
    return true;
}

static const char *text_field(Ui *ui, const Finding *finding, Rect box, const char *text) {
    if (shows_only_start(ui, finding, box, text))
        return NULL;
    return ui_hinted_field(ui, key_of(finding), box, finding->is_mixed ? "" : text,
                           hint_for(ui->editor, finding),
                           box.h > CONTROL_HEIGHT ? FIELD_LINES : FIELD_LINE);
}

double number_field(Ui *ui, Id key, Rect box, double number, NumberWords words) {
    const char *unit = words.unit ? words.unit : "";
    const bool is_blank = isnan(number) || (number == 0 && words.zero);
    g_autofree char *shown =
        is_blank ? g_strdup("")
                 : g_strconcat(number_text(round(number * 100) / 100).text, unit, NULL);
    const char *hint = isnan(number) ? "Mixed" : words.zero ? words.zero : "";
    g_autofree char *typed = g_strdup(ui_hinted_field(ui, key, box, shown, hint, FIELD_LINE));
    if (!typed)
        return NAN;
    if (words.zero && (!*typed || g_ascii_strcasecmp(typed, words.zero) == 0))
        return 0;
    if (g_str_has_suffix(typed, unit))
        typed[strlen(typed) - strlen(unit)] = '\0';
    return typed_number(ui->editor, typed);
}

static Value value_from(const Property *property, double number) {
    return property->kind == PROPERTY_INDEX
               ? (Value){.index = (int)lround(clamp(number, property->min, property->max))}
               : (Value){.number = number};
}

/* Its step is 0 if the property gets no slider. */
static SliderRange slider_range(const Property *property) {
    const double span = property->max - property->min;
    if (span > 100 || property->panel.slider.step > 0)
        return property->panel.slider;
    return (SliderRange){property->min, property->max,
                         property->kind == PROPERTY_INDEX || span >= 5 ? 1 : 0.01};
}

static void number_control(Ui *ui, ControlState *state, const Finding *finding, Rect box) {
    const Property *property = finding->property;
    const bool is_index = property->kind == PROPERTY_INDEX,
               is_fraction = !is_index && property->min == 0 && property->max == 1;
    const double number = is_index ? finding->value.index : finding->value.number,
                 scale = is_fraction ? 100 : 1;
    const SliderRange range = slider_range(property);
    if (range.step > 0) {
        const Rect track = {box.x, box.y, box.w - NUMBER_WIDTH - 6, box.h};
        const double dragged =
            ui_slider(ui, ui_key("property-%s-slider", property->name), track, range, number);
        if (!isnan(dragged))
            value_drag_move(&state->drag, property,
                            value_from(property, round(dragged * 100) / 100));
        box = (Rect){box.x + box.w - NUMBER_WIDTH, box.y, NUMBER_WIDTH, box.h};
    }
    const NumberWords words = {is_fraction ? "%" : property->panel.unit, property->panel.zero};
    const double typed =
        number_field(ui, key_of(finding), box, finding->is_mixed ? NAN : number * scale, words);
    if (!isnan(typed))
        edit_property(ui->editor, property, value_from(property, typed / scale));
}

static void lines_control(Ui *ui, const Finding *finding, Rect box) {
    const Texts *texts = finding->value.texts;
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; i < LIST_COUNT(texts); i++)
        g_string_append_printf(lines, "%s%s", i > 0 ? "\n" : "", texts_at(texts, i));
    g_autofree char *typed = g_strdup(text_field(ui, finding, box, lines->str));
    if (!typed)
        return;
    texts = texts_from_lines(g_strchomp(typed));
    edit_property(ui->editor, finding->property, (Value){.texts = texts});
    shared_unref(texts);
}

static void font_control(Ui *ui, const Finding *finding, Rect box) {
    const char *families[] = {FONT_DEFAULT, "Comic Neue", "serif", FONT_MONO, NULL, NULL};
    int chosen = finding->is_mixed ? -1 : 0;
    while (chosen >= 0 && families[chosen] && strcmp(families[chosen], finding->value.text) != 0)
        chosen++;
    if (chosen >= 0)
        families[chosen] = finding->value.text;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char **family = families; *family; family++)
        g_ptr_array_add(names, g_strdelimit(title_from_name(*family), "\n", ' '));
    g_ptr_array_add(names, NULL);
    const int picked =
        ui_choice(ui, key_of(finding), box, (const char *const *)names->pdata, chosen);
    if (picked >= 0)
        edit_property(ui->editor, finding->property, (Value){.text = families[picked]});
}

static void text_control(Ui *ui, const Finding *finding, Rect box) {
    const char *typed = text_field(ui, finding, box, finding->value.text);
    if (typed)
        edit_property(ui->editor, finding->property, (Value){.text = typed});
}

/* By its text where one widget is selected, and otherwise by its number. */
static void option_control(Ui *ui, ControlState *state, const Finding *finding, Rect box) {
    const size_t only = selection_only(ui->editor);
    const DynWidget widget =
        only == SCENE_NONE ? (DynWidget){0} : widget_of(scene_object(ui->editor->scene, only));
    const Texts *options = widget.vtable ? widget_options(widget) : NULL;
    if (!options || options->count > MAX_OPTIONS_LISTED) {
        number_control(ui, state, finding, box);
        return;
    }
    const int first = widget_role(widget) == ROLE_TABLE; /* after the heading */
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_add(names, (void *)"Nothing");
    for (size_t i = (size_t)first; i < options->count; i++)
        g_ptr_array_add(names, (void *)texts_at(options, i));
    g_ptr_array_add(names, NULL);
    const int picked = ui_select(ui, key_of(finding), box, (const char *const *)names->pdata,
                                 MAX(widget_selected(widget) - first + 1, 0));
    if (picked >= 0)
        edit_property(ui->editor, finding->property,
                      (Value){.index = picked == 0 ? -1 : picked - 1 + first});
}

static void choice_control(Ui *ui, const Finding *finding, Rect box) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *choice = finding->property->choices; *choice; choice++)
        g_ptr_array_add(names, title_from_name(*choice));
    g_ptr_array_add(names, NULL);
    const int picked = ui_choice(ui, key_of(finding), box, (const char *const *)names->pdata,
                                 finding->is_mixed ? -1 : finding->value.index);
    if (picked >= 0)
        edit_property(ui->editor, finding->property, (Value){.index = picked});
}

/* What is typed becomes a number or a flag if it reads as one. */
static void literal_control(Ui *ui, const Finding *finding, Rect box) {
    g_autofree char *shown = scalar_to_typed(literal_scalar(finding->value.literal));
    const char *typed = text_field(ui, finding, box, shown);
    if (!typed)
        return;
    const Literal *literal = literal_new(scalar_from_typed(typed));
    edit_property(ui->editor, finding->property, (Value){.literal = literal});
    shared_unref(literal);
}

void property_control(Ui *ui, ControlState *state, const Finding *finding, Rect box) {
    const Finding shown = finding_as_shown(state, finding);
    const Property *property = shown.property;
    g_autofree char *caption = property_title(property);
    switch (property->kind) {
    case PROPERTY_FLAG:
        if (ui_flag(ui, key_of(&shown), box, caption, shown.value.flag, shown.is_mixed))
            edit_property(ui->editor, property,
                          (Value){.flag = shown.is_mixed || !shown.value.flag});
        break;
    case PROPERTY_CHOICE:
        choice_control(ui, &shown, box);
        break;
    case PROPERTY_COLOR:
        color_control(ui, &state->picker, &shown, box);
        break;
    case PROPERTY_LITERAL:
        literal_control(ui, &shown, box);
        break;
    case PROPERTY_TEXT:
        if (property->purpose == PURPOSE_DEFINITION_NAME)
            definition_control(ui, key_of(&shown), &shown, box);
        else if (property->panel.control == CONTROL_SLIDER_NAME)
            leader_control_build(&state->leader, ui, key_of(&shown), &shown, box);
        else
            (property->panel.control == CONTROL_FONT ? font_control : text_control)(ui, &shown,
                                                                                    box);
        break;
    case PROPERTY_TEXTS:
        lines_control(ui, &shown, box);
        break;
    case PROPERTY_INDEX:
        option_control(ui, state, &shown, box);
        break;
    case PROPERTY_NUMBER:
        number_control(ui, state, &shown, box);
        break;
    default: /* the summary holds no other kind */
        break;
    }
}

const NamedSize *sizes_on_offer(const Editor *editor) {
    const size_t only = selection_only(editor);
    return only == SCENE_NONE ? NULL : standard_sizes(scene_object(editor->scene, only));
}

void sizes_control(Ui *ui, Rect selected, Rect box) {
    const NamedSize *sizes = sizes_on_offer(ui->editor);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    int chosen = -1;
    for (int i = 0; sizes[i].name; i++) {
        g_ptr_array_add(names, (void *)sizes[i].name);
        if (sizes[i].size.w == selected.w && sizes[i].size.h == selected.h)
            chosen = i;
    }
    g_ptr_array_add(names, NULL);
    const int picked = ui_choice(ui, ui_key("property-standard-size"), box,
                                 (const char *const *)names->pdata, chosen);
    if (picked >= 0)
        edit_box(ui->editor, selected,
                 (Rect){selected.x, selected.y, sizes[picked].size.w, sizes[picked].size.h});
}
