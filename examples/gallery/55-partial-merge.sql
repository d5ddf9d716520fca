-- topic: Join strategies
-- title: partial_merge: the last resort
-- lesson: It needs the least memory, but reads one side again and again. It is forced here: let the
--   planner choose, or race the strategies on a server, to see what beats it.
-- options: {"sizes": {"orders": 15000000, "customers": 400000}, "force": {"c": "partial_merge"}}
-- expect: algorithm partial_merge

SELECT o.id, o.total, c.name
FROM orders o
JOIN customers c ON c.id = o.customer_id;
