/* The values that properties and widgets hold. The lists are shared blocks (trait/shared.h), and
 * NULL is an empty one. */
#pragma once

#include "object/symbol.h"
#include "paint/color.h"
#include "paint/image.h"
#include "paint/spans.h"

/* No coordinate or size is beyond this, either side of zero. */
#define COORDINATE_LIMIT 1e9

/* The most bytes in one text. */
enum { TEXT_LIMIT = 1000000 };

/* Points, as fractions of the object's box, so that moving and resizing it leave them alone. */
typedef struct {
    size_t count;
    Point at[];
} Points;

typedef struct {
    size_t count;
    Rect at[];
} Rects;

/* A list of strings, such as a menu's options. Their bytes follow `starts`, in the same block. */
typedef struct {
    size_t count;
    size_t starts[]; /* in bytes from the start of the block */
} Texts;

#define LIST_COUNT(list) ((list) ? (list)->count : 0)

/* A zeroed list to fill, or NULL if `length` is 0. */
#define LIST_NEW(List, length)                                                                     \
    ((List *)list_new(sizeof(List), sizeof(((List *)0)->at[0]), (length)))
void *list_new(size_t head_size, size_t item_size, size_t count);

/* Makes points from document coordinates, and gives the box that they are fractions of. */
const Points *points_new(const Point *at, size_t count, Rect *box);

/* The points' places in `box`, for the caller to free. */
Point *points_place(const Points *points, Rect box);

const Texts *texts_from_lines(const char *lines);

/* Copies the strings into a new list. */
const Texts *texts_new(char *const *strings, size_t count);

/* Borrows one string of the list. */
const char *texts_at(const Texts *texts, size_t index);

/* The inverse of texts_from_lines. The result is borrowed until the next call. */
const char *texts_as_lines(const Texts *texts);

bool texts_contain(const Texts *texts, const char *text);

/* Treats the list as a sorted set, and gives a new one with or without the text. */
const Texts *texts_with(const Texts *texts, const char *text, bool is_member);

/* Pairs are Texts in which each key is followed by its value, in the order of the keys. */
const char *pairs_get(const Texts *pairs, const char *key); /* NULL if it has no such key */

/* New pairs in which the key has that value, or is absent if the value is NULL. */
const Texts *pairs_with(const Texts *pairs, const char *key, const char *value);

/* The index that typing leads to from `current`, going round to `first`; -1 if there is none. One
 * letter, typed once or more, steps through the texts that start with it. */
int texts_find_typed(const Texts *texts, int first, int current, const char *typed);

typedef enum { SCALAR_NONE, SCALAR_FLAG, SCALAR_NUMBER, SCALAR_TEXT } ScalarKind;

/* What a widget holds, or a step compares it with. The text is borrowed. */
typedef struct {
    ScalarKind kind;
    union {
        bool flag;
        double number;
        const char *text;
    };
} Scalar;

/* What the user means by typing the text: a number or a flag if it reads as one. It borrows. */
Scalar scalar_from_typed(const char *typed);

/* The reverse, for the caller to free. */
char *scalar_to_typed(Scalar scalar);

/* Any scalar converts to any other. The text is for the caller to free. */
char *scalar_to_text(Scalar scalar);
bool scalar_to_flag(Scalar scalar);
double scalar_to_number(Scalar scalar); /* NAN if it is no number */

/* A Scalar that owns its text: a list of one, or none for the number 0. */
typedef struct {
    size_t count;
    double number;
    ScalarKind kind;
    char text[];
} Literal;

const Literal *literal_new(Scalar scalar);
Scalar literal_scalar(const Literal *literal);

/* Whether the scalar is a text such as "#4f46e5", which is how a colour is held. */
bool scalar_to_color(Scalar scalar, Color *color);

typedef struct {
    char text[32];
} NumberText;

/* The number with at most three decimals, in any locale. */
NumberText number_text(double number);

/* The number to 15 significant digits, for a value that is no length. */
NumberText number_text_full(double number);

/* The number with exactly that many decimals, from 0 to 9. */
NumberText number_text_fixed(double number, int places);

/* Whether the text has the form name@host.domain, with any spaces around it. */
bool text_is_email(const char *text);

/* A step whose verb or test is unknown was written by another version. It is kept, and never runs.
 */
typedef enum {
    STEP_GOTO,
    STEP_BACK,
    STEP_SHOW,
    STEP_HIDE,
    STEP_TOGGLE,
    STEP_SET,
    STEP_OPEN,
    STEP_CLOSE,
    STEP_UNKNOWN
} StepVerb;

typedef enum {
    IF_FILLED,
    IF_EMPTY,
    IF_CHECKED,
    IF_UNCHECKED,
    IF_EQUALS,
    IF_ALWAYS,
    IF_EXPRESSION,
    IF_UNKNOWN
} StepTest;

/* What sets a step off: a click on its object, a change to that widget, or arriving at that frame.
 */
typedef enum { ON_CLICK, ON_CHANGE, ON_ENTER, ON_UNKNOWN } StepTrigger;

/* One thing that a click does. Its scalars' text is that of symbols, so it is plain data. */
typedef struct {
    StepVerb verb;
    Id target;
    Scalar value;
    StepTest test;
    Symbol subject; /* the name of the widget that is tested */
    Scalar expected;
    Symbol unknown_keys, unknown_test_keys; /* JSON that another version wrote */
    Symbol unknown_verb, unknown_test;      /* the words for STEP_UNKNOWN and IF_UNKNOWN */
    Symbol to, condition; /* expressions: in place of `value`, and for IF_EXPRESSION */
    StepTrigger trigger;
    Symbol unknown_trigger;
    bool is_else; /* it runs only if the last condition before it did not hold */
} Step;

static inline bool step_is_known(const Step *step) {
    return step->verb != STEP_UNKNOWN && step->test != IF_UNKNOWN && step->trigger != ON_UNKNOWN;
}

static inline bool step_has_target(const Step *step) {
    return step->verb != STEP_BACK && step->verb != STEP_CLOSE;
}

typedef struct {
    size_t count;
    Step at[];
} Steps;

/* Whether any of the steps, which may be NULL, has the trigger. */
static inline bool steps_run_on(const Steps *steps, StepTrigger trigger) {
    for (size_t i = 0; steps && i < steps->count; i++)
        if (steps->at[i].trigger == trigger)
            return true;
    return false;
}

/* One property's value. Its kind says which member holds it. */
typedef union {
    double number; /* {0} clears only the first member, so that is the widest */
    bool flag;
    int index;
    Color color;
    Id id;
    const char *text;
    const Texts *texts;
    const Points *points;
    const Rects *rects;
    const Spans *spans;
    const Steps *steps;
    const Literal *literal;
    Image *image;
    const void *shared; /* the text or any of the lists */
} Value;
