/* What lies on an image stays on its pixels. */
#include "support/driver.h"
#include "support/secret_shot.h"

#include "editor/images/markup.h"
#include "editor/selection.h"
#include "object/pixels.h"
#include "scene/images/annotations.h"
#include "scene/query.h"

#define SHOT SHOT_AT("'x':0,'y':0,'w':400,'h':200")
#define BOX ",{'id':'c','type':'rect','x':94,'y':54,'w':92,'h':42,'fill':'#000'"
#define OTHER ",{'id':'o','type':'rect','x':450,'y':300,'w':100,'h':260}"

static void open_shot(const char *objects) {
    editor_set_drawing(app.editor, drawing_with_shot(objects), NULL);
    move_to((Point){500, 450});
}

static void select_ids(const char *ids) {
    g_auto(GStrv) each = g_strsplit(ids, " ", -1);
    selection_set_one(app.editor, 0);
    for (char **id = each; *id; id++)
        selection_toggle(app.editor, symbol_intern(*id));
    pass_time(1000);
}

static Point pixel_under(const char *id) {
    const Scene *scene = app.editor->scene;
    return transform_point(transform_inverse(pixels_to_document(scene, index_of(scene, "i"))),
                           rect_center(scene_box(scene, index_of(scene, id))));
}

static Point on_image(double x, double y) {
    const Scene *scene = app.editor->scene;
    const size_t index = index_of(scene, "i");
    return transform_point(
        scene_transform(scene, index),
        rect_at(rect_of_size(rect_size(scene_box(scene, index))), (Point){x, y}));
}

static void drag_it(void) {
    drag(on_image(0.8, 0.8), point_add(on_image(0.8, 0.8), (Point){130, 120}));
}

static void drag_corner(void) {
    drag(on_image(1, 1), on_image(1.3, 1.3));
}

static void drag_past_the_far_side(void) {
    app.held = MOD_SHIFT;
    drag(on_image(0, 0.5), on_image(1.5, 0.5));
    app.held = 0;
}

static void type_a_place_and_size(void) {
    fill_control("property-x", "77");
    fill_control("property-w", "620");
    fill_control("property-h", "130");
}

static void type_an_angle(void) {
    fill_control("property-angle", "33");
}

static void stretch_all(void) {
    press_keys("Ctrl+a");
    fill_control("property-h", "900");
}

static void align_all(void) {
    press_keys("Ctrl+a Ctrl+Shift+Down Ctrl+Shift+Right");
}

static void equalize_with_another(void) {
    select_ids("i o");
    run_from_palette("same-height");
}

static void move_after_a_crop(void) {
    editor_begin(app.editor);
    crop_to(app.editor->scene, index_of(app.editor->scene, "i"), (Rect){250, 0, 150, 200});
    editor_commit(app.editor);
    select_ids("i");
    press_keys("Shift+Down Shift+Down Shift+Down");
    run_from_palette("reset-crop");
}

static void group_with_another(void) {
    select_ids("i o");
    press_keys("Ctrl+g Shift+Down Shift+Down");
}

static const struct {
    void (*run)(void);
    const char *keys;
} changes[] = {
    {drag_it, NULL},
    {drag_corner, NULL},
    {drag_past_the_far_side, NULL},
    {type_a_place_and_size, NULL},
    {type_an_angle, NULL},
    {stretch_all, NULL},
    {align_all, NULL},
    {equalize_with_another, NULL},
    {move_after_a_crop, NULL},
    {group_with_another, NULL},
    {NULL, "Shift+Right Shift+Right Up"},
    {NULL, "Shift+h"},
    {NULL, "Shift+v Shift+r"},
    {NULL, "Ctrl+Shift+]"},
    {NULL, "Ctrl+] Ctrl+] Ctrl+["},
    {NULL, "Ctrl+d Ctrl+d Shift+Down"},
    {NULL, "Ctrl+c Ctrl+v"},
    {NULL, "Ctrl+Right"},
};

static const char *const covered[] = {
    SHOT BOX "}" OTHER,
    SHOT BOX ",'locked':true,'angle':3}" OTHER,
    SHOT ",{'id':'c','type':'ink','points':[[95,75],[185,76]],'stroke_width':46}" OTHER,
    SHOT ",{'id':'g','type':'group'}" BOX ",'parent':'g'}" OTHER,
    "{'id':'f','type':'frame','x':-20,'y':-20,'w':800,'h':420}," SHOT_AT("'x':0,'y':0,'parent':'f'")
        BOX "}" OTHER,
    SHOT_AT("'x':0,'y':0,'angle':180,'flip_x':true") ",{'id':'c','type':'rect','x':94,'y':104,"
                                                     "'w':92,'h':42,'fill':'#000'}" OTHER,
};

