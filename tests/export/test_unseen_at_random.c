/* Seeded scenes with every type: what cannot be seen changes no byte of any output, and every word
 * that can be read is in each output that keeps text. */
#include "catalog/builtins.h"
#include "catalog/catalog.h"
#include "formats/image/file.h"
#include "object/widget.h"
#include "paint/picture_ink.h"
#include "scene/connectors/connectors.h"
#include "scene/query.h"
#include "support/ways_out.h"
#include "trait/shared.h"

#include <string.h>

enum { COLUMNS = 7, ROWS = 6, SIDE = 32 };
static const Size CELL = {270, 185};

/* Two drawings get the same numbers from `open`, and different ones from `secret`. */
typedef struct {
    Drawing *drawing;
    GRand *open, *secret;
    GPtrArray *words; /* that can be read */
    Id frame;         /* that holds everything, or 0 */
    int cells;
} Maker;

static Rect next_cell(Maker *maker) {
    const div_t place = div(maker->cells++, COLUMNS);
    return (Rect){place.rem * CELL.w + g_rand_double_range(maker->open, 10, 20),
                  place.quot * CELL.h + g_rand_double_range(maker->open, 10, 20), 240, 160};
}

static size_t add(const Maker *maker, BoxDraw object, Rect box, Id parent) {
    Scene *scene = maker->drawing->scene;
    const size_t index = scene_count(scene);
    g_autofree char *id = g_strdup_printf("o%zu", index);
    Entry entry = {node_new(symbol_intern(id), box), object};
    entry.node.parent = parent ? parent : maker->frame;
    scene_insert_one(scene, index, entry);
    return index;
}

static Node *node_at(const Maker *maker, size_t index) {
    return scene_edit_node(maker->drawing->scene, index);
}

static size_t add_box(const Maker *maker, Rect box, Color fill) {
    const BoxDraw rect = object_new(&rect_type);
    object_set(rect.ref, "fill", (Value){.color = fill});
    object_set(rect.ref, "stroke", (Value){.color = COLOR_NONE});
    object_set(rect.ref, "radius", (Value){.number = 0});
    return add(maker, rect, box, 0);
}

static char *word_from(GRand *random) {
    char *word = g_malloc0(7);
    for (int i = 0, length = g_rand_int_range(random, 4, 7); i < length; i++)
        word[i] = "abcdeghknopqsuvxyz"[g_rand_int_range(random, 0, 18)];
    return word;
}

/* Only its middle is from `secret`. */
static Image *image_from(GRand *open, GRand *secret) {
    uint32_t argb[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const bool is_middle = (i % SIDE + 8) / 16 == 1 && (i / SIDE + 8) / 16 == 1;
        argb[i] = 0xff000000 | g_rand_int(is_middle ? secret : open);
    }
    g_autoptr(GBytes) png = png_encode((Pixels){argb, SIDE, SIDE});
    return image_decode(png, NULL, NULL);
}

static BoxDraw object_from(const ObjectType *type, GRand *random, const char *word) {
    const BoxDraw object = object_new_furnished(type);
    for (const Property *p = type->properties; p->name; p++)
        if (p->kind == PROPERTY_IMAGE) {
            g_autoptr(Image) image = image_from(random, random);
            property_set(p, object.data, (Value){.image = image});
        } else if (p->kind == PROPERTY_COLOR &&
                   color_is_visible(property_get(p, object.data).color)) {
            property_set(p, object.data, (Value){.color = g_rand_int(random) | 0xff});
        }
    if (label_of(object.ref).vtable)
        label_set_text(label_of(object.ref), word);
    const DynWidget widget = widget_of(object.ref);
    if (widget.vtable && widget_value(widget).kind == SCALAR_FLAG)
        widget_set_value(widget, (Scalar){SCALAR_FLAG, .flag = g_rand_boolean(random)});
    return object;
}

static Rect middle_of(Rect cell) {
    return rect_inset(cell, 50, 50);
}

/* Ways to hide all of a cell's middle. */

static void cover_with_a_box(const Maker *maker, Rect area) {
    add_box(maker, area, g_rand_int(maker->open) | 0xff);
}

static void cover_with_two(const Maker *maker, Rect area) {
    const double seam = g_rand_double_range(maker->open, 0.3, 0.7) * area.w;
    add_box(maker, (Rect){area.x, area.y, seam, area.h}, COLOR_BLACK);
    add_box(maker, (Rect){area.x + seam, area.y, area.w - seam, area.h}, COLOR_WHITE);
}

static void cover_with_a_veil(const Maker *maker, Rect area) {
    node_at(maker, add_box(maker, area, COLOR_BLACK))->opacity = 0.96;
}

static void cover_with_films(const Maker *maker, Rect area) {
    for (int i = 0; i < 16; i++)
        add_box(maker, area, 0x00000033);
}

static void (*const covers[])(const Maker *maker, Rect area) = {cover_with_a_box, cover_with_a_veil,
                                                                cover_with_films, cover_with_two};

