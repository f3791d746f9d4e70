/* A merge keeps what both sides meant, or reports a conflict. Each side is edited in the app. */
#include "support/driver.h"
#include "support/merged.h"
#include "support/secret_shot.h"

#include "base/file.h"
#include "editor/images/markup.h"
#include "editor/selection.h"
#include "formats/merge/merge.h"
#include "interact/names.h"
#include "object/pixels.h"
#include "paint/image/encode.h"
#include "paint/image/loading.h"
#include "scene/images/redactions.h"
#include "scene/query.h"
#include "ui/properties/edit.h"

#include <string.h>

static Result merge_case(const char *name, bool is_swapped) {
    const char *const sides[] = {"base", is_swapped ? "theirs" : "ours",
                                 is_swapped ? "ours" : "theirs"};
    GBytes *files[3];
    for (int i = 0; i < 3; i++) {
        g_autofree char *relative =
            g_strdup_printf("tests/cases/merge/%s/%s.dyndraw", name, sides[i]);
        g_autofree char *path = source_path(relative);
        files[i] = file_read(path, NULL);
    }
    return merge_files(files[0], files[1], files[2]);
}

static Rect box_in(const Result *result, const char *id) {
    return scene_box(result->drawing->scene, index_of(result->drawing->scene, id));
}

static void assert_at(const Result *result, const char *id, Point wanted) {
    const Rect box = box_in(result, id);
    ck_assert_msg(point_distance(rect_origin(box), wanted) < 0.01, "%s is at %g,%g", id, box.x,
                  box.y);
}

/* By pixels, and so by none of the merge's own rules: whether hiding it changes the picture. */
static bool can_be_seen(Scene *scene, Id id) {
    const size_t index = scene_find(scene, id);
    if (index == SCENE_NONE)
        return false;
    const Rect area = rect_rounded_out(rect_grown(scene_footprint(scene, index), 8));
    const Transform view = transform_scaling(1, point_scale(rect_origin(area), -1));
    g_auto(Pixels) with = render_scene(scene, view, (int)area.w, (int)area.h);
    scene_begin(scene);
    scene_edit_node(scene, index)->hidden = true;
    g_auto(Pixels) without = render_scene(scene, view, (int)area.w, (int)area.h);
    scene_cancel(scene);
    return count_differences(with, without, 16) > 0;
}

START_TEST(a_new_child_goes_where_its_frame_went)
{
    g_auto(Result) result = merge_case("frame-moved", _i);
    ck_assert_str_eq(result.conflicts, "");
    assert_at(&result, "b", (Point){520, 100});
    assert_at(&result, "t", (Point){520, 20});
}
END_TEST

START_TEST(a_new_cover_goes_where_its_image_went)
{
    g_auto(Result) result = merge_case("cover", _i);
    ck_assert_str_eq(result.conflicts, "");
    assert_at(&result, "c", (Point){100, 275});
}
END_TEST

START_TEST(two_new_frames_on_one_spot_are_both_seen_and_named_apart)
{
    g_auto(Result) result = merge_case("same-spot", _i);
    ck_assert_str_eq(result.conflicts, "");
    ck_assert(can_be_seen(result.drawing->scene, symbol_intern("ok96zwkcoy")));
    ck_assert(can_be_seen(result.drawing->scene, symbol_intern("8jcgy02e9i")));
    ASSERT_CONTAINS(result.text, "\"name\":\"Login 2\",\"x\":380");
    ASSERT_CONTAINS(result.text, "\"name\":\"Login 3\",\"x\":760");
}
END_TEST

START_TEST(new_uses_of_a_name_follow_its_rename)
{
    g_auto(Result) result = merge_case("rename", _i);
    ck_assert_str_eq(result.conflicts, "");
    ASSERT_CONTAINS(result.text, "\"if\":{\"name\":\"user\"");
    ASSERT_CONTAINS(result.text, "Hello {user}");
}
END_TEST

