/* What `make install` ships, used as a desktop, a shell and the author of a plug-in would use it.
 */
#include "support/plugin_kit.h"
#include "support/programs/browser.h"
#include "support/programs/program.h"
#include "support/support.h"

#include "base/file.h"

#include <sys/wait.h>

#define FLAGS "$(pkg-config --cflags --libs dyndraw)"

/* Every folder is named, since configure may have been given any of them. */
#define MAKE                                                                                       \
    "MAKEFLAGS= make -s -C \"$BUILD\" DESTDIR= prefix=\"$PWD/usr\" bindir='$(prefix)/bin' "        \
    "libdir='$(prefix)/lib' includedir='$(prefix)/include' mandir='$(prefix)/share/man' "          \
    "datadir='$(prefix)/share' docdir='$(prefix)/share/doc/dyndraw' "

static TempFolder *home;

/* Runs a script in the home, and gives all that it printed. */
static char *run(int expected_status, const char *script) {
    g_autofree char *program = program_path(), *build = g_path_get_dirname(program);
    g_autofree char *whole =
        g_strconcat("exec 2>&1; PATH=$PWD/usr/bin:$PATH;"
                    "export PKG_CONFIG_PATH=$PWD/usr/lib/pkgconfig:$PKG_CONFIG_PATH;",
                    script, NULL);
    char *argv[] = {"/bin/sh", "-ec", whole, NULL};
    g_auto(GStrv) environment = g_environ_setenv(environment_within(home), "BUILD", build, TRUE);
    char *out = NULL;
    int status = 0;
    ck_assert(g_spawn_sync(home, argv, environment, 0, NULL, NULL, &out, NULL, &status, NULL));
    ck_assert_msg(WIFEXITED(status) && WEXITSTATUS(status) == expected_status, "%.400s: %.1500s",
                  script, out);
    return out;
}

static void expect(int status, const char *script, const char *part) {
    g_autofree char *out = run(status, script);
    ASSERT_CONTAINS(out, part);
}

static void install(void) {
    g_autofree char *drawing =
        double_quoted("{'format':'dyndraw','version':1,'objects':["
                      "{'type':'gauge','value':40,'stroke':'#f00','label':'Speed'}]}");
    home = temp_folder_new();
    g_free(write_text(home, "in.dyndraw", drawing));
    g_free(run(0, MAKE "install; cc -std=c11 -Wall -Wextra -Werror -shared -fPIC "
                       "usr/share/doc/dyndraw/examples/gauge.c -o gauge.so " FLAGS));
}

static void remove_home(void) {
    temp_folder_free(home);
}

START_TEST(the_example_draws)
{
    g_free(run(0, "dyndraw export in.dyndraw -o out.png --plugin gauge.so --padding 0"));
    g_autofree char *path = g_build_filename(home, "out.png", NULL);
    g_autoptr(GBytes) file = file_read(path, NULL);
    g_auto(Pixels) pixels = decode_pixels(file);
    const int middle = pixels.height / 2;
    ck_assert_uint_eq(pixel_at(pixels, 10, middle), 0xff0000ff);
    ck_assert_uint_eq(pixel_at(pixels, pixels.width - 6, middle), theme_document.track);
}
END_TEST

START_TEST(the_example_works_in_an_exported_page)
{
    if (!start_browser())
        return;
    g_free(run(0, "dyndraw export in.dyndraw -o out.html --plugin gauge.so"));
    g_autofree char *path = g_build_filename(home, "out.html", NULL);
    g_autoptr(GBytes) page = file_read(path, NULL);
    browser_open(page);
    browser_press("Tab");
    browser_press("Right");
    ck_assert_str_eq(
        browser_ask("document.querySelector('.face:not([hidden])').textContent.trim()"), "41");
    ck_assert_str_eq(browser_trouble(), "");
    stop_browser();
}
END_TEST

START_TEST(every_command_takes_a_plugin)
{
    expect(0, "dyndraw --plugin gauge.so types --plugin ./gauge.so", "gauge");
    expect(0, "dyndraw inspect in.dyndraw --json --plugin gauge.so", "\"module\":\"gauge.so\"");
    expect(0, "dyndraw export in.dyndraw -o a.svg --plugin gauge.so; cat a.svg", "Speed");
    expect(1, "dyndraw types --plugin in.dyndraw", "in.dyndraw: it is not a shared library");
    expect(0, "mkdir tmp; TMPDIR=$PWD/tmp dyndraw types --plugin gauge.so; rmdir tmp", "gauge");
}
END_TEST

START_TEST(a_stripped_program_shows_the_same_source_and_code)
{
    expect(0,
           "show() { $1 inspect usr/share/doc/dyndraw/examples/sign-in.dyndraw --code |"
           "    sed -n 's/^  +[0-9]* .* 0x[0-9a-f]* //p; /^ *+*[0-9]* [|:]/p'; };"
           "mkdir bare.d; strip usr/bin/dyndraw -o bare.d/dyndraw;"
           "show \"$BUILD/dyndraw\" >built; show bare.d/dyndraw >stripped; diff built stripped;"
           "grep -A3 ' button_draw at' stripped",
           "| static void button_draw(");
}
END_TEST

