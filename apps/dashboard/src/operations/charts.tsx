import type { DayFigures, FlakyFlow, Statistics } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { jobPath } from '../api/http.ts';
import { passRate, totalsOf } from '../overview/statistics.ts';
import { To } from '../shell/project.tsx';
import { count, formatNumber, formatUsd } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';
import { Meter } from '../ui/meter.tsx';
import { Empty } from '../ui/states.tsx';
import { type Column, Table } from '../ui/table.tsx';

const AXIS = { tickLine: false, axisLine: false, tick: { fill: 'var(--muted)' } };
const TOOLTIP = { background: 'var(--surface)', border: '1px solid var(--line-strong)', borderRadius: 8 };

const FLAKY_COLUMNS: Column<FlakyFlow>[] = [
  { head: 'Flow', look: 'main', cell: ({ file, lastFailureId }) => <To path={jobPath(lastFailureId)}>{file}</To> },
  {
    head: 'Results',
    look: 'share minor',
    cell: ({ file, passed, failed }) => (
      <Meter label={`Results of ${file}`} total={passed + failed} succeeded={passed} failed={failed} />
    ),
  },
  { head: 'Passed', look: 'number', cell: ({ passed }) => passed },
  { head: 'Failed', look: 'number', cell: ({ failed }) => failed },
  { head: 'Flips', look: 'number', cell: ({ flips }) => flips },
];

function dayName(day: unknown): string {
  return new Date(String(day)).toLocaleDateString('en', { month: 'short', day: 'numeric', timeZone: 'UTC' });
}

interface DayChartProps {
  label: string;
  days: DayFigures[];
  bars: [key: keyof DayFigures, name: string, colour: string][];
  format(value: number): string;
  /** Each day's bars fill its column, as shares. */
  shares?: boolean;
}

function DayChart({ label, days, bars, format, shares }: DayChartProps): ReactElement {
  return (
    <BarChart
      responsive
      className="chart"
      title={label}
      data={days}
      stackOffset={shares ? 'expand' : 'none'}
      margin={{ top: 8, right: 4 }}
    >
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis dataKey="day" tickFormatter={dayName} minTickGap={24} {...AXIS} />
      <YAxis
        width="auto"
        tickFormatter={(value: number) => (shares ? `${Math.round(100 * value)}%` : format(value))}
        {...AXIS}
      />
      <Tooltip
        cursor={{ fill: 'var(--hover)' }}
        contentStyle={TOOLTIP}
        itemStyle={{ color: 'var(--text)' }}
        labelFormatter={dayName}
        formatter={(value) => format(Number(value))}
      />
      {bars.map(([key, name, colour]) => (
        <Bar
          key={key}
          dataKey={key}
          name={name}
          stackId="day"
          fill={`var(${colour})`}
          maxBarSize={22}
          isAnimationActive={false}
        />
      ))}
    </BarChart>
  );
}

export function Charts({ days, flaky }: Statistics): ReactElement {
  const totals = totalsOf(days);
  const rate = passRate(totals);
  return (
    <>
      <div className="columns wide">
        <Card
          title="Pass rate"
          note={rate !== undefined && `${rate}% of ${count(totals.passed + totals.failed, 'flow run')}`}
        >
          {rate === undefined ? (
            <Empty icon="run" title="No runs in this period" />
          ) : (
            <DayChart
              label="Passed and failed flows by day"
              days={days}
              bars={[
                ['passed', 'Passed', '--good-fill'],
                ['failed', 'Failed', '--bad-fill'],
              ]}
              format={formatNumber}
              shares
            />
          )}
        </Card>
        <Card
          title="Model cost"
          note={totals.modelCalls > 0 && `${formatUsd(totals.costUsd)} for ${count(totals.modelCalls, 'call')}`}
        >
          {totals.modelCalls === 0 ? (
            <Empty icon="generate" title="No calls to the model in this period">
              The rules engine costs nothing.
            </Empty>
          ) : (
            <DayChart
              label="Model cost by day"
              days={days}
              bars={[['costUsd', 'Cost', '--accent-fill']]}
              format={formatUsd}
            />
          )}
        </Card>
      </div>
      <Card title="Flaky flows" note="Their result went back and forth, with the same text on the same target." flush>
        {flaky.length > 0 ? (
          <Table label="Flaky flows" rows={flaky} columns={FLAKY_COLUMNS} />
        ) : (
          <Empty icon="passed" title="None in this period" />
        )}
      </Card>
    </>
  );
}
