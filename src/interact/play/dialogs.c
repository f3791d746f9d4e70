/* A frame that opens as a dialog is moved into the screen, onto a scrim, and back when it closes.
 * The last to open is the first to close, so it goes back to the very index that it had. */
#include "catalog/builtins.h"
#include "interact/play/state.h"
#include "interact/targets.h"
#include "scene/affine.h"
#include "scene/layout/sizing.h"
#include "scene/layout/stacks.h"
#include "scene/query.h"

#define SCRIM_COLOR ((Color)0x11182766)

static const double MARGIN = 16;

typedef struct {
    Id frame, scrim;
    Id opener; /* what had the focus */
    size_t index;
    Id parent;
    Rect box;
    bool was_hidden;
} Dialog;

GArray *dialogs_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Dialog));
}

static const Dialog *top_dialog(const Play *play) {
    return play->dialogs->len > 0 ? &g_array_index(play->dialogs, Dialog, play->dialogs->len - 1)
                                  : NULL;
}

Id play_dialog(const Play *play) {
    return top_dialog(play) ? top_dialog(play)->frame : 0;
}

static bool can_open(const Play *play, size_t frame) {
    const Scene *scene = play->scene;
    if (frame == SCENE_NONE || !play->screen || !scene_has_flag(scene, frame, IS_SCREEN) ||
        play->dialogs->len >= PLAY_DIALOG_LIMIT)
        return false;
    for (guint i = 0; i < play->dialogs->len; i++)
        if (g_array_index(play->dialogs, Dialog, i).frame == scene_node(scene, frame)->id)
            return false;
    return scene_node(scene, frame)->id != play->screen;
}

static void move_subtree(Scene *scene, size_t index, Point to) {
    const Point by = point_sub(to, rect_origin(scene_node(scene, index)->box));
    for (size_t i = index, end = scene_subtree_end(scene, index);
         i < end && (by.x != 0 || by.y != 0); i++)
        scene_move_object(scene, i, by);
}

static Entry scrim_new(const Play *play) {
    g_autofree char *name = g_strdup_printf("scrim of dialog %u", play->dialogs->len);
    Entry scrim = {node_new(symbol_intern(name),
                            scene_node(play->scene, scene_find(play->scene, play->screen))->box),
                   object_new(&stack_type)};
    if (scene_find(play->scene, scrim.node.id) != SCENE_NONE)
        scrim.node.id = id_new();
    scrim.node.floats = true;
    scrim.node.size_y = SIZE_FILL;
    object_set(scrim.object.ref, "fill", (Value){.color = SCRIM_COLOR});
    object_set(scrim.object.ref, "direction", (Value){.index = FLOW_NONE});
    return scrim;
}

bool dialog_open(Play *play, Id frame) {
    Scene *scene = play->scene;
    size_t index = scene_find(scene, frame);
    if (!can_open(play, index))
        return false;
    const Node *node = scene_node(scene, index);
    const Entry scrim = scrim_new(play);
    const Dialog dialog = {frame,       scrim.node.id, host_interaction(play->host)->focused,
                           index,       node->parent,  node->box,
                           node->hidden};
    g_array_append_val(play->dialogs, dialog);
    g_autoptr(GArray) entries = scene_take_subtree(scene, index);
    ENTRY_AT(entries, 0)->node.parent = dialog.scrim;
    ENTRY_AT(entries, 0)->node.hidden = false;
    index = scene_subtree_end(scene, scene_find(scene, play->screen));
    scene_put_subtree(scene, index, play->screen, g_array_prepend_val(entries, scrim));
    if (scene_flows(scene, ++index))
        scene_edit_node(scene, index)->w = MAX(MIN(dialog.box.w, scrim.node.w - 2 * MARGIN), 1);
    move_subtree(scene, index, (Point){scrim.node.x, MAX(play->view.y, scrim.node.y)});
    scene_confine(scene, dialog.scrim);
    scrolling_survey(play);
    host_reset(play->host);
    play->wants_focus = true;
    play->arrivals++;
    return true;
}

bool dialog_close(Play *play) {
    if (!top_dialog(play))
        return false;
    Scene *scene = play->scene;
    const Dialog dialog = *top_dialog(play);
    g_array_set_size(play->dialogs, play->dialogs->len - 1);
    host_reset(play->host);
    const size_t index = scene_find(scene, dialog.frame);
    move_subtree(scene, index, rect_origin(dialog.box));
    scene_edit_node(scene, index)->w = dialog.box.w;
    scene_edit_node(scene, index)->hidden = dialog.was_hidden;
    g_autoptr(GArray) entries = scene_take_subtree(scene, index - 1);
    scene_put_subtree(scene, dialog.index, dialog.parent, g_array_remove_index(entries, 0));
    scene_confine(scene, top_dialog(play) ? top_dialog(play)->scrim : 0);
    scrolling_survey(play);
    if (target_is_live(scene, scene_find(scene, dialog.opener)))
        host_focus(play->host, dialog.opener);
    play->wants_focus = false;
    play->arrivals++;
    return true;
}

/* One that is higher than the view stays where it is, so that it can be scrolled through. */
double dialogs_place(Play *play) {
    if (!top_dialog(play))
        return -INFINITY;
    Scene *scene = play->scene;
    const size_t index = scene_find(scene, top_dialog(play)->frame);
    const Rect box = scene_node(scene, index)->box,
               screen = scene_node(scene, scene_find(scene, play->screen))->box;
    const Rect room =
        rect_overlaps(screen, play->view) ? rect_intersection(screen, play->view) : screen;
    const double top = box.h + 2 * MARGIN <= room.h ? round(room.y + (room.h - box.h) / 2)
                                                    : MAX(box.y, screen.y + MARGIN);
    move_subtree(scene, index, (Point){round(screen.x + (screen.w - box.w) / 2), top});
    return top + box.h + MARGIN;
}
