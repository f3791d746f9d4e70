#include "ui/overlay/tags.h"

#include "scene/query.h"
#include "ui/kit/panel.h"
#include "ui/overlay/colors.h"
#include "ui/overlay/lesson_roles.h"
#include "ui/overlay/tagger.h"

/* Past this many, the objects that share a table are lit without outlines. */
enum { MAX_OUTLINED_SHARERS = 200 };

/* Past this many they are too small to read, and one in each smaller patch is lit. */
enum { MAX_LIT_SHARERS = 10000 };
static const Size STAND_IN_PATCH = {10, 10};

static Tagger drawing_tagger(const Editor *editor) {
    const Size window = editor->viewport.view.size;
    const double left = layers_panel_edge(editor), right = overlay_panel_box(editor, window).x,
                 top = UI_MARGIN + UI_BAR;
    const Rect room = {left, top, right - left, window.h - top};
    return tagger_laid_out((Tagger){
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
    const Rect box = rect_grown(tagger_box(tagger, index), width - 1);
    const Rect sides[] = {{box.x, box.y, box.w, width},
                          {box.x, box.y + box.h - width, box.w, width},
                          {box.x, box.y, width, box.h},
                          {box.x + box.w - width, box.y, width, box.h}};
    paint_boxes(painter, sides, G_N_ELEMENTS(sides), tagger_color(tagger, index));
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
            !tagger_is_first_in_patch(tagger, index, STAND_IN_PATCH, patches))
            continue;
        /* An extent may be loose, but no text is measured for it. */
        const Rect box = are_few ? tagger_box(tagger, index)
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
    if (tagger_sees(tagger, subject.hovered) &&
        lesson_role(tagger->roles, subject.hovered) != LESSON_MATTER)
        paint_outline(tagger, painter, subject.hovered, 2);
    if (tagger_sees(tagger, subject.index))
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
    g_auto(Tagger) tagger = tagger_laid_out((Tagger){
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
    tagger_place_whole(&tagger, tagger.subject.index, true);
    tagger_place_whole(&tagger, tagger.subject.hovered, true);
    paint_marks(&tagger, painter);
}
