-- topic: Kinds of join
-- title: CROSS: every pair
-- lesson: A grid of every region and every category, as a report needs before it fills in the
--   numbers.
-- expect: kind CROSS

SELECT DISTINCT n.region, p.category
FROM countries n
CROSS JOIN products p
ORDER BY n.region, p.category;
