/* version-1.dyndraw has every type and property that format 1 was released with. It and its
 * pictures stand for what users have saved, so none is ever edited. */
#include "base/file.h"
#include "catalog/placeholder.h"
#include "support/opened.h"
#include "support/support.h"

/* In pixels, and out of 255. Another version of a font may move an edge by about a pixel. */
enum { WIDTH = 1000, HEIGHT = 580, REACH = 1, TOLERANCE = 20 };

static GBytes *read_source(const char *name) {
    g_autofree char *path = source_path(name);
    return file_read(path, NULL);
}

static Drawing *open_version_1(void) {
    g_autoptr(GBytes) bytes = read_source("tests/version-1.dyndraw");
    g_autoptr(GError) error = NULL;
    Drawing *drawing = drawing_from_bytes(bytes, "version 1", &error);
    ck_assert_msg(drawing, "%s", error->message);
    return drawing;
}

START_TEST(it_has_not_been_edited)
{
    g_autoptr(GBytes) bytes = read_source("tests/version-1.dyndraw");
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    ck_assert_str_eq(sum, "6f61bbf82a4bb98d56f0b6ef47b7e79197c2f6ee8ce9cf348b415e1ac24a89de");
}
END_TEST

START_TEST(all_of_it_is_understood)
{
    g_autoptr(Drawing) drawing = open_version_1();
    ck_assert_pstr_eq(drawing->losses, NULL);
    ck_assert_str_eq(symbol_text(drawing->unknown_keys), "");
    ck_assert_str_eq(symbol_text(drawing->view.unknown_keys), "");
    for (size_t i = 0; i < scene_count(drawing->scene); i++) {
        ck_assert_ptr_ne(object_type(scene_object(drawing->scene, i)), &placeholder_type);
        ck_assert_str_eq(symbol_text(scene_node(drawing->scene, i)->unknown_keys), "");
    }
    ck_assert_pstr_eq(opened_find_fault(drawing), NULL);
}
END_TEST

START_TEST(it_saves_as_it_was)
{
    g_autoptr(Drawing) drawing = open_version_1();
    g_autoptr(GBytes) original = read_source("tests/version-1.dyndraw");
    g_autoptr(GBytes) saved = drawing_serialize(drawing);
    ck_assert(g_bytes_equal(original, saved));
}
END_TEST

/* One channel, blurred, so that ink counts the same wherever in a pixel it falls. */
static guint8 *blurred(Pixels pixels, int shift) {
    guint8 *channel = g_new(guint8, (size_t)WIDTH * HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        channel[i] = (guint8)(pixels.argb[i] >> shift);
    for (int pass = 0; pass < 4; pass++)
        for (int i = 0, step = pass % 2 ? WIDTH : 1; i < WIDTH * HEIGHT - 2 * step; i++)
            channel[i] = (guint8)((channel[i] + channel[i + step] + channel[i + 2 * step]) / 3);
    return channel;
}

static bool is_among_neighbours(int value, const guint8 *center) {
    int least = *center, most = *center;
    for (int y = -REACH; y <= REACH; y++)
        for (int x = -REACH; x <= REACH; x++) {
            least = MIN(least, center[y * WIDTH + x]);
            most = MAX(most, center[y * WIDTH + x]);
        }
    return value >= least - TOLERANCE && value <= most + TOLERANCE;
}

/* Where the pixels first look other than the picture, for the caller to free; or NULL. */
static char *difference_from(const char *picture, Pixels now) {
    g_autoptr(GBytes) png = read_source(picture);
    g_auto(Pixels) then = decode_pixels(png);
    for (int shift = 0; shift < 24; shift += 8) {
        g_autofree guint8 *a = blurred(then, shift), *b = blurred(now, shift);
        for (int i = REACH * (WIDTH + 1); i < WIDTH * HEIGHT - REACH * (WIDTH + 1); i++)
            if (a[i] != b[i] &&
                !(is_among_neighbours(a[i], &b[i]) && is_among_neighbours(b[i], &a[i])))
                return g_strdup_printf("it differs near %d, %d", i % WIDTH, i / WIDTH);
    }
    return NULL;
}

/* Version 0.3.0 drew both pictures, on Debian 12 and 13. The latter's Inter joins "ff". */
static char *find_difference(Drawing *drawing) {
    g_auto(Pixels) now =
        render_scene(drawing->scene, transform_scaling(1, (Point){0}), WIDTH, HEIGHT);
    g_autofree char *from_first = difference_from("tests/version-1.png", now);
    return from_first ? difference_from("tests/version-1-inter-4.1.png", now) : NULL;
}

/* The second time, letters that are a little larger stand for another version of each font. */
START_TEST(it_looks_the_same)
{
    g_autoptr(Drawing) drawing = open_version_1();
    for (size_t i = 0; i < scene_count(drawing->scene); i++) {
        const DynDraw object = scene_edit_object(drawing->scene, i);
        if (_i > 0 && object_property(object, "font"))
            object_set(object, "font_size", (Value){1.02 * object_get(object, "font_size").number});
    }
    ck_assert_pstr_eq(find_difference(drawing), NULL);
}
END_TEST

static const struct {
    const char *id, *property;
    Value value;
} small_changes[] = {
    {"step-1", "number", {.number = 7}},       {"rect-1", "label", {.text = "Ao"}},
    {"rect-1", "radius", {.number = 10}},      {"line-1", "stroke_width", {.number = 3}},
    {"note-1", "fill", {.color = 0xfcd34dff}},
};

START_TEST(a_small_change_is_seen)
{
    g_autoptr(Drawing) drawing = open_version_1();
    object_set(scene_edit_object(drawing->scene, index_of(drawing->scene, small_changes[_i].id)),
               small_changes[_i].property, small_changes[_i].value);
    g_autofree char *difference = find_difference(drawing);
    ck_assert_ptr_nonnull(difference);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("version 1", &tests);
    tcase_add_test(tests, it_has_not_been_edited);
    tcase_add_test(tests, all_of_it_is_understood);
    tcase_add_test(tests, it_saves_as_it_was);
    tcase_add_loop_test(tests, it_looks_the_same, 0, 2);
    tcase_add_loop_test(tests, a_small_change_is_seen, 0, G_N_ELEMENTS(small_changes));
    return made;
}
