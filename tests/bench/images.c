/* Jobs with large images, on top of a diagram. */
#include "bench.h"

#include "formats/image/file.h"

static const Size PHOTO = {8660, 5774}, SCREENSHOT = {3840, 2160};

static Image *made_up_image(Size size) {
    const Pixels pixels = {g_new(uint32_t, (size_t)(size.w * size.h)), (int)size.w, (int)size.h};
    uint32_t *pixel = pixels.argb;
    for (uint32_t y = 0; y < (uint32_t)pixels.height; y++)
        for (uint32_t x = 0; x < (uint32_t)pixels.width; x++)
            *pixel++ = 0xff000000 | (x / 40) << 16 | (y / 30) << 8 | ((x * y) >> 6 & 0x3f);
    return image_new(pixels, (ImageSource){.key = g_strdup("a")});
}

static void show_image(Image *image) {
    Scene *scene = app.editor->document.drawing->scene;
    Entry entry = image_entry_new(image, (Point){0});
    entry.node.box = (Rect){0, 0, 1500, 1500 * image_size(image).h / image_size(image).w};
    scene_insert_one(scene, scene_count(scene), entry);
    move_to((Point){800, 400});
}

static double open_photo(size_t count) {
    g_autoptr(Image) made = made_up_image(PHOTO);
    g_autoptr(GBytes) file = jpeg_encode(made);
    open_diagram(count, "", "");
    return TIME_OF(g_autoptr(Image) photo = image_decode(file, NULL, NULL); show_image(photo));
}

static void wheel_step(int number) {
    turn_wheel(0, number % 2 ? -1 : 1);
}

static void far_step(int number) {
    turn_wheel(0, number % 2 ? -8 : 8);
}

static double step_over(size_t count, Size size, unsigned held, void (*step)(int)) {
    g_autoptr(Image) image = made_up_image(size);
    open_diagram(count, "", "");
    show_image(image);
    app.held = held;
    return median_step(step);
}

static double pan_photo(size_t count) {
    return step_over(count, PHOTO, 0, far_step);
}

static double zoom_photo(size_t count) {
    return step_over(count, PHOTO, MOD_CTRL, wheel_step);
}

static void crop_step(int number) {
    Scene *scene = app.editor->document.drawing->scene;
    g_autofree char *json = g_strdup_printf("{'type':'image','crop':[%d,0,3000,2000]}", number + 1);
    g_autoptr(Drawing) model = parse_objects(json);
    object_set(scene_edit_object(scene, scene_count(scene) - 1), "crop",
               object_get(scene_object(model->scene, 0), "crop"));
    send_event((InputEvent){.kind = INPUT_TICK});
}

static double crop_screenshot(size_t count) {
    return step_over(count, SCREENSHOT, 0, crop_step);
}

const Job image_jobs[] = {
    {"50-megapixel photo: open", open_photo},
    {"50-megapixel photo: pan", pan_photo},
    {"50-megapixel photo: zoom", zoom_photo},
    {"4K screenshot: change the crop", crop_screenshot},
    {0},
};
