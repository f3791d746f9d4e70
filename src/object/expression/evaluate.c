#include "object/expression/tree.h"

void evaluation_finish(Evaluation *evaluation) {
    if (evaluation->value.kind == SCALAR_TEXT)
        g_free((char *)evaluation->value.text);
    *evaluation = (Evaluation){0};
}

static void drop_values(const Scalar *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        evaluation_finish(&(Evaluation){.value = values[i]});
}

Evaluation expression_evaluate(const Expression *expression, NameLookup lookup, void *context) {
    Scalar stack[EXPRESSION_TERM_LIMIT]; /* which owns its texts */
    size_t height = 0;
    Evaluation result = {0};
    for (guint i = 0; i < expression->terms->len && !result.is_refused; i++) {
        const Term *term = &g_array_index(expression->terms, Term, i);
        height -= term->count;
        result = term->operation
                     ? term->operation->apply(stack + height, term->count)
                     : evaluation_of(term->name ? lookup(context, term->name, term->is_tested)
                                                : term->literal);
        drop_values(stack + height, term->count);
        stack[height++] = result.value;
    }
    drop_values(stack, height ? height - 1 : 0);
    return result;
}
