/* First the answers are walked in step, which settles most. If they part, each is sorted and the
 * two are merged. Near numbers can sort apart, so rows that the merge leaves over get a second
 * chance against each other. */
#include "compare/compare.h"

#include <stdlib.h>

#include "compare/sorter.h"
#include "support/json.h"
#include "support/memory.h"

/* With more left over than this, the answers differ whatever the second chance would find. */
enum { MAX_LEFTOVERS = 4000, MAX_LEFTOVER_BYTES = 8 << 20 };

typedef struct {
    uint64_t place;
    Text row;
    CanonicalRow canonical;
    bool paired;
} Leftover;

/* A sorter's record is a key, a row, and then this. */
typedef struct {
    uint64_t place, key_length;
} Trailer;

typedef struct {
    Answer *answer;
    CanonicalRow canonical;
    Sorter sorter;
    bool has_row; /* the merge's current row: */
    Slice key, row;
    uint64_t place;
    Leftover *leftovers;
    size_t leftover_count, leftover_bytes;
} Side;

typedef struct {
    const CompareRequest *request;
    Comparison *result;
    Side sides[SIDE_COUNT];
    /* The places between the rows that tie with the first row and those that tie with the last. */
    uint64_t middle_start, middle_end;
    Failure *failure;
} Comparer;

static bool rows_equal(Comparer *comparer, Slice expected, Slice actual, RowRule rule) {
    if (!compare_bytes(expected, actual)) return true;
    CanonicalRow *left = &comparer->sides[EXPECTED].canonical;
    CanonicalRow *right = &comparer->sides[ACTUAL].canonical;
    canonicalise(left, expected, rule);
    canonicalise(right, actual, rule);
    return canonical_equal(left, right);
}

static bool walk_in_step(Comparer *comparer) {
    const CompareRequest *request = comparer->request;
    Comparison *result = comparer->result;
    Answer *expected = comparer->sides[EXPECTED].answer, *actual = comparer->sides[ACTUAL].answer;
    SpoolReader left = spool_read_all(&expected->rows), right = spool_read_all(&actual->rows);
    result->same_sequence = result->same_keys = expected->row_count == actual->row_count;
    Slice a, b;
    bool ok = true;
    for (uint64_t place = 0;
         ok && result->same_keys && spool_next(&left, &a) && spool_next(&right, &b); place++) {
        if (result->same_sequence && !rows_equal(comparer, a, b, request->rule)) {
            result->same_sequence = false;
            result->first_mismatch = place;
        }
        if (!result->same_sequence) result->same_keys = rows_equal(comparer, a, b, request->keys);
        ok = keep_comparing(request, place, comparer->failure);
    }
    spool_reader_free(&left);
    spool_reader_free(&right);
    return ok;
}

static void find_middle(Comparer *comparer, Slice row, uint64_t place, uint64_t *previous_keys) {
    CanonicalRow *canonical = &comparer->sides[EXPECTED].canonical;
    canonicalise(canonical, row, comparer->request->keys);
    uint64_t keys = canonical_hash(canonical);
    if (place && keys != *previous_keys) {
        if (!comparer->middle_start) comparer->middle_start = place;
        comparer->middle_end = place;
    }
    *previous_keys = keys;
}

static bool sort_side(Comparer *comparer, Side *side) {
    SpoolReader reader = spool_read_all(&side->answer->rows);
    Text record = {0};
    Slice row;
    uint64_t previous_keys = 0;
    bool ok = true;
    for (uint64_t place = 0; ok && spool_next(&reader, &row); place++) {
        if (side == &comparer->sides[EXPECTED]) find_middle(comparer, row, place, &previous_keys);
        canonicalise(&side->canonical, row, comparer->request->rule);
        text_truncate(&record, 0);
        add_sort_key(&record, &side->canonical);
        Trailer trailer = {place, record.length};
        text_add_bytes(&record, row.data, row.length);
        text_add_bytes(&record, &trailer, sizeof trailer);
        sorter_add(&side->sorter, (Slice){record.data, record.length});
        ok = keep_comparing(comparer->request, place, comparer->failure);
    }
    text_free(&record);
    spool_reader_free(&reader);
    return ok;
}

static void next_sorted_row(Side *side) {
    Slice record;
    Trailer trailer;
    if (!(side->has_row = sorter_next(&side->sorter, &record))) return;
    record.length -= sizeof trailer;
    memcpy(&trailer, record.data + record.length, sizeof trailer);
    side->place = trailer.place;
    side->key = (Slice){record.data, trailer.key_length};
    side->row = (Slice){record.data + trailer.key_length, record.length - trailer.key_length};
}

static void count_unmatched(Comparer *comparer, int side, uint64_t place) {
    Unmatched *unmatched = &comparer->result->unmatched[side];
    unmatched->count++;
    if (place < unmatched->first_row) unmatched->first_row = place;
    if (place >= comparer->middle_start && place < comparer->middle_end)
        unmatched->only_at_edges = false;
}