START_TEST(two_crops_each_keep_their_proportions)
{
    g_auto(Result) result = merge_case("two-crops", _i);
    ASSERT_CONTAINS(result.conflicts, "crop is");
    ck_assert(rect_equal(box_in(&result, _i ? "i-theirs" : "i"), (Rect){0, 0, 400, 60}));
    ck_assert(rect_equal(box_in(&result, _i ? "i" : "i-theirs"), (Rect){0, 0, 300, 160}));
}
END_TEST

#define SHOT SHOT_AT("'x':0,'y':0,'w':400,'h':200") ","
#define BLACK(id, keys) "{'id':'" id "','type':'rect','fill':'#000'," keys "},"
#define COVER BLACK("c", "'x':94,'y':54,'w':92,'h':42")
#define FRAME(keys) "{'id':'f','type':'frame'," keys "},"
#define IN(id, parent, keys) "{'id':'" id "','type':'note','parent':'" parent "'," keys "},"
#define GROUP "{'id':'g','type':'group'},"
#define FIELD(id, name) "{'id':'" id "','type':'textbox','name':'" name "'},"
#define WORDS(id, keys, text) "{'id':'" id "','type':'text'," keys ",'text':'" text "'},"
#define END "{'id':'z','type':'star','x':-400}"

static Result merge_objects(const char *base, const char *ours, const char *theirs) {
    g_autoptr(Drawing) first = drawing_with_shot(base);
    g_autoptr(Drawing) second = drawing_with_shot(ours);
    g_autoptr(Drawing) third = drawing_with_shot(theirs);
    return merge_drawings(first, second, third);
}

static const struct {
    const char *base, *one, *other, *merged;
} clean[] = {
    /* A child moves within a frame that moves. */
    {FRAME("'x':0") IN("a", "f", "'x':10") END, FRAME("'x':500") IN("a", "f", "'x':510") END,
     FRAME("'x':0") IN("a", "f", "'x':30") END, FRAME("'x':500") IN("a", "f", "'x':530") END},
    /* Or is deleted from it. */
    {FRAME("'x':0") IN("a", "f", "'x':10") END, FRAME("'x':500") IN("a", "f", "'x':510") END,
     FRAME("'x':0") END, FRAME("'x':500") END},
    /* Each side moves the frame along one axis. */
    {FRAME("'x':0") END, FRAME("'x':500") IN("a", "f", "'x':510") END, FRAME("'y':700") END,
     FRAME("'x':500,'y':700") IN("a", "f", "'x':510,'y':700") END},
    /* Pulling a frame's left edge moves no child. */
    {FRAME("'x':0") END, FRAME("'x':-100,'w':460") END, FRAME("'x':0") IN("a", "f", "'x':10") END,
     FRAME("'x':-100,'w':460") IN("a", "f", "'x':10") END},
    /* A group moves, while one member moves within it. */
    {GROUP IN("a", "g", "'x':0") IN("b", "g", "'x':200") END,
     GROUP IN("a", "g", "'x':500") IN("b", "g", "'x':700") END,
     GROUP IN("a", "g", "'x':0") IN("b", "g", "'x':230") END,
     GROUP IN("a", "g", "'x':500") IN("b", "g", "'x':730") END},
    /* Or is ungrouped. */
    {GROUP IN("a", "g", "'x':0") IN("b", "g", "'x':200") END,
     GROUP IN("a", "g", "'x':500") IN("b", "g", "'x':700") END,
     "{'id':'a','type':'note'},{'id':'b','type':'note','x':200}," END,
     "{'id':'a','type':'note','x':500},{'id':'b','type':'note','x':700}," END},
    /* An image is doubled and flipped under a new cover. */
    {SHOT END, SHOT_AT("'x':0,'y':0,'w':800,'h':400,'flip_x':true") "," END, SHOT COVER END,
     SHOT_AT("'x':0,'y':0,'w':800,'h':400,'flip_x':true") "," BLACK(
         "c", "'x':428,'y':108,'w':184,'h':84,'stroke_width':4,'font_size':32") END},
    /* Or is raised past it. */
    {SHOT END, END "," SHOT_AT("'x':0,'y':0,'w':400,'h':200"), SHOT COVER END,
     END "," SHOT "{'id':'c','type':'rect','fill':'#000','x':94,'y':54,'w':92,'h':42}"},
    /* Or goes into a frame. */
    {SHOT FRAME("'x':500,'w':500") END,
     FRAME("'x':500,'w':500") SHOT_AT("'x':520,'y':0,'w':400,'h':200,'parent':'f'") "," END,
     SHOT COVER FRAME("'x':500,'w':500") END,
     FRAME("'x':500,'w':500") SHOT_AT("'x':520,'y':0,'w':400,'h':200,'parent':'f'") "," BLACK(
         "c", "'x':614,'y':54,'w':92,'h':42,'parent':'f'") END},
    /* Or is cropped on one side and moved on the other. */
    {SHOT COVER END, SHOT_AT("'x':50,'y':0,'w':350,'h':200,'crop':[50,0,350,200]") "," COVER END,
     SHOT_AT("'x':30,'y':0,'w':400,'h':200") "," BLACK("c", "'x':124,'y':54,'w':92,'h':42") END,
     SHOT_AT("'x':80,'y':0,'w':350,'h':200,'crop':[50,0,350,200]") "," BLACK(
         "c", "'x':124,'y':54,'w':92,'h':42") END},
    /* A text that a rename rewrote is also edited. */
    {FIELD("e", "email") WORDS("t", "'y':90", "To {email}") END,
     FIELD("e", "user") WORDS("t", "'y':90", "To {user}") END,
     FIELD("e", "email") WORDS("t", "'y':90", "Dear {email}") END,
     FIELD("e", "user") WORDS("t", "'y':90", "Dear {user}") END},
};

