-- topic: NULL
-- title: lag past the first row
-- lesson: The first row has no row before it. PostgreSQL says NULL; ClickHouse says 0, so the
--   first price looks like a rise from nothing.
-- expect: unchanged differs

SELECT product_id, valid_from, price,
       price - lag(price) OVER (PARTITION BY product_id ORDER BY valid_from) AS rise
FROM price_changes
ORDER BY product_id, valid_from;
