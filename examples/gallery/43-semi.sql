-- topic: Kinds of join
-- title: SEMI: does a match exist?
-- lesson: EXISTS only tests. A semi join keeps each customer once, however many orders match, and
--   can hold a condition that IN cannot.
-- expect: strictness SEMI

SELECT c.id, c.name
FROM customers c
WHERE EXISTS (
    SELECT FROM orders o
    WHERE o.customer_id = c.id AND o.shipped_on < c.joined_on + 200
)
ORDER BY c.id;
