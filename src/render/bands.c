#include "render/bands.h"

#include "paint/cairo/surface.h"
#include "render/patches.h"
#include "render/workers.h"
#include "scene/query.h"

#include <stdatomic.h>
#include <string.h>

enum { REPORT_EVERY_US = 2000 };

/* Recording waits for the painters once it is this far ahead of them. */
enum { MOST_WAITING_OBJECTS = 2000 };

/* The bands that an object may reach, from `first` up to but not including `end`. */
typedef struct {
    uint16_t first, end;
} BandRange;

typedef struct {
    int top;
    GArray *placed; /* back to front, and placed in the picture's pixels */
} Band;

/* This thread records bands and frees them. Between the two queues, a painter has each. */
typedef struct {
    const Shot *shot;
    DynBandSink sink;
    GAsyncQueue *recorded, *painted;
    atomic_bool is_stopped;
    Progress *progress;
} Pipeline;

/* Painting. */

static uint32_t pixel_of(Color color) {
    uint32_t pixel = 0;
    cairo_surface_t *surface = surface_of_pixels((Pixels){&pixel, 1, 1});
    fill_pixels(surface, (PixelRect){0, 0, 1, 1}, color);
    cairo_surface_destroy(surface);
    return pixel;
}

static void find_inked(Rows *inked, const Patch *patch) {
    const Rect area = {0, 0, patch->area.width, patch->area.height};
    for (int column = 0; column < columns_in(patch->area.width); column++)
        inked[column] = (Rows){STRIP_HEIGHT, 0};
    for (guint i = 0; i < patch->placed->len; i++) {
        const Rect ink =
            rect_grown(placed_bounds(&g_array_index(patch->placed, Placed, i)), INK_SPILL);
        const PixelRect reach = pixel_rect(rect_moved(ink, point_scale(patch->origin, -1)), area);
        for (int column = reach.x / COLUMN_WIDTH; column < columns_in(reach.x + reach.width);
             column++)
            inked[column] = (Rows){MIN(inked[column].top, reach.y),
                                   MAX(inked[column].bottom, reach.y + reach.height)};
    }
}

static void clear_inked(const Strip *strip) {
    for (int y = 0; y < strip->pixels.height; y++)
        for (int column = 0; column < columns_in(strip->pixels.width); column++) {
            const uint32_t *cell = strip_cell(strip, column, y);
            if (cell != strip->ground)
                memcpy((uint32_t *)cell, strip->ground,
                       strip_column_width(strip, column) * sizeof *cell);
        }
}

static Band no_more_bands;

static void *run_painter(void *data) {
    Pipeline *pipeline = data;
    const Shot *shot = pipeline->shot;
    progress_here = pipeline->progress; /* so that a wait for an SVG can be stopped */
    g_autofree uint32_t *argb = g_new(uint32_t, (size_t)shot->width * STRIP_HEIGHT);
    g_autofree Rows *inked = g_new(Rows, (size_t)columns_in(shot->width));
    Strip strip = {.inked = inked, .ground = {pixel_of(shot->background)}};
    for (size_t x = 1; x < COLUMN_WIDTH; x++)
        strip.ground[x] = strip.ground[0];
    for (Band *band; (band = g_async_queue_pop(pipeline->recorded)) != &no_more_bands;
         g_async_queue_push(pipeline->painted, band)) {
        if (pipeline->is_stopped)
            continue;
        strip.top = band->top;
        strip.pixels = (Pixels){argb, shot->width, MIN(STRIP_HEIGHT, shot->height - band->top)};
        /* A copy that owns nothing, since only the recording thread may free a picture. */
        g_autoptr(GArray) shown = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Placed)),
                                                      band->placed->data, band->placed->len);
        Patch patch = {.surface = surface_of_pixels(strip.pixels),
                       .origin = {0, band->top},
                       .area = {0, 0, shot->width, strip.pixels.height},
                       .placed = shown,
                       .is_dark = shot->is_dark};
        find_inked(inked, &patch);
        clear_inked(&strip);
        patch_replay(&patch, 1);
        cairo_surface_destroy(patch.surface);
        if (!pipeline->sink.vtable->take(pipeline->sink.data, &strip))
            pipeline->is_stopped = true;
    }
    return NULL;
}

/* Recording. */

