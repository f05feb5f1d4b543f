import type { ReactNode } from 'react';
import { formatAgainstBase, type LabCheck, type LabProgress, type LabUnit } from '#shared/lab';
import { hasEnded } from '#shared/run';
import { Mark } from '../../ui/mark.tsx';
import { Badge, LineCounts } from '../../ui/text.tsx';
import { changeView } from '../run/store.ts';
import { IntervalBar, type Scale } from './interval-bar.tsx';
import { showUnit, type UnitProps } from './store.ts';
import { countFindings, describeUnit, setbackOf, unitState } from './unit-state.ts';

/** The columns that a narrow table goes without. */
export const OPTIONAL = { change: 'hidden @xl:table-cell', findings: 'hidden @4xl:table-cell' };
const AGAINST_BASE_COLOURS = { better: 'text-green', within_noise: 'text-dim', worse: 'text-red' };

interface Props extends UnitProps {
  /** Counted from the header, which is 1. */
  position: number;
  scale: Scale;
  isSelected: boolean;
}

export function UnitRow({ detail, lab, unit, position, scale, isSelected }: Props): ReactNode {
  const findings = countFindings(unit);
  return (
    <tr aria-rowindex={position} className={`h-11 ${isSelected ? 'bg-raised' : ''}`}>
      <td>
        <button
          type="button"
          aria-current={isSelected}
          title={unit.text}
          className="grid w-full cursor-pointer grid-cols-[auto_1fr] gap-x-2 rounded-sm text-left"
          onClick={() => showUnit(unit.id)}
        >
          <Mark state={unitState(detail, unit)} />
          <span className="flex min-w-0 items-center gap-1.5">
            <span className="truncate">{unit.text}</span>
            <Standing lab={lab} unit={unit} />
          </span>
          <span className="col-start-2 truncate text-[11px] text-dim">{describeUnit(unit)}</span>
        </button>
      </td>
      <td>
        <Checks checks={unit.checks} of={unit.id} />
      </td>
      <ResultCells detail={detail} lab={lab} unit={unit} scale={scale} />
      <td className={OPTIONAL.change}>{unit.commit && <LineCounts {...unit.change} />}</td>
      <td title={findings} className={`truncate text-dim ${OPTIONAL.findings}`}>
        {findings}
      </td>
    </tr>
  );
}

export function BaseRow({ lab, scale, name }: { lab: LabProgress; scale: Scale; name: string }): ReactNode {
  const { base, metric, units } = lab;
  return (
    <tr aria-rowindex={units.length + 2} className="h-8.5 text-dim">
      <td className="truncate">
        <span className="mr-2 ml-5">Base</span> <code>{name}</code>
      </td>
      <td>
        <Checks checks={base.checks} of="the base" />
      </td>
      <td>
        {base.measurement && (
          <IntervalBar measurement={base.measurement} metric={metric} scale={scale} colour="bg-dim/30" />
        )}
      </td>
      <td aria-hidden />
      <td aria-hidden className={OPTIONAL.change} />
      <td aria-hidden className={OPTIONAL.findings} />
    </tr>
  );
}

export function Standing({ lab, unit }: { lab: LabProgress; unit: LabUnit }): ReactNode {
  return (
    <>
      {lab.leader === unit.id && <Badge tone="green">leads</Badge>}
      {unit.tied && <Badge>tie</Badge>}
      {unit.keptAs.length > 0 && <Badge tone="accent">kept</Badge>}
    </>
  );
}

function ResultCells({ detail, lab, unit, scale }: UnitProps & { scale: Scale }): ReactNode {
  const { measurement, againstBase } = unit;
  if (!measurement || setbackOf(unit)) {
    const [lead, rest] = explain(unit, hasEnded(detail.run.status));
    return (
      <td colSpan={2}>
        <p title={rest} className="line-clamp-2 text-xs text-dim">
          <span className="text-text">{lead}</span> {rest.replaceAll('`', '')}
        </p>
      </td>
    );
  }
  const colour = lab.leader === unit.id ? 'bg-green' : 'bg-dim/60';
  const isUnconfirmed = lab.confirmation?.id === unit.id && !lab.confirmation.confirmed;
  return (
    <>
      <td>
        <IntervalBar measurement={measurement} metric={lab.metric} scale={scale} colour={colour} />
      </td>
      <td title={unit.reason} className="whitespace-nowrap">
        {againstBase && <p className={AGAINST_BASE_COLOURS[againstBase.verdict]}>{formatAgainstBase(againstBase)}</p>}
        <p className="text-[11px] text-dim">
          {lab.phase !== 'ended' && 'provisional'}
          {lab.phase === 'ended' && isUnconfirmed && 'not confirmed'}
        </p>
      </td>
    </>
  );
}

function explain(unit: LabUnit, isHalted: boolean): [lead: string, rest: string] {
  const { verdict, reason } = unit;
  const setback = setbackOf(unit);
  if (setback) return [`Not ranked: ${setback.label}.`, reason];
  if (isHalted && unit.state !== 'finished') return ['Not finished.', 'It goes on if you resume the lab.'];
  return verdict ? [`Judged “${verdict.verdict}”, ${verdict.confidence} confidence.`, verdict.rationale] : ['', reason];
}

/** It opens the log of the check that failed, or else of the last. */
function Checks({ checks, of }: { checks: LabCheck[]; of: string }): ReactNode {
  const failed = checks.find(({ outcome }) => outcome === 'failed');
  const shown = failed ?? checks.at(-1);
  if (!shown) return null;
  const passed = checks.filter(({ outcome }) => outcome === 'passed').length;
  const unfailedText = passed === checks.length ? `✓ ${passed}/${checks.length}` : 'tolerated';
  const unfailed = passed === checks.length ? 'text-green' : 'text-dim';
  return (
    <button
      type="button"
      title={checks.map(({ name, outcome }) => `${name}: ${outcome}`).join('\n')}
      className={`block max-w-full cursor-pointer truncate rounded-sm hover:underline ${failed ? 'text-red' : unfailed}`}
      onClick={() => changeView({ log: { terminal: shown.terminal, title: `${shown.name} on ${of}` } })}
    >
      {failed ? `✗ ${failed.name}` : unfailedText}
    </button>
  );
}
