/* Some input methods, such as ibus-hangul, take every key and hand back those that they do not use.
 * SDL drops what is handed back, so Ctrl+S would type a letter. */
#pragma once

/* From now on, Ctrl reaches SDL whatever an input method does with it. */
void x11_modifiers_follow(void);
