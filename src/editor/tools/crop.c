/* Cropping. It is all worked out in the image's own pixels, so a turn or a flip makes no odds. A
 * drag is only painted over the canvas until it ends, since cutting a large image is slow. */
#include "editor/images/markup.h"
#include "editor/selection.h"
#include "editor/tools/handles.h"
#include "object/pixels.h"
#include "paint/image/view.h"

/* On screen. */
static const double GRAB = 10, HANDLE_SIDE_LENGTH = 10;

/* A middle grey, which dims a dark image as well as a light one. */
static const Color VEIL = 0x6b7280b8;

typedef enum { GRIP_NONE, GRIP_EDGES, GRIP_ALL, GRIP_NEW } GripKind;

typedef struct {
    GripKind kind;
    Point edges; /* on each axis -1 for the low edge, 1 for the high one, or 0 */
} Grip;

/* Both the waiting state and the dragging one. */
typedef struct {
    Id id;
    Image *whole; /* uncropped, but redacted */
    Grip grip;
    Point pressed; /* in the document */
    Rect area;
    bool has_moved;
} Cropping;

static const ToolStateVTable waiting_vtable, dragging_vtable;

static void cropping_drop(void *self) {
    Cropping *cropping = self;
    image_unref(cropping->whole);
}

/* SCENE_NONE once a panel has selected something else, or locked it. */
static size_t cropped_index(const Cropping *cropping, const Editor *editor) {
    const size_t index = selected_image(editor);
    return index == scene_find(editor->scene, cropping->id) && !selection_is_locked(editor)
               ? index
               : SCENE_NONE;
}

static Rect all_of(const Cropping *cropping) {
    return rect_of_size(image_size(cropping->whole));
}

static Transform pixels_to_screen(const Editor *editor, size_t index) {
    return transform_then(pixels_to_document(editor->scene, index),
                          view_to_screen(&editor->viewport.view));
}

static double edge_near(double at, double start, double length, double reach) {
    const double to_low = fabs(at - start), to_high = fabs(at - start - length);
    return MIN(to_low, to_high) > reach ? 0 : to_low < to_high ? -1 : 1;
}

static Grip grip_at_pointer(const Cropping *cropping, const Editor *editor, size_t index) {
    const Transform t = pixels_to_screen(editor, index);
    const Point at = transform_point(transform_inverse(t), editor->input.pointer);
    const Point reach = {GRAB / hypot(t.xx, t.yx), GRAB / hypot(t.xy, t.yy)};
    const Rect crop = object_crop(scene_object(editor->scene, index));
    const Point edges = {edge_near(at.x, crop.x, crop.w, reach.x),
                         edge_near(at.y, crop.y, crop.h, reach.y)};
    if (rect_contains(rect_inset(crop, -reach.x, -reach.y), at) && (edges.x != 0 || edges.y != 0))
        return (Grip){GRIP_EDGES, edges};
    if (rect_contains(crop, at) && !rect_equal(crop, all_of(cropping)))
        return (Grip){.kind = GRIP_ALL};
    return (Grip){.kind = rect_contains(all_of(cropping), at) ? GRIP_NEW : GRIP_NONE};
}

/* Moves one end of a span that lies between 0 and `limit`, and leaves it a pixel at least. */
static void move_edge(double *start, double *length, double edge, double by, double limit) {
    const double end = *start + *length;
    if (edge < 0)
        *start = clamp(*start + by, 0, end - 1);
    *length = (edge > 0 ? clamp(end + by, *start + 1, limit) : end) - *start;
}

static Point nearest_corner(Rect all, Point p) {
    return (Point){clamp(round(p.x), 0, all.w), clamp(round(p.y), 0, all.h)};
}