START_TEST(related_edits_are_both_kept)
{
    const size_t row = (size_t)_i / 2;
    g_auto(Result) result =
        merge_objects(clean[row].base, _i % 2 ? clean[row].other : clean[row].one,
                      _i % 2 ? clean[row].one : clean[row].other);
    g_autoptr(Drawing) wanted = drawing_with_shot(clean[row].merged);
    g_autofree char *text = saved_text(wanted);
    ck_assert_str_eq(result.conflicts, "");
    ck_assert_msg(strcmp(result.text, text) == 0, "%.900s", result.text);
}
END_TEST

START_TEST(two_new_widgets_of_one_name_each_keep_their_own_uses)
{
    g_auto(Result) result =
        merge_objects(END, FIELD("a", "email") WORDS("s", "'y':90", "Ours {email}") END,
                      "{'id':'b','type':'textbox','name':'email','x':300}," WORDS(
                          "t", "'y':190", "Theirs {email}") END);
    ck_assert_str_eq(result.conflicts, "");
    ASSERT_CONTAINS(result.text, "Ours {email}");
    ASSERT_CONTAINS(result.text, "\"id\":\"b\",\"type\":\"textbox\",\"name\":\"email2\"");
    ASSERT_CONTAINS(result.text, "Theirs {email2}");
}
END_TEST

