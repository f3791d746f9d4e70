#include "ui/overlay/slot_details.h"

#include "inspect/facts.h"
#include "ui/overlay/slot_code.h"

static const double MARGIN = 6, INDENT = 10;

static const char *number_explanation(const Slot *slot) {
    if (slot->offset == offsetof(AnyVTable, size))
        return "How many bytes a box allocates. Its holder does not know the type, so it reads "
               "them here.";
    return slot->offset == offsetof(AnyVTable, align)
               ? "The data’s address is always a multiple of this."
               : "A constant of the type, which is read with no call.";
}

static const char *slot_explanation(const Slot *slot, SlotFacts facts) {
    switch (slot->kind) {
    case SLOT_NUMBER:
        return number_explanation(slot);
    case SLOT_DESCRIPTOR:
        return "Its descriptor: the name, and the list of traits.";
    case SLOT_SUPERTRAIT:
        return facts.word ? "A supertrait’s table. An upcast to that trait loads this word."
                          : "The type has no table for this supertrait, so an upcast to it gets a "
                            "shared, empty one.";
    case SLOT_DESTRUCTOR:
        return facts.word ? "Releases what the data owns, before the box is freed."
                          : "The data owns nothing.";
    case SLOT_REQUIRED:
        return "Its own method, which every type must give.";
    case SLOT_DEFAULTED:
        break;
    }
    return facts.is_default ? "It gives none, so the trait’s default runs."
                            : "Its own method, in place of the trait’s default.";
}

static void write_origin(Page *page, Origin origin, size_t calls) {
    if (origin.symbol) {
        const double end = page_put(page, 0, PAGE_MONO, PAGE_BRIGHT, "%s", origin.symbol);
        if (origin.file)
            page_put(page, end + 10, PAGE_MONO, PAGE_GOOD, "%s:%d", origin.file, origin.line);
        page_next_line(page);
    }
    if (origin.module) {
        page_put(page, 0, PAGE_MONO, PAGE_ADDRESS, "%s+%s", origin.module, hex(origin.offset).text);
        if (calls > 0)
            page_cell(page, 0, page->line.w, PAGE_MONO_RIGHT, PAGE_DIM, "%zu call%s", calls,
                      calls == 1 ? "" : "s");
        page_next_line(page);
    }
}

void write_slot_details(Page *page, const AnyVTable *vtable, const Slot *slot, size_t calls) {
    const SlotFacts facts = slot_facts(vtable, slot);
    const Rect top = page->line;
    page->line = (Rect){top.x + INDENT, top.y + MARGIN, top.w - INDENT, top.h};
    page_paragraph(page, PAGE_BRIGHT, slot_explanation(slot, facts));
    page->line.y += 2;
    write_origin(page, facts.origin, calls);
    write_slot_code(page, facts.origin.address);
    page->line = (Rect){top.x, page->line.y + MARGIN, top.w, top.h};
    paint_fill(page->painter, path_crisp_box((Rect){top.x, top.y, 2, page->line.y - top.y}, 0),
               PAGE_ADDRESS);
}
