/* The Object tab: one object's two words, the tables that one points to, and the data. */
#include "inspect/facts.h"
#include "scene/transaction.h"
#include "ui/overlay/colors.h"
#include "ui/overlay/data.h"
#include "ui/overlay/monitor.h"
#include "ui/overlay/subject.h"
#include "ui/overlay/tab.h"

/* Where a slot's columns start. */
static const double NAME_X = 34, WORD_X = 118, MEANING_X = 224;

typedef struct {
    const Slot *opened; /* its details show */
    bool shows_calls;
    ByteWatch watch;
} ObjectTab;

static void write_fat_pointer(Page *page, const Scene *scene, DynDraw object) {
    const Mapping data =
        object.any.vtable->size > 0 ? mapping_at((uintptr_t)object.data) : (Mapping){0};
    const Mapping table = mapping_at((uintptr_t)object.vtable);
    g_autofree char *data_note = *data.permissions
                                     ? g_strdup_printf("%s · %s", data.permissions, data.module)
                                     : g_strdup("nothing is allocated");
    g_autofree char *table_note = g_strdup_printf("%s · %s", table.permissions, table.module);
    const size_t sharers = count_sharers(scene, object.any.vtable);
    g_autofree char *table_name = g_strdup_printf("vtable · shared by %zu", sharers);
    page_put(page, page_put(page, 0, PAGE_MONO, PAGE_BRIGHT, "Box<dyn Draw>") + 8, UI_TEXT,
             PAGE_DIM, "a fat pointer: two words, %zu bytes", sizeof(BoxDraw));
    page->line.y += PAGE_LINE + 4;
    const double width = floor(page->line.w / 2) - 2;
    page_card(page, 0, width, "data · its own", hex((uintptr_t)object.data).text, data_note);
    page_card(page, width + 4, width, table_name, hex((uintptr_t)object.vtable).text, table_note);
    page->line.y += PAGE_CARD_HEIGHT + 6;
    page_put(page, page_put(page, 0, PAGE_SMALL, PAGE_DIM, "A call uses both:") + 8, PAGE_MONO,
             PAGE_BRIGHT, "vtable->draw(data, …)");
    page_next_line(page);
}

static const char *slot_explanation(const Slot *slot, SlotFacts facts) {
    switch (slot->kind) {
    case SLOT_NUMBER:
        return "A number, by which a box is allocated.";
    case SLOT_DESCRIPTOR:
        return "Its descriptor: the name, and the list of traits.";
    case SLOT_SUPERTRAIT:
        return "A supertrait’s table. That upcast loads this word.";
    case SLOT_DESTRUCTOR:
        return facts.word ? "Releases what the data owns." : "The data owns nothing.";
    case SLOT_REQUIRED:
        return "Its own method, which every type must give.";
    case SLOT_DEFAULTED:
        break;
    }
    return facts.is_default ? "It gives none, so the trait’s default runs."
                            : "Its own method, in place of the trait’s default.";
}

static void write_slot_details(Page *page, const Slot *slot, SlotFacts facts, size_t calls) {
    const Origin origin = facts.origin;
    const int lines = 1 + (origin.module != NULL) + (origin.symbol != NULL);
    paint_fill(page->painter,
               path_crisp_box((Rect){page->line.x + NAME_X - 8, page->line.y + 1,
                                     page->line.w - NAME_X + 8, lines * PAGE_LINE + 4},
                              5),
               PAGE_CARD);
    page->line.y += 3;
    page_put(page, NAME_X, PAGE_SMALL, PAGE_DIM, "%s", slot_explanation(slot, facts));
    page_next_line(page);
    if (origin.symbol) {
        const double end = page_put(page, NAME_X, PAGE_MONO, PAGE_BRIGHT, "%s", origin.symbol);
        if (origin.file)
            page_put(page, end + 10, PAGE_MONO, PAGE_GOOD, "%s:%d", origin.file, origin.line);
        page_next_line(page);
    }
    if (origin.module) {
        page_put(page, NAME_X, PAGE_MONO, PAGE_ADDRESS, "%s+%s", origin.module,
                 hex(origin.offset).text);
        if (calls > 0)
            page_cell(page, 0, page->line.w - 8, PAGE_MONO_RIGHT, PAGE_DIM, "%zu call%s", calls,
                      calls == 1 ? "" : "s");
        page_next_line(page);
    }
    page->line.y += 4;
}

