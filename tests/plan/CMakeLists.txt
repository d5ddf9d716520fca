add_node_suite(plan-strategies strategies.ts --seed 0 --count 400)
add_node_suite(plan-algorithms algorithms.ts)
add_node_suite(plan-cluster cluster.ts)
