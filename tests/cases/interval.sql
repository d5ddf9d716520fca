-- Intervals as values: constants, arithmetic, comparison, aggregates and text.
-- fixture: time

-- name: syntaxes
SELECT interval '1 year 2 months 3 days 4 hours 5 minutes 6 seconds' AS v1,
    interval '@ 1 day 2:03 ago' AS v2, interval '1-2' AS v3, interval '-1-2 +3 -4:05:06' AS v4,
    interval '3 4:05:06' AS v5, interval '90' AS v6, interval '1:30.5' AS v7,
    interval '1h30m' AS v8, interval '1 month - 1 day' AS v9, interval '1.5 years' AS v10,
    interval '1.55 months' AS v11, interval '1.75 weeks' AS v12,
    interval '2 centuries 1 decade' AS v13, interval '1.0005 ms' AS v14,
    interval 'P1Y2M3DT4H5M6.5S' AS v15, interval 'P0001-02-03T04:05:06' AS v16,
    interval 'PT-90M' AS v17, interval 'P2W' AS v18, interval '0' AS v19;

-- name: repeated-unit
-- expect: invalid
SELECT interval '1 day 2 days';

-- name: from-text
SELECT id, span::interval AS v1 FROM written;

-- name: from-a-number-and-a-unit
SELECT id, (n || ' days')::interval AS v1, ts + (n || 'h')::interval AS v2,
    (n * 0.5 || ' days')::interval AS v3 FROM moments;

-- name: from-bad-text
-- expect: raises
SELECT (id || ' fortnights')::interval FROM moments;

-- name: differences
SELECT id, ts - d AS v1, tz - '2024-03-10' AS v2, d::timestamp - '2000-01-01' AS v3,
    -(ts - d) AS v4, age(ts, d) AS v5, age(d, '1999-01-31') AS v6 FROM moments;

-- name: arithmetic
SELECT id, span + (ts - d) AS v1, span - interval '1 month 1 second' AS v2, span * n AS v3,
    span * 1.5 AS v4, span / 7 AS v5, n * interval '0' AS v6, (ts - d) / 2 AS v7,
    interval '1 month' / 3 AS v8 FROM moments;

-- name: division-by-zero
-- expect: raises
SELECT span / n FROM moments;

-- name: justified
SELECT id, justify_hours(span) AS v1, justify_days(span) AS v2, justify_interval(span) AS v3,
    justify_interval(ts - d) AS v4, justify_interval(span - interval '1 hour') AS v5 FROM moments;

-- name: fields-of-a-null-sum
SELECT id, extract(day FROM n * interval '1 month' + interval '2 days') AS v1,
    extract(year FROM n * interval '1 hour') AS v2, extract(epoch FROM span) AS v3,
    extract(hour FROM ts - d) AS v4, date_trunc('hour', ts - d) AS v5 FROM moments;

-- name: compared-by-length
SELECT id, span = '24 hours' AS v1, span >= '1 month' AS v2, ts - d > '1 day 12 hours' AS v3,
    span IN ('30 days', '0') AS v4, ts - d < span AS v5 FROM moments;

-- name: sorted-by-length
SELECT id, span FROM moments ORDER BY span DESC, id;

-- name: grouped-by-length
SELECT count(*) AS n, min(id) AS first FROM moments GROUP BY span;

-- name: joined-by-length
SELECT a.id, b.id AS other FROM moments a JOIN moments b ON a.span = b.n * interval '1 day';

-- name: through-case-and-tables
SELECT id, x, y, extract(day FROM x) AS days, ts + y AS later
FROM (SELECT id, ts, CASE WHEN id < 3 THEN ts - d WHEN id < 6 THEN interval '1 day' ELSE '0' END AS x, CASE WHEN id < 4 THEN interval '1 month' ELSE n * interval '1 hour' END AS y FROM moments LIMIT 100) m;

-- name: through-a-union
SELECT ts - d AS x FROM moments UNION ALL SELECT span FROM moments
UNION ALL SELECT interval '1 year';

-- name: in-an-array
SELECT id, x FROM moments, unnest(ARRAY[interval '1 day', ts - d, interval '2 months']) x;

-- name: aggregates
SELECT sum(span) AS a, avg(span) AS b, min(span) AS c, sum(ts - d) AS e, avg(ts - d) AS f,
    max(ts - d) AS g, sum(tm) AS h, sum(DISTINCT n % 2 * interval '1 day 1 hour') AS i FROM moments;

-- name: aggregates-of-nothing
SELECT sum(span) AS a, avg(ts - d) AS b, sum(interval '1 day') AS c FROM moments WHERE id > 8
    AND n > 0;

-- name: running-sum
SELECT id, sum(span) OVER (ORDER BY id) AS total, ts - lag(ts) OVER (ORDER BY id) AS gap
FROM moments;
