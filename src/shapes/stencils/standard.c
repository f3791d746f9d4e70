#include "shapes/stencils/standard.h"

#include <string.h>

#define FLOWCHART "Flowchart"
#define UML "UML"

/* Each has a section, name, title, keywords, width and height, and the rest of its definition. */
/* clang-format off */
#define STANDARD_SHAPES(SHAPE) \
    SHAPE(FLOWCHART, "terminator", "Terminator", "start end stop begin pill", 140, 56, \
          "fixed 28 0 28 0\nlabel 10 0 120 56\nshape B0 0 140 56 28\n") \
    SHAPE(FLOWCHART, "process", "Process", "step task", 140, 70, "shape M0 0H140V70H0Z\n") \
    SHAPE(FLOWCHART, "decision", "Decision", "if condition choice", 150, 90, \
          "label 28 18 94 54\nshape M75 0L150 45 75 90 0 45Z\n") \
    SHAPE(FLOWCHART, "document", "Document", "report page", 140, 80, \
          "fixed 0 0 0 24\nlabel 0 0 140 68\nshape M0 0H140V72Q105 56 70 72T0 72Z\n") \
    SHAPE(FLOWCHART, "documents", "Documents", "multiple reports", 140, 92, \
          "fixed 12 12 12 24\nlabel 0 12 128 68\nshape M12 6V0H140V70H134V6Z\n" \
          "shape M6 12V6H134V77H128V12Z\nshape M0 12H128V84Q96 68 64 84T0 84Z\n" \
          "outline M0 12H6V6H12V0H140V70H134V77H128V84Q96 68 64 84T0 84Z\n") \
    SHAPE(FLOWCHART, "data", "Input or output", "data parallelogram io", 150, 70, \
          "fixed 22 0 22 0\nlabel 16 0 118 70\nshape M22 0H150L128 70H0Z\n") \
    SHAPE(FLOWCHART, "predefined-process", "Subprocess", \
          "predefined subroutine function", 150, 70, \
          "fixed 12 0 12 0\nlabel 12 0 126 70\nshape M0 0H150V70H0Z\nline M12 0V70M138 0V70\n") \
    SHAPE(FLOWCHART, "manual-input", "Manual input", "keyboard entry", 140, 76, \
          "fixed 0 20 0 0\nlabel 0 16 140 60\nshape M0 20L140 0V76H0Z\n") \
    SHAPE(FLOWCHART, "manual-operation", "Manual operation", "trapezoid trapezium", 150, 70, \
          "fixed 22 0 22 0\nlabel 16 0 118 70\nshape M0 0H150L128 70H22Z\n") \
    SHAPE(FLOWCHART, "preparation", "Preparation", "hexagon setup loop", 150, 70, \
          "fixed 22 0 22 0\nlabel 14 0 122 70\nshape M22 0H128L150 35 128 70H22L0 35Z\n") \
    SHAPE(FLOWCHART, "delay", "Delay", "wait", 120, 70, \
          "fixed 0 0 35 0\nlabel 0 0 108 70\nshape M0 0H85A35 35 0 0 1 85 70H0Z\n") \
    SHAPE(FLOWCHART, "stored-data", "Stored data", "storage", 140, 70, \
          "fixed 16 0 16 0\nlabel 8 0 116 70\n" \
          "shape M16 0H140A16 35 0 0 0 140 70H16A16 35 0 0 1 16 0Z\n") \
    SHAPE(FLOWCHART, "direct-data", "Direct data", "queue pipe drum disk", 150, 64, \
          "fixed 14 0 28 0\nlabel 6 0 116 64\n" \
          "shape M14 0H136A14 32 0 0 1 136 64H14A14 32 0 0 1 14 0Z\n" \
          "line M136 0A14 32 0 0 0 136 64\n") \
    SHAPE(FLOWCHART, "internal-storage", "Internal storage", "memory", 130, 80, \
          "fixed 14 14 0 0\nlabel 14 14 116 66\nshape M0 0H130V80H0Z\nline M14 0V80M0 14H130\n") \
    SHAPE(FLOWCHART, "display", "Display", "screen output", 150, 70, \
          "fixed 36 0 20 0\nlabel 18 0 122 70\n" \
          "shape M0 35Q14 4 36 0H130A20 35 0 0 1 130 70H36Q14 66 0 35Z\n") \
    SHAPE(FLOWCHART, "off-page", "Off-page link", "connector reference", 70, 70, \
          "fixed 0 0 0 22\nlabel 0 0 70 54\nshape M0 0H70V48L35 70 0 48Z\n") \
    SHAPE(FLOWCHART, "card", "Card", "punched", 130, 76, \
          "fixed 18 18 0 0\nlabel 6 4 124 72\nshape M18 0H130V76H0V18Z\n") \
    SHAPE(FLOWCHART, "tape", "Tape", "paper flag", 140, 84, \
          "fixed 0 24 0 24\nlabel 0 14 140 56\n" \
          "shape M0 8Q35 24 70 8T140 8V76Q105 60 70 76T0 76Z\n") \
    SHAPE(FLOWCHART, "loop-limit", "Loop limit", "repeat", 140, 70, \
          "fixed 18 18 18 0\nlabel 6 4 128 66\nshape M18 0H122L140 18V70H0V18Z\n") \
    SHAPE(FLOWCHART, "stage", "Stage", "chevron step phase", 150, 64, \
          "fixed 22 0 22 0\nlabel 20 0 114 64\nshape M0 0H128L150 32 128 64H0L22 32Z\n") \
    SHAPE(FLOWCHART, "junction", "Junction", "summing cross", 40, 40, \
          "label 40 -4 110 48\nshape O20 20 20\nline M5.9 5.9L34.1 34.1M34.1 5.9L5.9 34.1\n") \
    SHAPE(UML, "actor", "Actor", "user person stick figure use case", 96, 94, \
          "caption\nlabel 0 66 96 28\nshape O48 11 11\n" \
          "line M48 22V44M30 30H66M33 66L48 44 63 66\noutline B26 0 44 66 0\n" \
          "port top 48 0 0 -1\nport right 70 33 1 0\nport bottom 48 66 0 1\n" \
          "port left 26 33 -1 0\n") \
    SHAPE(UML, "package", "Package", "folder module namespace", 160, 110, \
          "fixed 64 20 0 0\nlabel 0 20 160 90\nshape M0 20V0H64V20H160V110H0Z\nline M0 20H64\n") \
    SHAPE(UML, "component", "Component", "module service", 160, 80, \
          "fixed 0 30 32 0\nlabel 0 0 132 80\nshape M0 0H160V80H0Z\n" \
          "line M137 12V8H152V28H137V24M137 16V20M132 12H142V16H132ZM132 20H142V24H132Z\n") \
    SHAPE(UML, "node", "Node", "cube device deployment", 150, 100, \
          "fixed 14 14 14 14\nlabel 0 14 136 86\nshape M0 14L14 0H150V86L136 100H0Z\n" \
          "line M0 14H136V100M136 14L150 0\n") \
    SHAPE(UML, "comment", "Comment", "note fold artifact", 140, 80, \
          "fixed 0 16 16 0\nlabel 0 4 132 76\nshape M0 0H124L140 16V80H0Z\n" \
          "line M124 0V16H140\n") \
    SHAPE(UML, "state", "State", "activity action", 140, 64, \
          "fixed 16 16 16 16\nshape B0 0 140 64 16\n") \
    SHAPE(UML, "start", "Start", "initial state", 28, 28, \
          "label 28 -8 110 44\nsolid O14 14 14\n") \
    SHAPE(UML, "end", "End", "final state stop", 32, 32, \
          "label 32 -6 110 44\nshape O16 16 16\nsolid O16 16 10\n") \
    SHAPE(UML, "fork", "Fork or join", "bar parallel", 160, 8, \
          "fixed 2 2 2 2\nlabel 160 -18 110 44\nsolid B0 0 160 8 2\n") \
    SHAPE(UML, "interface", "Interface", "lollipop provided", 96, 56, \
          "caption\nlabel 0 28 96 28\nshape O48 14 14\nport top 48 0 0 -1\n" \
          "port right 62 14 1 0\nport bottom 48 28 0 1\nport left 34 14 -1 0\n") \
    SHAPE(UML, "send-signal", "Send signal", "event", 140, 60, \
          "fixed 0 0 22 0\nlabel 0 0 126 60\nshape M0 0H118L140 30 118 60H0Z\n") \
    SHAPE(UML, "receive-signal", "Receive signal", "accept event", 140, 60, \
          "fixed 22 0 0 0\nlabel 20 0 120 60\nshape M0 0H140V60H0L22 30Z\n") \
    SHAPE(UML, "boundary", "Boundary", "robustness", 96, 76, \
          "caption\nlabel 0 48 96 28\nshape O48 24 24\nline M12 6V42M12 24H24\n" \
          "port top 48 0 0 -1\nport right 72 24 1 0\nport bottom 48 48 0 1\n" \
          "port left 12 24 -1 0\n") \
    SHAPE(UML, "control", "Control", "robustness controller", 96, 82, \
          "caption\nlabel 0 54 96 28\nshape O48 30 24\nline M55 0L47 6 55 13\n" \
          "port top 48 0 0 -1\nport right 72 30 1 0\nport bottom 48 54 0 1\n" \
          "port left 24 30 -1 0\n")
/* clang-format on */

#define AS_PRESET(heading, key, words, others, w, h, rest)                                         \
    {.name = "stencil-" key,                                                                       \
     .title = (words),                                                                             \
     .size = {w, h},                                                                               \
     .section = (heading),                                                                         \
     .keywords = (others),                                                                         \
     .definition = (key)},
#define AS_TEXT(heading, key, words, others, w, h, rest)                                           \
    ("name " key "\nsize " #w " " #h "\n" rest),

const Preset standard_presets[] = {STANDARD_SHAPES(AS_PRESET){0}};

const Definition *standard_definition(const char *name) {
    static const char *const texts[] = {STANDARD_SHAPES(AS_TEXT)};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (strcmp(standard_presets[i].definition, name) == 0)
            return definition_read(texts[i], NULL);
    return NULL;
}