START_TEST(a_plugin_shows_its_source_until_that_changes)
{
    expect(0,
           "cp usr/share/doc/dyndraw/examples/gauge.c mine.c;"
           "cc -g -shared -fPIC mine.c -o mine.so " FLAGS ";"
           "dyndraw inspect in.dyndraw --code --plugin mine.so",
           "| static void gauge_draw(");
    expect(0, "dyndraw inspect in.dyndraw --code --plugin mine.so", ": call properties_release\n");
    g_autofree char *stale = run(0, "touch -d '1 hour ago' mine.so;"
                                    "dyndraw inspect in.dyndraw --code --plugin mine.so");
    ASSERT_CONTAINS(stale, "gauge_draw at mine.c:");
    ck_assert(!strstr(stale, "void gauge_draw("));
}
END_TEST

START_TEST(the_folder_is_read_and_the_flags_may_come_first)
{
    expect(0,
           "export XDG_DATA_HOME=$PWD/data; to=data/dyndraw/plugins; mkdir -p $to; : >$to/a.so;"
           "cc -shared -fPIC " FLAGS " usr/share/doc/dyndraw/examples/gauge.c -o $to/gauge.so;"
           "dyndraw types >out; grep gauge out; dyndraw types --plugin $to/gauge.so",
           "a.so: it is not a shared library");
}
END_TEST

START_TEST(check_plugin_passes_the_example_and_reports_the_broken)
{
    expect(0, "dyndraw check-plugin gauge.so", "type gauge: ok");
    g_free(build_plugin(home, "crash.so", PROBE("int n;", "", "(abort(), 0)")));
    expect(1, "dyndraw check-plugin crash.so",
           "crash.so: type probe: it crashes: Aborted (drawing");
    g_free(build_plugin(home, "early.so", "__attribute__((constructor)) void f(void) {abort();}"));
    expect(1, "dyndraw check-plugin early.so", "it crashes: Aborted (while it is loaded)");
    g_free(build_plugin(home, "drift.so", PROBE("int n;", "", "rand() | 255")));
    expect(1, "dyndraw check-plugin drift.so", "it does not draw the same twice");
    expect(2, "dyndraw check-plugin", "check-plugin takes LIB.so");
}
END_TEST

/* The manual marks functions with Fn, and objects with Va. Macros are in capitals. */
START_TEST(all_that_the_manual_names_links_and_the_rest_is_hidden)
{
    expect(0,
           "{ echo '#include <dyndraw.h>'; echo 'const void *all[] = {';"
           "sed -nE 's/^\\.(It )?(Fn|Va) ([a-z_]+).*/\\&\\3,/p' "
           "usr/share/man/man3/dyndraw-plugin.3; echo '};'; } >all.c;"
           "test $(wc -l <all.c) -gt 40;"
           "cc -shared -fPIC all.c usr/share/doc/dyndraw/examples/gauge.c -o all.so " FLAGS ";"
           "dyndraw types --plugin all.so",
           "gauge");
    g_free(build_plugin(home, "inner.so", "void scene_new(void); void *used = scene_new;"));
    expect(1, "dyndraw types --plugin inner.so", "undefined symbol: scene_new");
}
END_TEST

START_TEST(the_desktop_knows_a_drawing_and_what_opens_it)
{
    if (!is_installed_or_skip("desktop-file-validate") ||
        !is_installed_or_skip("update-mime-database"))
        return;
    g_autofree char *complaints = run(0, "desktop-file-validate usr/share/applications/*.desktop");
    ck_assert_str_eq(complaints, "");
    expect(0, "cp in.dyndraw A.DYNDRAW; XDG_DATA_DIRS=$PWD/usr/share gio info A.DYNDRAW",
           "content-type: application/x-dyndraw");
    expect(0, "cp in.dyndraw bare; XDG_DATA_DIRS=$PWD/usr/share gio info bare",
           "content-type: application/x-dyndraw");
    expect(0, "XDG_DATA_DIRS=$PWD/usr/share gio mime application/x-dyndraw", "dyndraw.desktop");
    expect(0, "head usr/share/icons/hicolor/scalable/apps/dyndraw.svg", "viewBox=\"0 0 128 128\"");
    expect(0, "cat usr/share/metainfo/*", "<release version=\"" PACKAGE_VERSION "\"");
}
END_TEST

START_TEST(the_thumbnailer_fits_any_shape_of_drawing_in_its_square)
{
    static const struct {
        Size drawn, made;
    } cases[] = {{{1260, 620}, {128, 64}}, {{300, 1260}, {32, 128}}, {{30, 20}, {50, 40}}};
    g_autofree char *text = g_strdup_printf(
        "{\"format\":\"dyndraw\",\"version\":1,\"objects\":[{\"type\":\"rect\",\"w\":%g,\"h\":%g,"
        "\"stroke\":\"none\",\"fill\":\"#f00\"}]}",
        cases[_i].drawn.w, cases[_i].drawn.h);
    g_free(write_text(home, "shape", text));
    g_free(run(0, "sed -n '/^Exec=/{s/Exec=//; s/%i/shape/; s/%o/small/; s/%s/128/; p;}' "
                  "usr/share/thumbnailers/dyndraw.thumbnailer | sh"));
    g_autofree char *path = g_build_filename(home, "small", NULL);
    g_autoptr(GBytes) file = file_read(path, NULL);
    g_auto(Pixels) pixels = decode_pixels(file);
    ck_assert_int_eq(pixels.width, cases[_i].made.w);
    ck_assert_int_eq(pixels.height, cases[_i].made.h);
    ck_assert_uint_eq(pixel_at(pixels, pixels.width / 2, pixels.height / 2), 0xff0000ff);
}
END_TEST

