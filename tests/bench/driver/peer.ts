// peer.ts URL SQL: reads a result with ClickHouse's own Node client, parsing each row.
import { createClient } from '@clickhouse/client';

const [address = '', query = ''] = process.argv.slice(2);
const url = new URL(address);
const client = createClient({
  url: url.origin,
  http_headers: {
    'X-ClickHouse-User': url.username || 'default',
    'X-ClickHouse-Key': decodeURIComponent(url.password),
  },
  set_basic_auth_header: false,
});
const result = await client.query({ query, format: 'JSONEachRow' });
for await (const rows of result.stream()) for (const row of rows) row.json();
await client.close();
