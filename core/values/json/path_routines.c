/* The routines that evaluate jsonpath. Items are jsonb texts, or `error`; a verdict is 1, 0, or
 * NULL for unknown. */
#include "print/routines.h"

static const Routine routines[] = {
    {"pgPathUnwrap", "Items, with each array replaced by its elements",
     "_items -> arrayFlatten(arrayMap(_item -> if(startsWith(_item, '['), pgJsonElements(_item), [_item]), _items))"},
    {"pgPathKey", ".key in a lax path",
     "(_items, _key) -> arrayFilter(_found -> _found != '',\n"
     "arrayMap(_item -> if(_item = 'error', _item, ifNull(pgJsonbField(_item, _key), '')), pgPathUnwrap(_items)))"},
    {"pgPathRange", "[from to to], counted from 0, as far as the elements go",
     "(_elements, _from, _to) -> arraySlice(_elements, greatest(_from, 0) + 1, greatest(_to - greatest(_from, 0) + 1, 0))"},
    {"pgPathValues", "The values of an object's members",
     "_json -> arrayMap(_member -> _member.2, pgJsonMembers(_json))"},
    {"pgPathDescendants",
     "(value, level) for an item and all that lies in it, in the order of its text",
     "_root -> arrayFold((_found, _level) -> arrayFlatten(arrayMap(_node -> arrayPushFront(\n"
     "    arrayMap(_child -> (_child, _level + 1), if(_node.2 = _level, arrayConcat(pgJsonElements(_node.1), pgPathValues(_node.1)), [])),\n"
     "    _node), _found)),\n"
     "range(toUInt64(arrayMax(arrayCumSum(_token -> (_token IN ('[', '{')) - (_token IN (']', '}')), pgJsonTokens(_root))))),\n"
     "[(_root, toUInt64(0))])"},
    {"pgPathCompare",
     "A verdict for each pair: whether its order (-1, 0, 1, or 2 for null and another) is among _orders",
     "(_lefts, _rights, _orders) -> arrayMap((_as, _bs) -> if(has(_as, 'error') OR has(_bs, 'error'), [NULL],\n"
     "arrayFlatten(arrayMap(_a -> arrayMap(_b -> multiIf(\n"
     "    (_a = '0') != (_b = '0'), has(_orders, 2),\n"
     "    left(_a, 1) != left(_b, 1) OR left(_a, 1) IN ('[', '{'), NULL,\n"
     "    has(_orders, (_a > _b) - (_a < _b))), _bs), _as))),\n"
     "[arrayMap(_item -> pgJsonbScalarKey(_item), _lefts)], [arrayMap(_item -> pgJsonbScalarKey(_item), _rights)])[1]"},
    {"pgPathLaxVerdict", "True if any verdict is, else unknown if any is",
     "_verdicts -> [0, NULL, 1][arrayMax(_verdict -> ifNull(_verdict * 2, 1), arrayPushBack(_verdicts, 0)) + 1]"},
    {"pgPathStrictVerdict", "Unknown if any verdict is, else true if any is",
     "_verdicts -> [0, 1, NULL][arrayMax(_verdict -> ifNull(_verdict, 2), arrayPushBack(_verdicts, 0)) + 1]"},
    {"pgPathBeforeError", "The items before the first error",
     "_items -> arrayPopFront(arraySplit(_item -> _item = 'error', arrayPushFront(_items, ''))[1])"},
    {"pgPathSingle", "The only item, or else `empty` or `error`",
     "_items -> arrayMap(_all -> multiIf(empty(_all), 'empty', length(_all) > 1, 'error', _all[1]), [_items])[1]"},
    {"pgPathScalar", "The same where the item must be a scalar. JSON's null is NULL",
     "_items -> nullIf(replaceRegexpOne(pgPathSingle(_items), '^[[{].*', 'error'), 'null')"},
    {"pgPathValueText", "A scalar as JSON_VALUE gives it",
     "_item -> pgJsonText(replaceRegexpOne(_item, '^(t)rue$|^(f)alse$', '\\\\1\\\\2'))"},
    {"pgPathWhole", "The nearest whole number in the direction _sign",
     "(_number, _sign) -> toString(toInt256OrZero(substringIndex(_number, '.', 1))\n"
     "+ throwIf(match(_number, '^-?\\\\d{77}'), 'number is too long')\n"
     "+ if(match(_number, '\\\\.0*[1-9]') AND startsWith(_number, '-') = (_sign < 0), _sign, 0))"},
};

const RoutineTable json_path_routines = {routines, COUNT_OF(routines)};