START_TEST(bash_completes_commands_options_and_files)
{
    static const char *const cases[][2] = {
        {"ex", "export\n"},    {"export --ch", "--check\n"}, {"inspect --co", "--code\n"},
        {"--pla", "--play\n"}, {"in.dy", "in.dyndraw\n"},    {"types --pla", "\n"}};
    g_autofree char *script = g_strdup_printf(
        "bash -c '. usr/share/bash-completion/completions/dyndraw; COMP_WORDS=(dyndraw %s);"
        "COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
        "_dyndraw dyndraw ${COMP_WORDS[-1]} ${COMP_WORDS[-2]}; echo ${COMPREPLY[@]}'",
        cases[_i][0]);
    g_autofree char *out = run(0, script);
    ck_assert_str_eq(out, cases[_i][1]);
}
END_TEST

START_TEST(the_schema_takes_the_examples_and_refuses_mistakes)
{
    if (!is_installed_or_skip("jsonschema"))
        return;
    g_autofree char *bad =
        double_quoted("{'format':'dyndraw','version':1,'objects':[{'type':'rect','fill':'red'},"
                      "{'type':'star','tips':25},{'type':'arrow','route':3},{'x':1},"
                      "{'type':'ink','points':[[1]]},{'type':'button','on_click':[{'do':7}]},"
                      "{'type':'new','fill':7},{'type':'arrow','route':'zigzag','on_click':["
                      "{'do':'jump','value':[1],'if':{'name':'a','is':'odd'}},"
                      "{'do':'back','if':{'name':'a','above':3}}]},"
                      "{'type':'rect','on_click':[{'do':'set','value':[1]}]},"
                      "{'type':'rect','on_click':[{'do':'back','if':{'name':'a'}}]}]}");
    g_free(write_text(home, "bad", bad));
    g_free(run(0, "jsonschema $(printf -- '-i %s ' usr/share/doc/dyndraw/examples/*.dyndraw) "
                  "usr/share/dyndraw/dyndraw.schema.json"));
    expect(1, "jsonschema -i bad -F '<{error.path[1]}>' usr/share/dyndraw/dyndraw.schema.json",
           "<0><1><2><3><4><5><8><9>");
    expect(0, "dyndraw schema --plugin gauge.so", "\"const\":\"gauge\"");
}
END_TEST

START_TEST(a_staged_install_stays_in_its_folder_and_names_the_final_one)
{
    expect(
        0,
        MAKE
        "install DESTDIR=\"$PWD/the stage\" prefix=\"$PWD/opt\" >/dev/null; test ! -e opt;"
        "grep -Fx \"Exec=\\\"$PWD/opt/bin/dyndraw\\\" %f\" the*$PWD/opt/share/applications/*;" MAKE
        "uninstall DESTDIR=\"$PWD/the stage\" prefix=\"$PWD/opt\" >/dev/null;"
        "echo left: $(find the*stage ! -type d).",
        "left: .");
}
END_TEST

START_TEST(uninstall_leaves_no_file)
{
    g_autofree char *left = run(0, MAKE "uninstall >/dev/null; find usr ! -type d");
    ck_assert_str_eq(left, "");
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("install", &tests);
    tcase_add_unchecked_fixture(tests, install, remove_home);
    tcase_add_test(tests, the_example_draws);
    tcase_add_test(tests, the_example_works_in_an_exported_page);
    tcase_add_test(tests, every_command_takes_a_plugin);
    tcase_add_test(tests, a_stripped_program_shows_the_same_source_and_code);
    tcase_add_test(tests, a_plugin_shows_its_source_until_that_changes);
    tcase_add_test(tests, the_folder_is_read_and_the_flags_may_come_first);
    tcase_add_test(tests, check_plugin_passes_the_example_and_reports_the_broken);
    tcase_add_test(tests, all_that_the_manual_names_links_and_the_rest_is_hidden);
    tcase_add_test(tests, the_desktop_knows_a_drawing_and_what_opens_it);
    tcase_add_loop_test(tests, the_thumbnailer_fits_any_shape_of_drawing_in_its_square, 0, 3);
    tcase_add_loop_test(tests, bash_completes_commands_options_and_files, 0, 6);
    tcase_add_test(tests, the_schema_takes_the_examples_and_refuses_mistakes);
    tcase_add_test(tests, a_staged_install_stays_in_its_folder_and_names_the_final_one);
    tcase_add_test(tests, uninstall_leaves_no_file);
    return made;
}
