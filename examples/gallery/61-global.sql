-- topic: Dictionaries, clusters, replicas
-- title: GLOBAL on a cluster
-- lesson: Orders and customers are sharded by different keys, so no shard can join alone. GLOBAL
--   reads the customers once and sends them to every shard.
-- target: cluster.sql
-- options: {"sizes": {"orders": 900000000, "customers": 400000}}
-- expect: global true

SELECT o.id, o.total, c.name
FROM orders o
JOIN customers c ON c.id = o.customer_id
WHERE o.status = 'paid';
