/* The rows of the menu's Join page: a field for an invite, the games on this network, and the
 * servers that were joined lately. */
#pragma once

#include "client/model/address/address_list.h"
#include "client/model/field.h"
#include "protocol/reports.h"

enum { MAX_NEARBY_GAMES = 32 };
enum { JOIN_TYPED, JOIN_FIRST_NEARBY };

/* Anybody on the network can claim any of this. The texts are printable. */
typedef struct {
    Address address;  /* with the pin that it announced, and no key */
    RoomSummary room; /* only its name, leader, phase, players and level */
    bool needs_knock;
    uint64_t heard_ms;
} NearbyGame;

/* Zeroed, it is ready. */
typedef struct {
    int row;
    bool touched; /* by a key; until then, the first game that is found becomes the choice */
    Field typed;
    int nearby_count;
    NearbyGame nearby[MAX_NEARBY_GAMES];
    AddressList recent;
    AddressList forgotten; /* the caller forgets these for good, and empties it */
} JoinPage;

/* Starts the lists afresh, and keeps what was typed. */
void join_page_open(JoinPage *page, const AddressList *recent);
/* The same for choosing a server to open a private room on: it lists each recent server once. */
void join_page_open_servers(JoinPage *page, const AddressList *recent);
/* The choice stays on its game or server, wherever that moves to. */
void join_page_take_nearby(JoinPage *page, const NearbyGame *games, int count);
/* Any key but those that accept and go back. Text goes to the field from any row. */
void join_page_press(JoinPage *page, Key key);

/* What the row is for, or NULL. */
const NearbyGame *join_page_nearby(const JoinPage *page, int row);
const Address *join_page_recent(const JoinPage *page, int row);
/* The address in the chosen row. */
bool join_page_choice(const JoinPage *page, Address *address, Problem *problem);
