#include "inspect/facts.h"
#include "inspect/memory.h"
#include "scene/transaction.h"
#include "ui/overlay_tab.h"
#include "ui/panels.h"
static void write_word(const Page *page, Rect card, const char *name, const void *address,
                       const char *note) {
    Page inner = *page;
    inner.line = (Rect){card.x + 10, card.y + 6, card.w - 14, 18};
    paint_fill(page->painter, path_crisp_box(card, 6), PAGE_CARD);
    page_put(&inner, 0, PAGE_MONO, PAGE_BRIGHT, "%s", name);
    inner.line.y += 18;
    page_put(&inner, 0, PAGE_MONO, PAGE_ADDRESS, "%s", hex((uintptr_t)address).text);
    inner.line.y += 18;
    page_put(&inner, 0, PAGE_MONO, PAGE_DIM, "%s", note);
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
    page_put(page, page_put(page, 0, PAGE_MONO, PAGE_BRIGHT, "Box<dyn Draw>") + 8, UI_TEXT,
             PAGE_DIM, "two words, %zu bytes", sizeof(BoxDraw));
    const Rect card = {page->line.x, page->line.y + PAGE_LINE + 4, floor(page->line.w / 2) - 2, 66};
    write_word(page, card, "data", object.data, data_note);
    write_word(page, rect_moved(card, (Point){card.w + 4, 0}), "vtable", object.vtable, table_note);
    page->line.y = card.y + card.h;
}

static void write_slot(Page *page, const AnyVTable *vtable, const Slot *slot) {
    const uintptr_t word = vtable_read(vtable, slot);
    const char *meaning = slot_meaning(slot, word);
    page_put(page, 0, PAGE_MONO, PAGE_DIM, "+%zu", slot->offset);
    page_put(page, 36, PAGE_MONO, PAGE_BRIGHT, "%s", slot->name);
    if (slot->kind == SLOT_NUMBER)
        page_put(page, 124, PAGE_MONO, PAGE_ADDRESS, "%zu", (size_t)word);
    else
        page_put(page, 124, PAGE_MONO, word ? PAGE_ADDRESS : PAGE_DIM, "%s",
                 word ? hex(word).text : "NULL");
    page_put(page, 234, PAGE_MONO, word ? PAGE_BRIGHT : PAGE_DIM, "%s", meaning ? meaning : "");
    page_next_line(page);
}

static void write_vtable(Page *page, DynDraw object) {
    const Trait *trait = vtable_full_trait(object);
    g_autofree char *traits = trait_names(object.any.vtable->type, " + ");
    page_heading(page, "Vtable", traits);
    for (size_t i = 0; i < trait_slot_count(trait); i++) {
        if (i == trait_slot_count(&draw_trait)) {
            page_put(page, 0, (TextStyle){.size = 12}, PAGE_DIM,
                     "Draw ends here, and %s goes on in the same table", trait->name);
            page_next_line(page);
        }
        write_slot(page, object.any.vtable, trait_slot(trait, i));
    }
}

static Color span_color(const Span *span, guint position) {
    static const Color colors[] = {0xffa94dff, 0x74c0fcff, 0x8ce99aff, 0xb197fcff,
                                   0xffd43bff, 0x66d9e8ff, 0xfaa2c1ff};
    return span->property ? colors[position % G_N_ELEMENTS(colors)] : PAGE_RAISED;
}

static void write_data(Page *page, DynDraw object, Rect box) {
    const AnyVTable *vtable = object.any.vtable;
    g_autofree char *note = g_strdup_printf("%zu bytes · align %zu", vtable->size, vtable->align);
    page_heading(page, "Data", note);
    if (vtable->size == 0) {
        page_paragraph(
            page, PAGE_DIM,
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
    for (guint i = 0; i < spans->len; i++, page_next_line(page)) {
        const Span *span = &g_array_index(spans, Span, i);
        g_autofree char *value =
            span->property ? property_describe(span->property, object, box) : NULL;
        page_put(page, 0, PAGE_MONO, PAGE_DIM, "+%zu", span->offset);
        page_put(page, 36, PAGE_MONO, value ? span_color(span, i) : PAGE_DIM, "%s",
                 value ? span->property->name : "padding");
        page_put(page, 138, PAGE_MONO, PAGE_DIM, "%zu B", span->size);
        page_put(page, 180, PAGE_MONO, PAGE_BRIGHT, "%s", value ? value : "");
    }
}

static void write_object(Page *page, const Editor *editor, size_t index) {
    const Scene *scene = editor->scene;
    const DynDraw object = scene_object(scene, index);
    const Node *node = scene_node(scene, index);
    const bool is_clone = editor->play && scene_holds_clone(scene, index);
    page_dot(page, 0, vtable_color(object));
    const double x = page_put(page, 16, UI_TITLE, PAGE_BRIGHT, "%s", object.any.vtable->type->name);
    page_put(page, x + 8, UI_TEXT, PAGE_DIM, "scene[%zu]%s%s%s%s", index,
             editor_is_pinned(editor) ? " · pinned" : "", is_clone ? " · Play’s clone" : "",
             *node->name ? " · " : "", node->name);
    page->line.y += PAGE_LINE + 6;
    write_fat_pointer(page, scene, object);
    write_vtable(page, object);
    write_data(page, object, node->box);
}

static void write_welcome(Page *page, const Editor *editor) {
    const Vec *vector = scene_vector(editor->scene);
    page_put(page, 0, (TextStyle){.size = 15, .weight = WEIGHT_BOLD}, PAGE_BRIGHT,
             "Everything here is a trait object");
    page->line.y += PAGE_LINE + 8;
    page_paragraph(
        page, PAGE_DIM,
        "Each object is two pointers: one to its own data, and one to a vtable that all objects of "
        "its type share. The tags read each vtable’s address, size and alignment from this running "
        "program.");
    page->line.y += 10;
    page_paragraph(page, PAGE_BRIGHT,
                   vector->length > 0 ? "Hover over an object to open it up."
                                      : "Add an object, then hover over it.");
    g_autofree char *note = g_strdup_printf("Vec<Box<dyn Draw>> · %zu × %zu bytes", vector->length,
                                            sizeof *vector->items);
    page_heading(page, "Scene", note);
    g_autoptr(GArray) uses = vtables_in(editor->scene);
    for (guint i = 0; i < uses->len; i++, page_next_line(page)) {
        const VTableUse *use = &g_array_index(uses, VTableUse, i);
        const AnyVTable *vtable = use->example.any.vtable;
        page_dot(page, 0, vtable_color(use->example));
        page_put(page, 16, PAGE_MONO, PAGE_BRIGHT, "%s", vtable->type->name);
        page_put(page, 98, PAGE_MONO, PAGE_ADDRESS, "%s", hex((uintptr_t)vtable).text);
        page_put(page, 208, PAGE_MONO, PAGE_DIM, "size %-2zu align %zu ×%zu", vtable->size,
                 vtable->align, use->count);
    }
}

static const char *object_tab_title(const void *self) {
    (void)self;
    return "Object";
}
static void object_tab_build(void *self, Page *page) {
    (void)self;
    const Editor *editor = page->ui->editor;
    if (editor_inspected(editor) == SCENE_NONE)
        write_welcome(page, editor);
    else
        write_object(page, editor, editor_inspected(editor));
}
static const OverlayTabVTable object_tab_vtable = {
    .any = VTABLE_HEAD_OF(Unit, NULL), .title = object_tab_title, .build = object_tab_build};
BoxOverlayTab object_tab_new(void) {
    return (BoxOverlayTab){.any = box_new(&object_tab_vtable.any)};
}
