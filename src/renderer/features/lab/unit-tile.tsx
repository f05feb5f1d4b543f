import { Maximize2, Minimize2 } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { COMMANDS } from '#shared/commands';
import type { LabUnit } from '#shared/lab';
import type { LaneView } from '#shared/run';
import { count } from '#shared/text';
import { describeWait } from '#shared/usage';
import { shortcut } from '../../app/commands.ts';
import { IconButton } from '../../ui/button.tsx';
import { Mark } from '../../ui/mark.tsx';
import { LineCounts } from '../../ui/text.tsx';
import { Elapsed } from '../../ui/time.tsx';
import { Changes } from '../changes/changes.tsx';
import { LogLink } from '../gates/log-link.tsx';
import { InjectionsLink } from '../knowledge/injections-link.tsx';
import { TerminalView } from '../lanes/terminal-view.tsx';
import { changeView } from '../run/store.ts';
import { LaneUsage } from '../usage/lane-usage.tsx';
import { actionsOn } from './actions.ts';
import { Standing } from './comparison-row.tsx';
import { FindingsView } from './findings-view.tsx';
import { changeLabView, type UnitProps } from './store.ts';
import { describeUnit, unitState } from './unit-state.ts';
import { type ChangeSoFar, useChangeSoFar } from './use-change-so-far.ts';

const PANES = ['Terminal', 'Findings', 'Diff'] as const;
type Pane = (typeof PANES)[number];

interface Props extends UnitProps {
  isSelected?: boolean;
  isEnlarged?: boolean;
}

export function UnitTile({ detail, lab, unit, isSelected, isEnlarged = false }: Props): ReactNode {
  const [chosen, setChosen] = useState<Pane | null>(null);
  const pane = chosen ?? (unit.findings ? 'Findings' : 'Terminal');
  const lane = detail.lanes.find(({ name }) => name === unit.lane);
  const [soFar, onOutput] = useChangeSoFar(detail.run.id, unit.id);
  const state = unitState(detail, unit);
  const selection = isSelected ? 'border-dim' : '';
  const border = state === 'needs you' ? 'border-beacon' : `${selection} has-[textarea:focus]:border-accent`;
  return (
    <Tabs.Root
      asChild
      onFocus={() => changeLabView({ selected: unit.id })}
      value={pane}
      onValueChange={(value) => setChosen(value as Pane)}
    >
      <section
        aria-label={`Lane: ${unit.id}`}
        className={`card group flex min-h-0 min-w-0 flex-1 flex-col overflow-hidden ${border}`}
      >
        <div className="flex items-center gap-2 pt-1 pr-1 pl-2.5">
          <Mark state={state} />
          <h2 title={unit.text} className="truncate font-medium">
            {unit.text}
          </h2>
          <Standing lab={lab} unit={unit} />
          <span className="h-6 flex-1" />
          {lane && (
            <IconButton
              label={isEnlarged ? 'Back to all lanes' : 'Enlarge'}
              icon={isEnlarged ? Minimize2 : Maximize2}
              onClick={() => changeView({ enlargedLane: isEnlarged ? null : lane.name })}
            />
          )}
        </div>
        <div className="flex items-center justify-between gap-2 border-b pr-2.5 pl-1 text-xs text-dim">
          <Tabs.List aria-label={`Views of ${unit.id}`} className="flex shrink-0">
            {PANES.map((name) => (
              <Tabs.Trigger
                key={name}
                value={name}
                className="-mb-px border-b border-transparent px-1.5 py-1 hover:text-text aria-selected:border-text aria-selected:text-text"
              >
                {name}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <span title={describeUnit(unit)} className="flex-1 truncate text-right">
            {unit.agent}
          </span>
          <InjectionsLink detail={detail} lane={lane} />
          <LogLink terminal={lane?.terminal} title={unit.id} />
        </div>
        <Tabs.Content key={pane} value={pane} className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
          {pane === 'Terminal' && (
            <div className="flex min-h-0 flex-1 bg-terminal py-1.5 pl-2.5 scheme-dark">
              {lane?.terminal ? (
                <TerminalView
                  key={lane.terminal}
                  terminal={lane.terminal}
                  isCheck={false}
                  showing={isEnlarged ? 'enlarged' : 'tile'}
                  onOutput={onOutput}
                />
              ) : (
                <p className="m-auto text-dim">{unit.reason}</p>
              )}
            </div>
          )}
          {pane === 'Findings' && (
            <div className="flex flex-1 flex-col px-3 py-2.5">
              <FindingsView detail={detail} unit={unit} />
            </div>
          )}
          {pane === 'Diff' && (
            <div className={`flex flex-1 p-1.5 ${unit.change.files > 1 ? 'min-h-80' : 'min-h-0'}`}>
              <Changes detail={detail} task={unit.id} />
            </div>
          )}
        </Tabs.Content>
        <Footer unit={unit} lane={lane} soFar={soFar} />
      </section>
    </Tabs.Root>
  );
}

function Footer({ unit, lane, soFar }: { unit: LabUnit; lane?: LaneView; soFar: ChangeSoFar }): ReactNode {
  const live = unit.outcome === null ? soFar : null;
  const change = unit.commit ? unit.change : live;
  const notes = [
    live?.newFiles && count(live.newFiles, 'new file'),
    lane?.wait ? describeWait(lane.wait) : !unit.outcome && 'findings due',
  ];
  return (
    <div className="flex flex-wrap items-center gap-x-2.5 border-t py-0.5 pr-1 pl-2.5 text-xs text-dim">
      {lane && (
        <span title="The time that its agent has worked" className="shrink-0 tabular-nums">
          <Elapsed {...lane.agentTime} />
        </span>
      )}
      {lane && <LaneUsage lane={lane} />}
      {change && <LineCounts {...change} />}
      <span className="flex-1 truncate group-has-[textarea:focus]:hidden">{notes.filter(Boolean).join(' · ')}</span>
      <span className="hidden flex-1 truncate group-has-[textarea:focus]:inline">
        {shortcut('leaveTerminal')} leaves
      </span>
      <div className="flex shrink-0">
        {actionsOn(unit).map((action) => (
          <button
            key={action}
            type="button"
            aria-label={COMMANDS[action].label}
            title={COMMANDS[action].label}
            className="h-6 rounded-md px-1.5 text-text hover:bg-raised"
            onClick={() => changeLabView({ dialog: { action, id: unit.id } })}
          >
            {COMMANDS[action].label.split(' ', 1)}
          </button>
        ))}
      </div>
    </div>
  );
}
