/* installation.h: finds the files that come with the program, in a checkout or once installed. */
#ifndef SERVER_SUPPORT_INSTALLATION_H
#define SERVER_SUPPORT_INSTALLATION_H

/* These give an absolute path for the caller to free, or NULL if there is no such file. */

/* "site" or "examples/shop/schema.sql". */
char *find_shipped_file(const char *relative);
/* A program that only another of ours runs. */
char *find_helper_program(const char *name);
/* "env/bin/postgres", within `folder` if that is given and otherwise in the usual places. */
char *find_engine_file(const char *folder, const char *relative);

#endif
