#include "base/utf8.h"

#include "postgres.h"

#include "mb/pg_wchar.h"

size_t utf8_character_size(const char *bytes, size_t length) {
    int size = pg_utf_mblen((const unsigned char *)bytes);
    bool valid = (size_t)size <= length && pg_utf8_islegal((const unsigned char *)bytes, size);
    return valid ? (size_t)size : 0;
}

uint32_t next_character(const char **at) {
    const unsigned char *bytes = (const unsigned char *)*at;
    *at += pg_utf_mblen(bytes);
    return utf8_to_unicode(bytes);
}

void append_character(Compiler *c, Text *text, uint32_t character) {
    unsigned char bytes[4];
    unicode_to_utf8(character, bytes);
    append_bytes(c, text, (const char *)bytes, (size_t)unicode_utf8len(character));
}

bool is_ascii(const char *string) {
    while (*string && !(*string & 0x80)) string++;
    return !*string;
}

char *checked_text(Compiler *c, const char *what, const char *bytes, size_t length) {
    char *text = copy_bytes(c, length ? bytes : "", length);
    if (starts_with(text, "\xEF\xBB\xBF")) memset(text, ' ', 3);
    size_t valid = (size_t)pg_wchar_table[PG_UTF8].mbverifystr((unsigned char *)text, (int)length);
    if (valid == length) return text;

    Span span = {(uint32_t)valid, (uint32_t)valid + 1};
    hint(c, "Save it as UTF-8.");
    if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF") ||
        (valid < 2 && !text[valid]))
        fail(c, span, "22021", "%s is UTF-16, not UTF-8", what);
    fail(c, span, "22021", "%s is not UTF-8: it has the invalid byte 0x%02x", what,
         (unsigned char)text[valid]);
}
