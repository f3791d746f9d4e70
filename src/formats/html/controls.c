#include "formats/html/controls.h"

#include "formats/html/covered.h"
#include "formats/html/faces.h"
#include "formats/html/formulas.h"
#include "formats/html/text_filter.h"
#include "formats/html/theme.h"
#include "interact/forms.h"
#include "scene/components/instances.h"
#include "scene/query.h"

#include <string.h>

/* Half the width of the range input's thumb, which is in the style sheet too. */
static const double THUMB_RADIUS = 9;
static const double USUAL_TEXT_INSET = 12;

/* Every face shows every option, so more than this are offered as a list. */
enum { OPTION_FACE_LIMIT = 40 };

typedef struct {
    const Markup *markup;
    size_t index;
    GString *out;
    DynWidget widget;
    bool has_steps;
    DrawContext context;
    LabelLayout label;
    char *name;         /* what to call it if it has no words of its own */
    const char *spoken; /* its label, if the faces paint that; or NULL */
    Faces faces;
    ExportTheme theme;
} Control;

/* Ends a start tag with what every input has. */
static void end_tag(const Control *control, const char *description) {
    description = control->spoken ? control->spoken : description;
    if (description)
        html_attribute(control->out, "aria-label", *description ? description : control->name);
    g_string_append(control->out, widget_is_disabled(control->widget) ? " disabled>" : ">");
}

/* A style attribute that places an element, which stretches with the widget. */
static void place_across(const Control *control, Rect box) {
    const double percent = MAX(control->context.size.w, 1) / 100;
    g_string_append_printf(control->out, " style=\"left:%s%%;width:%s%%;",
                           number_text(box.x / percent).text, number_text(box.w / percent).text);
    css_length(control->out, "top", box.y);
    css_length(control->out, "height", box.h);
    g_string_append_c(control->out, '"');
}

static void put_button(const Control *control) {
    faces_put_one(&control->faces);
    g_string_append(control->out, "<button class=\"control\"");
    end_tag(control, *control->label.text ? NULL : "");
    html_label(control->markup, control->index, &control->label);
    g_string_append(control->out, "</button>");
}

static bool reads_right_to_left(const char *text) {
    g_autoptr(ShapedText) shaped = text_shape(text, &(TextStyle){.size = 14});
    return shaped->right_to_left;
}

static void put_text_box(const Control *control) {
    GString *out = control->out;
    const LabelLayout *label = &control->label;
    const char *placeholder = label->placeholder ? label->placeholder : "";
    faces_put_one(&control->faces);
    g_string_append(out, label->multiline ? "<textarea"
                         : label->secret  ? "<input type=\"password\""
                                          : "<input type=\"text\"");
    g_string_append_printf(
        out,
        " class=\"control%s\" dir=\"auto\" autocomplete=\"off\" autocapitalize=\"off\" "
        "spellcheck=\"false\" style=\"padding:%spx %spx;",
        reads_right_to_left(placeholder) ? " rtl-hint" : "", number_text(label->box.y).text,
        number_text(label->box.x).text);
    css_font(out, &label->style, label->color, control->theme);
    g_string_append_c(out, '"');
    g_autoptr(GString) pieces = g_string_new(NULL);
    g_autofree char *hint =
        json_put_template(pieces, NULL, control->markup->plan, control->index, placeholder);
    html_attribute(out, "placeholder", hint);
    if (strchr(placeholder, '{'))
        html_attribute(out, "data-pieces", pieces->str);
    if (object_flag_for(widget_as_draw(control->widget), PURPOSE_REQUIRED))
        html_attribute(out, "aria-required", "true");
    if (object_flag_for(widget_as_draw(control->widget), PURPOSE_EMAIL))
        html_attribute(out, "inputmode", "email");
    html_need_glyphs(control->markup, hint, &label->style);
    html_need_glyphs(control->markup, label->secret ? "" : label->text, &label->style);
    html_need_alphabet(control->markup, &label->style);
    if (!label->multiline && !label->secret)
        html_attribute(out, "value", label->text);
    end_tag(control, "");
    if (!label->multiline)
        return;
    g_string_append_c(out, '\n'); /* which a browser drops, rather than the text's own first */
    html_text(out, label->secret ? "" : label->text);
    g_string_append(out, "</textarea>");
}

