import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';

export function TabList({ label, tabs }: { label: string; tabs: readonly string[] }): ReactNode {
  return (
    <Tabs.List aria-label={label} className="flex gap-1 border-b">
      {tabs.map((tab) => (
        <Tabs.Trigger
          key={tab}
          value={tab}
          className="-mb-px border-b-2 border-transparent px-2 py-1.5 text-dim hover:text-text aria-selected:border-accent aria-selected:text-text"
        >
          {tab}
        </Tabs.Trigger>
      ))}
    </Tabs.List>
  );
}
