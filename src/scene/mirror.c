#include "scene/mirror.h"

void scene_mirror(Scene *scene, size_t index, bool left_to_right) {
    (void)left_to_right;
    scene_edit_node(scene, index)->angle *= -1;
}
