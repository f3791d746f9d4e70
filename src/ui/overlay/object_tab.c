/* The Object tab: one object's pointer diagram, whose slots open, and its data. */
#include "editor/commands/copy_diagram.h"
#include "inspect/diagram/notes.h"
#include "inspect/facts.h"
#include "ui/overlay/colors.h"
#include "ui/overlay/data.h"
#include "ui/overlay/diagram_view.h"
#include "ui/overlay/monitor.h"
#include "ui/overlay/slot_details.h"
#include "ui/overlay/subject.h"
#include "ui/overlay/tab.h"

#include <string.h>

static const double BUTTON_PADDING = 8, BUTTON_GAP = 4, LEAST_REVEALED = 6 * PAGE_LINE;

/* The object of the drawing that was last described, and how its cell has changed since it was
 * picked. */
typedef struct {
    Id id;
    uint32_t generation; /* of the document */
    Cell now, before;
} Followed;

typedef struct {
    const Slot *opened; /* its details show */
    Followed followed;
    DiagramView diagram;
    ByteWatch watch;
} ObjectTab;

static void follow(Followed *followed, const Editor *editor, Id id, Cell cell) {
    if (!id || followed->id != id || followed->generation != editor->document.generation)
        *followed = (Followed){.id = id, .generation = editor->document.generation};
    else if (followed->now.data != cell.data || followed->now.vtable != cell.vtable)
        followed->before = followed->now;
    followed->now = cell;
}

static double button_width(const char *label) {
    return ceil(text_size(label, &PAGE_SMALL).w) + 2 * BUTTON_PADDING;
}

static bool write_button(Page *page, double x, const char *label, bool is_chosen) {
    const Rect box = {page->line.x + x, page->line.y, button_width(label), PAGE_LINE};
    paint_plate(page->painter, box, 4, is_chosen ? diagram_on_dark.vtable.fill : PAGE_CARD,
                is_chosen ? PAGE_ADDRESS : PAGE_RAISED);
    const bool is_pressed = page_target(page, box);
    page_put(page, x + BUTTON_PADDING, PAGE_SMALL, PAGE_BRIGHT, "%s", label);
    return is_pressed;
}

/* Returns whether the user has just asked for a copy of the diagram. */
static bool write_title(Page *page, Subject subject) {
    static const char copy[] = "Copy to canvas";
    const DynDraw object = scene_object(subject.scene, subject.index);
    const char *state = subject.is_pinned ? "pinned" : "";
    const double copy_x = page->line.w - button_width(copy);
    const double state_x = copy_x - 8 - ceil(text_size(state, &PAGE_SMALL).w);
    g_autofree char *caption = subject_caption(page->ui, subject.index);
    page_dot(page, 0, vtable_color(object));
    const char *type = object.any.vtable->type->name;
    const double caption_x = 16 + ceil(text_size(type, &UI_TITLE).w) + 8;
    page_cell(page, 16, state_x - 24, UI_TITLE, PAGE_BRIGHT, "%s", type);
    if (caption_x < state_x - 8)
        page_cell(page, caption_x, state_x - 8 - caption_x, PAGE_SMALL, PAGE_DIM, "%s", caption);
    page_put(page, state_x, PAGE_SMALL, PAGE_DIM, "%s", state);
    const bool is_asked = write_button(page, copy_x, copy, false);
    page->line.y += PAGE_LINE + 6;
    return is_asked;
}

static const Slot *slot_named(const Trait *trait, const char *name) {
    for (size_t i = 0; i < trait_slot_count(trait); i++)
        if (strcmp(trait_slot(trait, i)->name, name) == 0)
            return trait_slot(trait, i);
    return NULL;
}