static void put_check_box(const Control *control) {
    const bool is_checked = scalar_to_flag(widget_value(control->widget));
    faces_put_flag(&control->faces);
    g_string_append(control->out, "<label>");
    html_label(control->markup, control->index, &control->label);
    g_string_append_printf(control->out, "<input type=\"checkbox\" class=\"control unseen\"%s%s",
                           widget_role(control->widget) == ROLE_SWITCH ? " role=\"switch\"" : "",
                           is_checked ? " checked" : "");
    end_tag(control, *control->label.text ? NULL : "");
    g_string_append(control->out, "</label>");
}

/* Where the input must lie for its thumb's centre to travel along the widget's track. */
static Rect slider_box(const Control *control) {
    const Rect track = widget_track(control->widget, &control->context);
    return (Rect){track.x - THUMB_RADIUS, 0, track.w + 2 * THUMB_RADIUS, control->context.size.h};
}

static void put_slider(const Control *control) {
    const WidgetRange range = widget_range(control->widget);
    const double value = scalar_to_number(widget_value(control->widget));
    faces_put_range(&control->faces);
    g_string_append(control->out, "<label>");
    html_label(control->markup, control->index, &control->label);
    g_string_append_printf(
        control->out,
        "<input type=\"range\" class=\"control\" step=\"any\" min=\"%s\" max=\"%s\" value=\"%s\"%s",
        number_text(fmin(range.min, range.max)).text, number_text(fmax(range.min, range.max)).text,
        number_text(value).text, range.min > range.max ? " dir=\"rtl\"" : "");
    place_across(control, slider_box(control));
    end_tag(control, *control->label.text ? NULL : "");
    g_string_append(control->out, "</label>");
}

static void put_progress(const Control *control) {
    faces_put_range(&control->faces);
    g_string_append(control->out, "<label>");
    html_label(control->markup, control->index, &control->label);
    g_string_append(control->out, "<progress class=\"unseen\"");
    if (!*control->label.text)
        html_attribute(control->out, "aria-label", control->name);
    g_string_append(control->out, "></progress></label>");
    if (!control->has_steps)
        return;
    g_string_append(control->out, "<button class=\"control hotspot\"");
    end_tag(control, control->label.text);
    g_string_append(control->out, "</button>");
}

static int option_count(const Control *control) {
    return (int)LIST_COUNT(widget_options(control->widget));
}

static const char *option_text(const Control *control, int option) {
    return texts_at(widget_options(control->widget), (size_t)option);
}

static Rect option_box(const Control *control, int option) {
    return widget_option_box(control->widget, &control->context, option);
}

static double text_inset(const Control *control) {
    Rect texts = RECT_NOWHERE;
    picture_unref(
        record_without_text(widget_as_draw(control->widget), &control->context, NULL, &texts));
    return rect_is_nowhere(texts) ? USUAL_TEXT_INSET : texts.x;
}

/* Opens the element that holds the options, and sets how their text looks. */
static void open_options(const Control *control, const char *start_tag, double inset) {
    g_string_append_printf(control->out, "%s style=\"--inset:%spx;", start_tag,
                           number_text(inset).text);
    if (option_count(control) > 0 && !rect_is_nowhere(option_box(control, 0)))
        g_string_append_printf(control->out, "--row:%spx;",
                               number_text(option_box(control, 0).h).text);
    css_font(control->out, &control->label.style, control->label.color, control->theme);
    g_string_append_c(control->out, '"');
    if (widget_is_disabled(control->widget))
        g_string_append(control->out, " aria-disabled=\"true\"");
    end_tag(control, "");
}

static void put_words(const Control *control, const char *text, int weight) {
    TextStyle style = control->label.style;
    style.spans = NULL;
    style.weight = weight;
    g_string_append(control->out, "<span class=\"runs\" dir=\"auto\">");
    html_runs(control->markup, control->index, text, &style);
    g_string_append(control->out, "</span>");
}

