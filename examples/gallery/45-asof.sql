-- topic: Kinds of join
-- title: ASOF: the price at the time
-- lesson: The latest row at or before a moment takes a LATERAL subquery in PostgreSQL. ClickHouse
--   has a join for it.
-- expect: strictness ASOF
-- expect: unchanged differs

SELECT o.id, i.product_id, listed.price
FROM orders o
JOIN order_items i ON i.order_id = o.id
LEFT JOIN LATERAL (
    SELECT p.price
    FROM price_changes p
    WHERE p.product_id = i.product_id AND p.valid_from <= o.placed_at
    ORDER BY p.valid_from DESC
    LIMIT 1
) AS listed ON true
ORDER BY o.id, i.line;
