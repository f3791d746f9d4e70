/* What each part belongs to. It is chosen by where the part is dropped, and is then saved, so that
 * diagrams which come to overlap keep their own. */
#include "scene/affine.h"
#include "scene/connectors/connectors.h"
#include "scene/resolve.h"
#include "scene/sequence/diagram.h"

/* An end that is dropped this far outside a lifeline's box still attaches to it. */
static const double DROP_BESIDE = 16, DROP_BELOW = 48;

bool is_message(const Scene *scene, size_t index) {
    return part_at(scene, index) == PART_MESSAGE &&
           part_at(scene, connector_target(scene, index, END_FROM)) == PART_LIFELINE &&
           part_at(scene, connector_target(scene, index, END_TO)) == PART_LIFELINE;
}

double heading_at(const Scene *scene, size_t index) {
    const DrawContext context = scene_context(scene, index);
    return sequenced_heading(scene_object(scene, index), &context);
}

void settle_box(Scene *scene, size_t index, Rect box) {
    const Node *node = scene_node(scene, index);
    if (!are_apart(node->x, box.x) && !are_apart(node->y, box.y) && !are_apart(node->w, box.w) &&
        !are_apart(node->h, box.h) && node->angle == 0)
        return;
    scene_edit_node(scene, index)->angle = 0;
    scene_set_box(scene, index, box);
}

static size_t owner_at(const Scene *scene, size_t index) {
    return scene_find(scene, sequenced_owner(scene_object(scene, index)));
}

size_t lifeline_of(const Scene *scene, size_t index) {
    size_t owner = owner_at(scene, index);
    if (part_at(scene, index) == PART_DIVIDER && part_at(scene, owner) == PART_FRAGMENT)
        owner = owner_at(scene, owner);
    return part_at(scene, owner) == PART_LIFELINE ? owner : SCENE_NONE;
}

static void set_owner(Scene *scene, size_t index, size_t owner) {
    const Id id = owner == SCENE_NONE ? 0 : scene_node(scene, owner)->id;
    if (sequenced_owner(scene_object(scene, index)) != id)
        sequenced_set_owner(scene_edit_object(scene, index), id);
}

static Indexes *parts_in(Scene *scene, Rect area, SequencePart part) {
    g_autoptr(Indexes) near = scene_query(scene, area);
    Indexes *found = indexes_new();
    for (guint i = 0; i < near->len; i++)
        if (part_at(scene, INDEX_AT(near, i)) == part)
            g_array_append_val(found, INDEX_AT(near, i));
    return found;
}

static size_t lifeline_at(Scene *scene, Point point) {
    g_autoptr(Indexes) near =
        parts_in(scene, rect_grown(rect_around(point, (Size){0}), DROP_BELOW), PART_LIFELINE);
    size_t best = SCENE_NONE;
    double least = INFINITY;
    for (guint i = 0; i < near->len; i++) {
        const Rect box = scene_node(scene, INDEX_AT(near, i))->box;
        const double off = fabs(point.x - middle_of(box));
        if (off <= MIN(least, box.w / 2 + DROP_BESIDE) && point.y >= box.y) {
            best = INDEX_AT(near, i);
            least = off;
        }
    }
    return best;
}

bool message_drop(Scene *scene, size_t index, ConnectorEnd end, Point point, Point other_end) {
    const size_t lifeline =
        part_at(scene, index) == PART_MESSAGE ? lifeline_at(scene, point) : SCENE_NONE;
    if (lifeline == SCENE_NONE || lifeline_at(scene, other_end) == SCENE_NONE)
        return false;
    connector_attach(scene, index, end, scene_node(scene, lifeline)->id);
    return true;
}

void messages_attach_copies(Scene *scene, const Indexes *originals, const Indexes *copies) {
    for (guint i = 0; i < copies->len; i++) {
        const size_t original = INDEX_AT(originals, i), copy = INDEX_AT(copies, i);
        for (ConnectorEnd end = END_FROM; end <= END_TO && is_message(scene, original); end++)
            if (connector_target(scene, copy, end) == SCENE_NONE)
                connector_attach(scene, copy, end,
                                 object_end_target(scene_object(scene, original), end));
    }
}

/* How badly the owner suits the member; INFINITY if not at all. */
static double misfit(const Scene *scene, size_t member, size_t owner) {
    const SequencePart part = part_at(scene, member);
    if (part_at(scene, owner) != (part == PART_DIVIDER ? PART_FRAGMENT : PART_LIFELINE))
        return INFINITY;
    const Rect box = scene_node(scene, member)->box, other = scene_node(scene, owner)->box;
    if (part == PART_DIVIDER)
        return rect_contains(other, (Point){middle_of(box), box.y}) ? other.w * other.h : INFINITY;
    const double off = fabs(middle_of(box) - middle_of(other));
    const double reach = part == PART_FRAGMENT ? 0 : part == PART_NOTE ? PART_REACH : other.w / 2;
    const bool is_alongside =
        rect_center(box).y >= other.y + heading_at(scene, owner) && box.y <= bottom_of(other);
    return is_alongside && off <= box.w / 2 + reach ? off : INFINITY;
}

static Point displacement(const Scene *scene, size_t index) {
    return point_sub(rect_origin(scene_node(scene, index)->box),
                     rect_origin(scene_node_before(scene, index)->box));
}

