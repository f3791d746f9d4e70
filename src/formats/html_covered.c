#include "formats/html_covered.h"

#include "formats/html_text_filter.h"
#include "object/widget.h"
#include "paint/sieve.h"
#include "scene/query.h"
#include "trait/shared.h"

/* Stands for an option, which must stay so that the others keep their places. */
static const char BLANK[] = LABEL_DOT;

/* The glyphs of each text, as from count_glyphs. */
typedef struct {
    GHashTable *painted, *seen;
} Tally;

static void tally_finish(Tally *tally) {
    g_hash_table_unref(tally->painted);
    g_hash_table_unref(tally->seen);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tally, tally_finish)

static void cover_nothing(const void *data, Mask *mask) {
    (void)data, (void)mask;
}

/* What the object itself clips away can be scrolled to, so it counts as neither. */
static Tally tally_of(const Plan *plan, size_t index) {
    g_autoptr(Picture) own = scene_record(plan->scene, index);
    g_autoptr(SeenPixels) pixels = seen_pixels_new(0);
    g_autoptr(Sieve) sieve =
        sieve_new(scene_transform(plan->scene, index), (Cover){NULL, cover_nothing, 0}, pixels);
    g_autoptr(Picture) painted = sieve_sift(sieve, own);
    g_autoptr(Picture) seen = visible_part(plan->visible, index, own);
    return (Tally){count_glyphs(painted), count_glyphs(seen ? seen : painted)};
}

static Covered coverage_in(const Tally *tally, const char *text) {
    const guint painted = GPOINTER_TO_UINT(g_hash_table_lookup(tally->painted, text));
    const guint seen = GPOINTER_TO_UINT(g_hash_table_lookup(tally->seen, text));
    return seen >= painted ? COVERED_NOT : seen > 0 ? COVERED_PARTLY : COVERED_WHOLLY;
}

Covered text_coverage(const Plan *plan, size_t index, const char *text) {
    g_auto(Tally) tally = tally_of(plan, index);
    return coverage_in(&tally, text);
}

static char *row_less_covered(const Tally *tally, const char *row) {
    if (coverage_in(tally, row) == COVERED_WHOLLY)
        return g_strdup(BLANK);
    g_auto(GStrv) cells = widget_cells(row);
    bool is_changed = false;
    for (char **cell = cells; *cell; cell++)
        if (coverage_in(tally, *cell) == COVERED_WHOLLY) {
            g_free(*cell);
            *cell = g_strdup(BLANK);
            is_changed = true;
        }
    return is_changed ? g_strjoinv("|", cells) : g_strdup(row);
}

static void blank_options(const Tally *tally, const Property *property, void *self) {
    const Texts *options = property_get(property, self).texts;
    if (!options)
        return;
    Texts *left = LIST_NEW(Texts, options->count);
    for (size_t i = 0; i < options->count; i++) {
        g_autofree char *row = row_less_covered(tally, symbol_text(options->at[i]));
        left->at[i] = symbol_intern(row);
    }
    property_set(property, self, (Value){.texts = left});
    shared_unref(left);
}

BoxDraw widget_without_covered_texts(const Plan *plan, size_t index) {
    const BoxDraw copy = object_clone(scene_object(plan->scene, index));
    if (plan->fates[index].is_consulted)
        return copy;
    g_auto(Tally) tally = tally_of(plan, index);
    for (const Property *p = object_type(copy.ref)->properties; p->name; p++)
        if (p->kind == PROPERTY_TEXTS)
            blank_options(&tally, p, copy.data);
        else if (p->kind == PROPERTY_TEXT &&
                 coverage_in(&tally, property_get(p, copy.data).text) == COVERED_WHOLLY)
            property_set(p, copy.data, (Value){.text = ""});
    return copy;
}
