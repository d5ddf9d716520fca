-- topic: NULL
-- title: Totals from ROLLUP
-- lesson: A total row has NULL for the keys that it sums over. ClickHouse writes an empty string
--   there unless it is told otherwise.
-- expect: unchanged differs

SELECT status, count(*) AS orders, sum(total) AS revenue
FROM orders
GROUP BY ROLLUP (status)
ORDER BY status;
