/* The widget host. It brings a scene's widgets to life: it keeps the hover, the focus, the caret
 * and the open list, and reports what happened. Play runs on one, and the app's own controls on
 * another. */
#pragma once

#include "interact/clipboard.h"
#include "object/widget.h"
#include "render/view.h"
#include "scene/scene.h"

typedef struct Host Host;

/* What an event did. Each id may be 0. */
typedef struct {
    bool handled;
    Id changed;       /* its value changed */
    Id activated;     /* it was clicked, or a value was chosen in it */
    Id submitted;     /* Enter was pressed in its one line of text */
    bool browsed;     /* a key such as an arrow chose the option, perhaps on its way to another */
    Id left;          /* its text was being edited, and no longer is */
    Id drafted;       /* its text is still being edited, and is wanted as it stands */
    InputEvent cause; /* the event that activated a widget, in that widget's coordinates */
} HostReport;

/* Whether a click gives the focus to widgets other than text boxes. */
typedef enum { FOCUS_FOLLOWS_CLICKS, FOCUS_ONLY_FOR_TEXT } FocusPolicy;

/* The scene and the view are borrowed. Events are in screen coordinates. */
Host *host_new(Scene *scene, const View *view, DynClipboard clipboard, FocusPolicy policy);
void host_free(Host *host);

HostReport host_handle(Host *host, const InputEvent *event);

/* Catches up with changes that others made to the scene. */
void host_sync(Host *host);

/* The text that is being edited, borrowed; NULL if there is none. */
const char *host_edited_text(const Host *host);

/* Gives a widget the focus; 0 takes it away. A text box starts with its text selected. */
void host_focus(Host *host, Id id);

/* Moves the focus as Tab or Shift+Tab does. */
void host_step_focus(Host *host, bool backward);

/* Edits the label of any object that has one, in place, until a press outside it. The pop-up sheet
 * on which a list is edited keeps within `room`, a part of the screen, which is borrowed until
 * then. */
void host_edit_label(Host *host, Id id, int part, const Rect *room);

/* The format of what is selected in a label that is being edited, or of what is typed next. */
typedef struct {
    bool is_offered; /* there is such a label, and it takes spans */
    bool bold, italic;
    Color color; /* none: the label's own */
    Color own_color;
} TypingFormat;

TypingFormat host_format(const Host *host);

/* Formatting does nothing unless host_format offers it. `part` is bold or italic. */
void host_toggle_emphasis(Host *host, FormatPart part);
void host_step_text_size(Host *host, bool is_larger);
void host_set_text_color(Host *host, Color color);

/* Marks a field as wrong, with a static text as in DrawContext; NULL takes the mark off. The marks
 * outlast host_reset. */
void host_set_fault(Host *host, Id id, const char *fault);
void host_clear_faults(Host *host);

/* Forgets the hover, the focus and all other interaction state. */
void host_reset(Host *host);

const Interaction *host_interaction(const Host *host);

/* Whether the host has grabbed the pointer, because a widget is pressed or a list is open. */
bool host_has_pointer(const Host *host);

CursorKind host_cursor(const Host *host);

/* The caret's place on screen, for an input method; nowhere unless text is being edited. */
Rect host_caret_rect(const Host *host);

/* When the host next wants an INPUT_TICK; TIME_NEVER if it does not. */
int64_t host_next_tick(const Host *host);

/* Paints what floats over everything, such as an open list, in screen coordinates. */
void host_paint(const Host *host, DynPainter painter);
