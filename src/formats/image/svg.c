#include "formats/image/svg.h"

#include "base/file.h"
#include "base/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>

enum { LONGEST_PROLOGUE = 1 << 16 };

static GBytes *prologue_of(GBytes *file) {
    if (!bytes_start_with(file, "\x1f\x8b"))
        return g_bytes_new_from_bytes(file, 0, MIN(g_bytes_get_size(file), LONGEST_PROLOGUE));
    g_autoptr(GZlibDecompressor) gzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    char *text = g_malloc(LONGEST_PROLOGUE);
    gsize size = 0;
    g_converter_convert(G_CONVERTER(gzip), g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                        text, LONGEST_PROLOGUE, G_CONVERTER_NO_FLAGS, &(gsize){0}, &size, NULL);
    return g_bytes_new_take(text, size);
}

bool svg_is_recognized(GBytes *file) {
    g_autoptr(GBytes) prologue = prologue_of(file);
    const char *data = g_bytes_get_data(prologue, NULL);
    const size_t at = bytes_text_start(prologue);
    const char *svg = bytes_find(prologue, "<svg"), *page = bytes_find(prologue, "<html");
    return svg && data[at] == '<' && data[at + 1] != '<' && (!page || page > svg);
}

typedef int Descriptor;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(Descriptor, close, -1)

static bool fail_by_errno(GError **error) {
    return format_fail(error, "the SVG cannot be read: %s", g_strerror(errno));
}

static char *renderer_path(void) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "/");
    return g_build_filename(folder, "dyndraw-svg", NULL);
}

/* It ends when its socket is closed, as that is when this process does. */
static struct {
    GMutex lock;
    pid_t process; /* 0 if there is none */
    int socket;
} renderer;

/* Not by GLib, whose fork would make each of our pages fault when it is next written. */
static bool start_renderer(GError **error) {
    if (renderer.process) { /* it has been killed */
        close(renderer.socket);
        waitpid(renderer.process, NULL, WNOHANG);
        renderer.process = 0;
    }
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return fail_by_errno(error);
    g_auto(Descriptor) ours = ends[0], theirs = ends[1];
    g_autofree char *program = renderer_path();
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, theirs, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    pid_t process = 0;
    const int cause =
        posix_spawn(&process, program, &files, NULL, (char *[]){program, NULL}, environ);
    posix_spawn_file_actions_destroy(&files);
    if (cause != 0)
        return format_fail(error, "%s cannot be run: %s", program, g_strerror(cause));
    renderer.process = process;
    renderer.socket = g_steal_fd(&ours);
    return true;
}

static bool send_request(SvgRequest request, SvgFiles files) {
    SvgEnvelope envelope = {.room = {0}};
    envelope.head.cmsg_len = CMSG_LEN(sizeof files);
    envelope.head.cmsg_level = SOL_SOCKET;
    envelope.head.cmsg_type = SCM_RIGHTS;
    memcpy(envelope.room + CMSG_LEN(0), &files, sizeof files);
    const struct msghdr message = {.msg_iov = &(struct iovec){&request, sizeof request},
                                   .msg_iovlen = 1,
                                   .msg_control = &envelope,
                                   .msg_controllen = sizeof envelope};
    return TEMP_FAILURE_RETRY(sendmsg(renderer.socket, &message, MSG_NOSIGNAL)) > 0;
}

/* Takes `files.outcome`. */
static bool submit(SvgRequest request, SvgFiles files, GError **error) {
    g_mutex_lock(&renderer.lock);
    const bool is_sent =
        (renderer.process && send_request(request, files)) ||
        (start_renderer(error) && (send_request(request, files) || fail_by_errno(error)));
    g_mutex_unlock(&renderer.lock);
    close(files.outcome);
    return is_sent;
}

/* Whoever waits for this thread's work gets turns meanwhile, and may give up. */
static bool await_outcome(int outcome) {
    enum { REPORT_EVERY_MS = 5 };
    while (poll(&(struct pollfd){.fd = outcome, .events = POLLIN}, 1, REPORT_EVERY_MS) <= 0)
        if (!progress_goes_on(progress_here))
            return false;
    return true;
}

