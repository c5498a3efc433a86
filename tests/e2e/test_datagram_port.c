/* The server's UDP socket. */
#include <errno.h>
#include <netinet/in.h>
#include <unistd.h>

#include "tests/e2e/island.h"
#include "tests/e2e/stage.h"

/* Returns 0 and keeps the port in `udp`, or else the error. */
static int take_ipv4_port(int *udp)
{
    *udp = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(7300)};
    return bind(*udp, (struct sockaddr *)&address, sizeof address) == 0 ? 0 : errno;
}

static Tty *serve_anywhere(Stage *stage)
{
    Tty *server = stage_run(
        stage, NULL, WORDS("pacmates-server", "--public", "--listen", "any", "--port", "7300"));
    stage_await_text(stage, server, "listening on");
    return server;
}

STAGE_TEST(it_takes_ipv4_whatever_the_systems_default_for_ipv6_sockets)
{
    island_require();
    const char *setting = "/proc/sys/net/ipv6/bindv6only";
    if (access(setting, W_OK) != 0)
        skip();
    stage_write_file(setting, "1");
    serve_anywhere(stage);
    int udp;
    assert_int_equal(take_ipv4_port(&udp), EADDRINUSE);
    close(udp);
}

STAGE_TEST(a_server_whose_port_is_taken_for_udp_says_so_and_serves)
{
    island_require();
    int udp;
    assert_int_equal(take_ipv4_port(&udp), 0);
    stage_await_text(stage, serve_anywhere(stage), "no UDP on");
    stage_await_text(stage, stage_run(stage, NULL, WORDS("pacmates", "join", "127.0.0.1:7300")),
                     "(you)");
    close(udp);
}
