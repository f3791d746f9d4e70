#include "app/dropping.h"

#include "app/system_info.h"
#include "editor/clipboard/placing.h"

void drop_finish(Drop *drop) {
    if (drop->paths)
        g_ptr_array_unref(drop->paths);
    if (drop->text)
        g_string_free(drop->text, TRUE);
    *drop = (Drop){0};
}

/* SDL's events do not say where, and the drag has kept the pointer's moves from us. Wayland does
 * not let us ask, so there it is the middle. */
static Point drop_point(SDL_Window *window) {
    const SDL_SysWMinfo info = system_info(window);
    Window root = None, child = None;
    int root_x = 0, root_y = 0, x = 0, y = 0;
    unsigned buttons = 0;
    if (info.subsystem == SDL_SYSWM_X11 &&
        XQueryPointer(info.info.x11.display, info.info.x11.window, &root, &child, &root_x, &root_y,
                      &x, &y, &buttons))
        return (Point){x, y};
    SDL_GetWindowSize(window, &x, &y);
    return (Point){x / 2.0, y / 2.0};
}

static void add_path(Drop *drop, const char *path) {
    if (!drop->paths)
        drop->paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(drop->paths, g_strdup(path));
}

static void add_line(Drop *drop, const char *line) {
    drop->text = drop->text ? g_string_append_c(drop->text, '\n') : g_string_new(NULL);
    g_string_append(drop->text, line);
}

static void place(const Drop *drop, Point on_screen, Editor *editor) {
    const Point at = view_to_document(&editor->viewport.view, on_screen);
    if (drop->paths) {
        g_ptr_array_add(drop->paths, NULL);
        place_or_open(editor, (const char *const *)drop->paths->pdata, at);
    } else if (!drop->text) {
        editor_notify(editor, "Only text, and files on this computer, can be dropped");
    } else if (editor->play) {
        editor_notify(editor, "Leave Play to add text");
    } else {
        g_autofree char *text = g_utf8_make_valid(drop->text->str, -1);
        place_text(editor, text, at);
    }
}

void drop_handle(Drop *drop, const SDL_Event *event, SDL_Window *window, double units,
                 Shell *shell) {
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) {
        (event->type == SDL_DROPFILE ? add_path : add_line)(drop, event->drop.file);
        SDL_free(event->drop.file);
    } else if (event->type == SDL_DROPCOMPLETE) {
        if (shell_make_way(shell))
            place(drop, point_scale(drop_point(window), 1 / units), shell_editor(shell));
        drop_finish(drop);
    }
}
