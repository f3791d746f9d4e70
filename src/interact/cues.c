#include "interact/cues.h"

#include "base/json.h"
#include "interact/play.h"
#include "scene/query.h"

#include <string.h>

static Symbol text_member(const Json *object, const char *key) {
    const Json *member = json_member(object, key);
    return member && member->kind == JSON_STRING ? symbol_intern(member->text) : 0;
}

static bool read_cue(void *cue, const Json *root, GError **error) {
    (void)error;
    *(Cue *)cue = (Cue){text_member(root, "inspect"), text_member(root, "inspect_name"),
                        text_member(root, "opens")};
    return true;
}

Cue cue_of(const Scene *scene, size_t index) {
    const Symbol keys = scene_node(scene, index)->unknown_keys;
    Cue cue = {0};
    if (!keys ||
        (!strstr(symbol_text(keys), "\"inspect\"") && !strstr(symbol_text(keys), "\"opens\"")))
        return cue;
    char *json = g_strconcat("{", symbol_text(keys), "}", NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(json, strlen(json));
    json_read(bytes, "", &(JsonHandler){.on_root = read_cue, .context = &cue}, NULL);
    return cue;
}

bool has_cue(const Scene *scene, size_t index) {
    const Cue cue = cue_of(scene, index);
    return cue.inspect || cue.opens;
}

size_t cue_exhibit(const Scene *scene, size_t index) {
    const Cue cue = cue_of(scene, index);
    if (!cue.inspect || !cue.inspect_name)
        return cue.inspect ? index : SCENE_NONE;
    const size_t screen = screen_of(scene, index);
    const size_t end = screen == SCENE_NONE ? scene_count(scene) : scene_subtree_end(scene, screen);
    for (size_t i = screen == SCENE_NONE ? 0 : screen; i < end; i++)
        if (strcmp(scene_node(scene, i)->name, symbol_text(cue.inspect_name)) == 0)
            return i;
    return SCENE_NONE;
}

size_t first_inspect_cue(const Scene *scene, size_t screen) {
    const size_t end = scene_subtree_end(scene, screen);
    for (size_t i = screen; i < end; i++)
        if (cue_of(scene, i).inspect && scene_is_shown(scene, i))
            return i;
    return SCENE_NONE;
}

bool is_only_a_cue(const Scene *scene, size_t index) {
    const Cue cue = cue_of(scene, index);
    return (cue.opens || (cue.inspect && cue.inspect_name)) && !scene_node(scene, index)->on_click;
}
