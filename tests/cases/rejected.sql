-- Queries that PostgreSQL rejects, with its SQLSTATE, and statements that are not queries.
-- expect: invalid

-- name: syntax
SELECT id FROM a WHERE;
----
error 42601 at 22..23: syntax error at or near ";"

-- name: unknown-column
SELECT idd FROM a;
----
error 42703 at 7..10: column "idd" does not exist

-- name: unknown-table
SELECT id FROM aa;
----
error 42P01 at 15..17: relation "aa" does not exist

-- name: unknown-qualifier
SELECT b.id FROM a;
----
error 42P01 at 7..11: missing FROM-clause entry for table "b"

-- name: table-name-behind-alias
SELECT a.id FROM a AS x;
----
error 42P01 at 7..11: missing FROM-clause entry for table "a"

-- name: ambiguous-column
SELECT k FROM a, b;
----
error 42702 at 7..8: column reference "k" is ambiguous

-- name: repeated-alias
SELECT 1 FROM a, a;
----
error 42712 at 17..18: table name "a" specified more than once

-- name: alias-in-where
SELECT v AS value FROM a WHERE value > 0;
----
error 42703 at 31..36: column "value" does not exist

-- name: sibling-without-lateral
SELECT 1 FROM a, (SELECT a.k) t;
----
error 42P01 at 25..28: missing FROM-clause entry for table "a"

-- name: lateral-under-right-join
SELECT 1 FROM a RIGHT JOIN LATERAL (SELECT a.k) t ON true;
----
error 42P10 at 16..47: a LATERAL reference needs an INNER or LEFT join

-- name: using-missing-column
SELECT 1 FROM a JOIN b USING (v);
----
error 42703 at 16..22: column "v" specified in USING clause does not exist in right table

-- name: ungrouped-column
SELECT k, v FROM a GROUP BY k;
----
error 42803 at 10..11: column "a.v" must appear in the GROUP BY clause or be used in an aggregate function

-- name: ungrouped-column-in-subquery
SELECT (SELECT v) FROM a GROUP BY k;
----
error 42803 at 15..16: column "a.v" must appear in the GROUP BY clause or be used in an aggregate function

-- name: aggregate-in-where
SELECT id FROM a WHERE sum(v) > 0;
----
error 42803 at 23..29: aggregate functions are not allowed in WHERE

-- name: nested-aggregates
SELECT sum(count(*)) FROM a;
----
error 42803 at 11..19: aggregate function calls cannot be nested

-- name: window-in-where
SELECT id FROM a WHERE rank() OVER () = 1;
----
error 42P20 at 23..29: window functions are not allowed in WHERE

-- name: window-without-over
SELECT rank() FROM a;
----
error 42809 at 7..13: window function rank requires an OVER clause

-- name: unknown-window
SELECT rank() OVER w FROM a;
----
error 42704 at 19..20: window "w" does not exist

-- name: range-offset-with-two-keys
SELECT sum(v) OVER (ORDER BY k, id RANGE 1 PRECEDING) FROM a;
----
error 42P20 at 19..20: RANGE with offset PRECEDING/FOLLOWING requires exactly one ORDER BY column

-- name: position-out-of-range
SELECT id FROM a ORDER BY 2;
----
error 42P10 at 26..27: ORDER BY position 2 is not in select list

-- name: distinct-with-hidden-sort-key
SELECT DISTINCT k FROM a ORDER BY v;
----
error 42P10 at 34..35: for SELECT DISTINCT, ORDER BY expressions must appear in select list

-- name: distinct-on-against-order
SELECT DISTINCT ON (k) id FROM a ORDER BY v;
----
error 42P10 at 42..43: SELECT DISTINCT ON expressions must match initial ORDER BY expressions

-- name: union-of-unequal-widths
SELECT k FROM a UNION SELECT k, w FROM b;
----
error 42601 at 0..40: each UNION query must have the same number of columns

-- name: union-of-unlike-types
SELECT k FROM a UNION SELECT s FROM b;
----
error 42804 at 29..30: UNION types integer and text cannot be matched

-- name: subquery-of-two-columns
SELECT (SELECT k, w FROM b);
----
error 42601 at 7..27: subquery must return only one column

-- name: too-many-column-names
SELECT 1 FROM bag AS t (x, y, z);
----
error 42P10 at 14..17: table "t" has 2 columns available but 3 columns specified

-- name: where-is-not-boolean
SELECT id FROM a WHERE k;
----
error 42804 at 23..24: argument of WHERE must be type boolean, not type integer

-- name: no-such-operator
SELECT id FROM a WHERE s = k;
----
error 42883 at 23..28: operator does not exist: text = integer

-- name: bad-literal
SELECT id FROM a WHERE k = 'one';
----
error 22P02 at 27..32: invalid input syntax for type integer: "one"

-- name: recursion-without-union
WITH RECURSIVE r AS (SELECT * FROM r) SELECT * FROM r;
----
error 42P19 at 35..36: recursive reference to query "r" must not appear within its non-recursive term

-- name: update-of-a-sort-key
-- expect: refused
UPDATE a SET id = 0;
----
refused at 7..8: id is in the sort or partition key of a, and ClickHouse cannot update it

-- name: write-inside-with
-- expect: refused
WITH gone AS (DELETE FROM a RETURNING id) SELECT id FROM gone;
----
refused at 5..9: a WITH query that writes is not translated
