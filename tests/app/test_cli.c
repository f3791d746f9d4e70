/* The built program's command line, with no display. */
#include "support/programs/program.h"
#include "support/support.h"

#include "base/file.h"
#include "catalog/catalog.h"

#include <sys/wait.h>

static TempFolder *folder;
static char *out, *err; /* what the last run printed */

static void make_files(void) {
    g_autofree char *drawing =
        double_quoted("{'format':'dyndraw','version':1,'objects':[\n"
                      "{'id':'r','type':'rect','w':100,'h':50,'fill':'#f00','stroke':'none'}]}");
    g_autofree char *framed =
        double_quoted("{'format':'dyndraw','version':1,'objects':[{'type':'rect','w':9,'h':9},"
                      "{'type':'frame','name':'Home','x':300,'w':80,'h':60}]}");
    folder = temp_folder_new();
    g_free(write_text(folder, "in.dyndraw", drawing));
    g_free(write_text(folder, "framed.dyndraw", framed));
    g_free(write_text(folder, "bad.dyndraw", "{\"format\":\"dyndraw\",\n\"version\":?"));
}

static void remove_files(void) {
    g_clear_pointer(&out, g_free);
    g_clear_pointer(&err, g_free);
    temp_folder_free(folder);
}

/* Runs in the folder, through a shell so that the arguments may redirect. Gives the exit status. */
static int run(const char *arguments) {
    g_autofree char *script = g_strconcat("exec \"$0\" ", arguments, NULL);
    g_autofree char *program = program_path();
    char *argv[] = {"/bin/sh", "-c", script, program, NULL};
    g_auto(GStrv) environment = environment_within(folder);
    int status = 0;
    g_clear_pointer(&out, g_free);
    g_clear_pointer(&err, g_free);
    ck_assert(g_spawn_sync(folder, argv, environment, 0, NULL, NULL, &out, &err, &status, NULL));
    ck_assert_msg(WIFEXITED(status), "%s: %s", arguments, err);
    return WEXITSTATUS(status);
}

static void succeed(const char *arguments) {
    const int status = run(arguments);
    ck_assert_msg(status == 0 && !*err, "%s: status %d: %s", arguments, status, err);
}

/* NULL if there is none. */
static GBytes *exported(void) {
    g_autofree char *path = g_build_filename(folder, "out.png", NULL);
    return file_read(path, NULL);
}

static const struct {
    const char *arguments;
    int width, height;
    Color corner;
} exports[] = {
    {"in.dyndraw", 120, 70, 0xffffffff},
    {"- <in.dyndraw", 120, 70, 0xffffffff},
    {"in.dyndraw --scale 2", 240, 140, 0xffffffff},
    {"in.dyndraw --width 360", 360, 210, 0xffffffff},
    {"in.dyndraw --padding 0", 100, 50, 0xff0000ff},
    {"in.dyndraw --background none", 120, 70, 0},
    {"in.dyndraw --background '#00f'", 120, 70, 0x0000ffff},
    {"framed.dyndraw --frame Home", 80, 60, 0xffffffff},
};

START_TEST(export_follows_its_options)
{
    g_autofree char *arguments = g_strconcat("export -o out.png ", exports[_i].arguments, NULL);
    succeed(arguments);
    g_autoptr(GBytes) png = exported();
    g_auto(Pixels) pixels = decode_pixels(png);
    ck_assert_int_eq(pixels.width, exports[_i].width);
    ck_assert_int_eq(pixels.height, exports[_i].height);
    ck_assert_uint_eq(pixel_at(pixels, 5, 5), exports[_i].corner);
}
END_TEST

