/* Opening and pasting Excalidraw's drawings. */
#include "support/driver.h"

#include "base/file.h"
#include "editor/clipboard/placing.h"
#include "editor/files/document.h"
#include "formats/export/export.h"
#include "formats/image/file.h"
#include "scene/query.h"

#include <libdeflate.h>
#include <string.h>

#define SCENE(elements) "{'type':'excalidraw','elements':[" elements "]}"
#define BOX "{'id':'a','type':'rectangle','width':100,'height':60"
#define LINE "'x':10,'y':20,'points':[[0,0],[100,0]]"

static Drawing *try_bytes(const char *text, const char *name, GError **error) {
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return drawing_from_bytes(bytes, name, error);
}

static Drawing *import(const char *json) {
    g_autofree char *text = double_quoted(json);
    g_autoptr(GError) error = NULL;
    Drawing *drawing = try_bytes(text, "test", &error);
    ck_assert_msg(drawing != NULL, "%s", error ? error->message : "");
    return drawing;
}

static void assert_saves_with(const Drawing *drawing, const char *part) {
    g_autofree char *saved = saved_text(drawing), *wanted = double_quoted(part);
    ASSERT_CONTAINS(saved, wanted);
}

static const struct {
    const char *scene, *saved;
} conversions[] = {
    {SCENE(BOX ",'angle':1.5707963,'opacity':40,'locked':true}"),
     "'angle':90,'opacity':0.4,'look':'sketch','locked':true"},
    {SCENE(BOX ",'backgroundColor':'#f008','fillStyle':'zigzag'}"),
     "'fill':'#ff000088','fill_style':'zigzag','fill_gap':8"},
    {SCENE(BOX ",'strokeColor':'rgba(255, 0, 0, 0.2)'}"), "'stroke':'#ff000033'"},
    {SCENE(BOX ",'strokeColor':'Navy','strokeStyle':'DOTTED'}"), "'#000080','dash':'dotted'"},
    {SCENE(BOX ",'strokeSharpness':'round'}"), "'radius':12.75"},
    {SCENE("{'type':'ellipse','x':50,'y':null,'width':-20,'height':9}"),
     "'x':30,'y':0,'w':20,'h':9"},
    {SCENE("{'type':'draw'," LINE "}"), "'type':'line'"},
    {SCENE(
         "{'type':'line','x':'1e1','points':[['0',0],['2.5','-4']],'locked':'true','opacity':'x'}"),
     "'locked':true,'points':[[10,0],[12.5,-4]]"},
    {SCENE(BOX "},{'type':'text','text':'a\\nb','originalText':'[[a]] b','containerId':'a'}"),
     "'label':'a\\nb'"},
    {SCENE("{'type':'line','width':30,'height':40}"), "'points':[[0,0],[30,40]]"},
    {SCENE("{'type':'line','roundness':{'type':2},'backgroundColor':'red',"
           "'points':[[0,0],[9,0],[9,9],[0,0]]}"),
     "'curved':true,'closed':true,'taut':true,'fill':'#ff0000'"},
    {SCENE("{'type':'arrow'," LINE ",'endArrowhead':null}"), "'end_head':'none'"},
    {SCENE("{'type':'arrow'," LINE ",'roundness':{'type':2}}"), "[110,20]],'head_size':25}"},
    {SCENE("{'type':'arrow'," LINE ",'elbowed':true,'startArrowhead':'crowfoot_many'}"),
     "'route':'elbow','start_head':'many'"},
    {SCENE("{'type':'freedraw','backgroundColor':'red','points':[[0,0],[9,0],[9,9],[0,1]]}"),
     "'closed':true,'fill':'#ff0000'"},
    {SCENE("{'type':'text','text':'a\\r\\nb','font':'10px Helvetica','width':90,'height':30}"),
     "'text':'a\\nb','font':'Helvetica','font_size':10,'line_height':1.5"},
    {SCENE("{'type':'text','text':'hi','containerId':'a','verticalAlign':'bottom'}," BOX "}"),
     "'at_bottom':true"},
    {SCENE(BOX ",'opacity':20},{'type':'text','text':'hi','containerId':'a'}"),
     "'stroke':'#1e1e1e33'"},
    {SCENE("{'id':'a','type':'arrow'," LINE "},"
           "{'type':'text','text':'hi','containerId':'a','strokeColor':'#00f'}"),
     "'label_color':'#0000ff'"},
    {"\xef\xbb\xbf{\r\n 'appState': {'viewBackgroundColor': '#EEE'},\r\n 'elements': [null]\r\n}",
     "'background':'#eeeeee'"},
};