START_TEST(a_cover_stays_on_its_pixels)
{
    const size_t change = (size_t)_i % G_N_ELEMENTS(changes);
    open_shot(covered[(size_t)_i / G_N_ELEMENTS(changes)]);
    g_autofree char *before = saved_text(app.editor->document.drawing);
    const Point pixel = pixel_under("c");
    select_ids("i");
    if (changes[change].run)
        changes[change].run();
    else
        press_keys(changes[change].keys);
    ck_assert_uint_eq(secret_pixels_shown(app.editor->scene), 0);
    ck_assert_double_le(point_distance(pixel_under("c"), pixel), 0.01);
    while (history_can_undo(&app.editor->document.history))
        press_keys("Ctrl+z");
    g_autofree char *after = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(before, after);
}
END_TEST

START_TEST(a_bare_shot_shows_its_secret)
{
    open_shot(SHOT);
    ck_assert_uint_eq(secret_pixels_shown(app.editor->scene), 80UL * 30);
}
END_TEST

START_TEST(any_run_of_changes_keeps_the_secret_covered)
{
    static const char *const keys[] = {"Shift+h",      "Shift+v",      "Shift+r", "Shift+Left",
                                       "Ctrl+Shift+]", "Ctrl+Shift+[", "Ctrl+z"};
    static const char *const fields[] = {"property-w", "property-h", "property-angle"};
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    open_shot(covered[(size_t)_i % 4]);
    for (int step = 0; step < 10; step++) {
        g_autofree char *number = g_strdup_printf("%d", g_rand_int_range(random, 150, 360));
        select_ids(g_rand_boolean(random) ? "i" : "i o");
        if (g_rand_boolean(random))
            press_keys(keys[g_rand_int_range(random, 0, G_N_ELEMENTS(keys))]);
        else
            fill_control(fields[g_rand_int_range(random, 0, G_N_ELEMENTS(fields))], number);
        ck_assert_uint_eq(secret_pixels_shown(app.editor->scene), 0);
    }
}
END_TEST

static const struct {
    const char *objects, *annotations;
} layouts[] = {
    {SHOT BOX ",'hidden':true}", "c:i"},
    {SHOT ",{'id':'c','type':'rect','x':380,'y':50,'fill':'#000'}", "c:i"},
    {"{'id':'c','type':'rect','x':50,'y':50}," SHOT, ""},
    {SHOT ",{'id':'card','type':'rect','x':0,'y':200,'w':400}", ""},
    {SHOT ",{'id':'ring','type':'rect','x':-40,'y':-40,'w':480,'h':280}", ""},
    {SHOT ",{'id':'scrim','type':'rect','x':-300,'y':-200,'w':999,'h':800,'fill':'#00000080'}", ""},
    {SHOT ",{'id':'j','type':'image','asset':'shot','x':16,'y':16}" BOX "}", "c:j"},
    {SHOT ",{'id':'j','type':'image','asset':'shot','x':90,'y':50,'w':200}" BOX "}", "j:i c:j"},
    {SHOT ",{'id':'f','type':'frame','x':20,'y':20}" BOX ",'parent':'f'}", ""},
    {SHOT ",{'id':'a','type':'rect','x':-300},{'id':'b','type':'rect','x':500},"
          "{'id':'r','type':'arrow','from':'a','to':'b'}",
     ""},
    {SHOT_AT("'x':0,'y':0,'crop':[0,0,50,200]") ",{'id':'t','type':'text','x':60,'text':'Caption'}",
     ""},
};

START_TEST(only_what_lies_on_an_image_belongs_to_it)
{
    g_autoptr(Drawing) drawing = drawing_with_shot(layouts[_i].objects);
    g_autoptr(GArray) found = scene_annotations(drawing->scene, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < found->len; i++)
        g_string_append_printf(text, "%s%s:%s", i ? " " : "",
                               symbol_text(ANNOTATION_AT(found, i).object),
                               symbol_text(ANNOTATION_AT(found, i).image));
    ck_assert_str_eq(text->str, layouts[_i].annotations);
}
END_TEST

