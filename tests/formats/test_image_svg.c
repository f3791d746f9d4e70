/* SVG files as images. */
#include "support/driver.h"

#include "base/file.h"
#include "formats/export/export.h"
#include "formats/image/file.h"
#include "formats/image/svg.h"
#include "object/pixels.h"
#include "paint/image/view.h"

#include <libdeflate.h>
#include <string.h>
#include <sys/wait.h>

#define SVG_START "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='10'"
#define RED ((Color)0xff0000ff)

/* Its edge lies within one of its own pixels. */
static const char EDGE[] = SVG_START "><rect width='10.5' height='10' fill='red'/></svg>";

static Image *svg_image(const char *text) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = g_bytes_new(text, strlen(text));
    Image *image = image_decode(file, NULL, &error);
    ck_assert_msg(image, "%s", error->message);
    return image;
}

static char *source_text(const Image *image) {
    GBytes *source = image_source(image)->bytes;
    return g_strndup(g_bytes_get_data(source, NULL), g_bytes_get_size(source));
}

/* The image at ten times its size. */
static Drawing *drawing_with(const char *svg, const char *keys) {
    g_autofree char *encoded = g_base64_encode((const guchar *)svg, strlen(svg));
    g_autofree char *json = g_strdup_printf("{'format':'dyndraw','version':1,'objects':[{'id':'i','"
                                            "type':'image','asset':'a','w':200,'h':100%s}],"
                                            "'assets':{'a':'data:image/svg+xml;base64,%s'}}",
                                            keys, encoded);
    return parse_drawing(json);
}

START_TEST(an_svg_is_sharp_at_any_scale)
{
    static const double scales[] = {1, 12, 5000};
    g_autoptr(Drawing) opened = drawing_with(EDGE, "");
    g_autoptr(GBytes) saved = drawing_serialize(opened);
    g_autoptr(Drawing) drawing = drawing_from_bytes(saved, "test", NULL);
    const double scale = scales[_i];
    g_auto(Pixels) pixels = render_scene(
        drawing->scene, transform_scaling(scale, (Point){4 - 105 * scale, -50 * scale}), 8, 1);
    ck_assert_uint_eq(pixel_at(pixels, 3, 0), RED);
    ck_assert_uint_eq(pixel_at(pixels, 4, 0), COLOR_WHITE);
}
END_TEST

START_TEST(a_crop_and_a_redaction_are_in_the_svgs_own_pixels)
{
    g_autoptr(Drawing) drawing = drawing_with(EDGE, ",'crop':[8,0,10,5],'redactions':[[9,0,1,1]]");
    g_auto(Pixels) pixels = render_scene(drawing->scene, TRANSFORM_IDENTITY, 200, 100);
    ck_assert_uint_eq(pixel_at(pixels, 19, 19), RED);
    ck_assert_uint_eq(pixel_at(pixels, 20, 19), COLOR_BLACK);
    ck_assert_uint_eq(pixel_at(pixels, 49, 50), RED);
    ck_assert_uint_eq(pixel_at(pixels, 50, 50), COLOR_WHITE);
}
END_TEST

/* It opens at an eighth of its size, and is shown below, near and above that. */
START_TEST(a_large_svg_is_right_at_any_size_and_keeps_all_its_pixels)
{
    static const char large[] = "<svg xmlns='http://www.w3.org/2000/svg' width='4001' height='99'>"
                                "<rect width='2000.5' height='99' fill='red'/></svg>";
    static const double scales[] = {1, 2, 10};
    g_autoptr(Drawing) drawing = drawing_with(large, "");
    const Image *image = object_image(scene_object(drawing->scene, 0));
    const double scale = scales[_i];
    g_auto(Pixels) pixels = render_scene(
        drawing->scene, transform_scaling(scale, (Point){4 - 100 * scale, -50 * scale}), 8, 1);
    ck_assert_uint_eq(pixel_at(pixels, 2, 0), RED);
    ck_assert_uint_eq(pixel_at(pixels, 5, 0), COLOR_WHITE);
    ck_assert_int_eq(image_size(image).w, 4001);
    ck_assert_uint_eq(pixel_at(image_pixels(image), 1999, 98), RED);
    ck_assert_uint_eq(pixel_at(image_pixels(image), 2001, 98), COLOR_NONE);
}
END_TEST

