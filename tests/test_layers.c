/* The order of the folders in src/: each includes only itself and those in earlier layers. */
#include "support.h"

#include <string.h>

/* Folders of one layer do not include each other. */
static const char *const layers[][3] = {
    {"trait"},   {"paint"},  {"object"},   {"shapes", "widgets"}, {"catalog"},
    {"scene"},   {"render"}, {"interact"}, {"inspect"},           {"formats"},
    {"conform"}, {"editor"}, {"ui"},       {"app", "svg"},
};

/* Negative if the folder has none. */
static int layer_of(const char *folder) {
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++)
        if (g_strv_contains(layers[i], folder))
            return (int)i;
    return -1;
}

/* `header` starts with its opening quote or bracket. */
static bool may_include(const char *folder, const char *header) {
    if (strstr(header, "SDL"))
        return strcmp(folder, "app") == 0;
    const bool holds_types = layer_of(folder) == layer_of("shapes");
    if (holds_types && (strstr(header, "cairo") || strstr(header, "pango")))
        return false;
    g_autofree char *other = g_strndup(header + 1, strcspn(header + 1, "/"));
    if (layer_of(other) < 0)
        return *header == '<' || strcmp(other, "assets") == 0;
    return strcmp(other, folder) == 0 || layer_of(other) < layer_of(folder);
}

/* Returns how many includes the file has. */
static int check_file(const char *folder, const char *path) {
    g_autofree char *text = read_text(path);
    g_autoptr(GRegex) pattern =
        g_regex_new("^\\s*#\\s*include\\s*([<\"][^>\"]+)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int count = 0;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL), count++) {
        g_autofree char *header = g_match_info_fetch(match, 1);
        ck_assert_msg(may_include(folder, header), "%s may not include %s", path, header + 1);
    }
    return count;
}

START_TEST(folders_include_only_earlier_layers)
{
    g_autofree char *root = source_path("src");
    g_autoptr(GDir) folders = g_dir_open(root, 0, NULL);
    int includes = 0;
    for (const char *folder; (folder = g_dir_read_name(folders));) {
        ck_assert_msg(layer_of(folder) >= 0, "src/%s has no place in the order", folder);
        g_autofree char *folder_path = g_build_filename(root, folder, NULL);
        g_autoptr(GDir) files = g_dir_open(folder_path, 0, NULL);
        for (const char *name; (name = g_dir_read_name(files));) {
            g_autofree char *path = g_build_filename(folder_path, name, NULL);
            if (g_str_has_suffix(name, ".c") || g_str_has_suffix(name, ".h"))
                includes += check_file(folder, path);
        }
    }
    ck_assert_int_gt(includes, 100);
}
END_TEST

START_TEST(the_rule_refuses_what_it_should)
{
    ck_assert(may_include("scene", "\"object/draw.h"));
    ck_assert(may_include("app", "<SDL.h"));
    ck_assert(!may_include("object", "\"scene/scene.h"));
    ck_assert(!may_include("object", "<scene/scene.h"));
    ck_assert(!may_include("object", "\"../scene/scene.h"));
    ck_assert(!may_include("widgets", "\"shapes/shape.h"));
    ck_assert(!may_include("shapes", "\"paint/cairo_painter.h"));
    ck_assert(!may_include("editor", "<SDL2/SDL.h"));
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("layers", &tests);
    tcase_add_test(tests, folders_include_only_earlier_layers);
    tcase_add_test(tests, the_rule_refuses_what_it_should);
    return made;
}
