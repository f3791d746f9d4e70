#include "support/support.h"

#include "catalog/builtins.h"
#include "catalog/catalog.h"
#include "object/widget.h"
#include "trait/shared.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    int *drops;
} Counted;

typedef struct {
    double numbers[5];
} Large;

typedef struct {
    alignas(64) char byte;
} Aligned;

static void counted_drop(void *self) {
    const Counted *counted = self;
    ++*counted->drops;
}

static const AnyVTable counted_vtable = VTABLE_HEAD_OF(Counted, counted_drop);
static const AnyVTable large_vtable = VTABLE_HEAD_OF(Large, NULL);
static const AnyVTable aligned_vtable = VTABLE_HEAD_OF(Aligned, NULL);
static const AnyVTable unit_vtable = VTABLE_HEAD_OF(Unit, NULL);

START_TEST(fat_pointers_are_two_words)
{
    const size_t sizes[] = {sizeof(DynAny),  sizeof(BoxAny),    sizeof(DynDraw),
                            sizeof(BoxDraw), sizeof(DynWidget), sizeof(DynPainter)};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        ck_assert_uint_eq(sizes[i], 16);
    ck_assert_uint_eq(offsetof(DynDraw, vtable), 8);
}
END_TEST

START_TEST(size_and_alignment_are_read_through_the_table)
{
    const AnyVTable *const tables[] = {&counted_vtable, &large_vtable, &unit_vtable};
    const size_t expected[][2] = {{8, 8}, {40, 8}, {0, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        ck_assert_uint_eq(vtable_read(tables[i], trait_slot(&any_trait, 1)), expected[i][0]);
        ck_assert_uint_eq(vtable_read(tables[i], trait_slot(&any_trait, 2)), expected[i][1]);
    }
    ck_assert_uint_eq(vtable_read(&counted_vtable, trait_slot(&any_trait, 0)),
                      (uintptr_t)counted_drop);
}
END_TEST

START_TEST(a_zero_sized_object_allocates_nothing)
{
    BoxDraw group = object_new(&group_type);
    ck_assert_uint_eq((uintptr_t)group.data, 1);
    box_drop(&group.any);
    ck_assert_ptr_null(group.vtable);
}
END_TEST

START_TEST(an_over_aligned_type_is_allocated_so)
{
    Vec vec = {0};
    for (size_t i = 0; i < 50; i++) {
        vec_push(&vec, box_new(&large_vtable));
        vec_push(&vec, box_new(&aligned_vtable));
        ck_assert_uint_eq((uintptr_t)vec.items[vec.length - 1].data % 64, 0);
    }
    vec_finish(&vec);
}
END_TEST

START_TEST(a_thousand_objects_share_one_table)
{
    Vec vec = {0};
    for (size_t i = 0; i < 1000; i++)
        vec_push(&vec, object_new(&button_type).any);
    vec_shrink_to_fit(&vec);
    ck_assert_uint_eq(vec.capacity * sizeof *vec.items, 16000);
    for (size_t i = 1; i < vec.length; i++) {
        ck_assert_ptr_eq(vec.items[i].vtable, vec.items[0].vtable);
        ck_assert_ptr_ne(vec.items[i].data, vec.items[i - 1].data);
    }
    vec_finish(&vec);
}
END_TEST

START_TEST(every_box_is_dropped_exactly_once)
{
    int drops[20] = {0};
    Vec vec = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(drops); i++)
        vec_push(&vec, box_from(&counted_vtable, &(Counted){&drops[i]}));
    BoxAny taken = box_take(&vec.items[3]);
    box_drop(&vec.items[5]);
    box_drop(&vec.items[5]);
    vec_resize(&vec, 10);
    ck_assert_int_eq(drops[9], 0);
    ck_assert_int_eq(drops[10], 1);
    vec_resize(&vec, 100);
    vec_finish(&vec);
    ck_assert_int_eq(drops[3], 0);
    box_drop(&taken);
    for (size_t i = 0; i < G_N_ELEMENTS(drops); i++)
        ck_assert_int_eq(drops[i], 1);
}
END_TEST

