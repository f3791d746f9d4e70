/* dyndraw-svg: draws the SVG in the file that is its standard input. Only dyndraw runs it.
 *
 * Its first argument is how many seconds it may take. With that alone it cleans the SVG, and writes
 * its pixels and then that source. With a second, "X Y W H WIDTH HEIGHT", it writes that many
 * pixels, with the SVG in that place on them. If it fails, it writes why. */
#include "formats/image_svg.h"
#include "svg/clean.h"

#include <librsvg/rsvg.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum { WAITING_SECONDS = 20, MEMORY_MEGABYTES = 1024 };

/* A larger SVG has this many pixels a side. */
static const double LONGEST_SIDE = 4096;

/* A filter sees only what is on the surface, so a part is drawn with this much around it. */
static const double MARGIN = 128;

/* Without the handlers of exit(), for nothing is freed. */
static _Noreturn void finish(int status) {
    _exit(fflush(stdout) == 0 && !ferror(stdout) ? status : EXIT_FAILURE);
}

static _Noreturn void fail(const GError *error) {
    (void)fputs(error ? error->message : "", stdout);
    finish(EXIT_FAILURE);
}

static void limit(int resource, rlim_t most) {
    (void)setrlimit(resource, &(struct rlimit){most, most}); /* it fails if it is lower already */
}

static void limit_self(unsigned seconds) {
    /* On top of what is mapped already, which under a sanitizer is terabytes. */
    g_autofree char *pages = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents("/proc/self/statm", &pages, NULL, &error))
        fail(error);
    limit(RLIMIT_AS, g_ascii_strtoull(pages, NULL, 10) * (rlim_t)getpagesize() +
                         ((rlim_t)MEMORY_MEGABYTES << 20));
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

static void write_pixels(RsvgHandle *svg, Size natural, Rect place, Size size) {
    const Rect part = rect_of_size(size);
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
    cairo_surface_flush(surface);
    const SvgReply head = {(int32_t)size.w, (int32_t)size.h};
    const uint32_t *argb = (const uint32_t *)cairo_image_surface_get_data(surface);
    (void)fwrite(&head, sizeof head, 1, stdout);
    for (int y = 0; y < head.height; y++)
        (void)fwrite(argb + (size_t)((y - drawn.y) * drawn.w - drawn.x), sizeof *argb,
                     (size_t)head.width, stdout);
}

static double next_number(char **text) {
    return g_ascii_strtod(*text, text);
}

int main(int argc, char **argv) {
    if (argc < 2 || !g_ascii_isdigit(*argv[1])) {
        (void)puts("dyndraw-svg is a part of dyndraw, which runs it as needed.");
        return EXIT_FAILURE;
    }
    limit_self((unsigned)next_number(&argv[1]));
    g_autoptr(GError) error = NULL;
    GMappedFile *input = g_mapped_file_new_from_fd(STDIN_FILENO, FALSE, &error);
    GBytes *file = input ? g_mapped_file_get_bytes(input) : NULL;
    GBytes *source = file && argc == 2 ? svg_clean(file, &error) : file;
    /* From memory and with no base address, librsvg opens nothing. */
    RsvgHandle *svg = source ? rsvg_handle_new_from_data(g_bytes_get_data(source, NULL),
                                                         g_bytes_get_size(source), &error)
                             : NULL;
    if (!svg)
        fail(error);
    rsvg_handle_set_dpi(svg, 96);
    const Size natural = natural_size(svg);
    if (!(natural.w > 0 && natural.h > 0))
        fail(&(GError){.message = "it has no size"});
    if (argc == 2) {
        const double scale = MIN(LONGEST_SIDE / MAX(natural.w, natural.h), 1);
        const Size size = {MAX(ceil(natural.w * scale - 1e-4), 1),
                           MAX(ceil(natural.h * scale - 1e-4), 1)};
        write_pixels(svg, natural, rect_of_size(size), size);
        (void)fwrite(g_bytes_get_data(source, NULL), 1, g_bytes_get_size(source), stdout);
    } else {
        double n[6];
        for (size_t i = 0; i < G_N_ELEMENTS(n); i++)
            n[i] = next_number(&argv[2]);
        write_pixels(svg, natural, (Rect){n[0], n[1], n[2], n[3]}, (Size){n[4], n[5]});
    }
    finish(EXIT_SUCCESS);
}
