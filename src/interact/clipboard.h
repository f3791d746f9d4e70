/* The Clipboard trait, so that nothing below app/ knows the window system. */
#pragma once

#include "trait/type.h"

#include <glib.h>

/* A copy comes in one or more forms, which go by their MIME types. Lists of them end with NULL. */
#define FORM_TEXT "text/plain;charset=utf-8"
#define FORM_FILES "text/uri-list"
#define FORM_PNG "image/png"
#define FORM_OBJECTS "application/x-dyndraw"

/* Offer: the trait of what was copied. Other programs can ask for any of its forms. */
typedef struct {
    AnyVTable any;
    const char *const *(*forms)(const void *self);
    /* Makes one form on demand, for the caller to unref. NULL if it cannot be made. */
    GBytes *(*make)(void *self, const char *form);
} OfferVTable;

DECLARE_DYN(Offer);

static inline const char *const *offer_forms(DynOffer offer) {
    return offer.vtable->forms(offer.data);
}

static inline GBytes *offer_make(DynOffer offer, const char *form) {
    return offer.vtable->make(offer.data, form);
}

/* An offer of one form. It keeps a reference to the bytes; `form` is static. */
BoxOffer offer_of_bytes(const char *form, GBytes *bytes);
bool offer_has(DynOffer offer, const char *form);

/* The result of a paste. All zero if the clipboard holds none of the wanted forms. */
typedef struct {
    const char *form;
    GBytes *bytes;
    const char *trouble; /* why nothing came, for the user */
} Pasted;

/* The pasted bytes as valid UTF-8, for the caller to free. */
char *pasted_text(Pasted pasted);

/* FnOnce(Pasted). It is dropped uncalled if another copy or paste overtakes it. */
typedef struct {
    AnyVTable any;
    void (*call)(void *self, Pasted pasted);
} ReceiverVTable;

DECLARE_DYN(Receiver);

/* Calls the receiver, and drops it. */
void receiver_give(BoxReceiver receiver, Pasted pasted);

typedef struct {
    AnyVTable any;
    /* Takes the offer. Returns false if it can carry none of the forms. */
    bool (*offer)(void *self, BoxOffer offer);
    /* What this window copied, if the clipboard still holds that; or else all zero. */
    DynOffer (*own_offer)(void *self);
    /* Asks whichever other program holds the clipboard. */
    void (*ask)(void *self, const char *const *wanted, BoxReceiver receiver);
} ClipboardVTable;

DECLARE_DYN(Clipboard);

static inline bool clipboard_offer(DynClipboard clipboard, BoxOffer offer) {
    return clipboard.vtable->offer(clipboard.data, offer);
}

static inline DynOffer clipboard_own_offer(DynClipboard clipboard) {
    return clipboard.vtable->own_offer(clipboard.data);
}

static inline void clipboard_ask(DynClipboard clipboard, const char *const *wanted,
                                 BoxReceiver receiver) {
    clipboard.vtable->ask(clipboard.data, wanted, receiver);
}

void clipboard_set_text(DynClipboard clipboard, const char *text);

/* Fetches the first available of the `wanted` forms, which are static. The receiver is called
 * before this returns, or, if another program is slow to answer, later from the main loop. */
void clipboard_fetch(DynClipboard clipboard, const char *const *wanted, BoxReceiver receiver);
