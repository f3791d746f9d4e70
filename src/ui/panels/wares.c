#include "ui/panels/wares.h"

#include "catalog/catalog.h"
#include "catalog/plugins.h"
#include "editor/edits/reshape.h"
#include "editor/edits/zones.h"
#include "formats/excalidraw/library_shelf.h"
#include "object/container.h"
#include "ui/panels/menus.h"

#include <string.h>

#define LIBRARIES_SECTION "Libraries"
#define BASIC_SECTION "Basic"

static const double LARGEST_PREVIEW = 0.8, SMALL_CONTAINER = 100;

/* A large library's matches that go before shapes which only have the word as a keyword. */
enum { FEW = 4 };

static bool is_searched(const ObjectType *type) {
    return type->library && type->library->search;
}

static bool has_own_cell(const ObjectType *type) {
    return type_vtable(&type->type, &widget_trait) || type_is_from_plugin(type) ||
           (type->section && !is_searched(type));
}

bool is_in_widget_palette(const ObjectType *type) {
    return has_own_cell(type) || type->presets || is_searched(type) ||
           type_has_flag(type, WRAPS_CHILDREN);
}

const char *ware_section(const Tool *ware) {
    if (ware->item)
        return ware->item->section ? ware->item->section : LIBRARIES_SECTION;
    if (ware->preset && ware->preset->section)
        return ware->preset->section;
    return ware->type->section ? ware->type->section : WIDGETS_SECTION;
}

static GArray *wares_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Tool));
}

static void add_items(GArray *wares, const GPtrArray *items) {
    for (guint i = 0; items && i < items->len; i++)
        g_array_append_vals(wares, &(Tool){.item = items->pdata[i]}, 1);
}

/* All but what only a search of a type's library finds. */
static GArray *listed_wares(const Editor *editor) {
    GArray *all = wares_new();
    for (size_t i = 0; i < catalog_count(); i++) {
        const ObjectType *type = catalog_at(i);
        if (has_own_cell(type))
            g_array_append_vals(all, &(Tool){.type = type}, 1);
        for (const Preset *preset = type->presets; preset && preset->name; preset++)
            g_array_append_vals(all, &(Tool){.type = type, .preset = preset}, 1);
    }
    add_items(all, editor->interface.components);
    add_items(all, shelf_items());
    return all;
}

static void add_searched(GArray *wares, const ObjectType *type, const char *query) {
    g_autoptr(GPtrArray) presets = type->library->search(query);
    for (guint i = 0; i < presets->len; i++)
        g_array_append_vals(wares, &(Tool){.type = type, .preset = presets->pdata[i]}, 1);
}

static void add_section(GPtrArray *sections, const char *section) {
    if (!g_ptr_array_find_with_equal_func(sections, section, g_str_equal, NULL))
        g_ptr_array_add(sections, (void *)section);
}

GPtrArray *ware_sections(const Editor *editor) {
    GPtrArray *sections = g_ptr_array_new();
    g_autoptr(GArray) all = listed_wares(editor);
    add_section(sections, WIDGETS_SECTION);
    for (guint i = 0; editor->interface.components && i < editor->interface.components->len; i++)
        add_section(sections,
                    ware_section(&(Tool){.item = editor->interface.components->pdata[i]}));
    for (guint i = 0; i < all->len; i++)
        if (!g_array_index(all, Tool, i).item)
            add_section(sections, ware_section(&g_array_index(all, Tool, i)));
    for (size_t i = 0; i < catalog_count(); i++)
        if (is_searched(catalog_at(i)))
            add_section(sections, ware_section(&(Tool){.type = catalog_at(i)}));
    if (shelf_items()->len > 0)
        add_section(sections, LIBRARIES_SECTION);
    return sections;
}

static bool is_in(const char *section, Tool ware) {
    return strcmp(ware_section(&ware), section) == 0;
}

GArray *wares_in_section(const Editor *editor, const char *section) {
    g_autoptr(GArray) all = listed_wares(editor);
    GArray *wares = wares_new();
    for (guint i = 0; i < all->len; i++)
        if (is_in(section, g_array_index(all, Tool, i)))
            g_array_append_val(wares, g_array_index(all, Tool, i));
    for (size_t i = 0; i < catalog_count(); i++)
        if (is_searched(catalog_at(i)) && is_in(section, (Tool){.type = catalog_at(i)}))
            add_searched(wares, catalog_at(i), "");
    return wares;
}

/* The program's own go before any library's, so that the same letters go on adding the same. */
typedef enum {
    COMPONENT_IS_NAMED,
    TITLE_LEADS,
    WIDGET_MATCHES,
    ITEM_LEADS,
    ITEM_MATCHES,
    BEST_SEARCHED,
    SHAPE_MATCHES,
    OTHER_SEARCHED,
    RANKS
} Rank;

