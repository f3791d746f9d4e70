#include "object/value.h"

#include "base/decimal.h"
#include "trait/shared.h"

#include <string.h>

void *list_new(size_t head_size, size_t item_size, size_t count) {
    if (count == 0)
        return NULL;
    size_t *list = shared_new(head_size + item_size * count);
    *list = count;
    return list;
}

static Point within_limit(Point at) {
    return (Point){clamp(at.x, -COORDINATE_LIMIT, COORDINATE_LIMIT),
                   clamp(at.y, -COORDINATE_LIMIT, COORDINATE_LIMIT)};
}

const Points *points_new(const Point *at, size_t count, Rect *box) {
    *box = count > 0 ? RECT_NOWHERE : (Rect){0};
    for (size_t i = 0; i < count; i++)
        *box = rect_including(*box, within_limit(at[i]));
    Points *points = LIST_NEW(Points, count);
    for (size_t i = 0; i < count; i++)
        points->at[i] = rect_fraction(*box, within_limit(at[i]));
    return points;
}

Point *points_place(const Points *points, Rect box) {
    Point *at = g_new(Point, LIST_COUNT(points));
    for (size_t i = 0; i < LIST_COUNT(points); i++)
        at[i] = rect_at(box, points->at[i]);
    return at;
}

const Texts *texts_new(char *const *strings, size_t count) {
    if (count == 0)
        return NULL;
    const size_t head_size = sizeof(Texts) + count * sizeof(size_t);
    size_t size = head_size;
    for (size_t i = 0; i < count; i++)
        size += strlen(strings[i]) + 1;
    Texts *texts = shared_new(size);
    texts->count = count;
    char *const block = (char *)texts, *next = block + head_size;
    for (size_t i = 0; i < count; i++) {
        texts->starts[i] = (size_t)(next - block);
        next = g_stpcpy(next, strings[i]) + 1;
    }
    return texts;
}

const char *texts_at(const Texts *texts, size_t index) {
    return (const char *)texts + texts->starts[index];
}

const Texts *texts_from_lines(const char *lines) {
    g_auto(GStrv) each = g_strsplit(lines, "\n", -1);
    return texts_new(each, g_strv_length(each));
}

const char *texts_as_lines(const Texts *texts) {
    static const Texts *joined;
    static GString *lines;
    if (lines && texts == joined)
        return lines->str;
    shared_unref(joined);
    joined = shared_ref(texts);
    lines = lines ? g_string_truncate(lines, 0) : g_string_new(NULL);
    for (size_t i = 0; i < LIST_COUNT(texts); i++)
        g_string_append(i > 0 ? g_string_append_c(lines, '\n') : lines, texts_at(texts, i));
    return lines->str;
}

bool texts_contain(const Texts *texts, const char *text) {
    for (size_t i = 0; i < LIST_COUNT(texts); i++)
        if (strcmp(texts_at(texts, i), text) == 0)
            return true;
    return false;
}

/* The list is of records of `width` texts, sorted by their first. `record` may be NULL. */
static const Texts *with_record(const Texts *texts, size_t width, const char *key,
                                const char *const *record) {
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(char *));
    for (size_t i = 0; i + width <= LIST_COUNT(texts); i += width) {
        const int order = strcmp(texts_at(texts, i), key);
        if (order >= 0 && record)
            g_array_append_vals(all, g_steal_pointer(&record), (guint)width);
        for (size_t j = 0; order != 0 && j < width; j++)
            g_array_append_vals(all, &(const char *){texts_at(texts, i + j)}, 1);
    }
    if (record)
        g_array_append_vals(all, record, (guint)width);
    return texts_new((char *const *)all->data, all->len);
}

const Texts *texts_with(const Texts *texts, const char *text, bool is_member) {
    return with_record(texts, 1, text, is_member ? &text : NULL);
}

const char *pairs_get(const Texts *pairs, const char *key) {
    for (size_t i = 0; i + 1 < LIST_COUNT(pairs); i += 2)
        if (strcmp(texts_at(pairs, i), key) == 0)
            return texts_at(pairs, i + 1);
    return NULL;
}

const Texts *pairs_with(const Texts *pairs, const char *key, const char *value) {
    const char *const pair[] = {key, value};
    return with_record(pairs, 2, key, value ? pair : NULL);
}

const Literal *literal_new(Scalar scalar) {
    if (scalar.kind == SCALAR_NONE || (scalar.kind == SCALAR_NUMBER && scalar.number == 0))
        return NULL;
    const size_t size = scalar.kind == SCALAR_TEXT ? strlen(scalar.text) + 1 : 1;
    Literal *literal = list_new(sizeof(Literal), size, 1);
    literal->kind = scalar.kind;
    if (scalar.kind == SCALAR_TEXT)
        memcpy(literal->text, scalar.text, size);
    else
        literal->number = scalar_to_number(scalar);
    return literal;
}

