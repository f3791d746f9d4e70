/* Three-way merges. */
#include "support/merged.h"

#include "formats/export/export.h"
#include "formats/image/file.h"
#include "formats/merge/merge.h"
#include "object/pixels.h"
#include "scene/connectors/connectors.h"
#include "scene/images/redactions.h"

#include <string.h>

static GBytes *file_of(const char *objects) {
    if (!objects)
        return g_bytes_new(NULL, 0);
    g_autofree char *json =
        g_strconcat("{'format':'dyndraw','version':1,'objects':[", objects, "]}", NULL);
    char *text = double_quoted(json);
    return g_bytes_new_take(text, strlen(text));
}

#define OBJECT(id, type, keys) "{'id':'" id "','type':'" type "'" keys "},"
#define A(keys) OBJECT("a", "rect", keys)
#define B(keys) OBJECT("b", "rect", keys)
#define C(keys) OBJECT("c", "rect", keys)
#define D(keys) OBJECT("d", "rect", keys)
#define F(keys) OBJECT("f", "frame", keys)
#define G(keys) OBJECT("g", "group", keys)
#define ARROW(keys) OBJECT("r", "arrow", keys)
#define AB ARROW(",'from':'a','to':'b'")
#define ELBOW ARROW(",'from':'a','to':'b','route':'elbow'")
#define END "{'id':'z','type':'note'}"

static const struct {
    const char *base, *ours, *theirs, *merged;
} clean[] = {
    {A("") END, A(",'x':5") END, A(",'fill':'#f00'") END, A(",'x':5,'fill':'#f00'") END},
    {A(",'k':1,'j':1") END, A(",'k':2,'j':1") END, A(",'k':1") END, A(",'k':2") END},
    {END, A("") END, B("") END, B("") A("") END},
    {A("") END, A("") B("") END, A("") C("") END, A("") B("") C("") END},
    {NULL, A("") END, A("") B("") END, A("") B("") END},
    {A("") B("") C("") D("") END, B("") C("") D("") A("") END, A(",'x':1") D("") B("") C("") END,
     D("") B("") C("") A(",'x':1") END},
    {F("") A("") END, F("") A(",'parent':'f'") END, F("") A(",'x':1") END,
     F("") A(",'parent':'f','x':1") END},
    {A("") B(",'x':400") AB END, A(",'y':90") B(",'x':400") AB END,
     A("") B(",'x':400,'y':300") AB END, A(",'y':90") B(",'x':400,'y':300") AB END},
    {A("") B(",'x':400") ELBOW END, A(",'y':90") B(",'x':400") ELBOW END,
     A("") B(",'x':400,'y':300") ELBOW END, A(",'y':90") B(",'x':400,'y':300") ELBOW END},
    {ARROW(",'points':[[0,0],[9,9]]") END, ARROW(",'points':[[1,0],[9,9]]") END,
     ARROW(",'points':[[0,0],[9,5]]") END, ARROW(",'points':[[1,0],[9,5]]") END},
    {A("") B(",'x':400") AB END, A("") B(",'x':400") END, A(",'y':90") B(",'x':400") AB END,
     A(",'y':90") B(",'x':400") END},
    {F("") A(",'on_click':[{'do':'goto','target':'f'}]") END,
     A(",'on_click':[{'do':'goto','target':'f'}]") END,
     F("") A(",'x':1,'on_click':[{'do':'goto','target':'f'}]") END, A(",'x':1") END},
    {G("") A(",'parent':'g'") B(",'parent':'g'") END, G("") A(",'parent':'g'") END,
     G("") B(",'parent':'g'") END, END},
    {"{'type':'rect','label':'1'},{'type':'rect','label':'2'}", "{'type':'rect','label':'2','x':5}",
     "{'id':'o1','type':'rect','label':'1'},{'id':'o2','type':'rect','label':'Two'}",
     "{'id':'o2','type':'rect','label':'Two','x':5}"},
};

START_TEST(edits_that_do_not_clash_are_both_kept)
{
    g_auto(Result) result =
        merge_files(file_of(clean[_i].base), file_of(clean[_i].ours), file_of(clean[_i].theirs));
    g_autoptr(Drawing) wanted = parse_objects(clean[_i].merged);
    g_autofree char *text = saved_text(wanted);
    ck_assert_str_eq(result.conflicts, "");
    ck_assert_str_eq(result.text, text);
}
END_TEST

START_TEST(objects_without_ids_that_both_sides_add_are_both_kept)
{
    g_auto(Result) result = merge_files(
        file_of("{'type':'note'}"), file_of("{'type':'note'},{'type':'rect','label':'Ours'}"),
        file_of("{'type':'note'},{'type':'rect','label':'Theirs'}"));
    ck_assert_str_eq(result.conflicts, "");
    ck_assert_uint_eq(scene_count(result.drawing->scene), 3);
}
END_TEST

