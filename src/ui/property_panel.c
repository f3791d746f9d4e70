/* The selected object's properties. The rows come from its property table, so a new type has a
 * panel without a line being written here. */
#include "editor/arrange.h"
#include "editor/selection.h"
#include "scene/connectors.h"
#include "scene/query.h"
#include "trait/shared.h"
#include "ui/panels.h"

#include <string.h>

static const double WIDTH = 272, INSET = 12, NAME_WIDTH = 86, GAP = 5, FIELD_HEIGHT = 28,
                    LINES_HEIGHT = 72;
static const double TITLE_HEIGHT = 30, RULE_HEIGHT = 9;

typedef struct {
    Ui *ui;
    size_t index;
    Rect row; /* the next one */
} Sheet;

static bool is_of_node(const Property *property) {
    return property_find(node_properties, property->name) == property;
}

static Value value_of(const Sheet *sheet, const Property *property) {
    const Scene *scene = sheet->ui->editor->scene;
    if (!is_of_node(property))
        return property_get(property, scene_object(scene, sheet->index).data);
    Node shown = *scene_node(scene, sheet->index);
    shown.box = scene_box(scene, sheet->index);
    return property_get(property, &shown);
}

static void apply(const Sheet *sheet, const Property *property, Value value) {
    Editor *editor = sheet->ui->editor;
    Scene *scene = editor->scene;
    const Rect before = scene_footprint(scene, sheet->index);
    const Point origin = rect_origin(scene_node(scene, sheet->index)->box);
    editor_begin(editor);
    property_set(property,
                 is_of_node(property) ? (void *)scene_edit_node(scene, sheet->index)
                                      : scene_edit_object(scene, sheet->index).data,
                 value);
    g_autoptr(Indexes) subtree = selection_subtrees(editor);
    g_autoptr(Indexes) children = g_array_remove_index(g_array_copy(subtree), 0);
    arrange_move(scene, children,
                 point_sub(rect_origin(scene_node(scene, sheet->index)->box), origin));
    if (!rect_equal(before, scene_footprint(scene, sheet->index)) &&
        !object_is_connector(scene_object(scene, sheet->index)))
        connectors_catch_up(scene, subtree);
    editor_commit(editor);
}

static double row_height(const Sheet *sheet, const Property *property) {
    switch (property->kind) {
    case PROPERTY_TEXT:
        if (property_is_secret(property, scene_object(sheet->ui->editor->scene, sheet->index).data))
            return 0;
        return strchr(value_of(sheet, property).text, '\n') ? LINES_HEIGHT : FIELD_HEIGHT;
    case PROPERTY_TEXTS:
        return LINES_HEIGHT;
    case PROPERTY_FLAG:
    case PROPERTY_INDEX:
    case PROPERTY_CHOICE:
    case PROPERTY_NUMBER:
    case PROPERTY_COLOR:
        return FIELD_HEIGHT;
    default: /* it is edited on the canvas */
        return 0;
    }
}

/* Places the row's name, and returns the room for its control. */
static Rect open_row(Sheet *sheet, const char *name, double height) {
    const Rect row = sheet->row;
    g_autofree char *caption = g_strdelimit(g_strdup(name), "_", ' ');
    *caption = g_ascii_toupper(*caption);
    ui_caption(sheet->ui, ui_key("property-%s/name", name),
               (Rect){row.x, row.y, NAME_WIDTH - 2, FIELD_HEIGHT}, caption, UI_TEXT,
               sheet->ui->theme->muted);
    sheet->row.y += height + GAP;
    return (Rect){row.x + NAME_WIDTH, row.y, row.w - NAME_WIDTH, height};
}

static Id key_of(const Property *property) {
    return ui_key("property-%s", property->name);
}

static void number_control(const Sheet *sheet, const Property *property, Rect box) {
    const Value value = value_of(sheet, property);
    const bool is_index = property->kind == PROPERTY_INDEX;
    const char *typed =
        ui_field(sheet->ui, key_of(property), box,
                 number_text(is_index ? value.index : value.number).text, FIELD_LINE);
    if (!typed)
        return;
    g_autofree char *with_point = g_strdelimit(g_strdup(typed), ",", '.');
    const double number = scalar_to_number((Scalar){SCALAR_TEXT, .text = with_point});
    if (isnan(number))
        editor_notify(sheet->ui->editor, "That is not a number, so nothing changed");
    else
        apply(sheet, property,
              is_index ? (Value){.index = (int)clamp(number, property->min, property->max)}
                       : (Value){.number = number});
}

static void text_control(const Sheet *sheet, const Property *property, Rect box) {
    const char *typed = ui_field(sheet->ui, key_of(property), box, value_of(sheet, property).text,
                                 box.h > FIELD_HEIGHT ? FIELD_LINES : FIELD_LINE);
    if (typed)
        apply(sheet, property, (Value){.text = typed});
}

static void lines_control(const Sheet *sheet, const Property *property, Rect box) {
    const Texts *texts = value_of(sheet, property).texts;
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; i < LIST_COUNT(texts); i++)
        g_string_append_printf(lines, "%s%s", i > 0 ? "\n" : "", symbol_text(texts->at[i]));
    g_autofree char *typed =
        g_strdup(ui_field(sheet->ui, key_of(property), box, lines->str, FIELD_LINES));
    if (!typed)
        return;
    texts = texts_from_lines(g_strchomp(typed));
    apply(sheet, property, (Value){.texts = texts});
    shared_unref(texts);
}

