#include "inspect/diagram/diagram.h"

#include "inspect/diagram/notes.h"
#include "inspect/facts.h"
#include "scene/resolve.h"

const DiagramColors diagram_on_dark = {
    .plain = {0x24262bff, 0x41454eff, 0xf1f3f5ff},
    .data = {0x1c3326ff, 0x5cb874ff, 0xb2f2bbff},
    .vtable = {0x262d52ff, 0x8397f5ff, 0xc5d0ffff},
    .changed = {0x453a10ff, 0xffd43bff, 0xffe680ff},
    .muted = 0x9ba1acff,
};

const DiagramColors diagram_on_paper = {
    .plain = {0xf8f9faff, 0xb8bfc7ff, COLOR_INK},
    .data = {0xe3f9e7ff, 0x2f9e44ff, 0x1b5e2bff},
    .vtable = {0xe7ecffff, 0x4263ebff, 0x263a9eff},
    .changed = {0xfff3bfff, 0xd98200ff, 0x7a4a00ff},
    .muted = 0x5c636eff,
    .paper = {COLOR_WHITE, 0xdee2e6ff, COLOR_INK},
};

static const double ROW = 21, LINE = 18, PAD = 8, GAP = 14, SKIP = 7, PAPER_MARGIN = 20;

/* An elbow arrow needs this much room beside the box that it leaves. */
static const double GUTTER = 30;
static const double INDEX_WIDTH = 90, WIDEST_WORD = 136, OFFSET_WIDTH = 32;
static const Point LEFT = {0.05, 0.5}, RIGHT = {0.95, 0.5}, TOP = {0.5, 0.05}, BOTTOM = {0.5, 0.95};

typedef struct {
    Id data, vtable;
} Words;

typedef struct {
    Pen pen;
    const Pointers *pointers;
    const DiagramColors *colors;
    double width, word_width;
    double y;    /* where the next part goes */
    Words words; /* that the arrows leave from */
    Id sharers[NEIGHBOURS_SHOWN + SHARERS_SHOWN];
    size_t sharer_count;
    DiagramLayout layout;
} Sheet;

static TextStyle aligned(TextStyle style, TextAlign align) {
    style.align = align;
    return style;
}

static Rect word_box(const Sheet *sheet, int word) {
    return (Rect){sheet->width - GUTTER - (2 - word) * sheet->word_width, sheet->y,
                  sheet->word_width, ROW};
}

static Rect label_box(const Sheet *sheet) {
    return (Rect){0, sheet->y, word_box(sheet, 0).x - GUTTER - 4, ROW};
}

static Words draw_words(Sheet *sheet, Cell cell, Tint data, Tint vtable) {
    Words words;
    words.data = pen_box(&sheet->pen, word_box(sheet, 0), 0, data, DASH_SOLID, hex(cell.data).text);
    words.vtable = pen_box(&sheet->pen, word_box(sheet, 1), 0, vtable, DASH_SOLID,
                           hex((uintptr_t)cell.vtable).text);
    return words;
}

static void draw_heading(Sheet *sheet) {
    const Pen *pen = &sheet->pen;
    const DiagramColors *colors = sheet->colors;
    const TextStyle code = {.font = FONT_MONO, .size = 11.5, .weight = WEIGHT_BOLD};
    const double x =
        pen_line(pen, (Rect){0, 0, sheet->width, LINE}, code, colors->plain.text, "Box<dyn Draw>");
    pen_line(pen, (Rect){x + PAD, 0, sheet->width - x - PAD, LINE}, PEN_NOTE, colors->plain.text,
             "a fat pointer: two words, %zu + %zu = %zu bytes", sizeof(void *), sizeof(AnyVTable *),
             sizeof(BoxDraw));
    sheet->y = LINE + 1;
    const TextStyle centred = aligned(PEN_NOTE, ALIGN_CENTER);
    pen_line(pen, label_box(sheet), PEN_NOTE, colors->muted, "in the vector");
    pen_line(pen, word_box(sheet, 0), centred, colors->data.text, "data word");
    pen_line(pen, word_box(sheet, 1), centred, colors->vtable.text, "vtable word");
    sheet->y += ROW;
}

static void draw_index(const Sheet *sheet, Cell cell, Color color) {
    pen_line(&sheet->pen, label_box(sheet), PEN_NOTE, color, "[%zu] %s", cell.index,
             cell.vtable->type->name);
}

