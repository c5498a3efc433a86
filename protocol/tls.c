#include "protocol/tls.h"

#include <limits.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/ssl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/digest.h"

enum {
    READ_BYTES = 16 * 1024,
    MAX_HANDSHAKE_BYTES = 32 * 1024,
    /* OpenSSL allocates a whole record for each write, and malloc is quickest under 1 kB. */
    RECORD_BYTES = 800,
};

/* OpenSSL reads and writes the caller's buffers through a BIO of our own. Its memory BIOs would
 * keep 6 kB more for each connection. */
struct Tls {
    SSL *ssl;
    const char *unread; /* this and the next two are valid only during a call */
    size_t unread_length;
    Buffer *wire;
    size_t handshake_bytes;
    bool broken;
};

/* For calls that only a lack of memory or a crippled OpenSSL can fail. */
static void require(bool succeeded)
{
    if (succeeded)
        return;
    fputs("pacmates: OpenSSL can't do TLS 1.3 here.\n", stderr);
    ERR_print_errors_fp(stderr);
    abort();
}

static int bio_read(BIO *bio, char *out, size_t size, size_t *length)
{
    Tls *tls = BIO_get_data(bio);
    BIO_clear_retry_flags(bio);
    *length = size < tls->unread_length ? size : tls->unread_length;
    if (*length == 0) {
        BIO_set_retry_read(bio);
        return 0;
    }
    memcpy(out, tls->unread, *length);
    tls->unread += *length;
    tls->unread_length -= *length;
    return 1;
}

static int bio_write(BIO *bio, const char *bytes, size_t length, size_t *written)
{
    const Tls *tls = BIO_get_data(bio);
    buffer_append(tls->wire, bytes, length);
    *written = length;
    return 1;
}

static long bio_control(BIO *bio, int command, long number, void *pointer)
{
    (void)bio, (void)number, (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

void tls_make_certificate(Buffer *pem)
{
    EVP_PKEY *key = EVP_EC_gen("P-256");
    X509 *certificate = X509_new();
    X509_NAME *name = X509_NAME_new();
    BIO *text = BIO_new(BIO_s_mem());
    uint64_t serial;
    require(key && certificate && name && text &&
            RAND_bytes((unsigned char *)&serial, sizeof serial) == 1);
    /* Clients trust it by its pin alone, so it never expires: RFC 5280 gives that date for it. */
    require(X509_set_version(certificate, X509_VERSION_3) &&
            ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), serial >> 1 | 1) &&
            X509_gmtime_adj(X509_getm_notBefore(certificate), 0) &&
            ASN1_TIME_set_string(X509_getm_notAfter(certificate), "99991231235959Z") &&
            X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const unsigned char *)"pacmates",
                                       -1, -1, 0) &&
            X509_set_subject_name(certificate, name) && X509_set_issuer_name(certificate, name) &&
            X509_set_pubkey(certificate, key) && X509_sign(certificate, key, EVP_sha256()) &&
            PEM_write_bio_X509(text, certificate) &&
            PEM_write_bio_PrivateKey(text, key, NULL, NULL, 0, NULL, NULL));
    char *bytes;
    long length = BIO_get_mem_data(text, &bytes);
    buffer_append(pem, bytes, (size_t)length);
    BIO_free(text);
    X509_NAME_free(name);
    X509_free(certificate);
    EVP_PKEY_free(key);
}

static TlsContext *context_new(const SSL_METHOD *side)
{
    SSL_CTX *context = SSL_CTX_new(side);
    /* The group is fixed because a peer's choice of P-384 makes a handshake cost eight times as
     * much. Tickets would only serve to resume, which no client of ours does. */
    require(context && SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) &&
            SSL_CTX_set1_groups_list(context, (char[]){"X25519"}) &&
            SSL_CTX_set_num_tickets(context, 0) &&
            SSL_CTX_set_max_send_fragment(context, RECORD_BYTES));
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    return context;
}

static void pin_of(const X509 *certificate, char pin[PIN_SIZE])
{
    unsigned char *der = NULL;
    int length = i2d_X509(certificate, &der);
    require(length > 0);
    digest_text(der, (size_t)length, pin, PIN_SIZE);
    OPENSSL_free(der);
}

TlsContext *tls_server_context(const Buffer *pem, char pin[PIN_SIZE])
{
    if (pem->length == 0 || pem->length > INT_MAX)
        return NULL;
    TlsContext *context = context_new(TLS_server_method());
    BIO *text = alloc_checked(BIO_new_mem_buf(pem->bytes, (int)pem->length));
    X509 *certificate = PEM_read_bio_X509(text, NULL, NULL, NULL);
    (void)BIO_reset(text);
    char no_passphrase[] = ""; /* or OpenSSL would ask the terminal for one */
    EVP_PKEY *key = PEM_read_bio_PrivateKey(text, NULL, NULL, no_passphrase);
    bool usable = certificate && key && SSL_CTX_use_certificate(context, certificate) &&
                  SSL_CTX_use_PrivateKey(context, key) && SSL_CTX_check_private_key(context);
    if (usable)
        pin_of(certificate, pin);
    EVP_PKEY_free(key);
    X509_free(certificate);
    BIO_free(text);
    ERR_clear_error();
    if (usable)
        return context;
    tls_context_free(context);
    return NULL;
}