static void write_meaning(const Page *page, const Slot *slot, SlotFacts facts, size_t calls) {
    const Origin origin = facts.origin;
    g_autofree char *meaning =
        origin.symbol   ? g_strdup(origin.symbol)
        : origin.module ? g_strdup_printf("%s+%s", origin.module, hex(origin.offset).text)
                        : g_strdup(slot_meaning(slot, facts.word));
    g_autofree char *count = g_strdup_printf("×%zu", calls);
    const double room =
        page->line.w - MEANING_X - (calls > 0 ? text_size(count, &PAGE_MONO).w + 6 : 0);
    page_cell(page, MEANING_X, room, PAGE_MONO, facts.word ? PAGE_BRIGHT : PAGE_DIM, "%s",
              meaning ? meaning : "");
    if (calls > 0)
        page_cell(page, 0, page->line.w, PAGE_MONO_RIGHT, PAGE_DIM, "%s", count);
}

static void write_slot(ObjectTab *tab, Page *page, const AnyVTable *vtable, const Slot *slot) {
    const SlotFacts facts = slot_facts(vtable, slot);
    const size_t calls =
        tab->shows_calls ? tracer_slot_tally(page->ui->monitor->tracer, vtable, slot->offset).calls
                         : 0;
    if (page_target(page, page_row_box(page)))
        tab->opened = tab->opened == slot ? NULL : slot;
    page_put(page, 0, PAGE_MONO, PAGE_DIM, "+%zu", slot->offset);
    page_cell(page, NAME_X, WORD_X - NAME_X - 2, PAGE_MONO, PAGE_BRIGHT, "%s", slot->name);
    if (slot->kind == SLOT_NUMBER)
        page_put(page, WORD_X, PAGE_MONO, PAGE_ADDRESS, "%zu", (size_t)facts.word);
    else if (facts.word)
        page_put(page, WORD_X, PAGE_MONO, PAGE_ADDRESS, "%s", hex(facts.word).text);
    else
        page_put(page, WORD_X, PAGE_MONO, PAGE_DIM, "NULL%s", facts.is_default ? " (default)" : "");
    write_meaning(page, slot, facts, calls);
    page_next_line(page);
    if (tab->opened == slot)
        write_slot_details(page, slot, facts, calls);
}

static void write_slots(ObjectTab *tab, Page *page, TraitTable table, size_t first) {
    for (size_t i = first; i < trait_slot_count(table.trait); i++)
        write_slot(tab, page, table.vtable, trait_slot(table.trait, i));
}

static void write_other_trait(ObjectTab *tab, Page *page, DynDraw object, TraitTable table) {
    const bool keeps_pointer = table.vtable == object.any.vtable;
    page_heading(page, table.trait->name, "");
    page->line.y -= PAGE_LINE + 4;
    page_cell(page, 0, page->line.w, PAGE_MONO_RIGHT, keeps_pointer ? PAGE_GOOD : PAGE_WARM,
              "%s · %s", keeps_pointer ? "same pointer" : "another table",
              hex((uintptr_t)table.vtable).text);
    page->line.y += PAGE_LINE + 2;
    g_autofree char *words = g_strdup_printf(
        keeps_pointer
            ? "Draw’s table is the start of %s’s, so the upcast changes neither word. It goes on:"
            : "A cast to %s keeps the data pointer, and swaps the vtable pointer for this one.",
        table.trait->name);
    page_paragraph(page, PAGE_DIM, words);
    page->line.y += 4;
    write_slots(tab, page, table, keeps_pointer ? trait_slot_count(table.trait->prefix) : 0);
}

