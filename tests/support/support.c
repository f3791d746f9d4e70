#include "support/support.h"

#include "catalog/builtins.h"
#include "catalog/catalog.h"
#include "conform/specimen.h"
#include "formats/image/file.h"
#include "paint/cairo/painter.h"
#include "scene/components/detach.h"
#include "scene/paint.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>

Suite *suite_with_case(const char *name, TCase **tests) {
    Suite *made = suite_create(name);
    *tests = tcase_create(name);
    suite_add_tcase(made, *tests);
    return made;
}

void assert_contains(const char *text, const char *part, const char *file, int line) {
    ck_assert_msg(text && strstr(text, part), "%s:%d: no \"%s\" in \"%.1500s\"", file, line, part,
                  text ? text : "(null)");
}

char *source_path(const char *relative) {
    return g_build_filename(SOURCE_FOLDER, relative, NULL);
}

char *sample_path(const char *relative) {
    g_autofree char *path = g_build_filename(SOURCE_FOLDER, "../shared/samples", relative, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

TempFolder *temp_folder_new(void) {
    char *folder = g_dir_make_tmp("dyndraw-test-XXXXXX", NULL);
    ck_assert_ptr_nonnull(folder);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void temp_folder_free(TempFolder *folder) {
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    g_free(folder);
}

char *read_text(const char *path) {
    char *text = NULL;
    ck_assert_msg(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return text;
}

char *write_text(const char *folder, const char *name, const char *text) {
    char *path = g_build_filename(folder, name, NULL);
    ck_assert_msg(g_file_set_contents(path, text, -1, NULL), "cannot write %s", path);
    return path;
}

const char *compiler_command(void) {
    return COMPILER;
}

bool compiles(const char *source) {
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(folder, "source.c", source);
    g_autofree char *command =
        g_strdup_printf("%s -fsyntax-only '-I%s/src' '%s'", COMPILER, SOURCE_FOLDER, path);
    g_autofree char *messages = NULL;
    int status = 0;
    ck_assert(g_spawn_command_line_sync(command, NULL, &messages, &status, NULL));
    return status == 0;
}

char *double_quoted(const char *json) {
    return g_strdelimit(g_strdup(json), "'", '"');
}

Drawing *try_parse(const char *json, GError **error) {
    g_autoptr(GBytes) bytes = g_bytes_new_take(double_quoted(json), strlen(json));
    return drawing_from_bytes(bytes, "test", error);
}

Drawing *parse_drawing(const char *json) {
    g_autoptr(GError) error = NULL;
    Drawing *drawing = try_parse(json, &error);
    ck_assert_msg(drawing, "%s", error->message);
    return drawing;
}

Drawing *parse_objects(const char *objects) {
    g_autofree char *json =
        g_strdup_printf("{'format':'dyndraw','version':1,'objects':[%s]}", objects);
    return parse_drawing(json);
}

char *saved_text(const Drawing *drawing) {
    g_autoptr(GBytes) bytes = drawing_serialize(drawing);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

size_t index_of(const Scene *scene, const char *id) {
    const size_t index = scene_find(scene, symbol_intern(id));
    ck_assert_msg(index != SCENE_NONE, "there is no object \"%s\"", id);
    return index;
}

static void place_at_random(Node *node, GRand *random) {
    node->x = g_rand_int_range(random, 0, 900) / 2.0;
    node->y = g_rand_int_range(random, 0, 600) / 2.0;
    node->w = g_rand_int_range(random, 0, 150);
    node->h = g_rand_int_range(random, 0, 100);
    node->angle = g_rand_int_range(random, 0, 4) == 0 ? g_rand_int_range(random, 0, 360) : 0;
    node->opacity = g_rand_int_range(random, 0, 5) == 0 ? 0.5 : 1;
    node->hidden = g_rand_int_range(random, 0, 10) == 0;
}

/* As the first child of `near` if that takes children, or else as its next sibling. */
static void insert_at_random(Scene *scene, size_t near, GRand *random) {
    g_autofree char *id = g_strdup_printf("r%u", g_rand_int(random));
    const ObjectType *type = catalog_at((size_t)g_rand_int_range(random, 0, (int)catalog_count()));
    Entry entry = {node_new(symbol_intern(id), (Rect){0}), object_new(type)};
    specimen_randomize(entry.object.ref, random);
    place_at_random(&entry.node, random);
    if (near != SCENE_NONE)
        entry.node.parent = !scene_is_container(scene, near) ? scene_node(scene, near)->parent
                                                             : scene_node(scene, near)->id;
    if (entry.node.parent && type_has_flag(type, IS_MASTER)) /* which might be within another */
        entry_retype(&entry, &stack_type);
    scene_insert_one(scene, near == SCENE_NONE ? 0 : near + 1, entry);
}

void edit_at_random(Scene *scene, GRand *random) {
    const int count = (int)scene_count(scene), kind = g_rand_int_range(random, 0, 8);
    const size_t index = count > 0 ? (size_t)g_rand_int_range(random, 0, count) : SCENE_NONE;
    if (count == 0 || kind < 3) {
        insert_at_random(scene, index, random);
    } else if (kind < 5) {
        place_at_random(scene_edit_node(scene, index), random);
    } else if (kind < 7) {
        specimen_randomize(scene_edit_object(scene, index), random);
    } else {
        g_autoptr(Indexes) subtree = indexes_new();
        indexes_add_range(subtree, index, scene_subtree_end(scene, index));
        scene_remove(scene, subtree);
    }
}

void pixels_finish(Pixels *pixels) {
    g_free(pixels->argb);
}

Pixels render_picture(const Picture *picture, Transform to_pixels, int width, int height) {
    const Pixels pixels = {g_new0(uint32_t, (size_t)width * (size_t)height), width, height};
    const cairo_rectangle_int_t whole = {0, 0, width, height};
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)pixels.argb, CAIRO_FORMAT_ARGB32, width, height, 4 * width);
    fill_pixels(surface, whole, COLOR_WHITE);
    BoxPainter painter = cairo_painter_new(surface, whole, to_pixels);
    picture_replay(picture, painter.ref);
    box_drop(&painter.any);
    cairo_surface_destroy(surface);
    return pixels;
}

Pixels render_scene(Scene *scene, Transform to_pixels, int width, int height) {
    const Rect pixels = rect_grown((Rect){0, 0, width, height}, 4);
    BoxPainter recorder = recorder_new();
    scene_paint(scene, transform_rect(transform_inverse(to_pixels), pixels), recorder.ref);
    g_autoptr(Picture) picture = recorder_finish(&recorder);
    return render_picture(picture, to_pixels, width, height);
}

Pixels decode_pixels(GBytes *image_file) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Image) image = image_decode(image_file, NULL, &error);
    ck_assert_msg(image, "%s", error->message);
    Pixels pixels = image_pixels_for(image, image_size(image));
    pixels.argb = g_memdup2(pixels.argb, sizeof(uint32_t) * pixels.width * pixels.height);
    return pixels;
}

Color pixel_at(Pixels pixels, int x, int y) {
    if (x < 0 || x >= pixels.width || y < 0 || y >= pixels.height)
        ck_abort_msg("(%d, %d) is outside %d by %d pixels", x, y, pixels.width, pixels.height);
    const uint32_t argb = pixels.argb[y * pixels.width + x];
    return argb << 8 | argb >> 24;
}

size_t count_differences(Pixels a, Pixels b, int tolerance) {
    ck_assert_int_eq(a.width, b.width);
    ck_assert_int_eq(a.height, b.height);
    size_t count = 0;
    for (int i = 0; i < a.width * a.height; i++) {
        bool differs = false;
        for (int shift = 0; shift < 32 && a.argb[i] != b.argb[i]; shift += 8)
            differs |= abs((int)(a.argb[i] >> shift & 0xff) - (int)(b.argb[i] >> shift & 0xff)) >
                       tolerance;
        count += differs;
    }
    return count;
}