/* The first trait that has the place which is asked for. NULL if the view is to stay. */
static const Trait *trait_of_anchor(const char *anchor, const GArray *tables) {
    for (guint i = 0; anchor && i < tables->len; i++) {
        const Trait *trait = g_array_index(tables, TraitTable, i).trait;
        if ((g_str_has_prefix(anchor, "trait/") &&
             strcmp(anchor + strlen("trait/"), trait->name) == 0) ||
            (g_str_has_prefix(anchor, "slot/") && slot_named(trait, anchor + strlen("slot/"))))
            return trait;
    }
    return anchor ? &draw_trait : NULL;
}

static void write_trait_choice(Page *page, const Type *type) {
    const Trait **viewed = &page->ui->editor->inspector.viewed_as;
    g_autoptr(GArray) tables = tables_of(type);
    const Trait *asked = trait_of_anchor(page_asked_anchor(page), tables);
    *viewed = asked ? asked : *viewed;
    const Trait *shown = *viewed && type_vtable(type, *viewed) ? *viewed : &draw_trait;
    static const char label[] = "Upcast or cast to";
    page_put(page, 0, PAGE_SMALL, PAGE_DIM, "%s", label);
    double x = ceil(text_size(label, &PAGE_SMALL).w) + 8;
    for (guint i = 0; i < tables->len; i++) {
        const Trait *trait = g_array_index(tables, TraitTable, i).trait;
        g_autofree char *anchor = g_strconcat("trait/", trait->name, NULL);
        if (x + button_width(trait->name) > page->line.w) {
            page->line.y += PAGE_LINE + BUTTON_GAP;
            x = 0;
        }
        page_anchor(page, anchor);
        if (write_button(page, x, trait->name, trait == shown))
            *viewed = trait;
        x += button_width(trait->name) + BUTTON_GAP;
    }
    page->line.y += PAGE_LINE + 8;
}

static void write_slot(ObjectTab *tab, Page *page, size_t position, bool shows_calls) {
    const AnyVTable *vtable = pointers_table(&tab->diagram.pointers);
    const Slot *slot = trait_slot(tab->diagram.pointers.trait, position);
    const size_t calls =
        shows_calls ? tracer_slot_tally(page->ui->monitor->tracer, vtable, slot->offset).calls : 0;
    g_autofree char *anchor = g_strconcat("slot/", slot->name, NULL);
    g_autofree char *count = g_strdup_printf("×%zu", calls);
    const DiagramRow *row = diagram_view_row(&tab->diagram, position);
    const Rect box = {page->line.x, page->line.y, page->line.w, row->box.h};
    if (page_anchor(page, anchor))
        tab->opened = slot;
    if (calls > 0 && row->end + 4 + text_size(count, &PAGE_MONO).w <= page->line.w)
        page_cell(page, 0, page->line.w, PAGE_MONO_RIGHT, PAGE_DIM, "%s", count);
    diagram_view_write_row(&tab->diagram, page, position);
    const bool is_picked = page_target(page, box);
    if (is_picked)
        tab->opened = tab->opened == slot ? NULL : slot;
    if (tab->opened == slot)
        write_slot_details(page, vtable, slot, calls);
    if (is_picked) /* what opens below the panel's edge would go unnoticed */
        page->revealed = (Rect){box.x, box.y, box.w, MIN(page->line.y - box.y, LEAST_REVEALED)};
}

static void write_diagram(ObjectTab *tab, Page *page, bool shows_calls) {
    const DiagramView *diagram = &tab->diagram;
    const Pointers *pointers = &diagram->pointers;
    if (pointers->trait != &draw_trait) {
        g_autofree char *note = note_on_cast(pointers);
        page_paragraph(page, PAGE_BRIGHT, note);
        page->line.y += 8;
    }
    page_anchor_part(page, "pointer", diagram->layout.words);
    page_anchor_part(page, "sharers", diagram->layout.vector);
    page_anchor_part(page, "vtable", diagram->layout.table);
    if (pointers->own.vtable->size == 0)
        page_anchor_part(page, "data", diagram->layout.data);
    diagram_view_write_head(diagram, page);
    page->line.y -= PAGE_LINE - 2;
    page_cell(page, 0, page->line.w, (TextStyle){.size = 11.5, .align = ALIGN_RIGHT}, PAGE_DIM,
              "click a slot");
    page->line.y += PAGE_LINE - 2;
    for (size_t i = 0; i < trait_slot_count(pointers->trait); i++)
        write_slot(tab, page, i, shows_calls);
    page->line.y += 6;
    page_put(page, page_put(page, 0, PAGE_SMALL, PAGE_DIM, "A call uses both words:") + 8,
             PAGE_MONO, PAGE_BRIGHT, "vtable->method(data, …)");
    page_next_line(page);
}

