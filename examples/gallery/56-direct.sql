-- topic: Join strategies
-- title: direct: a few lookups
-- lesson: A direct join looks each key up in the other table's primary index and builds nothing. It
--   suits a handful of rows against a huge table, and is forced here.
-- options: {"sizes": {"order_items": 100, "orders": 200000000}, "force": {"o": "direct"}}
-- expect: algorithm direct

SELECT i.product_id, i.quantity, o.placed_at
FROM order_items i
JOIN orders o ON o.id = i.order_id;
