#include "client/files/recent.h"

#include <string.h>

#include "client/files/state_folder.h"

static const char file_name[] = "recent";

void recent_load(AddressList *list)
{
    Buffer text = {0};
    address_list_read(list, state_read(file_name, &text) == 0 ? text.bytes : "");
    buffer_free(&text);
}

/* It reads the file afresh, since another client may have changed it. */
static int update(void (*change)(AddressList *, const Address *), const Address *address)
{
    AddressList list;
    Buffer text = {0};
    recent_load(&list);
    change(&list, address);
    address_list_write(&list, &text);
    int error = state_write(file_name, &text);
    buffer_free(&text);
    return error;
}

void recent_add(const Address *address)
{
    update(address_list_add, address);
}

bool recent_forget(const Address *address, Problem *problem)
{
    int error = update(address_list_remove, address);
    return !error || problem_set(problem, "It can't be forgotten: %s.", strerror(error));
}
