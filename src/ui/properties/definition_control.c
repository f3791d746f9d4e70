#include "ui/properties/definition_control.h"

#include "catalog/catalog.h"
#include "ui/panels/wares.h"
#include "ui/properties/controls.h"

#include <string.h>

enum { CELL = 34 };

static const ObjectType *type_with(const Property *property) {
    size_t i = 0;
    while (property_find_purpose(catalog_at(i)->properties, PURPOSE_DEFINITION_NAME) != property)
        i++;
    return catalog_at(i);
}

bool definition_control_is_tall(const Property *property) {
    const Library *library =
        property->purpose == PURPOSE_DEFINITION_NAME ? type_with(property)->library : NULL;
    return library && library->search;
}

static void choose(Ui *ui, const Finding *finding, const Preset *preset) {
    edit_property(ui->editor, finding->property, (Value){.text = preset->definition});
}

/* A definition that came with the drawing is listed last. */
static void build_list(Ui *ui, Id key, const Finding *finding, Rect box) {
    const Preset *presets = type_with(finding->property)->presets;
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    int chosen = -1, count = 0;
    for (; presets && presets[count].name; count++) {
        g_ptr_array_add(titles, (void *)presets[count].title);
        if (!finding->is_mixed && g_strcmp0(presets[count].definition, finding->value.text) == 0)
            chosen = count;
    }
    if (chosen < 0)
        g_ptr_array_add(titles, (void *)(finding->is_mixed ? "Mixed" : finding->value.text));
    g_ptr_array_add(titles, NULL);
    const int picked =
        ui_select(ui, key, box, (const char *const *)titles->pdata, chosen < 0 ? count : chosen);
    if (picked >= 0 && picked < count)
        choose(ui, finding, &presets[picked]);
}

static void take_best(Ui *ui, const Finding *finding, const char *typed) {
    const Library *library = type_with(finding->property)->library;
    g_autoptr(GPtrArray) found = library->search(typed);
    const char *problem = library->problem ? library->problem() : NULL;
    if (found->len > 0)
        choose(ui, finding, found->pdata[0]);
    else
        editor_notify(ui->editor, "%s", problem ? problem : "There is none of that name");
}

/* Those whose names have the same first word. */
static void build_kin(Ui *ui, Id key, const Finding *finding, Rect box) {
    const ObjectType *type = type_with(finding->property);
    const char *name = finding->is_mixed ? "" : finding->value.text;
    g_autofree char *own = g_strdup(name), *family = g_strndup(name, strcspn(name, "-"));
    g_autoptr(GPtrArray) kin = type->library->search(family);
    for (guint i = 0; i < kin->len && (i + 1) * CELL <= box.w; i++) {
        const Preset *preset = kin->pdata[i];
        const Rect cell = {box.x + i * CELL, box.y + box.h - CELL, CELL, CELL};
        const Id part = ui_key("%s-%u", symbol_text(key), i);
        if (ui_button(ui, part, cell,
                      (ButtonLook){.is_chosen = strcmp(preset->definition, own) == 0,
                                   .tooltip = preset->title}))
            choose(ui, finding, preset);
        ware_paint(&(Tool){.type = type, .preset = preset}, rect_grown(cell, -4), ui_art_begin(ui));
        ui_art_end(ui, ui_part(part, "preview"), rect_grown(cell, -2));
    }
}

void definition_control(Ui *ui, Id key, const Finding *finding, Rect box) {
    if (!definition_control_is_tall(finding->property)) {
        build_list(ui, key, finding, box);
        return;
    }
    g_autofree char *typed = g_strdup(ui_hinted_field(
        ui, key, (Rect){box.x, box.y, box.w, CONTROL_HEIGHT},
        finding->is_mixed ? "" : finding->value.text, "Type a word, such as db", FIELD_LINE));
    build_kin(ui, key, finding, box);
    if (typed && *typed)
        take_best(ui, finding, typed);
}
