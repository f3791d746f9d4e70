/* SVG and PDF, as other programs read them. */
#include "base/file.h"
#include "formats/export/export.h"
#include "formats/image/file.h"
#include "scene/query.h"
#include "support/support.h"

#include <string.h>

#define SCREENS                                                                                    \
    "{'id':'a','type':'frame','name':'Sign in','w':200,'h':100},"                                  \
    "{'type':'button','parent':'a','x':20,'y':20,'w':80,'h':30,'label':'Onward',"                  \
    "'on_click':[{'do':'goto','target':'b'}]},"                                                    \
    "{'id':'b','type':'frame','name':'Home','x':300,'w':120,'h':80},"                              \
    "{'type':'text','parent':'b','x':310,'y':10,'text':'Hello 😀'}"

static GBytes *exported(const char *objects, const char *path, ExportOptions options) {
    g_autoptr(Drawing) drawing = parse_objects(objects);
    GBytes *bytes = export_drawing(drawing, path, &options, NULL);
    ck_assert_ptr_nonnull(bytes);
    return bytes;
}

static char *as_text(GBytes *bytes) {
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static bool has_program(const char *name) {
    g_autofree char *path = g_find_program_in_path(name);
    g_autofree char *reason = g_strconcat(name, " is not installed", NULL);
    if (!path)
        skip(reason);
    return path != NULL;
}

/* What the shell command, which must succeed, writes to "out" when the file is "in". */
static GBytes *read_with(const char *command, GBytes *file) {
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *in = g_build_filename(folder, "in", NULL);
    g_autofree char *out = g_build_filename(folder, "out", NULL);
    ck_assert(file_write(in, file, NULL));
    const char *argv[] = {"/bin/sh", "-c", command, NULL};
    int status = 0;
    ck_assert(g_spawn_sync(folder, (char **)argv, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL));
    ck_assert_msg(status == 0, "%s failed", command);
    return file_read(out, NULL);
}

static char *report(const char *command, GBytes *file) {
    g_autoptr(GBytes) out = read_with(command, file);
    return as_text(out);
}

static const struct {
    const char *objects, *markup;
} texts[] = {
    {"{'type':'text','text':'<b> & ]]>'}", ">&lt;b&gt; &amp; ]]&gt;</text>"},
    {"{'type':'text','text':'a\\u0001b'}", ">a␁b</text>"},
    {"{'type':'text','text':'a  b'}", "xml:space=\"preserve\">a  b</text>"},
    {"{'type':'text','w':60,'text':'first second'}", ">first</text>"},
    {"{'type':'text','text':'שלום עולם'}", ">שלום עולם</text>"},
    {"{'type':'text','text':'a b','spans':[{'start':2,'end':3,'italic':true}]}", "italic"},
    {"{'type':'button','w':90,'h':30,'label':'A label that is far too long'}", "…</text>"},
    {"{'type':'text','x':900000000,'text':'far'}", "<text x=\"10\""},
};

START_TEST(text_stays_text_in_svg)
{
    g_autoptr(GBytes) bytes = exported(texts[_i].objects, "OUT.SVG", (ExportOptions){0});
    g_autofree char *svg = as_text(bytes);
    ASSERT_CONTAINS(svg, texts[_i].markup);
    static const GMarkupParser parser;
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, NULL, NULL);
    ck_assert(g_markup_parse_context_parse(context, svg, -1, NULL));
    ck_assert(g_markup_parse_context_end_parse(context, NULL));
}

static const char *const readers[][3] = {
    {"rsvg-convert", "a.svg", "rsvg-convert -o out <in"},
    {"pdftocairo", "a.pdf", "pdftocairo -png -singlefile -r 72 in - >out"},
};

