/* Decides which objects a merge keeps, and in which parents. */
#include "formats/merge/state.h"

/* Of an object that only one side has. */
static Side holder_of(const Merge *merge, Id id) {
    return revision_body(merge->sides[OURS], id) ? OURS : THEIRS;
}

static void keep(const Merge *merge, Merged *merged) {
    const Revision *holder = merge->sides[holder_of(merge, merged->id)];
    if (merged->body)
        return;
    merged->body = g_strdup(revision_body(holder, merged->id));
    merged->parent = revision_node(holder, merged->id)->parent;
}

static void note_deletion(const Merge *merge, Merged *merged, const char *use) {
    const Side holder = holder_of(merge, merged->id);
    merged_add_conflict(merged, "deleted in %s, %s in %s", side_name(other_side(holder)), use,
                        side_name(holder));
}

/* With all that it held or had on it. An empty frame is not what that side wanted, and a bare
 * image would show what was covered. */
static void restore(const Merge *merge, Merged *merged, const char *use) {
    const Side holder = holder_of(merge, merged->id);
    const Scene *scene = merge_scene(merge, holder);
    g_autoptr(Indexes) load = indexes_new();
    merge_list_load(merge, holder, scene_find(scene, merged->id), load);
    note_deletion(merge, merged, use);
    for (guint i = 0; i < load->len; i++)
        keep(merge, merge_find(merge, scene_node(scene, INDEX_AT(load, i))->id));
}

static void keep_both_parents(const Merge *merge, Merged *merged) {
    g_autoptr(GString) line = g_string_new("parent is");
    for (Side side = OURS; side < SIDES; side++) {
        const Id parent = revision_node(merge->sides[side], merged->id)->parent;
        g_autofree char *name =
            parent ? revision_describe(merge->sides[side], parent) : g_strdup("none");
        g_string_append_printf(line, "%s %s in %s", side == OURS ? "" : ",", name, side_name(side));
        *(side == OURS ? &merged->parent : &merged->rival_parent) = parent;
    }
    merged_add_conflict(merged, "%s", line->str);
    if (!merged->rival_body)
        merged->rival_body = g_strdup(merged->body);
}

/* A master's new part is not wanted in an instance that the other side has deleted. */
static bool is_stray_copy(const Merge *merge, Id id) {
    const Side holder = holder_of(merge, id);
    if (!revision_is_plain_copy(merge->sides[holder], id))
        return false;
    while (id && !revision_body(merge->sides[BASE], id) &&
           revision_node(merge->sides[holder], id)->origin)
        id = revision_node(merge->sides[holder], id)->parent;
    return revision_body(merge->sides[BASE], id) &&
           !revision_body(merge->sides[other_side(holder)], id);
}

static void merge_object(const Merge *merge, Merged *merged) {
    const Node *base = revision_node(merge->sides[BASE], merged->id);
    const Node *ours = revision_node(merge->sides[OURS], merged->id);
    const Node *theirs = revision_node(merge->sides[THEIRS], merged->id);
    if (ours && theirs) {
        merge_properties(merge, merged);
        merged->parent = base && base->parent == ours->parent ? theirs->parent : ours->parent;
        merged->rival_parent = merged->parent;
        if (merged->parent != theirs->parent && (!base || base->parent != theirs->parent))
            keep_both_parents(merge, merged);
    } else if (!base && !is_stray_copy(merge, merged->id)) {
        keep(merge, merged);
    }
}

static Id collect_link(Id id, void *links) {
    g_hash_table_add(links, GUINT_TO_POINTER(id));
    return id;
}

typedef struct {
    const Merge *merge;
    Side side;
    GHashTable *old_links;
} Linker;

static Id restore_if_newly_linked(Id id, void *context) {
    const Linker *linker = context;
    Merged *target = merge_find(linker->merge, id);
    if (target && !target->body && revision_body(linker->merge->sides[linker->side], id) &&
        !g_hash_table_contains(linker->old_links, GUINT_TO_POINTER(id)))
        restore(linker->merge, target, "linked to");
    return id;
}

static void visit_links(const Revision *revision, Id id, Id (*visit)(Id, void *), void *context) {
    const Node *node = revision_node(revision, id);
    if (!node)
        return;
    Entry entry = {node_clone(node), object_clone(revision_object(revision, id))};
    entry_map_links(&entry.node, entry.object.ref, visit, context);
    entry_finish(&entry);
}

