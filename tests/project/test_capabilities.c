/* Code learns what an object can do from its traits and its descriptor. Only the places listed here
 * may know a type, or one of a type's properties, by name, or test whether a slot is filled. */
#include "support/support.h"

#include "catalog/catalog.h"

#include <string.h>

typedef enum { SETS_BY_NAME, READS_BY_NAME, TESTS_TYPE, TESTS_SLOT, HABITS } Habit;

static const char *const habit_names[HABITS] = {
    "sets a property by name",
    "looks for a property by name",
    "tests a type",
    "tests a slot",
};

#define MAY(habit) (1U << (habit))
#define MAPS_KEYS (MAY(SETS_BY_NAME) | MAY(READS_BY_NAME))

static const struct {
    const char *start; /* of paths under src/ */
    unsigned habits;
} places[] = {
    /* A trait's own file stands in for its empty slots, and the conformance suite checks them. */
    {"object/", MAY(TESTS_SLOT)},
    {"conform/", MAY(TESTS_SLOT)},
    /* Another format's types and keys are mapped to ours. */
    {"formats/excalidraw/read/", MAPS_KEYS},
    {"formats/excalidraw/write/native.c", MAY(TESTS_TYPE)},
    /* These build objects of types that they choose themselves. */
    {"editor/layout/guess.c", MAY(SETS_BY_NAME)},
    {"formats/diff/callouts.c", MAY(SETS_BY_NAME)},
    {"formats/diff/picture.c", MAY(SETS_BY_NAME)},
    {"formats/drawing.c", MAY(SETS_BY_NAME)},
    {"formats/merge/finish.c", MAY(SETS_BY_NAME)},
    {"interact/play/dialogs.c", MAY(SETS_BY_NAME)},
    {"inspect/diagram/pen.c", MAY(SETS_BY_NAME)},
    {"ui/kit/builder.c", MAY(SETS_BY_NAME)},
};

/* One argument of a call, with any brackets in it. */
#define ARGUMENT "(?:[^(),;]|(\\((?:[^()]|(?-1))*\\)))*"
#define COMPARE "\\b(?:strcmp|g_strcmp0|g_str_equal)\\("

/* The defaulted slots of every trait that a registered type has, as alternatives. */
static char *slot_names(void) {
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < catalog_count(); i++)
        for (const Impl *impl = catalog_at(i)->type.impls; impl->trait; impl++)
            for (size_t j = 0; j < trait_slot_count(impl->trait); j++)
                if (trait_slot(impl->trait, j)->kind == SLOT_DEFAULTED)
                    g_string_append_printf(names, "%s%s", names->len ? "|" : "",
                                           trait_slot(impl->trait, j)->name);
    return g_string_free(names, FALSE);
}

/* Every object has the keys of node_properties, so those tell nothing of its type. */
static GRegex *pattern_of(Habit habit) {
    static const char *const patterns[HABITS] = {
        [SETS_BY_NAME] = "\\bobject_set\\(" ARGUMENT ",[^,;]*\"",
        [READS_BY_NAME] = "\\b(?:object_property|object_get|property_find)\\("
                          "(?!(?:node|drawing)_properties)" ARGUMENT ",[^,;()]*\"|" COMPARE
                          "(?:\\w+->)*(?:property|p)->name,\\s*\"",
        [TESTS_TYPE] =
            "[!=]=\\s*&\\w+_(?:type|vtable)\\b|&\\w+_type\\s*[!=]=|"
            "[!=]=\\s*catalog_find\\(\"|\\bdyn_downcast\\(" ARGUMENT
            ",\\s*&\\w+_type\\.type|" COMPARE "[^;]*object_type\\(\\w+\\)->type\\.name|" COMPARE
            "[^;\"]*(?:type(?:\\.|->)name|object_saved_type\\([^;\"]*\\)),\\s*\"",
    };
    static GRegex *made[HABITS];
    if (!made[habit]) {
        g_autofree char *slots = slot_names();
        g_autofree char *slot_test = g_strdup_printf("vtable->(?:\\w+\\.)?(?:%s)\\b(?!\\()", slots);
        made[habit] = g_regex_new(habit == TESTS_SLOT ? slot_test : patterns[habit], 0, 0, NULL);
    }
    return made[habit];
}

