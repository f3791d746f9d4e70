#include "object/json_writer.h"

#include "base/json.h"

#include <string.h>

const char *const step_verb_names[] = {"goto", "back", "show",  "hide", "toggle",
                                       "set",  "open", "close", NULL};
const char *const step_trigger_names[] = {"click", "change", "enter", NULL};
const char *const step_test_names[] = {"filled", "empty", "checked", "unchecked", NULL};

static void separate(GString *out) {
    if (out->len > 0 && !strchr("[{\n", out->str[out->len - 1]))
        g_string_append_c(out, ',');
}

static void start_value(GString *out, const char *key) {
    separate(out);
    if (key) {
        json_append_quoted(out, key);
        g_string_append_c(out, ':');
    }
}

void json_put_string(GString *out, const char *key, const char *text) {
    start_value(out, key);
    json_append_quoted(out, text);
}

void json_put_raw(GString *out, const char *key, const char *json) {
    if (!*json)
        return;
    start_value(out, key);
    g_string_append(out, json);
}

void json_put_number(GString *out, const char *key, double number) {
    json_put_raw(out, key, number_text(number).text);
}

void json_put_flag(GString *out, const char *key, bool flag) {
    json_put_raw(out, key, flag ? "true" : "false");
}

void json_put_names(GString *out, const char *key, const char *const *names) {
    json_put_raw(out, key, "[");
    for (; *names; names++)
        json_put_string(out, NULL, *names);
    json_close(out, ']');
}

void json_close(GString *out, char bracket) {
    g_string_append_c(out, bracket);
}

void json_new_line(GString *out) {
    separate(out);
    g_string_append_c(out, '\n');
}

static void put_numbers(GString *out, const char *key, const double *numbers, size_t count) {
    json_put_raw(out, key, "[");
    for (size_t i = 0; i < count; i++)
        json_put_number(out, NULL, numbers[i]);
    json_close(out, ']');
}

static void put_rect(GString *out, const char *key, Rect r) {
    put_numbers(out, key, (const double[]){r.x, r.y, r.w, r.h}, 4);
}

void json_put_scalar(GString *out, const char *key, Scalar scalar) {
    if (scalar.kind == SCALAR_FLAG)
        json_put_flag(out, key, scalar.flag);
    else if (scalar.kind == SCALAR_NUMBER)
        json_put_raw(out, key, number_text_full(scalar.number).text);
    else if (scalar.kind == SCALAR_TEXT)
        json_put_string(out, key, scalar.text);
}

static void put_step(GString *out, const Step *step) {
    json_put_raw(out, NULL, "{");
    json_put_string(out, "do",
                    step->verb == STEP_UNKNOWN ? symbol_text(step->unknown_verb)
                                               : step_verb_names[step->verb]);
    if (step->target)
        json_put_string(out, "target", symbol_text(step->target));
    json_put_scalar(out, "value", step->value);
    if (step->to)
        json_put_string(out, "to", symbol_text(step->to));
    if (step->trigger != ON_CLICK)
        json_put_string(out, "on",
                        step->trigger == ON_UNKNOWN ? symbol_text(step->unknown_trigger)
                                                    : step_trigger_names[step->trigger]);
    if (step->is_else)
        json_put_flag(out, "else", true);
    if (step->test == IF_EXPRESSION) {
        json_put_string(out, "if", symbol_text(step->condition));
    } else if (step->test != IF_ALWAYS) {
        json_put_raw(out, "if", "{");
        json_put_string(out, "name", symbol_text(step->subject));
        if (step->test == IF_EQUALS)
            json_put_scalar(out, "equals", step->expected);
        else if (step->test != IF_UNKNOWN)
            json_put_string(out, "is", step_test_names[step->test]);
        else if (step->unknown_test)
            json_put_string(out, "is", symbol_text(step->unknown_test));
        json_put_raw(out, NULL, symbol_text(step->unknown_test_keys));
        json_close(out, '}');
    }
    json_put_raw(out, NULL, symbol_text(step->unknown_keys));
    json_close(out, '}');
}

static void put_emphasis(GString *out, const char *key, Emphasis emphasis) {
    if (emphasis != EMPHASIS_INHERITED)
        json_put_flag(out, key, emphasis == EMPHASIS_ON);
}

static void put_span(GString *out, const TextSpan *span) {
    json_put_raw(out, NULL, "{");
    json_put_number(out, "start", span->range.start);
    json_put_number(out, "end", span->range.end);
    put_emphasis(out, "bold", span->format.bold);
    put_emphasis(out, "italic", span->format.italic);
    if (span->format.scale > 0)
        json_put_number(out, "scale", round(100.0 * span->format.scale) / 100);
    if (span->format.color != COLOR_NONE)
        json_put_string(out, "color", color_name(span->format.color).text);
    json_put_raw(out, NULL, symbol_text(span->format.unknown_keys));
    json_close(out, '}');
}

static void put_item(GString *out, PropertyKind kind, Value list, size_t i, Rect box) {
    if (kind == PROPERTY_TEXTS) {
        json_put_string(out, NULL, texts_at(list.texts, i));
    } else if (kind == PROPERTY_POINTS) {
        const Point at = rect_at(box, list.points->at[i]);
        put_numbers(out, NULL,
                    (const double[]){clamp(at.x, -COORDINATE_LIMIT, COORDINATE_LIMIT),
                                     clamp(at.y, -COORDINATE_LIMIT, COORDINATE_LIMIT)},
                    2);
    } else if (kind == PROPERTY_RECTS) {
        put_rect(out, NULL, list.rects->at[i]);
    } else if (kind == PROPERTY_SPANS) {
        put_span(out, &list.spans->at[i]);
    } else {
        put_step(out, &list.steps->at[i]);
    }
}

void json_put_value(GString *out, const char *key, const Property *property, Value value,
                    Rect box) {
    switch (property->kind) {
    case PROPERTY_FLAG:
        json_put_flag(out, key, value.flag);
        break;
    case PROPERTY_INDEX:
        json_put_number(out, key, value.index);
        break;
    case PROPERTY_CHOICE:
        json_put_string(out, key, property->choices[value.index]);
        break;
    case PROPERTY_NUMBER:
        json_put_number(out, key, value.number);
        break;
    case PROPERTY_COLOR:
        json_put_string(out, key, color_name(value.color).text);
        break;
    case PROPERTY_ID:
        json_put_string(out, key, symbol_text(value.id));
        break;
    case PROPERTY_IMAGE:
        json_put_string(out, key, value.image ? image_source(value.image)->key : "");
        break;
    case PROPERTY_TEXT:
        json_put_string(out, key, value.text ? value.text : "");
        break;
    case PROPERTY_RECT:
        if (value.rects)
            put_rect(out, key, value.rects->at[0]);
        else
            json_put_raw(out, key, "null");
        break;
    case PROPERTY_LITERAL:
        json_put_scalar(out, key, literal_scalar(value.literal));
        break;
    case PROPERTY_PAIRS:
        json_put_raw(out, key, "{");
        for (size_t i = 0; i < LIST_COUNT(value.texts); i += 2)
            json_put_string(out, texts_at(value.texts, i), texts_at(value.texts, i + 1));
        json_close(out, '}');
        break;
    case PROPERTY_TEXTS:
    case PROPERTY_POINTS:
    case PROPERTY_RECTS:
    case PROPERTY_SPANS:
    case PROPERTY_STEPS:
        json_put_raw(out, key, "[");
        for (size_t i = 0; value.shared && i < *(const size_t *)value.shared; i++)
            put_item(out, property->kind, value, i, box);
        json_close(out, ']');
    }
}
