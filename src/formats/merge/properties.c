/* Merges one object, key by key. */
#include "catalog/catalog.h"
#include "catalog/placeholder.h"
#include "formats/diff/diff.h"
#include "formats/merge/state.h"
#include "object/json_writer.h"
#include "trait/shared.h"

#include <string.h>

enum { EXCERPT_LENGTH = 40 };

typedef struct {
    const Merge *merge;
    Merged *merged;
    Members *sides[SIDES];
    GPtrArray *types; /* the ObjectTypes whose tables say what the keys are */
} Versions;

/* NULL if the key is that of no type's property. */
static const Property *property_for(const Versions *versions, const char *key) {
    const Property *property = NULL;
    for (guint i = 0; i < versions->types->len && !property; i++)
        property = property_find(((const ObjectType *)versions->types->pdata[i])->properties, key);
    return property;
}

/* The properties in the key's group, on any side. There are none if it is in no group. */
static GPtrArray *group_of(const Versions *versions, const char *key) {
    GPtrArray *group = g_ptr_array_new();
    for (guint i = 0; i < versions->types->len; i++) {
        const Property *table = ((const ObjectType *)versions->types->pdata[i])->properties;
        const Property *own = property_find(table, key);
        for (const Property *p = table; own && own->group && p->name; p++)
            if (g_strcmp0(p->group, own->group) == 0)
                g_ptr_array_add(group, (void *)p);
    }
    return group;
}

static bool holds_image(const GPtrArray *group) {
    for (guint i = 0; i < group->len; i++)
        if (((const Property *)group->pdata[i])->kind == PROPERTY_IMAGE)
            return true;
    return false;
}

static bool sides_agree(const Versions *versions, Side a, Side b, const char *key) {
    g_autoptr(GPtrArray) group = group_of(versions, key);
    for (guint i = 0; i < group->len; i++)
        if (!members_agree(versions->sides[a], versions->sides[b],
                           ((const Property *)group->pdata[i])->name))
            return false;
    /* Sharing a new redaction has put it in the base too, but not in another picture. */
    if (a == BASE && holds_image(group) && versions->merged->is_replaced &&
        versions->merged->is_redacted[b])
        return false;
    return members_agree(versions->sides[a], versions->sides[b], key);
}

/* The side whose value stands; BASE if they conflict. */
static Side winner(const Versions *versions, const char *key) {
    bool derives[SIDES];
    for (Side side = BASE; side < SIDES; side++)
        derives[side] = revision_derives(versions->merge->sides[side], versions->merged->id, key);
    /* A derived value is worked out afresh, and gives way to one that a side has made its own. */
    if (derives[THEIRS] && (derives[OURS] || derives[BASE]))
        return OURS;
    if (derives[OURS] && derives[BASE])
        return THEIRS;
    if (sides_agree(versions, OURS, THEIRS, key))
        return OURS;
    if (versions->sides[BASE]->keys->len == 0) /* both added it */
        return BASE;
    return sides_agree(versions, BASE, THEIRS, key) ? OURS
           : sides_agree(versions, BASE, OURS, key) ? THEIRS
                                                    : BASE;
}

/* One side gave it another type, which has no place for what the other side changed. */
static bool types_clash(const Versions *versions, const GPtrArray *keys) {
    if (!versions->merged->id || sides_agree(versions, OURS, THEIRS, "type"))
        return false;
    const Side side = winner(versions, "type");
    if (side == BASE)
        return true;
    const DynDraw object = revision_object(versions->merge->sides[side], versions->merged->id);
    for (guint i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];
        if (winner(versions, key) != side && !sides_agree(versions, OURS, THEIRS, key) &&
            !entry_property(object, key))
            return true;
    }
    return false;
}

/* If one such key conflicts, each version keeps all of them as its side has them: it stays where it
 * was put, and a crop keeps the box that suits it. */
static bool goes_with_box(const Versions *versions, const char *key) {
    const Property *common = property_find(node_properties, key);
    if (common)
        return common->offset - offsetof(Node, box) < sizeof(Rect);
    g_autoptr(GPtrArray) group = group_of(versions, key);
    return holds_image(group);
}

static bool boxes_clash(const Versions *versions, const GPtrArray *keys) {
    for (guint i = 0; i < keys->len && versions->merged->id; i++)
        if (goes_with_box(versions, keys->pdata[i]) && winner(versions, keys->pdata[i]) == BASE)
            return true;
    return false;
}

