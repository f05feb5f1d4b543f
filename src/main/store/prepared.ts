import type { Store } from './open.ts';

/** For a query that runs at every step: building and compiling its SQL costs far more than running it. */
export function oncePerStore<Query>(prepare: (store: Store) => Query): (store: Store) => Query {
  const queries = new WeakMap<Store, Query>();
  return (store) => {
    const query = queries.get(store) ?? prepare(store);
    queries.set(store, query);
    return query;
  };
}