START_TEST(the_window_sharpens_an_svg_without_being_asked)
{
    editor_set_drawing(app.editor, drawing_with(EDGE, ""), NULL);
    pass_time(1);
    while (window_pixel((Point){103, 50}) != RED) {
        g_usleep(5000);
        pass_time(50);
    }
    ck_assert_uint_eq(window_pixel((Point){107, 50}), COLOR_WHITE);
    pass_time(1000);
    ck_assert(shell_next_tick(app.shell) > app.now + 100);
}
END_TEST

START_TEST(what_is_hidden_of_an_svg_reaches_no_file)
{
    static const char *const names[] = {"a.png", "a.svg", "a.pdf", "a.html", NULL};
    static const char other[] = SVG_START
        "><rect width='10.5' height='10' fill='red'/><path d='M2 2h2v2z M19 0h1v9z'/></svg>";
    const char *keys = names[_i] ? ",'crop':[0,0,18,10],'redactions':[[2,2,2,2]]"
                                 : ",'redactions':[[2,2,2,2],[19,0,1,10]]";
    GBytes *files[2];
    for (int i = 0; i < 2; i++) {
        g_autoptr(Drawing) drawing = drawing_with(i ? other : EDGE, keys);
        files[i] = names[_i] ? export_drawing(drawing, names[_i], &(ExportOptions){0}, NULL)
                             : drawing_serialize(drawing);
    }
    ck_assert(g_bytes_equal(files[0], files[1]));
    g_bytes_unref(files[0]);
    g_bytes_unref(files[1]);
}
END_TEST

START_TEST(a_vector_export_has_an_svg_as_fine_pixels)
{
    g_autoptr(Drawing) drawing = drawing_with(EDGE, "");
    g_autoptr(GBytes) file = export_drawing(drawing, "a.svg", &(ExportOptions){0}, NULL);
    g_autofree char *text = g_strndup(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    ASSERT_CONTAINS(text, "width=\"600\" height=\"300\" xlink:href=\"data:image/png");
}
END_TEST

typedef struct {
    int unused;
} TooSlow;

static Pixels render_nothing(const void *self, Rect place, Size size) {
    (void)self, (void)place, (void)size;
    return (Pixels){0};
}

static const ArtworkVTable too_slow = {VTABLE_HEAD_OF(TooSlow, NULL), render_nothing};

START_TEST(an_export_fails_rather_than_blur_an_svg)
{
    static const char *const paths[] = {"a.png", "a.svg", "a.pdf", "a.html"};
    g_autoptr(Drawing) drawing = drawing_with(EDGE, "");
    image_set_artwork(object_image(scene_object(drawing->scene, 0)),
                      (BoxArtwork){.any = box_from(&too_slow.any, &(TooSlow){0})});
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(export_drawing(drawing, paths[_i], &(ExportOptions){0}, &error));
    ASSERT_CONTAINS(error->message, "too long to draw sharp");

    g_autoptr(Drawing) quick = drawing_with(EDGE, "");
    g_autoptr(GBytes) file = export_drawing(quick, paths[_i], &(ExportOptions){0}, NULL);
    ck_assert_ptr_nonnull(file);
}

/* Its draft is 500 pixels by 250, and all larger pictures come from the artwork. */
static void open_large_svg(const char *keys, BoxArtwork artwork) {
    Drawing *drawing = drawing_with(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4000 2000'><rect width='4000' "
        "height='2000' fill='red'/></svg>",
        keys);
    image_set_artwork(object_image(scene_object(drawing->scene, 0)), artwork);
    editor_set_drawing(app.editor, drawing, NULL);
    pass_time(1);
}

typedef struct {
    GThread *windows_thread;
} Aloof;

static Pixels render_elsewhere(const void *self, Rect place, Size size) {
    (void)place;
    const Aloof *aloof = self;
    if (g_thread_self() == aloof->windows_thread)
        abort();
    const Pixels pixels = {g_new(uint32_t, (size_t)(size.w * size.h)), (int)size.w, (int)size.h};
    for (int i = 0; i < pixels.width * pixels.height; i++)
        pixels.argb[i] = 0xff0000ff;
    return pixels;
}

static const ArtworkVTable aloof_vtable = {VTABLE_HEAD_OF(Aloof, NULL), render_elsewhere};

static bool window_has_blue_in(Rect box) {
    g_auto(Pixels) window = screenshot();
    const Point middle = rect_center(box);
    return pixel_at(window, (int)middle.x, (int)middle.y) == 0x0000ffff;
}

/* The crop is smaller than a pixel of the draft. */
START_TEST(the_canvas_and_the_export_preview_sharpen_without_waiting)
{
    open_large_svg(",'crop':[1,1,4,2]",
                   (BoxArtwork){.any = box_from(&aloof_vtable.any, &(Aloof){g_thread_self()})});
    while (window_pixel((Point){100, 50}) != 0x0000ffff) {
        g_usleep(5000);
        pass_time(50);
    }
    press_keys("Ctrl+Shift+e");
    const Scene *controls = shell_controls(app.shell);
    const Rect preview = scene_node(controls, index_of(controls, "export-preview"))->box;
    RUN_UNTIL(window_has_blue_in(preview));
}
END_TEST

START_TEST(metadata_and_script_are_stripped)
{
    g_autoptr(Image) image = svg_image(
        "<?xml version='1.0'?><!-- secret --><!DOCTYPE svg [<!ENTITY paint 'red'>]>" SVG_START
        " xmlns:i='urn:editor' i:file='/home/secret' content='secret' onload='secret()'>"
        "<metadata>secret</metadata><i:view>secret</i:view><script>secret()</script><?secret?>"
        "<image href='/home/secret.png'/><rect width='20' height='10' fill='&paint;'/>"
        "<image href='data:image/gif,GIF89a%01%00%01%00%00%00%00!%fe%06secret%00;'/></svg>");
    g_autofree char *source = source_text(image);
    ck_assert_msg(!strstr(source, "secret"), "%s", source);
    ASSERT_CONTAINS(source, "data:image/gif;base64,R0lGODlhAQABAAAAADs=\"");
    ck_assert_uint_eq(pixel_at(image_pixels(image), 5, 5), RED);
    g_autoptr(Image) again = svg_image(source);
    ck_assert(g_bytes_equal(image_source(image)->bytes, image_source(again)->bytes));
}
END_TEST

START_TEST(an_svg_reads_no_other_file)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *picture = write_text(folder, "edge.svg", EDGE);
    g_autofree char *style = write_text(folder, "style.css", "rect { fill: red }");
    g_autofree char *shape = write_text(folder, "shape.xml", "<circle r='99'/>");
    g_autofree char *text = g_strdup_printf(
        "<!DOCTYPE svg [<!ENTITY shape SYSTEM 'file://%s'>]>" SVG_START
        "><style>@import url(file://%s);</style><rect width='20' height='10' fill='#fff'/>"
        "<image href='file://%s' width='20' height='10'/>&shape;</svg>",
        shape, style, picture);
    g_autoptr(Image) image = svg_image(text);
    ck_assert_uint_eq(pixel_at(image_pixels(image), 5, 5), COLOR_WHITE);
}
END_TEST

