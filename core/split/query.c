/* From the outside in: a whole query if it translates; otherwise its WITH queries, the branches of
 * its set operation, its block, and the subqueries that are left. */
#include "split/block.h"

static bool has_untyped_output(const SelectStmt *select) {
    foreach_ptr(ResTarget, target, select->targetList) {
        const A_Const *constant = IsA(target->val, A_Const) ? (A_Const *)target->val : NULL;
        if (IsA(target->val, ParamRef) ||
            (constant && (constant->isnull || IsA(&constant->val, String))))
            return true;
    }
    return false;
}

/* NULL if it cannot be moved. Its rows keep their order. */
static const char *move_whole(Planner *planner, const Passage *p, Purpose purpose) {
    Compiler *c = planner->c;
    const char *source = original_text(p, all_tokens(p));
    if (purpose.is_branch && has_untyped_output(p->select)) return NULL;
    if (purpose.only_exists)
        source = format(c, "SELECT true AS found FROM (%s) AS matches LIMIT 1", source);
    Probe probed = probe(planner, source);
    if (!probed.exact || !probed.reads_tables || (probed.output_may_fail && !purpose.all_needed))
        return NULL;
    Names outputs = {0}, names = {0};
    EACH (column, probed.columns) {
        if (!column.cast || (column.loses_spelling && !purpose.only_shown)) return NULL;
        const char *name = quoted_name(c, column.name);
        if (has_name(names, name)) {
            const char *unique = numbered_name(c, column.name, column_index + 1);
            probed.columns.items[column_index].name = unique;
            PUSH(c, outputs, format(c, "%s AS %s", quoted_name(c, unique), name));
        } else {
            PUSH(c, outputs, name);
        }
        PUSH(c, names, name);
    }
    probed.varies &= !purpose.only_exists;
    return format(c, "SELECT %s FROM %s", joined(c, outputs, ", "),
                  add_fragment(planner, source, probed, NULL, origin_of(p, all_tokens(p)).span));
}

static void split_part(Planner *planner, Passage *p, Extent extent, Purpose purpose) {
    const char *text = original_text(p, extent);
    const char *split = split_query(planner, text, origin_of(p, extent), purpose);
    if (!same_text(split, text)) edit(p, extent, split);
}

static void split_subqueries(Planner *planner, Passage *p, Extent extent) {
    for (int token = extent.first; token < extent.end; token++) {
        if (!word_at(p, token, "(") || is_edited(p, token)) continue;
        /* Of `f((SELECT ...))`, the inner brackets are the query's. */
        if (step_over(p, token + 1) == p->partners.items[token] || !opens_query(p, token)) continue;
        split_part(planner, p, inside_brackets(p, token),
                   (Purpose){.only_exists = word_at(p, token - 1, "exists")});
        token = p->partners.items[token];
    }
}

static void split_branches(Planner *planner, Passage *p, Extent body, Purpose purpose) {
    int tail = find_word(p, body, "order limit offset fetch");
    purpose.is_branch = true;
    purpose.only_exists = false;
    for (int first = body.first; first < tail;) {
        int end = find_word(p, (Extent){first, tail}, "union intersect except");
        bool bracketed = word_at(p, first, "(");
        split_part(planner, p, bracketed ? inside_brackets(p, first) : (Extent){first, end},
                   purpose);
        first = end + 1 + word_at(p, end + 1, "all distinct");
    }
    split_subqueries(planner, p, (Extent){tail, body.end});
}

static void split_body(Planner *planner, Passage *p, Extent body, Purpose purpose) {
    if (p->select->op != SETOP_NONE) {
        split_branches(planner, p, body, purpose);
    } else if (word_at(p, body.first, "(")) {
        /* A clause after the bracket belongs to the query inside, which cannot go without it. */
        if (step_over(p, body.first) == body.end)
            split_part(planner, p, inside_brackets(p, body.first), purpose);
    } else {
        if (p->select->fromClause && word_at(p, body.first, "select"))
            split_select(planner, p, body, purpose);
        split_subqueries(planner, p, body);
    }
}

typedef struct {
    Extent extent, query;
    VisibleCte *visible;
} Definition;
typedef VECTOR(Definition) Definitions;

