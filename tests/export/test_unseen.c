/* What cannot be seen is not exported: drawings that differ only there give the same bytes. */
#include "formats/export/page.h"
#include "formats/image/file.h"
#include "scene/visibility/visible.h"
#include "support/support.h"

#define BOX(rest) ",{'type':'rect','stroke':'none','fill':'#000','radius':0," rest "}"
#define BACKDROP "{'type':'rect','x':-200,'y':-200,'w':600,'h':500},"
#define SECRET(rest) BACKDROP "{'type':'text','text':'@'" rest "}"
#define IMAGE(rest) BACKDROP "{'type':'image','asset':'i','w':80,'h':80" rest "}"

#define FRAME "{'id':'f','type':'frame','w':200,'h':90},"
#define SCRIBBLE(rest) "{'type':'ink','points':[[10,10],[30,$],[50,12]]" rest "}"

typedef struct {
    const char *objects; /* @ is a secret word, $ a secret number, and the asset has secret pixels
                            at (10, 10, 10, 10) */
    bool is_seen;
} Case;

static const Case cases[] = {
    {SECRET(""), true},
    {SECRET(",'hidden':true"), false},
    {SECRET(",'opacity':0"), false},
    {SECRET("") BOX("'x':-2,'w':90,'h':24"), false},
    {SECRET("") BOX("'x':-2,'w':90,'h':24,'opacity':0.9"), true},
    {SECRET("") BOX("'x':-2,'w':90,'h':24,'hidden':true"), true},
    {SECRET("") BOX("'x':-2,'w':90,'h':24,'fill_style':'hachure'"), true},
    {SECRET("") BOX("'x':-2,'w':90,'h':11"), true},
    {SECRET("") BOX("'x':-2,'w':90,'h':10.3") BOX("'x':-2,'y':10.3,'w':90,'h':14"), false},
    {SECRET("") BOX("'x':-30,'y':-40,'w':140,'h':100,'angle':20,'look':'sketch'"), false},
    {SECRET("") ",{'type':'line','points':[[0,10],[90,10]],'stroke_width':30}", false},
    {BACKDROP "{'type':'text','text':'T\\n@'}" BOX("'x':-2,'y':19,'w':90,'h':24"), false},
    {BACKDROP "{'type':'text','text':'Key:   @'}" BOX("'x':36,'w':120,'h':24"), false},
    {"{'id':'f','type':'frame','w':36,'h':50},{'type':'text','parent':'f','text':'Key:   @'}",
     false},
    {"{'type':'frame','w':200,'h':50,'id':'f'},{'type':'text','parent':'f','x':9,'text':'@'}" BOX(
         "'x':2,'w':90,'h':24"),
     false},
    {"{'type':'button','w':200,'h':60,'label':'@'}" BOX("'x':40,'y':9,'w':120,'h':42"), false},
    {"{'type':'textbox','w':200,'h':60,'text':'@'}" BOX("'x':3,'y':3,'w':120,'h':54"), false},
    {"{'type':'checkbox','w':200,'h':40,'label':'@'}" BOX("'x':21,'w':120,'h':40"), false},
    {"{'type':'select','w':200,'h':40,'options':['@']}" BOX("'x':-3,'y':-3,'w':220,'h':50"), false},
    {"{'type':'textbox','password':true,'text':'@'}", false},
    {SECRET("") ",{'type':'rect','x':-50,'y':10,'w':200,'h':150,'stroke_width':30}", false},
    {BACKDROP SCRIBBLE(""), true},
    {BACKDROP SCRIBBLE("") BOX("'w':60,'h':60"), false},
    {BACKDROP SCRIBBLE("") BOX("'w':25.3,'h':60") BOX("'x':25.3,'w':40,'h':60"), false},
    {BACKDROP SCRIBBLE("") BOX("'w':25,'h':60") BOX("'x':27,'w':40,'h':60"), true},
    {BACKDROP SCRIBBLE("") BOX("'w':60,'h':60,'opacity':0.9"), true},
    {BACKDROP SCRIBBLE("") ",{'type':'ellipse','x':-2,'y':-12,'w':64,'h':64,'fill':'#fff'}", false},
    {BACKDROP "{'type':'star','x':9,'y':9,'w':$,'h':20}" BOX("'w':60,'h':60"), false},
    {FRAME "{'type':'rect','parent':'f','x':300,'w':$,'h':20}", false},
    {FRAME SCRIBBLE(",'parent':'f'") BOX("'x':2,'y':2,'w':60,'h':60"), false},
    {"{'type':'list','w':200,'h':120,'options':['@','b']}", true},
    {"{'type':'list','w':200,'h':120,'options':['@','b']}" BOX("'x':6,'y':4,'w':120,'h':30"),
     false},
    {"{'type':'table','w':300,'h':120,'rows':['a | @','b | c']}" BOX(
         "'x':150,'y':2,'w':140,'h':30"),
     false},
    {"{'type':'checkbox','w':200,'h':40,'label':'Key:     @'}" BOX("'x':64,'w':120,'h':40"), false},
    {IMAGE(""), true},
    {IMAGE(",'crop':[20,0,20,40]"), false},
    {IMAGE(",'redactions':[[10,10,10,10]]"), false},
    {IMAGE("") BOX("'x':20,'y':20,'w':20,'h':20"), false},
    {IMAGE("") BOX("'x':21,'y':20,'w':20,'h':20"), true},
    {IMAGE(",'flip_x':true") BOX("'x':40,'y':20,'w':20,'h':20"), false},
    {IMAGE("") BOX("'x':20,'y':20,'w':9.3,'h':20") BOX("'x':29.3,'y':20,'w':11,'h':20"), false},
    {IMAGE(",'angle':30") ",{'type':'ellipse','x':16,'y':6,'w':40,'h':40,'fill':'#fff'}", false},
    {"{'id':'f','type':'frame','x':40,'w':90,'h':90},{'type':'image','parent':'f','asset':'i','w':"
     "80,'h':80}",
     false},
};

