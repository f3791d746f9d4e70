/* Exported pages in Chromium. Each move is also made in Play, and the two must agree. */
#include "catalog/plugins.h"
#include "formats/html/html.h"
#include "interact/targets.h"
#include "object/json_writer.h"
#include "object/widget.h"
#include "scene/layout/sizing.h"
#include "scene/query.h"
#include "support/plugin_kit.h"
#include "support/programs/browser.h"
#include "support/walk/walk.h"

#include <string.h>

/* These read the page as a person would, from its elements and not from its script's state. */
static const char PROBES[] =
    "void Object.assign(window, {"
    "part: (id) => document.querySelector(`[data-id=\"${id}\"]`),"
    "isShown: (id) => part(id)?.firstElementChild.checkVisibility() ?? false,"
    "liveWords: () => [...document.querySelectorAll('.words.item:not(.target)')]"
    "  .filter((text) => text.checkVisibility()).map((text) => text.textContent).sort().join('|'),"
    "focused: () => document.activeElement.closest('.part')?.dataset.id ?? '',"
    "words(id) {"
    "  const body = part(id).firstElementChild, field = body.querySelector('input, textarea');"
    "  return field?.matches('[type=text], [type=password], textarea') ? field.value"
    "       : body.querySelector('.runs, text').textContent; },"
    "held(id) {"
    "  const body = part(id).firstElementChild;"
    "  const input = body.querySelector('[type=checkbox], [type=range], select, progress');"
    "  if (input?.type === 'checkbox') return input.checked ? 'yes' : 'no';"
    "  if (input?.tagName === 'PROGRESS') return Math.round(input.value * 100);"
    "  if (input) return input.value;"
    "  if (!body.querySelector('.option')) return words(id);"
    "  return body.querySelector('[aria-selected=true] .runs, :has(> :checked) .runs')"
    "      ?.textContent ?? ''; },"
    "place(id, x, y) {"
    "  part(id).scrollIntoView({block: 'nearest'});"
    "  const body = part(id).firstElementChild, box = body.getBoundingClientRect();"
    "  const scale = Number(body.closest('section')?.style.zoom || 1);"
    "  return `${box.x + box.width / 2 + x * scale} ${box.y + box.height / 2 + y * scale}`; }})";

static void open_in_both(Drawing *drawing) {
    g_autoptr(GBytes) html = export_html(drawing, &(ExportOptions){0}, NULL);
    browser_open(html);
    browser_ask("%s", PROBES);
    editor_set_drawing(app.editor, drawing, NULL);
    press_keys("F5");
}

static Point place_in_page(const char *id, Point off_center) {
    char *rest = NULL;
    const double x = g_ascii_strtod(
        browser_ask("place('%s', %.0f, %.0f)", id, off_center.x, off_center.y), &rest);
    return (Point){x, g_ascii_strtod(rest, NULL)};
}

static void make_move_in_page(const Move *move) {
    if (move->kind == CLICK)
        browser_click(place_in_page(move->id, move->off_center));
    else if (move->kind == TYPE_IN)
        browser_type(move->text);
    else if (move->kind == PRESS)
        browser_press(move->text);
    else if (move->kind == MISS)
        ck_assert_str_eq(browser_ask("isShown('%s')", move->id), "false");
    else /* what never changes is painted with its neighbours, and has no element of its own */
        ck_assert_msg(
            strcmp(browser_ask("part('%s') ? isShown('%s') && words('%s') : "
                               "[...document.querySelectorAll('section:not([hidden]) text')]"
                               ".map((text) => text.textContent).find((t) => t === `%s`)",
                               move->id, move->id, move->id, move->text),
                   move->text) == 0,
            "%s does not say \"%s\"", move->id, move->text);
}

static void assert_widget_agrees(const char *id, DynWidget widget, int move) {
    if (widget_value(widget).kind == SCALAR_NONE)
        return;
    g_autofree char *in_play = scalar_to_text(widget_value(widget));
    const char *in_page = browser_ask("held('%s')", id);
    ck_assert_msg(strcmp(in_page, in_play) == 0, "after move %d, %s holds \"%s\", not \"%s\"", move,
                  id, in_page, in_play);
}

static void assert_page_agrees_with_play(int move) {
    const Scene *scene = app.editor->scene;
    const char *focused = symbol_text(host_interaction(app.editor->host)->focused);
    const char *in_page = browser_ask("focused()");
    ck_assert_msg(strcmp(in_page, focused) == 0,
                  "after move %d, the focus is on \"%s\", not \"%s\"", move, in_page, focused);
    for (size_t i = 0; i < scene_count(scene); i++) {
        const char *id = symbol_text(scene_node(scene, i)->id);
        const DynWidget widget = widget_of(scene_object(scene, i));
        if (widget.vtable && is_shown_in_app(id))
            assert_widget_agrees(id, widget, move);
    }
}

