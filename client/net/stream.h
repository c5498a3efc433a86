/* The bytes to and from a server, once and in order. A channel carries them, and datagrams repeat
 * what is late. If the channel dies, as when this machine's address changes, a successor resumes
 * both directions where they stopped, and the owner notices nothing. */
#pragma once

#include "client/net/channel.h"

typedef struct Stream Stream;

/* As channel_open. It is lost only if it can't be resumed. */
Stream *stream_open(uv_loop_t *loop, const Address *address, const char *route, bool remembers,
                    const ChannelEvents *events, void *owner);
/* As channel_send. Call it each time that the loop wakes, since it also looks for a dead channel.
 */
void stream_send(Stream *stream, Buffer *bytes, bool is_urgent);
bool stream_is_poor(const Stream *stream);
/* The loop frees it later. NULL is fine. */
void stream_close(Stream *stream);
