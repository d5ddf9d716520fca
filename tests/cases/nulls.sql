-- Three-valued logic outside the IN family.

-- name: and-or-not
SELECT id, k > 1 AND v > 5 AS "and", k > 1 OR v > 5 AS "or", NOT k > 1 AS "not" FROM a;
----
SELECT
    id,
    k > 1 AND v > 5 AS `and`,
    k > 1 OR v > 5 AS `or`,
    NOT (k > 1) AS `not`
FROM a

-- name: truth-tests
SELECT id, flag IS TRUE AS t, flag IS NOT FALSE AS nf, flag IS UNKNOWN AS u FROM typed;
----
SELECT
    id,
    ifNull(flag, false) AS t,
    NOT ifNull(NOT flag, false) AS nf,
    flag IS NULL AS u
FROM typed

-- name: distinct-from
SELECT id, k IS DISTINCT FROM v AS differs, k IS NOT DISTINCT FROM NULL AS missing FROM a;
----
SELECT id, NOT (k IS NOT DISTINCT FROM v) AS differs, k IS NULL AS missing
FROM a

-- name: equals-null
SELECT id FROM a WHERE k = NULL OR NOT (v <> NULL);
----
SELECT id
FROM a
WHERE CAST(NULL, 'Nullable(Bool)') OR CAST(NULL, 'Nullable(Bool)')

-- name: simple-case-never-matches-null
SELECT id, CASE k WHEN NULL THEN 'null' WHEN v THEN 'same' ELSE 'other' END AS kind FROM a;
----
SELECT id, if(k = v, 'same', 'other') AS kind
FROM a

-- name: case-without-else
SELECT id, CASE WHEN k > 1 THEN s END AS s FROM a;
----
SELECT id, if(k > 1, a.s, NULL) AS s
FROM a

-- name: between-null-bound
SELECT id, id BETWEEN k AND v AS inside, id NOT BETWEEN SYMMETRIC v AND k AS outside FROM a;
----
SELECT
    id,
    id BETWEEN k AND v AS inside,
    NOT ((id BETWEEN v AND k) OR (id BETWEEN k AND v)) AS outside
FROM a

-- name: nullif-and-coalesce
SELECT id, nullif(k, v) AS n, coalesce(k, v, -1) AS c FROM a;
----
SELECT id, nullIf(k, v) AS n, coalesce(k, v, -1) AS c
FROM a

-- name: greatest-skips-null
SELECT id, greatest(k, v) AS high, least(k, v, NULL) AS low FROM a;
----
SELECT id, greatest(k, v) AS high, least(k, v) AS low
FROM a
SETTINGS least_greatest_legacy_null_behavior = 0

-- name: concat-skips-null
SELECT id, concat(s, k) AS skipped, s || k AS strict FROM a;
----
SELECT
    id,
    ifNull(s, '') || ifNull(toString(k), '') AS skipped,
    s || toString(k) AS strict
FROM a

-- name: row-comparison
SELECT id, (k, v) = (1, 10) AS same, (k, v) < (2, 5) AS less, (k, v) <> (2, 5) AS other FROM a;
----
SELECT
    id,
    k = 1 AND v = 10 AS same,
    if(k = 2, v < 5, k < 2) AS less,
    k != 2 OR v != 5 AS other
FROM a

-- name: row-is-null
SELECT id, (k, v) IS NULL AS all_null, (k, v) IS NOT NULL AS none_null FROM a;
----
SELECT
    id,
    k IS NULL AND v IS NULL AS all_null,
    k IS NOT NULL AND v IS NOT NULL AS none_null
FROM a

-- name: row-distinct-from
SELECT id, (k, v) IS DISTINCT FROM (2, NULL) AS differs FROM a;
----
SELECT
    id,
    NOT (k IS NOT DISTINCT FROM 2 AND v IS NULL AND CAST(NULL, 'Nullable(Int32)') IS NULL) AS differs
FROM a

-- name: bare-null
SELECT NULL AS nothing, NULL::int + 1 AS sum;
----
SELECT CAST(NULL, 'Nullable(String)') AS nothing, CAST(NULL, 'Nullable(Int32)') AS sum

-- name: where-null
SELECT id FROM a WHERE NULL;
----
SELECT id
FROM a
WHERE false
