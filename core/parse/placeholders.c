#include "parse/placeholders.h"

#include "base/name_map.h"
#include "base/text.h"
#include "base/utf8.h"
#include "parse/tokens.h"

/* `?`, `%` and `:` are also PostgreSQL's own syntax, but only after a value. So a mark is a
 * placeholder exactly when it stands where a value should begin. */

/* A query has one style: the last of these that it shows evidence of. */
typedef enum { STYLE_NONE, STYLE_QUESTION, STYLE_COLON, STYLE_PERCENT, STYLE_DOLLAR } Style;

typedef enum { MARK_PLACEHOLDER, MARK_DOUBLED, MARK_QUOTED_PLACEHOLDER } MarkKind;

typedef struct {
    MarkKind kind;
    Style style;
    Span span, name;
} Mark;

typedef struct {
    Compiler *c;
    const char *text;
    VECTOR(Mark) marks;
    Style style;
} Scan;

static const char expanding_prefix[] = "__[POSTCOMPILE_";

static bool may_have_placeholders(const char *text) {
    for (const char *at = text; (at = strpbrk(at, "?%:[")); at++) {
        if (*at == '?') return true;
        if (*at == '%' && (at[1] == 's' || at[1] == '(' || at[1] == '%')) return true;
        if (*at == '[' && at[1] == 'P') return true;
        if (*at == ':' && at[1] == ':')
            at++;
        else if (*at == ':' && starts_name(at[1]))
            return true;
    }
    return false;
}

static void add_mark(Scan *scan, Mark mark, bool proves_style) {
    PUSH(scan->c, scan->marks, mark);
    if (proves_style && mark.style > scan->style) scan->style = mark.style;
}

static uint32_t word_end(const char *text, uint32_t at) {
    while (starts_name(text[at]) || is_digit(text[at])) at++;
    return at;
}

/* `%s` or `%(name)s` at `at`; otherwise its span is empty. */
static Mark percent_placeholder(const char *text, uint32_t at) {
    Mark mark = {.style = STYLE_PERCENT};
    uint32_t end = at + 1;
    if (text[end] == '(') {
        mark.name = (Span){end + 1, word_end(text, end + 1)};
        if (text[mark.name.end] != ')') return mark;
        end = mark.name.end + 1;
    }
    if (text[end] == 's' && word_end(text, end) == end + 1) mark.span = (Span){at, end + 1};
    return mark;
}

/* Python's drivers do not read SQL, so their marks count inside quotes too. */
static void scan_quoted(Scan *scan, Span token) {
    for (uint32_t at = token.start; at < token.end; at++) {
        if (scan->text[at] != '%') continue;
        Mark mark = percent_placeholder(scan->text, at);
        mark.kind = MARK_QUOTED_PLACEHOLDER;
        if (scan->text[at + 1] == '%') {
            mark = (Mark){.kind = MARK_DOUBLED, .style = STYLE_PERCENT, .span = {at, at + 2}};
            at++;
        }
        if (mark.span.end) add_mark(scan, mark, false);
    }
}

/* Marks run together with operators, as in `id=?`. Gives the end of a placeholder, or 0. */
static uint32_t scan_operator(Scan *scan, Span token, bool value_expected) {
    const char *text = scan->text;
    for (uint32_t at = token.start; at < token.end; at++) {
        if (text[at] != '%' && text[at] != '?') continue;
        Mark mark = {.style = text[at] == '%' ? STYLE_PERCENT : STYLE_QUESTION};
        if (text[at + 1] == text[at]) {
            mark.kind = MARK_DOUBLED;
            mark.span = (Span){at, at + 2};
            add_mark(scan, mark, true);
            at++;
            continue;
        }
        if (at == token.start ? !value_expected : text[at - 1] == '@') continue;
        if (text[at] == '%') {
            mark = percent_placeholder(text, at);
        } else { /* JPA numbers them: ?1 */
            mark.name = (Span){at + 1, at + 1};
            while (is_digit(text[mark.name.end])) mark.name.end++;
            mark.span = (Span){at, mark.name.end};
        }
        if (!mark.span.end) continue;
        add_mark(scan, mark, true);
        return mark.span.end;
    }
    return 0;
}

static bool word_precedes_value(Scan *scan, Span word) {
    const char *name =
        lower_case(scan->c, copy_bytes(scan->c, scan->text + word.start, word.end - word.start));
    if (is_one_of(name, "all and between both by case distinct else for from having ilike in "
                        "leading like limit not offset on or placing returning select similar "
                        "symmetric then to trailing when where"))
        return true;
    if (!is_one_of(name, "date escape first groups interval next range rows time timestamp "
                         "timestamptz zone"))
        return false;
    /* These may be columns too, as in `zone ? 'key'`: then a value follows the operator. */
    Span mark = token_from(scan->text, word.end);
    char next = scan->text[skip_blanks(scan->text, mark.end)];
    return scan->text[mark.start] != '?' || (next != '\'' && next != '?' && next != '$');
}

