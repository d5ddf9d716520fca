-- topic: Join strategies
-- title: The join that is not needed
-- lesson: Nothing reads the customer, and its key proves that the join cannot add rows. Views and
--   ORMs leave many such joins behind.
-- options: {"sizes": {"orders": 15000000, "customers": 400000}}
-- expect: algorithm none

SELECT o.status, sum(o.total) AS revenue
FROM orders o
LEFT JOIN customers c ON c.id = o.customer_id
GROUP BY o.status
ORDER BY o.status;
