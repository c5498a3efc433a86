/* The client's own words about keys. Every key in them comes from the key table. */
#pragma once

#include "client/input/keymap.h"

/* It stands before and after the name of a key, for pen_hint to set off. No name holds it. */
#define KEY_MARK "\t"
#define ANY_KEY KEY_MARK "Any key" KEY_MARK

typedef struct {
    char text[256];
} Hint;

/* Each field of `format` takes an Action from the arguments:
 *
 *     {key}      its main key                       Enter
 *     {hint}     its row's keys and label           ↑ ↓ choose
 *     {hint:7}   the same, with the keys padded     ↑ ↓     choose
 *     {sets}     all the sets of keys of its row    arrows, WASD or hjkl
 */
Hint hint_make(KeyContext context, const char *format, ...);
/* Keys that are padded to `key_columns`, and a label. */
Hint hint_labelled(KeyName keys, int key_columns, const char *label);
Hint hint_of_orders(void);
