/* Banners: questions that wait above the canvas, so that they never take a key meant for it. */
#pragma once

#include <glib.h>

typedef struct Editor Editor;

/* Each topic has one banner at most. */
typedef enum {
    BANNER_RECOVERED,
    BANNER_CHANGED,
    BANNER_JOURNAL,
    BANNER_ORPHANS,
    BANNER_TOPICS
} BannerTopic;

typedef struct {
    const char *label;
    void (*run)(Editor *editor); /* NULL: it only closes the banner */
} BannerChoice;

typedef struct {
    char *text;                  /* NULL while it is not shown */
    const BannerChoice *choices; /* static; up to one with no label */
} Banner;

void banner_show(Editor *editor, BannerTopic topic, const BannerChoice *choices, const char *format,
                 ...) G_GNUC_PRINTF(4, 5);
void banner_close(Editor *editor, BannerTopic topic);
void banner_choose(Editor *editor, BannerTopic topic, int choice);
