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
    bool at_top;  /* at the top of the box, rather than midway down */
    bool at_left; /* at the left of the box, however its lines are aligned */
    bool scrolls; /* it is clipped to the box, and follows the caret */
    bool multiline;
    /* The object paints the lines its own way, so they are edited on a pop-up sheet. */
    bool is_list;
    bool secret;    /* it is shown as dots, and cannot be copied */
    bool at_bottom; /* at the bottom of the box, unless `at_top` */
} LabelLayout;

typedef struct {
    AnyVTable any;
    /* The text, and how it is set at the context's size. */
    LabelLayout (*layout)(const void *self, const DrawContext *context);
    /* Replaces the text with a copy of `text`. */
    void (*set_text)(void *self, const char *text);
    /* Sets the bold, italic and coloured spans, which are borrowed for the call. Default: the text
     * is all in one format. */
    void (*set_spans)(void *self, const Spans *spans);
    /* Sets the placeholder, which is then what editing an empty label in place changes. Default:
     * such an edit changes the text. */
    void (*set_placeholder)(void *self, const char *text);
} LabelVTable;

DECLARE_DYN(Label);

extern const Trait label_trait;

/* The choices of an `align` property, in the order of TextAlign. */
extern const char *const align_names[];

/* The object as a Label. Its vtable is NULL if the object has no label. */
DynLabel label_of(DynDraw object);

LabelLayout label_layout(DynLabel label, const DrawContext *context);
void label_set_text(DynLabel label, const char *text);
bool label_takes_spans(DynLabel label);

/* Sets the text and its spans. A label that takes no spans gets only the text. */
void label_set_rich_text(DynLabel label, const char *text, const Spans *spans);

bool label_takes_placeholder(DynLabel label);
void label_set_placeholder(DynLabel label, const char *text);

/* Helpers for the types that implement Label, and for the text editor. */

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

/* The text as it is shown, which is dots if it is secret, for the caller to free. */
char *label_disguise(const LabelLayout *layout, const char *text);
