CREATE TABLE public_orders
(
    id Int32,
    customer_id Nullable(Int32),
    status String,
    placed_at DateTime64(6),
    shipped_on Nullable(Date32),
    coupon Nullable(String),
    total Decimal(12, 2),
    _peerdb_synced_at DateTime64(9) DEFAULT now64(),
    _peerdb_is_deleted UInt8,
    _peerdb_version UInt64
)
ENGINE = ReplacingMergeTree(_peerdb_version)
ORDER BY id;
