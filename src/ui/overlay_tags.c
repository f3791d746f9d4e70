/* The overlay's marks on the canvas: an outline and a tag for every object in view. */
#include "catalog/catalog.h"
#include "editor/picking.h"
#include "inspect/facts.h"
#include "scene/query.h"
#include "ui/panels.h"

static const TextStyle TAG_STYLE = {.font = FONT_MONO, .size = 10.5, .fit = TEXT_ONE_LINE};
static const double TAG_HEIGHT = 16, TAG_INSET = 5, SMALLEST_TAGGED = 8;

/* With less of the screen than this for each object, whole tags would bury the drawing. */
static const double ROOM_FOR_WHOLE_TAG = 14000;

Color vtable_color(DynDraw object) {
    /* White reads on each, and types that are often seen together are far apart in hue. */
    static const Color colors[] = {
        0xd9480fff, 0x0b7285ff, 0x2b8a3eff, 0x1864abff, 0x946200ff, 0xc2255cff,
        0x087f5bff, 0x9c36b5ff, 0x5c7a0dff, 0x6b3fa0ff, 0xb45309ff, 0x364fc7ff,
        0x0e7ac0ff, 0x7a6a00ff, 0x7a4b2aff, 0x1b3a57ff, 0xc92a2aff, 0x3f6212ff,
        0x6741d9ff, 0x8a1c4cff, 0x495057ff, 0x134e4aff, 0x6b7280ff,
    };
    size_t position = 0;
    while (position < catalog_count() && catalog_at(position) != object_type(object))
        position++;
    const size_t lap = position / G_N_ELEMENTS(colors);
    return color_mix(colors[position % G_N_ELEMENTS(colors)], COLOR_BLACK,
                     1 - 1 / (1 + 0.5 * (double)lap));
}

/* What a vtable's tags say: everything, or only the type where there is no room. */
typedef struct {
    const AnyVTable *vtable;
    Color color;
    ShapedText *texts[2];
} Wording;

typedef struct {
    const Editor *editor;
    DynPainter painter;
    Rect visible;
    GArray *wordings;
    bool is_crowded;
    GPtrArray *rows; /* the tags placed so far, by the strips of the screen that they touch */
} Tagger;

static void wording_finish(void *self) {
    const Wording *wording = self;
    shaped_text_unref(wording->texts[0]);
    shaped_text_unref(wording->texts[1]);
}

static Wording wording_of(const Tagger *tagger, size_t index) {
    const DynDraw object = scene_object(tagger->editor->scene, index);
    const AnyVTable *vtable = object.any.vtable;
    for (guint i = 0; i < tagger->wordings->len; i++)
        if (g_array_index(tagger->wordings, Wording, i).vtable == vtable)
            return g_array_index(tagger->wordings, Wording, i);
    g_autofree char *whole =
        g_strdup_printf("%s %s · size %zu · align %zu", vtable->type->name,
                        hex((uintptr_t)vtable).text, vtable->size, vtable->align);
    const Wording wording = {
        vtable,
        vtable_color(object),
        {text_shape(whole, &TAG_STYLE), text_shape(vtable->type->name, &TAG_STYLE)}};
    g_array_append_val(tagger->wordings, wording);
    return wording;
}

static Rect box_on_screen(const Tagger *tagger, size_t index) {
    const Editor *editor = tagger->editor;
    const double margin = scene_containment(editor->scene, index) == CONTAINS_MEMBERS ? 5 : 1;
    return rect_grown(
        transform_rect(view_to_screen(&editor->view), scene_footprint(editor->scene, index)),
        margin);
}

static GArray *row_at(const Tagger *tagger, double y) {
    return g_ptr_array_index(tagger->rows, (guint)clamp(y / TAG_HEIGHT, 0, tagger->rows->len - 1));
}

static bool row_is_free(const GArray *row, Rect tag) {
    for (guint i = 0; i < row->len; i++)
        if (rect_overlaps(g_array_index(row, Rect, i), tag))
            return false;
    return true;
}

static bool claim(const Tagger *tagger, Rect tag) {
    GArray *upper = row_at(tagger, tag.y), *lower = row_at(tagger, tag.y + tag.h);
    tag = rect_inset(tag, -1, 0.5);
    if (!row_is_free(upper, tag) || !row_is_free(lower, tag))
        return false;
    g_array_append_val(upper, tag);
    g_array_append_val(lower, tag);
    return true;
}

