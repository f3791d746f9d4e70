#include "ui/overlay/tags.h"

#include "inspect/facts.h"
#include "scene/query.h"
#include "ui/kit/panel.h"
#include "ui/overlay/colors.h"
#include "ui/overlay/lesson_roles.h"
#include "ui/overlay/subject.h"

static const TextStyle TAG_STYLE = {.font = FONT_MONO, .size = 10.5, .fit = TEXT_ONE_LINE};
static const double TAG_HEIGHT = 16, TAG_INSET = 5;
static const double CROWDED_GAP = 10; /* so that the drawing shows between the tags */

/* A tag says less as room runs out. */
typedef enum { SAYS_ALL, SAYS_ADDRESS, SAYS_TYPE, SAYS_COUNT } Length;

/* With less of the screen than this for each object, such tags would bury the drawing. */
static const double ROOM_FOR[] = {[SAYS_ALL] = 16000, [SAYS_ADDRESS] = 11000};

/* Past this many in view, one object in each patch of the screen is marked. */
enum { MAX_MARKED = 400 };
static const Size PATCH = {104, 64};

/* Past this many, the objects that share a table are lit without outlines. */
enum { MAX_OUTLINED_SHARERS = 200 };

/* Past this many they are too small to read, and one in each smaller patch is lit. */
enum { MAX_LIT_SHARERS = 10000 };
static const Size STAND_IN_PATCH = {10, 10};

typedef struct {
    const AnyVTable *vtable;
    Color color;
    const char *texts[SAYS_COUNT];
    double widths[SAYS_COUNT];
} Wording;

typedef struct {
    Subject subject;
    Transform to_screen;
    double scale;  /* real pixels to one on screen */
    Rect visible;  /* objects outside it are not marked */
    Rect room;     /* tags stay in it */
    Rect obstacle; /* and out of this */
    Point pointer;
    Indexes *in_view;
    Indexes *marked;
    GHashTable *roles;
    GArray *wordings;
    GArray *tags;
} Tagger;

static void tagger_finish(Tagger *tagger) {
    g_array_unref(tagger->in_view);
    g_array_unref(tagger->marked);
    g_hash_table_unref(tagger->roles);
    g_array_unref(tagger->wordings);
    g_array_unref(tagger->tags);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tagger, tagger_finish)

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

static Rect box_on_screen(const Tagger *tagger, size_t index) {
    const Scene *scene = tagger->subject.scene;
    return rect_grown(transform_rect(tagger->to_screen, scene_footprint(scene, index)),
                      scene_has_flag(scene, index, WRAPS_CHILDREN) ? 5 : 1);
}

/* In Play, the other screens are still in their places, but are not shown. */
static bool is_in_view(const Tagger *tagger, size_t index) {
    size_t first = 0, end = 0;
    scene_shown_range(tagger->subject.scene, &first, &end);
    return index >= first && index < end && scene_is_shown(tagger->subject.scene, index) &&
           rect_overlaps(box_on_screen(tagger, index), tagger->visible);
}

