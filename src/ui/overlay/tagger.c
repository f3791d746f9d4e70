#include "ui/overlay/tagger.h"

#include "inspect/facts.h"
#include "ui/overlay/colors.h"
#include "ui/overlay/lesson_roles.h"

static const double TAG_HEIGHT = 16, TAG_INSET = 5;
static const double CROWDED_GAP = 10; /* so that the drawing shows between the tags */

/* A tag says less as room runs out. */
typedef enum { SAYS_ALL, SAYS_ADDRESS, SAYS_TYPE, SAYS_COUNT } Length;

/* With less of the screen than this for each object, such tags would bury the drawing. */
static const double ROOM_FOR[] = {[SAYS_ALL] = 16000, [SAYS_ADDRESS] = 11000};

static const Size PATCH = {104, 64};

typedef struct {
    const AnyVTable *vtable;
    Color color;
    const char *texts[SAYS_COUNT];
    double widths[SAYS_COUNT];
} Wording;

void tagger_finish(Tagger *tagger) {
    g_array_unref(tagger->in_view);
    g_array_unref(tagger->marked);
    g_hash_table_unref(tagger->roles);
    g_array_unref(tagger->wordings);
    g_array_unref(tagger->tags);
}

static Wording wording_of(const Tagger *tagger, size_t index) {
    const DynDraw object = scene_object(tagger->subject.scene, index);
    const AnyVTable *vtable = object.any.vtable;
    for (guint i = 0; i < tagger->wordings->len; i++)
        if (g_array_index(tagger->wordings, Wording, i).vtable == vtable)
            return g_array_index(tagger->wordings, Wording, i);
    const char *name = vtable->type->name;
    g_autofree char *all =
        g_strdup_printf("%s %s · size %zu · align %zu", name, hex((uintptr_t)vtable).text,
                        vtable->size, vtable->align);
    g_autofree char *address =
        g_strdup_printf("%s …%04x", name, (unsigned)((uintptr_t)vtable & 0xffff));
    Wording wording = {.vtable = vtable,
                       .color = vtable_color(object),
                       .texts = {g_intern_string(all), g_intern_string(address), name}};
    for (int i = 0; i < SAYS_COUNT; i++)
        wording.widths[i] = ceil(text_size(wording.texts[i], &TAG_STYLE).w) + 2 * TAG_INSET;
    g_array_append_val(tagger->wordings, wording);
    return wording;
}

Color tagger_color(const Tagger *tagger, size_t index) {
    return wording_of(tagger, index).color;
}

Rect tagger_box(const Tagger *tagger, size_t index) {
    const Scene *scene = tagger->subject.scene;
    return rect_grown(transform_rect(tagger->to_screen, scene_footprint(scene, index)),
                      scene_has_flag(scene, index, WRAPS_CHILDREN) ? 5 : 1);
}

/* In Play, the other screens are still in their places, but are not shown. */
bool tagger_sees(const Tagger *tagger, size_t index) {
    size_t first = 0, end = 0;
    scene_shown_range(tagger->subject.scene, &first, &end);
    return index >= first && index < end && scene_is_shown(tagger->subject.scene, index) &&
           rect_overlaps(tagger_box(tagger, index), tagger->visible);
}

bool tagger_is_first_in_patch(const Tagger *tagger, size_t index, Size patch, GHashTable *patches) {
    const Rect extent = scene_extent(tagger->subject.scene, index);
    const double zoom = tagger->to_screen.xx;
    const int64_t column = (int64_t)floor(extent.x * zoom / patch.w),
                  row = (int64_t)floor(extent.y * zoom / patch.h);
    return g_hash_table_add(patches, GSIZE_TO_POINTER((size_t)(column * 4099 + row)));
}

/* Objects with ink, and the groups around them, which have none. */
static void choose_marked(const Tagger *tagger) {
    const Scene *scene = tagger->subject.scene;
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) patches = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < tagger->in_view->len; i++) {
        size_t index = INDEX_AT(tagger->in_view, i);
        if (tagger->in_view->len > MAX_MARKED &&
            !tagger_is_first_in_patch(tagger, index, PATCH, patches))
            continue;
        const Rect box = tagger_box(tagger, index);
        if (!rect_overlaps(box, tagger->visible) ||
            rect_encloses(tagger->obstacle, rect_grown(box, -1)))
            continue;
        do
            if (lesson_role(tagger->roles, index) != LESSON_MATTER)
                g_array_append_val(tagger->marked, index);
        while ((index = scene_parent(scene, index)) != SCENE_NONE &&
               scene_has_flag(scene, index, WRAPS_CHILDREN) &&
               g_hash_table_add(groups, GSIZE_TO_POINTER(index)));
    }
}

