/* Exporting to Excalidraw: what each object becomes, and what must stay behind. */
#include "support/support.h"

#include "base/json.h"
#include "formats/export/export.h"
#include "paint/image/encode.h"

#include <string.h>

#define BOX "'x':0,'y':0,'w':200,'h':100"

static char *exported(Drawing *drawing, ExportOptions options) {
    g_autoptr(GBytes) bytes = export_drawing(drawing, "a.excalidraw", &options, NULL);
    ck_assert_ptr_nonnull(bytes);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

/* With ' for ", to be compared with what is written here. */
static char *export_objects(const char *objects) {
    g_autoptr(Drawing) drawing = parse_objects(objects);
    return g_strdelimit(exported(drawing, (ExportOptions){0}), "\"", '\'');
}

/* Asserts that the element's line has each of the parts. */
#define ASSERT_ELEMENT(file, id, ...) assert_element(file, id, (const char *[]){__VA_ARGS__, NULL})

static void assert_element(const char *file, const char *id, const char *const *parts) {
    g_autofree char *start = g_strdup_printf("\n{'id':'%s',", id);
    const char *found = strstr(file, start);
    ck_assert_msg(found, "there is no element %s", id);
    g_autofree char *line = g_strndup(found + 1, strcspn(found + 1, "\n"));
    for (; *parts; parts++)
        ASSERT_CONTAINS(line, *parts);
}

START_TEST(a_shape_keeps_its_style_and_its_label)
{
    g_autofree char *file = export_objects(
        "{'id':'a','type':'rect'," BOX ",'radius':8,'fill':'#ff0000','fill_style':'hachure',"
        "'dash':'dotted','angle':90,'opacity':0.5,'look':'sketch','locked':true,'label':'Hi'}");
    ASSERT_ELEMENT(file, "a", "'type':'rectangle','x':0,'y':0,'width':200,'height':100",
                   "'angle':1.570796", "'backgroundColor':'#ff0000'", "'fillStyle':'hachure'",
                   "'strokeStyle':'dotted'", "'opacity':50", "'roughness':1", "'value':8",
                   "'locked':true", "'boundElements':[{'id':'a-1','type':'text'}]");
    ASSERT_ELEMENT(file, "a-1", "'text':'Hi'", "'containerId':'a'", "'angle':1.570796");
}
END_TEST

START_TEST(arrows_are_bound_to_shapes_and_to_widgets)
{
    g_autofree char *file = export_objects(
        "{'id':'r','type':'arrow','points':[[205,50],[395,50]],'from':'a','to':'b','route':'elbow',"
        "'start_head':'dot'},{'id':'a','type':'ellipse'," BOX "},"
        "{'id':'b','type':'button','x':400,'y':30,'label':'Go'}");
    ASSERT_ELEMENT(file, "r", "'startBinding':{'elementId':'a'", "'endBinding':{'elementId':'b-2'",
                   "'fixedPoint'", "'elbowed':true", "'startArrowhead':'circle'");
    ASSERT_ELEMENT(file, "a", "{'id':'r','type':'arrow'}");
    ASSERT_ELEMENT(file, "b-1", "'text':'Go'", "'groupIds':['b-3']");
    ASSERT_ELEMENT(file, "b-2", "{'id':'r','type':'arrow'}", "'groupIds':['b-3']");
}
END_TEST

START_TEST(an_arrow_with_a_head_that_excalidraw_lacks_stays_attached)
{
    g_autofree char *path = source_path("tests/cases/files/exactly-one.dyndraw");
    g_autoptr(Drawing) drawing = drawing_open(path, NULL);
    g_autofree char *losses = NULL;
    g_autofree char *file =
        g_strdelimit(exported(drawing, (ExportOptions){.losses = &losses}), "\"", '\'');
    ASSERT_ELEMENT(file, "e1", "'endArrowhead':'crowfoot_one'", "'endBinding':{'elementId':'b'");
    ASSERT_ELEMENT(file, "e2", "'endArrowhead':'crowfoot_many'", "'startBinding':{'elementId':'a'",
                   "'endBinding':{'elementId':'c'");
    ck_assert_pstr_eq(losses, "2 arrowheads (they became the nearest)");
}
END_TEST

#define ARROW "{'type':'arrow','points':[[0,200],[90,200]]"

static const struct {
    const char *objects, *losses;
} lossy_drawings[] = {
    {"{'id':'a','type':'rect'," BOX ",'label':'Hi'}," ARROW
     ",'to':'a'},{'type':'text','text':'Hi'},"
     "{'type':'frame','name':'Home','x':500}",
     NULL},
    {ARROW ",'start_head':'zero-or-one'}", "1 arrowhead (it became the nearest)"},
    {"{'id':'l','type':'line','points':[[99,0],[99,300]]}," ARROW ",'to':'l'}",
     "1 attachment of an arrow"},
    {ARROW ",'label':'a','label_position':0.2}", "1 label's place along its arrow"},
    {ARROW ",'halo':true,'head_size':60}", "1 halo, 1 fine point of style"},
    {"{'type':'star'," BOX "}", "1 object's type (it became plain shapes)"},
    {"{'type':'checkbox','name':'agree','on_click':[{'do':'back'}]}",
     "1 step, 1 widget's behaviour, 1 name"},
    {"{'type':'text','text':'a','italic':true,'font':'DejaVu Serif'}",
     "1 text's emphasis, 1 text's font"},
    {"{'type':'rect'," BOX "},{'type':'rect','hidden':true}", "1 object that cannot be seen"},
};

START_TEST(what_is_lost_is_counted)
{
    g_autoptr(Drawing) drawing = parse_objects(lossy_drawings[_i].objects);
    g_autofree char *losses = NULL;
    g_free(exported(drawing, (ExportOptions){.losses = &losses}));
    ck_assert_pstr_eq(losses, lossy_drawings[_i].losses);
}
END_TEST

START_TEST(a_fill_that_is_covered_stays_behind)
{
    g_autofree char *file =
        export_objects("{'id':'a','type':'rect'," BOX ",'fill':'#123456','stroke_width':40},"
                       "{'type':'rect','x':-5,'y':-5,'w':210,'h':110,'fill':'#ffffff'}");
    ASSERT_ELEMENT(file, "a", "'strokeWidth':40", "'backgroundColor':'transparent'");
}
END_TEST

START_TEST(members_name_their_groups_and_their_frame)
{
    g_autofree char *file = export_objects(
        "{'id':'f','type':'frame','name':'Home'," BOX "},{'id':'g','type':'group','parent':'f'},"
        "{'id':'h','type':'group','parent':'g'},"
        "{'id':'f-1','type':'ink','parent':'h','points':[[5,5],[50,50]]},"
        "{'id':'out','type':'diamond','x':300,'y':0}");
    ASSERT_ELEMENT(file, "f", "'type':'frame'", "'name':'Home'");
    ASSERT_ELEMENT(file, "f-1", "'type':'freedraw'", "'groupIds':['h','g']", "'frameId':'f'");
    ASSERT_ELEMENT(file, "f-2", "'backgroundColor':'#ffffff'", "'frameId':'f'");
    ASSERT_ELEMENT(file, "out", "'locked':false,'boundElements'");
}
END_TEST

START_TEST(an_inner_frame_cuts_what_it_holds)
{
    g_autofree char *file = export_objects(
        "{'id':'f','type':'frame','x':0,'y':0},{'id':'g','type':'frame','parent':'f'," BOX "},"
        "{'id':'l','type':'line','parent':'g','points':[[150,50],[300,50]]},"
        "{'id':'r','type':'rect','parent':'g','x':180,'y':60,'w':90,'h':20,'fill':'#ff0000'}");
    ASSERT_ELEMENT(file, "l", "'x':150,'y':50,'width':50,");
    ASSERT_ELEMENT(file, "r", "'width':20,'height':20", "'backgroundColor':'#ff0000'");
}
END_TEST

START_TEST(text_keeps_its_breaks_and_can_wrap_again)
{
    g_autofree char *file =
        export_objects("{'id':'t','type':'text','x':0,'y':0,'w':60,'text':'first second\\n<b>'}");
    ASSERT_ELEMENT(file, "t", "'text':'first\\nsecond\\n<b>'", "'autoResize':false",
                   "'originalText':'first second\\n<b>'");
}
END_TEST

#define LID "{'id':'lid','type':'rect','x':60,'y':-20,'w':400,'h':200,'fill':'#000000'}"
#define WORDS "'Seen                    hunter2'"

static const char *const secrets[] = {
    "{'id':'a','type':'textbox'," BOX ",'text':'hunter2','password':true},"
    "{'id':'b','type':'text','x':0,'y':200,'text':'Seen'}",
    "{'id':'g','type':'group','hidden':true},"
    "{'id':'a','type':'rect','parent':'g'," BOX ",'label':'hunter2'},"
    "{'id':'b','type':'text','x':0,'y':200,'text':'Seen'}",
    "{'id':'a','type':'text','x':0,'y':0,'text':" WORDS "}," LID,
    "{'id':'a','type':'rect'," BOX ",'align':'left','label':" WORDS "}," LID,
    "{'id':'f','type':'frame','x':0,'y':0,'w':60,'h':60},"
    "{'id':'a','type':'text','parent':'f','x':0,'y':0,'text':" WORDS "}",
    "{'id':'a','type':'list','x':0,'y':0,'w':200,'h':40,'options':['Seen','b','c','hunter2']}",
};

START_TEST(unseen_text_stays_behind)
{
    g_autofree char *file = export_objects(secrets[_i]);
    ASSERT_CONTAINS(file, "'text':'Seen'");
    ck_assert_ptr_null(strstr(file, "hunter"));
}
END_TEST

START_TEST(cropped_and_redacted_pixels_stay_behind)
{
    uint32_t argb[] = {0xffff0000, 0xff00ff00, 0xff0000ff};
    g_autoptr(GBytes) png = png_encode((Pixels){argb, 3, 1});
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_autofree char *json = g_strdup_printf(
        "{'format':'dyndraw','version':1,"
        "'objects':[{'id':'i','type':'image'," BOX ",'asset':'k','crop':[0,0,2,1],"
        "'redactions':[[1,0,1,1]],'flip_y':true}],'assets':{'k':'data:image/png;base64,%s'}}",
        encoded);
    g_autoptr(Drawing) drawing = parse_drawing(json);
    g_autofree char *file = g_strdelimit(exported(drawing, (ExportOptions){0}), "\"", '\'');
    ASSERT_ELEMENT(file, "i", "'type':'image'", "'scale':[1,-1]");
    gsize size = 0;
    guchar *decoded = g_base64_decode(strstr(file, "base64,") + strlen("base64,"), &size);
    g_autoptr(GBytes) written = g_bytes_new_take(decoded, size);
    g_auto(Pixels) pixels = decode_pixels(written);
    ck_assert_int_eq(pixels.width, 2);
    ck_assert_uint_eq(pixel_at(pixels, 0, 0), 0xff0000ff);
    ck_assert_uint_eq(pixel_at(pixels, 1, 0), COLOR_BLACK);
}
END_TEST

START_TEST(an_inner_frame_crops_an_image_that_is_whole_elsewhere)
{
    uint32_t argb[] = {0xffff0000, 0xff00ff00};
    g_autoptr(GBytes) png = png_encode((Pixels){argb, 2, 1});
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_autofree char *json = g_strdup_printf(
        "{'format':'dyndraw','version':1,'objects':[{'id':'f','type':'frame','x':0,'y':0},"
        "{'id':'g','type':'frame','parent':'f','x':100,'y':0,'w':100,'h':100},"
        "{'id':'i','type':'image','parent':'g'," BOX ",'asset':'k'},"
        "{'type':'image','x':900,'y':0,'w':200,'h':100,'asset':'k'}],"
        "'assets':{'k':'data:image/png;base64,%s'}}",
        encoded);
    g_autoptr(Drawing) drawing = parse_drawing(json);
    g_autofree char *file = g_strdelimit(exported(drawing, (ExportOptions){0}), "\"", '\'');
    ASSERT_ELEMENT(file, "i", "'x':100,'y':0,'width':100,", "'crop':{'x':1,'y':0,'width':1,");
}
END_TEST

START_TEST(one_frame_goes_out_alone)
{
    g_autoptr(Drawing) drawing = parse_objects(
        "{'id':'f','type':'frame'," BOX "},{'id':'t','type':'text','x':900,'y':0,'text':'Far'}");
    g_autofree char *file = exported(drawing, (ExportOptions){.frame = "f"});
    ASSERT_CONTAINS(file, "\"frame\"");
    ck_assert_ptr_null(strstr(file, "Far"));
}
END_TEST

static bool check_ids(void *context, const Json *root, GError **error) {
    (void)context, (void)error;
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    const Json *elements = json_member(root, "elements");
    JSON_EACH (element, elements)
        ck_assert(g_hash_table_add(ids, (char *)json_member(element, "id")->text));
    JSON_EACH (element, elements)
        JSON_EACH (held, json_member(element, "boundElements"))
            ck_assert(g_hash_table_contains(ids, json_member(held, "id")->text));
    return elements->count > 0;
}

START_TEST(any_drawing_gives_sound_json_and_the_same_each_time)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(Drawing) drawing = drawing_new();
    for (int i = 0; i < 300; i++)
        edit_at_random(drawing->scene, random);
    g_autofree char *file = exported(drawing, (ExportOptions){0});
    g_autofree char *again = exported(drawing, (ExportOptions){0});
    ck_assert(strcmp(file, again) == 0);
    g_autoptr(GBytes) bytes = g_bytes_new_static(file, strlen(file));
    ck_assert(json_read(bytes, "test", &(JsonHandler){.on_root = check_ids}, NULL));
}
END_TEST

