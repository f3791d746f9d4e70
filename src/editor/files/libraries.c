#include "editor/files/libraries.h"

#include "base/file.h"
#include "catalog/builtins.h"
#include "editor/asking.h"
#include "editor/blocking_task.h"
#include "editor/clipboard/copying.h"
#include "editor/edits/arrange.h"
#include "editor/layout/kit.h"
#include "editor/tools/create.h"
#include "formats/excalidraw/library_shelf.h"

typedef struct {
    const char *path;
    guint count;
    GError **error;
} Installing;

static void install_task(void *data) {
    Installing *installing = data;
    task_begin_stoppable();
    installing->count = shelf_install(installing->path, installing->error);
    task_end_stoppable(installing->count == 0 ? installing->error : NULL);
}

/* The palette names the libraries that a stop left unread. */
static void refresh_task(void *unused) {
    (void)unused;
    task_begin_stoppable();
    shelf_refresh();
    task_end_stoppable(NULL);
}

void show_widget_palette(Editor *editor) {
    blocking_task_run("Reading the libraries", refresh_task, NULL);
    if (editor->tool.item)
        editor->tool = (Tool){.kind = TOOL_SELECT};
    g_clear_pointer(&editor->interface.components, g_ptr_array_unref);
    editor->interface.components = component_items(editor->scene);
    editor->interface.popover = POPOVER_WIDGETS;
}

bool install_if_library(Editor *editor, const char *path) {
    if (!file_has_ending(path, LIBRARY_ENDING))
        return false;
    g_autoptr(GError) error = NULL;
    Installing installing = {path, .error = &error};
    blocking_task_run_on_file("Installing", path, install_task, &installing);
    const guint count = installing.count;
    if (count == 0) {
        tell_unread(editor, "The library was not installed", error);
        return true;
    }
    command_run(command_named("widgets"), editor);
    editor_notify(editor, "The widget palette now has the library’s %u item%s", count,
                  count == 1 ? "" : "s");
    return true;
}

static void add_item(Editor *editor, const LibraryItem *item, Point at) {
    editor_begin(editor);
    add_copies_at(editor, item->drawing->scene, at);
    if (editor->selection->len > 1)
        arrange_group(editor);
    editor_commit(editor);
    if (item->drawing->losses)
        editor_notify(editor, "Not carried over: %s", item->drawing->losses);
    g_clear_pointer(&item->drawing->losses, g_free);
}

Command command_to_pick_item(LibraryItem *item) {
    Command command = command_to_add(&group_type);
    command.tool.item = item;
    return command;
}

static void add_at_once(Editor *editor, const Command *command) {
    editor->tool = (Tool){.kind = TOOL_SELECT};
    add_item(editor, command->tool.item, command->direction);
}

Command command_to_add_item_at(LibraryItem *item, Point at) {
    Command command = command_to_pick_item(item);
    command.run_with = add_at_once;
    command.direction = at;
    return command;
}

void item_paint_ghost(const Editor *editor, DynPainter painter) {
    const Picture *picture = library_item_picture(editor->tool.item);
    const Rect ink = picture_bounds(picture);
    const Point by = point_sub(pointer_in_document(editor), rect_center(ink));
    paint_push_transform(
        painter, transform_then(transform_scaling(1, by), view_to_screen(&editor->viewport.view)));
    paint_push_opacity(painter, GHOST_OPACITY, ink);
    picture_replay(picture, painter);
    paint_pop(painter);
    paint_pop(painter);
}

/* The item keeps its size, and a drag carries it. */
typedef Unit Carrying;

static BoxToolState carrying_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    if (!input_is_left(event, INPUT_RELEASE))
        return self;
    add_item(editor, editor->tool.item, pointer_in_document(editor));
    if (!editor->keeps_tool)
        editor->tool = (Tool){.kind = TOOL_SELECT};
    return state_become(self, idle_state());
}

static void carrying_paint(const void *self, const Editor *editor, DynPainter painter) {
    (void)self;
    item_paint_ghost(editor, painter);
}

static const ToolStateVTable carrying_vtable = {
    .any = VTABLE_HEAD_OF(Carrying, NULL),
    .handle = carrying_handle,
    .paint = carrying_paint,
    .cursor = crosshair_cursor,
    .hint = "Let go to add it · {escape} cancels",
    .is_drag = true,
};

BoxToolState item_state(void) {
    return state_new(&carrying_vtable, NULL);
}