static const struct {
    const char *base, *ours, *theirs, *message, *kept, *also_kept;
} clashes[] = {
    {A("") END, A(",'label':'1','x':4") END, A(",'label':'2'") END,
     "rect '1' (a): label is '1' in ours, '2' in theirs", "'label':'1'", "'label':'2'"},
    {NULL, A(",'label':'1'") END, A("") END, "label", "'id':'a'", "'id':'a-theirs'"},
    {A("") END, END, A(",'x':5") END, "deleted in ours, changed in theirs", "'id':'a'", "'x':5"},
    {A("") END, A(",'x':5") END, END, "deleted in theirs, changed in ours", "'id':'a'", "'x':5"},
    {F("") END, END, F("") A(",'parent':'f'") END, "added to in theirs", "'id':'f'",
     "'parent':'f'"},
    {A("") B("") END, A("") END, A("") B("") AB END, "linked to in theirs", "'id':'b'", "'to':'b'"},
    {F("") G("") END, F(",'parent':'g'") G("") END, F("") G(",'parent':'f'") END, "parent is",
     "'parent':'g'", "'parent':'f'"},
    {A("") B("") C("") D("") END, C("") A("") B("") D("") END,
     A("") B("") D("") END "," C("") "{'type':'star'}", "brought forward in theirs", "'id':'c'",
     "star"},
    {OBJECT("t", "text", ",'text':'long text'") END, OBJECT("t", "text", ",'text':'lo'") END,
     OBJECT("t", "text", ",'text':'long text','spans':[{'start':5,'end':9,'bold':true}]") END,
     "text is", "'text':'lo'}", "'text':'long text','spans'"},
    {OBJECT("s", "select", ",'options':['a','b']") END,
     OBJECT("s", "select", ",'options':['a']") END,
     OBJECT("s", "select", ",'options':['a','b'],'selected':1") END, "options is", "['a']}",
     "['a','b'],'selected':1"},
    {OBJECT("l", "line", ",'points':[[0,0],[9,9]]") END,
     OBJECT("l", "line", ",'points':[[1,0],[9,9]]") END,
     OBJECT("l", "line", ",'points':[[0,0],[9,5]]") END, "points is", "[[1,0],[9,9]]",
     "[[0,0],[9,5]]"},
    {A("") END, OBJECT("a", "ellipse", "") END, A(",'radius':9") END, "type is", "ellipse",
     "'radius':9"},
};

START_TEST(a_conflict_keeps_both_versions_and_is_marked)
{
    g_auto(Result) result = merge_files(file_of(clashes[_i].base), file_of(clashes[_i].ours),
                                        file_of(clashes[_i].theirs));
    g_autofree char *message = double_quoted(clashes[_i].message);
    g_autofree char *kept = double_quoted(clashes[_i].kept);
    g_autofree char *also_kept = double_quoted(clashes[_i].also_kept);
    ASSERT_CONTAINS(result.conflicts, message);
    ASSERT_CONTAINS(result.text, kept);
    ASSERT_CONTAINS(result.text, also_kept);
    ASSERT_CONTAINS(result.text, "\"text\":\"Merge conflict\\n");
}
END_TEST

static Drawing *white_image(void) {
    uint32_t argb[10 * 10];
    memset(argb, 0xff, sizeof argb);
    g_autoptr(GBytes) png = png_encode((Pixels){argb, 10, 10});
    return drawing_from_bytes(png, "test", NULL);
}

START_TEST(no_version_shows_what_either_side_redacted)
{
    const bool is_large = _i & 1, is_cleared = _i & 2, has_conflict = _i & 4, is_swapped = _i & 8;
    g_autoptr(Drawing) base = white_image();
    g_autoptr(Drawing) marked = drawing_copy(base);
    redactions_add(marked->scene, 0, (Rect){0, 0, 10, is_large ? 8 : 2});
    g_autoptr(Drawing) one = reopened(marked);
    if (is_cleared)
        redactions_clear(one->scene, 0);
    scene_edit_node(one->scene, 0)->x = 50;
    g_autoptr(Drawing) other = drawing_copy(base);
    redactions_add(other->scene, 0, (Rect){9, 9, 1, 1});
    object_set_crop(scene_edit_object(other->scene, 0), (Rect){0, 0, 5, 5});
    object_set_keeps_cropped(scene_edit_object(other->scene, 0), true);
    scene_edit_node(other->scene, 0)->x = has_conflict ? 70 : 0;

    g_auto(Result) result =
        merge_drawings(base, is_swapped ? other : one, is_swapped ? one : other);
    ck_assert_msg((*result.conflicts != 0) == has_conflict, "%s", result.conflicts);
    int images = 0;
    for (size_t i = 0; i < scene_count(result.drawing->scene); i++) {
        const Image *image = object_image(scene_object(result.drawing->scene, i));
        if (!image)
            continue;
        images++;
        ck_assert_uint_eq(pixel_at(image_pixels(image), 1, 1), COLOR_BLACK);
        ck_assert_uint_eq(pixel_at(image_pixels(image), 9, 9), COLOR_BLACK);
        ck_assert_uint_eq(pixel_at(image_pixels(image), 1, 9), COLOR_WHITE);
    }
    ck_assert_int_eq(images, has_conflict ? 2 : 1);
}
END_TEST

