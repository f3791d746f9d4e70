#include "inspect/memory.h"

#include "inspect/debug_unit.h"

#include <dlfcn.h>
#include <glib.h>
#include <link.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>

#ifdef HAVE_LIBDW
#include <dwarf.h>
#include <elfutils/libdwfl.h>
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
    if (g_str_has_suffix(line, " (deleted)"))
        *strrchr(line, ' ') = 0;
    const char *file = strrchr(line, '/');
    if (file) /* a plug-in is mapped from a copy in memory */
        file += strlen(g_str_has_prefix(file, "/memfd:") ? "/memfd:" : "/");
    g_autofree char *name = g_utf8_make_valid(file                     ? file
                                              : strstr(line, "[heap]") ? "heap"
                                                                       : "anonymous",
                                              -1);
    const char *end = NULL;
    g_utf8_validate_len(name, MIN(strlen(name), sizeof region.mapping.module - 1), &end);
    memcpy(region.mapping.module, name, (size_t)(end - name));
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
    /* An allocator may have opened up since what it had only reserved. */
    const Region *known = find_region(regions, address);
    if (g_get_monotonic_time() - read_at > G_USEC_PER_SEC || !known ||
        known->mapping.permissions[0] != 'r') {
        read_regions(regions);
        read_at = g_get_monotonic_time();
    }
    const Region *region = find_region(regions, address);
    return region ? region->mapping : (Mapping){0};
}

static const char *lasting_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_intern_string(valid);
}

static const char *file_of(const struct link_map *loaded) {
    return *loaded->l_name ? loaded->l_name : "/proc/self/exe";
}

#ifdef HAVE_LIBDW

static const char *file_name_of(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    return lasting_text(name);
}

/* The usual search would ask debuginfod servers, and this program never uses the network. */
static int find_no_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                              const char *file, const char *link, GElf_Word crc, char **found) {
    (void)module, (void)data, (void)name, (void)base, (void)file, (void)link, (void)crc,
        (void)found;
    return -1;
}

/* The file may have been rebuilt since it was loaded, and would then name the wrong functions. */
static bool is_as_loaded(Dwfl_Module *module) {
    const unsigned char *build_id = NULL;
    GElf_Addr at = 0;
    const int length = dwfl_module_build_id(module, &build_id, &at);
    return length <= 0 || (mapping_at(at).permissions[0] == 'r' &&
                           memcmp(GSIZE_TO_POINTER(at), build_id, (size_t)length) == 0);
}

/* Each module is read by itself when first asked about, so one loaded late is like any other. */
static Dwfl_Module *module_of(const struct link_map *loaded, uintptr_t address) {
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_no_debug_file};
    static GHashTable *sessions;
    if (!sessions)
        sessions = g_hash_table_new(NULL, NULL);
    Dwfl *session = g_hash_table_lookup(sessions, loaded);
    if (!session && (session = dwfl_begin(&callbacks))) {
        const char *path = file_of(loaded);
        dwfl_report_elf(session, path, path, -1, loaded->l_addr, true);
        dwfl_report_end(session, NULL, NULL);
        g_hash_table_insert(sessions, (void *)loaded, session);
    }
    Dwfl_Module *module = dwfl_addrmodule(session, address);
    return module && is_as_loaded(module) ? module : NULL;
}

typedef struct {
    Dwarf_Addr address;
    Origin *origin;
} Search;

/* dwarf_decl_file in libdw 0.188 takes file 0 for none, but Clang gives that to the main source. */
static const char *source_of(Dwarf_Die *function) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    Dwarf_Die unit;
    Dwarf_Files *files = NULL;
    if (!dwarf_attr_integrate(function, DW_AT_decl_file, &attribute) ||
        dwarf_formudata(&attribute, &number) != 0 ||
        !dwarf_cu_die(attribute.cu, &unit, NULL, NULL, NULL, NULL, NULL, NULL) ||
        dwarf_getsrcfiles(&unit, &files, NULL) != 0)
        return NULL;
    return dwarf_filesrc(files, number, NULL, NULL);
}

static const char *whole_path(Dwarf_Die *function, const char *path) {
    Dwarf_Die unit;
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(
        dwarf_attr(dwarf_diecu(function, &unit, NULL, NULL), DW_AT_comp_dir, &attribute));
    g_autofree char *whole =
        folder && !g_path_is_absolute(path) ? g_build_filename(folder, path, NULL) : g_strdup(path);
    return g_intern_string(whole);
}

static int take_if_it_holds(Dwarf_Die *function, void *data) {
    const Search *search = data;
    if (dwarf_haspc(function, search->address) <= 0)
        return DWARF_CB_OK;
    const char *path = source_of(function);
    if (path && dwarf_decl_line(function, &search->origin->line) == 0) {
        search->origin->file = file_name_of(path);
        search->origin->path = whole_path(function, path);
    }
    return DWARF_CB_ABORT;
}