/* RANKS if it does not match. */
static Rank rank_of(const Tool *ware, const char *query) {
    if (ware->item && ware->item->section && g_ascii_strcasecmp(ware->item->title, query) == 0)
        return COMPONENT_IS_NAMED;
    if (g_ascii_strncasecmp(tool_title(ware), query, strlen(query)) == 0)
        return ware->item ? ITEM_LEADS : TITLE_LEADS;
    if (ware->item)
        return g_str_match_string(query, ware->item->words, TRUE) ? ITEM_MATCHES : RANKS;
    const Command command = command_to_add_preset(ware->type, ware->preset);
    const bool is_widget = is_in(WIDGETS_SECTION, *ware);
    g_autofree char *words =
        g_strjoin(" ", command.title, command.name, is_widget ? "" : ware_section(ware),
                  ware->preset ? ware->preset->keywords : NULL, NULL);
    return !g_str_match_string(query, words, TRUE) ? RANKS
           : is_widget                             ? WIDGET_MATCHES
                                                   : SHAPE_MATCHES;
}

GArray *wares_matching(const Editor *editor, const char *query) {
    g_autoptr(GArray) all = listed_wares(editor);
    const guint listed = all->len;
    for (size_t i = 0; i < catalog_count(); i++)
        if (is_searched(catalog_at(i)))
            add_searched(all, catalog_at(i), query);
    g_autofree Rank *ranks = g_new(Rank, all->len);
    for (guint i = 0; i < all->len; i++)
        ranks[i] = i < listed         ? rank_of(&g_array_index(all, Tool, i), query)
                   : i < listed + FEW ? BEST_SEARCHED
                                      : OTHER_SEARCHED;
    GArray *found = wares_new();
    for (Rank rank = 0; rank < RANKS; rank++)
        for (guint i = 0; i < all->len; i++)
            if (ranks[i] == rank)
                g_array_append_val(found, g_array_index(all, Tool, i));
    return found;
}

static bool suits(const Editor *editor, const Tool *ware) {
    return ware->type && selection_can_become(editor, ware->type);
}

GArray *shapes_on_offer(const Editor *editor, const char *section, const char *query) {
    GArray *shapes = wares_new();
    for (size_t i = 0; i < catalog_count(); i++) {
        const Tool ware = {.type = catalog_at(i)};
        if (!has_own_cell(ware.type) && !ware.type->library && suits(editor, &ware) &&
            (*query ? g_str_match_string(query, ware.type->title, TRUE)
                    : strcmp(section, BASIC_SECTION) == 0))
            g_array_append_val(shapes, ware);
    }
    g_autoptr(GArray) wares =
        *query ? wares_matching(editor, query) : wares_in_section(editor, section);
    for (guint i = 0; i < wares->len; i++)
        if (suits(editor, &g_array_index(wares, Tool, i)))
            g_array_append_val(shapes, g_array_index(wares, Tool, i));
    return shapes;
}

GPtrArray *shape_sections(const Editor *editor) {
    GPtrArray *sections = ware_sections(editor);
    g_ptr_array_insert(sections, 0, (void *)BASIC_SECTION);
    for (guint i = sections->len; i-- > 0;) {
        g_autoptr(GArray) shapes = shapes_on_offer(editor, sections->pdata[i], "");
        if (shapes->len == 0)
            g_ptr_array_remove_index(sections, i);
    }
    return sections;
}

const char *wares_problem(void) {
    const char *problem = NULL;
    for (size_t i = 0; i < catalog_count() && !problem; i++)
        if (catalog_at(i)->library && catalog_at(i)->library->problem)
            problem = catalog_at(i)->library->problem();
    return problem;
}

static Transform fitting(Rect ink, Rect room) {
    const double scale = MIN(LARGEST_PREVIEW, MIN(room.w / ink.w, room.h / ink.h));
    return transform_scaling(scale,
                             point_sub(rect_center(room), point_scale(rect_center(ink), scale)));
}

static void paint_item(LibraryItem *item, Rect room, DynPainter painter) {
    const Picture *picture = library_item_picture(item);
    paint_push_transform(painter, fitting(rect_grown(picture_bounds(picture), 1), room));
    picture_replay(picture, painter);
    paint_pop(painter);
}

/* What a definition paints may be far from filling its box, so it goes by its ink. */
static void paint_sample(const Tool *ware, Rect room, DynPainter painter) {
    BoxDraw sample = tool_sample(ware);
    DrawContext context = {tool_size(ware), .theme = &theme_document};
    context.size = draw_measure(sample.ref, &context);
    if (is_in(WIDGETS_SECTION, *ware))
        context.size.w = MIN(context.size.w, MAX(room.w / 0.65, 1.6 * context.size.h));
    const bool has_lanes = type_has_flag(ware->type, HOLDS_LANES);
    if (type_is_container(ware->type)) /* whose lines would be lost at its usual size */
        context.size = (Size){context.size.w * SMALL_CONTAINER / context.size.h, SMALL_CONTAINER};
    paint_push_transform(painter, fitting(ware->type->library ? draw_bounds(sample.ref, &context)
                                                              : rect_of_size(context.size),
                                          room));
    draw_paint(sample.ref, &context, painter);
    if (has_lanes)
        lanes_paint_first(sample.ref, &context, painter);
    paint_pop(painter);
    box_drop(&sample.any);
}

void ware_paint(const Tool *ware, Rect room, DynPainter painter) {
    if (ware->item)
        paint_item(ware->item, room, painter);
    else
        paint_sample(ware, room, painter);
}