TlsContext *tls_client_context(void)
{
    return context_new(TLS_client_method());
}

void tls_context_free(TlsContext *context)
{
    SSL_CTX_free(context);
}

static Tls *tls_new(TlsContext *context)
{
    static BIO_METHOD *method;
    if (!method)
        require((method = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "pacmates")) &&
                BIO_meth_set_read_ex(method, bio_read) &&
                BIO_meth_set_write_ex(method, bio_write) && BIO_meth_set_ctrl(method, bio_control));
    Tls *tls = alloc_zeroed(1, sizeof *tls);
    BIO *bio = alloc_checked(BIO_new(method));
    BIO_set_data(bio, tls);
    BIO_set_init(bio, true);
    tls->ssl = alloc_checked(SSL_new(context));
    SSL_set_bio(tls->ssl, bio, bio);
    return tls;
}

Tls *tls_accept(TlsContext *context)
{
    Tls *tls = tls_new(context);
    SSL_set_accept_state(tls->ssl);
    return tls;
}

Tls *tls_connect(TlsContext *context, const char *route, Buffer *wire)
{
    Tls *tls = tls_new(context);
    char name[16];
    snprintf(name, sizeof name, "room-%s", route);
    require(SSL_set_tlsext_host_name(tls->ssl, name));
    SSL_set_connect_state(tls->ssl);
    tls->wire = wire;
    SSL_do_handshake(tls->ssl);
    return tls;
}

void tls_free(Tls *tls)
{
    if (tls)
        SSL_free(tls->ssl);
    free(tls);
}

TlsStatus tls_receive(Tls *tls, const char *bytes, size_t length, Buffer *plain, Buffer *wire)
{
    if (tls->broken)
        return TLS_BROKEN;
    tls->unread = bytes;
    tls->unread_length = length;
    tls->wire = wire;
    int result;
    do { /* a read takes a whole record, so with no bytes left there is nothing more to get */
        size_t count = 0;
        result = SSL_read_ex(tls->ssl, buffer_reserve(plain, READ_BYTES), READ_BYTES, &count);
        buffer_commit(plain, count);
    } while (result && tls->unread_length > 0);
    tls->unread_length = 0;
    int error = result ? SSL_ERROR_WANT_READ : SSL_get_error(tls->ssl, 0);
    /* A stranger must not be able to make us buffer a huge handshake. */
    if (!SSL_is_init_finished(tls->ssl))
        tls->handshake_bytes += length;
    if (error == SSL_ERROR_WANT_READ && tls->handshake_bytes <= MAX_HANDSHAKE_BYTES)
        return TLS_OPEN;
    ERR_clear_error(); /* or it would be blamed on the next connection */
    tls->broken = error != SSL_ERROR_ZERO_RETURN;
    return tls->broken ? TLS_BROKEN : TLS_CLOSED;
}

bool tls_is_ready(const Tls *tls)
{
    return !tls->broken && SSL_is_init_finished(tls->ssl);
}

void tls_server_pin(const Tls *tls, char pin[PIN_SIZE])
{
    const X509 *certificate = SSL_get0_peer_certificate(tls->ssl);
    require(certificate != NULL); /* TLS 1.3 without resumption has no handshake that lacks one */
    pin_of(certificate, pin);
}

DatagramKeys tls_datagram_keys(const Tls *tls)
{
    static const char label[] = "EXPERIMENTAL pacmates datagrams";
    struct {
        unsigned char id[sizeof(uint64_t)], of_side[2][DATAGRAM_KEY_BYTES];
    } secrets;
    require(SSL_export_keying_material(tls->ssl, (unsigned char *)&secrets, sizeof secrets, label,
                                       sizeof label - 1, NULL, 0, false) == 1);
    DatagramKeys keys = {0};
    for (size_t i = 0; i < sizeof secrets.id; i++)
        keys.id = keys.id << 8 | secrets.id[i];
    bool is_server = SSL_is_server(tls->ssl);
    memcpy(keys.sending, secrets.of_side[is_server], DATAGRAM_KEY_BYTES);
    memcpy(keys.receiving, secrets.of_side[!is_server], DATAGRAM_KEY_BYTES);
    return keys;
}

void tls_send(Tls *tls, const char *bytes, size_t length, Buffer *wire)
{
    tls->wire = wire;
    if (!tls_is_ready(tls) || length == 0 || SSL_write_ex(tls->ssl, bytes, length, &(size_t){0}))
        return;
    ERR_clear_error();
    tls->broken = true;
}

void tls_say_goodbye(Tls *tls, Buffer *wire)
{
    tls->wire = wire;
    if (tls_is_ready(tls) && SSL_shutdown(tls->ssl) < 0)
        ERR_clear_error();
}
