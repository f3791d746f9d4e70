/* Encodes pixels as a lossy WebP. */
#include "base/progress.h"
#include "paint/image/encode.h"
#include "paint/image/png_parts.h"

#include <webp/encode.h>

enum { QUALITY = 85, EFFORT = 2 };

static int goes_on(int percent, const WebPPicture *picture) {
    (void)percent, (void)picture;
    return !work_is_cancelled();
}

static int append(const uint8_t *data, size_t size, const WebPPicture *picture) {
    g_byte_array_append(picture->custom_ptr, data, (guint)size);
    return true;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPPicture, WebPPictureFree)

GBytes *webp_encode(Pixels pixels) {
    const size_t count = (size_t)pixels.width * (size_t)pixels.height;
    g_autofree uint32_t *straight = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        straight[i] = pixel_unpremultiplied(pixels.argb[i]);
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_auto(WebPPicture) picture = {.use_argb = true,
                                   .width = pixels.width,
                                   .height = pixels.height,
                                   .argb = straight,
                                   .argb_stride = pixels.width,
                                   .writer = append,
                                   .custom_ptr = file,
                                   .progress_hook = goes_on};
    WebPConfig config;
    if (!WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, QUALITY))
        return NULL;
    config.method = EFFORT;
    return WebPEncode(&config, &picture) ? g_byte_array_free_to_bytes(g_steal_pointer(&file))
                                         : NULL;
}
