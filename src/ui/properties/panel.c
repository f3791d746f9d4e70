/* The selection's properties, or the style of what the tool adds. The rows come from the property
 * tables, so a new type has a panel without a line being written here. */
#include "editor/edits/reshape.h"
#include "editor/images/markup.h"
#include "editor/selection.h"
#include "ui/kit/beside.h"

#include "ui/kit/controls.h"
#include "ui/kit/focus.h"
#include "ui/kit/panel.h"
#include "ui/properties/binding_rows.h"
#include "ui/properties/color_controls.h"
#include "ui/properties/dock.h"
#include "ui/properties/image_controls.h"
#include "ui/properties/layout_controls.h"
#include "ui/properties/rows.h"

enum {
    WIDTH = PROPERTIES_WIDTH,
    INSET = 12,
    NAME_WIDTH = 78,
    GAP = 4,
    STEP_GAP = 8,
    ADDER_WIDTH = 92,
    CHANGE_WIDTH = 76,
    FOLD_WIDTH = 26,
    HEADING = 34,
    FOOT = 8,
    WHEEL_ROWS = 2,
    LOOKAHEAD_ROWS = 2 /* kept in view around the focus, since some rows have no control */
};

typedef struct {
    Summary summary;
    ControlState controls;
    StepEditor steps;
    bool reveals_step, reveals_focus, is_tabbed;
    size_t focused_row;     /* SCENE_NONE if the focus is elsewhere */
    uint32_t name_requests; /* the editor's, as last seen */
    Scroller scroller;
    bool is_folded[SECTION_COUNT];
    Dock dock;
    Rect box; /* nowhere while it is not shown */
} PropertyPanel;

/* Steps are set apart from each other. */
static double space_above(const Row *row) {
    return row->kind == ROW_STEP && row->part == PART_ACTION ? (row->step > 0 ? STEP_GAP : GAP) : 0;
}

static double row_height(const Row *row) {
    return row->kind == ROW_HEADING    ? HEADING
           : row->kind == ROW_PROPERTY ? control_height(row->finding) + GAP
                                       : space_above(row) + CONTROL_HEIGHT + GAP;
}

static char *title_of(const PropertyPanel *panel, Section section) {
    const Summary *summary = &panel->summary;
    const Steps *steps = panel->steps.steps;
    if (section == SECTION_STEPS)
        return g_strdup(
            steps_run_on(steps, ON_CHANGE) || steps_run_on(steps, ON_ENTER) ? "Steps" : "On click");
    if (section == SECTION_FORMULAS)
        return g_strdup("Formulas");
    if (section == SECTION_LAYOUT)
        return g_strdup("Layout");
    if (section == SECTION_COLORS)
        return g_strdup("Colours in this selection");
    if (section == SECTION_TEXT)
        return g_strdup("Typography");
    if (section == SECTION_STYLE)
        return summary->count > 0 ? g_strdup("Style")
                                  : g_strdup_printf("%s style", summary->tool_title);
    return summary->count == 1 ? g_strdup(summary->type->title)
                               : g_strdup_printf("%zu objects", summary->count);
}

