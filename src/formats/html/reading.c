#include "formats/html/reading.h"

#include "paint/culling/painter.h"
#include "paint/culling/seen_text.h"
#include "paint/picture_ink.h"
#include "scene/query.h"

static void passage_free(void *self) {
    Passage *passage = self;
    g_free(passage->words);
    g_free(passage);
}

Reading reading_new(const Plan *plan, size_t index) {
    const Fate fate = plan->fates[index];
    return (Reading){plan, index,
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, passage_free),
                     .shows_nothing = !fate.is_present || fate.is_blank};
}

void reading_finish(Reading *reading) {
    g_hash_table_unref(reading->passages);
}

const Passage *reading_find(const Reading *reading, const char *text) {
    return g_hash_table_lookup(reading->passages, text);
}

static char *source_of(const ShapedText *text) {
    TextStyle style;
    return (char *)shaped_text_source(text, &style);
}

static void add_to_table(void *table, const ShapedText *text) {
    g_hash_table_insert(table, source_of(text), (ShapedText *)text);
}

/* By their sources. It borrows from the picture. */
static GHashTable *texts_in(const Picture *picture) {
    GHashTable *texts = g_hash_table_new(g_str_hash, g_str_equal);
    picture_visit_texts(picture, add_to_table, texts);
    return texts;
}

static void cover_nothing(const void *data, Mask *mask) {
    (void)data, (void)mask;
}

static Picture *within_own_clips(const Reading *reading, const Picture *own) {
    g_autoptr(SeenPixels) pixels = seen_pixels_new(0);
    g_autoptr(CullingPainter) culler =
        culling_painter_new(scene_transform(reading->plan->scene, reading->index),
                            (Cover){.paint = cover_nothing}, pixels);
    return culling_replay(culler, own);
}

/* One state of the object. */
typedef struct {
    Reading *reading;
    GHashTable *whole, *seen;
} State;

static void add_passage(void *data, const ShapedText *painted) {
    const State *state = data;
    const char *source = source_of(painted);
    const ShapedText *seen = g_hash_table_lookup(state->seen, source);
    Passage passage = {.glyphs = seen ? seen_glyph_count(seen) : 0,
                       .state = state->reading->states};
    passage.is_covered = passage.glyphs < seen_glyph_count(painted);
    const Passage *known = reading_find(state->reading, source);
    if (known && (known->state == 0 || known->glyphs >= passage.glyphs))
        return;
    const ShapedText *shown = passage.is_covered ? seen : g_hash_table_lookup(state->whole, source);
    passage.words = shown ? seen_words(shown, true) : g_strdup("");
    state->reading->has_covered |= passage.is_covered;
    g_hash_table_insert(state->reading->passages, g_strdup(source),
                        g_memdup2(&passage, sizeof passage));
}

void reading_add(Reading *reading, DynDraw object) {
    if (reading->shows_nothing)
        return;
    const DrawContext context = scene_context(reading->plan->scene, reading->index);
    g_autoptr(Picture) own = draw_record(object, &context);
    g_autoptr(Picture) painted = within_own_clips(reading, own);
    g_autoptr(Picture) seen = visible_part(reading->plan->visible, reading->index, own);
    g_autoptr(GHashTable) whole_texts = texts_in(own), seen_texts = texts_in(seen);
    picture_visit_texts(painted, add_passage, &(State){reading, whole_texts, seen_texts});
    reading->states++;
}
