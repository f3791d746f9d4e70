#include "formats/nesting.h"

#include "object/connector.h"
#include "scene/children.h"
#include "scene/components/inherit.h"
#include "scene/connectors/parents.h"
#include "scene/id_table.h"
#include "scene/resolve.h"
#include "scene/sequence/sequence.h"

enum { BATCH_SIZE = 1 << 15 };

/* Entries are numbered from 1 here, and 0 is the root of the tree. */
typedef struct {
    guint first_child, next_sibling;
    guint place; /* in paint order, from 1 */
} Link;

static guint *number_of(IdTable *numbers, Id id) {
    return id_table_at(numbers, id, sizeof(guint));
}

/* From the entry's place in the file, so that it is the same on every load. */
static Id made_id(IdTable *numbers, guint number) {
    char text[sizeof(NumberText) + 1] = "o";
    g_strlcat(text, number_text(number).text, sizeof text);
    Id id = symbol_intern(text);
    for (guint again = 2; *number_of(numbers, id); again++) {
        g_snprintf(text, sizeof text, "o%u-%u", number, again);
        id = symbol_intern(text);
    }
    return id;
}

static char *number_entries(GArray *entries, IdTable *numbers, size_t *culprit) {
    for (guint i = 0; i < entries->len; i++) {
        const Id id = ENTRY_AT(entries, i)->node.id;
        *culprit = i;
        if (id && *number_of(numbers, id))
            return g_strdup_printf("an earlier object also has the id \"%.40s\"", symbol_text(id));
        if (id)
            *number_of(numbers, id) = i + 1;
    }
    return NULL;
}

static char *link_entries(GArray *entries, IdTable *numbers, Link *links, size_t *culprit) {
    for (guint number = entries->len; number > 0; number--) {
        const Id parent = ENTRY_AT(entries, number - 1)->node.parent;
        Link *above = &links[*number_of(numbers, parent)];
        *culprit = number - 1;
        if (parent && above == links)
            return g_strdup_printf("its parent \"%.40s\" does not exist", symbol_text(parent));
        links[number].next_sibling = above->first_child;
        above->first_child = number;
    }
    return NULL;
}

/* Entries that are too deep, or in a loop, are left without a place. */
static void place_children(Link *links, guint parent, int depth, guint *placed) {
    for (guint child = links[parent].first_child; child && depth < SCENE_MAX_DEPTH;
         child = links[child].next_sibling) {
        links[child].place = ++*placed;
        place_children(links, child, depth + 1, placed);
    }
}

static void move_to_places(GArray *entries, Link *links) {
    for (guint number = 1; number <= entries->len; number++)
        for (guint other; (other = links[number].place) != number;) {
            const Entry displaced = *ENTRY_AT(entries, other - 1);
            *ENTRY_AT(entries, other - 1) = *ENTRY_AT(entries, number - 1);
            *ENTRY_AT(entries, number - 1) = displaced;
            links[number].place = links[other].place;
            links[other].place = other;
        }
}

char *entries_nest(GArray *entries, size_t *culprit) {
    g_autoptr(IdTable) numbers = id_table_new();
    g_autofree Link *links = g_new0(Link, entries->len + 1);
    char *fault = number_entries(entries, numbers, culprit);
    if (fault || (fault = link_entries(entries, numbers, links, culprit)))
        return fault;
    guint placed = 0;
    place_children(links, 0, 0, &placed);
    for (guint i = 0; i < entries->len; i++) {
        Node *node = &ENTRY_AT(entries, i)->node;
        *culprit = i;
        if (!links[i + 1].place)
            return g_strdup_printf("its parents form a loop, or nest more than %d deep",
                                   SCENE_MAX_DEPTH);
        if (!node->id)
            node->id = made_id(numbers, i + 1);
    }
    move_to_places(entries, links);
    return NULL;
}

/* Memory can only be given back from its end, so the entries are turned round first. */
void entries_move_to(GArray *entries, Scene *scene) {
    gsize left = 0;
    g_autofree Entry *rest = g_array_steal(entries, &left);
    for (size_t i = 0; i < left / 2; i++) {
        const Entry first = rest[i];
        rest[i] = rest[left - 1 - i];
        rest[left - 1 - i] = first;
    }
    while (left > 0) {
        g_array_set_size(entries, (guint)MIN(left, BATCH_SIZE));
        for (guint i = 0; i < entries->len; i++)
            *ENTRY_AT(entries, i) = rest[--left];
        rest = g_renew(Entry, rest, left);
        g_autoptr(Indexes) at = indexes_new();
        indexes_add_range(at, scene_count(scene), scene_count(scene) + entries->len);
        scene_insert(scene, at, entries);
    }
}

/* Connectors whose points the file leaves out, and objects whose size it leaves to them. */
static void invalidate_bare_objects(Scene *scene) {
    for (size_t i = 0; i < scene_count(scene); i++) {
        const DynDraw object = scene_object(scene, i);
        const Node *node = scene_node(scene, i);
        const bool lacks_size = (node->w == 0 || node->h == 0) && draw_takes_own_size(object) &&
                                !object_type(object)->is_free_text && !object_shows_image(object);
        if (lacks_size || (object_is_connector(object) &&
                           property_is_initial(object_points_property(object), object.data)))
            scene_invalidate(scene, i);
    }
}

/* Zones and lanes whose boxes or bands the file leaves out. */
static void invalidate_bare_containers(Scene *scene) {
    for (size_t i = 0; i < scene_count(scene); i++)
        if (scene_is_container(scene, i) && !scene_has_flag(scene, i, WRAPS_CHILDREN) &&
            (scene_lacks_box(scene, i) ||
             (scene_is_lane(scene, i) &&
              scene_band(scene, i) != scene_band(scene, scene_parent(scene, i)))))
            scene_invalidate(scene, i);
}

const char *entries_fill_scene(GArray *entries, Scene *scene) {
    entries_move_to(entries, scene);
    for (size_t i = 0; i < scene_count(scene); i++)
        if (scene_has_flag(scene, i, IS_INSTANCE) && scene_subtree_end(scene, i) == i + 1)
            instance_keep_stated(scene, i);
    invalidate_bare_containers(scene);
    invalidate_bare_objects(scene);
    scene_invalidate_related(scene, 0, scene_count(scene));
    sequences_place_unplaced(scene);
    scene_resolve(scene);
    connectors_check_parents(scene, 0, scene_count(scene));
    return scene_restructure(scene);
}
