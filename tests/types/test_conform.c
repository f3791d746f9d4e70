/* Every registered type passes the conformance suite, and each kind of broken type fails it. */
#include "support/support.h"

#include "catalog/catalog.h"
#include "conform/conform.h"
#include "object/widget.h"
#include "trait/shared.h"

static char *faults_of(const ObjectType *type) {
    g_autoptr(GPtrArray) faults = conform_check(type);
    g_ptr_array_add(faults, NULL);
    return g_strjoinv("\n", (char **)faults->pdata);
}

START_TEST(a_registered_type_conforms)
{
    g_autofree char *faults = faults_of(catalog_at((size_t)_i));
    ck_assert_msg(!*faults, "%.1500s", faults);
}
END_TEST

typedef enum {
    LEAKS_INK,
    LEAKS_INK_WHEN_PRESSED,
    FORGETS_POP,
    POPS_FIRST,
    DRIFTS,
    DIVIDES_BY_ZERO,
    CHANGES_ITSELF,
    IGNORES_TEXT,
    IGNORES_VALUE,
    FLAW_COUNT,
    FLAWLESS,
} Flaw;

static const char *const expected_faults[FLAW_COUNT] = {
    [LEAKS_INK] = "ink outside its bounds",
    [LEAKS_INK_WHEN_PRESSED] = "pressed)",
    [FORGETS_POP] = "not balanced",
    [POPS_FIRST] = "not balanced",
    [DRIFTS] = "the same twice",
    [DIVIDES_BY_ZERO] = "not finite",
    [CHANGES_ITSELF] = "drawing changes it",
    [IGNORES_TEXT] = "the text that was set: expected \"",
    [IGNORES_VALUE] = "not what was set: expected true, got false (initial values)",
};

static Flaw flaw = FLAWLESS;

/* A widget that is sound but for the flaw of the moment. */
typedef struct {
    const char *label;
    double pin;
    int times_drawn;
    bool on;
} Toggle;

static bool toggle_is_secret(const void *self) {
    const Toggle *toggle = self;
    return toggle->on;
}

static const Property properties[] = {
    {TEXT(Toggle, label)},
    {NUMBER(Toggle, pin, 0, 0, 9999), .is_secret = toggle_is_secret},
    {FLAG(Toggle, on)},
    {0},
};

static void toggle_drop(void *self) {
    properties_release(properties, self);
}

static Rect toggle_bounds(const void *self, const DrawContext *context) {
    (void)self;
    return rect_of_size(context->size);
}

static void toggle_draw(const void *self, const DrawContext *context, DynPainter painter) {
    static Color drift;
    Rect box = toggle_bounds(self, context);
    if (flaw == LEAKS_INK || (flaw == LEAKS_INK_WHEN_PRESSED && context->pressed))
        box.w += 0.5;
    if (flaw == DIVIDES_BY_ZERO)
        box.w = box.w * box.h / box.h;
    if (flaw == CHANGES_ITSELF)
        ((Toggle *)self)->times_drawn++;
    if (flaw == POPS_FIRST)
        paint_pop(painter);
    paint_push_transform(painter, TRANSFORM_IDENTITY);
    paint_fill(painter, path_box(box, 0), COLOR_BLACK | (flaw == DRIFTS ? ++drift << 8 : 0));
    if (flaw != FORGETS_POP && flaw != POPS_FIRST)
        paint_pop(painter);
}

static LabelLayout toggle_layout(const void *self, const DrawContext *context) {
    const Toggle *toggle = self;
    return (LabelLayout){.text = toggle->label, .box = rect_of_size(context->size)};
}

static void toggle_set_text(void *self, const char *text) {
    Toggle *toggle = self;
    if (flaw != IGNORES_TEXT)
        shared_set_text(&toggle->label, text);
}

static WidgetRole toggle_role(const void *self) {
    (void)self;
    return ROLE_CHECK_BOX;
}

static Scalar toggle_value(const void *self) {
    const Toggle *toggle = self;
    return (Scalar){SCALAR_FLAG, .flag = toggle->on};
}