START_TEST(another_program_shows_what_the_png_does)
{
    if (!has_program(readers[_i][0]))
        return;
    const char *objects =
        "{'type':'rect','w':120,'h':70,'fill':'#fc8','look':'sketch','label':'Sketch'},"
        "{'type':'ellipse','x':90,'w':90,'h':70,'fill':'#08f','opacity':0.5,'angle':20},"
        "{'type':'arrow','points':[[0,90],[170,100]],'dash':'dashed'},"
        "{'type':'text','y':110,'w':180,'text':'שלום, 12 (עולם) 😀'}";
    const ExportOptions options = {.scale = 4};
    g_autoptr(GBytes) png = exported(objects, "a.png", options);
    g_autoptr(GBytes) file = exported(objects, readers[_i][1], options);
    g_autoptr(GBytes) read = read_with(readers[_i][2], file);
    g_auto(Pixels) ours = decode_pixels(png), theirs = decode_pixels(read);
    ck_assert_uint_lt(count_differences(ours, theirs, 128), 200);
}

static void assert_read_as_the_png(Drawing *drawing, size_t reader, ExportOptions options,
                                   size_t most) {
    g_autoptr(GBytes) png = export_png(drawing, &options, NULL);
    g_autoptr(GBytes) file = export_drawing(drawing, readers[reader][1], &options, NULL);
    g_autoptr(GBytes) read = read_with(readers[reader][2], file);
    g_auto(Pixels) ours = decode_pixels(png), theirs = decode_pixels(read);
    ck_assert_uint_le(count_differences(ours, theirs, 160), most);
}

START_TEST(arabic_at_the_right_and_wrapped_lines_are_where_the_png_has_them)
{
    if (!has_program(readers[_i][0]))
        return;
    g_autoptr(Drawing) drawing =
        parse_objects("{'type':'text','w':200,'align':'right','text':'أَهْلًا بالعالم\\nجِيٍ'},"
                      "{'type':'text','y':90,'w':90,'text':'these words wrap three times over'}");
    assert_read_as_the_png(drawing, (size_t)_i, (ExportOptions){.scale = 4, .has_padding = true},
                           100);
}

START_TEST(a_crop_from_the_left_and_top_is_where_the_png_has_it)
{
    if (!has_program(readers[_i][0]))
        return;
    uint32_t argb[40 * 40];
    for (int i = 0; i < 40 * 40; i++)
        argb[i] = i % 40 >= 30 && i / 40 >= 25 ? 0xff000000 : 0xffffffff;
    g_autoptr(GBytes) png = png_encode((Pixels){argb, 40, 40});
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_autofree char *json = g_strdup_printf(
        "{'format':'dyndraw','version':1,'objects':[{'type':'image','asset':'i','x':7,'y':3,'w':20,"
        "'h':30,'crop':[20,10,20,30]}],'assets':{'i':'data:image/png;base64,%s'}}",
        encoded);
    g_autoptr(Drawing) drawing = parse_drawing(json);
    assert_read_as_the_png(drawing, (size_t)_i, (ExportOptions){.has_padding = true, .padding = 5},
                           0);
}

START_TEST(a_pdf_without_frames_is_one_page)
{
    if (!has_program("pdfinfo"))
        return;
    g_autoptr(GBytes) pdf =
        exported("{'type':'rect','w':9,'h':9},{'type':'text','y':5000,'text':'far'}", "a.pdf",
                 (ExportOptions){0});
    g_autofree char *pages = report("pdfinfo in | awk '/^Pages/ {print $2}' >out", pdf);
    ck_assert_str_eq(pages, "1\n");
}

START_TEST(a_pdf_has_a_page_for_each_frame_and_one_for_the_rest)
{
    if (!has_program("pdftotext"))
        return;
    g_autoptr(GBytes) pdf = exported(SCREENS ",{'type':'text','y':300,'text':'Aside'},"
                                             "{'type':'text','x':20,'y':60,'text':'Over'}",
                                     "a.pdf", (ExportOptions){0});
    g_autofree char *text = report("pdftotext in - | tr -d ' \\n' >out", pdf);
    ck_assert_str_eq(text, "OnwardOver\fHello😀\fAside\f");
    g_autoptr(GBytes) one =
        exported(SCREENS, "a.pdf", (ExportOptions){.frame = "Home", .width = 240});
    g_autofree char *facts = report("pdfinfo in | tr -s ' ' >out", one);
    ASSERT_CONTAINS(facts, "Pages: 1\n");
    ASSERT_CONTAINS(facts, "240 x 160");
    ck_assert_ptr_null(strstr(facts, "Date"));
}