static bool holds_points(const Property *property) {
    return property && property->kind == PROPERTY_POINTS && property->purpose != PURPOSE_VIA;
}

static bool holds_via(const Property *property) {
    return property && property->purpose == PURPOSE_VIA;
}

static bool is_derived(const Property *property) {
    return property && purpose_is_derived(property->purpose);
}

static void note_conflict(const Versions *versions, const char *key) {
    const Id id = versions->merged->id;
    Revision *const *revisions = versions->merge->sides;
    if (members_agree(versions->sides[OURS], versions->sides[THEIRS], key))
        return;
    g_autofree char *ours = diff_value(revisions[OURS], id, versions->sides[OURS], key);
    g_autofree char *theirs = diff_value(revisions[THEIRS], id, versions->sides[THEIRS], key);
    /* The drawing's own keys have no second copy to be kept in. */
    const long length = id ? EXCERPT_LENGTH : TEXT_LIMIT / 16;
    g_autofree char *our_part = diff_excerpt(ours, theirs, length);
    g_autofree char *their_part = diff_excerpt(theirs, ours, length);
    merged_add_conflict(versions->merged, "%s is %s in ours, %s in theirs", key, our_part,
                        their_part);
}

/* Corners that only went along with the connector's objects give way to any that were placed. */
static Side settled_winner(const Versions *versions, const char *key) {
    const Side side = winner(versions, key);
    const Id id = versions->merged->id;
    if (side != BASE || !holds_via(property_for(versions, key)) ||
        !revision_body(versions->merge->sides[BASE], id))
        return side;
    return via_only_followed(versions->merge, THEIRS, id) ? OURS
           : via_only_followed(versions->merge, OURS, id) ? THEIRS
                                                          : BASE;
}

static const char *member_of(const Property *list, const Node *node, const char *name) {
    const Texts *texts = property_get(list, node).texts;
    return list->kind == PROPERTY_PAIRS ? pairs_get(texts, name)
           : texts_contain(texts, name) ? ""
                                        : NULL;
}

/* Overrides and bindings are merged one property at a time. Returns JSON for the caller to free;
 * NULL if they conflict, or the key is neither. */
static char *merge_by_property(const Versions *versions, const char *key) {
    const Node *nodes[SIDES];
    for (Side side = BASE; side < SIDES; side++)
        if (!(nodes[side] = revision_node(versions->merge->sides[side], versions->merged->id)))
            return NULL;
    const Property *list =
        entry_property(revision_object(versions->merge->sides[OURS], versions->merged->id), key);
    if (list != &node_properties[NODE_OVERRIDES] && list != &node_properties[NODE_BIND])
        return NULL;
    const bool has_pairs = list->kind == PROPERTY_PAIRS;
    const Texts *result = shared_ref(property_get(list, nodes[OURS]).texts);
    bool conflicts = false;
    for (Side side = BASE; side < SIDES; side += THEIRS) {
        const Texts *texts = property_get(list, nodes[side]).texts;
        for (size_t i = 0; i < LIST_COUNT(texts); i += 1 + has_pairs) {
            const char *name = texts_at(texts, i), *base = member_of(list, nodes[BASE], name),
                       *ours = member_of(list, nodes[OURS], name),
                       *theirs = member_of(list, nodes[THEIRS], name);
            if (g_strcmp0(base, theirs) == 0)
                continue;
            conflicts |= g_strcmp0(base, ours) != 0 && g_strcmp0(ours, theirs) != 0;
            const Texts *next = has_pairs ? pairs_with(result, name, theirs)
                                          : texts_with(result, name, theirs != NULL);
            shared_unref(result);
            result = next;
        }
    }
    GString *out = g_string_new(NULL);
    json_put_value(out, NULL, list, (Value){.texts = result}, RECT_NOWHERE);
    shared_unref(result);
    return g_string_free(out, conflicts);
}

/* The key's value as JSON if the two sides' changes to it can be combined, and otherwise NULL. */
static char *combined(const Versions *versions, const char *key) {
    const Id id = versions->merged->id;
    return holds_points(property_for(versions, key)) &&
                   revision_body(versions->merge->sides[BASE], id)
               ? merge_connector_points(versions->merge, id)
               : merge_by_property(versions, key);
}

