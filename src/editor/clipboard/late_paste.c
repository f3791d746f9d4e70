#include "editor/clipboard/late_paste.h"

#include "editor/editor.h"

void late_paste_forget(LatePaste *late) {
    box_drop(&late->receiver.any);
    g_clear_pointer(&late->answer.bytes, g_bytes_unref);
}

static bool is_due(const LatePaste *late) {
    return late->receiver.vtable && !editor_is_busy(late->editor) &&
           !editor_is_mid_edit(late->editor);
}

void late_paste_tick(LatePaste *late) {
    if (!is_due(late))
        return;
    if (late->editor->play) {
        editor_notify(late->editor, "Nothing was pasted, since Play had begun");
        late_paste_forget(late);
        return;
    }
    g_autoptr(GBytes) bytes = g_steal_pointer(&late->answer.bytes);
    receiver_give((BoxReceiver){.any = box_take(&late->receiver.any)},
                  (Pasted){late->answer.form, bytes, late->answer.trouble});
}

int64_t late_paste_next_tick(const LatePaste *late) {
    return is_due(late) ? late->editor->input.now + 1 : TIME_NEVER;
}

/* The receiver that the real clipboard gets. */
typedef struct {
    LatePaste *late;
    BoxReceiver receiver;
} Relay;

static void relay_drop(void *self) {
    Relay *relay = self;
    box_drop(&relay->receiver.any);
}

static void relay_call(void *self, Pasted pasted) {
    Relay *relay = self;
    LatePaste *late = relay->late;
    late_paste_forget(late);
    late->receiver.any = box_take(&relay->receiver.any);
    late->answer =
        (Pasted){g_intern_string(pasted.form), pasted.bytes ? g_bytes_ref(pasted.bytes) : NULL,
                 g_intern_string(pasted.trouble)};
    late_paste_tick(late);
}

static const ReceiverVTable relay_vtable = {VTABLE_HEAD_OF(Relay, relay_drop), relay_call};

static void late_drop(void *self) {
    late_paste_forget(self);
}

static bool late_offer(void *self, BoxOffer offer) {
    const LatePaste *late = self;
    return clipboard_offer(late->inner, offer);
}

static DynOffer late_own_offer(void *self) {
    const LatePaste *late = self;
    return clipboard_own_offer(late->inner);
}

static void late_ask(void *self, const char *const *wanted, BoxReceiver receiver) {
    LatePaste *late = self;
    const BoxReceiver relay = {.any = box_from(&relay_vtable.any, &(Relay){late, receiver})};
    clipboard_ask(late->inner, wanted, relay);
}

static const ClipboardVTable late_vtable = {VTABLE_HEAD_OF(LatePaste, late_drop), late_offer,
                                            late_own_offer, late_ask};

DynClipboard late_paste_clipboard(LatePaste *late) {
    return (DynClipboard){.data = late, .vtable = &late_vtable};
}
