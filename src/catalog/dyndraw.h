/* The one header that a plug-in includes. See dyndraw-plugin(3). */
#pragma once

#include "object/connector.h"
#include "object/container.h"
#include "object/croppable.h"
#include "object/flip.h"
#include "object/object.h"
#include "object/ports.h"
#include "object/widget.h"
#include "trait/shared.h"

/* Changes when a plug-in that was built before would be misunderstood. */
#define DYNDRAW_PLUGIN_VERSION 1

/* What a plug-in exports. `version` and `layout` keep their places in every version. */
typedef struct {
    uint32_t version;
    uint32_t layout;
    const ObjectType *const *types; /* up to a NULL */
} DyndrawPlugin;

/* A checksum of the structs that cross between the program and a plug-in, as this compiler lays
 * them out. It detects different headers, or a flag such as -fshort-enums, whatever the
 * version. */
/* clang-format off */
#define DYNDRAW_MIX(sum, a, b, c) ((((sum) * 131ULL + (a)) * 131ULL + (b)) * 131ULL + (c))
#define DYNDRAW_LAYOUT ((uint32_t) \
    DYNDRAW_MIX(DYNDRAW_MIX(DYNDRAW_MIX(DYNDRAW_MIX(DYNDRAW_MIX(DYNDRAW_MIX( \
    DYNDRAW_MIX(DYNDRAW_MIX(DYNDRAW_MIX(DYNDRAW_MIX(DYNDRAW_MIX(DYNDRAW_MIX(DYNDRAW_MIX(0, \
        sizeof(AnyVTable), sizeof(Type), sizeof(Impl)), \
        sizeof(DrawVTable), sizeof(LabelVTable), sizeof(WidgetVTable)), \
        sizeof(ObjectType), offsetof(ObjectType, properties), offsetof(ObjectType, furnish)), \
        sizeof(Property), offsetof(Property, initial), offsetof(Property, is_style)), \
        sizeof(DrawContext), offsetof(DrawContext, theme), offsetof(DrawContext, hovered)), \
        sizeof(InputEvent), offsetof(InputEvent, at), offsetof(InputEvent, key)), \
        sizeof(Reaction), sizeof(Scalar), sizeof(WidgetRange)), \
        sizeof(LabelLayout), sizeof(TextStyle), sizeof(Theme)), \
        sizeof(PainterVTable), sizeof(Path), sizeof(Stroke)), \
        sizeof(ContainerVTable), sizeof(ConnectorVTable), sizeof(PortsVTable)), \
        sizeof(Child), sizeof(Attachment), sizeof(Port)), \
        sizeof(CroppableVTable), sizeof(Cutout), offsetof(Cutout, flip)), \
        sizeof(PropertyKind) + 131 * sizeof(Preset), PROPERTY_KINDS, INPUT_TICK))
/* clang-format on */

/* Defines the entry point, from the addresses of the library's ObjectTypes. */
#define DYNDRAW_PLUGIN(...)                                                                        \
    __attribute__((visibility("default"))) const DyndrawPlugin dyndraw_plugin = {                  \
        DYNDRAW_PLUGIN_VERSION, DYNDRAW_LAYOUT, (const ObjectType *const[]){__VA_ARGS__, NULL}}
