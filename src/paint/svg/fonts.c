#include "paint/svg/fonts.h"

#include "paint/svg/markup.h"
#include "paint/svg/woff.h"
#include "paint/text/face.h"

typedef struct {
    hb_face_t *tables;
    char *descriptors; /* in CSS */
    hb_set_t *characters;
} Font;

struct SvgFonts {
    GPtrArray *used;     /* in the order of first use, so that the bytes never vary */
    GHashTable *by_face; /* a face with a made-up slant or weight shares its font */
};

static void font_free(void *self) {
    Font *font = self;
    g_free(font->descriptors);
    hb_set_destroy(font->characters);
    g_free(font);
}

SvgFonts *svg_fonts_new(void) {
    const SvgFonts fonts = {g_ptr_array_new_with_free_func(font_free),
                            g_hash_table_new(NULL, NULL)};
    return g_memdup2(&fonts, sizeof fonts);
}

void svg_fonts_free(SvgFonts *fonts) {
    g_ptr_array_unref(fonts->used);
    g_hash_table_unref(fonts->by_face);
    g_free(fonts);
}

/* They describe the font itself, so a reader makes up a slant or a weight just where we did. */
static char *descriptors_of(const Face *face) {
    hb_font_t *shaper = face_shaper(face);
    GString *css = g_string_new("font-family:");
    svg_family(css, face);
    g_string_append_printf(css, ";font-weight:%d",
                           (int)hb_style_get_value(shaper, HB_STYLE_TAG_WEIGHT));
    if (face_name(face)->italic && (hb_style_get_value(shaper, HB_STYLE_TAG_ITALIC) != 0 ||
                                    hb_style_get_value(shaper, HB_STYLE_TAG_SLANT_ANGLE) != 0))
        g_string_append(css, ";font-style:italic");
    return g_string_free(css, FALSE);
}

static Font *font_for(SvgFonts *fonts, Face *face) {
    Font *font = g_hash_table_lookup(fonts->by_face, face);
    if (font)
        return font;
    g_autofree char *descriptors = descriptors_of(face);
    for (guint i = 0; !font && i < fonts->used->len; i++)
        if (g_str_equal(((Font *)fonts->used->pdata[i])->descriptors, descriptors))
            font = fonts->used->pdata[i];
    if (!font) {
        font = g_new(Font, 1);
        *font = (Font){hb_font_get_face(face_shaper(face)), g_steal_pointer(&descriptors),
                       hb_set_create()};
        g_ptr_array_add(fonts->used, font);
    }
    g_hash_table_insert(fonts->by_face, face, font);
    return font;
}

static void add_characters(Font *font, const char *text, bool right_to_left) {
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        hb_set_add(font->characters, character);
        if (right_to_left && g_unichar_get_mirror_char(character, &character))
            hb_set_add(font->characters, character);
    }
}

void svg_fonts_add(SvgFonts *fonts, const TextRun *run) {
    if (face_color_font(run->face)) /* its glyphs are written as images */
        return;
    Font *font = font_for(fonts, run->face);
    add_characters(font, run->text, run->right_to_left);
    if (g_str_is_ascii(run->text))
        return;
    /* A shaper may join an accent to its letter, or part them. */
    g_autofree char *joined = g_utf8_normalize(run->text, -1, G_NORMALIZE_NFC);
    g_autofree char *parted = g_utf8_normalize(run->text, -1, G_NORMALIZE_NFD);
    add_characters(font, joined, false);
    add_characters(font, parted, false);
}

void svg_fonts_write(const SvgFonts *fonts, GString *out) {
    for (guint i = 0; i < fonts->used->len; i++) {
        const Font *font = fonts->used->pdata[i];
        g_autoptr(GBytes) woff = woff_subset(font->tables, font->characters);
        if (!woff)
            continue;
        g_autofree char *encoded =
            g_base64_encode(g_bytes_get_data(woff, NULL), g_bytes_get_size(woff));
        g_string_append_printf(out,
                               "<style>@font-face{%s;src:url(data:font/woff;base64,%s)}</style>\n",
                               font->descriptors, encoded);
    }
}
