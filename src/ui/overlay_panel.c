/* The overlay's panel: one object's two words, its vtable slot by slot, and its data. */
#include "inspect/facts.h"
#include "inspect/memory.h"
#include "scene/transaction.h"
#include "ui/panels.h"

static const Color BACKGROUND = 0x1a1b1fff, CARD = 0x2a2c32ff, BRIGHT = 0xf1f3f5ff,
                   DIM = 0x9ba1acff, ADDRESS = 0x9db0ffff, PADDING = 0x4b5059ff;
static const double MAX_WIDTH = 452, INSET = 16, LINE = 20, SECTION_GAP = 14;

#define MONO ((TextStyle){.font = FONT_MONO, .size = 11.5})

/* Writes down the panel, a line at a time. */
typedef struct {
    DynPainter painter;
    Rect line;
} Page;

Rect overlay_panel_box(const Editor *editor, Size window) {
    const double width = MIN(MAX_WIDTH, floor(window.w / 2)), top = BELOW_BARS;
    return editor->overlay
               ? (Rect){window.w - UI_MARGIN - width, top, width, window.h - top - UI_MARGIN}
               : RECT_NOWHERE;
}

/* From `x` to the end of the line. Returns where the text ends. */
G_GNUC_PRINTF(5, 6)
static double put(const Page *page, double x, TextStyle style, Color color, const char *format,
                  ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Rect line = page->line;
    paint_line(page->painter, text, style, (Rect){line.x + x, line.y, line.w - x, line.h}, color);
    style.fit = TEXT_ONE_LINE;
    return x + ceil(text_size(text, &style).w);
}

static void next_line(Page *page) {
    page->line.y += LINE;
}

static void paragraph(Page *page, Color color, const char *text) {
    const TextStyle style = {.size = 13, .fit = TEXT_WRAP, .width = page->line.w};
    page->line.y +=
        ceil(paint_text(page->painter, text, style, rect_origin(page->line), (Point){0}, color).h);
}

static void heading(Page *page, const char *title, const char *note) {
    page->line.y += SECTION_GAP;
    put(page, put(page, 0, UI_TITLE, BRIGHT, "%s", title) + 8, UI_TEXT, DIM, "%s", note);
    page->line.y += LINE + 4;
}

static void put_dot(const Page *page, DynDraw object) {
    const Point center = {page->line.x + 5, rect_center(page->line).y};
    paint_fill(page->painter, path_ellipse(rect_around(center, (Size){10, 10})),
               color_mix(vtable_color(object), COLOR_WHITE, 0.2));
}

static void write_word(const Page *page, Rect card, const char *name, const void *address,
                       const char *note) {
    Page inner = {page->painter, {card.x + 10, card.y + 6, card.w - 14, 18}};
    paint_fill(page->painter, path_crisp_box(card, 6), CARD);
    put(&inner, 0, MONO, BRIGHT, "%s", name);
    inner.line.y += 18;
    put(&inner, 0, MONO, ADDRESS, "%s", hex((uintptr_t)address).text);
    inner.line.y += 18;
    put(&inner, 0, MONO, DIM, "%s", note);
}

static void write_fat_pointer(Page *page, const Scene *scene, DynDraw object) {
    size_t sharers = 0;
    for (size_t i = 0; i < scene_count(scene); i++)
        sharers += scene_object(scene, i).vtable == object.vtable;
    const Mapping data =
        object.any.vtable->size > 0 ? mapping_at((uintptr_t)object.data) : (Mapping){0};
    g_autofree char *data_note = *data.permissions
                                     ? g_strdup_printf("%s · %s", data.module, data.permissions)
                                     : g_strdup("nothing is allocated");
    g_autofree char *table_note = g_strdup_printf(
        "%s · shared by %zu", mapping_at((uintptr_t)object.vtable).permissions, sharers);
    put(page, put(page, 0, MONO, BRIGHT, "Box<dyn Draw>") + 8, UI_TEXT, DIM, "two words, %zu bytes",
        sizeof(BoxDraw));
    const Rect card = {page->line.x, page->line.y + LINE + 4, floor(page->line.w / 2) - 2, 66};
    write_word(page, card, "data", object.data, data_note);
    write_word(page, rect_moved(card, (Point){card.w + 4, 0}), "vtable", object.vtable, table_note);
    page->line.y = card.y + card.h;
}