enum { HIDDEN = G_N_ELEMENTS(covers), IN_HIDDEN_GROUP, CLIPPED, TRANSPARENT, FAINT, HIDING_COUNT };

static void add_secret(const Maker *maker, const ObjectType *type, int hiding, Rect cell,
                       Id parent) {
    g_autofree char *word = word_from(maker->secret);
    const Rect box = rect_grown(middle_of(cell), g_rand_double_range(maker->secret, 0, 5));
    const size_t index = add(maker, object_from(type, maker->secret, word), box, parent);
    /* A frame has a page of its own unless it is hidden. */
    node_at(maker, index)->hidden = hiding == HIDDEN || type_has_flag(type, IS_SCREEN);
    g_autoptr(Picture) own = scene_record(maker->drawing->scene, index);
    if (hiding == TRANSPARENT || hiding == FAINT)
        node_at(maker, index)->opacity =
            hiding == FAINT && !picture_survey(own).has_wash ? 0.04 : 0;
}

/* Over all the seeds, each type is hidden in each way. */
static void add_secrets(Maker *maker, int seed, int hiding) {
    const Rect cell = next_cell(maker);
    Id parent = 0;
    if (hiding == IN_HIDDEN_GROUP || hiding == CLIPPED) {
        Node *holder =
            node_at(maker, add(maker, object_new(hiding == CLIPPED ? &frame_type : &group_type),
                               (Rect){cell.x, cell.y, 10, 10}, 0));
        holder->hidden = hiding == IN_HIDDEN_GROUP;
        parent = holder->id;
    }
    for (size_t i = 0; i < catalog_count(); i++)
        if ((seed + (int)i) % HIDING_COUNT == hiding)
            add_secret(maker, catalog_at(i), hiding, cell, parent);
    if (hiding < HIDDEN)
        covers[hiding](maker, cell);
}

/* It is struck through, and under a highlight. */
static void add_readable(Maker *maker, const ObjectType *type) {
    const Rect cell = next_cell(maker);
    char *word = word_from(maker->open);
    const BoxDraw object = object_from(type, maker->open, word);
    const size_t index = add(maker, object, middle_of(cell), 0);
    g_autoptr(Picture) own = scene_record(maker->drawing->scene, index);
    if (label_of(object.ref).vtable && picture_survey(own).kinds & INK_GLYPHS)
        g_ptr_array_add(maker->words, word);
    else
        g_free(word);
    add_box(maker, (Rect){cell.x, rect_center(cell).y, cell.w, 2}, COLOR_BLACK);
    add_box(maker, cell, 0xfacc1566);
}

/* A label whose start can be read, and whose end is covered. */
static void add_half_secret(Maker *maker, const ObjectType *type) {
    const Rect cell = next_cell(maker);
    char *word = word_from(maker->open);
    g_autofree char *secret = word_from(maker->secret),
                    *text = g_strdup_printf("%s%16s%s", word, "", secret);
    const Rect box = rect_inset(cell, 0, 50);
    add(maker, object_from(type, maker->open, text), box, 0);
    g_ptr_array_add(maker->words, word);
    /* Not with two: a ghost brings along only those that the word reaches. */
    covers[g_rand_int_range(maker->open, 0, HIDDEN - 1)](maker,
                                                         (Rect){box.x + 95, box.y - 9, 110, 78});
}

typedef struct {
    const ObjectType *type;
    const char *flag; /* that is set, or NULL */
    Dash dash;
    bool comes_out; /* dashes and a nib would then show how far it went */
} Handwriting;

/* It starts in the open, and goes under a cover, where all but its outer points are secret. */
static void add_half_secret_line(Maker *maker, Handwriting kind) {
    enum { COUNT = 24, FIRST_COVERED = 6, FIRST_SECRET = 10, AFTER_SECRET = 18, FIRST_OUT = 21 };
    const Rect cell = next_cell(maker), cover = {cell.x + 100, cell.y, 140, cell.h};
    const Rect open = {cell.x + 15, cell.y + 15, 60, 130}, covered = rect_grown(cover, -30);
    Point points[COUNT];
    for (int i = 0; i < COUNT; i++) {
        GRand *random = i >= FIRST_SECRET && i < AFTER_SECRET ? maker->secret : maker->open;
        const bool is_open = i < FIRST_COVERED || (kind.comes_out && i >= FIRST_OUT);
        points[i] = rect_at(is_open ? open : covered,
                            (Point){g_rand_double(random), g_rand_double(random)});
    }
    /* These fix its box, which the outline in a diff's picture shows. */
    points[FIRST_COVERED] = rect_at(rect_grown(covered, 14), (Point){1, 0});
    points[FIRST_COVERED + 1] = rect_at(rect_grown(covered, 14), (Point){1, 1});
    const BoxDraw line = object_new(kind.type);
    if (kind.flag)
        object_set(line.ref, kind.flag, (Value){.flag = true});
    if (kind.dash != DASH_SOLID)
        object_set(line.ref, "dash", (Value){.index = (int)kind.dash});
    if (object_property(line.ref, "fill"))
        object_set(line.ref, "fill", (Value){.color = 0xa5d8ffff});
    scene_set_points(maker->drawing->scene, add(maker, line, cell, 0), points, COUNT);
    covers[g_rand_int_range(maker->open, 0, HIDDEN)](maker, cover);
}

