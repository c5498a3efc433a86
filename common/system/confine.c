#include "common/system/confine.h"

#ifdef __linux__
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <linux/landlock.h>
#include <linux/sched.h>
#include <seccomp.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/base/array.h"

enum { NOBODY_ID = 65534, NICENESS = 10, MAX_DESCRIPTORS = 32, MAX_MEMORY_BYTES = 256 << 20 };

static const char *const readable_folders[] = {"/etc/terminfo", "/lib/terminfo",
                                               "/usr/lib/terminfo", "/usr/share/terminfo"};

/* These take any arguments. Several names stand for one call, on other machines or C libraries. */
static const char *const free_calls[] = {
    /* Descriptors that it has. */
    "read", "readv", "write", "writev", "recv", "recvfrom", "recvmsg", "send", "lseek", "_llseek",
    "close", "poll", "ppoll", "ppoll_time64", "epoll_create1", "epoll_ctl", "epoll_wait",
    "epoll_pwait", "eventfd2", "pipe2",
    /* ncurses asks whether a file is there before it opens it. */
    "access", "faccessat", "stat", "stat64", "fstat", "fstat64", "newfstatat", "fstatat64", "statx",
    /* Memory and threads. confine_threads takes "seccomp" away. */
    "brk", "munmap", "mremap", "futex", "futex_time64", "set_robust_list", "rseq", "sched_yield",
    "seccomp", "exit", "exit_group",
    /* Time, chance, and who it is. */
    "clock_gettime", "clock_gettime64", "clock_getres", "gettimeofday", "time", "getrandom",
    "getpid", "gettid", "getuid", "geteuid", "getgid", "getegid", "getuid32", "geteuid32",
    "getgid32", "getegid32",
    /* Signals. */
    "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigreturn", "restart_syscall", "alarm",
    "setitimer",
    /* AddressSanitizer needs these. */
    "sigaltstack", "sched_getaffinity"};

/* A call that is allowed if one argument, masked, has this value. */
typedef struct {
    const char *call;
    unsigned argument;
    uint64_t mask, value;
} NarrowCall;

static bool failed(const char *what, int error, Problem *problem)
{
    return problem_set(problem, "A guest's process can't %s here: %s.", what, strerror(error));
}

bool confine_close_inherited(Problem *problem)
{
    return syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, 0) == 0 ||
           failed("close its descriptors", errno, problem);
}

static bool give_up_root(Problem *problem)
{
    return (getuid() != 0 && geteuid() != 0) ||
           (setgroups(0, NULL) == 0 && setgid(NOBODY_ID) == 0 && setuid(NOBODY_ID) == 0) ||
           failed("give up root", errno, problem);
}

static bool lower_limit(int resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    most = limit.rlim_cur < most ? limit.rlim_cur : most;
    return setrlimit(resource, &(struct rlimit){most, most}) == 0;
}

/* A change of user clears the parent's signal, so this comes after it. */
static bool set_limits(int parent_signal, Problem *problem)
{
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
#ifndef __SANITIZE_ADDRESS__ /* which reserves terabytes */
    if (!lower_limit(RLIMIT_AS, MAX_MEMORY_BYTES))
        return failed("limit its memory", errno, problem);
#endif
    return (lower_limit(RLIMIT_NOFILE, MAX_DESCRIPTORS) && lower_limit(RLIMIT_FSIZE, 0) &&
            lower_limit(RLIMIT_CORE, 0) && prctl(PR_SET_DUMPABLE, 0L, 0L, 0L, 0L) == 0 &&
            prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
            prctl(PR_SET_PDEATHSIG, (long)parent_signal, 0L, 0L, 0L) == 0) ||
           failed("limit itself", errno, problem);
}

