/* What the overlay says of an object's bytes, and of its drop. */
#include "support/driver.h"
#include "support/overlay_kit.h"
#include "support/plugin_kit.h"

#include "catalog/catalog.h"
#include "catalog/plugins.h"
#include "inspect/facts.h"

#include <string.h>

static void inspect_tall(const char *objects) {
    restart_app(800, 2400);
    open_objects(objects);
    press_keys("F12");
    move_to(center_of("it"));
}

START_TEST(a_raw_value_is_beside_its_meaning)
{
    inspect_tall("{'id':'it','type':'text','x':0,'y':0,'text':'Hello','color':'#11223380',"
                 "'align':'center','bold':true}");
    g_autofree char *text = panel_text();
    ASSERT_CONTAINS(text, "|color|4 B|0x11223380 =|\"#11223380\"|");
    ASSERT_CONTAINS(text, "|align|4 B|2 =|\"center\"|");
    ASSERT_CONTAINS(text, "|bold|1 B|1 =|true|");
    g_autofree char *pointer = g_strdup_printf(
        "|…%04x →|\"Hello\"|", (unsigned)((uintptr_t)property_of("it", "text").text & 0xffff));
    ASSERT_CONTAINS(text, pointer);
}
END_TEST

START_TEST(a_symbol_and_a_double_have_raw_values)
{
    open_objects("{'id':'box','type':'rect'},"
                 "{'id':'it','type':'arrow','points':[[0,0],[90,0]],'from':'box'}");
    const DynDraw arrow = scene_object(app.editor->scene, index_of(app.editor->scene, "it"));
    const Hex symbol = property_raw(object_property(arrow, "from"), arrow);
    ck_assert_uint_eq(g_ascii_strtoull(symbol.text, NULL, 10), symbol_intern("box"));
    const Hex bits = property_raw(object_property(arrow, "stroke_width"), arrow);
    ck_assert_str_eq(bits.text, "0x4000000000000000");
}
END_TEST

START_TEST(a_password_has_no_raw_value)
{
    inspect_tall("{'id':'it','type':'textbox','x':0,'y':0,'w':200,'h':40,'password':true}");
    ck_assert(panel_says("|text|8 B|(secret)|"));
}
END_TEST

START_TEST(a_drop_is_spelled_as_in_rust)
{
    inspect_tall("{'id':'it','type':'rect','x':0,'y':0,'w':80,'h':40,'fill':'#ccc'}");
    press_keys("Alt+4");
    click_object("it");
    ck_assert(panel_says("|drop_in_place|::<|Idle|>|"));
    ck_assert(panel_says("|<|Idle|as ToolState>::|handle|") && !panel_says("as Any"));
}
END_TEST

/* Each run that no property covers, with a ? if it may be padding. */
static char *gaps_of(const ObjectType *type) {
    g_autoptr(GArray) spans = spans_of(type);
    GString *gaps = g_string_new(NULL);
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        if (!span->property)
            g_string_append_printf(gaps, "%s%s@%zu+%zu ",
                                   span->member ? span->member : span_name(span),
                                   span->may_be_padding ? "?" : "", span->offset, span->size);
    }
    return g_string_free(gaps, FALSE);
}

static const struct {
    const char *flags, *gaps, *row;
} builds[] = {
    {"", "unlisted?@1+7 unlisted?@17+7 ", "|unlisted|7 B|padding, or a small member|"},
#ifdef HAVE_LIBDW
    {"-g", "seen@1+1 padding@2+2 count@4+4 bits@17+1 padding@18+2 nested.inner@20+2 padding@22+2 ",
     "|inner|2 B|not in its property table|"},
#endif
};

START_TEST(a_small_unlisted_member_is_never_called_padding)
{
    TempFolder *folder = temp_folder_new();
    g_autofree char *path = build_plugin_with(
        builds[_i].flags, folder, "probe.so",
        PROBE("bool on, seen; int count; double n; bool last; unsigned bits : 3;"
              "struct { alignas(4) short inner; } nested;",
              "{FLAG(P, on)}, {NUMBER(P, n, 0, 0, 1)}, {FLAG(P, last)},", "0xff"));
    ck_assert_pstr_eq(plugins_add(path), NULL);
    temp_folder_free(folder);
    g_autofree char *gaps = gaps_of(catalog_find("probe"));
    ck_assert_str_eq(gaps, builds[_i].gaps);
    inspect_tall("{'id':'it','type':'probe'}");
    ck_assert(panel_says(builds[_i].row));
    ck_assert(panel_says(*builds[_i].flags ? "6 of padding" : "padding unknown"));
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("overlay data", &tests);
    tcase_add_test(tests, a_raw_value_is_beside_its_meaning);
    tcase_add_test(tests, a_symbol_and_a_double_have_raw_values);
    tcase_add_test(tests, a_password_has_no_raw_value);
    tcase_add_test(tests, a_drop_is_spelled_as_in_rust);
    tcase_add_loop_test(tests, a_small_unlisted_member_is_never_called_padding, 0,
                        G_N_ELEMENTS(builds));
    return made;
}