static void heading_row(PropertyPanel *panel, Ui *ui, Section section, Rect row) {
    const Id key = ui_key("property-section-%d", section);
    if (row.y > panel->box.y)
        ui_rule(ui, ui_part(key, "rule"), (Point){panel->box.x, row.y + 2}, panel->box.w);
    Rect box = {row.x, row.y + 7, row.w, HEADING - 10};
    if (row.y == panel->box.y) {
        box.w -= FOLD_WIDTH;
        dock_fold_button(&panel->dock, ui, (Rect){box.x + box.w + GAP, box.y, FOLD_WIDTH, box.h});
    }
    g_autoptr(GPtrArray) formulas = formulas_of(
        ui->editor->scene, section == SECTION_FORMULAS ? selection_only(ui->editor) : SCENE_NONE);
    const bool can_fold = section == SECTION_STEPS
                              ? panel->steps.steps != NULL
                              : section != SECTION_FORMULAS || formulas->len > 0;
    if (can_fold && ui_button(ui, key, rect_inset(box, -4, 0), (ButtonLook){0}))
        panel->is_folded[section] = !panel->is_folded[section];
    g_autofree char *title = title_of(panel, section);
    const DynPainter painter = ui_art_begin(ui);
    paint_line(painter, title, UI_TITLE, (Rect){box.x, box.y, box.w - 20, box.h}, ui->theme->text);
    if (can_fold)
        paint_icon(painter, panel->is_folded[section] ? ICON_FOLDED : ICON_UNFOLDED,
                   (Point){box.x + box.w - 8, rect_center(box).y}, ui->theme->muted);
    ui_art_end(ui, ui_part(key, "title"), box);
    const Rect adder = {box.x + box.w - ADDER_WIDTH - (can_fold ? 22 : 0), box.y, ADDER_WIDTH,
                        box.h};
    if (section == SECTION_STEPS)
        step_adder_build(&panel->steps, ui, adder);
    if (section == SECTION_FORMULAS)
        binding_adder(ui, (Rect){adder.x + ADDER_WIDTH / 2.0, adder.y, ADDER_WIDTH / 2.0, adder.h});
    if (section == SECTION_OBJECT && can_reshape(ui->editor))
        ui_command(
            ui, ui_key("property-shape"),
            (Rect){adder.x + adder.w - CHANGE_WIDTH, box.y, CHANGE_WIDTH, box.h},
            command_named("change-shape"),
            (ButtonLook){.label = "Change…", .variant = "secondary", .tooltip = "Change shape"});
}

/* Places the caption of a row for one property, or two, and returns the room for its control. */
static Rect pair_row(Ui *ui, const char *name, const char *other, const char *caption, Rect row) {
    const bool is_overridden =
        override_button(ui, name, other,
                        (Rect){row.x - INSET + 2, row.y, NAME_WIDTH + INSET - GAP, CONTROL_HEIGHT});
    ui_caption(ui, ui_key("property-%s/name", name),
               (Rect){row.x, row.y, NAME_WIDTH - 2, CONTROL_HEIGHT}, caption, UI_TEXT,
               is_overridden ? ui->theme->accent_text : ui->theme->muted);
    return (Rect){row.x + NAME_WIDTH, row.y, row.w - NAME_WIDTH, row.h - GAP};
}

static Rect name_row(Ui *ui, const char *name, const char *caption, Rect row) {
    return pair_row(ui, name, NULL, caption, row);
}

/* A row for a property of the node and the next, which is the same for the other axis. */
static Rect axes_row(Ui *ui, int across, const char *caption, Rect row) {
    return pair_row(ui, node_properties[across].name, node_properties[across + 1].name, caption,
                    row);
}

static void box_field(const Summary *summary, Ui *ui, const Property *property, Rect box) {
    Node changed = {.box = rect_moved(summary->box, point_scale(summary->origin, -1))};
    const double typed = number_field(ui, ui_key("property-%s", property->name), box,
                                      property_get(property, &changed).number, (NumberWords){0});
    if (isnan(typed))
        return;
    property_set(property, &changed, (Value){.number = typed});
    edit_box(ui->editor, summary->box, rect_moved(changed.box, summary->origin));
}

static void flag_control(PropertyPanel *panel, Ui *ui, const Finding *finding, Rect box) {
    enum { MARK = 10 };
    override_button(ui, finding->property->name, NULL, (Rect){box.x - MARK, box.y, MARK, box.h});
    property_control(ui, &panel->controls, finding, box);
}

static void elbow_row(PropertyPanel *panel, Ui *ui, const Finding *avoids, Rect box) {
    enum { RESET_WIDTH = 58 };
    const Command *reset = command_named("reset-route");
    property_control(ui, &panel->controls, avoids,
                     (Rect){box.x, box.y, box.w - RESET_WIDTH - GAP, CONTROL_HEIGHT});
    ui_command(ui, ui_key("property-%s", reset->name),
               (Rect){box.x + box.w - RESET_WIDTH, box.y, RESET_WIDTH, CONTROL_HEIGHT}, reset,
               (ButtonLook){"Reset", "secondary", .tooltip = reset->title});
}

