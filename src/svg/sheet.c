#include "svg/sheet.h"

#include "svg/css.h"

#include <string.h>

static const char HTML_DEFAULTS[] =
    "body,div,p,h1,h2,h3,h4,h5,h6,ul,ol,pre,hr,center,blockquote,section,tbody,thead,td,th"
    "{display:block} li{display:list-item} table{display:table} tr{display:flex}"
    "style,script,head{display:none} body{margin:8px} td,th{padding:2px 4px}"
    "p,ul,ol,pre,h4{margin:1em 0} ul,ol{padding-left:28px} blockquote{margin:1em 40px}"
    "h1{font-size:2em;margin:.67em 0} h2{font-size:1.5em;margin:.83em 0}"
    "h3{font-size:1.17em;margin:1em 0} hr{height:1px;margin:.5em 0;background:gray}"
    "b,strong,th,h1,h2,h3,h4,h5,h6{font-weight:bold} i,em{font-style:italic}"
    "u,a[href]{text-decoration:underline} a[href]{color:#00e}"
    "s,strike,del{text-decoration:line-through} center,th{text-align:center}"
    "code,tt,kbd,pre{font-family:monospace} pre{white-space:pre}"
    "small,sub,sup{font-size:smaller} sub{vertical-align:sub} sup{vertical-align:super}"
    "font[size='1']{font-size:10px} font[size='2']{font-size:13px} font[size='3']{font-size:16px}"
    "font[size='4']{font-size:18px} font[size='5']{font-size:24px} font[size='6']{font-size:32px}";

struct Sheet {
    GHashTable *rules; /* from a selector's key to a list of them */
    GHashTable *attributes;
    unsigned count;
    bool has_defaults;
};

static void rule_free(void *self) {
    Rule *rule = self;
    selector_free(rule->selector);
    g_array_unref(rule->declarations);
    g_free(rule);
}

static void free_rules(void *rules) {
    g_ptr_array_unref(rules);
}

void sheet_free(Sheet *sheet) {
    g_hash_table_unref(sheet->attributes);
    g_hash_table_unref(sheet->rules);
    g_free(sheet);
}

static void add_rules(Sheet *sheet, const char *selectors, const char *body, Rule rule) {
    g_auto(GStrv) texts = css_split(selectors, ",");
    g_autoptr(GArray) declarations = css_declarations(body);
    /* librsvg drops a whole rule for one pseudo-class that it does not know. */
    rule.is_unread |= strchr(selectors, ':') != NULL;
    for (char **text = texts; *text; text++) {
        rule.selector = selector_new(*text);
        rule.declarations = g_array_ref(declarations);
        rule.order = sheet->count++;
        const char *key = selector_key(rule.selector);
        if (!g_hash_table_contains(sheet->rules, key))
            g_hash_table_insert(sheet->rules, g_strdup(key),
                                g_ptr_array_new_with_free_func(rule_free));
        g_ptr_array_add(g_hash_table_lookup(sheet->rules, key), g_memdup2(&rule, sizeof rule));
        if (!rule.is_default)
            selector_list_attributes(rule.selector, sheet->attributes);
    }
}

static bool holds(const char *head) {
    static const char *const never[] = {"print", "dark", "max-", "reduce)", "forced", "not "};
    if (!g_str_has_prefix(head, "@media") && !g_str_has_prefix(head, "@supports") &&
        !g_str_has_prefix(head, "@layer"))
        return false;
    g_auto(GStrv) queries = css_split(head, ",");
    for (char **query = queries; *query; query++) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(never) && !strstr(*query, never[i]))
            i++;
        if (i == G_N_ELEMENTS(never))
            return true;
    }
    return false;
}

/* Each rule starts as a copy of `kind`. */
static void read_rules(Sheet *sheet, const char *text, Rule kind, Losses *losses) {
    for (const char *end; *text; text = end + (*end != '\0')) {
        const char *open = css_find(text, "{;");
        end = *open == '{' ? css_find(open + 1, "}") : open;
        g_autofree char *head = g_strstrip(g_strndup(text, (size_t)(open - text)));
        g_autofree char *body =
            g_strndup(end > open ? open + 1 : "", (size_t)MAX(end - open - 1, 0));
        if (g_str_has_prefix(head, "@import"))
            losses->of[LOST_OUTSIDE_FILE]++;
        else if (g_str_has_prefix(head, "@font-face") && strstr(body, "url("))
            losses->of[strstr(body, "data:") ? LOST_FONT_FILE : LOST_OUTSIDE_FILE]++;
        else if (*head != '@')
            add_rules(sheet, head, body, kind);
        else if (holds(head))
            read_rules(sheet, body, (Rule){.is_unread = true}, losses);
    }
}

static void read_sheets(Sheet *sheet, xmlNode *element, Losses *losses) {
    if (xml_is(element, "style")) {
        xmlChar *content = xmlNodeGetContent(element);
        g_autofree char *text = css_without_comments(xml_string(content));
        xmlFree(content);
        read_rules(sheet, text, (Rule){0}, losses);
    } else if (xml_is(element, "foreignObject") && !sheet->has_defaults) {
        sheet->has_defaults = true;
        read_rules(sheet, HTML_DEFAULTS, (Rule){.is_default = true}, losses);
    }
    XML_EACH_ELEMENT (child, element)
        read_sheets(sheet, child, losses);
}

Sheet *sheet_new(xmlNode *root, Losses *losses) {
    Sheet *sheet = g_new0(Sheet, 1);
    sheet->rules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_rules);
    sheet->attributes = g_hash_table_new(g_str_hash, g_str_equal);
    read_sheets(sheet, root, losses);
    return sheet;
}

static void add_matches(GPtrArray *matches, const Sheet *sheet, const char *key, xmlNode *element) {
    const GPtrArray *rules = key ? g_hash_table_lookup(sheet->rules, key) : NULL;
    for (guint i = 0; rules && i < rules->len; i++) {
        Rule *rule = rules->pdata[i];
        if (!(rule->is_default && xml_is_svg(element)) && selector_matches(rule->selector, element))
            g_ptr_array_add(matches, rule);
    }
}

static int compare_strength(const void *first, const void *second) {
    const Rule *a = *(const Rule *const *)first, *b = *(const Rule *const *)second;
    const unsigned of_a = selector_specificity(a->selector);
    const unsigned of_b = selector_specificity(b->selector);
    if (a->is_default != b->is_default)
        return a->is_default ? -1 : 1;
    return of_a != of_b ? (of_a > of_b) - (of_a < of_b)
                        : (a->order > b->order) - (a->order < b->order);
}

GPtrArray *sheet_rules_for(const Sheet *sheet, xmlNode *element) {
    GPtrArray *matches = g_ptr_array_new();
    const char *list = xml_get(element, "class");
    g_auto(GStrv) classes = list ? g_strsplit_set(list, CSS_SPACES, -1) : NULL;
    add_matches(matches, sheet, "*", element);
    add_matches(matches, sheet, xml_string(element->name), element);
    add_matches(matches, sheet, xml_get(element, "id"), element);
    for (char **name = classes; name && *name; name++)
        add_matches(matches, sheet, *name, element);
    g_ptr_array_sort(matches, compare_strength);
    return matches;
}

bool sheet_selects_by(const Sheet *sheet, const char *attribute) {
    return g_hash_table_contains(sheet->attributes, attribute);
}
