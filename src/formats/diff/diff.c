#include "formats/diff/diff.h"

#include "inspect/report.h"
#include "object/json_writer.h"
#include "scene/layout/sizing.h"
#include "scene/query.h"

#include <string.h>

enum { VALUE_LENGTH = 120 };

const char *const change_names[CHANGE_KINDS] = {"added", "removed", "changed"};

static void add_change(Diff *diff, ChangeKind kind, Id id, Shift shift) {
    const Change change = {kind, id, shift};
    g_array_append_val(diff->changes, change);
}

/* Where the object lies in the nearest ancestor that a stack places; nowhere if there is none. */
static Rect place_in_stacked(const Revision *revision, Id id) {
    const Scene *scene = revision->drawing->scene;
    const size_t index = scene_find(scene, id);
    size_t above = index == SCENE_NONE ? SCENE_NONE : scene_parent(scene, index);
    while (above != SCENE_NONE && !scene_is_stacked(scene, above))
        above = scene_parent(scene, above);
    return above == SCENE_NONE ? RECT_NOWHERE
                               : rect_moved(scene_box(scene, index),
                                            point_scale(rect_origin(scene_box(scene, above)), -1));
}

static bool only_follows(const Diff *diff, Id id, const char *key) {
    static const double ROUNDING = 0.005;
    if (revision_derives(diff->old, id, key) && revision_derives(diff->new, id, key))
        return true;
    const Property *property = property_find(node_properties, key);
    if (property != &node_properties[NODE_X] && property != &node_properties[NODE_Y])
        return false;
    const Rect old = place_in_stacked(diff->old, id), new = place_in_stacked(diff->new, id);
    return !rect_is_nowhere(old) && !rect_is_nowhere(new) &&
           point_distance(rect_origin(old), rect_origin(new)) < ROUNDING;
}

/* What only follows from another change is left out. */
static GPtrArray *keys_that_differ(const Diff *diff, Id id, const Members *old,
                                   const Members *new) {
    g_autoptr(GPtrArray) all = members_keys_of_both(new, old);
    GPtrArray *keys = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (!members_agree(old, new, all->pdata[i]) && !only_follows(diff, id, all->pdata[i]))
            g_ptr_array_add(keys, all->pdata[i]);
    return keys;
}

/* One that only comes or goes shows as a change to whatever names it. */
static GPtrArray *replaced_assets(const Diff *diff) {
    const Members *old = diff->old->assets, *new = diff->new->assets;
    GPtrArray *keys = g_ptr_array_new();
    for (guint i = 0; i < new->keys->len; i++)
        if (members_get(old, new->keys->pdata[i]) && !members_agree(old, new, new->keys->pdata[i]))
            g_ptr_array_add(keys, new->keys->pdata[i]);
    return keys;
}

/* Unknown keys are saved in the order in which they came, which means nothing. */
static bool bodies_differ(const Diff *diff, Id id, const char *old_body, const char *new_body) {
    if (strcmp(old_body, new_body) == 0)
        return false;
    g_autoptr(Members) old = members_parse(old_body);
    g_autoptr(Members) new = members_parse(new_body);
    g_autoptr(GPtrArray) keys = keys_that_differ(diff, id, old, new);
    return keys->len > 0;
}

Diff diff_between(const Revision *old, Revision *new) {
    revision_match_assets(old, new);
    revision_match_ids(old, new);
    Diff diff = {old, new, g_array_new(FALSE, FALSE, sizeof(Change))};
    g_autoptr(GPtrArray) own_keys = keys_that_differ(&diff, 0, old->head, new->head);
    g_autoptr(GPtrArray) assets = replaced_assets(&diff);
    if (own_keys->len + assets->len > 0)
        add_change(&diff, CHANGE_EDITED, 0, SHIFT_NONE);
    for (size_t i = 0; i < old->bodies->len; i++) {
        const Id id = scene_node(old->drawing->scene, i)->id;
        if (!revision_body(new, id) && !revision_is_plain_copy(old, id))
            add_change(&diff, CHANGE_REMOVED, id, SHIFT_NONE);
    }
    g_autofree Shift *shifts = revision_shifts(old, new);
    for (size_t i = 0; i < new->bodies->len; i++) {
        const Id id = scene_node(new->drawing->scene, i)->id;
        const char *before = revision_body(old, id);
        if (revision_is_plain_copy(new, id) && (!before || revision_is_plain_copy(old, id)))
            continue;
        if (!before || shifts[i] != SHIFT_NONE ||
            bodies_differ(&diff, id, before, new->bodies->pdata[i]))
            add_change(&diff, before ? CHANGE_EDITED : CHANGE_ADDED, id, shifts[i]);
    }
    return diff;
}

