/* Makes the fuzzer's first inputs from our own files. Small ones are quicker to run and to mutate,
 * so each drawing is cut into pieces of a few objects. */
#include "base/file.h"
#include "catalog/catalog.h"
#include "editor/commands/keymap.h"
#include "formats/excalidraw/write/writer.h"
#include "formats/journal/journal.h"
#include "fuzz.h"
#include "object/json_writer.h"

#include <glib/gstdio.h>
#include <libdeflate.h>
#include <string.h>

#define SCENE_TYPE "application/vnd.excalidraw+json"

enum { PIECE_SIZE = 4 };

static const char *const sources[] = {
    "tests/version-1.dyndraw",         "tests/board.excalidraw",
    "tests/cases/stencils.dyndraw",    "assets/examples/architecture.dyndraw",
    "assets/examples/sign-in.dyndraw", "assets/examples/tour.dyndraw"};

static void release_bytes(void *bytes) {
    g_bytes_unref(bytes);
}

static GString *append_bytes(GString *out, GBytes *bytes) {
    return g_string_append_len(out, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

static void append_saved(GString *out, const Drawing *drawing) {
    g_autoptr(GBytes) saved = drawing_serialize(drawing);
    g_string_append(append_bytes(out, saved), PART_BREAK);
}

/* Moves the first object, adds one and removes one. */
static void edit(Scene *scene, const char *added_id) {
    scene_edit_node(scene, 0)->x += 10;
    Entry added = scene_clone_entry(scene, scene_count(scene) - 1);
    added.node.id = symbol_intern(added_id);
    scene_insert_one(scene, scene_count(scene), added);
    g_autoptr(Indexes) gone = indexes_new();
    indexes_add_range(gone, scene_count(scene) - 2, scene_count(scene) - 1);
    scene_remove(scene, gone);
}

void seed_drawing(Drawing *drawing, GPtrArray *seeds) {
    g_ptr_array_add(seeds, drawing_serialize(drawing));
}

void seed_journal(Drawing *drawing, GPtrArray *seeds) {
    Journal *journal = journal_new(journal_file_new("seeding"), drawing, (Provenance){0}, NULL);
    journal_record(journal);
    edit(drawing->scene, "new");
    journal_record(journal);
    journal_free(journal);
    g_autoptr(GPtrArray) paths = journal_files_in("seeding");
    g_autoptr(GPtrArray) records = journal_file_records(paths->pdata[0], G_MAXUINT);
    GString *seed = g_string_new(NULL);
    for (guint i = 0; i < records->len; i++)
        g_string_append(append_bytes(seed, records->pdata[i]), PART_BREAK);
    g_unlink(paths->pdata[0]);
    g_ptr_array_add(seeds, g_string_free_to_bytes(seed));
}

void seed_clipboard(Drawing *drawing, GPtrArray *seeds) {
    seed_drawing(drawing, seeds);
    seed_excalidraw(drawing, seeds);
}

/* Each binds the next command to its own key. */
void seed_settings(Drawing *drawing, GPtrArray *seeds) {
    (void)drawing;
    static const Command *command = commands;
    char *text = g_strdup_printf("# Mine\n[view]\ndark=true\ngrid=false\n\n[keys]\n%s=%s F9\n",
                                 command->name, command_shortcut(command).text);
    g_ptr_array_add(seeds, g_bytes_new_take(text, strlen(text)));
    command = command[1].name ? command + 1 : commands;
}

static GBytes *scene_of(Drawing *drawing) {
    GBytes *scene = export_excalidraw(drawing, &(ExportOptions){0}, NULL);
    return scene ? scene : g_bytes_new_static("{}", 2);
}

void seed_excalidraw(Drawing *drawing, GPtrArray *seeds) {
    g_ptr_array_add(seeds, scene_of(drawing));
}

void seed_library(Drawing *drawing, GPtrArray *seeds) {
    g_autoptr(GBytes) scene = scene_of(drawing);
    GString *seed = append_bytes(g_string_new("{\"libraryItems\":["), scene);
    g_ptr_array_add(seeds, g_string_free_to_bytes(g_string_append(seed, "]}")));
}

static GBytes *packed(GBytes *scene) {
    gsize size = 0;
    const void *data = g_bytes_get_data(scene, &size);
    struct libdeflate_compressor *packer = libdeflate_alloc_compressor(6);
    const size_t room = libdeflate_zlib_compress_bound(packer, size);
    g_autofree guchar *zlib = g_malloc(room);
    const size_t count = libdeflate_zlib_compress(packer, data, size, zlib, room);
    libdeflate_free_compressor(packer);
    GString *wrapper = g_string_new("{\"compressed\":true,\"encoded\":\"");
    for (size_t i = 0; i < count; i++)
        if (zlib[i] < ' ' || zlib[i] == '"' || zlib[i] == '\\')
            g_string_append_printf(wrapper, "\\u%04x", zlib[i]);
        else
            g_string_append_c(wrapper, (char)zlib[i]);
    return g_string_free_to_bytes(g_string_append(wrapper, "\"}"));
}

static void add_pictures(GBytes *payload, GPtrArray *seeds) {
    const guint32 length = GUINT32_TO_BE(sizeof SCENE_TYPE + g_bytes_get_size(payload));
    GString *png = g_string_new("\x89PNG\r\n\x1a\n");
    g_string_append_len(png, (const char *)&length, sizeof length);
    g_string_append_len(png, "tEXt" SCENE_TYPE, sizeof("tEXt" SCENE_TYPE));
    g_ptr_array_add(seeds, g_string_free_to_bytes(append_bytes(png, payload)));
    g_autofree char *base64 =
        g_base64_encode(g_bytes_get_data(payload, NULL), g_bytes_get_size(payload));
    char *svg = g_strconcat("<svg><!-- payload-type:" SCENE_TYPE " --><!-- payload-version:2 -->"
                            "<!-- payload-start -->",
                            base64, "<!-- payload-end --></svg>", NULL);
    g_ptr_array_add(seeds, g_bytes_new_take(svg, strlen(svg)));
}

void seed_embedded(Drawing *drawing, GPtrArray *seeds) {
    g_autoptr(GBytes) scene = scene_of(drawing);
    g_autoptr(GBytes) wrapper = packed(scene);
    add_pictures(scene, seeds);
    add_pictures(wrapper, seeds);
}

void seed_merge(Drawing *drawing, GPtrArray *seeds) {
    g_autoptr(Drawing) theirs = drawing_copy(drawing);
    GString *seed = g_string_new(NULL);
    append_saved(seed, drawing);
    edit(drawing->scene, "ours");
    append_saved(seed, drawing);
    scene_edit_node(theirs->scene, scene_count(theirs->scene) - 1)->opacity = 0.25;
    scene_edit_node(theirs->scene, 0)->x -= seeds->len % 2;
    append_saved(seed, theirs);
    g_ptr_array_add(seeds, g_string_free_to_bytes(seed));
}

static Drawing *piece_of(const Scene *scene, size_t first) {
    Drawing *piece = drawing_new();
    for (size_t i = first; i < MIN(first + PIECE_SIZE, scene_count(scene)); i++) {
        Entry entry = scene_clone_entry(scene, i);
        if (scene_find(piece->scene, entry.node.parent) == SCENE_NONE)
            entry.node.parent = 0;
        scene_insert_one(piece->scene, i - first, entry);
    }
    return piece;
}

static void add_member(GPtrArray *members, const Property *property, Value value) {
    GString *member = g_string_new(NULL);
    json_put_value(member, property->name, property, value, RECT_NOWHERE);
    g_ptr_array_add(members, g_string_free(g_string_prepend_c(member, ','), FALSE));
}

static void add_members(GPtrArray *members, const Property *table) {
    for (const Property *p = table; p->name; p++) {
        const bool is_number = p->kind == PROPERTY_NUMBER;
        add_member(members, p, is_number ? (Value){p->min} : p->initial);
        if (is_number || p->kind == PROPERTY_FLAG)
            add_member(members, p, is_number ? (Value){p->max} : (Value){.flag = true});
        for (int i = 1; p->choices && p->choices[i]; i++)
            add_member(members, p, (Value){.index = i});
    }
}

const GPtrArray *known_members(void) {
    static GPtrArray *members;
    if (members)
        return members;
    members = g_ptr_array_new();
    for (size_t i = 0; i < catalog_count(); i++) {
        g_ptr_array_add(members, g_strdup_printf(",\"type\":\"%s\"", catalog_at(i)->type.name));
        add_members(members, node_properties);
        add_members(members, catalog_at(i)->properties);
    }
    return members;
}

static void write_words(void) {
    g_autoptr(GString) words = g_string_new(NULL);
    for (guint i = 0; i < known_members()->len; i++) {
        json_put_string(words, NULL, known_members()->pdata[i]);
        g_string_append_c(words, '\n');
    }
    g_file_set_contents("words", words->str, -1, NULL);
}

void seeds_write(void (*seed)(Drawing *drawing, GPtrArray *seeds), const char *source_folder) {
    g_autoptr(GPtrArray) seeds = g_ptr_array_new_with_free_func(release_bytes);
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_autofree char *path = g_build_filename(source_folder, sources[i], NULL);
        g_autoptr(GError) error = NULL;
        g_autoptr(Drawing) whole = drawing_open(path, &error);
        if (!whole)
            g_error("%s", error->message);
        if (!whole->is_native) /* it has keys that our own export never writes */
            g_ptr_array_add(seeds, file_read(path, NULL));
        for (size_t first = 0; first < scene_count(whole->scene); first += PIECE_SIZE) {
            g_autoptr(Drawing) piece = piece_of(whole->scene, first);
            seed(piece, seeds);
        }
    }
    g_mkdir("corpus", 0700);
    for (guint i = 0; i < seeds->len; i++) {
        g_autofree char *path = g_strdup_printf("corpus/seed-%u", i);
        g_file_set_contents_full(path, g_bytes_get_data(seeds->pdata[i], NULL),
                                 (gssize)g_bytes_get_size(seeds->pdata[i]),
                                 G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
    }
    write_words();
}
