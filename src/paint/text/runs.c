#include "paint/text/runs.h"

#include "paint/text/face.h"
#include "paint/text/layout.h"

#include <string.h>

static const char ELLIPSIS[] = "…";

enum { CONTROL_PICTURES = 0x2400, REPLACEMENT_CHARACTER = 0xfffd };

typedef enum { INK_NONE, INK_SHOWN, INK_WITHHELD } Ink;

typedef struct {
    const char *text;
    RunCluster extent;
    Face *face;
    Color color;
    double size;
    bool right_to_left;
    double left;
    Ink ink;
} Cluster;

typedef struct {
    const ShapedText *text;
    const Glyph *next_glyph;
    GArray *line; /* of Cluster, left to right */
    double baseline;
    RunVisitor visit;
    void *data;
} Reader;

static Cluster *cluster_at(const Reader *reader, size_t i) {
    return &g_array_index(reader->line, Cluster, i);
}

static Ink ink_of(RunCluster cluster) {
    Ink ink = INK_NONE;
    for (const Glyph *glyph = cluster.glyphs; glyph < cluster.glyphs + cluster.glyph_count;
         glyph++) {
        if (rect_is_nowhere(face_glyph_metrics(glyph->face, glyph->index).ink))
            continue;
        if (!glyph->is_withheld)
            return INK_SHOWN;
        ink = INK_WITHHELD;
    }
    return ink;
}

/* Whether the item's glyph `i` and the one at its left belong together, as a mark does with its
 * letter. */
static bool joins_left(const PangoGlyphItem *item, const char *text, int i) {
    const int here = item->glyphs->log_clusters[i], left = item->glyphs->log_clusters[i - 1];
    return here == left || item->item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS ||
           g_unichar_iszerowidth(g_utf8_get_char(text + MAX(here, left)));
}

/* Takes glyphs from the shaped text in the order that paragraph.c put them there. */
static void read_item(Reader *reader, const PangoGlyphItem *item, const char *paragraph, double x,
                      double unit) {
    const PangoGlyphString *glyphs = item->glyphs;
    const char *text = paragraph + item->item->offset;
    const bool right_to_left = item->item->analysis.level % 2;
    for (int first = 0, end = 0; first < glyphs->num_glyphs; first = end) {
        Cluster cluster = {.extent.glyphs = reader->next_glyph,
                           .face = face_for(item->item->analysis.font),
                           .right_to_left = right_to_left,
                           .left = x};
        do {
            cluster.extent.glyph_count += glyphs->glyphs[end].glyph != PANGO_GLYPH_EMPTY;
            x += glyphs->glyphs[end].geometry.width * unit;
        } while (++end < glyphs->num_glyphs && joins_left(item, text, end));
        reader->next_glyph += cluster.extent.glyph_count;

        const int start = glyphs->log_clusters[right_to_left ? end - 1 : first];
        const int next = right_to_left ? first - 1 : end;
        const int stop = next >= 0 && next < glyphs->num_glyphs ? glyphs->log_clusters[next]
                                                                : item->item->length;
        const bool is_ellipsis = item->item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS;
        cluster.text = is_ellipsis ? ELLIPSIS : text + start;
        cluster.extent.length = is_ellipsis ? strlen(ELLIPSIS) : (size_t)(stop - start);
        cluster.color = cluster.extent.glyph_count > 0 ? cluster.extent.glyphs->color : COLOR_NONE;
        cluster.size =
            cluster.extent.glyph_count > 0 ? glyph_size(reader->text, cluster.extent.glyphs) : 0;
        cluster.ink = ink_of(cluster.extent);
        g_array_append_val(reader->line, cluster);
    }
}

void append_printable(GString *out, const char *text, size_t length) {
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        const bool is_noncharacter = (c & 0xfffe) == 0xfffe || (c >= 0xfdd0 && c <= 0xfdef);
        /* A run has one direction already. */
        const bool is_directional = (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) ||
                                    c == 0x200e || c == 0x200f;
        if (c < ' ')
            g_string_append_unichar(out, CONTROL_PICTURES + c);
        else if (!is_directional)
            g_string_append_unichar(
                out, is_noncharacter || g_unichar_iscntrl(c) ? REPLACEMENT_CHARACTER : c);
    }
}

