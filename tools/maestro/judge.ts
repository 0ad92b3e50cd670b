// Lets the real Maestro judge flows that we verified: on the app, and on changed copies of it.
import { parseFlow } from '@maestrosmith/flow';
import { type Build, type Change, changeAgainst, literalsIn, scriptOf, serveBuild, type Site } from './changed-apps.ts';
import { type Outcome, type PageSize, runHere, runThere } from './runners.ts';

export interface NamedFlow {
  name: string;
  yaml: string;
}

export interface Changes {
  /** For each flow, one that misspells a text that it asserts. */
  derived: boolean;
  /** For every flow. */
  given: Change[];
}

export interface Judged {
  name: string;
  /** On the app as it is. */
  there: Outcome;
  changed: { change: string; here: Outcome; there: Outcome }[];
}

const NOT_RUN: Outcome = { passed: false, error: 'It was not run.' };

function movedTo(site: Site, yaml: string): string {
  const url = parseFlow(yaml).header?.text('url');
  if (url === undefined) throw new Error('Only a flow with a "url:" header can be judged.');
  return yaml.replaceAll(new URL(url).origin, site.origin);
}

export async function judge(build: Build, flows: NamedFlow[], page: PageSize, changes: Changes): Promise<Judged[]> {
  const literals = changes.derived && flows.length > 0 ? literalsIn(scriptOf(build)) : [];
  const sites: Site[] = [];
  /** Each run has an origin of its own, as Maestro's one browser would keep a service worker or a cached script. */
  async function served(yaml: string, change?: Change): Promise<string> {
    const site = await serveBuild(build, change);
    sites.push(site);
    return movedTo(site, yaml);
  }

  try {
    const unchanged = await Promise.all(flows.map(({ yaml }) => served(yaml)));
    const trials: { flow: NamedFlow; change: Change; yaml: string }[] = [];
    for (const flow of flows)
      for (const change of [changeAgainst(flow.yaml, literals) ?? [], changes.given].flat())
        trials.push({ flow, change, yaml: await served(flow.yaml, change) });
    const changed = trials.map(({ yaml }) => yaml);
    const here = await runHere(changed, page);
    const there = await runThere([...unchanged, ...changed], page);
    return flows.map((flow, number) => ({
      name: flow.name,
      there: there[number] ?? NOT_RUN,
      changed: trials.flatMap((trial, at) =>
        trial.flow === flow
          ? { change: trial.change.description, here: here[at] ?? NOT_RUN, there: there[flows.length + at] ?? NOT_RUN }
          : [],
      ),
    }));
  } finally {
    await Promise.all(sites.map((site) => site.close()));
  }
}
