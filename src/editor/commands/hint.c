/* The words of the hint line. A narrow window drops the last parts, so the best come first.
 * "{command}" stands for the key that runs it. */
#include "editor/commands/keymap.h"
#include "editor/decorations/port_dots.h"
#include "editor/edits/transform.h"
#include "editor/images/markup.h"
#include "editor/selection.h"
#include "object/pixels.h"
#include "object/sequenced.h"
#include "scene/children.h"
#include "scene/connectors/connectors.h"
#include "scene/sequence/sequence.h"

static const char *tool_hint(const Tool *tool) {
    if (tool->kind == TOOL_HAND)
        return "Drag to pan · {select} goes back to selecting";
    if (tool->kind == TOOL_ERASER)
        return "Drag over what should go · Frames and images stay · {escape} goes back to "
               "selecting";
    if (tool->kind == TOOL_LASER)
        return "Drag to point; it leaves no mark · {escape} goes back to selecting";
    if (tool->kind == TOOL_REDACT)
        return "Drag over the part of an image to hide · {keep-tool} keeps the tool · {escape} "
               "cancels · {key-pointer} points by keys";
    if (counter_of(tool->type))
        return "Click to place the next number · {escape} goes back to selecting";
    if (tool->type->is_freehand)
        return "Drag to draw · Shift draws straight · {escape} goes back to selecting · "
               "{key-pointer} points by keys";
    if (type_vtable(&tool->type->type, &connector_trait))
        return "Drag from one object to another to join them · {keep-tool} keeps the tool · "
               "{escape} cancels · {key-pointer} points by keys";
    if (property_find_kind(tool->type->properties, PROPERTY_POINTS))
        return "Drag, or click point by point · {edit-label} puts it in the middle · {escape} "
               "cancels · {keep-tool} keeps the tool";
    return "Click or drag to add it · {edit-label} puts it in the middle · {escape} cancels · "
           "{keep-tool} keeps the tool";
}

static const char *selection_hint(const Editor *editor) {
    const size_t only = selection_only(editor);
    if (selection_is_locked(editor))
        return "It is locked · {lock} unlocks it";
    if (only == SCENE_NONE)
        return "Drag to move · {group} groups · {duplicate} duplicates · Right-click for more";
    const DynDraw object = scene_object(editor->scene, only);
    if (scene_has_flag(editor->scene, only, WRAPS_CHILDREN))
        return "Double-click to go into the group · {ungroup} ungroups · Right-click for more";
    if (widget_of(object).vtable && links_have_screens(editor->document.links))
        return "{play} operates widgets · Drag the round arrow to a frame to link them · "
               "{edit-label} edits the label";
    if (widget_of(object).vtable)
        return "{play} operates widgets · {edit-label} edits the label · {overlay} shows vtables";
    if (scene_has_flag(editor->scene, only, IS_SCREEN))
        return "{play} plays from this frame · {edit-label} renames it · {duplicate} duplicates";
    if (scene_is_lane(editor->scene, only))
        return "Drag the title to reorder · {neighbour-down} adds a lane · The outer edge moves "
               "them all";
    if (scene_has_flag(editor->scene, only, HOLDS_LANES))
        return "Drag to move · {neighbour-down} adds a lane · Click a title to select its lane";
    if (scene_is_zone(editor->scene, only))
        return "Drag the title to move it · {edit-label} edits the title · {ungroup} removes only "
               "the zone";
    if (object_image(object))
        return "Double-click to crop, or below it for a caption · {redact} redacts · {step} "
               "numbers steps";
    if (is_message(editor->scene, only))
        return "Drag it up or down to reorder it · {edit-label} adds a label · A reply is dashed";
    if (sequenced_part(object) == PART_LIFELINE)
        return "Draw arrows between lifelines for messages · {edit-label} edits the label · "
               "{neighbour-right} adds the next";
    if (object_is_connector(object))
        return "Drag an end onto an object to attach it · {edit-label} adds a label · Drag a dot "
               "to bend it";
    if (is_free_text(editor->scene, only))
        return "{edit-label} edits the text · {bold} makes it bold · Right-click for more";
    if (label_of(object).vtable)
        return "{edit-label} edits the label · {neighbour-right} adds a linked shape · Right-click "
               "for more";
    return "Drag to move · {duplicate} duplicates · Right-click for more";
}

static const char *idle_hint(const Editor *editor) {
    if (editor->tool.kind != TOOL_SELECT)
        return tool_hint(&editor->tool);
    if (editor->input.pointer_is_inside && port_dot_under_pointer(editor).node)
        return "Click to add a linked shape · Drag to draw an arrow";
    if (editor->inspector.is_open)
        return "Hover to inspect · Select to pin · {copy-inspection} copies all as JSON · "
               "F6 goes to the panel · {overlay} closes";
    if (scene_count(editor->scene) == 0)
        return "Pick a tool above, or double-click to write · {commands} finds any command · "
               "{shortcuts} lists the keys";
    if (editor->selection->len > 0)
        return selection_hint(editor);
    if (object_image(scene_object(editor->scene, 0)))
        return "Double-click to crop · {redact} redacts · {arrow} points · {step} numbers steps · "
               "{copy-png} copies a PNG";
    return "Click to select · {play} operates widgets · {overlay} shows vtables · {commands} finds "
           "any command";
}

static const char *mode_hint(const Editor *editor) {
    if (editor->inspector.is_open && editor->inspector.inspects_controls)
        return "Hover over a control · Ctrl+click to pin · {overlay} closes";
    if (editor->interface.is_choosing_background)
        return editor->interface.starts_at_accent
                   ? "Pick a colour, and all that uses its name follows · Esc closes"
                   : "Pick the background of the drawing and its exports · Esc closes";
    if (editor->inspector.has_keys)
        return "Esc leaves the panel · Up and Down move · Left and Right change tabs · Enter opens";
    if (editor->play)
        return editor->inspector.is_open
                   ? "Hover to inspect · Ctrl+click to pin · {copy-inspection} copies "
                     "all as JSON · {overlay} closes"
                   : "Click the widgets, or Tab through them · {play} edits · "
                     "{overlay} shows vtables";
    return editor->state.vtable->hint ? editor->state.vtable->hint : idle_hint(editor);
}

/* A part names one command at most, and is left out if that has no key. */
static void append_part(GString *hint, const char *part) {
    g_auto(GStrv) pieces = g_strsplit_set(part, "{}", 3);
    const ShortcutName key =
        pieces[1] ? command_shortcut(command_named(pieces[1])) : (ShortcutName){""};
    if (!pieces[1] || *key.text)
        g_string_append_printf(hint, "%s%s%s%s", hint->len > 0 ? " · " : "", pieces[0], key.text,
                               pieces[1] ? pieces[2] : "");
}

const char *editor_hint(const Editor *editor) {
    if (editor->interface.notice)
        return editor->interface.notice;
    g_auto(GStrv) parts = g_strsplit(mode_hint(editor), " · ", -1);
    g_autoptr(GString) hint = g_string_new(NULL);
    for (char **part = parts; *part; part++)
        append_part(hint, *part);
    return symbol_text(symbol_intern(hint->str));
}
