/* dyndraw-svg: draws SVG images, as formats/image/svg.h describes. Only dyndraw runs it.
 *
 * Loading librsvg takes longer than drawing most images does, so this process only loads it, and
 * forks. It never sees an SVG itself, so none can affect the next. */
#include "formats/image/svg.h"
#include "svg/clean.h"
#include "svg/xml.h"

#include <errno.h>
#include <librsvg/rsvg.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { WAITING_SECONDS = 20, MEMORY_MEGABYTES = 1024 };

/* What a large file may take besides, for each megabyte of it. */
static const double SECONDS_PER_MEGABYTE = 0.5, MEMORY_PER_MEGABYTE = 48;

/* A larger SVG has this many pixels a side. */
static const double LONGEST_SIDE = 4096;

/* Large SVGs are mostly shown small, and librsvg takes time by the pixel for each layer. */
static const double LONGEST_DRAFT_SIDE = 512;

/* A filter sees only what is on the surface, so a part is drawn with this much around it. */
static const double MARGIN = 128;

static int outcome;

/* Without the handlers of exit(), for nothing is freed. */
static _Noreturn void finish(int status) {
    const bool has_failed = fflush(stdout) != 0 || ferror(stdout) || status != EXIT_SUCCESS;
    _exit(write(outcome, &has_failed, 1) != 1);
}

static _Noreturn void fail(const GError *error) {
    (void)fputs(error ? error->message : "", stdout);
    finish(EXIT_FAILURE);
}

static void limit(int resource, rlim_t most) {
    (void)setrlimit(resource, &(struct rlimit){most, most}); /* it fails if it is lower already */
}

static void limit_self(int64_t least_seconds, GBytes *text) {
    const double megabytes = MIN((double)(g_bytes_get_size(text) >> 20), SVG_MEGABYTE_LIMIT);
    const unsigned seconds = (unsigned)((double)least_seconds + SECONDS_PER_MEGABYTE * megabytes);
    /* On top of what is mapped already, which under a sanitizer is terabytes. */
    g_autofree char *pages = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents("/proc/self/statm", &pages, NULL, &error))
        fail(error);
    limit(RLIMIT_AS, g_ascii_strtoull(pages, NULL, 10) * (rlim_t)getpagesize() +
                         ((rlim_t)(MEMORY_MEGABYTES + MEMORY_PER_MEGABYTE * megabytes) << 20));
    limit(RLIMIT_CPU, seconds);
    limit(RLIMIT_CORE, 0);
    g_setenv("RAYON_NUM_THREADS", "1", TRUE); /* each of librsvg's would take from the limits */
    alarm(seconds + WAITING_SECONDS);
}

/* As rsvg-convert finds it. */
static Size natural_size(RsvgHandle *svg) {
    Size size = {0};
    if (rsvg_handle_get_intrinsic_size_in_pixels(svg, &size.w, &size.h))
        return size;
    gboolean has_view_box = FALSE;
    RsvgRectangle box = {0};
    rsvg_handle_get_intrinsic_dimensions(svg, NULL, NULL, NULL, NULL, &has_view_box, &box);
    if (has_view_box)
        return (Size){box.width, box.height};
    rsvg_handle_get_geometry_for_element(svg, NULL, &box, NULL, NULL);
    return (Size){box.width, box.height};
}

static void write_pixels(RsvgHandle *svg, Size natural, Rect place, SvgReply head) {
    const Rect part = {0, 0, head.width, head.height};
    const Rect drawn =
        rect_union(part, rect_rounded_out(rect_intersection(rect_grown(part, MARGIN), place)));
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)drawn.w, (int)drawn.h);
    cairo_t *cr = cairo_create(surface);
    cairo_translate(cr, place.x - drawn.x, place.y - drawn.y);
    cairo_scale(cr, place.w / natural.w, place.h / natural.h);
    g_autoptr(GError) error = NULL;
    if (!rsvg_handle_render_document(svg, cr, &(RsvgRectangle){0, 0, natural.w, natural.h}, &error))
        fail(error);
    if (cairo_status(cr) != CAIRO_STATUS_SUCCESS)
        fail(&(GError){.message = (char *)cairo_status_to_string(cairo_status(cr))});
    cairo_surface_flush(surface);

    const uint32_t *argb = (const uint32_t *)cairo_image_surface_get_data(surface);
    (void)fwrite(&head, sizeof head, 1, stdout);
    for (int y = 0; y < head.height; y++)
        (void)fwrite(argb + (size_t)((y - drawn.y) * drawn.w - drawn.x), sizeof *argb,
                     (size_t)head.width, stdout);
}

