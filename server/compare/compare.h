/* compare.h: how two answers of the same width differ. Memory does not grow with their size. */
#ifndef SERVER_COMPARE_COMPARE_H
#define SERVER_COMPARE_COMPARE_H

#include "compare/answer.h"
#include "compare/canonical.h"
#include "support/limits.h"

enum { EXPECTED, ACTUAL, SIDE_COUNT };
enum { MAX_LISTED_ROWS = 1000 };

/* Rows of one side that the other lacks. */
typedef struct {
    uint64_t count;
    uint64_t first_row; /* the place of the earliest, or UINT64_MAX */
    bool only_at_edges; /* each ties with the first or the last row on the sort keys */
    cJSON *listed;      /* [{ row, values }] */
} Unmatched;

typedef struct {
    RowRule rule;
    RowRule keys; /* the same, with the columns that are not sort keys ignored */
    size_t rows_to_list;
    const Limits *limits;
} CompareRequest;

typedef struct {
    bool same_rows;          /* as multisets */
    bool same_sequence;      /* row by row */
    bool same_keys;          /* row by row, on the sort keys alone */
    uint64_t first_mismatch; /* the place where the sequences part */
    Unmatched unmatched[SIDE_COUNT];
} Comparison;

/* Free the comparison on either outcome. */
bool compare_answers(Answer *expected, Answer *actual, const CompareRequest *request,
                     Comparison *comparison, Failure *failure);
void comparison_free(Comparison *comparison);

/* What ORDER BY leaves open, as seen by breaking its ties one way and then the other. Wherever the
 * two have returned the same set of rows so far, any right answer must have done so too. */
typedef struct {
    bool respected;         /* by the answer under test */
    uint64_t settled_count; /* how many rows the last such place has before it */
} TieCheck;

bool check_ties(Answer *ascending, Answer *descending, Answer *actual,
                const CompareRequest *request, TieCheck *check, Failure *failure);

/* For long loops: looks at the limits now and then. */
static inline bool keep_comparing(const CompareRequest *request, uint64_t row, Failure *failure) {
    return row % 4096 || within_limits(request->limits, failure);
}

#endif
