/* Keyboard layouts. A terminal reports what a key types, and not which key it was. */
#pragma once

#include "client/input/key.h"

/* The lower-case letter that the same key types on a US keyboard, for a Latin letter of either case
 * and for the letters of other scripts' common layouts. Anything else is only put in lower case. */
Key layout_latin_key(Key key);