static void write_slot(Page *page, const AnyVTable *vtable, const Slot *slot) {
    const uintptr_t word = vtable_read(vtable, slot);
    const char *meaning = slot_meaning(slot, word);
    put(page, 0, MONO, DIM, "+%zu", slot->offset);
    put(page, 36, MONO, BRIGHT, "%s", slot->name);
    if (slot->kind == SLOT_NUMBER)
        put(page, 124, MONO, ADDRESS, "%zu", (size_t)word);
    else
        put(page, 124, MONO, word ? ADDRESS : DIM, "%s", word ? hex(word).text : "NULL");
    put(page, 234, MONO, word ? BRIGHT : DIM, "%s", meaning ? meaning : "");
    next_line(page);
}

static void write_vtable(Page *page, DynDraw object) {
    const Trait *trait = vtable_full_trait(object);
    g_autofree char *traits = trait_names(object.any.vtable->type, " + ");
    heading(page, "Vtable", traits);
    for (size_t i = 0; i < trait_slot_count(trait); i++) {
        if (i == trait_slot_count(&draw_trait)) {
            put(page, 0, (TextStyle){.size = 12}, DIM,
                "Draw ends here, and %s goes on in the same table", trait->name);
            next_line(page);
        }
        write_slot(page, object.any.vtable, trait_slot(trait, i));
    }
}

static Color span_color(const Span *span, guint position) {
    static const Color colors[] = {0xffa94dff, 0x74c0fcff, 0x8ce99aff, 0xb197fcff,
                                   0xffd43bff, 0x66d9e8ff, 0xfaa2c1ff};
    return span->property ? colors[position % G_N_ELEMENTS(colors)] : PADDING;
}

static void write_data(Page *page, DynDraw object, Rect box) {
    const AnyVTable *vtable = object.any.vtable;
    g_autofree char *note = g_strdup_printf("%zu bytes · align %zu", vtable->size, vtable->align);
    heading(page, "Data", note);
    if (vtable->size == 0) {
        paragraph(
            page, DIM,
            "A zero-sized type. Its data pointer is just its alignment, and is never followed.");
        return;
    }
    g_autoptr(GArray) spans = spans_of(object_type(object));
    const double per_byte = (page->line.w + 2) / (double)vtable->size;
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        const Rect bar = {page->line.x + (double)span->offset * per_byte, page->line.y,
                          MAX((double)span->size * per_byte - 2, 1), 18};
        paint_fill(page->painter, path_crisp_box(bar, 2), span_color(span, i));
    }
    page->line.y += 24;
    for (guint i = 0; i < spans->len; i++, next_line(page)) {
        const Span *span = &g_array_index(spans, Span, i);
        g_autofree char *value =
            span->property ? property_describe(span->property, object, box) : NULL;
        put(page, 0, MONO, DIM, "+%zu", span->offset);
        put(page, 36, MONO, value ? span_color(span, i) : DIM, "%s",
            value ? span->property->name : "padding");
        put(page, 138, MONO, DIM, "%zu B", span->size);
        put(page, 180, MONO, BRIGHT, "%s", value ? value : "");
    }
}

static void write_object(Page *page, const Editor *editor, size_t index) {
    const Scene *scene = editor->scene;
    const DynDraw object = scene_object(scene, index);
    const Node *node = scene_node(scene, index);
    const bool is_clone = editor->play && scene_holds_clone(scene, index);
    put_dot(page, object);
    const double x = put(page, 16, UI_TITLE, BRIGHT, "%s", object.any.vtable->type->name);
    put(page, x + 8, UI_TEXT, DIM, "scene[%zu]%s%s%s%s", index,
        editor_is_pinned(editor) ? " · pinned" : "", is_clone ? " · Play’s clone" : "",
        *node->name ? " · " : "", node->name);
    page->line.y += LINE + 6;
    write_fat_pointer(page, scene, object);
    write_vtable(page, object);
    write_data(page, object, node->box);
}

