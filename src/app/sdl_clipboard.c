#include "app/sdl_clipboard.h"

#include <SDL.h>

typedef struct {
    BoxOffer offer;
    GBytes *offered_text; /* by which we know that the clipboard still holds the offer */
} SdlClipboard;

static void sdl_forget(void *self) {
    SdlClipboard *clipboard = self;
    box_drop(&clipboard->offer.any);
    g_clear_pointer(&clipboard->offered_text, g_bytes_unref);
}

static GBytes *read_text(void) {
    char *text = SDL_GetClipboardText();
    return g_bytes_new_with_free_func(text, strlen(text), SDL_free, text);
}

static bool sdl_offer(void *self, BoxOffer offer) {
    SdlClipboard *clipboard = self;
    GBytes *bytes = offer_has(offer.ref, FORM_TEXT) ? offer_make(offer.ref, FORM_TEXT) : NULL;
    if (!bytes) {
        box_drop(&offer.any);
        return false;
    }
    sdl_forget(clipboard);
    *clipboard = (SdlClipboard){offer, bytes};
    g_autofree char *text = pasted_text((Pasted){.bytes = bytes});
    return SDL_SetClipboardText(text) == 0;
}

static DynOffer sdl_own_offer(void *self) {
    SdlClipboard *clipboard = self;
    g_autoptr(GBytes) text = clipboard->offered_text ? read_text() : NULL;
    if (text && !g_bytes_equal(text, clipboard->offered_text))
        sdl_forget(clipboard);
    return clipboard->offer.ref;
}

static void sdl_ask(void *self, const char *const *wanted, BoxReceiver receiver) {
    (void)self;
    g_autoptr(GBytes) text = g_strv_contains(wanted, FORM_TEXT) ? read_text() : NULL;
    receiver_give(
        receiver,
        text && g_bytes_get_size(text) > 0
            ? (Pasted){.form = FORM_TEXT, .bytes = text}
            : (Pasted){.trouble = "Without XWayland, only text and objects can be pasted"});
}

static const ClipboardVTable sdl_vtable = {VTABLE_HEAD_OF(SdlClipboard, sdl_forget), sdl_offer,
                                           sdl_own_offer, sdl_ask};

BoxClipboard sdl_clipboard_new(void) {
    return (BoxClipboard){.any = box_new(&sdl_vtable.any)};
}
