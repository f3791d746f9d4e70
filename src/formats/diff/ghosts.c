#include "formats/diff/ghosts.h"

#include "formats/diff/callouts.h"
#include "formats/export/page.h"
#include "formats/image/file.h"
#include "paint/picture_ink.h"
#include "scene/images/redactions.h"
#include "scene/paint.h"
#include "scene/query.h"
#include "scene/visibility/covers.h"

static const double GHOST_OPACITY = 0.35;

/* Of the picture of those that were partly hidden. */
static const double SHARPEST = 2, MOST_PIXELS = 16e6, LONGEST_SIDE = 16000;

/* A box or an ellipse that ran on under something else gives nothing away. */
static bool showed_whole(Scene *scene, const Visible *visible, size_t index) {
    g_autoptr(Picture) own = scene_record(scene, index);
    g_autoptr(Picture) seen = visible_picture(visible, index);
    const Rect bounds = transform_rect(scene_transform(scene, index), picture_bounds(own));
    return picture_equal(own, seen) &&
           (picture_survey(own).is_plain ||
            (rect_encloses(rect_grown(scene_clipped_part(scene, index, picture_bounds(own)), 1e-6),
                           bounds) &&
             !scene_is_overlaid(scene, index)));
}

static void add_copy(Scene *scene, const Scene *old, size_t index) {
    Entry ghost = scene_clone_entry(old, index);
    ghost.node.parent = 0;
    ghost.node.opacity = scene_opacity(old, index) * GHOST_OPACITY;
    property_set(&node_properties[NODE_ON_CLICK], &ghost.node, (Value){0});
    scene_insert_one(scene, scene_count(scene), ghost);
}

/* One image of them all, with what hid them, so that no format has more of them than that. */
static void add_picture(Scene *scene, Drawing *old, const Indexes *objects) {
    const Rect ink = rect_grown(visible_bounds(old->scene, objects), 16);
    const double fitting =
        MIN(sqrt(MOST_PIXELS / (ink.w * ink.h)), LONGEST_SIDE / MAX(ink.w, ink.h));
    const ExportOptions options = {
        .scale = MIN(fitting, SHARPEST), .has_background = true, .only = objects};
    g_auto(ExportPage) page = {0};
    g_autoptr(GBytes) png =
        export_page_draft(&page, old, &options, NULL) ? export_png(old, &options, NULL) : NULL;
    g_autoptr(Image) image = png ? image_decode(png, NULL, NULL) : NULL;
    if (!image)
        return;
    Entry ghost = image_entry_new(image, (Point){0});
    ghost.node.id = callout_id(scene, "removed");
    ghost.node.box = export_page_paper(&page);
    ghost.node.opacity = GHOST_OPACITY;
    scene_insert_one(scene, scene_count(scene), ghost);
}

void ghosts_add(Scene *scene, const Drawing *old, const Indexes *gone) {
    g_autoptr(Drawing) past = drawing_copy(old);
    redactions_share(scene, 0, scene_count(scene));
    if (gone->len == 0)
        return;
    redactions_share(past->scene, 0, scene_count(past->scene));
    redactions_carry(scene, past->scene);
    g_autoptr(Indexes) all = export_objects(past->scene, SCENE_NONE);
    g_autoptr(Visible) visible = visible_new(past->scene, all, NULL, NULL);
    g_autoptr(Indexes) partly_hidden = indexes_new();
    for (guint i = 0; i < gone->len; i++)
        if (showed_whole(past->scene, visible, INDEX_AT(gone, i)))
            add_copy(scene, past->scene, INDEX_AT(gone, i));
        else
            g_array_append_val(partly_hidden, INDEX_AT(gone, i));
    if (partly_hidden->len > 0)
        add_picture(scene, past, partly_hidden);
    redactions_share(scene, 0, scene_count(scene));
}
