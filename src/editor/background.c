/* History knows only objects, and the background is none. So its undo step adds an object that
 * holds the other colour and removes it again, which leaves that object in the step's keeping. */
#include "editor/background.h"

typedef struct {
    Color color;
} OtherBackground;

static void draw_nothing(const void *self, const DrawContext *context, DynPainter painter) {
    (void)self, (void)context, (void)painter;
}

static const ObjectType other_type;

static const DrawVTable other_vtable = {
    .any = VTABLE_HEAD(OtherBackground, NULL, &other_type.type),
    .draw = draw_nothing,
};

static const ObjectType other_type = {
    .type = TYPE("background", OtherBackground, {&draw_trait, &other_vtable.any}),
    .properties = (const Property[]){{0}},
};

static void swap_with_drawing(Entry *kept, void *context) {
    Editor *editor = context;
    if (object_type(kept->object.ref) != &other_type)
        return;
    OtherBackground *other = kept->object.data;
    const Color shown = editor->drawing->background;
    editor->drawing->background = other->color;
    other->color = shown;
    keeping_start_over(editor); /* a journal's edits hold only objects too */
}

void background_follow(Editor *editor, Transaction *step) {
    transaction_each_entry(step, swap_with_drawing, editor);
}

void background_set(Editor *editor, Color color) {
    if (color == editor->drawing->background)
        return;
    editor_interrupt(editor);
    const size_t end = scene_count(editor->scene);
    const BoxDraw other = {.any = box_from(&other_vtable.any, &(OtherBackground){color})};
    g_autoptr(Indexes) added = g_array_append_val(indexes_new(), end);
    editor_begin(editor);
    scene_insert_one(editor->scene, end, (Entry){node_new(id_new(), (Rect){0}), other});
    scene_remove(editor->scene, added);
    editor_commit(editor);
    background_follow(editor, history_at(&editor->history, editor->history.done - 1));
}

Color background_as_seen(Color background) {
    return color_mix(COLOR_WHITE, background | 0xff, color_channel(background, 3));
}
