#define __APPLE_USE_RFC_3542 /* NOLINT: macOS hides IPV6_PKTINFO without it */
#include "common/system/platform.h"

#include <errno.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "common/base/array.h"
#include "common/base/buffer.h"
#include "common/base/text.h"

enum { ENOUGH_DESCRIPTORS = 1 << 20 }; /* for a server's highest --max-clients */

static int at_most_enough(rlim_t limit)
{
    return limit < ENOUGH_DESCRIPTORS ? (int)limit : ENOUGH_DESCRIPTORS;
}

/* macOS calls its hard limit RLIM_INFINITY, but refuses a soft one above a ceiling of its own,
 * which can be as low as OPEN_MAX. */
int platform_raise_file_limit(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    int inherited = at_most_enough(limit.rlim_cur);
    for (int wanted = at_most_enough(limit.rlim_max); wanted > inherited; wanted /= 2)
        if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)wanted, limit.rlim_max}) == 0)
            return wanted;
    return inherited;
}

void platform_forbid_core_dumps(void)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}

void platform_name_process(const char *name)
{
#ifdef __linux__
    prctl(PR_SET_NAME, name);
#else
    (void)name;
#endif
}

void platform_send_from(int socket, const struct sockaddr *from, const struct sockaddr *to,
                        const char *bytes, size_t length)
{
    union {
        struct in_pktinfo v4;
        struct in6_pktinfo v6;
    } source = {.v6 = {.ipi6_ifindex = 0}};
    bool is_v6 = to->sa_family == AF_INET6;
    size_t size = is_v6 ? sizeof source.v6 : sizeof source.v4;
    if (is_v6 && from->sa_family == AF_INET6)
        source.v6.ipi6_addr = ((const struct sockaddr_in6 *)from)->sin6_addr;
    else if (!is_v6 && from->sa_family == AF_INET)
        source.v4.ipi_spec_dst = ((const struct sockaddr_in *)from)->sin_addr;
    union {
        struct cmsghdr head;
        char bytes[64];
    } control = {.head = {.cmsg_len = (socklen_t)CMSG_LEN(size),
                          .cmsg_level = is_v6 ? IPPROTO_IPV6 : IPPROTO_IP,
                          .cmsg_type = is_v6 ? IPV6_PKTINFO : IP_PKTINFO}};
    memcpy(CMSG_DATA(&control.head), &source, size);
    sendmsg(socket,
            &(struct msghdr){.msg_name = without_const((const char *)to),
                             .msg_namelen =
                                 is_v6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in),
                             .msg_iov = &(struct iovec){without_const(bytes), length},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = (socklen_t)CMSG_SPACE(size)},
            0);
}

static const char *const container_prefixes[] = {
    "docker", "br-",   "veth",   "virbr",   "vnet",    "cni",    "podman",   "lxcbr",
    "lxdbr",  "incus", "mpqemu", "vboxnet", "vmnet",   "cali",   "kube-",    "flannel",
    "cilium", "weave", "ve-",    "vz-",     "bridge1", "vmenet", "waydroid",
};
/* These pose as Ethernet. Other VPNs are known by having no hardware address. */
static const char *const vpn_prefixes[] = {"tap", "zt", "feth", "ham", "vpn"};

static bool has_prefix(const char *name, const char *const *prefixes, int count)
{
    for (int i = 0; i < count; i++)
        if (text_after(name, prefixes[i]))
            return true;
    return false;
}

bool platform_interface_is_vpn(const uv_interface_address_t *interface)
{
    static const char no_hardware[sizeof interface->phys_addr] = {0};
    return memcmp(interface->phys_addr, no_hardware, sizeof no_hardware) == 0 ||
           has_prefix(interface->name, vpn_prefixes, COUNT_OF(vpn_prefixes));
}

bool platform_interface_is_container(const uv_interface_address_t *interface)
{
    return has_prefix(interface->name, container_prefixes, COUNT_OF(container_prefixes));
}

/* macOS may leave the mask's family out. */
struct sockaddr_in6 platform_interface_mask(const uv_interface_address_t *interface)
{
    struct sockaddr_in6 mask = interface->netmask.netmask6;
    mask.sin6_family = interface->address.address6.sin6_family;
    return mask;
}

/* A socket's path may have only about 100 bytes, which a folder's can exceed. So a child process,
 * which shares the socket, enters the folder and uses the bare name. */
int platform_socket_in_folder(int socket, SocketStep step, const char *folder, const char *name)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    TEXT_COPY(address.sun_path, name);
    const struct sockaddr *any = (const struct sockaddr *)&address;
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, the child's status would be lost */
    pid_t child = fork();
    if (child == 0) {
        bool done =
            chdir(folder) == 0 && (step == SOCKET_BIND ? bind(socket, any, sizeof address)
                                                       : connect(socket, any, sizeof address)) == 0;
        _exit(done ? 0 : errno);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        return errno;
    return WIFEXITED(status) ? WEXITSTATUS(status) : EINTR;
}
