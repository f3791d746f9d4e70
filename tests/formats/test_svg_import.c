/* SVG files look as a browser shows them, and what they lose is reported. */
#include "support/support.h"

#include "base/file.h"
#include "formats/export/export.h"
#include "formats/image/file.h"
#include "object/pixels.h"

#include <string.h>

#define SVG(body) "<svg xmlns='http://www.w3.org/2000/svg' width='200' height='100'>" body "</svg>"
#define STYLED(css, body) SVG("<style>" css "</style>" body)
#define BOX(attributes) "<rect width='200' height='100' " attributes "/>"
#define XHTML "xmlns='http://www.w3.org/1999/xhtml'"
#define LABEL(style, html)                                                                         \
    "<foreignObject width='200' height='100'><div " XHTML " style='font:20px/30px DejaVu Sans "    \
    "Mono;" style "'>" html "</div></foreignObject>"
#define GREEN ((Color)0x008000ff)

/* Of a letter of DejaVu Sans Mono at 20 pixels. */
static const double LETTER = 12.04;

static Drawing *try_open(const char *svg, GError **error) {
    g_autoptr(GBytes) file = g_bytes_new(svg, strlen(svg));
    return drawing_from_bytes(file, "test", error);
}

static GBytes *source_of(const Drawing *drawing) {
    return image_source(object_image(scene_object(drawing->scene, 0)))->bytes;
}

/* It also checks that what is saved of the SVG is kept as it is when it is read again. */
static Drawing *opened(const char *svg) {
    g_autoptr(GError) error = NULL;
    Drawing *drawing = try_open(svg, &error);
    ck_assert_msg(drawing, "%s", error->message);
    g_autoptr(Drawing) again = drawing_from_bytes(source_of(drawing), "test", NULL);
    ck_assert(g_bytes_equal(source_of(drawing), source_of(again)));
    return drawing;
}

static Pixels shown_whole(const char *svg) {
    g_autoptr(Drawing) drawing = opened(svg);
    ck_assert_pstr_eq(drawing->losses, NULL);
    return render_scene(drawing->scene, TRANSFORM_IDENTITY, 200, 100);
}

static char *case_text(const char *name) {
    g_autofree char *folder = source_path("tests/cases/files");
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return read_text(path);
}

/* Of the dark pixels within the area. */
static Rect ink_in(Pixels pixels, Rect area) {
    Rect ink = RECT_NOWHERE;
    for (int y = (int)area.y; y < area.y + area.h; y++)
        for (int x = (int)area.x; x < area.x + area.w; x++)
            if (color_channel(pixel_at(pixels, x, y), 1) < 0.5)
                ink = rect_union(ink, (Rect){x, y, 1, 1});
    return ink;
}

static const struct {
    const char *name;
    Color color;
} colored_cases[] = {{"cssvar.svg", 0xc82828ff}, {"data-selector.svg", 0x99ff99ff}};

START_TEST(variables_and_data_attributes_choose_colours)
{
    g_autofree char *svg = case_text(colored_cases[_i].name);
    g_auto(Pixels) pixels = shown_whole(svg);
    ck_assert_uint_eq(pixel_at(pixels, 50, 50), colored_cases[_i].color);
}
END_TEST

static const char *const green_pictures[] = {
    SVG("<g style='--a:green'>" BOX("fill='var(--a)'") "</g>"),
    SVG(BOX("style='fill:var(--none, var(--nor, green))'")),
    SVG(BOX("style='fill:light-dark(rgb(0, 128, 0), red)'")),
    STYLED("svg{--a:red} .b{--a:var(--c);--c:green} rect{fill:var(--a)}", BOX("class='a b'")),
    STYLED(":root{--a:red} #i{fill:green} .a{fill:var(--a)}", BOX("id='i' class='a'")),
    STYLED(":root{--a:green} rect{fill:var(--a)!important}", BOX("style='fill:red'")),
    STYLED("/* { */ rect{--a:var(--b);--b:var(--a);fill:var(--a)} g{fill:green}",
           "<g>" BOX("") "</g>"),
    STYLED("@media screen{rect{fill:green}} @media (prefers-color-scheme:dark){rect{fill:red}}",
           BOX("")),
    STYLED("rect:hover,g>:is(rect,path):nth-child(2n){fill:green}", "<g><g/>" BOX("") "</g>"),
    STYLED("rect{fill:green} rect:not([data-ok]){fill:red}", BOX("data-ok=''")),
    STYLED("[aria-label^=O]+rect{fill:green}", "<g aria-label='OK'/>" BOX("")),
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='9 9 200 100' style='background:green'/>",
    SVG("<filter id='f'><feDropShadow/></filter>" BOX("fill='green' filter='url(#f)'")),
    SVG("<rect width='9' height='9' x='146' y='46' fill='green' transform='rotate(180)' "
        "transform-origin='center'/>"),
    SVG(LABEL("height:100%;background:green", "")),
};

START_TEST(css_that_librsvg_lacks_is_followed)
{
    g_auto(Pixels) pixels = shown_whole(green_pictures[_i]);
    ck_assert_uint_eq(pixel_at(pixels, 50, 50), GREEN);
}
END_TEST