void diff_finish(Diff *diff) {
    g_clear_pointer(&diff->changes, g_array_unref);
}

char *diff_value(const Revision *revision, Id id, const Members *members, const char *key) {
    if (members_get(members, key))
        return g_strdup(members_get(members, key));
    const Property *property = id ? entry_property(revision_object(revision, id), key)
                                  : property_find(drawing_properties, key);
    if (!property || !property_kinds[property->kind].has_default)
        return g_strdup("none");
    GString *out = g_string_new(NULL);
    json_put_value(out, NULL, property, property->initial, RECT_NOWHERE);
    return g_string_free(out, FALSE);
}

char *diff_excerpt(const char *text, const char *other, long length) {
    const glong whole = g_utf8_strlen(text, -1);
    size_t shared = 0;
    while (text[shared] && text[shared] == other[shared])
        shared++;
    const glong parting = g_utf8_strlen(text, (gssize)shared);
    const glong first = whole > length && parting > length / 2 ? parting - length / 4 : 0;
    const glong end = MIN(whole, first + length);
    g_autofree char *part = g_utf8_substring(text, first, end);
    return g_strconcat(first > 0 ? "..." : "", part, end < whole ? "..." : "", NULL);
}

static G_GNUC_PRINTF(2, 3) void put_line(GString *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = terminal_safe(line);
    g_string_append_c(g_string_append(out, safe), '\n');
}

static void put_members(GString *out, const Diff *diff, Id id, const Members *old,
                        const Members *new) {
    g_autoptr(GPtrArray) keys = keys_that_differ(diff, id, old, new);
    for (guint i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];
        g_autofree char *before = diff_value(diff->old, id, old, key);
        g_autofree char *after = diff_value(diff->new, id, new, key);
        g_autofree char *from = diff_excerpt(before, after, VALUE_LENGTH);
        g_autofree char *to = diff_excerpt(after, before, VALUE_LENGTH);
        put_line(out, "    %s: %s -> %s", key, from, to);
    }
}

static char *describe_parent(const Revision *revision, Id id) {
    const Id parent = revision_node(revision, id)->parent;
    return parent ? revision_describe(revision, parent) : g_strdup("none");
}

static void put_edits(GString *out, const Diff *diff, const Change *change) {
    if (change->shift == SHIFT_ARRIVED) {
        g_autofree char *from = describe_parent(diff->old, change->id);
        g_autofree char *to = describe_parent(diff->new, change->id);
        put_line(out, "    parent: %s -> %s", from, to);
    } else if (change->shift != SHIFT_NONE) {
        put_line(out, "    stacking: %s",
                 change->shift == SHIFT_FORWARD ? "brought forward" : "sent backward");
    }
    g_autoptr(Members) old = members_parse(revision_body(diff->old, change->id));
    g_autoptr(Members) new = members_parse(revision_body(diff->new, change->id));
    put_members(out, diff, change->id, old, new);
}

static void put_own_edits(GString *out, const Diff *diff) {
    put_line(out, "%s the drawing", change_names[CHANGE_EDITED]);
    put_members(out, diff, 0, diff->old->head, diff->new->head);
    g_autoptr(GPtrArray) assets = replaced_assets(diff);
    for (guint i = 0; i < assets->len; i++)
        put_line(out, "    assets: \"%s\" was replaced", (const char *)assets->pdata[i]);
}

char *diff_text(const Diff *diff) {
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < diff->changes->len; i++) {
        const Change *change = &g_array_index(diff->changes, Change, i);
        if (!change->id) {
            put_own_edits(out, diff);
            continue;
        }
        g_autofree char *what =
            revision_describe(change->kind == CHANGE_REMOVED ? diff->old : diff->new, change->id);
        put_line(out, "%s %s", change_names[change->kind], what);
        if (change->kind == CHANGE_EDITED)
            put_edits(out, diff, change);
    }
    return g_string_free(out, FALSE);
}
