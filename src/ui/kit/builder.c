#include "ui/kit/builder.h"

#include "catalog/builtins.h"
#include "editor/commands/keymap.h"
#include "scene/query.h"
#include "trait/shared.h"
#include "trait/trace.h"
#include "ui/kit/art.h"
#include "ui/kit/pad.h"

#include <string.h>

static const double FONT_SIZE = 13;

void ui_begin(Ui *ui, const HostReport *report) {
    ui->is_acting = report != NULL;
    ui->report = report ? *report : (HostReport){0};
    ui->placed = 0;
    if (!ui->is_acting) {
        g_array_set_size(ui->stops, 0);
        ui->formula.key = 0;
    }
    ui->command = (Command){0};
    g_clear_pointer(&ui->tooltip, g_free);
}

static void remove_until(Ui *ui, size_t end) {
    g_autoptr(Indexes) gone = indexes_new();
    indexes_add_range(gone, ui->placed, end);
    scene_remove(ui->scene, gone);
}

void ui_end(Ui *ui) {
    if (ui->is_acting)
        return;
    remove_until(ui, scene_count(ui->scene));
    host_sync(ui->host);
    if (ui->focus_wanted)
        host_focus(ui->host, ui->focus_wanted);
    ui->focus_wanted = 0;
}

Id ui_key(const char *format, ...) {
    char key[96];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(key, sizeof key, format, arguments);
    va_end(arguments);
    return symbol_intern(key);
}

Id ui_part(Id key, const char *part) {
    return ui_key("%s/%s", symbol_text(key), part);
}

void ui_focus_once(Ui *ui, Id key, bool *is_done) {
    if (!*is_done)
        ui->focus_wanted = key;
    *is_done = true;
}

void ui_return_focus(Ui *ui, Id key) {
    if (ui->is_entered_by_keys)
        ui->focus_wanted = key;
}

Color ui_error_color(const Ui *ui) {
    return ui->editor->settings.dark ? 0xff8787ff : 0xc92a2aff;
}

void ui_add_stop(Ui *ui, Id key) {
    if (!ui->is_acting)
        g_array_append_vals(ui->stops, &(Stop){key, ui->panel}, 1);
}

/* Takes the object. */
static void place(Ui *ui, Id key, Rect box, BoxDraw object) {
    TRACE_TO(NULL); /* every pass drops most of the controls that it makes */
    const size_t found = scene_find(ui->scene, key);
    const bool is_unchanged = found != SCENE_NONE &&
                              rect_equal(scene_node(ui->scene, found)->box, box) &&
                              interface_objects_equal(scene_object(ui->scene, found), object.ref);
    if (ui->is_acting) {
        box_drop(&object.any);
        return;
    }
    /* Controls that were passed over are gone, or will be named again later. */
    if (found != SCENE_NONE && (found > ui->placed || !is_unchanged))
        remove_until(ui, is_unchanged ? found : found + 1);
    if (is_unchanged)
        box_drop(&object.any);
    else
        scene_insert_one(ui->scene, ui->placed, (Entry){node_new(key, box), object});
    ui->placed++;
}

static void place_control(Ui *ui, Id key, Rect box, BoxDraw control) {
    place(ui, key, box, control);
    ui_add_stop(ui, key);
}

DynPainter ui_art_begin(Ui *ui) {
    ui->recorder = recorder_new();
    return ui->recorder.ref;
}

void ui_art_end(Ui *ui, Id key, Rect box) {
    place(ui, key, box, art_new(recorder_finish(&ui->recorder), rect_origin(box)));
}

void ui_panel(Ui *ui, Id key, Rect box) {
    const DynPainter painter = ui_art_begin(ui);
    paint_shadow(painter, box, UI_PANEL_RADIUS, 8);
    paint_plate(painter, box, UI_PANEL_RADIUS, ui->theme->surface, ui->theme->line);
    ui_art_end(ui, key, box);
    ui->panel = key;
}

void ui_scrim(Ui *ui, Color tint) {
    const Rect all = rect_of_size(ui->window);
    paint_fill(ui_art_begin(ui), path_box(rect_grown(all, 1), 0), tint);
    ui_art_end(ui, ui_key("scrim"), all);
}

bool ui_is_scrim_at(Ui *ui, Point point) {
    const size_t index = scene_pick(ui->scene, point, 0);
    return index != SCENE_NONE && scene_node(ui->scene, index)->id == ui_key("scrim");
}

void paint_line(DynPainter painter, const char *text, TextStyle style, Rect box, Color color) {
    style.fit = TEXT_ELLIPSIS;
    style.width = box.w;
    if (style.align == ALIGN_START)
        style.align = ALIGN_LEFT;
    if (box.w > style.size)
        paint_text(painter, text, style, rect_center(box), (Point){0.5, 0.5}, color);
}

void ui_caption(Ui *ui, Id key, Rect box, const char *text, TextStyle style, Color color) {
    paint_line(ui_art_begin(ui), text, style, box, color);
    ui_art_end(ui, key, box);
}

static BoxDraw control_new(const ObjectType *type) {
    const BoxDraw control = object_new(type);
    object_set(control.ref, "font_size", (Value){.number = FONT_SIZE});
    return control;
}

