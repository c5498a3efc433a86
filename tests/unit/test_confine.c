/* Each deed is tried in a child, first free, which shows that the try works, and then confined. */
#include <fcntl.h>
#include <netinet/in.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/system/confine.h"
#include "tests/support/check.h"

enum { DONE, REFUSED, NOT_CONFINED };

/* Anybody may use all of these, so that giving up root is not what stops a deed. */
static char path[] = "/tmp/pacmates-XXXXXX";
static struct sockaddr_in listening = {.sin_family = AF_INET};
static int spare_socket;

static bool read_a_file(void)
{
    return open(path, O_RDONLY) >= 0;
}

static bool read_a_file_by_way_of_terminfo(void)
{
    return open(phrase_format("/etc/terminfo/../..%s", path).text, O_RDONLY) >= 0;
}

static bool write_a_file(void)
{
    return open(path, O_WRONLY) >= 0;
}

static bool empty_a_file(void)
{
    return truncate(path, 0) == 0 || open(path, O_RDONLY | O_TRUNC) >= 0;
}

static bool list_a_folder(void)
{
    return open("/tmp", O_RDONLY | O_DIRECTORY) >= 0;
}

static bool start_a_program(void)
{
    execl("/bin/true", "true", (char *)NULL);
    return false;
}

static bool start_a_process(void)
{
    return fork() >= 0;
}

static void *do_nothing(void *nothing)
{
    return nothing;
}

static bool start_a_thread(void)
{
    return pthread_create(&(pthread_t){0}, NULL, do_nothing, NULL) == 0;
}

static bool make_a_socket(void)
{
    return socket(AF_INET, SOCK_STREAM, 0) >= 0 ||
           socketpair(AF_UNIX, SOCK_STREAM, 0, (int[2]){0}) == 0;
}

static bool connect_a_socket_that_it_has(void)
{
    const struct sockaddr *to = (struct sockaddr *)&listening;
    return connect(spare_socket, to, sizeof listening) == 0 ||
           sendto(spare_socket, "", 1, MSG_FASTOPEN, to, sizeof listening) >= 0;
}

/* Within a session, any user may send this one. */
static bool signal_its_parent(void)
{
    return kill(getppid(), SIGCONT) == 0 || fcntl(spare_socket, F_SETOWN, getpid()) == 0;
}

static bool make_code(void)
{
    return mmap(NULL, 1, PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
}

static bool read_terminfo(void)
{
    return open("/lib/terminfo/x/xterm", O_RDONLY) >= 0 ||
           open("/usr/share/terminfo/x/xterm", O_RDONLY) >= 0;
}

static int outcome(bool (*deed)(void), bool is_confined)
{
    pid_t child = fork();
    if (child == 0) {
        Problem problem;
        spare_socket = socket(AF_INET, SOCK_STREAM, 0);
        if (is_confined && !(confine(SIGKILL, &problem) && confine_threads(&problem)))
            _exit(NOT_CONFINED);
        _exit(deed() ? DONE : REFUSED);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

#define assert_stopped(deed)                                                                       \
    do {                                                                                           \
        assert_int_equal(outcome(deed, false), DONE);                                              \
        assert_int_equal(outcome(deed, true), REFUSED);                                            \
    } while (0)

TEST(a_confined_process_reads_terminfo_and_reaches_nothing_else)
{
    /* A machine may be unable to confine, and ssh is then off. The tests of ssh fail on such a one.
     */
    if (outcome(read_terminfo, true) == NOT_CONFINED)
        skip();
    assert_int_equal(outcome(read_terminfo, true), DONE);
    assert_int_equal(fchmod(mkstemp(path), 0666), 0);
    assert_stopped(read_a_file);
    assert_stopped(read_a_file_by_way_of_terminfo);
    assert_stopped(write_a_file);
    assert_stopped(empty_a_file);
    assert_stopped(list_a_folder);
    unlink(path);

    assert_stopped(start_a_program);
    assert_stopped(start_a_process);
    assert_stopped(start_a_thread);
    assert_stopped(signal_its_parent);
    assert_stopped(make_code);

    int listener = socket(AF_INET, SOCK_STREAM, 0);
    listening.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    assert_int_equal(bind(listener, (struct sockaddr *)&listening, sizeof listening), 0);
    assert_int_equal(listen(listener, 4), 0);
    getsockname(listener, (struct sockaddr *)&listening, &(socklen_t){sizeof listening});
    assert_stopped(make_a_socket);
    assert_stopped(connect_a_socket_that_it_has);
    close(listener);
}