static const struct {
    const char *base, *one, *other, *message;
} clashes[] = {
    {FIELD("e", "email") END, END, FIELD("e", "email") WORDS("t", "'y':90", "{email}") END,
     "used by name"},
    {FIELD("e", "email") END, FIELD("e", "") END,
     FIELD("e", "email") WORDS("t", "'y':90", "{email}") END, "name removed"},
    {SHOT END, END, SHOT COVER END, "drawn on"},
    {SHOT COVER END, END, SHOT_AT("'x':0,'y':0,'w':400,'h':200,'radius':9") "," COVER END,
     "deleted in"},
    {SHOT END, SHOT_AT("'x':500,'y':0,'w':400,'h':200") "," BLACK("c", "'x':594,'y':54") END,
     SHOT_AT("'x':-500,'y':0,'w':400,'h':200") "," BLACK("d", "'x':-406,'y':54") END, "x is"},
    {FRAME("'x':0") END, FRAME("'w':100") END, FRAME("'x':0") IN("a", "f", "'x':200") END,
     "hidden or covered"},
    {FRAME("'x':0") END, FRAME("'hidden':true") END, FRAME("'x':0") IN("a", "f", "'x':20") END,
     "hidden or covered"},
    {WORDS("t", "'x':9", "Old") END, WORDS("t", "'x':9", "New") END,
     WORDS("t", "'x':9", "Old") BLACK("c", "'x':0") END, "hidden or covered"},
    {WORDS("t", "'x':9", "Token") END, WORDS("t", "'x':300", "Token") END,
     WORDS("t", "'x':9", "Token") BLACK("c", "'x':0") END, "show what was hidden"},
    {WORDS("t", "'x':9", "Token") BLACK("c", "'x':0") BLACK("d", "'x':0") END,
     WORDS("t", "'x':9", "Token") BLACK("c", "'x':0") END,
     WORDS("t", "'x':9", "Token") BLACK("d", "'x':0") END, "show what was hidden"},
};

START_TEST(edits_that_undo_each_other_conflict_and_uncover_no_image)
{
    const size_t row = (size_t)_i / 2;
    g_auto(Result) result =
        merge_objects(clashes[row].base, _i % 2 ? clashes[row].other : clashes[row].one,
                      _i % 2 ? clashes[row].one : clashes[row].other);
    ASSERT_CONTAINS(result.conflicts, clashes[row].message);
    ASSERT_CONTAINS(result.text, "Merge conflict");
    ck_assert_uint_eq(secret_pixels_shown(result.drawing->scene), 0);
}
END_TEST

START_TEST(part_of_an_image_that_both_sides_hid_never_shows_in_silence)
{
    g_auto(Result) result = merge_objects(SHOT COVER BLACK("d", "'x':90,'y':50") END,
                                          SHOT COVER END, SHOT BLACK("d", "'x':90,'y':50") END);
    ASSERT_CONTAINS(result.conflicts, "image (i): the changes of both sides together show");
}
END_TEST

/* Editing, as the app does it. */

static void open_copy(const Drawing *drawing) {
    editor_set_drawing(app.editor, reopened(drawing), NULL);
    run_ready_sources();
}

static void crop(Rect area) {
    edit_begin(app.editor);
    crop_to(app.editor->scene, selection_only(app.editor), area);
    editor_commit(app.editor);
}

static void move_selection(Point by) {
    const Rect box = selection_bounds(app.editor);
    edit_box(app.editor, box, rect_moved(box, by));
}

START_TEST(a_cover_or_a_redaction_finds_its_pixels_in_an_image_that_was_cropped_saved_and_moved)
{
    const bool is_swapped = _i & 1, redacts = _i & 2;
    g_autoptr(Drawing) base = drawing_with_shot(SHOT END);
    open_copy(base);
    selection_set_one(app.editor, symbol_intern("i"));
    crop((Rect){70, 40, 200, 100});
    move_selection((Point){300, 120});
    g_autoptr(Drawing) cropped = reopened(app.editor->document.drawing);
    ck_assert_uint_gt(secret_pixels_shown(cropped->scene), 0);
    g_autoptr(Drawing) other = drawing_with_shot(redacts ? SHOT END : SHOT COVER END);
    if (redacts)
        redactions_add(other->scene, 0, (Rect){98, 58, 84, 34});
    g_auto(Result) result =
        merge_drawings(base, is_swapped ? other : cropped, is_swapped ? cropped : other);
    ck_assert_str_eq(result.conflicts, "");
    ck_assert(rect_equal(box_in(&result, "i"), (Rect){370, 160, 200, 100}));
    ck_assert_uint_eq(secret_pixels_shown(result.drawing->scene), 0);
}
END_TEST