static _Noreturn void fail_unexpanded(Scan *scan, uint32_t start) {
    Span span = {start, word_end(scan->text, start + (uint32_t)strlen(expanding_prefix))};
    hint(scan->c, "Compile the statement with compile_kwargs={\"render_postcompile\": True}, or "
                  "write = ANY(:name) in place of the IN list.");
    fail(scan->c, span, "42601", "__[POSTCOMPILE_...] is a list that SQLAlchemy has not expanded");
}

static void scan_marks(Scan *scan) {
    const char *text = scan->text;
    Span previous = NO_SPAN;
    bool value_expected = true, in_subscript = false;
    for (Span token = token_from(text, 0); text[token.start]; token = token_from(text, token.end)) {
        char first = text[token.start], last = text[token.end - 1];
        bool is_word = starts_name(first) && last != '\'' && last != '"';
        if (starts_with(text + token.start, expanding_prefix)) fail_unexpanded(scan, token.start);
        if (first == '$' && is_digit(text[token.start + 1])) scan->style = STYLE_DOLLAR;

        if (is_word) {
            char next = text[skip_blanks(text, token.end)];
            value_expected = next && strchr("?%:", next) && text[previous.start] != '.' &&
                             word_precedes_value(scan, token);
        } else if (starts_name(first) || is_digit(first) || is_digit(last) ||
                   strchr("'\"$)]", first)) {
            scan_quoted(scan, token);
            value_expected = false;
        } else if (last == ':' && token.end == token.start + 1 && value_expected &&
                   starts_name(text[token.end])) {
            Span name = {token.end, word_end(text, token.end)};
            token.end = name.end;
            /* Alone, `tags[:n]` is a slice. */
            add_mark(scan, (Mark){MARK_PLACEHOLDER, STYLE_COLON, token, name}, !in_subscript);
            value_expected = false;
        } else {
            uint32_t end = scan_operator(scan, token, value_expected);
            if (end) token.end = end;
            value_expected = !end;
        }
        in_subscript = first == '[' && !token_is(text, previous, "array");
        previous = token;
    }
}

static int number_of(Compiler *c, Placeholders *result, NameMap *numbers, const char *text,
                     Mark mark) {
    const char *name = mark.name.end > mark.name.start
                           ? copy_bytes(c, text + mark.name.start, mark.name.end - mark.name.start)
                           : integer_text(c, result->parameters.count + 1);
    int **number = (int **)map_slot(c, numbers, name);
    if (!*number) {
        const char *written =
            copy_bytes(c, text + mark.span.start, mark.span.end - mark.span.start);
        PUSH(c, result->parameters, (Placeholder){name, written});
        *number = NEW(c, int);
        **number = result->parameters.count;
    }
    return **number;
}

Placeholders rewrite_placeholders(Compiler *c, const char *text, size_t length) {
    text = checked_text(c, "the query", text, length);
    Placeholders result = {.text = text};
    if (!may_have_placeholders(text)) return result;
    Scan scan = {.c = c, .text = text};
    scan_marks(&scan);

    Text out = {0};
    NameMap numbers = {0};
    uint32_t copied = 0;
    EACH (mark, scan.marks) {
        if (mark.style != scan.style) continue;
        if (mark.kind == MARK_QUOTED_PLACEHOLDER) {
            hint(c, "Move it outside, as in %%s * interval '1 day'; a percent sign is %%%%.");
            fail(c, mark.span, "42601", "a placeholder cannot stand inside quotes");
        }
        append_bytes(c, &out, text + copied, mark.span.start - copied);
        if (mark.kind == MARK_DOUBLED) {
            append_char(c, &out, text[mark.span.start]);
        } else {
            if (out.length && starts_name(out.bytes[out.length - 1])) append_char(c, &out, ' ');
            PUSH(c, result.shifts, (Shift){(uint32_t)out.length, mark.span.start});
            append_format(c, &out, "$%d", number_of(c, &result, &numbers, text, mark));
        }
        copied = mark.span.end;
        PUSH(c, result.shifts, (Shift){(uint32_t)out.length, copied});
    }
    if (!copied) return result;
    append(c, &out, text + copied);
    result.text = text_string(&out);
    return result;
}

uint32_t source_offset(const Placeholders *placeholders, uint32_t parsed_offset) {
    Shift shift = {0, 0};
    for (int low = 0, high = placeholders->shifts.count; low < high;) {
        int middle = low + (high - low) / 2;
        if (placeholders->shifts.items[middle].parsed <= parsed_offset) {
            shift = placeholders->shifts.items[middle];
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return shift.source + (parsed_offset - shift.parsed);
}
