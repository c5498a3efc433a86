#include "tests/e2e/mock_server.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static void hang_up(MockServer *mock)
{
    if (mock->peer >= 0)
        close(mock->peer);
    tls_free(mock->tls);
    buffer_free(&mock->heard);
    mock->peer = -1;
    mock->tls = NULL;
    mock->peer_gone = false;
}

void mock_change_certificate(MockServer *mock)
{
    hang_up(mock);
    Buffer pem = {0};
    tls_make_certificate(&pem);
    tls_context_free(mock->context);
    mock->context = tls_server_context(&pem, mock->pin);
    buffer_free(&pem);
}

void mock_open(MockServer *mock, Stage *stage)
{
    *mock = (MockServer){.listener = stage_bind_mock(stage), .peer = -1};
    assert_int_equal(listen(mock->listener, 4), 0);
    mock_change_certificate(mock);
}

static void send_wire(const MockServer *mock, Buffer *wire)
{
    if (wire->length > 0)
        assert_int_equal(send(mock->peer, wire->bytes, wire->length, MSG_NOSIGNAL), wire->length);
    buffer_free(wire);
}

static bool has_heard_enough(MockServer *mock)
{
    char bytes[4096];
    ssize_t length = recv(mock->peer, bytes, sizeof bytes, MSG_DONTWAIT);
    mock->peer_gone = length == 0;
    Buffer wire = {0};
    tls_receive(mock->tls, bytes, length > 0 ? length : 0, &mock->heard, &wire);
    send_wire(mock, &wire);
    return mock->peer_gone || strchr(mock->heard.bytes, '\n');
}

void mock_await_peer(MockServer *mock, Stage *stage, Tty *tty)
{
    hang_up(mock);
    AWAIT(stage, tty, (mock->peer = accept4(mock->listener, NULL, NULL, SOCK_CLOEXEC)) >= 0);
    mock->tls = tls_accept(mock->context);
    AWAIT(stage, tty, has_heard_enough(mock));
}

void mock_say(MockServer *mock, const char *text)
{
    Buffer wire = {0};
    tls_send(mock->tls, text, strlen(text), &wire);
    send_wire(mock, &wire);
}

void mock_close(MockServer *mock)
{
    hang_up(mock);
    close(mock->listener);
    tls_context_free(mock->context);
}
