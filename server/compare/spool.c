#include "compare/spool.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/file.h"
#include "support/memory.h"

enum { TAIL_BYTES = 1 << 20, READ_BYTES = 32 << 10 };

static void open_file(Spool *spool) {
    char *path = format_string("%s/pg2click-XXXXXX", temporary_folder());
    spool->file = mkstemp(path);
    spool->has_file = spool->file >= 0;
    if (spool->has_file)
        unlink(path);
    else
        spool->error = errno;
    free(path);
}

static void write_tail(Spool *spool) {
    if (!spool->has_file) open_file(spool);
    for (size_t at = 0; at < spool->tail.length && !spool->error;) {
        ssize_t count = write(spool->file, spool->tail.data + at, spool->tail.length - at);
        if (count < 0) spool->error = errno;
        at += (size_t)count;
    }
    spool->bytes_in_file += spool->tail.length;
    text_truncate(&spool->tail, 0);
}

void spool_add(Spool *spool, Slice record) {
    text_add_bytes(&spool->tail, &record.length, sizeof record.length);
    text_add_bytes(&spool->tail, record.data, record.length);
    if (spool->tail.length >= TAIL_BYTES) write_tail(spool);
}

uint64_t spool_size(const Spool *spool) { return spool->bytes_in_file + spool->tail.length; }

bool spool_check(const Spool *spool, Failure *failure) {
    return !spool->error ||
           failed(failure, EXIT_SERVER_FAILED, "cannot keep the rows in %s: %s; set TMPDIR",
                  temporary_folder(), strerror(spool->error));
}

void spool_free(Spool *spool) {
    if (spool->has_file) close(spool->file);
    text_free(&spool->tail);
    *spool = (Spool){0};
}

SpoolReader spool_read_all(Spool *spool) {
    return (SpoolReader){.spool = spool, .end = spool_size(spool)};
}

/* Makes `wanted` unused bytes available in the buffer. */
static bool fill(SpoolReader *reader, size_t wanted) {
    Spool *spool = reader->spool;
    Text *buffer = &reader->buffer;
    if (buffer->length - reader->used >= wanted) return true;
    if (reader->used) bytes_drop_front(buffer, reader->used);
    reader->used = 0;
    while (buffer->length < wanted) {
        if (spool->error || reader->next == reader->end) return false;
        size_t count = wanted - buffer->length + READ_BYTES;
        if (count > reader->end - reader->next) count = reader->end - reader->next;
        char *room = must(bytes_reserve(buffer, count));
        if (reader->next >= spool->bytes_in_file) {
            memcpy(room, spool->tail.data + (reader->next - spool->bytes_in_file), count);
        } else {
            ssize_t got = pread(spool->file, room, count, (off_t)reader->next);
            if (got <= 0) spool->error = got ? errno : EIO;
            count = got > 0 ? (size_t)got : 0;
        }
        buffer->length += count;
        reader->next += count;
    }
    return true;
}

bool spool_next(SpoolReader *reader, Slice *record) {
    if (!fill(reader, sizeof record->length)) return false;
    memcpy(&record->length, reader->buffer.data + reader->used, sizeof record->length);
    reader->used += sizeof record->length;
    if (!fill(reader, record->length)) return false;
    record->data = reader->buffer.data + reader->used;
    reader->used += record->length;
    return true;
}

void spool_reader_free(SpoolReader *reader) { text_free(&reader->buffer); }
