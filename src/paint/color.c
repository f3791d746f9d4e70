#include "paint/color.h"

#include <glib.h>
#include <math.h>
#include <string.h>

const Theme theme_document = {
    .accent = 0x4f46e5ff,
    .accent_soft = 0xe0e7ffff,
    .accent_text = 0x4338caff,
    .text = 0x111827ff,
    .muted = 0x6b7280ff,
    .line = 0xd1d5dbff,
    .surface = COLOR_WHITE,
    .track = 0xd9dce2ff,
    .field = COLOR_WHITE,
    .field_line = 0xcbd0d8ff,
};

const Theme theme_light = {
    .accent = 0x4f46e5ff,
    .accent_soft = 0xe0e7ffff,
    .accent_text = 0x4338caff,
    .text = 0x1f2937ff,
    .muted = 0x666e7dff,
    .line = 0xe2e4e9ff,
    .surface = COLOR_WHITE,
    .track = 0xe2e4e9ff,
    .field = 0xf3f4f6ff,
    .field_line = 0xf3f4f6ff,
};

const Theme theme_dark = {
    .accent = 0x6d66f6ff,
    .accent_soft = 0x3a3878ff,
    .accent_text = 0xc3c6ffff,
    .text = 0xe9ebefff,
    .muted = 0xa2a8b4ff,
    .line = 0x3c3f48ff,
    .surface = 0x24262cff,
    .track = 0x474b56ff,
    .field = 0x32353dff,
    .field_line = 0x32353dff,
};

bool color_parse(const char *text, Color *color) {
    if (g_ascii_strcasecmp(text, "none") == 0) {
        *color = COLOR_NONE;
        return true;
    }
    if (*text++ != '#')
        return false;
    const size_t digits = strlen(text);
    if (digits != 3 && digits != 6 && digits != 8)
        return false;
    Color value = 0;
    for (; *text; text++) {
        if (!g_ascii_isxdigit(*text))
            return false;
        const Color digit = (Color)g_ascii_xdigit_value(*text);
        value = digits == 3 ? value << 8 | digit * 0x11 : value << 4 | digit;
    }
    *color = digits == 8 ? value : value << 8 | 0xff;
    return true;
}

ColorName color_name(Color color) {
    if (color == COLOR_NONE)
        return (ColorName){"none"};
    ColorName name = {"#"};
    for (int digit = 1; digit <= (color_is_opaque(color) ? 6 : 8); digit++)
        name.text[digit] = "0123456789abcdef"[color >> (32 - 4 * digit) & 0xf];
    return name;
}

double color_channel(Color color, int channel) {
    return (color >> (24 - 8 * channel) & 0xff) / 255.0;
}

bool color_is_visible(Color color) {
    return (color & 0xff) != 0;
}

bool color_is_opaque(Color color) {
    return (color & 0xff) == 0xff;
}

Color color_mix(Color from, Color to, double t) {
    Color mixed = 0;
    for (int channel = 0; channel < 4; channel++) {
        const double value =
            color_channel(from, channel) * (1 - t) + color_channel(to, channel) * t;
        mixed = mixed << 8 | (Color)lround(255 * value);
    }
    return mixed;
}

Color color_faded(Color color, double opacity) {
    return color_mix(color & 0xffffff00, color, opacity);
}

Color color_legible_on(Color background) {
    const Color seen = color_mix(COLOR_WHITE, background | 0xff, color_channel(background, 3));
    const double luma = 0.299 * color_channel(seen, 0) + 0.587 * color_channel(seen, 1) +
                        0.114 * color_channel(seen, 2);
    return luma > 0.56 ? COLOR_INK : COLOR_WHITE;
}

static guint hash_theme(const void *theme) {
    return ((const Theme *)theme)->accent;
}

static gboolean themes_equal(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Theme)) == 0;
}

const Theme *theme_with_accent(const Theme *theme, Color accent) {
    static GHashTable *made;
    if (accent == theme->accent)
        return theme;
    Theme tinted = *theme;
    tinted.accent = accent;
    tinted.accent_soft = color_mix(theme->surface, accent, 0.16);
    /* A pale accent needs more black before it can be read as text. */
    tinted.accent_text =
        color_mix(accent, COLOR_BLACK, color_legible_on(accent) == COLOR_INK ? 0.45 : 0.15);
    made = made ? made : g_hash_table_new(hash_theme, themes_equal);
    if (!g_hash_table_contains(made, &tinted))
        g_hash_table_add(made, g_memdup2(&tinted, sizeof tinted));
    return g_hash_table_lookup(made, &tinted);
}
