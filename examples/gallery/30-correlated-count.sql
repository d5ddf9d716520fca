-- topic: Subqueries and sets
-- title: A correlated count
-- lesson: ClickHouse's own correlated subquery gives NULL where the count is 0. The subquery is
--   turned into a grouped join, which also runs once instead of once a row.
-- expect: unchanged differs

SELECT c.id, c.name,
       (SELECT count(*)
        FROM orders o
        WHERE o.customer_id = c.id) AS orders
FROM customers c
ORDER BY c.id;
