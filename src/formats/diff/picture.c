/* Draws a diff. Each kind of change has a sign as well as a colour. */
#include "catalog/builtins.h"
#include "formats/diff/callouts.h"
#include "formats/diff/diff.h"
#include "formats/diff/ghosts.h"
#include "formats/export/page.h"
#include "scene/connectors/connectors.h"
#include "scene/query.h"
#include "scene/visibility/covers.h"

static const double MARGIN = 6, BADGE = 18, GLOW_WIDTH = 12, KEY_GAP = 24;

static const struct {
    Color color;
    Dash dash;
    const char *sign;
} styles[CHANGE_KINDS] = {
    [CHANGE_ADDED] = {0x16a34aff, DASH_SOLID, "+"},
    [CHANGE_REMOVED] = {0xdc2626ff, DASH_DASHED, "\u2212"},
    [CHANGE_EDITED] = {0xd97706ff, DASH_SOLID, "~"},
};

static void add_badge(Scene *scene, Point center, ChangeKind kind) {
    const Rect box = rect_around(center, (Size){BADGE, BADGE});
    const BoxDraw disc = object_new(&ellipse_type);
    object_set(disc.ref, "fill", (Value){.color = styles[kind].color});
    object_set(disc.ref, "stroke", (Value){.color = COLOR_NONE});
    callout_add(scene, 0, disc, box);
    const size_t sign = callout_text(scene, 0, center, styles[kind].sign, COLOR_WHITE);
    object_set(scene_edit_object(scene, sign), "bold", (Value){.flag = true});
    const Rect text = scene_box(scene, sign);
    scene_edit_node(scene, sign)->box =
        (Rect){center.x - text.w / 2, center.y - text.h / 2 - 1, 0, 0};
}

/* Along the line itself, since the box of a long arrow says little. */
static void add_glow(Scene *scene, const Scene *source, size_t index, ChangeKind kind) {
    enum { STEPS = 64 };
    g_auto(Path) line = scene_outline(source, index);
    Point along[STEPS + 1];
    for (int i = 0; i <= STEPS; i++)
        along[i] = path_point_at(&line, (double)i / STEPS);
    const BoxDraw glow = object_new(&line_type);
    object_set(glow.ref, "stroke", (Value){.color = color_faded(styles[kind].color, 0.28)});
    object_set(glow.ref, "stroke_width", (Value){.number = GLOW_WIDTH});
    scene_set_points(scene, callout_add(scene, 0, glow, (Rect){0}), along, G_N_ELEMENTS(along));
}

/* A glow would then trace what is hidden. */
static bool may_hide_points(Scene *scene, size_t index) {
    const Rect own = rect_of_size(rect_size(scene_box(scene, index)));
    return is_drawn_freely(scene, index) &&
           (!rect_encloses(rect_grown(scene_clipped_part(scene, index, own), 1e-6),
                           transform_rect(scene_transform(scene, index), own)) ||
            scene_is_overlaid(scene, index));
}

static void mark_object(Scene *scene, const Revision *revision, Id id, ChangeKind kind) {
    Scene *source = revision->drawing->scene;
    const size_t index = scene_find(source, id);
    const Rect footprint = scene_footprint(source, index);
    if (rect_is_nowhere(footprint))
        return;
    if (object_is_connector(scene_object(source, index)) && !may_hide_points(source, index)) {
        add_glow(scene, source, index, kind);
        return;
    }
    const Rect box = rect_grown(footprint, MARGIN);
    const size_t outline = callout_outline(scene, 0, box, styles[kind].color, styles[kind].dash);
    if (object_is_backdrop(scene_object(source, index))) /* whose contents may be as they were */
        object_set(scene_edit_object(scene, outline), "fill", (Value){.color = COLOR_NONE});
    add_badge(scene, rect_at(box, (Point){1, 0}), kind);
}

static bool add_former_place(Scene *scene, const Diff *diff, Id id) {
    const Scene *old = diff->old->drawing->scene, *new = diff->new->drawing->scene;
    const Rect before = scene_footprint(old, scene_find(old, id));
    if (rect_is_nowhere(before) || object_is_connector(revision_object(diff->old, id)) ||
        rect_equal(revision_node(diff->old, id)->box, revision_node(diff->new, id)->box) ||
        rect_equal(before, scene_footprint(new, scene_find(new, id))))
        return false;
    callout_outline(scene, 0, before, color_faded(styles[CHANGE_EDITED].color, 0.6), DASH_DOTTED);
    return true;
}

