#include "object/connector.h"

#include "trait/trace.h"

const Trait connector_trait = {
    .name = "Connector",
    .prefix = &any_trait,
    .slots =
        (const Slot[]){
            SLOT(ConnectorVTable, attachment, SLOT_REQUIRED),
            SLOT(ConnectorVTable, attach, SLOT_REQUIRED),
            SLOT(ConnectorVTable, routing, SLOT_DEFAULTED),
            SLOT(ConnectorVTable, label_position, SLOT_DEFAULTED),
            SLOT(ConnectorVTable, slide_label, SLOT_DEFAULTED),
            SLOT(ConnectorVTable, avoids, SLOT_DEFAULTED),
            SLOT(ConnectorVTable, via, SLOT_DEFAULTED),
            {0},
        },
};

DynConnector connector_of(DynDraw object) {
    return (DynConnector){.any = dyn_query(object.any, &connector_trait)};
}

bool object_is_connector(DynDraw object) {
    return connector_of(object).vtable != NULL;
}

Attachment connector_attachment(DynConnector connector, ConnectorEnd end) {
    TRACE(connector, connector_trait, attachment);
    Attachment attachment = connector.vtable->attachment(connector.data, end);
    if (attachment.port && !*attachment.port)
        attachment.port = NULL;
    return attachment;
}

void connector_set_attachment(DynConnector connector, ConnectorEnd end, Attachment attachment) {
    TRACE(connector, connector_trait, attach);
    /* A type may store the struct whole, so the name must outlive it. */
    attachment.port = g_intern_string(attachment.port);
    connector.vtable->attach(connector.data, end, attachment);
}

Routing connector_routing(DynConnector connector) {
    TRACE(connector, connector_trait, routing);
    return connector.vtable->routing ? connector.vtable->routing(connector.data) : ROUTE_STRAIGHT;
}

double connector_label_position(DynConnector connector) {
    TRACE(connector, connector_trait, label_position);
    return connector.vtable->label_position ? connector.vtable->label_position(connector.data)
                                            : NAN;
}

void connector_set_label_position(DynConnector connector, double position) {
    TRACE(connector, connector_trait, slide_label);
    if (connector.vtable->slide_label)
        connector.vtable->slide_label(connector.data, position);
}

bool connector_avoids(DynConnector connector) {
    TRACE(connector, connector_trait, avoids);
    return connector.vtable->avoids && connector.vtable->avoids(connector.data);
}

const Points *connector_via(DynConnector connector) {
    TRACE(connector, connector_trait, via);
    return connector.vtable->via ? connector.vtable->via(connector.data) : NULL;
}

Id object_end_target(DynDraw object, ConnectorEnd end) {
    const DynConnector connector = connector_of(object);
    return connector.vtable ? connector_attachment(connector, end).target : 0;
}
