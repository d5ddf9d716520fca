-- topic: Start here
-- title: One query, three silent traps
-- lesson: Sent unchanged, this query runs on ClickHouse and gives other numbers: a missing order
--   counts as one, an integer division keeps its fraction, and NULL sorts last. The translation
--   mends all three, and sums the orders before it joins them.
-- options: {"sizes": {"customers": 400000, "orders": 15000000}}
-- expect: unchanged differs

SELECT c.name,
       count(o.id) AS orders,
       count(o.id) / 4 AS rewards,
       sum(o.total) AS spent
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
GROUP BY c.id, c.name
ORDER BY spent DESC, c.id;
