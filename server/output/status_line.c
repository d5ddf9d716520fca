#include "output/status_line.h"

#include "support/text.h"

#include <inttypes.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"
enum { BAR_WIDTH = 20 };

static bool is_drawn;

bool status_line_is_visible(void) { return isatty(STDERR_FILENO); }

void status_line_show(const char *label, uint64_t rows, uint64_t total) {
    if (!status_line_is_visible()) return;
    Text line = {0};
    text_add(&line, ERASE_LINE);
    text_add_printable(&line, label);
    if (total) {
        double share = rows < total ? (double)rows / (double)total : 1;
        size_t filled = (size_t)(share * BAR_WIDTH);
        text_add(&line, " [");
        text_add_repeated(&line, '#', filled);
        text_add_repeated(&line, '.', BAR_WIDTH - filled);
        text_format(&line, "] %3d%%", (int)(share * 100));
    }
    text_format(&line, " %" PRIu64 " rows", rows);
    text_flush(&line, stderr);
    is_drawn = true;
}

void status_line_clear(void) {
    if (!is_drawn) return;
    (void)fputs(ERASE_LINE, stderr);
    is_drawn = false;
}
