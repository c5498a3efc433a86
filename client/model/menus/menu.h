/* The pages before a game: the title, whom to play with and on which server, what to join, a
 * server's rooms, the journey's map, the scores and the settings. */
#pragma once

#include "client/model/dialogs.h"
#include "client/model/field.h"
#include "client/model/menus/join_page.h"
#include "client/model/menus/score_book.h"
#include "client/model/menus/settings_page.h"
#include "client/model/profile/progress.h"
#include "common/base/problem.h"
#include "protocol/server_message.h"

typedef enum {
    PAGE_TITLE,
    PAGE_HOST,
    PAGE_SERVERS,
    PAGE_JOIN,
    PAGE_ROOMS,
    PAGE_JOURNEY,
    PAGE_SCORES,
    PAGE_SETTINGS,
} MenuPage;

/* The rows of the title page, of the host page, and of the rooms page, where the listed rooms
 * follow. */
enum {
    TITLE_JOURNEY,
    TITLE_DAILY,
    TITLE_SOLO,
    TITLE_HOST,
    TITLE_JOIN,
    TITLE_SCORES,
    TITLE_EDIT,
    TITLE_SETTINGS,
    TITLE_NAME,
    TITLE_SECOND_NAME,
    TITLE_ROW_COUNT
};
/* The first of these is only for the journey and the daily. */
enum { HOST_ALONE, HOST_NEARBY, HOST_ANYWHERE, HOST_ON_SERVER, HOST_ROW_COUNT };
enum { ROOMS_NAME, ROOMS_QUICK, ROOMS_TYPED, ROOMS_FIRST_LISTED };

typedef enum {
    CHOICE_NONE,
    CHOICE_LIST_ROOMS, /* ask `address`, and answer with menu_take_rooms or menu_refuse */
    CHOICE_SOLO,
    CHOICE_HOST,
    CHOICE_HOST_ON, /* a private room on the server at `address` */
    CHOICE_JOIN,
    CHOICE_WATCH,
    CHOICE_SCORES, /* answer with menu_take_scores or menu_refuse */
    CHOICE_EDIT,
    CHOICE_QUIT,
} MenuChoice;

typedef struct {
    MenuChoice choice; /* the caller resets it once it has acted */
    Address address;   /* with the room, once a choice needs them */
    bool announced;    /* the address is only what somebody on this network claims */
    bool internet;     /* a host wants friends anywhere; the caller may set it as the default */
    char name[NAME_SIZE];
    char second_name[NAME_SIZE]; /* empty unless two share the keyboard */
    ModeId mode; /* for solo and the two ways to host, or MODE_COUNT if none was chosen */
    int stage;
    JourneyPlan journey;
    Progress progress; /* the caller keeps it up to date */

    bool guest; /* has only the rooms page, and can't choose solo, host or another address */
    MenuPage page;
    int row;
    Dialog dialog;
    Field typed_name, typed_second_name, typed_room;
    JoinPage join;  /* for the page of servers too; it has a row of its own */
    bool asking;    /* for the rooms */
    bool has_list;  /* the server has answered, so `rooms` is what is open there */
    RoomList rooms; /* owned */
    ScoreBook scores;
    SettingsPage settings; /* the caller sets it up, and follows its changes */
    Problem problem;
    Problem news; /* shown while there is no problem, until the next key */
    int64_t pressed_at_ms;
} Menu;

static inline int menu_first_host_row(const Menu *menu)
{
    return menu->mode == MODE_COUNT ? HOST_NEARBY : HOST_ALONE;
}

/* `only_server` is NULL, or makes it a guest's menu. */
void menu_init(Menu *menu, const char *name, const Address *only_server, int64_t now_ms);
void menu_free(Menu *menu);
/* A guest who came with a private room's key has no other room to choose. */
static inline bool menu_asks_only_name(const Menu *menu)
{
    return menu->guest && address_is_private(&menu->address);
}
void menu_press(Menu *menu, Key key, int64_t now_ms);
/* Takes over the list's memory. */
void menu_take_rooms(Menu *menu, RoomList *rooms);
void menu_take_scores(Menu *menu, ScoreList *scores);
/* The last choice is over; `news` says how it went, or is empty. The caller may add a problem. */
void menu_return(Menu *menu, const char *news);
/* After menu_return, these lead on: to the rooms of the server that was just left, or to hosting on
 * a server, for a host whose router opened no port. */
void menu_show_rooms(Menu *menu);
void menu_offer_server(Menu *menu);
/* The last choice came to nothing; `sentence` says why. */
void menu_refuse(Menu *menu, const char *sentence);
