#include "interact/text_damage.h"

#include "interact/host_state.h"
#include "paint/text/runs.h"
#include "trait/trace.h"

#include <string.h>

enum { LONG_LABEL = 500 };

/* In pixels. Smaller text may be painted as a stand-in, which changes as a whole. */
static const double LEGIBLE_SIZE = 6;

static ShapedText *shape_shown(const Host *host, Point *origin) {
    const LabelLayout layout = host_layout_of(host, host->shown.edited);
    const TextStyle style = label_style(&layout);
    const TextCursor *cursor = host->shown.cursor;
    *origin = point_sub(rect_origin(label_place(&layout, cursor->shown)), cursor->scroll);
    return text_shape(cursor->shown, &style);
}

TextDamage text_damage_begin(const Host *host) {
    TRACE_TO(NULL); /* these calls paint nothing */
    TextDamage damage = {0};
    if (!host->edits_in_place || strlen(host->shown.cursor->shown) < LONG_LABEL)
        return damage;
    damage.host = host;
    damage.partial = partial_damage_begin(host->scene, scene_find(host->scene, host->shown.edited));
    damage.text = shape_shown(host, &damage.origin);
    return damage;
}

/* Puts the glyphs that differ in the place of the two texts as wholes. */
static void narrow(const TextDamage *damage, GArray *areas) {
    Point origin;
    g_autoptr(ShapedText) text = shape_shown(damage->host, &origin);
    if (point_distance(origin, damage->origin) > 0 ||
        text->font_size * damage->host->view->zoom < LEGIBLE_SIZE)
        return;
    const Rect before = rect_moved(damage->text->bounds, origin),
               after = rect_moved(text->bounds, origin);
    guint dropped = 0;
    for (guint i = areas->len; i-- > 0 && dropped < 2;)
        if (rect_equal(g_array_index(areas, Rect, i), before) ||
            rect_equal(g_array_index(areas, Rect, i), after)) {
            g_array_remove_index(areas, i);
            dropped++;
        }
    const Rect glyphs = text_difference(damage->text, text);
    if (dropped > 0 && !rect_is_nowhere(glyphs))
        g_array_append_vals(areas, (Rect[]){rect_moved(glyphs, origin)}, 1);
}

void text_damage_end(TextDamage *damage) {
    if (!damage->host)
        return;
    TRACE_TO(NULL);
    g_autoptr(GArray) areas = partial_damage_difference(&damage->partial, damage->host->scene);
    narrow(damage, areas);
    partial_damage_end(&damage->partial, damage->host->scene, areas);
    shaped_text_unref(damage->text);
}
