/* Jobs in the panels and dialogs. Those of the overlay are with the view's. */
#include "bench.h"

#include "scene/query.h"

static double open_with_keys(size_t count) {
    open_diagram(count, "", "");
    return TIME_OF(press_keys(job_subject()));
}

static Point control_center(const char *key) {
    const Scene *controls = shell_controls(app.shell);
    const Rect box = scene_box(controls, index_of(controls, key));
    return view_to_document(&app.editor->viewport.view, rect_center(box));
}

static void scroll_step(int number) {
    (void)number;
    turn_wheel(0, 3);
}

static double scroll_layers(size_t count) {
    open_diagram(count, "", "");
    press_keys("Ctrl+l");
    move_to(control_center("layers-list"));
    return median_step(scroll_step);
}

static double drag_beside_panel(size_t count) {
    open_diagram(count, "", "");
    press_keys(job_subject());
    return drag_from(top_of("s4"));
}

static double drag_slider(size_t count) {
    open_diagram(count, "", "");
    click_at(top_of("s1"));
    return drag_from(control_center("property-stroke_width-slider"));
}

static void find_step(int number) {
    if (number % 2)
        press_keys("Backspace");
    else
        type_text("1");
}

static double type_in_find(size_t count) {
    open_diagram(count, "", "");
    press_keys("Ctrl+f");
    type_text("ledger ");
    return median_step(find_step);
}

static double replace_all(size_t count) {
    open_diagram(count, "", "");
    press_keys("Ctrl+f");
    type_text("ledger");
    click_control("find-replacement");
    type_text("book");
    return TIME_OF(click_control("find-replace-all"));
}

const Job panel_jobs[] = {
    {"panel: open the menu (F10)", open_with_keys},
    {"panel: open the command palette (Ctrl+k)", open_with_keys},
    {"panel: open the shortcut sheet (F1)", open_with_keys},
    {"panel: open the export dialog (Ctrl+Shift+e)", open_with_keys},
    {"panel: scroll step, layers", scroll_layers},
    {"panel: drag step, layers open (Ctrl+l)", drag_beside_panel},
    {"panel: drag step, overlay open (F12)", drag_beside_panel},
    {"panel: slider step, properties", drag_slider},
    {"panel: key in the find bar", type_in_find},
    {"panel: replace all", replace_all},
    {0},
};
