/* How far a leg can be moved sideways without meeting a box or changing the shape of its wire. */
#pragma once

#include "scene/routing/board.h"

typedef struct {
    Interval hard; /* it holds the leg's level */
    Interval soft; /* what leaves good room all round; its length may be negative */
    double best;
} Slack;

/* The wire must be unplugged. */
Slack leg_slack(Board *board, const Leg *leg);

void leg_move(const Leg *leg, double level);

/* Moves each leg but the first and last to its best place. */
void wire_center(Board *board, Wire *wire);

/* Takes out each little jog whose neighbours can be brought into line. */
void wire_straighten(Board *board, Wire *wire);
