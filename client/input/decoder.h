/* Turns the bytes that a terminal sends into keys. They are read as UTF-8 and ECMA-48 whatever the
 * locale and the terminal's type. An escape sequence gives one key or none, so a terminal's replies
 * can arrive among the keys. Pasted text is marked FROM_PASTE, and its line breaks become spaces.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "client/input/key.h"

typedef enum {
    DECODING_TEXT,
    DECODING_ESCAPE,      /* after ESC, which may be the Esc key itself */
    DECODING_LATE_ESCAPE, /* it was taken for that key, but a slow connection may yet bring the rest
                           */
    DECODING_SEQUENCE,    /* CSI or SS3, up to its final byte */
    DECODING_STRING,      /* OSC, DCS, APC, PM or SOS, up to its terminator */
    DECODING_TAIL,        /* bytes that belong to a sequence although they follow its final byte */
} DecoderState;

/* Zero it, and set the first two. */
typedef struct {
    void (*on_key)(void *owner, Key key);
    void *owner;
    /* Optional. A reply, or a report of the mouse or the focus, comes without its ESC and a
     * string's terminator: "[0n", "_Gi=1;OK". */
    void (*on_reply)(void *owner, const char *reply);

    /* The rest is private. */
    DecoderState state;
    int64_t fed_at_ms, pasted_at_ms;
    int escapes;          /* ESC bytes that wait to be understood */
    uint8_t introducer;   /* the byte after ESC */
    bool after_escape;    /* another ESC came just before that one */
    char parameters[64];  /* cut short if there are more */
    bool string_was_open; /* when the ESC that was the last byte came */
    int tail_bytes;
    uint8_t character[4];
    int character_length;
    bool with_alt; /* the character came after ESC */
    bool pasting, pasted_text, pasted_break;
} KeyDecoder;

/* The bytes may be cut anywhere. */
void decoder_feed(KeyDecoder *decoder, const char *bytes, size_t length, int64_t now_ms);
/* When silence will decide something, such as that an ESC was the Esc key; or NEVER_MS. */
int64_t decoder_deadline_ms(const KeyDecoder *decoder);
/* Does that if it is due. Feed it all waiting input first. */
void decoder_advance(KeyDecoder *decoder, int64_t now_ms);
