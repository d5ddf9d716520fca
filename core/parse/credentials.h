/* credentials.h: keeps passwords out of whatever repeats a user's SQL. */
#ifndef PG2CLICK_CREDENTIALS_H
#define PG2CLICK_CREDENTIALS_H

#include "base/compiler.h"

#define HIDDEN_STRING "'[HIDDEN]'"

/* Whether the text might hold a password. Errs towards yes. */
bool mentions_credentials(const char *text);

/* Replaces each string constant that is a password, or holds one as a connection string or a URL
 * does, and drops comments that might. Sets `*hid_string` if a constant changed. */
const char *without_credentials(Compiler *c, const char *text, bool *hid_string);

#endif
