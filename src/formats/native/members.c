#include "formats/native/members.h"

#include "formats/native/unknown.h"
#include "object/json_writer.h"
#include "object/label.h"
#include "trait/shared.h"

#include <string.h>

void member_keep(const Json *json, GString *unknown) {
    if (json->kind == JSON_STRING) {
        json_put_string(unknown, json->key, json->text);
    } else if (json->kind == JSON_NUMBER) {
        g_autofree char *digits = g_strndup(json->text, json->count);
        json_put_raw(unknown, json->key, digits);
    } else if (json->kind == JSON_BOOL) {
        json_put_flag(unknown, json->key, json->number != 0);
    } else if (json->kind == JSON_NULL) {
        json_put_raw(unknown, json->key, "null");
    } else {
        json_put_raw(unknown, json->key, json->kind == JSON_ARRAY ? "[" : "{");
        JSON_EACH (child, json)
            member_keep(child, unknown);
        json_close(unknown, json->kind == JSON_ARRAY ? ']' : '}');
    }
}

bool members_read(const Json *object, const Property *table, void *self, const char *const *handled,
                  Symbol *unknown, GError **error) {
    if (!json_expect(object, JSON_OBJECT, error))
        return false;
    g_autoptr(GString) kept = g_string_new(NULL);
    JSON_EACH (member, object) {
        const Property *property = table ? property_find(table, member->key) : NULL;
        if (property && !member_read(member, property, self, NULL, error))
            return false;
        if (!property && !(handled && g_strv_contains(handled, member->key)))
            member_keep(member, kept);
    }
    *unknown = symbol_intern(kept->str);
    return true;
}

static bool read_number(const Json *json, const char *name, double min, double max, double *number,
                        GError **error) {
    if (!json_expect(json, JSON_NUMBER, error))
        return false;
    *number = json->number;
    return (json->number >= min && json->number <= max) ||
           json_fail(error, json, "\"%s\" must be from %s to %s", name, number_text(min).text,
                     number_text(max).text);
}

static bool read_choice(const Json *json, const char *const *choices, int *index, GError **error) {
    if (!json_expect(json, JSON_STRING, error))
        return false;
    *index = choice_find(choices, json->text);
    if (*index >= 0)
        return true;
    g_autofree char *all = g_strjoinv(", ", (char **)choices);
    return json_fail(error, json, "\"%s\" is \"%.40s\", which is not one of %s", json->key,
                     json->text, all);
}

static bool read_coordinates(const Json *json, const char *name, double *numbers, size_t count,
                             GError **error) {
    if (json->kind != JSON_ARRAY || json->count != count)
        return json_fail(error, json, "\"%s\" needs %s", name, count == 2 ? "[x,y]" : "[x,y,w,h]");
    size_t i = 0;
    JSON_EACH (item, json) {
        if (!read_number(item, name, i < 2 ? -COORDINATE_LIMIT : 0, COORDINATE_LIMIT, &numbers[i],
                         error))
            return false;
        i++;
    }
    return true;
}

static bool read_rect(const Json *json, const char *name, Rect *rect, GError **error) {
    double n[4] = {0};
    const bool is_read = read_coordinates(json, name, n, 4, error);
    *rect = (Rect){n[0], n[1], n[2], n[3]};
    return is_read;
}

static bool read_points(const Json *json, Value *value, Rect *box, GError **error) {
    g_autofree Point *at = g_new(Point, json->count);
    size_t count = 0;
    JSON_EACH (item, json) {
        double n[2] = {0};
        if (!read_coordinates(item, json->key, n, 2, error))
            return false;
        at[count++] = (Point){n[0], n[1]};
    }
    value->points = points_new(at, count, box);
    return true;
}

bool member_read_text(const Json *json, const char **text, GError **error) {
    *text = json->text;
    return json_expect(json, JSON_STRING, error) &&
           (json->count <= TEXT_LIMIT ||
            json_fail(error, json, "a text is longer than %d bytes", TEXT_LIMIT));
}

static bool read_symbol(const Json *json, Symbol *symbol, GError **error) {
    const char *text = NULL;
    if (!member_read_text(json, &text, error))
        return false;
    *symbol = symbol_intern(text);
    return true;
}

/* Field by field, so that padding stays zero and equal steps have equal bytes. */
static bool read_scalar(const Json *json, Scalar *scalar, GError **error) {
    if (!json)
        return true;
    if (json->kind == JSON_STRING) {
        Symbol text = 0;
        if (!read_symbol(json, &text, error))
            return false;
        scalar->kind = SCALAR_TEXT;
        scalar->text = symbol_text(text);
    } else if (json->kind == JSON_BOOL) {
        scalar->kind = SCALAR_FLAG;
        scalar->flag = json->number != 0;
    } else {
        scalar->kind = SCALAR_NUMBER;
        return read_number(json, json->key, -1e12, 1e12, &scalar->number, error);
    }
    return true;
}

/* A word that is none of `names` is kept in `unknown`, and leaves `index` as it was. */
static bool read_word(const Json *json, const char *const *names, int *index, Symbol *unknown,
                      GError **error) {
    if (json->kind == JSON_STRING && *json->text && choice_find(names, json->text) < 0)
        return read_symbol(json, unknown, error);
    return read_choice(json, names, index, error);
}

