/* Draws a diff. Each kind of change has a sign as well as a colour. */
#include "catalog/builtins.h"
#include "formats/diff.h"
#include "formats/diff_marks.h"
#include "scene/connectors.h"
#include "scene/query.h"
#include "scene/redactions.h"

static const double MARGIN = 6, BADGE = 18, GLOW_WIDTH = 12, GHOST_OPACITY = 0.35, KEY_GAP = 24;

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
    mark_add(scene, 0, disc, box);
    const size_t sign = mark_text(scene, 0, center, styles[kind].sign, COLOR_WHITE);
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
    scene_set_points(scene, mark_add(scene, 0, glow, (Rect){0}), along, G_N_ELEMENTS(along));
}

static void mark_object(Scene *scene, const Revision *revision, Id id, ChangeKind kind) {
    const Scene *source = revision->drawing->scene;
    const size_t index = scene_find(source, id);
    const Rect footprint = scene_footprint(source, index);
    if (rect_is_nowhere(footprint))
        return;
    if (object_is_connector(scene_object(source, index))) {
        add_glow(scene, source, index, kind);
        return;
    }
    const Rect box = rect_grown(footprint, MARGIN);
    const size_t outline = mark_outline(scene, 0, box, styles[kind].color, styles[kind].dash);
    if (object_is_backdrop(scene_object(source, index))) /* whose contents may be as they were */
        object_set(scene_edit_object(scene, outline), "fill", (Value){.color = COLOR_NONE});
    add_badge(scene, rect_at(box, (Point){1, 0}), kind);
}

static void add_ghost(Scene *scene, const Revision *old, Id id) {
    const size_t index = scene_find(old->drawing->scene, id);
    Entry ghost = scene_clone_entry(old->drawing->scene, index);
    ghost.node.parent = 0;
    ghost.node.hidden = !scene_is_shown(old->drawing->scene, index);
    ghost.node.opacity *= GHOST_OPACITY;
    scene_insert_one(scene, scene_count(scene), ghost);
}

static bool add_former_place(Scene *scene, const Diff *diff, Id id) {
    const Scene *old = diff->old->drawing->scene, *new = diff->new->drawing->scene;
    const Rect before = scene_footprint(old, scene_find(old, id));
    if (rect_is_nowhere(before) || object_is_connector(revision_object(diff->old, id)) ||
        rect_equal(revision_node(diff->old, id)->box, revision_node(diff->new, id)->box) ||
        rect_equal(before, scene_footprint(new, scene_find(new, id))))
        return false;
    mark_outline(scene, 0, before, color_faded(styles[CHANGE_EDITED].color, 0.6), DASH_DOTTED);
    return true;
}

/* Gives where the next item of the key starts. */
static Point add_key_text(Scene *scene, Point at, const char *text, Color ink) {
    const Rect box = scene_box(scene, mark_text(scene, 0, (Point){at.x, at.y - 8}, text, ink));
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
    mark_outline(scene, 0, (Rect){at.x, at.y - BADGE / 2, 2 * BADGE, BADGE},
                 color_faded(styles[CHANGE_EDITED].color, 0.6), DASH_DOTTED);
    add_key_text(scene, (Point){at.x + 2 * BADGE + MARGIN, at.y}, "former place", ink);
}

Drawing *diff_picture(const Diff *diff) {
    Drawing *picture = drawing_copy(diff->new->drawing);
    Scene *scene = picture->scene;
    for (guint i = 0; i < diff->changes->len; i++)
        if (g_array_index(diff->changes, Change, i).kind == CHANGE_REMOVED)
            add_ghost(scene, diff->old, g_array_index(diff->changes, Change, i).id);
    redactions_share(scene, 0, scene_count(scene));

    size_t counts[CHANGE_KINDS] = {0};
    bool has_moves = false;
    for (guint i = 0; i < diff->changes->len; i++) {
        const Change *change = &g_array_index(diff->changes, Change, i);
        counts[change->kind]++;
        if (change->id && change->kind == CHANGE_EDITED)
            has_moves |= add_former_place(scene, diff, change->id);
        if (change->id)
            mark_object(scene, change->kind == CHANGE_REMOVED ? diff->old : diff->new, change->id,
                        change->kind);
    }
    add_key(picture, counts, has_moves);
    return picture;
}
