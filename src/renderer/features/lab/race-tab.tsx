import type { ReactNode } from 'react';
import { useCommand } from '../../app/commands.ts';
import { LanesTab, leaveTerminal } from '../lanes/lanes-tab.tsx';
import { useRunView } from '../run/store.ts';
import { isApproved } from './actions.ts';
import { ComparisonTable } from './comparison-table.tsx';
import { LaneStrip } from './lane-strip.tsx';
import { type LabProps, type UnitProps, useSelected } from './store.ts';
import { UnitTile } from './unit-tile.tsx';

export function RaceTab({ detail, lab }: LabProps): ReactNode {
  const enlargedLane = useRunView((view) => view.enlargedLane);
  const enlarged = lab.units.find(({ lane }) => lane !== null && lane === enlargedLane);
  // The lead's lane, or another that is no hypothesis's.
  if (!isApproved(lab) || (enlargedLane && !enlarged)) return <LanesTab detail={detail} />;
  return <Race detail={detail} lab={lab} enlarged={enlarged} />;
}

function Race({ enlarged, ...props }: LabProps & { enlarged?: UnitProps['unit'] }): ReactNode {
  const selected = useSelected(props.lab)?.id;
  useCommand('leaveTerminal', leaveTerminal);
  if (enlarged) return <UnitTile key={enlarged.lane} {...props} isEnlarged unit={enlarged} />;
  return (
    <>
      <ComparisonTable {...props} selected={selected} className="max-h-1/2" />
      <LaneStrip {...props} selected={selected} />
    </>
  );
}