/* Unit by unit, because Clang writes no index of addresses. */
static Dwarf_Die *unit_holding(Dwfl_Module *module, uintptr_t address, Dwarf_Addr *bias) {
    Dwarf_Die *unit = dwfl_module_nextcu(module, NULL, bias);
    while (unit && dwarf_haspc(unit, address - *bias) <= 0)
        unit = dwfl_module_nextcu(module, unit, bias);
    return unit;
}

Dwarf_Die *debug_unit_of(uintptr_t function) {
    Dl_info info;
    struct link_map *loaded = NULL;
    if (!dladdr1(GSIZE_TO_POINTER(function), &info, (void **)&loaded, RTLD_DL_LINKMAP))
        return NULL;
    Dwfl_Module *module = module_of(loaded, function);
    return module ? unit_holding(module, function, &(Dwarf_Addr){0}) : NULL;
}

/* What `make install` adds to the program, since strip leaves it there. */
static const Elf_Data *installed_origins(Dwfl_Module *module) {
    Dwarf_Addr bias = 0;
    Elf *elf = dwfl_module_getelf(module, &bias);
    size_t names = 0;
    if (!elf || elf_getshdrstrndx(elf, &names) != 0)
        return NULL;
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (gelf_getshdr(section, &header) &&
            g_strcmp0(elf_strptr(elf, names, header.sh_name), ".dyndraw.origins") == 0)
            return elf_getdata(section, NULL);
    return NULL;
}

/* Each line is "offset symbol", and for a function goes on " path line". */
static void read_installed_origin(Dwfl_Module *module, Origin *origin) {
    const Elf_Data *list = installed_origins(module);
    g_autofree char *key = g_strdup_printf("\n%zx ", (size_t)origin->offset);
    const char *start = list ? memmem(list->d_buf, list->d_size, key, strlen(key)) : NULL;
    if (!start)
        return;
    start += strlen(key);
    const size_t room = list->d_size - (size_t)(start - (const char *)list->d_buf);
    const char *end = memchr(start, '\n', room);
    g_autofree char *line = g_strndup(start, end ? (size_t)(end - start) : room);
    g_auto(GStrv) fields = g_strsplit(line, " ", 3);
    origin->symbol = lasting_text(*fields ? *fields : "");
    if (g_strv_length(fields) == 3) {
        origin->path = g_intern_string(fields[1]);
        origin->file = file_name_of(fields[1]);
        origin->line = (int)g_ascii_strtoll(fields[2], NULL, 10);
    }
}

static void read_symbol_table(Dwfl_Module *module, uintptr_t address, Origin *origin) {
    GElf_Off offset = 0;
    GElf_Sym symbol;
    const char *name = dwfl_module_addrinfo(module, address, &offset, &symbol, NULL, NULL, NULL);
    if (!name || offset != 0)
        return;
    origin->symbol = lasting_text(name);
    Dwarf_Addr bias = 0;
    Dwarf_Die *unit =
        GELF_ST_TYPE(symbol.st_info) == STT_FUNC ? unit_holding(module, address, &bias) : NULL;
    if (unit)
        dwarf_getfuncs(unit, take_if_it_holds, &(Search){address - bias, origin}, 0);
}

static void read_symbol(const struct link_map *loaded, uintptr_t address, Origin *origin) {
    Dwfl_Module *module = module_of(loaded, address);
    if (module)
        read_symbol_table(module, address, origin);
    if (module && origin->is_in_program && !origin->file)
        read_installed_origin(module, origin);
}

#else

static void read_symbol(const struct link_map *loaded, uintptr_t address, Origin *origin) {
    (void)loaded, (void)address, (void)origin;
}

#endif

const Origin *origin_of(uintptr_t address) {
    static GHashTable *origins;
    if (!origins)
        origins = g_hash_table_new(NULL, NULL);
    void *pointer = GSIZE_TO_POINTER(address);
    Origin *origin = g_hash_table_lookup(origins, pointer);
    if (origin)
        return origin;
    origin = g_new0(Origin, 1);
    origin->address = address;
    g_hash_table_insert(origins, pointer, origin);
    Dl_info info;
    struct link_map *loaded = NULL;
    if (dladdr1(pointer, &info, (void **)&loaded, RTLD_DL_LINKMAP)) {
        origin->module = lasting_text(mapping_at((uintptr_t)info.dli_fbase).module);
        origin->offset = address - loaded->l_addr;
        origin->is_in_program = !*loaded->l_name;
        struct stat status;
        origin->built_at = stat(file_of(loaded), &status) == 0 ? status.st_mtime : 0;
        read_symbol(loaded, address, origin);
    }
    return origin;
}