static void color_control(const Sheet *sheet, const Property *property, Rect box) {
    enum { SWATCHES = 7 };
    static const Color strong[SWATCHES] = {COLOR_NONE, COLOR_INK,  COLOR_WHITE, 0x4f46e5ff,
                                           0xe03131ff, 0x2f9e44ff, 0xf08c00ff};
    static const Color soft[SWATCHES] = {COLOR_NONE, COLOR_WHITE, 0x4f46e5ff, 0xa5d8ffff,
                                         0xffc9c9ff, 0xb2f2bbff,  0xffec99ff};
    Ui *ui = sheet->ui;
    const Color *colors = strcmp(property->name, "fill") == 0 ? soft : strong;
    const double pitch = floor((box.w + 3) / SWATCHES), side = pitch - 3;
    for (size_t i = 0; i < SWATCHES; i++) {
        const Rect swatch = {box.x + (double)i * pitch + 1, box.y + (box.h - side) / 2, side, side};
        if (ui_button(ui, ui_key("property-%s-%zu", property->name, i), swatch,
                      (ButtonLook){.variant = "secondary",
                                   .fill = colors[i],
                                   .tooltip = color_name(colors[i]).text}))
            apply(sheet, property, (Value){.color = colors[i]});
        const DynPainter painter = ui_art_begin(ui);
        if (colors[i] == COLOR_NONE)
            paint_icon(painter, "M6 14 L14 6", rect_center(swatch), ui->theme->muted);
        if (colors[i] == value_of(sheet, property).color)
            paint_stroke(painter, path_crisp_box(rect_grown(swatch, 1), 7),
                         (Stroke){.color = ui->theme->accent, .width = 2});
        ui_art_end(ui, ui_key("property-%s-%zu/mark", property->name, i), rect_grown(swatch, -2));
    }
}

static void property_row(Sheet *sheet, const Property *property) {
    const double height = row_height(sheet, property);
    if (height == 0)
        return;
    const Rect box = open_row(sheet, property->name, height);
    const Value value = value_of(sheet, property);
    if (property->kind == PROPERTY_FLAG) {
        if (ui_checkbox(sheet->ui, key_of(property), box, "", value.flag))
            apply(sheet, property, (Value){.flag = !value.flag});
    } else if (property->kind == PROPERTY_CHOICE) {
        const int chosen =
            ui_select(sheet->ui, key_of(property), box, property->choices, value.index);
        if (chosen >= 0)
            apply(sheet, property, (Value){.index = chosen});
    } else {
        (property->kind == PROPERTY_TEXT    ? text_control
         : property->kind == PROPERTY_TEXTS ? lines_control
         : property->kind == PROPERTY_COLOR ? color_control
                                            : number_control)(sheet, property, box);
    }
}

static void pair_row(Sheet *sheet, const char *name, const char *first, const char *second) {
    const Rect box = open_row(sheet, name, FIELD_HEIGHT);
    const double half = floor((box.w - GAP) / 2);
    number_control(sheet, property_find(node_properties, first), (Rect){box.x, box.y, half, box.h});
    number_control(sheet, property_find(node_properties, second),
                   (Rect){box.x + box.w - half, box.y, half, box.h});
}

static void property_panel_build(void *self, Ui *ui) {
    (void)self;
    const Editor *editor = ui->editor;
    Sheet sheet = {ui, .index = selection_only(editor)};
    if (sheet.index == SCENE_NONE || editor->play || editor->overlay)
        return;
    const ObjectType *type = object_type(scene_object(editor->scene, sheet.index));
    const bool has_box = type->containment != CONTAINS_MEMBERS,
               turns = type->containment == CONTAINS_NOTHING;
    double own_height = 0;
    for (const Property *property = type->properties; property->name; property++)
        own_height += row_height(&sheet, property) + (row_height(&sheet, property) > 0 ? GAP : 0);
    const double common_height = (2 + 2 * has_box + turns) * (FIELD_HEIGHT + GAP);
    const Rect box = {ui->window.w - UI_MARGIN - WIDTH, UI_MARGIN + UI_BAR + 8, WIDTH,
                      TITLE_HEIGHT + common_height +
                          (own_height > 0 ? RULE_HEIGHT + own_height : 0) + INSET};
    ui_panel(ui, ui_key("property-panel"), box);
    sheet.row = (Rect){box.x + INSET, box.y + GAP, WIDTH - 2 * INSET, TITLE_HEIGHT};
    ui_caption(ui, ui_key("property-title"), sheet.row, type->title, UI_TITLE, ui->theme->text);
    sheet.row.y += TITLE_HEIGHT;

    property_row(&sheet, property_find(node_properties, "name"));
    if (has_box) {
        pair_row(&sheet, "position", "x", "y");
        pair_row(&sheet, "size", "w", "h");
    }
    if (turns)
        property_row(&sheet, property_find(node_properties, "angle"));
    property_row(&sheet, property_find(node_properties, "opacity"));
    if (own_height == 0)
        return;
    const Rect rule = {box.x, sheet.row.y + 1, box.w, 1};
    paint_fill(ui_art_begin(ui), path_crisp_box(rule, 0), ui->theme->line);
    ui_art_end(ui, ui_key("property-rule"), rule);
    sheet.row.y += RULE_HEIGHT;
    for (const Property *property = type->properties; property->name; property++)
        property_row(&sheet, property);
}

static const PanelVTable property_panel_vtable = {.any = VTABLE_HEAD_OF(Unit, NULL),
                                                  .build = property_panel_build};

BoxPanel property_panel_new(void) {
    return (BoxPanel){.any = box_new(&property_panel_vtable.any)};
}
