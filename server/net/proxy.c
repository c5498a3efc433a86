#include "server/net/proxy.h"

#include <arpa/inet.h>
#include <string.h>

#include "common/base/numbers.h"

#define SIGNATURE "\r\n\r\n\0\r\nQUIT\n"

/* Where the fields are. The source's address is the first of the addresses. */
enum { AT_COMMAND = sizeof SIGNATURE - 1, AT_TRANSPORT, AT_LENGTH, AT_ADDRESSES = AT_LENGTH + 2 };
enum { COMMAND_LOCAL = 0x20, COMMAND_PROXY = 0x21 };
enum { UNSPECIFIED = 0x00, TCP_V4 = 0x11, TCP_V6 = 0x21, UNIX_STREAM = 0x31 };

/* Reads ADDRESS or ADDRESS/BITS. */
static bool parse_block(char *text, Endpoint *network, Endpoint *mask)
{
    const char *address = strsep(&text, "/");
    bool is_v6 = strchr(address, ':');
    network->any.sa_family = mask->any.sa_family = is_v6 ? AF_INET6 : AF_INET;
    void *bytes = is_v6 ? (void *)&network->v6.sin6_addr : &network->v4.sin_addr;
    uint8_t *mask_bytes = is_v6 ? mask->v6.sin6_addr.s6_addr : (uint8_t *)&mask->v4.sin_addr;
    int64_t bits = is_v6 ? 128 : 32;
    if (inet_pton(network->any.sa_family, address, bytes) != 1 ||
        (is_v6 && IN6_IS_ADDR_V4MAPPED(&network->v6.sin6_addr)) ||
        (text && !parse_integer(text, 1, bits, &bits)))
        return false;
    for (int bit = 0; bit < bits; bit++)
        mask_bytes[bit / 8] |= (uint8_t)(0x80 >> bit % 8);
    return true;
}

bool proxies_parse(const char *text, Proxies *proxies)
{
    *proxies = (Proxies){0};
    do {
        char block[ENDPOINT_TEXT_SIZE] = "";
        size_t length = strcspn(text, ",");
        if (length >= sizeof block || proxies->count == MAX_PROXY_BLOCKS)
            return false;
        memcpy(block, text, length);
        int i = proxies->count++;
        if (!parse_block(block, &proxies->blocks[i].network, &proxies->blocks[i].mask))
            return false;
        text += length;
    } while (*text++);
    return true;
}

bool proxies_include(const Proxies *proxies, const Endpoint *peer)
{
    for (int i = 0; i < proxies->count; i++)
        if (endpoint_same_subnet(&proxies->blocks[i].network, peer, &proxies->blocks[i].mask))
            return true;
    return false;
}

/* The bytes that the two addresses and ports take, or -1 for what no TCP proxy sends. */
static int size_of_addresses(const uint8_t *bytes)
{
    int transport = bytes[AT_TRANSPORT];
    if (bytes[AT_COMMAND] != COMMAND_PROXY)
        return bytes[AT_COMMAND] == COMMAND_LOCAL ? 0 : -1;
    if (transport == UNSPECIFIED || transport == UNIX_STREAM)
        return 0;
    return transport == TCP_V4 ? 2 * (4 + 2) : transport == TCP_V6 ? 2 * (16 + 2) : -1;
}

int proxy_header_missing(const ProxyHeader *header)
{
    const uint8_t *bytes = header->bytes;
    int length = (int)header->length;
    if (memcmp(bytes, SIGNATURE, min_int(length, AT_COMMAND)) != 0)
        return -1;
    if (length < AT_ADDRESSES)
        return AT_ADDRESSES - length;
    int least = size_of_addresses(bytes);
    int rest = bytes[AT_LENGTH] << 8 | bytes[AT_LENGTH + 1];
    if (least < 0 || rest < least || AT_ADDRESSES + rest > MAX_PROXY_HEADER_BYTES)
        return -1;
    return AT_ADDRESSES + rest - length;
}

bool proxy_header_source(const ProxyHeader *header, Endpoint *source)
{
    const uint8_t *bytes = header->bytes;
    if (size_of_addresses(bytes) == 0)
        return false;
    if (bytes[AT_TRANSPORT] == TCP_V4) {
        source->v4 = (struct sockaddr_in){.sin_family = AF_INET};
        memcpy(&source->v4.sin_addr, bytes + AT_ADDRESSES, sizeof source->v4.sin_addr);
    } else {
        source->v6 = (struct sockaddr_in6){.sin6_family = AF_INET6};
        memcpy(&source->v6.sin6_addr, bytes + AT_ADDRESSES, sizeof source->v6.sin6_addr);
    }
    return true;
}
