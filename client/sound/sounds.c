#include "client/sound/sounds.h"

/* clang-format off */
enum {
    REST = 0,
    A2 = 45, Bb2 = 46,
    C3 = 48, D3 = 50, E3 = 52, F3 = 53, G3 = 55, A3 = 57,
    C4 = 60, D4 = 62, E4 = 64, F4 = 65, G4 = 67, A4 = 69, Bb4 = 70,
    C5 = 72, D5 = 74, E5 = 76, F5 = 77, G5 = 79, A5 = 81, Bb5 = 82,
    C6 = 84, D6 = 86, E6 = 88, F6 = 89, G6 = 91,
};

#define N(pitch, ms) {pitch, ms, 0}
#define SLIDE(pitch, ms, semitones) {pitch, ms, semitones}
#define PART(timbre, level, ...) {TIMBRE_##timbre, level, (const Note[]){__VA_ARGS__, {0}}}

/* What happens often is short and soft. What asks the player to act is reedy, and cuts through. */
const Part sound_parts[SOUND_COUNT][PARTS_PER_SOUND] = {
    [SOUND_BITE_DOWN] = {PART(HOLLOW, 13, SLIDE(A4, 75, -12))},
    [SOUND_BITE_UP] = {PART(HOLLOW, 13, SLIDE(A3, 75, 12))},
    [SOUND_COOKIE] = {PART(HOLLOW, 20, SLIDE(C4, 70, 7), SLIDE(F4, 70, 7), SLIDE(C5, 140, 12)),
                      PART(ROUND, 20, SLIDE(C3, 280, 12))},
    [SOUND_GHOST] = {PART(REEDY, 22, SLIDE(G3, 200, 26), N(C6, 50), N(E6, 110))},
    [SOUND_FRUIT] = {PART(ROUND, 26, SLIDE(A5, 70, -9), SLIDE(C5, 70, 12), N(F6, 130))},
    [SOUND_CAUGHT] = {PART(REEDY, 26, SLIDE(E5, 130, -5), SLIDE(C5, 130, -5), SLIDE(A4, 130, -5),
                           SLIDE(F4, 380, -17)),
                      PART(ROUND, 22, SLIDE(A3, 390, -5), SLIDE(D3, 380, -7))},
    [SOUND_TEAMMATE_DOWN] = {PART(REEDY, 20, N(D5, 120), SLIDE(Bb4, 260, -4))},
    [SOUND_REVIVE] = {PART(ROUND, 26, N(F4, 65), N(A4, 65), N(C5, 65), N(G5, 65), N(A5, 220))},
    [SOUND_LIFE_LOST] = {PART(HOLLOW, 22, N(D3, 160), SLIDE(Bb2, 340, -3))},
    [SOUND_EXTRA_LIFE] = {PART(ROUND, 22, N(C6, 80), N(F6, 160), N(C6, 80), N(F6, 160), N(C6, 80),
                               N(G6, 280))},
    [SOUND_LINK] = {PART(REEDY, 17, SLIDE(C6, 45, -14), SLIDE(D6, 45, -14), SLIDE(E6, 45, -14),
                         SLIDE(G6, 160, -26))},
    [SOUND_TEAMWORK] = {PART(HOLLOW, 15, N(C5, 80), N(F5, 200)),
                        PART(HOLLOW, 15, N(E5, 80), N(A5, 200))},
    [SOUND_POWER_UP] = {PART(HOLLOW, 18, N(G4, 45), N(D5, 45), N(A4, 45), N(E5, 45), N(C5, 45),
                             N(G5, 45), SLIDE(A5, 150, 3))},
    [SOUND_CALL_HELP] = {PART(REEDY, 20, N(A5, 90), N(E5, 90), N(A5, 90), N(E5, 130))},
    [SOUND_CALL_COOKIE] = {PART(REEDY, 20, N(C5, 80), N(C5, 80), SLIDE(F5, 200, 4))},
    [SOUND_CALL_WAIT] = {PART(REEDY, 20, N(D4, 170), N(REST, 50), N(D4, 260))},
    [SOUND_CALL_FOLLOW] = {PART(REEDY, 20, N(G4, 110), N(C5, 170))},
    [SOUND_CALL_GUARD] = {PART(REEDY, 20, N(C5, 80), N(C5, 80), N(A4, 170))},
    [SOUND_CALL_HOLD] = {PART(REEDY, 20, N(F4, 320))},
    [SOUND_CALL_GO] = {PART(REEDY, 20, SLIDE(G4, 180, 12))},
    [SOUND_BOT_SAYS] = {PART(ROUND, 16, N(E6, 45), N(C6, 70))},

    /* The tunes are in F, and the first fits in a countdown. */
    [SOUND_START] = {PART(HOLLOW, 18, N(F4, 130), N(A4, 130), N(C5, 260), N(D5, 130), N(C5, 130),
                          N(A4, 260), N(G4, 130), N(Bb4, 130), N(D5, 260), N(E5, 130), N(D5, 130),
                          N(E5, 130), N(G5, 130), N(F5, 420)),
                     PART(ROUND, 22, N(F3, 260), N(C3, 260), N(F3, 260), N(D3, 260), N(G3, 260),
                          N(Bb2, 260), N(C3, 260), N(E3, 260), N(F3, 420))},
    [SOUND_GO] = {PART(HOLLOW, 16, N(C6, 140))},
    [SOUND_CLEARED] = {PART(HOLLOW, 18, N(C5, 100), N(F5, 100), N(A5, 200), N(G5, 100), N(A5, 100),
                            N(Bb5, 200), N(C6, 450)),
                       PART(ROUND, 22, N(F3, 400), N(G3, 400), N(A3, 450))},
    [SOUND_GAME_OVER] = {PART(HOLLOW, 18, N(REST, 700), N(A4, 300), N(F4, 150), N(G4, 300),
                              N(E4, 150), N(F4, 220), N(E4, 260), N(D4, 700)),
                         PART(ROUND, 22, N(REST, 700), N(D3, 450), N(C3, 450), N(Bb2, 220),
                              N(A2, 260), N(D3, 700))},
    [SOUND_WON] = {PART(HOLLOW, 18, N(F5, 200), N(C5, 100), N(F5, 100), N(A5, 300), N(G5, 100),
                        N(Bb5, 200), N(G5, 100), N(Bb5, 100), N(D6, 300), N(C6, 100), N(D6, 130),
                        N(E6, 130), N(F6, 620)),
                   PART(ROUND, 22, N(F3, 400), N(A3, 400), N(G3, 400), N(Bb2, 400), N(C3, 260),
                        N(F3, 620))},
};
/* clang-format on */
