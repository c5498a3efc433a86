/* Damaged invites, given to real clients of a real host. The host and the menu multicast, so the
 * test first moves to an island. */
#include <stdio.h>
#include <string.h>

#include "common/base/array.h"
#include "tests/e2e/island.h"
#include "tests/e2e/stage.h"

enum { LINE_SIZE = 256 };

/* Opens an unlisted room as ann. Gives her invite's address and pin, without the room. */
static void host(Stage *stage, const char *room, char address[LINE_SIZE], char pin[LINE_SIZE])
{
    island_require();
    Tty *tty = stage_run(stage, &(TtySetup){.columns = 120, .rows = 30},
                         WORDS("pacmates", "host", "--unlisted", "--room", room, "--name", "ann"));
    stage_await_text(stage, tty, "pacmates join ");
    AWAIT(stage, tty,
          sscanf(strstr(tty_text(tty), "pacmates join "),
                 "pacmates join%*[ ']%255[^+]+%255[a-z2-7]", address, pin) == 2 &&
              strlen(pin) == 20);
}

STAGE_TEST(a_damaged_argument_leads_to_the_hosts_room_or_to_a_message)
{
    char address[LINE_SIZE], pin[LINE_SIZE], text[3 * LINE_SIZE];
    host(stage, "den", address, pin);
    static const char *const shapes[][3] = {{"||", "+", "/den||"},
                                            {"", "+", "/den/"},
                                            {"", "+", "/den🙂"},
                                            {"", "\n+", "/den see you"}};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        snprintf(text, sizeof text, "%s%s%s%s%s", shapes[i][0], address, shapes[i][1], pin,
                 shapes[i][2]);
        stage_await_text(stage, stage_run(stage, NULL, WORDS("pacmates", "watch", text)), "ann");
    }
    snprintf(text, sizeof text, "%s/den", pin);
    Tty *bob = stage_run(stage, NULL,
                         WORDS("pacmates", "join", address, text, "see", "you", "--name", "bob"));
    stage_await_text(stage, bob, "ann");

    snprintf(text, sizeof text, "%s+%s/hall see you", address, pin);
    REFUSED(1, "No open room", NULL, "pacmates", "join", text);
    REFUSED(1, "another pin", NULL, "pacmates", "join", address, "aaaaabbbbbcccccddddd/den");
}

STAGE_TEST(a_room_with_blanks_and_emoji_is_joined_by_its_invite)
{
    char address[LINE_SIZE], pin[LINE_SIZE], text[3 * LINE_SIZE];
    host(stage, "my 🙂 den", address, pin);
    snprintf(text, sizeof text, "%s+%s/my 🙂 den", address, pin);
    stage_await_text(stage, stage_run(stage, NULL, WORDS("pacmates", "watch", text)), "ann");

    Tty *bob = stage_run(stage, NULL, WORDS("pacmates", "--name", "bob"));
    stage_await_text(stage, bob, "Join");
    stage_type_for(stage, bob, "5", "On this network");
    snprintf(text, sizeof text, "\x1b[200~%s+%s/my\x1b[201~!\r", address, pin);
    stage_type_for(stage, bob, text, "No open room");
    snprintf(text, sizeof text,
             "\x15\x1b[200~> pacmates join ‘%s+\n> %s/my 🙂 den’ ok?\x1b[201~\r", address,
             pin);
    stage_type_for(stage, bob, text, "ann");
}
