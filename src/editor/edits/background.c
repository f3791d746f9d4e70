#include "editor/edits/background.h"

/* A journal's edits hold only objects. */
void background_follow(Editor *editor, Color before) {
    if (editor->document.drawing->background != before)
        autosave_start_over(editor);
}

void background_set(Editor *editor, Color color) {
    const Color before = editor->document.drawing->background;
    if (color == before)
        return;
    editor_interrupt(editor);
    editor_begin(editor);
    scene_set_outer_color(editor->scene, &editor->document.drawing->background, color);
    editor_commit(editor);
    background_follow(editor, before);
}

bool canvas_is_dark(const Editor *editor) {
    return editor->settings.dark && color_is_light(editor->document.drawing->background);
}

Color canvas_color(const Editor *editor, Color color) {
    return canvas_is_dark(editor) ? color_for_dark(color) : color;
}

Color background_as_seen(Color background) {
    return color_mix(COLOR_WHITE, background | 0xff, color_channel(background, 3));
}
