/* Proves that RE2 divides a text between two patterns where PostgreSQL does.
 *
 * RE2 follows all paths through a pattern at once, in order of priority, and the first that ends
 * wins. So does this, over every possible text: a state is the ordered list of live paths. At some
 * point of the text, any one, it passes a marker, and each path records whether it left the first
 * pattern before that or after. If the winner left early where another path left late, some text
 * has a longer match for the first pattern than the one RE2 chooses. */
#include "base/name_map.h"
#include "regex/tree.h"

enum { MOST_STEPS = 2000, MOST_WORK = 4 * 1000 * 1000, MOST_STATES = 4000 };

typedef enum { STEP_ACCEPT, STEP_NODE, STEP_FORK, STEP_DIVIDE } StepKind;

typedef struct {
    StepKind kind;
    const Node *node; /* a set or an anchor */
    int next, other;  /* a fork prefers `next` */
} Step;

/* What lies on one side of a position. */
typedef enum { SIDE_NOTHING, SIDE_NEWLINE, SIDE_OTHER } Side;

typedef struct {
    Positions paths; /* each is twice its step, plus 1 if it divided after the marker */
    Side before;
    bool past_marker;
} State;

typedef struct {
    Compiler *c;
    VECTOR(Step) steps;
    bool too_hard;
    VECTOR(State) states;
    NameMap seen;
    int *visits, visit, work;
} Automaton;

static int add_step(Automaton *a, Step step) {
    PUSH(a->c, a->steps, step);
    return a->steps.count - 1;
}

static int add_node(Automaton *a, const Node *node, int next);

static int add_repeat(Automaton *a, const Node *node, int next) {
    const Node *body = child_of(node);
    /* Which turn of a loop may match nothing is RE2's own affair. */
    a->too_hard |= node->max > 1 && !shortest(body);
    int entry = next, optional = node->max == UNBOUNDED ? 1 : node->max - node->min;
    for (int i = 0; i < optional; i++) {
        int fork = add_step(a, (Step){STEP_FORK});
        int again = add_node(a, body, node->max == UNBOUNDED ? fork : entry);
        a->steps.items[fork].next = node->lazy ? next : again;
        a->steps.items[fork].other = node->lazy ? again : next;
        entry = fork;
    }
    for (int i = 0; i < node->min; i++) entry = add_node(a, body, entry);
    return entry;
}

/* Gives the first of the steps that match `node` and go on to `next`. */
static int add_node(Automaton *a, const Node *node, int next) {
    a->too_hard |= a->steps.count > MOST_STEPS;
    if (a->too_hard) return next;
    if (node->kind == RE_REPEAT) return add_repeat(a, node, next);
    if (node->kind == RE_SET || node->kind == RE_START || node->kind == RE_END)
        return add_step(a, (Step){STEP_NODE, node, next});
    int entry = next;
    for (int last = node->children.count - 1, i = last; i >= 0; i--) {
        bool is_choice = node->kind == RE_CHOICE;
        int own = add_node(a, node->children.items[i], is_choice ? next : entry);
        entry = is_choice && i < last ? add_step(a, (Step){STEP_FORK, NULL, own, entry}) : own;
    }
    return entry;
}

/* Adds, in order of priority, the paths that go on from `path` without taking a character. */
static void follow(Automaton *a, const State *state, Side after, int path, Positions *pending,
                   Positions *paths) {
    PUSH(a->c, *pending, path);
    while (pending->count) {
        path = pending->items[--pending->count];
        if (a->visits[path] == a->visit) continue;
        a->visits[path] = a->visit;
        a->work++;
        Step step = a->steps.items[path / 2];
        int late = step.kind == STEP_DIVIDE ? state->past_marker : path % 2;
        if (step.kind == STEP_ACCEPT || (step.node && step.node->kind == RE_SET)) {
            PUSH(a->c, *paths, path);
            continue;
        }
        if (step.node) {
            Side side = step.node->kind == RE_START ? state->before : after;
            if (side != SIDE_NOTHING && !(side == SIDE_NEWLINE && step.node->at_lines)) continue;
        }
        if (step.kind == STEP_FORK) PUSH(a->c, *pending, 2 * step.other + late);
        PUSH(a->c, *pending, 2 * step.next + late);
    }
}

static void add_state(Automaton *a, State state, Text *key) {
    key->length = 0;
    append_char(a->c, key, (char)('a' + 2 * state.before + state.past_marker));
    EACH (path, state.paths) {
        append_char(a->c, key, (char)(1 + path / 127));
        append_char(a->c, key, (char)(1 + path % 127));
    }
    if (!state.paths.count || map_get(&a->seen, text_string(key))) return;
    *map_slot(a->c, &a->seen, copy_string(a->c, text_string(key))) = a;
    Positions kept = {0};
    EACH (path, state.paths) PUSH(a->c, kept, path);
    state.paths = kept;
    PUSH(a->c, a->states, state);
}

/* Step 0 accepts, so paths 0 and 1 have ended. */
static bool winner_is_preferred(Positions paths, Preference preference) {
    int preferred = preference != PREFER_SHORTEST, winner = -1;
    EACH (path, paths) {
        if (path > 1) continue;
        if (winner >= 0) return winner == preferred;
        winner = path;
    }
    return true;
}

static bool explore(Automaton *a, int start, Symbols symbols, Preference preference) {
    Text key = {0};
    Positions paths = {0}, pending = {0}, moved = {0};
    PUSH(a->c, moved, 2 * start);
    for (Side side = SIDE_NOTHING; side <= SIDE_OTHER; side++)
        add_state(a, (State){moved, side}, &key);
    EACH (state, a->states) {
        if (a->states.count > MOST_STATES || a->work > MOST_WORK) return false;
        for (Side after = SIDE_NOTHING; after <= SIDE_OTHER; after++) {
            paths.count = 0;
            a->visit++;
            EACH (path, state.paths) follow(a, &state, after, path, &pending, &paths);
            if (!winner_is_preferred(paths, preference)) return false;
            EACH (symbol, symbols) {
                if (after != (symbol.character == '\n' ? SIDE_NEWLINE : SIDE_OTHER)) continue;
                moved.count = 0;
                a->work += paths.count;
                EACH (path, paths) {
                    Step step = a->steps.items[path / 2];
                    if (step.node && set_holds(step.node->set, symbol))
                        PUSH(a->c, moved, 2 * step.next + path % 2);
                }
                add_state(a, (State){moved, after, state.past_marker}, &key);
                add_state(a, (State){moved, after, true}, &key);
            }
        }
    }
    return true;
}

bool splits_alike(Compiler *c, const Node *left, const Node *right, Preference preference) {
    Automaton a = {c};
    int rest = add_node(&a, right, add_step(&a, (Step){STEP_ACCEPT}));
    int start = add_node(&a, left, add_step(&a, (Step){STEP_DIVIDE, NULL, rest}));
    if (a.too_hard) return false;
    a.visits = NEW_ARRAY(c, int, 2 * a.steps.count);
    CharacterSets sets = {0};
    PUSH(c, sets, range_set(c, '\n', '\n'));
    collect_sets(c, left, &sets);
    collect_sets(c, right, &sets);
    return explore(&a, start, distinct_symbols(c, sets), preference);
}
