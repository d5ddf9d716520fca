-- topic: Join strategies
-- title: Aggregate before the join
-- lesson: Sixty million lines name only two thousand products. Summing by product first leaves a
--   tiny join.
-- options: {"sizes": {"order_items": 60000000, "products": 2000}}
-- expect: sql GROUP BY i.product_id

SELECT p.category, sum(i.quantity) AS sold
FROM order_items i
JOIN products p ON p.id = i.product_id
GROUP BY p.category
ORDER BY p.category;
