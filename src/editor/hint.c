/* The words of the hint line. A narrow window drops the last parts, so the best come first. */
#include "editor/selection.h"
#include "scene/connectors.h"

static const char *tool_hint(const Tool *tool) {
    if (tool->kind == TOOL_HAND)
        return "Drag to pan · V goes back to selecting";
    if (tool->kind == TOOL_ERASER)
        return "Drag over what should go · Frames and images stay · Esc goes back to selecting";
    if (tool->kind == TOOL_LASER)
        return "Drag to point; it leaves no mark · Esc goes back to selecting";
    if (type_is_freehand(tool->type))
        return "Drag to draw · Shift draws straight · Esc goes back to selecting";
    if (property_find_kind(tool->type->properties, PROPERTY_ID))
        return "Drag from one object to another to join them · Q keeps the tool · Esc cancels";
    return "Click or drag on the canvas to add it · Q keeps the tool · Esc cancels";
}

static const char *selection_hint(const Editor *editor) {
    const size_t only = selection_only(editor);
    if (selection_is_locked(editor))
        return "It is locked · Ctrl+Shift+L unlocks it";
    if (only == SCENE_NONE)
        return "Drag to move · Ctrl+G groups · Ctrl+D duplicates · Right-click for more";
    const DynDraw object = scene_object(editor->scene, only);
    if (scene_containment(editor->scene, only) == CONTAINS_MEMBERS)
        return "Double-click to go into the group · Ctrl+Shift+G ungroups · Right-click for more";
    if (widget_of(object).vtable)
        return "F5 operates widgets · Enter edits the label · F12 shows vtables";
    if (object_is_connector(object))
        return "Drag an end onto an object to attach it · Enter adds a label · Drag a dot to bend "
               "it";
    if (label_of(object).vtable)
        return "Enter edits the label · Ctrl+arrow adds a linked shape · Right-click for more";
    return "Drag to move · Ctrl+D duplicates · Right-click for more";
}

static const char *idle_hint(const Editor *editor) {
    if (editor->tool.kind != TOOL_SELECT)
        return tool_hint(&editor->tool);
    if (editor->overlay)
        return "Hover to inspect · Select to pin · Shift+F12 copies all as JSON · F12 closes";
    if (scene_count(editor->scene) == 0)
        return "Pick a tool above, or double-click to write · Ctrl+K finds any command · ? lists "
               "the keys";
    if (editor->selection->len > 0)
        return selection_hint(editor);
    return "Click to select · F5 operates widgets · F12 shows vtables · Ctrl+K finds any command";
}

const char *editor_hint(const Editor *editor) {
    if (editor->notice)
        return editor->notice;
    if (editor->play)
        return editor->overlay
                   ? "Hover to inspect · Ctrl+click to pin · Shift+F12 copies all as JSON · F12 "
                     "closes"
                   : "Click the widgets, or Tab through them · F12 shows vtables · F5 edits";
    return editor->state.vtable->hint ? editor->state.vtable->hint : idle_hint(editor);
}
