/* From the pixels of a file to those that are shown. */
#include "formats/image/codecs.h"

#include <lcms2.h>

/* Most profiles are sRGB under another name, and such pixels must stay as they are. */
static bool changes_colors(cmsHTRANSFORM transform) {
    static const guint8 probes[][4] = {{200, 60, 60}, {60, 200, 60},   {60, 60, 200},
                                       {24, 24, 24},  {128, 128, 128}, {255, 255, 255}};
    guint8 results[G_N_ELEMENTS(probes)][4] = {{0}};
    cmsDoTransform(transform, probes, results, G_N_ELEMENTS(probes));
    for (size_t i = 0; i < G_N_ELEMENTS(probes); i++)
        for (size_t channel = 0; channel < 3; channel++)
            if (ABS(probes[i][channel] - results[i][channel]) > 1)
                return true;
    return false;
}

/* May be NULL. */
static cmsHPROFILE profile_of(const Decoded *decoded) {
    if (decoded->profile)
        return cmsOpenProfileFromMem(g_bytes_get_data(decoded->profile, NULL),
                                     (cmsUInt32Number)g_bytes_get_size(decoded->profile));
    if (decoded->gamma == 0)
        return NULL;
    cmsHPROFILE profile = cmsCreate_sRGBProfile();
    cmsToneCurve *curve = cmsBuildGamma(NULL, decoded->gamma);
    cmsWriteTag(profile, cmsSigRedTRCTag, curve); /* to which green and blue are linked */
    cmsFreeToneCurve(curve);
    return profile;
}

static size_t count_of(Pixels pixels) {
    return (size_t)pixels.width * (size_t)pixels.height;
}

/* NULL if there is no profile, or it is damaged, or is for other channels than the format's. */
static cmsHTRANSFORM transform_from(cmsHPROFILE own, cmsUInt32Number format) {
    if (!own)
        return NULL;
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    cmsHTRANSFORM transform =
        cmsCreateTransform(own, format, srgb, TYPE_BGRA_8, INTENT_PERCEPTUAL, 0);
    cmsCloseProfile(srgb);
    return transform;
}

static void convert_colors(Pixels pixels, cmsHPROFILE own) {
    cmsHTRANSFORM transform = transform_from(own, TYPE_BGRA_8);
    if (transform && changes_colors(transform))
        cmsDoTransform(transform, pixels.argb, pixels.argb, (cmsUInt32Number)count_of(pixels));
    g_clear_pointer(&transform, cmsDeleteTransform);
}

static void convert_greys(Pixels pixels, cmsHPROFILE own) {
    cmsHTRANSFORM transform = transform_from(own, TYPE_GRAY_8);
    if (!transform) {
        convert_colors(pixels, own);
        return;
    }
    uint32_t shown[256] = {0};
    for (size_t grey = 0; grey < G_N_ELEMENTS(shown); grey++)
        cmsDoTransform(transform, &(guint8){(guint8)grey}, &shown[grey], 1);
    cmsDeleteTransform(transform);
    for (uint32_t *pixel = pixels.argb; pixel < pixels.argb + count_of(pixels); pixel++)
        *pixel = (*pixel & 0xff000000) | shown[*pixel & 0xff];
}

/* As browsers do when nothing says what the inks look like. */
static uint32_t mix_inks(uint32_t inks) {
    const uint32_t key = inks >> 24;
    return (inks & 0xff) * key / 255 << 16 | (inks >> 8 & 0xff) * key / 255 << 8 |
           (inks >> 16 & 0xff) * key / 255;
}

static void convert_inks(Pixels pixels, cmsHPROFILE own) {
    cmsHTRANSFORM transform = transform_from(own, TYPE_CMYK_8_REV);
    if (transform)
        cmsDoTransform(transform, pixels.argb, pixels.argb, (cmsUInt32Number)count_of(pixels));
    for (uint32_t *pixel = pixels.argb; pixel < pixels.argb + count_of(pixels); pixel++)
        *pixel = 0xff000000 | (transform ? *pixel : mix_inks(*pixel));
    g_clear_pointer(&transform, cmsDeleteTransform);
}

static void convert_to_srgb(Pixels pixels, const Decoded *decoded) {
    static void (*const converters[])(Pixels pixels, cmsHPROFILE own) = {
        [CHANNELS_RGB] = convert_colors,
        [CHANNELS_GREY] = convert_greys,
        [CHANNELS_CMYK] = convert_inks,
    };
    cmsHPROFILE own = profile_of(decoded);
    converters[decoded->channels](pixels, own);
    g_clear_pointer(&own, cmsCloseProfile);
}

static void premultiply(Pixels pixels) {
    const uint32_t *end = pixels.argb + count_of(pixels);
    for (uint32_t *pixel = pixels.argb; pixel < end; pixel++) {
        const uint32_t straight = *pixel, alpha = straight >> 24;
        if (alpha == 0xff)
            continue;
        *pixel = alpha << 24;
        for (int shift = 0; shift < 24; shift += 8)
            *pixel |= ((straight >> shift & 0xff) * alpha + 127) / 255 << shift;
    }
}

/* Takes the pixels. Goes a strip at a time, or a turn would miss the cache at every pixel. */
static Pixels turned_upright(Pixels from, guint8 orientation) {
    enum { STRIP = 64 };
    static const struct {
        bool swaps, mirrors_x, mirrors_y; /* the stored axes */
    } turns[] = {[2] = {0, 1, 0}, [3] = {0, 1, 1}, [4] = {0, 0, 1}, [5] = {1, 0, 0},
                 [6] = {1, 0, 1}, [7] = {1, 1, 1}, [8] = {1, 1, 0}};
    const bool swaps = turns[orientation].swaps;
    const ptrdiff_t width = from.width, height = from.height;
    const ptrdiff_t across = turns[orientation].mirrors_x ? -1 : 1;
    const ptrdiff_t down = turns[orientation].mirrors_y ? -width : width;
    const uint32_t *corner =
        from.argb + (across < 0 ? width - 1 : 0) + (down < 0 ? (height - 1) * width : 0);
    const ptrdiff_t x_step = swaps ? down : across, y_step = swaps ? across : down;
    const Pixels to = {g_new(uint32_t, (size_t)(width * height)), swaps ? from.height : from.width,
                       swaps ? from.width : from.height};
    for (ptrdiff_t left = 0; left < to.width; left += STRIP)
        for (ptrdiff_t y = 0; y < to.height; y++)
            for (ptrdiff_t x = left; x < MIN(left + STRIP, to.width); x++)
                to.argb[y * to.width + x] = corner[x * x_step + y * y_step];
    g_free(from.argb);
    return to;
}

Pixels decoded_take_pixels(Decoded *decoded, guint8 orientation) {
    const Pixels pixels = decoded->pixels;
    decoded->pixels = (Pixels){0};
    convert_to_srgb(pixels, decoded);
    if (!decoded->is_opaque)
        premultiply(pixels);
    return orientation > 1 ? turned_upright(pixels, orientation) : pixels;
}
