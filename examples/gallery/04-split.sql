-- topic: Start here
-- title: When ClickHouse cannot do it all
-- lesson: ClickHouse has nothing that stems words as PostgreSQL's text search does. It still filters
--   and groups the rows, and PostgreSQL finishes the few that are left.
-- expect: verdict split

SELECT to_tsvector('english', body) AS words, count(*) AS reviews
FROM reviews
WHERE stars >= 4
GROUP BY body;
