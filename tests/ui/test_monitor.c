/* What the overlay's Types, Calls and Frame tabs see as the app is used. */
#include "render/flashes.h"
#include "support/driver.h"
#include "ui/overlay/monitor.h"

static const char *const OBJECTS =
    "{'type':'rect','id':'r','x':0,'y':0,'w':100,'h':60,'fill':'#ff0000'},"
    "{'type':'checkbox','id':'c','x':0,'y':100,'w':160,'h':30,'label':'Tick'},"
    "{'type':'textbox','id':'p','x':0,'y':160,'w':160,'h':36,'password':true}";

static const char *const TABS[] = {"overlay-tab/Types", "overlay-tab/Calls", "overlay-tab/Frame"};

static Monitor *monitor(void) {
    return shell_monitor(app.shell);
}

static const Gesture *gesture(void) {
    return tracer_gesture(monitor()->tracer);
}

static void open_overlay(bool plays) {
    (plays ? play_objects : open_objects)(OBJECTS);
    press_keys("F12");
}

/* Leaves out the queries, whose number is the caches' business. A dot is a level of nesting. */
static void describe(GString *text, const CallList *list) {
    static const char *const queries[] = {"measure", "bounds", "outline", "role",    "is_disabled",
                                          "value",   "layout", "follows", "options", NULL};
    for (size_t i = 0; i < list->length; i++) {
        const ListedCall *listed = &list->calls[i];
        const char *slot = call_slot(&listed->call)->name;
        if (!g_strv_contains(queries, slot))
            g_string_append_printf(text, " %.*s%s::%s%s%s", (int)listed->depth, "........",
                                   listed->call.object.vtable->type->name, slot,
                                   listed->result ? "=" : "", listed->result ? listed->result : "");
    }
}

static char *story(void) {
    GString *text = g_string_new(gesture()->title);
    for (size_t i = 0; i < gesture()->event_count; i++) {
        g_string_append_printf(text, " [%s]", gesture()->events[i].name);
        describe(text, &gesture()->events[i].handling);
        describe(text, &gesture()->events[i].repainting);
    }
    return g_string_free(text, FALSE);
}

#define ASSERT_STORY(wanted)                                                                       \
    do {                                                                                           \
        g_autofree char *told = story();                                                           \
        ck_assert_str_eq(told, (wanted));                                                          \
    } while (0)

START_TEST(nothing_is_watched_while_the_overlay_is_closed)
{
    open_objects(OBJECTS);
    click_object("r");
    ck_assert_ptr_null(monitor());
    press_keys("F12");
    ck_assert_uint_eq(gesture()->event_count, 0);
    press_keys("F12");
    ck_assert_ptr_null(monitor());
    ck_assert_ptr_null(trace_observer);
}
END_TEST

START_TEST(a_click_in_edit_goes_through_the_tool)
{
    open_overlay(false);
    click_object("r");
    ASSERT_STORY("Click [press] Idle::handle=Pressed .rect::hit=true ..rect::draw .Idle::drop "
                 "[release] Pressed::handle=Idle .Pressed::drop");
}
END_TEST

START_TEST(a_click_in_play_goes_to_the_widget)
{
    open_overlay(true);
    click_object("c");
    ASSERT_STORY("Click [press] checkbox::hit=true checkbox::event=ignored checkbox::draw "
                 "[release] checkbox::hit=true checkbox::event=ignored "
                 "checkbox::event=value, activated checkbox::set_value checkbox::draw");
}
END_TEST

START_TEST(a_drag_replaces_the_state_box_and_its_moves_fold)
{
    open_overlay(false);
    press_at((Point){50, 30});
    ck_assert_ptr_eq(gesture()->states[1].data, app.editor->state.data);
    for (int i = 1; i <= 30; i++)
        move_to((Point){60 + i, 30});
    ck_assert_ptr_eq(gesture()->states[2].data, app.editor->state.data);
    release_at((Point){90, 30});
    static const char *const states[] = {"Idle", "Pressed", "Moving", "Idle"};
    ck_assert_uint_eq(gesture()->state_count, 4);
    for (size_t i = 0; i < 4; i++)
        ck_assert_str_eq(gesture()->states[i].vtable->type->name, states[i]);
    ck_assert_uint_eq(gesture()->event_count, 4);
    ck_assert_uint_eq(gesture()->events[2].count, 30); /* release_at moves first */
    g_autofree char *told = story();
    ASSERT_CONTAINS(told, "[move] Pressed::handle=Moving .Pressed::drop .Moving::handle=Moving");
}
END_TEST

START_TEST(an_object_that_leaves_the_history_is_seen_to_drop)
{
    open_overlay(false);
    click_object("r");
    press_keys("Ctrl+d");
    const void *copy =
        scene_object(app.editor->scene, index_of(app.editor->scene, selected_id())).data;
    press_keys("Ctrl+z Delete");
    const CallList *list = &gesture()->events[0].handling;
    size_t drops = 0;
    for (size_t i = 0; i < list->length; i++)
        drops += list->calls[i].call.object.data == copy && list->calls[i].call.trait == &any_trait;
    ck_assert_uint_eq(drops, 1);
}
END_TEST