static void write_title(Page *page, Subject subject) {
    const DynDraw object = scene_object(subject.scene, subject.index);
    const Editor *editor = page->ui->editor;
    const bool is_clone = editor->play && !editor->inspector.inspects_controls &&
                          scene_holds_clone(subject.scene, subject.index);
    g_autofree char *caption = subject_caption(page->ui, subject.index);
    g_autofree char *place = g_strdup_printf(
        "%s[%zu]%s%s", editor->inspector.inspects_controls ? "controls" : "scene", subject.index,
        subject.is_pinned ? " · pinned" : "", is_clone ? " · Play’s clone" : "");
    const TextStyle at_right = {.size = 12, .align = ALIGN_RIGHT};
    page_dot(page, 0, vtable_color(object));
    page_cell(page, 16, page->line.w - 28 - text_size(place, &PAGE_SMALL).w, UI_TITLE, PAGE_BRIGHT,
              "%s %s", object.any.vtable->type->name, caption);
    page_cell(page, 0, page->line.w, at_right, PAGE_DIM, "%s", place);
    page->line.y += PAGE_LINE + 4;
}

static void write_object(ObjectTab *tab, Page *page, Subject subject) {
    const DynDraw object = scene_object(subject.scene, subject.index);
    g_autofree char *traits = trait_names(object.any.vtable->type, " + ");
    g_autofree char *note = g_strdup_printf("%s · click a slot for more", traits);
    /* Calls to the app's own controls are not counted, and those to a password tell its length. */
    tab->shows_calls = !page->ui->editor->inspector.inspects_controls &&
                       !sharers_hold_secret(subject.scene, object);
    write_title(page, subject);
    write_fat_pointer(page, subject.scene, object);
    page_heading(page, "Vtable", note);
    write_slots(tab, page, (TraitTable){&draw_trait, object.any.vtable}, 0);
    write_data(page, &tab->watch, object, scene_node(subject.scene, subject.index));
    g_autoptr(GArray) tables = tables_of(object.any.vtable->type);
    for (guint i = 0; i < tables->len; i++)
        if (g_array_index(tables, TraitTable, i).trait != &draw_trait)
            write_other_trait(tab, page, object, g_array_index(tables, TraitTable, i));
}

static void write_welcome(Page *page, const Scene *scene) {
    page_put(page, 0, (TextStyle){.size = 15, .weight = WEIGHT_BOLD}, PAGE_BRIGHT,
             "Everything here is a trait object");
    page->line.y += PAGE_LINE + 8;
    page_paragraph(page, PAGE_DIM,
                   "The program holds each object by a fat pointer: two addresses, side by side.");
    page->line.y += 10;
    const double width = floor(page->line.w / 2) - 2;
    page_card(page, 0, width, "data", "→ its own fields", "one for each object");
    page_card(page, width + 4, width, "vtable", "→ its type’s methods", "one for each type");
    page->line.y += PAGE_CARD_HEIGHT + 10;
    page_paragraph(page, PAGE_DIM,
                   "To draw an object, the program never asks what it is. It finds draw in the "
                   "vtable, and hands it the data. Objects of one colour share one vtable, and "
                   "every number here is read from this running program.");
    page->line.y += 10;
    page_paragraph(page, PAGE_BRIGHT,
                   page->ui->editor->inspector.inspects_controls
                       ? "Hover over a toolbar button to open it up."
                   : scene_count(scene) > 0 ? "Hover over an object to open it up."
                                            : "Add an object, then hover over it.");
}

static void object_tab_build(void *self, Page *page) {
    ObjectTab *tab = self;
    subject_write_switch(page);
    const Subject subject = subject_of(page->ui);
    /* The panel's own picture changes by being described, and would flash for ever. */
    const bool is_own_picture = subject.scene == page->ui->scene &&
                                subject.index == scene_find(subject.scene, ui_key("overlay-panel"));
    if (subject.index == SCENE_NONE || is_own_picture)
        byte_watch_finish(&tab->watch);
    if (subject.index == SCENE_NONE)
        write_welcome(page, subject.scene);
    else
        write_object(tab, page, subject);
}

static int64_t object_tab_next_tick(const void *self, const Ui *ui) {
    const ObjectTab *tab = self;
    return byte_watch_next_tick(&tab->watch, ui->editor->input.now);
}

static void object_tab_drop(void *self) {
    ObjectTab *tab = self;
    byte_watch_finish(&tab->watch);
}

static const OverlayTabVTable object_tab_vtable = {
    .any = VTABLE_HEAD_OF(ObjectTab, object_tab_drop),
    .title = "Object",
    .build = object_tab_build,
    .next_tick = object_tab_next_tick,
};

BoxOverlayTab object_tab_new(void) {
    return (BoxOverlayTab){.any = box_new(&object_tab_vtable.any)};
}
