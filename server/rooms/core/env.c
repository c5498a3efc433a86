#include "server/rooms/core/env.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MIN_SWEEP_GAP_MS = 50 };

void env_init(Env *env, const HubConfig *config, const HubCallbacks *callbacks, int64_t now_us)
{
    *env = (Env){.config = *config,
                 .callbacks = *callbacks,
                 .started_us = now_us,
                 .next_sweep_ms = HUB_NEVER};
    env_set_time(env, now_us);
}

void env_free(Env *env)
{
    buffer_free(&env->tick_line);
    buffer_free(&env->delta_line);
    buffer_free(&env->snapshot_line);
    buffer_free(&env->plans_line);
    buffer_free(&env->other_line);
}

void env_set_time(Env *env, int64_t now_us)
{
    env->now_us = now_us - env->slept_us;
    env->now_ms = env->now_us / 1000;
}

void env_log(Env *env, const char *format, ...)
{
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    env->callbacks.log(env->callbacks.context, line);
}

void env_sweep_by(Env *env, int64_t at_ms)
{
    at_ms = max_int64(at_ms, env->last_sweep_ms + MIN_SWEEP_GAP_MS);
    env->next_sweep_ms = min_int64(env->next_sweep_ms, at_ms);
}

bool env_is_due(Env *env, int64_t at_ms)
{
    if (at_ms > env->now_ms)
        env_sweep_by(env, at_ms);
    return at_ms <= env->now_ms;
}

bool env_allows(const Env *env, RateLimiter *limiter, Rate rate)
{
    return env->config.lockstep || rate_limiter_take(limiter, rate, env->now_ms);
}

void env_charge(Env *env)
{
    budget_spend(&env->budget, SERVER_WORK, env->work, env->now_us);
    env->work = 0;
}

bool env_can_afford(const Env *env, Priority priority)
{
    return budget_allows(&env->budget, SERVER_WORK, priority, env->now_us);
}

void env_make_secret(Env *env, const char *letters, char *text, size_t size)
{
    env->callbacks.random(env->callbacks.context, text, size - 1);
    for (size_t i = 0; i < size - 1; i++)
        text[i] = letters[(unsigned char)text[i] % strlen(letters)];
    text[size - 1] = '\0';
}

void env_ask_store(Env *env, const StoreRequest *request)
{
    env->callbacks.ask_store(env->callbacks.context, request);
}

bool secrets_match(const char *given, const char *secret)
{
    size_t given_length = strlen(given);
    size_t length = strlen(secret);
    size_t difference = given_length ^ length;
    for (size_t i = 0; i < length; i++)
        difference |= (unsigned char)(secret[i] ^ given[i % (given_length + 1)]);
    return difference == 0;
}