/* Gives where the next item of the key starts. */
static Point add_key_text(Scene *scene, Point at, const char *text, Color ink) {
    const Rect box = scene_box(scene, callout_text(scene, 0, (Point){at.x, at.y - 8}, text, ink));
    return (Point){at.x + ceil(box.w) + KEY_GAP, at.y};
}

static void add_key(Drawing *picture, const size_t counts[CHANGE_KINDS], bool has_moves) {
    Scene *scene = picture->scene;
    const Color ink = color_legible_on(picture->background);
    const Rect content = scene_content_bounds(scene);
    Point at = rect_is_nowhere(content)
                   ? (Point){0}
                   : (Point){round(content.x), round(content.y + content.h) + KEY_GAP};
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++) {
        g_autofree char *text = g_strdup_printf("%zu %s", counts[kind], change_names[kind]);
        add_badge(scene, (Point){at.x + BADGE / 2, at.y}, kind);
        at = add_key_text(scene, (Point){at.x + BADGE + MARGIN, at.y}, text, ink);
    }
    if (!has_moves)
        return;
    callout_outline(scene, 0, (Rect){at.x, at.y - BADGE / 2, 2 * BADGE, BADGE},
                    color_faded(styles[CHANGE_EDITED].color, 0.6), DASH_DOTTED);
    add_key_text(scene, (Point){at.x + 2 * BADGE + MARGIN, at.y}, "former place", ink);
}

/* Those of the changed objects of which the revision shows something. A group counts as shown. */
static Indexes *seen_changes(const Diff *diff, const Revision *revision) {
    const Scene *scene = revision->drawing->scene;
    g_autoptr(Indexes) inked = indexes_new();
    g_autoptr(Indexes) groups = indexes_new();
    for (guint i = 0; i < diff->changes->len; i++) {
        const size_t index = scene_find(scene, g_array_index(diff->changes, Change, i).id);
        if (index == SCENE_NONE || !scene_is_shown(scene, index))
            continue;
        g_array_append_val(scene_has_flag(scene, index, WRAPS_CHILDREN) ? groups : inked, index);
    }
    Indexes *seen = g_array_append_vals(export_seen_among(scene, inked), groups->data, groups->len);
    indexes_sort(seen);
    return seen;
}

static bool is_among(const Indexes *objects, const Revision *revision, Id id) {
    return indexes_contain(objects, scene_find(revision->drawing->scene, id));
}

Drawing *diff_picture(const Diff *diff) {
    g_autoptr(Indexes) were_seen = seen_changes(diff, diff->old);
    g_autoptr(Indexes) are_seen = seen_changes(diff, diff->new);
    g_autoptr(Indexes) gone = indexes_new();
    for (guint i = 0; i < were_seen->len; i++)
        if (scene_find(diff->new->drawing->scene,
                       scene_node(diff->old->drawing->scene, INDEX_AT(were_seen, i))->id) ==
            SCENE_NONE)
            g_array_append_val(gone, INDEX_AT(were_seen, i));
    Drawing *picture = drawing_copy(diff->new->drawing);
    Scene *scene = picture->scene;
    ghosts_add(scene, diff->old->drawing, gone);

    size_t counts[CHANGE_KINDS] = {0};
    bool has_moves = false;
    for (guint i = 0; i < diff->changes->len; i++) {
        const Change *change = &g_array_index(diff->changes, Change, i);
        const bool was_seen = is_among(were_seen, diff->old, change->id);
        const bool is_seen = is_among(are_seen, diff->new, change->id);
        counts[change->kind]++;
        if (was_seen && is_seen && change->kind == CHANGE_EDITED)
            has_moves |= add_former_place(scene, diff, change->id);
        if (was_seen || is_seen)
            mark_object(scene, is_seen ? diff->new : diff->old, change->id, change->kind);
    }
    add_key(picture, counts, has_moves);
    return picture;
}