static void visit_run(const Reader *reader, size_t first, size_t end) {
    const Cluster *leftmost = cluster_at(reader, first);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree RunCluster *clusters = g_new(RunCluster, end - first);
    for (size_t i = 0; i < end - first; i++) {
        const Cluster *cluster =
            cluster_at(reader, leftmost->right_to_left ? end - 1 - i : first + i);
        const size_t before = text->len;
        append_printable(text, cluster->text, cluster->extent.length);
        clusters[i] = cluster->extent;
        clusters[i].length = text->len - before;
    }
    /* Unkerned, since kerning would tell of a withheld neighbour. */
    const Cluster *rightmost = cluster_at(reader, end - 1);
    double right = rightmost->left;
    for (size_t i = 0; i < rightmost->extent.glyph_count; i++) {
        const Glyph *glyph = &rightmost->extent.glyphs[i];
        right = MAX(right, glyph->x + face_glyph_metrics(glyph->face, glyph->index).advance *
                                          rightmost->size);
    }
    const TextRun run = {
        .text = text->str,
        .clusters = clusters,
        .cluster_count = end - first,
        .face = leftmost->face,
        .size = leftmost->size,
        .color = leftmost->color,
        .right_to_left = leftmost->right_to_left,
        .origin = {leftmost->left, reader->baseline},
        .width = right - leftmost->left,
    };
    reader->visit(reader->data, &run);
}

static bool continues(const Cluster *left, const Cluster *cluster) {
    return cluster->extent.glyph_count > 0 && cluster->face == left->face &&
           cluster->size == left->size && cluster->color == left->color &&
           cluster->right_to_left == left->right_to_left;
}

/* Nothing in the range is withheld. A cluster with no glyph, such as a tab, only parts runs. */
static void visit_stretch(const Reader *reader, size_t first, size_t end) {
    while (first < end && cluster_at(reader, first)->ink == INK_NONE)
        first++;
    while (first < end && cluster_at(reader, end - 1)->ink == INK_NONE)
        end--;
    for (size_t next = first + 1; first < end; first = next++) {
        if (cluster_at(reader, first)->extent.glyph_count == 0)
            continue;
        while (next < end && continues(cluster_at(reader, first), cluster_at(reader, next)))
            next++;
        visit_run(reader, first, next);
    }
}

static void finish_line(Reader *reader) {
    for (size_t first = 0, i = 0; i <= reader->line->len; i++)
        if (i == reader->line->len || cluster_at(reader, i)->ink == INK_WITHHELD) {
            visit_stretch(reader, first, i);
            first = i + 1;
        }
    g_array_set_size(reader->line, 0);
}

static void read_paragraph(Reader *reader, const PlacedParagraph *placed, double unit) {
    PangoLayout *pango = placed->paragraph->pango;
    g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(pango);
    do {
        const PangoGlyphItem *item = pango_layout_iter_get_run_readonly(iter);
        if (!item) {
            reader->baseline = placed->origin.y + pango_layout_iter_get_baseline(iter) * unit;
            finish_line(reader);
        } else if (item->item->analysis.font) {
            PangoRectangle box;
            pango_layout_iter_get_run_extents(iter, NULL, &box);
            read_item(reader, item, pango_layout_get_text(pango), placed->origin.x + box.x * unit,
                      unit);
        }
    } while (pango_layout_iter_next_run(iter));
}

void text_visit_runs(const ShapedText *text, RunVisitor visit, void *data) {
    TextStyle style;
    const char *source = shaped_text_source(text, &style);
    const Layout *layout = layout_for(source, &style);
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(Cluster));
    Reader reader = {
        .text = text, .next_glyph = text->glyphs, .line = line, .visit = visit, .data = data};
    for (size_t i = 0; i < layout->count; i++)
        read_paragraph(&reader, &layout->at[i], layout_unit(&style));
}

void text_paint_color_glyphs(const ShapedText *text, Point top_left,
                             void (*image)(void *self, Image *image, Rect box), void *self) {
    for (const Glyph *glyph = text->glyphs; glyph < text->glyphs + text->count; glyph++) {
        Rect box;
        Image *picture =
            glyph->is_withheld ? NULL : face_glyph_image(glyph->face, glyph->index, &box);
        const Point origin = point_add(top_left, (Point){glyph->x, glyph->y});
        if (picture)
            image(self, picture,
                  transform_rect(transform_scaling(glyph_size(text, glyph), origin), box));
    }
}
