-- topic: Kinds of join
-- title: ANTI: rows with no match
-- lesson: A LEFT JOIN that keeps only its misses is an anti join, which never builds the matches
--   that would be thrown away.
-- expect: strictness ANTI
-- expect: unchanged differs

SELECT p.id, p.name
FROM products p
LEFT JOIN order_items i ON i.product_id = p.id
WHERE i.order_id IS NULL;