START_TEST(a_pdf_has_links_and_bookmarks)
{
    if (!has_program("qpdf") || !has_program("pdfinfo"))
        return;
    g_autoptr(GBytes) pdf = exported(SCREENS, "a.pdf", (ExportOptions){0});
    g_autofree char *text = report(
        "qpdf --check in >/dev/null && { pdfinfo -dests in; qpdf --json in; } | tr -d ' \\n' >out",
        pdf);
    ASSERT_CONTAINS(text, "2[XYZ080null]\"page1\"");
    ASSERT_CONTAINS(text, "page1\",\"/QuadPoints\":[20,80,100,80,100,50,20,50]");
    ASSERT_CONTAINS(text, "\"title\":\"Home\"");
}

START_TEST(links_are_in_place_on_pages_of_different_heights)
{
    if (!has_program("qpdf"))
        return;
    g_autofree char *path = source_path("tests/cases/files/links.dyndraw");
    g_autoptr(Drawing) drawing = drawing_open(path, NULL);
    g_autoptr(GBytes) pdf = export_pdf(drawing, &(ExportOptions){0}, NULL);
    g_autofree char *text = report("qpdf --json in | tr -d ' \\n' >out", pdf);
    const Scene *scene = drawing->scene;
    for (size_t i = 0; i < scene_count(scene); i++) {
        if (!scene_node(scene, i)->on_click)
            continue;
        const Rect page = scene_box(scene, scene_parent(scene, i));
        const Rect link = rect_moved(scene_box(scene, i), point_scale(rect_origin(page), -1));
        g_autofree char *wanted =
            g_strdup_printf("\"/Rect\":[%.0f,%.0f,%.0f,%.0f]", link.x, page.h - link.y - link.h,
                            link.x + link.w, page.h - link.y);
        ASSERT_CONTAINS(text, wanted);
    }
}

START_TEST(a_page_that_readers_refuse_is_shrunk_or_refused)
{
    g_autoptr(Drawing) drawing = parse_objects("{'type':'rect','w':90000,'h':90}");
    g_autoptr(GBytes) shrunk = export_pdf(drawing, &(ExportOptions){0}, NULL);
    ck_assert_ptr_nonnull(shrunk);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(export_pdf(drawing, &(ExportOptions){.scale = 1}, &error));
    ASSERT_CONTAINS(error->message, "14400");
}

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *all = suite_with_case("vector", &tests);
    tcase_add_loop_test(tests, text_stays_text_in_svg, 0, G_N_ELEMENTS(texts));
    tcase_add_loop_test(tests, another_program_shows_what_the_png_does, 0, G_N_ELEMENTS(readers));
    tcase_add_test(tests, links_are_in_place_on_pages_of_different_heights);
    tcase_add_test(tests, a_pdf_has_a_page_for_each_frame_and_one_for_the_rest);
    tcase_add_loop_test(tests, arabic_at_the_right_and_wrapped_lines_are_where_the_png_has_them, 0,
                        G_N_ELEMENTS(readers));
    tcase_add_loop_test(tests, a_crop_from_the_left_and_top_is_where_the_png_has_it, 0,
                        G_N_ELEMENTS(readers));
    tcase_add_test(tests, a_pdf_without_frames_is_one_page);
    tcase_add_test(tests, a_pdf_has_links_and_bookmarks);
    tcase_add_test(tests, a_page_that_readers_refuse_is_shrunk_or_refused);
    return all;
}
