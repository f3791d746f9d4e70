/* The Cost tab: one call with static and with dynamic dispatch, timed and disassembled. */
#include "inspect/code/linkage.h"
#include "inspect/cost/verdict.h"
#include "ui/overlay/slot_code.h"
#include "ui/overlay/tab.h"

static const Color STATIC_COLOR = PAGE_ADDRESS, DYNAMIC_COLOR = PAGE_WARM;
static const double BAR_X = 150, FIGURE_WIDTH = 58, BYTES_WIDTH = 70;
enum { WHOLE_FUNCTION = 400, ROUND_GAP_MS = 20 };

typedef struct {
    Experiment experiment;
    bool is_running;
    int64_t next_round;
    bool shows_switch;
} CostTab;

static const struct {
    const char *group; /* that it starts; may be NULL */
    const char *name;
    bool is_dynamic;
} BARS[TRIAL_COUNT] = {
    [TRIAL_INLINED] = {"All of one type", "static, inlined", false},
    [TRIAL_DIRECT] = {NULL, "static, a direct call", false},
    [TRIAL_DYN] = {NULL, "dynamic", true},
    [TRIAL_SWITCH_SHUFFLED] = {"A shuffled mix of four types", "static, a tag and a switch", false},
    [TRIAL_DYN_SHUFFLED] = {NULL, "dynamic", true},
    [TRIAL_DYN_SORTED] = {NULL, "dynamic, once sorted", true},
};

static void write_words(Page *page, Color color, const char *words) {
    page_paragraph(page, color, words);
    page->line.y += 6;
}

/* Takes the words. */
static void write_made_words(Page *page, Color color, char *words) {
    write_words(page, color, words);
    g_free(words);
}

static void write_button(CostTab *tab, Page *page) {
    const Rect box = {page->line.x, page->line.y, 124, 28};
    page_anchor_part(page, "cost/measure", (Rect){.y = -3, .h = box.h + 6});
    paint_fill(page->painter, path_crisp_box(box, 5), tab->is_running ? PAGE_RAISED : 0x5563e0ff);
    if (page_target(page, box) && !tab->is_running) {
        tab->experiment = (Experiment){0};
        tab->is_running = true;
        tab->next_round = page->ui->editor->input.now;
    }
    paint_line(page->painter,
               tab->is_running              ? "Measuring…"
               : tab->experiment.rounds > 0 ? "Measure again"
                                            : "Measure now",
               (TextStyle){.size = 13, .weight = WEIGHT_MEDIUM, .align = ALIGN_CENTER}, box,
               PAGE_BRIGHT);
    page->line.y += 4;
    page_put(page, box.w + 10, PAGE_SMALL, PAGE_DIM, "%s",
             tab->experiment.rounds > 0 ? "Time for one call; shorter is faster"
                                        : "Nothing has been measured yet");
    page->line.y += box.h + 2;
}

/* `timings` is NULL until there are some. */
static void write_chart(Page *page, const Timing *timings) {
    double longest = G_MINDOUBLE;
    for (Trial trial = 0; trial < TRIAL_COUNT && timings; trial++)
        longest = MAX(longest, timings[trial].median);
    for (Trial trial = 0; trial < TRIAL_COUNT; trial++) {
        if (BARS[trial].group) {
            page_put(page, 0, (TextStyle){.size = 12, .weight = WEIGHT_BOLD}, PAGE_BRIGHT, "%s",
                     BARS[trial].group);
            page_next_line(page);
        }
        const Color color = BARS[trial].is_dynamic ? DYNAMIC_COLOR : STATIC_COLOR;
        Rect bar = {page->line.x + BAR_X, page->line.y + 5, page->line.w - BAR_X - FIGURE_WIDTH,
                    10};
        page_cell(page, 0, BAR_X - 4, PAGE_SMALL, color, "%s", BARS[trial].name);
        paint_fill(page->painter, path_crisp_box(bar, 2), PAGE_CARD);
        if (timings) {
            bar.w = MAX(bar.w * timings[trial].median / longest, 2);
            paint_fill(page->painter, path_crisp_box(bar, 2), color);
            page_cell(page, 0, page->line.w, PAGE_MONO_RIGHT, PAGE_BRIGHT, "%.1f ns",
                      round(timings[trial].median * 10) / 10);
        } else {
            page_cell(page, 0, page->line.w, PAGE_MONO_RIGHT, PAGE_DIM, "?");
        }
        page_next_line(page);
    }
    page->line.y += 8;
}

