#include "server/app/admin_service.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "common/system/file.h"
#include "common/system/log.h"
#include "common/system/platform.h"

enum { MAX_REQUEST_BYTES = 4096 };

/* One connection, with its request and its reply. */
typedef struct {
    AdminService *service;
    int number; /* never 0; the store's reply bears it */
    ListNode node;
    uv_pipe_t pipe;
    char input[256];
    LineReader request;
    Order order;
    bool awaits_store, awaits_key_file;
    uv_work_t work;
    char key[SECRET_SIZE];
    Problem problem; /* empty if all went well */
    Buffer reply;
    uv_write_t write;
} Call;

static void free_call(uv_handle_t *pipe)
{
    Call *call = pipe->data;
    line_reader_free(&call->request);
    buffer_free(&call->reply);
    free(call);
}

static void hang_up(Call *call)
{
    if (uv_is_closing((uv_handle_t *)&call->pipe))
        return;
    list_remove(&call->node);
    uv_close((uv_handle_t *)&call->pipe, free_call);
}

static void on_replied(uv_write_t *write, int status)
{
    (void)status;
    hang_up(write->handle->data);
}

static void finish(Call *call)
{
    Fact fact = {.kind = FACT_PROBLEM};
    text_sanitize(call->problem.text, fact.text, sizeof fact.text);
    if (fact.text[0])
        fact_write(&fact, &call->reply);
    call->awaits_store = call->awaits_key_file = false;
    uv_buf_t bytes = {.base = call->reply.bytes, .len = call->reply.length};
    if (uv_write(&call->write, (uv_stream_t *)&call->pipe, &bytes, 1, on_replied) != 0)
        hang_up(call);
}

static void use_key_file(uv_work_t *work)
{
    Call *call = work->data;
    const char *path = call->service->secrets->key_path.text;
    if (call->order.kind == ORDER_REPLACE_KEY)
        secrets_replace_key_file(path, &call->problem);
    else
        file_read_key(path, call->key, sizeof call->key, &call->problem);
}

static void after_key_file(uv_work_t *work, int status)
{
    (void)status;
    Call *call = work->data;
    Secrets *secrets = call->service->secrets;
    if (call->order.kind == ORDER_READ_KEY && !call->problem.text[0] &&
        strcmp(secrets->key, call->key) != 0) {
        TEXT_COPY(secrets->key, call->key); /* the hub reads it from there */
        invites_follow_key(call->service->invites);
        log_event("admin: the access key is new");
        fact_write(&(Fact){FACT_COUNT, .number = 1}, &call->reply);
    }
    finish(call);
}

static void obey(AdminService *service, Call *call)
{
    const StoreWorker *worker = service->store_worker;
    OrderKind kind = call->order.kind;
    if (kind == ORDER_METRICS)
        fact_write(&(Fact){FACT_SAMPLE, .metric = METRIC_store_queue_length,
                           .number = store_worker_count_unfinished(worker)},
                   &call->reply);
    if ((kind == ORDER_REPLACE_KEY || kind == ORDER_READ_KEY) &&
        service->secrets->key_path.text[0]) {
        call->awaits_key_file = true;
        uv_queue_work(service->socket.loop, &call->work, use_key_file, after_key_file);
    } else if (hub_obey(service->hub, &call->order, call->number, &call->reply,
                        platform_now_us())) {
        finish(call);
    } else {
        call->awaits_store = true;
        if (!worker->store)
            admin_service_store_failed(service, "The server has no database.");
    }
}

static void answer(Call *call, Line request)
{
    Invites *invites = call->service->invites;
    if (strcmp(request.text, INVITES_REQUEST) == 0) {
        invites_write(invites, &call->reply);
        finish(call);
        return;
    }
    Fact fact = {.kind = FACT_SERVER};
    TEXT_COPY(fact.address, endpoint_text(&invites->listening->items[0]).text);
    fact_write(&fact, &call->reply);
    if (order_read(request, &call->order, &call->problem))
        obey(call->service, call);
    else
        finish(call);
}

static void on_alloc(uv_handle_t *pipe, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    Call *call = pipe->data;
    *buffer = uv_buf_init(call->input, sizeof call->input);
}

static void on_read(uv_stream_t *pipe, ssize_t length, const uv_buf_t *buffer)
{
    Call *call = pipe->data;
    if (length > 0)
        line_reader_feed(&call->request, buffer->base, (size_t)length);
    Line line;
    LineStatus status = line_reader_next(&call->request, &line);
    if (status == LINE_INCOMPLETE && length >= 0)
        return;
    uv_read_stop(pipe);
    if (status == LINE_READY)
        answer(call, line);
    else
        hang_up(call);
}

static void on_call(uv_stream_t *socket, int status)
{
    if (status != 0)
        return;
    AdminService *service = socket->data;
    Call *call = alloc_zeroed(1, sizeof *call);
    call->service = service;
    call->number = service->last_call = service->last_call % INT_MAX + 1;
    call->request.max_line_bytes = MAX_REQUEST_BYTES;
    list_append(&service->calls, &call->node, call);
    uv_pipe_init(socket->loop, &call->pipe, false);
    call->pipe.data = call->work.data = call;
    if (uv_accept(socket, (uv_stream_t *)&call->pipe) != 0 ||
        uv_read_start((uv_stream_t *)&call->pipe, on_alloc, on_read) != 0)
        hang_up(call);
}

void admin_service_open(AdminService *service, uv_loop_t *loop, const char *data_folder)
{
    Problem reason;
    uv_pipe_init(loop, &service->socket, false);
    service->socket.data = service;
    if (control_listen(&service->socket, on_call, data_folder,
                       &service->invites->listening->items[0], service->path, &reason))
        return;
    admin_service_close(service);
    log_event("--invite and admin will not find this server: %s", reason.text);
}

void admin_service_close(AdminService *service)
{
    if (!service->path[0])
        return;
    admin_service_store_failed(service, "The server is stopping.");
    unlink(service->path);
    service->path[0] = '\0';
    uv_close((uv_handle_t *)&service->socket, NULL);
    LIST_EACH (Call, call, &service->calls, node)
        if (!call->awaits_key_file) /* which another thread is using */
            hang_up(call);
}

void admin_service_store_replied(AdminService *service, const StoreReply *reply)
{
    LIST_EACH (Call, call, &service->calls, node) {
        if (call->awaits_store && call->number == reply->request.call) {
            fact_write(&(Fact){FACT_COUNT, .number = reply->changed}, &call->reply);
            finish(call);
        }
    }
}

void admin_service_store_failed(AdminService *service, const char *problem)
{
    LIST_EACH (Call, call, &service->calls, node) {
        if (!call->awaits_store)
            continue;
        problem_set(&call->problem, "The server has the order, but has not stored it yet. %s",
                    problem);
        finish(call);
    }
}
