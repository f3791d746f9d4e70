#include "app/clipboard/holder.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#define HOLDER_NAME "dyndraw-holder"

/* The time of the copy, and the bytes of each form. */
#define PARCEL_TYPE "(ua{say})"

typedef struct {
    GVariant *parcel;
    GVariant *made; /* its second part */
    GStrv forms;
} FrozenOffer;

static void frozen_drop(void *self) {
    const FrozenOffer *offer = self;
    g_variant_unref(offer->parcel);
    g_variant_unref(offer->made);
    g_strfreev(offer->forms);
}

static const char *const *frozen_forms(const void *self) {
    const FrozenOffer *offer = self;
    return (const char *const *)offer->forms;
}

static GBytes *frozen_make(void *self, const char *form) {
    const FrozenOffer *offer = self;
    g_autoptr(GVariant) bytes = g_variant_lookup_value(offer->made, form, NULL);
    return g_variant_get_data_as_bytes(bytes);
}

static const OfferVTable frozen_vtable = {VTABLE_HEAD_OF(FrozenOffer, frozen_drop), frozen_forms,
                                          frozen_make};

static BoxOffer offer_of_parcel(GVariant *parcel) {
    FrozenOffer offer = {.parcel = g_variant_ref_sink(parcel)};
    offer.made = g_variant_get_child_value(parcel, 1);
    offer.forms = g_new0(char *, g_variant_n_children(offer.made) + 1);
    for (size_t i = 0; i < g_variant_n_children(offer.made); i++)
        g_variant_get_child(offer.made, i, "{s@ay}", &offer.forms[i], NULL);
    return (BoxOffer){.any = box_from(&frozen_vtable.any, &offer)};
}

BoxOffer offer_freeze(DynOffer offer, uint32_t copied_at) {
    GVariantBuilder made;
    g_variant_builder_init(&made, G_VARIANT_TYPE("a{say}"));
    for (const char *const *form = offer_forms(offer); *form; form++) {
        g_autoptr(GBytes) bytes = offer_make(offer, *form);
        if (bytes)
            g_variant_builder_add(&made, "{s@ay}", *form,
                                  g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE));
    }
    return offer_of_parcel(g_variant_new(PARCEL_TYPE, copied_at, &made));
}

/* So that closing the terminal does not end it. */
static void leave_session(void *unused) {
    (void)unused;
    setsid();
}

bool holder_start(DynOffer frozen) {
    GVariant *parcel = ((const FrozenOffer *)frozen.data)->parcel;
    const size_t size = g_variant_get_size(parcel);
    FILE *memory = fdopen(memfd_create(HOLDER_NAME, MFD_CLOEXEC), "w");
    if (!memory)
        return false;
    char *argv[] = {"/proc/self/exe", HOLDER_NAME, HOLDER_OPTION, NULL};
    const bool has_started =
        fwrite(g_variant_get_data(parcel), 1, size, memory) == size && fflush(memory) == 0 &&
        g_spawn_async_with_fds("/", argv, NULL,
                               G_SPAWN_FILE_AND_ARGV_ZERO | G_SPAWN_STDOUT_TO_DEV_NULL |
                                   G_SPAWN_STDERR_TO_DEV_NULL,
                               leave_session, NULL, NULL, fileno(memory), -1, -1, NULL);
    (void)fclose(memory);
    return has_started;
}

BoxOffer holder_receive(uint32_t *copied_at) {
    prctl(PR_SET_NAME, HOLDER_NAME);
    g_autoptr(GMappedFile) memory = g_mapped_file_new_from_fd(STDIN_FILENO, FALSE, NULL);
    if (!memory || g_mapped_file_get_length(memory) == 0)
        return (BoxOffer){0};
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(memory);
    GVariant *parcel = g_variant_new_from_bytes(G_VARIANT_TYPE(PARCEL_TYPE), bytes, FALSE);
    g_variant_get_child(parcel, 0, "u", copied_at);
    return offer_of_parcel(parcel);
}
