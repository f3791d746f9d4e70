#include "formats/html/reach.h"

#include "formats/html/covered.h"
#include "formats/html/formulas.h"
#include "interact/forms.h"
#include "interact/targets.h"
#include "object/json_writer.h"
#include "object/widget.h"
#include "paint/rect_tree.h"
#include "scene/query.h"

struct Reach {
    const Plan *plan;
    Indexes *order;
    GHashTable *places; /* in that, from 1, by index */
    RectTree *objects;  /* numbered by their indexes */
    GHashTable *covers; /* a set of indexes */
};

static bool add_found(void *found, size_t index) {
    g_array_append_val((Indexes *)found, index);
    return true;
}

/* In paint order, from `lowest` on. */
static Indexes *objects_at(const Reach *reach, Rect area, size_t lowest) {
    Indexes *found = indexes_new();
    rect_tree_search(reach->objects, area, lowest, add_found, found);
    indexes_sort(found);
    return found;
}

/* As in target_at, only what is larger than a target keeps the pointer from it. */
static void note_covers(const Reach *reach, size_t target) {
    const Scene *scene = reach->plan->scene;
    g_autoptr(Indexes) over = objects_at(reach, scene_footprint(scene, target), target + 1);
    for (guint i = 0; i < over->len; i++) {
        const size_t index = INDEX_AT(over, i);
        if (reach_is_cover(reach, index) || box_area_at(scene, index) <= box_area_at(scene, target))
            continue;
        g_autoptr(Picture) seen = visible_picture(reach->plan->visible, index);
        if (seen && !rect_is_nowhere(picture_bounds(seen)))
            g_hash_table_add(reach->covers, GSIZE_TO_POINTER(index));
    }
}

Reach *reach_new(const Plan *plan, size_t screen) {
    const Scene *scene = plan->scene;
    const size_t first = screen == SCENE_NONE ? 0 : screen,
                 end = screen == SCENE_NONE ? scene_count(scene) : scene_subtree_end(scene, screen);
    g_autoptr(Indexes) all = reading_order(scene, first, end);
    Reach *reach = g_memdup2(&(Reach){plan, indexes_new(), g_hash_table_new(NULL, NULL),
                                      .covers = g_hash_table_new(NULL, NULL)},
                             sizeof *reach);
    for (guint i = 0; i < all->len; i++)
        if (plan->fates[INDEX_AT(all, i)].is_present && is_target_at(scene, INDEX_AT(all, i))) {
            g_array_append_val(reach->order, INDEX_AT(all, i));
            g_hash_table_insert(reach->places, GSIZE_TO_POINTER(INDEX_AT(all, i)),
                                GUINT_TO_POINTER(reach->order->len));
        }
    GArray *boxes = g_array_new(FALSE, FALSE, sizeof(NumberedRect));
    for (size_t i = first; i < end && reach->order->len > 0; i++)
        if (plan->fates[i].is_present)
            g_array_append_vals(boxes, &(NumberedRect){scene_footprint(scene, i), i}, 1);
    reach->objects = rect_tree_new(boxes);
    for (guint i = 0; i < reach->order->len; i++)
        note_covers(reach, INDEX_AT(reach->order, i));
    return reach;
}

void reach_free(Reach *reach) {
    g_array_unref(reach->order);
    g_hash_table_unref(reach->places);
    rect_tree_free(reach->objects);
    g_hash_table_unref(reach->covers);
    g_free(reach);
}

bool reach_is_cover(const Reach *reach, size_t index) {
    return g_hash_table_contains(reach->covers, GSIZE_TO_POINTER(index));
}

static void put_ids(GString *json, const char *key, const Plan *plan, const Indexes *indexes) {
    if (indexes->len == 0)
        return;
    json_put_raw(json, key, "[");
    for (guint i = 0; i < indexes->len; i++)
        json_put_id(json, NULL, plan, INDEX_AT(indexes, i));
    json_close(json, ']');
}

static void put_covers(GString *json, const Reach *reach, size_t target) {
    enum { MOST_COVERS = 16 };
    const Scene *scene = reach->plan->scene;
    const Rect box = scene_footprint(scene, target);
    g_autoptr(Indexes) over =
        objects_at(reach, rect_around(rect_center(box), (Size){0, 0}), target + 1);
    g_autoptr(Indexes) partly = indexes_new(), wholly = indexes_new();
    for (guint i = over->len; i-- > 0 && partly->len + wholly->len < MOST_COVERS;) {
        const size_t index = INDEX_AT(over, i);
        if ((reach_is_cover(reach, index) || is_target_at(scene, index)) &&
            covers_target(scene, index, target))
            g_array_append_val(rect_encloses(scene_footprint(scene, index), box) ? wholly : partly,
                               index);
    }
    put_ids(json, "partlyUnder", reach->plan, partly);
    put_ids(json, "whollyUnder", reach->plan, wholly);
}

