/* The editor: one open drawing, and all that the user is doing with it. It takes input events and
 * knows no window system, so tests drive it as a user would. */
#pragma once

#include "editor/clipboard/late_paste.h"
#include "editor/decorations/hotspots.h"
#include "editor/dialogs.h"
#include "editor/parts/document.h"
#include "editor/parts/input.h"
#include "editor/parts/inspector.h"
#include "editor/parts/interface.h"
#include "editor/parts/viewport.h"
#include "editor/settings.h"
#include "editor/tools/laser.h"
#include "editor/tools/tool.h"
#include "interact/play.h"

/* ui/ reads the fields, and changes them only through commands and the functions below. The one
 * exception is `inspector`, which the overlay shares. */
struct Editor {
    DynClipboard clipboard; /* the real one, seen through `late_paste` */
    LatePaste late_paste;
    DynDialogs dialogs;
    Settings settings;

    Document document;
    Scene *scene; /* the document's, which nearly everything needs */
    Viewport viewport;
    InputState input;
    Interface interface;
    Inspector inspector;

    GArray *selection;        /* of Id; replaced, never changed, so that history can share it */
    GArray *selection_before; /* as it was when the open edit began; NULL between edits */
    struct SelectionFacts *selection_facts; /* selection.c's */
    Tool tool;
    bool keeps_tool;
    BoxToolState state;
    Laser laser;
    Id last_duplicate;
    Point duplicated_from;
    Id hovered;
    GArray *last_style; /* this and `copied_style` are private to style.c */
    Entry copied_style;

    Host *host;
    Play *play; /* NULL in Edit */
    Hotspots hotspots;
    bool wants_to_quit;
};

Editor *editor_new(DynClipboard clipboard, DynDialogs dialogs);
void editor_free(Editor *editor);

/* Takes the drawing. `path` is the file it came from, or is to go to; it may be NULL. */
void editor_set_drawing(Editor *editor, Drawing *drawing, const char *path);

void editor_set_window(Editor *editor, Size size, double scale, Rect room, Rect uncovered);

/* Events are in screen coordinates. */
void editor_handle(Editor *editor, const InputEvent *event);
int64_t editor_next_tick(const Editor *editor);

/* Tells the editor the time of an event that the interface keeps to itself. */
void editor_set_time(Editor *editor, int64_t now);

bool editor_is_dragging(const Editor *editor);

/* Whether a drag or an open list has the pointer, wherever it is. */
bool editor_has_pointer(const Editor *editor);

/* Whether a dialog or a drag is under way, so that what comes from outside must wait. */
bool editor_is_busy(const Editor *editor);
void editor_set_under_dialog(Editor *editor, bool is_under_dialog);

CursorKind editor_cursor(const Editor *editor);

/* What can be done next, with the keys as they are bound, or what was just done. */
const char *editor_hint(const Editor *editor);
void editor_notify(Editor *editor, const char *format, ...) G_GNUC_PRINTF(2, 3);
void editor_clear_notice(Editor *editor);

/* An edit is one undo step, and is dropped if it changes nothing. */
void editor_begin(Editor *editor);
void editor_commit(Editor *editor);
void editor_cancel(Editor *editor);
bool editor_is_mid_edit(const Editor *editor);

/* A rehearsed edit is journaled as a draft, and then taken back. It keeps a field's text through a
 * crash, though the field has not yet taken effect. */
void editor_set_rehearsing(Editor *editor, bool is_rehearsing);
void editor_drop_draft(Editor *editor);

/* Runs `work` as one edit. In a large drawing it is a blocking task, which the user may stop. */
void editor_edit(Editor *editor, const char *title, void (*work)(void *data), void *data);

/* Runs `work`, which is no edit. In a large drawing it is a blocking task. */
void editor_work(Editor *editor, const char *title, void (*work)(void *data), void *data);

/* Commits an edit that was made in a blocking task, or takes it back if the user stopped that. */
void editor_conclude(Editor *editor, bool is_done);

/* Ends what the tool is in the middle of: a drag is taken back, and typed text is kept. */
void editor_interrupt(Editor *editor);

void editor_close_popover(Editor *editor);
void editor_stop_finding(Editor *editor);
void editor_stop_choosing_background(Editor *editor);
void editor_set_playing(Editor *editor, bool playing);

/* Goes from Edit to Play, on that screen. If there is none such, Play starts where it usually
 * does. */
void editor_play_from(Editor *editor, Id screen);

/* Fits the screen that Play has just gone to. */
void editor_show_screen(Editor *editor);

/* Fits `content`, or if that is nowhere all that is shown. */
void editor_fit(Editor *editor, Rect content, double max_zoom);
void editor_zoom(Editor *editor, double zoom, Point on_screen);

/* Pans as little as it takes to bring a document area out from under the panels. */
void editor_reveal(Editor *editor, Rect area);

/* The object that the overlay's panel describes, or SCENE_NONE. */
size_t editor_inspected(const Editor *editor);
bool editor_is_pinned(const Editor *editor);
