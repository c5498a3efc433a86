/* The limit on open files, under a system that behaves as macOS's setrlimit(2) says. */
#include <errno.h>
#include <sys/resource.h>

#include "common/system/log.h"
#include "server/app/options.h"
#include "tests/support/check.h"

enum { MACOS_OPEN_MAX = 10240 };

static struct rlimit files;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker names them */
int __wrap_getrlimit(int resource, struct rlimit *limit)
{
    assert_int_equal(resource, RLIMIT_NOFILE);
    *limit = files;
    return 0;
}

int __wrap_setrlimit(int resource, const struct rlimit *limit)
{
    assert_int_equal(resource, RLIMIT_NOFILE);
    if (limit->rlim_cur > MACOS_OPEN_MAX || limit->rlim_cur > files.rlim_max) {
        errno = EINVAL;
        return -1;
    }
    files = *limit;
    return 0;
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static int clients_under(rlim_t soft, rlim_t hard, int wanted)
{
    files = (struct rlimit){soft, hard};
    HubConfig config = {.max_clients = wanted};
    log_turn_off();
    server_options_fit_file_limit(&config);
    assert_true((rlim_t)config.max_clients < files.rlim_cur && files.rlim_cur >= soft);
    return config.max_clients;
}

TEST(the_limit_is_raised_as_far_as_the_system_lets_it)
{
    assert_int_equal(clients_under(256, RLIM_INFINITY, 1000), 1000);
    assert_in_range(clients_under(256, RLIM_INFINITY, 50000), MACOS_OPEN_MAX / 2, MACOS_OPEN_MAX);
    assert_in_range(clients_under(256, 600, 1000), 400, 600);
    assert_int_equal(clients_under(RLIM_INFINITY, RLIM_INFINITY, 50000), 50000);
}
