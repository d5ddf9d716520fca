-- topic: Join strategies
-- title: full_sorting_merge: a tight budget
-- lesson: The orders do not fit in 150 MB. Both tables are stored in the order of the join key,
--   so they can be merged as they are read.
-- options: {"sizes": {"order_items": 60000000, "orders": 15000000}, "maxMemory": 150000000}
-- expect: algorithm full_sorting_merge

SELECT o.id, o.placed_at, i.product_id, i.quantity
FROM order_items i
JOIN orders o ON o.id = i.order_id;
