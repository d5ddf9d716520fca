/* sorter.h: sorts any number of records by their bytes, in bounded memory. Zero it to start; add
 * every record, then read them. Check `runs` for a failure of its file. */
#ifndef SERVER_COMPARE_SORTER_H
#define SERVER_COMPARE_SORTER_H

#include "compare/spool.h"

typedef struct {
    SpoolReader reader;
    Slice head;
} SortedRun;

typedef struct {
    Text batch; /* each record after its length */
    size_t batch_count;
    Spool runs;
    SortedRun *heap; /* once reading starts, the run with the least head is first */
    size_t run_count;
    bool reading;
} Sorter;

void sorter_add(Sorter *sorter, Slice record);
/* The record is valid until the next call. */
bool sorter_next(Sorter *sorter, Slice *record);
void sorter_free(Sorter *sorter);

int compare_bytes(Slice a, Slice b);

#endif
