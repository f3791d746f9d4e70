/* What the test programs share. A helper that cannot do its job fails the test. */
#pragma once

#include "formats/drawing.h"
#include "support/skips.h"

#include <check.h>

/* Each test program defines this. */
Suite *suite(void);

/* Makes a suite with one case, and gives that case for adding tests to. */
Suite *suite_with_case(const char *name, TCase **tests);

#define ASSERT_CONTAINS(text, part) assert_contains((text), (part), __FILE__, __LINE__)
void assert_contains(const char *text, const char *part, const char *file, int line);

/* Files. Every string is for the caller to free. */

char *source_path(const char *relative);

/* A path within ../shared/samples, or NULL if it is not there. */
char *sample_path(const char *relative);

/* Declare it with g_autoptr(TempFolder), and it is removed with all that it holds. */
typedef char TempFolder;
TempFolder *temp_folder_new(void);
void temp_folder_free(TempFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TempFolder, temp_folder_free)

char *read_text(const char *path);

/* Writes a file in the folder, and gives its path. */
char *write_text(const char *folder, const char *name, const char *text);

/* The project's compiler, with its flags. */
const char *compiler_command(void);

/* Whether the C source compiles as the project's own would. */
bool compiles(const char *source);

/* Ten thousand slow filters: no machine draws it within the limit. */
#define TEN_TIMES(text) text text text text text text text text text text
#define USE_TEN(id, used) "<g id='" id "'>" TEN_TIMES("<use href='#" used "'/>") "</g>"
#define ENDLESS_SVG                                                                                \
    "<svg xmlns='http://www.w3.org/2000/svg' width='500' height='500'><filter id='f'>"             \
    "<feTurbulence baseFrequency='0.1' numOctaves='9'/></filter>"                                  \
    "<rect id='a' width='500' height='500' filter='url(#f)'/>" USE_TEN("b", "a") USE_TEN("c", "b") \
        USE_TEN("d", "c") USE_TEN("e", "d") "</svg>"

/* Drawings. In JSON given to these, ' stands for ". */

char *double_quoted(const char *json);

/* The file is called "test" in messages. */
Drawing *try_parse(const char *json, GError **error);
Drawing *parse_drawing(const char *json);

/* From what is between the brackets of "objects". */
Drawing *parse_objects(const char *objects);

char *saved_text(const Drawing *drawing);

/* The object must exist. */
size_t index_of(const Scene *scene, const char *id);

/* Makes one random change of any kind, to objects of any type within 600 by 400. */
void edit_at_random(Scene *scene, GRand *random);

/* Pixels. Declare them with g_auto(Pixels). */

void pixels_finish(Pixels *pixels);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pixels, pixels_finish)

/* Each paints over white, with nothing cached. */
Pixels render_picture(const Picture *picture, Transform to_pixels, int width, int height);
Pixels render_scene(Scene *scene, Transform to_pixels, int width, int height);

Pixels decode_pixels(GBytes *image_file);

/* As 0xRRGGBBAA, premultiplied. */
Color pixel_at(Pixels pixels, int x, int y);

/* How many pixels differ by more than `tolerance`, out of 255, in some channel. */
size_t count_differences(Pixels a, Pixels b, int tolerance);