static void put_select(const Control *control) {
    faces_put_one(&control->faces);
    open_options(control, "<select class=\"control\" dir=\"auto\"", text_inset(control));
    for (int i = 0; i < option_count(control); i++) {
        g_string_append(control->out,
                        i == widget_selected(control->widget) ? "<option selected>" : "<option>");
        g_autofree char *option = json_put_template(NULL, NULL, control->markup->plan,
                                                    control->index, option_text(control, i));
        html_text(control->out, option);
        html_need_glyphs(control->markup, option, &control->label.style);
        g_string_append(control->out, "</option>");
    }
    g_string_append(control->out, "</select>");
}

static void put_radio_group(const Control *control) {
    const double inset = text_inset(control);
    faces_put_options(&control->faces);
    open_options(control, "<div class=\"control\" role=\"radiogroup\"", inset);
    for (int i = 0; i < option_count(control); i++) {
        g_string_append(control->out, "<label class=\"option\"");
        place_across(control, option_box(control, i));
        g_string_append_c(control->out, '>');
        put_words(control, option_text(control, i), WEIGHT_NORMAL);
        g_string_append_printf(control->out, "<input type=\"radio\" class=\"unseen\" name=\"r%zu\"",
                               control->faces.index);
        end_tag(control, NULL);
        g_string_append(control->out, "</label>");
    }
    g_string_append(control->out, "</div>");
}

static void put_tabs(const Control *control) {
    faces_put_options(&control->faces);
    open_options(control, "<div class=\"control\" role=\"tablist\"", 2);
    for (int i = 0; i < option_count(control); i++) {
        g_string_append(control->out, "<button class=\"option\" role=\"tab\"");
        place_across(control, option_box(control, i));
        end_tag(control, NULL);
        put_words(control, option_text(control, i), WEIGHT_MEDIUM);
        g_string_append(control->out, "</button>");
    }
    g_string_append(control->out, "</div>");
}

/* Rows scroll, so the browser shows them, over the widget as it looks with none. */
static void put_face_without_rows(const Control *control) {
    const DynDraw object = widget_as_draw(control->faces.widget);
    const Property *rows = property_find_kind(object_type(object)->properties, PROPERTY_TEXTS);
    if (rows)
        property_set(rows, object.data, (Value){.texts = NULL});
    faces_put_one(&control->faces);
}

static void put_list(const Control *control) {
    put_face_without_rows(control);
    open_options(control, "<div class=\"control rows\" role=\"listbox\" tabindex=\"0\"",
                 text_inset(control));
    for (int i = 0; i < option_count(control); i++) {
        g_string_append(control->out, "<div class=\"option\" role=\"option\">");
        put_words(control, option_text(control, i), WEIGHT_NORMAL);
        g_string_append(control->out, "</div>");
    }
    g_string_append(control->out, "</div>");
}

static void put_cells(const Control *control, const char *row, bool is_heading, guint columns) {
    GString *out = control->out;
    const char *tag = is_heading ? "th" : "td";
    g_auto(GStrv) cells = widget_cells(row);
    const guint count = g_strv_length(cells);
    for (guint i = 0; i < columns; i++) {
        g_string_append_printf(out, "<%s>", tag);
        put_words(control, i < count ? cells[i] : "", is_heading ? WEIGHT_BOLD : WEIGHT_NORMAL);
        g_string_append_printf(out, "</%s>", tag);
    }
    g_string_append(out, "</tr>");
}

static void put_table(const Control *control) {
    put_face_without_rows(control);
    open_options(control, "<div class=\"control rows\" role=\"group\" tabindex=\"0\"",
                 text_inset(control));
    g_string_append(control->out, "<table role=\"grid\">");
    g_auto(GStrv) heading = widget_cells(option_count(control) ? option_text(control, 0) : "");
    for (int i = 0; i < option_count(control); i++) {
        g_string_append(control->out, "<tr class=\"option\">");
        put_cells(control, option_text(control, i), i == 0, g_strv_length(heading));
    }
    g_string_append(control->out, "</table></div>");
}