static void draw_own_cell(Sheet *sheet) {
    const DiagramColors *colors = sheet->colors;
    const Cell own = sheet->pointers->own, before = sheet->pointers->before;
    sheet->layout.words = rect_union(word_box(sheet, 0), word_box(sheet, 1));
    draw_index(sheet, own, colors->plain.text);
    sheet->words = draw_words(
        sheet, own, before.vtable && before.data != own.data ? colors->changed : colors->data,
        before.vtable && before.vtable != own.vtable ? colors->changed : colors->vtable);
}

static void draw_other_cell(Sheet *sheet, Cell cell) {
    const DiagramColors *colors = sheet->colors;
    const bool shares = cell.vtable == sheet->pointers->own.vtable;
    Tint faint = colors->plain, shared = colors->plain;
    faint.text = colors->muted;
    shared.text = colors->vtable.line;
    draw_index(sheet, cell, colors->muted);
    const Words words = draw_words(sheet, cell, faint, shares ? shared : faint);
    if (shares)
        sheet->sharers[sheet->sharer_count++] = words.vtable;
}

/* The object's own cell comes last, so that no neighbour covers its border. */
static void draw_vector(Sheet *sheet) {
    const Pointers *pointers = sheet->pointers;
    double own_top = 0;
    for (size_t i = 0; i < pointers->cell_count; i++, sheet->y += ROW) {
        const Cell cell = pointers->cells[i];
        if (i > 0 && cell.index > pointers->cells[i - 1].index + 1)
            sheet->y += SKIP;
        if (cell.index == pointers->own.index)
            own_top = sheet->y;
        else
            draw_other_cell(sheet, cell);
    }
    const double bottom = sheet->y;
    sheet->y = own_top;
    draw_own_cell(sheet);
    sheet->y = bottom;
}

static void draw_passage(const Sheet *sheet, int word, Id from, Id to, bool changes) {
    const Color color = changes ? sheet->colors->changed.line : sheet->colors->muted;
    const Rect box = word_box(sheet, word);
    pen_arrow(&sheet->pen, (PenEnd){from, {0.25, BOTTOM.y}}, (PenEnd){to, {0.25, TOP.y}}, color,
              DASH_SOLID);
    pen_line(&sheet->pen, (Rect){box.x + box.w / 4 + 10, box.y - GUTTER, box.w * 0.75, GUTTER},
             changes ? PEN_TITLE : PEN_NOTE, color, changes ? "changed" : "same");
}

/* The cell, and under it the fat pointer that the cast gives. */
static void draw_cast(Sheet *sheet) {
    const DiagramColors *colors = sheet->colors;
    const Pointers *pointers = sheet->pointers;
    Cell cast = pointers->own;
    cast.vtable = pointers_table(pointers);
    const bool changes = cast.vtable != pointers->own.vtable;
    draw_own_cell(sheet);
    const Words boxed = sheet->words;
    sheet->y += ROW + GUTTER;
    pen_line(&sheet->pen, label_box(sheet), PEN_NOTE, colors->plain.text, "&dyn %s",
             pointers->trait->name);
    sheet->words =
        draw_words(sheet, cast, colors->data, changes ? colors->changed : colors->vtable);
    draw_passage(sheet, 0, boxed.data, sheet->words.data, false);
    draw_passage(sheet, 1, boxed.vtable, sheet->words.vtable, changes);
    sheet->y += ROW;
}

static void draw_change(const Sheet *sheet, Rect line, const char *note) {
    const Cell before = sheet->pointers->before;
    const bool is_of_vtable = before.vtable != sheet->pointers->own.vtable;
    const Color color = sheet->colors->changed.text;
    pen_line(&sheet->pen, line, PEN_MONO, color, "The %s word was %s",
             is_of_vtable ? "vtable" : "data",
             hex(is_of_vtable ? (uintptr_t)before.vtable : before.data).text);
    pen_paragraph(&sheet->pen, (Point){line.x, line.y + line.h}, line.w, color, note);
}

