/* What every part of the rooms may use: the time, the log and the callbacks. It knows of no room.
 */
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
    int64_t slept_us; /* by which these times are behind the caller's clock */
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

/* Has the hub's sweep look at every room and session again, no later than about this time. */
void env_sweep_by(Env *env, int64_t at_ms);
/* Whether the time has come; if not, there will be a sweep when it has. */
bool env_is_due(Env *env, int64_t at_ms);

/* Takes one from the limiter, or says that it has none left. Lockstep has no limits on rates. */
bool env_allows(const Env *env, RateLimiter *limiter, Rate rate);

/* Charges the work done since the last charge to the server alone. */
void env_charge(Env *env);
bool env_can_afford(const Env *env, Priority priority);

/* The reply comes later, through hub_store_replied. */
void env_ask_store(Env *env, const StoreRequest *request);

#define HEX_DIGITS "0123456789abcdef"
/* Fills `text` with random letters, whose number must be a power of two. */
void env_make_secret(Env *env, const char *letters, char *text, size_t size);
/* Takes the same time wherever they differ. */
bool secrets_match(const char *given, const char *secret);
