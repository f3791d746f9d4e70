#include "formats/excalidraw/write/board.h"

#include "formats/image/file.h"
#include "object/json_writer.h"

static const double STEP = 3;
enum { MOST_STEPS = 200 }; /* to a segment */

enum { ROUNDNESS_PROPORTIONAL = 2, ROUNDNESS_FIXED = 3 };

Pose pose_of(Rect box, Transform transform) {
    const Point across = {transform.xx, transform.yx}, down = {transform.xy, transform.yy};
    const Size size = {box.w * hypot(across.x, across.y), box.h * hypot(down.x, down.y)};
    return (Pose){rect_around(transform_point(transform, rect_center(box)), size),
                  fmod(atan2(across.y, across.x) + 2 * G_PI, 2 * G_PI),
                  point_cross(across, down) < 0};
}

Path close_steps(const Path *flat) {
    Path steps = {0};
    for (unsigned i = 0; i < flat->count; i++) {
        const Point from = flat->nodes[i > 0 ? i - 1 : 0].at, to = flat->nodes[i].at;
        const int count = (int)clamp(point_distance(from, to) / STEP, 1, MOST_STEPS);
        for (int step = 1; step <= count; step++)
            path_line_to(&steps, point_mix(from, to, (double)step / count));
    }
    return steps;
}

static void element_finish(void *self) {
    Element *element = self;
    g_string_free(element->members, TRUE);
    g_string_free(element->bound, TRUE);
}