static const struct {
    const char *arguments;
    int status;
    const char *message;
} failures[] = {
    {"--frobnicate", 2, "--frobnicate"},
    {"export -o out.png", 2, "FILE"},
    {"export in.dyndraw", 2, "-o"},
    {"export in.dyndraw -o out.xyz", 2, "out.xyz"},
    {"export in.dyndraw -o out.png --scale big", 2, "big"},
    {"export in.dyndraw -o out.png --scale 2 --width 9", 2, "not both"},
    {"export in.dyndraw -o out.png --background plaid", 2, "plaid"},
    {"export framed.dyndraw -o out.dyndraw --frame Home", 2, "one frame"},
    {"types in.dyndraw", 2, "FILE"},
    {"export gone.dyndraw -o out.png", 1, "gone.dyndraw"},
    {"export bad.dyndraw -o out.png", 1, "bad.dyndraw:2:"},
    {"export in.dyndraw -o out.png --frame Away", 1, "Away"},
    {"export in.dyndraw -o out.png --scale 1000", 1, "in.dyndraw"},
    {"export in.dyndraw -o out.png --check", 1, "out.png"},
    {"export in.dyndraw -o gone/out.png", 1, "gone/out.png"},
    {"inspect bad.dyndraw", 1, "bad.dyndraw:2:"},
    {"types >/dev/full", 1, "standard output"},
    {"diff in.dyndraw", 2, "OLD NEW"},
    {"diff in.dyndraw framed.dyndraw -o out.xyz", 2, "out.xyz"},
    {"diff in.dyndraw framed.dyndraw -o in.dyndraw", 2, "being read"},
    {"diff in.dyndraw bad.dyndraw -o out.png", 2, "bad.dyndraw:2:"},
    {"diff in.dyndraw framed.dyndraw -o gone/out.png", 2, "gone/out.png"},
    {"diff in.dyndraw framed.dyndraw --plugin gone.so", 2, "gone.so"},
    {"merge in.dyndraw framed.dyndraw", 2, "BASE OURS THEIRS"},
    {"merge in.dyndraw - framed.dyndraw", 2, "standard input"},
    {"gone.png", 1, "gone.png"},
    {"in.dyndraw", 1, "export"},
};

START_TEST(a_failure_is_one_line_and_leaves_no_output)
{
    ck_assert_int_eq(run(failures[_i].arguments), failures[_i].status);
    ASSERT_CONTAINS(err, failures[_i].message);
    ck_assert_msg(g_regex_match_simple("\\Adyndraw: .*\n\\z", err, 0, 0), "%s", err);
    ck_assert_str_eq(out, "");
    ck_assert_ptr_null(exported());
}
END_TEST

START_TEST(check_refusal_and_failure_all_leave_an_earlier_export_alone)
{
    succeed("export in.dyndraw -o out.png");
    g_autoptr(GBytes) before = exported();
    succeed("export in.dyndraw -o out.png --check");
    ck_assert_int_eq(run("export in.dyndraw -o out.png --check --scale 2"), 1);
    ck_assert_int_eq(run("export out.png -o ./out.png --scale 2"), 1);
    ck_assert_int_eq(run("export bad.dyndraw -o out.png"), 1);
    g_autoptr(GBytes) after = exported();
    ck_assert(g_bytes_equal(before, after));
}
END_TEST

START_TEST(check_passes_until_the_drawing_changes)
{
    static const char *const endings[] = {"png", "svg", "pdf", "html", "dyndraw"};
    g_autofree char *write = g_strconcat("export in.dyndraw -o out.", endings[_i], NULL);
    g_autofree char *check = g_strconcat(write, " --check", NULL);
    g_autofree char *stale =
        g_strconcat("export framed.dyndraw --check -o out.", endings[_i], NULL);
    succeed(write);
    ck_assert_int_eq(run(stale), 1);
    ASSERT_CONTAINS(err, "out of date");
    succeed(check);
}
END_TEST

START_TEST(an_image_always_becomes_the_same_drawing)
{
    succeed("export in.dyndraw -o out.png");
    succeed("export out.png -o out.dyndraw");
    succeed("export out.png -o out.dyndraw --check");
}
END_TEST

START_TEST(inspect_prints_a_table_or_json)
{
    const Type *rect = &catalog_find("rect")->type;
    g_autofree char *row =
        g_strdup_printf("\nr +rect +0x\\w+ +0x\\w+ +%zu +%zu\n", rect->size, rect->align);
    g_autofree char *layout =
        g_strdup_printf("\"size\":%zu,\"align\":%zu", rect->size, rect->align);
    succeed("inspect in.dyndraw");
    ck_assert_msg(g_regex_match_simple(row, out, 0, 0), "%s", out);
    succeed("inspect in.dyndraw --json");
    ASSERT_CONTAINS(out, "{\"id\":\"r\",\"type\":\"rect\",\"data\":\"0x");
    ASSERT_CONTAINS(out, layout);
    ASSERT_CONTAINS(out, "\"module\":\"dyndraw\",\"permissions\":\"r--p\"");
}
END_TEST

START_TEST(types_lists_the_whole_catalog)
{
    succeed(_i ? "types --json" : "types");
    for (size_t i = 0; i < catalog_count(); i++) {
        g_autofree char *entry =
            g_strdup_printf(_i ? "\n{\"name\":\"%s\"," : "%s: Draw", catalog_at(i)->type.name);
        ASSERT_CONTAINS(out, entry);
    }
    ASSERT_CONTAINS(out, "placeholder");
}
END_TEST

START_TEST(diff_exits_with_whether_the_two_differ)
{
    succeed("diff in.dyndraw - <in.dyndraw");
    ck_assert_str_eq(out, "");
    ck_assert_int_eq(run("diff /dev/null in.dyndraw -o out.png"), 1);
    ck_assert_str_eq(out, "added rect (r)\n");
    ck_assert_int_eq(run("diff out.png /dev/null"), 1);
    ck_assert_str_eq(out, "removed image (image)\n");
}
END_TEST

