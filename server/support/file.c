#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_FILE_MEBIBYTES = 512 };

static bool read_stream(FILE *stream, const char *path, Text *contents, Failure *failure) {
    char chunk[65536];
    size_t count = 0;
    text_add(contents, "");
    while ((count = fread(chunk, 1, sizeof chunk, stream))) {
        size_t mark = !contents->length && count >= 3 && !memcmp(chunk, "\xEF\xBB\xBF", 3) ? 3 : 0;
        text_add_bytes(contents, chunk + mark, count - mark);
        if (contents->length > (size_t)MAX_FILE_MEBIBYTES << 20)
            return failed(failure, EXIT_INVALID_INPUT, "%s is larger than the limit of %d MiB",
                          path, MAX_FILE_MEBIBYTES);
    }
    if (!ferror(stream)) return true;
    return failed(failure, EXIT_INVALID_INPUT, "cannot read %s: %s", path, strerror(errno));
}

bool read_file(const char *path, Text *contents, Failure *failure) {
    bool is_stdin = !strcmp(path, "-");
    FILE *stream = is_stdin ? stdin : fopen(path, "rbe");
    if (!stream)
        return failed(failure, EXIT_INVALID_INPUT, "cannot read %s: %s", path, strerror(errno));
    bool ok = read_stream(stream, is_stdin ? "standard input" : path, contents, failure);
    if (!is_stdin) fclose(stream);
    if (!ok) text_free(contents);
    return ok;
}

char *read_secret(const char *path, Failure *failure) {
    Text contents = {0};
    if (!read_file(path, &contents, failure)) return NULL;
    text_truncate(&contents, strcspn(contents.data, "\r\n"));
    return contents.data;
}

bool write_private_file(const char *path, const char *contents, Failure *failure) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0600);
    bool ok = file >= 0 && dprintf(file, "%s", contents) >= 0;
    if (!ok) failed(failure, EXIT_SERVER_FAILED, "cannot write %s: %s", path, strerror(errno));
    if (file >= 0) close(file);
    return ok;
}

ExitCode finish_output(ExitCode code) {
    if ((fflush(stdout) == 0 && !ferror(stdout)) || code != EXIT_DONE) return code;
    Failure failure;
    failed(&failure, EXIT_INVALID_INPUT, "cannot write the output: %s", strerror(errno));
    return print_failure(&failure);
}

const char *temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder == '/' ? folder : "/tmp";
}