static Rect dragged_area(const Cropping *cropping, const Editor *editor, size_t index) {
    const Transform to_pixels = transform_inverse(pixels_to_document(editor->scene, index));
    const Point from = transform_point(to_pixels, cropping->pressed);
    const Point to =
        transform_point(to_pixels, view_to_document(&editor->viewport.view, editor->input.pointer));
    const Point by = {round(to.x - from.x), round(to.y - from.y)};
    const Rect all = all_of(cropping);
    Rect area = object_crop(scene_object(editor->scene, index));
    if (cropping->grip.kind == GRIP_NEW) {
        const Rect drawn = rect_between(nearest_corner(all, from), nearest_corner(all, to));
        return drawn.w > 0 && drawn.h > 0 ? drawn : area;
    }
    if (cropping->grip.kind == GRIP_ALL)
        return (Rect){clamp(area.x + by.x, 0, all.w - area.w),
                      clamp(area.y + by.y, 0, all.h - area.h), area.w, area.h};
    move_edge(&area.x, &area.w, cropping->grip.edges.x, by.x, all.w);
    move_edge(&area.y, &area.h, cropping->grip.edges.y, by.y, all.h);
    return area;
}

static BoxToolState change_to(const ToolStateVTable *vtable, BoxToolState self) {
    Cropping next = *(const Cropping *)self.data;
    image_ref(next.whole);
    next.has_moved = false;
    return state_become(self, state_new(vtable, &next));
}

/* With the image left selected, the next drag would move it. */
static BoxToolState leave(BoxToolState self, Editor *editor) {
    selection_set_one(editor, 0);
    return state_become(self, idle_state());
}

static BoxToolState dragging_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    Cropping *cropping = self.data;
    const size_t index = cropped_index(cropping, editor);
    if (index == SCENE_NONE)
        return state_become(self, idle_state());
    cropping->has_moved = cropping->has_moved || is_dragged_from(editor, cropping->pressed);
    cropping->area = dragged_area(cropping, editor, index);
    if (!input_is_left(event, INPUT_RELEASE))
        return self;
    if (cropping->has_moved) {
        editor_begin(editor);
        crop_to(editor->scene, index, cropping->area);
        editor_commit(editor);
        if (image_has_artwork(cropping->whole) &&
            !object_keeps_cropped(scene_object(editor->scene, index)))
            editor_notify(editor,
                          "A cropped SVG is saved as pixels, unless you keep the cropped ones");
    }
    return change_to(&waiting_vtable, self);
}

static BoxToolState waiting_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    Cropping *cropping = self.data;
    const size_t index = cropped_index(cropping, editor);
    if (index == SCENE_NONE || (event->kind == INPUT_PRESS && event->button == BUTTON_RIGHT))
        return state_handle(state_become(self, idle_state()), editor, event);
    if (!input_is_left(event, INPUT_PRESS))
        return self;
    cropping->grip = grip_at_pointer(cropping, editor, index);
    cropping->pressed = view_to_document(&editor->viewport.view, event->at);
    return cropping->grip.kind == GRIP_NONE || event->clicks == 2
               ? leave(self, editor)
               : change_to(&dragging_vtable, self);
}

/* What is in `outer` but not in `inner`, which is wound the other way. */
static Path ring(Rect outer, Rect inner, Transform to_screen) {
    static const Point corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    Path path = {0};
    for (size_t i = 0; i < 8; i++) {
        const Point corner = i < 4 ? rect_at(outer, corners[i]) : rect_at(inner, corners[7 - i]);
        (i % 4 == 0 ? path_move_to : path_line_to)(&path, transform_point(to_screen, corner));
        if (i % 4 == 3)
            path_close(&path);
    }
    return path;
}

static void paint_frame(Rect area, Transform to_screen, DynPainter painter) {
    const Path box = path_box(area, 0);
    g_auto(Path) frame = path_transformed(&box, to_screen);
    paint_stroke(painter, frame, (Stroke){COLOR_WHITE, 3, DASH_SOLID});
    paint_stroke(painter, frame, (Stroke){theme_document.accent, 1.5, DASH_SOLID});
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column += row == 1 ? 2 : 1) {
            const Point at =
                transform_point(to_screen, rect_at(area, (Point){column / 2.0, row / 2.0}));
            paint_plate(painter, rect_around(at, (Size){HANDLE_SIDE_LENGTH, HANDLE_SIDE_LENGTH}), 2,
                        theme_document.accent, COLOR_WHITE);
        }
}