static void add_half_secret_lines(Maker *maker, int seed) {
    const Handwriting kinds[] = {
        {&ink_type, NULL, DASH_SOLID, true},      {&ink_type, "tapered", DASH_SOLID, false},
        {&ink_type, NULL, DASH_DASHED, false},    {&highlighter_type, NULL, DASH_SOLID, true},
        {&line_type, "closed", DASH_SOLID, true}, {&line_type, "curved", DASH_DOTTED, false},
        {&arrow_type, "halo", DASH_SOLID, true}};
    for (size_t i = (size_t)seed % 2; i < G_N_ELEMENTS(kinds); i += 2)
        add_half_secret_line(maker, kinds[i]);
}

static void set_rects(DynDraw object, const char *name, Rect area) {
    Rects *rects = LIST_NEW(Rects, 1);
    rects->at[0] = area;
    object_set(object, name, (Value){.rects = rects});
    shared_unref(rects);
}

static void add_secret_pixels(Maker *maker) {
    for (int way = 0; way < HIDDEN + 2; way++) {
        const Rect cell = next_cell(maker), box = {cell.x, cell.y, 3 * SIDE, 3 * SIDE};
        const BoxDraw object = object_new(&image_type);
        g_autoptr(Image) image = image_from(maker->open, maker->secret);
        object_set(object.ref, "asset", (Value){.image = image});
        if (way >= HIDDEN)
            set_rects(object.ref, way == HIDDEN ? "crop" : "redactions",
                      way == HIDDEN ? (Rect){0, 0, 8, SIDE} : (Rect){8, 8, 16, 16});
        add(maker, object, box, 0);
        if (way < HIDDEN)
            covers[way](maker, rect_grown(box, -23));
    }
}

/* The dots can be counted, so it is always as long. */
static void add_password(Maker *maker) {
    g_autofree char *word = word_from(maker->secret);
    word[4] = '\0';
    const BoxDraw box = object_new(&textbox_type);
    object_set(box.ref, "password", (Value){.flag = true});
    label_set_text(label_of(box.ref), word);
    add(maker, box, middle_of(next_cell(maker)), 0);
}

static Drawing *drawing_from(int seed, int secret_seed, GPtrArray *words) {
    g_autoptr(GRand) open = g_rand_new_with_seed((guint32)seed),
                     secret = g_rand_new_with_seed((guint32)secret_seed);
    Maker maker = {drawing_new(), open, secret, words, 0, 0};
    /* With a frame around it all, a PDF and a web page have no other screens to show alone. */
    const size_t frame =
        add(&maker, object_new(&frame_type), (Rect){0, 0, COLUMNS * CELL.w, ROWS * CELL.h}, 0);
    maker.frame = node_at(&maker, frame)->id;
    for (size_t i = (size_t)seed % 3; i < catalog_count(); i += 3)
        add_readable(&maker, catalog_at(i));
    for (int hiding = 0; hiding < HIDING_COUNT; hiding++)
        add_secrets(&maker, seed, hiding);
    const ObjectType *const flush_left[] = {&textbox_type, &select_type, &list_type, &checkbox_type,
                                            &text_type};
    for (size_t i = 0; i < G_N_ELEMENTS(flush_left); i++)
        add_half_secret(&maker, flush_left[i]);
    add_half_secret_lines(&maker, seed);
    add_secret_pixels(&maker);
    add_password(&maker);
    ck_assert(maker.cells <= ROWS * COLUMNS);
    return maker.drawing;
}

START_TEST(what_cannot_be_seen_changes_no_byte_and_what_can_be_read_is_there)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Drawing) one = drawing_from(_i, 1000 + _i, words),
                       other = drawing_from(_i, 2000 + _i, words);
    for (const WayOut *way = ways_out; way < ways_out + WAY_COUNT; way++) {
        /* The ways that make pixels are slow, so they take turns. */
        if (!way->keeps_text && (way - ways_out + _i) % 4 != 0)
            continue;
        g_autoptr(GBytes) first = send_out(one, way), second = send_out(other, way);
        ck_assert_msg(g_bytes_equal(first, second), "%s tells the two apart", way->name);
        g_autofree char *text = way->keeps_text ? searchable_text(first) : NULL;
        for (guint i = 0; text && i < words->len; i++)
            ck_assert_msg(strstr(text, words->pdata[i]), "%s lacks %s", way->name,
                          (char *)words->pdata[i]);
    }
}

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *all = suite_with_case("unseen at random", &tests);
    tcase_add_loop_test(tests, what_cannot_be_seen_changes_no_byte_and_what_can_be_read_is_there, 0,
                        HIDING_COUNT);
    return all;
}
