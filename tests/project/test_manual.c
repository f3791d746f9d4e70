/* The man pages and the program agree, in both directions. */
#include "support/programs/program.h"
#include "support/support.h"

#include "catalog/catalog.h"
#include "editor/commands/keymap.h"

#include <string.h>

/* From one heading up to another. */
static char *part_of(const char *page, const char *from, const char *to) {
    g_autofree char *path = source_path(page), *manual = read_text(path);
    const char *start = strstr(manual, from), *end = start ? strstr(start, to) : NULL;
    ck_assert_msg(end, "%s lacks %s or %s", page, from, to);
    return g_strndup(start, (size_t)(end - start));
}

static void add_matches(GHashTable *found, const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_hash_table_add(found, g_match_info_fetch(match, 1));
}

static GHashTable *set_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* What the pattern's first group matches, anywhere in the text. */
static GHashTable *matches(const char *pattern, const char *text) {
    GHashTable *found = set_new();
    add_matches(found, pattern, text);
    return found;
}

static void assert_within(GHashTable *some, GHashTable *all, const char *complaint) {
    ck_assert_uint_gt(g_hash_table_size(some), 0);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, some);
    for (void *name; g_hash_table_iter_next(&iter, &name, NULL);)
        ck_assert_msg(g_hash_table_contains(all, name), "%s \"%s\"", complaint, (char *)name);
}

static void assert_agree(GHashTable *documented, GHashTable *real) {
    assert_within(real, documented, "the manual lacks");
    assert_within(documented, real, "the program lacks");
}

START_TEST(every_command_is_listed_with_its_key_and_title)
{
    g_autofree char *keys = part_of("man/dyndraw.1", ".Sh KEYS", ".Sh SETTINGS");
    g_autoptr(GHashTable) documented = matches("^\\.It ([a-z].*)$", keys), real = set_new();
    for (const Command *command = commands; command->name; command++) {
        const ShortcutName key = command_shortcut(command);
        g_auto(GStrv) title = g_strsplit(command->title, "…", 2);
        g_hash_table_add(real, g_strdup_printf("%s Ta %s%s%sTa %s", command->name,
                                               *key.text == '?' ? "\\&" : "", key.text,
                                               *key.text ? " " : "", title[0]));
    }
    assert_agree(documented, real);
}
END_TEST

static char *help_of(char *subcommand) {
    g_autofree char *program = program_path();
    char *argv[] = {program, subcommand ? subcommand : "--help", "--help", NULL}, *out = NULL;
    ck_assert(g_spawn_sync(NULL, argv, NULL, 0, NULL, NULL, &out, NULL, NULL, NULL));
    return out;
}

START_TEST(every_subcommand_and_option_is_described)
{
    static const char OPTION[] = "^  (?:-., )?--([a-z-]+)";
    g_autofree char *manual = part_of("man/dyndraw.1", ".Sh SYNOPSIS", ".Sh EDIT");
    g_autofree char *help = help_of(NULL);
    g_autoptr(GHashTable) subcommands = matches("^  dyndraw ([a-z-]+)", help);
    g_autoptr(GHashTable) in_synopsis = matches("^\\.Nm\n\\.Cm ([a-z-]+)", manual);
    g_autoptr(GHashTable) headings = matches("^\\.Ss ([a-z-]+)$", manual);
    assert_agree(in_synopsis, subcommands);
    assert_agree(headings, subcommands);

    g_autoptr(GHashTable) options = matches(OPTION, help);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, subcommands);
    for (void *name; g_hash_table_iter_next(&iter, &name, NULL);) {
        g_autofree char *own = help_of(name);
        add_matches(options, OPTION, own);
    }
    g_autoptr(GHashTable) documented = matches("(?:Fl|[|,]) -([a-z-]+)", manual);
    assert_agree(documented, options);
}
END_TEST

static void add_keys(GHashTable *words, const Property *table) {
    for (; table->name; table++)
        g_hash_table_add(words, g_strdup(table->name));
}

START_TEST(every_type_and_key_is_described)
{
    g_autofree char *manual = part_of("man/dyndraw.5", ".Ss Every object", ".Ss Steps");
    g_autoptr(GHashTable) documented = matches("(?:\\bLi| ,) ([a-z_]+)", manual);
    g_autoptr(GHashTable) real = set_new();
    add_keys(real, node_properties);
    g_hash_table_add(real, g_strdup("type"));
    g_hash_table_add(real, g_strdup("start")); /* of a span */
    g_hash_table_add(real, g_strdup("end"));
    g_hash_table_add(real, g_strdup("scale"));
    g_hash_table_add(real, g_strdup("cut")); /* the start of an asset's key */
    for (size_t i = 0; i < catalog_count(); i++) {
        g_hash_table_add(real, g_strdup(catalog_at(i)->type.name));
        add_keys(real, catalog_at(i)->properties);
    }
    assert_agree(documented, real);
}
END_TEST

START_TEST(the_default_sizes_are_right)
{
    g_autofree char *manual = part_of("man/dyndraw.5", ".Ss Shapes", ".Ss Steps");
    g_autoptr(GHashTable) documented = matches("([a-z]+ No \\(\\d+ by \\d+\\))", manual);
    g_autoptr(GHashTable) real = set_new();
    for (size_t i = 0; i < catalog_count(); i++)
        g_hash_table_add(real, g_strdup_printf("%s No (%g by %g)", catalog_at(i)->type.name,
                                               catalog_at(i)->size.w, catalog_at(i)->size.h));
    assert_within(documented, real, "the program lacks");
}
END_TEST

START_TEST(the_page_on_traits_shows_the_button_as_it_is)
{
    g_autofree char *shown = part_of("docs/traits.md", "/* A button.", "```");
    g_autofree char *path = source_path("src/widgets/button.c"), *real = read_text(path);
    ck_assert_msg(strcmp(shown, real) == 0, "copy src/widgets/button.c into docs/traits.md");
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_case("manual", &tests);
    tcase_add_test(tests, every_command_is_listed_with_its_key_and_title);
    tcase_add_test(tests, every_subcommand_and_option_is_described);
    tcase_add_test(tests, every_type_and_key_is_described);
    tcase_add_test(tests, the_default_sizes_are_right);
    tcase_add_test(tests, the_page_on_traits_shows_the_button_as_it_is);
    return made;
}
