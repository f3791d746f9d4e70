#include "interact/clipboard.h"

#include <string.h>

typedef struct {
    const char *forms[2];
    GBytes *bytes;
} ReadyOffer;

static void ready_drop(void *self) {
    const ReadyOffer *offer = self;
    g_bytes_unref(offer->bytes);
}

static const char *const *ready_forms(const void *self) {
    const ReadyOffer *offer = self;
    return offer->forms;
}

static GBytes *ready_make(void *self, const char *form) {
    (void)form;
    const ReadyOffer *offer = self;
    return g_bytes_ref(offer->bytes);
}

static const OfferVTable ready_vtable = {VTABLE_HEAD_OF(ReadyOffer, ready_drop), ready_forms,
                                         ready_make};

BoxOffer offer_of_bytes(const char *form, GBytes *bytes) {
    return (BoxOffer){.any =
                          box_from(&ready_vtable.any, &(ReadyOffer){{form}, g_bytes_ref(bytes)})};
}

bool offer_has(DynOffer offer, const char *form) {
    return offer.vtable && g_strv_contains(offer_forms(offer), form);
}

char *pasted_text(Pasted pasted) {
    size_t size = 0;
    const char *text = pasted.bytes ? g_bytes_get_data(pasted.bytes, &size) : NULL;
    /* Some programs count the NUL at the end. */
    return text ? g_utf8_make_valid(text, (gssize)strnlen(text, size)) : g_strdup("");
}

void receiver_give(BoxReceiver receiver, Pasted pasted) {
    receiver.vtable->call(receiver.data, pasted);
    box_drop(&receiver.any);
}

void clipboard_set_text(DynClipboard clipboard, const char *text) {
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    clipboard_offer(clipboard, offer_of_bytes(FORM_TEXT, bytes));
}

void clipboard_fetch(DynClipboard clipboard, const char *const *wanted, BoxReceiver receiver) {
    const DynOffer own = clipboard_own_offer(clipboard);
    if (!own.vtable) {
        clipboard_ask(clipboard, wanted, receiver);
        return;
    }
    while (*wanted && !offer_has(own, *wanted))
        wanted++;
    g_autoptr(GBytes) bytes = *wanted ? offer_make(own, *wanted) : NULL;
    receiver_give(receiver, (Pasted){.form = bytes ? *wanted : NULL, .bytes = bytes});
}
