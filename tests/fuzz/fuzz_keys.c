/* Any bytes from a terminal, with any silences between them, through to a text field. */
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "client/input/decoder.h"
#include "client/input/keymap.h"
#include "client/model/field.h"
#include "common/base/moment.h"
#include "common/base/text.h"

enum { SILENCE = 0xfe /* stands for a pause in the input; UTF-8 never has it */, SILENCE_MS = 300 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    Field field;
    Key last;
    size_t count;
} Typist;

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void on_key(void *self, Key key)
{
    Typist *typist = self;
    typist->last = key;
    typist->count++;
    require(key_is_character(key)
                ? key_character(key) && utf8proc_codepoint_valid(key_character(key))
                : key <= PRESS_DELETE || key == PRESS_OTHER);
    require(keymap_action(KEYS_ANYWHERE, key) == ACTION_NONE || !(key & FROM_PASTE));
    field_press(&typist->field, key, CHAT_COLUMNS);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Typist typist = {0};
    KeyDecoder decoder = {.on_key = on_key, .owner = &typist};
    int64_t now_ms = 0;
    for (size_t i = 0; i < size; i++) {
        if (data[i] == SILENCE)
            decoder_advance(&decoder, now_ms += SILENCE_MS);
        else
            decoder_feed(&decoder, (const char *)data + i, 1, now_ms);
    }
    char clean[sizeof typist.field.text];
    text_sanitize(typist.field.text, clean, sizeof clean);
    require(strcmp(clean, typist.field.text) == 0);

    /* Whatever came before, the keyboard works again after a while. */
    now_ms += 5000;
    decoder_advance(&decoder, now_ms);
    require(decoder_deadline_ms(&decoder) == NEVER_MS && typist.count <= size);
    typist.count = 0;
    decoder_feed(&decoder, "w", 1, now_ms);
    require(typist.count == 1 && typist.last == 'w');
    return 0;
}