START_TEST(the_overlay_neither_wipes_nor_adds_to_what_it_shows)
{
    open_overlay(false);
    click_object("r");
    g_autofree char *before = story();
    const Type *type = scene_object(app.editor->scene, 0).any.vtable->type;
    const size_t calls = tracer_type_calls(monitor()->tracer, type);
    ck_assert_uint_gt(calls, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(TABS); i++) {
        click_control(TABS[i]);
        turn_wheel(0, 1);
        pass_time(1000);
    }
    press_keys("F6 Left Down");
    ASSERT_STORY(before);
    ck_assert_uint_eq(tracer_type_calls(monitor()->tracer, type), calls);
}
END_TEST

START_TEST(no_call_to_a_password_is_counted)
{
    open_overlay(true);
    press_keys("Tab Tab");
    type_text("secret");
    const DynDraw password = scene_object(app.editor->scene, 2);
    ck_assert_str_eq(widget_value(widget_of(password)).text, "secret");
    ck_assert_uint_eq(tracer_type_calls(monitor()->tracer, password.any.vtable->type), 0);
}
END_TEST

START_TEST(no_key_of_a_password_is_named)
{
    open_overlay(true);
    click_object("p");
    type_text("r");
    g_autofree char *first = story();
    ck_assert(g_str_has_prefix(first, "Typing [key]"));
    ASSERT_CONTAINS(first, "textbox::set_text");
    type_text("7");
    ASSERT_STORY(first);
}
END_TEST

START_TEST(a_shortcut_is_named_by_its_command)
{
    open_overlay(false);
    press_keys("r");
    ASSERT_CONTAINS(gesture()->title, "Rectangle");
}
END_TEST

START_TEST(each_tab_comes_to_rest_even_with_flashes)
{
    open_overlay(false);
    click_control(TABS[_i]);
    monitor()->shows_flashes = true;
    drag((Point){50, 30}, (Point){250, 50});
    const size_t frames = monitor()->frames.total;
    ck_assert_uint_gt(frames, 0);
    pass_time(5000);
    ck_assert_int_eq(shell_next_tick(app.shell), TIME_NEVER);
    ck_assert_uint_eq(monitor()->frames.total, frames);
}
END_TEST

START_TEST(a_flash_covers_what_was_drawn_and_leaves_no_trace)
{
    open_overlay(false);
    click_object("c");
    monitor()->shows_flashes = true;
    const Point by_the_box = {150, 115}, far_off = {300, 400};
    const Color near_before = window_pixel(by_the_box), far_before = window_pixel(far_off);
    press_keys("Right");
    ck_assert_uint_ne(window_pixel(by_the_box), near_before);
    ck_assert_uint_eq(window_pixel(far_off), far_before);
    pass_time(2 * (int64_t)FLASH_MS);
    ck_assert_uint_eq(window_pixel(by_the_box), near_before);
}
END_TEST

static size_t tiles_that_are(TileState state) {
    size_t count = 0;
    for (guint i = 0; i < monitor()->tiles.tiles->len; i++)
        count += g_array_index(monitor()->tiles.tiles, TileFact, i).state == state;
    return count;
}

START_TEST(a_pan_reuses_tiles_and_calls_no_draw)
{
    open_overlay(false);
    const AnyVTable *vtable = scene_object(app.editor->scene, 0).any.vtable;
    ck_assert_uint_gt(tiles_that_are(TILE_DRAWN), 0);
    ck_assert_uint_eq(monitor()->tiles.pictures, 3);
    move_to((Point){300, 400});
    for (int i = 0; i < 4; i++)
        turn_wheel(0, i % 2 ? -1 : 1);
    ck_assert_uint_eq(tiles_that_are(TILE_DRAWN), 0);
    ck_assert_uint_gt(tiles_that_are(TILE_REUSED), 0);
    ck_assert_uint_eq(
        tracer_slot_tally(monitor()->tracer, vtable, offsetof(DrawVTable, draw)).calls, 1);
}
END_TEST

START_TEST(the_tabs_buttons_work_from_the_keyboard)
{
    open_overlay(false);
    click_control("overlay-tab/Frame");
    press_keys("F6 Down Enter");
    ck_assert(monitor()->shows_flashes);
    const Type *type = scene_object(app.editor->scene, 0).any.vtable->type;
    ck_assert_uint_gt(tracer_type_calls(monitor()->tracer, type), 0);
    click_control("overlay-tab/Types");
    for (int i = 0; i < 12; i++)
        press_keys("Down");
    press_keys("Enter");
    ck_assert_uint_eq(tracer_type_calls(monitor()->tracer, type), 0);
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *all = suite_with_app("monitor", &tests);
    tcase_add_test(tests, nothing_is_watched_while_the_overlay_is_closed);
    tcase_add_test(tests, a_click_in_edit_goes_through_the_tool);
    tcase_add_test(tests, a_click_in_play_goes_to_the_widget);
    tcase_add_test(tests, a_drag_replaces_the_state_box_and_its_moves_fold);
    tcase_add_test(tests, an_object_that_leaves_the_history_is_seen_to_drop);
    tcase_add_test(tests, the_overlay_neither_wipes_nor_adds_to_what_it_shows);
    tcase_add_test(tests, no_call_to_a_password_is_counted);
    tcase_add_test(tests, no_key_of_a_password_is_named);
    tcase_add_test(tests, a_shortcut_is_named_by_its_command);
    tcase_add_loop_test(tests, each_tab_comes_to_rest_even_with_flashes, 0, G_N_ELEMENTS(TABS));
    tcase_add_test(tests, a_flash_covers_what_was_drawn_and_leaves_no_trace);
    tcase_add_test(tests, a_pan_reuses_tiles_and_calls_no_draw);
    tcase_add_test(tests, the_tabs_buttons_work_from_the_keyboard);
    return all;
}
