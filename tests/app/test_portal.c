/* Choosing files through a mock of the desktop's portal, on a bus of the test's own. */
#include "support/programs/desktop.h"

#include <gio/gio.h>
#include <string.h>

#define PORTAL_PATH "/org/freedesktop/portal/desktop"
#define CHOOSER_ARGUMENTS                                                                          \
    "<arg type='s'/><arg type='s'/><arg type='a{sv}'/><arg type='o' direction='out'/>"

static struct {
    GDBusConnection *bus;
    GDBusNodeInfo *interfaces;
    char *sender, *request;
    char *call; /* the last, in words */
} portal;

static const GDBusInterfaceVTable methods;

static void on_call(GDBusConnection *bus, const char *sender, const char *path,
                    const char *interface, const char *method, GVariant *arguments,
                    GDBusMethodInvocation *invocation, void *unused) {
    (void)path, (void)interface, (void)unused;
    if (strcmp(method, "Read") == 0) {
        g_dbus_method_invocation_return_value(invocation, g_variant_new_parsed("(<<@u 1>>,)"));
        return;
    }
    g_autofree char *printed = g_variant_print(arguments, FALSE);
    g_free(portal.call);
    portal.call = g_strconcat(method, printed, NULL);
    if (strcmp(method, "Close") == 0) {
        g_dbus_method_invocation_return_value(invocation, NULL);
        return;
    }
    g_autoptr(GVariant) options = g_variant_get_child_value(arguments, 2);
    const char *token = NULL;
    ck_assert(g_variant_lookup(options, "handle_token", "&s", &token));
    g_autofree char *escaped = g_strdelimit(g_strdup(sender + 1), ".", '_');
    g_free(portal.sender);
    g_free(portal.request);
    portal.sender = g_strdup(sender);
    portal.request = g_strdup_printf(PORTAL_PATH "/request/%s/%s", escaped, token);
    g_dbus_connection_register_object(bus, portal.request, portal.interfaces->interfaces[1],
                                      &methods, NULL, NULL, NULL);
    g_dbus_method_invocation_return_value(invocation, g_variant_new("(o)", portal.request));
}

static const GDBusInterfaceVTable methods = {.method_call = on_call};

/* It knows of no services, so it can start none. */
static char *start_bus(void) {
    char *address = g_strconcat("unix:path=", desktop.home, "/test-bus", NULL);
    g_autofree char *text = g_markup_printf_escaped(
        "<busconfig><type>session</type><listen>%s</listen><policy context='default'>"
        "<allow send_destination='*'/><allow receive_sender='*'/><allow own='*'/>"
        "</policy></busconfig>",
        address);
    g_free(write_text(desktop.home, "bus.conf", text));
    start_tool((char *[]){"dbus-daemon", "--nofork", "--config-file=bus.conf", NULL});
    WAIT_UNTIL(prints("ls", "test-bus"));
    set_desktop_variable("DBUS_SESSION_BUS_ADDRESS", address);
    return address;
}

static void start_portal(void) {
    g_autofree char *address = start_bus();
    WAIT_UNTIL((portal.bus = g_dbus_connection_new_for_address_sync(
                    address,
                    G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                        G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
                    NULL, NULL, NULL)));
    portal.interfaces = g_dbus_node_info_new_for_xml(
        "<node><interface name='org.freedesktop.portal.FileChooser'>"
        "<method name='OpenFile'>" CHOOSER_ARGUMENTS "</method>"
        "<method name='SaveFile'>" CHOOSER_ARGUMENTS "</method></interface>"
        "<interface name='org.freedesktop.portal.Request'><method "
        "name='Close'/></interface>"
        "<interface name='org.freedesktop.portal.Settings'><method name='Read'><arg type='s'/>"
        "<arg type='s'/><arg type='v' direction='out'/></method></interface></node>",
        NULL);
    g_dbus_connection_register_object(portal.bus, PORTAL_PATH, portal.interfaces->interfaces[0],
                                      &methods, NULL, NULL, NULL);
    g_autoptr(GVariant) owned = g_dbus_connection_call_sync(
        portal.bus, "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus",
        "RequestName", g_variant_new("(su)", "org.freedesktop.portal.Desktop", 0), NULL,
        G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL);
    ck_assert_ptr_nonnull(owned);
}

static void await_call_after(const char *keys) {
    g_clear_pointer(&portal.call, g_free);
    run_tool("xdotool key %s", keys);
    while (!portal.call)
        g_main_context_iteration(NULL, TRUE);
}

static void choose(const char *name) {
    g_autofree char *path = g_build_filename(desktop.home, name, NULL);
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_dbus_connection_emit_signal(portal.bus, portal.sender, portal.request,
                                  "org.freedesktop.portal.Request", "Response",
                                  g_variant_new_parsed("(@u 0, {'uris': <[%s]>})", uri), NULL);
}

static bool start_desktop_with_bus(void) {
    if (!is_installed_or_skip("dbus-daemon") || !start_desktop())
        return false;
    g_free(write_text(desktop.home, "old one.dyndraw",
                      "{\"format\":\"dyndraw\",\"version\":1,\"objects\":[{\"type\":\"rect\"}]}"));
    return true;
}

