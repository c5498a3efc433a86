/* A client model that a test feeds by hand, with a clock that the test moves. */
#pragma once

#include "client/model/play/controls.h"
#include "client/view/arena/viewport.h"
#include "tests/support/check.h"

typedef struct {
    Client client;
    Controls controls;
    int64_t now_ms;
    Snapshot room; /* what rig_send_room sends; owns its maze */
    Buffer sent, text;
    Canvas canvas;
    Camera camera;
} ClientRig;

/* Dialing, and with a room ready to send: ann (seat 0, the leader) and bob play, with one ghost. */
void rig_start(ClientRig *rig);
/* Connects, and is welcomed to `id` with the token "secret". */
void rig_seat(ClientRig *rig, int id);
void rig_free(ClientRig *rig);
/* Changes the room to send to that level of a mode with teamwork. */
void rig_set_mode(ClientRig *rig, ModeId mode, int level);

void rig_send_text(ClientRig *rig, const char *text);
void rig_send(ClientRig *rig, ServerMessage message);
void rig_send_room(ClientRig *rig);
/* Moves the room's tick on, and sends its state. */
void rig_send_tick(ClientRig *rig);
/* Lets time pass, from one of the client's deadlines to the next. */
void rig_wait(ClientRig *rig, int64_t span_ms);
/* Takes what a terminal would send. */
void rig_type(ClientRig *rig, const char *bytes);

/* What the client sent since the last call. */
const char *rig_sent(ClientRig *rig);
/* Draws the game, and returns the screen as text. */
const char *rig_screen(ClientRig *rig, int columns, int rows);
/* Sends a tick with one more event, and returns the screen at 80x24. */
const char *rig_after_event(ClientRig *rig, GameEventKind kind, int player);
/* Finishes the rig's canvas, and returns it as text. */
const char *rig_canvas_text(ClientRig *rig);
int rig_count(const char *text, const char *part);

#define assert_lacks(text, part) assert_int_equal(rig_count(text, part), 0)

/* A test that is handed a started rig, which is freed after it. */
#define RIG_TEST(name)                                                                             \
    static void name##_with(ClientRig *rig);                                                       \
    TEST(name)                                                                                     \
    {                                                                                              \
        ClientRig rig;                                                                             \
        rig_start(&rig);                                                                           \
        name##_with(&rig);                                                                         \
        rig_free(&rig);                                                                            \
    }                                                                                              \
    static void name##_with(ClientRig *rig)