static void draw_data(Sheet *sheet) {
    Pen *pen = &sheet->pen;
    const DiagramColors *colors = sheet->colors;
    const Cell own = sheet->pointers->own;
    const bool is_allocated = own.vtable->size > 0;
    const char *note = note_on_data(sheet->pointers);
    const char *change = note_on_change(sheet->pointers);
    Rect box = {0, sheet->y, sheet->width - GUTTER, 0};
    Rect line = {PAD, box.y + 4, box.w - 2 * PAD, LINE};
    box.h = LINE + 10 + pen_paragraph_height(line.w, note) +
            (change ? LINE + 2 + pen_paragraph_height(line.w, change) : 0);
    Tint tint = colors->data;
    tint.fill = is_allocated ? tint.fill : COLOR_NONE;
    pen_begin_group(pen, "Data");
    const Id data = pen_box(pen, box, 5, tint, is_allocated ? DASH_SOLID : DASH_DASHED, "");
    pen_line(pen, line, PEN_TITLE, tint.text,
             is_allocated ? "Its own data" : "No data: nothing is allocated");
    if (is_allocated) {
        g_autofree char *mapping = note_on_mapping(own.data);
        pen_line(pen, line, aligned(PEN_MONO, ALIGN_RIGHT), tint.text, "%s", mapping);
    }
    line.y += LINE;
    line.y += pen_paragraph(pen, rect_origin(line), line.w, colors->muted, note) + 2;
    if (change)
        draw_change(sheet, line, change);
    pen_end_group(pen);
    const Point below_gutter = {(word_box(sheet, 0).x - GUTTER) / box.w, TOP.y};
    pen_arrow(pen, (PenEnd){sheet->words.data, LEFT}, (PenEnd){data, below_gutter}, tint.line,
              is_allocated ? DASH_SOLID : DASH_DASHED);
    sheet->y += box.h;
}

static Id draw_table_head(Sheet *sheet, double width) {
    const Pen *pen = &sheet->pen;
    const Pointers *pointers = sheet->pointers;
    const Tint tint = sheet->colors->vtable;
    g_autofree char *mapping = note_on_mapping((uintptr_t)pointers_table(pointers));
    const Rect box = {0, sheet->y, width, 2 * LINE + 4};
    const Id head = pen_box(pen, box, 0, tint, DASH_SOLID, "");
    Rect line = {PAD, box.y + 3, width - 2 * PAD, LINE};
    pen_line(pen, line, PEN_TITLE, tint.text, "%s vtable of %s", pointers->trait->name,
             pointers->own.vtable->type->name);
    line.y += LINE - 2;
    pen_line(pen, line, PEN_MONO, tint.text, "%s", mapping);
    const Rect beside = {width + GUTTER, box.y, sheet->width - width - GUTTER, LINE};
    pen_line(pen, beside, PEN_NOTE, tint.text, "%s by %zu",
             pointers->sharers > 1 ? "shared" : "used", pointers->sharers);
    sheet->y += box.h;
    return head;
}

/* What the slot points to, or else what it stands for. Returns the x where that ends. */
static double draw_target(const Sheet *sheet, Id row, double x, const Slot *slot, SlotFacts facts) {
    const DiagramColors *colors = sheet->colors;
    const Origin origin = facts.origin;
    Rect box = {x + GUTTER, sheet->y, sheet->width - x - GUTTER - 1, ROW};
    if (slot->kind == SLOT_NUMBER || (!facts.word && !facts.is_default))
        return pen_line(&sheet->pen, box, PEN_NOTE, colors->muted, "%s", note_on_slot(slot));
    g_autofree char *name = origin.symbol ? g_strdup(origin.symbol)
                            : origin.module
                                ? g_strdup_printf("%s+%s", origin.module, hex(origin.offset).text)
                                : g_strdup("code");
    box = (Rect){box.x, box.y + 2, MIN(box.w, pen_box_width(name)), ROW - 4};
    const bool is_code = slot->kind != SLOT_DESCRIPTOR && slot->kind != SLOT_SUPERTRAIT;
    const Tint tint = facts.is_default ? (Tint){COLOR_NONE, colors->plain.line, colors->muted}
                      : is_code        ? colors->plain
                                       : colors->vtable;
    const Id target = pen_box(&sheet->pen, box, is_code ? box.h / 2 : 0, tint, DASH_SOLID, name);
    pen_arrow(&sheet->pen, (PenEnd){row, RIGHT}, (PenEnd){target, LEFT},
              facts.is_default ? color_mix(colors->muted, colors->plain.line, 0.5) : colors->muted,
              facts.is_default ? DASH_DOTTED : DASH_SOLID);
    return box.x + box.w;
}

