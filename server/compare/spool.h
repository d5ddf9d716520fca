/* spool.h: a sequence of records that moves to a nameless temporary file once it outgrows a
 * buffer. Zero it to start. After a failure of the file `error` is set, writes are dropped and
 * readers end early, so a caller checks once, before it trusts what it read. */
#ifndef SERVER_COMPARE_SPOOL_H
#define SERVER_COMPARE_SPOOL_H

#include "support/failure.h"
#include "support/text.h"

typedef struct {
    Text tail; /* the bytes after those in the file */
    uint64_t bytes_in_file;
    bool has_file;
    int file, error;
} Spool;

void spool_add(Spool *spool, Slice record);
uint64_t spool_size(const Spool *spool);
bool spool_check(const Spool *spool, Failure *failure);
void spool_free(Spool *spool);

/* Reads the records between two values of spool_size. Zero the rest to start. */
typedef struct {
    Spool *spool;
    uint64_t next, end;
    Text buffer;
    size_t used;
} SpoolReader;

SpoolReader spool_read_all(Spool *spool);
/* The record is valid until the next call. */
bool spool_next(SpoolReader *reader, Slice *record);
void spool_reader_free(SpoolReader *reader);

#endif
