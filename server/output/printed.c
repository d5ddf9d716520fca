#include "output/printed.h"

#include "native/cell_text.h"
#include "support/memory.h"

#include <ctype.h>

static bool has_element(const char *type, const char *name) {
    size_t length = strcspn(type, "[");
    return strlen(name) == length && !memcmp(type, name, length);
}

static bool holds_numbers(const char *type) {
    static const char *const names[] = {"smallint", "integer", "bigint",
                                        "numeric",  "real",    "double precision"};
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        if (has_element(type, names[i])) return true;
    return false;
}

bool is_number_type(const char *type) { return holds_numbers(type) && !strchr(type, '['); }

static void append_element(Slice text, const char *type, Bytes *out) {
    if (has_element(type, "boolean"))
        bytes_append_text(out, slice_is(text, "t") ? "true" : "false");
    else if (holds_numbers(type) && isdigit((unsigned char)text.data[text.length - 1]))
        bytes_append(out, text.data, text.length); /* not NaN or Infinity */
    else
        ch_json_string(text, out);
}

/* Gives the position after the closing quote. */
static const char *read_quoted(const char *at, Bytes *element) {
    for (at++; *at != '"'; at++) {
        if (*at == '\\') at++;
        bytes_append_char(element, *at);
    }
    return at + 1;
}

void append_printed_json(Slice text, const char *type, Bytes *out) {
    if (!strchr(type, '[')) {
        append_element(text, type, out);
        return;
    }
    Bytes element = {0};
    /* Bounds, as in [0:1]={1,2}, may come first. */
    for (const char *at = text.data + strcspn(text.data, "{"); *at;) {
        Slice bare = {at, strcspn(at, "{},")};
        if (*at == '"') {
            element.length = 0;
            at = read_quoted(at, &element);
            ch_json_string((Slice){element.data ? element.data : "", element.length}, out);
        } else if (!bare.length) {
            bytes_append_text(out, *at == '{' ? "[" : *at == '}' ? "]" : ",");
            at++;
        } else {
            if (slice_is(bare, "NULL"))
                bytes_append_text(out, "null");
            else
                append_element(bare, type, out);
            at += bare.length;
        }
    }
    out->failed |= element.failed;
    bytes_free(&element);
}