static void build_row(PropertyPanel *panel, Ui *ui, const Row *row, Rect box) {
    if (row->kind == ROW_HEADING) {
        heading_row(panel, ui, row->section, box);
    } else if (row->kind == ROW_STEP) {
        step_row_build(&panel->steps, ui, row->step, row->part,
                       (Rect){box.x, box.y + space_above(row), box.w, CONTROL_HEIGHT});
    } else if (row->kind == ROW_STANDARD_SIZES) {
        sizes_control(ui, panel->summary.box, (Rect){box.x, box.y, box.w, CONTROL_HEIGHT});
    } else if (row->kind == ROW_SIZING) {
        sizing_control(ui, &panel->summary, axes_row(ui, NODE_SIZE_X, "Sizing", box));
    } else if (row->kind == ROW_PINS) {
        pins_control(ui, &panel->summary, axes_row(ui, NODE_PIN_X, "Keep to", box));
    } else if (row->kind == ROW_MASTER) {
        master_control(ui, name_row(ui, "master", "Component", box));
    } else if (row->kind == ROW_INSTANCE) {
        instance_buttons(ui, (Rect){box.x, box.y, box.w, CONTROL_HEIGHT});
    } else if (row->kind == ROW_BOUND || row->kind == ROW_FORMULA) {
        binding_row(ui, row->step, row->kind == ROW_FORMULA,
                    (Rect){box.x, box.y, box.w, CONTROL_HEIGHT});
    } else if (row->kind == ROW_COLORS) {
        color_row(ui, &panel->controls.picker, &panel->summary, row->step,
                  (Rect){box.x, box.y, box.w, CONTROL_HEIGHT});
    } else if (row->kind == ROW_CROP) {
        crop_controls(ui, name_row(ui, "crop", "Crop", box));
    } else if (row->kind == ROW_KEEP_CROPPED) {
        keep_cropped_control(ui, (Rect){box.x, box.y, box.w, CONTROL_HEIGHT});
    } else if (row->kind == ROW_REDACTIONS) {
        redaction_controls(ui, name_row(ui, "redactions", "Redactions", box));
    } else if (row->kind == ROW_ELBOW) {
        elbow_row(panel, ui, row->finding, box);
    } else if (row->kind == ROW_FLAGS) {
        box.h -= GAP;
        flag_control(panel, ui, row->finding, half_of(box, false));
        if (row->second)
            flag_control(panel, ui, row->second, half_of(box, true));
    } else if (row->kind == ROW_PROPERTY) {
        g_autofree char *caption = property_title(row->finding->property);
        property_control(ui, &panel->controls, row->finding,
                         name_row(ui, row->finding->property->name, caption, box));
    } else {
        const int across = row->kind == ROW_SIZE ? NODE_W : NODE_X;
        const Rect room = axes_row(ui, across, row->kind == ROW_SIZE ? "Size" : "Position", box);
        box_field(&panel->summary, ui, &node_properties[across], half_of(room, false));
        box_field(&panel->summary, ui, &node_properties[across + 1], half_of(room, true));
    }
}

/* Scrolls as little as it takes to show the rows from `first` to `last`. */
static void reveal_rows(PropertyPanel *panel, const GArray *rows, size_t first, size_t last,
                        double room) {
    size_t top = last + 1;
    for (double height = FOOT; top > 0; top--) {
        height += row_height(ROW_AT(rows, top - 1));
        if (height > room)
            break;
    }
    panel->scroller.first = MAX(MIN(panel->scroller.first, (double)first), (double)top);
}

/* All of the step that was last worked on. */
static void reveal_step(PropertyPanel *panel, const GArray *rows, double room) {
    size_t first = SCENE_NONE, last = 0;
    for (guint i = 0; i < rows->len; i++)
        if (ROW_AT(rows, i)->kind == ROW_STEP && ROW_AT(rows, i)->step == panel->steps.current) {
            first = MIN(first, i);
            last = i;
        }
    if (first != SCENE_NONE)
        reveal_rows(panel, rows, first, last, room);
}

