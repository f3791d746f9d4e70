#include "conform/value_checks.h"

#include "conform/mismatch.h"
#include "object/widget.h"

#include <string.h>

static const char *const NOT_AS_SET = "value is not what was set";

static Scalar number(double value) {
    return (Scalar){SCALAR_NUMBER, .number = value};
}

static bool holds(DynWidget widget, Scalar expected) {
    g_autofree char *value = scalar_to_text(widget_value(widget));
    g_autofree char *wanted = scalar_to_text(expected);
    return strcmp(value, wanted) == 0;
}

static const char *find_option_fault(DynWidget widget, const Texts *options) {
    static const char *const fault = "value is not the option that was set";
    const bool is_table = widget_role(widget) == ROLE_TABLE;
    for (size_t i = is_table; i < LIST_COUNT(options); i++) {
        const Scalar index = number((double)i), text = {SCALAR_TEXT, .text = texts_at(options, i)};
        widget_set_value(widget, index);
        if (is_table && widget_selected(widget) != (int)i)
            return scalar_mismatch(fault, index, number(widget_selected(widget)));
        if (!is_table && !holds(widget, text))
            return scalar_mismatch(fault, text, widget_value(widget));
    }
    return NULL;
}

/* Whether `taken` is `given` brought into the range, and then to a step or a whole number. */
static bool is_rounding(WidgetRange range, double given, double taken) {
    if (range.min != range.max || range.step != 0)
        given = clamp(given, fmin(range.min, range.max), fmax(range.min, range.max));
    const double moved = fabs(taken - given);
    return moved == 0 || moved < range.step || (moved < 1 && taken == round(taken));
}

/* A widget may refuse or adjust a value, but not one that it has held. */
static const char *find_return_fault(DynWidget widget, Scalar held, Scalar other) {
    widget_set_value(widget, other);
    const Scalar taken = widget_value(widget);
    if (taken.kind != held.kind)
        return scalar_mismatch("its value changes kind", held, taken);
    if (taken.kind == other.kind && taken.kind == SCALAR_FLAG && taken.flag != other.flag)
        return scalar_mismatch(NOT_AS_SET, other, taken);
    widget_set_value(widget, held);
    return holds(widget, held) ? NULL : scalar_mismatch(NOT_AS_SET, held, widget_value(widget));
}

const char *find_value_fault(DynDraw object) {
    const DynWidget widget = widget_of(object);
    if (!widget.vtable || !widget.vtable->set_value)
        return NULL;
    if (widget_options(widget))
        return find_option_fault(widget, widget_options(widget));
    Scalar held = widget_value(widget);
    g_autofree char *held_text = scalar_to_text(held);
    if (held.kind == SCALAR_TEXT)
        held.text = held_text;
    if (held.kind == SCALAR_NUMBER) {
        /* A property takes fractions, so a file can hold what set_value would round. */
        widget_set_value(widget, held);
        const Scalar taken = widget_value(widget);
        if (taken.kind == SCALAR_NUMBER &&
            is_rounding(widget_range(widget), held.number, taken.number))
            held = taken;
    }
    const Scalar others[] = {{SCALAR_TEXT, .text = "some words"},
                             number(-1e9),
                             {SCALAR_FLAG, .flag = false},
                             {SCALAR_FLAG, .flag = true}};
    const char *fault = NULL;
    for (size_t i = 0; !fault && i < G_N_ELEMENTS(others); i++)
        fault = find_return_fault(widget, held, others[i]);
    return fault;
}
