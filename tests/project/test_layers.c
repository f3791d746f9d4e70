/* The order of the folders in src/: each includes only itself and those in earlier layers.
 * A folder's subfolders are part of its layer. */
#include "support/support.h"

#include <string.h>

/* Folders of one layer do not include each other. */
static const char *const layers[][3] = {
    {"base"},    {"trait"},   {"paint"},  {"object"},   {"shapes", "widgets"},
    {"catalog"}, {"scene"},   {"render"}, {"interact"}, {"inspect"},
    {"formats"}, {"conform"}, {"editor"}, {"ui"},       {"app", "svg"},
};

static bool is_source(const char *name) {
    return g_str_has_suffix(name, ".c") || g_str_has_suffix(name, ".h");
}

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

typedef struct {
    GString *faults; /* a line each */
    int includes;
} Survey;

static void check_file(Survey *survey, const char *layer, const char *path) {
    g_autofree char *text = read_text(path);
    g_autoptr(GRegex) pattern =
        g_regex_new("^\\s*#\\s*include\\s*([<\"][^>\"]+)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL), survey->includes++) {
        g_autofree char *header = g_match_info_fetch(match, 1);
        if (!may_include(layer, header))
            g_string_append_printf(survey->faults, "%s may not include %s\n", path, header + 1);
    }
}

/* `layer` is NULL for the root, whose folders are the layers. */
static void check_folder(Survey *survey, const char *layer, const char *folder) {
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(names));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        if (!layer && (is_folder || is_source(name)) && layer_of(name) < 0)
            g_string_append_printf(survey->faults, "%s has no place in the order\n", path);
        else if (is_folder)
            check_folder(survey, layer ? layer : name, path);
        else if (is_source(name))
            check_file(survey, layer, path);
    }
}

START_TEST(folders_include_only_earlier_layers)
{
    g_autofree char *root = source_path("src");
    g_autoptr(GString) faults = g_string_new(NULL);
    Survey survey = {faults, 0};
    check_folder(&survey, NULL, root);
    ck_assert_str_eq(faults->str, "");
    ck_assert_int_gt(survey.includes, 1000);
}
END_TEST

START_TEST(a_fault_is_found_at_any_depth)
{
    g_autoptr(TempFolder) root = temp_folder_new();
    g_autofree char *deep = g_build_filename(root, "paint", "image", "codecs", NULL);
    ck_assert_int_eq(g_mkdir_with_parents(deep, 0700), 0);
    g_free(write_text(deep, "png.c", "#include \"scene/connectors/routes.h\"\n"));
    g_autoptr(GString) faults = g_string_new(NULL);
    check_folder(&(Survey){faults, 0}, NULL, root);
    ASSERT_CONTAINS(faults->str, "png.c may not include scene/connectors/routes.h");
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
    ck_assert(!may_include("shapes", "\"paint/cairo/painter.h"));
    ck_assert(!may_include("editor", "<SDL2/SDL.h"));
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("layers", &tests);
    tcase_add_test(tests, folders_include_only_earlier_layers);
    tcase_add_test(tests, a_fault_is_found_at_any_depth);
    tcase_add_test(tests, the_rule_refuses_what_it_should);
    return made;
}
