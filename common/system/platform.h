/* Small services in which Linux and macOS differ, or in which the system has a trap. */
#pragma once

#include <locale.h>
#include <stdbool.h>
#include <uv.h>
#ifdef __APPLE__
#include <xlocale.h> /* where macOS declares uselocale */
#endif

/* Microseconds on a clock that never goes back. */
static inline int64_t platform_now_us(void)
{
    return (int64_t)(uv_hrtime() / 1000);
}

/* Raises the limit on open files as far as it goes, and returns the limit that holds. */
int platform_raise_file_limit(void);
void platform_forbid_core_dumps(void);
/* Sets the name under which `ps` lists this process, where that can differ from its file's. */
void platform_name_process(const char *name);

bool platform_interface_is_vpn(const uv_interface_address_t *interface);
/* Whether it leads to containers or virtual machines. */
bool platform_interface_is_container(const uv_interface_address_t *interface);
struct sockaddr_in6 platform_interface_mask(const uv_interface_address_t *interface);

/* Sends a datagram from the given one of this machine's addresses, if the socket takes it now. */
void platform_send_from(int socket, const struct sockaddr *from, const struct sockaddr *to,
                        const char *bytes, size_t length);

typedef enum { SOCKET_BIND, SOCKET_CONNECT } SocketStep;
/* Binds or connects a Unix socket, however long the folder's path is. Returns 0 or an errno. */
int platform_socket_in_folder(int socket, SocketStep step, const char *folder, const char *name);
