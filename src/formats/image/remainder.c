#include "formats/image/remainder.h"

#include "base/progress.h"
#include "formats/image/file.h"
#include "formats/image/header.h"
#include "object/pixels.h"
#include "paint/image/loading.h"
#include "paint/image/view.h"

#include <string.h>

enum { KEY_DIGITS = 16, KEPT_BYTES_LIMIT = 256 << 20 };

/* An SVG is drawn with at least this many pixels, but no more than so many to each of its own. */
static const double ARTWORK_PIXELS = 4e6, MOST_ARTWORK_DENSITY = 32;

typedef struct {
    Image *image;
    Rect area;
    const cairo_region_t *hidden;
} Cutting;

/* In the pixels of the image, and then mapped. */
static GArray *hidden_rects(const Cutting *cutting, Transform map) {
    GArray *rects = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (int i = 0; i < cairo_region_num_rectangles(cutting->hidden); i++) {
        cairo_rectangle_int_t r;
        cairo_region_get_rectangle(cutting->hidden, i, &r);
        const Rect rect = transform_rect(
            map, rect_moved((Rect){r.x, r.y, r.width, r.height}, rect_origin(cutting->area)));
        g_array_append_val(rects, rect);
    }
    return rects;
}

/* Of the file, and then of `hidden`, which may be NULL. */
static char *digest_of(GBytes *file, const cairo_region_t *hidden) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file));
    for (int i = 0; hidden && i < cairo_region_num_rectangles(hidden); i++) {
        cairo_rectangle_int_t r;
        cairo_region_get_rectangle(hidden, i, &r);
        g_checksum_update(sum, (const guchar *)&r, sizeof r);
    }
    return g_strdup(g_checksum_get_string(sum));
}

/* The pixels of a PNG show exactly where it is black. Of other files, the key vouches for that. */
static char *remainder_key(GBytes *file, const cairo_region_t *hidden) {
    g_autofree char *digest = digest_of(file, raster_kind(file) == RASTER_PNG ? NULL : hidden);
    return g_strdup_printf(REMAINDER_PREFIX "%.*s", KEY_DIGITS, digest);
}

static Image *unloaded_or_same(Image *image) {
    Image *unloaded = image_unloaded(image);
    return unloaded ? unloaded : image_ref(image);
}

static Image *cut_of(const Cutting *cutting, Image *image) {
    g_autoptr(GArray) hidden = hidden_rects(cutting, TRANSFORM_IDENTITY);
    return image_cut(image, cutting->area, (const Rect *)(void *)hidden->data, hidden->len);
}

/* An image that has no pixels yet is left so. */
static bool is_black_where_hidden(const Cutting *cutting) {
    Image *own = cutting->image;
    g_autoptr(Image) image = image_pixel_weight(own) > 0 ? image_ref(own) : unloaded_or_same(own);
    g_autoptr(Image) cut = cut_of(cutting, image);
    return cut_hides_only_black(cut);
}

static bool is_whole(const Cutting *cutting) {
    return rect_equal(cutting->area, rect_of_size(image_size(cutting->image)));
}

static bool has_remainder_key(const Image *image, const cairo_region_t *hidden) {
    g_autofree char *key =
        image_is_remainder(image) ? remainder_key(image_source(image)->bytes, hidden) : NULL;
    return g_strcmp0(key, image_source(image)->key) == 0;
}

/* Whether the image is already what is left, as in a drawing that was just opened. Its bytes then
 * stay, so it loses nothing by being saved again. */
static bool is_own_remainder(const Cutting *cutting) {
    return is_whole(cutting) && has_remainder_key(cutting->image, cutting->hidden) &&
           (raster_kind(image_source(cutting->image)->bytes) != RASTER_PNG ||
            is_black_where_hidden(cutting));
}

static char *describe_region(const cairo_region_t *region) {
    g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
    return digest_of(nothing, region);
}

void image_presume_remainder(Image *image, const cairo_region_t *hidden) {
    if (has_remainder_key(image, hidden))
        image_presume(image, describe_region(hidden));
}

static bool is_presumed_remainder(const Cutting *cutting) {
    g_autofree char *hidden = describe_region(cutting->hidden);
    return is_whole(cutting) && g_strcmp0(hidden, image_presumption(cutting->image)) == 0;
}

/* From an image's upright pixels to those that its file stores. */
static Transform to_stored(guint8 orientation, Size size) {
    const Transform turns[] = {
        [0] = TRANSFORM_IDENTITY,
        [2] = {.xx = -1, .yy = 1, .dx = size.w},
        [3] = {.xx = -1, .yy = -1, .dx = size.w, .dy = size.h},
        [4] = {.xx = 1, .yy = -1, .dy = size.h},
        [5] = {.xy = 1, .yx = 1},
        [6] = {.xy = 1, .yx = -1, .dy = size.w},
        [7] = {.xy = -1, .yx = -1, .dx = size.h, .dy = size.w},
        [8] = {.xy = -1, .yx = 1, .dx = size.h},
    };
    return turns[orientation];
}

