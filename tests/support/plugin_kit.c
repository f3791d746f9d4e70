#include "support/plugin_kit.h"

#include "support/support.h"

#include <stdio.h>

char *build_plugin(const char *folder, const char *name, const char *source) {
    return build_plugin_with("", folder, name, source);
}

char *build_plugin_with(const char *flags, const char *folder, const char *name,
                        const char *source) {
    g_autofree char *text = g_strconcat("#include \"catalog/dyndraw.h\"\n", source, NULL);
    g_autofree char *source_file = write_text(folder, "plugin.c", text);
    g_autofree char *built = g_build_filename(folder, "plugin.built", NULL);
    g_autofree char *command = g_strdup_printf("%s %s -shared -fPIC '-I%s/src' '%s' -o '%s'",
                                               COMPILER, flags, SOURCE_FOLDER, source_file, built);
    g_autofree char *messages = NULL, *bytes = NULL;
    int status = 0;
    ck_assert(g_spawn_command_line_sync(command, NULL, &messages, &status, NULL));
    ck_assert_msg(status == 0, "%.1500s", messages);

    size_t size = 0;
    char *path = g_build_filename(folder, name, NULL);
    ck_assert(g_file_get_contents(built, &bytes, &size, NULL));
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return path;
}
