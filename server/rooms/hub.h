/* All the rooms of one server. The hub knows no sockets, files or clocks: it is told what
 * happened and what time it is, and acts through its callbacks. */
#pragma once

#include "common/base/problem.h"
#include "server/rooms/core/callbacks.h"
#include "server/rooms/orders.h"

enum { HUB_READ_BYTES = 1024 };

typedef struct Hub Hub;
typedef struct Session Session;

/* Times are microseconds on any steady clock. */
Hub *hub_new(const HubConfig *config, const HubCallbacks *callbacks, int64_t now_us);
/* Every session must have been through hub_closed. */
void hub_free(Hub *hub);

/* `address` is what limits count by. The session lives until hub_closed, even if it is refused. */
Session *hub_open(Hub *hub, void *connection, const char *address, Distance distance,
                  int64_t now_us);
/* Ask before each read, which takes at most HUB_READ_BYTES. A no holds until the callback `resume`
 * or `close` is called. */
bool hub_may_read(Session *session, int64_t now_us);
/* Ask this instead before an unread connection is handed to a process for an ssh guest. The address
 * pays for that process. A banned one gets a no, and its session ends. */
bool hub_may_start_guest(Session *session, PeerOrigin *origin, int64_t now_us);
/* Hands over the plain bytes of a read, which may be none, and the number of further bytes that
 * TLS read and wrote for it. */
void hub_receive(Session *session, const char *bytes, size_t length, size_t tls_bytes,
                 int64_t now_us);
/* Whether the session's bytes may come from that address, which need not be its own. */
bool hub_may_come_from(const Session *session, const char *address);
/* The session goes on at the connection and address of a newcomer that has said nothing, which gets
 * the old ones and ends. False if either has ended, or a ban or limit keeps it from there. */
bool hub_move(Session *session, Session *newcomer, int64_t now_us);
/* Whether the next tick is overdue by more than a tick. */
bool hub_is_behind(const Session *session, int64_t now_us);
/* Tells a peer that it must use TLS, and ends its session. */
void hub_refuse_plain(Session *session, int64_t now_us);
/* Returns whether the connection must stay open for an answer, although its peer has finished
 * sending. The hub will close it. */
bool hub_owes_answer(const Session *session);
void hub_closed(Session *session, int64_t now_us);

/* When hub_advance next has work. Any call into the hub can change it. */
int64_t hub_deadline_us(const Hub *hub);
/* Does a slice of the work that is due. If the deadline is then still past, let input in and
 * call again: a key should not wait for every other room's tick. */
void hub_advance(Hub *hub, int64_t now_us);
/* All its clients while some room ticks by the clock, and otherwise 0. */
int hub_clients_in_play(const Hub *hub);
/* Tells the hub how long hub_advance took, for the status report. */
void hub_note_work(Hub *hub, int64_t duration_us);

/* The listed rooms in which a leader is there to let people in. The caller frees `rooms`. */
RoomList hub_list_rooms(const Hub *hub);

/* Carries out the operator's order, and appends the facts of its reply. If this returns false, the
 * order is done only when the store replies to the request that bears `call`. */
bool hub_obey(Hub *hub, const Order *order, int call, Buffer *reply, int64_t now_us);
/* Every room can choose it from now on. The hub takes the playable maze over. */
void hub_offer_maze(Hub *hub, const char *path, Maze maze);

/* Call it after the rooms are restored, as a ban also frees the seats that they hold. */
void hub_restore_sanctions(Hub *hub, const char *address, const Sanctions *sanctions);
/* Brings back a room from its save. `json` has a NUL at `length`. */
bool hub_restore_room(Hub *hub, const char *json, size_t length, Problem *problem);
/* The score of a game under way in a save that is being dropped. It touches no hub, so any thread
 * may call it. */
bool hub_score_of_save(const char *json, size_t length, GameScore *score);
void hub_store_replied(Hub *hub, const StoreReply *reply, int64_t now_us);
/* Call it after each write, with what went wrong or NULL. */
void hub_storage_report(Hub *hub, const char *problem, int64_t now_us);
/* Another database has taken the place of the one that had the saves: a backup, or a new one. */
void hub_storage_replaced(Hub *hub, int64_t now_us);

typedef enum {
    SHUTDOWN_TO_RESUME, /* saves the rooms, and clients will retry */
    SHUTDOWN_FOR_GOOD,  /* forgets them */
} ShutdownKind;

/* Stores the scores of the games under way, and closes every session. */
void hub_shutdown(Hub *hub, ShutdownKind kind, int64_t now_us);
