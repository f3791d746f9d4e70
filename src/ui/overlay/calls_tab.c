/* The Calls tab: the tool's state box, and the dispatches that the last click or key caused. */
#include "inspect/amounts.h"
#include "inspect/facts.h"
#include "ui/overlay/colors.h"
#include "ui/overlay/monitor.h"
#include "ui/overlay/tab.h"

enum { CALL_HEIGHT = 36, SECOND_LINE = 15, INDENT = 12, MAX_INDENTS = 5 };
static const Color DROP_COLOR = 0xffa8a8ff;
#define FINE_PRINT ((TextStyle){.font = FONT_MONO, .size = 10.5})

typedef struct {
    bool shows_queries;
} CallsTab;

static void write_state_card(Page *page, DynAny state) {
    const Rect card = {page->line.x, page->line.y, page->line.w, 2 * PAGE_LINE + 14};
    paint_fill(page->painter, path_crisp_box(card, 6), PAGE_CARD);
    page->line.y += 7;
    const double x = page_put(page, 10, UI_TITLE, PAGE_WARM, "%s", state.vtable->type->name);
    page_put(page, x + 10, PAGE_MONO, PAGE_DIM, "size %zu · align %zu%s", state.vtable->size,
             state.vtable->align, state.vtable->size == 0 ? " · no allocation" : "");
    page_next_line(page);
    page_put(page, page_put(page, 10, PAGE_MONO, PAGE_DIM, "data") + 7, PAGE_MONO, PAGE_ADDRESS,
             "%s", hex((uintptr_t)state.data).text);
    page_put(page, page_put(page, card.w / 2, PAGE_MONO, PAGE_DIM, "vtable") + 7, PAGE_MONO,
             PAGE_ADDRESS, "%s", hex((uintptr_t)state.vtable).text);
    page->line.y = card.y + card.h + 6;
}

/* Each box that the gesture went through, with its size. */
static void write_state_trail(Page *page, const Gesture *gesture) {
    double x = 0;
    for (size_t i = 0; gesture->state_count > 1 && i < gesture->state_count; i++) {
        const AnyVTable *vtable = gesture->states[i].vtable;
        if (i > 0)
            x = page_put(page, x + 5, PAGE_SMALL, PAGE_DIM, "→") + 5;
        x = page_put(page, x, PAGE_SMALL, i + 1 == gesture->state_count ? PAGE_WARM : PAGE_BRIGHT,
                     "%s", vtable->type->name);
        x = page_put(page, x + 4, PAGE_SMALL, PAGE_DIM, "%zu B", vtable->size);
    }
    if (gesture->state_count <= 1)
        page_put(page, 0, PAGE_SMALL, PAGE_DIM, "%s",
                 page->ui->editor->play ? "Play sends events to widgets, so the tool rests."
                                        : "Drag an object to see this box replaced.");
    page_next_line(page);
}

static Color type_color(DynAny object) {
    const DynDraw drawn = {.any = dyn_query(object, &draw_trait)};
    return drawn.vtable ? color_mix(vtable_color(drawn), COLOR_WHITE, 0.5) : PAGE_WARM;
}

static double put_type(const Page *page, double x, DynAny object) {
    return page_put(page, x, PAGE_MONO, type_color(object), "%s", object.vtable->type->name);
}

/* As Rust would spell it: <button as Widget>::event(click) → activated. A drop is no trait's
 * method there, but the compiler's drop_in_place::<button>. */
static void write_signature(const Page *page, double x, const ListedCall *listed) {
    const Call *call = &listed->call;
    const Slot *slot = call_slot(call);
    if (slot->kind == SLOT_DESTRUCTOR) {
        x = page_put(page, x, PAGE_MONO, DROP_COLOR, "drop_in_place");
        x = put_type(page, page_put(page, x, PAGE_MONO, PAGE_DIM, "::<"), call->object);
        page_put(page, x, PAGE_MONO, PAGE_DIM, ">");
        return;
    }
    x = put_type(page, page_put(page, x, PAGE_MONO, PAGE_DIM, "<"), call->object);
    x = page_put(page, x + 6, PAGE_MONO, PAGE_DIM, "as %s>::", call->trait->name);
    x = page_put(page, x, PAGE_MONO, PAGE_BRIGHT, "%s", slot->name);
    if (call->argument)
        x = page_put(page, x, PAGE_MONO, PAGE_DIM, "(%s)", call->argument);
    if (listed->result)
        page_put(page, x + 6, PAGE_MONO, PAGE_GOOD, "→ %s", listed->result);
}

static void write_target(const Page *page, double x, const ListedCall *listed) {
    const uintptr_t function = call_function(&listed->call);
    const char *name = slot_meaning(call_slot(&listed->call), function);
    TextStyle right = FINE_PRINT;
    right.align = ALIGN_RIGHT;
    const double time_x = page->line.w - 44, count_x = time_x - (listed->count > 1 ? 52 : 0);
    x = page_put(page, x, FINE_PRINT, PAGE_ADDRESS, "%s%s",
                 hex((uintptr_t)listed->call.object.data).text,
                 listed->has_many_objects ? " …" : "") +
        8;
    page_cell(page, x, count_x - x, FINE_PRINT, function ? PAGE_DIM : color_faded(PAGE_WARM, 0.8),
              "%s", name ? name : hex(function).text);
    if (listed->count > 1)
        page_cell(page, count_x, time_x - count_x - 4, right, PAGE_BRIGHT, "×%s",
                  amount_of_things(listed->count).text);
    page_cell(page, time_x, 44, right, PAGE_DIM, "%s", amount_of_time(listed->nanoseconds).text);
}

