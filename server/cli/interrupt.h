/* interrupt.h: Ctrl-C as a flag, so that a command can stop its queries and its children. */
#ifndef SERVER_CLI_INTERRUPT_H
#define SERVER_CLI_INTERRUPT_H

#include <stdatomic.h>
#include <stdbool.h>

/* From the first call on, SIGINT, SIGTERM and SIGHUP set the flag instead of ending the program.
 * A second signal of the same kind does end it. */
const atomic_bool *interrupt_flag(void);
/* The flag, in the shape of a `cancelled` callback. */
bool was_interrupted(void *unused);

#endif
