#include "compare/sorter.h"

#include <stdlib.h>

#include "support/memory.h"

enum { BATCH_BYTES = 8 << 20 };

int compare_bytes(Slice a, Slice b) {
    int order = memcmp(a.data, b.data, a.length < b.length ? a.length : b.length);
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

static int compare_slices(const void *a, const void *b) {
    return compare_bytes(*(const Slice *)a, *(const Slice *)b);
}

static void write_run(Sorter *sorter) {
    if (!sorter->batch_count) return;
    Slice *records = allocate_zeroed(sorter->batch_count, sizeof *records);
    const char *at = sorter->batch.data;
    for (Slice *record = records; record < records + sorter->batch_count; record++) {
        memcpy(&record->length, at, sizeof record->length);
        record->data = at + sizeof record->length;
        at = record->data + record->length;
    }
    qsort(records, sorter->batch_count, sizeof *records, compare_slices);

    SpoolReader run = {.spool = &sorter->runs, .next = spool_size(&sorter->runs)};
    for (size_t i = 0; i < sorter->batch_count; i++) spool_add(&sorter->runs, records[i]);
    run.end = spool_size(&sorter->runs);
    sorter->heap = must(realloc(sorter->heap, (sorter->run_count + 1) * sizeof *sorter->heap));
    sorter->heap[sorter->run_count++] = (SortedRun){.reader = run};
    free(records);
    text_truncate(&sorter->batch, 0);
    sorter->batch_count = 0;
}

void sorter_add(Sorter *sorter, Slice record) {
    text_add_bytes(&sorter->batch, &record.length, sizeof record.length);
    text_add_bytes(&sorter->batch, record.data, record.length);
    sorter->batch_count++;
    if (sorter->batch.length >= BATCH_BYTES) write_run(sorter);
}

static void sift_down(Sorter *sorter, size_t parent) {
    SortedRun *heap = sorter->heap;
    for (size_t child = 0; (child = 2 * parent + 1) < sorter->run_count; parent = child) {
        if (child + 1 < sorter->run_count &&
            compare_bytes(heap[child + 1].head, heap[child].head) < 0)
            child++;
        if (compare_bytes(heap[parent].head, heap[child].head) <= 0) return;
        SortedRun swapped = heap[parent];
        heap[parent] = heap[child];
        heap[child] = swapped;
    }
}

/* Moves a run to its next record; a run that has none gives its place to the last run. */
static void advance(Sorter *sorter, size_t index) {
    SortedRun *run = &sorter->heap[index];
    if (spool_next(&run->reader, &run->head)) return;
    spool_reader_free(&run->reader);
    *run = sorter->heap[--sorter->run_count];
}

bool sorter_next(Sorter *sorter, Slice *record) {
    if (!sorter->reading) {
        write_run(sorter);
        text_free(&sorter->batch);
        sorter->reading = true;
        for (size_t i = sorter->run_count; i--;) advance(sorter, i);
        for (size_t i = sorter->run_count / 2; i--;) sift_down(sorter, i);
    } else if (sorter->run_count) {
        advance(sorter, 0);
        sift_down(sorter, 0);
    }
    if (sorter->run_count) *record = sorter->heap[0].head;
    return sorter->run_count > 0;
}

void sorter_free(Sorter *sorter) {
    for (size_t i = 0; i < sorter->run_count; i++) spool_reader_free(&sorter->heap[i].reader);
    free(sorter->heap);
    text_free(&sorter->batch);
    spool_free(&sorter->runs);
}
