/* The environment that all rooms and sessions share: the settings, the time, the log, the budget of
 * work and the callbacks. It knows of no room. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/problem.h"
#include "protocol/server_message.h"
#include "server/rooms/core/callbacks.h"
#include "server/rooms/core/policy.h"
#include "server/rooms/core/ticker.h"

typedef struct {
    HubConfig config;
    HubCallbacks callbacks;
    int64_t started_us, now_us, now_ms;
    int64_t slept_us; /* how long the machine has slept, which the times above leave out */
    Ticker ticker;
    int64_t last_sweep_ms, next_sweep_ms;
    int64_t work;  /* done and not yet charged to anybody, in the units of budget.h */
    Budget budget; /* the whole server's */
    char storage_problem[SENTENCE_SIZE]; /* empty while all is being stored */
    int64_t received_bytes, sent_bytes, refusals[ERROR_OTHER];
    Buffer tick_line, delta_line, snapshot_line, plans_line, other_line; /* scratch */
} Env;

void env_init(Env *env, const HubConfig *config, const HubCallbacks *callbacks, int64_t now_us);
void env_free(Env *env);
/* `now_us` is on the caller's clock. */
void env_set_time(Env *env, int64_t now_us);

static inline int64_t env_unix_time(const Env *env)
{
    return env->callbacks.unix_time(env->callbacks.context);
}

void env_log(Env *env, const char *format, ...) PRINTF_LIKE(2);

/* Asks for a sweep by about this time. A sweep is the hub's pass over every room and session, which
 * acts on their deadlines. */
void env_sweep_by(Env *env, int64_t at_ms);
/* Whether the time has come; if not, there will be a sweep when it has. */
bool env_is_due(Env *env, int64_t at_ms);

/* Returns whether the rate allows one more action, and counts that action. Lockstep has no limits
 * on rates. */
bool env_allows(const Env *env, RateLimiter *limiter, Rate rate);

/* Charges `work` to the server's budget, and to no address or session. */
void env_charge(Env *env);
bool env_can_afford(const Env *env, Priority priority);

/* The reply comes later, through hub_store_replied. */
void env_ask_store(Env *env, const StoreRequest *request);

#define HEX_DIGITS "0123456789abcdef"
/* Fills `text` with random picks from `letters`. The length of `letters` must be a power of two, or
 * some would be likelier than others. */
void env_make_secret(Env *env, const char *letters, char *text, size_t size);
/* Compares in constant time, so that the delay does not tell how much of a guess was right. */
bool secrets_match(const char *given, const char *secret);
