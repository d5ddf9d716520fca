/* utf8.h: checks text with PostgreSQL's own UTF-8 rules. */
#ifndef PG2CLICK_UTF8_H
#define PG2CLICK_UTF8_H

#include "base/text.h"

/* The bytes of the first character, or 0 if it is invalid. */
size_t utf8_character_size(const char *bytes, size_t length);
/* The code point at `*at` in valid text, which is moved past it. */
uint32_t next_character(const char **at);
void append_character(Compiler *c, Text *text, uint32_t character);
bool is_ascii(const char *string);

/* A NUL-terminated copy of a user's text, with a byte-order mark turned into blanks so that
 * offsets hold. Fails on anything but UTF-8. `what` names the text in the message. */
char *checked_text(Compiler *c, const char *what, const char *bytes, size_t length);

#endif
