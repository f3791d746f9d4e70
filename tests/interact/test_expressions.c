/* The expression language: one table of cases, through our evaluator and the web page's. */
#include "base/json.h"
#include "object/expression/expression.h"
#include "support/programs/browser.h"

#include <string.h>

typedef void (*CheckCase)(const Expression *expression, const Json *names, const Json *row);

static Scalar scalar_of(const Json *json) {
    if (!json || json->kind == JSON_NULL)
        return (Scalar){0};
    if (json->kind == JSON_STRING)
        return (Scalar){SCALAR_TEXT, .text = json->text};
    return json->kind == JSON_BOOL ? (Scalar){SCALAR_FLAG, .flag = json->number != 0}
                                   : (Scalar){SCALAR_NUMBER, .number = json->number};
}

static Scalar look_up(void *names, const char *name, bool is_tested) {
    (void)is_tested;
    return scalar_of(json_member(names, name));
}

static bool check_table(void *check, const Json *root, GError **error) {
    JSON_EACH (row, json_member(root, "cases")) {
        g_autoptr(Expression) expression = expression_parse(row->first->text, error);
        ck_assert_msg(expression, "%s does not parse", row->first->text);
        (*(CheckCase *)check)(expression, json_member(root, "names"), row);
    }
    return true;
}

static char *table_text(void) {
    g_autofree char *path = source_path("tests/cases/expressions.json");
    return read_text(path);
}

static void for_each_case(CheckCase check) {
    g_autofree char *text = table_text();
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    ck_assert(
        json_read(bytes, "cases", &(JsonHandler){.on_root = check_table, .context = &check}, NULL));
}

static void check_here(const Expression *expression, const Json *names, const Json *row) {
    g_auto(Evaluation) result = expression_evaluate(expression, look_up, (void *)names);
    const Scalar got = result.value, right = scalar_of(row->first->next);
    g_autofree char *got_text = scalar_to_text(got), *right_text = scalar_to_text(right);
    ck_assert_msg(got.kind == right.kind && strcmp(got_text, right_text) == 0 &&
                      (got.kind != SCALAR_NUMBER || got.number == right.number),
                  "%s gives %s, of kind %d", row->first->text, got_text, got.kind);
}

START_TEST(each_case_has_its_value)
{ for_each_case(check_here); }
END_TEST

static void check_in_page(const Expression *expression, const Json *names G_GNUC_UNUSED,
                          const Json *row) {
    g_autoptr(GString) tree = g_string_new(NULL), source = g_string_new(NULL);
    expression_put_json(tree, NULL, expression, NULL);
    json_append_quoted(source, row->first->text);
    ck_assert_str_eq(browser_ask("fault(%s, %s)", source->str, tree->str), "");
}

START_TEST(a_web_page_gives_the_same_values)
{
    if (!start_browser())
        return;
    g_autofree char *path = source_path("assets/html/expression.js"), *script = read_text(path);
    g_autofree char *table = table_text();
    char *page = g_strdup_printf(
        "<!doctype html><meta charset=utf-8><script>%s; const { names, cases } = %s;"
        "function fault(source, tree) { const got = evaluate(tree, ({ name }) => names[name]);"
        "return got === new Map(cases).get(source) ? '' : `${source} gives ${got}`; }</script>",
        script, table);
    g_autoptr(GBytes) bytes = g_bytes_new_take(page, strlen(page));
    browser_open(bytes);
    for_each_case(check_in_page);
    ck_assert_str_eq(browser_ask("typeof evaluate(['+', 'x'.repeat(10000), 1])"), "undefined");
    stop_browser();
}
END_TEST

static const struct {
    const char *source, *message;
    int offset;
} faults[] = {
    {"", "a value is missing", 0},
    {"1 +", "a value is missing", 3},
    {"1 + * 2", "a value is missing before “*”", 4},
    {"count two", "an operator is missing before “two”", 6},
    {"(1 + 2", "a ) is missing", 6},
    {"1)", "this ) has no opening (", 1},
    {"a = 1", "write == in place of =", 2},
    {"a && b", "write and in place of &", 2},
    {"'a'", "write \" in place of '", 0},
    {"1 + \"a\\", "this \" has no closing \"", 4},
    {"sum(1)", "there is no function called “sum”", 0},
    {"é + if(a, b)", "write it as if(condition, then, else)", 5},
    {"min(1 2)", "a comma or a ) is missing before “2”", 6},
    {"1 < n < 9", "join two comparisons with and", 6},
    {"1e999", "the number is too large", 0},
};

START_TEST(a_fault_is_named_and_placed)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(expression_parse(faults[_i].source, &error));
    ck_assert_str_eq(error->message, faults[_i].message);
    ck_assert_int_eq(error->code, faults[_i].offset);
}
END_TEST

static char *repeated(const char *part, int times, const char *last) {
    GString *out = g_string_new(NULL);
    for (int i = 0; i < times; i++)
        g_string_append(out, part);
    return g_string_free(g_string_append(out, last), FALSE);
}

START_TEST(runaway_sizes_are_refused)
{
    const char *const parts[][2] = {{"(", "deep"}, {"-", "deep"}, {"1+", "terms"}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *source = repeated(parts[i][0], 100000, "1");
        g_autoptr(GError) error = NULL;
        ck_assert_ptr_null(expression_parse(source, &error));
        ASSERT_CONTAINS(error->message, parts[i][1]);
    }
    g_autofree char *text = repeated("é", EXPRESSION_TEXT_LIMIT, "\"+1)");
    g_autofree char *source = g_strconcat("\"a\" + length(\"", text, NULL);
    g_autoptr(Expression) expression = expression_parse(source, NULL);
    g_auto(Evaluation) result = expression_evaluate(expression, NULL, NULL);
    ck_assert(result.is_refused);
}
END_TEST

START_TEST(an_expression_in_text_ends_at_its_own_brace)
{
    const char *end = NULL;
    g_autoptr(Expression) expression = expression_parse_to_brace(" {a b} + \"}\" } x", &end, NULL);
    ck_assert_ptr_nonnull(expression);
    ck_assert_str_eq(end, " x");
    ck_assert_ptr_null(expression_parse_to_brace("a", &end, NULL));
}
END_TEST

START_TEST(renaming_rewrites_names_and_nothing_else)
{
    const char source[] = "not{a b}and min(min, \"n\") + n + nn";
    g_autoptr(Expression) expression = expression_parse(source, NULL);
    g_autoptr(GHashTable) renames = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(renames, "a b", "c");
    g_hash_table_insert(renames, "min", "or");
    g_hash_table_insert(renames, "n", "x}y");
    g_autofree char *renamed = expression_rename(expression, source, renames);
    ck_assert_str_eq(renamed, "not c and min({or}, \"n\") + {x\\}y} + nn");
    g_autoptr(Expression) again = expression_parse(renamed, NULL);
    size_t count = 0;
    const NameUse *uses = expression_names(again, &count);
    ck_assert_uint_eq(count, 4);
    ck_assert_str_eq(uses[2].name, "x}y");
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("expressions", &tests);
    tcase_add_test(tests, each_case_has_its_value);
    tcase_add_test(tests, a_web_page_gives_the_same_values);
    tcase_add_loop_test(tests, a_fault_is_named_and_placed, 0, G_N_ELEMENTS(faults));
    tcase_add_test(tests, runaway_sizes_are_refused);
    tcase_add_test(tests, an_expression_in_text_ends_at_its_own_brace);
    tcase_add_test(tests, renaming_rewrites_names_and_nothing_else);
    return made;
}
