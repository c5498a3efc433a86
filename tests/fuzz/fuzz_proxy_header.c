/* However a header is cut into reads, it gets one verdict, and no byte after it is taken. */
#include <assert.h>
#include <string.h>

#include "common/base/numbers.h"
#include "server/net/proxy.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int feed(ProxyHeader *header, const uint8_t *data, size_t size, int most)
{
    int missing;
    while ((missing = proxy_header_missing(header)) > 0 && header->length < size) {
        assert(header->length + missing <= sizeof header->bytes);
        int count = min_int(min_int(missing, most), (int)(size - header->length));
        memcpy(header->bytes + header->length, data + header->length, count);
        header->length += count;
    }
    return missing;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ProxyHeader at_once = {0};
    ProxyHeader dribbled = {0};
    int missing = feed(&at_once, data, size, MAX_PROXY_HEADER_BYTES);
    assert(feed(&dribbled, data, size, 1) == missing);
    if (missing != 0)
        return 0;
    assert(at_once.length == 16U + (data[14] << 8 | data[15]));
    assert(dribbled.length == at_once.length);
    Endpoint source;
    if (proxy_header_source(&at_once, &source)) {
        bool is_v4 = source.any.sa_family == AF_INET;
        assert(at_once.length >= (is_v4 ? 28U : 52U));
        assert(is_v4 ? memcmp(&source.v4.sin_addr, data + 16, 4) == 0
                     : memcmp(&source.v6.sin6_addr, data + 16, 16) == 0);
    }
    return 0;
}
