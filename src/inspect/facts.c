#include "inspect/facts.h"

#include "inspect/memory.h"
#include "object/json_writer.h"

#include <inttypes.h>

enum { DESCRIBED_CHARACTERS = 60 };

Hex hex(uintptr_t word) {
    Hex result;
    g_snprintf(result.text, sizeof result.text, "0x%" PRIxPTR, word);
    return result;
}

GArray *vtables_in(const Scene *scene) {
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(VTableUse));
    for (size_t i = 0; i < scene_count(scene); i++) {
        const DynDraw object = scene_object(scene, i);
        guint known = 0;
        while (known < uses->len &&
               g_array_index(uses, VTableUse, known).example.vtable != object.vtable)
            known++;
        if (known == uses->len)
            g_array_append_vals(uses, &(VTableUse){object, 0}, 1);
        g_array_index(uses, VTableUse, known).count++;
    }
    return uses;
}

const Trait *vtable_full_trait(DynDraw object) {
    for (const Impl *impl = object.any.vtable->type->impls; impl->trait; impl++)
        if (impl->vtable == object.any.vtable)
            return impl->trait;
    return &draw_trait;
}

static void append_with_prefixes(GString *names, const Trait *trait, const char *separator) {
    if (trait == &any_trait)
        return;
    append_with_prefixes(names, trait->prefix, separator);
    g_string_append_printf(names, "%s%s", names->len > 0 ? separator : "", trait->name);
}

char *trait_names(const Type *type, const char *separator) {
    GString *names = g_string_new(NULL);
    for (const Impl *impl = type->impls; impl->trait; impl++)
        append_with_prefixes(names, impl->trait, separator);
    return g_string_free(names, FALSE);
}

const char *slot_meaning(const Slot *slot, uintptr_t word) {
    if (slot->kind == SLOT_NUMBER)
        return NULL;
    if (word == 0)
        return slot->kind == SLOT_DESTRUCTOR ? "nothing to drop" : "default";
    return name_at(word);
}

GArray *spans_of(const ObjectType *type) {
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    for (size_t offset = 0; offset < type->type.size;) {
        Span span = {NULL, offset, type->type.size - offset};
        for (const Property *property = type->properties; property->name && !span.property;
             property++)
            if (property->offset == offset)
                span = (Span){property, offset, property->size};
            else if (property->offset > offset)
                span.size = MIN(span.size, property->offset - offset);
        g_array_append_val(spans, span);
        offset += span.size;
    }
    return spans;
}

char *property_describe(const Property *property, DynDraw object, Rect box) {
    if (property_is_secret(property, object.data))
        return g_strdup("(secret)");
    g_autoptr(GString) json = g_string_new(NULL);
    json_put_value(json, NULL, property, property_get(property, object.data), box);
    return g_utf8_substring(json->str, 0, MIN(g_utf8_strlen(json->str, -1), DESCRIBED_CHARACTERS));
}
