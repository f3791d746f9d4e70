/* What a journal's records hold, as GVariant types. The first is a head, the second a whole drawing
 * in the native format, and each of the rest an edit. */
#pragma once

#define JOURNAL_MARK "dyndraw journal 1"

/* The head: JOURNAL_MARK, then a Provenance's path, source and stamp. */
#define HEAD_TYPE "(sayayt)"
#define HEAD_FORMAT "(s^ay^ayt)"

/* An edit: the ids of the objects that have gone; a place for each that is new or changed; and
 * those objects, as a drawing in which none has a parent. */
#define EDIT_TYPE "(asa" PLACE_TYPE "ay)"

/* A place: the ids of the parent and of the object just before, and whether it keeps the images
 * that it had. */
#define PLACE_TYPE "(ssb)"