static void paint_size(Rect area, Transform to_screen, DynPainter painter) {
    const TextStyle style = {.size = 12, .weight = WEIGHT_MEDIUM};
    g_autofree char *words = g_strdup_printf("%d × %d", (int)area.w, (int)area.h);
    const Point below = rect_at(transform_rect(to_screen, area), (Point){0.5, 1});
    const Point at = {round(below.x), round(below.y) + 22};
    paint_fill(painter, path_box(rect_inset(rect_around(at, text_size(words, &style)), -6, -3), 5),
               theme_document.accent);
    paint_text(painter, words, style, at, (Point){0.5, 0.5}, COLOR_WHITE);
}

static void cropping_paint(const void *self, const Editor *editor, DynPainter painter) {
    const Cropping *cropping = self;
    const size_t index = cropped_index(cropping, editor);
    if (index == SCENE_NONE)
        return;
    const Transform to_screen = pixels_to_screen(editor, index);
    const Rect all = all_of(cropping), shown = object_crop(scene_object(editor->scene, index));
    const Rect area = cropping->has_moved ? cropping->area : shown;
    if (!rect_equal(shown, all)) {
        g_auto(Path) hidden = ring(all, shown, to_screen);
        paint_push_clip(painter, hidden);
        paint_push_transform(painter, to_screen);
        paint_image(painter, cropping->whole, all);
        paint_pop(painter);
        paint_pop(painter);
    }
    g_auto(Path) rest = ring(all, area, to_screen);
    paint_fill(painter, rest, VEIL);
    paint_frame(area, to_screen, painter);
    paint_size(area, to_screen, painter);
}

static CursorKind cropping_cursor(const void *self, const Editor *editor) {
    const Cropping *cropping = self;
    const size_t index = cropped_index(cropping, editor);
    if (index == SCENE_NONE)
        return CURSOR_ARROW;
    const Grip grip =
        editor_is_dragging(editor) ? cropping->grip : grip_at_pointer(cropping, editor, index);
    if (grip.kind != GRIP_EDGES)
        return grip.kind == GRIP_NEW   ? CURSOR_CROSSHAIR
               : grip.kind == GRIP_ALL ? CURSOR_MOVE
                                       : CURSOR_ARROW;
    const Transform t = pixels_to_screen(editor, index);
    const Point outward =
        point_sub(transform_point(t, grip.edges), transform_point(t, (Point){0, 0}));
    return resize_cursor(point_add((Point){0.5, 0.5}, outward), 0);
}

/* Waiting and dragging are two tables of this one type. */
static const Type cropping_type = {"Cropping", sizeof(Cropping), alignof(Cropping), NULL};

static const ToolStateVTable waiting_vtable = {
    .any = VTABLE_HEAD(Cropping, cropping_drop, &cropping_type),
    .handle = waiting_handle,
    .paint = cropping_paint,
    .cursor = cropping_cursor,
    .hint = "Drag a box or an edge to crop · {edit-label} or a double-click ends cropping · {undo} "
            "undoes",
};

static const ToolStateVTable dragging_vtable = {
    .any = VTABLE_HEAD(Cropping, cropping_drop, &cropping_type),
    .handle = dragging_handle,
    .paint = cropping_paint,
    .cursor = cropping_cursor,
    .hint = "What is dimmed is never exported, and is saved only if you keep it · {escape} cancels",
    .is_drag = true,
};

bool editor_is_cropping(const Editor *editor) {
    const Cropping *cropping = dyn_downcast(editor->state.ref.any, &cropping_type);
    return cropping && cropped_index(cropping, editor) != SCENE_NONE;
}

BoxToolState crop_state(Editor *editor) {
    const size_t index = selected_image(editor);
    const DynDraw object = scene_object(editor->scene, index);
    const Rects *redactions = object_redactions(object);
    editor->tool = (Tool){.kind = TOOL_SELECT};
    editor->hovered = 0;
    return state_new(&waiting_vtable,
                     &(Cropping){.id = scene_node(editor->scene, index)->id,
                                 .whole = image_cut(object_image(object), RECT_NOWHERE,
                                                    redactions ? redactions->at : NULL,
                                                    LIST_COUNT(redactions))});
}
