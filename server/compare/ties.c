#include "compare/compare.h"
#include "support/memory.h"

bool check_ties(Answer *ascending, Answer *descending, Answer *actual,
                const CompareRequest *request, TieCheck *check, Failure *failure) {
    SpoolReader readers[] = {spool_read_all(&ascending->rows), spool_read_all(&descending->rows),
                             spool_read_all(&actual->rows)};
    uint64_t sums[LENGTH_OF(readers)] = {0}; /* of hashes, so that order does not count */
    CanonicalRow canonical = {0};
    bool ok = true;
    *check = (TieCheck){.respected = ascending->row_count == actual->row_count &&
                                     descending->row_count == actual->row_count};
    for (uint64_t count = 1; ok && check->respected && count <= actual->row_count; count++) {
        Slice row;
        for (size_t i = 0; i < LENGTH_OF(readers) && spool_next(&readers[i], &row); i++) {
            canonicalise(&canonical, row, request->rule);
            sums[i] += canonical_hash(&canonical);
        }
        if (sums[0] == sums[1]) {
            check->respected = sums[2] == sums[0];
            check->settled_count = count;
        }
        ok = keep_comparing(request, count, failure);
    }
    for (size_t i = 0; i < LENGTH_OF(readers); i++) {
        ok = ok && spool_check(readers[i].spool, failure);
        spool_reader_free(&readers[i]);
    }
    canonical_free(&canonical);
    return ok;
}
