/* The Dialogs trait: how the editor asks the user something, without knowing how it is shown. */
#pragma once

#include "editor/files/export_choice.h"
#include "trait/type.h"

typedef struct {
    int choice;       /* an index into the question's choices, or a CHOICE_ value */
    const char *path; /* of the chosen file; NULL if there is none */
} Answer;

enum {
    CHOICE_CANCEL = -1,
    CHOICE_MAY_REPLACE = -2, /* a file, from a chooser that has asked about replacing it */
};

enum { MAX_CHOICES = 3 };

/* Reply: a closure like Rust's FnOnce(Answer). It is what to do next, with whatever it captured. */
typedef struct {
    AnyVTable any;
    void (*call)(void *self, Answer answer);
} ReplyVTable;

DECLARE_DYN(Reply);

/* Calls the reply and drops it. It may be an empty box. */
static inline void reply_with(BoxReply reply, Answer answer) {
    if (reply.vtable)
        reply.vtable->call(reply.data, answer);
    box_drop(&reply.any);
}

/* A question with no choices is a list to pick from, a row for each line of `detail`. */
typedef struct {
    const char *title;
    const char *detail;
    const char *choices[MAX_CHOICES + 1]; /* up to a NULL; Enter takes the first */
} Question;

typedef enum { FILE_TO_OPEN, FILE_TO_SAVE, FILE_TO_EXPORT, FILE_IMAGE } FilePurpose;

/* One dialog shows at a time. It is gone by the time its reply is called. */
typedef struct {
    AnyVTable any;
    void (*ask)(void *self, const Question *question, BoxReply reply);
    /* `start` is a folder, or for saving a path to suggest. */
    void (*choose_file)(void *self, FilePurpose purpose, const char *start, BoxReply reply);
    /* Changes `choice`, which is borrowed until the reply. Any answer but a cancel goes ahead. */
    void (*choose_export)(void *self, ExportChoice *choice, BoxReply reply);
} DialogsVTable;

DECLARE_DYN(Dialogs);

static inline void dialogs_ask(DynDialogs dialogs, const Question *question, BoxReply reply) {
    dialogs.vtable->ask(dialogs.data, question, reply);
}

static inline void dialogs_choose_file(DynDialogs dialogs, FilePurpose purpose, const char *start,
                                       BoxReply reply) {
    dialogs.vtable->choose_file(dialogs.data, purpose, start, reply);
}

static inline void dialogs_choose_export(DynDialogs dialogs, ExportChoice *choice, BoxReply reply) {
    dialogs.vtable->choose_export(dialogs.data, choice, reply);
}