/* It stays turned as it is stored, and so keeps its blocks. NULL if it cannot be cut that way. */
static GBytes *cut_jpeg_file(const Cutting *cutting) {
    GBytes *own = image_source(cutting->image)->bytes;
    if (raster_kind(own) != RASTER_JPEG)
        return NULL;
    const guint8 orientation = image_file_orientation(own);
    const Transform turn = to_stored(orientation, image_size(cutting->image));
    g_autoptr(GArray) hidden = hidden_rects(cutting, turn);
    GBytes *file = jpeg_cut(own, transform_rect(turn, cutting->area), (Rect *)(void *)hidden->data,
                            hidden->len);
    if (!file || !orientation)
        return file;
    GByteArray *turned = g_bytes_unref_to_array(file);
    jpeg_add_orientation(turned, orientation);
    return g_byte_array_free_to_bytes(turned);
}

/* Its size stays, so crops and redactions count the same pixels as before. */
static GBytes *svg_of_pixels(Image *cut) {
    const Size size = image_size(cut);
    const double density = MIN(sqrt(ARTWORK_PIXELS / (size.w * size.h)), MOST_ARTWORK_DENSITY);
    g_autoptr(Image) flat = image_flattened(cut, (Size){size.w * density, size.h * density});
    g_autoptr(GBytes) png = png_encode(image_pixels(flat));
    g_autofree char *uri = image_source_uri(&(ImageSource){.mime_type = "image/png", .bytes = png});
    char *svg = g_strdup_printf(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d'>"
        "<image width='100%%' height='100%%' preserveAspectRatio='none' href='%s'/></svg>",
        (int)size.w, (int)size.h, uri);
    return g_bytes_new_take(svg, strlen(svg));
}

/* Takes the file, which may be NULL. It is read as it will be when the drawing is opened. */
static Image *image_of_file(GBytes *file, const cairo_region_t *hidden) {
    g_autoptr(GBytes) taken = file;
    Image *image = taken ? image_skim(taken, REMAINDER_PREFIX, NULL) : NULL;
    if (image)
        image_set_key(image, remainder_key(image_source(image)->bytes, hidden));
    return image;
}

static bool is_lossy_webp(GBytes *file) {
    return raster_kind(file) == RASTER_WEBP && raster_header(RASTER_WEBP, file).is_lossy;
}

/* NULL only if the work is cancelled. */
static Image *remainder_new(const Cutting *cutting) {
    if (is_own_remainder(cutting))
        return unloaded_or_same(cutting->image);
    g_autoptr(Image) cut = cut_of(cutting, cutting->image);
    Image *left = image_of_file(cut_jpeg_file(cutting), cutting->hidden);
    if (!left && image_has_artwork(cut))
        left = image_of_file(svg_of_pixels(cut), cutting->hidden);
    if (!left && image_is_photo(cut))
        left = image_of_file(jpeg_encode(cut), cutting->hidden);
    if (!left && is_lossy_webp(image_source(cutting->image)->bytes))
        left = image_of_file(webp_encode(image_pixels(cut)), cutting->hidden);
    return left || work_is_cancelled() ? left : image_of_file(png_encode(image_pixels(cut)), NULL);
}

typedef struct {
    char *request;
    Image *left;
    size_t weight;
} Kept;

static GQueue kept = G_QUEUE_INIT; /* the most recently used first */
static size_t kept_weight;

static char *describe(const Cutting *cutting) {
    const ImageSource *source = image_source(cutting->image);
    g_autofree char *digest = digest_of(source->bytes, cutting->hidden);
    const Rect area = cutting->area;
    return g_strdup_printf("%s %d %d %d %d %s", digest, (int)area.x, (int)area.y, (int)area.w,
                           (int)area.h, source->key);
}

static int compare_requests(const void *known, const void *request) {
    return strcmp(((const Kept *)known)->request, request);
}

static void keep(const char *request, Image *left) {
    const Kept fresh = {g_strdup(request), left,
                        g_bytes_get_size(image_source(left)->bytes) + image_pixel_weight(left)};
    for (kept_weight += fresh.weight; kept_weight > KEPT_BYTES_LIMIT && kept.length > 0;) {
        g_autofree Kept *oldest = g_queue_pop_tail(&kept);
        kept_weight -= oldest->weight;
        g_free(oldest->request);
        image_unref(oldest->left);
    }
    g_queue_push_head(&kept, g_memdup2(&fresh, sizeof fresh));
}

/* For work that is cancelled, or will be refused. It has nothing of the image, in case it is not.
 */
static Image *blank(void) {
    return image_new(
        (Pixels){g_new0(uint32_t, 1), 1, 1},
        (ImageSource){g_strdup(REMAINDER_PREFIX), "image/png", g_bytes_new_static("", 0)});
}

Image *image_remainder(Image *image, Rect area, const cairo_region_t *hidden) {
    const Cutting cutting = {image, area, hidden};
    if ((cairo_region_is_empty(hidden) && is_whole(&cutting)) || is_presumed_remainder(&cutting))
        return image_ref(image);
    if (work_is_cancelled())
        return blank();
    g_autofree char *request = describe(&cutting);
    GList *known = g_queue_find_custom(&kept, request, compare_requests);
    if (known) {
        g_queue_unlink(&kept, known);
        g_queue_push_head_link(&kept, known);
    } else {
        g_autoptr(Image) left = remainder_new(&cutting);
        if (!left || work_is_cancelled() || image_fault(image))
            return blank();
        keep(request, g_steal_pointer(&left));
    }
    return unloaded_or_same(((Kept *)kept.head->data)->left);
}
