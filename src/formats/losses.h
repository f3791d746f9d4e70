/* Counts of what could not be carried over from another format, or to one. */
#pragma once

typedef enum {
    /* In reading a drawing. */
    LOST_LINK,
    LOST_EMBED,
    LOST_ELEMENT,
    LOST_IMAGE,
    LOST_ARROWHEAD,
    LOST_COLOR,
    LOST_ATTACHMENT,
    LOST_CUSTOM_DATA,
    LOST_POSITION,
    LOST_ID,
    LOST_REFERENCE,
    LOST_WRAPPING,
    LOST_NOTE,
    /* In reading an image. */
    LOST_FRAME,
    LOST_OUTSIDE_FILE,
    LOST_FONT_FILE,
    LOST_SCRIPT,
    LOST_ANIMATION,
    LOST_HTML,
    LOST_TEXT_PATH,
    LOST_TEXT_LAYOUT,
    LOST_CSS,
    /* In writing. */
    LOST_STEP,
    LOST_LOOSE_OBJECT,
    LOST_UNSEEN,
    LOST_WIDGET,
    LOST_TYPE,
    LOST_VECTORS,
    LOST_END,
    LOST_HEAD,
    LOST_LABEL_PLACE,
    LOST_EMPHASIS,
    LOST_FONT,
    LOST_HALO,
    LOST_NAME,
    LOST_STYLE,
    LOSS_KINDS
} Loss;

typedef struct {
    unsigned of[LOSS_KINDS];
} Losses;

void losses_add(Losses *losses, Losses more);

/* The losses as "2 links, 1 embedded page", for the caller to free; NULL if there are none. */
char *losses_text(const Losses *losses);
