#include "server/app/secrets.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "common/system/file.h"

enum { MAX_CERTIFICATE_BYTES = 64 * 1024 };

void random_fill(void *bytes, size_t length)
{
    if (uv_random(NULL, NULL, bytes, length, 0, NULL) != 0) {
        fputs("pacmates-server: The system gives no random numbers.\n", stderr);
        abort();
    }
}

static void key_generate(char key[SECRET_SIZE])
{
    random_fill(key, KEY_LENGTH);
    for (int i = 0; i < KEY_LENGTH; i++)
        key[i] = KEY_LETTERS[key[i] & 31];
    key[KEY_LENGTH] = '\0';
}

/* Of servers that start together, one makes the file and all then read it. Frees the text. */
static bool create_file(const char *path, Buffer *text, Problem *problem)
{
    buffer_append_text(text, "\n");
    int error = file_create(path, text, FILE_PRIVATE);
    buffer_free(text);
    return !error || error == EEXIST ||
           problem_set(problem, "The file %s can't be made: %s.", path, strerror(error));
}

bool secrets_replace_key_file(const char *path, Problem *problem)
{
    char key[SECRET_SIZE];
    key_generate(key);
    Buffer text = {0};
    buffer_printf(&text, "%s\n", key);
    int error = file_replace(path, &text, FILE_PRIVATE);
    buffer_free(&text);
    return !error ||
           problem_set(problem, "The file %s can't be replaced: %s.", path, strerror(error));
}

/* A server that is meant for others may be reached on loopback, through a relay or a proxy. */
static bool demands_key(const ServerOptions *options, const Endpoints *listening)
{
    bool is_for_others = options->announce || options->advertised_host[0] ||
                         options->proxies.count > 0 || !endpoints_are_loopback(listening);
    return !options->is_public && (options->is_private || options->key_file || is_for_others);
}

/* Gives the path of a file in the data folder, and makes the folder. A private server has none. */
static bool path_in_data_folder(const ServerOptions *options, const char *name, Path *path,
                                Problem *problem)
{
    char folder[PATH_MAX];
    if (!server_options_keep_files(options) ||
        !server_options_data_folder(options, folder, problem))
        return false;
    *path = path_format("%s/%s", folder, name);
    int error = file_make_folders(path->text);
    return !error ||
           problem_set(problem, "The data folder %s can't be made: %s.", folder, strerror(error));
}

static bool choose_key(Secrets *secrets, const ServerOptions *options, Problem *problem)
{
    key_generate(secrets->key);
    if (options->key_file)
        secrets->key_path = path_format("%s", options->key_file);
    else if (!path_in_data_folder(options, "key", &secrets->key_path, problem))
        return options->attached; /* a parent is told the key, so it needs no file */
    Buffer text = {0};
    buffer_append_text(&text, secrets->key);
    return create_file(secrets->key_path.text, &text, problem) &&
           file_read_key(secrets->key_path.text, secrets->key, SECRET_SIZE, problem);
}

static bool choose_certificate(Secrets *secrets, const ServerOptions *options, Problem *problem)
{
    Path path = {""};
    bool is_kept = path_in_data_folder(options, "certificate.pem", &path, problem);
    if (!is_kept && !options->attached && !options->hub.lockstep) /* which can do without files */
        return false;
    Buffer pem = {0};
    if (!is_kept || access(path.text, F_OK) != 0) {
        tls_make_certificate(&pem);
        if (is_kept && !create_file(path.text, &pem, problem))
            return false;
    }
    int error = is_kept ? file_read(path.text, MAX_CERTIFICATE_BYTES, &pem) : 0;
    secrets->tls = error ? NULL : tls_server_context(&pem, secrets->pin);
    buffer_free(&pem);
    if (error)
        return problem_set(problem, "The certificate %s can't be read: %s.", path.text,
                           strerror(error));
    return secrets->tls ||
           problem_set(problem,
                       "%s does not hold a certificate and its key. Delete it for a new one, which "
                       "changes the invite.",
                       path.text);
}

static void choose_ssh_key(Secrets *secrets, const ServerOptions *options)
{
    Path path;
    if (options->no_ssh ||
        !path_in_data_folder(options, "ssh_host_key", &path, &secrets->why_no_ssh) ||
        !host_key_load(&secrets->ssh, path.text, &secrets->why_no_ssh))
        secrets->ssh = (HostKey){0};
}

bool secrets_load(Secrets *secrets, const ServerOptions *options, const Endpoints *listening,
                  Problem *problem)
{
    if (options->attached)
        key_generate(secrets->host_key);
    choose_ssh_key(secrets, options);
    return (!demands_key(options, listening) || choose_key(secrets, options, problem)) &&
           choose_certificate(secrets, options, problem);
}

void secrets_free(Secrets *secrets)
{
    tls_context_free(secrets->tls);
}