static char *body_of(const Members *members) {
    GString *out = g_string_new("{");
    members_put(out, members);
    json_close(out, '}');
    return g_string_free(out, FALSE);
}

static void merge_members(const Versions *versions) {
    Merged *merged = versions->merged;
    g_autoptr(GPtrArray) keys =
        members_keys_of_both(versions->sides[OURS], versions->sides[THEIRS]);
    g_autoptr(Members) ours = members_new();
    g_autoptr(Members) theirs = members_new();
    const bool all_clash = types_clash(versions, keys), box_clashes = boxes_clash(versions, keys);
    for (guint i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];
        const Side side = all_clash || (box_clashes && goes_with_box(versions, key))
                              ? BASE
                              : settled_winner(versions, key);
        g_autofree char *both = side == BASE && !all_clash ? combined(versions, key) : NULL;
        if (side == BASE && !both && !is_derived(property_for(versions, key)))
            note_conflict(versions, key);
        const Members *for_us = versions->sides[side == BASE ? OURS : side];
        const Members *for_them = versions->sides[side == BASE ? THEIRS : side];
        members_set(ours, key, both ? both : members_get(for_us, key));
        members_set(theirs, key, both ? both : members_get(for_them, key));
    }
    merged->body = body_of(ours);
    if (merged->conflict)
        merged->rival_body = body_of(theirs);
}

/* The object's type on each side. A type that is missing here has no table, so its keys are taken
 * to mean what they do in the types that are known. */
static GPtrArray *types_of(const Merge *merge, Id id) {
    GPtrArray *types = g_ptr_array_new();
    for (Side side = BASE; side < SIDES && id; side++) {
        const Revision *revision = merge->sides[side];
        const ObjectType *type =
            revision_body(revision, id) ? object_type(revision_object(revision, id)) : NULL;
        if (type && !g_ptr_array_find(types, type, NULL))
            g_ptr_array_add(types, (void *)type);
    }
    if (g_ptr_array_remove(types, (void *)&placeholder_type))
        for (size_t i = 0; i < catalog_count(); i++)
            g_ptr_array_add(types, (void *)catalog_at(i));
    return types;
}

void merge_properties(const Merge *merge, Merged *merged) {
    const Id id = merged->id;
    for (Side side = OURS; side < SIDES && id; side++) {
        const char *body = revision_body(merge->sides[side], id);
        const char *other = revision_body(merge->sides[other_side(side)], id);
        if (strcmp(body, other) == 0 ||
            (g_strcmp0(other, revision_body(merge->sides[BASE], id)) == 0 &&
             !merged->is_redacted[other_side(side)])) {
            merged->body = g_strdup(body);
            return;
        }
    }
    g_autoptr(GPtrArray) types = types_of(merge, id);
    Versions versions = {merge, merged, .types = types};
    for (Side side = BASE; side < SIDES; side++)
        versions.sides[side] =
            id ? members_parse(revision_body(merge->sides[side], id)) : merge->sides[side]->head;
    merge_members(&versions);
    for (Side side = BASE; side < SIDES && id; side++)
        members_free(versions.sides[side]);
}

bool merge_is_edited(const Merge *merge, Side side, Id id) {
    const Revision *base = merge->sides[BASE], *own = merge->sides[side];
    if (merge_find(merge, id)->is_redacted[side] ||
        revision_node(base, id)->parent != revision_node(own, id)->parent)
        return true;
    if (strcmp(revision_body(base, id), revision_body(own, id)) == 0)
        return false;
    g_autoptr(Members) before = members_parse(revision_body(base, id));
    g_autoptr(Members) after = members_parse(revision_body(own, id));
    g_autoptr(GPtrArray) keys = members_keys_of_both(before, after);
    for (guint i = 0; i < keys->len; i++)
        if (!members_agree(before, after, keys->pdata[i]) &&
            !(revision_derives(base, id, keys->pdata[i]) &&
              revision_derives(own, id, keys->pdata[i])) &&
            !is_derived(object_property(revision_object(own, id), keys->pdata[i])) &&
            (!holds_via(object_property(revision_object(own, id), keys->pdata[i])) ||
             !via_only_followed(merge, side, id)) &&
            (!holds_points(object_property(revision_object(own, id), keys->pdata[i])) ||
             !connector_only_followed(merge, side, id)))
            return true;
    return false;
}
