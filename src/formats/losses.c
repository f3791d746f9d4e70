#include "formats/losses.h"

#include <glib.h>

/* Of one, and of several. */
static const char *const names[LOSS_KINDS][2] = {
    [LOST_LINK] = {"link", "links"},
    [LOST_EMBED] = {"embedded page", "embedded pages"},
    [LOST_ELEMENT] = {"element of an unknown type", "elements of unknown types"},
    [LOST_IMAGE] = {"missing or unreadable image", "missing or unreadable images"},
    [LOST_ARROWHEAD] = {"unknown arrowhead", "unknown arrowheads"},
    [LOST_COLOR] = {"unknown colour", "unknown colours"},
    [LOST_ATTACHMENT] = {"attachment of a line or a loop", "attachments of lines or loops"},
    [LOST_CUSTOM_DATA] = {"element's custom data", "elements' custom data"},
    [LOST_POSITION] = {"position that is out of range", "positions that are out of range"},
    [LOST_ID] = {"repeated id", "repeated ids"},
    [LOST_REFERENCE] = {"reference to a missing element", "references to missing elements"},
    [LOST_WRAPPING] = {"label's automatic wrapping", "labels' automatic wrapping"},
    [LOST_NOTE] = {"line of the note around the drawing", "lines of the note around the drawing"},
    [LOST_FRAME] = {"later frame of an animation", "later frames of an animation"},
    [LOST_OUTSIDE_FILE] = {"reference to an outside file", "references to outside files"},
    [LOST_FONT_FILE] = {"embedded font", "embedded fonts"},
    [LOST_SCRIPT] = {"script", "scripts"},
    [LOST_ANIMATION] = {"animation", "animations"},
    [LOST_HTML] = {"HTML element that is not plain text", "HTML elements that are not plain text"},
    [LOST_TEXT_PATH] = {"text on a path", "texts on paths"},
    [LOST_TEXT_LAYOUT] = {"text's placing of its letters", "texts' placing of their letters"},
    [LOST_CSS] = {"unsupported CSS value", "unsupported CSS values"},
    [LOST_STEP] = {"step", "steps"},
    [LOST_LOOSE_OBJECT] = {"object outside the frames", "objects outside the frames"},
    [LOST_UNSEEN] = {"object that cannot be seen", "objects that cannot be seen"},
    [LOST_WIDGET] = {"widget's behaviour", "widgets' behaviour"},
    [LOST_TYPE] = {"object's type (it became plain shapes)",
                   "objects' types (they became plain shapes)"},
    [LOST_VECTORS] = {"SVG image's vectors (it became pixels)",
                      "SVG images' vectors (they became pixels)"},
    [LOST_END] = {"attachment of an arrow", "attachments of arrows"},
    [LOST_HEAD] = {"arrowhead (it became the nearest)", "arrowheads (they became the nearest)"},
    [LOST_LABEL_PLACE] = {"label's place along its arrow", "labels' places along their arrows"},
    [LOST_EMPHASIS] = {"text's emphasis", "texts' emphasis"},
    [LOST_FONT] = {"text's font", "texts' fonts"},
    [LOST_HALO] = {"halo", "halos"},
    [LOST_NAME] = {"name", "names"},
    [LOST_STYLE] = {"fine point of style", "fine points of style"},
};

void losses_add(Losses *losses, Losses more) {
    for (int kind = 0; kind < LOSS_KINDS; kind++)
        losses->of[kind] += more.of[kind];
}

char *losses_text(const Losses *losses) {
    GString *text = g_string_new(NULL);
    for (int kind = 0; kind < LOSS_KINDS; kind++)
        if (losses->of[kind] > 0)
            g_string_append_printf(text, "%s%u %s", text->len > 0 ? ", " : "", losses->of[kind],
                                   names[kind][losses->of[kind] > 1]);
    return g_string_free(text, text->len == 0);
}
