/* file.h: whole files in and out. */
#ifndef SERVER_SUPPORT_FILE_H
#define SERVER_SUPPORT_FILE_H

#include "support/failure.h"
#include "support/text.h"

/* "-" is standard input. A byte order mark is dropped. On failure `contents` is left empty. */
bool read_file(const char *path, Text *contents, Failure *failure);
/* The first line of a file that holds a password or a token, for the caller to free. */
char *read_secret(const char *path, Failure *failure);
/* Creates or replaces a file that only its owner can read. */
bool write_private_file(const char *path, const char *contents, Failure *failure);
/* The last step of a program: output that was cut short, as on a full disk, is not a success. */
ExitCode finish_output(ExitCode code);
/* $TMPDIR, or /tmp. */
const char *temporary_folder(void);

#endif