START_TEST(shared_blocks_compare_by_content)
{
    const char *text = shared_text("same"), *twin = shared_text("same");
    ck_assert(shared_equal(text, twin));
    ck_assert(!shared_equal(text, NULL));
    const char *kept = shared_ref(text);
    shared_set_text(&text, text + 1);
    ck_assert_str_eq(text, "ame");
    ck_assert_str_eq(kept, "same");
    ck_assert(!shared_equal(text, twin));
    shared_unref(text);
    shared_unref(twin);
    shared_unref(kept);
}
END_TEST

static void dot_draw(const void *self, const DrawContext *context, DynPainter painter) {
    (void)self, (void)context;
    paint_fill(painter, path_ellipse((Rect){10, 10, 20, 20}), COLOR_BLACK);
}

static bool always_hit(const void *self, const DrawContext *context, Point point, double reach) {
    (void)self, (void)context, (void)point, (void)reach;
    return true;
}

START_TEST(default_methods_stand_in_for_empty_slots)
{
    static const DrawVTable plain = {.any = VTABLE_HEAD(Unit, NULL, NULL), .draw = dot_draw};
    static const DrawVTable greedy = {VTABLE_HEAD(Unit, NULL, NULL), dot_draw, .hit = always_hit};
    const DynDraw dot = {.vtable = &plain};
    const DrawContext context = {.size = {100, 50}, .theme = &theme_document};
    ck_assert(rect_equal(draw_bounds(dot, &context), (Rect){10, 10, 20, 20}));
    ck_assert(draw_hit(dot, &context, (Point){20, 20}, 0));
    ck_assert(!draw_hit(dot, &context, (Point){11, 11}, 0));
    ck_assert(draw_hit((DynDraw){.vtable = &greedy}, &context, (Point){11, 11}, 0));
    g_auto(Path) outline = draw_outline(dot, &context);
    ck_assert(rect_equal(path_bounds(&outline), (Rect){0, 0, 100, 50}));
    ck_assert_double_eq(draw_measure(dot, &(DrawContext){.size = {7, 9}}).h, 9);
}
END_TEST

START_TEST(only_an_upcast_to_the_prefix_keeps_the_table)
{
    BoxDraw button = object_new_furnished(&button_type);
    const DynWidget widget = widget_of(button.ref);
    ck_assert_ptr_eq(widget_as_draw(widget).vtable, widget.vtable);
    const DynLabel label = widget_as_label(widget);
    ck_assert_ptr_ne(label.vtable, widget.vtable);
    ck_assert_ptr_eq(label.data, button.data);
    label_set_text(label, "Go");
    ck_assert_str_eq(object_get(button.ref, "label").text, "Go");
    box_drop(&button.any);
}
END_TEST

START_TEST(downcasts_work_from_any_of_a_types_tables)
{
    BoxDraw button = object_new(&button_type), frame = object_new(&frame_type);
    const DynAny views[] = {button.ref.any, label_of(button.ref).any};
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
        ck_assert_ptr_eq(dyn_downcast(views[i], &button_type.type), button.data);
        ck_assert_ptr_null(dyn_downcast(views[i], &checkbox_type.type));
        ck_assert_ptr_eq(dyn_query(views[i], &draw_trait).vtable, button.vtable);
    }
    ck_assert_ptr_null(widget_of(frame.ref).vtable);
    ck_assert_ptr_null(label_of(frame.ref).vtable);
    box_drop(&button.any);
    box_drop(&frame.any);
}
END_TEST

static bool is_read_only(const void *address) {
    g_autofree char *maps = read_text("/proc/self/maps");
    g_auto(GStrv) lines = g_strsplit(maps, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        char *rest = NULL;
        const uintptr_t start = strtoumax(*line, &rest, 16), end = strtoumax(rest + 1, &rest, 16);
        if ((uintptr_t)address >= start && (uintptr_t)address < end)
            return g_str_has_prefix(rest, " r-");
    }
    return false;
}