/* Where there is neither "is" nor "equals", an unknown key is taken to be the test. */
static bool read_condition(const Json *json, Step *step, GError **error) {
    static const char *const keys[] = {"name", "is", "equals", NULL};
    if (json->kind == JSON_STRING) {
        step->test = IF_EXPRESSION;
        return read_symbol(json, &step->condition, error);
    }
    if (!members_read(json, NULL, NULL, keys, &step->unknown_test_keys, error))
        return false;
    const Json *name = json_member(json, "name"), *is = json_member(json, "is");
    const Json *equals = json_member(json, "equals");
    if (!name || (is && equals) || (!is && !equals && !step->unknown_test_keys))
        return json_fail(error, json, "\"if\" needs \"name\", and one of \"is\" and \"equals\"");
    int test = equals ? IF_EQUALS : IF_UNKNOWN;
    const bool is_read = read_symbol(name, &step->subject, error) &&
                         (is ? read_word(is, step_test_names, &test, &step->unknown_test, error)
                             : read_scalar(equals, &step->expected, error));
    step->test = (StepTest)test;
    return is_read;
}

/* The value of an unknown verb may be of any shape, so it is kept as an unknown key. */
static bool read_step(const Json *json, Step *step, GError **error) {
    static const char *const keys[] = {"do", "target", "value", "to", "on", "else", "if", NULL};
    static const char *const keys_but_value[] = {"do", "target", "on", "else", "if", NULL};
    if (!json_expect(json, JSON_OBJECT, error))
        return false;
    const Json *action = json_member(json, "do"), *target = json_member(json, "target");
    const Json *condition = json_member(json, "if"), *to = json_member(json, "to");
    const Json *on = json_member(json, "on"), *otherwise = json_member(json, "else");
    int verb = STEP_UNKNOWN, trigger = on ? ON_UNKNOWN : ON_CLICK;
    if (!action)
        return json_fail(error, json, "a step needs \"do\"");
    if (!read_word(action, step_verb_names, &verb, &step->unknown_verb, error) ||
        (on && !read_word(on, step_trigger_names, &trigger, &step->unknown_trigger, error)) ||
        (otherwise && !json_expect(otherwise, JSON_BOOL, error)))
        return false;
    step->trigger = (StepTrigger)trigger;
    step->is_else = otherwise && otherwise->number != 0;
    const bool is_known = verb != STEP_UNKNOWN;
    step->verb = (StepVerb)verb;
    step->test = IF_ALWAYS;
    return members_read(json, NULL, NULL, is_known ? keys : keys_but_value, &step->unknown_keys,
                        error) &&
           (!target || read_symbol(target, &step->target, error)) &&
           (!is_known || read_scalar(json_member(json, "value"), &step->value, error)) &&
           (!is_known || !to || read_symbol(to, &step->to, error)) &&
           (!condition || read_condition(condition, step, error));
}

static bool read_emphasis(const Json *json, Emphasis *emphasis, GError **error) {
    if (!json)
        return true;
    *emphasis = json->number != 0 ? EMPHASIS_ON : EMPHASIS_OFF;
    return json_expect(json, JSON_BOOL, error);
}

/* It must lie within `room`, the characters after the span before it. */
static bool read_span(const Json *json, CharRange room, TextSpan *span, GError **error) {
    typedef struct {
        int start, end;
        Color color;
        double scale;
    } Members;
    static const Property table[] = {
        {PROPERTY(Members, start, PROPERTY_INDEX, int), .max = TEXT_LIMIT},
        {PROPERTY(Members, end, PROPERTY_INDEX, int), .max = TEXT_LIMIT},
        {COLOR(Members, color, COLOR_NONE)},
        {NUMBER(Members, scale, 1, LEAST_SPAN_SCALE, MOST_SPAN_SCALE)},
        {0},
    };
    static const char *const keys[] = {"bold", "italic", NULL};
    Members read = {.scale = 1};
    if (!members_read(json, table, &read, keys, &span->format.unknown_keys, error))
        return false;
    span->range = (CharRange){(uint32_t)read.start, (uint32_t)read.end};
    span->format.color = read.color;
    const double hundredths = round(100 * read.scale);
    span->format.scale = hundredths == 100 ? 0 : (float)(hundredths / 100);
    if (read.end <= read.start)
        return json_fail(error, json, "a span needs an \"end\" that is after its \"start\"");
    if (span->range.start < room.start)
        return json_fail(error, json, "a span starts at %d, before the last one ends at %u",
                         read.start, room.start);
    if (span->range.end > room.end)
        return json_fail(error, json, "a span ends at %d, but the text ends at %u", read.end,
                         room.end);
    return read_emphasis(json_member(json, "bold"), &span->format.bold, error) &&
           read_emphasis(json_member(json, "italic"), &span->format.italic, error);
}

