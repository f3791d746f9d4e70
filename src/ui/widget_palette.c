/* The widgets, with live previews. */
#include "catalog/catalog.h"
#include "ui/menus.h"
#include "ui/panels.h"

/* An image with no pixels is the wireframe's stand-in for one. */
bool is_in_widget_palette(const ObjectType *type) {
    return type_vtable(&type->type, &widget_trait) ||
           property_find_kind(type->properties, PROPERTY_IMAGE);
}

/* The real thing, drawn small through a borrowed fat pointer. */
static void paint_preview(DynDraw object, Rect room, DynPainter painter) {
    Size size = draw_measure(object, &(DrawContext){.size = object_type(object)->size});
    size.w = MIN(size.w, MAX(room.w / 0.8, 1.4 * size.h));
    const double scale = MIN(0.8, MIN(room.w / size.w, room.h / size.h));
    const Rect box = rect_around(rect_center(room), (Size){size.w * scale, size.h * scale});
    paint_push_transform(painter, transform_scaling(scale, rect_origin(box)));
    draw_paint(object, &(DrawContext){.size = size, .theme = &theme_document}, painter);
    paint_pop(painter);
}

static void palette_cell(Ui *ui, const ObjectType *type, Rect cell) {
    const Command command = command_to_add(type);
    ui_command(ui, ui_key("palette-%s", type->type.name), cell, &command,
               (ButtonLook){.fill = theme_light.field});
    BoxDraw sample = object_new_furnished(type);
    const DynPainter painter = ui_art_begin(ui);
    paint_preview(sample.ref, (Rect){cell.x + 10, cell.y + 10, cell.w - 20, cell.h - 38}, painter);
    paint_line(painter, type->title, (TextStyle){.size = 12, .align = ALIGN_CENTER},
               (Rect){cell.x, cell.y + cell.h - 26, cell.w, 22}, theme_light.text);
    ui_art_end(ui, ui_key("palette-%s/preview", type->type.name), rect_grown(cell, -2));
    box_drop(&sample.any);
}

void widget_palette_build(Ui *ui) {
    enum { COLUMNS = 3, GAP = 8 };
    static const Size CELL = {112, 84};
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    for (size_t i = 0; i < catalog_count(); i++)
        if (is_in_widget_palette(catalog_at(i)))
            g_ptr_array_add(types, (void *)catalog_at(i));
    const guint rows = (types->len + COLUMNS - 1) / COLUMNS;
    const Size size = {COLUMNS * (CELL.w + GAP) + GAP, rows * (CELL.h + GAP) + GAP};
    const Rect opener = bars_button_box(ui, "widgets");
    const Point corner = {opener.x + opener.w + UI_PAD - size.w, BELOW_BARS};
    ui_panel(ui, ui_key("palette-panel"), rect_moved(rect_of_size(size), corner));
    for (guint i = 0; i < types->len; i++) {
        const guint row = i / COLUMNS, column = i % COLUMNS;
        palette_cell(ui, g_ptr_array_index(types, i),
                     (Rect){corner.x + GAP + column * (CELL.w + GAP),
                            corner.y + GAP + row * (CELL.h + GAP), CELL.w, CELL.h});
    }
}
