#include "base/text.h"

#include <ctype.h>
#include <stdio.h>

void text_reserve(Compiler *c, Text *text, size_t extra) {
    if (text->length + extra < text->capacity) return;
    size_t capacity = (text->length + extra) * 2 + 32;
    char *bytes = allocate(c, capacity);
    if (text->length) memcpy(bytes, text->bytes, text->length);
    text->bytes = bytes;
    text->capacity = capacity;
}

const char *text_string(Text *text) {
    if (!text->bytes) return "";
    text->bytes[text->length] = 0;
    return text->bytes;
}

char *copy_bytes(Compiler *c, const char *bytes, size_t length) {
    return memcpy(allocate(c, length + 1), bytes, length);
}

char *copy_string(Compiler *c, const char *string) {
    return string ? copy_bytes(c, string, strlen(string)) : NULL;
}

/* vsnprintf spends most of a short call on setting up. This takes the formats that have only %s,
 * %d and %0Nd, and gives `size` for any other, and for a text that does not fit. */
static size_t format_plainly(char *out, size_t size, const char *format, va_list arguments) {
    enum { LONGEST_INT = 11 };
    size_t length = 0;
    for (const char *at = format; *at; at++) {
        if (length + LONGEST_INT >= size) return size;
        if (*at != '%') {
            out[length++] = *at;
        } else if (*++at == 's') {
            const char *text = va_arg(arguments, const char *);
            if (!text) return size;
            while (*text && length < size) out[length++] = *text++;
        } else {
            int width = 1;
            if (*at == '0' && at[1] >= '1' && at[1] <= '9') width = at[1] - '0', at += 2;
            int value = *at == 'd' ? va_arg(arguments, int) : -1, digits = 0;
            if (value < 0) return size;
            for (int rest = value; rest || digits < width; rest /= 10) digits++;
            for (int i = digits - 1; i >= 0; i--, value /= 10)
                out[length + (size_t)i] = (char)('0' + value % 10);
            length += (size_t)digits;
        }
    }
    return length;
}

char *format_list(Compiler *c, const char *format, va_list arguments) {
    char small[256];
    va_list again;
    va_copy(again, arguments);
    size_t length = format_plainly(small, sizeof small, format, again);
    va_end(again);
    if (length < sizeof small) return copy_bytes(c, small, length);
    va_copy(again, arguments);
    length = (size_t)vsnprintf(small, sizeof small, format, again);
    va_end(again);
    if (length < sizeof small) return copy_bytes(c, small, length);
    char *string = allocate(c, length + 1);
    vsnprintf(string, length + 1, format, arguments);
    return string;
}

char *format(Compiler *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string = format_list(c, format, arguments);
    va_end(arguments);
    return string;
}

void append_format(Compiler *c, Text *text, const char *format, ...) {
    size_t room = text->capacity - text->length, length = room;
    va_list arguments;
    va_start(arguments, format);
    if (room) length = format_plainly(text->bytes + text->length, room, format, arguments);
    va_end(arguments);
    if (length < room) {
        text->length += length;
        return;
    }
    va_start(arguments, format);
    append(c, text, format_list(c, format, arguments));
    va_end(arguments);
}

char *integer_text(Compiler *c, int64_t value) {
    enum { SIZE = 24 };
    char *digit = (char *)allocate(c, SIZE) + SIZE - 1;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do *--digit = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0) *--digit = '-';
    return digit;
}

char *lower_case(Compiler *c, const char *string) {
    char *lower = copy_string(c, string);
    for (char *at = lower; *at; at++)
        if (*at >= 'A' && *at <= 'Z') *at += 'a' - 'A';
    return lower;
}

char *trimmed(Compiler *c, const char *string) {
    while (isspace((unsigned char)*string)) string++;
    size_t length = strlen(string);
    while (length && isspace((unsigned char)string[length - 1])) length--;
    return copy_bytes(c, string, length);
}

/* Names are short and differ early, which is where strcmp is slowest. */
bool same_rest(const char *a, const char *b) {
    for (; *a == *b; a++, b++)
        if (!*a) return true;
    return false;
}

bool is_one_of(const char *word, const char *words) {
    for (const char *at = words; *word && *at; at += *at == ' ') {
        const char *rest = word;
        while (*rest && *rest == *at && *at != ' ') rest++, at++;
        if (!*rest && (!*at || *at == ' ')) return true;
        while (*at && *at != ' ') at++;
    }
    return false;
}

static bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

size_t character_count(const char *string) {
    size_t count = 0;
    for (; *string; string++) count += !continues_character(*string);
    return count;
}

void drop_cut_character(char *string) {
    size_t length = strlen(string), start = length;
    while (start && continues_character(string[start - 1])) start--;
    if (!start) return;
    unsigned char lead = (unsigned char)string[--start];
    size_t needed = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 1;
    if (length - start < needed) string[start] = 0;
}

enum { LONGEST_NAME = 63 };

static size_t edit_distance(const char *a, const char *b) {
    size_t row[LONGEST_NAME + 1], length = strlen(b);
    for (size_t j = 0; j <= length; j++) row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t best =
                diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
            if (row[j] + 1 < best) best = row[j] + 1;
            if (row[j - 1] + 1 < best) best = row[j - 1] + 1;
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[length];
}

void consider(Suggestion *suggestion, const char *candidate) {
    if (strlen(candidate) > LONGEST_NAME) return;
    size_t distance = edit_distance(suggestion->wanted, candidate);
    if (distance > 3 || distance * 2 > strlen(suggestion->wanted)) return;
    if (suggestion->nearest && distance >= suggestion->distance) return;
    suggestion->nearest = candidate;
    suggestion->distance = distance;
}
