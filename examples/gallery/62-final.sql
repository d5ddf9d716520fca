-- topic: Dictionaries, clusters, replicas
-- title: FINAL on a replica
-- lesson: A table filled by change capture holds old versions and deleted rows until its parts
--   merge. It is read as its current rows, or the totals would count them too.
-- target: replica.sql
-- expect: sql FINAL

SELECT status, count(*) AS orders, sum(total) AS revenue
FROM orders
GROUP BY status
ORDER BY status;
