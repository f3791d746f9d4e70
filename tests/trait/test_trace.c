/* The hook in the dispatch functions, and what the tracer makes of it. */
#include "catalog/builtins.h"
#include "inspect/amounts.h"
#include "inspect/census.h"
#include "inspect/frame_log.h"
#include "object/object.h"
#include "object/widget.h"
#include "support/support.h"

static const DrawContext CONTEXT = {.size = {100, 40}, .theme = &theme_light};
static Tracer *tracer;
static BoxDraw button, line;

static void set_up(void) {
    tracer = tracer_new();
    button = object_new(&button_type);
    line = object_new(&line_type);
    tracer_begin_gesture(tracer, "test", button.any.ref);
    tracer_begin_event(tracer, "press", false);
}

static void tear_down(void) {
    box_drop(&button.any);
    box_drop(&line.any);
    tracer_free(tracer);
}

static const CallList *listed(void) {
    return &tracer_gesture(tracer)->events[0].handling;
}

static size_t calls_to(DynDraw object, size_t offset) {
    return tracer_slot_tally(tracer, object.any.vtable, offset).calls;
}

START_TEST(a_call_is_reported_with_its_pointers_slot_and_function)
{
    TRACE_TO(tracer_observer(tracer));
    const DynWidget widget = widget_of(button.ref);
    widget_role(widget);
    ck_assert_uint_eq(listed()->length, 1);
    const Call *call = &listed()->calls[0].call;
    ck_assert_ptr_eq(call->object.data, button.data);
    ck_assert_ptr_eq(call->object.vtable, widget.vtable);
    ck_assert_ptr_eq(call->trait, &widget_trait);
    ck_assert_uint_eq(call->offset, offsetof(WidgetVTable, role));
    ck_assert_uint_eq(call_function(call), (uintptr_t)widget.vtable->role);
}
END_TEST

START_TEST(every_method_reports_its_own_slot)
{
    BoxDraw select = object_new(&select_type), text = object_new(&text_type);
    const DynWidget widget = widget_of(select.ref);
    const DynLabel label = label_of(text.ref);
    TRACE_TO(tracer_observer(tracer));
    picture_unref(draw_record(select.ref, &CONTEXT));
    draw_hit(select.ref, &CONTEXT, (Point){1, 1}, 0);
    draw_bounds(select.ref, &CONTEXT);
    Path outline = draw_outline(select.ref, &CONTEXT);
    path_finish(&outline);
    draw_measure(select.ref, &CONTEXT);
    widget_role(widget);
    widget_event(widget, &CONTEXT, &(InputEvent){.kind = INPUT_MOVE});
    widget_set_value(widget, widget_value(widget));
    widget_options(widget);
    widget_selected(widget);
    widget_option_box(widget, &CONTEXT, 0);
    widget_range(widget);
    widget_follows(widget);
    widget_is_disabled(widget);
    label_layout(label, &CONTEXT);
    label_set_rich_text(label, "words", NULL);
    box_drop(&select.any);
    box_drop(&text.any);

    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < listed()->length; i++)
        if (listed()->calls[i].depth == 0)
            g_string_append_printf(names, "%s ", call_slot(&listed()->calls[i].call)->name);
    ck_assert_str_eq(names->str, "draw hit bounds outline measure role event value set_value "
                                 "options selected option_box range follows is_disabled layout "
                                 "set_text set_spans drop drop ");
}
END_TEST

START_TEST(a_default_is_marked_and_holds_the_calls_it_makes)
{
    DrawVTable table = *button.vtable;
    table.hit = NULL;
    TRACE_TO(tracer_observer(tracer));
    ck_assert(
        draw_hit((DynDraw){.data = button.data, .vtable = &table}, &CONTEXT, (Point){50, 20}, 0));
    const ListedCall *calls = listed()->calls;
    ck_assert_uint_eq(listed()->length, 2);
    ck_assert_uint_eq(call_function(&calls[0].call), 0);
    ck_assert_str_eq(calls[0].result, "true");
    ck_assert_uint_eq(calls[1].depth, 1);
    ck_assert_uint_eq(call_function(&calls[1].call), (uintptr_t)table.draw);
}
END_TEST

