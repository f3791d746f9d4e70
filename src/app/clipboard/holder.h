/* Under X11 a copy lives in the program that made it. To outlive the window, it goes to a second
 * run of this program that does nothing but hold it. */
#pragma once

#include "interact/clipboard.h"

#include <stdint.h>

/* The holder's one argument. */
#define HOLDER_OPTION "--hold-clipboard"

/* Returns a copy of the offer with every form already made. `copied_at` is the X server's time. */
BoxOffer offer_freeze(DynOffer offer, uint32_t copied_at);

/* Starts a holder, and passes it a frozen offer through memory, never a file. */
bool holder_start(DynOffer frozen);

/* Reads the offer in the holder process. The box is empty if standard input holds none. */
BoxOffer holder_receive(uint32_t *copied_at);
