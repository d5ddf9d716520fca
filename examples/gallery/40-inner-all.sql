-- topic: Kinds of join
-- title: INNER ALL: rows multiply
-- lesson: Each order line is repeated for every review of its product, so the sum counts it
--   several times. PostgreSQL does the same; the plan shows that no key prevents it.
-- options: {"sizes": {"order_items": 5000000, "reviews": 80000}}
-- expect: strictness ALL

SELECT i.product_id, sum(i.quantity) AS sold, avg(r.stars) AS stars
FROM order_items i
JOIN reviews r ON r.product_id = i.product_id
GROUP BY i.product_id
ORDER BY i.product_id;