static void write_measurement(CostTab *tab, Page *page) {
    const int64_t now = page->ui->editor->input.now;
    if (tab->is_running && now >= tab->next_round) {
        tab->is_running = experiment_run_round(&tab->experiment);
        tab->next_round = now + ROUND_GAP_MS;
    }
    write_button(tab, page);
    const bool has_timings = tab->experiment.rounds > 0;
    Timing timings[TRIAL_COUNT] = {0};
    for (Trial trial = 0; trial < TRIAL_COUNT && has_timings; trial++)
        timings[trial] = experiment_timing(&tab->experiment, trial);
    write_chart(page, has_timings ? timings : NULL);
    if (!has_timings || tab->is_running)
        return;
    write_made_words(page, PAGE_BRIGHT, verdict_in_short(timings));
    write_made_words(page, PAGE_DIM, verdict_on_one_type(timings));
    write_made_words(page, PAGE_DIM, verdict_on_a_mix(timings));
#if !defined __OPTIMIZE__ || defined __SANITIZE_ADDRESS__
    write_words(page, PAGE_WARM, "This is a build for debugging, so every figure is too high.");
#endif
}

static void write_function(Page *page, const char *start, const char *name, Total *function) {
    g_auto(Excerpt) source = built_in_paragraph(FIGURES_SOURCE, start);
    write_excerpt(page, source, source.first_line);
    page_put(page, 0, PAGE_SMALL, PAGE_DIM, "%s, as it is in memory now:", name);
    page_next_line(page);
    write_instructions(page, (uintptr_t)function, WHOLE_FUNCTION);
}

static void write_code(CostTab *tab, Page *page) {
    const Rect top = page->line;
    const bool is_asked = page_anchor(page, "cost/calls");
    page_heading(page, "Static", "like fn total<T: Figure>");
    write_words(page, PAGE_DIM,
                "The function is compiled again for each type. Each copy knows its method, and "
                "holds that method’s body in place of a call.");
    write_function(page, "#define TOTAL", "total_square", total_square);
    page_heading(page, "Dynamic", "like fn total(&[Box<dyn Figure>])");
    write_words(page, PAGE_DIM,
                "One function serves every type, even one that is written later. It reads the "
                "method’s address from each object’s vtable, and calls that.");
    write_function(page, "long total_dyn", "total_dyn", total_dyn);
    if (is_asked) /* the two are there to be compared */
        page->revealed = (Rect){top.x, top.y, top.w, page->line.y - top.y};
    page_heading(page, "Static, on a mix", "like match on an enum");
    write_words(page, PAGE_DIM,
                "A generic copy takes only one type. A mix needs a tag in each object and a switch "
                "that lists every type, so no plug-in can add one.");
    if (page_switch(page, "Show its code", tab->shows_switch))
        tab->shows_switch = !tab->shows_switch;
    if (tab->shows_switch)
        write_function(page, "long total_switch", "total_switch", total_switch);
}

static size_t write_size(Page *page, Color color, const char *prefix, const char *suffix,
                         size_t bytes) {
    page_cell(page, 12, page->line.w - BYTES_WIDTH, PAGE_MONO, color, "%s%s", prefix, suffix);
    page_cell(page, 0, page->line.w, PAGE_MONO_RIGHT, PAGE_DIM, "%zu", bytes);
    page_next_line(page);
    return bytes;
}

/* Writes above a list, once that has been added up. */
static void write_sum(Page heading, const char *way, size_t copies, size_t bytes) {
    page_put(&heading, 0, PAGE_SMALL, PAGE_BRIGHT, "%s: %zu cop%s of the function", way, copies,
             copies == 1 ? "y" : "ies");
    page_cell(&heading, 0, heading.line.w, PAGE_MONO_RIGHT, PAGE_BRIGHT, "%zu bytes", bytes);
}

