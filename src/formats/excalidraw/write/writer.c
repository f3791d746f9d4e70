#include "formats/excalidraw/write/writer.h"

#include "formats/excalidraw/write/native.h"
#include "formats/excalidraw/write/painter.h"
#include "formats/export/page.h"
#include "object/json_writer.h"
#include "object/label.h"
#include "object/pixels.h"
#include "object/widget.h"
#include "paint/picture_ink.h"
#include "scene/connectors/connectors.h"
#include "scene/paint.h"
#include "scene/query.h"
#include "scene/visibility/visible.h"
#include "trait/shared.h"

#include <string.h>

static const char *const ends[] = {"from", "to"};

/* What is known of an object. */
typedef struct {
    bool has_arrows;
    bool is_bindable;
    guint element; /* that they bind to */
} Target;

typedef struct {
    const Scene *scene;
    const Visible *visible;
    Board *board;
    DynPainter painter;
    Target *targets; /* by index in the scene */
    size_t frame;    /* that is being filled, or SCENE_NONE */
} Writer;

static size_t attached_to(const Scene *scene, size_t connector, const char *end) {
    return scene_find(scene, object_get(scene_object(scene, connector), end).id);
}

/* Each attachment counts as lost until it is bound. */
static void note_targets(const Writer *writer, size_t index) {
    if (!object_is_connector(scene_object(writer->scene, index)))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        const size_t target = attached_to(writer->scene, index, ends[i]);
        if (target == SCENE_NONE)
            continue;
        writer->targets[target].has_arrows = true;
        writer->board->losses.of[LOST_END]++;
    }
}

/* Around draw_paint, which would bend the lines of a sketch. Excalidraw does that itself. */
static Picture *record_straight(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    const DrawContext context = scene_context(scene, index);
    BoxPainter recorder = recorder_new();
    object.vtable->draw(object.data, &context, recorder.ref);
    return recorder_finish(&recorder);
}

/* Whether it is cut by a frame that Excalidraw will not know as one. */
static bool needs_cutting(const Writer *writer, size_t index, const Picture *own) {
    const Scene *scene = writer->scene;
    const Rect ink = transform_rect(scene_transform(scene, index), picture_bounds(own));
    while ((index = scene_parent(scene, index)) != SCENE_NONE) {
        if (index == writer->frame || !scene_has_flag(scene, index, CLIPS_CHILDREN))
            continue;
        g_auto(Path) edge = scene_outline(scene, index);
        if (!path_surely_encloses(&edge, ink))
            return true;
    }
    return false;
}

/* Binds the first label to the last element, unless it shows in pieces. Returns false if it
 * leaves any element unbound. */
static bool add_label(const Writer *writer, size_t index, int part) {
    Board *board = writer->board;
    const DynLabel label = label_part(scene_object(writer->scene, index), part);
    const DrawContext context = scene_context(writer->scene, index);
    const LabelLayout layout = label_layout(label, &context);
    BoxPainter recorder = recorder_new();
    label_paint(layout, &context, recorder.ref);
    g_autoptr(Picture) whole = recorder_finish(&recorder);
    g_autoptr(Picture) seen = visible_part(writer->visible, index, whole);
    const guint first = board->elements->len;
    scene_paint_object(writer->scene, index, seen, writer->painter);
    if (part > 0 || board->elements->len != first + 1)
        return board->elements->len == first;
    Element *holder = ELEMENT_AT(board, first - 1), *text = ELEMENT_AT(board, first);
    json_put_string(text->members, "containerId", symbol_text(holder->id));
    json_put_string(text->members, "verticalAlign",
                    layout.at_top      ? "top"
                    : layout.at_bottom ? "bottom"
                                       : "middle");
    element_hold(holder, text);
    return true;
}

static bool add_labels(const Writer *writer, size_t index) {
    bool are_bound = true;
    for (int part = 0; label_part(scene_object(writer->scene, index), part).vtable; part++)
        are_bound &= add_label(writer, index, part);
    return are_bound;
}

static bool is_linear(const Element *element) {
    return g_strv_contains((const char *const[]){"line", "arrow", "freedraw", NULL}, element->type);
}

/* Arrows bind to one element, so an object in parts gets an unseen one of its own size. */
static void add_anchor(const Writer *writer, size_t index) {
    const Rect box = rect_of_size(rect_size(scene_box(writer->scene, index)));
    writer->targets[index].is_bindable = true;
    writer->targets[index].element = writer->board->elements->len;
    board_add(writer->board,
              (Element){"rectangle", .pose = pose_of(box, scene_transform(writer->scene, index))});
}

static void group_parts(Board *board, guint first) {
    const Id group = board_part_id(board);
    for (guint i = first; i < board->elements->len; i++)
        ELEMENT_AT(board, i)->group = group;
}

/* Of an object that went through the painter, which makes one element of a text or an image. */
static void count_painted(Board *board, DynDraw object, guint first) {
    const Image *image = object_image(object);
    /* A caption follows its image. */
    const char *last = ELEMENT_AT(board, image ? first : board->elements->len - 1)->type;
    const char *expected = image ? "image" : object_type(object)->is_free_text ? "text" : "";
    if (widget_of(object).vtable)
        board->losses.of[LOST_WIDGET]++;
    else if (strcmp(last, expected) != 0)
        board->losses.of[LOST_TYPE]++;
    else if (image)
        board->losses.of[LOST_VECTORS] +=
            g_strcmp0(image_source(image)->mime_type, "image/svg+xml") == 0;
}

