#include "svg/selector.h"

#include "svg/css.h"

#include <string.h>

enum { OF_TAG = 1, OF_CLASS = 1 << 10, OF_ID = 1 << 20 };

typedef enum {
    TEST_NEVER,
    TEST_TAG,
    TEST_ATTRIBUTE,
    TEST_ROOT,
    TEST_PLACE,
    TEST_ANY_OF,
    TEST_NONE_OF,
    TEST_RELATIVE, /* the tests before it are of another element */
} TestKind;

typedef struct {
    TestKind kind;
    char sign; /* the combinator, or the first character of an attribute's operator */
    char *name, *value;
    long step, first; /* of the places among its siblings, from 1 */
    bool from_end, of_type;
    GPtrArray *choices; /* of Selector */
} Test;

struct Selector {
    GArray *tests;
    unsigned specificity;
    const char *key;
};

static void test_clear(void *self) {
    Test *test = self;
    g_free(test->name);
    g_free(test->value);
    g_clear_pointer(&test->choices, g_ptr_array_unref);
}

void selector_free(Selector *selector) {
    g_array_unref(selector->tests);
    g_free(selector);
}

static void free_choice(void *selector) {
    selector_free(selector);
}

/* Reading. */

static char *read_name(const char **text) {
    GString *name = g_string_new(NULL);
    for (; g_ascii_isalnum(**text) || **text & 0x80 || (**text && strchr("-_\\", **text));
         ++*text) {
        *text += **text == '\\' && (*text)[1];
        g_string_append_c(name, **text);
    }
    return g_string_free(name, FALSE);
}

/* What is between the bracket at `text` and its partner. */
static char *read_bracketed(const char **text) {
    const char *start = *text + 1, *end = css_find(start, ")]");
    *text = end + (*end != '\0');
    return g_strstrip(g_strndup(start, (size_t)(end - start)));
}

static Test attribute_test(const char *text) {
    Test test = {TEST_ATTRIBUTE, .name = read_name(&text)};
    test.sign = text[strspn(text, CSS_SPACES)];
    const char *equals = strchr(text, '=');
    text = equals ? equals + 1 + strspn(equals + 1, CSS_SPACES) : "";
    test.value = *text == '"' || *text == '\''
                     ? g_strndup(text + 1, strcspn(text + 1, (char[]){*text, '\0'}))
                     : read_name(&text);
    return test;
}

/* From "first-child", or "nth-last-of-type" and "2n+1". */
static Test place_test(const char *name, const char *formula) {
    Test test = {TEST_PLACE, .first = 1, .from_end = css_has(name, "last"),
                 .of_type = css_has(name, "type")};
    if (!*formula)
        return test;
    formula = css_has(formula, "odd") ? "2n+1" : css_has(formula, "even") ? "2n" : formula;
    const char *n = strchr(formula, 'n');
    const char *rest = n ? n + 1 : formula;
    const long factor = n > formula && g_ascii_isdigit(n[-1]) ? strtol(formula, NULL, 10)
                        : *formula == '-'                     ? -1
                                                              : 1;
    test.step = n ? CLAMP(factor, -G_MAXINT, G_MAXINT) : 0;
    test.first = CLAMP(strtol(rest + strspn(rest, " +-"), NULL, 10), 0, G_MAXINT);
    test.first *= strchr(rest, '-') ? -1 : 1;
    return test;
}

static Test choice_test(TestKind kind, const char *list, unsigned *specificity) {
    const Test test = {kind, .choices = g_ptr_array_new_with_free_func(free_choice)};
    g_auto(GStrv) texts = css_split(list, ",");
    *specificity = 0;
    for (char **text = texts; *text; text++) {
        Selector *choice = selector_new(*text);
        *specificity = MAX(*specificity, choice->specificity);
        g_ptr_array_add(test.choices, choice);
    }
    return test;
}

static Test read_pseudo_class(const char **text, unsigned *specificity) {
    g_autofree char *name = read_name(text);
    g_autofree char *argument = **text == '(' ? read_bracketed(text) : g_strdup("");
    if (strcmp(name, "root") == 0)
        return (Test){.kind = TEST_ROOT};
    if (strcmp(name, "not") == 0 || strcmp(name, "is") == 0)
        return choice_test(*name == 'n' ? TEST_NONE_OF : TEST_ANY_OF, argument, specificity);
    if (strcmp(name, "where") == 0) {
        *specificity = 0;
        return choice_test(TEST_ANY_OF, argument, &(unsigned){0});
    }
    const bool is_place = g_str_has_suffix(name, "-child") || g_str_has_suffix(name, "-of-type");
    return is_place && !css_has(name, "only") ? place_test(name, argument)
                                              : (Test){.kind = TEST_NEVER};
}