static void write_copies(Page *page) {
    page->line.y += 4;
    page_anchor(page, "cost/copies");
    page_heading(page, "Copies", "what each way adds to the program");
    Page heading = *page;
    page_next_line(page);
    size_t bytes = 0, vtables = 0;
    /* A linker may fold copies that came out the same. */
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    for (FigureKind kind = 0; kind < FIGURE_KINDS; kind++) {
        const FigureCode code = figure_code(kind);
        if (g_hash_table_add(copies, GSIZE_TO_POINTER((uintptr_t)code.total)))
            bytes += write_size(page, STATIC_COLOR, "total_", code.name,
                                function_size((uintptr_t)code.total));
    }
    write_sum(heading, "Static", g_hash_table_size(copies), bytes);
    const size_t static_bytes = bytes;
    page->line.y += 4;
    heading = *page;
    page_next_line(page);
    bytes = write_size(page, DYNAMIC_COLOR, "total_dyn", "", function_size((uintptr_t)total_dyn));
    for (FigureKind kind = 0; kind < FIGURE_KINDS; kind++) {
        const FigureCode code = figure_code(kind);
        bytes +=
            write_size(page, DYNAMIC_COLOR, code.name, "_perimeter", function_size(code.method));
        vtables += code.vtable_size;
    }
    bytes += write_size(page, DYNAMIC_COLOR, "their vtables", "", vtables);
    write_sum(heading, "Dynamic", 1, bytes);
    page->line.y += 4;
    write_made_words(
        page, PAGE_DIM,
        g_strdup_printf(
            "With this one function, static dispatch takes %s room. Every further generic "
            "function is copied for each type again, while the methods and vtables are paid "
            "for once.",
            static_bytes < bytes   ? "less"
            : static_bytes > bytes ? "more"
                                   : "the same"));
}

static void write_method(Page *page) {
    page_heading(page, "Method", "how it is measured");
    write_made_words(
        page, PAGE_DIM,
        g_strdup_printf("Each way adds up the perimeters of the same %d,000 boxed figures, which "
                        "fit in the cache. In each of %d rounds the "
                        "ways take turns at %d passes, on this thread’s processor clock. Every "
                        "pass has a new shuffle, "
                        "so that the processor cannot learn it. A bar is the median round, loop "
                        "included. Two ways are "
                        "“about the same” if the middle halves of their rounds overlap.",
                        EXPERIMENT_BOXES / 1000, EXPERIMENT_ROUNDS, EXPERIMENT_PASSES));
    write_words(page, PAGE_DIM,
                "The types have one layout, so only the call differs; static code could also do "
                "without the boxes. The method is a single sum, and the more a method does, the "
                "less its call matters.");
}

static void cost_tab_build(void *self, Page *page) {
    CostTab *tab = self;
    page_anchor(page, "cost");
    page_put(page, 0, (TextStyle){.size = 15, .weight = WEIGHT_BOLD}, PAGE_BRIGHT,
             "What does the indirection cost?");
    page->line.y += PAGE_LINE + 4;
    write_words(page, PAGE_DIM,
                "A static call is settled by the compiler. A dynamic one goes through a vtable as "
                "the program runs. Here is one small method, called both ways.");
    page->line.y += 2;
    write_measurement(tab, page);
    write_code(tab, page);
    write_copies(page);
    write_method(page);
}

static int64_t cost_tab_next_tick(const void *self, const Ui *ui) {
    const CostTab *tab = self;
    (void)ui;
    return tab->is_running ? tab->next_round : TIME_NEVER;
}

static void cost_tab_drop(void *self) {
    CostTab *tab = self;
    experiment_finish(&tab->experiment);
}

static const OverlayTabVTable cost_tab_vtable = {
    .any = VTABLE_HEAD_OF(CostTab, cost_tab_drop),
    .title = "Cost",
    .build = cost_tab_build,
    .next_tick = cost_tab_next_tick,
};

BoxOverlayTab cost_tab_new(void) {
    return (BoxOverlayTab){.any = box_new(&cost_tab_vtable.any)};
}
