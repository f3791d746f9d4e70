#include "inspect/memory.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#ifdef HAVE_LIBDW
#include <elfutils/libdwfl.h>
#include <unistd.h>
#endif

typedef struct {
    uintptr_t start, end;
    Mapping mapping;
} Region;

/* A line is "start-end permissions offset device inode path". */
static Region parse_region(char *line) {
    Region region = {.start = g_ascii_strtoull(line, &line, 16)};
    region.end = g_ascii_strtoull(line + 1, &line, 16);
    g_strlcpy(region.mapping.permissions, line + 1, sizeof region.mapping.permissions);
    const char *slash = strrchr(line, '/');
    g_autofree char *name = g_utf8_make_valid(slash                    ? slash + 1
                                              : strstr(line, "[heap]") ? "heap"
                                                                       : "anonymous",
                                              -1);
    g_utf8_strncpy(region.mapping.module, name, sizeof region.mapping.module / 4 - 1);
    return region;
}

static void read_regions(GArray *regions) {
    g_autofree char *text = NULL;
    g_array_set_size(regions, 0);
    if (!g_file_get_contents("/proc/self/maps", &text, NULL, NULL))
        return;
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    for (char **line = lines; *line; line++) {
        const Region region = parse_region(*line);
        g_array_append_val(regions, region);
    }
}

static const Region *find_region(const GArray *regions, uintptr_t address) {
    for (guint i = 0; i < regions->len; i++) {
        const Region *region = &g_array_index(regions, Region, i);
        if (address >= region->start && address < region->end)
            return region;
    }
    return NULL;
}

Mapping mapping_at(uintptr_t address) {
    /* The panel asks at every frame, and the list is slow to read. */
    static GArray *regions;
    static gint64 read_at;
    if (!regions)
        regions = g_array_new(FALSE, FALSE, sizeof(Region));
    if (g_get_monotonic_time() - read_at > G_USEC_PER_SEC || !find_region(regions, address)) {
        read_regions(regions);
        read_at = g_get_monotonic_time();
    }
    const Region *region = find_region(regions, address);
    return region ? region->mapping : (Mapping){0};
}

#ifdef HAVE_LIBDW

/* The usual search would ask debuginfod servers, and this program never uses the network. */
static int find_no_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                              const char *file, const char *link, GElf_Word crc, char **found) {
    (void)module, (void)data, (void)name, (void)base, (void)file, (void)link, (void)crc,
        (void)found;
    return -1;
}

static const char *look_up_name(uintptr_t address) {
    static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_linux_proc_find_elf,
                                             .find_debuginfo = find_no_debug_file};
    static Dwfl *process;
    if (!process && (process = dwfl_begin(&callbacks))) {
        dwfl_linux_proc_report(process, getpid());
        dwfl_report_end(process, NULL, NULL);
    }
    Dwfl_Module *module = dwfl_addrmodule(process, address);
    GElf_Off offset = 0;
    GElf_Sym symbol;
    const char *name =
        module ? dwfl_module_addrinfo(module, address, &offset, &symbol, NULL, NULL, NULL) : NULL;
    return offset == 0 ? name : NULL;
}

const char *name_at(uintptr_t address) {
    static GHashTable *names;
    if (!names)
        names = g_hash_table_new(NULL, NULL);
    void *key = GSIZE_TO_POINTER(address);
    if (!g_hash_table_contains(names, key))
        g_hash_table_insert(names, key, (void *)look_up_name(address));
    return g_hash_table_lookup(names, key);
}

#else

const char *name_at(uintptr_t address) {
    (void)address;
    return NULL;
}

#endif
