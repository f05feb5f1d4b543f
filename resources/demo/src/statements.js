import { totalCents } from './ledger.js';

/** What each customer owes, the largest debt first. */
export function statements(customers, invoices) {
  const rows = customers.map(({ id, name }) => {
    const own = invoices.filter((invoice) => invoice.customer === id);
    return { name, owedCents: own.reduce((sum, invoice) => sum + totalCents(invoice), 0) };
  });
  return rows.toSorted((one, other) => other.owedCents - one.owedCents);
}