/* Above the object, or else below it, and in view. */
static Rect tag_box(const Tagger *tagger, Rect object, const ShapedText *text, bool is_below) {
    const Rect visible = tagger->visible;
    const double width = ceil(text->size.w) + 2 * TAG_INSET;
    return (Rect){
        MAX(MIN(object.x, visible.w - width), 0),
        clamp(is_below ? object.y + object.h : object.y - TAG_HEIGHT, 0, visible.h - TAG_HEIGHT),
        width, TAG_HEIGHT};
}

static void paint_tag(const Tagger *tagger, Rect tag, const ShapedText *text, Color color) {
    paint_fill(tagger->painter, path_crisp_box(tag, 3), color);
    paint_shaped(tagger->painter, text,
                 (Point){tag.x + TAG_INSET, tag.y + (tag.h - text->size.h) / 2}, COLOR_WHITE);
}

/* Tags never overlap: they move, then shorten, and at last give way. */
static void place_tag(const Tagger *tagger, size_t index) {
    const Rect object = box_on_screen(tagger, index);
    const Wording wording = wording_of(tagger, index);
    for (int attempt = tagger->is_crowded ? 2 : 0;
         attempt < 4 && MAX(object.w, object.h) >= SMALLEST_TAGGED; attempt++) {
        const ShapedText *text = wording.texts[attempt / 2];
        const Rect tag = tag_box(tagger, object, text, attempt % 2);
        if (claim(tagger, tag)) {
            paint_tag(tagger, tag, text, wording.color);
            return;
        }
    }
}

static void paint_outline(const Tagger *tagger, size_t index, double width) {
    paint_stroke(tagger->painter,
                 path_crisp_box(rect_grown(box_on_screen(tagger, index), width / 2 - 1), 0),
                 (Stroke){.color = wording_of(tagger, index).color, .width = width});
}

static void paint_emphasis(const Tagger *tagger, size_t index) {
    if (index == SCENE_NONE || !scene_is_shown(tagger->editor->scene, index))
        return;
    const Rect object = box_on_screen(tagger, index);
    const Wording wording = wording_of(tagger, index);
    if (!rect_overlaps(object, tagger->visible))
        return;
    paint_outline(tagger, index, 2);
    paint_tag(tagger, tag_box(tagger, object, wording.texts[0], false), wording.texts[0],
              wording.color);
}

/* The objects with ink in view, and the groups around them, which have none. */
static Indexes *objects_to_tag(const Tagger *tagger) {
    const Editor *editor = tagger->editor;
    g_autoptr(Indexes) near = objects_in_view(editor);
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
    Indexes *objects = indexes_new();
    for (guint i = 0; i < near->len; i++) {
        size_t index = INDEX_AT(near, i);
        if (!rect_overlaps(box_on_screen(tagger, index), tagger->visible))
            continue;
        do
            g_array_append_val(objects, index);
        while ((index = scene_parent(editor->scene, index)) != SCENE_NONE &&
               scene_containment(editor->scene, index) == CONTAINS_MEMBERS &&
               g_hash_table_add(groups, GSIZE_TO_POINTER(index)));
    }
    return objects;
}

static void free_row(void *row) {
    g_array_unref(row);
}

void overlay_paint_tags(const Editor *editor, DynPainter painter) {
    if (!editor->overlay)
        return;
    g_autoptr(GArray) wordings = g_array_new(FALSE, FALSE, sizeof(Wording));
    g_array_set_clear_func(wordings, wording_finish);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(free_row);
    while (rows->len <= editor->view.size.h / TAG_HEIGHT)
        g_ptr_array_add(rows, g_array_new(FALSE, FALSE, sizeof(Rect)));
    const Rect visible = {0, 0, overlay_panel_box(editor, editor->view.size).x,
                          editor->view.size.h};
    Tagger tagger = {editor, painter, visible, wordings, false, rows};
    g_autoptr(Indexes) objects = objects_to_tag(&tagger);
    tagger.is_crowded = objects->len * ROOM_FOR_WHOLE_TAG > visible.w * visible.h;
    for (guint i = 0; i < objects->len; i++)
        paint_outline(&tagger, INDEX_AT(objects, i), 1);
    for (guint i = 0; i < objects->len; i++)
        place_tag(&tagger, INDEX_AT(objects, i));
    paint_emphasis(&tagger, editor_inspected(editor));
    if (editor_is_pinned(editor))
        paint_emphasis(&tagger, scene_find(editor->scene, editor->inspected));
}
