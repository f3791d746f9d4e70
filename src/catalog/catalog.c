#include "catalog/catalog.h"

#include "catalog/builtins.h"
#include "catalog/placeholder.h"
#include "catalog/soundness.h"

#include <string.h>

static const ObjectType *find_in(const GPtrArray *types, const char *name) {
    for (guint i = 0; i < types->len; i++) {
        const ObjectType *type = g_ptr_array_index(types, i);
        if (strcmp(type->type.name, name) == 0)
            return type;
    }
    return NULL;
}

static char *find_fault(const GPtrArray *types, const ObjectType *type) {
    const char *name = type->type.name;
    if (name && (find_in(types, name) || strcmp(name, placeholder_type.type.name) == 0))
        return g_strdup("another type has its name");
    return object_type_find_fault(type);
}

static char *register_in(GPtrArray *types, const ObjectType *type) {
    g_autofree char *fault = find_fault(types, type);
    if (fault)
        return g_strdup_printf("type %s: %s", type->type.name ? type->type.name : "?", fault);
    g_ptr_array_add(types, (void *)type);
    return NULL;
}

static GPtrArray *registered(void) {
#define ADDRESS_OF(name) &name##_type,
    static const ObjectType *const builtins[] = {BUILTIN_TYPES(ADDRESS_OF)};
    static GPtrArray *types;
    if (types)
        return types;
    types = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++) {
        const char *fault = register_in(types, builtins[i]);
        if (fault)
            g_error("%s", fault);
    }
    return types;
}

size_t catalog_count(void) {
    return registered()->len;
}

const ObjectType *catalog_at(size_t position) {
    return g_ptr_array_index(registered(), position);
}

const ObjectType *catalog_find(const char *name) {
    return find_in(registered(), name);
}

char *catalog_register(const ObjectType *type) {
    return register_in(registered(), type);
}

char *catalog_replace(const ObjectType *const *old, const ObjectType *const *fresh) {
    g_autoptr(GPtrArray) types = g_ptr_array_copy(registered(), NULL, NULL);
    for (; old && *old; old++)
        g_ptr_array_remove(types, (void *)*old);
    for (; fresh && *fresh; fresh++) {
        char *refusal = register_in(types, *fresh);
        if (refusal)
            return refusal;
    }
    g_ptr_array_set_size(registered(), 0);
    g_ptr_array_extend(registered(), types, NULL, NULL);
    return NULL;
}
