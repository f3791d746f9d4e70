/* Entities, as a user types, joins and restructures them. */
#include "formats/export/export.h"
#include "object/cells.h"
#include "object/label.h"
#include "scene/connectors/connectors.h"
#include "support/driver.h"

/* A heading is 34 high, and the middles of the rows are at 51, 77, 103 and so on. */
#define TWO                                                                                        \
    "{'id':'a','type':'entity','label':'users','rows':['id int PK','name text','boss uuid FK']},"  \
    "{'id':'b','type':'entity','x':400,'label':'orders','rows':['id | int','user_id | int']}"
#define JOINED                                                                                     \
    TWO ",{'id':'r','type':'arrow','route':'elbow','from':'a','from_port':'id','to':'b',"          \
        "'to_port':'user_id'}"

static const struct {
    const char *row, *cells;
} ROWS[] = {
    {"id int PK", "id/int/PK"},
    {"  id \t int  ", "id/int"},
    {"id pk", "id//pk"},
    {"price decimal(10, 2) NOT NULL", "price/decimal(10, 2)/NOT NULL"},
    {"at timestamp with time zone", "at/timestamp with time zone"},
    {"user_id int PK, FK", "user_id/int/PK, FK"},
    {"opens time default '12:00'", "opens/time/default '12:00'"},
    {"first name: text", "first name/text"},
    {"+ save(path: string): void", "+ save(path: string)/void"},
    {"- items: Map<K, V>", "- items/Map<K, V>"},
    {"+String name", "+String name"},
    {"name std::string", "name/std::string"},
    {"größe | Maß in cm | | x", "größe/Maß in cm//x"},
    {"ACTIVE", "ACTIVE"},
    {"", ""},
};

START_TEST(a_row_splits_into_cells)
{
    g_auto(GStrv) cells = declaration_cells(ROWS[_i].row);
    g_autofree char *joined = g_strjoinv("/", cells);
    ck_assert_str_eq(joined, ROWS[_i].cells);
}
END_TEST

static void retype(const char *id, const char *text) {
    press_keys("Esc");
    click_at((Point){node_of(id)->x + 30, node_of(id)->y + 15});
    press_keys("Enter Ctrl+a");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        type_text(*line);
        press_keys(line[1] ? "Enter" : "Esc");
    }
}

static Point tip(void) {
    g_autoptr(GArray) points = scene_points(app.editor->scene, index_of(app.editor->scene, "r"));
    return g_array_index(points, Point, points->len - 1);
}

START_TEST(a_file_may_leave_out_the_size)
{
    open_objects(JOINED ",{'id':'c','type':'entity','y':200,'w':300,'label':'<<enum>>\\nState'}");
    ASSERT_BOX("b", 400, 0, 140, 94);
    ASSERT_BOX("c", 0, 200, 300, 50);
    ck_assert_str_eq(property_of("c", "label").text, "«enum»\nState");
    ck_assert_double_eq(tip().y, 77);
    ck_assert_double_lt(tip().x, 400);
}
END_TEST

START_TEST(typed_lines_size_the_box)
{
    open_objects(TWO);
    retype("a", "<<interface>>\nStore\n- path: string\n---\n+ save(document: Document): void\n");
    ck_assert_str_eq(property_of("a", "label").text, "«interface»\nStore");
    ck_assert_uint_eq(LIST_COUNT(property_of("a", "rows").texts), 3);
    ck_assert_double_eq(node_of("a")->x, 0);
    ck_assert_double_gt(node_of("a")->w, 240);
    ck_assert_double_eq(node_of("a")->h, 50 + 8 + 26 + 8 + 26);
    press_keys("Ctrl+z");
    ck_assert_double_eq(node_of("a")->h, 120);
    retype("b", "Only");
    ASSERT_BOX("b", 400, 0, 140, 34);
}
END_TEST

