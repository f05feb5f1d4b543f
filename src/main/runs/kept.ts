// What a lane reported, kept in the data folder, where it outlasts the lane.
import { isUtf8 } from 'node:buffer';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import type { KeptFindings } from '#shared/lab';
import { isInside } from '../guard/sandbox/places.ts';
import { getLane, laneId, type Project } from '../lanes/lane.ts';
import type { RunRow } from '../store/schema.ts';
import type { KeepRequest } from './actions.ts';
import { readPlainBytes } from './effects/outbox.ts';
import { maskJson, projectMask } from './report/secrets.ts';
import { scopeMatcher } from './scope.ts';

const MEGABYTE = 1024 * 1024;
const MAX_ARTIFACT_BYTES = 10 * MEGABYTE;
const MAX_LANE_BYTES = 50 * MEGABYTE;

/** Masked already here, since the user may have changed a secret by the time that a report is written. */
export async function keepFindings(
  project: Project,
  { id: run, settings }: RunRow,
  request: KeepRequest,
): Promise<void> {
  const { findings, markdown, outboxes } = request;
  const mask = await projectMask(project.paths.root, settings.copy);
  const isCopied = settings.copy.length > 0 ? scopeMatcher(settings.copy) : () => false;
  const folder = keptFolder(project, run, request.lane);
  const places = [...outboxes.toReversed(), getLane(project, run, request.lane).path];
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });

  const artifacts: KeptFindings['artifacts'] = [];
  let room = MAX_LANE_BYTES;
  for (const written of new Set(findings.artifacts)) {
    const found = await findArtifact(places, written, Math.min(room, MAX_ARTIFACT_BYTES));
    const path = found && join(folder, 'artifacts', found.name);
    if (found && isCopied(found.name)) {
      artifacts.push({ name: written, path: null, problem: 'It is a copy of a private file of yours.' });
    } else if (
      found &&
      path &&
      (await save(path, isUtf8(found.bytes) ? Buffer.from(mask(found.bytes.toString())) : found.bytes))
    ) {
      room -= found.bytes.length;
      artifacts.push({ name: found.name, path, problem: null });
    } else {
      const problem = 'It is not a plain file in the outbox or the lane, or is past 10 MB a file or 50 MB a lane.';
      artifacts.push({ name: written, path: null, problem });
    }
  }
  const kept: KeptFindings = {
    findings: maskJson(findings, mask) as KeptFindings['findings'],
    markdown: mask(markdown),
    artifacts,
  };
  await writeFile(join(folder, 'kept.json'), JSON.stringify(kept));
}

export async function readKeptFindings(project: Project, run: string, lane: string): Promise<KeptFindings> {
  return JSON.parse(await readFile(join(keptFolder(project, run, lane), 'kept.json'), 'utf8'));
}

function keptFolder({ paths }: Project, run: string, lane: string): string {
  return join(paths.data, 'findings', laneId(run, lane));
}

async function findArtifact(
  places: string[],
  written: string,
  limit: number,
): Promise<{ name: string; bytes: Buffer } | null> {
  for (const place of places) {
    const path = isAbsolute(written) ? resolve(written) : join(place, written);
    const bytes = isInside(place, path) ? await readPlainBytes(path, limit) : null;
    if (bytes) return { name: relative(place, path), bytes };
  }
  return null;
}

/** False when its name clashes with another artifact's folder. */
function save(path: string, bytes: Buffer): Promise<boolean> {
  return mkdir(dirname(path), { recursive: true })
    .then(() => writeFile(path, bytes))
    .then(
      () => true,
      () => false,
    );
}
