CREATE TABLE orders_local
(
    id Int32,
    customer_id Nullable(Int32),
    status String,
    placed_at DateTime64(6, 'UTC'),
    shipped_on Nullable(Date32),
    coupon Nullable(String),
    total Decimal(12, 2)
)
ENGINE = MergeTree
ORDER BY id;

CREATE TABLE orders AS orders_local
ENGINE = Distributed(shop, currentDatabase(), orders_local, id);

CREATE TABLE customers_local
(
    id Int32,
    name String,
    email Nullable(String),
    country_code Nullable(String),
    referrer_id Nullable(Int32),
    joined_on Date32
)
ENGINE = MergeTree
ORDER BY id;

CREATE TABLE customers AS customers_local
ENGINE = Distributed(shop, currentDatabase(), customers_local, id);