/* It scrolls by whole rows, so that no control is ever cut. */
static void build_rows(PropertyPanel *panel, Ui *ui, const GArray *rows) {
    const double top = BELOW_BARS,
                 room = ui->window.h - 2 * top - FOOT; /* clear of the hint line */
    double height = 0;
    size_t last_page = 0;
    for (guint i = rows->len; i-- > 0;) {
        height += row_height(ROW_AT(rows, i));
        last_page += height + FOOT <= room;
    }
    const Interaction *controls = host_interaction(ui->host);
    const bool is_in_use = ui->is_acting || host_has_pointer(ui->host) || controls->hovered ||
                           controls->focused || panel->controls.picker.property;
    panel->box = dock_place(&panel->dock, ui, (Size){WIDTH, MIN(height, room) + FOOT}, is_in_use);
    if (rect_is_nowhere(panel->box)) {
        dock_tab(&panel->dock, ui);
        return;
    }
    ui_panel(ui, ui_key("property-panel"), panel->box);
    if (panel->reveals_step)
        reveal_step(panel, rows, room);
    const size_t focused = panel->focused_row;
    if (panel->reveals_focus && focused < rows->len)
        reveal_rows(panel, rows, focused - MIN(focused, LOOKAHEAD_ROWS),
                    MIN(focused + LOOKAHEAD_ROWS, rows->len - 1), room);
    if (panel->is_tabbed && focused == SCENE_NONE) /* so that Tab comes in at the first row */
        panel->scroller.first = 0;
    panel->reveals_focus = panel->is_tabbed = false;
    panel->focused_row = SCENE_NONE;
    const size_t first =
        scroller_fit(&panel->scroller, height <= room ? rows->len : last_page, rows->len);
    Rect box = {panel->box.x + INSET, top + (first > 0 ? FOOT : 0), WIDTH - 2 * INSET, 0};
    for (size_t i = first; i < rows->len; i++, box.y += box.h) {
        box.h = row_height(ROW_AT(rows, i));
        if (box.y + box.h > top + room)
            break;
        const guint stops_before = ui->stops->len;
        build_row(panel, ui, ROW_AT(rows, i), box);
        if (focus_is_among(ui, stops_before))
            panel->focused_row = i;
    }
    ui_scroll_bar(ui, ui_key("property-scroll"),
                  (Rect){panel->box.x + WIDTH - 10, top + FOOT, 9, panel->box.h - 2 * FOOT},
                  &panel->scroller);
}

static void apply_pick(PropertyPanel *panel, Editor *editor, Pick pick) {
    ColorPicker *picker = &panel->controls.picker;
    if (pick.kind == PICK_DRAGGED) {
        value_drag_move(&panel->controls.drag, picker->property,
                        (Value){.color = pick.swatch.color});
    } else if (pick.kind != PICK_NONE) {
        edit_color(editor, picker->property, pick.swatch);
    }
    if (pick.kind == PICK_CHOSEN)
        color_picker_remember(picker, pick.swatch.color);
}

static void build_picker(PropertyPanel *panel, Ui *ui) {
    ColorPicker *picker = &panel->controls.picker;
    if (!picker->property || rect_is_nowhere(panel->box)) {
        color_picker_close(picker);
        return;
    }
    const Finding *finding = picker->property == &selection_colors && panel->summary.colors
                                 ? &(Finding){.property = &selection_colors}
                                 : summary_find(&panel->summary, picker->property->name);
    if (!finding || finding->property != picker->property ||
        (picker->is_closing && !ui->is_acting)) {
        color_picker_close(picker);
        return;
    }
    const Finding shown = finding_as_shown(&panel->controls, finding);
    apply_pick(panel, ui->editor,
               color_picker_build(picker, ui,
                                  dock_beside(&panel->dock, panel->box, COLOR_PICKER_WIDTH),
                                  (Swatch){shown.color_name, shown.value.color}, shown.is_mixed));
}

static void settle_drag(PropertyPanel *panel, Ui *ui) {
    ValueDrag *drag = &panel->controls.drag;
    const bool is_held = host_has_pointer(ui->host);
    if (!is_held && drag->phase == DRAG_LIVE && drag->property->kind == PROPERTY_COLOR)
        color_picker_remember(&panel->controls.picker, drag->value.color);
    value_drag_settle(drag, ui->editor, is_held);
}

