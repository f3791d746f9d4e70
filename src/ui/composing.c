#include "ui/composing.h"

#include <string.h>

/* A key that is typed this soon after a commit can overtake its echo. */
enum { ECHO_MS = 250 };

void composing_finish(Composing *composing) {
    g_clear_pointer(&composing->preedit, g_free);
    g_clear_pointer(&composing->echo, g_free);
}

/* An input method keeps the keys that it uses, so one that comes through is meant for us. */
bool composing_is_ended_by(const Composing *composing, const InputEvent *event) {
    const bool is_key =
        event->kind == INPUT_KEY && event->key != KEY_MODIFIER && event->key != KEY_BACKSPACE;
    return composing->preedit && (is_key || event->kind == INPUT_PRESS);
}

const char *composing_end(Composing *composing, int64_t now) {
    if (!composing->preedit)
        return NULL;
    g_free(composing->echo);
    composing->echo = g_steal_pointer(&composing->preedit);
    composing->ended_at = now;
    composing->needs_reset = true;
    return composing->echo;
}

bool composing_admits(Composing *composing, const InputEvent *event) {
    char *echo = composing->echo;
    if (event->kind == INPUT_TEXT && echo && g_str_has_prefix(echo, event->text)) {
        composing->echo = g_strdup(echo + strlen(event->text)); /* a long one comes in pieces */
        g_free(echo);
        return false;
    }
    const bool composes = event->kind == INPUT_PREEDIT && *event->text;
    if (event->kind == INPUT_TEXT || event->kind == INPUT_PREEDIT)
        g_clear_pointer(&composing->preedit, g_free);
    if (composes || (event->kind == INPUT_KEY && event->time_ms > composing->ended_at + ECHO_MS))
        g_clear_pointer(&composing->echo, g_free);
    if (event->kind == INPUT_PREEDIT) /* it has moved on by itself */
        composing->needs_reset = false;
    if (composes)
        composing->preedit = g_strdup(event->text);
    return true;
}
