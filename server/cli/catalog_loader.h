/* catalog_loader.h: builds the catalog from the files and servers that the options name. */
#ifndef SERVER_CLI_CATALOG_LOADER_H
#define SERVER_CLI_CATALOG_LOADER_H

#include "cli/options.h"
#include "pg2click.h"

/* Warns on standard error about statements that it could not read; fails if a whole input is lost.
 */
Pg2clickCatalog *load_catalog(const Options *options, Failure *failure);

/* Whether the options name any file or server to read tables from. */
bool names_a_catalog(const Options *options);
/* Whether they give no more than PostgreSQL DDL, from which embedded engines can be filled. */
bool suits_embedded_engines(const Options *options);

#endif
