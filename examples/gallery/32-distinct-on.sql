-- topic: Subqueries and sets
-- title: The latest row per key
-- lesson: DISTINCT ON keeps the first row of each key in the given order. The guests' NULL is a
--   key like any other.

SELECT DISTINCT ON (customer_id) customer_id, id, placed_at, coupon
FROM orders
ORDER BY customer_id, placed_at DESC;