START_TEST(both_sides_can_redact_one_photo)
{
    g_autoptr(Drawing) shot = drawing_with_shot(SHOT END);
    const Image *pixels = object_image(scene_object(shot->scene, 0));
    g_autoptr(GBytes) jpeg = jpeg_encode(pixels);
    g_autoptr(Drawing) base = drawing_from_bytes(jpeg, "photo", NULL);
    g_autoptr(Drawing) ours = drawing_copy(base);
    g_autoptr(Drawing) theirs = drawing_copy(base);
    redactions_add(ours->scene, 0, (Rect){90, 50, 52, 50});
    redactions_add(theirs->scene, 0, (Rect){140, 50, 50, 50});
    g_auto(Result) result = merge_drawings(base, ours, theirs);
    ck_assert_str_eq(result.conflicts, "");
    ASSERT_CONTAINS(result.text, "data:image/jpeg");
    redactions_clear(result.drawing->scene, 0);
    ck_assert_uint_eq(secret_pixels_shown(result.drawing->scene), 0);
}
END_TEST

START_TEST(images_that_nothing_lies_over_are_never_decoded)
{
#define AT(id, y) "{'id':'" id "','type':'image','asset':'shot','y':" y "},"
    static const char *const objects[] = {AT("a", "0") AT("b", "300") AT("c", "600") END,
                                          AT("a", "10") AT("b", "300") AT("c", "600") END,
                                          AT("a", "0") AT("b", "300") AT("c", "610") END};
    Revision *sides[3];
    for (int i = 0; i < 3; i++) {
        g_autoptr(Drawing) drawing = drawing_with_shot(objects[i]);
        g_autoptr(GBytes) file = drawing_serialize(drawing);
        sides[i] = revision_from_bytes(file, "test", NULL);
    }
    g_autoptr(GPtrArray) conflicts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) merged = merge_revisions(sides[0], sides[1], sides[2], conflicts, NULL);
    ck_assert(merged && conflicts->len == 0);
    for (int i = 0; i < 3; i++) {
        ck_assert_uint_eq(
            image_pixel_weight(object_image(scene_object(sides[i]->drawing->scene, 0))), 0);
        revision_free(sides[i]);
    }
}
END_TEST

static const char START[] =
    "{'id':'f','type':'frame','name':'Login','x':0,'y':0,'w':300,'h':220,'fill':'#eef'},"
    "{'id':'e','type':'textbox','parent':'f','name':'email','x':20,'y':20},"
    "{'id':'k','type':'checkbox','parent':'f','name':'keep','label':'Keep','x':20,'y':80},"
    "{'id':'t','type':'text','parent':'f','x':20,'y':130,'text':'Hi {email}'},"
    "{'id':'h','type':'note','parent':'f','x':150,'y':100,'w':90,'h':90,'hidden':true},"
    "{'id':'g','type':'group'},"
    "{'id':'a','type':'rect','parent':'g','x':0,'y':300,'w':90,'label':'A','fill':'#fca'},"
    "{'id':'b','type':'rect','parent':'g','x':160,'y':300,'w':90,'label':'B','fill':'#acf'},"
    "{'id':'r','type':'arrow','from':'a','to':'b'},"
    "{'id':'s','type':'text','x':400,'y':330,'text':'Token'}," BLACK(
        "d", "'x':390,'y':320,'w':80,'h':40")
        SHOT_AT("'x':380,'y':0,'w':400,'h':200") "," BLACK(
            "c", "'x':474,'y':54,'w':92,'h':42") "{'id':'z','type':'star','x':600,'y':300}";

static double pick(GRand *random, int low, int high) {
    return g_rand_int_range(random, low, high);
}

static void add_near_selection(GRand *random, int side) {
    const Scene *scene = app.editor->scene;
    const Point at = rect_at(selection_bounds(app.editor),
                             (Point){g_rand_double(random), g_rand_double(random)});
    g_autoptr(GHashTable) widgets = objects_by_name(scene, is_widget_at);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(widgets), (GCompareFunc)strcmp);
    g_autofree char *words =
        g_strdup_printf(names ? "%d {%s}" : "%d", side, names ? (char *)names->data : "");
    selection_set_one(app.editor, 0);
    editor_reveal(app.editor, rect_around(at, (Size){700, 500}));
    const bool is_text = g_rand_boolean(random);
    press_keys(is_text ? "t" : "n");
    click_at(at);
    type_text(words);
    press_keys("Esc");
}

