#include "svg/style.h"

#include "svg/css.h"

#include <math.h>
#include <string.h>

/* Variables may name each other in a ring, or double at each step. */
enum { DEEPEST_VARIABLE = 16, LONGEST_VALUE = 1 << 16 };

static void value_free(void *self) {
    StyleValue *value = self;
    g_free(value->text);
    g_free(value);
}

void style_finish(Style *style) {
    g_hash_table_unref(style->values);
}

static void set(Style *style, const char *name, const char *text, bool is_unread) {
    g_hash_table_insert(style->values, g_strdup(name),
                        g_memdup2(&(StyleValue){g_strdup(text), is_unread}, sizeof(StyleValue)));
}

const char *style_own(const Style *style, const char *name) {
    const StyleValue *value = g_hash_table_lookup(style->values, name);
    return value ? value->text : NULL;
}

/* The style from which this one inherits the property, or NULL. */
static const Style *source_of(const Style *style, const char *name) {
    while (style && (!style_own(style, name) || strcmp(style_own(style, name), "inherit") == 0))
        style = style->parent;
    return style;
}

const char *style_inherited(const Style *style, const char *name, const char *otherwise) {
    const Style *source = source_of(style, name);
    return source ? style_own(source, name) : otherwise;
}

double style_length(const Style *style, const char *name, double whole) {
    return css_length(style_own(style, name), style->font_size, whole);
}

/* Variables. */

static bool append_resolved(GString *out, const Style *style, const char *text, int depth);

/* `arguments` is what is between the brackets of var(). */
static bool append_variable(GString *out, const Style *style, const char *arguments, int depth) {
    const char *comma = css_find(arguments, ",");
    g_autofree char *name = g_strstrip(g_strndup(arguments, (size_t)(comma - arguments)));
    const Style *source = source_of(style, name);
    return source ? append_resolved(out, source, style_own(source, name), depth + 1)
                  : *comma && append_resolved(out, style, comma + 1, depth + 1);
}

static bool append_resolved(GString *out, const Style *style, const char *text, int depth) {
    while (*text && depth < DEEPEST_VARIABLE && out->len < LONGEST_VALUE) {
        const bool is_variable = g_str_has_prefix(text, "var(");
        if (!is_variable && !g_str_has_prefix(text, "light-dark(")) {
            g_string_append_c(out, *text++);
            continue;
        }
        const char *start = strchr(text, '(') + 1, *end = css_find(start, ")");
        g_autofree char *used =
            g_strndup(start, (size_t)(css_find(start, is_variable ? ")" : ",)") - start));
        if (!(is_variable ? append_variable : append_resolved)(out, style, used, depth + 1))
            return false;
        text = end + (*end != '\0');
    }
    return !*text;
}

/* Shorthands. */

static void set_sides(Style *style, const char *name, GStrv words, bool is_unread) {
    static const char *const sides[] = {"top", "right", "bottom", "left"};
    static const int word_for_side[][4] = {{0, 0, 0, 0}, {0, 1, 0, 1}, {0, 1, 2, 1}, {0, 1, 2, 3}};
    for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
        g_autofree char *longhand = g_strconcat(name, "-", sides[side], NULL);
        set(style, longhand, words[word_for_side[MIN(g_strv_length(words), 4) - 1][side]],
            is_unread);
    }
}

static void set_border(Style *style, const char *name, GStrv words, bool is_unread) {
    static const char *const styles[] = {"none", "solid", "dashed", "dotted", "double", NULL};
    (void)name;
    for (; *words; words++)
        set(style,
            isfinite(css_length(*words, 0, 0)) ? "border-width"
            : g_strv_contains(styles, *words)  ? "border-style"
                                               : "border-color",
            *words, is_unread);
}

static void set_background(Style *style, const char *name, GStrv words, bool is_unread) {
    (void)name;
    const bool is_image = css_has(*words, "url(") || css_has(*words, "gradient(");
    set(style, is_image ? "background-image" : "background-color", *words, is_unread);
}

/* As in "italic 600 18px/1.2 Inter, sans-serif". */
static void set_font(Style *style, const char *name, GStrv words, bool is_unread) {
    (void)name;
    for (; words[1] && !(strchr("0123456789.", **words) && (*words)[strspn(*words, "0123456789")]);
         words++)
        set(style, css_has("italic oblique", *words) ? "font-style" : "font-weight", *words,
            is_unread);
    g_auto(GStrv) sizes = g_strsplit(*words, "/", 2);
    g_autofree char *family = g_strjoinv(" ", words + 1);
    if (!*family)
        return;
    set(style, "font-size", sizes[0], is_unread);
    set(style, "line-height", sizes[1] ? sizes[1] : "normal", is_unread);
    set(style, "font-family", family, is_unread);
}

static void set_longhands(Style *style, const char *name, const char *value, bool is_unread) {
    static const struct {
        const char *name;
        void (*set)(Style *style, const char *name, GStrv words, bool is_unread);
    } shorthands[] = {{"margin", set_sides},
                      {"padding", set_sides},
                      {"border", set_border},
                      {"background", set_background},
                      {"font", set_font}};
    for (size_t i = 0; i < G_N_ELEMENTS(shorthands); i++)
        if (strcmp(name, shorthands[i].name) == 0) {
            g_auto(GStrv) words = css_split(value, CSS_SPACES);
            if (*words)
                shorthands[i].set(style, name, words, is_unread);
            return;
        }
    set(style, name, value, is_unread);
}

