/* block.h: one SELECT block that does not translate whole, and the ways to move parts of it.
 *
 * FROM items that go to ClickHouse together are a cluster. It becomes one fragment, and each of
 * its items keeps its name in the finishing query, so no column reference is rewritten. */
#ifndef PG2CLICK_SPLIT_BLOCK_H
#define PG2CLICK_SPLIT_BLOCK_H

#include "split/planner.h"

typedef struct {
    Node *node;
    Extent extent;
    bool moved;
} Conjunct;
typedef VECTOR(Conjunct *) Conjuncts;

typedef struct FromNode {
    Node *node;
    Extent extent;
    struct FromNode *left, *right; /* of a join */
    Conjuncts on;

    /* Of any other item. */
    const char *name; /* NULL when it has none */
    const Table *table;
    Names columns;
    bool movable; /* its columns are known, and nothing relies on the order of its rows */
} FromNode;
typedef VECTOR(FromNode *) FromNodes;

/* A column reference that may mean a column of this block, perhaps from inside a subquery. */
typedef struct {
    const char *qualifier; /* or NULL */
    const char *name;      /* NULL for `*` */
    int token;
    bool names_schema;
    bool shows_spelling; /* the answer may depend on how the value prints */
    bool after_grouping; /* in a clause that is computed from groups */
} Mention;

typedef struct {
    Planner *planner;
    Passage *passage;
    SelectStmt *select;
    Purpose purpose;
    Extent from, group_by; /* without their keywords */
    FromNodes items, leaves;
    Conjuncts where, having;
    VECTOR(Mention) mentions;
    VECTOR(FuncCall *) aggregates;
    Names merged_names;        /* by USING */
    bool has_opaque_join;      /* NATURAL, or one with an alias: any column may be needed */
    bool has_unseen_aggregate; /* one that may be this block's, and is not in `aggregates` */
    bool has_joined_fragment;  /* of several items */
} SelectBlock;

typedef struct {
    FromNodes items, leaves;
    Conjuncts filters;
    const char *from;       /* for ClickHouse */
    const char *local_from; /* the partitions that only PostgreSQL has, or NULL */
} Cluster;

/* A column of a fragment. */
typedef struct {
    const char *value;     /* over the cluster's FROM */
    const char *name;      /* in the fragment */
    const FromNode *leaf;  /* when it stands for a column of this item, */
    const char *leaf_name; /* of this name */
    bool shows_spelling;
} Carried;
typedef VECTOR(Carried) Cargo;

/* ---- block.c ---- */

/* Edits the passage. `body` begins at SELECT. */
void split_select(Planner *planner, Passage *passage, Extent body, Purpose purpose);

bool is_star(const Node *value);
/* The output that an ORDER BY or GROUP BY item numbers or names, or NULL. */
ResTarget *output_meant(const SelectStmt *select, Node *item);
bool is_grouped(const SelectBlock *block);
bool mentions_column(Mention mention, const FromNode *leaf);
bool is_whole_row(const SelectBlock *block, Mention mention);
/* The GROUP BY items as the expressions that they mean, outside any ROLLUP or the like. */
typedef struct {
    Node *node;
    Extent extent;  /* of the expression, which may be in the select list */
    Extent written; /* of the item */
    bool in_set;    /* inside a ROLLUP or the like */
} GroupKey;
typedef VECTOR(GroupKey) GroupKeys;
GroupKeys group_keys(const SelectBlock *block);
/* Takes the moved conjuncts out of a WHERE or HAVING clause. */
void remove_moved(Passage *passage, Conjuncts clause, const char *keyword);

/* ---- clusters.c ---- */

/* False when the items cannot be moved together. `candidates` are conjuncts that may be applied to
 * their rows; those that translate become the filters. */
bool form_cluster(SelectBlock *block, FromNodes items, Conjuncts candidates, Cluster *cluster);
/* Adds the columns that the finishing query reads, outside the cluster and `replaced`. */
bool add_needed_columns(const SelectBlock *block, const Cluster *cluster, Extents replaced,
                        Cargo *cargo);
/* `tail` follows WHERE. Not exact if a column cannot be carried faithfully. */
Probe probe_cargo(const SelectBlock *block, const Cluster *cluster, Cargo cargo, const char *tail);
/* Puts the fragment in the cluster's place. */
void move_cluster(SelectBlock *block, const Cluster *cluster, Cargo cargo, const char *tail,
                  Probe probed);
/* Writes `*` as `a.*, b.*`, which leaves out the columns of a fragment of several items. */
void expand_stars(const SelectBlock *block);

/* ---- rows.c ---- */

/* Whether equalities that translate join all items of the FROM list. */
bool is_joined(SelectBlock *block);
/* A fragment has no primary key, so the columns that depend on a grouped one are added to GROUP BY.
 * False if one has no equality, or the key is in a grouping set. */
bool keep_dependent_columns(SelectBlock *block, Cargo cargo, Probe probed, bool commit);
/* ORDER BY and LIMIT for a fragment that has one row for each of the block's; "" if there is none.
 */
const char *leading_rows(const SelectBlock *block);
/* Moves as much of FROM and WHERE as it can, ungrouped. */
void move_rows(SelectBlock *block);

/* ---- groups.c ---- */

/* Moves all of FROM with the aggregation, or nothing. */
bool move_groups(SelectBlock *block);

/* ---- partitions.c ---- */

/* Whether some partitions of the table are in ClickHouse, though it is not there itself. */
bool is_hybrid(const Table *table);
/* Sets the cluster's two FROM texts to the partitions that the conjuncts leave possible. False when
 * none of them is in ClickHouse. */
bool choose_partitions(const SelectBlock *block, const FromNode *leaf, Conjuncts conjuncts,
                       Cluster *cluster);

#endif
