/* What reaches the app from outside: text, files, the clipboard and plug-ins. */
#include "support/monkey/monkey.h"

#include "catalog/plugins.h"
#include "editor/clipboard/placing.h"
#include "editor/files/document.h"
#include "formats/excalidraw/library_shelf.h"
#include "formats/image/file.h"
#include "support/plugin_kit.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

const char *some_text(void) {
    /* clang-format off */
    static const char *const texts[] = {
        "a", "e", "o", " ", "Sign in", "email", "two\nlines", "a, b\tc\n1, 2\t3\n", "\n",
        "\r\n",
        "a few words that are long enough to wrap in most of the boxes that they get into",
        "{email}", "{", "{{}}", "#f00", "#12345678", "none", "serif", "<b>&amp;\"'\\", "%s%n",
        "e\u0301\u0323", "\u0301", "İßǆ", "ﬃ", "مرحبا ", "abc אבג 12", "日本語", "한", "नमस्ते",
        "ไทย", "👩\u200d👩\u200d👧", "🇳🇴", "\u200d", "\u202eover\u202c", "\u2028", "\u2029",
        "\ufeff", "\ufffd", "\U0010ffff", "\u00a0", "\x01\x1b[0m\x7f",
    };
    /* clang-format on */
    return one_in(8) ? some_number() : ONE_OF(texts);
}

const char *some_number(void) {
    static const char *const usual[] = {"0", "1", "2", "3", "12", "45", "90", "100", "250", "0.5"};
    static const char *const odd[] = {"-5",   "-0",    "0.0004", "1,5", "1e3", "99999", "1e9",
                                      "-1e9", "1e308", "1e-320", "nan", "inf", "0x10",  "50%"};
    return one_in(4) ? ONE_OF(odd) : ONE_OF(usual);
}

/* Files. */

#define ELEMENTS                                                                                   \
    "[{'id':'a','type':'rectangle','x':0,'y':0,'width':80,'height':40,'groupIds':['g']},"          \
    "{'id':'b','type':'text','x':0,'y':50,'width':80,'height':20,'text':'Hi','groupIds':['g']}]"

static const struct {
    const char *name, *text;
} written[] = {
    {"board.excalidraw", "{'type':'excalidraw','version':2,'elements':" ELEMENTS "}"},
    {"kit.excalidrawlib", "{'type':'excalidrawlib','version':1,'library':[" ELEMENTS "]}"},
    {"broken.dyndraw", "{'format':'dyndraw','version':1,'objects':[{"},
    {"odd.dyndraw",
     "{'format':'dyndraw','version':1,'objects':[{'type':'gauge','x':40,'y':40,'value':90},"
     "{'id':'g','type':'group'},{'id':'u','parent':'g','type':'unheard-of','w':90,'h':50,'k':[1]},"
     "{'id':'t','parent':'g','type':'table','x':200,'y':0,'angle':30},"
     "{'type':'textbox','name':'email','x':0,'y':200},{'type':'text','y':260,'text':'To {email}'},"
     "{'type':'button','y':300,'on_click':[{'do':'set','target':'t','value':1,"
     "'if':{'name':'email','equals':''}},{'do':'toggle','target':'g'}]},"
     "{'type':'arrow','from':'u','to':'t'},{'type':'arrow','from':'t','to':'t'}]}"},
    {"art.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='60' height='40'>"
                "<circle cx='30' cy='20' r='18' fill='teal'/></svg>"},
};

static const char *const drawings[] = {"architecture.dyndraw", "shop.dyndraw", "sign-in.dyndraw",
                                       "tour.dyndraw",         "odd.dyndraw",  "picture.png"};
enum { EXAMPLES = 4 };

const char *some_file_name(void) {
    static const char *const names[] = {"new",
                                        "new.png",
                                        "new.svg",
                                        "new.pdf",
                                        "new.html",
                                        "é 日本",
                                        "-",
                                        "folder",
                                        "folder/a",
                                        "missing/a",
                                        "~",
                                        "picture.png",
                                        "..",
                                        "../../escaped",
                                        "kit.excalidrawlib",
                                        "board.excalidraw",
                                        "broken.dyndraw"};
    return one_in(3) ? ONE_OF(drawings) : ONE_OF(names);
}

/* The app's own way would wait for the disk. This way leaves the end of a longer file in place. */
static void put_file(const char *path, GBytes *bytes) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    (void)g_unlink(path);
    if (!g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL))
        monkey_fail("%s cannot be written", path);
}

static GBytes *some_png(void) {
    const int width = 1 + roll(200), height = 1 + roll(150);
    g_auto(Pixels) pixels = {g_new(uint32_t, (size_t)width * height), width, height};
    for (int i = 0; i < width * height; i++)
        pixels.argb[i] = 0xff000000 | (uint32_t)(i % width) << 16 | (uint32_t)(i / width);
    return png_encode(pixels);
}

/* Plug-ins: the example, one whose values no longer fit, and one that lacks a property. */

static GBytes *plugin_builds[3];

