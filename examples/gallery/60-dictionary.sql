-- topic: Dictionaries, clusters, replicas
-- title: A dictionary instead of a join
-- lesson: The products are already in memory as a dictionary, up to five minutes old. It is used
--   only because that staleness is accepted: clear the field under the plan, and the join
--   is back.
-- target: dictionary.sql
-- options: {"sizes": {"order_items": 60000000, "products": 200000}, "maxStaleness": 300}
-- expect: algorithm dictionary

SELECT i.order_id, i.line, p.name, p.category
FROM order_items i
JOIN products p ON p.id = i.product_id;