static size_t random_index(const Scene *scene, GRand *random) {
    return (size_t)g_rand_int_range(random, 0, (int)scene_count(scene));
}

/* Takes a subtree out, and puts it on top, or first in some container. */
static void restack_at_random(Scene *scene, GRand *random) {
    const size_t first = random_index(scene, random);
    g_autoptr(Indexes) subtree = indexes_new();
    g_autoptr(GArray) entries = entries_new();
    indexes_add_range(subtree, first, scene_subtree_end(scene, first));
    for (guint i = 0; i < subtree->len; i++) {
        const Entry entry = scene_clone_entry(scene, first + i);
        g_array_append_val(entries, entry);
    }
    scene_remove(scene, subtree);
    size_t parent = scene_count(scene) > 0 ? random_index(scene, random) : 0;
    while (parent < scene_count(scene) && !scene_is_container(scene, parent))
        parent++;
    ENTRY_AT(entries, 0)->node.parent =
        parent < scene_count(scene) ? scene_node(scene, parent)->id : 0;
    const size_t at = MIN(parent + 1, scene_count(scene));
    g_autoptr(Indexes) places = indexes_new();
    indexes_add_range(places, at, at + entries->len);
    scene_insert(scene, places, entries);
}

static Drawing *edited(const Drawing *drawing, int edits, GRand *random) {
    g_autoptr(Drawing) copy = drawing_copy(drawing);
    for (int i = 0; i < edits; i++) {
        edit_at_random(copy->scene, random);
        if (scene_count(copy->scene) == 0)
            continue;
        const size_t index = random_index(copy->scene, random);
        if (object_is_connector(scene_object(copy->scene, index)))
            connector_attach(copy->scene, index, END_TO,
                             scene_node(copy->scene, random_index(copy->scene, random))->id);
        else if (i % 2)
            restack_at_random(copy->scene, random);
    }
    g_autoptr(Drawing) arranged = reopened(copy);
    return reopened(arranged);
}

static Drawing *random_base(GRand *random) {
    g_autoptr(Drawing) start =
        parse_objects(F("") G("") A(",'parent':'f'") B(",'parent':'g'") AB END);
    return edited(start, 25, random);
}

static Id if_present(Id id, void *scene) {
    return scene_find(scene, id) == SCENE_NONE ? 0 : id;
}

static Id assert_present(Id id, void *scene) {
    ck_assert_msg(scene_find(scene, id) != SCENE_NONE, "%s is gone", symbol_text(id));
    return id;
}

START_TEST(an_unchanged_side_gives_the_other_sides_bytes)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(Drawing) base = random_base(random);
    g_autoptr(Drawing) side = edited(base, 10, random);
    g_autofree char *wanted = saved_text(side);
    g_auto(Result) result = merge_drawings(base, _i % 2 ? base : side, _i % 2 ? side : base);
    ck_assert(strcmp(result.text, wanted) == 0);
}
END_TEST

START_TEST(random_edits_survive_beside_an_unrelated_one)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(Drawing) base = random_base(random);
    g_autoptr(Drawing) side = edited(base, 15, random);
    g_autoptr(Drawing) tinted = drawing_copy(base);
    tinted->background = COLOR_BLACK;
    g_auto(Result) result = merge_drawings(base, _i % 2 ? tinted : side, _i % 2 ? side : tinted);
    const Scene *merged = result.drawing->scene;
    ck_assert_str_eq(result.conflicts, "");
    ck_assert_uint_eq(result.drawing->background, COLOR_BLACK);
    ck_assert_uint_eq(scene_count(merged), scene_count(side->scene));
    for (size_t i = 0; i < scene_count(merged); i++) {
        Entry wanted = scene_clone_entry(side->scene, i);
        entry_map_links(&wanted.node, wanted.object.ref, if_present, side->scene);
        ck_assert_str_eq(symbol_text(scene_node(merged, i)->id), symbol_text(wanted.node.id));
        ck_assert(node_equal(scene_node(merged, i), &wanted.node));
        ck_assert(object_equal(scene_object(merged, i), wanted.object.ref));
        entry_finish(&wanted);
    }
}
END_TEST

