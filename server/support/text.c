#include "support/text.h"

#include <locale.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "native/cell_text.h"
#include "support/memory.h"

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

/* Lengthens the text and returns the new bytes, for the caller to fill. */
static char *extend(Text *text, size_t extra) {
    char *room = must(bytes_reserve(text, extra + 1));
    text->length += extra;
    room[extra] = '\0';
    return room;
}

void text_add_bytes(Text *text, const void *bytes, size_t length) {
    char *room = extend(text, length);
    if (length) memcpy(room, bytes, length);
}

void text_add(Text *text, const char *string) { text_add_bytes(text, string, strlen(string)); }

void text_add_repeated(Text *text, char character, size_t count) {
    memset(extend(text, count), character, count);
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0) return;
    va_start(arguments, format);
    vsnprintf(extend(text, (size_t)length), (size_t)length + 1, format, arguments);
    va_end(arguments);
}

/* 0 if the bytes do not start with a UTF-8 character. */
static size_t character_size(const char *bytes, size_t length) {
    return (unsigned char)*bytes < 0x80 ? 1
                                        : ch_utf8_character((Slice){bytes, length}, &(uint32_t){0});
}

/* Gives what to write for an ASCII character, or NULL to keep it. */
typedef const char *Escape(char character, char scratch[static 8]);

static inline void add_escaped(Text *text, const char *bytes, size_t length, Escape *escape) {
    size_t written = 0;
    for (size_t at = 0; at < length;) {
        char scratch[8];
        size_t size = character_size(bytes + at, length - at);
        const char *instead = !size       ? REPLACEMENT_CHARACTER
                              : size == 1 ? escape(bytes[at], scratch)
                                          : NULL;
        if (!instead) {
            at += size;
            continue;
        }
        text_add_bytes(text, bytes + written, at - written);
        text_add(text, instead);
        written = ++at;
    }
    text_add_bytes(text, bytes + written, length - written);
}

static const char *escape_for_terminal(char character, char scratch[static 8]) {
    (void)scratch;
    if (character == '\r') return "";
    bool is_control = character < ' ' || character == '\x7F';
    return is_control && character != '\n' && character != '\t' ? REPLACEMENT_CHARACTER : NULL;
}

static const char *escape_for_html(char character, char scratch[static 8]) {
    switch (character) {
    case '&': return "&amp;";
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '"': return "&quot;";
    case '\'': return "&#39;";
    case '{': return "&#123;"; /* documentation generators read {{ and {% as their own syntax */
    default: return escape_for_terminal(character, scratch);
    }
}

static const char *escape_for_json(char character, char scratch[static 8]) {
    if (character == '"') return "\\\"";
    if (character == '\\') return "\\\\";
    if (character == '\n') return "\\n";
    if (character >= ' ') return NULL;
    snprintf(scratch, 8, "\\u%04x", (unsigned char)character);
    return scratch;
}

void text_add_printable(Text *text, const char *string) {
    add_escaped(text, string, strlen(string), escape_for_terminal);
}

void text_add_html(Text *text, const char *bytes, size_t length) {
    add_escaped(text, bytes, length, escape_for_html);
}

void text_add_json(Text *text, const char *bytes, size_t length) {
    text_add(text, "\"");
    add_escaped(text, bytes, length, escape_for_json);
    text_add(text, "\"");
}

size_t display_width(const char *bytes, size_t length) {
    locale_t unicode = (locale_t)0, before = (locale_t)0;
    size_t width = 0;
    for (size_t at = 0; at < length;) {
        size_t size = character_size(bytes + at, length - at);
        int columns = 1;
        if (size > 1 && !unicode && (unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0)))
            before = uselocale(unicode);
        wchar_t character = 0;
        if (size > 1 && mbrtowc(&character, bytes + at, size, &(mbstate_t){0}) == size)
            columns = wcwidth(character);
        width += columns < 0 ? 1 : (size_t)columns;
        at += size ? size : 1;
    }
    if (unicode) {
        uselocale(before);
        freelocale(unicode);
    }
    return width;
}

void text_truncate(Text *text, size_t length) {
    if (length >= text->length) return;
    text->length = length;
    text->data[length] = '\0';
}

void text_flush(Text *text, FILE *stream) {
    if (text->length) fwrite(text->data, 1, text->length, stream);
    text_free(text);
}

void text_free(Text *text) {
    free(text->data);
    *text = (Text){0};
}
