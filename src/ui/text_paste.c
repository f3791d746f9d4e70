#include "ui/text_paste.h"

#include <string.h>

typedef struct {
    Shell *shell;
    Id field;
} TextPaste;

static void paste_call(void *self, Pasted pasted) {
    const TextPaste *paste = self;
    Editor *editor = shell_editor(paste->shell);
    g_autofree char *text = pasted_text(pasted);
    if (pasted.trouble)
        editor_notify(editor, "%s", pasted.trouble);
    else if (strlen(text) > TEXT_LIMIT)
        editor_notify(editor, "That text is too long to paste");
    else if (shell_edited(paste->shell) == paste->field)
        shell_handle(paste->shell,
                     &(InputEvent){INPUT_TEXT, editor->input.now, MOD_CTRL, .text = text});
}

static const ReceiverVTable paste_vtable = {VTABLE_HEAD_OF(TextPaste, NULL), paste_call};

bool text_paste_start(Shell *shell, const InputEvent *event) {
    static const char *const wanted[] = {FORM_TEXT, NULL};
    if (!input_is_key(event, 'v') || (event->modifiers & (MOD_CTRL | MOD_ALT)) != MOD_CTRL ||
        !shell_edited(shell))
        return false;
    const TextPaste paste = {shell, shell_edited(shell)};
    /* It is a part of the typing, so it does not wait for that to end. */
    clipboard_fetch(shell_editor(shell)->late_paste.inner, wanted,
                    (BoxReceiver){.any = box_from(&paste_vtable.any, &paste)});
    return true;
}