static void write_object(ObjectTab *tab, Page *page, Subject subject) {
    Editor *editor = page->ui->editor;
    const bool is_control = editor->inspector.inspects_controls;
    const DynDraw object = scene_object(subject.scene, subject.index);
    const Node *node = scene_node(subject.scene, subject.index);
    const bool wants_copy = write_title(page, subject);
    write_trait_choice(page, object.any.vtable->type);
    follow(&tab->followed, editor, is_control ? 0 : node->id, cell_of(subject.index, object));
    const Pointers pointers = pointers_of(subject.scene, subject.index, editor->inspector.viewed_as,
                                          editor->play && !is_control, tab->followed.before);
    diagram_view_update(&tab->diagram, &pointers, page->line.w);
    /* Calls to the app's own controls are not counted, and those to a password tell its length. */
    write_diagram(tab, page, !is_control && !sharers_hold_secret(subject.scene, object));
    if (object.any.vtable->size > 0) {
        page_anchor_part(page, "data", (Rect){.y = 12, .h = 2 * PAGE_LINE + 10});
        write_data(page, &tab->watch, object, node);
    }
    if (wants_copy)
        copy_diagram(editor, &pointers);
}

static bool has_left(const Followed *followed, const Editor *editor) {
    return followed->id && !editor->inspector.inspects_controls &&
           followed->generation == editor->document.generation &&
           scene_find(editor->scene, followed->id) == SCENE_NONE;
}

static void write_departure(Page *page, Cell cell) {
    g_autofree char *note = g_strdup_printf(
        "The %s has left the vector. While undo or redo can bring it back, the history owns its "
        "box. The last owner drops it, by the slot at +0 of the vtable.",
        cell.vtable->type->name);
    page_paragraph(page, PAGE_WARM, note);
    page->line.y += 12;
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
                       ? "Hover over any control to open it up."
                   : scene_count(scene) > 0 ? "Hover over an object to open it up."
                                            : "Add an object, then hover over it.");
}

static void object_tab_build(void *self, Page *page) {
    ObjectTab *tab = self;
    /* A slot that was left open would push the place that is asked for out of view. */
    if (page_asked_anchor(page))
        tab->opened = NULL;
    subject_write_switch(page);
    const Subject subject = subject_of(page->ui);
    /* The panel's own picture changes by being described, and would flash for ever. */
    const bool is_own_picture = subject.scene == page->ui->scene &&
                                subject.index == scene_find(subject.scene, ui_key("overlay-panel"));
    if (subject.index == SCENE_NONE || is_own_picture)
        byte_watch_finish(&tab->watch);
    if (subject.index != SCENE_NONE) {
        write_object(tab, page, subject);
        return;
    }
    if (has_left(&tab->followed, page->ui->editor))
        write_departure(page, tab->followed.now);
    write_welcome(page, subject.scene);
}

static int64_t object_tab_next_tick(const void *self, const Ui *ui) {
    const ObjectTab *tab = self;
    return byte_watch_next_tick(&tab->watch, ui->editor->input.now);
}

static void object_tab_drop(void *self) {
    ObjectTab *tab = self;
    byte_watch_finish(&tab->watch);
    diagram_view_finish(&tab->diagram);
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
