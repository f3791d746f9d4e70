#include "formats/diff/callouts.h"

#include "catalog/builtins.h"

Id callout_id(const Scene *scene, const char *wanted) {
    Id id = symbol_intern(wanted);
    for (int number = 2; scene_find(scene, id) != SCENE_NONE; number++) {
        g_autofree char *text = g_strdup_printf("%s-%d", wanted, number);
        id = symbol_intern(text);
    }
    return id;
}

size_t callout_add(Scene *scene, Id parent, BoxDraw object, Rect box) {
    const size_t index = scene_count(scene);
    g_autofree char *id = g_strdup_printf("%s-%zu", parent ? symbol_text(parent) : "mark", index);
    Entry entry = {node_new(callout_id(scene, id), box), object};
    entry.node.parent = parent;
    scene_insert_one(scene, index, entry);
    return index;
}

size_t callout_outline(Scene *scene, Id parent, Rect box, Color color, Dash dash) {
    const BoxDraw outline = object_new(&rect_type);
    object_set(outline.ref, "stroke", (Value){.color = color});
    object_set(outline.ref, "fill", (Value){.color = color_faded(color, 0.08)});
    object_set(outline.ref, "dash", (Value){.index = (int)dash});
    object_set(outline.ref, "radius", (Value){.number = 8});
    return callout_add(scene, parent, outline, box);
}

size_t callout_text(Scene *scene, Id parent, Point at, const char *text, Color color) {
    const BoxDraw caption = object_new(&text_type);
    object_set(caption.ref, "text", (Value){.text = text});
    object_set(caption.ref, "color", (Value){.color = color});
    object_set(caption.ref, "font_size", (Value){.number = 13});
    return callout_add(scene, parent, caption, (Rect){at.x, at.y, 0, 0});
}