static Test read_test(const char **text, unsigned *specificity) {
    const char first = **text;
    const size_t gap = strspn(*text, CSS_SPACES ">+~");
    *specificity = gap > 0 || first == '*' ? 0 : first == '#' ? OF_ID : OF_CLASS;
    if (gap > 0) {
        const size_t spaces = strspn(*text, CSS_SPACES);
        const Test relative = {TEST_RELATIVE, .sign = (char)(spaces < gap ? (*text)[spaces] : ' ')};
        *text += gap;
        return relative;
    }
    if (first == '[') {
        g_autofree char *inside = read_bracketed(text);
        return attribute_test(inside);
    }
    if (g_ascii_isalpha(first)) {
        *specificity = OF_TAG;
        return (Test){TEST_TAG, .name = read_name(text)};
    }
    ++*text;
    if (first == '#' || first == '.')
        return (Test){TEST_ATTRIBUTE, '~', g_strdup(first == '#' ? "id" : "class"),
                      .value = read_name(text)};
    return first == ':' ? read_pseudo_class(text, specificity)
                        : (Test){.kind = first == '*' ? TEST_TAG : TEST_NEVER};
}

Selector *selector_new(const char *text) {
    Selector *selector = g_new(Selector, 1);
    *selector = (Selector){g_array_new(FALSE, FALSE, sizeof(Test)), 0, "*"};
    g_array_set_clear_func(selector->tests, test_clear);
    while (*text) {
        const bool is_keyed = *text == '#' || *text == '.' || g_ascii_isalpha(*text);
        unsigned specificity = 0;
        const Test test = read_test(&text, &specificity);
        g_array_append_val(selector->tests, test);
        selector->specificity += specificity;
        if (test.kind == TEST_RELATIVE)
            selector->key = "*";
        else if (is_keyed)
            selector->key = test.value ? test.value : test.name;
    }
    return selector;
}

/* Matching. */

static bool has_word(const char *list, const char *word) {
    for (size_t length; *(list += strspn(list, CSS_SPACES)); list += length) {
        length = strcspn(list, CSS_SPACES);
        if (strncmp(list, word, length) == 0 && !word[length])
            return true;
    }
    return false;
}

static bool value_passes(const Test *test, const char *value) {
    switch (test->sign) {
    case '=':
        return strcmp(value, test->value) == 0;
    case '~':
        return has_word(value, test->value);
    case '^':
        return g_str_has_prefix(value, test->value);
    case '$':
        return g_str_has_suffix(value, test->value);
    case '*':
        return strstr(value, test->value);
    case '|':
        return g_str_has_prefix(value, test->value) && strchr("-", value[strlen(test->value)]);
    default:
        return !test->sign;
    }
}

static bool place_passes(const Test *test, xmlNode *element) {
    xmlNode *(*const next)(xmlNode *) =
        test->from_end ? xmlNextElementSibling : xmlPreviousElementSibling;
    long past = 1 - test->first;
    for (xmlNode *other = next(element); other && (test->step > 0 || past <= 0);
         other = next(other))
        past += !test->of_type || xml_is(other, xml_string(element->name));
    return test->step == 0 ? past == 0 : past % test->step == 0 && past / test->step >= 0;
}

static bool any_matches(const GPtrArray *selectors, xmlNode *element) {
    for (guint i = 0; i < selectors->len; i++)
        if (selector_matches(selectors->pdata[i], element))
            return true;
    return false;
}

static xmlNode *parent_element(xmlNode *element) {
    return element->parent && element->parent->type == XML_ELEMENT_NODE ? element->parent : NULL;
}

static bool passes(const Test *test, xmlNode *element) {
    switch (test->kind) {
    case TEST_TAG:
        return !test->name || xml_is(element, test->name);
    case TEST_ATTRIBUTE:
        return xml_get(element, test->name) && value_passes(test, xml_get(element, test->name));
    case TEST_ROOT:
        return !parent_element(element);
    case TEST_PLACE:
        return place_passes(test, element);
    case TEST_ANY_OF:
        return any_matches(test->choices, element);
    case TEST_NONE_OF:
        return !any_matches(test->choices, element);
    default:
        return false;
    }
}

/* Goes from the last of the tests to the first. */
static bool passes_all(const Test *tests, size_t count, xmlNode *element) {
    for (; count > 0 && tests[count - 1].kind != TEST_RELATIVE; count--)
        if (!passes(&tests[count - 1], element))
            return false;
    if (count == 0)
        return true;
    const char sign = tests[count - 1].sign;
    xmlNode *(*const next)(xmlNode *) =
        sign == '+' || sign == '~' ? xmlPreviousElementSibling : parent_element;
    for (element = next(element); element; element = strchr("+>", sign) ? NULL : next(element))
        if (passes_all(tests, count - 1, element))
            return true;
    return false;
}

bool selector_matches(const Selector *selector, xmlNode *element) {
    return passes_all((const Test *)selector->tests->data, selector->tests->len, element);
}

unsigned selector_specificity(const Selector *selector) {
    return selector->specificity;
}

const char *selector_key(const Selector *selector) {
    return selector->key;
}

void selector_list_attributes(const Selector *selector, GHashTable *names) {
    for (guint i = 0; i < selector->tests->len; i++) {
        const Test *test = &g_array_index(selector->tests, Test, i);
        if (test->kind == TEST_ATTRIBUTE)
            g_hash_table_add(names, test->name);
        for (guint choice = 0; test->choices && choice < test->choices->len; choice++)
            selector_list_attributes(test->choices->pdata[choice], names);
    }
}
