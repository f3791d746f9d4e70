/* Label: the trait of objects that show text which can be edited in place. The one text editor
 * works on all of them, from a text box to the words in a diamond. */
#pragma once

#include "object/draw.h"

/* A text, and how it is set within its object. */
typedef struct {
    const char *text;        /* borrowed until the next layout or change */
    const char *placeholder; /* shows while the text is empty; may be NULL */
    TextStyle style;         /* its width is taken from the box */
    Color color;
    Rect box;
    bool at_top;  /* rather than midway down the box */
    bool at_left; /* however its lines are aligned among themselves */
    bool scrolls; /* it is clipped to the box, and follows the caret */
    bool multiline;
    bool is_list; /* its object paints the lines its own way, so they are edited on a sheet over it
                   */
    bool secret;  /* it is shown as dots, and cannot be copied */
    bool at_bottom; /* unless it is at the top */
} LabelLayout;

typedef struct {
    AnyVTable any;
    LabelLayout (*layout)(const void *self, const DrawContext *context);
    void (*set_text)(void *self, const char *text);
    /* Takes a reference to spans of its text. NULL: the text is all in one format. */
    void (*set_spans)(void *self, const Spans *spans);
    /* Editing an empty label in place changes its placeholder. NULL: it changes the text. */
    void (*set_placeholder)(void *self, const char *text);
} LabelVTable;

DECLARE_DYN(Label);

extern const Trait label_trait;

/* The choices of an `align` property, in the order of TextAlign. */
extern const char *const align_names[];

/* Its vtable is NULL if the object has no label. */
DynLabel label_of(DynDraw object);

LabelLayout label_layout(DynLabel label, const DrawContext *context);
void label_set_text(DynLabel label, const char *text);
bool label_takes_spans(DynLabel label);

/* A label that takes no spans gets only the text. */
void label_set_rich_text(DynLabel label, const char *text, const Spans *spans);

bool label_takes_placeholder(DynLabel label);
void label_set_placeholder(DynLabel label, const char *text);

/* The rest is for implementers, and for the editor. */

/* Paints the text, with the caret and selection if the context has them. */
void label_paint(LabelLayout layout, const DrawContext *context, DynPainter painter);

/* Encloses what label_paint paints, if it can without shaping the text. */
Rect label_bounds(LabelLayout layout, const DrawContext *context);

/* The box of the text that is shown; nowhere if there is none and none is being typed. */
Rect label_rect(const LabelLayout *layout, const DrawContext *context);

TextStyle label_style(const LabelLayout *layout);

/* Where `shown` goes, before any scrolling. */
Rect label_place(const LabelLayout *layout, const char *shown);

/* The Rects that cover a range of bytes in the text, less those that are scrolled out of sight. */
GArray *label_range_rects(const LabelLayout *layout, size_t start, size_t end);

#define LABEL_DOT "•"

/* The text as it is shown, for the caller to free. */
char *label_disguise(const LabelLayout *layout, const char *text);
