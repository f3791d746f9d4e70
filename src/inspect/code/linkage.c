#include "inspect/code/linkage.h"

#include <dlfcn.h>
#include <glib.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

/* .eh_frame_hdr as linkers write it: functions in order, with offsets from its own start. */
typedef struct {
    int32_t function, description;
} IndexEntry;

typedef struct {
    uint8_t version, encodings[3];
    int32_t frames;
    uint32_t count;
    IndexEntry entries[];
} UnwindIndex;

static const uint8_t USUAL_ENCODINGS[] = {0x1b, 0x03, 0x3b};

/* The start of an FDE. `function` is an offset from that field. */
typedef struct {
    uint32_t length, common;
    int32_t function;
    uint32_t size;
} FrameDescription;

static int compare_entry(const void *key, const void *entry) {
    const intptr_t wanted = *(const intptr_t *)key, found = ((const IndexEntry *)entry)->function;
    return (wanted > found) - (wanted < found);
}

size_t function_size(uintptr_t function) {
    struct dl_find_object module;
    if (_dl_find_object(GSIZE_TO_POINTER(function), &module) != 0)
        return 0;
    const UnwindIndex *index = module.dlfo_eh_frame;
    if (!index || memcmp(index->encodings, USUAL_ENCODINGS, sizeof USUAL_ENCODINGS) != 0)
        return 0;
    const intptr_t offset = (intptr_t)(function - (uintptr_t)index);
    const IndexEntry *entry =
        bsearch(&offset, index->entries, index->count, sizeof *entry, compare_entry);
    if (!entry)
        return 0;
    const FrameDescription *frame = GSIZE_TO_POINTER((intptr_t)index + entry->description);
    return (intptr_t)&frame->function + frame->function == (intptr_t)function ? frame->size : 0;
}

static uintptr_t dynamic_value(const struct link_map *module, ElfW(Sxword) tag) {
    for (const ElfW(Dyn) *entry = module->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

const char *import_at(uintptr_t word) {
    static const ElfW(Sxword) tables[][2] = {{DT_JMPREL, DT_PLTRELSZ}, {DT_RELA, DT_RELASZ}};
    struct dl_find_object found;
    if (_dl_find_object(GSIZE_TO_POINTER(word), &found) != 0)
        return NULL;
    const struct link_map *module = found.dlfo_link_map;
    const ElfW(Sym) *symbols = GSIZE_TO_POINTER(dynamic_value(module, DT_SYMTAB));
    const char *names = GSIZE_TO_POINTER(dynamic_value(module, DT_STRTAB));
    for (size_t t = 0; t < G_N_ELEMENTS(tables) && symbols && names; t++) {
        const ElfW(Rela) *fixes = GSIZE_TO_POINTER(dynamic_value(module, tables[t][0]));
        for (size_t i = 0; fixes && i < dynamic_value(module, tables[t][1]) / sizeof *fixes; i++)
            if (module->l_addr + fixes[i].r_offset == word && ELF64_R_SYM(fixes[i].r_info))
                return names + symbols[ELF64_R_SYM(fixes[i].r_info)].st_name;
    }
    return NULL;
}
