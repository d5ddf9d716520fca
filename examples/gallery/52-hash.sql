-- topic: Join strategies
-- title: hash and parallel_hash
-- lesson: The smaller side is held in memory. Past a hundred thousand rows it pays to build it on
--   every core: make orders small under the plan, and watch the choice change.
-- options: {"sizes": {"order_items": 60000000, "orders": 15000000}}
-- expect: algorithm parallel_hash

SELECT o.id, o.placed_at, i.product_id, i.quantity
FROM order_items i
JOIN orders o ON o.id = i.order_id
WHERE o.total > i.quantity * i.unit_price;
