/* Finds icons by their names, and by what people call them. */
#include "shapes/stencils/icon_set.h"

#include <string.h>

/* Those that diagrams use most. They are offered first, in this order. */
static const struct {
    const char *name, *synonyms;
} favorites[] = {
    {"database", "db sql postgres mysql rds data store"},
    {"person", "user customer client account actor"},
    {"people", "users team group customers"},
    {"hdd-rack", "server backend host vm instance compute"},
    {"hdd-stack", "servers cluster replicas"},
    {"cloud", "internet saas provider"},
    {"globe", "web internet dns cdn website world"},
    {"diagram-3", "load balancer lb tree hierarchy"},
    {"stack", "queue message broker kafka jobs"},
    {"lightning-charge", "lambda function serverless event trigger"},
    {"bucket", "storage s3 blob object store"},
    {"box", "container docker package service artifact"},
    {"boxes", "kubernetes k8s cluster microservices pods"},
    {"memory", "cache redis ram"},
    {"cpu", "compute worker processor"},
    {"door-open", "api gateway ingress entry"},
    {"braces", "api json code rest"},
    {"shield-lock", "security auth waf login"},
    {"bricks", "firewall"},
    {"key", "secret password token credentials"},
    {"router", "network gateway nat wifi"},
    {"signpost-split", "proxy routing dns"},
    {"hdd-network", "nas subnet vpc"},
    {"hdd", "disk volume storage drive"},
    {"archive", "backup storage warehouse"},
    {"window", "browser frontend app ui"},
    {"phone", "mobile app device"},
    {"laptop", "client computer desktop"},
    {"envelope", "email mail message smtp"},
    {"bell", "notification alert alarm"},
    {"broadcast", "pubsub topic stream events"},
    {"chat-dots", "message sms support"},
    {"graph-up", "metrics monitoring analytics"},
    {"speedometer2", "dashboard performance"},
    {"journal-text", "logs audit"},
    {"search", "index find query"},
    {"gear", "settings config service worker"},
    {"clock", "cron scheduler timer"},
    {"arrow-repeat", "sync retry ci pipeline"},
    {"git", "repository source vcs"},
    {"terminal", "cli shell console"},
    {"file-earmark-text", "document report"},
    {"folder", "files directory"},
    {"credit-card", "payment billing checkout"},
    {"cart", "shop order basket"},
    {"building", "company office enterprise datacenter"},
    {"robot", "ai bot ml model agent"},
    {"plug", "integration webhook plugin"},
};

static size_t favorite_place(const char *name) {
    size_t place = 0;
    while (place < G_N_ELEMENTS(favorites) && strcmp(favorites[place].name, name) != 0)
        place++;
    return place;
}

typedef struct {
    Preset preset;
    size_t place;
    char *words; /* each follows a space, and one ends them */
} Listing;

static int compare_listings(const void *a, const void *b) {
    const Listing *first = a, *second = b;
    return first->place != second->place ? (int)first->place - (int)second->place
                                         : strcmp(first->preset.name, second->preset.name);
}

static Listing listing_for(const char *file) {
    char *name = g_strndup(file, strlen(file) - strlen(".svg"));
    const size_t place = favorite_place(name);
    const char *synonyms = place < G_N_ELEMENTS(favorites) ? favorites[place].synonyms : "";
    return (Listing){
        {.name = g_strconcat("icon-", name, NULL),
         .title = g_strdelimit(title_from_name(name), "-", ' '),
         .size = ICON_SIZE,
         .section = ICONS_SECTION,
         .keywords = synonyms,
         .definition = name},
        place,
        g_strdelimit(g_strconcat(" ", name, " ", synonyms, " icons ", NULL), "-", ' ')};
}

/* Only the folder is read, and no icon. Tools point into the list, so it is kept for good. */
static const GArray *listings(void) {
    static GArray *all;
    if (all && all->len > 0)
        return all;
    all = all ? all : g_array_new(FALSE, FALSE, sizeof(Listing));
    g_autofree char *folder = icon_set_folder();
    g_autoptr(GDir) dir = folder ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *file; dir && (file = g_dir_read_name(dir));)
        if (g_str_has_suffix(file, ".svg") && g_str_is_ascii(file))
            g_array_append_vals(all, (Listing[]){listing_for(file)}, 1);
    g_array_sort(all, compare_listings);
    return all;
}

typedef enum { IS_NAME, HAS_WORDS, HAS_STARTS, NO_MATCH } Match;

static Match match(const Listing *listing, const char *name, char *const *typed) {
    Match found = strcmp(listing->preset.definition, name) == 0 ? IS_NAME : HAS_WORDS;
    for (; *typed; typed++) {
        const size_t length = strlen(*typed);
        Match best = NO_MATCH;
        for (const char *at = listing->words; (at = strstr(at + 1, *typed));)
            if (at[-1] == ' ')
                best = MIN(best, at[length] == ' ' ? HAS_WORDS : HAS_STARTS);
        if (best != HAS_WORDS)
            found = MAX(found, best);
    }
    return found;
}

/* A favourite that starts with the letters outranks an obscure icon that has them as a word. */
GPtrArray *icon_set_search(const char *query) {
    const GArray *all = listings();
    g_auto(GStrv) typed = g_str_tokenize_and_fold(query, NULL, NULL);
    g_autofree char *name = g_strjoinv("-", typed);
    GPtrArray *ranks[NO_MATCH];
    for (Match rank = 0; rank < NO_MATCH; rank++)
        ranks[rank] = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        Listing *listing = &g_array_index(all, Listing, i);
        Match rank = match(listing, name, typed);
        if (rank == HAS_WORDS && listing->place == G_N_ELEMENTS(favorites))
            rank = HAS_STARTS;
        if (rank != NO_MATCH)
            g_ptr_array_add(ranks[rank], &listing->preset);
    }
    for (Match rank = 1; rank < NO_MATCH; rank++)
        g_ptr_array_extend_and_steal(ranks[0], ranks[rank]);
    return ranks[0];
}