START_TEST(repeats_fold_and_say_whether_the_objects_differed)
{
    BoxDraw other = object_new(&button_type);
    {
        TRACE_TO(tracer_observer(tracer));
        for (int i = 0; i < 1000; i++)
            draw_measure(line.ref, &CONTEXT);
        draw_measure(button.ref, &CONTEXT);
        draw_measure(other.ref, &CONTEXT);
    }
    box_drop(&other.any);
    const ListedCall *calls = listed()->calls;
    ck_assert_uint_eq(listed()->length, 2);
    ck_assert_uint_eq(listed()->total, 1002);
    ck_assert(calls[0].count == 1000 && !calls[0].has_many_objects);
    ck_assert(calls[1].count == 2 && calls[1].has_many_objects);
}
END_TEST

START_TEST(calls_that_take_turns_fold_together)
{
    TRACE_TO(tracer_observer(tracer));
    for (int i = 0; i < 50; i++) {
        draw_measure(line.ref, &CONTEXT);
        draw_measure(button.ref, &CONTEXT);
    }
    ck_assert_uint_eq(listed()->length, 2);
    ck_assert_uint_eq(listed()->calls[0].cycle, 2);
    ck_assert_uint_eq(listed()->calls[1].count, 50);
}
END_TEST

START_TEST(a_flood_is_counted_but_not_kept)
{
    g_autofree CallList *list = g_new0(CallList, 1);
    for (size_t i = 0; i < MAX_LISTED_CALLS + 7; i++) {
        call_list_enter(list, (Call){.offset = i});
        call_list_leave(list, NULL, 1);
    }
    ck_assert(list->length == MAX_LISTED_CALLS && list->unlisted == 7);
    *list = (CallList){0};
    for (size_t i = 0; i < MAX_CALL_DEPTH + 3; i++)
        call_list_enter(list, (Call){0});
    for (size_t i = 0; i < MAX_CALL_DEPTH + 3; i++)
        call_list_leave(list, NULL, 1);
    ck_assert(list->length == MAX_CALL_DEPTH && list->unlisted == 3 && list->depth == 0);
}
END_TEST

static void *measure_line(void *unused) {
    draw_measure(line.ref, &CONTEXT);
    return unused;
}

static void list_a_call(void) {
    TRACE_TO(tracer_lister(tracer));
    measure_line(NULL);
}

START_TEST(only_the_observed_block_and_thread_are_counted)
{
    measure_line(NULL);
    {
        TRACE_TO(tracer_observer(tracer));
        g_thread_join(g_thread_new("other", measure_line, NULL));
        list_a_call();
        measure_line(NULL);
    }
    measure_line(NULL);
    ck_assert_uint_eq(calls_to(line.ref, offsetof(DrawVTable, measure)), 1);
    ck_assert_uint_eq(listed()->total, 2);
    tracer_reset_tallies(tracer);
    ck_assert_uint_eq(calls_to(line.ref, offsetof(DrawVTable, measure)), 0);
}
END_TEST

static const CensusRow *row_at(const Census *census, size_t i) {
    return &g_array_index(census->rows, CensusRow, i);
}

static Drawing *three_types(void) {
    return parse_objects("{'type':'button'},{'type':'rect'},{'type':'rect'},{'type':'rect'},"
                         "{'type':'slider'},{'type':'slider'}");
}

START_TEST(the_census_adds_up_every_table_of_a_type)
{
    g_autoptr(Drawing) drawing = three_types();
    Census census = {0};
    {
        TRACE_TO(tracer_observer(tracer));
        widget_role(widget_of(button.ref));
        label_layout(label_of(button.ref), &CONTEXT);
    }
    census_update(&census, drawing->scene, 1, false, tracer);
    const size_t *rects = row_at(&census, 1)->figures;
    ck_assert_uint_eq(row_at(&census, 0)->figures[CENSUS_CALLS], 2);
    ck_assert(rects[CENSUS_COUNT] == 3 && rects[CENSUS_CALLS] == 0);
    ck_assert_uint_eq(rects[CENSUS_SIZE], rect_type.type.size);
    ck_assert_uint_eq(rects[CENSUS_ALIGN], rect_type.type.align);
    ck_assert_uint_eq(rects[CENSUS_BYTES], 3 * rect_type.type.size);
    census_finish(&census);
}
END_TEST

