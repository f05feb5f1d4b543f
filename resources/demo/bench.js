// Prints how many milliseconds the month's statements take.
import { statements } from './src/statements.js';

const CUSTOMERS = 1000;
const customers = Array.from({ length: CUSTOMERS }, (_item, id) => ({ id, name: `Customer ${id}` }));
const invoices = Array.from({ length: CUSTOMERS * 10 }, (_item, index) => ({
  customer: index % CUSTOMERS,
  lines: [{ quantity: 1.5, unitCents: index }],
}));

const start = performance.now();
statements(customers, invoices);
console.log((performance.now() - start).toFixed(2));
