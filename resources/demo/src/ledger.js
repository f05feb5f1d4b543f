export const invoices = [
  {
    number: 'INV-1042',
    issued: '2026-03-04',
    lines: [
      { item: 'Hosting', quantity: 1.5, unitCents: 33333 },
      { item: 'Support', quantity: 2.5, unitCents: 21999 },
    ],
  },
];

export function lineCents({ quantity, unitCents }) {
  return Math.round(quantity * unitCents);
}

export function totalCents(invoice) {
  return invoice.lines.reduce((sum, line) => sum + lineCents(line), 0);
}
