#include "client/view/hud/hud.h"

#include <string.h>

#include "client/view/widgets/pen.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum { SENTENCE_COLUMNS = 79 };

/* The first of a kind stands for them all, unless another of them is marked. */
static bool is_shown(const Invites *invites, int index, int marked)
{
    InviteKind kind = invites->list[index].kind;
    if (invites->list[marked].kind == kind)
        return index == marked;
    return index == 0 || invites->list[index - 1].kind != kind;
}

/* What stands in place of the invite for the internet, or NULL. */
static const char *router_status(const Invites *invites)
{
    if (!invites->wants_internet || invites->list[0].kind == INVITE_INTERNET)
        return NULL;
    return invites->router.text[0] ? invites->router.text : "Asking the router...";
}

/* A line that wraps is hard to select, and Join takes a bare address too. */
static Buffer line_of(const Invites *invites, int index, int columns)
{
    Buffer line = {0};
    invites_write_command(invites, index, &line);
    int excess = text_columns(line.bytes) - columns;
    if (excess > 0 && excess <= (int)strlen(INVITE_COMMAND))
        buffer_drop_front(&line, strlen(INVITE_COMMAND));
    return line;
}

/* The line for a friend who has only ssh. It has no bytes if the server takes none. */
static Buffer ssh_line_of(const Invite *invite, const char *fingerprint)
{
    Buffer line = {0};
    if (fingerprint[0])
        command_write_ssh(invite->address.key, invite->address.host, invite->address.port, &line);
    return line;
}

static Phrase ssh_note(const Invites *invites, const char *fingerprint)
{
    if (fingerprint[0])
        return phrase_format(FINGERPRINT_NOTE "%s", fingerprint);
    return phrase_format("%s%s", invites->no_ssh.text[0] ? "No ssh: " : "", invites->no_ssh.text);
}

/* Frees the line. */
static int count_rows(Buffer line, int columns)
{
    int rows = 0;
    for (const char *text = line.bytes; text && *text; text += pen_bytes_within(text, columns))
        rows++;
    buffer_free(&line);
    return rows;
}

int invite_band_rows(const Invites *invites, int marked, const char *fingerprint, int columns)
{
    const char *status = router_status(invites);
    int rows = status ? 1 + pen_count_rows(status, min_int(columns, SENTENCE_COLUMNS)) : 0;
    for (int i = 0; i < invites->count; i++)
        if (is_shown(invites, i, marked))
            rows += 1 + count_rows(line_of(invites, i, columns), columns) +
                    count_rows(ssh_line_of(&invites->list[i], fingerprint), columns);
    Phrase note = ssh_note(invites, fingerprint);
    return rows +
           (note.text[0] ? pen_count_rows(note.text, min_int(columns, SENTENCE_COLUMNS)) : 0);
}

static void write_heading(Pen *pen, const Invite *invite, const char *advice, Hint keys)
{
    pen_print(pen, style_bold(INK_PLAYER), "%s", invite_label(invite).text);
    if (text_columns(advice) + text_columns(keys.text) < pen_columns_left(pen) - 1)
        pen_print(pen, style_plain(INK_TEXT), "%s", advice);
    pen_print(pen, style_plain(INK_TEXT), " ");
    pen_meter(pen, INK_FAINT, 0, 1, pen_columns_left(pen) - text_columns(keys.text) - 1);
    pen_hint(pen, keys);
    pen_down(pen, 1);
}

/* A pen for text of that width under a heading. It starts further left if it has to. */
static Pen pen_under(const Pen *heading, int columns)
{
    Canvas *canvas = heading->canvas;
    columns = min_int(columns, canvas->width);
    return pen_in(canvas, (Rect){min_int(heading->area.x, canvas->width - columns), heading->at.y,
                                 columns, pen_rows_left(heading)});
}

/* Frees the line. */
static void write_line(Pen *pen, Buffer line)
{
    for (const char *text = line.bytes, *rest; text && *text; text = rest) {
        Pen row = pen_under(pen, text_columns(line.bytes));
        rest = text + pen_bytes_within(text, pen->canvas->width);
        pen_print(&row, style_bold(INK_BRIGHT), "%.*s", (int)(rest - text), text);
        pen_down(pen, 1);
    }
    buffer_free(&line);
}

static void write_sentence(Pen *pen, int ink, const char *text)
{
    Pen sentence = pen_under(pen, min_int(text_columns(text), SENTENCE_COLUMNS));
    pen_wrap(&sentence, style_plain(ink), text);
    pen_down(pen, sentence.at.y - pen->at.y);
}

static void write_invite(Pen *pen, const Invites *invites, int index, bool marked,
                         const RoomState *room)
{
    const char *fingerprint = room->welcome.ssh;
    const Invite *invite = &invites->list[index];
    Hint keys = {""};
    if (invite->kind == INVITE_ROOM)
        keys = hint_make(KEYS_GAME, room_state_is_leader(room) ? " {hint}  {hint}" : " {hint}",
                         ACTION_COPY, ACTION_NEW_KEY);
    else if (marked)
        keys = hint_make(KEYS_GAME, invites->count > 1 ? " {hint}  {key} next" : " {hint}",
                         ACTION_COPY, ACTION_FOLLOW);
    const char *advice = fingerprint[0] ? ": send them either line" : ": send them this line";
    write_heading(pen, invite, invite->kind == INVITE_LOCAL ? "" : advice, keys);
    write_line(pen, line_of(invites, index, pen->canvas->width));
    write_line(pen, ssh_line_of(invite, fingerprint));
}

void invite_band_draw(Canvas *canvas, Rect area, const Invites *invites, int marked,
                      const RoomState *room)
{
    canvas_fill(canvas, (Rect){0, area.y, canvas->width, area.height}, ' ', style_plain(INK_TEXT));
    Pen pen = pen_in(canvas, area);
    const char *status = router_status(invites);
    if (status) {
        const char *advice = ": host \"On a server\" instead (pacmates host --on ADDRESS)";
        write_heading(&pen, &(Invite){.kind = INVITE_INTERNET},
                      invites->router.text[0] ? advice : "", (Hint){""});
        write_sentence(&pen, invites->router.text[0] ? INK_ALERT : INK_KEY, status);
    }
    for (int i = 0; i < invites->count; i++)
        if (is_shown(invites, i, marked))
            write_invite(&pen, invites, i, i == marked, room);
    Phrase note = ssh_note(invites, room->welcome.ssh);
    if (note.text[0])
        write_sentence(&pen, INK_FAINT, note.text);
}
