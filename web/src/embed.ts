import './element/query-element.ts';
