-- topic: Kinds of join
-- title: LEFT ANY: one match is enough
-- lesson: The primary key proves that an order has at most one customer, so ANY, which stops at the
--   first match, gives the same rows. It is forced here: the planner keeps the plainer ALL.
-- options: {"sizes": {"orders": 15000000, "customers": 400000}, "force": {"c": "any"}}
-- expect: strictness ANY

SELECT o.id, o.total, c.name
FROM orders o
LEFT JOIN customers c ON c.id = o.customer_id
WHERE o.status = 'paid';