START_TEST(a_gzipped_svg_opens_unless_it_is_cut_short)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(6);
    char packed[512];
    const size_t size =
        libdeflate_gzip_compress(compressor, EDGE, strlen(EDGE), packed, sizeof packed);
    libdeflate_free_compressor(compressor);
    g_autoptr(GBytes) file = g_bytes_new(packed, size);
    g_auto(Pixels) pixels = decode_pixels(file);
    ck_assert_uint_eq(pixel_at(pixels, 5, 5), RED);
    g_autoptr(GBytes) start = g_bytes_new(packed, size - 12);
    ck_assert_ptr_null(image_decode(start, NULL, NULL));
}
END_TEST

static const struct {
    const char *text, *cause;
} refusals[] = {
    {SVG_START "><rect width='10' height='10'/>", "cut short"},
    {"<html><svg/></html>", "another kind of XML"},
    {"<svg xmlns='http://www.w3.org/2000/svg'/>", "no size"},
    {ENDLESS_SVG, "too much time or memory"},
};

START_TEST(a_bad_svg_is_refused)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = g_bytes_new(refusals[_i].text, strlen(refusals[_i].text));
    ck_assert_ptr_null(svg_import(file, 1, &(Draft){0}, &(Losses){0}, &error));
    ASSERT_CONTAINS(error->message, refusals[_i].cause);
}
END_TEST

START_TEST(librsvg_is_never_loaded_into_the_app)
{
    g_autoptr(Image) image = svg_image(EDGE);
    g_autofree char *maps = read_text("/proc/self/maps");
    ck_assert(image && !strstr(maps, "librsvg"));
}
END_TEST