/* The patches move with the drawing, so that the same objects stay marked as it is panned. */
static bool is_first_in_patch(const Tagger *tagger, size_t index, Size patch, GHashTable *patches) {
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
        if (tagger->in_view->len > MAX_MARKED && !is_first_in_patch(tagger, index, PATCH, patches))
            continue;
        const Rect box = box_on_screen(tagger, index);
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
    const Rect object = box_on_screen(tagger, index), room = tagger->room;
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
    const Rect exhibit = box_on_screen(tagger, tag->index);
    g_autoptr(Indexes) under = scene_query(
        tagger->subject.scene, transform_rect(transform_inverse(tagger->to_screen), tag->box));
    for (guint i = 0; i < under->len; i++) {
        const Rect box = box_on_screen(tagger, INDEX_AT(under, i));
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

/* The tags that it would cover give way, and the others stay where they are. */
static void place_whole_tag(const Tagger *tagger, size_t index, bool is_below) {
    if (!is_in_view(tagger, index) || lesson_role(tagger->roles, index) != NOT_IN_LESSON)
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
    place_whole_tag(tagger, tagger->subject.index, false);
    place_whole_tag(tagger, tagger->subject.hovered, false);
    const bool is_on_hovered =
        is_in_view(tagger, tagger->subject.hovered) &&
        rect_contains(box_on_screen(tagger, tagger->subject.hovered), tagger->pointer);
    if (pointed_at.index != SCENE_NONE && !is_on_hovered)
        place_whole_tag(tagger, pointed_at.index,
                        pointed_at.box.y > box_on_screen(tagger, pointed_at.index).y);
}

/* Fills in the arrays. */
static Tagger laid_out(Tagger tagger) {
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

static Tagger drawing_tagger(const Editor *editor) {
    const Size window = editor->viewport.view.size;
    const double left = layers_panel_edge(editor), right = overlay_panel_box(editor, window).x,
                 top = UI_MARGIN + UI_BAR;
    const Rect room = {left, top, right - left, window.h - top};
    return laid_out((Tagger){
        .subject = subject_in_drawing(editor),
        .to_screen = view_to_screen(&editor->viewport.view),
        .scale = editor->viewport.view.scale,
        .visible = room,
        .room = room,
        .obstacle = RECT_NOWHERE,
        .pointer = editor->input.pointer_is_inside ? editor->input.pointer : (Point){-1, -1},
    });
}

GArray *overlay_tags(const Editor *editor) {
    g_auto(Tagger) tagger = drawing_tagger(editor);
    return g_array_ref(tagger.tags);
}

/* Hundreds of outlines and tags are painted at each frame, so they are made of plain boxes, which
 * cairo fills many times faster than it strokes or rounds. */
static void paint_boxes(DynPainter painter, const Rect *boxes, size_t count, Color color) {
    for (size_t i = 0; i < count; i++)
        paint_fill(painter, path_crisp_box(boxes[i], 0), color);
}

static void paint_outline(const Tagger *tagger, DynPainter painter, size_t index, double width) {
    width = MAX(round(width * tagger->scale), 1) / tagger->scale; /* so that all sides match */
    const Rect box = rect_grown(box_on_screen(tagger, index), width - 1);
    const Rect sides[] = {{box.x, box.y, box.w, width},
                          {box.x, box.y + box.h - width, box.w, width},
                          {box.x, box.y, width, box.h},
                          {box.x + box.w - width, box.y, width, box.h}};
    paint_boxes(painter, sides, G_N_ELEMENTS(sides), wording_of(tagger, index).color);
}

static void light_sharers(const Tagger *tagger, DynPainter painter) {
    const Scene *scene = tagger->subject.scene;
    const DynDraw object = scene_object(scene, tagger->subject.index);
    const Indexes *all = tagger->in_view->len > MAX_MARKED ? tagger->in_view : tagger->marked;
    g_autoptr(Indexes) sharers = indexes_new();
    for (guint i = 0; i < all->len; i++)
        if (scene_object(scene, INDEX_AT(all, i)).vtable == object.vtable)
            g_array_append_val(sharers, INDEX_AT(all, i));
    const bool are_few = sharers->len <= MAX_OUTLINED_SHARERS;
    const Color tint = color_faded(vtable_color(object), are_few ? 0.12 : 0.45);
    g_autoptr(GHashTable) patches = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sharers->len; i++) {
        const size_t index = INDEX_AT(sharers, i);
        if (sharers->len > MAX_LIT_SHARERS &&
            !is_first_in_patch(tagger, index, STAND_IN_PATCH, patches))
            continue;
        /* An extent may be loose, but no text is measured for it. */
        const Rect box = are_few ? box_on_screen(tagger, index)
                                 : transform_rect(tagger->to_screen, scene_extent(scene, index));
        paint_fill(painter, path_crisp_box(box, 0), tint);
        if (are_few)
            paint_outline(tagger, painter, index, 2);
    }
}

static void paint_marks(const Tagger *tagger, DynPainter painter) {
    const Subject subject = tagger->subject;
    if (subject.index != SCENE_NONE)
        light_sharers(tagger, painter);
    if (is_in_view(tagger, subject.hovered) &&
        lesson_role(tagger->roles, subject.hovered) != LESSON_MATTER)
        paint_outline(tagger, painter, subject.hovered, 2);
    if (is_in_view(tagger, subject.index))
        paint_outline(tagger, painter, subject.index, 3);
    for (guint i = 0; i < tagger->tags->len; i++) {
        const Tag *tag = &g_array_index(tagger->tags, Tag, i);
        paint_boxes(painter, (Rect[]){rect_inset(tag->box, 1, 0), rect_inset(tag->box, 0, 1)}, 2,
                    tag->color);
        paint_text(painter, tag->text, TAG_STYLE, rect_center(tag->box), (Point){0.5, 0.5},
                   COLOR_WHITE);
    }
}

void overlay_paint_tags(const Editor *editor, DynPainter painter) {
    if (!editor->inspector.is_open || editor->inspector.inspects_controls)
        return;
    g_auto(Tagger) tagger = drawing_tagger(editor);
    for (guint i = 0; i < tagger.marked->len; i++)
        paint_outline(&tagger, painter, INDEX_AT(tagger.marked, i), 1);
    paint_marks(&tagger, painter);
}

void overlay_paint_control_tags(const Ui *ui, DynPainter painter) {
    const Editor *editor = ui->editor;
    if (!editor->inspector.is_open || !editor->inspector.inspects_controls)
        return;
    g_auto(Tagger) tagger = laid_out((Tagger){
        .subject = subject_of(ui),
        .to_screen = transform_scaling(1, (Point){0}),
        .scale = editor->viewport.view.scale,
        .visible = rect_of_size(ui->window),
        .room = rect_of_size(ui->window),
        .obstacle = overlay_panel_box(editor, ui->window),
        .pointer = {-1, -1},
    });
    subject_keep_exposed(ui, tagger.marked);
    /* Controls lie edge to edge, so any more tags or outlines would hide them. */
    g_array_set_size(tagger.tags, 0);
    place_whole_tag(&tagger, tagger.subject.index, true);
    place_whole_tag(&tagger, tagger.subject.hovered, true);
    paint_marks(&tagger, painter);
}