/* The cascade. */

static void declare(Style *style, const char *name, const char *value, bool is_unread) {
    if (!strstr(value, "var(") && !strstr(value, "light-dark(")) {
        set_longhands(style, name, value, is_unread);
        return;
    }
    g_autoptr(GString) resolved = g_string_new(NULL);
    if (append_resolved(resolved, style, value, 0))
        set_longhands(style, name, g_strstrip(resolved->str), true);
}

/* The property that an attribute stands for, or NULL. */
static const char *entry_property(const char *attribute) {
    static const char *const starts[] = {
        "fill",           "stroke",       "font-",     "color",      "stop-",
        "flood-",         "opacity",      "clip-path", "overflow",   "dominant-baseline",
        "letter-spacing", "word-spacing", "vector-",   "transform-", "alignment-baseline"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (*attribute == *starts[i] && g_str_has_prefix(attribute, starts[i]))
            return attribute;
    return strcmp(attribute, "face") == 0    ? "font-family"
           : strcmp(attribute, "align") == 0 ? "text-align"
                                             : NULL;
}

static void apply(Style *style, const GPtrArray *rules, bool of_variables) {
    for (int importance = 0; importance < 2; importance++)
        for (guint i = 0; i < rules->len; i++) {
            const Rule *rule = rules->pdata[i];
            for (guint at = 0; at < rule->declarations->len; at++) {
                const Declaration *one = &g_array_index(rule->declarations, Declaration, at);
                if (one->is_important != importance || (*one->name == '-') != of_variables)
                    continue;
                if (of_variables)
                    set(style, one->name, one->value, false);
                else
                    declare(style, one->name, one->value, rule->is_unread);
            }
        }
}

static double font_size_of(const char *value, double inherited) {
    static const struct {
        const char *name, *length;
    } words[] = {{"xx-small", "9"},  {"x-small", "10"},  {"small", "13"},
                 {"medium", "16"},   {"large", "18"},    {"x-large", "24"},
                 {"xx-large", "32"}, {"smaller", "83%"}, {"larger", "120%"}};
    for (size_t i = 0; value && i < G_N_ELEMENTS(words); i++)
        if (strcmp(value, words[i].name) == 0)
            value = words[i].length;
    const double size = css_length(value, inherited, inherited);
    return size >= 0 ? size : inherited;
}

Style style_of(const Sheet *sheet, xmlNode *element, const Style *parent) {
    Style style = {parent, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, value_free),
                   parent ? parent->font_size : DEFAULT_FONT_SIZE};
    if (!element)
        return style;
    g_autoptr(GPtrArray) rules = sheet_rules_for(sheet, element);
    g_autoptr(GArray) own =
        xml_get(element, "style") ? css_declarations(xml_get(element, "style")) : NULL;
    Rule attribute_rule = {.declarations = own};
    if (own)
        g_ptr_array_add(rules, &attribute_rule);
    apply(&style, rules, true);
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        const char *name = attribute->ns ? NULL : entry_property(xml_string(attribute->name));
        if (name)
            declare(&style, name, xml_value(attribute), false);
    }
    apply(&style, rules, false);
    style.font_size = font_size_of(style_own(&style, "font-size"), style.font_size);
    return style;
}

/* It is declared twice, since librsvg rejects "!important" after a value that is a list. */
void style_force(xmlNode *element, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *old = xml_get(element, "style");
    g_autofree char *text = g_strdup_printf("%s%s%s:%s;%s:%s!important", old ? old : "",
                                            old ? ";" : "", name, value, name, value);
    xml_set(element, "style", text);
}

/* What cannot be drawn. */

static bool names_outside_file(const char *value) {
    const char *url = strstr(value, "url(");
    const char *address = url ? url + strlen("url(") : "#";
    address += strspn(address, CSS_SPACES "'\"");
    return *address != '#' && !g_str_has_prefix(address, "data:");
}

static bool is_unsupported(const char *name, const char *value) {
    static const char *const properties[] = {
        "backdrop-filter", "background-image", "box-shadow", "text-shadow",
        "word-spacing",    "vector-effect",    NULL};
    static const char *const functions[] = {"calc(",   "lab(",       "lch(",
                                            "color(",  "color-mix(", "inset(",
                                            "circle(", "ellipse(",   "polygon("};
    for (size_t i = 0; strchr(value, '(') && i < G_N_ELEMENTS(functions); i++)
        if (strstr(value, functions[i]))
            return true;
    return g_strv_contains(properties, name) && !css_has("none normal initial inherit 0px", value);
}

Losses style_losses(const Style *style) {
    Losses losses = {0};
    GHashTableIter values;
    g_hash_table_iter_init(&values, style->values);
    for (void *key, *value; g_hash_table_iter_next(&values, &key, &value);) {
        const char *name = key, *text = ((const StyleValue *)value)->text;
        if (*name == '-')
            continue;
        if (names_outside_file(text))
            losses.of[LOST_OUTSIDE_FILE]++;
        else if (strcmp(name, "animation") == 0 || strcmp(name, "animation-name") == 0)
            losses.of[LOST_ANIMATION] += strcmp(text, "none") != 0;
        else
            losses.of[LOST_CSS] += is_unsupported(name, text);
    }
    return losses;
}