START_TEST(only_the_data_attributes_that_rules_look_at_are_kept)
{
    g_autoptr(Drawing) drawing =
        opened(STYLED("[data-a]{fill:red}", BOX("data-a='1' data-owner='secret'")));
    ck_assert_ptr_null(bytes_find(source_of(drawing), "secret"));
}
END_TEST

START_TEST(a_foreign_object_shows_its_text)
{
    g_autofree char *svg = case_text("foreign.svg");
    g_auto(Pixels) pixels = shown_whole(svg);
    ck_assert_double_gt(ink_in(pixels, (Rect){3, 3, 190, 20}).w, 70);
}
END_TEST

#define MONO "font-family='DejaVu Sans Mono' font-size='20'"

/* The capitals of each start so many letters in, are so many wide, and end on that baseline. */
static const struct {
    const char *svg;
    double left, letters, baseline;
} texts[] = {
    {SVG(LABEL("", "HH")), 0, 2, 22},
    {SVG(LABEL("text-align:right", " H \n H ")), 200 / 12.04 - 3, 3, 22},
    {SVG(LABEL("", "H<br/>HHH")), 0, 3, 52},
    {SVG(LABEL("width:100px", "HHHHH <span>HHHH</span>")), 0, 5, 52},
    {SVG(LABEL("white-space:nowrap;width:9px", "HH HH")), 0, 5, 22},
    {SVG(LABEL("", "H<span style='display:none'>HHH</span>")), 0, 1, 22},
    {SVG(LABEL("", "H<br/>H<br/>H<br/>HHHHH")), 0, 1, 82},
    /* As Mermaid writes it. */
    {STYLED("p{margin:0} .label text{text-anchor:middle;fill:#fff}",
            "<g class='label'>" LABEL("display:table-cell;white-space:nowrap;text-align:center",
                                      "<span><p>HHH</p></span>") "</g>"),
     0, 3, 22},
    /* As draw.io does. */
    {SVG("<switch><foreignObject width='100%' height='100%' style='overflow:visible' "
         "requiredFeatures='http://www.w3.org/TR/SVG11/feature#Extensibility'><div " XHTML
         " style='display:flex;align-items:unsafe center;justify-content:unsafe center;width:1px;"
         "height:1px;padding-top:50px;margin-left:120px'><div style='font-size:0px'>"
         "<div style='display:inline-block;font:20px/30px DejaVu Sans Mono'>HHHH</div></div></div>"
         "</foreignObject><a href='help'><text y='90'>Text is not SVG</text></a></switch>"),
     8, 4, 57},
    {SVG("<text y='50' dominant-baseline='central' " MONO ">HH</text>"), 0, 2, 57},
    {SVG("<text y='50' x='0 48 96' " MONO ">HHHH</text>"), 0, 10, 50},
    {SVG("<text y='50' x='' textLength='120' " MONO ">HHH</text>"), 0, 10, 50},
    {SVG("<text y='50' style='white-space:pre' " MONO ">H   H</text>"), 0, 5, 50},
};

START_TEST(text_stands_where_a_browser_puts_it)
{
    g_auto(Pixels) pixels = shown_whole(texts[_i].svg);
    const Rect ink = ink_in(pixels, (Rect){0, 0, 200, 100});
    ck_assert_double_eq_tol(ink.x, texts[_i].left * LETTER + 1, 2.5);
    ck_assert_double_eq_tol(ink.w, texts[_i].letters * LETTER - 2, 2.5);
    ck_assert_double_eq_tol(ink.y + ink.h, texts[_i].baseline, 1.5);
}
END_TEST

START_TEST(a_label_keeps_its_colours_and_weights)
{
    g_auto(Pixels) plain = shown_whole(SVG(LABEL("", "H")));
    g_auto(Pixels) bold = shown_whole(SVG(LABEL("", "<b>H</b>")));
    g_auto(Pixels) green = shown_whole(STYLED("span{color:green}", LABEL("", "<span>█</span>")));
    ck_assert_uint_gt(count_differences(plain, bold, 99), 10);
    ck_assert_uint_eq(pixel_at(green, 6, 15), GREEN);
}
END_TEST

START_TEST(a_linked_image_is_reported)
{
    g_autofree char *svg = case_text("linked.svg");
    g_autoptr(Drawing) drawing = opened(svg);
    ck_assert_pstr_eq(drawing->losses, "1 reference to an outside file");
}
END_TEST

