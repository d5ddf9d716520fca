/* catalog_inputs.h: the texts that a catalog is about to be built from. */
#ifndef SERVER_CLI_CATALOG_INPUTS_H
#define SERVER_CLI_CATALOG_INPUTS_H

#include "cli/options.h"
#include "pg2click.h"

typedef struct {
    Pg2clickInput *items;
    size_t count;
} Inputs;

/* Takes the text. */
void add_input(Inputs *inputs, Pg2clickInputKind kind, const char *name, Text text);

/* Each adds nothing unless the options name that server. They are all that loading a catalog needs
 * of the network libraries, so front/main.c links its own in place of live_inputs.c. */
bool add_live_postgres(Inputs *inputs, const Options *options, Failure *failure);
bool add_live_clickhouse(Inputs *inputs, const Options *options, Failure *failure);

#endif
