#include "client/model/address/invites.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/text.h"

static const struct {
    const char *word, *label;
} kinds[INVITE_KINDS] = {
    [INVITE_INTERNET] = {"internet", "Friends anywhere"},
    [INVITE_LAN] = {"lan", "Friends on this network"},
    [INVITE_VPN] = {"vpn", "Friends on "},
    [INVITE_LOCAL] = {"local", "This machine only"},
    [INVITE_ROOM] = {"room", "Private room"},
};

/* Ends the word at `*text`, and moves on to the next. */
static const char *cut_word(char **text)
{
    char *word = *text;
    *text += strcspn(word, " ");
    if (**text)
        *(*text)++ = '\0';
    return word;
}

/* What the router says replaces what it said before. */
static void forget_router(Invites *invites)
{
    invites->router.text[0] = '\0';
    if (invites->count > 0 && invites->list[0].kind == INVITE_INTERNET)
        memmove(invites->list, invites->list + 1, --invites->count * sizeof(Invite));
}

static void forget_networks(Invites *invites)
{
    invites->count = invites->count > 0 && invites->list[0].kind == INVITE_INTERNET ? 1 : 0;
}

static void insert(Invites *invites, const Invite *invite)
{
    if (invites->count == MAX_INVITES) {
        if (invite->kind >= invites->list[MAX_INVITES - 1].kind)
            return;
        invites->count--;
    }
    int place = invites->count++;
    for (; place > 0 && invites->list[place - 1].kind > invite->kind; place--)
        invites->list[place] = invites->list[place - 1];
    invites->list[place] = *invite;
}

static void take_invite(Invites *invites, char *text)
{
    Invite invite = {0};
    const char *word = cut_word(&text);
    while (invite.kind < INVITE_KINDS && strcmp(word, kinds[invite.kind].word) != 0)
        invite.kind++;
    if (invite.kind == INVITE_KINDS ||
        !address_parse(cut_word(&text), &invite.address, &(Problem){0}))
        return;
    text_sanitize(text, invite.interface, sizeof invite.interface);
    if (invite.kind == INVITE_INTERNET)
        forget_router(invites);
    insert(invites, &invite);
}

void invites_take_line(Invites *invites, const char *line)
{
    char *copy = alloc_checked(strdup(line));
    char *rest = copy;
    const char *word = cut_word(&rest);
    if (strcmp(word, "invite") == 0) {
        take_invite(invites, rest);
    } else if (strcmp(word, "networks") == 0) {
        forget_networks(invites);
    } else if (strcmp(word, "router") == 0) {
        forget_router(invites);
        text_sanitize(rest, invites->router.text, sizeof invites->router.text);
    } else if (strcmp(word, "no-ssh") == 0) {
        text_sanitize(rest, invites->no_ssh.text, sizeof invites->no_ssh.text);
    }
    free(copy);
}

void invites_write_command(const Invites *invites, int index, Buffer *out)
{
    Address address = invites->list[index].address;
    TEXT_COPY(address.room, invites->room);
    address_write_invite(&address, out);
}

Phrase invite_label(const Invite *invite)
{
    return phrase_format("%s%s", kinds[invite->kind].label,
                         invite->kind == INVITE_VPN ? invite->interface : "");
}