static BandRange *band_ranges_new(const Shot *shot) {
    g_array_unref(scene_query(shot->scene, RECT_NOWHERE)); /* brings the extents up to date */
    BandRange *ranges = g_new0(BandRange, shot->objects->len);
    for (guint i = 0; i < shot->objects->len; i++) {
        const size_t index = INDEX_AT(shot->objects, i);
        const Rect extent = transform_rect(shot->to_pixels, scene_extent(shot->scene, index));
        const PixelRect reach =
            pixel_rect(rect_grown(extent, INK_SPILL), (Rect){0, 0, shot->width, shot->height});
        if (scene_is_shown(shot->scene, index))
            ranges[i] = (BandRange){(uint16_t)(reach.y / STRIP_HEIGHT),
                                    (uint16_t)strips_in(reach.y + reach.height)};
    }
    return ranges;
}

typedef struct {
    Pipeline *pipeline;
    const BandRange *ranges;
    GArray *carried; /* the objects of the last band that may reach the next */
    size_t recorded, painted, waiting_objects;
} Recording;

static void report(const Recording *recording) {
    if (!progress_step(recording->pipeline->progress, recording->painted,
                       (size_t)strips_in(recording->pipeline->shot->height)))
        recording->pipeline->is_stopped = true;
}

static Placed place(const Shot *shot, size_t index) {
    g_autoptr(Picture) own =
        shot->visible ? visible_picture(shot->visible, index) : scene_record(shot->scene, index);
    Placed placed = picture_place(own, shot->scene, index);
    placed.to_document = transform_then(placed.to_document, shot->to_pixels);
    return placed;
}

static void record_band(Recording *recording) {
    const Shot *shot = recording->pipeline->shot;
    const size_t number = recording->recorded++;
    Band *band = g_new(Band, 1);
    *band = (Band){(int)number * STRIP_HEIGHT, placed_array_new()};
    const Rect area = {0, band->top, shot->width, STRIP_HEIGHT};
    g_autoptr(GArray) earlier = recording->carried;
    recording->carried = placed_array_new();
    for (guint i = 0, next = 0; i < shot->objects->len && !recording->pipeline->is_stopped; i++) {
        const BandRange range = recording->ranges[i];
        if (number < range.first || number >= range.end)
            continue;
        Placed placed;
        if (number == range.first) {
            placed = place(shot, INDEX_AT(shot->objects, i));
            report(recording);
        } else {
            placed = g_array_index(earlier, Placed, next++);
            picture_ref(placed.picture);
        }
        if (rect_overlaps(rect_grown(placed_bounds(&placed), INK_SPILL), area))
            placed_array_add(band->placed, placed);
        if (number + 1 < range.end)
            placed_array_add(recording->carried, placed);
        picture_unref(placed.picture);
    }
    recording->waiting_objects += band->placed->len;
    g_async_queue_push(recording->pipeline->recorded, band);
}

static void await_band(Recording *recording) {
    g_autofree Band *band = NULL;
    while (!band) {
        band = g_async_queue_timeout_pop(recording->pipeline->painted, REPORT_EVERY_US);
        recording->painted += band != NULL;
        report(recording);
    }
    recording->waiting_objects -= band->placed->len;
    g_array_unref(band->placed);
}

bool bands_paint(const Shot *shot, DynBandSink sink, Progress *progress) {
    const size_t count = (size_t)strips_in(shot->height);
    const size_t threads = MIN(workers_count(), count);
    g_autoptr(GAsyncQueue) recorded = g_async_queue_new();
    g_autoptr(GAsyncQueue) painted = g_async_queue_new();
    Pipeline pipeline = {shot, sink, recorded, painted, .progress = progress};
    g_autofree GThread **painters = g_new(GThread *, threads);
    for (size_t t = 0; t < threads; t++)
        painters[t] = g_thread_new("bands", run_painter, &pipeline);

    g_autofree BandRange *ranges = band_ranges_new(shot);
    Recording recording = {&pipeline, ranges, .carried = placed_array_new()};
    while (recording.painted < count) {
        const bool is_far_ahead = recording.recorded - recording.painted > threads &&
                                  recording.waiting_objects > MOST_WAITING_OBJECTS;
        if (recording.recorded == count || is_far_ahead || g_async_queue_length(painted) > 0)
            await_band(&recording);
        else
            record_band(&recording);
    }
    g_array_unref(recording.carried);

    for (size_t t = 0; t < threads; t++)
        g_async_queue_push(recorded, &no_more_bands);
    for (size_t t = 0; t < threads; t++)
        g_thread_join(painters[t]);
    return !pipeline.is_stopped;
}
