#include "app/portal/portal.h"

#include "app/portal/call.h"
#include "base/file.h"
#include "editor/asking.h"
#include "formats/excalidraw/library.h"
#include "formats/excalidraw/read/reader.h"
#include "formats/image/file.h"

#include <string.h>

typedef struct {
    Shell *shell;
    DynDialogs own;
    char *parent;
    bool is_absent; /* it failed once, and is not waited for again */
    struct Choosing *choosing;
} PortalDialogs;

/* While the desktop's chooser shows, so does a question of ours, which keeps the drawing from
 * changing meanwhile. This is that question's reply, so the chooser goes when the question does. */
typedef struct Choosing {
    PortalDialogs *dialogs;
    FilePurpose purpose;
    char *start;
    BoxReply reply;
    PortalCall *call;
} Choosing;

enum { CHOICE_OWN_DIALOG = 1 };

typedef struct {
    const char *title, *kind;
    bool saves;
    const char *const *endings; /* NULL: that of the suggested name */
} Purpose;

static const Purpose purposes[] = {
    [FILE_TO_OPEN] = {"Open a drawing or an image", "Drawings and images", false,
                      (const char *const[]){DRAWING_ENDING, EXCALIDRAW_ENDING, OBSIDIAN_ENDING,
                                            LIBRARY_ENDING, IMAGE_ENDINGS, NULL}},
    [FILE_TO_SAVE] = {"Save the drawing", "Drawings", true, NULL},
    [FILE_TO_EXPORT] = {"Export the drawing", "Files of this format", true, NULL},
    [FILE_IMAGE] = {"Add an image", "Images", false, (const char *const[]){IMAGE_ENDINGS, NULL}},
};

static GVariant *filter_of(const char *name, const char *const *endings) {
    enum { BY_PATTERN = 0 };
    GVariantBuilder patterns;
    g_variant_builder_init(&patterns, G_VARIANT_TYPE("a(us)"));
    for (; *endings; endings++) {
        g_autoptr(GString) pattern = g_string_new("*");
        for (const char *at = *endings; *at; at++)
            if (g_ascii_isalpha(*at))
                g_string_append_printf(pattern, "[%c%c]", *at, g_ascii_toupper(*at));
            else
                g_string_append_c(pattern, *at);
        g_variant_builder_add(&patterns, "(us)", BY_PATTERN, pattern->str);
    }
    return g_variant_new("(sa(us))", name, &patterns);
}

static GVariant *options_for(const Purpose *purpose, const char *start) {
    g_autofree char *folder = purpose->saves ? g_path_get_dirname(start) : g_strdup(start);
    g_autofree char *name = g_filename_display_basename(start);
    const char *const suggested[] = {strrchr(name, '.'), NULL};
    GVariant *filters[] = {
        filter_of(purpose->kind, purpose->endings ? purpose->endings : suggested),
        filter_of("All files", (const char *[]){"", NULL}),
    };
    g_autoptr(GVariantDict) options = g_variant_dict_new(NULL);
    g_variant_dict_insert_value(options, "filters",
                                g_variant_new_array(NULL, filters, G_N_ELEMENTS(filters)));
    g_variant_dict_insert(options, "modal", "b", TRUE);
    g_variant_dict_insert(options, "current_folder", "^ay", folder);
    if (purpose->saves)
        g_variant_dict_insert(options, "current_name", "s", name);
    return g_variant_dict_end(options);
}

static BoxReply take_reply(Choosing *choosing) {
    return (BoxReply){.any = box_take(&choosing->reply.any)};
}

static void choosing_drop(void *self) {
    Choosing *choosing = self;
    if (choosing->dialogs->choosing == choosing)
        choosing->dialogs->choosing = NULL;
    g_clear_pointer(&choosing->call, portal_call_free);
    box_drop(&choosing->reply.any);
    g_free(choosing->start);
}

static void choosing_call(void *self, Answer answer) {
    Choosing *choosing = self;
    const DynDialogs own = choosing->dialogs->own;
    if (answer.choice == CHOICE_OWN_DIALOG)
        dialogs_choose_file(own, choosing->purpose, choosing->start, take_reply(choosing));
    else
        reply_with(take_reply(choosing), (Answer){.choice = CHOICE_CANCEL});
}

