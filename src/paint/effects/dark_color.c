#include "paint/effects/dark_color.h"

#include <glib.h>
#include <math.h>

/* A contrast ratio is that of two luminances, each with FLARE added. */
static const double FLARE = 0.05, DARK_PAPER = 0.011;

/* A shadow is this dark, and this faint. */
static const double SHADOW_LUMINANCE = 0.05, SHADOW_ALPHA = 0.13;

enum { HALVINGS = 14, MEMO_BITS = 8 };

typedef struct {
    double r, g, b;
} Linear;

/* A hue and its strength, as the last two coordinates of Oklab. */
typedef struct {
    double a, b;
} Chroma;

static double decoded(double value) {
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static Color encoded(double light) {
    light = CLAMP(light, 0, 1);
    return (Color)lround(
        255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055));
}

static Linear linear_of(Color color) {
    return (Linear){decoded(color_channel(color, 0)), decoded(color_channel(color, 1)),
                    decoded(color_channel(color, 2))};
}

static double luminance_of(Linear c) {
    return 0.2126 * c.r + 0.7152 * c.g + 0.0722 * c.b;
}

static Chroma chroma_of(Linear c) {
    const double l = cbrt(0.4122214708 * c.r + 0.5363325363 * c.g + 0.0514459929 * c.b),
                 m = cbrt(0.2119034982 * c.r + 0.6806995451 * c.g + 0.1073969566 * c.b),
                 s = cbrt(0.0883024619 * c.r + 0.2817188376 * c.g + 0.6299787005 * c.b);
    return (Chroma){1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
                    0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

static double cubed(double x) {
    return x * x * x;
}

static Linear from_oklab(double lightness, Chroma c) {
    const double l = cubed(lightness + 0.3963377774 * c.a + 0.2158037573 * c.b),
                 m = cubed(lightness - 0.1055613458 * c.a - 0.0638541728 * c.b),
                 s = cubed(lightness - 0.0894841775 * c.a - 1.2914855480 * c.b);
    return (Linear){4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
                    -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
                    -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s};
}

static Linear with_luminance(Chroma chroma, double luminance) {
    double lightness = 0.5, step = 0.25;
    for (int i = 0; i < HALVINGS; i++, step /= 2)
        lightness += luminance_of(from_oklab(lightness, chroma)) < luminance ? step : -step;
    return from_oklab(lightness, chroma);
}

/* Keeps as much of the chroma as a screen can show at the new luminance. */
static Color mirrored(Color color) {
    const Linear given = linear_of(color);
    const Chroma chroma = chroma_of(given);
    const double luminance =
        (1 + FLARE) * (DARK_PAPER + FLARE) / (luminance_of(given) + FLARE) - FLARE;
    Linear best = {luminance, luminance, luminance};
    double kept = 0, step = 0.5;
    for (int i = 0; i < HALVINGS; i++, step /= 2) {
        const double share = kept + step;
        const Linear c = with_luminance((Chroma){chroma.a * share, chroma.b * share}, luminance);
        if (MIN(c.r, MIN(c.g, c.b)) >= 0 && MAX(c.r, MAX(c.g, c.b)) <= 1) {
            best = c;
            kept = share;
        }
    }
    return encoded(best.r) << 24 | encoded(best.g) << 16 | encoded(best.b) << 8 | (color & 0xff);
}

double color_luminance(Color color) {
    return luminance_of(linear_of(color));
}

bool color_is_light(Color color) {
    return color_legible_on(color) != COLOR_WHITE;
}

Color color_for_dark(Color color) {
    static _Thread_local struct { Color light, dark; } memo[1 << MEMO_BITS];
    const unsigned slot = color * 2654435761U >> (32 - MEMO_BITS);
    if (memo[slot].light != color) {
        const bool is_shadow =
            color_channel(color, 3) < SHADOW_ALPHA && color_luminance(color) < SHADOW_LUMINANCE;
        memo[slot].light = color;
        memo[slot].dark = is_shadow ? color : mirrored(color);
    }
    return memo[slot].dark;
}