static void toggle_set_value(void *self, Scalar value) {
    Toggle *toggle = self;
    if (flaw != IGNORES_VALUE)
        toggle->on = scalar_to_flag(value);
}

static const ObjectType toggle_type;

static const LabelVTable toggle_label = {
    .any = VTABLE_HEAD(Toggle, toggle_drop, &toggle_type.type),
    .layout = toggle_layout,
    .set_text = toggle_set_text,
};

static const WidgetVTable toggle_widget = {
    .draw.any = VTABLE_HEAD(Toggle, toggle_drop, &toggle_type.type),
    .draw.draw = toggle_draw,
    .draw.bounds = toggle_bounds,
    .label = &toggle_label,
    .role = toggle_role,
    .value = toggle_value,
    .set_value = toggle_set_value,
};

static const ObjectType toggle_type = {
    .type = WIDGET_TYPE("toggle", Toggle, toggle_widget, toggle_label),
    .title = "Toggle",
    .icon = "O10 10 5",
    .properties = properties,
    .size = {40, 20},
};

START_TEST(a_sound_new_type_conforms)
{
    flaw = FLAWLESS;
    g_autofree char *faults = faults_of(&toggle_type);
    ck_assert_str_eq(faults, "");
}
END_TEST

START_TEST(a_flawed_method_is_caught_and_reported_once)
{
    flaw = (Flaw)_i;
    g_autoptr(GPtrArray) faults = conform_check(&toggle_type);
    ck_assert_uint_eq(faults->len, 1);
    ASSERT_CONTAINS(g_ptr_array_index(faults, 0), expected_faults[flaw]);
}
END_TEST

typedef struct {
    const char *text;
    double x, size;
} Loose;

static const struct {
    Property table[2];
    const char *fault;
    bool is_freehand, is_free_text;
} bad_tables[] = {
    {{{TEXT(Loose, text)}}, .fault = "has no drop"},
    {{{NUMBER(Loose, x, 0, 0, 1)}}, .fault = "key that every object has"},
    {{{NUMBER(Loose, size, 5, 0, 1)}}, .fault = "out of range"},
    {{{.name = "far", .kind = PROPERTY_FLAG, .offset = 100, .size = 1}},
     .fault = "lies outside it"},
    {{{NUMBER(Loose, size, 0, 0, 1), .purpose = PURPOSE_CLOSES}}, .fault = "wrong kind"},
    {.fault = "has no points", .is_freehand = true},
    {.fault = "does not implement Label", .is_free_text = true},
};

START_TEST(a_flawed_property_table_is_caught)
{
    static ObjectType types[G_N_ELEMENTS(bad_tables)];
    static DrawVTable vtables[G_N_ELEMENTS(bad_tables)];
    static Impl impls[G_N_ELEMENTS(bad_tables)][2];
    flaw = FLAWLESS;
    vtables[_i] = (DrawVTable){VTABLE_HEAD(Loose, NULL, &types[_i].type), .draw = toggle_draw};
    impls[_i][0] = (Impl){&draw_trait, &vtables[_i].any};
    const Type type = {bad_tables[_i].fault, sizeof(Loose), alignof(Loose), impls[_i]};
    types[_i] = (ObjectType){type, "Loose", "O10 10 5", .properties = bad_tables[_i].table};
    types[_i].is_freehand = bad_tables[_i].is_freehand;
    types[_i].is_free_text = bad_tables[_i].is_free_text;
    g_autofree char *faults = faults_of(&types[_i]);
    ASSERT_CONTAINS(strchr(faults, ':'), bad_tables[_i].fault);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("conform", &tests);
    tcase_add_loop_test(tests, a_registered_type_conforms, 0, (int)catalog_count());
    tcase_add_test(tests, a_sound_new_type_conforms);
    tcase_add_loop_test(tests, a_flawed_method_is_caught_and_reported_once, 0, FLAW_COUNT);
    tcase_add_loop_test(tests, a_flawed_property_table_is_caught, 0, G_N_ELEMENTS(bad_tables));
    return made;
}
