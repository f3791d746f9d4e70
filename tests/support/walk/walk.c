#include "support/walk/walk.h"

#include "object/label.h"
#include "scene/query.h"

const Move sign_in_walk[] = {
    {SEE, .id = "title", .text = "Welcome back"},
    {MISS, .id = "missing"},
    {CLICK, .id = "submit"},
    {SEE, .id = "missing", .text = "Enter your email address"},

    {CLICK, .id = "email"},
    {TYPE_IN, .text = "ada@example.com"},
    {PRESS, .text = "Tab"},
    {TYPE_IN, .text = "guess"},
    {PRESS, .text = "Enter"},
    {SEE, .id = "error-title", .text = "Wrong password"},
    {SEE, .id = "error-detail", .text = "That is not the password for\nada@example.com"},
    {CLICK, .id = "forgot"},
    {SEE, .id = "reminder", .text = "Psst: it is sesame."},

    {CLICK, .id = "retry"},
    {SEE, .id = "email", .text = "ada@example.com"},
    {SEE, .id = "password", .text = ""},
    {MISS, .id = "missing"},
    {CLICK, .id = "password"},
    {TYPE_IN, .text = "sesame"},
    {CLICK, .id = "remember"},
    {CLICK, .id = "submit"},
    {SEE, .id = "greeting", .text = "Hello, ada@example.com"},
    {SEE, .id = "status", .text = "Keep me signed in: yes"},

    {PRESS, .text = "Tab"},
    {PRESS, .text = "Down"},
    {PRESS, .text = "Tab"},
    {PRESS, .text = "Right"},
    {SEE, .id = "goal-text", .text = "Read for 25 minutes"},
    {CLICK, .id = "sign-out"},
    {SEE, .id = "title", .text = "Welcome back"},
    {WALK_END, .id = NULL},
};

Point move_point(const Move *move) {
    return point_add(center_of(move->id), move->off_center);
}

bool is_shown_in_app(const char *id) {
    const Scene *scene = app.editor->scene;
    const size_t index = index_of(scene, id);
    size_t first = 0, end = 0;
    scene_shown_range(scene, &first, &end);
    return index >= first && index < end && scene_is_shown(scene, index);
}

static const char *label_in_app(const char *id) {
    const Scene *scene = app.editor->scene;
    const size_t index = index_of(scene, id);
    const DrawContext context = scene_context(scene, index);
    return label_layout(label_of(scene_object(scene, index)), &context).text;
}

void make_move_in_app(const Move *move) {
    if (move->kind == CLICK)
        click_at(move_point(move));
    else if (move->kind == TYPE_IN)
        type_text(move->text);
    else if (move->kind == PRESS)
        press_keys(move->text);
    else
        ck_assert_msg(is_shown_in_app(move->id) == (move->kind == SEE), "is %s shown?", move->id);
    if (move->kind == SEE)
        ck_assert_str_eq(label_in_app(move->id), move->text);
}
