#include "common/system/handover.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int))];
} Attachment;

bool handover_send(int control, void *bytes, size_t length, int descriptor)
{
    Attachment attachment = {.bytes = {0}};
    attachment.header.cmsg_len = CMSG_LEN(sizeof descriptor);
    attachment.header.cmsg_level = SOL_SOCKET;
    attachment.header.cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(&attachment.header), &descriptor, sizeof descriptor);
    struct msghdr message = {.msg_iov = &(struct iovec){bytes, length},
                             .msg_iovlen = 1,
                             .msg_control = descriptor < 0 ? NULL : &attachment,
                             .msg_controllen = descriptor < 0 ? 0 : sizeof attachment};
    return sendmsg(control, &message, MSG_DONTWAIT) == (ssize_t)length;
}

bool handover_receive(int control, void *bytes, size_t length, int *descriptor)
{
    Attachment attachment = {.bytes = {0}};
    struct msghdr message = {.msg_iov = &(struct iovec){bytes, length},
                             .msg_iovlen = 1,
                             .msg_control = &attachment,
                             .msg_controllen = sizeof attachment};
    ssize_t received;
    do
        received = recvmsg(control, &message, MSG_WAITALL);
    while (received < 0 && errno == EINTR);
    *descriptor = -1;
    if (attachment.header.cmsg_type == SCM_RIGHTS)
        memcpy(descriptor, CMSG_DATA(&attachment.header), sizeof *descriptor);
    return received == (ssize_t)length;
}