static const struct {
    const char *svg, *losses;
} lossy_pictures[] = {
    {STYLED("@import 'a.css'; @font-face{src:url(a.woff)}",
            "<use href='b.svg#c'/>" BOX("fill='url(d.svg#e)'")),
     "4 references to outside files"},
    {"<?xml-stylesheet href='a.css'?>" SVG(""), "1 reference to an outside file"},
    {STYLED("@font-face{font-family:A;src:url(data:font/woff2;base64,AAAA)}", ""),
     "1 embedded font"},
    {SVG("<image href='data:image/bmp;base64,Qk0='/>"), "1 missing or unreadable image"},
    {SVG("<a href='page.html'/><script>go()</script>"), "1 link, 1 script"},
    {STYLED(".unused{animation:a 1s} g{animation:b 1s}", "<g><animate/></g>"), "2 animations"},
    {SVG("<text><textPath href='#p'>a</textPath></text>"), "1 text on a path"},
    {SVG(LABEL("", "<img/>")), "1 HTML element that is not plain text"},
    {SVG("<g style='--a:red'><use href='#b'/></g>"), "1 unsupported CSS value"},
    {SVG(BOX("fill='oklch(0.7 0.2 140)'")), "1 unsupported CSS value"},
};

START_TEST(what_is_not_drawn_is_reported)
{
    g_autoptr(Drawing) drawing = opened(lossy_pictures[_i].svg);
    ck_assert_pstr_eq(drawing->losses, lossy_pictures[_i].losses);
}
END_TEST

/* Noise does not compress, so the image's one attribute is longer than libxml2 usually allows. */
START_TEST(our_own_export_of_a_large_image_opens)
{
    enum { SIDE = 1900 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(Pixels) noise = {g_new(uint32_t, (size_t)SIDE * SIDE), SIDE, SIDE};
    for (int i = 0; i < SIDE * SIDE; i++)
        noise.argb[i] = i < 100 * SIDE ? 0xff008000 : g_rand_int(random) | 0xff000000;
    g_autoptr(GBytes) png = png_encode(noise);
    g_autoptr(Drawing) photo = drawing_from_bytes(png, "test", NULL);
    g_autoptr(GBytes) svg = export_svg(photo, &(ExportOptions){.has_padding = true}, NULL);
    ck_assert_uint_gt(g_bytes_get_size(svg), 11 << 20);
    g_autoptr(GError) error = NULL;
    g_autoptr(Drawing) drawing = drawing_from_bytes(svg, "test", &error);
    ck_assert_msg(drawing, "%s", error->message);
    g_auto(Pixels) pixels = render_scene(drawing->scene, TRANSFORM_IDENTITY, 60, 60);
    ck_assert_uint_eq(pixel_at(pixels, 50, 50), GREEN);
}
END_TEST

static void assert_refused(const char *svg, const char *cause) {
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_open(svg, &error));
    ASSERT_CONTAINS(error->message, cause);
}

START_TEST(entities_that_multiply_are_refused)
{
    g_autoptr(GString) svg = g_string_new("<!DOCTYPE svg [<!ENTITY e0 'ha'>");
    for (int level = 1; level < 30; level++)
        g_string_append_printf(svg, "<!ENTITY e%d '&e%d;&e%d;'>", level, level - 1, level - 1);
    g_string_append(svg, _i ? "]>" SVG("<text>&e29;</text>") : "]>" SVG("<g id='&e29;'/>"));
    assert_refused(svg->str, "entities expand too far");
}
END_TEST

START_TEST(a_long_entity_counts_each_time_that_it_is_used)
{
    g_autofree char *words = g_strnfill(50000, 'a');
    g_autoptr(GString) svg = g_string_new(NULL);
    g_string_printf(svg, "<!DOCTYPE svg [<!ENTITY e '%s'>]><svg>", words);
    for (int i = 0; i < 2000; i++)
        g_string_append(svg, _i ? "<g>&e;</g>" : "<g id='&e;'/>");
    assert_refused(g_string_append(svg, "</svg>")->str, "larger than 64 MB");
}
END_TEST

START_TEST(deep_nesting_is_refused)
{
    g_autoptr(GString) svg = g_string_new("<svg>");
    for (int i = 0; i < 2000; i++)
        g_string_append(svg, i < 1000 ? "<g>" : "</g>");
    assert_refused(g_string_append(svg, "</svg>")->str, "nested too deeply");
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("SVG import", &tests);
    tcase_add_loop_test(tests, variables_and_data_attributes_choose_colours, 0,
                        G_N_ELEMENTS(colored_cases));
    tcase_add_loop_test(tests, css_that_librsvg_lacks_is_followed, 0, G_N_ELEMENTS(green_pictures));
    tcase_add_test(tests, only_the_data_attributes_that_rules_look_at_are_kept);
    tcase_add_test(tests, a_foreign_object_shows_its_text);
    tcase_add_loop_test(tests, text_stands_where_a_browser_puts_it, 0, G_N_ELEMENTS(texts));
    tcase_add_test(tests, a_label_keeps_its_colours_and_weights);
    tcase_add_test(tests, a_linked_image_is_reported);
    tcase_add_loop_test(tests, what_is_not_drawn_is_reported, 0, G_N_ELEMENTS(lossy_pictures));
    tcase_add_test(tests, our_own_export_of_a_large_image_opens);
    tcase_add_loop_test(tests, entities_that_multiply_are_refused, 0, 2);
    tcase_add_loop_test(tests, a_long_entity_counts_each_time_that_it_is_used, 0, 2);
    tcase_add_test(tests, deep_nesting_is_refused);
    return made;
}
