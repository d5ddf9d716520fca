/* precedence.h: reads the operators in a form, to know where brackets are needed. */
#ifndef PG2CLICK_PRECEDENCE_H
#define PG2CLICK_PRECEDENCE_H

#include "print/sql.h"

enum { MAX_HOLES = 9 }; /* that are named by a digit */

/* The index of the hole at `at`, or -1. */
static inline int hole_at(const char *at) {
    if (*at != '$') return -1;
    return at[1] >= '1' && at[1] <= '9'   ? at[1] - '1'
           : at[1] >= 'A' && at[1] <= 'Y' ? at[1] - 'A' + 9
                                          : -1;
}
static inline char hole_name(int index) {
    return (char)(index < MAX_HOLES ? '1' + index : 'A' + index - MAX_HOLES);
}
/* Up to the highest of `$1` to `$9`. */
int count_holes(const char *form);
/* From an opening quote to its closing one. */
const char *skip_quoted(const char *at);

/* That of the loosest operator outside all brackets. */
Precedence form_precedence(const char *form);
/* The least that a value needs to stand at `hole` without brackets. */
Precedence hole_precedence(const char *form, const char *hole);

#endif