/* A link that the deleting side knew of goes with its target. One that it never saw must not. */
static void restore_link_targets(const Merge *merge, Id id) {
    const char *before = revision_body(merge->sides[BASE], id);
    for (Side side = OURS; side < SIDES; side++) {
        if (g_strcmp0(before, revision_body(merge->sides[side], id)) == 0)
            continue;
        g_autoptr(GHashTable) old_links = g_hash_table_new(NULL, NULL);
        visit_links(merge->sides[BASE], id, collect_link, old_links);
        visit_links(merge->sides[side], id, restore_if_newly_linked,
                    &(Linker){merge, side, old_links});
    }
}

static void restore_named(const Merge *merge, Side side, Merged *widget, bool keeps_a_name) {
    if (!widget->body)
        restore(merge, widget, "used by name");
    else if (!keeps_a_name && !widget->conflict)
        merged_add_conflict(widget, "name removed in %s, used in %s", side_name(other_side(side)),
                            side_name(side));
}

/* What a side newly put on an image needs that image, and goes into any parent that it went to. */
static void keep_with_image(const Merge *merge, Side side, Merged *merged) {
    const Id id = merge_image_under(merge, side, merged->id);
    Merged *image = merge_find(merge, id);
    if (!image || !merged->body || merge_image_under(merge, BASE, merged->id) == id)
        return;
    if (!image->body)
        restore(merge, image, "drawn on");
    if (!revision_body(merge->sides[other_side(side)], merged->id) &&
        merged->parent == revision_node(merge->sides[side], id)->parent)
        merged->parent = image->parent;
}

static void restore_ancestors(const Merge *merge, Id parent, bool is_explained) {
    for (Merged *above; (above = merge_find(merge, parent)) && !above->body; is_explained = true) {
        if (!is_explained)
            note_deletion(merge, above, "added to");
        keep(merge, above);
        parent = above->parent;
    }
}

static bool is_own_ancestor(const Merge *merge, const Merged *merged) {
    const Merged *above = merge_find(merge, merged->parent);
    for (int depth = 0; above && above != merged && depth < 2 * SCENE_MAX_DEPTH; depth++)
        above = merge_find(merge, above->parent);
    return above == merged;
}

/* Our side alone has no loop, so each loop has a move of theirs to take back. */
static bool mend_parents(const Merge *merge) {
    bool found_loop = false;
    for (guint i = 0; i < merge->objects->len; i++) {
        const Merged *merged = merge->objects->pdata[i];
        if (merged->body)
            restore_ancestors(merge, merged->parent, merged->conflict != NULL);
        if (merged->rival_body)
            restore_ancestors(merge, merged->rival_parent, true);
    }
    for (guint i = 0; i < merge->objects->len; i++) {
        Merged *merged = merge->objects->pdata[i];
        const Node *ours = revision_node(merge->sides[OURS], merged->id);
        if (merged->body && ours && ours->parent != merged->parent &&
            is_own_ancestor(merge, merged)) {
            keep_both_parents(merge, merged);
            found_loop = true;
        }
    }
    return found_loop;
}

void merge_structure(Merge *merge) {
    for (guint i = 0; i < merge->objects->len; i++)
        merge_object(merge, merge->objects->pdata[i]);
    for (guint i = 0; i < merge->objects->len; i++) {
        Merged *merged = merge->objects->pdata[i];
        if (!merged->body && revision_body(merge->sides[BASE], merged->id) &&
            merge_is_edited(merge, holder_of(merge, merged->id), merged->id))
            restore(merge, merged, "changed");
    }
    for (guint i = 0; i < merge->objects->len; i++) {
        const Merged *merged = merge->objects->pdata[i];
        if (merged->body)
            restore_link_targets(merge, merged->id);
    }
    for (Side side = OURS; side < SIDES; side++) {
        merge_visit_new_name_uses(merge, side, restore_named);
        for (guint i = 0; i < merge->objects->len; i++)
            keep_with_image(merge, side, merge->objects->pdata[i]);
    }
    while (mend_parents(merge))
        continue;
}
