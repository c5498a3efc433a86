/* Copies a data folder. The admin command does this itself, and only reads, so the games never wait
 * for it, and the copy can go where a server's sandbox does not reach. */
#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/array.h"
#include "common/system/file.h"
#include "common/system/path.h"
#include "server/app/commands.h"
#include "server/store/store.h"

enum { MAX_SECRET_BYTES = 64 * 1024 };

/* The database comes last, so a folder that has it is whole. */
static const char *const names[] = {"key", "certificate.pem", "ssh_host_key", "pacmates.db"};
enum { DATABASE = COUNT_OF(names) - 1 };

static bool make_empty_folder(const char *path, Problem *problem)
{
    int error = file_make_folders(path_format("%s/", path).text);
    if (error)
        return problem_set(problem, "The folder %s can't be made: %s.", path, strerror(error));
    uv_fs_t listing;
    int count = uv_fs_scandir(NULL, &listing, path, 0, NULL);
    uv_fs_req_cleanup(&listing);
    return count == 0 || problem_set(problem, "%s is not an empty folder; name a new one.", path);
}

static bool read_file(const char *folder, int index, Buffer *contents, Problem *problem)
{
    if (index == DATABASE) {
        StoreConfig config = {folder, "", .read_only = true, .score_of_save = hub_score_of_save};
        Store *store = store_open(&config, problem);
        if (!store)
            return false;
        store_serialize(store, contents);
        store_close(store);
        return true;
    }
    Path path = path_format("%s/%s", folder, names[index]);
    int error = file_read(path.text, MAX_SECRET_BYTES, contents);
    return !error || error == ENOENT ||
           problem_set(problem, "%s can't be read: %s.", path.text, strerror(error));
}

bool backup_make(const char *folder, const char *copy, Problem *problem)
{
    Buffer contents[COUNT_OF(names)] = {0};
    Path paths[COUNT_OF(names)];
    bool succeeded = true;
    for (int i = 0; succeeded && i < COUNT_OF(names); i++)
        succeeded = read_file(folder, i, &contents[i], problem);
    succeeded = succeeded && make_empty_folder(copy, problem);
    for (int i = 0; succeeded && i < COUNT_OF(names); i++) {
        paths[i] = path_format("%s/%s", copy, names[i]);
        int error = contents[i].length ? file_create(paths[i].text, &contents[i], FILE_PRIVATE) : 0;
        if (error)
            succeeded =
                problem_set(problem, "%s can't be made: %s.", paths[i].text, strerror(error));
        for (int made = 0; error && made < i; made++)
            unlink(paths[made].text);
    }
    for (int i = 0; i < COUNT_OF(names); i++)
        buffer_free(&contents[i]);
    return succeeded;
}
