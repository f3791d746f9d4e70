/* The app's own dialogs: its implementation of Dialogs, and the Modal trait that each one has. */
#pragma once

#include "ui/kit/builder.h"

/* Filled in by a dialog when the user has answered. */
typedef struct {
    bool is_given;
    int choice;
    char *path;
} Outcome;

typedef struct {
    AnyVTable any;
    void (*build)(void *self, Ui *ui, Outcome *outcome);
    /* Gets the keys and wheel turns that no control took, Esc aside. */
    void (*handle)(void *self, Ui *ui, const InputEvent *event, Outcome *outcome);
} ModalVTable;

DECLARE_DYN(Modal);

BoxModal question_dialog_new(const Question *question);
BoxModal file_dialog_new(FilePurpose purpose, const char *start);
BoxModal export_dialog_new(ExportChoice *choice);

#define MODAL_TITLE ((TextStyle){.size = 15, .weight = WEIGHT_BOLD})

enum { MODAL_BUTTON_WIDTH = 92, MODAL_BUTTON_HEIGHT = 34, MODAL_GAP = 8 };

/* The box of a button at the foot of a dialog's room. They are counted from the right. */
Rect modal_button_box(Rect room, int position);
void modal_cancel_button(Ui *ui, Id key, Rect box, Outcome *outcome);

typedef struct {
    Rect panel, title, room;
} ModalBoxes;

/* Lays out a dialog that wants `size` under its title. */
ModalBoxes modal_boxes(Size window, Size size);

/* Places a dialog's panel and title in the middle of the free width. Returns the room under the
 * title. */
Rect modal_frame(Ui *ui, const char *title, Size size);

/* Holds the dialog that is showing. All zero is none. */
typedef struct {
    BoxModal dialog;
    BoxReply reply;
    Outcome outcome;
} ModalSlot;

DynDialogs modal_slot_dialogs(ModalSlot *slot);
bool modal_slot_is_open(const ModalSlot *slot);
void modal_slot_build(ModalSlot *slot, Ui *ui);
void modal_slot_handle(ModalSlot *slot, Ui *ui, const InputEvent *event);

/* If the dialog has been answered, closes it and calls its reply. Call between passes. */
void modal_slot_settle(ModalSlot *slot);

/* Drops the dialog unanswered. */
void modal_slot_finish(ModalSlot *slot);
