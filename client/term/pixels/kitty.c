#include "client/term/pixels/kitty.h"

#include <stdlib.h>
#include <zlib.h>

#include "client/term/device/escape.h"
#include "common/base/alloc.h"

enum {
    FIRST_SPRITE_ID = 7226, /* other programs' images mostly count from 1 */
    CHUNK_BYTES = 3072,     /* which is the protocol's limit of 4,096 in base64 */
};

/* q=2 keeps the terminal from answering. */
static void begin_command(Buffer *out, const char *action, int sprite_id)
{
    buffer_append_text(out, "\033_Gq=2,");
    buffer_append_text(out, action);
    escape_number(out, ",i=", sprite_id);
}

static void end_command(Buffer *out)
{
    buffer_append_text(out, "\033\\");
}

static void send_sprite(Kitty *kitty, Sprite *sprite, Buffer *out)
{
    uLong length = sizeof(Pixel) * sprite->box.width * sprite->box.height;
    uLongf packed_length = compressBound(length);
    Bytef *packed = alloc_resize(NULL, packed_length);
    if (compress(packed, &packed_length, (const Bytef *)sprite->pixels, length) != Z_OK)
        abort(); /* with that much room, only memory can run out */
    sprite->id = FIRST_SPRITE_ID + kitty->sprites_sent++;
    begin_command(out, "a=t,f=32,o=z", sprite->id);
    escape_number(out, ",s=", sprite->box.width);
    escape_number(out, ",v=", sprite->box.height);
    for (size_t done = 0; done < packed_length; done += CHUNK_BYTES) {
        bool more = packed_length - done > CHUNK_BYTES;
        if (done > 0)
            buffer_append_text(out, "\033_Gq=2");
        buffer_append_text(out, more ? ",m=1;" : ",m=0;");
        escape_base64(out, packed + done, more ? CHUNK_BYTES : packed_length - done);
        end_command(out);
    }
    free(packed);
}

static void place(const Patch *patch, Point cell, Buffer *out)
{
    Rect shown = patch->shown, box = patch->sprite->box;
    escape_move(out, (Point){shown.x / cell.x, shown.y / cell.y});
    begin_command(out, "a=p,C=1", patch->sprite->id);
    escape_number(out, ",p=", patch->id);
    escape_number(out, ",X=", shown.x % cell.x);
    escape_number(out, ",Y=", shown.y % cell.y);
    escape_number(out,
                  ",z=", patch->rank / LAYER_RANKS + max_int(patch->rank - FIRST_FIGURE_RANK, 0));
    if (shown.width != box.width || shown.height != box.height) {
        escape_number(out, ",x=", shown.x - patch->middle.x - box.x);
        escape_number(out, ",y=", shown.y - patch->middle.y - box.y);
        escape_number(out, ",w=", shown.width);
        escape_number(out, ",h=", shown.height);
    }
    end_command(out);
}

/* A figure that has only moved keeps its id, and placing it again takes it from where it was. */
static bool take_over_id(Patch *patch, Patches *before)
{
    for (int i = before->count - 1; i >= 0 && before->patches[i].rank >= FIRST_FIGURE_RANK; i--) {
        Patch *old = &before->patches[i];
        if (!old->kept && old->id && old->sprite == patch->sprite) {
            patch->id = old->id;
            old->id = 0;
            return true;
        }
    }
    return false;
}

void kitty_draw(Kitty *kitty, Compositor *compositor, Buffer *out)
{
    for (int i = 0; i < compositor->now.count; i++) {
        Patch *patch = &compositor->now.patches[i];
        if (patch->kept)
            continue;
        if (!patch->sprite->id)
            send_sprite(kitty, patch->sprite, out);
        if (!take_over_id(patch, &compositor->before))
            patch->id = kitty->last_patch_id = kitty->last_patch_id % INT32_MAX + 1;
        place(patch, compositor->cell, out);
    }
    for (int i = 0; i < compositor->before.count; i++) {
        const Patch *old = &compositor->before.patches[i];
        if (old->kept || !old->id)
            continue;
        begin_command(out, "a=d,d=i", old->sprite->id);
        escape_number(out, ",p=", old->id);
        end_command(out);
    }
}

void kitty_forget(Kitty *kitty, Buffer *out)
{
    for (int i = 0; i < kitty->sprites_sent; i++) {
        begin_command(out, "a=d,d=I", FIRST_SPRITE_ID + i);
        end_command(out);
    }
    *kitty = (Kitty){0};
}