static void edit_once(GRand *random, int side) {
    static const char *const keys[] = {"Ctrl+d",  "Delete",       "Ctrl+Shift+h",
                                       "Shift+r", "Ctrl+Shift+]", "Ctrl+Shift+[",
                                       "Shift+h", "Ctrl+Shift+g"};
    Editor *editor = app.editor;
    const int kind = (int)pick(random, 0, 13);
    const size_t field = scene_find(editor->scene, symbol_intern("e")); /* which new texts name */
    const size_t index = kind > 10 && field != SCENE_NONE
                             ? field
                             : (size_t)pick(random, 0, (int)scene_count(editor->scene));
    selection_set_one(editor, scene_node(editor->scene, index)->id);
    const Rect box = selection_bounds(editor);
    g_autofree char *name = g_strdup_printf("name%d", (int)pick(random, 0, 2));
    if (kind < 3)
        move_selection((Point){pick(random, -1, 2) * pick(random, 10, 200),
                               pick(random, -1, 2) * pick(random, 10, 200)});
    else if (kind < 6)
        add_near_selection(random, side);
    else if (kind < 9)
        press_keys(keys[(int)pick(random, 0, G_N_ELEMENTS(keys))]);
    else if (kind == 9)
        edit_box(editor, box, (Rect){box.x, box.y, box.w * pick(random, 5, 15) / 10, box.h});
    else if (object_image(scene_object(editor->scene, index)))
        crop((Rect){pick(random, 0, 90), pick(random, 0, 40), 100, 60});
    else
        edit_property(editor, property_find(node_properties, "name"), (Value){.text = name});
    run_ready_sources();
}

static Drawing *edited(const Drawing *base, GRand *random, int side) {
    open_copy(base);
    for (int edits = (int)pick(random, 1, 5); edits > 0 && object_count() > 0; edits--)
        edit_once(random, side);
    return reopened(app.editor->document.drawing);
}

/* In more than its place, which it may owe to what carries it. */
static bool is_new_or_changed(const Scene *base, const Scene *side, size_t index) {
    const Node *node = scene_node(side, index);
    const size_t old = scene_find(base, node->id);
    if (old == SCENE_NONE)
        return true;
    if (strcmp(node->name, scene_node(base, old)->name) != 0)
        return true;
    /* It has moved, and nothing else has, so that was no carrier's doing. */
    for (size_t i = 0; i < scene_count(side); i++) {
        const size_t other = scene_find(base, scene_node(side, i)->id);
        if (other != SCENE_NONE && !object_points_property(scene_object(side, i)) &&
            rect_equal(scene_node(side, i)->box, scene_node(base, other)->box) == (i == index))
            return false;
    }
    return !object_points_property(scene_object(side, index));
}

/* A side that made the very same change is free to hide the object too. */
static bool is_alike_in(const Scene *other, const Scene *side, size_t index) {
    const Node *node = scene_node(side, index);
    const size_t twin = scene_find(other, node->id);
    return twin != SCENE_NONE && strcmp(node->name, scene_node(other, twin)->name) == 0 &&
           rect_equal(node->box, scene_node(other, twin)->box);
}

static size_t count_dangling_names(Scene *scene, Id id) {
    g_autoptr(GHashTable) widgets = objects_by_name(scene, is_widget_at);
    const size_t index = scene_find(scene, id);
    g_autoptr(GPtrArray) used = index == SCENE_NONE ? NULL : names_used_by(scene, index);
    size_t count = 0;
    for (guint i = 0; used && i < used->len; i++)
        count += index_by_name(widgets, used->pdata[i]) == SCENE_NONE;
    return count;
}

