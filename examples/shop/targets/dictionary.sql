CREATE TABLE products
(
    id Int32,
    name String,
    category Nullable(String),
    price Decimal(10, 2),
    grams Nullable(Int32)
)
ENGINE = MergeTree
ORDER BY id;

CREATE DICTIONARY product_by_id
(
    id UInt64,
    name String,
    category Nullable(String)
)
PRIMARY KEY id
SOURCE(CLICKHOUSE(TABLE 'products'))
LIFETIME(MIN 0 MAX 300)
LAYOUT(FLAT());
