/* Exported pages in Chromium. Each move is also made in Play, and the two must agree. */
#include "formats/html/html.h"
#include "object/json_writer.h"
#include "object/widget.h"
#include "scene/query.h"
#include "support/programs/browser.h"
#include "support/walk/walk.h"

#include <string.h>

/* These read the page as a person would, from its elements and not from its script's state. */
static const char PROBES[] =
    "void Object.assign(window, {"
    "part: (id) => document.querySelector(`[data-id=\"${id}\"]`),"
    "isShown: (id) => part(id)?.firstElementChild.checkVisibility() ?? false,"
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
