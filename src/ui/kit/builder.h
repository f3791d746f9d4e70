/* Builds the app's interface: a scene without history, run by the host that runs Play.
 *
 * A pass names every control, back to front, and the builder changes only those that differ from
 * the last pass. When the host reports that something happened, an acting pass runs the same code
 * first: it places nothing, and the control concerned returns what happened to it. So each panel
 * is one function, with its layout and its behaviour side by side. */
#pragma once

#include "editor/commands/commands.h"

/* The grid that panels keep to. */
enum { UI_MARGIN = 12, UI_BAR = 44, UI_TOOL = 36, UI_PAD = 4, UI_ROW = 30 };

/* Where panels that hang from the top bars start. */
enum { BELOW_BARS = UI_MARGIN + UI_BAR + 8 };

enum { UI_PANEL_RADIUS = 10 };

#define UI_DIMMED ((Color)0x11182740)
#define ICON_CLOSE "M6 6 L14 14 M14 6 L6 14"
#define UI_TEXT ((TextStyle){.size = 13, .fit = TEXT_ONE_LINE})
#define UI_TITLE ((TextStyle){.size = 13, .weight = WEIGHT_BOLD, .fit = TEXT_ONE_LINE})

/* A control that the keyboard can go to. */
typedef struct {
    Id key;
    Id panel; /* the panel that it is on */
} Stop;

typedef struct {
    Scene *scene;
    Host *host;
    const Theme *theme;
    Editor *editor;
    Size window;
    struct Monitor *monitor; /* NULL while the overlay is closed */

    size_t placed;
    GArray *stops; /* of Stop, in the order that they were placed */
    Id panel;      /* the last that was placed */
    bool is_acting;
    HostReport report;
    int clicks;      /* of the last press */
    Command command; /* to run once the acting pass is over, if it has a name */
    Id focus_wanted;
    bool is_entered_by_keys; /* the focus came from the canvas by a key, not by a click */
    BoxPainter recorder;
    char *tooltip; /* of what is hovered, or else has the focus */
    Rect tooltip_anchor;
    struct {
        Id key, user; /* the key is 0 unless a formula is being typed */
        Rect box;
        bool needs_sign; /* it is a formula only if it starts with = */
    } formula;
    Color draft_background; /* shown while it is being dragged; or none */
} Ui;

/* Begins a pass, which is an acting one if there is a report. */
void ui_begin(Ui *ui, const HostReport *report);
void ui_end(Ui *ui);

/* A control's key names it from pass to pass. */
Id ui_key(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The key of a part of a control. */
Id ui_part(Id key, const char *part);

/* Lets the keyboard go to what was placed with that key. Every control but a pad does so itself. */
void ui_add_stop(Ui *ui, Id key);

/* Gives the control the focus unless `is_done`, which it then sets. */
void ui_focus_once(Ui *ui, Id key, bool *is_done);

/* Call when a field or a picker is done. The focus goes to the control `key` if the user came by
 * the keyboard, and back to the canvas if they clicked. */
void ui_return_focus(Ui *ui, Id key);

/* The colour of error messages. */
Color ui_error_color(const Ui *ui);

/* What is painted between ui_art_begin and ui_art_end becomes one object, which takes the pointer
 * within `box`. */
DynPainter ui_art_begin(Ui *ui);
void ui_art_end(Ui *ui, Id key, Rect box);

void ui_panel(Ui *ui, Id key, Rect box);

/* Covers the window, so that only what comes after it can be reached. */
void ui_scrim(Ui *ui, Color tint);
bool ui_is_scrim_at(Ui *ui, Point point);

/* Paints one line, midway down the box, cut short to fit it. */
void paint_line(DynPainter painter, const char *text, TextStyle style, Rect box, Color color);
void ui_caption(Ui *ui, Id key, Rect box, const char *text, TextStyle style, Color color);

typedef struct {
    const char *label;
    const char *variant; /* NULL: quiet */
    Color fill;
    const char *icon;
    bool is_chosen;
    bool disabled;
    const char *tooltip;
} ButtonLook;

/* Each control returns, in an acting pass, whether or how the user changed it. */
bool ui_button(Ui *ui, Id key, Rect box, ButtonLook look);
bool ui_checkbox(Ui *ui, Id key, Rect box, const char *label, bool checked);

/* A drop-down list. Returns the index chosen, or -1. */
int ui_select(Ui *ui, Id key, Rect box, const char *const *options, int selected);

typedef enum {
    FIELD_LIVE,  /* reports every change, and always shows `text` */
    FIELD_LINE,  /* reports on Enter or on leaving */
    FIELD_LINES, /* reports on leaving */
} FieldKind;

/* A text field, with a hint that shows while it is empty. Returns the new text, borrowed, or NULL.
 */
const char *ui_hinted_field(Ui *ui, Id key, Rect box, const char *text, const char *hint,
                            FieldKind kind);

/* A slider. Returns the new value, or NAN. */
double ui_slider(Ui *ui, Id key, Rect box, SliderRange range, double value);

/* An unseen area that hears a press, the moves that follow it wherever they go, and the release.
 * Returns whether `event` now holds one of those, on screen. */
bool ui_pad(Ui *ui, Id key, Rect box, InputEvent *event);

/* A button for the command. It is disabled when that is, and its tooltip gives the key. */
void ui_command(Ui *ui, Id key, Rect box, const Command *command, ButtonLook look);
