/* Colours, and the palettes that widgets take theirs from. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t Color; /* 0xRRGGBBAA, not premultiplied */

#define COLOR_NONE ((Color)0)
#define COLOR_WHITE ((Color)0xffffffff)
#define COLOR_BLACK ((Color)0x000000ff)
#define COLOR_INK ((Color)0x1e1e1eff)
#define COLOR_MARK ((Color)0xdc2626ff) /* the red of annotations on an image */

typedef struct {
    char text[sizeof "#rrggbbaa"];
} ColorName;

/* Reads #rgb, #rrggbb, #rrggbbaa or none, in either letter case. */
bool color_parse(const char *text, Color *color);
ColorName color_name(Color color);

/* Channel 0 is red and 3 is alpha; the result runs from 0 to 1. */
double color_channel(Color color, int channel);
bool color_is_visible(Color color);
bool color_is_opaque(Color color);
Color color_mix(Color from, Color to, double t);
Color color_faded(Color color, double opacity);

/* Ink or white, whichever reads better on `background` laid over white. */
Color color_legible_on(Color background);

typedef struct {
    Color accent;
    Color accent_soft; /* behind what is chosen */
    Color accent_text;
    Color text;
    Color muted; /* secondary text */
    Color line;
    Color surface; /* panels and popups */
    Color track;   /* grooves and wells */
    Color field;   /* inside a text box */
    Color field_line;
} Theme;

/* A drawing's widgets look the same whatever the app around them does. */
extern const Theme theme_document;
extern const Theme theme_light, theme_dark;

/* The theme with another accent, and tints to match. It is never freed. */
const Theme *theme_with_accent(const Theme *theme, Color accent);
