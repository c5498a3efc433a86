#include "client/input/decoder.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/moment.h"

enum { BELL = 7, ESC = 27, DELETE = 127, CSI = '[', SS3 = 'O', MOUSE_REPORT_BYTES = 3 };

/* How long each unfinished thing waits in silence for its next byte. */
enum { ESCAPE_MS = 40, LATE_ESCAPE_MS = 400, SEQUENCE_MS = 1000, PASTE_MS = 3000 };

static bool is_among(uint8_t byte, const char *bytes)
{
    return byte && strchr(bytes, byte);
}

/* Nothing inside a paste is a key. */
static void press(const KeyDecoder *decoder, Key key)
{
    if (key && !decoder->pasting)
        decoder->on_key(decoder->owner, key);
}

/* A run of line breaks and tabs counts as one space, and as none at either end of the paste. */
static void paste(KeyDecoder *decoder, int32_t character)
{
    decoder->pasted_at_ms = decoder->fed_at_ms;
    if (character >= '\t' && character <= '\r') {
        decoder->pasted_break = decoder->pasted_text;
    } else if (character >= ' ' && character != DELETE) {
        if (decoder->pasted_break)
            decoder->on_key(decoder->owner, FROM_PASTE | ' ');
        decoder->on_key(decoder->owner, FROM_PASTE | character);
        decoder->pasted_text = true;
        decoder->pasted_break = false;
    }
}

static void take_character(KeyDecoder *decoder, int32_t character)
{
    if (decoder->pasting)
        paste(decoder, character);
    else if (character == '\r')
        press(decoder, PRESS_ENTER);
    else if (character == DELETE)
        press(decoder, PRESS_BACKSPACE);
    else
        press(decoder,
              !character || (decoder->with_alt && character >= ' ') ? PRESS_OTHER : character);
}

/* Bytes that are not UTF-8 are dropped. */
static void take_text(KeyDecoder *decoder, uint8_t byte)
{
    decoder->state = DECODING_TEXT;
    if ((byte & 0xc0) != 0x80 || decoder->character_length == 0) {
        decoder->character_length = 0;
        decoder->with_alt = decoder->escapes > 0;
        decoder->escapes = 0;
    }
    decoder->character[decoder->character_length++] = byte;
    if (decoder->character_length < utf8proc_utf8class[decoder->character[0]])
        return;
    utf8proc_int32_t character;
    if (utf8proc_iterate(decoder->character, decoder->character_length, &character) > 0)
        take_character(decoder, character);
    decoder->character_length = 0;
}

/* The key of a sequence whose parameters, if any, are a key's number and its modifiers. */
static Key key_of_sequence(uint8_t introducer, uint8_t final)
{
    static const Key arrows[] = {PRESS_UP, PRESS_DOWN, PRESS_RIGHT, PRESS_LEFT};
    if (final >= 'A' && final <= 'D')
        return arrows[final - 'A'];
    if (introducer == CSI)
        return is_among(final, "~$^@EFHPQSZ") ? PRESS_OTHER : 0;
    if (final >= 'j' && final <= 'y')
        return FROM_KEYPAD | "*+,-./0123456789"[final - 'j'];
    return final == 'M' ? PRESS_ENTER : PRESS_OTHER;
}

static void keep_parameter(KeyDecoder *decoder, uint8_t byte)
{
    size_t length = strlen(decoder->parameters);
    if (length + 1 < sizeof decoder->parameters) {
        decoder->parameters[length] = (char)byte;
        decoder->parameters[length + 1] = '\0';
    }
}

/* A reply is never typed with Alt, so an ESC just before it was the Esc key. */
static void finish_reply(KeyDecoder *decoder, uint8_t final)
{
    char reply[sizeof decoder->parameters + 2];
    snprintf(reply, sizeof reply, "%c%s%c", decoder->introducer, decoder->parameters, final);
    if (decoder->after_escape)
        press(decoder, PRESS_ESCAPE);
    if (decoder->on_reply)
        decoder->on_reply(decoder->owner, reply);
}

