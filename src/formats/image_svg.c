#include "formats/image_svg.h"

#include "formats/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>

bool svg_is_recognized(GBytes *file) {
    enum { LONGEST_PROLOGUE = 1 << 16 };
    const size_t size = MIN(g_bytes_get_size(file), LONGEST_PROLOGUE);
    const char *data = g_bytes_get_data(file, NULL);
    size_t at = bytes_start_with(file, "\xef\xbb\xbf") ? 3 : 0;
    while (at < size && g_ascii_isspace(data[at]))
        at++;
    return bytes_start_with(file, "\x1f\x8b") ||
           (at + 1 < size && data[at] == '<' && data[at + 1] != '<' &&
            memmem(data, size, "<svg", strlen("<svg")));
}

typedef int Descriptor;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(Descriptor, close, -1)

static char *renderer_path(void) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "/");
    return g_build_filename(folder, "dyndraw-svg", NULL);
}

/* Not by GLib, whose fork would make each of our pages fault when it is next written. */
static bool start_renderer(pid_t *child, int in, int out, int seconds, const char *request,
                           GError **error) {
    g_autofree char *program = renderer_path();
    g_autofree char *limit = g_strdup_printf("%d", seconds);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, in, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, out, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    const int cause = posix_spawn(child, program, &files, NULL,
                                  (char *[]){program, limit, (char *)request, NULL}, environ);
    posix_spawn_file_actions_destroy(&files);
    return cause == 0 || format_fail(error, "%s cannot be run: %s", program, g_strerror(cause));
}

/* Files in memory stand for pipes, so neither side can block the other. `request` may be NULL. */
static GBytes *run_renderer(GBytes *svg, int seconds, const char *request, GError **error) {
    g_auto(Descriptor) in = memfd_create("svg", MFD_CLOEXEC);
    g_auto(Descriptor) out = memfd_create("pixels", MFD_CLOEXEC);
    const size_t size = g_bytes_get_size(svg);
    if (out < 0 || in < 0 || pwrite(in, g_bytes_get_data(svg, NULL), size, 0) != (ssize_t)size) {
        format_fail(error, "the SVG cannot be read: %s", g_strerror(errno));
        return NULL;
    }
    pid_t child = 0;
    if (!start_renderer(&child, in, out, seconds, request, error))
        return NULL;
    int status = -1;
    (void)TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    g_autoptr(GMappedFile) reply = g_mapped_file_new_from_fd(out, FALSE, error);
    if (!reply)
        return NULL;
    if (status == 0)
        return g_mapped_file_get_bytes(reply);
    const size_t length = g_mapped_file_get_length(reply);
    g_autofree char *cause =
        WIFEXITED(status) && length > 0
            ? g_utf8_make_valid(g_mapped_file_get_contents(reply), (gssize)MIN(length, 200))
            : g_strdup("it takes too much time or memory");
    format_fail(error, "the SVG cannot be drawn: %s", g_strstrip(g_strdelimit(cause, "\n", ' ')));
    return NULL;
}

/* Gives what follows the pixels, or NULL if they are not all there. */
static GBytes *read_reply(GBytes *reply, Pixels *pixels) {
    gsize size = 0;
    const SvgReply *head = g_bytes_get_data(reply, &size);
    if (size < sizeof *head || head->width < 1 || head->height < 1)
        return NULL;
    const size_t length = (size_t)head->width * (size_t)head->height * sizeof *pixels->argb;
    if (length > size - sizeof *head)
        return NULL;
    *pixels = (Pixels){g_memdup2(head + 1, length), head->width, head->height};
    return g_bytes_new((const char *)(head + 1) + length, size - sizeof *head - length);
}

GBytes *svg_open(GBytes *file, int seconds, Pixels *pixels, GError **error) {
    g_autoptr(GBytes) reply = run_renderer(file, seconds, NULL, error);
    GBytes *source = reply ? read_reply(reply, pixels) : NULL;
    if (reply && !source)
        format_fail(error, "the SVG cannot be drawn");
    return source;
}

typedef struct {
    GBytes *source;
} Svg;

static void svg_drop(void *self) {
    Svg *svg = self;
    g_bytes_unref(svg->source);
}

static Pixels svg_render(const void *self, Rect place, Size size) {
    const Svg *svg = self;
    const double numbers[] = {place.x, place.y, place.w, place.h, size.w, size.h};
    g_autoptr(GString) request = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(request, " %s", g_ascii_dtostr(text, sizeof text, numbers[i]));
    }
    g_autoptr(GBytes) reply = run_renderer(svg->source, SVG_SECONDS, request->str, NULL);
    Pixels pixels = {0};
    if (reply)
        g_bytes_unref(read_reply(reply, &pixels));
    return pixels;
}

static const ArtworkVTable svg_vtable = {.any = VTABLE_HEAD_OF(Svg, svg_drop),
                                         .render = svg_render};

BoxArtwork svg_artwork_new(GBytes *source) {
    return (BoxArtwork){.any = box_from(&svg_vtable.any, &(Svg){g_bytes_ref(source)})};
}
