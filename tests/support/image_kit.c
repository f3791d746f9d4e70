#include "support/image_kit.h"

#include "formats/image/file.h"
#include "object/pixels.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <webp/encode.h>

Pixels photo_pixels(int width, int height, guint32 seed) {
    enum { GRAIN = 24, SWELL = 40 };
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    const int length = width + height;
    g_autofree int *waves = g_new0(int, 3 * (size_t)length);
    for (int channel = 0; channel < 3; channel++) {
        const double period = g_rand_double_range(random, 8, 40);
        for (int i = 0; i < length; i++)
            waves[3 * i + channel] = (int)(SWELL * sin(i / period));
    }
    const Pixels pixels = {g_new(uint32_t, (size_t)width * height), width, height};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            const int light = 120 + (int)(g_rand_int(random) % GRAIN);
            uint32_t pixel = 0xff;
            for (int channel = 0; channel < 3; channel++)
                pixel =
                    pixel << 8 | (light + waves[3 * y + channel] + waves[3 * (x + y) + channel]);
            pixels.argb[y * width + x] = pixel;
        }
    return pixels;
}

void set_pixels(Pixels pixels, Rect area, uint32_t argb) {
    for (int y = (int)area.y; y < area.y + area.h; y++)
        for (int x = (int)area.x; x < area.x + area.w; x++)
            pixels.argb[y * pixels.width + x] = argb;
}

GBytes *jpeg_of(Pixels pixels, int quality) {
    const size_t count = (size_t)pixels.width * pixels.height;
    g_autofree guint8 *rgb = g_malloc(3 * count);
    for (size_t i = 0; i < 3 * count; i++)
        rgb[i] = (guint8)(pixels.argb[i / 3] >> (16 - 8 * (i % 3)));
    g_autoptr(GdkPixbuf) pixbuf =
        gdk_pixbuf_new_from_data(rgb, GDK_COLORSPACE_RGB, FALSE, 8, pixels.width, pixels.height,
                                 3 * pixels.width, NULL, NULL);
    g_autofree char *level = g_strdup_printf("%d", quality);
    char *data = NULL;
    gsize size = 0;
    ck_assert(
        gdk_pixbuf_save_to_buffer(pixbuf, &data, &size, "jpeg", NULL, "quality", level, NULL));
    return g_bytes_new_take(data, size);
}

GBytes *webp_of(Pixels pixels, int quality) {
    guint8 *data = NULL;
    const size_t size = WebPEncodeBGRA((const guint8 *)pixels.argb, pixels.width, pixels.height,
                                       4 * pixels.width, (float)quality, &data);
    return g_bytes_new_with_free_func(data, size, WebPFree, data);
}

GBytes *file_with_assets(const char *objects, GBytes *const *files) {
    g_autofree char *quoted = double_quoted(objects);
    GString *json = g_string_new(NULL);
    g_string_printf(json,
                    "{\"format\":\"dyndraw\",\"version\":1,\"view\":{\"x\":-100,\"y\":-150},"
                    "\"objects\":[%s],\"assets\":{",
                    quoted);
    for (int i = 0; files[i]; i++) {
        g_autofree char *uri = image_source_uri(&(ImageSource){NULL, "image/any", files[i]});
        g_string_append_printf(json, "%s\n\"%c\":\"%s\"", i > 0 ? "," : "", 'a' + i, uri);
    }
    return g_string_free_to_bytes(g_string_append(json, "}}"));
}

static Drawing *parse_whole(GBytes *file) {
    g_autoptr(GError) error = NULL;
    Drawing *drawing = drawing_parse_file(file, "test", &error);
    ck_assert_msg(drawing, "%s", error->message);
    return drawing;
}

Drawing *drawing_with_assets(const char *objects, GBytes *const *files) {
    g_autoptr(GBytes) file = file_with_assets(objects, files);
    return parse_whole(file);
}

Drawing *saved_and_opened(const Drawing *drawing) {
    g_autoptr(GBytes) file = drawing_serialize(drawing);
    return parse_whole(file);
}

DynDraw object_in(const Drawing *drawing, const char *id) {
    return scene_object(drawing->scene, index_of(drawing->scene, id));
}

Image *image_in(const Drawing *drawing, const char *id) {
    return object_image(object_in(drawing, id));
}
