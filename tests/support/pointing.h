/* For tests that drag on controls, or look at what they hold. */
#pragma once

#include "scene/query.h"
#include "support/driver.h"

static inline Rect control_box(const char *key) {
    const Scene *controls = shell_controls(app.shell);
    return scene_box(controls, index_of(controls, key));
}

static inline Value control_value(const char *key, const char *property) {
    const Scene *controls = shell_controls(app.shell);
    return object_get(scene_object(controls, index_of(controls, key)), property);
}

/* The document point that is under those fractions of the control. */
static inline Point on_control(const char *key, double across, double down) {
    return view_to_document(&app.editor->viewport.view,
                            rect_at(control_box(key), (Point){across, down}));
}