START_TEST(the_census_sorts_by_any_column_either_way)
{
    g_autoptr(Drawing) drawing = three_types();
    Census census = {0};
    census_update(&census, drawing->scene, 1, false, tracer);
    for (CensusColumn column = CENSUS_COUNT; column < CENSUS_COLUMNS; column++) {
        census_sort(&census, column, true);
        for (size_t i = 1; i < 3; i++)
            ck_assert_uint_ge(row_at(&census, i - 1)->figures[column],
                              row_at(&census, i)->figures[column]);
    }
    census_sort(&census, CENSUS_COUNT, false);
    ck_assert_str_eq(row_at(&census, 2)->vtable->any.type->name, "rect");
    census_sort(&census, CENSUS_NAME, true);
    ck_assert_str_eq(row_at(&census, 0)->vtable->any.type->name, "slider");
    census_finish(&census);
}
END_TEST

START_TEST(the_census_is_not_taken_again_at_rest_or_in_a_drag)
{
    g_autoptr(Drawing) drawing = three_types();
    Scene *scene = drawing->scene;
    Census census = {0};
    census_update(&census, scene, 1, false, tracer);
    census_update(&census, scene, 1, false, tracer);
    scene_edit_node(scene, 0)->box.x++;
    census_update(&census, scene, 1, true, tracer);
    ck_assert_uint_eq(census.scans, 1);
    scene_insert_one(scene, 0,
                     (Entry){node_new(symbol_intern("new"), (Rect){0}), object_new(&line_type)});
    census_update(&census, scene, 1, true, tracer);
    ck_assert_uint_eq(census.rows->len, 4);
    census_finish(&census);
}
END_TEST

START_TEST(the_frame_log_keeps_the_latest)
{
    FrameLog log = {0};
    for (int i = 1; i <= LOGGED_FRAMES + 50; i++)
        frame_log_add(&log, (FrameTime){i, 1, 2});
    ck_assert_uint_eq(frame_log_length(&log), LOGGED_FRAMES);
    ck_assert_int_eq(frame_log_at(&log, 0).input, LOGGED_FRAMES + 50);
    ck_assert_int_eq(frame_log_rank(&log, 0), 51 + 3);
    ck_assert_int_eq(frame_log_rank(&log, 1), LOGGED_FRAMES + 50 + 3);
}
END_TEST

#define ASSERT_AMOUNT(amount, wanted) ck_assert_int_eq(g_strcmp0((amount).text, (wanted)), 0)

START_TEST(amounts_stay_short)
{
    ASSERT_AMOUNT(amount_of_time(840), "840 ns");
    ASSERT_AMOUNT(amount_of_time(9960), "10 µs");
    ASSERT_AMOUNT(amount_of_time(999600), "1.0 ms");
    ASSERT_AMOUNT(amount_of_things(100000), "100000");
    ASSERT_AMOUNT(amount_of_bytes(7200000), "7.2 MB");
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *all = suite_with_case("trace", &tests);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_call_is_reported_with_its_pointers_slot_and_function);
    tcase_add_test(tests, every_method_reports_its_own_slot);
    tcase_add_test(tests, a_default_is_marked_and_holds_the_calls_it_makes);
    tcase_add_test(tests, repeats_fold_and_say_whether_the_objects_differed);
    tcase_add_test(tests, calls_that_take_turns_fold_together);
    tcase_add_test(tests, a_flood_is_counted_but_not_kept);
    tcase_add_test(tests, only_the_observed_block_and_thread_are_counted);
    tcase_add_test(tests, the_census_adds_up_every_table_of_a_type);
    tcase_add_test(tests, the_census_sorts_by_any_column_either_way);
    tcase_add_test(tests, the_census_is_not_taken_again_at_rest_or_in_a_drag);
    tcase_add_test(tests, the_frame_log_keeps_the_latest);
    tcase_add_test(tests, amounts_stay_short);
    return all;
}
