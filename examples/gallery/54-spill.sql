-- topic: Join strategies
-- title: grace_hash: spilling to disk
-- lesson: The right side is over the budget, and an inequality in an outer join rules out the merge
--   joins. Both sides are cut into buckets, and what does not fit waits on disk.
-- options: {"sizes": {"orders": 200000000, "customers": 30000000}, "maxMemory": 150000000}
-- expect: algorithm grace_hash

SELECT o.id, c.name AS new_customer
FROM orders o
LEFT JOIN customers c ON c.id = o.customer_id AND o.shipped_on < c.joined_on + 200;
