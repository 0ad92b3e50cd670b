export type OverviewPeriod = 'day';