START_TEST(elements_become_objects)
{
    g_autoptr(Drawing) drawing = import(conversions[_i].scene);
    assert_saves_with(drawing, conversions[_i].saved);
    ck_assert_pstr_eq(drawing->losses, NULL);
}
END_TEST

static Drawing *open_case(const char *name) {
    g_autofree char *folder = source_path("tests/cases/files");
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;
    Drawing *drawing = drawing_open(path, &error);
    ck_assert_msg(drawing, "%s", error->message);
    return drawing;
}

START_TEST(wrapped_text_comes_as_it_was_typed_and_wraps_again)
{
    g_autoptr(Drawing) drawing = open_case(_i ? "note.excalidraw.md" : "wrapped.excalidraw");
    assert_saves_with(drawing, "'label':'The order service sends an invoice'");
    assert_saves_with(drawing, "'text':'Internationalisation works'");
    ck_assert_double_eq(scene_box(drawing->scene, index_of(drawing->scene, "e7")).w, 110);
    ck_assert_double_gt(scene_box(drawing->scene, index_of(drawing->scene, "e7")).h, 50);
    ck_assert_pstr_eq(drawing->losses, NULL);
}
END_TEST

START_TEST(an_arrows_label_keeps_its_words_and_wraps_as_it_did)
{
    g_autoptr(Drawing) drawing =
        import(SCENE("{'id':'a','type':'arrow'," LINE "},"
                     "{'type':'text','text':'a\\nb','originalText':'a b','containerId':'a'}"));
    assert_saves_with(drawing, "'label':'a b','label_width':");
    ck_assert_ptr_null(drawing->losses);
}
END_TEST

START_TEST(numbers_that_are_written_as_text_are_read)
{
    g_autoptr(Drawing) drawing = open_case("numbers-as-text.excalidraw");
    assert_saves_with(drawing, "'x':0,'y':0,'w':100,'h':60");
    assert_saves_with(drawing, "'x':10,'y':10,");
}
END_TEST

/* Of the ink that crosses the column, between two heights. */
static double ink_height(Pixels pixels, int x, int top, int bottom) {
    double height = 0;
    for (int y = top; y < bottom; y++)
        height += (1 - color_channel(pixel_at(pixels, x, y), 1)) / (1 - 0x1e / 255.0);
    return height;
}

/* At crests of the waves. Those that vary were measured on outlines from perfect-freehand. */
static const struct {
    int x, top;
    double width;
} pen_widths[] = {
    {38, 35, 12},    /* half pressure */
    {38, 95, 15.6},  /* light */
    {188, 95, 29.6}, /* heavy */
    {38, 155, 11.3}, /* a mouse */
    {38, 215, 5.6},  /* constant */
    {188, 215, 5.6},
};

START_TEST(a_pen_is_as_wide_as_excalidraw_draws_it)
{
    g_autoptr(Drawing) opened = open_case("pen.excalidraw");
    g_autoptr(GBytes) saved = drawing_serialize(opened);
    g_autoptr(GBytes) exported = export_drawing(opened, "a.excalidraw", &(ExportOptions){0}, NULL);
    g_autoptr(Drawing) drawing = drawing_from_bytes(_i ? exported : saved, "test", NULL);
    g_auto(Pixels) pixels = render_scene(drawing->scene, TRANSFORM_IDENTITY, 240, 260);
    for (size_t i = 0; i < G_N_ELEMENTS(pen_widths); i++)
        ck_assert_double_eq_tol(
            ink_height(pixels, pen_widths[i].x, pen_widths[i].top - 10, pen_widths[i].top + 35),
            pen_widths[i].width, 0.8);
}
END_TEST

#define NOTE(text, kind, scene)                                                                    \
    "---\nexcalidraw-plugin: parsed\n---\n==⚠ Switch to EXCALIDRAW VIEW ⚠==\n" text                \
    "\n# Excalidraw Data\n## Text Elements\nA ^t\n%%\n## Drawing\n```" kind "\n" scene "\n```\n%%"