static void write_draft(RsvgHandle *svg, Size natural, Losses losses) {
    const double scale = MIN(LONGEST_SIDE / MAX(natural.w, natural.h), 1);
    const Size whole = {MAX(ceil(natural.w * scale - 1e-4), 1),
                        MAX(ceil(natural.h * scale - 1e-4), 1)};
    Size size = whole;
    int depth = 0;
    for (; MAX(size.w, size.h) > LONGEST_DRAFT_SIDE; depth++)
        size = (Size){size.w / 2, size.h / 2};
    write_pixels(svg, natural, rect_of_size(size),
                 (SvgReply){(int32_t)ceil(size.w), (int32_t)ceil(size.h), (int32_t)whole.w,
                            (int32_t)whole.h, depth, losses});
}

/* From memory and with no base address, librsvg opens nothing. Its limits on XML are lifted only
 * for a source that starts with its root, as a clean one does, and so can declare no entities. */
static RsvgHandle *load(GBytes *source, GError **error) {
    gsize size = 0;
    const char *text = g_bytes_get_data(source, &size);
    const bool is_bare = size > 1 && text[0] == '<' && g_ascii_isalpha(text[1]);
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(source);
    return rsvg_handle_new_from_stream_sync(
        stream, NULL, is_bare ? RSVG_HANDLE_FLAG_UNLIMITED : RSVG_HANDLE_FLAGS_NONE, NULL, error);
}

static _Noreturn void answer(SvgRequest request, SvgFiles files) {
    outcome = files.outcome;
    /* In place of the socket, so that an SVG's process can take no other's request. */
    if (dup2(files.svg, STDIN_FILENO) < 0 || dup2(files.reply, STDOUT_FILENO) < 0)
        finish(EXIT_FAILURE);
    const bool is_opening = request.size.w == 0;
    g_autoptr(GError) error = NULL;
    GMappedFile *input = g_mapped_file_new_from_fd(STDIN_FILENO, FALSE, &error);
    GBytes *file = input ? xml_unzipped(g_mapped_file_get_bytes(input), &error) : NULL;
    if (!file)
        fail(error);
    limit_self(request.seconds, file);
    Losses losses = {0};
    GBytes *source = is_opening ? svg_clean(file, &losses, &error) : file;
    RsvgHandle *svg = source ? load(source, &error) : NULL;
    if (!svg)
        fail(error);
    rsvg_handle_set_dpi(svg, 96);
    const Size natural = natural_size(svg);
    if (!(natural.w > 0 && natural.h > 0))
        fail(&(GError){.message = "it has no size"});
    if (is_opening) {
        write_draft(svg, natural, losses);
        (void)fwrite(g_bytes_get_data(source, NULL), 1, g_bytes_get_size(source), stdout);
    } else {
        write_pixels(
            svg, natural, request.place,
            (SvgReply){.width = (int32_t)request.size.w, .height = (int32_t)request.size.h});
    }
    finish(EXIT_SUCCESS);
}

static bool receive(SvgRequest *request, SvgFiles *files) {
    SvgEnvelope envelope = {.room = {0}};
    struct msghdr message = {.msg_iov = &(struct iovec){request, sizeof *request},
                             .msg_iovlen = 1,
                             .msg_control = &envelope,
                             .msg_controllen = sizeof envelope};
    if (TEMP_FAILURE_RETRY(recvmsg(STDIN_FILENO, &message, 0)) != sizeof *request ||
        envelope.head.cmsg_len != CMSG_LEN(sizeof *files))
        return false;
    memcpy(files, envelope.room + CMSG_LEN(0), sizeof *files);
    return true;
}

int main(void) {
    (void)signal(SIGCHLD, SIG_IGN); /* so that none need be waited for */
    SvgRequest request;
    for (SvgFiles files; receive(&request, &files);) {
        if (fork() == 0)
            answer(request, files);
        close(files.svg);
        close(files.reply);
        close(files.outcome);
    }
    (void)puts("dyndraw-svg is a part of dyndraw, which runs it as needed.");
    return EXIT_FAILURE;
}
