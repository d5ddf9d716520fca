/* copy_reader.h: splits the rows of a COPY into fields, as PostgreSQL's text and csv formats do. */
#ifndef SERVER_WRITE_COPY_READER_H
#define SERVER_WRITE_COPY_READER_H

#include <cJSON.h>

#include "support/failure.h"
#include "support/text.h"

typedef struct CopyReader CopyReader;

/* `format` is the report's `write.copy`. Both it and the file must outlive the reader. */
CopyReader *copy_reader_new(FILE *file, const cJSON *format);
/* One field for each column, valid until the next call; a NULL has no data. `*fields` is NULL after
 * the last row. */
bool copy_reader_next(CopyReader *reader, const Slice **fields, Failure *failure);
void copy_reader_free(CopyReader *reader);

#endif