static const ReplyVTable choosing_vtable = {VTABLE_HEAD_OF(Choosing, choosing_drop), choosing_call};

static BoxReply choosing_new(PortalDialogs *dialogs, FilePurpose purpose, const char *start,
                             BoxReply reply) {
    return (BoxReply){.any = box_from(&choosing_vtable.any,
                                      &(Choosing){dialogs, purpose, g_strdup(start), reply, NULL})};
}

static void offer_own_dialog(BoxReply box, const char *detail) {
    Choosing *choosing = box.data;
    const Question question = {purposes[choosing->purpose].title,
                               detail,
                               {"Cancel", [CHOICE_OWN_DIALOG] = "Choose here instead"}};
    dialogs_ask(choosing->dialogs->own, &question, box);
    choosing->dialogs->choosing = choosing;
}

static void on_portal_done(void *data, PortalOutcome outcome, const char *uri) {
    Choosing *choosing = data;
    PortalDialogs *dialogs = choosing->dialogs;
    const FilePurpose purpose = choosing->purpose;
    const BoxReply reply = take_reply(choosing);
    g_autofree char *start = g_steal_pointer(&choosing->start);
    g_autofree char *path = uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
    shell_dismiss_dialog(dialogs->shell); /* which drops `choosing` */
    dialogs->is_absent = outcome == PORTAL_ABSENT;
    if (outcome == PORTAL_ENDED) {
        offer_own_dialog(choosing_new(dialogs, purpose, start, reply),
                         "The desktop’s file chooser closed, and no file was chosen.");
        return;
    }
    if (outcome != PORTAL_ANSWERED) {
        dialogs_choose_file(dialogs->own, purpose, start, reply);
        return;
    }
    const int choice = purposes[purpose].saves ? CHOICE_MAY_REPLACE : 0;
    reply_with(reply, (Answer){path ? choice : CHOICE_CANCEL, path});
    if (uri && !path)
        tell(shell_editor(dialogs->shell), "Choose a file on this computer",
             "The place that was chosen has no path here.");
}

static void portal_choose_file(void *self, FilePurpose purpose, const char *start, BoxReply reply) {
    PortalDialogs *dialogs = self;
    const Purpose *look = &purposes[purpose];
    const BoxReply box = choosing_new(dialogs, purpose, start, reply);
    Choosing *choosing = box.data;
    if (!dialogs->is_absent)
        choosing->call =
            portal_call_new(look->saves ? "SaveFile" : "OpenFile", dialogs->parent, look->title,
                            options_for(look, start), on_portal_done, choosing);
    if (choosing->call)
        offer_own_dialog(box, "Choose the file in the desktop’s file chooser.");
    else
        reply_with(box, (Answer){.choice = CHOICE_OWN_DIALOG});
}

static void portal_ask(void *self, const Question *question, BoxReply reply) {
    const PortalDialogs *dialogs = self;
    dialogs_ask(dialogs->own, question, reply);
}

static void portal_choose_export(void *self, ExportChoice *choice, BoxReply reply) {
    const PortalDialogs *dialogs = self;
    dialogs_choose_export(dialogs->own, choice, reply);
}

static void portal_drop(void *self) {
    const PortalDialogs *dialogs = self;
    if (dialogs->choosing)
        shell_dismiss_dialog(dialogs->shell);
    shell_editor(dialogs->shell)->dialogs = dialogs->own;
    g_free(dialogs->parent);
}

static const DialogsVTable portal_vtable = {
    .any = VTABLE_HEAD_OF(PortalDialogs, portal_drop),
    .ask = portal_ask,
    .choose_file = portal_choose_file,
    .choose_export = portal_choose_export,
};

BoxDialogs portal_dialogs_install(Shell *shell, const char *parent) {
    Editor *editor = shell_editor(shell);
    const PortalDialogs dialogs = {shell, editor->dialogs, .parent = g_strdup(parent)};
    const BoxDialogs box = {.any = box_from(&portal_vtable.any, &dialogs)};
    editor->dialogs = box.ref;
    return box;
}
