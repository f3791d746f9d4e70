#include "formats/diff/revision.h"

#include "base/file.h"
#include "base/json.h"
#include "catalog/placeholder.h"
#include "formats/native/parse.h"
#include "formats/native/serialize.h"
#include "scene/derived.h"
#include "trait/shared.h"

#include <string.h>

enum { TITLE_LENGTH = 40 };

static bool strike_stated_id(void *ids, const Json *object, GError **error) {
    (void)error;
    const Json *id = json_member(object, "id");
    if (id)
        g_hash_table_remove(ids, GUINT_TO_POINTER(symbol_intern(id->text)));
    return true;
}

static bool accept_root(void *context, const Json *root, GError **error) {
    (void)context, (void)root, (void)error;
    return true;
}

static void find_made_ids(Revision *revision) {
    const Scene *scene = revision->drawing->scene;
    for (size_t i = 0; i < scene_count(scene); i++)
        g_hash_table_add(revision->made_ids, GUINT_TO_POINTER(scene_node(scene, i)->id));
    const JsonHandler handler = {"objects", strike_stated_id, accept_root, revision->made_ids};
    json_read(revision->bytes, revision->name, &handler, NULL);
}

Revision *revision_from_bytes(GBytes *bytes, const char *name, GError **error) {
    Drawing *drawing =
        g_bytes_get_size(bytes) > 0 ? drawing_skim(bytes, name, error) : drawing_new();
    if (!drawing)
        return NULL;
    Revision *revision = g_new(Revision, 1);
    *revision = (Revision){g_bytes_ref(bytes), g_strdup(name), drawing,
                           .made_ids = g_hash_table_new(NULL, NULL)};
    if (drawing->is_native)
        find_made_ids(revision);
    revision_refresh(revision);
    return revision;
}

Revision *revision_open(const char *path, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    g_autofree char *name = file_display_name(path);
    return bytes ? revision_from_bytes(bytes, name, error) : NULL;
}

static void forget_saved_form(Revision *revision) {
    g_clear_pointer(&revision->head, members_free);
    g_clear_pointer(&revision->assets, members_free);
    g_clear_pointer(&revision->bodies, g_ptr_array_unref);
}

void revision_free(Revision *revision) {
    forget_saved_form(revision);
    g_hash_table_unref(revision->made_ids);
    drawing_free(revision->drawing);
    g_free(revision->name);
    g_bytes_unref(revision->bytes);
    g_free(revision);
}

static gboolean add_asset(void *key, void *uri, void *assets) {
    members_set(assets, key, uri);
    return FALSE;
}

void revision_refresh(Revision *revision) {
    const Scene *scene = revision->drawing->scene;
    forget_saved_form(revision);
    g_autoptr(GString) text = g_string_new("{");
    drawing_put_head(text, revision->drawing);
    revision->head = members_parse(g_string_append_c(text, '}')->str);

    g_autoptr(Assets) stored = assets_new(scene);
    g_autoptr(GTree) assets = drawing_saved_assets(revision->drawing, stored);
    revision->assets = members_new();
    g_tree_foreach(assets, add_asset, revision->assets);

    revision->bodies = g_ptr_array_new_full((guint)scene_count(scene), g_free);
    for (size_t i = 0; i < scene_count(scene); i++) {
        Node node = *scene_node(scene, i);
        node.id = node.parent = 0;
        drawing_put_object(g_string_truncate(text, 0), &node, scene_object(scene, i), stored);
        g_ptr_array_add(revision->bodies, g_strdup(text->str));
    }
}

const char *revision_body(const Revision *revision, Id id) {
    const size_t index = scene_find(revision->drawing->scene, id);
    return index == SCENE_NONE ? NULL : revision->bodies->pdata[index];
}

const Node *revision_node(const Revision *revision, Id id) {
    const size_t index = scene_find(revision->drawing->scene, id);
    return index == SCENE_NONE ? NULL : scene_node(revision->drawing->scene, index);
}

bool revision_derives(const Revision *revision, Id id, const char *key) {
    const Scene *scene = revision->drawing->scene;
    const size_t index = scene_find(scene, id);
    const Property *property = index == SCENE_NONE ? NULL : scene_property(scene, index, key);
    return property && scene_derives(scene, index, property);
}

bool revision_is_plain_copy(const Revision *revision, Id id) {
    const size_t index = scene_find(revision->drawing->scene, id);
    return index != SCENE_NONE && scene_is_plain_copy(revision->drawing->scene, index);
}

DynDraw revision_object(const Revision *revision, Id id) {
    return scene_object(revision->drawing->scene, scene_find(revision->drawing->scene, id));
}

/* Whether it holds words that the user typed, rather than a font's name or other data. */
static bool is_wording(const Property *property) {
    return property->kind == PROPERTY_TEXT && !property->is_style && !property->is_set_on_canvas &&
           property->panel.control == CONTROL_USUAL;
}

const char *revision_title(const Revision *revision, size_t index) {
    const DynDraw object = scene_object(revision->drawing->scene, index);
    const char *title = scene_node(revision->drawing->scene, index)->name;
    for (const Property *p = object_type(object)->properties; p->name && !*title; p++)
        if (is_wording(p) && !property_is_secret(p, object.data))
            title = property_get(p, object.data).text;
    return title;
}

char *revision_describe(const Revision *revision, Id id) {
    const Node *node = revision_node(revision, id);
    const char *title = revision_title(revision, scene_find(revision->drawing->scene, id));
    GString *out = g_string_new(object_saved_type(revision_object(revision, id)));
    if (*title) {
        const glong length = g_utf8_strlen(title, -1);
        g_autofree char *start = g_utf8_substring(title, 0, MIN(length, TITLE_LENGTH));
        g_string_append_printf(out, " \"%s%s\"", g_strdelimit(start, "\n", ' '),
                               length > TITLE_LENGTH ? "..." : "");
    }
    if (g_hash_table_contains(revision->made_ids, GUINT_TO_POINTER(id)))
        g_string_append_printf(out, " (at %s,%s)", number_text(node->x).text,
                               number_text(node->y).text);
    else
        g_string_append_printf(out, " (%s)", symbol_text(id));
    return g_string_free(out, FALSE);
}
