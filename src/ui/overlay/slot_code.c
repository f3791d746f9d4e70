#include "ui/overlay/slot_code.h"

#include "inspect/code/disassembly.h"
#include "inspect/code/linkage.h"
#include "inspect/memory.h"

#include <string.h>

#define CODE_STYLE ((TextStyle){.font = FONT_MONO, .size = 10.5})
static const Color CODE_BACKGROUND = 0x111215ff;
static const double CODE_LINE = 15, GUTTER = 30, CODE_X = 38, PADDING = 5;
enum { HANGING_INDENT = 4 };

/* One row of a listing, as wide as the page at most. */
typedef struct {
    char *margin, *text;
    Color color;
    const char *mark; /* may be NULL */
} Row;

static void row_finish(void *data) {
    const Row *row = data;
    g_free(row->margin);
    g_free(row->text);
}

static GArray *rows_new(void) {
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_array_set_clear_func(rows, row_finish);
    return rows;
}

static void add_row(GArray *rows, Row row) {
    g_array_append_val(rows, row);
}

static void write_rows(Page *page, const GArray *rows) {
    const Rect box = {page->line.x, page->line.y, page->line.w,
                      rows->len * CODE_LINE + 2 * PADDING};
    paint_fill(page->painter, path_crisp_box(box, 5), CODE_BACKGROUND);
    TextStyle at_right = CODE_STYLE;
    at_right.align = ALIGN_RIGHT;
    Page inner = *page;
    inner.line = (Rect){box.x, box.y + PADDING, box.w - 4, CODE_LINE};
    for (guint i = 0; i < rows->len; i++, inner.line.y += CODE_LINE) {
        const Row *row = &g_array_index(rows, Row, i);
        if (row->mark) {
            paint_fill(page->painter,
                       path_crisp_box((Rect){box.x, inner.line.y, box.w, CODE_LINE}, 0),
                       color_faded(row->color, 0.14));
            page_cell(&inner, 0, inner.line.w - 2, at_right, row->color, "%s", row->mark);
        }
        if (row->margin)
            page_cell(&inner, 0, GUTTER, at_right, color_faded(PAGE_DIM, 0.8), "%s", row->margin);
        page_put(&inner, CODE_X, CODE_STYLE, row->color, "%s", row->text);
    }
    page->line.y += box.h + 4;
}

/* Breaks at spaces. Indents are halved, since the page is narrower than a source file. */
static void add_wrapped(GArray *rows, const char *line, int number, Color color, long columns) {
    const long spaces = (long)strspn(line, " "), first_indent = MIN(spaces / 2, columns / 3);
    const char *rest = line + spaces;
    char *margin = g_strdup_printf("%d", number);
    long indent = first_indent;
    do {
        const char *end = rest + strlen(rest);
        if (g_utf8_strlen(rest, -1) > columns - indent) {
            end = g_utf8_offset_to_pointer(rest, columns - indent);
            const char *space = memrchr(rest, ' ', (size_t)(end - rest) + 1);
            end = space ? space : end;
        }
        add_row(rows,
                (Row){.margin = g_steal_pointer(&margin),
                      .text = g_strdup_printf("%*s%.*s", (int)indent, "", (int)(end - rest), rest),
                      .color = color});
        rest = end + strspn(end, " ");
        indent = first_indent + HANGING_INDENT;
    } while (*rest);
}

/* A macro's backslash is kept with the word before it, and not lined up. */
static char *unpadded(const char *line) {
    if (!g_str_has_suffix(line, " \\"))
        return g_strdup(line);
    g_autofree char *code = g_strndup(line, strlen(line) - 1);
    return g_strconcat(g_strchomp(code), "\u00a0\\", NULL);
}

void write_excerpt(Page *page, Excerpt excerpt, int start) {
    const double column = text_size("0123456789", &CODE_STYLE).w / 10;
    const long columns = MAX((long)((page->line.w - CODE_X - 6) / column), 4L * HANGING_INDENT);
    g_autoptr(GArray) rows = rows_new();
    for (int i = 0; excerpt.lines && excerpt.lines[i]; i++) {
        const int number = excerpt.first_line + i;
        g_autofree char *line = unpadded(excerpt.lines[i]);
        add_wrapped(rows, line, number, number < start ? PAGE_DIM : PAGE_BRIGHT, columns);
    }
    write_rows(page, rows);
}

static void write_note(Page *page, const char *note) {
    page_paragraph(page, PAGE_DIM, note);
    page->line.y += 4;
}

void write_instructions(Page *page, uintptr_t function, size_t limit) {
    if (disassembly_fault()) {
        write_note(page, disassembly_fault());
        return;
    }
    g_autoptr(GArray) code = disassemble(function, limit + 1);
    g_autoptr(GArray) rows = rows_new();
    for (guint i = 0; i < MIN(code->len, limit); i++) {
        const Instruction *each = &g_array_index(code, Instruction, i);
        add_row(rows, (Row){.margin = g_strdup_printf("+%zu", each->offset),
                            .text = g_strdup(each->text),
                            .color = each->is_indirect         ? PAGE_WARM
                                     : each->flow == FLOW_CALL ? PAGE_GOOD
                                                               : PAGE_ADDRESS,
                            .mark = !each->is_indirect        ? NULL
                                    : each->flow == FLOW_CALL ? "← indirect call"
                                                              : "← indirect jump"});
    }
    if (code->len > limit)
        add_row(rows,
                (Row){.text = g_strdup_printf("… %zu more bytes",
                                              function_size(function) -
                                                  g_array_index(code, Instruction, limit).offset),
                      .color = PAGE_DIM});
    if (rows->len > 0)
        write_rows(page, rows);
}

void write_slot_code(Page *page, uintptr_t function) {
    const size_t size = function_size(function);
    if (size == 0)
        return;
    g_auto(Excerpt) source = source_of_function(function);
    if (source.lines)
        write_excerpt(page, source, origin_of(function)->line);
    else
        write_note(page, origin_of(function)->path
                             ? "Its source has changed or gone since it was built."
                             : "No source: it has no debug information (cc -g).");
    page_put(page, 0, PAGE_SMALL, PAGE_DIM,
             "Its %zu bytes of machine code, read from memory:", size);
    page_next_line(page);
    write_instructions(page, function, FIRST_INSTRUCTIONS);
}