/* From the LZ-String library. */
#define PACKED_START "N4IgLgngDgpiBcIYA8DGBDANgSwCYCd0B3EAGiUxgFsYA7MAZwQG1Q8Fwzxo5EwUwXfskGJ04ie"
#define PACKED_END "gAEAS6mBT00A05lMC8G4AA9kAF8AupqA="

START_TEST(a_compressed_note_opens_with_either_line_end)
{
    g_autoptr(GString) note = g_string_new(
        NOTE("# Plan\n\nMy words\n", "compressed-json", PACKED_START "\n\n" PACKED_END));
    g_string_replace(note, "\n", _i ? " \r\n" : "\n", 0);
    g_autoptr(Drawing) drawing = try_bytes(note->str, "a.md", NULL);
    assert_saves_with(drawing, "'text':'aaaaaaa é 日本 😀'");
    ck_assert_pstr_eq(drawing->losses, "2 lines of the note around the drawing");
}
END_TEST

static const char *parent_in(const Scene *scene, const char *id) {
    return symbol_text(scene_node(scene, index_of(scene, id))->parent);
}

START_TEST(groups_nest_and_frames_hold_them)
{
    g_autoptr(Drawing) drawing = import(
        SCENE(BOX ",'groupIds':['inner','outer'],'frameId':'f'},"
                  "{'id':'b','type':'ellipse','groupIds':['outer'],'frameId':'f'},"
                  "{'id':'gone','type':'ellipse','isDeleted':true},{'id':'f','type':'frame'},"
                  "{'id':'c','type':'ellipse','groupIds':['p','q']},"
                  "{'id':'d','type':'ellipse','groupIds':['q','p']}"));
    ck_assert_str_eq(parent_in(drawing->scene, "a"), "inner");
    ck_assert_str_eq(parent_in(drawing->scene, "inner"), "outer");
    ck_assert_str_eq(parent_in(drawing->scene, "outer"), "f");
    ck_assert_str_eq(parent_in(drawing->scene, "q"), "");
    ck_assert_uint_lt(index_of(drawing->scene, "a"), index_of(drawing->scene, "b"));
    ck_assert_uint_lt(index_of(drawing->scene, "b"), index_of(drawing->scene, "c"));
    ck_assert_uint_eq(scene_find(drawing->scene, symbol_intern("gone")), SCENE_NONE);
}
END_TEST

START_TEST(a_bound_arrow_follows_its_object)
{
    editor_set_drawing(app.editor,
                       import(SCENE(BOX "},{'id':'r','type':'arrow','x':300,'y':30,'points':"
                                        "[[0,0],[-195,0]],'endBinding':{'elementId':'a'}}")),
                       NULL);
    press_keys("Shift+1");
    click_at((Point){50, 0});
    press_keys("Shift+Left Shift+Left");
    ck_assert_double_lt(node_of("a")->x, -5);
    ck_assert_double_eq_tol(node_of("r")->x, node_of("a")->x + 105, 3);
}
END_TEST

START_TEST(a_text_keeps_its_lines_in_a_box_that_is_too_narrow)
{
    g_autoptr(Drawing) drawing =
        import(SCENE("{'type':'text','x':100,'width':20,'textAlign':'center','fontSize':20,"
                     "'lineHeight':2,'text':'one two three\\n\\nfour'}"));
    const Rect box = scene_box(drawing->scene, 0);
    ck_assert_double_eq_tol(box.h, 3 * 40, 0.5);
    ck_assert_double_eq_tol(rect_center(box).x, 110, 0.5);
}
END_TEST

START_TEST(an_image_keeps_its_crop)
{
    g_autoptr(Drawing) square = parse_objects("{'type':'frame','w':40,'h':40}");
    g_autoptr(GBytes) png = export_png(square, &(ExportOptions){.has_padding = true}, NULL);
    g_autofree char *uri = image_source_uri(&(ImageSource){NULL, "image/png", png});
    g_autofree char *json = g_strdup_printf(
        "{'type':'excalidraw','files':{'f':{'dataURL':'%s'}},'elements':[{'type':'image',"
        "'fileId':'f','scale':[-1,1],'crop':{'x':20,'y':0,'width':40,'height':60,"
        "'naturalWidth':80,'naturalHeight':80}}]}",
        uri);
    g_autoptr(Drawing) drawing = import(json);
    assert_saves_with(drawing, "'crop':[10,0,20,30],'flip_x':true");
}
END_TEST

