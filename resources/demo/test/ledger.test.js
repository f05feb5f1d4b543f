import assert from 'node:assert/strict';
import { test } from 'node:test';
import { invoices, totalCents } from '../src/ledger.js';

await test('the ledger rounds each line', () => {
  assert.equal(totalCents(invoices[0]), 104998);
});