/* The SVG and the reply are files in memory, so neither side can block the other. */
static GBytes *run_renderer(GBytes *svg, SvgRequest request, GError **error) {
    if (work_is_cancelled()) {
        format_fail(error, READING_STOPPED);
        return NULL;
    }
    g_auto(Descriptor) in = memfd_create("svg", MFD_CLOEXEC);
    g_auto(Descriptor) out = memfd_create("pixels", MFD_CLOEXEC);
    const size_t size = g_bytes_get_size(svg);
    int ends[2];
    if (out < 0 || in < 0 || pwrite(in, g_bytes_get_data(svg, NULL), size, 0) != (ssize_t)size ||
        pipe2(ends, O_CLOEXEC) != 0) {
        fail_by_errno(error);
        return NULL;
    }
    g_auto(Descriptor) outcome = ends[0];
    if (!submit(request, (SvgFiles){in, out, ends[1]}, error))
        return NULL;
    if (!await_outcome(outcome)) {
        format_fail(error, READING_STOPPED);
        return NULL;
    }
    char status = 0;
    const bool has_ended = TEMP_FAILURE_RETRY(read(outcome, &status, 1)) == 1;
    g_autoptr(GMappedFile) reply = g_mapped_file_new_from_fd(out, FALSE, error);
    if (!reply)
        return NULL;
    if (has_ended && status == 0)
        return g_mapped_file_get_bytes(reply);
    const size_t length = g_mapped_file_get_length(reply);
    g_autofree char *cause =
        has_ended && length > 0
            ? g_utf8_make_valid(g_mapped_file_get_contents(reply), (gssize)MIN(length, 200))
            : g_strdup("it takes too much time or memory");
    format_fail(error, "the SVG cannot be drawn: %s", g_strstrip(g_strdelimit(cause, "\n", ' ')));
    return NULL;
}

/* Gives what follows the pixels, or NULL if they are not all there. */
static GBytes *read_reply(GBytes *reply, Draft *draft) {
    gsize size = 0;
    const SvgReply *head = g_bytes_get_data(reply, &size);
    if (size < sizeof *head || head->width < 1 || head->height < 1)
        return NULL;
    const size_t length = (size_t)head->width * (size_t)head->height * sizeof(uint32_t);
    if (length > size - sizeof *head)
        return NULL;
    *draft = (Draft){{head->whole_width, head->whole_height},
                     head->depth,
                     {g_memdup2(head + 1, length), head->width, head->height}};
    return g_bytes_new((const char *)(head + 1) + length, size - sizeof *head - length);
}

GBytes *svg_import(GBytes *file, int seconds, Draft *draft, Losses *losses, GError **error) {
    g_autoptr(GBytes) reply = run_renderer(file, (SvgRequest){.seconds = seconds}, error);
    GBytes *source = reply ? read_reply(reply, draft) : NULL;
    if (reply && !source)
        format_fail(error, "the SVG cannot be drawn");
    if (source)
        losses_add(losses, ((const SvgReply *)g_bytes_get_data(reply, NULL))->losses);
    return source;
}

typedef struct {
    GBytes *source;
    int seconds;
} Svg;

static void svg_drop(void *self) {
    Svg *svg = self;
    g_bytes_unref(svg->source);
}

static Pixels svg_render(const void *self, Rect place, Size size) {
    const Svg *svg = self;
    g_autoptr(GBytes) reply =
        run_renderer(svg->source, (SvgRequest){svg->seconds, place, size}, NULL);
    Draft drawn = {0};
    if (reply)
        g_bytes_unref(read_reply(reply, &drawn));
    return drawn.pixels;
}

static const ArtworkVTable svg_vtable = {.any = VTABLE_HEAD_OF(Svg, svg_drop),
                                         .render = svg_render};

BoxArtwork svg_artwork_new(GBytes *source, int seconds) {
    return (BoxArtwork){.any = box_from(&svg_vtable.any, &(Svg){g_bytes_ref(source), seconds})};
}
