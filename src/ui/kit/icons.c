#include "ui/kit/icons.h"
#include "catalog/catalog.h"

#include <string.h>

/* clang-format off */
static const struct {
    const char *command, *icon;
} icons[] = {
    {"select", "M5 3 L16 9.5 L10.8 11 L8.3 16.5 Z"},
    {"hand", "M10 2.5 V17.5 M2.5 10 H17.5 M7.8 4.6 L10 2.5 L12.2 4.6 M7.8 15.4 L10 17.5 L12.2 15.4 "
             "M4.6 7.8 L2.5 10 L4.6 12.2 M15.4 7.8 L17.5 10 L15.4 12.2"},
    {"eraser", "M7.5 16.5 L3 12 L11.5 3.5 L17 9 L9.5 16.5 Z M7 8 L12.5 13.5 M9.5 16.5 H17"},
    {"laser", "M3.5 16.5 L9.5 10.5 O12.5 7.5 1 M12.5 2.5 V3.5 M17.5 7.5 H16.5 M16 4 L15.4 4.6 M16 11 L15.4 10.4 M9 4 L9.6 4.6"},
    {"key-pointer", "M10 2.5 V7 M10 13 V17.5 M2.5 10 H7 M13 10 H17.5"},
    {"redact", "M3 4 H17 M3 16 H12 B3 7.5 14 5 0.5 M4 9 H16 M4 10 H16 M4 11 H16"},
    {"crop", "M5.5 2 V14.5 H18 M2 5.5 H14.5 V18"},
    {"widgets", "B2 5.5 16 9 4.5 O13.5 10 1.8"},
    {"more", "M10 2.5 L13.5 8.5 H6.5 Z O5.8 14.3 2.9 B11.5 11.5 5.5 5.5 1"},
    {"menu", "M4 5.5 H16 M4 10 H16 M4 14.5 H16"},
    {"play-back", "M16 10 H4.5 M9 5.5 L4.5 10 L9 14.5"},
    {"variables", "M6 4 C3.5 7.5 3.5 12.5 6 16 M14 4 C16.5 7.5 16.5 12.5 14 16 M8 8 L12 12 M12 8 L8 12"},
    {"play-reset", "M4 3.5 V7.5 H8 M4.3 7.3 C6.5 2 16 3 16 10 C16 17 6.5 18 4.5 12.5"},
    {"zoom-out", "M5 10 H15"},
    {"zoom-in", "M5 10 H15 M10 5 V15"},
    {"undo", "M7.5 4 L4 7.5 L7.5 11 M4 7.5 H11.5 C17.5 7.5 17.5 16 11.5 16 H8.5"},
    {"redo", "M12.5 4 L16 7.5 L12.5 11 M16 7.5 H8.5 C2.5 7.5 2.5 16 8.5 16 H11.5"},
    {"align-left", "M3.5 3 V17 B6.5 5 10 3.5 1 B6.5 11.5 6 3.5 1"},
    {"align-centers", "M10 2.5 V5 M10 8.5 V11.5 M10 15 V17.5 B4 5 12 3.5 1 B6.5 11.5 7 3.5 1"},
    {"align-right", "M16.5 3 V17 B3.5 5 10 3.5 1 B7.5 11.5 6 3.5 1"},
    {"align-top", "M3 3.5 H17 B5 6.5 3.5 10 1 B11.5 6.5 3.5 6 1"},
    {"align-middles", "M2.5 10 H5 M8.5 10 H11.5 M15 10 H17.5 B5 4 3.5 12 1 B11.5 6.5 3.5 7 1"},
    {"align-bottom", "M3 16.5 H17 B5 3.5 3.5 10 1 B11.5 7.5 3.5 6 1"},
    {"distribute-across", "M3.5 3 V17 M16.5 3 V17 B8 6 4 8 1"},
    {"distribute-down", "M3 3.5 H17 M3 16.5 H17 B6 8 8 4 1"},
    {"same-size", "B2.5 6 6 8 1 B11.5 6 6 8 1"},
};
/* clang-format on */

const char *command_icon(const Command *command) {
    for (size_t i = 0; i < G_N_ELEMENTS(icons); i++)
        if (strcmp(icons[i].command, command->name) == 0)
            return icons[i].icon;
    const ObjectType *type = command->tool.type ? command->tool.type : catalog_find(command->name);
    return type && !type_has_flag(type, WRAPS_CHILDREN) ? type->icon : NULL;
}