START_TEST(broken_ties_cost_no_object)
{
    g_autoptr(Drawing) drawing =
        import(SCENE(BOX "}," BOX "},{'type':'text','text':'hi','containerId':'gone'}"));
    assert_saves_with(drawing, "{'id':'o2','type':'rect'");
    assert_saves_with(drawing, "'text':'hi'");
    ck_assert_str_eq(drawing->losses, "1 repeated id, 1 reference to a missing element");
}
END_TEST

START_TEST(losses_are_counted)
{
    g_autoptr(Drawing) drawing =
        import(SCENE(BOX ",'link':'https://a.example'},{'type':'ellipse','link':'b'},"
                         "{'type':'embeddable','link':'c'},{'type':'blob'},{'type':'image'}"));
    ck_assert_str_eq(drawing->losses, "2 links, 1 embedded page, 1 element of an unknown type, "
                                      "1 missing or unreadable image");
}
END_TEST

static char *svg_with(const char *payload) {
    g_autofree char *base64 = g_base64_encode((const guchar *)payload, strlen(payload));
    return g_strconcat("<svg xmlns='http://www.w3.org/2000/svg'><!-- payload-type:application/"
                       "vnd.excalidraw+json --><!-- payload-version:2 --><!-- payload-start -->",
                       base64, "<!-- payload-end --></svg>", NULL);
}

static char *svg_with_packed(const char *scene, size_t size) {
    struct libdeflate_compressor *packer = libdeflate_alloc_compressor(1);
    const size_t room = libdeflate_zlib_compress_bound(packer, size);
    g_autofree guchar *packed = g_malloc(room);
    const size_t count = libdeflate_zlib_compress(packer, scene, size, packed, room);
    libdeflate_free_compressor(packer);
    g_autoptr(GString) wrapper = g_string_new("{\"compressed\":true,\"encoded\":\"");
    for (size_t i = 0; i < count; i++)
        if (packed[i] < ' ' || packed[i] == '"' || packed[i] == '\\')
            g_string_append_printf(wrapper, "\\u%04x", packed[i]);
        else
            g_string_append_c(wrapper, (char)packed[i]);
    return svg_with(g_string_append(wrapper, "\"}")->str);
}

START_TEST(a_dropped_picture_opens_as_its_scene_and_is_not_written_to)
{
    g_autofree char *scene = double_quoted(SCENE("{'id':'t','type':'text','text':'é'}"));
    g_autofree char *svg = svg_with_packed(scene, strlen(scene));
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(folder, "a.Excalidraw.SVG", svg);
    place_or_open(app.editor, (const char *[]){path, NULL}, (Point){0});
    ck_assert_str_eq(property_of("t", "text").text, "é");
    ck_assert_ptr_null(app.editor->document.path);
    g_autofree char *suggested = document_path_with_ending(app.editor, DRAWING_ENDING);
    ck_assert(g_str_has_suffix(suggested, "/a.dyndraw"));
}
END_TEST

START_TEST(unpacking_is_capped)
{
    const size_t size = (size_t)257 << 20;
    g_autofree char *zeros = g_malloc0(size), *svg = svg_with_packed(zeros, size);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_bytes(svg, "a.svg", &error));
    ASSERT_CONTAINS(error->message, "more than 256 MiB");
}
END_TEST

static const struct {
    const char *name, *text, *payload, *message;
} refusals[] = {
    {"a", "{'type':'excalidraw','elements':[", .message = "a:1: the file ends too soon"},
    {"a", "{'type':'excalidraw','elements':3}", .message = "\"elements\" must be a list"},
    {"a", SCENE("\n7"), .message = "a:2: expected an object"},
    {"a", .payload = "{'compressed':true,'encoded':'xx'}", .message = "data is damaged"},
    {"a", .payload = "{}", .message = "a: its Excalidraw scene holds no drawing"},
    {"a", NOTE("", "compressed-json", PACKED_START), .message = "scene is damaged"},
    {"a", NOTE("", "json", "{}"), .message = "a: its Excalidraw scene holds no drawing"},
    {"a", "---\nexcalidraw-plugin: raw\n---\n# Drawing\n```json\n{", .message = "cut short"},
    {"a.xml", "<?xml version='1.0'?>\n<mxfile/>", .message = "draw.io files are not supported"},
    {"a.DrawIO.svg", "<svg/>", .message = "draw.io files are not supported"},
};

