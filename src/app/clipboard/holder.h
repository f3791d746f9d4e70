/* Under X11 a copy lives in the program that made it. To outlive the window, it goes to a second
 * run of this program that does nothing but hold it. */
#pragma once

#include "interact/clipboard.h"

#include <stdint.h>

/* The holder's one argument. */
#define HOLDER_OPTION "--hold-clipboard"

/* An offer with every form made, which also keeps the server's time of the copy. */
BoxOffer offer_freeze(DynOffer offer, uint32_t copied_at);

/* Passes a frozen offer on, through memory and never a file. */
bool holder_start(DynOffer frozen);

/* In the holder: that offer. Empty if standard input holds none. */
BoxOffer holder_receive(uint32_t *copied_at);
