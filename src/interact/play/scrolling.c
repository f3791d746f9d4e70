/* A screen scrolls as the view moves over it, and a frame within it as its children are shifted.
 * What is sticky is shifted back into view. The resolve pass never sees a shift. */
#include "interact/play/state.h"
#include "interact/targets.h"
#include "scene/affine.h"
#include "scene/layout/sizing.h"
#include "scene/layout/stacks.h"
#include "scene/query.h"
#include "scene/resolve.h"

/* What is brought into view keeps this clear of the edges, where a sticky bar may be. */
static const double CLEARANCE = 72;

typedef struct {
    Id id;
    double down;
} Shift;

GArray *shifts_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Shift));
}

static bool is_sticky(const Scene *scene, size_t index) {
    const Node *node = scene_node(scene, index);
    return node->sticky && node->parent &&
           scene_has_flag(scene, scene_parent(scene, index), CLIPS_CHILDREN);
}

void scrolling_begin(Play *play) {
    Scene *scene = play->scene;
    g_autoptr(GArray) sticky = g_array_new(FALSE, FALSE, sizeof(Id));
    for (size_t i = 0; i < scene_count(scene); i++)
        if (is_sticky(scene, i))
            g_array_append_vals(sticky, &scene_node(scene, i)->id, 1);
    for (guint i = 0; i < sticky->len; i++)
        scene_raise(scene, scene_find(scene, g_array_index(sticky, Id, i)));
}

void scrolling_survey(Play *play) {
    const Scene *scene = play->scene;
    size_t first = 0, end = 0;
    scene_shown_range(scene, &first, &end);
    g_array_set_size(play->movers, 0);
    for (size_t i = first + 1; play->screen && i < end; i++)
        if (is_sticky(scene, i) || scene_scrolls(scene, i))
            g_array_append_vals(play->movers, &scene_node(scene, i)->id, 1);
}

static bool is_region(const Play *play, size_t index) {
    return index != SCENE_NONE && scene_node(play->scene, index)->id != play->screen &&
           scene_scrolls(play->scene, index);
}

static double offset_of(const Play *play, size_t region) {
    return GPOINTER_TO_UINT(
        g_hash_table_lookup(play->offsets, GUINT_TO_POINTER(scene_node(play->scene, region)->id)));
}

/* Returns whether that moved it. */
static bool set_offset(Play *play, size_t region, double offset) {
    const double old = offset_of(play, region);
    offset = round(clamp(
        offset, 0,
        MAX(scene_content_height(play->scene, region) - scene_node(play->scene, region)->h, 0)));
    g_hash_table_insert(play->offsets, GUINT_TO_POINTER(scene_node(play->scene, region)->id),
                        GUINT_TO_POINTER((guint)offset));
    return offset != old;
}

static void move_down(Scene *scene, size_t index, double down) {
    for (const size_t end = scene_subtree_end(scene, index); index < end; index++)
        scene_move_object(scene, index, (Point){0, down});
}

static void shift(Play *play, size_t index, double down) {
    if (down == 0)
        return;
    g_array_append_vals(play->shifts, &(Shift){scene_node(play->scene, index)->id, down}, 1);
    move_down(play->scene, index, down);
}

/* How far the sticky object must move to be within `view`, once it has been scrolled by `offset`.
 */
static double way_into_view(const Scene *scene, size_t index, Rect view, double offset) {
    const Rect box = scene_footprint(scene, index);
    double inset = 0;
    return sticks_to_bottom(scene, index, &inset)
               ? MIN(-offset, view.y + view.h - inset - box.y - box.h)
               : MAX(-offset, view.y + inset - box.y);
}

static void shift_children(Play *play, size_t region) {
    const Scene *scene = play->scene;
    set_offset(play, region, offset_of(play, region));
    const double offset = offset_of(play, region);
    for (size_t i = region + 1, end = scene_subtree_end(scene, region); i < end;
         i = scene_subtree_end(scene, i))
        shift(play, i,
              is_sticky(scene, i) ? way_into_view(scene, i, scene_node(scene, region)->box, offset)
                                  : -offset);
}

void scrolling_shift(Play *play) {
    Scene *scene = play->scene;
    for (guint i = 0; i < play->movers->len; i++) {
        const size_t index = scene_find(scene, g_array_index(play->movers, Id, i));
        if (is_sticky(scene, index) && scene_node(scene, index)->parent == play->screen &&
            !rect_is_nowhere(play->view))
            shift(play, index, way_into_view(scene, index, play->view, 0));
        if (scene_scrolls(scene, index))
            shift_children(play, index);
    }
    scene_forget_unresolved(scene);
}

void scrolling_unshift(Play *play) {
    if (play->shifts->len == 0)
        return;
    const bool is_resolved = scene_is_resolved(play->scene);
    for (guint i = play->shifts->len; i-- > 0;) {
        const Shift each = g_array_index(play->shifts, Shift, i);
        move_down(play->scene, scene_find(play->scene, each.id), -each.down);
    }
    g_array_set_size(play->shifts, 0);
    if (is_resolved)
        scene_forget_unresolved(play->scene);
}

void scrolling_fit_screen(Play *play) {
    Scene *scene = play->scene;
    const size_t screen = scene_find(scene, play->screen);
    if (screen == SCENE_NONE || scene_hugs(scene, screen, AXIS_Y)) {
        dialogs_place(play);
        return;
    }
    const Node *node = scene_node(scene, screen);
    const double content = scene_scrolls(scene, screen) ? scene_content_height(scene, screen) : 0;
    const double for_dialog = dialogs_place(play) - node->y;
    const double height = fmax(fmax(play->screen_height, ceil(content)), for_dialog);
    if (height != scene_node(scene, screen)->h)
        scene_edit_node(scene, screen)->h = height;
}

bool scrolling_move(Play *play, size_t index, double by) {
    for (; index != SCENE_NONE; index = scene_parent(play->scene, index))
        if (is_region(play, index) && set_offset(play, index, offset_of(play, index) + by))
            return true;
    return false;
}

size_t scrolling_frame_at(const Play *play, Point at) {
    size_t first = 0, end = 0;
    scene_live_range(play->scene, &first, &end);
    for (guint i = play->movers->len; i-- > 0;) {
        const size_t index = scene_find(play->scene, g_array_index(play->movers, Id, i));
        if (index >= first && is_region(play, index) && scene_is_shown(play->scene, index) &&
            scene_box_contains(play->scene, index, at) &&
            !scene_is_clipped_at(play->scene, index, at))
            return index;
    }
    return SCENE_NONE;
}

void scrolling_reveal(Play *play, size_t index) {
    const Scene *scene = play->scene;
    Rect box = scene_footprint(scene, index);
    for (; index != SCENE_NONE && !is_sticky(scene, index); index = scene_parent(scene, index)) {
        const size_t region = scene_parent(scene, index);
        if (!is_region(play, region))
            continue;
        const double offset = offset_of(play, region);
        const Rect seen = rect_moved(rect_inset(box, 0, -8), (Point){0, -offset});
        set_offset(play, region, offset - rect_way_into(seen, scene_node(scene, region)->box).y);
        box.y -= offset_of(play, region);
    }
    if (index == SCENE_NONE)
        play->wanted = rect_inset(box, 0, -CLEARANCE);
}
