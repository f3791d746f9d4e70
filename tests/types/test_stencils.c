/* Stencils and icons: what they paint, how they are found, and how a drawing keeps them. */
#include "support/driver.h"

#include "editor/editor.h"
#include "scene/query.h"
#include "shapes/stencils/icon_set.h"
#include "shapes/stencils/standard.h"
#include "ui/panels/wares.h"

#include <string.h>

#define WITH_ASSET(object, definition)                                                             \
    "{'format':'dyndraw','version':1,'objects':[" object "],'assets':{'k':'" definition "'}}"
#define OWN_ICON "{'id':'a','type':'icon','icon':'own','definition':'k'}"

enum { COLUMNS = 45, CELL = 50 };

static Point cell_origin(guint i) {
    const guint row = i / COLUMNS;
    return (Point){i % COLUMNS * CELL, row * CELL};
}

static Pixels render_by_librsvg(const GPtrArray *icons, int height) {
    g_autofree char *set = icon_set_folder();
    g_autoptr(GString) svg = g_string_new(NULL);
    g_string_printf(svg, "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d'>",
                    COLUMNS * CELL, height);
    for (guint i = 0; i < icons->len; i++) {
        const Preset *icon = icons->pdata[i];
        g_autofree char *path = g_strdup_printf("%s/%s.svg", set, icon->definition);
        g_autofree char *own = read_text(path);
        g_string_append_printf(svg, "<g transform='translate(%.0f %.0f) scale(2.625)'>%s</g>",
                               cell_origin(i).x + 4, cell_origin(i).y + 4, own);
    }
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(folder, "all.svg", g_string_append(svg, "</svg>")->str);
    const char *argv[] = {"rsvg-convert", "-b", "white", "-o", "all.png", path, NULL};
    ck_assert(g_spawn_sync(folder, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                           NULL, NULL));
    g_autofree char *png = g_build_filename(folder, "all.png", NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(png, FALSE, NULL);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    return decode_pixels(bytes);
}

START_TEST(every_icon_is_drawn_as_librsvg_draws_it)
{
    g_autoptr(GPtrArray) icons = icon_set_search("");
    ck_assert_uint_ge(icons->len, 1900);
    g_autoptr(GString) objects = g_string_new(NULL);
    for (guint i = 0; i < icons->len; i++)
        g_string_append_printf(objects,
                               "%s{'type':'icon','icon':'%s','tile':'none','fill':'#000','x':%.2f,"
                               "'y':%.0f,'w':50,'h':50}",
                               i ? "," : "", ((Preset *)icons->pdata[i])->definition,
                               cell_origin(i).x, cell_origin(i).y);
    g_autoptr(Drawing) drawing = parse_objects(objects->str);
    const int height = (int)cell_origin(icons->len).y + CELL;
    g_auto(Pixels) ours = render_scene(drawing->scene, TRANSFORM_IDENTITY, COLUMNS * CELL, height);
    g_auto(Pixels) theirs = render_by_librsvg(icons, height);
    g_autoptr(GString) wrong = g_string_new(NULL);
    for (guint i = 0; i < icons->len; i++) {
        int count = 0;
        for (int at = 0; at < CELL * CELL; at++) {
            const int x = (int)cell_origin(i).x + at % CELL, y = (int)cell_origin(i).y + at / CELL;
            count += fabs(color_channel(pixel_at(ours, x, y), 0) -
                          color_channel(pixel_at(theirs, x, y), 0)) > 0.3;
        }
        if (count > 2) /* two contours of filetype-sql overlap by that much */
            g_string_append_printf(wrong, " %s (%d)", ((Preset *)icons->pdata[i])->definition,
                                   count);
    }
    ck_assert_msg(wrong->len == 0, "these differ:%.900s", wrong->str);
}
END_TEST

START_TEST(every_standard_shape_is_sound_and_as_large_as_its_preset)
{
    for (const Preset *preset = standard_presets; preset->name; preset++) {
        ck_assert_msg(standard_definition(preset->definition), "%s", preset->name);
        g_autofree char *json =
            g_strdup_printf("{'id':'a','type':'stencil','stencil':'%s'}", preset->definition);
        g_autoptr(Drawing) drawing = parse_objects(json);
        ck_assert(rect_equal(scene_node(drawing->scene, 0)->box, rect_of_size(preset->size)));
        g_auto(Path) outline = scene_outline(drawing->scene, 0);
        g_auto(Path) flat = path_flatten(&outline, TRANSFORM_IDENTITY, 0.01);
        ck_assert_msg(
            rect_encloses(rect_grown(rect_of_size(preset->size), 0.1), path_bounds(&flat)), "%s",
            preset->name);
    }
}
END_TEST

START_TEST(a_fold_keeps_its_size_when_the_shape_is_stretched)
{
    g_autoptr(Drawing) drawing =
        parse_objects("{'type':'stencil','stencil':'comment','w':900,'h':500}");
    g_auto(Path) outline = scene_outline(drawing->scene, 0);
    ck_assert_double_eq_tol(point_distance(outline.nodes[1].at, (Point){884, 0}), 0, 1e-6);
    ck_assert_double_eq_tol(point_distance(outline.nodes[2].at, (Point){900, 16}), 0, 1e-6);
}
END_TEST

START_TEST(a_definition_is_saved_once_and_with_its_credit)
{
    g_autoptr(Drawing) drawing = parse_objects("{'id':'a','type':'icon','icon':'database'},"
                                               "{'id':'b','type':'icon','icon':'database'}");
    g_autofree char *saved = saved_text(drawing);
    const char *credit = strstr(saved, "MIT licence");
    ck_assert(credit && !strstr(credit + 1, "MIT licence"));
    g_autoptr(Drawing) again = parse_drawing(saved);
    g_autofree char *resaved = saved_text(again);
    ck_assert_str_eq(resaved, saved);
}
END_TEST

START_TEST(a_drawing_needs_no_library_for_what_it_holds)
{
    g_autoptr(Drawing) drawing =
        parse_drawing(WITH_ASSET(OWN_ICON, "name own\\nsize 1 1\\nsolid M0 0h1v1H0z"));
    g_auto(Pixels) pixels = render_scene(drawing->scene, TRANSFORM_IDENTITY, 112, 92);
    ck_assert_uint_eq(pixel_at(pixels, 40, 16), COLOR_WHITE);
    ck_assert_uint_eq(pixel_at(pixels, 30, 32), 0x4f46e5ff);
}
END_TEST

START_TEST(changing_the_name_by_hand_changes_the_icon)
{
    g_autoptr(Drawing) drawing = parse_drawing(WITH_ASSET(
        "{'type':'icon','icon':'cpu','definition':'k'}", "name own\\nsize 1 1\\nsolid O0 0 1"));
    g_autofree char *saved = saved_text(drawing);
    ck_assert(strstr(saved, "name cpu") && !strstr(saved, "name own"));
}
END_TEST

static const char *const unsound[][2] = {
    {WITH_ASSET(OWN_ICON, "name own\\nsize 1 1"), "needs a name, a size and a path"},
    {WITH_ASSET(OWN_ICON, "name own\\nsize 0 nan"), "line 2 of the definition: the size"},
    {WITH_ASSET(OWN_ICON, "solid M0 0L1e300 0"), "not SVG path data"},
    {WITH_ASSET(OWN_ICON, "solid M0 0Z 1 1"), "not SVG path data"},
    {WITH_ASSET(OWN_ICON, "port top 0 0 0 0"), "a port needs"},
    {WITH_ASSET(OWN_ICON, "name own\\nsize 9 9\\nfixed 5 0 5 0\\nline O1 1 1"),
     "nothing to stretch"},
};

START_TEST(an_unsound_definition_is_refused)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_parse(unsound[_i][0], &error));
    ASSERT_CONTAINS(error->message, unsound[_i][1]);
}
END_TEST