START_TEST(an_arrow_stays_on_its_row)
{
    open_objects(JOINED);
    retype("b", "orders\nid int\ntotal money\nuser_id int");
    ck_assert_double_eq(tip().y, 103);
    retype("b", "orders\nuser_id int\nid int\ntotal money");
    ck_assert_double_eq(tip().y, 51);
    retype("b", "orders\nbuyer int\nid int\ntotal money");
    ck_assert_str_eq(property_of("r", "to_port").text, "buyer");
    ck_assert_double_eq(tip().y, 51);
}
END_TEST

START_TEST(an_arrow_whose_row_goes_keeps_to_the_whole_until_it_is_back)
{
    open_objects(JOINED);
    retype("b", "orders\nid int");
    ck_assert_str_eq(symbol_text(property_of("r", "to").id), "b");
    ck_assert(rect_contains(rect_grown(node_of("b")->box, 8), tip()));
    retype("b", "orders\nid int\nnote text\nuser_id int");
    ck_assert_double_eq(tip().y, 103);
}
END_TEST

static const struct {
    Point at;
    const char *target, *port;
} DROPS[] = {
    {{470, 66}, "b", "user_id"}, {{530, 62}, "b", "id"},   {{394, 86}, "b", "user_id"},
    {{430, 20}, "b", ""},        {{80, 103}, "a", "boss"},
};

START_TEST(an_end_takes_the_row_that_it_is_dropped_on)
{
    open_objects(TWO);
    press_keys("a");
    drag((Point){50, 45}, DROPS[_i].at);
    const char *arrow = selected_id();
    ck_assert_str_eq(property_of(arrow, "from_port").text, "id");
    ck_assert_str_eq(symbol_text(property_of(arrow, "to").id), DROPS[_i].target);
    ck_assert_str_eq(property_of(arrow, "to_port").text, DROPS[_i].port);
    ck_assert_int_eq(property_of(arrow, "route").index, ROUTE_ELBOW);
    ck_assert_double_eq(property_of(arrow, "to_y").number, 0.5);
}
END_TEST

static char *exported(Drawing *drawing, const char *path) {
    g_autoptr(GBytes) bytes = export_drawing(drawing, path, &(ExportOptions){0}, NULL);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

START_TEST(exports_keep_the_cells_as_text)
{
    g_autoptr(Drawing) drawing = parse_objects(JOINED);
    g_autofree char *board = exported(drawing, "a.excalidraw");
    ASSERT_CONTAINS(board, "\"user_id\"");
    ASSERT_CONTAINS(board, "\"elementId\"");
    g_autofree char *page = exported(drawing, "a.html");
    ASSERT_CONTAINS(page, "boss");
}
END_TEST

START_TEST(a_picture_reopens_with_the_rows_that_it_shows)
{
    g_autoptr(Drawing) drawing =
        parse_objects(TWO ",{'type':'rect','x':-9,'y':90,'w':200,'h':60,'fill':'#000','radius':0}");
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *picture = exported(drawing, "a.dyndraw.svg");
    g_autofree char *path = write_text(folder, "a.dyndraw.svg", picture);
    g_autoptr(Drawing) reopened = drawing_open(path, NULL);
    const DynLabel label = label_of(scene_object(reopened->scene, 0));
    ck_assert_str_eq(label_layout(label, &(DrawContext){.theme = &theme_document}).text,
                     "users\nid int PK\nname text");
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *result = suite_with_app("entities", &tests);
    tcase_add_loop_test(tests, a_row_splits_into_cells, 0, G_N_ELEMENTS(ROWS));
    tcase_add_test(tests, a_file_may_leave_out_the_size);
    tcase_add_test(tests, typed_lines_size_the_box);
    tcase_add_test(tests, an_arrow_stays_on_its_row);
    tcase_add_test(tests, an_arrow_whose_row_goes_keeps_to_the_whole_until_it_is_back);
    tcase_add_loop_test(tests, an_end_takes_the_row_that_it_is_dropped_on, 0, G_N_ELEMENTS(DROPS));
    tcase_add_test(tests, exports_keep_the_cells_as_text);
    tcase_add_test(tests, a_picture_reopens_with_the_rows_that_it_shows);
    return result;
}
