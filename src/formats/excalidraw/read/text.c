/* Sets Excalidraw's texts in our fonts, so that each keeps its box. */
#include "formats/excalidraw/read/import.h"
#include "object/label.h"
#include "paint/effects/sketch.h"

#include <string.h>

typedef struct {
    int id;
    const char *font;
    double scale;       /* at which ours runs as wide as theirs */
    double line_height; /* theirs, where nothing says otherwise */
    bool bold;
} FontMapping;

#define FONT_HELVETICA "Helvetica"

/* The first also stands in for any other. */
static const FontMapping fonts[] = {
    {1, FONT_SKETCH, 1.1, 1.25, true},    /* Virgil */
    {2, FONT_HELVETICA, 1, 1.15, false},  /* Helvetica */
    {3, FONT_MONO, 0.97, 1.2, false},     /* Cascadia */
    {5, FONT_SKETCH, 1.1, 1.25, true},    /* Excalifont */
    {6, FONT_DEFAULT, 0.95, 1.35, false}, /* Nunito */
    {7, FONT_DEFAULT, 0.9, 1.15, true},   /* Lilita One */
    {8, FONT_MONO, 0.91, 1.25, false},    /* Comic Shanns */
    {9, FONT_HELVETICA, 1, 1.15, false},  /* Liberation Sans */
    {10, FONT_DEFAULT, 0.9, 1.25, false}, /* Assistant */
};

/* A text that must shrink more than this to fit never did fit: generators only guess at boxes. */
static const double LEAST_SCALE = 0.8;

typedef struct {
    const FontMapping *mapping;
    double size;
    double line_pitch;
} Lettering;