typedef struct {
    GString *faults; /* a line each */
    unsigned needed[G_N_ELEMENTS(places)];
} Survey;

static bool is_allowed(Survey *survey, const char *path, Habit habit) {
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        if (g_str_has_prefix(path, places[i].start) && (places[i].habits & MAY(habit))) {
            survey->needed[i] |= MAY(habit);
            return true;
        }
    return false;
}

static void check_text(Survey *survey, const char *path, const char *text) {
    const bool defines_type = g_regex_match_simple("const ObjectType \\w+ = \\{", text, 0, 0);
    if (defines_type)
        return;
    for (Habit habit = 0; habit < HABITS; habit++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(pattern_of(habit), text, 0, &match) || is_allowed(survey, path, habit))
            continue;
        g_autofree char *found = g_match_info_fetch(match, 0);
        g_string_append_printf(survey->faults, "%s %s: %s\n", path, habit_names[habit], found);
    }
}

static void check_folder(Survey *survey, const char *root, const char *folder) {
    g_autofree char *place = g_build_filename(root, folder, NULL);
    g_autoptr(GDir) names = g_dir_open(place, 0, NULL);
    for (const char *name; (name = g_dir_read_name(names));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *whole = g_build_filename(place, name, NULL);
        if (g_file_test(whole, G_FILE_TEST_IS_DIR)) {
            check_folder(survey, root, path);
        } else if (g_str_has_suffix(name, ".c") || g_str_has_suffix(name, ".h")) {
            g_autofree char *text = read_text(whole);
            check_text(survey, path, text);
        }
    }
}

START_TEST(only_the_listed_places_know_types_by_name)
{
    g_autofree char *root = source_path("src");
    g_autoptr(GString) faults = g_string_new(NULL);
    Survey survey = {.faults = faults};
    check_folder(&survey, root, "");
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        if (survey.needed[i] != places[i].habits)
            g_string_append_printf(faults, "%s is allowed more than it needs\n", places[i].start);
    ck_assert_msg(faults->len == 0, "%.3000s", faults->str);
}
END_TEST

static const struct {
    const char *code;
    Habit habit; /* HABITS if it is harmless */
} samples[] = {
    {"object_set(scene_edit_object(scene, at(a, b)),\n \"halo\", value);", SETS_BY_NAME},
    {"if (object_property(object, across ? \"flip_x\" : \"flip_y\"))", READS_BY_NAME},
    {"return object_get(scene_object(scene, index), \"to\").id;", READS_BY_NAME},
    {"property_find(type->properties, \"number\");", READS_BY_NAME},
    {"strcmp(finding->property->name, \"fill\") == 0", READS_BY_NAME},
    {"if (object_type(object) == &image_type)", TESTS_TYPE},
    {"if (type != catalog_find(\"image\"))", TESTS_TYPE},
    {"g_str_equal(type->type.name, \"arrow\")", TESTS_TYPE},
    {"dyn_downcast(object.any, &text_type.type)", TESTS_TYPE},
    {"painter.vtable == &cairo_painter_vtable", TESTS_TYPE},
    {"return object.vtable->measure && label.vtable;", TESTS_SLOT},
    {"if (!widget.vtable->draw.hit)", TESTS_SLOT},
    {"object_set(object, key, (Value){.text = \"words\"});", HABITS},
    {"property_find(node_properties, \"name\");", HABITS},
    {"object_new(&group_type); object_type(a) == object_type(b);", HABITS},
};

START_TEST(each_habit_is_found_at_any_depth)
{
    g_autoptr(TempFolder) root = temp_folder_new();
    g_autofree char *deep = g_build_filename(root, "editor", "tools", NULL);
    ck_assert_int_eq(g_mkdir_with_parents(deep, 0700), 0);
    g_free(write_text(deep, "lasso.c", samples[_i].code));
    g_autoptr(GString) faults = g_string_new(NULL);
    check_folder(&(Survey){.faults = faults}, root, "");
    if (samples[_i].habit == HABITS)
        ck_assert_str_eq(faults->str, "");
    else
        ASSERT_CONTAINS(faults->str, habit_names[samples[_i].habit]);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("capabilities", &tests);
    tcase_add_test(tests, only_the_listed_places_know_types_by_name);
    tcase_add_loop_test(tests, each_habit_is_found_at_any_depth, 0, G_N_ELEMENTS(samples));
    return made;
}
