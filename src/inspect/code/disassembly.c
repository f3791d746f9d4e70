#include "inspect/code/disassembly.h"

#include "inspect/code/linkage.h"
#include "inspect/memory.h"

#include <capstone.h>
#include <dlfcn.h>
#include <string.h>

#if defined __x86_64__
static const Machine THIS_MACHINE = MACHINE_X86_64;
#elif defined __aarch64__
static const Machine THIS_MACHINE = MACHINE_AARCH64;
#else
static const Machine THIS_MACHINE = MACHINE_COUNT;
#endif

/* Its structs differ between major versions, so only the one in the headers will do. */
#define CAPSTONE_SONAME "libcapstone.so." G_STRINGIFY(CS_API_MAJOR)

enum { STUB_SIZE = 16 };

typedef struct {
    __typeof__(cs_disasm) *decode;
    __typeof__(cs_free) *release;
    csh handles[MACHINE_COUNT];
} Capstone;

/* NULL if it is not installed. */
static const Capstone *capstone(void) {
    static Capstone loaded;
    static bool is_tried;
    void *library = is_tried ? NULL : dlopen(CAPSTONE_SONAME, RTLD_LAZY | RTLD_LOCAL);
    is_tried = true;
    if (library) {
        __typeof__(cs_open) *open_for = dlsym(library, "cs_open");
        loaded.decode = dlsym(library, "cs_disasm");
        loaded.release = dlsym(library, "cs_free");
        open_for(CS_ARCH_X86, CS_MODE_64, &loaded.handles[MACHINE_X86_64]);
        open_for(CS_ARCH_ARM64, CS_MODE_ARM, &loaded.handles[MACHINE_AARCH64]);
    }
    return loaded.decode ? &loaded : NULL;
}

const char *disassembly_fault(void) {
    return THIS_MACHINE == MACHINE_COUNT ? "Instructions are shown only on x86-64 and AArch64."
           : !capstone() ? "Showing instructions needs Capstone (" CAPSTONE_SONAME ")."
                         : NULL;
}

typedef struct {
    cs_insn *items;
    size_t count;
} Decoded;

static Decoded decode(Machine machine, uintptr_t start, size_t size, size_t limit) {
    Decoded decoded = {0};
    decoded.count = capstone()->decode(capstone()->handles[machine], GSIZE_TO_POINTER(start), size,
                                       start, limit, &decoded.items);
    return decoded;
}

static void decoded_finish(Decoded *decoded) {
    if (decoded->count > 0)
        capstone()->release(decoded->items, decoded->count);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoded, decoded_finish)

static ControlFlow flow_of(Machine machine, const cs_insn *raw) {
    static const char *const calls[] = {"call", "bl", "blr", NULL};
    static const char *const arm_jumps[] = {"b", "br", "cbz", "cbnz", "tbz", "tbnz", NULL};
    const char *prefix_end = strrchr(raw->mnemonic, ' ');
    const char *name = prefix_end ? prefix_end + 1 : raw->mnemonic;
    if (g_strv_contains(calls, name))
        return FLOW_CALL;
    const bool jumps = machine == MACHINE_X86_64
                           ? *name == 'j'
                           : g_strv_contains(arm_jumps, name) || g_str_has_prefix(name, "b.");
    return jumps ? FLOW_JUMP : FLOW_ON;
}

static const char *last_operand(const cs_insn *raw) {
    const char *comma = strrchr(raw->op_str, ',');
    return comma ? comma + strlen(", ") : raw->op_str;
}

/* The last operand, if it is a number; else 0. */
static uintptr_t immediate_of(const cs_insn *raw) {
    const char *operand = last_operand(raw);
    return g_ascii_strtoull(operand + (*operand == '#'), NULL, 0);
}

/* The address in an operand such as [rip + 0x2f00]; else 0. */
static uintptr_t relative_address_of(const cs_insn *raw) {
    const char *at = strstr(raw->op_str, "[rip ");
    if (!at)
        return 0;
    at += strlen("[rip ");
    const uintptr_t next = raw->address + raw->size, distance = g_ascii_strtoull(at + 1, NULL, 0);
    return *at == '-' ? next - distance : next + distance;
}

/* A call to another module goes to a stub, which jumps through the global offset table. */
static const char *import_behind(Machine machine, uintptr_t stub) {
    if (mapping_at(stub).permissions[2] != 'x' ||
        mapping_at(stub + STUB_SIZE - 1).permissions[0] != 'r')
        return NULL;
    g_auto(Decoded) code = decode(machine, stub, STUB_SIZE, 3);
    for (size_t i = 0; i < MIN(code.count, 2); i++) {
        const cs_insn *raw = &code.items[i];
        if (flow_of(machine, raw) == FLOW_JUMP)
            return import_at(relative_address_of(raw));
        if (g_str_has_prefix(raw->op_str, "x16, ") && strcmp(raw->mnemonic, "adrp") == 0 &&
            i + 1 < code.count)
            return import_at(immediate_of(raw) + immediate_of(raw + 1));
    }
    return NULL;
}

static char *target_name(Machine machine, uintptr_t target, uintptr_t start, size_t size) {
    if (target - start < size)
        return g_strdup_printf("+%zu", (size_t)(target - start));
    const Origin *origin = origin_of(target);
    const char *name = origin->symbol ? origin->symbol : import_behind(machine, target);
    return name             ? g_utf8_make_valid(name, -1)
           : origin->module ? g_strdup_printf("%s+%#zx", origin->module, (size_t)origin->offset)
                            : g_strdup_printf("%#zx", (size_t)target);
}

static Instruction describe(Machine machine, const cs_insn *raw, uintptr_t start, size_t size) {
    Instruction made = {.offset = raw->address - start, .flow = flow_of(machine, raw)};
    const uintptr_t target = made.flow == FLOW_ON ? 0 : immediate_of(raw);
    const uintptr_t datum = relative_address_of(raw);
    const char *import = datum ? import_at(datum) : NULL;
    const char *datum_name = datum && !import ? origin_of(datum)->symbol : import;
    made.is_indirect = made.flow != FLOW_ON && !target && !import;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s %s", raw->mnemonic, raw->op_str);
    if (target) {
        g_autofree char *name = target_name(machine, target, start, size);
        g_string_append(g_string_truncate(text, text->len - strlen(last_operand(raw))), name);
    } else if (datum_name) {
        g_string_append_printf(text, " ; %s", datum_name);
    }
    const char *end = NULL;
    g_strchomp(text->str);
    g_utf8_validate_len(text->str, MIN(text->len, sizeof made.text - 1), &end);
    memcpy(made.text, text->str, (size_t)(end - text->str));
    return made;
}

GArray *disassemble_as(Machine machine, uintptr_t start, size_t size, size_t limit) {
    GArray *instructions = g_array_new(FALSE, FALSE, sizeof(Instruction));
    if (size == 0 || disassembly_fault())
        return instructions;
    g_auto(Decoded) code = decode(machine, start, size, limit);
    for (size_t i = 0; i < code.count; i++) {
        const Instruction instruction = describe(machine, &code.items[i], start, size);
        g_array_append_val(instructions, instruction);
    }
    return instructions;
}

GArray *disassemble(uintptr_t function, size_t limit) {
    return disassemble_as(THIS_MACHINE, function, function_size(function), limit);
}
