/* Real git, set up with the lines that docs/git.md gives. */
#include "support/programs/program.h"
#include "support/support.h"

static TempFolder *folder;
static char *printed; /* by the last script, on either stream */

static int run(const char *script) {
    g_autofree char *program = program_path(), *programs = g_path_get_dirname(program);
    g_autofree char *path = g_strconcat("PATH=", programs, ":", g_getenv("PATH"), NULL);
    g_autofree char *whole = g_strconcat("exec 2>&1; set -e\n", script, NULL);
    g_auto(GStrv) inherited = environment_within(folder);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **each = inherited; *each; each++)
        if (!g_str_has_prefix(*each, "GIT_") && !g_str_has_prefix(*each, "PATH="))
            g_strv_builder_add(kept, *each);
    g_strv_builder_add_many(kept, path, "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=/dev/null",
                            NULL);
    g_auto(GStrv) environment = g_strv_builder_end(kept);
    char *argv[] = {"/bin/sh", "-c", whole, NULL};
    int status = 0;
    g_clear_pointer(&printed, g_free);
    ck_assert(
        g_spawn_sync(folder, argv, environment, 0, NULL, NULL, &printed, NULL, &status, NULL));
    return status;
}

static void succeed(const char *script) {
    const int status = run(script);
    ck_assert_msg(status == 0, "%s: %s", script, printed);
}

/* The manual's blocks of shell, counted from 1. */
static char *documented(int number) {
    g_autofree char *path = source_path("docs/git.md"), *page = read_text(path);
    g_auto(GStrv) blocks = g_strsplit(page, "```sh\n", -1);
    ck_assert_int_gt(g_strv_length(blocks), number);
    return g_strndup(blocks[number], (gsize)(strstr(blocks[number], "```") - blocks[number]));
}

static void commit(const char *keys) {
    g_autofree char *objects =
        g_strconcat("{'id':'a','type':'rect','name':'Box',", keys, "}", NULL);
    g_autoptr(Drawing) drawing = parse_objects(objects);
    g_autofree char *text = saved_text(drawing);
    g_free(write_text(folder, "a b.dyndraw", text));
    succeed("git add .gitattributes *.dyndraw; git commit -qm Edit");
}

/* Leaves ours checked out. */
static void make_branches(const char *ours, const char *theirs) {
    g_autofree char *setup = documented(1);
    succeed("git init -q; git config user.name Test; git config user.email test@example.invalid");
    succeed(setup);
    commit("'x':0");
    succeed("git checkout -qb theirs");
    commit(theirs);
    succeed("git checkout -q -");
    commit(ours);
}

static void make_folder(void) {
    folder = temp_folder_new();
}

static void remove_folder(void) {
    g_clear_pointer(&printed, g_free);
    temp_folder_free(folder);
}

START_TEST(git_merges_and_shows_two_edits_of_one_line)
{
    if (!is_installed_or_skip("git"))
        return;
    make_branches("'x':40", "'label':'Hello'");
    succeed("git merge -q --no-edit theirs; git diff HEAD~2");
    ASSERT_CONTAINS(printed, "a b.dyndraw\nchanged rect \"Box\" (a)\n    x: 0 -> 40\n"
                             "    label: \"\" -> \"Hello\"\n");
    succeed("git show --ext-diff HEAD~2");
    ASSERT_CONTAINS(printed, "added rect \"Box\" (a)");
    g_autofree char *check = documented(2);
    ck_assert_int_ne(run(check), 0);
    succeed("dyndraw export 'a b.dyndraw' -o 'a b.svg'");
    succeed(check);
}
END_TEST

START_TEST(git_stops_at_a_conflict_with_a_drawing_that_opens)
{
    if (!is_installed_or_skip("git"))
        return;
    make_branches("'x':40", "'x':300");
    ck_assert_int_ne(run("git merge theirs"), 0);
    ASSERT_CONTAINS(printed, "conflict in rect \"Box\" (a): x is 40 in ours, 300 in theirs");
    succeed("git diff; git diff --cached; git add *.dyndraw; dyndraw export 'a b.dyndraw' -o 'a "
            "b.svg'");
    g_autofree char *check = documented(2);
    ck_assert_int_ne(run(check), 0);
    ASSERT_CONTAINS(printed, "Merge conflict");
}
END_TEST

START_TEST(diff_and_merge_say_what_reading_loses)
{
    g_autofree char *linked =
        double_quoted("{'type':'excalidraw','elements':[{'type':'ellipse','link':'there'}]}");
    g_autofree char *dangling = double_quoted(
        "{'format':'dyndraw','version':1,'objects':[{'type':'arrow','to':'nobody'}]}");
    g_free(write_text(folder, "linked", linked));
    g_free(write_text(folder, "dangling", dangling));
    ck_assert_int_eq(run("dyndraw diff linked linked; dyndraw merge dangling dangling dangling"),
                     0);
    ASSERT_CONTAINS(printed, "linked: not carried over: 1 link");
    ASSERT_CONTAINS(printed, "dangling: not carried over: 1 attachment");
}
END_TEST

#define DIFF_DRIVER "git config diff.dyndraw.command 'dyndraw git-diff --'"

START_TEST(one_odd_path_does_not_end_git_diff)
{
    if (!is_installed_or_skip("git"))
        return;
    make_branches("'x':40", "'x':300");
    succeed(DIFF_DRIVER
            "; cp 'a b.dyndraw' ./-o.dyndraw; cp 'a b.dyndraw' z.dyndraw; echo '{' >bad.dyndraw;"
            "ln -s z.dyndraw link.dyndraw; git add -- *.dyndraw; git commit -qm Odd;"
            "sed -i 's/\"x\":40/\"x\":41/' ./-o.dyndraw z.dyndraw; cp z.dyndraw bad.dyndraw;"
            "ln -sf nowhere link.dyndraw; git mv 'a b.dyndraw' c.dyndraw; git diff HEAD");
    ASSERT_CONTAINS(printed, "-o.dyndraw\nchanged rect \"Box\" (a)\n    x: 40 -> 41\n");
    ASSERT_CONTAINS(printed, "bad.dyndraw\nnot compared: old version:");
    ASSERT_CONTAINS(printed, "a b.dyndraw\nnow called c.dyndraw\n");
    ASSERT_CONTAINS(printed, "new version: a symbolic link to nowhere\n");
    ASSERT_CONTAINS(printed, "\nz.dyndraw\nchanged rect");
}
END_TEST

START_TEST(the_diff_driver_that_0_3_documented_still_works)
{
    if (!is_installed_or_skip("git"))
        return;
    make_branches("'x':40", "'x':300");
    succeed("git config diff.dyndraw.command 'f() { echo \"$1\"; [ $# -lt 7 ] || "
            "dyndraw diff \"$2\" \"$5\"; [ $? -lt 2 ]; }; f'; git diff HEAD~");
    ASSERT_CONTAINS(printed, "a b.dyndraw\nchanged rect \"Box\" (a)\n    x: 0 -> 40\n");
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_case("git", &tests);
    tcase_add_checked_fixture(tests, make_folder, remove_folder);
    tcase_add_test(tests, git_merges_and_shows_two_edits_of_one_line);
    tcase_add_test(tests, git_stops_at_a_conflict_with_a_drawing_that_opens);
    tcase_add_test(tests, diff_and_merge_say_what_reading_loses);
    tcase_add_test(tests, one_odd_path_does_not_end_git_diff);
    tcase_add_test(tests, the_diff_driver_that_0_3_documented_still_works);
    return made;
}