static size_t count_lines(const char *text) {
    size_t lines = 1;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

static char *tidied(const char *words) {
    GString *text = g_string_new(NULL);
    for (; *words; words++)
        if (*words == '\t')
            g_string_append(text, "        ");
        else if (*words != '\r' || words[1] != '\n')
            g_string_append_c(text, *words == '\r' ? '\n' : *words);
    return g_string_free(text, FALSE);
}

char *element_words(const Json *element) {
    const char *wrapped = field_text(element, "text");
    return tidied(*wrapped ? wrapped : field_text(element, "originalText"));
}

static bool differ_only_in_spaces(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " \n");
        b += strspn(b, " \n");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

/* As it was typed, for the caller to free. NULL if it has not been wrapped, or if it is not what is
 * shown, as with the source of a link. */
static char *unwrapped_words(const Json *element) {
    g_autofree char *shown = element_words(element);
    g_autofree char *typed = tidied(field_text(element, "originalText"));
    const bool is_wrapped = count_lines(typed) < count_lines(shown) &&
                            strlen(typed) <= TEXT_LIMIT && differ_only_in_spaces(typed, shown);
    return is_wrapped ? g_steal_pointer(&typed) : NULL;
}

static Lettering lettering_of(const Json *element, const char *text) {
    /* The oldest files have only a CSS font, such as "20px Virgil". */
    const char *css = field_text(element, "font");
    const double css_size = g_ascii_strtod(css, NULL);
    const double id = field_number(element, "fontFamily",
                                   strstr(css, "Helvetica")  ? 2
                                   : strstr(css, "Cascadia") ? 3
                                                             : 1);
    Lettering lettering = {fonts, .size = field_number(element, "fontSize", css_size)};
    lettering.size = lettering.size > 0 ? MIN(lettering.size, COORDINATE_LIMIT) : 20;
    for (size_t i = 0; i < G_N_ELEMENTS(fonts); i++)
        if (fonts[i].id == id)
            lettering.mapping = &fonts[i];
    const double stated = field_number(element, "lineHeight", 0) * lettering.size;
    const double implied = element_box(element).h / (double)count_lines(text);
    lettering.line_pitch = stated > 0    ? stated
                           : implied > 0 ? implied
                                         : lettering.mapping->line_height * lettering.size;
    return lettering;
}

static void set_if_there(DynDraw object, const char *name, Value value) {
    if (object_property(object, name))
        object_set(object, name, value);
}

static TextAlign align_of(const Json *element) {
    return field_is(element, "textAlign", "center")  ? ALIGN_CENTER
           : field_is(element, "textAlign", "right") ? ALIGN_RIGHT
                                                     : ALIGN_LEFT;
}

static LabelLayout layout_of(const Entry *entry) {
    return label_layout(label_of(entry->object.ref),
                        &(DrawContext){rect_size(entry->node.box), .theme = &theme_document});
}

/* Gives the object the element's words, as large as fits in `room`, and says how wide they are. */
static double set_words(const Json *element, double room, Entry *entry) {
    const DynDraw object = entry->object.ref;
    g_autofree char *text = element_words(element);
    const Lettering lettering = lettering_of(element, text);
    const FontMapping *mapping = lettering.mapping;
    /* The sketch look would change the default font for its own. */
    const bool is_overridden =
        entry->node.look == LOOK_SKETCH && strcmp(mapping->font, FONT_DEFAULT) == 0;
    const char *font = is_overridden ? FONT_HELVETICA : mapping->font;
    TextStyle style = {font, lettering.size * mapping->scale,
                       .weight = mapping->bold ? WEIGHT_BOLD : WEIGHT_NORMAL};
    const double width_per_size = text_size(text, &style).w / style.size;
    if (room < width_per_size * style.size && room >= width_per_size * style.size * LEAST_SCALE)
        style.size = floor(room / width_per_size * 10) / 10;

    label_set_text(label_of(object), text);
    object_set(object, "font", (Value){.text = font});
    object_set(object, "font_size", (Value){.number = as_saved(style.size)});
    const double size = object_get(object, "font_size").number;
    object_set(object, "line_height", (Value){.number = as_saved(lettering.line_pitch / size)});
    object_set(object, "bold", (Value){.flag = mapping->bold});
    set_if_there(object, "align", (Value){.index = align_of(element)});
    return width_per_size * size;
}

/* Once its size suits the lines that Excalidraw broke it into, the object breaks them itself. */
static void let_reflow(Import *import, const Json *element, const Entry *entry) {
    g_autofree char *typed = unwrapped_words(element);
    if (typed && layout_of(entry).style.fit == TEXT_WRAP)
        label_set_text(label_of(entry->object.ref), typed);
    else if (typed)
        import->losses.of[LOST_WRAPPING]++;
}

void element_read_text(Import *import, const Json *element, Entry *entry) {
    const DynDraw text = entry->object.ref;
    Node *node = &entry->node;
    const double excess = ceil(set_words(element, node->w, entry) - node->w);
    const bool wraps = json_member(element, "autoResize") ? !field_flag(element, "autoResize")
                                                          : *field_text(element, "containerId");
    object_set(text, "color",
               (Value){.color = field_color(import, element, "strokeColor", COLOR_INK)});
    object_set(text, "no_wrap", (Value){.flag = !wraps});
    if (excess > 0) {
        const TextAlign align = align_of(element);
        node->x = as_saved(node->x - excess * (align == ALIGN_CENTER ? 0.5 : align == ALIGN_RIGHT));
        node->w = as_saved(node->w + excess);
    }
    let_reflow(import, element, entry);
}

/* An object has one opacity, so where its label's differs, each goes into their colours. */
static Color part_opacities(Entry *container, Color label, double label_opacity) {
    const DynDraw object = container->object.ref;
    if (label_opacity == container->node.opacity)
        return label;
    for (const Property *p = object_type(object)->properties; p->name; p++) {
        if (p->kind != PROPERTY_COLOR)
            continue;
        const Color own = property_get(p, object.data).color;
        property_set(p, object.data, (Value){.color = color_faded(own, container->node.opacity)});
    }
    container->node.opacity = 1;
    return color_faded(label, label_opacity);
}

/* Theirs is on the middle point, or the middle of the middle stretch, however long the rest are. */
static void place_on_line(const Entry *arrow) {
    const DynDraw object = arrow->object.ref;
    const DrawContext context = {rect_size(arrow->node.box), .theme = &theme_document};
    const Points *points = object_get(object, "points").points;
    if (points->count < 3)
        return;
    const Point middle =
        point_mix(points->at[(points->count - 1) / 2], points->at[points->count / 2], 0.5);
    g_auto(Path) line = draw_outline(object, &context);
    const double along = path_nearest_fraction(&line, rect_at(rect_of_size(context.size), middle));
    object_set(object, "label_position", (Value){.number = as_saved(along)});
}

bool element_read_label(Import *import, const Json *element, Entry *container) {
    const DynDraw object = container->object.ref;
    if (!object_property(object, "label") || *object_get(object, "label").text)
        return false;
    const LabelLayout layout = layout_of(container);
    const Color own = field_color(import, element, "strokeColor", COLOR_INK);
    const double width = set_words(
        element, layout.style.fit == TEXT_WRAP ? layout.box.w : element_box(element).w, container);
    g_autofree char *typed = unwrapped_words(element);
    if (typed && object_property(object, "label_width")) {
        object_set(object, "label_width", (Value){.number = ceil(width) + 1});
        label_set_text(label_of(object), typed);
    } else {
        let_reflow(import, element, container);
    }
    const Color color = part_opacities(container, own, element_opacity(element));
    /* None would mean a colour of the object's choosing. */
    const Value shown = {.color = color == COLOR_NONE ? color_faded(COLOR_INK, 0) : color};
    if (layout_of(container).color != color)
        object_set(object, object_property(object, "color") ? "color" : "label_color", shown);
    set_if_there(object, "at_top", (Value){.flag = field_is(element, "verticalAlign", "top")});
    set_if_there(object, "at_bottom",
                 (Value){.flag = field_is(element, "verticalAlign", "bottom")});
    if (object_property(object, "label_position"))
        place_on_line(container);
    import->losses.of[LOST_LINK] += *field_text(element, "link") != '\0';
    return true;
}