static void leave_over(Comparer *comparer, int index) {
    Side *side = &comparer->sides[index];
    /* The first rows are the ones on show, so they are kept past the usual count. */
    bool has_room = side->leftover_count < MAX_LEFTOVERS || side->place < MAX_LISTED_ROWS;
    if (has_room && side->leftover_bytes < MAX_LEFTOVER_BYTES) {
        if (!side->leftovers)
            side->leftovers = allocate_zeroed(MAX_LEFTOVERS + MAX_LISTED_ROWS, sizeof(Leftover));
        Leftover *leftover = &side->leftovers[side->leftover_count++];
        leftover->place = side->place;
        text_add_bytes(&leftover->row, side->row.data, side->row.length);
        canonicalise(&leftover->canonical, side->row, comparer->request->rule);
        side->leftover_bytes += side->row.length;
    } else {
        count_unmatched(comparer, index, side->place);
    }
    next_sorted_row(side);
}

static bool merge(Comparer *comparer) {
    Side *left = &comparer->sides[EXPECTED], *right = &comparer->sides[ACTUAL];
    next_sorted_row(left);
    next_sorted_row(right);
    for (uint64_t step = 0; left->has_row || right->has_row; step++) {
        if (!left->has_row || !right->has_row) {
            leave_over(comparer, left->has_row ? EXPECTED : ACTUAL);
        } else if (rows_equal(comparer, left->row, right->row, comparer->request->rule)) {
            next_sorted_row(left);
            next_sorted_row(right);
        } else {
            leave_over(comparer, compare_bytes(left->key, right->key) < 0 ? EXPECTED : ACTUAL);
        }
        if (!keep_comparing(comparer->request, step, comparer->failure)) return false;
    }
    return true;
}

static void pair_leftovers(Side *left, Side *right) {
    for (size_t i = 0; i < left->leftover_count; i++) {
        Leftover *a = &left->leftovers[i];
        for (size_t j = 0; j < right->leftover_count && !a->paired; j++) {
            Leftover *b = &right->leftovers[j];
            if (!b->paired && canonical_equal(&a->canonical, &b->canonical))
                a->paired = b->paired = true;
        }
    }
}

static int by_place(const void *left, const void *right) {
    const Leftover *a = left, *b = right;
    return (a->place > b->place) - (a->place < b->place);
}

static void list_leftovers(Comparer *comparer, int index) {
    Side *side = &comparer->sides[index];
    if (!side->leftover_count) return;
    qsort(side->leftovers, side->leftover_count, sizeof(Leftover), by_place);
    size_t listed = 0;
    for (size_t i = 0; i < side->leftover_count; i++) {
        const Leftover *leftover = &side->leftovers[i];
        if (leftover->paired) continue;
        count_unmatched(comparer, index, leftover->place);
        if (listed++ >= comparer->request->rows_to_list) continue;
        cJSON *entry = must(cJSON_CreateObject());
        json_set(entry, "row", cJSON_CreateNumber((double)leftover->place));
        json_set(entry, "values", row_to_json((Slice){leftover->row.data, leftover->row.length}));
        cJSON_AddItemToArray(comparer->result->unmatched[index].listed, entry);
    }
}

static bool match_as_multisets(Comparer *comparer) {
    Side *left = &comparer->sides[EXPECTED], *right = &comparer->sides[ACTUAL];
    if (!sort_side(comparer, left) || !sort_side(comparer, right) || !merge(comparer)) return false;
    pair_leftovers(left, right);
    list_leftovers(comparer, EXPECTED);
    list_leftovers(comparer, ACTUAL);
    return true;
}

static void side_free(Side *side) {
    for (size_t i = 0; i < side->leftover_count; i++) {
        text_free(&side->leftovers[i].row);
        canonical_free(&side->leftovers[i].canonical);
    }
    free(side->leftovers);
    sorter_free(&side->sorter);
    canonical_free(&side->canonical);
}

bool compare_answers(Answer *expected, Answer *actual, const CompareRequest *request,
                     Comparison *comparison, Failure *failure) {
    *comparison = (Comparison){0};
    for (int i = 0; i < SIDE_COUNT; i++)
        comparison->unmatched[i] = (Unmatched){0, UINT64_MAX, true, must(cJSON_CreateArray())};
    Comparer comparer = {request, comparison, {{expected}, {actual}}, .failure = failure};
    bool ok =
        walk_in_step(&comparer) && (comparison->same_sequence || match_as_multisets(&comparer));
    for (Side *side = comparer.sides; side < comparer.sides + SIDE_COUNT; side++) {
        ok = ok && spool_check(&side->answer->rows, failure) &&
             spool_check(&side->sorter.runs, failure);
        side_free(side);
    }
    comparison->same_rows =
        !comparison->unmatched[EXPECTED].count && !comparison->unmatched[ACTUAL].count;
    return ok;
}

void comparison_free(Comparison *comparison) {
    for (int i = 0; i < SIDE_COUNT; i++) cJSON_Delete(comparison->unmatched[i].listed);
    *comparison = (Comparison){0};
}