static void choose_owner(Scene *scene, size_t index, const Indexes *candidates) {
    size_t best = owner_at(scene, index);
    double least = misfit(scene, index, best);
    if (isinf(least))
        best = SCENE_NONE;
    else if (!are_apart(displacement(scene, index).x, displacement(scene, best).x))
        return;
    for (guint i = 0; i < candidates->len; i++) {
        const double own = misfit(scene, index, INDEX_AT(candidates, i));
        if (own < least) {
            best = INDEX_AT(candidates, i);
            least = own;
        }
    }
    set_owner(scene, index, best);
}

/* It spans its fragment, and goes along when that is moved whole. */
static void fit_divider(Scene *scene, size_t index, size_t fragment) {
    const Rect box = scene_node(scene, fragment)->box;
    double y = scene_node(scene, index)->y;
    if (!are_apart(displacement(scene, index).y, 0) &&
        !are_apart(box.h, scene_node_before(scene, fragment)->h))
        y += displacement(scene, fragment).y;
    settle_box(scene, index,
               (Rect){box.x, clamp(y, box.y, bottom_of(box)), box.w, heading_at(scene, index)});
}

static Indexes *owned_by(Scene *scene, size_t owner) {
    const Rect area =
        rect_union(scene_node_before(scene, owner)->box, scene_node(scene, owner)->box);
    g_autoptr(Indexes) near = scene_query(scene, rect_grown(area, PART_REACH));
    Indexes *owned = indexes_new();
    for (guint i = 0; i < near->len; i++)
        if (part_at(scene, INDEX_AT(near, i)) >= PART_ACTIVATION &&
            owner_at(scene, INDEX_AT(near, i)) == owner)
            g_array_append_val(owned, INDEX_AT(near, i));
    return owned;
}

static void add_lifeline_of(const Scene *scene, size_t index, Indexes *lifelines) {
    const size_t lifeline = lifeline_of(scene, index);
    if (lifeline != SCENE_NONE)
        g_array_append_val(lifelines, lifeline);
}

static void settle_members(Scene *scene, const Indexes *members, Rect area, Indexes *concerned) {
    g_autoptr(Indexes) lifelines = parts_in(scene, rect_grown(area, PART_REACH), PART_LIFELINE);
    g_autoptr(Indexes) fragments = parts_in(scene, area, PART_FRAGMENT);
    for (guint i = 0; i < members->len; i++) {
        const size_t index = INDEX_AT(members, i);
        const SequencePart part = part_at(scene, index);
        add_lifeline_of(scene, index, concerned);
        choose_owner(scene, index, part == PART_DIVIDER ? fragments : lifelines);
        add_lifeline_of(scene, index, concerned);
        if (part == PART_DIVIDER && owner_at(scene, index) != SCENE_NONE)
            fit_divider(scene, index, owner_at(scene, index));
        g_autoptr(Indexes) owned = part == PART_FRAGMENT ? owned_by(scene, index) : NULL;
        for (guint k = 0; owned && k < owned->len; k++)
            if (part_at(scene, INDEX_AT(owned, k)) == PART_DIVIDER)
                fit_divider(scene, INDEX_AT(owned, k), index);
    }
}

Indexes *settle_owners(Scene *scene, const Indexes *changed, guint first) {
    Indexes *concerned = indexes_new();
    g_autoptr(Indexes) members = indexes_new();
    Rect area = RECT_NOWHERE;
    for (guint i = first; i < changed->len; i++) {
        const size_t index = INDEX_AT(changed, i);
        const SequencePart part = part_at(scene, index);
        if (part == PART_LIFELINE) {
            g_array_append_val(concerned, index);
        } else if (part == PART_MESSAGE) {
            const size_t sender =
                is_message(scene, index) ? connector_target(scene, index, END_FROM) : SCENE_NONE;
            set_owner(scene, index, sender);
            add_lifeline_of(scene, index, concerned);
        } else if (part != PART_NONE) {
            g_array_append_val(members, index);
            area = rect_union(area, scene_node(scene, index)->box);
        }
    }
    if (members->len > 0)
        settle_members(scene, members, area, concerned);
    indexes_make_set(concerned);
    return concerned;
}

void sequences_note_inserted(Scene *scene, const Indexes *inserted) {
    for (guint i = 0; i < inserted->len; i++) {
        const size_t index = INDEX_AT(inserted, i);
        const SequencePart part = part_at(scene, index);
        if (part == PART_MESSAGE ? is_message(scene, index) : part != PART_NONE)
            scene_note_unresolved(scene, scene_node(scene, index)->id, UNRESOLVED_IF_CHANGED);
    }
}

void sequences_release(Scene *scene, const Indexes *doomed) {
    close_gaps(scene, doomed);
    for (guint i = 0; i < doomed->len; i++) {
        const size_t index = INDEX_AT(doomed, i);
        const SequencePart part = part_at(scene, index);
        if (part == PART_ACTIVATION && lifeline_of(scene, index) != SCENE_NONE)
            scene_invalidate(scene, lifeline_of(scene, index));
        if (part != PART_LIFELINE && part != PART_FRAGMENT)
            continue;
        g_autoptr(Indexes) owned = owned_by(scene, index);
        for (guint k = 0; k < owned->len; k++)
            if (!indexes_contain(doomed, INDEX_AT(owned, k)))
                set_owner(scene, INDEX_AT(owned, k), SCENE_NONE);
    }
}