START_TEST(strokes_and_words_grow_with_the_image_and_stay_readable)
{
    open_shot(SHOT BOX "},{'id':'t','type':'text','x':20,'y':150,'text':'Here','font_size':20}");
    const Point pixel = pixel_under("t");
    select_ids("i");
    drag((Point){400, 200}, (Point){600, 300});
    ASSERT_BOX("c", 141, 81, 138, 63);
    ck_assert_double_eq_tol(property_of("c", "stroke_width").number, 3, 1e-6);
    ck_assert_double_eq_tol(property_of("t", "font_size").number, 30, 1e-6);
    press_keys("Shift+v");
    ck_assert_double_le(point_distance(pixel_under("t"), pixel), 0.01);
    ck_assert(node_of("t")->angle == 0 && node_of("t")->w == 0);
}
END_TEST

START_TEST(an_arrow_from_outside_keeps_its_box_and_its_pixel)
{
    open_shot(SHOT ",{'id':'a','type':'rect','x':500,'y':60},"
                   "{'id':'r','type':'arrow','from':'a','points':[[500,100],[300,100]]}");
    select_ids("i");
    press_keys("Shift+Left");
    ASSERT_BOX("a", 500, 60, 160, 80);
    ck_assert_str_eq(symbol_text(property_of("r", "from").id), "a");
    ck_assert_double_eq_tol(node_of("r")->x, 290, 1e-6);
    ck_assert_double_gt(node_of("r")->x + node_of("r")->w, 490);
}
END_TEST

START_TEST(an_image_gathers_nothing_that_it_is_nudged_under)
{
    open_shot(SHOT ",{'id':'a','type':'note','x':405,'y':0}");
    select_ids("i");
    press_keys("Shift+Right Shift+Right Shift+Right Shift+Left Shift+Left Shift+Left");
    ASSERT_BOX("a", 405, 0, 160, 160);
}
END_TEST

START_TEST(a_mark_can_still_be_aligned_on_its_image)
{
    open_shot(SHOT BOX "}");
    press_keys("Ctrl+a Ctrl+Shift+Left");
    ASSERT_BOX("c", 0, 54, 92, 42);
}
END_TEST

START_TEST(marks_go_into_a_frame_with_their_image)
{
    open_shot(SHOT BOX ",'locked':true},{'id':'f','type':'frame','x':0,'y':230,'w':600,'h':300}");
    select_ids("i");
    drag((Point){300, 150}, (Point){320, 400});
    ck_assert_str_eq(symbol_text(node_of("c")->parent), "f");
    ck_assert_uint_eq(secret_pixels_shown(app.editor->scene), 0);
}
END_TEST

START_TEST(a_frame_drawn_round_an_image_takes_its_marks)
{
    open_shot(SHOT BOX ",'locked':true}");
    press_keys("f");
    drag((Point){-30, -30}, (Point){450, 250});
    ck_assert_uint_ne(node_of("c")->parent, 0);
    ck_assert_uint_eq(secret_pixels_shown(app.editor->scene), 0);
}
END_TEST

START_TEST(cut_takes_the_marks_and_delete_leaves_them)
{
    open_shot(SHOT BOX "}");
    select_ids("i");
    press_keys("Ctrl+x");
    ck_assert_uint_eq(object_count(), 0);
    press_keys("Ctrl+v");
    ck_assert_uint_eq(object_count(), 2);
    ck_assert_uint_eq(secret_pixels_shown(app.editor->scene), 0);
    press_keys("Delete");
    ck_assert_uint_eq(object_count(), 1);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("annotations", &tests);
    tcase_add_test(tests, a_bare_shot_shows_its_secret);
    tcase_add_loop_test(tests, a_cover_stays_on_its_pixels, 0,
                        G_N_ELEMENTS(changes) * G_N_ELEMENTS(covered));
    tcase_add_loop_test(tests, any_run_of_changes_keeps_the_secret_covered, 0, 8);
    tcase_add_loop_test(tests, only_what_lies_on_an_image_belongs_to_it, 0, G_N_ELEMENTS(layouts));
    tcase_add_test(tests, strokes_and_words_grow_with_the_image_and_stay_readable);
    tcase_add_test(tests, an_arrow_from_outside_keeps_its_box_and_its_pixel);
    tcase_add_test(tests, an_image_gathers_nothing_that_it_is_nudged_under);
    tcase_add_test(tests, a_mark_can_still_be_aligned_on_its_image);
    tcase_add_test(tests, marks_go_into_a_frame_with_their_image);
    tcase_add_test(tests, a_frame_drawn_round_an_image_takes_its_marks);
    tcase_add_test(tests, cut_takes_the_marks_and_delete_leaves_them);
    return made;
}
