-- topic: Subqueries and sets
-- title: Top two per customer
-- lesson: ClickHouse has no LATERAL. A LIMIT for each outer row becomes one pass over the table
--   with a limit for each key.
-- expect: unchanged differs

SELECT c.name, best.id AS order_id, best.total
FROM customers c
CROSS JOIN LATERAL (
    SELECT o.id, o.total
    FROM orders o
    WHERE o.customer_id = c.id
    ORDER BY o.total DESC, o.id
    LIMIT 2
) AS best
ORDER BY c.id, best.total DESC, best.id;