START_TEST(any_merge_opens_keeps_what_was_added_and_leaves_nothing_dangling)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(Drawing) base = random_base(random);
    g_autoptr(Drawing) ours = edited(base, 12, random);
    g_autoptr(Drawing) theirs = edited(base, 12, random);
    g_auto(Result) result = merge_drawings(base, ours, theirs);
    Scene *merged = result.drawing->scene;
    for (size_t i = 0; i < scene_count(merged); i++)
        entry_map_links(scene_edit_node(merged, i), scene_edit_object(merged, i), assert_present,
                        merged);
    const Scene *sides[] = {ours->scene, theirs->scene};
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < scene_count(sides[side]); i++)
            if (scene_find(base->scene, scene_node(sides[side], i)->id) == SCENE_NONE)
                assert_present(scene_node(sides[side], i)->id, merged);
    ck_assert((*result.conflicts != 0) == (strstr(result.text, "Merge conflict") != NULL));
}
END_TEST

#define WITH_ASSET(keys, uri)                                                                      \
    "{'format':'dyndraw','version':1,'objects':[{'id':'i','type':'image'" keys "}],"               \
    "'assets':{'k':'data:image/gif;base64," uri "'}}"
#define ONE_PIXEL "R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAkQBADs="

START_TEST(damage_to_an_asset_that_no_image_used_never_reaches_the_result)
{
    static const char *const files[] = {WITH_ASSET(",'asset':'k'", ONE_PIXEL),
                                        WITH_ASSET(",'asset':'k','x':5,'other':'k'", ONE_PIXEL),
                                        WITH_ASSET(",'other':'k'", "R0lGODlh")};
    Revision *sides[3];
    for (int i = 0; i < 3; i++) {
        g_autofree char *text = double_quoted(files[_i && i ? 3 - i : i]);
        g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
        sides[i] = revision_from_bytes(bytes, "test", NULL);
        ck_assert_ptr_nonnull(sides[i]);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) conflicts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) merged = merge_revisions(sides[0], sides[1], sides[2], conflicts, &error);
    g_autoptr(Drawing) drawing = merged ? drawing_parse(merged, "merged", NULL) : NULL;
    ck_assert(merged ? drawing != NULL : strstr(error->message, "asset \"k\"") != NULL);
    for (int i = 0; i < 3; i++)
        revision_free(sides[i]);
}
END_TEST

START_TEST(an_unknown_key_that_the_other_sides_type_cannot_take_is_refused)
{
    static const char *const objects[] = {
        "{'id':'a','type':'new'}", "{'id':'a','type':'new','to':7}", "{'id':'a','type':'arrow'}"};
    Revision *sides[3];
    for (int i = 0; i < 3; i++) {
        g_autoptr(GBytes) bytes = file_of(objects[i]);
        sides[i] = revision_from_bytes(bytes, "test", NULL);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) conflicts = g_ptr_array_new_with_free_func(g_free);
    ck_assert_ptr_null(merge_revisions(sides[0], sides[1], sides[2], conflicts, &error));
    ASSERT_CONTAINS(error->message, "\"to\" must be a string");
    for (int i = 0; i < 3; i++)
        revision_free(sides[i]);
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_case("merge", &tests);
    tcase_add_loop_test(tests, edits_that_do_not_clash_are_both_kept, 0, G_N_ELEMENTS(clean));
    tcase_add_test(tests, objects_without_ids_that_both_sides_add_are_both_kept);
    tcase_add_loop_test(tests, a_conflict_keeps_both_versions_and_is_marked, 0,
                        G_N_ELEMENTS(clashes));
    tcase_add_loop_test(tests, no_version_shows_what_either_side_redacted, 0, 16);
    tcase_add_loop_test(tests, an_unchanged_side_gives_the_other_sides_bytes, 0, 4);
    tcase_add_loop_test(tests, random_edits_survive_beside_an_unrelated_one, 0, 12);
    tcase_add_loop_test(tests, any_merge_opens_keeps_what_was_added_and_leaves_nothing_dangling, 0,
                        24);
    tcase_add_loop_test(tests, damage_to_an_asset_that_no_image_used_never_reaches_the_result, 0,
                        2);
    tcase_add_test(tests, an_unknown_key_that_the_other_sides_type_cannot_take_is_refused);
    return made;
}