/* Each `name` is a key in controls.js. */
static const struct {
    const char *name;
    void (*put)(const Control *control);
    bool input_shows_text; /* so its faces have none at all */
} roles[] = {
    [ROLE_BUTTON] = {"button", put_button, false},
    [ROLE_TEXT_BOX] = {"textBox", put_text_box, true},
    [ROLE_CHECK_BOX] = {"checkBox", put_check_box, false},
    [ROLE_SWITCH] = {"checkBox", put_check_box, false},
    [ROLE_SELECT] = {"select", put_select, true},
    [ROLE_SLIDER] = {"slider", put_slider, false},
    [ROLE_PROGRESS] = {"progress", put_progress, false},
    [ROLE_RADIO_GROUP] = {"choices", put_radio_group, true},
    [ROLE_TABS] = {"choices", put_tabs, true},
    [ROLE_LIST] = {"choices", put_list, true},
    [ROLE_TABLE] = {"choices", put_table, true},
};

const char *html_control_name(DynWidget widget) {
    return roles[widget_role(widget)].name;
}

/* A label that is partly covered or cut short is left to the faces, which show each glyph in its
 * place. They are then of the widget as it is, since a shorter label would lie elsewhere. */
static void share_out_label(Control *control, const Plan *plan, size_t index) {
    const char *whole = layout_of(plan, index, scene_object(plan->scene, index)).text;
    control->faces.label = whole;
    if (strcmp(whole, control->label.text) == 0 || plan_has_live_label(plan, index))
        return;
    control->faces.label = "";
    control->spoken = control->label.text;
    control->label.text = "";
}

/* A name is apt to tell what a covered text says, so one with any goes by its type. */
char *spoken_name(const Markup *markup, size_t index, const char *hint) {
    const Plan *plan = markup->plan;
    const size_t instance = root_around(plan->scene, index),
                 master =
                     instance == SCENE_NONE ? SCENE_NONE : instance_master(plan->scene, instance);
    const bool is_secretive = has_covered_text(plan, index);
    g_autofree char *words =
        hint ? reach_caption(markup->reach, index) : reach_words_on(markup->reach, index);
    g_autofree char *filled = json_put_template(NULL, NULL, plan, index, hint ? hint : "");
    const char *const names[] = {
        words, filled, is_secretive ? "" : scene_node(plan->scene, index)->name,
        is_secretive || master == SCENE_NONE ? "" : scene_node(plan->scene, master)->name};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (*names[i])
            return g_strdup(names[i]);
    return g_strdup(object_type(scene_object(plan->scene, index))->title);
}

void html_widget(const Markup *markup, size_t index) {
    const Plan *plan = markup->plan;
    const Node *node = scene_node(plan->scene, index);
    const DynDraw whole = scene_object(plan->scene, index);
    BoxDraw seen = object_as_seen(plan, index);
    const DynWidget widget = widget_of(seen.ref);
    const WidgetRole role = widget_role(widget);
    const DrawContext context = scene_context(plan->scene, index);
    BoxDraw copy = object_clone(roles[role].input_shows_text ? seen.ref : whole);
    if (!roles[role].input_shows_text && widget_value(widget).kind != SCALAR_NONE)
        widget_set_value(widget_of(copy.ref), widget_value(widget));
    Control control = {
        .out = markup->out,
        .theme = plan_theme_at(plan, index),
        .widget = widget,
        .has_steps = node->on_click,
        .context = context,
        .label = label_layout(widget_as_label(widget), &context),
        .markup = markup,
        .index = index,
        .faces = {markup, index, widget_of(copy.ref), context, NULL},
    };
    control.name = spoken_name(markup, index,
                               role == ROLE_BUTTON         ? NULL
                               : control.label.placeholder ? control.label.placeholder
                                                           : "");
    if (!roles[role].input_shows_text)
        share_out_label(&control, plan, index);
    const bool has_face_for_each_option = role == ROLE_RADIO_GROUP || role == ROLE_TABS;
    const bool is_too_long = has_face_for_each_option && option_count(&control) > OPTION_FACE_LIMIT;
    roles[is_too_long ? ROLE_LIST : role].put(&control);
    g_free(control.name);
    box_drop(&copy.any);
    box_drop(&seen.any);
}
