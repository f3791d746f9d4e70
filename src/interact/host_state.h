/* What host.c and host_text.c share. Private to them. */
#pragma once

#include "interact/host.h"
#include "interact/popup.h"
#include "interact/text_editor.h"

struct Host {
    Scene *scene;
    const View *view;
    DynClipboard clipboard;
    FocusPolicy policy;
    Interaction shown;
    Id held; /* the button went down on it; it looks pressed only while the pointer is over it */
    TextEditor *editor;
    int edited_part; /* which of the edited object's labels it is */
    bool edits_in_place;
    bool edits_placeholder; /* in place, since that is what the label shows */
    const Rect *room;       /* the part of the screen where a list may be edited */
    int64_t now, caret_moved_at;
    Popup popup;
    Id popup_owner;
    char typed[64]; /* the word that is being typed to pick an option */
    int64_t typed_at;
};

/* In host.c. */
Transform host_to_screen(const Host *host, Id id);
InputEvent host_localized(const Host *host, Id id, const InputEvent *event);
void host_publish(Host *host);

/* In host_text.c. */
LabelLayout host_layout_of(const Host *host, Id id);
void host_start_editing(Host *host, Id id, bool in_place);
bool host_send_to_editor(Host *host, const InputEvent *event, HostReport *report);
bool host_is_over_edited_label(const Host *host, const InputEvent *event);
void host_blink(Host *host);
void host_paint_sheet(const Host *host, DynPainter painter);
