#include "editor/banner.h"

#include "editor/editor.h"

void banner_show(Editor *editor, BannerTopic topic, const BannerChoice *choices, const char *format,
                 ...) {
    va_list arguments;
    va_start(arguments, format);
    banner_close(editor, topic);
    editor->interface.banners[topic] = (Banner){g_strdup_vprintf(format, arguments), choices};
    va_end(arguments);
}

void banner_close(Editor *editor, BannerTopic topic) {
    g_clear_pointer(&editor->interface.banners[topic].text, g_free);
}

void banner_choose(Editor *editor, BannerTopic topic, int choice) {
    const BannerChoice chosen = editor->interface.banners[topic].choices[choice];
    banner_close(editor, topic);
    if (chosen.run)
        chosen.run(editor);
}