void monkey_prepare(const char *folder) {
    static const char *const changes[][2] = {
        {"Gauge", "Dial"}, {", 100", ", 80"}, {"{COLOR(Gauge, stroke, 0x12a594ff)},", ""}};
    g_autofree char *example = source_path("assets/examples/gauge.c");
    g_autofree char *text = read_text(example);
    for (size_t i = 0; i < G_N_ELEMENTS(plugin_builds); i++) {
        g_autoptr(GString) source = g_string_new(text);
        g_string_replace(source, "#include <dyndraw.h>", "", 1);
        g_string_replace(source, changes[i][0], changes[i][1], 0);
        g_autofree char *built = build_plugin(folder, "gauge.so", source->str);
        plugin_builds[i] = file_read(built, NULL);
    }
}

static void put_some_plugin(void) {
    static const char *const path = ".data/dyndraw/plugins/gauge.so";
    GBytes *build = ONE_OF(plugin_builds);
    g_autoptr(GBytes) half_written = g_bytes_new_from_bytes(build, 0, 1000);
    if (one_in(5))
        (void)g_unlink(path);
    else
        put_file(path, one_in(8) ? half_written : build);
}

void rebuild_plugin(void) {
    put_some_plugin();
    hit_key('r', MOD_CTRL | MOD_SHIFT);
}

void furnish_home(const char *home) {
    temp_folder_free(g_strdup(home));
    if (g_mkdir(home, 0700) != 0 || chdir(home) != 0)
        monkey_fail("there is no home folder");
    g_mkdir_with_parents("folder", 0700);
    g_mkdir_with_parents(".data/dyndraw/plugins", 0700);
    for (size_t i = 0; i < G_N_ELEMENTS(written); i++) {
        const char *text = written[i].text;
        g_autoptr(GBytes) bytes = g_bytes_new_take(double_quoted(text), strlen(text));
        put_file(written[i].name, bytes);
    }
    for (size_t i = 0; i < EXAMPLES; i++) {
        g_autofree char *folder = source_path("assets/examples");
        g_autofree char *path = g_build_filename(folder, drawings[i], NULL);
        g_autoptr(GBytes) bytes = file_read(path, NULL);
        put_file(drawings[i], bytes);
    }
    g_autoptr(GBytes) png = some_png();
    put_file("picture.png", png);

    /* These outlast an app, and must not carry one episode into the next. */
    shelf_refresh();
    shelf_take_newcomer();
    g_free(plugins_reload(&(size_t){0}));
    put_some_plugin();
    g_free(plugins_add_folder());
}

void open_some_drawing(void) {
    shell_dismiss_dialog(app.shell);
    editor_set_drawing(app.editor, drawing_new(), NULL);
    if (!one_in(4))
        document_open_path(app.editor, ONE_OF(drawings));
    check_event();
}

static const char *some_existing_file(void) {
    const int kind = roll(10);
    return kind < 5 ? "picture.png" : kind < 9 ? ONE_OF(written).name : ONE_OF(drawings);
}

void drop_file(const char *path) {
    if (shell_make_way(app.shell))
        place_or_open(app.editor, (const char *[]){path, NULL},
                      view_to_document(&app.editor->viewport.view, some_place()));
}

void drop_something(void) {
    if (!shell_make_way(app.shell))
        return;
    const Point at = view_to_document(&app.editor->viewport.view, some_place());
    const char *paths[] = {some_existing_file(), NULL, NULL};
    if (one_in(5))
        paths[1] = some_existing_file();
    if (one_in(4) && !app.editor->play)
        place_text(app.editor, some_text(), at);
    else
        place_or_open(app.editor, paths, at);
}

/* The watch is told at once, since the real notice comes by the real clock. */
void change_file_elsewhere(void) {
    g_autoptr(GBytes) other = file_read(some_existing_file(), NULL);
    g_autoptr(GBytes) example = file_read(drawings[roll(EXAMPLES)], NULL);
    if (!app.editor->document.path || !other || !example)
        return;
    put_file(app.editor->document.path, one_in(4) ? other : example);
    app.editor->document.watch.is_due = true;
    wait_a_while();
}

/* The clipboard. */

void answer_some_paste(void) {
    const int kind = roll(10);
    const char *file = some_existing_file(), *form = FORM_TEXT, *text = some_text();
    g_autoptr(GBytes) bytes = NULL;
    if (shell_edited(app.shell) || kind < 3) {
        bytes = g_bytes_new(text, strlen(text) - one_in(6)); /* which may cut a character */
    } else if (kind < 6) {
        form = FORM_PNG;
        bytes = some_png();
    } else if (kind < 7) {
        g_autofree char *link = g_strdup_printf("file://%s/%s\r\n", g_get_home_dir(), file);
        form = FORM_FILES;
        bytes = g_bytes_new(link, strlen(link));
    } else if (kind < 9) {
        form = one_in(2) ? FORM_OBJECTS : FORM_TEXT;
        bytes = file_read(one_in(2) ? ONE_OF(drawings) : ONE_OF(written).name, NULL);
    }
    receiver_give((BoxReceiver){.any = box_take(&app.awaiting.any)},
                  (Pasted){bytes ? form : NULL, bytes, NULL});
}

/* Another program pastes what was copied, and then copies something of its own. */
void use_clipboard_elsewhere(void) {
    g_bytes_unref(copied_form(one_in(4) ? FORM_PNG : FORM_OBJECTS));
    box_drop(&app.offer.any);
}