static void put_form(GString *json, const Reach *reach, size_t field) {
    const Scene *scene = reach->plan->scene;
    const DynDraw object = scene_object(scene, field);
    g_autoptr(Indexes) buttons = field_buttons(scene, field, reach->order);
    put_ids(json, "buttons", reach->plan, buttons);
    if (object_flag_for(object, PURPOSE_REQUIRED))
        json_put_string(json, "required", FAULT_OF_REQUIRED);
    if (object_flag_for(object, PURPOSE_EMAIL))
        json_put_string(json, "email", FAULT_OF_EMAIL);
    if (field_has_rules(scene, field) && field_error_line(scene, field) != SCENE_NONE)
        json_put_id(json, "line", reach->plan, field_error_line(scene, field));
}

void reach_put_members(GString *json, const Reach *reach, size_t index) {
    const Scene *scene = reach->plan->scene;
    const guint place =
        GPOINTER_TO_UINT(g_hash_table_lookup(reach->places, GSIZE_TO_POINTER(index)));
    const DynWidget widget = widget_of(scene_object(scene, index));
    if (place == 0)
        return;
    if (!target_is_cut_off(scene, index))
        json_put_number(json, "order", place);
    put_covers(json, reach, index);
    if (widget.vtable && widget_role(widget) == ROLE_TEXT_BOX &&
        !reach->plan->fates[index].is_blank)
        put_form(json, reach, index);
}

static bool is_shown_text(const Plan *plan, size_t index) {
    return object_type(scene_object(plan->scene, index))->is_free_text &&
           !scene_node(plan->scene, index)->hidden && !plan->fates[index].is_blank;
}

static char *words_of(const Plan *plan, size_t index) {
    BoxDraw seen = object_as_seen(plan, index);
    char *words = json_put_template(NULL, NULL, plan, index, layout_of(plan, index, seen.ref).text);
    box_drop(&seen.any);
    return g_strstrip(g_strdelimit(words, "\n", ' '));
}

char *reach_caption(const Reach *reach, size_t field) {
    static const double ABOVE = 24, BEFORE = 160;
    const Scene *scene = reach->plan->scene;
    const Rect box = scene_footprint(scene, field);
    g_autoptr(Indexes) near =
        objects_at(reach, (Rect){box.x - BEFORE, box.y - ABOVE, box.w + BEFORE, box.h + ABOVE}, 0);
    size_t best = SCENE_NONE;
    double nearest = INFINITY;
    for (guint i = 0; i < near->len; i++) {
        const Rect text = scene_footprint(scene, INDEX_AT(near, i));
        const bool is_above = rect_center(text).y < box.y && fabs(text.x - box.x) <= ABOVE;
        const bool is_before = rect_center(text).y >= box.y &&
                               rect_center(text).y <= box.y + box.h && text.x + text.w <= box.x + 1;
        const double distance =
            is_above ? fabs(box.y - text.y - text.h) : ABOVE + box.x - text.x - text.w;
        if ((is_above || is_before) && distance < nearest &&
            is_shown_text(reach->plan, INDEX_AT(near, i))) {
            best = INDEX_AT(near, i);
            nearest = distance;
        }
    }
    return best == SCENE_NONE ? g_strdup("") : words_of(reach->plan, best);
}

char *reach_words_on(const Reach *reach, size_t target) {
    enum { ENOUGH = 100 };
    const Scene *scene = reach->plan->scene;
    const Rect box = scene_footprint(scene, target);
    g_autoptr(Indexes) over = objects_at(reach, box, target);
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < over->len && all->len < ENOUGH; i++) {
        const size_t index = INDEX_AT(over, i);
        const bool is_its_own =
            index == target || (!is_target_at(scene, index) && !scene_node(scene, index)->hidden &&
                                rect_contains(box, rect_center(scene_footprint(scene, index))) &&
                                box_area_at(scene, index) <= box_area_at(scene, target));
        g_autofree char *words = is_its_own && label_of(scene_object(scene, index)).vtable
                                     ? words_of(reach->plan, index)
                                     : NULL;
        if (words && *words)
            g_string_append_printf(all, "%s%s", all->len > 0 ? " " : "", words);
    }
    return g_string_free(all, FALSE);
}