START_TEST(files_are_opened_and_saved_through_the_portal)
{
    if (!start_desktop_with_bus())
        return;
    start_portal();
    start_program("first.dyndraw");
    await_call_after("ctrl+o");
    run_tool("xdotool getactivewindow");
    g_autofree char *start = g_strdup_printf(
        "OpenFile('x11:%lx'", (unsigned long)g_ascii_strtoull(desktop.output, NULL, 10));
    ASSERT_CONTAINS(portal.call, start);
    ASSERT_CONTAINS(portal.call, "'*.[pP][nN][gG]'");
    choose("old one.dyndraw");
    WAIT_UNTIL(title_has("old one.dyndraw"));

    await_call_after("ctrl+shift+s");
    ASSERT_CONTAINS(portal.call, "SaveFile");
    ASSERT_CONTAINS(portal.call, "'current_name': <'old one.dyndraw'>");
    ASSERT_CONTAINS(portal.call, desktop.home);
    choose("new");
    WAIT_UNTIL(title_has("new.dyndraw"));
    ck_assert(prints("cat new.dyndraw", "rect"));

    /* The chooser has asked about replacing it. */
    await_call_after("ctrl+shift+s");
    choose("old one.dyndraw");
    WAIT_UNTIL(title_has("old one.dyndraw"));
    quit_program();
    stop_desktop();
}
END_TEST

START_TEST(the_drawing_waits_for_the_chooser_and_esc_closes_that)
{
    if (!start_desktop_with_bus())
        return;
    start_portal();
    start_program("old one.dyndraw");
    await_call_after("ctrl+o");
    await_call_after("ctrl+a Delete Escape");
    ck_assert_str_eq(portal.call, "Close()");
    ck_assert(!title_has("*"));
    quit_program();
    stop_desktop();
}
END_TEST

START_TEST(with_no_portal_or_no_bus_the_dialog_is_our_own)
{
    if (!start_desktop_with_bus())
        return;
    if (_i == 0)
        g_free(start_bus());
    start_program("first.dyndraw");
    /* The first keys can come before the bus has said that there is no portal. */
    WAIT_UNTIL(prints("xdotool key Escape ctrl+o sleep 0.2 type 'old one.dyndraw'", "") &&
               prints("xdotool key Return sleep 0.2", "") && title_has("old one.dyndraw"));
    quit_program();
    stop_desktop();
}
END_TEST

static void respond(const char *arguments) {
    g_autoptr(GVariant) parsed = g_variant_parse(NULL, arguments, NULL, NULL, NULL);
    g_dbus_connection_emit_signal(portal.bus, portal.sender, portal.request,
                                  "org.freedesktop.portal.Request", "Response", parsed, NULL);
    g_dbus_connection_flush_sync(portal.bus, NULL, NULL);
}

/* Where a question of ours shows in its place, the keys press Cancel, and nothing is saved. */
static void save_in_own_dialog(void) {
    WAIT_UNTIL(prints("xdotool sleep 0.5 key ctrl+a type own", "") &&
               prints("xdotool key Return sleep 0.2", "") && title_has("own.dyndraw"));
}

START_TEST(a_portal_that_fails_leaves_our_own_dialog)
{
    static const char *const failures[] = {"(@u 2, @a{sv} {})", "(@u 7, @a{sv} {})",
                                           "(@u 0, @a{sv} {})", "(@u 0, {'uris': <@as []>})",
                                           "('nonsense',)",     NULL};
    if (!start_desktop_with_bus())
        return;
    start_portal();
    start_program("first.dyndraw");
    await_call_after("ctrl+shift+s");
    if (failures[_i])
        respond(failures[_i]);
    else
        g_dbus_connection_close_sync(portal.bus, NULL, NULL);
    save_in_own_dialog();
    quit_program();
    stop_desktop();
}
END_TEST

START_TEST(a_chooser_that_is_closed_later_leaves_the_offer_of_our_own)
{
    if (!start_desktop_with_bus())
        return;
    start_portal();
    start_program("first.dyndraw");
    await_call_after("ctrl+shift+s");
    g_usleep(2 * G_TIME_SPAN_SECOND);
    respond("(@u 2, @a{sv} {})");
    run_tool("xdotool sleep 0.5 key Tab Return");
    save_in_own_dialog();
    quit_program();
    stop_desktop();
}
END_TEST

static bool canvas_looks_light(void) {
    while (g_main_context_iteration(NULL, FALSE))
        continue;
    g_auto(Pixels) pixels = screen_pixels((Rect){200, 300, 1, 1});
    return color_legible_on(pixel_at(pixels, 0, 0)) != COLOR_WHITE;
}

START_TEST(the_canvas_follows_the_desktop)
{
    if (!start_desktop_with_bus())
        return;
    start_portal();
    g_dbus_connection_register_object(portal.bus, PORTAL_PATH, portal.interfaces->interfaces[2],
                                      &methods, NULL, NULL, NULL);
    start_program(NULL);
    WAIT_UNTIL(!canvas_looks_light());
    g_dbus_connection_emit_signal(
        portal.bus, NULL, PORTAL_PATH, "org.freedesktop.portal.Settings", "SettingChanged",
        g_variant_new_parsed("('org.freedesktop.appearance', 'color-scheme', <@u 2>)"), NULL);
    WAIT_UNTIL(canvas_looks_light());
    quit_program();
    stop_desktop();
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_case("portal", &tests);
    tcase_add_test(tests, the_canvas_follows_the_desktop);
    tcase_add_test(tests, files_are_opened_and_saved_through_the_portal);
    tcase_add_test(tests, the_drawing_waits_for_the_chooser_and_esc_closes_that);
    tcase_add_loop_test(tests, with_no_portal_or_no_bus_the_dialog_is_our_own, 0, 2);
    tcase_add_loop_test(tests, a_portal_that_fails_leaves_our_own_dialog, 0, 6);
    tcase_add_test(tests, a_chooser_that_is_closed_later_leaves_the_offer_of_our_own);
    return made;
}