START_TEST(bad_files_are_refused_with_the_cause)
{
    g_autofree char *own =
        double_quoted(refusals[_i].text ? refusals[_i].text : refusals[_i].payload);
    g_autofree char *text = refusals[_i].text ? g_strdup(own) : svg_with(own);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_bytes(text, refusals[_i].name, &error));
    ASSERT_CONTAINS(error->message, refusals[_i].message);
}
END_TEST

START_TEST(the_clipboard_pastes_as_objects)
{
    g_autofree char *text = double_quoted("{'type':'excalidraw/clipboard','elements':[" BOX "}]}");
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    press_keys("Ctrl+v");
    answer_paste((Pasted){.form = FORM_TEXT, .bytes = bytes});
    ck_assert_double_eq(node_of(selected_id())->w, 100);
    press_keys("Ctrl+z");
    ck_assert_uint_eq(object_count(), 0);
}
END_TEST

START_TEST(a_hollow_head_hides_the_shaft)
{
    g_autoptr(Drawing) drawing = parse_objects(
        "{'type':'arrow','points':[[0,20],[100,20]],'end_head':'hollow-diamond','head_size':30}");
    g_auto(Pixels) pixels = render_scene(drawing->scene, transform_scaling(1, (Point){0}), 110, 40);
    ck_assert_uint_eq(pixel_at(pixels, 79, 20), COLOR_WHITE);
    ck_assert_uint_eq(pixel_at(pixels, 50, 20), COLOR_INK);
}
END_TEST

static void assert_survives(const char *path) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Drawing) first = drawing_open(path, &error);
    ck_assert_msg(first != NULL, "%s", error ? error->message : "");
    ck_assert_msg(scene_find(first->scene, symbol_intern("image")) == SCENE_NONE, "%s", path);
    g_autoptr(GBytes) saved = drawing_serialize(first);
    g_autoptr(Drawing) reopened = drawing_from_bytes(saved, path, &error);
    ck_assert_msg(reopened != NULL, "%s", error ? error->message : "");
    g_autoptr(GBytes) saved_again = drawing_serialize(reopened);
    ck_assert_msg(g_bytes_equal(saved, saved_again), "%s changed", path);
}

START_TEST(samples_survive_saving_and_reopening)
{
    g_autofree char *folder = sample_path("excalidraw");
    if (!folder) {
        skip_for_samples();
        return;
    }
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(names));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!file_has_ending(name, ".excalidrawlib"))
            assert_survives(path);
    }
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("import", &tests);
    tcase_add_loop_test(tests, elements_become_objects, 0, G_N_ELEMENTS(conversions));
    tcase_add_loop_test(tests, wrapped_text_comes_as_it_was_typed_and_wraps_again, 0, 2);
    tcase_add_test(tests, an_arrows_label_keeps_its_words_and_wraps_as_it_did);
    tcase_add_test(tests, numbers_that_are_written_as_text_are_read);
    tcase_add_loop_test(tests, a_pen_is_as_wide_as_excalidraw_draws_it, 0, 2);
    tcase_add_loop_test(tests, a_compressed_note_opens_with_either_line_end, 0, 2);
    tcase_add_test(tests, groups_nest_and_frames_hold_them);
    tcase_add_test(tests, a_bound_arrow_follows_its_object);
    tcase_add_test(tests, a_text_keeps_its_lines_in_a_box_that_is_too_narrow);
    tcase_add_test(tests, an_image_keeps_its_crop);
    tcase_add_test(tests, broken_ties_cost_no_object);
    tcase_add_test(tests, losses_are_counted);
    tcase_add_test(tests, a_dropped_picture_opens_as_its_scene_and_is_not_written_to);
    tcase_add_test(tests, unpacking_is_capped);
    tcase_add_loop_test(tests, bad_files_are_refused_with_the_cause, 0, G_N_ELEMENTS(refusals));
    tcase_add_test(tests, the_clipboard_pastes_as_objects);
    tcase_add_test(tests, a_hollow_head_hides_the_shaft);
    tcase_add_test(tests, samples_survive_saving_and_reopening);
    return made;
}