static void paint_upright(const Page *page, double x, double top, double height, Color color) {
    paint_fill(page->painter, path_crisp_box((Rect){page->line.x + x, top, 1, height}, 0), color);
}

/* A bracket at the right joins calls that took turns. */
static void write_call(Page *page, const ListedCall *listed, bool takes_turns) {
    const double top = page->line.y;
    const unsigned indents = MIN(listed->depth, MAX_INDENTS);
    if (top + CALL_HEIGHT > page->view.y && top < page->view.y + page->view.h) {
        if (takes_turns)
            paint_upright(page, page->line.w + 4, top, CALL_HEIGHT, PAGE_DIM);
        for (unsigned i = 0; i < indents; i++)
            paint_upright(page, i * INDENT + 3, top, CALL_HEIGHT, PAGE_RAISED);
        write_signature(page, indents * INDENT, listed);
        page->line.y += SECOND_LINE;
        write_target(page, indents * INDENT + 7, listed);
    }
    page->line.y = top + CALL_HEIGHT;
}

/* It only asks the object about itself. There are many, and they bury what happened. */
static bool is_query(const Call *call) {
    static const char *const deeds[] = {"draw",      "hit",  "event", "handle",
                                        "interrupt", "drop", NULL};
    const char *name = call_slot(call)->name;
    return !g_strv_contains(deeds, name) && !g_str_has_prefix(name, "set_");
}

/* The first from `i` on that is shown, or the list's length. A query hides the calls it made. */
static size_t next_shown(const CallsTab *tab, const CallList *list, size_t i) {
    while (!tab->shows_queries && i < list->length && is_query(&list->calls[i].call)) {
        const unsigned depth = list->calls[i++].depth;
        while (i < list->length && list->calls[i].depth > depth)
            i++;
    }
    return i;
}

static void write_list_title(const CallsTab *tab, Page *page, const char *title,
                             const CallList *list) {
    size_t shown = list->unlisted;
    for (size_t i = next_shown(tab, list, 0); i < list->length; i = next_shown(tab, list, i + 1))
        shown += list->calls[i].count;
    g_autofree char *part = shown < list->total ? g_strdup_printf("%zu of ", shown) : g_strdup("");
    page->line.y += 5;
    paint_fill(page->painter, path_crisp_box(page_row_box(page), 4), PAGE_CARD);
    page_put(page, 0, PAGE_SMALL, PAGE_BRIGHT, "%s", title);
    page_cell(page, 0, page->line.w, (TextStyle){.size = 12, .align = ALIGN_RIGHT}, PAGE_DIM,
              "%s%zu call%s", part, list->total, list->total == 1 ? "" : "s");
    page->line.y += PAGE_LINE + 2;
}

static void write_list(const CallsTab *tab, Page *page, const char *title, const CallList *list) {
    write_list_title(tab, page, title, list);
    size_t turns_end = 0, shown = next_shown(tab, list, 0);
    for (size_t i = 0; i < list->length; i++) {
        turns_end = MAX(turns_end, i + list->calls[i].cycle);
        if (i != shown)
            continue;
        write_call(page, &list->calls[i], tab->shows_queries && i < turns_end);
        shown = next_shown(tab, list, i + 1);
    }
    if (list->unlisted > 0) {
        page_put(page, 0, PAGE_SMALL, PAGE_DIM, "and %zu more", list->unlisted);
        page_next_line(page);
    }
}

static void write_event(const CallsTab *tab, Page *page, const TracedEvent *event) {
    g_autofree char *title = event->count > 1
                                 ? g_strdup_printf("%s, the last of %zu", event->name, event->count)
                                 : g_strdup(event->name);
    write_list(tab, page, title, &event->handling);
    if (next_shown(tab, &event->repainting, 0) < event->repainting.length)
        write_list(tab, page, "repaint", &event->repainting);
}

static void calls_tab_build(void *self, Page *page) {
    CallsTab *tab = self;
    const Gesture *gesture = tracer_gesture(page->ui->monitor->tracer);
    page_anchor(page, "tool");
    page_put(page, page_put(page, 0, UI_TITLE, PAGE_BRIGHT, "Tool") + 8, UI_TEXT, PAGE_DIM,
             "Box<dyn ToolState>");
    page->line.y += PAGE_LINE + 4;
    write_state_card(page, page->ui->editor->state.any.ref);
    write_state_trail(page, gesture);
    if (gesture->event_count == 0) {
        page_heading(page, "No calls yet", "");
        page_paragraph(page, PAGE_DIM,
                       "Click an object or press a key. Each call that it causes through a vtable "
                       "is listed here, with the data pointer it was given and the function that "
                       "the slot led to.");
        return;
    }
    page_heading(page, gesture->title,
                 gesture->event_count > 2 ? "with its drag, call by call" : "call by call");
    if (page_switch(page, "Show queries too, such as measure and role", tab->shows_queries))
        tab->shows_queries = !tab->shows_queries;
    for (size_t i = 0; i < gesture->event_count; i++)
        write_event(tab, page, &gesture->events[i]);
}

static const OverlayTabVTable calls_tab_vtable = {
    .any = VTABLE_HEAD_OF(CallsTab, NULL),
    .title = "Calls",
    .build = calls_tab_build,
};

BoxOverlayTab calls_tab_new(void) {
    return (BoxOverlayTab){.any = box_new(&calls_tab_vtable.any)};
}