static void assert_meaning_is_kept(Scene *base, Scene *const sides[2], Scene *merged, int seed) {
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < scene_count(sides[side]); i++) {
            const Id id = scene_node(sides[side], i)->id;
            if (!scene_has_flag(sides[side], i, WRAPS_CHILDREN) &&
                is_new_or_changed(base, sides[side], i) &&
                !is_alike_in(sides[!side], sides[side], i) && can_be_seen(sides[side], id))
                ck_assert_msg(can_be_seen(merged, id), "seed %d: %s is lost", seed,
                              symbol_text(id));
        }
    for (size_t i = 0; i < scene_count(merged); i++) {
        const Id id = scene_node(merged, i)->id;
        if (!can_be_seen(sides[0], id) && !can_be_seen(sides[1], id))
            ck_assert_msg(!can_be_seen(merged, id), "seed %d: %s shows", seed, symbol_text(id));
        if (count_dangling_names(sides[0], id) + count_dangling_names(sides[1], id) == 0)
            ck_assert_msg(count_dangling_names(merged, id) == 0, "seed %d: a name in %s dangles",
                          seed, symbol_text(id));
    }
    if (secret_pixels_shown(sides[0]) + secret_pixels_shown(sides[1]) == 0)
        ck_assert_msg(secret_pixels_shown(merged) == 0, "seed %d: the secret shows", seed);
}

START_TEST(a_clean_merge_of_any_edits_loses_nothing_and_uncovers_nothing)
{
    enum { SEEDS = 12 };
    g_autoptr(Drawing) base = drawing_with_shot(START);
    int clean_count = 0;
    for (int seed = _i * SEEDS; seed < (_i + 1) * SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
        g_autoptr(Drawing) ours = edited(base, random, 1);
        g_autoptr(Drawing) theirs = edited(base, random, 2);
        g_auto(Result) result = merge_drawings(base, ours, theirs);
        if (*result.conflicts)
            continue;
        clean_count++;
        assert_meaning_is_kept(base->scene, (Scene *[]){ours->scene, theirs->scene},
                               result.drawing->scene, seed);
    }
    ck_assert_int_ge(clean_count, SEEDS / 3); /* or calling everything a conflict would pass */
}
END_TEST

Suite *suite(void) {
    const char *rounds = g_getenv("MERGE_ROUNDS");
    TCase *tests = NULL;
    Suite *made = suite_with_app("merge meaning", &tests);
    tcase_add_loop_test(tests, a_new_child_goes_where_its_frame_went, 0, 2);
    tcase_add_loop_test(tests, a_new_cover_goes_where_its_image_went, 0, 2);
    tcase_add_loop_test(tests, two_new_frames_on_one_spot_are_both_seen_and_named_apart, 0, 2);
    tcase_add_loop_test(tests, new_uses_of_a_name_follow_its_rename, 0, 2);
    tcase_add_loop_test(tests, two_crops_each_keep_their_proportions, 0, 2);
    tcase_add_loop_test(tests, related_edits_are_both_kept, 0, 2 * G_N_ELEMENTS(clean));
    tcase_add_test(tests, two_new_widgets_of_one_name_each_keep_their_own_uses);
    tcase_add_loop_test(tests, edits_that_undo_each_other_conflict_and_uncover_no_image, 0,
                        2 * G_N_ELEMENTS(clashes));
    tcase_add_test(tests, part_of_an_image_that_both_sides_hid_never_shows_in_silence);
    tcase_add_loop_test(
        tests, a_cover_or_a_redaction_finds_its_pixels_in_an_image_that_was_cropped_saved_and_moved,
        0, 4);
    tcase_add_test(tests, both_sides_can_redact_one_photo);
    tcase_add_test(tests, images_that_nothing_lies_over_are_never_decoded);
    tcase_add_loop_test(tests, a_clean_merge_of_any_edits_loses_nothing_and_uncovers_nothing, 0,
                        rounds ? (int)g_ascii_strtoll(rounds, NULL, 10) : 6);
    return made;
}