/* This handles the rights of Landlock's first version. Later ones guard calls that seccomp bars. */
static bool restrict_files(Problem *problem)
{
    struct landlock_ruleset_attr all = {.handled_access_fs =
                                            (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1};
    int rules = (int)syscall(SYS_landlock_create_ruleset, &all, sizeof all, 0);
    for (int i = 0; rules >= 0 && i < COUNT_OF(readable_folders); i++) {
        struct landlock_path_beneath_attr folder = {LANDLOCK_ACCESS_FS_READ_FILE,
                                                    open(readable_folders[i], O_PATH)};
        if (folder.parent_fd < 0)
            continue;
        syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &folder, 0);
        close(folder.parent_fd);
    }
    return (rules >= 0 && syscall(SYS_landlock_restrict_self, rules, 0) == 0 &&
            close(rules) == 0) ||
           failed("use Landlock", errno, problem);
}

static bool load(scmp_filter_ctx filter, int error, Problem *problem)
{
    error = error ? error : seccomp_attr_set(filter, SCMP_FLTATR_CTL_NNP, 0); /* it is set */
    error = error ? error : seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1);
    error = error ? error : seccomp_load(filter);
    seccomp_release(filter);
    return !error || failed("use seccomp", -error, problem);
}

/* Any other call fails as if the kernel lacked it, so libraries do without what they only try. */
static bool restrict_calls(Problem *problem)
{
    const uint64_t number = UINT32_MAX, pointer = UINT64_MAX, self = (uint64_t)getpid();
    const uint64_t beyond_reading = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC | O_PATH;
    const NarrowCall narrow_calls[] = {
        {"open", 1, beyond_reading, 0},
        {"openat", 2, beyond_reading, 0},
        {"sendto", 4, pointer, 0}, /* with no address */
        {"mmap", 2, PROT_EXEC, 0},
        {"mmap2", 2, PROT_EXEC, 0},
        {"mprotect", 2, PROT_EXEC, 0},
        {"clone", 0, CLONE_THREAD, CLONE_THREAD},
        {"kill", 0, number, self},
        {"tgkill", 0, number, self},
        {"fcntl", 1, number, F_GETFL},
        {"fcntl", 1, number, F_SETFL},
        {"fcntl64", 1, number, F_GETFL},
        {"fcntl64", 1, number, F_SETFL},
        {"ioctl", 1, number, FIONBIO},
        {"ioctl", 1, number, TCGETS},
        {"ioctl", 1, number, TCSETSW},
        {"ioctl", 1, number, TIOCGWINSZ},
        {"ioctl", 1, number, TIOCSWINSZ},
        /* TCGETS2 and TCSETSW2, which glibc 2.42 uses, but its headers can't name. */
        {"ioctl", 1, UINT16_MAX, 'T' << 8 | 0x2A},
        {"ioctl", 1, UINT16_MAX, 'T' << 8 | 0x2C},
    };
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    int error = 0;
    for (int i = 0; !error && i < COUNT_OF(free_calls); i++)
        error = seccomp_rule_add(filter, SCMP_ACT_ALLOW,
                                 seccomp_syscall_resolve_name(free_calls[i]), 0);
    for (int i = 0; !error && i < COUNT_OF(narrow_calls); i++) {
        const NarrowCall *rule = &narrow_calls[i];
        error =
            seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(rule->call), 1,
                             SCMP_CMP(rule->argument, SCMP_CMP_MASKED_EQ, rule->mask, rule->value));
    }
    return load(filter, error, problem);
}

bool confine(int parent_signal, Problem *problem)
{
    if (!give_up_root(problem) || !set_limits(parent_signal, problem) || !restrict_files(problem) ||
        !restrict_calls(problem))
        return false;
    return (open("/", O_RDONLY) < 0 && socket(AF_UNIX, SOCK_STREAM, 0) < 0) ||
           problem_set(problem,
                       "This kernel takes a guest's confinement, but does not enforce it.");
}

bool confine_threads(Problem *problem)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    int error = seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone), 0);
    error = error ? error : seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(seccomp), 0);
    return load(filter, error, problem);
}
#else
/* The guests' program is not built here. ISO C wants something in a file. */
typedef int NoConfinement;
#endif
