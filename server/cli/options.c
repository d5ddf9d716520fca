#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/flags.h"
#include "support/file.h"
#include "support/json.h"
#include "support/memory.h"

/* Counts travel as JSON numbers, which are whole only up to here. */
#define MAX_COUNT (UINT64_C(1) << 53)

typedef struct {
    Options *options;
    unsigned groups;
    bool overrides; /* false for the environment and the file, which only fill gaps */
    Failure *failure;
} Parser;

static void list_add(StringList *list, const char *item) {
    list->items = must(realloc((void *)list->items, (list->count + 1) * sizeof *list->items));
    list->items[list->count++] = item;
}

static const Flag *find_flag(const char *name, size_t length) {
    for (const Flag *flag = all_flags; flag->name; flag++)
        if (strlen(flag->name) == length && !memcmp(flag->name, name, length)) return flag;
    return NULL;
}

static uint64_t unit_size(const char *unit) {
    static const struct {
        const char *name;
        uint64_t size;
    } units[] = {{"", 1},          {"B", 1},           {"kB", 1000},
                 {"MB", 1000000},  {"GB", 1000000000}, {"K", 1 << 10},
                 {"M", 1 << 20},   {"G", 1 << 30},     {"KiB", 1 << 10},
                 {"MiB", 1 << 20}, {"GiB", 1 << 30}};
    for (size_t i = 0; i < LENGTH_OF(units); i++)
        if (!strcasecmp(unit, units[i].name)) return units[i].size;
    return 0;
}

static bool parse_number(Parser *parser, const Flag *flag, const char *text, uint64_t *number) {
    bool is_size = flag->kind == FLAG_BYTES || flag->kind == FLAG_JSON_BYTES;
    bool may_be_zero = flag->kind == FLAG_JSON_COUNT || flag->kind == FLAG_JSON_NAMED_COUNT;
    char *rest = NULL;
    errno = 0;
    *number = strtoull(text, &rest, 10);
    uint64_t unit = is_size ? unit_size(rest + strspn(rest, " ")) : !*rest;
    if (!isdigit((unsigned char)text[0]) || !unit || (!*number && !may_be_zero))
        return failed(parser->failure, EXIT_USAGE, "--%s takes %s, not \"%s\"", flag->name,
                      is_size       ? "a size such as 1000000, 150MB or 2GiB"
                      : may_be_zero ? "a whole number"
                                    : "a whole number above zero",
                      text);
    if (errno || *number > MAX_COUNT / unit)
        return failed(parser->failure, EXIT_USAGE, "--%s %s is too large", flag->name, text);
    *number *= unit;
    return true;
}

static void set_member(Parser *parser, cJSON *object, const char *name, cJSON *value) {
    if (parser->overrides || !json_member(object, name))
        json_set(object, name, value);
    else
        cJSON_Delete(value);
}

static bool set_named_member(Parser *parser, const Flag *flag, const char *word) {
    bool is_pair = flag->kind == FLAG_JSON_NAMED_STRING || flag->kind == FLAG_JSON_NAMED_COUNT;
    size_t name_length = is_pair ? strcspn(word, "=") : strlen(word);
    if (!name_length || (is_pair && !word[name_length]))
        return failed(parser->failure, EXIT_USAGE, "--%s takes %s, not \"%s\"", flag->name,
                      flag->placeholder, word);
    const char *text = is_pair ? word + name_length + 1 : flag->name;
    uint64_t number = 0;
    if (flag->kind == FLAG_JSON_NAMED_COUNT && !parse_number(parser, flag, text, &number))
        return false;
    char *name = must(strndup(word, name_length));
    set_member(parser, json_object_member(parser->options->translation, flag->member), name,
               flag->kind == FLAG_JSON_NAMED_COUNT  ? cJSON_CreateNumber((double)number)
               : flag->kind == FLAG_JSON_NAMED_NULL ? cJSON_CreateNull()
                                                    : cJSON_CreateString(text));
    free(name);
    return true;
}

static bool set_flag(Parser *parser, const Flag *flag, const char *value) {
    void *field = (char *)parser->options + flag->offset;
    cJSON *translation = parser->options->translation;
    uint64_t number = 0;
    switch (flag->kind) {
    case FLAG_SWITCH:
        if (strcmp(value, "true") != 0 && strcmp(value, "false") != 0)
            return failed(parser->failure, EXIT_USAGE, "--%s takes no value", flag->name);
        if (parser->overrides || !*(bool *)field) *(bool *)field = !strcmp(value, "true");
        return true;
    case FLAG_STRING:
        if (parser->overrides || !*(const char **)field) *(const char **)field = value;
        return true;
    case FLAG_LIST: list_add(field, value); return true;
    case FLAG_COUNT:
    case FLAG_BYTES:
        if (!parse_number(parser, flag, value, &number)) return false;
        if (parser->overrides || !*(uint64_t *)field) *(uint64_t *)field = number;
        return true;
    case FLAG_JSON_STRING:
        set_member(parser, translation, flag->member, cJSON_CreateString(value));
        return true;
    case FLAG_JSON_COUNT:
    case FLAG_JSON_BYTES:
        if (!parse_number(parser, flag, value, &number)) return false;
        set_member(parser, translation, flag->member, cJSON_CreateNumber((double)number));
        return true;
    default: return set_named_member(parser, flag, value);
    }
}

