#include "support/driver.h"

#include "editor/commands/commands.h"
#include "editor/selection.h"
#include "scene/query.h"

#include <string.h>

Driver app;

static bool memory_offer(void *self, BoxOffer offer) {
    Driver *driver = self;
    box_drop(&driver->offer.any);
    driver->offer = offer;
    g_autoptr(GBytes) text = copied_form(FORM_TEXT);
    g_free(driver->clipboard);
    driver->clipboard = pasted_text((Pasted){.bytes = text});
    return true;
}

static DynOffer memory_own_offer(void *self) {
    const Driver *driver = self;
    return driver->offer.ref;
}

static void memory_ask(void *self, const char *const *wanted, BoxReceiver receiver) {
    (void)wanted;
    Driver *driver = self;
    box_drop(&driver->awaiting.any);
    driver->awaiting = receiver;
}

static const ClipboardVTable memory_vtable = {VTABLE_HEAD_OF(Driver, NULL), memory_offer,
                                              memory_own_offer, memory_ask};

GBytes *copied_form(const char *form) {
    return offer_has(app.offer.ref, form) ? app.offer.vtable->make(app.offer.data, form) : NULL;
}

void answer_paste(Pasted pasted) {
    ck_assert_msg(app.awaiting.vtable, "nothing is being pasted");
    receiver_give((BoxReceiver){.any = box_take(&app.awaiting.any)}, pasted);
    if (app.awaiting.vtable) /* the clipboard holds no other form */
        receiver_give((BoxReceiver){.any = box_take(&app.awaiting.any)}, (Pasted){0});
    run_ready_sources();
}

static void paint(bool repaints_all) {
    cairo_region_destroy((app.paints_briefly ? shell_paint_briefly
                                             : shell_paint)(app.shell, app.window, repaints_all));
    cairo_surface_flush(app.window);
}

static void start_app_sized(int width, int height) {
    app = (Driver){
        .shell = shell_new((DynClipboard){.data = &app, .vtable = &memory_vtable}),
        .window = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height),
        .clipboard = g_strdup(""),
    };
    app.editor = shell_editor(app.shell);
    app.editor->settings.snap = false; /* so that a drag ends just where a test says */
    shell_resize(app.shell, width, height, 1);
    paint(true);
}

void start_app(void) {
    start_app_sized(DRIVER_WIDTH, DRIVER_HEIGHT);
}

void stop_app(void) {
    shell_free(app.shell);
    cairo_surface_destroy(app.window);
    g_free(app.clipboard);
    box_drop(&app.offer.any);
    box_drop(&app.awaiting.any);
    app = (Driver){0};
}

void restart_app(int width, int height) {
    stop_app();
    start_app_sized(width, height);
}

Suite *suite_with_app(const char *name, TCase **tests) {
    Suite *made = suite_with_case(name, tests);
    tcase_add_checked_fixture(*tests, start_app, stop_app);
    return made;
}

void open_objects(const char *objects) {
    Drawing *drawing = parse_objects(objects);
    drawing->has_view = true;
    drawing->view = (SavedView){.x = -60, .y = -120, .zoom = 1};
    editor_set_drawing(app.editor, drawing, NULL);
    paint(false);
}

void play_objects(const char *objects) {
    open_objects(objects);
    press_keys("F5");
}

void run_ready_sources(void) {
    shell_set_time(app.shell, app.now);
    while (g_main_context_iteration(NULL, FALSE))
        continue;
    paint(false);
}

void settle_picture(void) {
    while (!shell_is_settled(app.shell))
        paint(false);
}

void await_source(void) {
    shell_set_time(app.shell, app.now);
    g_main_context_iteration(NULL, TRUE);
    paint(false);
}

void send_event(InputEvent event) {
    event.time_ms = app.now;
    event.modifiers |= app.held;
    event.at = app.pointer;
    shell_handle(app.shell, &event);
    run_ready_sources();
}

