#include "client/files/state_folder.h"

#include "common/system/file.h"
#include "common/system/user_path.h"

enum { MAX_FILE_BYTES = 64 * 1024 };

int state_read_addresses(const char *name, AddressList *list)
{
    char path[PATH_MAX];
    Buffer text = {0};
    int error = user_path(USER_STATE, name, path);
    error = error ? error : file_read(path, MAX_FILE_BYTES, &text);
    address_list_read(list, error ? "" : text.bytes);
    buffer_free(&text);
    return error;
}

int state_write_addresses(const char *name, const AddressList *list)
{
    char path[PATH_MAX];
    Buffer text = {0};
    address_list_write(list, &text);
    int error = user_path_prepare(USER_STATE, name, path);
    error = error ? error : file_replace(path, &text, FILE_PRIVATE);
    buffer_free(&text);
    return error;
}