static bool parse_words(Parser *parser, char *const *words) {
    bool flags_ended = false;
    for (; *words; words++) {
        const char *word = !flags_ended && !strcmp(*words, "-h") ? "--help" : *words;
        if (flags_ended || word[0] != '-' || !word[1]) {
            list_add(&parser->options->arguments, word);
            continue;
        }
        if ((flags_ended = !strcmp(word, "--"))) continue;
        int length = (int)strcspn(word, "=");
        const Flag *flag = word[1] == '-' ? find_flag(word + 2, (size_t)length - 2) : NULL;
        if (!flag) return failed(parser->failure, EXIT_USAGE, "unknown option %.*s", length, word);
        if (!(flag->group & parser->groups))
            return failed(parser->failure, EXIT_USAGE, "--%s is not an option of this command",
                          flag->name);
        const char *value = word[length]                ? word + length + 1
                            : flag->kind == FLAG_SWITCH ? "true"
                                                        : *++words;
        if (!value)
            return failed(parser->failure, EXIT_USAGE, "--%s needs a value: --%s %s", flag->name,
                          flag->name, flag->placeholder);
        if (!set_flag(parser, flag, value)) return false;
    }
    return true;
}

static bool parse_environment(Parser *parser) {
    for (const Flag *flag = all_flags; flag->name; flag++) {
        const char *value = flag->variable ? getenv(flag->variable) : NULL;
        if (value && *value && (flag->group & parser->groups) && !set_flag(parser, flag, value))
            return false;
    }
    return true;
}

static char *trim(char *text) {
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1])) text[--length] = '\0';
    return text + strspn(text, " \t");
}

/* One file serves every command, so a flag of another command is passed over. */
static bool parse_config_line(Parser *parser, char *line) {
    if (!*line || *line == '#') return true;
    size_t length = strcspn(line, "= \t");
    const Flag *flag = find_flag(line, length);
    /* The line is not quoted back: a mistyped one may hold a password. */
    if (!flag) return failed(parser->failure, EXIT_USAGE, "the line starts with no option's name");
    char *value = trim(line + length);
    if (*value != '=' && (*value || flag->kind != FLAG_SWITCH))
        return failed(parser->failure, EXIT_USAGE, "write %s = VALUE", flag->name);
    if (!(flag->group & parser->groups)) return true;
    if (!*value) return set_flag(parser, flag, "true");
    value = trim(value + 1);
    size_t last = strlen(value) - (*value ? 1 : 0);
    if (last && (*value == '"' || *value == '\'') && value[last] == *value) {
        value[last] = '\0';
        value++;
    }
    return set_flag(parser, flag, value);
}

static bool parse_config(Parser *parser) {
    Options *options = parser->options;
    if (!options->config) return true;
    if (!read_file(options->config, &options->config_text, parser->failure)) return false;
    char *rest = options->config_text.data;
    for (int number = 1; rest; number++)
        if (!parse_config_line(parser, trim(strsep(&rest, "\n"))))
            return failed(parser->failure, EXIT_USAGE, "%s:%d: %s", options->config, number,
                          parser->failure->message);
    return true;
}

bool options_parse(Options *options, unsigned groups, char *const *words, Failure *failure) {
    *options = (Options){.translation = must(cJSON_CreateObject())};
    Parser parser = {options, groups | FLAGS_COMMON, true, failure};
    if (!parse_words(&parser, words)) return false;
    parser.overrides = false;
    return options->help || (parse_environment(&parser) && parse_config(&parser));
}

void options_free(Options *options) {
    for (const Flag *flag = all_flags; flag->name; flag++)
        if (flag->kind == FLAG_LIST)
            free((void *)((StringList *)((char *)options + flag->offset))->items);
    free((void *)options->arguments.items);
    cJSON_Delete(options->translation);
    text_free(&options->config_text);
}

void options_describe(unsigned groups, Text *help) {
    for (const Flag *flag = all_flags; flag->name; flag++) {
        if (!(flag->group & (groups | FLAGS_COMMON))) continue;
        char *usage =
            format_string("%s %s", flag->name, flag->placeholder ? flag->placeholder : "");
        text_format(help, "  --%-29s  %s\n", usage, flag->help);
        free(usage);
    }
}
