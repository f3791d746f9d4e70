/* A table: a heading, and rows of cells that scroll under it. Its columns are equally wide. */
#include "trait/shared.h"
#include "widgets/rows.h"

#include <string.h>

typedef Rows Table;

enum { HEADING_ROWS = 1 };
static const double CELL_GAP = 8;

static const Property properties[] = {
    {OPTIONS_NAMED("rows")},   {SELECTED(-1)},
    {RADIUS(Table, 8)},        {FONT_SIZE(Choices, 14)},
    {FLAG(Choices, disabled)}, {0},
};

static void table_paint_row(const Table *table, const DrawContext *context, int row,
                            LabelLayout line, DynPainter painter) {
    g_auto(GStrv) heading = widget_cells(choices_text(&table->choices, 0));
    g_auto(GStrv) cells = widget_cells(line.text);
    const guint columns = g_strv_length(heading);
    const double width = (line.box.w + CELL_GAP) / columns;
    const Rect rule = {0, line.box.y + line.box.h - 1, context->size.w, 1};
    paint_fill(painter, path_crisp_box(rule, 0),
               row < HEADING_ROWS ? context->theme->field_line : context->theme->track);
    line.box.w = width - CELL_GAP;
    for (guint i = 0; i < columns && cells[i]; i++, line.box.x += width) {
        line.text = cells[i];
        choices_paint_line(line, context, painter);
    }
}

static void table_draw(const void *self, const DrawContext *context, DynPainter painter) {
    rows_draw(self, context, HEADING_ROWS, table_paint_row, painter);
}

static WidgetRole table_role(const void *self) {
    (void)self;
    return ROLE_TABLE;
}

static Reaction table_event(const void *self, const DrawContext *context, const InputEvent *event) {
    return rows_event(self, context, event, HEADING_ROWS);
}

static int table_selected(const void *self) {
    return choices_selected(self) >= HEADING_ROWS ? choices_selected(self) : -1;
}

/* The table holds whole rows, so the first cell is a copy, which the next call frees. */
static Scalar table_value(const void *self) {
    static const char *first_cell;
    g_auto(GStrv) cells = widget_cells(choices_text(self, table_selected(self)));
    shared_set_text(&first_cell, cells[0]);
    return (Scalar){SCALAR_TEXT, .text = first_cell};
}

static void table_set_value(void *self, Scalar value) {
    for (int row = HEADING_ROWS; value.kind == SCALAR_TEXT && row < choices_count(self); row++) {
        g_auto(GStrv) cells = widget_cells(choices_text(self, row));
        if (strcmp(cells[0], value.text) == 0)
            value = (Scalar){SCALAR_NUMBER, .number = row};
    }
    if (value.kind != SCALAR_TEXT)
        choices_set_value(self, value);
}

static void table_furnish(void *self) {
    choices_set_text(self, "Name | Role\nAda | Admin\nGrace | Editor\nLinus | Viewer");
}

extern const ObjectType table_type;

static const LabelVTable table_label = {
    .any = VTABLE_HEAD(Table, choices_drop, &table_type.type),
    .layout = choices_layout,
    .set_text = choices_set_text,
};

static const WidgetVTable table_widget = {
    .draw.any = VTABLE_HEAD(Table, choices_drop, &table_type.type),
    .draw.draw = table_draw,
    .label = &table_label,
    .role = table_role,
    .draw.hit = widget_hit_box,
    .event = table_event,
    .value = table_value,
    .set_value = table_set_value,
    .options = choices_options,
    .selected = table_selected,
    .option_box = rows_option_box,
    .is_disabled = choices_is_disabled,
};

const ObjectType table_type = {
    .type = WIDGET_TYPE("table", Table, table_widget, table_label),
    .title = "Table",
    .icon = "B2 4 16 12 2 M2 8 H18 M2 12 H18 M8 4 V16",
    .properties = properties,
    .size = {280, 128},
    .furnish = table_furnish,
};
