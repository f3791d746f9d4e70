/* Merges one object, key by key. */
#include "formats/diff/diff.h"
#include "formats/merge/state.h"
#include "object/json_writer.h"

#include <string.h>

enum { EXCERPT_LENGTH = 40 };

#define PIXEL_KEYS "asset", "crop", "keep_cropped", "redactions", "origin_x", "origin_y"

/* Keys that only make sense together, and so all come from one side. */
static const char *const bundles[][7] = {
    {"text", "spans"},      {"options", "rows", "selected"},
    {PIXEL_KEYS},           {"from", "from_x", "from_y"},
    {"to", "to_x", "to_y"},
};

/* If one of these conflicts, each version keeps all of them as its side has them: it stays where it
 * was put, and a crop keeps the box that suits it. */
static const char *const box_keys[] = {"x", "y", "w", "h", PIXEL_KEYS, NULL};

typedef struct {
    const Merge *merge;
    Merged *merged;
    Members *sides[SIDES];
} Versions;

static bool sides_agree(const Versions *versions, Side a, Side b, const char *key) {
    for (size_t i = 0; i < G_N_ELEMENTS(bundles) && versions->merged->id; i++) {
        if (!g_strv_contains(bundles[i], key))
            continue;
        for (const char *const *each = bundles[i]; *each; each++)
            if (!members_agree(versions->sides[a], versions->sides[b], *each))
                return false;
        /* Sharing a new redaction has put it in the base too, but not in another picture. */
        return a != BASE || strcmp(bundles[i][0], "asset") != 0 || !versions->merged->is_replaced ||
               !versions->merged->is_redacted[b];
    }
    return members_agree(versions->sides[a], versions->sides[b], key);
}

/* The side whose value stands; BASE if they conflict. */
static Side winner(const Versions *versions, const char *key) {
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
            !property_find(node_properties, key) && !object_property(object, key))
            return true;
    }
    return false;
}

static bool boxes_clash(const Versions *versions) {
    for (const char *const *key = box_keys; *key && versions->merged->id; key++)
        if (winner(versions, *key) == BASE)
            return true;
    return false;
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
    const bool all_clash = types_clash(versions, keys), box_clashes = boxes_clash(versions);
    for (guint i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];
        const Side side = all_clash || (box_clashes && g_strv_contains(box_keys, key))
                              ? BASE
                              : winner(versions, key);
        g_autofree char *points = side == BASE && !all_clash && strcmp(key, "points") == 0 &&
                                          revision_body(versions->merge->sides[BASE], merged->id)
                                      ? merge_connector_points(versions->merge, merged->id)
                                      : NULL;
        if (side == BASE && !points)
            note_conflict(versions, key);
        const Members *for_us = versions->sides[side == BASE ? OURS : side];
        const Members *for_them = versions->sides[side == BASE ? THEIRS : side];
        members_set(ours, key, points ? points : members_get(for_us, key));
        members_set(theirs, key, points ? points : members_get(for_them, key));
    }
    merged->body = body_of(ours);
    if (merged->conflict)
        merged->rival_body = body_of(theirs);
}

void merge_properties(const Merge *merge, Merged *merged) {
    const Id id = merged->id;
    Versions versions = {merge, merged, {0}};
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
            (strcmp(keys->pdata[i], "points") != 0 || !connector_only_followed(merge, side, id)))
            return true;
    return false;
}
