/* What cannot be seen is not exported: drawings that differ only there give the same bytes. */
#include "formats/export_page.h"
#include "formats/image_file.h"
#include "scene/visible.h"
#include "support.h"

#define BOX(rest) ",{'type':'rect','stroke':'none','fill':'#000','radius':0," rest "}"
#define BACKDROP "{'type':'rect','x':-200,'y':-200,'w':600,'h':500},"
#define SECRET(rest) BACKDROP "{'type':'text','text':'@'" rest "}"
#define IMAGE(rest) BACKDROP "{'type':'image','asset':'i','w':80,'h':80" rest "}"

typedef struct {
    const char
        *objects; /* @ is a secret word, and the asset has secret pixels at (10, 10, 10, 10) */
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
    {"{'type':'button','w':90,'h':30,'label':'A label that is cut before @'}", false},
    {"{'type':'textbox','password':true,'text':'@'}", false},
    {SECRET("") ",{'type':'rect','x':-50,'y':10,'w':200,'h':150,'stroke_width':30}", false},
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

static GBytes *exported(const char *objects, const char *path, const char *word, uint32_t color) {
    g_autofree char *image = encoded_image(color);
    g_autoptr(GString) json = g_string_new(NULL);
    g_string_printf(
        json,
        "{'format':'dyndraw','version':1,'objects':[%s],'assets':{'i':'data:image/png;base64,%s'}}",
        objects, image);
    g_string_replace(json, "@", word, 0);
    g_autoptr(Drawing) drawing = parse_drawing(json->str);
    return export_drawing(drawing, path, &(ExportOptions){0}, NULL);
}

START_TEST(only_what_is_seen_changes_the_file)
{
    static const char *const paths[] = {"a.svg", "a.pdf"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(GBytes) one = exported(cases[_i].objects, paths[i], "Await", 0xffff0000);
        g_autoptr(GBytes) other = exported(cases[_i].objects, paths[i], "lily7", 0xff00ff00);
        ck_assert_msg(g_bytes_equal(one, other) != cases[_i].is_seen, "%s", paths[i]);
    }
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
    return all;
}
