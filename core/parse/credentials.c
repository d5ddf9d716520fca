#include "parse/credentials.h"

#include "base/text.h"
#include "parse/tokens.h"

#include <stdlib.h>
#include <strings.h>

static const char *find_password_word(const char *text) {
    for (const char *at = text; (at = strpbrk(at, "wW")); at++)
        if (at - text >= 4 && !strncasecmp(at - 4, "password", 8)) return at + 4;
    return NULL;
}

static bool has_url_password(const char *text) {
    for (const char *at = text; (at = strstr(at, "://"));) {
        at += 3;
        at += strcspn(at, ":/ ");
        if (*at == ':' && at[strcspn(at, "@/ ")] == '@') return true;
    }
    return false;
}

bool mentions_credentials(const char *text) {
    return find_password_word(text) || has_url_password(text);
}

static bool assigns_password(const char *text) {
    for (const char *at = text; (at = find_password_word(at));) {
        size_t blanks = strspn(at, " \t\r\n");
        if (at[blanks] == '=' || (blanks && at[blanks] == '\'')) return true;
    }
    return has_url_password(text);
}

const char *without_credentials(Compiler *c, const char *text, bool *hid_string) {
    *hid_string = false;
    if (!mentions_credentials(text)) return text;
    Text out = {0};
    bool follows_password = false;
    uint32_t copied = 0;
    for (Span token = token_from(text, 0); text[token.start]; token = token_from(text, token.end)) {
        const char *gap = copy_bytes(c, text + copied, token.start - copied);
        append(c, &out, mentions_credentials(gap) ? "\n" : gap);
        const char *written = copy_bytes(c, text + token.start, token.end - token.start);
        bool is_constant = (*written == '$' && !is_digit(written[1])) || *written == '\'' ||
                           (starts_name(*written) && strchr(written, '\''));
        bool hide = is_constant && (follows_password || assigns_password(written));
        append(c, &out, hide ? HIDDEN_STRING : written);
        *hid_string |= hide;
        if (*written != '=')
            follows_password = token_is_one_of(text, token, "password \"password\"");
        copied = token.end;
    }
    return text_string(&out);
}

static void hide_credentials(Compiler *c, void *context) {
    char **text = context;
    bool hid_string;
    *text = strdup(without_credentials(c, *text, &hid_string));
}

char *pg2click_without_credentials(const char *sql) {
    Compiler c = {.arena = {.limit = (size_t)1 << 30}};
    char *text = (char *)sql;
    bool done = attempt(&c, hide_credentials, (void *)&text);
    arena_release(&c.arena);
    return done ? text : NULL;
}
