-- topic: Start here
-- title: A monthly report
-- lesson: A dashboard query with a CTE, three joins and a window. The translation keeps its names
--   and its shape, and the join that only filters becomes a set.
-- options: {"sizes": {"order_items": 60000000, "orders": 15000000, "customers": 400000, "products": 2000}}

WITH monthly AS (
    SELECT date_trunc('month', o.placed_at) AS month,
           coalesce(p.category, 'other') AS category,
           sum(i.quantity * i.unit_price) AS revenue
    FROM order_items i
    JOIN orders o ON o.id = i.order_id
    JOIN products p ON p.id = i.product_id
    JOIN customers c ON c.id = o.customer_id
    WHERE o.status <> 'cancelled' AND c.country_code IS NOT NULL
    GROUP BY 1, 2
)
SELECT month, category, revenue,
       revenue - lag(revenue) OVER (PARTITION BY category ORDER BY month) AS change
FROM monthly
ORDER BY month, category;
