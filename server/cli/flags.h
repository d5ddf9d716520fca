/* flags.h: every flag of every command, as one table for the parser and for --help. */
#ifndef SERVER_CLI_FLAGS_H
#define SERVER_CLI_FLAGS_H

#include "cli/options.h"

typedef enum {
    /* These set the field of Options at `offset`. */
    FLAG_SWITCH, /* bool */
    FLAG_STRING, /* const char * */
    FLAG_LIST,   /* StringList: the flag repeats */
    FLAG_COUNT,  /* uint64_t, above zero */
    FLAG_BYTES,  /* uint64_t, above zero, with an optional unit */
    /* These set the translation option named `member`. */
    FLAG_JSON_STRING,
    FLAG_JSON_COUNT,
    FLAG_JSON_BYTES,
    FLAG_JSON_NAMED_STRING, /* NAME=VALUE */
    FLAG_JSON_NAMED_COUNT,  /* NAME=N */
    FLAG_JSON_NAMED_NULL,   /* NAME, whose value is null */
    FLAG_JSON_NAMED_FLAG,   /* NAME, whose value is the flag's own name */
} FlagKind;

typedef struct {
    unsigned group; /* one FlagGroup, or several */
    const char *name, *placeholder, *help;
    FlagKind kind;
    size_t offset;
    const char *member;
    const char *variable; /* an environment variable that stands in for the flag */
} Flag;

/* Ends with a row that has no name. */
extern const Flag all_flags[];

#endif