static int compare_words(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The texts of the stacks that are shown, sorted, as liveWords() gives them. */
static char *words_in_app(void) {
    const Scene *scene = app.editor->scene;
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (size_t i = 0; i < scene_count(scene); i++)
        if (object_type(scene_object(scene, i))->is_free_text && scene_is_stacked(scene, i) &&
            is_shown_in_app(symbol_text(scene_node(scene, i)->id)))
            g_ptr_array_add(words, (void *)object_get(scene_object(scene, i), "text").text);
    g_ptr_array_sort(words, compare_words);
    g_ptr_array_add(words, NULL);
    return g_strjoinv("|", (char **)words->pdata);
}

static void walk_both(const Move *moves) {
    for (const Move *move = moves; move->kind; move++) {
        make_move_in_app(move);
        make_move_in_page(move);
        if (move->kind != SEE && move->kind != MISS)
            assert_page_agrees_with_play((int)(move - moves));
    }
    ck_assert_str_eq(browser_trouble(), "");
}

static void click_in_bar(const char *id) {
    char *rest = NULL;
    const double x =
        g_ascii_strtod(browser_ask("((b) => `${b.x + 9} ${b.y + "
                                   "9}`)(document.getElementById('%s').getBoundingClientRect())",
                                   id),
                       &rest);
    browser_click((Point){x, g_ascii_strtod(rest, NULL)});
}

static void check_sign_in_example(void) {
    g_autofree char *path = source_path(SIGN_IN_EXAMPLE);
    open_in_both(drawing_open(path, NULL));
    walk_both(sign_in_walk);

    click_in_bar("back");
    ck_assert_str_eq(browser_ask("isShown('greeting')"), "true");
    click_in_bar("reset");
    ck_assert_str_eq(browser_ask("[isShown('email'), held('email'), held('remember')]"),
                     "true,,no");

    ck_assert_str_eq(browser_ask("document.getAnimations().length"), "0");
    browser_ask(
        "void (Element.prototype.animate = () => window.flashes = (window.flashes ?? 0) + 1)");
    browser_click(place_in_page("sign-in", (Point){0, -250}));
    ck_assert_str_eq(browser_ask("window.flashes"), "4");
}

static void check_fit_on_a_phone(void) {
    static const char box[] = "((b) => [b.x + b.width / 2, b.width].map(Math.round))"
                              "(document.querySelector('section').getBoundingClientRect())";
    ck_assert_str_eq(browser_ask("%s", box), "500,360");
    browser_resize(320, 700);
    browser_ask("void dispatchEvent(new Event('resize'))");
    ck_assert_str_eq(browser_ask("%s", box), "160,320");
    browser_click(place_in_page("remember", (Point){0}));
    ck_assert_str_eq(browser_ask("held('remember')"), "yes");
}

static Drawing *awkward_drawing(const char *text) {
    g_autoptr(GString) quoted = g_string_new(NULL);
    json_put_string(quoted, NULL, text);
    g_autofree char *source = double_quoted(
        "{'format':'dyndraw','version':1,'objects':["
        "{'id':@,'type':'frame','name':@,'w':900,'h':700},"
        "{'id':'a','type':'textbox','parent':@,'name':@,'text':@,'placeholder':@},"
        "{'id':'b','type':'textbox','parent':@,'y':50,'text':@,'multiline':true},"
        "{'id':'c','type':'button','parent':@,'y':100,'w':880,'label':@,'on_click':["
        "{'do':'set','target':'d','value':@,'if':{'name':@,'equals':@}}]},"
        "{'id':'d','type':'text','parent':@,'y':150,'text':'x','font':@},"
        "{'type':'text','parent':@,'y':180,'text':@,'font':@},"
        "{'id':'e','type':'select','parent':@,'y':210,'options':[@]},"
        "{'id':'f','type':'radio','parent':@,'y':260,'w':880,'options':[@]},"
        "{'id':'g','type':'tabs','parent':@,'y':350,'w':880,'options':[@]},"
        "{'id':'h','type':'list','parent':@,'y':400,'w':880,'options':[@],'selected':0},"
        "{'id':'i','type':'table','parent':@,'y':560,'w':880,'rows':[@,@],'selected':1}]}");
    GString *json = g_string_new(source);
    g_string_replace(json, "@", quoted->str, 0);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(json);
    return drawing_parse(bytes, "test", NULL);
}

static void check_that_text_stays_text(void) {
    static const char text[] = "<!--<script></script></style></title></textarea></svg>\"'>&amp;\\"
                               "<img src=x>;background:url(x)";
    open_in_both(awkward_drawing(text));
    walk_both((const Move[]){{CLICK, .id = "c"}, {WALK_END, .id = NULL}});
    ck_assert_str_eq(browser_ask("words('c')"), text);
    ck_assert_str_eq(browser_ask("words('d')"), text);
    ck_assert_str_eq(browser_ask("document.title"), text);
    ck_assert_str_eq(browser_ask("part('a').querySelector('input').placeholder"), text);
    ck_assert_str_eq(browser_ask("[document.images.length, document.scripts.length]"), "0,2");
}

static void check_passwords(void) {
    open_in_both(parse_objects(
        "{'id':'p','type':'textbox','name':'p','password':true},"
        "{'id':'t','type':'text','y':200,'text':'Shut'},"
        "{'id':'fill','type':'button','y':60,'on_click':[{'do':'set','target':'p','value':'é1'}]},"
        "{'id':'go','type':'button','y':120,'on_click':["
        "{'do':'set','target':'t','value':'Typed','if':{'name':'p','equals':'" TEN_TIMES(
            "hunter2") "'}},"
                       "{'do':'set','target':'t','value':'Filled','if':{'name':'p','equals':'é1'}}]"
                       "}"));
    browser_click(place_in_page("go", (Point){0}));
    ck_assert_str_eq(browser_ask("words('t')"), "Shut");
    browser_click(place_in_page("p", (Point){0}));
    browser_type(TEN_TIMES("hunter2"));
    browser_click(place_in_page("go", (Point){0}));
    ck_assert_str_eq(browser_ask("words('t')"), "Typed");
    browser_click(place_in_page("fill", (Point){0}));
    browser_click(place_in_page("go", (Point){0}));
    ck_assert_str_eq(browser_ask("words('t')"), "Filled");
}

/* A page and a PNG of a 400 by 300 frame differ in little but the edges of letters. */
static void check_look(const char *look) {
    g_autoptr(GString) objects = g_string_new(
        "{'id':'f','type':'frame','w':400,'h':300,'stroke':'none'},"
        "{'type':'button','parent':'f','x':20,'y':20,'label':'Go','look':'@'},"
        "{'type':'switch','parent':'f','x':200,'y':20,'checked':true,'look':'@'},"
        "{'type':'slider','parent':'f','x':20,'y':90,'value':70,'look':'@'},"
        "{'type':'tabs','parent':'f','x':20,'y':130,'options':['A','B'],'selected':1,'look':'@'},"
        "{'type':'rect','parent':'f','x':300,'y':200,'w':200,'h':60,'angle':30,'fill':'#f00',"
        "'on_click':[{'do':'back'}],'look':'@'}");
    g_string_replace(objects, "@", look, 0);
    g_autoptr(Drawing) drawing = parse_objects(objects->str);
    g_autoptr(GBytes) html = export_html(drawing, &(ExportOptions){0}, NULL);
    browser_open(html);
    browser_ask("void (document.documentElement.style.setProperty('--bar', '0px'))");
    browser_resize(400, 300);
    browser_ask("document.querySelector('nav').remove()");
    g_auto(Pixels) in_page = browser_screenshot();
    g_auto(Pixels) in_play =
        render_scene(drawing->scene, transform_scaling(1, (Point){0}), 400, 300);
    ck_assert_uint_lt(count_differences(in_page, in_play, 96), 200);
}

static bool can_take_part(const Scene *scene, size_t index) {
    return is_target_at(scene, index) && target_is_open((Scene *)scene, index);
}

/* Buttons are clicked only where they are in view, so the walk mostly goes by keys. */
static void walk_at_random(GRand *random, int count) {
    static const Move keys[] = {
        {PRESS, .text = "Enter"}, {TYPE_IN, .text = "a@b.cd"}, {TYPE_IN, .text = "7"}};
    const Scene *scene = app.editor->scene;
    for (int number = 0; number < count; number++) {
        g_autoptr(GArray) targets = targets_in_order(scene);
        const size_t index = INDEX_AT(targets, g_rand_int_range(random, 0, (int)targets->len));
        const size_t focused = scene_find(scene, host_interaction(app.editor->host)->focused);
        const bool is_typing = host_interaction(app.editor->host)->edited;
        Move move = {CLICK, .id = symbol_text(scene_node(scene, index)->id)};
        if (focused != SCENE_NONE && g_rand_boolean(random))
            move = keys[is_typing ? g_rand_int_range(random, 0, G_N_ELEMENTS(keys)) : 0];
        else if (!can_take_part(scene, index) ||
                 !rect_contains(app.editor->viewport.room, on_screen(move_point(&move))))
            continue;
        if (move.kind == TYPE_IN) { /* the two may put the caret in different places */
            make_move_in_app(&(Move){PRESS, .text = "End"});
            make_move_in_page(&(Move){PRESS, .text = "End"});
        }
        make_move_in_app(&move);
        make_move_in_page(&move);
        assert_page_agrees_with_play(number);
        g_autofree char *seen = words_in_app();
        ck_assert_str_eq(browser_ask("liveWords()"), seen);
    }
    ck_assert_str_eq(browser_trouble(), "");
}

static void open_shop(void) {
    g_autofree char *path = source_path("assets/examples/shop.dyndraw");
    open_in_both(drawing_open(path, NULL));
}

static void check_shop_at_random(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    open_shop();
    walk_at_random(random, 150);
    open_in_both(parse_objects(logic_walks[0].objects));
    walk_at_random(random, 20);
}

static void check_shop_as_a_web_page(void) {
    open_shop();
    browser_resize(390, 700);
    ck_assert_str_eq(browser_ask("[document.documentElement.scrollWidth <= 390, "
                                 "document.querySelector('.stack').offsetWidth > 360]"),
                     "true,true");
    for (int i = 0; i < 5; i++)
        browser_press("Tab");
    browser_press("Enter");
    ck_assert_str_eq(browser_ask("document.getElementById('news').textContent"), "Cart (1)");
    browser_press("Shift+Tab");
    browser_press("Shift+Tab");
    browser_press("Enter");
    ck_assert_str_eq(browser_ask("[location.hash, document.title]"), "#Cart,Cart");
    ck_assert_str_eq(
        browser_ask("[...document.querySelectorAll('input')].map((field) => field.ariaLabel)"),
        "Name,Email,Address");
    ck_assert_str_eq(browser_ask("[...document.fonts].some((font) => font.status === 'loaded')"),
                     "true");
    browser_resize(DRIVER_WIDTH, DRIVER_HEIGHT);
}

static void check_plug_in_stepper(void) {
    TempFolder *folder = temp_folder_new();
    g_autofree char *path = build_plugin(
        folder, "stepper.so",
        "#define PRESSED(stars, fraction) ((stars)->value + ((fraction) > 0.5 ? 1 : -1))\n"
        "#include \"../tests/plugins/stars.c\"\n");
    ck_assert_pstr_eq(plugins_add(path), NULL);
    temp_folder_free(folder);
    open_in_both(parse_objects("{'id':'s','type':'stars','name':'n','x':0,'y':0,'value':1},"
                               "{'id':'t','type':'text','x':0,'y':90,'text':'{n}'}"));
    walk_both((const Move[]){{CLICK, .id = "s", .off_center = {80, 0}},
                             {CLICK, .id = "s", .off_center = {30, 0}},
                             {SEE, .id = "t", .text = "3"},
                             {CLICK, .id = "s", .off_center = {-80, 0}},
                             {SEE, .id = "t", .text = "2"},
                             {WALK_END, .id = NULL}});
}

/* It is one test because starting the browser takes longer than any part of it. */
START_TEST(pages_work_as_play_does)
{
    if (!start_browser())
        return;
    check_sign_in_example();
    check_fit_on_a_phone();
    open_in_both(parse_objects(every_role));
    walk_both(every_role_walk);
    open_in_both(parse_objects(every_step));
    walk_both(every_step_walk);
    open_in_both(parse_objects(menus));
    walk_both(menus_walk);
    open_in_both(parse_objects("{'id':'c','type':'checkbox','name':'c','x':-500,'y':-90},"
                               "{'id':'t','type':'text','x':-300,'text':'No frames: {c}'}"));
    walk_both((const Move[]){
        {CLICK, .id = "c"}, {SEE, .id = "t", .text = "No frames: yes"}, {WALK_END, .id = NULL}});
    for (size_t i = 0; i < WALK_COUNT; i++) {
        open_in_both(parse_objects(logic_walks[i].objects));
        walk_both(logic_walks[i].moves);
    }
    check_plug_in_stepper();
    check_shop_at_random();
    check_shop_as_a_web_page();
    check_that_text_stays_text();
    check_passwords();
    check_look("clean");
    check_look("sketch");
    ck_assert_str_eq(browser_trouble(), "");
    stop_browser();
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("html in a browser", &tests);
    tcase_add_test(tests, pages_work_as_play_does);
    return made;
}
