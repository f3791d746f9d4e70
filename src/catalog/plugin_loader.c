#include "catalog/plugin_loader.h"

#include "catalog/dyndraw.h"

#include <dlfcn.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* The path of a copy in memory, which goes with the process. Its descriptor stays open, so no later
 * copy has the same path, and a debugger can read it. */
static char *copy_of(const char *path, const char *bytes, size_t size, char **refusal) {
    enum { LONGEST_NAME = 200 };
    g_autofree char *base = g_path_get_basename(path), *name = g_strndup(base, LONGEST_NAME);
    g_autofree char *process = g_file_read_link("/proc/self", NULL);
    const int copy = process ? memfd_create(name, MFD_CLOEXEC) : -1;
    if (copy >= 0 && write(copy, bytes, size) == (ssize_t)size) {
        /* By its date, the overlay tells whether the source has changed since. */
        struct stat original;
        if (stat(path, &original) == 0)
            futimens(copy, (struct timespec[]){original.st_atim, original.st_mtim});
        return g_strdup_printf("/proc/%s/fd/%d", process, copy);
    }
    *refusal = g_strconcat("it cannot be copied: ", g_strerror(errno), NULL);
    if (copy >= 0)
        close(copy);
    return NULL;
}

/* The loader would crash on a library that the linker is still writing. */
static const char *find_file_fault(const char *bytes, size_t size) {
    ElfW(Ehdr) header;
    if (size < sizeof header || memcmp(bytes, ELFMAG, SELFMAG) != 0)
        return "it is not a shared library";
    memcpy(&header, bytes, sizeof header);
    if (header.e_type != ET_DYN || header.e_phentsize != sizeof(ElfW(Phdr)))
        return "it is not a shared library for this machine; build it with -shared -fPIC";
    if (header.e_phoff > size || header.e_phnum > (size - header.e_phoff) / sizeof(ElfW(Phdr)))
        return "it is cut short";
    for (size_t i = 0; i < header.e_phnum; i++) {
        ElfW(Phdr) segment;
        memcpy(&segment, bytes + header.e_phoff + i * sizeof segment, sizeof segment);
        if (segment.p_offset > size || segment.p_filesz > size - segment.p_offset)
            return "it is cut short";
    }
    return NULL;
}

static char *read_library(const char *path, size_t *size, char **refusal) {
    char *bytes = NULL;
    const char *fault = NULL;
    if (g_access(path, R_OK) != 0)
        fault = g_strerror(errno);
    else if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
             !g_file_get_contents(path, &bytes, size, NULL))
        fault = "it is not a file that can be read";
    else
        fault = find_file_fault(bytes, *size);
    if (fault) {
        g_clear_pointer(&bytes, g_free);
        *refusal = g_strdup(fault);
    }
    return bytes;
}

static char *find_entry_fault(const DyndrawPlugin *entry) {
    if (!entry)
        return g_strdup("it has no symbol dyndraw_plugin; define it with DYNDRAW_PLUGIN");
    if (entry->version != DYNDRAW_PLUGIN_VERSION)
        return g_strdup_printf("it is for version %u of the plug-in interface, and this dyndraw "
                               "has version %d; rebuild it",
                               entry->version, DYNDRAW_PLUGIN_VERSION);
    if (entry->layout != DYNDRAW_LAYOUT)
        return g_strdup("it was built with other struct layouts; rebuild it with the headers of "
                        "this dyndraw");
    return entry->types && *entry->types ? NULL : g_strdup("it lists no types");
}

static char *loader_error(const char *mapped) {
    g_autofree char *prefix = g_strconcat(mapped, ": ", NULL);
    const char *message = dlerror();
    return g_strdup(g_str_has_prefix(message, prefix) ? message + strlen(prefix) : message);
}

const ObjectType *const *plugin_open(const char *path, MapMode mode, char **refusal) {
    size_t size = 0;
    g_autofree char *bytes = read_library(path, &size, refusal);
    if (!bytes)
        return NULL;
    g_autofree char *mapped =
        mode == MAP_A_COPY ? copy_of(path, bytes, size, refusal) : g_strdup(path);
    if (!mapped)
        return NULL;
    /* A missing symbol shows now, and a new build does not bind to the symbols of an old one. */
    void *handle = dlopen(mapped, RTLD_NOW | RTLD_LOCAL);
    const DyndrawPlugin *entry = handle ? dlsym(handle, "dyndraw_plugin") : NULL;
    *refusal = handle ? find_entry_fault(entry) : loader_error(mapped);
    return entry && !*refusal ? entry->types : NULL;
}
