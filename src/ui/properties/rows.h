/* Which rows the property panel has, and in what order. */
#pragma once

#include "ui/properties/controls.h"
#include "ui/properties/steps/rows.h"

typedef enum {
    SECTION_OBJECT,
    SECTION_LAYOUT,
    SECTION_STYLE,
    SECTION_TEXT,
    SECTION_COLORS,
    SECTION_STEPS,
    SECTION_FORMULAS,
    SECTION_COUNT
} Section;

typedef enum {
    ROW_HEADING,
    ROW_POSITION,
    ROW_SIZE,
    ROW_STANDARD_SIZES,
    ROW_SIZING,
    ROW_PINS,
    ROW_MASTER,   /* which component an instance shows */
    ROW_INSTANCE, /* the commands for an instance, or a part of one */
    ROW_COLORS,
    ROW_CROP,
    ROW_KEEP_CROPPED,
    ROW_REDACTIONS,
    ROW_ELBOW, /* whether it avoids objects, and the button that resets it */
    ROW_PROPERTY,
    ROW_FLAGS,
    ROW_STEP,
    ROW_BOUND, /* a property that is bound */
    ROW_FORMULA
} RowKind;

typedef struct {
    RowKind kind;
    Section section;
    int order; /* within the section, as PanelHints has it */
    const Finding *finding;
    const Finding *second; /* flags go two to a row */
    size_t step;           /* or which row of colours, or which formula */
    StepPart part;
} Row;

#define ROW_AT(rows, i) (&g_array_index(rows, Row, i))

/* The panel's rows, as an array of Row for the caller to free. They borrow from the summary. */
GArray *property_rows(const Summary *summary, const StepEditor *steps,
                      const bool is_folded[SECTION_COUNT], const Editor *editor);