START_TEST(what_both_programs_have_comes_back_as_it_was)
{
    g_autoptr(Drawing) drawing =
        parse_objects("{'id':'a','type':'rect'," BOX ",'label':'Hi','fill':'#ff0000','angle':30},"
                      "{'id':'b','type':'ellipse','x':400,'y':0,'w':90,'h':100,'look':'sketch'},"
                      "{'id':'r','type':'arrow','points':[[210,50],[395,50]],'from':'a','to':'b'}");
    g_autoptr(GBytes) bytes = export_drawing(drawing, "a.excalidraw", &(ExportOptions){0}, NULL);
    g_autoptr(Drawing) back = drawing_from_bytes(bytes, "a.excalidraw", NULL);
    ck_assert_ptr_nonnull(back);
    ck_assert_uint_eq(scene_count(back->scene), 3);
    for (size_t i = 0; i < 3; i++) {
        const Node *before = scene_node(drawing->scene, i), *after = scene_node(back->scene, i);
        ck_assert(object_type(scene_object(back->scene, i)) ==
                  object_type(scene_object(drawing->scene, i)));
        ck_assert(rect_encloses(rect_grown(before->box, 0.01), after->box));
        ck_assert_double_eq_tol(after->angle, before->angle, 0.01);
        ck_assert_int_eq(after->look, before->look);
    }
    ck_assert_str_eq(object_get(scene_object(back->scene, 0), "label").text, "Hi");
    ck_assert_uint_eq(object_get(scene_object(back->scene, 0), "fill").color, 0xff0000ff);
    ck_assert_uint_eq(object_get(scene_object(back->scene, 2), "to").id,
                      scene_node(back->scene, 1)->id);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("to_excalidraw", &tests);
    tcase_add_test(tests, a_shape_keeps_its_style_and_its_label);
    tcase_add_test(tests, arrows_are_bound_to_shapes_and_to_widgets);
    tcase_add_test(tests, an_arrow_with_a_head_that_excalidraw_lacks_stays_attached);
    tcase_add_loop_test(tests, what_is_lost_is_counted, 0, G_N_ELEMENTS(lossy_drawings));
    tcase_add_test(tests, a_fill_that_is_covered_stays_behind);
    tcase_add_test(tests, an_inner_frame_crops_an_image_that_is_whole_elsewhere);
    tcase_add_test(tests, members_name_their_groups_and_their_frame);
    tcase_add_test(tests, an_inner_frame_cuts_what_it_holds);
    tcase_add_test(tests, text_keeps_its_breaks_and_can_wrap_again);
    tcase_add_loop_test(tests, unseen_text_stays_behind, 0, G_N_ELEMENTS(secrets));
    tcase_add_test(tests, cropped_and_redacted_pixels_stay_behind);
    tcase_add_test(tests, one_frame_goes_out_alone);
    tcase_add_loop_test(tests, any_drawing_gives_sound_json_and_the_same_each_time, 0, 4);
    tcase_add_test(tests, what_both_programs_have_comes_back_as_it_was);
    return made;
}