static void write_welcome(Page *page, const Editor *editor) {
    const Vec *vector = scene_vector(editor->scene);
    put(page, 0, (TextStyle){.size = 15, .weight = WEIGHT_BOLD}, BRIGHT,
        "Everything here is a trait object");
    page->line.y += LINE + 8;
    paragraph(
        page, DIM,
        "Each object is two pointers: one to its own data, and one to a vtable that all objects of "
        "its type share. The tags read each vtable’s address, size and alignment from this running "
        "program.");
    page->line.y += 10;
    paragraph(page, BRIGHT,
              vector->length > 0 ? "Hover over an object to open it up."
                                 : "Add an object, then hover over it.");
    g_autofree char *note = g_strdup_printf("Vec<Box<dyn Draw>> · %zu × %zu bytes", vector->length,
                                            sizeof *vector->items);
    heading(page, "Scene", note);
    g_autoptr(GArray) uses = vtables_in(editor->scene);
    for (guint i = 0; i < uses->len; i++, next_line(page)) {
        const VTableUse *use = &g_array_index(uses, VTableUse, i);
        const AnyVTable *vtable = use->example.any.vtable;
        put_dot(page, use->example);
        put(page, 16, MONO, BRIGHT, "%s", vtable->type->name);
        put(page, 98, MONO, ADDRESS, "%s", hex((uintptr_t)vtable).text);
        put(page, 208, MONO, DIM, "size %-2zu align %zu ×%zu", vtable->size, vtable->align,
            use->count);
    }
}

typedef struct {
    double scroll;
} OverlayPanel;

static void overlay_panel_build(void *self, Ui *ui) {
    OverlayPanel *panel = self;
    const Editor *editor = ui->editor;
    const Rect box = overlay_panel_box(editor, ui->window);
    if (rect_is_nowhere(box))
        return;
    BoxPainter recorder = recorder_new();
    Page page = {recorder.ref, {box.x + INSET, box.y + INSET - 2, box.w - 2 * INSET, LINE}};
    if (editor_inspected(editor) == SCENE_NONE)
        write_welcome(&page, editor);
    else
        write_object(&page, editor, editor_inspected(editor));
    g_autoptr(Picture) content = recorder_finish(&recorder);
    const double height = page.line.y - box.y + INSET - 4;
    panel->scroll = clamp(panel->scroll, 0, MAX(height - box.h, 0));

    const DynPainter painter = ui_art_begin(ui);
    paint_fill(painter, path_crisp_box(box, 10), BACKGROUND);
    paint_push_clip(painter, path_crisp_box(rect_inset(box, 0, 6), 0));
    paint_push_transform(painter, transform_scaling(1, (Point){0, -panel->scroll}));
    picture_replay(content, painter);
    paint_pop(painter);
    paint_pop(painter);
    paint_scroll_thumb(painter, rect_inset(box, 2, 4), panel->scroll, box.h, height, DIM);
    ui_art_end(ui, ui_key("overlay-panel"), box);
}

static bool overlay_panel_handle(void *self, Ui *ui, const InputEvent *event) {
    OverlayPanel *panel = self;
    if (event->kind != INPUT_WHEEL ||
        !rect_contains(overlay_panel_box(ui->editor, ui->window), event->at))
        return false;
    panel->scroll += 3 * LINE * event->wheel.y;
    return true;
}

static const PanelVTable overlay_panel_vtable = {
    .any = VTABLE_HEAD_OF(OverlayPanel, NULL),
    .build = overlay_panel_build,
    .handle = overlay_panel_handle,
};

BoxPanel overlay_panel_new(void) {
    return (BoxPanel){.any = box_new(&overlay_panel_vtable.any)};
}