static void set_choice(DynDraw object, const char *name, const char *choice) {
    const char *const *choices = object_property(object, name)->choices;
    int index = 0;
    while (strcmp(choices[index], choice) != 0)
        index++;
    object_set(object, name, (Value){.index = index});
}

bool ui_button(Ui *ui, Id key, Rect box, ButtonLook look) {
    const Theme *theme = ui->theme;
    const BoxDraw button = control_new(&button_type);
    if (look.label)
        object_set(button.ref, "label", (Value){.text = look.label});
    set_choice(button.ref, "variant", look.variant ? look.variant : "quiet");
    object_set(button.ref, "fill",
               (Value){.color = look.is_chosen ? theme->accent_soft : look.fill});
    object_set(button.ref, "radius", (Value){.number = box.h < UI_ROW ? 6 : 7});
    object_set(button.ref, "disabled", (Value){.flag = look.disabled});
    place_control(ui, key, box, button);
    if (look.icon) {
        const Color ink = look.is_chosen ? theme->accent_text : theme->text;
        paint_icon(ui_art_begin(ui), look.icon, rect_center(box),
                   color_faded(ink, look.disabled ? 0.3 : 1));
        ui_art_end(ui, ui_part(key, "icon"), rect_grown(box, -2));
    }
    const Interaction *now = host_interaction(ui->host);
    if (look.tooltip && (now->hovered ? now->hovered : now->focused) == key) {
        ui->tooltip = g_strdup(look.tooltip);
        ui->tooltip_anchor = box;
    }
    return ui->report.activated == key;
}

bool ui_checkbox(Ui *ui, Id key, Rect box, const char *label, bool checked) {
    const BoxDraw checkbox = control_new(&checkbox_type);
    object_set(checkbox.ref, "label", (Value){.text = label});
    object_set(checkbox.ref, "checked", (Value){.flag = checked});
    place_control(ui, key, box, checkbox);
    return ui->report.changed == key;
}

static Value held_by(const Ui *ui, Id key, const char *property) {
    return object_get(scene_object(ui->scene, scene_find(ui->scene, key)), property);
}

int ui_select(Ui *ui, Id key, Rect box, const char *const *options, int selected) {
    const BoxDraw select = control_new(&select_type);
    g_autofree char *lines = g_strjoinv("\n", (char **)options);
    const Texts *texts = texts_from_lines(lines);
    object_set(select.ref, "options", (Value){.texts = texts});
    shared_unref(texts);
    object_set(select.ref, "selected", (Value){.index = selected});
    object_set(select.ref, "radius", (Value){.number = 6});
    place_control(ui, key, box, select);
    return ui->report.changed == key ? held_by(ui, key, "selected").index : -1;
}

const char *ui_hinted_field(Ui *ui, Id key, Rect box, const char *text, const char *hint,
                            FieldKind kind) {
    const bool keeps_typing = kind != FIELD_LIVE && host_interaction(ui->host)->edited == key;
    const BoxDraw field = control_new(&textbox_type);
    /* Not from the old control, which has gone if one that came after it now comes first. */
    object_set(field.ref, "text",
               (Value){.text = keeps_typing ? host_edited_text(ui->host) : text});
    object_set(field.ref, "placeholder", (Value){.text = hint});
    object_set(field.ref, "multiline", (Value){.flag = kind == FIELD_LINES});
    object_set(field.ref, "radius", (Value){.number = 6});
    place_control(ui, key, box, field);
    if (kind == FIELD_LINE && ui->report.submitted == key) {
        host_focus(ui->host, 0); /* so that it shows the value as that was taken */
        ui_return_focus(ui, key);
    }
    const bool reports =
        kind == FIELD_LIVE
            ? ui->report.changed == key
            : ui->report.left == key || ui->report.submitted == key || ui->report.drafted == key;
    const char *typed = reports ? held_by(ui, key, "text").text : text;
    return strcmp(typed, text) != 0 ? typed : NULL;
}

double ui_slider(Ui *ui, Id key, Rect box, SliderRange range, double value) {
    const BoxDraw slider = object_new(&slider_type);
    object_set(slider.ref, "min", (Value){.number = range.min});
    object_set(slider.ref, "max", (Value){.number = range.max});
    object_set(slider.ref, "step", (Value){.number = range.step});
    object_set(slider.ref, "value", (Value){.number = value});
    place_control(ui, key, box, slider);
    return ui->report.changed == key ? held_by(ui, key, "value").number : NAN;
}

bool ui_pad(Ui *ui, Id key, Rect box, InputEvent *event) {
    place(ui, key, box, pad_new());
    if (ui->report.activated != key)
        return false;
    *event = ui->report.cause;
    event->at = point_add(event->at, rect_origin(box));
    return true;
}

void ui_command(Ui *ui, Id key, Rect box, const Command *command, ButtonLook look) {
    char tooltip[96];
    if (look.tooltip) {
        const ShortcutName shortcut = command_shortcut(command);
        g_snprintf(tooltip, sizeof tooltip, "%s%s%s", look.tooltip, *shortcut.text ? "  ·  " : "",
                   shortcut.text);
        look.tooltip = tooltip;
    }
    look.disabled = !command_is_enabled(command, ui->editor);
    if (ui_button(ui, key, box, look))
        ui->command = *command;
}