static Definition declare(Planner *planner, const Passage *p, CommonTableExpr *cte,
                          bool recursive) {
    Compiler *c = planner->c;
    Extent rest = {token_at(p, cte->location), p->tokens.count};
    int open = find_word(p, (Extent){find_word(p, rest, "as"), rest.end}, "(");
    int end = step_over(p, open);
    /* SEARCH ends with `SET column`, and CYCLE with `USING column`. */
    if (cte->search_clause) end = find_word(p, (Extent){end, rest.end}, "set") + 2;
    if (cte->cycle_clause) end = find_word(p, (Extent){end, rest.end}, "using") + 2;
    Definition definition = {{rest.first, end}, inside_brackets(p, open), NEW(c, VisibleCte)};
    *definition.visible = (VisibleCte){cte->ctename,
                                       original_text(p, definition.extent),
                                       relations_named(c, cte->ctequery),
                                       recursive,
                                       ((SelectStmt *)cte->ctequery)->sortClause != NIL,
                                       planner->ctes};
    planner->ctes = definition.visible;
    return definition;
}

static void add_relations(Compiler *c, Names *names, const char *query) {
    SelectStmt *select = parse_query(c, query);
    if (!select) refuse(c, NO_SPAN, "the finishing query does not parse");
    Names named = relations_named(c, select);
    EACH (name, named) PUSH(c, *names, name);
}

/* The body goes first: a WITH query whose readers all went to ClickHouse is left out. */
static const char *split_with(Planner *planner, Passage *p, Purpose purpose) {
    Compiler *c = planner->c;
    const WithClause *with = p->select->withClause;
    const VisibleCte *outer = planner->ctes;
    Definitions definitions = {0};
    if (list_length(with->ctes) > MOST_WITH_QUERIES)
        refuse(c, NO_SPAN, "too many WITH queries to plan");
    foreach_ptr(CommonTableExpr, cte, with->ctes)
        PUSH(c, definitions, declare(planner, p, cte, with->recursive));
    Extent body = {LAST(definitions).extent.end, p->tokens.count};
    split_body(planner, p, body, purpose);
    const char *text = edited_text(p, body), *kept = NULL;
    Names read = {0};
    add_relations(c, &read, text);
    /* With RECURSIVE, a definition can read a later one. */
    VisibleCte *unusable = NEW_ARRAY(c, VisibleCte, definitions.count);
    Names earlier_reads = {0};
    for (int i = definitions.count - 1; i >= 0; i--) {
        Definition definition = definitions.items[i];
        const char *name = definition.visible->name;
        earlier_reads.count = 0;
        for (int j = 0; j < i && with->recursive; j++)
            EACH (other, definitions.items[j].visible->reads) PUSH(c, earlier_reads, other);
        if (!has_name(read, name) && !has_name(earlier_reads, name)) continue;
        planner->ctes = definition.visible->previous;
        for (int j = i; j < definitions.count && with->recursive; j++) {
            unusable[j] =
                (VisibleCte){definitions.items[j].visible->name, .previous = planner->ctes};
            planner->ctes = &unusable[j];
        }
        split_part(planner, p, definition.query, (Purpose){0});
        add_relations(c, &read, edited_text(p, definition.query));
        const char *written = edited_text(p, definition.extent);
        kept = kept ? format(c, "%s,\n%s", written, kept) : written;
    }
    planner->ctes = outer;
    return kept ? format(c, "WITH%s %s\n%s", with->recursive ? " RECURSIVE" : "", kept, text)
                : text;
}

typedef struct {
    Planner *planner;
    Passage *passage;
    Purpose purpose;
    const char *result;
} Splitting;

static void split_passage(Compiler *c, void *context) {
    Splitting *splitting = context;
    Planner *planner = splitting->planner;
    Passage *p = splitting->passage;
    descend(c, NO_SPAN);
    const char *text = move_whole(planner, p, splitting->purpose);
    if (!text && word_at(p, 0, "with")) text = split_with(planner, p, splitting->purpose);
    if (!text) split_body(planner, p, all_tokens(p), splitting->purpose);
    if (!text) text = edited_text(p, all_tokens(p));
    splitting->result = text;
    ascend(c);
}

const char *split_query(Planner *planner, const char *text, Origin origin, Purpose purpose) {
    Planner before = *planner;
    if (is_exhausted(planner)) return text;
    Splitting splitting = {planner, read_passage(planner->c, text, origin), purpose};
    if (splitting.passage->select && attempt(planner->c, split_passage, &splitting))
        return splitting.result;
    planner->ctes = before.ctes;
    planner->fragments.count = before.fragments.count;
    return text;
}
