-- topic: Subqueries and sets
-- title: EXCEPT, then ORDER BY
-- lesson: A bare EXCEPT removes duplicates in PostgreSQL and keeps them in ClickHouse, where a
--   final ORDER BY also covers the last branch alone.
-- expect: unchanged differs

SELECT product_id FROM order_items
EXCEPT
SELECT product_id FROM reviews
ORDER BY product_id;
