#include "inspect/members.h"

#include "inspect/debug_unit.h"

#ifdef HAVE_LIBDW

#include <dwarf.h>
#include <string.h>

#define FOR_EACH_CHILD(child, parent)                                                              \
    for (int end = dwarf_child((parent), &(child)); end == 0;                                      \
         end = dwarf_siblingof(&(child), &(child)))

/* 0 if it has no such attribute. */
static size_t number_of(Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    return dwarf_formudata(dwarf_attr(entry, name, &attribute), &number) == 0 ? number : 0;
}

static void add_members(GArray *members, Dwarf_Die *structure, size_t start, const char *prefix) {
    Dwarf_Die member, type;
    Dwarf_Attribute attribute;
    FOR_EACH_CHILD(member, structure) {
        if (dwarf_tag(&member) != DW_TAG_member ||
            !dwarf_formref_die(dwarf_attr(&member, DW_AT_type, &attribute), &type) ||
            dwarf_peel_type(&type, &type) != 0)
            continue;
        const size_t offset = start + number_of(&member, DW_AT_data_member_location);
        const char *own_name = dwarf_diename(&member);
        g_autofree char *valid = g_utf8_make_valid(own_name ? own_name : "(unnamed)", -1);
        g_autofree char *name = g_strconcat(prefix, *prefix ? "." : "", valid, NULL);
        if (dwarf_tag(&type) == DW_TAG_structure_type) {
            add_members(members, &type, offset, own_name ? name : prefix);
            continue;
        }
        const size_t first_bit = number_of(&member, DW_AT_data_bit_offset);
        Dwarf_Word size = (first_bit % 8 + number_of(&member, DW_AT_bit_size) + 7) / 8;
        if (!dwarf_hasattr(&member, DW_AT_data_bit_offset) &&
            dwarf_aggregate_size(&type, &size) != 0)
            continue;
        g_array_append_vals(members, &(Member){g_intern_string(name), offset + first_bit / 8, size},
                            1);
    }
}

/* How many properties are members of the same name; 0 if any lies in no member. */
static size_t count_namesakes(const GArray *members, const ObjectType *type) {
    size_t count = 0;
    for (const Property *property = type->properties; property->name; property++) {
        const Member *holder = NULL;
        for (guint i = 0; i < members->len && !holder; i++) {
            const Member *member = &g_array_index(members, Member, i);
            if (member->offset <= property->offset &&
                property->offset + property->size <= member->offset + member->size)
                holder = member;
        }
        if (!holder)
            return 0;
        const char *dot = strrchr(holder->name, '.');
        count += g_str_equal(holder->name, property->name) ||
                 (dot && g_str_equal(dot + 1, property->name));
    }
    return count;
}

/* Nothing ties a descriptor to its struct, so that is known by its size and its members. */
static GArray *find_members(const ObjectType *type) {
    const DrawVTable *vtable = (const DrawVTable *)type_vtable(&type->type, &draw_trait);
    Dwarf_Die *unit = debug_unit_of((uintptr_t)vtable->draw), entry;
    if (!unit)
        return NULL;
    g_autoptr(GArray) best = NULL;
    size_t most = 0;
    FOR_EACH_CHILD(entry, unit) {
        if (dwarf_tag(&entry) != DW_TAG_structure_type ||
            number_of(&entry, DW_AT_byte_size) != type->type.size)
            continue;
        g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(Member));
        add_members(members, &entry, 0, "");
        const size_t count = count_namesakes(members, type);
        if (count >= most)
            g_clear_pointer(&best, g_array_unref);
        if (count > most)
            best = g_steal_pointer(&members);
        most = MAX(most, count);
    }
    return g_steal_pointer(&best);
}

const GArray *members_of(const ObjectType *type) {
    static GHashTable *known;
    if (!known)
        known = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(known, type))
        g_hash_table_insert(known, (void *)type, find_members(type));
    return g_hash_table_lookup(known, type);
}

#else

const GArray *members_of(const ObjectType *type) {
    (void)type;
    return NULL;
}

#endif