static Key key_named(const char *name) {
    static const struct {
        const char *name;
        Key key;
    } keys[] = {
        {"Backspace", KEY_BACKSPACE}, {"Tab", KEY_TAB},       {"Enter", KEY_ENTER},
        {"Esc", KEY_ESCAPE},          {"Delete", KEY_DELETE}, {"Space", ' '},
        {"Left", KEY_LEFT},           {"Right", KEY_RIGHT},   {"Up", KEY_UP},
        {"Down", KEY_DOWN},           {"Home", KEY_HOME},     {"End", KEY_END},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (strcmp(keys[i].name, name) == 0)
            return keys[i].key;
    if (*name == 'F')
        return KEY_F1 - 1 + (Key)g_ascii_strtoull(name + 1, NULL, 10);
    ck_assert_msg(strlen(name) == 1, "there is no key \"%s\"", name);
    return (Key)*name;
}

void press_keys(const char *chords) {
    g_auto(GStrv) each = g_strsplit(chords, " ", -1);
    for (char **chord = each; *chord; chord++) {
        const char *plus = strrchr(*chord, '+');
        const Key key = key_named(plus ? plus + 1 : *chord);
        const unsigned modifiers = (strstr(*chord, "Ctrl+") ? MOD_CTRL : 0) |
                                   (strstr(*chord, "Shift+") ? MOD_SHIFT : 0) |
                                   (strstr(*chord, "Alt+") ? MOD_ALT : 0);
        send_event((InputEvent){INPUT_KEY, .modifiers = modifiers, .key = key});
        send_event((InputEvent){INPUT_KEY_UP, .key = key});
    }
}

void type_text(const char *text) {
    for (; *text; text = g_utf8_next_char(text)) {
        g_autofree char *character = g_utf8_substring(text, 0, 1);
        const Key key = g_unichar_tolower(g_utf8_get_char(text));
        send_event((InputEvent){INPUT_KEY, .key = key});
        send_event((InputEvent){INPUT_TEXT, .text = character});
        send_event((InputEvent){INPUT_KEY_UP, .key = key});
    }
}

static void move_on_screen(Point at) {
    app.pointer = at;
    send_event((InputEvent){.kind = INPUT_MOVE});
}

static void click_here(int clicks) {
    send_event((InputEvent){INPUT_PRESS, .clicks = clicks});
    send_event((InputEvent){INPUT_RELEASE, .clicks = clicks});
}

void move_to(Point at) {
    move_on_screen(on_screen(at));
}

void press_at(Point at) {
    move_to(at);
    send_event((InputEvent){INPUT_PRESS, .clicks = 1});
}

void release_at(Point at) {
    move_to(at);
    send_event((InputEvent){INPUT_RELEASE, .clicks = 1});
}

void click_at(Point at) {
    move_to(at);
    click_here(1);
}

void double_click_at(Point at) {
    click_at(at);
    click_here(2);
}

void drag(Point from, Point to) {
    press_at(from);
    move_to(point_mix(from, to, 0.5));
    release_at(to);
}

void click_object(const char *id) {
    click_at(center_of(id));
}

void turn_wheel(double right, double down) {
    send_event((InputEvent){INPUT_WHEEL, .wheel = {right, down}});
}

bool has_control(const char *key) {
    return scene_find(shell_controls(app.shell), symbol_intern(key)) != SCENE_NONE;
}

void click_control(const char *key) {
    const Scene *controls = shell_controls(app.shell);
    move_on_screen(rect_center(scene_box(controls, index_of(controls, key))));
    click_here(1);
}

void fill_control(const char *key, const char *text) {
    click_control(key);
    press_keys("Ctrl+a");
    send_event((InputEvent){INPUT_TEXT, .text = text});
    press_keys("Enter");
}

void run_from_palette(const char *command) {
    press_keys("Ctrl+k");
    send_event((InputEvent){INPUT_TEXT, .text = command_named(command)->title});
    press_keys("Enter");
}

void pass_time(int64_t ms) {
    const int64_t end = app.now + ms;
    for (int64_t next; (next = shell_next_tick(app.shell)) <= end;) {
        ck_assert_msg(next > app.now, "a tick is wanted for a time that has passed");
        app.now = next;
        send_event((InputEvent){.kind = INPUT_TICK});
    }
    app.now = end;
    run_ready_sources();
}

const Node *node_of(const char *id) {
    return scene_node(app.editor->scene, index_of(app.editor->scene, id));
}

static Rect box_of(const char *id) {
    return scene_box(app.editor->scene, index_of(app.editor->scene, id));
}

Point center_of(const char *id) {
    return rect_center(box_of(id));
}

Value property_of(const char *id, const char *name) {
    return object_get(scene_object(app.editor->scene, index_of(app.editor->scene, id)), name);
}

Point on_screen(Point at) {
    return transform_point(view_to_screen(&app.editor->viewport.view), at);
}

Pixels screenshot(void) {
    const int width = cairo_image_surface_get_width(app.window);
    const int height = cairo_image_surface_get_height(app.window);
    const size_t count = (size_t)width * height;
    uint32_t *argb = g_memdup2(cairo_image_surface_get_data(app.window), count * sizeof *argb);
    for (size_t i = 0; i < count; i++) /* a window's alpha byte means nothing */
        argb[i] |= 0xff000000;
    return (Pixels){argb, width, height};
}

Color window_pixel(Point at) {
    g_auto(Pixels) pixels = screenshot();
    return pixel_at(pixels, (int)on_screen(at).x, (int)on_screen(at).y);
}

size_t changes_in(const char *id, Pixels before) {
    g_auto(Pixels) now = screenshot();
    /* Focus rings and outlines lie just outside the box. */
    const Rect box =
        rect_grown(transform_rect(view_to_screen(&app.editor->viewport.view), box_of(id)), 4);
    size_t count = 0;
    for (int y = (int)box.y; y < box.y + box.h; y++)
        for (int x = (int)box.x; x < box.x + box.w; x++)
            count += pixel_at(now, x, y) != pixel_at(before, x, y);
    return count;
}

void assert_box(const char *id, Rect wanted) {
    const Rect box = node_of(id)->box;
    ck_assert_msg(fabs(box.x - wanted.x) + fabs(box.y - wanted.y) + fabs(box.w - wanted.w) +
                          fabs(box.h - wanted.h) <
                      1e-3,
                  "%s is %g,%g %gx%g, not %g,%g %gx%g", id, box.x, box.y, box.w, box.h, wanted.x,
                  wanted.y, wanted.w, wanted.h);
}

bool is_selected(const char *id) {
    return selection_has(app.editor, symbol_intern(id));
}

size_t object_count(void) {
    return scene_count(app.editor->scene);
}

const char *selected_id(void) {
    ck_assert_uint_eq(app.editor->selection->len, 1);
    return symbol_text(g_array_index(app.editor->selection, Id, 0));
}

const char *parent_of(const char *id) {
    return symbol_text(node_of(id)->parent);
}

void select_only(const char *id) {
    selection_set_one(app.editor, node_of(id)->id);
    run_ready_sources();
}

void choose_in_control(const char *key, const char *option) {
    click_control(key);
    for (; *option; option++)
        press_keys((char[]){g_ascii_tolower(*option), '\0'});
    press_keys("Enter");
}