bool member_read_spans(const Json *json, const Property *property, DynDraw object, Size size,
                       GError **error) {
    if (!json_expect(json, JSON_ARRAY, error))
        return false;
    const DynLabel label = label_of(object);
    const DrawContext context = {size, .theme = &theme_document};
    const char *text = label.vtable ? label_layout(label, &context).text : "";
    Spans *spans = LIST_NEW(Spans, json->count);
    CharRange room = char_range(text, 0, strlen(text));
    size_t count = 0;
    for (const Json *item = json->first; item && read_span(item, room, &spans->at[count], error);
         item = item->next)
        room.start = spans->at[count++].range.end;
    if (count == json->count)
        property_set(property, object.data, (Value){.spans = spans});
    shared_unref(spans);
    return count == json->count;
}

static bool read_texts(const Json *json, Value *value, GError **error) {
    g_autofree const char **each = g_new(const char *, json->count);
    size_t count = 0;
    JSON_EACH (item, json)
        if (!member_read_text(item, &each[count++], error))
            return false;
    value->texts = texts_new((char *const *)each, count);
    return true;
}

static bool read_steps(const Json *json, Value *value, GError **error) {
    Steps *steps = LIST_NEW(Steps, json->count);
    value->steps = steps;
    size_t i = 0;
    JSON_EACH (item, json)
        if (!read_step(item, &steps->at[i++], error))
            return false;
    return true;
}

static bool read_rects(const Json *json, Value *value, GError **error) {
    Rects *rects = LIST_NEW(Rects, json->count);
    value->rects = rects;
    size_t i = 0;
    JSON_EACH (item, json)
        if (!read_rect(item, json->key, &rects->at[i++], error))
            return false;
    return true;
}

static bool read_pairs(const Json *json, Value *value, GError **error) {
    enum { MOST_PAIRS = 100 };
    if (!json_expect(json, JSON_OBJECT, error))
        return false;
    if (json->count > MOST_PAIRS)
        return json_fail(error, json, "\"%s\" has more than %d keys", json->key, MOST_PAIRS);
    JSON_EACH (member, json) {
        const char *text = NULL;
        if (!member_read_text(member, &text, error))
            return false;
        const Texts *fewer = value->texts;
        value->texts = pairs_with(fewer, member->key, text);
        shared_unref(fewer);
    }
    return true;
}

static bool read_literal(const Json *json, Value *value, GError **error) {
    Scalar scalar = {SCALAR_TEXT, .text = ""};
    if (!(json->kind == JSON_STRING ? member_read_text(json, &scalar.text, error)
                                    : read_scalar(json, &scalar, error)))
        return false;
    value->literal = literal_new(scalar);
    return true;
}

/* Leaves a list in `value` even if it fails. */
static bool read_value(const Json *json, const Property *property, Value *value, Rect *box,
                       GError **error) {
    switch (property->kind) {
    case PROPERTY_FLAG:
        value->flag = json->number != 0;
        return json_expect(json, JSON_BOOL, error);
    case PROPERTY_NUMBER:
        return read_number(json, json->key, property->min, property->max, &value->number, error);
    case PROPERTY_INDEX: {
        double number = 0;
        if (!read_number(json, json->key, property->min, property->max, &number, error))
            return false;
        value->index = (int)number;
        return value->index == number || json_fail(error, json, "\"%s\" must be whole", json->key);
    }
    case PROPERTY_CHOICE:
        return read_choice(json, property->choices, &value->index, error);
    case PROPERTY_COLOR:
        return json_expect(json, JSON_STRING, error) &&
               (color_parse(json->text, &value->color) ||
                json_fail(error, json, "\"%s\" is \"%.40s\", not #rgb, #rrggbb, #rrggbbaa or none",
                          json->key, json->text));
    case PROPERTY_ID:
        return read_symbol(json, &value->id, error);
    case PROPERTY_TEXT:
        return member_read_text(json, &value->text, error);
    case PROPERTY_TEXTS:
        return read_texts(json, value, error);
    case PROPERTY_POINTS:
        return read_points(json, value, box, error);
    case PROPERTY_RECT: {
        Rects *one = LIST_NEW(Rects, 1);
        value->rects = one;
        return read_rect(json, json->key, one->at, error);
    }
    case PROPERTY_RECTS:
        return read_rects(json, value, error);
    case PROPERTY_STEPS:
        return read_steps(json, value, error);
    case PROPERTY_PAIRS:
        return read_pairs(json, value, error);
    case PROPERTY_LITERAL:
        return read_literal(json, value, error);
    case PROPERTY_IMAGE: /* these need more than the member, so the caller reads them */
    case PROPERTY_SPANS:
        break;
    }
    g_assert_not_reached();
}

bool member_read(const Json *json, const Property *property, void *self, Rect *box,
                 GError **error) {
    if (json->kind == JSON_NULL)
        return true;
    const bool is_list = property_owns(property) == OWNS_LIST;
    if (is_list && property->kind != PROPERTY_PAIRS && property->kind != PROPERTY_LITERAL &&
        !json_expect(json, JSON_ARRAY, error))
        return false;
    Value value = {.shared = NULL};
    const bool is_read = read_value(json, property, &value, box, error);
    if (is_read)
        property_set(property, self, value);
    if (is_list)
        shared_unref(value.shared);
    return is_read;
}
