/* What a wire meets on a straight run: how far it can go, what that costs, and where a turn might
 * be of use. Costs are in units of length. */
#pragma once

#include "scene/routing/board.h"

#define BEND_COST 55.0

typedef enum {
    WIRES_IGNORED,
    WIRES_COUNTED, /* crossing one costs, and so does crowding it */
    WIRES_SHUNNED, /* and lying on one is all but forbidden */
} WireRule;

typedef struct {
    const Wire *wire;
    double margin; /* kept from obstacles */
    double band;   /* how far to each side it looks for places to turn; 0 for none */
    WireRule wires;
} Rules;

/* From that distance on, a run has cost `cost` more, and each unit costs `rate` more. */
typedef struct {
    double distance, cost, rate;
    bool is_turning;
} Event;

enum { MOST_EVENTS = 512 };

typedef struct {
    Point from;
    Heading heading;
    double length;
    double clear; /* how far it can go, keeping the margin */
    double reach; /* and without */
    size_t count;
    Event events[MOST_EVENTS]; /* nearest first, after ray_sort */
} Ray;

void ray_cast(Ray *ray, Board *board, const Rules *rules, Point from, Heading heading,
              double length);
void ray_add_turning(Ray *ray, double distance);
void ray_sort(Ray *ray);

/* The cost of going that far along it. */
double ray_cost(const Ray *ray, double distance);
