#include "support/secret_shot.h"

#include "formats/image/file.h"
#include "paint/image/encode.h"
#include "scene/query.h"

enum { WIDTH = 400, HEIGHT = 200 };

static const Rect SECRET = {100, 60, 80, 30};

Drawing *drawing_with_shot(const char *objects) {
    g_auto(Pixels) pixels = {g_new(uint32_t, (size_t)WIDTH * HEIGHT), WIDTH, HEIGHT};
    for (uint32_t y = 0; y < HEIGHT; y++)
        for (uint32_t x = 0; x < WIDTH; x++)
            pixels.argb[y * WIDTH + x] = rect_contains(SECRET, (Point){x + 0.5, y + 0.5})
                                             ? 0xffff00ff
                                             : 0xff00c000 | x / 4 << 16 | y / 2;
    g_autoptr(GBytes) png = png_encode(pixels);
    g_autofree char *uri = image_source_uri(&(ImageSource){.mime_type = "image/png", .bytes = png});
    g_autofree char *json =
        g_strdup_printf("{'format':'dyndraw','version':1,'view':{'x':-100,'y':-150},'objects':[%s],"
                        "'assets':{'shot':'%s'}}",
                        objects, uri);
    return parse_drawing(json);
}

size_t secret_pixels_shown(Scene *scene) {
    const Rect all = rect_rounded_out(scene_content_bounds(scene));
    if (rect_is_nowhere(all))
        return 0;
    const double scale = MIN(1, 1000 / MAX(all.w, all.h));
    g_auto(Pixels) pixels =
        render_scene(scene, transform_scaling(scale, point_scale(rect_origin(all), -scale)),
                     (int)ceil(all.w * scale), (int)ceil(all.h * scale));
    size_t count = 0;
    for (int i = 0; i < pixels.width * pixels.height; i++)
        count += (pixels.argb[i] & 0xc0c0c0) == 0xc000c0;
    return count;
}