static DiagramRow draw_slot(Sheet *sheet, const Slot *slot, double width) {
    Pen *pen = &sheet->pen;
    const DiagramColors *colors = sheet->colors;
    const SlotFacts facts = slot_facts(pointers_table(sheet->pointers), slot);
    DiagramRow row = {{scene_count(pen->scene), 0}, {0, sheet->y, width, ROW}, 0};
    const Id box = pen_box(pen, row.box, 0, colors->plain, DASH_SOLID, "");
    const Rect inner = rect_inset(row.box, PAD - 2, 0);
    const TextStyle at_right = aligned(PEN_MONO, ALIGN_RIGHT);
    pen_line(pen, inner, PEN_MONO, colors->muted, "+%zu", slot->offset);
    pen_line(pen, (Rect){inner.x + OFFSET_WIDTH, inner.y, inner.w - OFFSET_WIDTH, ROW}, PEN_MONO,
             colors->plain.text, "%s", slot->name);
    if (slot->kind == SLOT_NUMBER)
        pen_line(pen, inner, at_right, colors->vtable.text, "%zu", (size_t)facts.word);
    else if (facts.word)
        pen_line(pen, inner, at_right, colors->vtable.text, "%s", hex(facts.word).text);
    else
        pen_line(pen, inner, at_right, colors->muted, facts.is_default ? "NULL (default)" : "NULL");
    row.end = draw_target(sheet, box, width, slot, facts);
    row.objects.end = scene_count(pen->scene);
    sheet->y += ROW;
    return row;
}

static double table_width(const Sheet *sheet) {
    const Trait *trait = sheet->pointers->trait;
    double widest = 0;
    for (size_t i = 0; i < trait_slot_count(trait); i++) {
        const Slot *slot = trait_slot(trait, i);
        widest = MAX(widest, pen_box_width(slot->name));
    }
    return MIN(OFFSET_WIDTH + widest + pen_box_width("NULL (default)") - PAD,
               floor(sheet->width * 0.7));
}

static void draw_table(Sheet *sheet) {
    const Pointers *pointers = sheet->pointers;
    const DiagramColors *colors = sheet->colors;
    const double width = table_width(sheet);
    sheet->layout.rows = g_array_new(FALSE, FALSE, sizeof(DiagramRow));
    pen_begin_group(&sheet->pen, "Vtable");
    const PenEnd head = {draw_table_head(sheet, width), RIGHT};
    for (size_t i = 0; i < trait_slot_count(pointers->trait); i++) {
        const DiagramRow row = draw_slot(sheet, trait_slot(pointers->trait, i), width);
        g_array_append_val(sheet->layout.rows, row);
    }
    pen_end_group(&sheet->pen);
    for (size_t i = 0; i < sheet->sharer_count; i++)
        pen_arrow(&sheet->pen, (PenEnd){sheet->sharers[i], RIGHT}, head,
                  color_mix(colors->vtable.line, colors->vtable.fill, 0.4), DASH_SOLID);
    pen_arrow(&sheet->pen, (PenEnd){sheet->words.vtable, RIGHT}, head,
              pointers_table(pointers) == pointers->own.vtable ? colors->vtable.line
                                                               : colors->changed.line,
              DASH_SOLID);
}

static Rect draw_part(Sheet *sheet, double gap, void (*draw)(Sheet *sheet)) {
    const double top = sheet->y += gap;
    draw(sheet);
    return (Rect){0, top, sheet->width, sheet->y - top};
}

DiagramLayout diagram_draw(Pen pen, const Pointers *pointers, const DiagramColors *colors,
                           double width) {
    Sheet sheet = {.pen = pen, .pointers = pointers, .colors = colors, .width = width};
    sheet.word_width = MIN(floor((width - INDEX_WIDTH - 2 * GUTTER) / 2) + 2, WIDEST_WORD);
    pen_begin_group(&sheet.pen, "Pointer diagram");
    const Id paper = pen_box(&sheet.pen, (Rect){0}, PAD, colors->paper, DASH_SOLID, "");
    draw_heading(&sheet);
    sheet.layout.vector =
        draw_part(&sheet, 0, pointers->trait == &draw_trait ? draw_vector : draw_cast);
    sheet.layout.data = draw_part(&sheet, GAP + 4, draw_data);
    sheet.layout.table = draw_part(&sheet, GAP, draw_table);
    scene_edit_node(pen.scene, scene_find(pen.scene, paper))->box =
        rect_grown((Rect){0, 0, width * pen.scale, sheet.y * pen.scale}, PAPER_MARGIN * pen.scale);
    scene_resolve(pen.scene);
    return sheet.layout;
}
