/* Paths, whole-file writes and locks. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/system/file.h"
#include "common/system/lock.h"
#include "common/system/path.h"
#include "tests/support/check.h"

static void assert_holds(const char *path, const char *expected)
{
    Buffer text = {0};
    assert_int_equal(file_read(path, 100, &text), 0);
    assert_string_equal(text.bytes, expected);
    buffer_free(&text);
}

TEST(creating_keeps_what_is_there_and_leaves_no_other_file)
{
    char folder[] = "/tmp/pacmates-XXXXXX";
    assert_non_null(mkdtemp(folder));
    Phrase path = phrase_format("%s/file", folder);
    Buffer text = {0};
    buffer_append_text(&text, "first");
    assert_int_equal(file_create(path.text, &text, FILE_DRAFT), 0);
    buffer_append_text(&text, " and second");
    assert_int_equal(file_create(path.text, &text, FILE_DRAFT), EEXIST);
    assert_holds(path.text, "first");
    assert_int_equal(file_replace(path.text, &text, FILE_DRAFT), 0);
    assert_holds(path.text, "first and second");
    buffer_free(&text);
    unlink(path.text);
    assert_int_equal(rmdir(folder), 0);
}

TEST(a_path_that_is_cut_to_fit_names_no_other_file)
{
    /* With one slash fewer than PATH_MAX, this would be the root folder. */
    char slashes[PATH_MAX + 1] = "";
    memset(slashes, '/', PATH_MAX);
    assert_int_equal(access(slashes + 1, F_OK), 0);
    assert_int_equal(file_read(path_format("%sname", slashes).text, 100, &(Buffer){0}),
                     ENAMETOOLONG);
}

TEST(folders_are_made_up_to_a_file_and_a_file_in_their_way_is_an_error)
{
    char folder[] = "/tmp/pacmates-XXXXXX";
    assert_non_null(mkdtemp(folder));
    Path path = path_format("%s/inner/file", folder);
    assert_int_equal(file_make_folders(path.text), 0);
    assert_int_equal(file_make_folders(path.text), 0);
    assert_int_equal(file_create(path.text, &(Buffer){0}, FILE_DRAFT), 0);
    assert_int_equal(file_make_folders(path_format("%s/more", path.text).text), ENOTDIR);
    assert_int_equal(file_make_folders(""), ENOENT);
    assert_int_equal(unlink(path.text), 0);
    assert_int_equal(rmdir(path_beside(path.text, "").text), 0);
    assert_int_equal(rmdir(folder), 0);
}

TEST(a_lock_is_refused_until_its_holder_closes_the_file)
{
    char path[] = "/tmp/pacmates-XXXXXX";
    FILE *holder = lock_new_file(path);
    assert_non_null(holder);
    assert_null(lock_try(path, false));
    assert_int_equal(errno, EWOULDBLOCK);
    fclose(holder);
    holder = lock_try(path, false);
    assert_non_null(holder);
    fclose(holder);
    unlink(path);
    assert_null(lock_try(path, false));
    assert_int_equal(errno, ENOENT);
}
