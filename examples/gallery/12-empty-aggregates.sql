-- topic: NULL
-- title: The sum of no rows
-- lesson: Over no rows PostgreSQL's sum, max and avg are NULL. ClickHouse answers 0, 1970-01-01
--   and NaN, which look like data.
-- expect: unchanged differs

SELECT count(*) AS orders, sum(total) AS revenue, max(placed_at) AS latest, avg(total) AS mean
FROM orders
WHERE status = 'refunded';
