add_node_suite(gallery main.ts)
add_node_suite(sample-rows sample_rows.ts)
