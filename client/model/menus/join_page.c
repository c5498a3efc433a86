#include "client/model/menus/join_page.h"

#include <string.h>

#include "client/input/keymap.h"
#include "client/model/address/address_finder.h"
#include "common/base/numbers.h"

enum { LONGEST_CHARACTER_BYTES = 4 };

static int count_rows(const JoinPage *page)
{
    return JOIN_FIRST_NEARBY + page->nearby_count + page->recent.count;
}

const NearbyGame *join_page_nearby(const JoinPage *page, int row)
{
    int index = row - JOIN_FIRST_NEARBY;
    return index >= 0 && index < page->nearby_count ? &page->nearby[index] : NULL;
}

const Address *join_page_recent(const JoinPage *page, int row)
{
    int index = row - JOIN_FIRST_NEARBY - page->nearby_count;
    return index >= 0 && index < page->recent.count ? &page->recent.addresses[index] : NULL;
}

void join_page_open(JoinPage *page, const AddressList *recent)
{
    page->row = JOIN_TYPED;
    page->touched = page->typed.text[0] != '\0';
    page->nearby_count = 0;
    page->recent = *recent;
}

void join_page_open_servers(JoinPage *page, const AddressList *recent)
{
    AddressList servers = {0};
    for (int i = recent->count - 1; i >= 0; i--) {
        Address server = recent->addresses[i];
        server.room[0] = '\0';
        if (!address_is_private(&server)) /* such a key opens no other room */
            address_list_add(&servers, &server);
    }
    join_page_open(page, &servers);
}

void join_page_take_nearby(JoinPage *page, const NearbyGame *games, int count)
{
    const NearbyGame *chosen = join_page_nearby(page, page->row);
    if (chosen) {
        page->row = JOIN_TYPED;
        for (int i = 0; i < count; i++)
            if (address_is_same_place(&games[i].address, &chosen->address))
                page->row = JOIN_FIRST_NEARBY + i;
    } else if (page->row != JOIN_TYPED) {
        page->row += count - page->nearby_count;
    } else if (!page->touched && count > 0) {
        page->row = JOIN_FIRST_NEARBY;
        page->touched = true;
    }
    memcpy(page->nearby, games, count * sizeof *games);
    page->nearby_count = count;
}

static void forget_choice(JoinPage *page)
{
    const Address *chosen = join_page_recent(page, page->row);
    if (!chosen)
        return;
    Address address = *chosen;
    address_list_add(&page->forgotten, &address);
    address_list_remove(&page->recent, &address);
    page->row = min_int(page->row, count_rows(page) - 1);
}

void join_page_press(JoinPage *page, Key key)
{
    Action action = keymap_action(KEYS_FORM, key);
    page->touched = true;
    if (action == ACTION_NEXT_ROW || action == ACTION_PREVIOUS_ROW) {
        page->row = wrap_once(page->row + (action == ACTION_NEXT_ROW ? 1 : -1), count_rows(page));
    } else if (action == ACTION_FORGET) {
        forget_choice(page);
    } else if (key_is_character(key)) {
        page->row = JOIN_TYPED;
        field_press(&page->typed, key, (int)sizeof page->typed.text);
    }
}

bool join_page_choice(const JoinPage *page, Address *address, Problem *problem)
{
    const NearbyGame *nearby = join_page_nearby(page, page->row);
    const Address *listed = nearby ? &nearby->address : join_page_recent(page, page->row);
    if (listed) {
        *address = *listed;
        return true;
    }
    if (!page->typed.text[0])
        return problem_set(problem, "Paste the invite that the host sent you.");
    /* A full field may have dropped the end of the invite. */
    if (strlen(page->typed.text) + LONGEST_CHARACTER_BYTES >= sizeof page->typed.text)
        return problem_set(problem, "That is too long: paste only the invite.");
    return address_find(page->typed.text, address, problem);
}
