#include "editor/files/export_choice.h"

ExportOptions export_choice_options(const ExportChoice *choice, const Drawing *drawing,
                                    const Indexes *selection) {
    const ExportTakes takes = choice->format->takes;
    const bool has_background = choice->has_background && (takes & TAKES_BACKGROUND);
    return (ExportOptions){
        .frame = choice->frame && (takes & TAKES_FRAME) ? symbol_text(choice->frame) : NULL,
        .only = choice->is_of_selection && (takes & TAKES_SELECTION) ? selection : NULL,
        .scale = takes & TAKES_SCALE ? choice->scale : 0,
        .at_source_size = choice->scale == 0,
        .has_padding = choice->has_padding && (takes & TAKES_PADDING),
        .padding = choice->padding,
        .theme = takes & (choice->theme == EXPORT_AUTO ? TAKES_AUTO_THEME : TAKES_THEME)
                     ? choice->theme
                     : EXPORT_LIGHT,
        .has_background = true,
        .background = has_background ? choice->background : drawing->background,
    };
}
