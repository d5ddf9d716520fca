/* status_line.h: one line of progress on standard error, redrawn in place. For the main thread. */
#ifndef PG2CLICK_OUTPUT_STATUS_LINE_H
#define PG2CLICK_OUTPUT_STATUS_LINE_H

#include <stdbool.h>
#include <stdint.h>

/* Whether standard error is a terminal. If not, nothing is drawn. */
bool status_line_is_visible(void);
/* `total` is an estimate; 0 draws no bar. */
void status_line_show(const char *label, uint64_t rows, uint64_t total);
void status_line_clear(void);

#endif
