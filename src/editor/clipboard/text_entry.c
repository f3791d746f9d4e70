#include "editor/clipboard/text_entry.h"

#include "catalog/builtins.h"
#include "interact/text_editor.h"
#include "object/widget.h"

enum { LONGEST_LINE = 100, MOST_ROWS_SHOWN = 50 };
static const double PARAGRAPH_WIDTH = 560;
static const double NARROWEST_COLUMN = 80, WIDEST_COLUMN = 320, CELL_PADDING = 28;

static bool has_long_line(const char *text) {
    size_t length = 0;
    for (const char *c = text; *c && length <= LONGEST_LINE; c = g_utf8_next_char(c))
        length = *c == '\n' ? 0 : length + 1 + g_unichar_iswide(g_utf8_get_char(c));
    return length > LONGEST_LINE;
}

Entry text_entry_new(const char *text) {
    const Entry entry = {node_new(id_new(), (Rect){.w = has_long_line(text) ? PARAGRAPH_WIDTH : 0}),
                         object_new(&text_type)};
    label_set_text(label_of(entry.object.ref), text);
    return entry;
}

/* A table's cell is one line, and a bar would end it. */
static GString *as_table_cell(const char *text) {
    g_autofree char *line = g_strdelimit(g_strdup(text), "\t\r\n", ' ');
    GString *cell = text_without_controls(line, false);
    g_string_replace(cell, "|", "¦", 0);
    return cell;
}

Entry table_entry_new(const GPtrArray *rows) {
    Entry entry = {node_new(id_new(), (Rect){0}), object_new(&table_type)};
    const DynDraw table = entry.object.ref;
    const DrawContext context = {table_type.size, .theme = &theme_document};
    TextStyle style = label_layout(label_of(table), &context).style;
    style.weight = WEIGHT_BOLD;
    guint columns = 0;
    for (guint i = 0; i < rows->len; i++)
        columns = MAX(columns, g_strv_length(rows->pdata[i]));
    g_autoptr(GString) lines = g_string_new(NULL);
    double widest = NARROWEST_COLUMN;
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        const guint length = g_strv_length(row);
        for (guint column = 0; column < (i == 0 ? columns : length); column++) {
            g_autoptr(GString) cell = as_table_cell(column < length ? row[column] : "");
            g_string_append_printf(lines, "%s%s", column > 0 ? " | " : "", cell->str);
            if (i < MOST_ROWS_SHOWN && widest < WIDEST_COLUMN)
                widest = fmax(widest, text_size(cell->str, &style).w + CELL_PADDING);
        }
        g_string_append_c(lines, '\n');
    }
    label_set_text(label_of(table), lines->str);
    entry.node.w = MIN(columns * ceil(MIN(widest, WIDEST_COLUMN)), COORDINATE_LIMIT);
    entry.node.h =
        MIN(rows->len, MOST_ROWS_SHOWN) * widget_option_box(widget_of(table), &context, 0).h;
    return entry;
}
