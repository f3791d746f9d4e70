#include "support/programs/browser.h"

#include "base/json.h"
#include "object/json_writer.h"
#include "support/programs/program.h"

#include <glib-unix.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Chromium reads commands from the first, and writes to the second. */
static const int PROTOCOL_DESCRIPTORS[] = {3, 4};

enum { MODIFIER_SHIFT = 8 };

static struct {
    TempFolder *home;
    GPid pid;
    FILE *commands, *messages;
    char *session; /* of the one tab */
    int last_id, loads, pages;
    char *page_url;
    char *answer, *trouble;
} browser;

/* `path` is keys with dots between. */
static const Json *json_at(const Json *json, const char *path) {
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    for (char **key = keys; *key && json; key++)
        json = json_member(json, *key);
    return json;
}

typedef struct {
    const char *source;
    const char *wanted; /* the path of the text to keep as the answer, or NULL */
    bool is_reply;
} Message;

static bool is_trouble(const char *method, const Json *event) {
    if (strcmp(method, "Network.requestWillBeSent") == 0) {
        const char *url = json_at(event, "params.request.url")->text;
        return !g_str_has_prefix(url, "data:") && g_strcmp0(url, browser.page_url) != 0;
    }
    if (strcmp(method, "Log.entryAdded") == 0)
        return strcmp(json_at(event, "params.entry.level")->text, "error") == 0;
    return strcmp(method, "Runtime.exceptionThrown") == 0 ||
           strcmp(method, "Page.javascriptDialogOpening") == 0;
}

static bool take_message(void *context, const Json *root, GError **error) {
    (void)error;
    Message *message = context;
    const Json *method = json_member(root, "method");
    if (method) {
        browser.loads += strcmp(method->text, "Page.loadEventFired") == 0;
        if (!browser.trouble && is_trouble(method->text, root))
            browser.trouble = g_strdup(message->source);
        return true;
    }
    const Json *answer = json_at(root, message->wanted ? message->wanted : "result");
    ck_assert_msg(answer, "Chromium said %.900s", message->source);
    g_free(browser.answer);
    browser.answer = message->wanted ? g_strdup(answer->text) : NULL;
    message->is_reply = true;
    return true;
}

/* Returns whether it was a reply, rather than an event. */
static bool read_message(const char *wanted) {
    g_autofree char *source = NULL;
    size_t room = 0;
    const ssize_t length = getdelim(&source, &room, '\0', browser.messages);
    ck_assert_msg(length > 0, "Chromium has ended");
    g_autoptr(GBytes) bytes = g_bytes_new_static(source, (size_t)length - 1);
    Message message = {source, wanted, false};
    const JsonHandler handler = {.streamed_key = "", .on_root = take_message, .context = &message};
    ck_assert(json_read(bytes, "Chromium", &handler, NULL));
    return message.is_reply;
}

static void send_command(const char *method, const char *parameters) {
    (void)fprintf(browser.commands, "{\"id\":%d,\"method\":\"%s\",\"params\":{%s}",
                  ++browser.last_id, method, parameters);
    if (browser.session)
        (void)fprintf(browser.commands, ",\"sessionId\":\"%s\"", browser.session);
    (void)fwrite("}", 1, sizeof "}", browser.commands);
    ck_assert_int_eq(fflush(browser.commands), 0);
}

/* Returns the text at `wanted` in the reply. The format is that of the parameters' members. */
G_GNUC_PRINTF(3, 4)
static const char *call(const char *method, const char *wanted, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *parameters = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    send_command(method, parameters);
    while (!read_message(wanted))
        continue;
    return browser.answer;
}

static char *quoted(const char *text) {
    GString *json = g_string_new(NULL);
    json_put_string(json, NULL, text);
    return g_string_free(json, FALSE);
}

static void spawn_chromium(void) {
    g_autofree char *profile = g_strconcat("--user-data-dir=", browser.home, "/profile", NULL);
    const char *const argv[] = {"chromium",
                                "--headless",
                                "--disable-gpu",
                                "--disable-quic",
                                "--no-first-run",
                                "--disable-background-networking",
                                "--disable-component-update",
                                "--disable-sync",
                                "--remote-debugging-pipe",
                                profile,
                                "about:blank",
                                geteuid() == 0 ? "--no-sandbox"
                                               : NULL, /* as root it starts no other way */
                                NULL};
    g_auto(GStrv) environment = environment_within(browser.home);
    int commands[2], messages[2];
    ck_assert(g_unix_open_pipe(commands, FD_CLOEXEC, NULL));
    ck_assert(g_unix_open_pipe(messages, FD_CLOEXEC, NULL));
    ck_assert(g_spawn_async_with_pipes_and_fds(
        browser.home, argv, (const char *const *)environment,
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL |
            G_SPAWN_STDERR_TO_DEV_NULL,
        end_with_parent, NULL, -1, -1, -1, (const int[]){commands[0], messages[1]},
        PROTOCOL_DESCRIPTORS, 2, &browser.pid, NULL, NULL, NULL, NULL));
    close(commands[0]);
    close(messages[1]);
    browser.commands = fdopen(commands[1], "w");
    browser.messages = fdopen(messages[0], "r");
}

