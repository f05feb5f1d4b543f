import assert from 'node:assert/strict';
import { test } from 'node:test';
import { statements } from '../src/statements.js';

const customers = [
  { id: 1, name: 'Bakery' },
  { id: 2, name: 'Garage' },
];
const invoice = (customer, unitCents) => ({ customer, lines: [{ quantity: 1, unitCents }] });

await test('a statement adds up all of a customer’s invoices', () => {
  assert.deepEqual(statements(customers, [invoice(2, 300), invoice(1, 100), invoice(2, 50)]), [
    { name: 'Garage', owedCents: 350 },
    { name: 'Bakery', owedCents: 100 },
  ]);
});

await test('a statement follows the invoices', () => {
  assert.equal(statements(customers, [invoice(1, 7)])[0].owedCents, 7);
});
