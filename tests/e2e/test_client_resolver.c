/* The client behind a name server that never answers. That server is a socket of this test's, in
 * network and mount namespaces of its own, so no question can reach a real one. */
#include <arpa/inet.h>
#include <sys/mount.h>
#include <unistd.h>

#include "tests/e2e/island.h"
#include "tests/e2e/stage.h"

enum { DNS_PORT = 53 };

static void cover_file(const char *path, const char *own_name, const char *text)
{
    stage_write_file(own_name, text);
    assert_int_equal(mount(own_name, path, NULL, MS_BIND, NULL), 0);
}

/* A look-up then lasts 150 s, which is longer than the stage waits for anything. */
static int start_silent_resolver(void)
{
    cover_file("/etc/resolv.conf", "resolv",
               "nameserver 127.0.0.1\noptions timeout:30 attempts:5\n");
    if (access("/etc/nsswitch.conf", F_OK) == 0)
        cover_file("/etc/nsswitch.conf", "nsswitch", "hosts: dns\n");
    if (access("/var/run/nscd", F_OK) == 0) /* that daemon would ask from outside */
        assert_int_equal(mount("none", "/var/run/nscd", "tmpfs", 0, NULL), 0);
    int resolver = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct sockaddr_in own = {.sin_family = AF_INET,
                              .sin_port = htons(DNS_PORT),
                              .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_int_equal(bind(resolver, (struct sockaddr *)&own, sizeof own), 0);
    return resolver;
}

STAGE_TEST(ctrl_c_does_not_wait_for_a_silent_resolver)
{
    island_require();
    int resolver = start_silent_resolver();
    Tty *tty = stage_run(stage, NULL, WORDS("pacmates", "join", "friend.test"));
    stage_await_text(stage, tty, "Connecting");
    AWAIT(stage, tty, recv(resolver, &(char){0}, 1, 0) > 0);
    tty_type(tty, "\x03");
    assert_int_equal(stage_await_exit(stage, tty), 0);
    assert_true(tty_is_restored(tty));
    close(resolver);
}