Board board_new(const Scene *scene) {
    const Board board = {scene, g_array_new(FALSE, FALSE, sizeof(Element)), g_string_new(NULL),
                         .file_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_array_set_clear_func(board.elements, element_finish);
    return board;
}

void board_finish(Board *board) {
    g_array_unref(board->elements);
    g_string_free(board->files, TRUE);
    g_hash_table_unref(board->file_ids);
}

void board_start_object(Board *board, size_t object) {
    board->object = object;
    board->parts = 0;
}

Id board_part_id(Board *board) {
    const Id whole = scene_node(board->scene, board->object)->id;
    Id id = 0;
    while (!id || scene_find(board->scene, id) != SCENE_NONE) {
        g_autofree char *text = g_strdup_printf("%s-%u", symbol_text(whole), board->parts++);
        id = symbol_intern(text);
    }
    return id;
}

Element *board_add(Board *board, Element element) {
    element.object = board->object;
    element.id = board->parts ? board_part_id(board) : scene_node(board->scene, board->object)->id;
    board->parts = MAX(board->parts, 1);
    element.frame = board->frame;
    element.members = g_string_new(NULL);
    element.bound = g_string_new(NULL);
    g_array_append_val(board->elements, element);
    return ELEMENT_AT(board, board->elements->len - 1);
}

Element *board_add_linear(Board *board, Element element, const Path *points) {
    const Point start = points->nodes[0].at;
    const Rect bounds = path_bounds(points);
    element.pose = (Pose){.box = {start.x, start.y, bounds.w, bounds.h}};
    Element *added = board_add(board, element);
    json_put_raw(added->members, "points", "[");
    for (unsigned i = 0; i < points->count; i++) {
        json_put_raw(added->members, NULL, "[");
        json_put_number(added->members, NULL, points->nodes[i].at.x - start.x);
        json_put_number(added->members, NULL, points->nodes[i].at.y - start.y);
        json_close(added->members, ']');
    }
    json_close(added->members, ']');
    return added;
}

static void put_file(GString *out, const char *id, Image *image) {
    const bool is_photo = image_is_photo(image);
    const char *mime_type = is_photo ? "image/jpeg" : "image/png";
    g_autoptr(GBytes) file = is_photo ? jpeg_encode(image) : png_encode(image_pixels(image));
    g_autofree char *uri = image_source_uri(&(ImageSource){.mime_type = mime_type, .bytes = file});
    json_new_line(out);
    json_put_raw(out, id, "{");
    json_put_string(out, "id", id);
    json_put_string(out, "mimeType", mime_type);
    json_put_number(out, "created", 1);
    json_put_string(out, "dataURL", uri);
    json_close(out, '}');
}

Element *board_add_image(Board *board, Element element, Image *image) {
    g_autofree char *id = g_strdelimit(g_strdup(image_digest(image)), " ", '-');
    if (g_hash_table_add(board->file_ids, g_strdup(id)))
        put_file(board->files, id, image);
    Element *added = board_add(board, element);
    json_put_string(added->members, "fileId", id);
    json_put_string(added->members, "status", "saved");
    json_put_raw(added->members, "scale", element.pose.is_mirrored ? "[1,-1]" : "[1,1]");
    return added;
}

void element_hold(Element *holder, const Element *held) {
    json_put_raw(holder->bound, NULL, "{");
    json_put_string(holder->bound, "id", symbol_text(held->id));
    json_put_string(holder->bound, "type", held->type);
    json_close(holder->bound, '}');
}

static void put_color(GString *out, const char *key, Color color) {
    json_put_string(out, key, color_is_visible(color) ? color_name(color).text : "transparent");
}

static void put_pose(GString *out, Pose pose) {
    char angle[G_ASCII_DTOSTR_BUF_SIZE];
    json_put_number(out, "x", pose.box.x);
    json_put_number(out, "y", pose.box.y);
    json_put_number(out, "width", pose.box.w);
    json_put_number(out, "height", pose.box.h);
    json_put_raw(out, "angle", g_ascii_formatd(angle, sizeof angle, "%.9g", pose.angle));
}

static void put_roundness(GString *out, const Element *element) {
    if (element->radius <= 0 && !element->is_curved) {
        json_put_raw(out, "roundness", "null");
        return;
    }
    json_put_raw(out, "roundness", "{");
    json_put_number(out, "type", element->is_curved ? ROUNDNESS_PROPORTIONAL : ROUNDNESS_FIXED);
    if (!element->is_curved)
        json_put_number(out, "value", element->radius);
    json_close(out, '}');
}

static void put_style(GString *out, const Element *element, Look look) {
    static const char *const dashes[] = {
        [DASH_SOLID] = "solid", [DASH_DASHED] = "dashed", [DASH_DOTTED] = "dotted"};
    const Stroke stroke = element->stroke;
    put_color(out, "strokeColor", stroke.width > 0 ? stroke.color : COLOR_NONE);
    json_put_number(out, "strokeWidth", stroke.width > 0 ? stroke.width : 1);
    json_put_string(out, "strokeStyle", dashes[stroke.dash]);
    put_color(out, "backgroundColor", element->fill);
    json_put_string(out, "fillStyle", element->fill_style ? element->fill_style : "solid");
    json_put_number(out, "opacity", 100 * (1 - element->transparency));
    json_put_number(out, "roughness", look == LOOK_SKETCH);
    /* A seed of 0 would mean a new wobble each time. */
    json_put_number(out, "seed", (g_str_hash(symbol_text(element->id)) >> 1) | 1);
    put_roundness(out, element);
}

/* Its groups, from the innermost out, and whether any of them locks it. */
static void put_ancestry(GString *out, const Element *element, const Scene *scene) {
    bool is_locked = false;
    json_put_raw(out, "groupIds", "[");
    if (element->group)
        json_put_string(out, NULL, symbol_text(element->group));
    for (size_t i = element->object; i != SCENE_NONE; i = scene_parent(scene, i)) {
        is_locked = is_locked || scene_node(scene, i)->locked;
        if (scene_has_flag(scene, i, WRAPS_CHILDREN))
            json_put_string(out, NULL, symbol_text(scene_node(scene, i)->id));
    }
    json_close(out, ']');
    json_put_flag(out, "locked", is_locked);
    if (element->frame)
        json_put_string(out, "frameId", symbol_text(element->frame));
}

static void put_element(GString *out, const Element *element, const Scene *scene) {
    json_new_line(out);
    json_put_raw(out, NULL, "{");
    json_put_string(out, "id", symbol_text(element->id));
    json_put_string(out, "type", element->type);
    put_pose(out, element->pose);
    put_style(out, element, scene_context(scene, element->object).look);
    put_ancestry(out, element, scene);
    json_put_raw(out, "boundElements", "[");
    json_put_raw(out, NULL, element->bound->str);
    json_close(out, ']');
    json_put_raw(out, NULL, element->members->str);
    json_close(out, '}');
}

GBytes *board_serialize(const Board *board, Color background) {
    GString *out = g_string_new("{\"type\":\"excalidraw\",\"version\":2,\"source\":\"dyndraw\"");
    json_put_raw(out, "elements", "[");
    for (guint i = 0; i < board->elements->len; i++)
        put_element(out, ELEMENT_AT(board, i), board->scene);
    g_string_append(out, "\n]");
    json_put_raw(out, "appState", "{");
    put_color(out, "viewBackgroundColor", background);
    json_close(out, '}');
    json_put_raw(out, "files", "{");
    json_put_raw(out, NULL, board->files->str);
    return g_string_free_to_bytes(g_string_append(out, "}}\n"));
}
