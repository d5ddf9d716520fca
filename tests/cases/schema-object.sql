-- fixture: objects

-- name: partition
SELECT id, weight FROM parcels_2024;
----
WITH parcels_2024 AS (
    SELECT id, weight
    FROM parcels
    WHERE sent IS NOT NULL
        AND sent >= '2024-01-01'
        AND sent < '2025-01-01'
)
SELECT id, weight
FROM parcels_2024

-- name: default-partition
SELECT id, sent FROM parcels_other;
----
WITH parcels_other AS (
    SELECT id, sent
    FROM parcels
    WHERE NOT (sent IS NOT NULL AND sent >= '2024-01-01' AND sent < '2025-01-01')
)
SELECT id, sent
FROM parcels_other

-- name: partitioned-table-alone
-- expect: refused
SELECT count(*) FROM ONLY parcels;
----
split at 26..33: ClickHouse holds this table with the rows of its children, so ONLY cannot be

-- name: view-older-than-its-table
SELECT * FROM all_zones;
----
WITH all_zones AS (
    SELECT name, fee
    FROM (
        SELECT name, base_fee AS fee
        FROM zones
    ) AS zones
)
SELECT name, fee
FROM all_zones

-- name: materialized-view
-- expect: refused
SELECT n FROM last_count;
----
split at 14..24: the table last_count is not in ClickHouse

-- name: function-with-a-default
SELECT id, postage(weight), postage(weight, 100) AS fine FROM parcels;
----
SELECT id, intDiv(weight, 500) + 1 AS postage, intDiv(weight, 100) + 1 AS fine
FROM parcels

-- name: function-with-a-query
SELECT id, fee_of(zone) FROM parcels;
----
SELECT id, zones.base_fee AS fee_of
FROM parcels
LEFT JOIN (
    SELECT base_fee, name
    FROM zones
) AS zones ON zones.name = zone
SETTINGS join_default_strictness = 'ALL', join_use_nulls = 1

-- name: strict-function
SELECT or_zero(id) FROM parcels;
----
SELECT if(id IS NULL, NULL, coalesce(id, 0)) AS or_zero
FROM parcels

-- name: function-in-another-language
-- expect: refused
SELECT scripted();
----
split at 7..17: the function scripted runs only in PostgreSQL

-- name: cast-to-a-checked-domain
-- expect: refused
SELECT id::grams FROM parcels WHERE id > 0;
----
split at 11..16: ClickHouse cannot check the constraints of the domain grams
