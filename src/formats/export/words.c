/* Exports the words that can be seen in a drawing, as plain text. */
#include "formats/export/page.h"
#include "object/croppable.h"
#include "paint/culling/seen_text.h"
#include "paint/picture_ink.h"
#include "scene/query.h"

static void add_text(void *out, const ShapedText *text) {
    GString *lines = out;
    g_autofree char *words = seen_words(text, false);
    if (seen_glyph_count(text) > 0)
        g_string_append_printf(lines, "%s%s", lines->len > 0 ? "\n" : "", words);
}

GBytes *export_words(Drawing *drawing, const ExportOptions *options, GError **error) {
    g_auto(ExportPage) page = {0};
    if (!export_page_plan(&page, drawing, options, error))
        return NULL;
    g_autoptr(Visible) visible = export_page_visible(&page, drawing->scene, NULL);
    g_autoptr(GString) lines = g_string_new(NULL);
    progress_stage(options->progress, 1);
    for (guint i = 0;
         i < page.objects->len && progress_step(options->progress, i, page.objects->len); i++) {
        const size_t index = INDEX_AT(page.objects, i);
        /* Sifting an image is slow, and gives no words. */
        if (object_shows_image(scene_object(drawing->scene, index)) &&
            rect_is_nowhere(scene_caption_box(drawing->scene, index)) &&
            croppable_of(scene_object(drawing->scene, index)).vtable)
            continue;
        g_autoptr(Picture) picture = visible_picture(visible, index);
        if (picture)
            picture_visit_texts(picture, add_text, lines);
    }
    return export_goes_on(options, error) ? g_string_free_to_bytes(g_steal_pointer(&lines)) : NULL;
}