START_TEST(the_samples_match_rsvg_convert)
{
    g_autofree char *samples = sample_path("svg");
    if (!samples) {
        skip_for_samples();
        return;
    }
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *out = g_build_filename(folder, "out.png", NULL);
    g_autoptr(GDir) files = g_dir_open(samples, 0, NULL);
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(samples, name, NULL);
        g_autoptr(GError) error = NULL;
        g_autoptr(Drawing) drawing = drawing_open(path, &error);
        ck_assert_msg(drawing, "%s", error->message);
        const Rect box = scene_node(drawing->scene, 0)->box;
        const int scale = MAX(box.w, box.h) < 600 ? 2 : 1;
        g_autofree char *width = g_strdup_printf("%d", scale * (int)box.w);
        g_autofree char *height = g_strdup_printf("%d", scale * (int)box.h);
        /* rsvg-convert sets all text on the alphabetic baseline, unlike a browser. */
        g_autofree char *text = read_text(path);
        g_autofree char *kept = source_text(object_image(scene_object(drawing->scene, 0)));
        g_autofree char *input =
            write_text(folder, "in.svg", strstr(text, "dominant-baseline=") ? kept : text);
        const char *argv[] = {"rsvg-convert", "-b", "white", "-w",  width, "-h",
                              height,         "-o", out,     input, NULL};
        int status = -1;
        g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                     &status, NULL);
        ck_assert_int_eq(status, 0);
        g_autoptr(GBytes) reference = file_read(out, NULL);
        g_auto(Pixels) wanted = decode_pixels(reference);
        g_auto(Pixels) shown = render_scene(drawing->scene, transform_scaling(scale, (Point){0}),
                                            wanted.width, wanted.height);
        const size_t count = count_differences(wanted, shown, 8);
        ck_assert_msg(count <= (size_t)wanted.width * wanted.height / 1000, "%s: %zu pixels differ",
                      name, count);
    }
}
END_TEST

static pid_t only_child(void) {
    g_autofree char *children = read_text("/proc/thread-self/children");
    char *rest = NULL;
    const pid_t child = (pid_t)g_ascii_strtoll(children, &rest, 10);
    ck_assert_int_gt(child, 1);
    ck_assert_str_eq(g_strstrip(rest), "");
    return child;
}

START_TEST(one_renderer_serves_until_it_is_killed_and_then_another)
{
    image_unref(svg_image(EDGE));
    const pid_t first = only_child();
    image_unref(svg_image(EDGE));
    ck_assert_int_eq(only_child(), first);
    ck_assert_int_eq(kill(first, SIGKILL), 0);
    ck_assert_int_eq(waitid(P_PID, (id_t)first, &(siginfo_t){0}, WEXITED | WNOWAIT), 0);
    image_unref(svg_image(EDGE));
    ck_assert_int_ne(only_child(), first);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("SVG images", &tests);
    tcase_add_loop_test(tests, an_svg_is_sharp_at_any_scale, 0, 3);
    tcase_add_test(tests, a_crop_and_a_redaction_are_in_the_svgs_own_pixels);
    tcase_add_test(tests, the_window_sharpens_an_svg_without_being_asked);
    tcase_add_loop_test(tests, what_is_hidden_of_an_svg_reaches_no_file, 0, 5);
    tcase_add_test(tests, a_vector_export_has_an_svg_as_fine_pixels);
    tcase_add_loop_test(tests, an_export_fails_rather_than_blur_an_svg, 0, 4);
    tcase_add_test(tests, the_canvas_and_the_export_preview_sharpen_without_waiting);
    tcase_add_test(tests, metadata_and_script_are_stripped);
    tcase_add_test(tests, an_svg_reads_no_other_file);
    tcase_add_loop_test(tests, a_large_svg_is_right_at_any_size_and_keeps_all_its_pixels, 0, 3);
    tcase_add_test(tests, a_gzipped_svg_opens_unless_it_is_cut_short);
    tcase_add_loop_test(tests, a_bad_svg_is_refused, 0, G_N_ELEMENTS(refusals));
    tcase_add_test(tests, librsvg_is_never_loaded_into_the_app);
    tcase_add_test(tests, one_renderer_serves_until_it_is_killed_and_then_another);
    tcase_add_test(tests, the_samples_match_rsvg_convert);
    return made;
}
