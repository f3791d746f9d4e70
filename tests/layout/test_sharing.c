/* Components, stacks and named colours in diffs, merges and editable pictures. */
#include "formats/diff/diff.h"
#include "formats/export/export.h"
#include "support/driver.h"
#include "support/merged.h"

#include <string.h>

#define BASE                                                                                       \
    "{'id':'v','type':'variable','name':'brand','value':'#f00'},"                                  \
    "{'id':'m','type':'component','name':'Row','x':400,'y':0,'w':200,'direction':'down','size_y':" \
    "'hug'},"                                                                                      \
    "{'id':'t','type':'text','parent':'m','text':'Title','bind':{'color':'brand'}},"               \
    "{'id':'b','type':'button','parent':'m','label':'Go'},"                                        \
    "{'id':'s','type':'frame','w':300,'h':600,'direction':'down','gap':10},"                       \
    "{'id':'top','type':'rect','parent':'s','w':60,'h':40},"                                       \
    "{'id':'i','type':'instance','master':'m','parent':'s'},"                                      \
    "{'id':'g','type':'group','parent':'s'},{'id':'in','type':'rect','parent':'g','w':60,'h':40}," \
    "{'id':'j','type':'instance','master':'m','parent':'s'}"

/* Edits are "ID KEYS", or "ID CONTROL=TEXT", with a semicolon between them. */
static Drawing *edited(const char *edits) {
    open_objects(BASE);
    g_auto(GStrv) each = g_strsplit(edits, ";", -1);
    for (char **edit = each; *edit; edit++) {
        g_auto(GStrv) parts = g_strsplit_set(*edit, " =", 3);
        select_only(parts[0]);
        g_autofree char *key = g_strconcat("property-", parts[1], NULL);
        if (parts[2])
            fill_control(key, parts[2]);
        else
            press_keys(parts[1]);
    }
    return reopened(app.editor->document.drawing);
}

static Revision *revision_of(const Drawing *drawing) {
    g_autoptr(GBytes) bytes = drawing_serialize(drawing);
    return revision_from_bytes(bytes, "test", NULL);
}

static const char *const diffs[][2] = {
    {"t text=New", "changed text \"New\" (t)\n    text: \"Title\" -> \"New\"\n"},
    {"v value=#00f", "changed variable \"brand\" (v)\n    value: \"#f00\" -> \"#00f\"\n"},
    {"b Delete", "removed button \"Go\" (b)\n"},
    {"top h=90", "changed rect (top)\n    h: 40 -> 90\n"},
};

START_TEST(a_diff_lists_the_edit_and_not_what_followed)
{
    g_autoptr(Drawing) before = edited(""), after = edited(diffs[_i][0]);
    g_autoptr(Revision) old = revision_of(before), new = revision_of(after);
    g_auto(Diff) diff = diff_between(old, new);
    g_autofree char *text = diff_text(&diff);
    ck_assert_str_eq(text, diffs[_i][1]);
}
END_TEST

static const char *const merges[][2] = {
    {"t text=New", "i/t text=Mine"},
    {"i/t font_size=30", "i/t text=Mine"},
    {"top h=90", "b h=70"},
    {"top h=90", "in h=70"},
    {"v value=#00f", "t font_size=30"},
    {"b Delete", "i Delete"},
    {"t text=New", "i Delete"},
    {"j Up", "top h=90"},
    {"s gap=30", "m padding=12"},
};

START_TEST(edits_on_two_branches_merge_as_if_made_in_turn)
{
    const char *first = merges[_i / 2][_i % 2], *second = merges[_i / 2][1 - _i % 2];
    g_autofree char *both = g_strjoin(";", first, second, NULL);
    g_autoptr(Drawing) base = edited(""), ours = edited(first), theirs = edited(second),
                       wanted = edited(both);
    g_auto(Result) result = merge_drawings(base, ours, theirs);
    ck_assert_str_eq(result.conflicts, "");
    g_autofree char *text = saved_text(wanted);
    g_auto(GStrv) got = g_strsplit(result.text, "\n", -1), lines = g_strsplit(text, "\n", -1);
    for (size_t i = 0; lines[i]; i++)
        ck_assert_str_eq(got[i], lines[i]);
}
END_TEST

START_TEST(a_new_part_reaches_the_other_sides_new_instance_and_not_its_deleted_one)
{
    g_autoptr(Drawing) base = edited(""), ours = edited("b Ctrl+d"),
                       theirs = edited("i Delete;j Ctrl+d");
    g_auto(Result) result = merge_drawings(base, ours, theirs);
    ck_assert_str_eq(result.conflicts, "");
    ck_assert_uint_eq(scene_count(result.drawing->scene), scene_count(base->scene) + 3);
}
END_TEST

static const char *const conflicts[][3] = {
    {"t text=One", "t text=Two", "(t): text is"},
    {"i/t text=One", "i/t text=Two", "(i/t): text is"},
    {"t Delete", "i/t text=Two", "(i/t): deleted in ours"},
    {"v value=#00f", "v value=#0f0", "(v): value is"},
};

START_TEST(a_conflict_is_reported_once)
{
    g_autoptr(Drawing) base = edited(""), ours = edited(conflicts[_i][0]),
                       theirs = edited(conflicts[_i][1]);
    g_auto(Result) result = merge_drawings(base, ours, theirs);
    ASSERT_CONTAINS(result.conflicts, conflicts[_i][2]);
    ck_assert_ptr_null(strstr(strstr(result.conflicts, "conflict in") + 1, "conflict in"));
}
END_TEST

START_TEST(an_editable_picture_opens_as_it_looked)
{
    g_autoptr(Drawing) drawing = edited("m Ctrl+Shift+h;v name=accent;top Ctrl+Shift+h");
    g_autoptr(GBytes) file = export_drawing(drawing, "a.dyndraw.svg", &(ExportOptions){0}, NULL);
    g_autoptr(Drawing) opened = drawing_from_bytes(file, "a.dyndraw.svg", NULL);
    g_auto(Pixels) before =
                       render_scene(drawing->scene, transform_scaling(1, (Point){0}), 320, 400),
                   after = render_scene(opened->scene, transform_scaling(1, (Point){0}), 320, 400);
    ck_assert_uint_eq(count_differences(before, after, 2), 0);
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *result = suite_with_app("sharing", &tests);
    tcase_add_loop_test(tests, a_diff_lists_the_edit_and_not_what_followed, 0, G_N_ELEMENTS(diffs));
    tcase_add_loop_test(tests, edits_on_two_branches_merge_as_if_made_in_turn, 0,
                        2 * G_N_ELEMENTS(merges));
    tcase_add_test(tests, a_new_part_reaches_the_other_sides_new_instance_and_not_its_deleted_one);
    tcase_add_loop_test(tests, a_conflict_is_reported_once, 0, G_N_ELEMENTS(conflicts));
    tcase_add_test(tests, an_editable_picture_opens_as_it_looked);
    return result;
}
