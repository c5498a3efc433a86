#include "tests/e2e/island.h"

#include <arpa/inet.h>
#include <net/if.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <unistd.h>

#include "tests/support/check.h"

static bool write_setting(const char *path, const char *format, unsigned id)
{
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    fprintf(file, format, id);
    return fclose(file) == 0;
}

static bool enter_namespaces(void)
{
    unsigned user = getuid();
    unsigned group = getgid();
    return unshare(CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWNET) == 0 &&
           write_setting("/proc/self/setgroups", "deny", 0) &&
           write_setting("/proc/self/uid_map", "0 %u 1", user) &&
           write_setting("/proc/self/gid_map", "0 %u 1", group) &&
           mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0;
}

static bool raise_loopback(void)
{
    struct ifreq up = {.ifr_name = "lo", .ifr_flags = IFF_UP};
    struct ifreq alias = {.ifr_name = "lo:1"};
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_addr.s_addr = inet_addr(ISLAND_ADDRESS)};
    memcpy(&alias.ifr_addr, &address, sizeof address);
    int control = socket(AF_INET, SOCK_DGRAM, 0);
    bool raised =
        ioctl(control, SIOCSIFFLAGS, &up) == 0 && ioctl(control, SIOCSIFADDR, &alias) == 0;
    close(control);
    return raised;
}

void island_require(void)
{
    static bool tried, landed;
    if (!tried)
        landed = enter_namespaces() && raise_loopback();
    tried = true;
    if (landed)
        return;
    print_message("This test needs a network namespace, and none can be made here.\n");
    skip();
}