bool start_browser(void) {
    if (!is_installed_or_skip("chromium"))
        return false;
    browser.home = temp_folder_new();
    spawn_chromium();
    const char *tab = call("Target.createTarget", "result.targetId", "\"url\":\"about:blank\"");
    browser.session = g_strdup(call("Target.attachToTarget", "result.sessionId",
                                    "\"targetId\":\"%s\",\"flatten\":true", tab));
    static const char *const reports[] = {"Page.enable", "Network.enable", "Log.enable",
                                          "Runtime.enable"};
    for (size_t i = 0; i < G_N_ELEMENTS(reports); i++)
        call(reports[i], NULL, " ");
    return true;
}

void stop_browser(void) {
    g_clear_pointer(&browser.session, g_free);
    send_command("Browser.close", "");
    while (fgetc(browser.messages) != EOF)
        continue;
    waitpid(browser.pid, NULL, 0);
    (void)fclose(browser.commands);
    (void)fclose(browser.messages);
    temp_folder_free(browser.home);
    g_clear_pointer(&browser.page_url, g_free);
    g_clear_pointer(&browser.answer, g_free);
    g_clear_pointer(&browser.trouble, g_free);
}

void browser_resize(int width, int height) {
    call("Emulation.setDeviceMetricsOverride", NULL,
         "\"width\":%d,\"height\":%d,\"deviceScaleFactor\":1,\"mobile\":false", width, height);
    browser_ask("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
}

void browser_open(GBytes *html) {
    g_autofree char *path = g_strdup_printf("%s/%d.html", browser.home, ++browser.pages);
    ck_assert(g_file_set_contents(path, g_bytes_get_data(html, NULL),
                                  (gssize)g_bytes_get_size(html), NULL));
    g_free(browser.page_url);
    browser.page_url = g_filename_to_uri(path, NULL, NULL);
    browser_resize(1000, 720);
    const int loads = browser.loads;
    call("Page.navigate", NULL, "\"url\":\"%s\"", browser.page_url);
    while (browser.loads == loads)
        read_message(NULL);
}

const char *browser_ask(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *expression = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *as_text = g_strdup_printf("Promise.resolve(%s).then(String)", expression);
    g_autofree char *json = quoted(as_text);
    return call("Runtime.evaluate", "result.result.value",
                "\"expression\":%s,\"awaitPromise\":true", json);
}

void browser_click(Point at) {
    static const char *const events[] = {"mousePressed", "mouseReleased"};
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
        call("Input.dispatchMouseEvent", NULL,
             "\"type\":\"%s\",\"x\":%s,\"y\":%s,\"button\":\"left\",\"clickCount\":1", events[i],
             number_text(at.x).text, number_text(at.y).text);
}

static void strike(const char *key, int code, const char *text, int modifiers) {
    g_autofree char *key_json = quoted(key), *text_json = quoted(text);
    static const char *const events[] = {"keyDown", "keyUp"};
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
        call("Input.dispatchKeyEvent", NULL,
             "\"type\":\"%s\",\"key\":%s,\"text\":%s,\"windowsVirtualKeyCode\":%d,\"modifiers\":%d",
             events[i], key_json, text_json, code, modifiers);
}

void browser_type(const char *text) {
    for (; *text; text = g_utf8_next_char(text)) {
        g_autofree char *character = g_utf8_substring(text, 0, 1);
        strike(character, 0, character, 0);
    }
}

void browser_press(const char *chord) {
    static const struct {
        const char *name, *key, *text;
        int code;
    } keys[] = {
        {"Tab", "Tab", "", 9},     {"Enter", "Enter", "\r", 13},    {"Space", " ", " ", 32},
        {"End", "End", "", 35},    {"Home", "Home", "", 36},        {"Left", "ArrowLeft", "", 37},
        {"Up", "ArrowUp", "", 38}, {"Right", "ArrowRight", "", 39}, {"Down", "ArrowDown", "", 40},
        {"Esc", "Escape", "", 27},
    };
    const bool is_shifted = g_str_has_prefix(chord, "Shift+");
    size_t i = 0;
    while (strcmp(keys[i].name, is_shifted ? chord + strlen("Shift+") : chord) != 0)
        ck_assert_msg(++i < G_N_ELEMENTS(keys), "there is no key \"%s\"", chord);
    strike(keys[i].key, keys[i].code, keys[i].text, is_shifted ? MODIFIER_SHIFT : 0);
}

Pixels browser_screenshot(void) {
    size_t size = 0;
    guchar *png = g_base64_decode(call("Page.captureScreenshot", "result.data", " "), &size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(png, size);
    return decode_pixels(bytes);
}

const char *browser_trouble(void) {
    return browser.trouble ? browser.trouble : "";
}