Scalar literal_scalar(const Literal *literal) {
    if (literal && literal->kind == SCALAR_TEXT)
        return (Scalar){SCALAR_TEXT, .text = literal->text};
    if (literal && literal->kind == SCALAR_FLAG)
        return (Scalar){SCALAR_FLAG, .flag = literal->number != 0};
    return (Scalar){SCALAR_NUMBER, .number = literal ? literal->number : 0};
}

bool scalar_to_color(Scalar scalar, Color *color) {
    return scalar.kind == SCALAR_TEXT && color_parse(scalar.text, color);
}

static bool starts_with(const char *text, const char *prefix) {
    for (; *prefix; text = g_utf8_next_char(text), prefix = g_utf8_next_char(prefix))
        if (g_unichar_tolower(g_utf8_get_char(text)) != g_utf8_get_char(prefix))
            return false;
    return true;
}

static int next_with_prefix(const Texts *texts, int first, int from, const char *prefix) {
    const int count = (int)LIST_COUNT(texts) - first;
    for (int step = 0; step < count; step++) {
        const int index = first + (MAX(from - first, 0) + step) % count;
        if (starts_with(texts_at(texts, (size_t)index), prefix))
            return index;
    }
    return -1;
}

int texts_find_typed(const Texts *texts, int first, int current, const char *typed) {
    if (!typed || !*typed)
        return -1;
    const char *rest = typed;
    while (g_utf8_get_char(rest) == g_utf8_get_char(typed))
        rest = g_utf8_next_char(rest);
    g_autofree char *letter = g_utf8_substring(typed, 0, 1);
    return *rest ? next_with_prefix(texts, first, current, typed)
                 : next_with_prefix(texts, first, current + 1, letter);
}

enum { SHOWN_PLACES = 3 };

static char *trimmed_decimals(double number) {
    const NumberText fixed = number_text_fixed(number, SHOWN_PLACES);
    size_t length = strlen(fixed.text);
    while (fixed.text[length - 1] == '0')
        length--;
    return g_strndup(fixed.text, length - (fixed.text[length - 1] == '.'));
}

char *scalar_to_text(Scalar scalar) {
    switch (scalar.kind) {
    case SCALAR_FLAG:
        return g_strdup(scalar.flag ? "yes" : "no");
    case SCALAR_NUMBER:
        return trimmed_decimals(scalar.number);
    case SCALAR_TEXT:
        return g_strdup(scalar.text);
    default:
        return g_strdup("");
    }
}

bool scalar_to_flag(Scalar scalar) {
    if (scalar.kind == SCALAR_TEXT)
        return !g_strv_contains((const char *const[]){"", "no", "false", "0", NULL}, scalar.text);
    return scalar.kind == SCALAR_NUMBER ? decimal_round(scalar.number, SHOWN_PLACES) != 0
                                        : scalar.kind == SCALAR_FLAG && scalar.flag;
}

double scalar_to_number(Scalar scalar) {
    if (scalar.kind != SCALAR_TEXT)
        return scalar.kind == SCALAR_NUMBER ? scalar.number : scalar_to_flag(scalar);
    const char *start = scalar.text + strspn(scalar.text, " ");
    const char *digits = start + (*start == '-' || *start == '+');
    const char *end = digits + decimal_length(digits);
    const double number = g_ascii_strtod(start, NULL);
    return end > digits && !end[strspn(end, " ")] && isfinite(number) ? number : NAN;
}

Scalar scalar_from_typed(const char *typed) {
    const Scalar text = {SCALAR_TEXT, .text = typed};
    if (strcmp(typed, "true") == 0 || strcmp(typed, "false") == 0)
        return (Scalar){SCALAR_FLAG, .flag = *typed == 't'};
    const double number = scalar_to_number(text);
    return isnan(number) ? text : (Scalar){SCALAR_NUMBER, .number = number};
}

char *scalar_to_typed(Scalar scalar) {
    return scalar.kind == SCALAR_FLAG     ? g_strdup(scalar.flag ? "true" : "false")
           : scalar.kind == SCALAR_NUMBER ? g_strdup(number_text_full(scalar.number).text)
                                          : scalar_to_text(scalar);
}

bool text_is_email(const char *text) {
    const char *start = text + strspn(text, " ");
    const char *at = start + strcspn(start, " \t\n,@");
    if (at == start || *at != '@')
        return false;
    unsigned labels = 0;
    do {
        const size_t length = strcspn(++at, " \t\n,@.");
        if (length == 0)
            return false;
        at += length;
        labels++;
    } while (*at == '.');
    return labels > 1 && !at[strspn(at, " ")];
}

NumberText number_text_full(double number) {
    NumberText text;
    g_ascii_formatd(text.text, sizeof text.text, "%.15g", number == 0 ? 0 : number);
    return text;
}

NumberText number_text_fixed(double number, int places) {
    NumberText result;
    const char format[] = {'%', '.', (char)('0' + places), 'f', '\0'};
    g_ascii_formatd(result.text, sizeof result.text, format,
                    decimal_round(CLAMP(number, -1e15, 1e15), places));
    return result;
}

NumberText number_text(double number) {
    NumberText result;
    decimal_write(result.text, number);
    return result;
}
