#include "catalog/plugins.h"

#include "catalog/catalog.h"
#include "catalog/plugin_loader.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    char *path; /* absolute */
    bool is_from_folder;
    const ObjectType *const *types;
} Plugin;

static GList *plugins; /* in the order they were added */

static Plugin *plugin_in_file(const char *path) {
    struct stat wanted, other;
    for (const GList *link = stat(path, &wanted) == 0 ? plugins : NULL; link; link = link->next) {
        Plugin *plugin = link->data;
        if (stat(plugin->path, &other) == 0 && other.st_dev == wanted.st_dev &&
            other.st_ino == wanted.st_ino)
            return plugin;
    }
    return NULL;
}

static char *load(Plugin *plugin, const char *shown_path) {
    g_autofree char *reason = NULL;
    const ObjectType *const *types = plugin_open(plugin->path, MAP_A_COPY, &reason);
    if (!reason)
        reason = catalog_replace(plugin->types, types);
    if (!reason) {
        plugin->types = types;
        return NULL;
    }
    g_autofree char *refusal = g_strconcat(shown_path, ": ", reason, NULL);
    return g_utf8_make_valid(g_strdelimit(refusal, "\n", ' '), -1);
}

static char *add(const char *path, bool is_from_folder) {
    if (plugin_in_file(path))
        return NULL;
    /* Not made canonical, since ".." after a symbolic link is for the kernel to resolve. */
    g_autofree char *here = g_get_current_dir();
    Plugin plugin = {g_build_filename(g_path_is_absolute(path) ? "/" : here, path, NULL),
                     is_from_folder, NULL};
    char *refusal = load(&plugin, path);
    if (refusal)
        g_free(plugin.path);
    else
        plugins = g_list_append(plugins, g_memdup2(&plugin, sizeof plugin));
    return refusal;
}

char *plugins_add(const char *path) {
    return add(path, false);
}

/* Takes both, either of which may be NULL. */
static char *joined(char *lines, char *more) {
    if (!lines || !more)
        return lines ? lines : more;
    char *all = g_strconcat(lines, "\n", more, NULL);
    g_free(lines);
    g_free(more);
    return all;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(a, b);
}

char *plugins_add_folder(void) {
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "dyndraw", "plugins", NULL);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    GList *paths = NULL;
    for (const char *name; files && (name = g_dir_read_name(files));)
        if (*name != '.' && g_str_has_suffix(name, ".so"))
            paths =
                g_list_insert_sorted(paths, g_build_filename(folder, name, NULL), compare_paths);
    char *refusals = NULL;
    for (const GList *link = paths; link; link = link->next)
        refusals = joined(refusals, add(link->data, true));
    g_list_free_full(paths, g_free);
    return refusals;
}

static void drop_those_removed(void) {
    for (GList *link = plugins, *next = NULL; link; link = next) {
        Plugin *plugin = link->data;
        next = link->next;
        if (!plugin->is_from_folder || g_file_test(plugin->path, G_FILE_TEST_EXISTS))
            continue;
        g_free(catalog_replace(plugin->types, NULL));
        g_free(plugin->path);
        g_free(plugin);
        plugins = g_list_delete_link(plugins, link);
    }
}

char *plugins_reload(size_t *loaded) {
    char *refusals = NULL;
    size_t failed = 0;
    drop_those_removed();
    for (const GList *link = plugins; link; link = link->next) {
        Plugin *plugin = link->data;
        char *refusal = load(plugin, plugin->path);
        failed += refusal != NULL;
        refusals = joined(refusals, refusal);
    }
    refusals = joined(refusals, plugins_add_folder());
    *loaded = g_list_length(plugins) - failed;
    return refusals;
}

const ObjectType *const *plugin_types(const char *path) {
    const Plugin *plugin = plugin_in_file(path);
    return plugin ? plugin->types : NULL;
}

bool type_is_from_plugin(const ObjectType *type) {
    for (const GList *link = plugins; link; link = link->next)
        for (const ObjectType *const *own = ((const Plugin *)link->data)->types; *own; own++)
            if (*own == type)
                return true;
    return false;
}