static void add_object(const Writer *writer, size_t index) {
    Board *board = writer->board;
    g_autoptr(Picture) own = record_straight(writer->scene, index);
    g_autoptr(Picture) seen = visible_part(writer->visible, index, own);
    if (rect_is_nowhere(picture_bounds(seen))) {
        board->losses.of[LOST_UNSEEN] += !rect_is_nowhere(picture_bounds(own));
        return;
    }
    const guint first = board->elements->len;
    const bool is_cut = needs_cutting(writer, index, seen);
    /* A native element would bring back a fill or a stroke that is covered. */
    const bool is_native = picture_shapes_equal(seen, own) && !is_cut && board_add_native(board);
    const bool is_painted =
        !is_native && (is_cut || !board_add_seen_strokes(board, writer->visible));
    if (is_painted)
        scene_paint_object(writer->scene, index, seen, writer->painter);
    if (board->elements->len == first)
        return;
    if (is_painted)
        count_painted(board, scene_object(writer->scene, index), first);
    const bool is_one = is_native ? add_labels(writer, index) : board->elements->len == first + 1;
    Target *target = &writer->targets[index];
    target->element = first;
    target->is_bindable = (is_native || is_one) && !is_linear(ELEMENT_AT(board, first));
    const bool needs_anchor = target->has_arrows && !target->is_bindable &&
                              !object_points_property(scene_object(writer->scene, index));
    if (needs_anchor)
        add_anchor(writer, index);
    if (!is_one || needs_anchor)
        group_parts(board, first);
}

/* Excalidraw's frames neither nest nor turn, and have no fill: a box inside stands for that. */
static void open_frame(Writer *writer, size_t index) {
    Board *board = writer->board;
    const DynDraw frame = scene_object(writer->scene, index);
    const Color fill = native_fill(frame);
    g_auto(Path) edge = scene_outline(writer->scene, index);
    writer->frame = index;
    board->frame = scene_node(writer->scene, index)->id;
    board->parts = 1; /* the frame itself comes last */
    if (color_is_visible(fill))
        board_add(board, (Element){"rectangle",
                                   {.box = scene_box(writer->scene, index)},
                                   .fill = fill,
                                   .radius = edge.radius,
                                   .transparency = 1 - scene_opacity(writer->scene, index)});
}

static void close_frame(Writer *writer) {
    Board *board = writer->board;
    const size_t index = writer->frame;
    const char *name = scene_node(writer->scene, index)->name;
    writer->frame = SCENE_NONE;
    writer->targets[index] = (Target){.is_bindable = true, .element = board->elements->len};
    board->frame = 0;
    board_start_object(board, index);
    Element *frame =
        board_add(board, (Element){"frame", .pose.box = scene_box(writer->scene, index)});
    if (*name)
        json_put_string(frame->members, "name", name);
}

static void add_objects(Writer *writer, const Indexes *objects, Progress *progress) {
    const Scene *scene = writer->scene;
    size_t frame_end = 0;
    for (guint i = 0; i < objects->len && progress_step(progress, i, objects->len); i++) {
        const size_t index = INDEX_AT(objects, i);
        if (writer->frame != SCENE_NONE && index >= frame_end)
            close_frame(writer);
        Losses *losses = &writer->board->losses;
        losses->of[LOST_UNSEEN] += !scene_is_shown(scene, index);
        if (!scene_is_shown(scene, index))
            continue;
        losses->of[LOST_STEP] += LIST_COUNT(scene_node(scene, index)->on_click);
        board_start_object(writer->board, index);
        if (scene_has_flag(scene, index, IS_SCREEN) && writer->frame == SCENE_NONE &&
            scene_node(scene, index)->angle == 0) {
            open_frame(writer, index);
            frame_end = scene_subtree_end(scene, index);
        } else {
            losses->of[LOST_NAME] += *scene_node(scene, index)->name != '\0';
            add_object(writer, index);
        }
    }
    if (writer->frame != SCENE_NONE)
        close_frame(writer);
}

static void bind_arrow(const Writer *writer, Element *arrow) {
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        const size_t index = attached_to(writer->scene, arrow->object, ends[i]);
        if (index == SCENE_NONE || !writer->targets[index].is_bindable)
            continue;
        element_bind(arrow, ends[i], ELEMENT_AT(writer->board, writer->targets[index].element),
                     writer->scene);
        writer->board->losses.of[LOST_END]--;
    }
}

GBytes *export_excalidraw(Drawing *drawing, const ExportOptions *options, GError **error) {
    g_auto(ExportPage) page = {0};
    if (!export_page_plan(&page, drawing, options, error))
        return NULL;
    const Scene *scene = drawing->scene;
    progress_stage(options->progress, 0.2);
    g_autoptr(Visible) visible = visible_new(scene, page.objects, NULL, options->progress);
    visible_limit(visible, page.area);
    progress_stage(options->progress, 1);
    if (!export_goes_on(options, error))
        return NULL;

    g_auto(Board) board = board_new(scene);
    g_autofree Target *targets = g_new0(Target, scene_count(scene));
    BoxPainter painter = board_painter_new(&board);
    Writer writer = {scene, visible, &board, painter.ref, targets, SCENE_NONE};
    for (guint i = 0; i < page.objects->len; i++)
        note_targets(&writer, INDEX_AT(page.objects, i));
    add_objects(&writer, page.objects, options->progress);
    box_drop(&painter.any);
    for (guint i = 0; i < board.elements->len; i++)
        if (strcmp(ELEMENT_AT(&board, i)->type, "arrow") == 0)
            bind_arrow(&writer, ELEMENT_AT(&board, i));
    export_report(options, &board.losses);
    return board_serialize(&board, page.background);
}