static void focus_name_if_asked(PropertyPanel *panel, Ui *ui) {
    if (panel->name_requests == ui->editor->interface.name_requests)
        return;
    panel->name_requests = ui->editor->interface.name_requests;
    panel->is_folded[SECTION_OBJECT] = false;
    panel->dock.is_asked_for = true;
    panel->scroller.first = 0;
    ui->focus_wanted = ui_key("property-name");
}

static void property_panel_build(void *self, Ui *ui) {
    PropertyPanel *panel = self;
    panel->box = RECT_NOWHERE;
    /* It would cover the right edge of an image that is being cropped. */
    const bool is_shown =
        !ui->editor->play &&
        (!ui->editor->inspector.is_open || overlay_inspects_controls(ui->editor)) &&
        !editor_is_cropping(ui->editor);
    panel->reveals_step = step_editor_follow(&panel->steps, ui->editor,
                                             is_shown ? selection_only(ui->editor) : SCENE_NONE);
    if (panel->reveals_step)
        panel->is_folded[SECTION_STEPS] = false;
    dock_follow(&panel->dock, ui->editor);
    if (is_shown) {
        focus_name_if_asked(panel, ui);
        summary_update(&panel->summary, ui->editor);
        g_autoptr(GArray) rows =
            property_rows(&panel->summary, &panel->steps, panel->is_folded, ui->editor);
        if (rows->len > 0)
            build_rows(panel, ui, rows);
    }
    build_picker(panel, ui);
    const double beside = dock_beside(&panel->dock, panel->box, OBJECT_PICKER_WIDTH);
    step_picker_build(&panel->steps, ui, beside);
    leader_picker_build(&panel->controls.leader, ui, beside);
    settle_drag(panel, ui);
}

/* A field takes effect before it can scroll out of view. */
static void leave_field(PropertyPanel *panel, Ui *ui) {
    const Id edited = host_interaction(ui->host)->edited;
    if (!g_str_has_prefix(symbol_text(edited), "property-"))
        return;
    host_focus(ui->host, 0);
    ui_begin(ui, &(HostReport){.left = edited});
    property_panel_build(panel, ui);
    ui_end(ui);
}

static bool property_panel_handle(void *self, Ui *ui, const InputEvent *event) {
    PropertyPanel *panel = self;
    if (input_is_key(event, KEY_ESCAPE) && value_drag_cancel(&panel->controls.drag, ui->editor))
        return true;
    if (step_editor_handle(&panel->steps, ui, event) ||
        leader_control_handle(&panel->controls.leader, ui, event))
        return true;
    panel->is_tabbed =
        input_is_key(event, KEY_TAB) && !g_str_has_prefix(symbol_text(ui_focused(ui)), "pick");
    panel->reveals_focus = input_is_key(event, KEY_TAB) || is_arrow_key(event);
    Pick pick = {0};
    if (color_picker_handle(&panel->controls.picker, ui, event, &pick)) {
        apply_pick(panel, ui->editor, pick);
        return true;
    }
    if (!ui_is_wheel_over(ui, event, panel->box))
        return false;
    leave_field(panel, ui);
    scroller_move(&panel->scroller, event->wheel.y * WHEEL_ROWS);
    return true;
}

static void property_panel_paint_over(const void *self, const Ui *ui, DynPainter painter) {
    const PropertyPanel *panel = self;
    color_picker_paint_over(&panel->controls.picker, ui, painter);
    object_picker_paint_over(&panel->steps.picker, ui, painter);
    object_picker_paint_over(&panel->controls.leader.picker, ui, painter);
}

static void property_panel_drop(void *self) {
    PropertyPanel *panel = self;
    summary_finish(&panel->summary);
    step_editor_finish(&panel->steps);
    object_picker_close(&panel->controls.leader.picker);
}

static const PanelVTable property_panel_vtable = {
    .any = VTABLE_HEAD_OF(PropertyPanel, property_panel_drop),
    .build = property_panel_build,
    .handle = property_panel_handle,
    .paint_over = property_panel_paint_over,
};

BoxPanel property_panel_new(void) {
    return (BoxPanel){
        .any = box_from(&property_panel_vtable.any, &(PropertyPanel){.box = RECT_NOWHERE})};
}