START_TEST(vtables_lie_in_read_only_memory)
{
    for (size_t i = 0; i < catalog_count(); i++)
        for (const Impl *impl = catalog_at(i)->type.impls; impl->trait; impl++)
            ck_assert_msg(is_read_only(impl->vtable), "%s's %s table is writable",
                          catalog_at(i)->type.name, impl->trait->name);
    static int writable;
    ck_assert(!is_read_only(&writable));
}
END_TEST

static bool compiles_as_draw(const char *declaration) {
    g_autofree char *source = g_strdup_printf(
        "#include \"object/draw.h\"\n%s;\nconst DrawVTable table = {.draw = f};\n", declaration);
    return compiles(source);
}

START_TEST(a_method_with_the_wrong_signature_does_not_compile)
{
    ck_assert(compiles_as_draw("void f(const void *, const DrawContext *, DynPainter)"));
    ck_assert(!compiles_as_draw("void f(void *, const DrawContext *, DynPainter)"));
    ck_assert(!compiles_as_draw("void f(const void *, const DrawContext *)"));
    ck_assert(!compiles_as_draw("int f(const void *, const DrawContext *, DynPainter)"));
}
END_TEST

static const ObjectType no_draw_type, wrong_head_type, second_rect_type, sound_type;

#define LARGE_TYPE(variable, name, Head, draw_function)                                            \
    static const DrawVTable variable##_vtable = {VTABLE_HEAD(Head, NULL, &(variable).type),        \
                                                 .draw = (draw_function)};                         \
    static const ObjectType variable = {TYPE(name, Large, {&draw_trait, &variable##_vtable.any}),  \
                                        "Title", "O10 10 5",                                       \
                                        .properties = (const Property[]){{0}}}

LARGE_TYPE(no_draw_type, "no_draw", Large, NULL);
LARGE_TYPE(wrong_head_type, "wrong_head", Counted, dot_draw);
LARGE_TYPE(second_rect_type, "rect", Large, dot_draw);
LARGE_TYPE(sound_type, "sound", Large, dot_draw);

START_TEST(the_catalog_refuses_unsound_types)
{
    const ObjectType *const types[] = {&no_draw_type, &wrong_head_type, &second_rect_type};
    const char *const causes[] = {"has no draw", "that of another type", "has its name"};
    const size_t count = catalog_count();
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        g_autofree char *refusal = catalog_register(types[i]);
        ASSERT_CONTAINS(refusal, causes[i]);
    }
    ck_assert_uint_eq(catalog_count(), count);
    ck_assert_ptr_null(catalog_register(&sound_type));
    ck_assert_ptr_eq(catalog_find("sound"), &sound_type);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("trait", &tests);
    tcase_add_test(tests, fat_pointers_are_two_words);
    tcase_add_test(tests, size_and_alignment_are_read_through_the_table);
    tcase_add_test(tests, a_zero_sized_object_allocates_nothing);
    tcase_add_test(tests, an_over_aligned_type_is_allocated_so);
    tcase_add_test(tests, a_thousand_objects_share_one_table);
    tcase_add_test(tests, every_box_is_dropped_exactly_once);
    tcase_add_test(tests, shared_blocks_compare_by_content);
    tcase_add_test(tests, default_methods_stand_in_for_empty_slots);
    tcase_add_test(tests, only_an_upcast_to_the_prefix_keeps_the_table);
    tcase_add_test(tests, downcasts_work_from_any_of_a_types_tables);
    tcase_add_test(tests, vtables_lie_in_read_only_memory);
    tcase_add_test(tests, a_method_with_the_wrong_signature_does_not_compile);
    tcase_add_test(tests, the_catalog_refuses_unsound_types);
    return made;
}
