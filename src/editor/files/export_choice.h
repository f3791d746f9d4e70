/* What the user settles in the export dialog. */
#pragma once

#include "formats/export/export.h"

/* The parts that its format does not take are kept, and ignored. */
typedef struct {
    const ExportFormat *format;
    Id frame; /* 0: none */
    bool is_of_selection;
    double scale; /* 0: a marked-up image's own, and otherwise 1 */
    bool has_background, has_padding;
    Color background;
    double padding;
    ExportTheme theme;
} ExportChoice;

/* The export options for a choice. They borrow `selection`. */
ExportOptions export_choice_options(const ExportChoice *choice, const Drawing *drawing,
                                    const Indexes *selection);