START_TEST(a_merge_in_trouble_leaves_ours_alone)
{
    static const char *const merges[] = {"merge framed.dyndraw in.dyndraw bad.dyndraw",
                                         "merge bad.dyndraw in.dyndraw framed.dyndraw",
                                         "merge in.dyndraw in.dyndraw /dev/null",
                                         "merge in.dyndraw in.dyndraw out.png"};
    g_autofree char *path = g_build_filename(folder, "in.dyndraw", NULL);
    g_autofree char *before = read_text(path);
    succeed("export in.dyndraw -o out.png");
    ck_assert_int_eq(run(merges[_i]), 2);
    g_autofree char *after = read_text(path);
    ck_assert_str_eq(after, before);
}
END_TEST

START_TEST(help_and_version_succeed)
{
    succeed("--help");
    ASSERT_CONTAINS(out, "dyndraw export");
    ASSERT_CONTAINS(out, "dyndraw merge BASE OURS THEIRS");
    succeed("--version");
    ck_assert_str_eq(out, "dyndraw " PACKAGE_VERSION "\n");
}
END_TEST

#define REVERSE "\xe2\x80\xae\xe2\x80\xac"
#define TRICK "\\u202e\\u009b\\u2066\\u200f\\u007f\\u001B"

static void write_trick(const char *name, int x) {
    g_autofree char *json =
        g_strdup_printf("{'format':'dyndraw','version':1,'objects':[{'id':'a" TRICK
                        "','type':'b" TRICK "','name':'c" TRICK "','x':%d,'d" TRICK "':%d}]}",
                        x, x);
    g_autofree char *text = double_quoted(json);
    g_free(write_text(folder, name, text));
}

START_TEST(nothing_that_is_printed_acts_on_a_terminal)
{
    static const char *const commands[] = {"diff a b",
                                           "merge a b c",
                                           "inspect a",
                                           "inspect --json a",
                                           "git-diff -- " REVERSE " a . . b . .",
                                           "export " REVERSE "\xc2\x9b -o out.png",
                                           "--" REVERSE ""};
    write_trick("a", 1);
    write_trick("b", 2);
    write_trick("c", 3);
    run(commands[_i]);
    g_autofree char *all = g_strconcat(out, err, NULL);
    ASSERT_CONTAINS(all, "\\u202e");
    ck_assert_msg(
        !g_regex_match_simple("[\\x{202e}\\x{9b}\\x{2066}\\x{200f}\\x7f\\x1b]", all, 0, 0), "%s",
        all);
    if (strstr(commands[_i], "--json"))
        ASSERT_CONTAINS(out, "\"a" TRICK "\"");
}
END_TEST

START_TEST(an_export_spares_its_input_under_any_name)
{
    static const char *const commands[] = {
        "export out.png -o link.png", "export link.png -o out.png", "export - -o out.png <out.png",
        "thumbnail - -o link.png <out.png"};
    succeed("export in.dyndraw -o out.png");
    g_autofree char *link = g_build_filename(folder, "link.png", NULL);
    ck_assert_int_eq(symlink("out.png", link), 0);
    ck_assert_int_eq(run(commands[_i]), 1);
    ASSERT_CONTAINS(err, "the file being read");
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_case("cli", &tests);
    tcase_add_checked_fixture(tests, make_files, remove_files);
    tcase_add_loop_test(tests, export_follows_its_options, 0, G_N_ELEMENTS(exports));
    tcase_add_loop_test(tests, a_failure_is_one_line_and_leaves_no_output, 0,
                        G_N_ELEMENTS(failures));
    tcase_add_test(tests, check_refusal_and_failure_all_leave_an_earlier_export_alone);
    tcase_add_loop_test(tests, check_passes_until_the_drawing_changes, 0, 5);
    tcase_add_test(tests, an_image_always_becomes_the_same_drawing);
    tcase_add_test(tests, inspect_prints_a_table_or_json);
    tcase_add_loop_test(tests, types_lists_the_whole_catalog, 0, 2);
    tcase_add_test(tests, diff_exits_with_whether_the_two_differ);
    tcase_add_loop_test(tests, a_merge_in_trouble_leaves_ours_alone, 0, 4);
    tcase_add_test(tests, help_and_version_succeed);
    tcase_add_loop_test(tests, nothing_that_is_printed_acts_on_a_terminal, 0, 7);
    tcase_add_loop_test(tests, an_export_spares_its_input_under_any_name, 0, 4);
    return made;
}