/* Above the object, or else below it. */
static Tag tag_for(const Tagger *tagger, size_t index, Length length, bool is_below) {
    const Rect object = tagger_box(tagger, index), room = tagger->room;
    const Wording wording = wording_of(tagger, index);
    const double width = wording.widths[length];
    const bool is_beside_obstacle = !rect_is_nowhere(tagger->obstacle) &&
                                    object.x + object.w < tagger->obstacle.x &&
                                    object.y > tagger->obstacle.y;
    const double right = is_beside_obstacle ? tagger->obstacle.x : room.x + room.w;
    const double y = is_below ? object.y + object.h : object.y - TAG_HEIGHT;
    return (Tag){index,
                 {MAX(MIN(object.x, right - width), room.x),
                  clamp(y, room.y, room.y + room.h - TAG_HEIGHT), width, TAG_HEIGHT},
                 wording.texts[length],
                 wording.color};
}

static bool tags_clash(Rect a, Rect b) {
    return rect_overlaps(rect_inset(a, -2, 0.01), rect_inset(b, 0, 0.01));
}

static bool is_free(const Tagger *tagger, Rect box) {
    for (guint i = 0; i < tagger->tags->len; i++)
        if (tags_clash(g_array_index(tagger->tags, Tag, i).box, box))
            return false;
    return !rect_overlaps(box, tagger->obstacle);
}

/* What lies behind the whole exhibit is only its backdrop. */
static bool covers_lesson(const Tagger *tagger, const Tag *tag) {
    const Rect exhibit = tagger_box(tagger, tag->index);
    g_autoptr(Indexes) under = scene_query(
        tagger->subject.scene, transform_rect(transform_inverse(tagger->to_screen), tag->box));
    for (guint i = 0; i < under->len; i++) {
        const Rect box = tagger_box(tagger, INDEX_AT(under, i));
        if (tags_clash(box, tag->box) && !rect_encloses(box, exhibit))
            return true;
    }
    return false;
}

/* It moves, then shortens, and at last gives way. */
static void place_tag(const Tagger *tagger, size_t index, Length longest) {
    const bool is_exhibit = lesson_role(tagger->roles, index) == EXHIBIT;
    longest = is_exhibit ? SAYS_ADDRESS : longest;
    for (int attempt = 2 * (int)longest; attempt < 2 * SAYS_COUNT; attempt++) {
        const Tag tag = tag_for(tagger, index, (Length)(attempt / 2), attempt % 2);
        if (is_free(tagger, rect_grown(tag.box, longest == SAYS_TYPE ? CROWDED_GAP : 0)) &&
            !(is_exhibit && covers_lesson(tagger, &tag))) {
            g_array_append_val(tagger->tags, tag);
            return;
        }
    }
}

void tagger_place_whole(const Tagger *tagger, size_t index, bool is_below) {
    if (!tagger_sees(tagger, index) || lesson_role(tagger->roles, index) != NOT_IN_LESSON)
        return;
    const Tag whole = tag_for(tagger, index, SAYS_ALL, is_below);
    for (guint i = tagger->tags->len; i-- > 0;) {
        const Tag *tag = &g_array_index(tagger->tags, Tag, i);
        if (tag->index == index || tags_clash(tag->box, whole.box))
            g_array_remove_index(tagger->tags, i);
    }
    g_array_append_val(tagger->tags, whole);
}

static void place_tags(const Tagger *tagger) {
    Length longest = SAYS_ALL;
    while (longest < SAYS_TYPE &&
           tagger->in_view->len * ROOM_FOR[longest] > tagger->visible.w * tagger->visible.h)
        longest++;
    for (guint i = 0; i < tagger->marked->len; i++)
        place_tag(tagger, INDEX_AT(tagger->marked, i), longest);
    Tag pointed_at = {.index = SCENE_NONE};
    for (guint i = 0; i < tagger->tags->len; i++)
        if (rect_contains(g_array_index(tagger->tags, Tag, i).box, tagger->pointer))
            pointed_at = g_array_index(tagger->tags, Tag, i);
    tagger_place_whole(tagger, tagger->subject.index, false);
    tagger_place_whole(tagger, tagger->subject.hovered, false);
    const bool is_on_hovered =
        tagger_sees(tagger, tagger->subject.hovered) &&
        rect_contains(tagger_box(tagger, tagger->subject.hovered), tagger->pointer);
    if (pointed_at.index != SCENE_NONE && !is_on_hovered)
        tagger_place_whole(tagger, pointed_at.index,
                           pointed_at.box.y > tagger_box(tagger, pointed_at.index).y);
}

Tagger tagger_laid_out(Tagger tagger) {
    tagger.in_view = scene_query(
        tagger.subject.scene, transform_rect(transform_inverse(tagger.to_screen), tagger.visible));
    tagger.marked = indexes_new();
    tagger.wordings = g_array_new(FALSE, FALSE, sizeof(Wording));
    tagger.tags = g_array_new(FALSE, FALSE, sizeof(Tag));
    tagger.roles = lesson_roles(tagger.subject.scene, tagger.in_view);
    choose_marked(&tagger);
    place_tags(&tagger);
    return tagger;
}