START_TEST(a_name_cannot_lead_out_of_the_folder)
{
    ck_assert_ptr_nonnull(icon_set_definition("cpu"));
    ck_assert_ptr_null(icon_set_definition("../svg/cpu"));
}
END_TEST

static const char *const searches[][2] = {
    {"db", "database"},
    {"user", "person"},
    {"queue", "stack"},
    {"storage", "bucket"},
    {"load balancer", "diagram-3"},
    {"lambda", "lightning-charge"},
    {"cloud", "cloud"},
    {"termin", "terminator"},
    {"packag", "package"},
};

START_TEST(a_search_finds_what_people_type)
{
    g_autoptr(GArray) found = wares_matching(&(Editor){0}, searches[_i][0]);
    ck_assert_str_eq(g_array_index(found, Tool, 0).preset->definition, searches[_i][1]);
}
END_TEST

START_TEST(an_icon_is_added_by_keys_changed_in_the_panel_and_pasted)
{
    move_to((Point){300, 200});
    press_keys("w");
    pass_time(100);
    type_text("db");
    press_keys("Enter");
    type_text("Orders");
    press_keys("Esc");
    ck_assert_str_eq(property_of(selected_id(), "icon").text, "database");
    ck_assert_str_eq(property_of(selected_id(), "label").text, "Orders");
    fill_control("property-icon", "user");
    click_object(selected_id());
    press_keys("Ctrl+c Ctrl+v");
    ck_assert_uint_eq(object_count(), 2);
    ASSERT_CONTAINS(property_of(selected_id(), "definition").text, "name person\n");
    press_keys("Ctrl+z Ctrl+z Ctrl+a");
    ASSERT_CONTAINS(property_of(selected_id(), "definition").text, "name database\n");
}
END_TEST

START_TEST(the_command_palette_lists_only_a_few_icons)
{
    press_keys("Ctrl+k");
    type_text("balloon");
    ck_assert(has_control("palette-row-0"));
    fill_control("palette-query", "emoji");
    ck_assert(g_str_has_prefix(app.editor->tool.preset->definition, "emoji"));
    press_keys("Ctrl+k");
    type_text("emoji");
    ck_assert(has_control("palette-row-4") && !has_control("palette-row-5"));
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("stencils", &tests);
    tcase_add_test(tests, every_icon_is_drawn_as_librsvg_draws_it);
    tcase_add_test(tests, every_standard_shape_is_sound_and_as_large_as_its_preset);
    tcase_add_test(tests, a_fold_keeps_its_size_when_the_shape_is_stretched);
    tcase_add_test(tests, a_definition_is_saved_once_and_with_its_credit);
    tcase_add_test(tests, a_drawing_needs_no_library_for_what_it_holds);
    tcase_add_test(tests, changing_the_name_by_hand_changes_the_icon);
    tcase_add_loop_test(tests, an_unsound_definition_is_refused, 0, G_N_ELEMENTS(unsound));
    tcase_add_test(tests, a_name_cannot_lead_out_of_the_folder);
    tcase_add_loop_test(tests, a_search_finds_what_people_type, 0, G_N_ELEMENTS(searches));
    tcase_add_test(tests, an_icon_is_added_by_keys_changed_in_the_panel_and_pasted);
    tcase_add_test(tests, the_command_palette_lists_only_a_few_icons);
    return made;
}
