#include "scene/variables/accent.h"

#include "object/widget.h"
#include "scene/storage.h"
#include "scene/variables/variables.h"

Color scene_accent(const Scene *scene) {
    const size_t index = variable_named(scene, ACCENT_NAME);
    Color accent = COLOR_NONE;
    return index != SCENE_NONE && scalar_to_color(scene_value(scene, index), &accent) &&
                   color_is_visible(accent)
               ? accent
               : scene->plain_theme->accent;
}

void accent_apply(Scene *scene) {
    const Color accent = scene_accent(scene);
    if (accent == scene->theme->accent)
        return;
    scene->theme = theme_with_accent(scene->plain_theme, accent);
    for (size_t i = 0; i < scene_count(scene); i++)
        if (widget_of(scene_object(scene, i)).vtable)
            scene_touch_object(scene, i);
}