static void finish_sequence(KeyDecoder *decoder, uint8_t final)
{
    const char *parameters = decoder->parameters;
    bool bare = !parameters[0];
    bool bare_csi = bare && decoder->introducer == CSI;
    decoder->state = DECODING_TEXT;
    if (final == '~' && strcmp(parameters, "201") == 0) {
        decoder->pasting = false;
    } else if (decoder->introducer == CSI && is_among(final, bare ? "IO" : "cntMm")) {
        finish_reply(decoder, final);
    } else if (decoder->pasting) {
        return;
    } else if (final == '~' && strcmp(parameters, "200") == 0) {
        decoder->pasting = true;
        decoder->pasted_at_ms = decoder->fed_at_ms;
        decoder->pasted_text = decoder->pasted_break = false;
    } else if (final == '~' && strcmp(parameters, "3") == 0) {
        press(decoder, PRESS_DELETE);
    } else if (bare_csi && (final == '[' || final == 'M')) {
        /* F1 to F5 of the Linux console, or a mouse that an earlier program left on. */
        decoder->state = DECODING_TAIL;
        decoder->tail_bytes = final == 'M' ? MOUSE_REPORT_BYTES : 1;
    } else if (bare && final >= 'a' && final <= 'd') { /* rxvt's arrows with Shift or Ctrl */
        press(decoder, key_of_sequence(decoder->introducer, final - 'a' + 'A'));
    } else if (!parameters[strspn(parameters, "0123456789;")]) {
        press(decoder, key_of_sequence(decoder->introducer, final));
    }
}

static void take_in_sequence(KeyDecoder *decoder, uint8_t byte)
{
    size_t length = strlen(decoder->parameters);
    /* rxvt ends its shifted keys with '$', which elsewhere is not a final byte. */
    bool ends_rxvt_key = byte == '$' && strspn(decoder->parameters, "0123456789") == length;
    if (byte >= '@' || ends_rxvt_key)
        finish_sequence(decoder, byte);
    else
        keep_parameter(decoder, byte);
}

static void take_after_escape(KeyDecoder *decoder, uint8_t byte)
{
    if (!is_among(byte, "[O]P_^X")) {
        take_text(decoder, byte);
        return;
    }
    decoder->state = byte == CSI || byte == SS3 ? DECODING_SEQUENCE : DECODING_STRING;
    decoder->introducer = byte;
    decoder->after_escape = decoder->escapes == 2;
    decoder->parameters[0] = '\0';
    decoder->escapes = 0;
}

/* Two may belong to one key, since some terminals put ESC before an arrow's own to show Alt. */
static void take_escape(KeyDecoder *decoder)
{
    if (decoder->escapes == 2)
        press(decoder, PRESS_ESCAPE);
    else
        decoder->escapes++;
    decoder->character_length = 0;
    decoder->state = DECODING_ESCAPE;
}

/* ESC ends whatever came before it, and ESC \ is the usual end of a string. Another control key
 * abandons a sequence and then acts as itself, so that Ctrl-C always works. */
static void take_byte(KeyDecoder *decoder, uint8_t byte)
{
    bool in_string = decoder->state == DECODING_STRING;
    bool ends_string = decoder->string_was_open && byte == '\\';
    decoder->string_was_open = in_string && byte == ESC;
    if (byte == ESC) {
        take_escape(decoder);
    } else if (ends_string || (in_string && byte == BELL)) {
        decoder->state = DECODING_TEXT;
        decoder->escapes = 0;
        finish_reply(decoder, '\0');
    } else if (in_string && (byte >= ' ' || (byte >= '\b' && byte <= '\r'))) {
        keep_parameter(decoder, byte);
    } else if (byte < ' ' || decoder->state == DECODING_TEXT) {
        take_text(decoder, byte);
    } else if (decoder->state == DECODING_SEQUENCE) {
        take_in_sequence(decoder, byte);
    } else if (decoder->state != DECODING_TAIL) {
        take_after_escape(decoder, byte);
    } else if (--decoder->tail_bytes == 0) {
        decoder->state = DECODING_TEXT;
    }
}

void decoder_feed(KeyDecoder *decoder, const char *bytes, size_t length, int64_t now_ms)
{
    decoder->fed_at_ms = now_ms;
    for (size_t i = 0; i < length; i++)
        take_byte(decoder, (uint8_t)bytes[i]);
}

int64_t decoder_deadline_ms(const KeyDecoder *decoder)
{
    if (decoder->pasting)
        return decoder->pasted_at_ms + PASTE_MS;
    if (decoder->state == DECODING_TEXT)
        return NEVER_MS;
    if (decoder->state == DECODING_ESCAPE && !decoder->string_was_open)
        return decoder->fed_at_ms + ESCAPE_MS;
    return decoder->fed_at_ms +
           (decoder->state == DECODING_LATE_ESCAPE ? LATE_ESCAPE_MS : SEQUENCE_MS);
}

void decoder_advance(KeyDecoder *decoder, int64_t now_ms)
{
    while (now_ms >= decoder_deadline_ms(decoder)) {
        bool was_escape = decoder->state == DECODING_ESCAPE;
        for (; decoder->escapes > 0; decoder->escapes--)
            press(decoder, PRESS_ESCAPE);
        decoder->state = was_escape ? DECODING_LATE_ESCAPE : DECODING_TEXT;
        decoder->pasting = decoder->string_was_open = false;
    }
}
