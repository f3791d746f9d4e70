#include "app/clipboard/sdl_clipboard.h"

#include "formats/native/parcel.h"

#include <SDL.h>
#include <glib/gstdio.h>

/* An empty text would clear the clipboard, so this stands for objects that show no words. */
static const char NO_WORDS[] = "\ufffc";

typedef struct {
    BoxOffer offer;
    GBytes *offered_text; /* by which we know that the clipboard still holds the offer */
    char *receipt;        /* for the parcel of its objects, if it has any */
} SdlClipboard;

static char *parcel_path(void) {
    return g_build_filename(g_get_user_runtime_dir(), "dyndraw-copied", NULL);
}

static bool parcel_is_ours(const SdlClipboard *clipboard) {
    g_autofree char *path = parcel_path();
    return clipboard->receipt && parcel_is_there(path, clipboard->receipt);
}

static void remove_parcel(void) {
    g_autofree char *path = parcel_path();
    g_unlink(path);
}

static void sdl_forget(void *self) {
    SdlClipboard *clipboard = self;
    if (parcel_is_ours(clipboard))
        remove_parcel();
    box_drop(&clipboard->offer.any);
    g_clear_pointer(&clipboard->offered_text, g_bytes_unref);
    g_clear_pointer(&clipboard->receipt, g_free);
}

static GBytes *read_text(void) {
    char *text = SDL_GetClipboardText();
    return g_bytes_new_with_free_func(text, strlen(text), SDL_free, text);
}

static GBytes *make_if_offered(DynOffer offer, const char *form) {
    return offer_has(offer, form) ? offer_make(offer, form) : NULL;
}

static bool sdl_offer(void *self, BoxOffer offer) {
    SdlClipboard *clipboard = self;
    g_autoptr(GBytes) words = make_if_offered(offer.ref, FORM_TEXT);
    if (!words) {
        box_drop(&offer.any);
        return false;
    }
    g_autoptr(GBytes) objects = make_if_offered(offer.ref, FORM_OBJECTS);
    g_autofree char *made = pasted_text((Pasted){.bytes = words});
    const char *text = objects && !*made ? NO_WORDS : made;
    sdl_forget(clipboard);
    remove_parcel();
    *clipboard = (SdlClipboard){offer, g_bytes_new(text, strlen(text)), NULL};
    g_autofree char *path = parcel_path();
    if (objects)
        clipboard->receipt = parcel_leave(path, clipboard->offered_text, objects);
    return SDL_SetClipboardText(text) == 0;
}

/* Another window may have copied other objects with the same words. */
static DynOffer sdl_own_offer(void *self) {
    SdlClipboard *clipboard = self;
    g_autoptr(GBytes) text = clipboard->offered_text ? read_text() : NULL;
    if (text && (!g_bytes_equal(text, clipboard->offered_text) ||
                 (clipboard->receipt && !parcel_is_ours(clipboard))))
        sdl_forget(clipboard);
    return clipboard->offer.ref;
}

static void sdl_ask(void *self, const char *const *wanted, BoxReceiver receiver) {
    (void)self;
    g_autoptr(GBytes) text = read_text();
    g_autofree char *path = parcel_path();
    g_autoptr(GBytes) objects =
        g_strv_contains(wanted, FORM_OBJECTS) ? parcel_collect(path, text) : NULL;
    Pasted pasted = {.trouble = "Without XWayland, only text and objects can be pasted"};
    if (objects)
        pasted = (Pasted){.form = FORM_OBJECTS, .bytes = objects};
    else if (g_strv_contains(wanted, FORM_TEXT) && g_bytes_get_size(text) > 0)
        pasted = (Pasted){.form = FORM_TEXT, .bytes = text};
    receiver_give(receiver, pasted);
}

static const ClipboardVTable sdl_vtable = {VTABLE_HEAD_OF(SdlClipboard, sdl_forget), sdl_offer,
                                           sdl_own_offer, sdl_ask};

BoxClipboard sdl_clipboard_new(void) {
    return (BoxClipboard){.any = box_new(&sdl_vtable.any)};
}
