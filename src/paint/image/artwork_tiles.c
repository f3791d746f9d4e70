#include "paint/image/artwork_tiles.h"

#include "paint/image/view.h"

#include "base/progress.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MOST_SHEETS = 1024, MOST_PIXELS = 32 * ARTWORK_TILE_SIDE * ARTWORK_TILE_SIDE };

/* The window asks again and again for what it lacks, so an older request is of a past zoom. */
static const gint64 REQUEST_LIFE = 250 * G_TIME_SPAN_MILLISECOND;

typedef struct {
    GBytes *identity;
    Size whole;
    Rect part;
    Image *image; /* until it is rendered */
    Image *sheet; /* from then on; NULL if that failed */
    gint64 wanted_at;
} Sheet;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GQueue kept, wanted; /* of Sheet, the latest first */
static Sheet *under_way;
static double kept_pixels;
static bool has_thread;
static atomic_uint done;
static _Thread_local unsigned missed;

static void sheet_free(void *self) {
    Sheet *sheet = self;
    g_bytes_unref(sheet->identity);
    g_clear_pointer(&sheet->image, image_unref);
    g_clear_pointer(&sheet->sheet, image_unref);
    g_free(sheet);
}

static Sheet *sheet_copy(const Sheet *request) {
    g_bytes_ref(request->identity);
    image_ref(request->image);
    return g_memdup2(request, sizeof *request);
}

/* After one tile has failed, the others of that size would only take as long to fail. */
static int sheet_compare(const void *first, const void *second) {
    const Sheet *known = first, *request = second;
    const bool has_failed = !known->image && !known->sheet;
    return !(known->whole.w == request->whole.w && known->whole.h == request->whole.h &&
             (has_failed || rect_equal(known->part, request->part)) &&
             g_bytes_equal(known->identity, request->identity));
}

/* Takes the tile. Called and returns with the lock held. False if the work was cancelled. */
static bool render_and_keep(Sheet *sheet) {
    pthread_mutex_unlock(&lock);
    const Pixels pixels = image_render(sheet->image, sheet->whole, sheet->part);
    pthread_mutex_lock(&lock);
    sheet->sheet = pixels.argb ? image_new(pixels, (ImageSource){0}) : NULL;
    if (work_is_cancelled()) {
        sheet_free(sheet);
        return false;
    }
    g_clear_pointer(&sheet->image, image_unref);
    g_queue_push_head(&kept, sheet);
    kept_pixels += sheet->part.w * sheet->part.h;
    while (kept.length > MOST_SHEETS || kept_pixels > MOST_PIXELS) {
        Sheet *oldest = g_queue_pop_tail(&kept);
        kept_pixels -= oldest->part.w * oldest->part.h;
        sheet_free(oldest);
    }
    return true;
}

static void *render_wanted(void *unused) {
    pthread_mutex_lock(&lock);
    while ((under_way = g_queue_pop_head(&wanted))) {
        if (g_get_monotonic_time() - under_way->wanted_at < REQUEST_LIFE)
            render_and_keep(under_way);
        else
            sheet_free(under_way);
        done++;
    }
    has_thread = false;
    pthread_mutex_unlock(&lock);
    return unused;
}

static void move_to_head(GQueue *queue, GList *link) {
    g_queue_unlink(queue, link);
    g_queue_push_head_link(queue, link);
}

static void want(const Sheet *request) {
    missed++;
    if (under_way && sheet_compare(under_way, request) == 0)
        return;
    GList *earlier = g_queue_find_custom(&wanted, request, sheet_compare);
    if (earlier)
        move_to_head(&wanted, earlier);
    else
        g_queue_push_head(&wanted, sheet_copy(request));
    ((Sheet *)wanted.head->data)->wanted_at = g_get_monotonic_time();
    pthread_t thread;
    if (!has_thread && pthread_create(&thread, NULL, render_wanted, NULL) == 0) {
        pthread_detach(thread);
        has_thread = true;
    }
}

Image *artwork_tile_get(Image *image, Size whole, Rect part, Patience patience) {
    /* Workers want the same tile at once, so those that wait take turns. */
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    g_autoptr(GBytes) identity = image_identity(image);
    const Sheet request = {identity, whole, part, image, NULL, 0};
    if (patience == PATIENCE_FULL)
        pthread_mutex_lock(&turn);
    pthread_mutex_lock(&lock);
    GList *found = g_queue_find_custom(&kept, &request, sheet_compare);
    if (found) {
        move_to_head(&kept, found);
    } else if (patience == PATIENCE_FULL) {
        found = render_and_keep(sheet_copy(&request)) ? kept.head : NULL;
    } else {
        want(&request);
    }
    const Sheet *known = found ? found->data : NULL;
    Image *sheet = known && known->sheet ? image_ref(known->sheet) : NULL;
    pthread_mutex_unlock(&lock);
    if (patience == PATIENCE_FULL)
        pthread_mutex_unlock(&turn);
    if (patience == PATIENCE_FULL && !sheet)
        image_count_blur();
    return sheet;
}

Image *artwork_stand_in(Image *image) {
    g_autoptr(GBytes) identity = image_identity(image);
    pthread_mutex_lock(&lock);
    Image *best = image;
    for (const GList *link = kept.head; link; link = link->next) {
        const Sheet *sheet = link->data;
        if (sheet->sheet && (best == image || sheet->whole.w > image_size(best).w) &&
            rect_equal(sheet->part, rect_of_size(sheet->whole)) &&
            g_bytes_equal(sheet->identity, identity))
            best = sheet->sheet;
    }
    image_ref(best);
    pthread_mutex_unlock(&lock);
    return best;
}

unsigned artwork_tiles_missed(void) {
    return missed;
}

unsigned artwork_tiles_done(void) {
    return done;
}