static char *encoded_image(uint32_t secret) {
    enum { SIDE = 40 };
    uint32_t argb[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        argb[i] = i % SIDE / 10 == 1 && i / SIDE / 10 == 1 ? secret : 0xff000000 + 99 * (uint32_t)i;
    g_autoptr(GBytes) png = png_encode((Pixels){argb, SIDE, SIDE});
    return g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
}

static Drawing *with_secret(const char *objects, bool is_other) {
    const uint32_t color = is_other ? 0xff00ff00 : 0xffff0000;
    g_autofree char *image = encoded_image(color);
    g_autoptr(GString) json = g_string_new(NULL);
    g_string_printf(
        json,
        "{'format':'dyndraw','version':1,'objects':[%s],'assets':{'i':'data:image/png;base64,%s'}}",
        objects, image);
    g_string_replace(json, "@", is_other ? "lily7" : "Await", 0);
    g_string_replace(json, "$", is_other ? "30" : "40", 0);
    return parse_drawing(json->str);
}

static bool secret_shows(const char *objects, const char *path, ExportOptions options) {
    g_autoptr(Drawing) one = with_secret(objects, false), other = with_secret(objects, true);
    g_autoptr(GBytes) first = export_drawing(one, path, &options, NULL);
    g_autoptr(GBytes) second = export_drawing(other, path, &options, NULL);
    ck_assert(first && second);
    return !g_bytes_equal(first, second);
}

START_TEST(only_what_is_seen_changes_the_file)
{
    static const char *const paths[] = {"a.svg", "a.pdf", "a.html", "a.excalidraw"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        ck_assert_msg(secret_shows(cases[_i].objects, paths[i], (ExportOptions){0}) ==
                          cases[_i].is_seen,
                      "%s", paths[i]);
}

START_TEST(the_end_of_a_label_that_is_cut_short_is_in_no_picture)
{
    const char *button = "{'type':'button','w':90,'h':30,'label':'A label that is cut before @'}";
    ck_assert(!secret_shows(button, "a.svg", (ExportOptions){0}));
    ck_assert(!secret_shows(button, "a.pdf", (ExportOptions){0}));
}

static const Case source_cases[] = {
    {IMAGE(",'id':'a'"), true},
    {IMAGE(",'id':'a','crop':[20,0,20,40]"), false},
    {IMAGE(",'id':'a','x':0.3,'crop':[0,20,40,20]"), false},
    {IMAGE(",'id':'a','x':0.3,'y':0.7,'redactions':[[10,10,10,10]]"), false},
};

START_TEST(no_format_has_cropped_or_redacted_pixels)
{
    for (const ExportFormat *format = export_formats; format->ending; format++)
        ck_assert_msg(secret_shows(source_cases[_i].objects, format->ending,
                                   (ExportOptions){.scale = 1.37}) == source_cases[_i].is_seen,
                      "%s", format->title);
}

#define IN_FRAME(type) FRAME "{'parent':'f','x':9,'y':9," type "}"
#define WORD "'type':'text','text':'@'"
#define COVER BOX("'x':2,'y':2,'w':90,'h':60")

static const Case part_cases[] = {
    {IN_FRAME(WORD), true},
    {IN_FRAME(WORD) COVER, false},
    {"{'id':'o','type':'frame'},{'id':'f','parent':'o','type':'frame','w':200,'h':90},"
     "{'parent':'f','x':9,'y':9," WORD "}" BOX("'parent':'o','x':2,'y':2,'w':90,'h':60"),
     false},
    {IN_FRAME("'type':'image','asset':'i','w':80,'h':80") COVER, false},
    {IN_FRAME(WORD) ",{'type':'group','id':'g'}" BOX("'parent':'g','w':90,'h':60"), false},
    {IN_FRAME(WORD) BOX("'w':90,'h':60,'hidden':true"), true},
    {IN_FRAME(WORD) ",{'type':'frame','x':2,'y':2,'w':300,'h':60}", false},
    {IN_FRAME(WORD) ",{'type':'frame','id':'o','fill':'none'}" BOX("'parent':'o','w':90,'h':60"),
     false},
    {IN_FRAME(WORD) ",{'type':'frame','x':120,'w':300,'h':60}", true},
    {FRAME "{'type':'frame','id':'o','x':200},{'parent':'o','x':190," WORD "}", false},
};

START_TEST(a_cover_that_is_not_in_the_frame_still_hides)
{
    for (const ExportFormat *format = export_formats; format->ending; format++)
        if (format->takes & TAKES_FRAME)
            ck_assert_msg(secret_shows(part_cases[_i].objects, format->ending,
                                       (ExportOptions){.frame = "f"}) == part_cases[_i].is_seen,
                          "%s", format->title);
}

START_TEST(a_cover_that_is_not_selected_still_hides)
{
    static const char *const objects[] = {
        "{'type':'rect','w':100,'h':40},{'x':9,'y':9," WORD "}" COVER,
        "{'type':'rect','w':100,'h':40},{'type':'image','asset':'i','w':80,'h':80}" COVER,
        "{'type':'rect','w':100,'h':90},{'type':'text','text':'a'}"
        ",{'type':'rect','w':99,'h':89,'fill':'#fff','label':'@'}" BOX(
            "'x':12,'y':25,'w':80,'h':40"),
    };
    g_autoptr(Indexes) selection = indexes_new();
    indexes_add_range(selection, 0, 2);
    for (const ExportFormat *format = export_formats; format->ending; format++)
        if (format->takes & TAKES_SELECTION)
            ck_assert_msg(
                !secret_shows(objects[_i], format->ending, (ExportOptions){.only = selection}),
                "%s", format->title);
}

static bool is_seen(Scene *scene, const char *id, const char *switchable_id) {
    g_autofree bool *switchable = g_new0(bool, scene_count(scene));
    switchable[index_of(scene, switchable_id)] = true;
    g_autoptr(Indexes) objects = export_objects(scene, SCENE_NONE);
    g_autoptr(Visible) visible = visible_new(scene, objects, switchable, NULL);
    g_autoptr(Picture) picture = visible_picture(visible, index_of(scene, id));
    return picture && !rect_is_nowhere(picture_bounds(picture));
}

START_TEST(what_a_reader_can_switch_is_kept_and_covers_only_its_own)
{
    g_autoptr(Drawing) drawing = parse_objects(
        "{'id':'under','type':'text','text':'a'},{'id':'g','type':'group'},"
        "{'id':'within','parent':'g','type':'text','text':'b'}" BOX(
            "'id':'box','parent':'g','x':-5,'w':40,'h':40") ",{'id':'hidden','type':'text','text':'"
                                                            "c','hidden':true}");
    ck_assert(!is_seen(drawing->scene, "under", "hidden"));
    ck_assert(is_seen(drawing->scene, "under", "g"));
    ck_assert(!is_seen(drawing->scene, "within", "g"));
    ck_assert(is_seen(drawing->scene, "within", "box"));
    ck_assert(!is_seen(drawing->scene, "hidden", "g"));
    ck_assert(is_seen(drawing->scene, "hidden", "hidden"));
}

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *all = suite_with_case("unseen", &tests);
    tcase_add_loop_test(tests, only_what_is_seen_changes_the_file, 0, G_N_ELEMENTS(cases));
    tcase_add_test(tests, what_a_reader_can_switch_is_kept_and_covers_only_its_own);
    tcase_add_loop_test(tests, no_format_has_cropped_or_redacted_pixels, 0,
                        G_N_ELEMENTS(source_cases));
    tcase_add_loop_test(tests, a_cover_that_is_not_in_the_frame_still_hides, 0,
                        G_N_ELEMENTS(part_cases));
    tcase_add_loop_test(tests, a_cover_that_is_not_selected_still_hides, 0, 3);
    tcase_add_test(tests, the_end_of_a_label_that_is_cut_short_is_in_no_picture);
    return all;
}
