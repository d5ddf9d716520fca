#include "write/copy_reader.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "native/cell_text.h"
#include "support/json.h"
#include "support/memory.h"

enum { MAX_ROW_BYTES = 256 << 20 };

struct CopyReader {
    FILE *file;
    bool csv, skips_header;
    char delimiter, quote, escape;
    const char *null;
    uint64_t line, next_line; /* where this row starts, and the next */
    Text row;                 /* without its line break. Fields are unescaped in place */
    Slice *fields;
    size_t width;
};

CopyReader *copy_reader_new(FILE *file, const cJSON *format) {
    size_t width = (size_t)cJSON_GetArraySize(json_member(format, "columns"));
    CopyReader *reader = allocate_zeroed(1, sizeof *reader);
    *reader = (CopyReader){.file = file,
                           .csv = cJSON_IsTrue(json_member(format, "csv")),
                           .skips_header = cJSON_IsTrue(json_member(format, "header")),
                           .delimiter = *json_string(format, "delimiter"),
                           .quote = *json_string(format, "quote"),
                           .escape = *json_string(format, "escape"),
                           .null = json_string(format, "null"),
                           .next_line = 1,
                           .fields = allocate_zeroed(width, sizeof(Slice)),
                           .width = width};
    return reader;
}

void copy_reader_free(CopyReader *reader) {
    text_free(&reader->row);
    free(reader->fields);
    free(reader);
}

static bool bad_row(const CopyReader *r, const char *problem, Failure *failure) {
    return failed(failure, EXIT_INVALID_INPUT, "COPY, line %" PRIu64 ": %s", r->line, problem);
}

static bool skip_byte(FILE *file, int wanted) {
    int byte = getc_unlocked(file);
    if (byte != wanted) (void)ungetc(byte, file);
    return byte == wanted;
}

/* Reads up to a line break that is neither quoted nor escaped. */
static bool read_row(CopyReader *r, bool *at_end, Failure *failure) {
    bool quoted = false, escaped = false;
    int byte = 0;
    r->row.length = 0;
    r->line = r->next_line;
    while ((byte = getc_unlocked(r->file)) != EOF) {
        if ((byte == '\n' || byte == '\r') && !quoted && !escaped) break;
        if (r->row.length == MAX_ROW_BYTES) return bad_row(r, "the row is over 256 MiB", failure);
        r->next_line += byte == '\n';
        bytes_append_char(&r->row, (char)byte);
        if (r->csv && (char)byte == r->quote && !escaped) quoted = !quoted;
        escaped = !escaped && (r->csv ? quoted && (char)byte == r->escape && r->escape != r->quote
                                      : byte == '\\');
    }
    if (byte == '\r') skip_byte(r->file, '\n');
    r->next_line++;
    text_add(&r->row, "");
    if (r->line == 1 && !strncmp(r->row.data, "\xEF\xBB\xBF", 3)) bytes_drop_front(&r->row, 3);
    *at_end = byte == EOF && !r->row.length;
    if (ferror(r->file)) return bad_row(r, strerror(errno), failure);
    return !quoted || bad_row(r, "unterminated CSV quoted field", failure);
}

/* A field as it is written, from `in` on, and what has been made of it, up to `out`. */
typedef struct {
    char *in, *out;
    const char *end;
} Scan;

static char escaped_byte(Scan *s) {
    static const char letters[] = "bfnrtv", controls[] = "\b\f\n\r\t\v";
    char first = *s->in, digits[4] = {0};
    bool is_hex = first == 'x' && s->in + 1 < s->end && isxdigit((unsigned char)s->in[1]);
    s->in += is_hex;
    int count = 0;
    while (count < (is_hex ? 2 : 3) && s->in < s->end &&
           (is_hex ? isxdigit((unsigned char)*s->in) : *s->in >= '0' && *s->in <= '7'))
        digits[count++] = *s->in++;
    if (count) return (char)strtol(digits, NULL, is_hex ? 16 : 8);
    s->in++;
    const char *letter = first ? strchr(letters, first) : NULL;
    return *(letter ? controls + (letter - letters) : &first);
}

static void scan_text_field(const CopyReader *r, Scan *s) {
    while (s->in < s->end && *s->in != r->delimiter) {
        char byte = *s->in++;
        if (byte == '\\' && s->in == s->end) break;
        if (byte == '\\') byte = escaped_byte(s);
        *s->out++ = byte;
    }
}

static void scan_csv_field(const CopyReader *r, Scan *s) {
    for (bool quoted = false; s->in < s->end && (quoted || *s->in != r->delimiter);) {
        char byte = *s->in++;
        if (quoted && byte == r->escape && s->in < s->end &&
            (*s->in == r->quote || *s->in == r->escape))
            *s->out++ = *s->in++;
        else if (byte == r->quote)
            quoted = !quoted;
        else
            *s->out++ = byte;
    }
}

static bool is_postgres_text(Slice text) {
    for (size_t at = 0, size = 0; at < text.length; at += size) {
        size = text.data[at] & 0x80
                   ? ch_utf8_character((Slice){text.data + at, text.length - at}, &(uint32_t){0})
                   : text.data[at] != 0;
        if (!size) return false;
    }
    return true;
}

static bool split_row(CopyReader *r, Failure *failure) {
    Scan s = {r->row.data, .end = r->row.data + r->row.length};
    size_t null_length = strlen(r->null);
    for (size_t i = 0; i < r->width; i++) {
        if (i && s.in++ == s.end) return bad_row(r, "missing data for a column", failure);
        char *start = s.out = s.in;
        bool starts_as_null =
            (size_t)(s.end - start) >= null_length && !memcmp(start, r->null, null_length);
        (r->csv ? scan_csv_field : scan_text_field)(r, &s);
        Slice field = {start, (size_t)(s.out - start)};
        if (starts_as_null && s.in == start + null_length)
            field = (Slice){0};
        else if (!is_postgres_text(field))
            return bad_row(r, "invalid byte sequence for encoding \"UTF8\"", failure);
        r->fields[i] = field;
    }
    return s.in == s.end || bad_row(r, "extra data after last expected column", failure);
}

/* Rows after the end marker would be lost without a word. */
static bool check_nothing_follows(CopyReader *r, Failure *failure) {
    for (bool at_end = false; !at_end;) {
        if (!read_row(r, &at_end, failure)) return false;
        const char *rest = r->row.data + strspn(r->row.data, " \t");
        if (*rest && strncmp(rest, "--", 2) != 0)
            return bad_row(r, "there is more after the \\. that ends the rows", failure);
    }
    return true;
}

bool copy_reader_next(CopyReader *r, const Slice **fields, Failure *failure) {
    bool at_end = false;
    *fields = NULL;
    if (r->skips_header && !read_row(r, &at_end, failure)) return false;
    r->skips_header = false;
    if (!read_row(r, &at_end, failure)) return false;
    if (at_end) return true;
    if (slice_is(bytes_slice(&r->row), "\\.")) return check_nothing_follows(r, failure);
    *fields = r->fields;
    return split_row(r, failure);
}
