#include "formats/excalidraw/write/text.h"

#include "object/json_writer.h"
#include "paint/text/layout.h"
#include "paint/text/runs.h"
#include "trait/shared.h"

#include <string.h>

typedef struct {
    const char *word; /* in the name of our font, in lower case */
    int family;
    double drop;  /* of the baseline below the middle of a line, at size 1 */
    double width; /* of a text in it, against the same in ours */
} Font;

enum { HELVETICA = 2, CASCADIA = 3, EXCALIFONT = 5, NUNITO = 6 };

static const Font fonts[] = {
    {"mono", CASCADIA, 0.347, 0.97},   {"courier", CASCADIA, 0.347, 0.97},
    {"comic", EXCALIFONT, 0.256, 1.1}, {"helvetica", HELVETICA, 0.27, 1},
    {"arial", HELVETICA, 0.27, 1},     {"liberation", HELVETICA, 0.27, 1},
    {"", NUNITO, 0.329, 0.95},
};

/* Excalidraw cuts a text off near its box, and some words run wider in its fonts than most. */
static const double ROOM_TO_SPARE = 0.1;

static const double RUN_LINE_HEIGHT = 1.25;

typedef struct {
    Board *board;
    Transform place;
    Color color;
    double opacity;
    double size;
    const Font *font;
} Typist;

typedef struct {
    const char *shown, *unwrapped;
    unsigned lines;
    Rect box;
    double baseline; /* of the first line */
    double anchor;   /* 0: aligned left; 0.5: centred; 1: right */
    bool wraps;
} Passage;

static const Font *font_like(const char *name) {
    g_autofree char *lower = g_ascii_strdown(name ? name : FONT_DEFAULT, -1);
    const Font *font = fonts;
    while (!strstr(lower, font->word))
        font++;
    return font;
}

static void add_passage(const Typist *typist, Passage passage, Color color) {
    const double pitch = passage.box.h / passage.lines, size = typist->size / typist->font->width;
    passage.box.y = passage.baseline - pitch / 2 - typist->font->drop * size;
    passage.box.x -= ROOM_TO_SPARE * passage.box.w * passage.anchor;
    passage.box.w *= 1 + ROOM_TO_SPARE;
    const Pose pose = pose_of(passage.box, typist->place);
    GString *out =
        board_add(
            typist->board,
            (Element){"text", pose, {color, 1, DASH_SOLID}, .transparency = 1 - typist->opacity})
            ->members;
    json_put_string(out, "text", passage.shown);
    json_put_string(out, "originalText", passage.unwrapped);
    json_put_number(out, "fontFamily", typist->font->family);
    json_put_number(out, "fontSize", size * transform_scale(typist->place));
    json_put_number(out, "lineHeight", pitch / size);
    json_put_string(out, "textAlign",
                    passage.anchor == 0   ? "left"
                    : passage.anchor == 1 ? "right"
                                          : "center");
    json_put_flag(out, "autoResize", !passage.wraps);
}

static void add_run(void *data, const TextRun *run) {
    Typist *typist = data;
    typist->size = run->size;
    const Rect box = {run->origin.x, 0, run->width, RUN_LINE_HEIGHT * run->size};
    add_passage(typist, (Passage){run->text, run->text, 1, box, run->origin.y, 0, false},
                run->color != COLOR_NONE ? run->color : typist->color);
}

/* Gives the number of lines. */
static unsigned append_lines(GString *out, const Layout *layout) {
    unsigned count = 0;
    for (size_t i = 0; i < layout->count; i++) {
        PangoLayout *pango = layout->at[i].paragraph->pango;
        for (const GSList *rest = pango_layout_get_lines_readonly(pango); rest; rest = rest->next) {
            const PangoLayoutLine *line = rest->data;
            const char *start = pango_layout_get_text(pango) + line->start_index;
            const bool ends_at_space = rest->next && line->length && start[line->length - 1] == ' ';
            g_string_append(out, count++ > 0 ? "\n" : "");
            g_string_append_len(out, start, line->length - ends_at_space);
        }
    }
    return count;
}

static void add_whole(const Typist *typist, const ShapedText *text) {
    TextStyle style;
    const char *source = shaped_text_source(text, &style);
    const Layout *layout = layout_for(source, &style);
    g_autoptr(GString) shown = g_string_new(NULL);
    const unsigned lines = append_lines(shown, layout);
    const PlacedParagraph *first = &layout->at[0];
    const bool at_right =
        style.align == ALIGN_RIGHT || (style.align == ALIGN_START && text->right_to_left);
    add_passage(typist,
                (Passage){shown->str, source, lines, rect_of_size(text->size),
                          first->origin.y + pango_layout_get_baseline(first->paragraph->pango) *
                                                layout_unit(&style),
                          style.align == ALIGN_CENTER ? 0.5 : at_right,
                          .wraps = lines > layout->count},
                typist->color);
}

static bool is_uniform(const ShapedText *text) {
    for (size_t i = 0; i < text->count; i++)
        if (text->glyphs[i].is_withheld || text->glyphs[i].color != COLOR_NONE ||
            text->glyphs[i].growth != 0)
            return false;
    return true;
}

/* Bold is how our hand-drawn font stands in for Excalidraw's. */
static void count_lost_lettering(Board *board, const TextStyle *style, const Font *font) {
    const bool is_bold = style->weight >= WEIGHT_BOLD && font->family != EXCALIFONT;
    bool has_emphasis = is_bold || style->italic;
    for (size_t i = 0; i < LIST_COUNT(style->spans); i++)
        has_emphasis |= style->spans->at[i].format.bold == EMPHASIS_ON ||
                        style->spans->at[i].format.italic == EMPHASIS_ON;
    board->losses.of[LOST_EMPHASIS] += has_emphasis;
    board->losses.of[LOST_FONT] +=
        !*font->word && style->font && strcmp(style->font, FONT_DEFAULT) != 0;
}

void board_add_text(Board *board, const ShapedText *text, Transform place, Color color,
                    double opacity) {
    TextStyle style;
    shaped_text_source(text, &style);
    Typist typist = {board, place, color, opacity, text->font_size, font_like(style.font)};
    count_lost_lettering(board, &style, typist.font);
    if (style.fit != TEXT_ELLIPSIS && is_uniform(text))
        add_whole(&typist, text);
    else
        text_visit_runs(text, add_run, &typist);
}
