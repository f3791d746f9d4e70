/* A function's source and instructions, against the files on disk and code that is known. */
#include "support/support.h"

#include "catalog/catalog.h"
#include "inspect/code/disassembly.h"
#include "inspect/code/linkage.h"
#include "inspect/code/source.h"
#include "inspect/facts.h"
#include "inspect/report.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

/* A line each, with a star before the indirect ones. Takes the instructions. */
static char *listing_of(GArray *code) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < code->len; i++) {
        const Instruction *each = &g_array_index(code, Instruction, i);
        g_string_append_printf(text, "%s%s\n", each->is_indirect ? "*" : "", each->text);
    }
    g_array_unref(code);
    return g_string_free(text, FALSE);
}

START_TEST(the_built_in_source_is_that_on_disk)
{
    static const char *const paths[] = {"src/base/bytes.c", "src/trait/dyn.h",
                                        "src/ui/overlay/types_tab.c"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *path = source_path(paths[i]), *text = read_text(path);
        ck_assert(g_strcmp0(built_in_source(paths[i]), text) == 0);
    }
    ck_assert_ptr_null(built_in_source("src/none.c"));
    ck_assert_ptr_null(built_in_paragraph("src/trait/dyn.h", "no such words").lines);
    g_auto(Excerpt) unit = built_in_paragraph("src/trait/dyn.h", "typedef struct Type Type");
    ck_assert_uint_eq(g_strv_length(unit.lines), 1);
    g_auto(GStrv) lines = g_strsplit(built_in_source("src/trait/dyn.h"), "\n", -1);
    ck_assert_str_eq(lines[unit.first_line - 1], "typedef struct Type Type;");
}
END_TEST

START_TEST(every_draw_method_has_its_instructions_and_the_lines_of_its_file)
{
    for (size_t t = 0; t < catalog_count(); t++) {
        BoxDraw object = object_new(catalog_at(t));
        const uintptr_t function = (uintptr_t)object.vtable->draw;
        box_drop(&object.any);
        g_autoptr(GArray) code = disassemble(function, 100000);
        ck_assert_uint_gt(code->len, 0);
        const size_t last = g_array_index(code, Instruction, code->len - 1).offset;
        ck_assert(last < function_size(function) && function_size(function) - last <= 15);

        const Origin *origin = origin_of(function);
        g_auto(Excerpt) source = source_of_function(function);
        ck_assert_msg(source.lines, "%s has no source", origin->symbol);
        g_autofree char *path = source_path(g_strrstr(origin->path, "src/"));
        g_autofree char *text = read_text(path);
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        ck_assert_int_le(source.first_line, origin->line);
        ck_assert_int_gt(source.first_line + (int)g_strv_length(source.lines), origin->line);
        for (int i = 0; source.lines[i]; i++)
            ck_assert_str_eq(source.lines[i], lines[source.first_line - 1 + i]);
    }
}
END_TEST

START_TEST(a_size_is_that_in_the_symbol_table)
{
    void *function = dlsym(RTLD_DEFAULT, "g_string_append");
    Dl_info info;
    const ElfW(Sym) *symbol = NULL;
    ck_assert(dladdr1(function, &info, (void **)&symbol, RTLD_DL_SYMENT));
    ck_assert_uint_eq(function_size((uintptr_t)function), symbol->st_size);
}
END_TEST

START_TEST(what_is_no_function_has_no_code)
{
    g_autofree char *block = g_malloc0(64);
    const uintptr_t addresses[] = {0, 16, (uintptr_t)block, (uintptr_t)&draw_trait,
                                   (uintptr_t)box_drop + 1};
    for (size_t i = 0; i < G_N_ELEMENTS(addresses); i++) {
        g_autofree char *listing = listing_of(disassemble(addresses[i], 10));
        ck_assert_str_eq(listing, "");
        ck_assert_ptr_null(source_of_function(addresses[i]).lines);
    }
}
END_TEST

START_TEST(targets_are_named_in_the_program_and_in_libraries)
{
    g_autofree char *own = listing_of(disassemble((uintptr_t)inspection_table, 100000));
    ASSERT_CONTAINS(own, " vtables_in\n");
    ASSERT_CONTAINS(own, " g_string_append_printf\n");
    g_autofree char *drop = listing_of(disassemble((uintptr_t)box_drop, 100000));
    ASSERT_CONTAINS(drop, "\n*");
}
END_TEST

START_TEST(both_machines_tell_direct_from_indirect)
{
    static const uint8_t x86[] = {0xff, 0x50, 0x20, 0x75, 0xfb, 0xff, 0xe0, 0xc3};
    static const uint32_t arm[] = {0xf9401021, 0xd63f0020, 0xb5ffffc0, 0x54ffffc1,
                                   0x97ffffff, 0xd61f0200, 0xd65f03c0};
    g_autofree char *first =
        listing_of(disassemble_as(MACHINE_X86_64, (uintptr_t)x86, sizeof x86, 10));
    ck_assert_str_eq(first, "*call qword ptr [rax + 0x20]\njne +0\n*jmp rax\nret\n");
    g_autofree char *second =
        listing_of(disassemble_as(MACHINE_AARCH64, (uintptr_t)arm, sizeof arm, 10));
    ck_assert_str_eq(second,
                     "ldr x1, [x1, #0x20]\n*blr x1\ncbnz x0, +0\nb.ne +4\nbl +12\n*br x16\nret\n");
}
END_TEST

START_TEST(code_is_reported_and_capstone_loaded_only_on_request)
{
    g_autoptr(Drawing) drawing = parse_objects("{'type':'button'}");
    g_autofree char *plain = inspection_json(drawing->scene);
    g_autofree char *before = read_text("/proc/self/maps");
    ck_assert(!strstr(plain, "\"code\"") && !strstr(plain, "\"source\""));
    ck_assert(!strstr(before, "libcapstone"));
    g_autofree char *json = inspection_json_of(drawing->scene, true);
    g_autofree char *after = read_text("/proc/self/maps");
    ASSERT_CONTAINS(after, "libcapstone");
    ASSERT_CONTAINS(json, "\"static void button_draw(const void *self");
    g_autoptr(GArray) code =
        disassemble((uintptr_t)scene_object(drawing->scene, 0).vtable->draw, 1);
    g_autofree char *start =
        g_strdup_printf("\"code\":[\"%s\",", g_array_index(code, Instruction, 0).text);
    ASSERT_CONTAINS(json, start);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("code", &tests);
    tcase_add_test(tests, code_is_reported_and_capstone_loaded_only_on_request);
    tcase_add_test(tests, the_built_in_source_is_that_on_disk);
    tcase_add_test(tests, every_draw_method_has_its_instructions_and_the_lines_of_its_file);
    tcase_add_test(tests, a_size_is_that_in_the_symbol_table);
    tcase_add_test(tests, what_is_no_function_has_no_code);
    tcase_add_test(tests, targets_are_named_in_the_program_and_in_libraries);
    tcase_add_test(tests, both_machines_tell_direct_from_indirect);
    return made;
}
