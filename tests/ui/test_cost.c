/* The overlay's Cost tab, and the experiment behind it. */
#include "support/driver.h"
#include "support/overlay_kit.h"

#include "inspect/code/disassembly.h"
#include "inspect/code/linkage.h"
#include "inspect/cost/verdict.h"

static int indirect_calls_in(Total *function) {
    g_autoptr(GArray) code = disassemble((uintptr_t)function, 100000);
    ck_assert_uint_gt(code->len, 0);
    int count = 0;
    for (guint i = 0; i < code->len; i++) {
        const Instruction *each = &g_array_index(code, Instruction, i);
        count += each->is_indirect && each->flow == FLOW_CALL;
    }
    return count;
}

START_TEST(only_the_dynamic_way_calls_indirectly)
{
    ck_assert_int_gt(indirect_calls_in(total_dyn), 0);
    ck_assert_int_eq(indirect_calls_in(total_called) + indirect_calls_in(total_switch), 0);
    for (FigureKind kind = 0; kind < FIGURE_KINDS; kind++)
        ck_assert_int_eq(indirect_calls_in(figure_code(kind).total), 0);
}
END_TEST

START_TEST(every_way_does_the_same_work)
{
    static const long perimeters[] = {12, 14, 12, 18};
    for (FigureKind kind = 0; kind < FIGURE_KINDS; kind++) {
        Vec figures = {0};
        vec_push(&figures, figure_new(kind, 3, 4, 5));
        ck_assert_int_eq(figure_code(kind).total(&figures), perimeters[kind]);
        ck_assert_int_eq(total_switch(&figures), perimeters[kind]);
        ck_assert_int_eq(total_dyn(&figures), perimeters[kind]);
        vec_finish(&figures);
    }
    Experiment experiment = {0};
    ck_assert(experiment_run_round(&experiment));
    const long *totals = experiment.totals;
    ck_assert_int_eq(totals[TRIAL_DIRECT], totals[TRIAL_INLINED]);
    ck_assert_int_eq(totals[TRIAL_DYN], totals[TRIAL_INLINED]);
    ck_assert_int_eq(totals[TRIAL_DYN_SHUFFLED], totals[TRIAL_SWITCH_SHUFFLED]);
    ck_assert_int_ne(totals[TRIAL_DYN_SHUFFLED], totals[TRIAL_DYN]);
    const long first_shuffle = totals[TRIAL_DYN_SHUFFLED];
    experiment_run_round(&experiment);
    ck_assert_int_ne(totals[TRIAL_DYN_SHUFFLED], first_shuffle);
    experiment_finish(&experiment);
}
END_TEST

START_TEST(the_verdict_follows_the_figures)
{
    static const struct {
        double medians[TRIAL_COUNT], spread;
        const char *parts[3];
    } cases[] = {
        {{0.44, 1.3, 1.36, 4, 8, 1.4},
         0.1,
         {"costs 1.0 ns a call on one type, and 4.0 ns a call on a shuffled mix. At its slowest, "
          "2.1",
          "the same as a direct call, which takes 0.9 ns more than inlined code. So the main cost "
          "is the inlining",
          "6.6 ns more than on a sorted one. The processor guesses"}},
        {{1, 1, 3, 9, 8, 8},
         0.1,
         {"nothing measurable on a shuffled", "going through the table",
          "1.0 ns less than a switch"}},
        {{1, 2, 3, 4, 5, 3},
         5,
         {"nothing measurable on one", "about the same as inlined",
          "about the same as on a sorted"}},
    };
    Timing timings[TRIAL_COUNT];
    for (Trial trial = 0; trial < TRIAL_COUNT; trial++) {
        const double median = cases[_i].medians[trial];
        timings[trial] = (Timing){median, median - cases[_i].spread, median + cases[_i].spread};
    }
    char *verdicts[] = {verdict_in_short(timings), verdict_on_one_type(timings),
                        verdict_on_a_mix(timings)};
    for (size_t i = 0; i < G_N_ELEMENTS(verdicts); i++) {
        ASSERT_CONTAINS(verdicts[i], cases[_i].parts[i]);
        g_free(verdicts[i]);
    }
}
END_TEST

START_TEST(the_button_measures_a_round_at_a_time)
{
    restart_app(800, 600);
    press_keys("F12");
    click_control("overlay-tab/Cost");
    ck_assert(panel_says("Measure now") && !panel_says(" ns|"));
    ck_assert(panel_says("Nothing has been measured"));
    press_keys("F6 Down Enter");
    ck_assert(panel_says("Measuring") && !panel_says("Here and now"));
    pass_time(1000);
    ck_assert(panel_says("Measure again") && panel_says(" ns|") && panel_says("Here and now"));
    ck_assert(!panel_says("Nothing has been measured"));
    /* Quitting in the middle must leak nothing. */
    press_keys("Enter");
    ck_assert(panel_says("Measuring"));
}
END_TEST

START_TEST(the_tab_shows_the_code_and_counts_its_bytes)
{
    press_keys("F12 Alt+6 F6");
    g_autoptr(GString) seen = g_string_new(NULL);
    for (int i = 0; i < 20; i++) {
        g_autofree char *text = panel_text();
        g_string_append(seen, text);
        send_event((InputEvent){.kind = INPUT_KEY, .key = KEY_PAGE_DOWN});
    }
    size_t bytes = 0;
    for (FigureKind kind = 0; kind < FIGURE_KINDS; kind++)
        bytes += function_size((uintptr_t)figure_code(kind).total);
    g_autofree char *sum = g_strdup_printf("4 copies of the function|%zu bytes|", bytes);
    ASSERT_CONTAINS(seen->str, sum);
    ASSERT_CONTAINS(seen->str, "#define TOTAL(T)");
    ASSERT_CONTAINS(seen->str, "it.vtable->perimeter(it.data)");
    ASSERT_CONTAINS(seen->str, "← indirect call");
}
END_TEST

START_TEST(a_lesson_can_open_each_part)
{
    static const char *const places[][2] = {{"cost:cost", "What does the indirection cost?"},
                                            {"cost:cost/measure", "Measure now"},
                                            {"cost:cost/copies", "total_hexagon"}};
    press_keys("F12");
    app.editor->inspector.asked_place = symbol_intern(places[_i][0]);
    press_keys("F6");
    ck_assert_uint_eq(app.editor->inspector.found_place, symbol_intern(places[_i][0]));
    ck_assert(panel_says(places[_i][1]));
}
END_TEST

START_TEST(the_two_calls_are_brought_to_the_top)
{
    restart_app(1320, 840);
    press_keys("F12");
    app.editor->inspector.asked_place = symbol_intern("cost:cost/calls");
    press_keys("F6");
    ck_assert(panel_says("like fn total<T: Figure>") && !panel_says("All of one type"));
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("cost", &tests);
    tcase_add_test(tests, only_the_dynamic_way_calls_indirectly);
    tcase_add_test(tests, every_way_does_the_same_work);
    tcase_add_loop_test(tests, the_verdict_follows_the_figures, 0, 3);
    tcase_add_test(tests, the_button_measures_a_round_at_a_time);
    tcase_add_test(tests, the_tab_shows_the_code_and_counts_its_bytes);
    tcase_add_loop_test(tests, a_lesson_can_open_each_part, 0, 3);
    tcase_add_test(tests, the_two_calls_are_brought_to_the_top);
    return made;
}
