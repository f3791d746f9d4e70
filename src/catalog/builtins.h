/* The built-in types. A new one needs a line here, and its file in src/sources.am. */
#pragma once

#include "object/draw.h"

#define BUILTIN_TYPES(TYPE_NAMED)                                                                  \
    TYPE_NAMED(button)                                                                             \
    TYPE_NAMED(textbox)                                                                            \
    TYPE_NAMED(checkbox)                                                                           \
    TYPE_NAMED(switch)                                                                             \
    TYPE_NAMED(radio)                                                                              \
    TYPE_NAMED(select)                                                                             \
    TYPE_NAMED(slider)                                                                             \
    TYPE_NAMED(progress)                                                                           \
    TYPE_NAMED(tabs)                                                                               \
    TYPE_NAMED(list)                                                                               \
    TYPE_NAMED(table)                                                                              \
    TYPE_NAMED(rect)                                                                               \
    TYPE_NAMED(ellipse)                                                                            \
    TYPE_NAMED(diamond)                                                                            \
    TYPE_NAMED(triangle)                                                                           \
    TYPE_NAMED(polygon)                                                                            \
    TYPE_NAMED(star)                                                                               \
    TYPE_NAMED(cylinder)                                                                           \
    TYPE_NAMED(cloud)                                                                              \
    TYPE_NAMED(note)                                                                               \
    TYPE_NAMED(lifeline)                                                                           \
    TYPE_NAMED(activation)                                                                         \
    TYPE_NAMED(fragment)                                                                           \
    TYPE_NAMED(divider)                                                                            \
    TYPE_NAMED(line)                                                                               \
    TYPE_NAMED(arrow)                                                                              \
    TYPE_NAMED(ink)                                                                                \
    TYPE_NAMED(highlighter)                                                                        \
    TYPE_NAMED(text)                                                                               \
    TYPE_NAMED(step_marker)                                                                        \
    TYPE_NAMED(image)                                                                              \
    TYPE_NAMED(zone)                                                                               \
    TYPE_NAMED(lanes)                                                                              \
    TYPE_NAMED(entity)                                                                             \
    TYPE_NAMED(stencil)                                                                            \
    TYPE_NAMED(icon)                                                                               \
    TYPE_NAMED(frame)                                                                              \
    TYPE_NAMED(stack)                                                                              \
    TYPE_NAMED(component)                                                                          \
    TYPE_NAMED(instance)                                                                           \
    TYPE_NAMED(variable)                                                                           \
    TYPE_NAMED(group)

#define DECLARE_BUILTIN(name) extern const ObjectType name##_type;
BUILTIN_TYPES(DECLARE_BUILTIN)
