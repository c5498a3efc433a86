#include "server/app/admin_service.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "common/system/file.h"
#include "common/system/platform.h"
#include "server/app/log.h"

typedef struct {
    AdminService *service;
    int call;
    Order order;
    Buffer reply;
    ListNode node;
    uv_work_t work;
    char key[SECRET_SIZE];
    Problem problem; /* empty if all went well */
} Task;

static void finish(Task *task)
{
    Fact fact = {.kind = FACT_PROBLEM};
    text_sanitize(task->problem.text, fact.text, sizeof fact.text);
    if (fact.text[0])
        fact_write(&fact, &task->reply);
    if (task->node.item)
        list_remove(&task->service->tasks, &task->node);
    control_reply(&task->service->control, task->call, &task->reply);
    free(task);
}

static void use_key_file(uv_work_t *work)
{
    Task *task = work->data;
    const char *path = task->service->secrets->key_path;
    if (task->order.kind == ORDER_REPLACE_KEY)
        secrets_replace_key_file(path, &task->problem);
    else
        file_read_key(path, task->key, sizeof task->key, &task->problem);
}

static void after_key_file(uv_work_t *work, int status)
{
    (void)status;
    Task *task = work->data;
    Secrets *secrets = task->service->secrets;
    if (task->order.kind == ORDER_READ_KEY && !task->problem.text[0] &&
        strcmp(secrets->key, task->key) != 0) {
        TEXT_COPY(secrets->key, task->key); /* the hub reads it from there */
        invites_follow_key(task->service->invites);
        log_event("admin: the access key is new");
        fact_write(&(Fact){FACT_COUNT, .number = 1}, &task->reply);
    }
    finish(task);
}

static void obey(AdminService *service, Task *task)
{
    const StoreWorker *worker = service->store_worker;
    OrderKind kind = task->order.kind;
    if (kind == ORDER_METRICS)
        fact_write(&(Fact){FACT_SAMPLE, .metric = METRIC_store_queue_length,
                           .number = store_worker_count_unfinished(worker)},
                   &task->reply);
    if ((kind == ORDER_REPLACE_KEY || kind == ORDER_READ_KEY) && service->secrets->key_path[0]) {
        task->work.data = task;
        uv_queue_work(service->control.socket.loop, &task->work, use_key_file, after_key_file);
    } else if (hub_obey(service->hub, &task->order, task->call, &task->reply, platform_now_us())) {
        finish(task);
    } else {
        list_append(&service->tasks, &task->node, task);
        if (!worker->store)
            admin_service_store_failed(service, "The server has no database.");
    }
}

static void on_request(void *context, int call, Line request)
{
    AdminService *service = context;
    Task *task = alloc_zeroed(1, sizeof *task);
    task->service = service;
    task->call = call;
    if (strcmp(request.text, INVITES_REQUEST) == 0) {
        invites_write(service->invites, &task->reply);
        finish(task);
        return;
    }
    Fact fact = {.kind = FACT_SERVER};
    endpoint_text(&service->invites->listening->items[0], fact.address);
    fact_write(&fact, &task->reply);
    if (order_read(request, &task->order, &task->problem))
        obey(service, task);
    else
        finish(task);
}

bool admin_service_open(AdminService *service, uv_loop_t *loop, const char *data_folder,
                        const Endpoint *listening, Problem *problem)
{
    service->control = (Control){.context = service, .answer = on_request};
    return control_open(&service->control, loop, data_folder, listening, problem);
}

void admin_service_close(AdminService *service)
{
    admin_service_store_failed(service, "The server is stopping.");
    control_close(&service->control);
}

void admin_service_store_replied(AdminService *service, const StoreReply *reply)
{
    LIST_EACH (Task, task, &service->tasks, node) {
        if (task->call == reply->request.call) {
            fact_write(&(Fact){FACT_COUNT, .number = reply->changed}, &task->reply);
            finish(task);
        }
    }
}

void admin_service_store_failed(AdminService *service, const char *problem)
{
    LIST_EACH (Task, task, &service->tasks, node) {
        problem_set(&task->problem, "The server has the order, but has not stored it yet. %s",
                    problem);
        finish(task);
    }
}
